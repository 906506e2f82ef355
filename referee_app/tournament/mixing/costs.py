"""What it costs to seat players together again. The seating of least cost is the best."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations

from referee_app.tournament.mixing.history import times_partnered
from referee_app.tournament.mixing.tables import Seating, TableRules, table_sizes

# Each of these outweighs all that a change of seats can gain in those below it.
_REPEATED_PARTNER = 10**12
_EACH_TIME_PARTNERED = 10**9
_REPEATED_MEETING = 10**5
_EACH_TIME_MET = 10**2
_EACH_TURN_AT_A_LARGER_TABLE = 1

# The cost of two players is under either of them, and then the other.
_CostOfTwo = defaultdict[int, defaultdict[int, int]]


class Costs:
    """The costs that the earlier rounds give to the next one."""

    def __init__(self, players: Sequence[int], earlier: Sequence[Seating], rules: TableRules) -> None:
        self._has_partners = rules.partners
        self._smallest_table = min(table_sizes(len(players), rules))
        self._meeting = _meeting_costs(earlier)
        self._larger_table = _larger_table_costs(players, earlier)
        self.partnering: _CostOfTwo = defaultdict(lambda: defaultdict(int))
        if rules.partners:
            for (one, other), times in times_partnered(earlier).items():
                cost = _REPEATED_PARTNER + times * _EACH_TIME_PARTNERED
                self.partnering[one][other] = cost
                self.partnering[other][one] = cost

    def of_joining(self, player: int, others: Sequence[int]) -> int:
        """Return the part of a table's cost that depends on who takes its last seat."""
        meeting = self._meeting[player]
        cost = 0
        for other in others:
            cost += meeting[other]
        if self._has_partners:
            # The four will take whichever partners cost least.
            first, second, third = others
            partnering = self.partnering
            cost += min(
                partnering[player][first] + partnering[second][third],
                partnering[player][second] + partnering[first][third],
                partnering[player][third] + partnering[first][second],
            )
        elif len(others) >= self._smallest_table:
            cost += self._larger_table[player]
        return cost


def _meeting_costs(earlier: Sequence[Seating]) -> _CostOfTwo:
    costs: _CostOfTwo = defaultdict(lambda: defaultdict(int))
    for seating in earlier:
        for table in seating.tables:
            for one, other in combinations(table, 2):
                cost = max(costs[one][other], _REPEATED_MEETING) + _EACH_TIME_MET
                costs[one][other] = cost
                costs[other][one] = cost
    return costs


def _larger_table_costs(players: Sequence[int], earlier: Sequence[Seating]) -> dict[int, int]:
    """Make a larger table free for those who have had the fewest turns at one, and dearer for the others."""
    turns: Counter[int] = Counter()
    for seating in earlier:
        smallest = min((len(table) for table in seating.tables), default=0)
        for table in seating.tables:
            if len(table) > smallest:
                turns.update(table)
    fewest = min(turns[player] for player in players)
    return {player: (turns[player] - fewest) * _EACH_TURN_AT_A_LARGER_TABLE for player in players}
