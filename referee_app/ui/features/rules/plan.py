"""What the stages come to: their rounds, when they are likely to end, and their notice."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from referee_app.desk.preparing.details import change_details
from referee_app.event.checks.details import PLANNING
from referee_app.event.timetable import finish_text
from referee_app.formats.forecast import CHANGEOVER_MINUTES, length_text
from referee_app.formats.notice import notice
from referee_app.formats.stage import Stage
from referee_app.language.i18n import joined, text
from referee_app.ui.kit.look.language import tooltip
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.timetable_dialog import StartChoice, TimetableDialog
from referee_app.ui.kit.widgets.basics import Button, Callout, Label, labelled
from referee_app.ui.kit.widgets.fields import Stepper
from referee_app.ui.kit.widgets.layouts import box, column, row


class Plan(QWidget):
    def __init__(self, opened: OpenEvent) -> None:
        super().__init__()
        self._opened = opened
        self.expected = Stepper(PLANNING["expected"].low, PLANNING["expected"].high)
        self.expected.valueChanged.connect(self._take_expected)
        self.start = StartChoice(optional=True)
        self.start.activated.connect(self._take_start)
        self._expected = box(labelled(text("How many are expected"), self.expected))
        self.length = Callout()
        self.length.setToolTip(
            tooltip(text("The times are planned, with {n} minutes between rounds.", n=CHANGEOVER_MINUTES))
        )
        self.notice = Label(wrap=True)
        self._pairing_help = Label(role="muted", wrap=True)
        self.notice.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        copy = Button(text("Copy"), self._copy, "chip")
        self._start = box(labelled(PLANNING["start_time"].title, self.start))
        self.timetable = Button(text("Days, meals and ceremonies…"), self._edit_timetable, "chip")
        self._timetable = box(row(self.timetable, None))
        asked = row((self._expected, 1), (self._start, 1), gap=10)
        notice_heading = row(Label(text("In the words of a notice"), "heading"), None, copy)
        self.in_words = box(column(notice_heading, self.notice, 8))
        pairing_heading = Label(text("How a round is paired"), "heading")
        self.setLayout(
            column(asked, self.length, self._timetable, 4, self.in_words, pairing_heading, self._pairing_help)
        )

    def show_stages(self, stages: Sequence[Stage], chosen: int) -> None:
        snapshot = self._opened.snapshot
        event = snapshot.event
        entered = snapshot.likely_field
        self._expected.setVisible(not (snapshot.rounds or event.teams))
        self.expected.put(entered)
        self.start.show_time(event.start_time)
        self._start.setVisible(snapshot.meets_in_a_hall)
        # Whoever has not set a starting time is spared the timetable.
        self._timetable.setVisible(snapshot.meets_in_a_hall and event.start_time is not None)
        self.length.tell(joined([length_text(stages, entered, snapshot.game), finish_text(snapshot)]), "good")
        self.notice.say(joined(notice(stages, entered, snapshot.game, event.will_compete, seeded=event.seeded), "\n\n"))
        self._pairing_help.say(joined(stages[chosen].pairing_help(), "\n\n"))

    def _take_expected(self, expected: int) -> None:
        if expected != self._opened.snapshot.likely_field:
            self._opened.attempt(lambda now: change_details(now, expected=expected))

    def _take_start(self) -> None:
        self._opened.attempt(lambda now: change_details(now, start_time=self.start.get()))

    def _edit_timetable(self) -> None:
        TimetableDialog(self, [self._opened]).run()

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.notice.text())
        self._opened.notify(text("The words are copied. Paste them into the notice."))
