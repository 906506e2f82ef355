"""Setting the days by which a league's rounds are due."""

from datetime import date, timedelta
from typing import cast

from PySide6.QtCore import QDate, QLocale, Qt
from PySide6.QtGui import QColor, QKeyEvent, QTextCharFormat, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QDateEdit, QGridLayout, QToolButton, QWidget

from referee_app.desk.running.league import set_due_days
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import text
from referee_app.play.where import round_name
from referee_app.ui.kit.look import language, theme
from referee_app.ui.kit.look.language import caption
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, Label, labelled
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.fields import Stepper
from referee_app.ui.kit.widgets.layouts import column, row, rule
from referee_app.ui.kit.widgets.roles import named

_USUAL_DAYS = 7
_MOST_DAYS = 92
_ACROSS = 4


class DayField(QDateEdit):
    def __init__(self, day: date) -> None:
        super().__init__()
        self.setLocale(QLocale(language.current()))
        self.setDisplayFormat("yyyy-MM-dd")
        self.setCalendarPopup(True)
        calendar = self.calendarWidget()
        for name, icon in (("prevmonth", "back"), ("nextmonth", "next")):
            for arrow in calendar.findChildren(QToolButton, f"qt_calendar_{name}"):
                arrow.setIcon(theme.icon(icon))
        weekend = QTextCharFormat()
        weekend.setForeground(QColor(theme.colours().muted))
        calendar.setWeekdayTextFormat(Qt.DayOfWeek.Saturday, weekend)
        calendar.setWeekdayTextFormat(Qt.DayOfWeek.Sunday, weekend)
        self.setMaximumDate(QDate(2999, 12, 31))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.put(day)

    def get(self) -> date:
        return cast(date, self.date().toPython())

    def put(self, day: date) -> None:
        self.setDate(QDate(day.year, day.month, day.day))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Take a day as it is written, such as 2027-03-15. Left to itself, Qt would make another day of it."""
        selected = self.lineEdit().selectedText()
        if event.text().isdigit() and selected == self.text():
            # Qt ignores digits while the whole day is selected.
            self.setSelectedSection(QDateEdit.Section.YearSection)
        if event.text() == "-" and selected:
            # Qt has moved on to the next part already, and a dash would skip that part.
            return
        super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling the list must not change a day that passes under the pointer.
        event.ignore()


class DueDialog(Dialog):
    """A league that has no due days yet is offered one round a week, beginning a week from today."""

    def __init__(self, parent: QWidget, opened: OpenEvent, league: ScoredStage) -> None:
        super().__init__(parent, text("Due days"), text("OK"), width=660)
        self._opened = opened
        first_day = league.rounds[0].stored.due or date.today() + timedelta(_USUAL_DAYS)
        self.first_day = DayField(first_day)
        self.days_apart = Stepper(0, _MOST_DAYS)
        self.days_apart.put(_USUAL_DAYS)
        self.used: dict[int, QCheckBox] = {}
        self.days: dict[int, DayField] = {}
        grid = QGridLayout()
        grid.setSpacing(10)
        for played in league.rounds:
            self.used[played.number] = QCheckBox(caption(round_name(played.number)))
            self.days[played.number] = named(DayField(first_day), round_name(played.number))
            self.used[played.number].toggled.connect(self.days[played.number].setEnabled)
            grid_row, grid_column = divmod(played.index, _ACROSS)
            grid.addLayout(column(self.used[played.number], self.days[played.number], gap=2), grid_row, grid_column)
        self._fill_in()
        if any(played.stored.due for played in league.rounds):
            self._show_stored(league)
        self.first_day.dateChanged.connect(self._fill_in)
        self.days_apart.valueChanged.connect(self._fill_in)

        first = labelled(text("The first round is due on"), self.first_day)
        apart = labelled(text("Days between rounds"), self.days_apart)
        none = column(None, Button(text("No due days"), self._untick_all))
        advice = Label(text("A match without a result is overdue from the day after."), "muted", wrap=True)
        self.add(row((first, 1), (apart, 1), none, gap=10), rule(), grid, advice)
        self.attempt = self._store

    def _fill_in(self) -> None:
        for index, (number, field) in enumerate(self.days.items()):
            field.put(self.first_day.get() + timedelta(index * self.days_apart.value()))
            self.used[number].setChecked(True)

    def _show_stored(self, league: ScoredStage) -> None:
        for played in league.rounds:
            self.used[played.number].setChecked(played.stored.due is not None)
            if played.stored.due:
                self.days[played.number].put(played.stored.due)

    def _untick_all(self) -> None:
        for tick in self.used.values():
            tick.setChecked(False)

    def _store(self) -> bool:
        # A number that is still being typed counts too.
        self.days_apart.interpretText()
        days: dict[int, date | None] = dict.fromkeys(self.days)
        for number, field in self.days.items():
            if self.used[number].isChecked():
                days[number] = field.get()
        return self._opened.do(set_due_days(self._opened.snapshot, days))
