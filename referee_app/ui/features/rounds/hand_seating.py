"""The line for seating by hand: choose a move and whom it moves, see what it does and any warning, apply."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from PySide6.QtWidgets import QSizePolicy, QWidget

from referee_app.desk.change import Change
from referee_app.desk.people.teams import change_order
from referee_app.desk.running.pair_seats import PairSeats
from referee_app.desk.running.player_seats import PlayerSeats
from referee_app.desk.running.seating import new_seating_warnings, seats_in
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, joined, sentences, text
from referee_app.language.refusal import Refusal
from referee_app.play.scored import ScoredRound
from referee_app.ui.features.rounds.words import no_table_text
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, Callout, labelled
from referee_app.ui.kit.widgets.fields import Choice, Stepper
from referee_app.ui.kit.widgets.layouts import box, column, row
from referee_app.values import limits


class _Move(NamedTuple):
    """A move's title, its method of the round's `Seats`, and what it takes besides the first competitor."""

    title: Words
    make: Callable[..., None]
    takes: Literal["another", "table", "nothing"]


_PAIR_MOVES = {
    "swap": _Move(text("Swap two pairs"), PairSeats.swap, "another"),
    "together": _Move(text("Seat two pairs together"), PairSeats.seat_together, "another"),
    "late": _Move(text("Seat a late pair"), PairSeats.seat_late, "nothing"),
    "bye": _Move(text("Give a pair the bye"), PairSeats.give_bye, "nothing"),
    "out": _Move(text("Take a pair out"), PairSeats.take_out, "nothing"),
    "move": _Move(text("Move to another table"), PairSeats.move, "table"),
}
# This move makes two pairs of one team change tables. It alone is not a move of whole competitors.
_ORDER = "order"
_TEAM_MOVES = {
    "swap": _Move(text("Swap two teams"), PairSeats.swap, "another"),
    _ORDER: _Move(text("Change a team's order"), PairSeats.swap, "another"),
    "together": _Move(text("Seat two teams together"), PairSeats.seat_together, "another"),
    "late": _Move(text("Seat a late team"), PairSeats.seat_late, "nothing"),
    "bye": _Move(text("Give a team the bye"), PairSeats.give_bye, "nothing"),
    "out": _Move(text("Take a team out"), PairSeats.take_out, "nothing"),
    "move": _PAIR_MOVES["move"],
}
_PLAYER_MOVES = {
    "swap": _Move(text("Swap two players"), PlayerSeats.swap, "another"),
    "join": _Move(text("Let a player join a table"), PlayerSeats.join, "table"),
    "late": _Move(text("Seat a late player"), PlayerSeats.seat_late, "nothing"),
    "bye": _Move(text("Let a player sit out"), PlayerSeats.give_bye, "nothing"),
    "out": _Move(text("Take a player out"), PlayerSeats.take_out, "nothing"),
    "move": _Move(text("Move a player's whole table"), PlayerSeats.move, "table"),
}


def _moves(snapshot: Snapshot) -> dict[str, _Move]:
    if snapshot.competing.AT_SEVERAL_TABLES:
        return _TEAM_MOVES
    if not snapshot.event.is_club_night:
        return _PAIR_MOVES
    moves = dict(_PLAYER_MOVES)
    if len(snapshot.competing.entrants_at_a_table(snapshot.game)) == 1:
        del moves["join"]
    return moves


class HandSeating(QWidget):
    KEPT = ("kind", "first", "second", "table")

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__()
        self._opened = opened
        self._round = 0
        self.kind = Choice()
        self.kind.activated.connect(self.resume)
        self.first = Choice()
        self.second = Choice()
        for choice in (self.first, self.second):
            choice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            choice.activated.connect(self._update)
        self.table = Stepper(1, limits.PAIRS)
        self.table.valueChanged.connect(self._update)
        self.apply = Button(text("Apply"), self._apply, "primary")
        self.preview = Callout()

        kind = labelled(text("By hand"), self.kind)
        first = labelled(text("Who"), self.first)
        self._second_box = box(labelled(text("With"), self.second))
        self._table_box = box(labelled(text("Table"), self.table))
        button = column(None, self.apply, gap=0)
        fields = row(kind, (first, 1), (self._second_box, 1), (self._table_box, 1), button, gap=10)
        self.setLayout(column(self.preview, fields))

    def show_round(self, played: ScoredRound) -> None:
        self.kind.offer({name: move.title for name, move in _moves(self._opened.snapshot).items()})
        if played.number != self._round:
            self._round = played.number
            self._clear()
        self.resume()

    @property
    def _within_a_team(self) -> bool:
        """Whether the chosen move is of a team's pairs. Every other is of whole competitors."""
        return bool(self.kind.get() == _ORDER)

    @property
    def _move(self) -> _Move:
        return _moves(self._opened.snapshot)[self.kind.get()]

    def resume(self) -> None:
        """List those whom the chosen move can take, each with where they sit now."""
        snapshot = self._opened.snapshot
        played = snapshot.round(self._round)
        whereabouts: dict[int, Words] = {}
        if self._within_a_team:
            movable = list(snapshot.entrants.values())
            tables = played.table_of
        else:
            movable = list(snapshot.field.entrants.values())
            tables = {number: meeting.table for number, meeting in played.meeting_of.items()}
            whereabouts = dict.fromkeys(played.stored.byes, no_table_text(snapshot))
        for number, table in tables.items():
            whereabouts[number] = text("Table {table}", table=table)

        options: dict[Any, Words] = {None: text("Click one above, or choose it here")}
        for entrant in movable:
            where = whereabouts.get(entrant.number, text("not seated"))
            options[entrant.number] = joined([entrant.number, entrant.name, where])
        for choice in (self.first, self.second):
            choice.offer(options)
        self._update()

    def _clear(self) -> None:
        self.first.put(None)
        self.second.put(None)

    def pick(self, entrant: int) -> None:
        """Take a click in the list, which fills the first choice, then the second, then starts again."""
        number = entrant
        if not self._within_a_team:
            number = self._opened.snapshot.competitor_of(entrant)
        wants_second = self._move.takes == "another" and self.first.get() not in (None, number)
        if wants_second and self.second.get() is None:
            self.second.put(number)
        else:
            self.first.put(number)
            self.second.put(None)
        self._update()

    def _change(self) -> Change | None:
        """Return the change that the fields describe, or None while somebody is still to be chosen."""
        snapshot = self._opened.snapshot
        arguments = [self.first.get()]
        if self._move.takes == "another":
            arguments.append(self.second.get())
        elif self._move.takes == "table":
            arguments.append(self.table.value())
        if None in arguments:
            return None
        if self._within_a_team:
            return change_order(snapshot, self._round, *arguments)
        seats = seats_in(snapshot, self._round)
        self._move.make(seats, *arguments)
        change = seats.change()
        if change.event == snapshot.event:
            raise Refusal(text("They already sit so."))
        return change

    def _update(self) -> None:
        self._second_box.setVisible(self._move.takes == "another")
        self._table_box.setVisible(self._move.takes == "table")
        try:
            change = self._change()
        except Refusal as refusal:
            self.preview.tell(refusal.why, "bad")
            self.apply.block(refusal.why)
            return
        if change is None:
            self.apply.block(text("Choose whom to move first."))
            self.preview.tell("")
            return
        self.apply.block(None)
        warnings = new_seating_warnings(change, self._round)
        if warnings:
            self.preview.tell(joined([change.now, sentences(warnings)]), "warn")
        else:
            self.preview.tell(joined([change.now]), "good")

    def _apply(self) -> None:
        try:
            change = self._change()
            done = change is not None and self._opened.do(change)
        except Refusal as refusal:
            self.preview.tell(refusal.why, "bad")
            return
        if done:
            self._clear()
            self._update()
