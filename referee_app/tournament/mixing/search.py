"""Making a seating cheaper, by letting two players at a time change places."""

from collections.abc import Collection, Sequence
from random import Random

from referee_app.tournament.mixing.costs import Costs
from referee_app.tournament.mixing.tables import Seating

# The search counts its steps and never reads a clock, so that every computer finds the same seating.
_STEPS = 800
_STEPS_FOR_EACH_PLAYER = 6
# So many others are looked at for each change of places.
_CANDIDATES = 24
# Now and then a change for the worse is made, since the way to a better seating may lead through it.
_CHANCE_OF_A_SETBACK = 0.04


def improved(seed: str, start: Seating, may_rest: Collection[int], costs: Costs) -> Seating:
    """Return the cheapest seating that is found from `start`. Only those who `may_rest` go to or from the bench."""
    room = _Room(start, costs)
    players = [player for table in start.tables for player in table]
    players += [player for player in start.resting if player in may_rest]
    # Python promises the same numbers in every version for `random()`, but not for `choice` or `shuffle`.
    chance = Random(seed).random

    best = start
    above_best = 0
    steps_left = _STEPS + _STEPS_FOR_EACH_PLAYER * len(players)
    while steps_left > 0:
        troubled = [player for player in players if room.cost_of(player) > 0]
        if not troubled:
            return room.seating()
        for player in troubled:
            steps_left -= 1
            if room.cost_of(player) == 0:
                continue
            candidates = [players[int(chance() * len(players))] for _ in range(min(_CANDIDATES, len(players)))]
            allowed = [other for other in candidates if room.may_swap(player, other, may_rest)]
            if not allowed:
                continue
            rises = {other: room.rise_by_swapping(player, other) for other in allowed}
            other = min(rises, key=rises.__getitem__)
            if rises[other] > 0 and chance() > _CHANCE_OF_A_SETBACK:
                continue
            room.swap(player, other)
            above_best += rises[other]
            if above_best < 0:
                best = room.seating()
                above_best = 0
    return best


class _Room:
    """A seating that is being changed. Those who sit out are on the bench, which costs nothing."""

    def __init__(self, start: Seating, costs: Costs) -> None:
        self._costs = costs
        self._tables = [list(table) for table in start.tables]
        self._bench = list(start.resting)
        self._place: dict[int, list[int]] = {}
        self._company: dict[int, Sequence[int]] = {}
        self._cost: dict[int, int] = {}
        for place in [*self._tables, self._bench]:
            self._take_note_of(place)

    def seating(self) -> Seating:
        return Seating(tuple(tuple(table) for table in self._tables), tuple(self._bench))

    def cost_of(self, player: int) -> int:
        return self._cost[player]

    def may_swap(self, seated: int, other: int, may_rest: Collection[int]) -> bool:
        if self._place[other] is self._bench:
            return seated in may_rest
        return self._place[other] is not self._place[seated]

    def rise_by_swapping(self, seated: int, other: int) -> int:
        """Say how much dearer the seating would be if these two changed places."""
        cost = self._costs.of_joining(other, self._company[seated])
        if self._place[other] is not self._bench:
            cost += self._costs.of_joining(seated, self._company[other])
        return cost - self._cost[seated] - self._cost[other]

    def swap(self, one: int, other: int) -> None:
        ones_place = self._place[one]
        others_place = self._place[other]
        ones_place[ones_place.index(one)] = other
        others_place[others_place.index(other)] = one
        self._take_note_of(ones_place)
        self._take_note_of(others_place)

    def _take_note_of(self, place: list[int]) -> None:
        for player in place:
            self._place[player] = place
            self._company[player] = [other for other in place if other != player]
            self._cost[player] = 0
            if place is not self._bench:
                self._cost[player] = self._costs.of_joining(player, self._company[player])
