"""The timetable's editor, which shows the times that follow from each change."""

from collections.abc import Sequence
from datetime import time
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from referee_app.desk.preparing.arrangements import change_timetable
from referee_app.event.arrangements import Break, NewDay, Timetable
from referee_app.event.checks.arrangements import BREAK_NAMES, LONGEST_BREAK, MOST_DAYS_LATER, TIMETABLE
from referee_app.event.snapshot import Snapshot
from referee_app.event.timetable import planned_rounds, slots_of
from referee_app.language.i18n import Words, counted, text, text_in
from referee_app.language.refusal import Refusal
from referee_app.reports.handouts.timetable import MINUTES, STAGE, timetable
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, Label, labelled
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.fields import Choice
from referee_app.ui.kit.widgets.layouts import column, row, tab_in_reading_order
from referee_app.ui.kit.widgets.roles import named
from referee_app.ui.kit.widgets.table import TableView

_CEREMONY_MINUTES = (5, 10, 15, 20, 30, 45, 60)
_BREAK_MINUTES = (*range(15, 60, 5), *range(60, LONGEST_BREAK + 1, 10))
# A new meal break is put after the first round that ends by then or later.
_LUNCH_FROM = 11 * 60 + 30
_DINNER_FROM = 17 * 60


class StartChoice(Choice):
    """A time of day at which play may start. One that is `optional` may also be left unset."""

    def __init__(self, *, optional: bool) -> None:
        super().__init__()
        self._optional = optional

    def show_time(self, start: time | None) -> None:
        starts = {time(hour, minute) for hour in range(6, 22) for minute in (0, 15, 30, 45)}
        if start is not None:
            starts.add(start)
        options: dict[time | None, Words] = {}
        if self._optional:
            options[None] = text_in("time", "Not set")
        for moment in sorted(starts):
            options[moment] = f"{moment:%H:%M}"
        self.offer(options)
        self.put(start)


def _minutes_choice(usual: Sequence[int], chosen: int | None, none: Words = "") -> Choice:
    options: dict[int | None, Words] = {}
    if none:
        options[None] = none
    for minutes in sorted({*usual, chosen or usual[0]}):
        options[minutes] = text_in("timetable", "{n} minutes", n=minutes)
    choice = Choice(options)
    choice.put(chosen)
    return choice


class _PauseLine(QWidget):
    """The line for a break or a new day: the round that it follows, two choices of its own, and a way to remove it."""

    edited = Signal()

    def __init__(self, after_round: int, rounds: int, first: Choice, second: Choice) -> None:
        super().__init__()
        numbers = sorted({*range(1, rounds + 1), after_round})
        self.after = Choice({number: text("After round {round}", round=number) for number in numbers})
        named(self.after, text("The round before a break")).put(after_round)
        self.remove = named(Button("", None, "quiet", "close"), text("Remove this break"))
        self.remove.setFixedWidth(40)
        for choice in (self.after, first, second):
            choice.currentIndexChanged.connect(self.edited)
        self.setLayout(row((self.after, 1), (first, 1), (second, 1), self.remove, gap=6))


class BreakLine(_PauseLine):
    def __init__(self, pause: Break, rounds: int) -> None:
        kind = named(Choice(BREAK_NAMES), TIMETABLE["breaks"].title)
        kind.put(pause.kind)
        minutes = named(_minutes_choice(_BREAK_MINUTES, pause.minutes), text("A break's minutes"))
        super().__init__(pause.after_round, rounds, kind, minutes)
        self.kind = kind
        self.minutes = minutes

    def get(self) -> Break:
        return Break(self.after.get(), self.kind.get(), self.minutes.get())


class DayLine(_PauseLine):
    def __init__(self, day: NewDay, rounds: int) -> None:
        options = {n: counted("{n} day later", "{n} days later", n) for n in range(1, MOST_DAYS_LATER + 1)}
        days_later = named(Choice(options), text("The days until play goes on"))
        days_later.put(day.days_later)
        start = named(StartChoice(optional=False), text("Start time"))
        start.show_time(day.start)
        super().__init__(day.after_round, rounds, days_later, start)
        self.days_later = days_later
        self.start = start

    def get(self) -> NewDay:
        return NewDay(self.after.get(), self.start.get(), self.days_later.get())


class TimetableDialog(Dialog):
    """It shows the first of the divisions, and gives them all the same timetable."""

    def __init__(self, parent: QWidget, divisions: Sequence[OpenEvent]) -> None:
        super().__init__(parent, text("Timetable"), text("OK"), width=1000, height=560)
        self._divisions = divisions
        self._snapshot = divisions[0].snapshot
        self._rounds = len(planned_rounds(self._snapshot))
        stored = self._snapshot.event.timetable
        self.start = StartChoice(optional=True)
        self.start.show_time(self._snapshot.event.start_time)
        none = text_in("ceremony", "None")
        self.opening = _minutes_choice(_CEREMONY_MINUTES, stored.opening, none)
        self.prize_giving = _minutes_choice(_CEREMONY_MINUTES, stored.prize_giving, none)
        self.lines: list[BreakLine | DayLine] = []
        self._pauses = column(gap=6)
        self.add_break = Button(text("Add a meal or a rest"), self._add_break, icon="plus")
        self.add_day = Button(text("Add a day"), self._add_day, icon="plus")
        self.times = TableView(text("Timetable"), 30, selectable=False)
        self.times.spare = (MINUTES, STAGE)
        first_row = row(
            (labelled(text("Round 1 begins"), self.start), 1),
            (labelled(text("Opening ceremony"), self.opening), 1),
            (labelled(text("Prize-giving"), self.prize_giving), 1),
        )
        editor = column(first_row, self._pauses, row(self.add_break, self.add_day, None), None, gap=12)
        if len(divisions) > 1:
            self.add(Label(text("This timetable will be that of all the divisions."), "muted"))
        self.add((row((editor, 1), (self.times, 1), gap=18), 1))
        self.attempt = self._store

        pauses: list[Break | NewDay] = [*stored.breaks, *stored.days]
        for pause in sorted(pauses, key=lambda pause: pause.after_round):
            self._add_line(pause)
        for choice in (self.start, self.opening, self.prize_giving):
            choice.currentIndexChanged.connect(self._show_times)
        self._show_times()

    def _chosen(self) -> Timetable:
        breaks = tuple(line.get() for line in self.lines if isinstance(line, BreakLine))
        days = tuple(line.get() for line in self.lines if isinstance(line, DayLine))
        return Timetable(self.opening.get(), self.prize_giving.get(), breaks, days)

    def _show_times(self) -> None:
        try:
            change = change_timetable(self._snapshot, self._chosen(), self.start.get())
        except Refusal as refusal:
            self.problem.tell(refusal.why, "bad")
            return
        self.problem.tell("")
        self._snapshot = Snapshot(change.event, self._snapshot)
        self.times.show_table(timetable(self._snapshot))

    def _add_line(self, pause: Break | NewDay) -> None:
        line: BreakLine | DayLine
        if isinstance(pause, Break):
            line = BreakLine(pause, self._rounds)
        else:
            line = DayLine(pause, self._rounds)
        line.edited.connect(self._show_times)
        line.remove.clicked.connect(partial(self._remove, line))
        self.lines.append(line)
        self._pauses.addWidget(line)
        tab_in_reading_order(self)

    def _remove(self, line: BreakLine | DayLine) -> None:
        self.lines.remove(line)
        line.hide()
        line.deleteLater()
        self._show_times()

    def _add_break(self) -> None:
        """Offer the day's next meal, which is dinner if it is already late."""
        after_round, ends = self._round_to_follow(_LUNCH_FROM)
        if self.lines and isinstance(self.lines[-1], BreakLine):
            after_round, ends = self._round_to_follow(_DINNER_FROM)
        self._add_line(Break(after_round, "dinner" if ends >= _DINNER_FROM else "lunch"))
        self._show_times()

    def _add_day(self) -> None:
        after_round, _ = self._round_to_follow(_DINNER_FROM)
        self._add_line(NewDay(after_round, self.start.get() or time(9)))
        self._show_times()

    def _round_to_follow(self, earliest_end: int) -> tuple[int, int]:
        """Return the likeliest round for a new break to follow, and the minute of the day at which it ends.

        That is the first round after the other breaks that ends late enough, or else the one halfway to the last.
        """
        latest = max((line.after.get() for line in self.lines), default=0)
        for slot in slots_of(self._snapshot):
            if slot.round is None or slot.begins is None or not latest < slot.round < self._rounds:
                continue
            ends = slot.begins + (slot.minutes or 0)
            if ends >= earliest_end:
                return slot.round, ends
        return max(latest + 1, (latest + self._rounds) // 2), 0

    def _store(self) -> None:
        for opened in self._divisions:
            opened.do(change_timetable(opened.snapshot, self._chosen(), self.start.get()))
