"""A working copy of a round's seats, for seating by hand. Only the tables named are touched."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.desk.running.attendance import with_arrival
from referee_app.desk.running.lots import with_lots
from referee_app.event.model import Event, with_round
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.play.rounds import Match, Round
from referee_app.play.where import round_name
from referee_app.storage.backups import Occasion
from referee_app.tournament.reasons import Reason
from referee_app.values import limits


class Seats:
    """Make some moves, then ask for the `change`. `PairSeats` and `PlayerSeats` know the moves in which they differ.

    With teams, it is they who move, and a meeting goes by its first table.
    """

    def __init__(self, snapshot: Snapshot, round_number: int) -> None:
        self._snapshot = snapshot
        self._field = snapshot.field
        self._played = snapshot.round(round_number)
        self._stage = snapshot.stages[self._played.stage]
        self.tables = {match.table: list(match.entrants) for match in self._played.paired.matches}
        self.byes = list(self._played.stored.byes)

    @property
    def _seated(self) -> set[int]:
        """Everybody who has a table or a bye."""
        return set(self.byes).union(*self.tables.values())

    def table_of(self, number: int) -> int | None:
        return next((table for table, seats in self.tables.items() if number in seats), None)

    # The moves

    def swap(self, a: int, b: int) -> None:
        """Let two competitors change places. Either may be at a table, have a bye, or be out of the round."""
        other = {a: b, b: a}
        for place in (*self.tables.values(), self.byes):
            place[:] = [other.get(number, number) for number in place]

    def seat_late(self, number: int) -> None:
        """Find a place for a competitor that is not in the round."""
        raise NotImplementedError

    def take_out(self, number: int) -> None:
        """Take a competitor out of the round, and find places for those whom it leaves behind."""
        raise NotImplementedError

    def give_bye(self, number: int) -> None:
        if number not in self.byes:
            self.take_out(number)
            self.byes.append(number)

    def move(self, number: int, table: int) -> None:
        """Move this competitor's match to that table. Any match that is there takes its place."""
        limits.check_range(table, 1, limits.NUMBER, text("A table's number"), "table")
        old_table = self.table_of(number)
        if old_table is None:
            raise Refusal(text("{name} is not at a table in this round.", name=self._field.name(number)))
        if table in self._played.tables:
            table = self._played.meeting_at(table).table
        other = {old_table: table, table: old_table}
        self.tables = {other.get(place, place): seats for place, seats in self.tables.items()}

    def _free_table_for(self, numbers: Iterable[int]) -> int:
        """Return the fixed table of any of these if that is free, or else the first free table."""
        taken = set(self.tables)
        for meeting in self._played.meetings:
            if meeting.table in self.tables:
                taken.update(scored.match.table for scored in meeting.tables)
        for number in numbers:
            entrant = self._field.entrants.get(number)
            if entrant and entrant.fixed_table and entrant.fixed_table not in taken:
                return entrant.fixed_table
        return next(self._field.free_tables(taken))

    # What comes of them

    def _round(self) -> Round:
        """Return the round as it is now seated, with one match for each meeting."""
        old = self._played.paired
        new = replace(old, matches=self._matches(), byes=tuple(self.byes))
        if new.byes == old.byes or self._stage.settings.DRAWN:
            return new
        return replace(new, bye_reasons=self._bye_reasons(old))

    def _bye_reasons(self, old: Round) -> tuple[Reason, ...]:
        """The byes of each group in which they have changed are the referee's. Other groups keep their reasons."""
        changed = set(old.byes).symmetric_difference(self.byes)
        reasons = [reason for reason in old.bye_reasons if not self._stage.in_group_with(reason.pair, changed)]
        for number in self.byes:
            is_first_of_its_group = self._stage.in_group_with(number, self.byes)[0] == number
            if is_first_of_its_group and self._stage.in_group_with(number, changed):
                reasons.append(Reason("by_hand", number))
        return tuple(reasons)

    def _matches(self) -> tuple[Match, ...]:
        """A match whose seats stay as they were keeps what is on its sheet. Any other must not have started."""
        left_over = {match.entrants: match for match in self._played.paired.matches}
        matches = []
        for table, seats in sorted(self.tables.items()):
            by_hand = Reason("by_hand", seats[-1])
            match = left_over.pop(tuple(seats), None)
            if match is None:
                match = Match(table, tuple(seats), reasons=(by_hand,))
            elif match.table != table:
                match = replace(match, table=table, reasons=with_reason(match.reasons, by_hand))
            matches.append(match)
        check_not_started(left_over.values())
        return tuple(matches)

    def event(self) -> Event:
        """Return the event with these seats. Whoever is newly seated has arrived, and gets a lot."""
        event = with_round(self._snapshot.event, self._played, self._played.at_tables(self._round()))
        for number in self._seated - self._played.seated:
            event = with_arrival(self._snapshot, event, number, self._played.number)
        return with_lots(event)

    def change(self) -> Change:
        old = self._played.paired
        new = self._round()
        was = self._seats_only_in(old, new)
        now = self._seats_only_in(new, old)
        number = self._played.number
        what = text("seated by hand: {seats}", seats=now or "–")
        summary = text("{place}: {why}", place=round_name(number), why=what)
        backup: Occasion | None = None
        if not old.draft:
            backup = "pairing"
        corrects = self._snapshot.is_settled(number)
        return Change(self._snapshot, self.event(), summary, number, was=was, now=now, corrects=corrects, backup=backup)

    def _seats_only_in(self, played: Round, other: Round) -> Words:
        """Describe the tables and byes of one round that the other does not have."""
        in_other = {(match.table, match.entrants) for match in other.matches}
        parts = [self._table_text(match) for match in played.matches if (match.table, match.entrants) not in in_other]
        byes = [bye for bye in played.byes if bye not in other.byes]
        if byes:
            parts.append(self._byes_text(byes))
        if not parts:
            return ""
        return joined(parts, text("; "))

    def _table_text(self, match: Match) -> Words:
        raise NotImplementedError

    def _byes_text(self, byes: Sequence[int]) -> Words:
        raise NotImplementedError


def check_not_started(matches: Iterable[Match]) -> None:
    """Refuse to take anybody away from any of these matches if something is on its sheet."""
    for match in matches:
        if match.started:
            why = text("Table {table} has entries, so nobody there can move. Clear them first.", table=match.table)
            raise Refusal(why)


def with_reason(reasons: tuple[Reason, ...], reason: Reason) -> tuple[Reason, ...]:
    """Add a reason for a match's seats, unless it is given already."""
    if reason in reasons:
        return reasons
    return (*reasons, reason)
