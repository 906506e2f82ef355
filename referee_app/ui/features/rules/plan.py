"""What the stages come to: their rounds, when they are likely to end, and their notice."""

from collections.abc import Sequence
from datetime import time

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from referee_app.desk.preparing.details import change_details
from referee_app.event.checks.details import PLANNING
from referee_app.formats.forecast import CHANGEOVER_MINUTES, finish_text, length_text
from referee_app.formats.notice import notice
from referee_app.formats.stage import Stage
from referee_app.language.i18n import joined, text
from referee_app.ui.kit.look.language import tooltip
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, Callout, Label, labelled
from referee_app.ui.kit.widgets.fields import Choice, Stepper
from referee_app.ui.kit.widgets.layouts import box, column, row

_USUAL_START = time(9)


def _quarter_hours() -> list[time]:
    """Return the times at which an event is offered to start."""
    times = []
    for hour in range(6, 22):
        for minute in (0, 15, 30, 45):
            times.append(time(hour, minute))
    return times


class Plan(QWidget):
    def __init__(self, opened: OpenEvent) -> None:
        super().__init__()
        self._opened = opened
        self.expected = Stepper(PLANNING["expected"].low, PLANNING["expected"].high)
        self.expected.valueChanged.connect(self._take_expected)
        self.start = Choice()
        self.start.activated.connect(self._take_start)
        self._expected = box(labelled(text("How many are expected"), self.expected))
        self.length = Callout()
        self.length.setToolTip(
            tooltip(text("With {n} minutes between rounds, and no other break.", n=CHANGEOVER_MINUTES))
        )
        self.notice = Label(wrap=True)
        self._pairing_help = Label(role="muted", wrap=True)
        self.notice.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        copy = Button(text("Copy"), self._copy, "chip")
        self._start = box(labelled(PLANNING["start_time"].title, self.start))
        asked = row((self._expected, 1), (self._start, 1), gap=10)
        notice_heading = row(Label(text("In the words of a notice"), "heading"), None, copy)
        pairing_heading = Label(text("How a round is paired"), "heading")
        self.setLayout(
            column(asked, self.length, 4, notice_heading, self.notice, 8, pairing_heading, self._pairing_help)
        )

    def show_stages(self, stages: Sequence[Stage], chosen: int) -> None:
        snapshot = self._opened.snapshot
        event = snapshot.event
        entered = snapshot.likely_field
        start = event.start_time or _USUAL_START
        self._expected.setVisible(not (snapshot.rounds or event.teams))
        self.expected.put(entered)
        starts = sorted({*_quarter_hours(), start})
        self.start.offer({moment: f"{moment:%H:%M}" for moment in starts})
        self.start.put(start)
        length = length_text(stages, entered, snapshot.game)
        has_league = any(stage.is_league for stage in stages)
        self._start.setVisible(not has_league)
        if has_league:
            self.length.tell(length, "good")
        else:
            self.length.tell(joined([length, finish_text(stages, entered, snapshot.game, start)]), "good")
        self.notice.say(joined(notice(stages, entered, snapshot.game, event.will_compete), "\n\n"))
        self._pairing_help.say(joined(stages[chosen].pairing_help(), "\n\n"))

    def _take_expected(self, expected: int) -> None:
        if expected != self._opened.snapshot.likely_field:
            self._opened.attempt(lambda now: change_details(now, expected=expected))

    def _take_start(self) -> None:
        self._opened.attempt(lambda now: change_details(now, start_time=self.start.get()))

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.notice.text())
        self._opened.notify(text("The words are copied. Paste them into the notice."))
