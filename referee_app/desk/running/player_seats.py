"""Seating the players of a club night by hand, and closing the gaps when somebody comes or goes."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from referee_app.desk.running.seats import Seats
from referee_app.event.names import entrant_name, side_names
from referee_app.event.snapshot import Snapshot
from referee_app.formats.mixer.pairing import seatings_before
from referee_app.formats.mixer.settings import table_rules
from referee_app.language.i18n import Words, counted, listed, text
from referee_app.language.refusal import Refusal
from referee_app.play.rounds import Match, Round
from referee_app.tournament.mixing.history import rounds_sat_out, times_partnered, with_newest_partners


class PlayerSeats(Seats):
    """The seats of a mixer's round. Its `byes` are those who sit out.

    Only the referee's own choice ever touches a table that has entries, and that is then refused.
    """

    def __init__(self, snapshot: Snapshot, round_number: int) -> None:
        super().__init__(snapshot, round_number)
        self._rules = table_rules(snapshot.game)
        self._sizes = snapshot.competing.entrants_at_a_table(snapshot.game)
        self._earlier = seatings_before(self._stage, self._played)
        self._partnered = times_partnered(self._earlier)
        self._started = {match.table for match in self._played.stored.matches if match.started}
        self._swapped: dict[int, int] = {}

    @cached_property
    def _sat_out(self) -> dict[int, int]:
        return rounds_sat_out([*self._field.entrants, *self._played.seated], self._earlier)

    def swap(self, a: int, b: int) -> None:
        if a == b:
            raise Refusal(text("Choose two different players."))
        self._swapped = {a: b, b: a}
        super().swap(a, b)

    def seat_late(self, number: int) -> None:
        """Make a new table with those who sit out, or else join a table that may grow, or else sit out as well."""
        if number in self._seated:
            return
        if self.open_table(number, self._longest_waiting()):
            return
        roomy = self.tables_with_room()
        if roomy:
            self.tables[roomy[0]].append(number)
            return
        self.byes.append(number)
        # Nobody has seen a draft, so there the latecomer plays in place of somebody who has sat out less.
        if self._played.stored.draft:
            self._let_play(number)

    def open_table(self, number: int, company: Sequence[int]) -> bool:
        """Seat a player at a new table with the first of the `company`. Return whether they were enough for one."""
        players = [number, *company][: self._rules.size]
        if len(players) not in self._sizes:
            return False
        if self._rules.partners:
            players = list(with_newest_partners(players, self._partnered))
        self.byes = [other for other in self.byes if other not in players]
        self.tables[self._free_table_for(players)] = players
        return True

    def tables_with_room(self) -> list[int]:
        """Return the tables that have no entries and may take one more player, the smallest first."""
        roomy = [table for table in self._open_tables() if len(self.tables[table]) + 1 in self._sizes]
        return sorted(roomy, key=lambda table: len(self.tables[table]))

    def join(self, number: int, table: int) -> None:
        """Give a player an added seat at a table of individuals."""
        if table not in self.tables:
            raise Refusal(text("There is no table {table}.", table=table), "table")
        old_table = self.table_of(number)
        if old_table == table:
            return
        self._check_size(table, len(self.tables[table]) + 1)
        if old_table is not None:
            self._check_size(old_table, len(self.tables[old_table]) - 1)
            self.tables[old_table].remove(number)
        self.byes = [other for other in self.byes if other != number]
        self.tables[table].append(number)

    def _check_size(self, table: int, size: int) -> None:
        if size not in self._sizes:
            why = text("Table {table} would have {n} players, which this game does not allow.", table=table, n=size)
            raise Refusal(why, "table")

    def take_out(self, number: int) -> None:
        """One who sits out takes the seat. Failing that the table shrinks if it may, or else the others leave it."""
        self.byes = [other for other in self.byes if other != number]
        table = self.table_of(number)
        if table is None:
            return
        seats = self.tables[table]
        if self.byes:
            stand_in = self._stand_in_for(number, seats)
            self.byes.remove(stand_in)
            seats[seats.index(number)] = stand_in
            return
        seats.remove(number)
        if len(seats) in self._sizes or self._borrow_player_for(table):
            return
        for left_behind in self.tables.pop(table):
            self.seat_late(left_behind)

    def _longest_waiting(self) -> list[int]:
        """Return those who sit out and have not left, with those who have sat out most in front."""
        staying = [number for number in self.byes if not self._has_left(number)]
        return sorted(staying, key=lambda number: -self._sat_out[number])

    def _has_left(self, number: int) -> bool:
        return number not in self._field.entrants or self._field.has_left(number)

    def _stand_in_for(self, number: int, seats: Sequence[int]) -> int:
        """Choose one who is still here, has sat out most, and has partnered the player opposite least."""

        def claim(stand_in: int) -> tuple[bool, int, int]:
            partnered = 0
            if self._rules.partners:
                opposite = seats[seats.index(number) - 2]
                partnered = self._partnered[frozenset((stand_in, opposite))]
            return self._has_left(stand_in), -self._sat_out[stand_in], partnered

        return min(self.byes, key=claim)

    def _borrow_player_for(self, table: int) -> bool:
        """Fill up a table from the largest that can spare a player. Return whether any could."""
        lenders = [self.tables[other] for other in self._open_tables() if len(self.tables[other]) - 1 in self._sizes]
        if not lenders:
            return False
        self.tables[table].append(max(lenders, key=len).pop())
        return True

    def _let_play(self, number: int) -> None:
        """Swap a player who sits out with whoever has sat out least, sparing the tables that were set by hand."""
        set_by_hand = {match.table for match in self._played.stored.matches if match.reasons}
        others = []
        for table, seats in self.tables.items():
            if table not in set_by_hand:
                others += seats
        # The last is the lowest-ranked, where the standings decide the tables.
        other = min(reversed(others), key=lambda player: self._sat_out[player], default=number)
        if self._sat_out[other] < self._sat_out[number]:
            super().swap(number, other)

    def _open_tables(self) -> list[int]:
        return [table for table in self.tables if table not in self._started]

    def _round(self) -> Round:
        """Somebody from outside a stage's draw who is swapped in takes the other's place in the draw too."""
        new = super()._round()
        if new.draw and not set(new.draw.seeds).issuperset(self._swapped):
            return replace(new, draw=new.draw.renamed(self._swapped))
        return new

    def _table_text(self, match: Match) -> Words:
        names = side_names(self._snapshot, match)
        if not self._rules.partners:
            return text("table {table}, {names}", table=match.table, names=listed(names))
        ns, ew = names
        return text("table {table}, {ns} v {ew}", table=match.table, ns=ns, ew=ew)

    def _byes_text(self, byes: Sequence[int]) -> Words:
        names = listed(entrant_name(self._snapshot, number) for number in byes)
        return counted("{names} sits out", "{names} sit out", len(byes), names=names)
