"""The awards that are given by hand, with a line for each winner."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, QStringListModel, Qt
from PySide6.QtWidgets import QCompleter, QWidget

from referee_app.event.model import Event, SpecialAward
from referee_app.event.special_awards import USUAL_NAMES, candidates
from referee_app.language.i18n import joined, text
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.widgets.basics import Button, Label
from referee_app.ui.kit.widgets.editor import Control
from referee_app.ui.kit.widgets.fields import Field
from referee_app.ui.kit.widgets.layouts import column, row, tab_in_reading_order
from referee_app.ui.kit.widgets.roles import named, styled
from referee_app.values import limits

_NAME_TITLE = text("Name of the prize")
_WINNER_TITLE = text("Awarded to")
_PRIZE_TITLE = text("What they get")


class _Line(Control):
    def __init__(self, number: int, names: QStringListModel, winners: QStringListModel) -> None:
        super().__init__()
        which = text("Special award {n}", n=number)
        self.name = named(_suggesting(Field(), names), joined([which, _NAME_TITLE]))
        winner = Field(hint=text("Type a name or a unit"))
        self.winner = named(_suggesting(winner, winners), joined([which, _WINNER_TITLE]))
        self.prize = named(Field(hint=text("optional")), joined([which, _PRIZE_TITLE]))
        self.remove = named(Button("", None, "quiet", "close"), text("Remove: {what}", what=which))
        for field in (self.name, self.winner, self.prize):
            field.editingFinished.connect(self.edited)
        _in_columns(self, self.name, self.winner, self.prize, self.remove)

    def get(self) -> SpecialAward:
        return SpecialAward(self.name.text(), self.winner.text(), self.prize.text())

    def put(self, value: SpecialAward) -> None:
        with QSignalBlocker(self):
            self.name.setText(value.name)
            self.winner.setText(value.winner)
            self.prize.setText(value.prize)


def _suggesting(field: Field, names: QStringListModel) -> Field:
    completer = QCompleter(names, field)
    completer.setFilterMode(Qt.MatchFlag.MatchContains)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    popup = completer.popup()
    if popup:
        styled(popup, "popup")
    field.setCompleter(completer)
    return field


def _in_columns(line: QWidget, name: QWidget, winner: QWidget, prize: QWidget, end: QWidget) -> None:
    end.setFixedWidth(40)
    line.setLayout(row((name, 4), (winner, 5), (prize, 3), end))


class SpecialAwardsEditor(Control):
    """Until an award is wanted, this is one quiet button. Lines are hidden rather than rebuilt, to keep the focus."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[_Line] = []
        self._used = 0
        self._event: Event | None = None
        self._names = QStringListModel([tr(name) for name in USUAL_NAMES], self)
        self._winners = QStringListModel(self)
        self._rows = column(gap=6)
        self._heading = QWidget()
        _in_columns(
            self._heading, *(Label(title, "caption") for title in (_NAME_TITLE, _WINNER_TITLE, _PRIZE_TITLE, ""))
        )
        advice = text("Each line has one winner, who can be named later. It may be a unit, a pair, a team or anybody.")
        self._help = Label(advice, "caption", wrap=True)
        self._add = Button(text("Add a special award"), self._add_award, "quiet", "plus")
        self.setLayout(column(self._heading, self._rows, row(self._add, None), self._help, gap=6))

    def suggest_from(self, event: Event) -> None:
        """Offer this event's units, pairs, teams and people as winners, once there is an award to give."""
        self._event = event
        if self._used:
            names = list(candidates(event))
            if names != self._winners.stringList():
                self._winners.setStringList(names)

    def get(self) -> tuple[SpecialAward, ...]:
        return tuple(line.get() for line in self.lines[: self._used])

    def put(self, value: Sequence[SpecialAward]) -> None:
        while len(self.lines) < len(value):
            self._add_line()
        self._used = len(value)
        for line, award in zip(self.lines, value, strict=False):
            line.put(award)
        for index, line in enumerate(self.lines):
            # A line that had the keyboard would report its loss as an edit.
            with QSignalBlocker(line):
                line.setVisible(index < self._used)
        self._heading.setVisible(bool(value))
        self._help.setVisible(bool(value))
        self._add.setVisible(len(value) < limits.SPECIAL_AWARDS)

    def _add_line(self) -> None:
        index = len(self.lines)
        line = _Line(index + 1, self._names, self._winners)
        self.lines.append(line)
        self._rows.addWidget(line)
        line.edited.connect(self.edited)
        line.remove.clicked.connect(partial(self._remove, index))
        tab_in_reading_order(self)

    def _add_award(self) -> None:
        """Add a line for another winner of the last award, which is what is mostly wanted."""
        awards = self.get()
        added = SpecialAward(tr(USUAL_NAMES[0]))
        if awards:
            added = SpecialAward(awards[-1].name, prize=awards[-1].prize)
        self.put((*awards, added))
        if self._event:
            self.suggest_from(self._event)
        self.edited.emit()
        self.lines[len(awards)].name.take_focus()

    def _remove(self, index: int) -> None:
        awards = self.get()
        self.put(awards[:index] + awards[index + 1 :])
        self.edited.emit()
