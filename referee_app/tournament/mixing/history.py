"""What the earlier rounds of a club night mean for the next one."""

from collections import Counter
from collections.abc import Sequence

from referee_app.tournament.mixing.tables import Seating, Table, partnerships, ways_to_partner


def rounds_sat_out(players: Sequence[int], earlier: Sequence[Seating]) -> dict[int, int]:
    """Count the rounds in which each player was at no table. A missed round counts as one sat out."""
    played: Counter[int] = Counter()
    for seating in earlier:
        for table in seating.tables:
            played.update(table)
    return {player: len(earlier) - played[player] for player in players}


def times_partnered(earlier: Sequence[Seating]) -> Counter[frozenset[int]]:
    """Count how often each two players have been partners, in a game of two sides."""
    times: Counter[frozenset[int]] = Counter()
    for seating in earlier:
        for table in seating.tables:
            times.update(partnerships(table))
    return times


def with_newest_partners(four: Sequence[int], partnered: Counter[frozenset[int]]) -> Table:
    """Seat four in the earliest of the three ways that repeats partnerships least often."""
    return min(ways_to_partner(four), key=lambda table: sum(partnered[side] for side in partnerships(table)))
