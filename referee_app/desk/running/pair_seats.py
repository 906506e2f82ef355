"""Seating pairs and teams by hand: swaps, late pairs and byes."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from referee_app.desk.running.seats import Seats
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.play.rounds import Draw, Match, Round


class PairSeats(Seats):
    """The seats of a round in which two competitors meet, and which may have to fit a draw."""

    def __init__(self, snapshot: Snapshot, round_number: int) -> None:
        super().__init__(snapshot, round_number)
        # These two moves change a draw too: the two that were swapped, and a bye with the late pair that joined it.
        self._swapped: tuple[int, int] | None = None
        self._joined: tuple[int, int] | None = None

    def swap(self, a: int, b: int) -> None:
        _check_two(a, b)
        self._swapped = (a, b)
        super().swap(a, b)

    def seat_together(self, a: int, b: int) -> None:
        """Let two pairs meet: at the first one's table, or else the second's, or else a free one."""
        _check_two(a, b)
        for stays, comes in ((a, b), (b, a)):
            table = self.table_of(stays)
            if table is not None:
                opponent = _opponent(self.tables[table], stays)
                if opponent != comes:
                    self.swap(opponent, comes)
                return
        self.byes = [number for number in self.byes if number not in (a, b)]
        self.tables[self._free_table_for([a, b])] = [a, b]

    def seat_late(self, number: int) -> None:
        """Seat a pair against the one that has the bye. If there is none, it has the bye itself."""
        if number in self._seated:
            return
        free = self._stage.in_group_with(number, self.byes)
        if not free:
            self.byes.append(number)
            return
        opponent = free[0]
        draw = self._played.stored.draw
        if draw and draw.slots:
            # In a knock-out the lowest seed with a bye is the one to lose it.
            opponent = max(self.byes, key=draw.seeds.index)
        if number in self._played.seated:
            self._joined = None
        else:
            self._joined = (opponent, number)
        self.seat_together(opponent, number)

    def take_out(self, number: int) -> None:
        """Take a pair out of the round. Its opponent is then seated as a late pair would be."""
        self.byes = [other for other in self.byes if other != number]
        table = self.table_of(number)
        if table is not None:
            self.seat_late(_opponent(self.tables.pop(table), number))

    def _round(self) -> Round:
        new = super()._round()
        if self._stage.settings.DRAWN:
            return self._fitted_to_the_draw(new)
        if self._stage.grouped:
            return self._fitted_to_the_groups(new)
        if new.draw and self._swapped:
            return replace(new, draw=self._redrawn(new.draw))
        return new

    def _fitted_to_the_groups(self, new: Round) -> Round:
        """Within a Swiss's group anybody may meet anybody. A swap changes the groups only while it has one round."""
        group_of = self._stage.group_of
        if new.draw and self._swapped and self._played is self._snapshot.rounds[-1]:
            a, b = self._swapped
            if group_of.get(a) != group_of.get(b):
                return replace(new, draw=self._redrawn(new.draw))
        for number in sorted(self._seated - group_of.keys()):
            why = text("{name} is in no group. Let it in first, under Pairs.", name=self._field.name(number))
            raise Refusal(why)
        for first, second in self.tables.values():
            if group_of[first] != group_of[second]:
                names = {"a": self._field.name(first), "b": self._field.name(second)}
                raise Refusal(text("{a} and {b} are in different groups, so they cannot meet.", **names))
        return new

    def _fitted_to_the_draw(self, new: Round) -> Round:
        """Who meets whom follows from the draw, which can change only while it is in the last round."""
        old = self._played.paired
        old_places = {frozenset(match.entrants): match.place for match in old.matches}
        new_meetings = {frozenset(match.entrants) for match in new.matches}
        if old_places.keys() == new_meetings and set(old.byes) == set(new.byes):
            matches = (replace(match, place=old_places[frozenset(match.entrants)]) for match in new.matches)
            return replace(new, matches=tuple(matches))
        if self._played is self._snapshot.rounds[-1]:
            redrawn = self._redrawn(self._played.stored.draw)
            if redrawn:
                return replace(new, draw=redrawn)
            same_field = len(old.byes) == len(new.byes) and self._seated == self._played.seated
            if same_field and self._stage.pairing.may_pair_freely(self._played):
                return new
        raise Refusal(
            text(
                "The draw says who meets whom. "
                "In a stage's first round, pairs can be swapped, or a late pair seated against a bye."
            )
        )

    def _redrawn(self, draw: Draw | None) -> Draw | None:
        """Return the draw that gives the new seats, or None if the moves were not of a kind that a draw can follow."""
        if draw and self._swapped:
            return _draw_with_swap(draw, *self._swapped)
        if draw and self._joined:
            return _draw_with_latecomer(draw, *self._joined)
        return None

    def _table_text(self, match: Match) -> Words:
        ns, ew = map(self._field.name, match.entrants)
        return text("table {table}, {ns} v {ew}", table=match.table, ns=ns, ew=ew)

    def _byes_text(self, byes: Sequence[int]) -> Words:
        return joined([text("{name} has the bye", name=self._field.name(bye)) for bye in byes], text("; "))


def _opponent(seats: Iterable[int], number: int) -> int:
    (opponent,) = (other for other in seats if other != number)
    return opponent


def _draw_with_swap(draw: Draw, a: int, b: int) -> Draw:
    swapped = draw.renamed({a: b, b: a})
    # Seeds stay with their pairs, unless one of the two comes from outside the stage.
    if a in draw.seeds and b in draw.seeds:
        return replace(swapped, seeds=draw.seeds)
    return swapped


def _draw_with_latecomer(draw: Draw, opponent: int, late: int) -> Draw:
    """Put the late pair in its opponent's group, or in a bracket in the empty slot beside it."""
    if draw.groups:
        groups = []
        for group in draw.groups:
            if opponent in group:
                group = (*group, late)
            groups.append(group)
        return replace(draw, groups=tuple(groups))
    slots = list(draw.slots)
    # Slots 0 and 1 meet, 2 and 3, and so on.
    taken = slots.index(opponent)
    if taken % 2 == 0:
        slots[taken + 1] = late
    else:
        slots[taken - 1] = late
    return Draw(seeds=(*draw.seeds, late), slots=tuple(slots))


def _check_two(a: int, b: int) -> None:
    if a == b:
        raise Refusal(text("Choose two different pairs."))
