"""A club night's rotation alone, round after round."""

from referee_app.tournament.mixing.rotation import by_rotation
from referee_app.tournament.mixing.tables import TableRules
from referee_app.values.limits import PAIRS, ROUNDS
from tests.benchmark.probes import timed

_TWO_SIDES = TableRules(4, partners=True)
_FRIENDS = TableRules(6, tuple(range(5, 13)))
# What is played, the players, the rounds, and the rules of a table.
CASES = [
    ("in two sides", 14, 7, _TWO_SIDES),
    ("in two sides", 200, ROUNDS, _TWO_SIDES),
    ("at tables of 6", 200, ROUNDS, _FRIENDS),
    ("in two sides", 1000, 9, _TWO_SIDES),
    ("in two sides", PAIRS, 9, _TWO_SIDES),
]


def round_times(players, rounds, rules):
    """The processor time that each round of one schedule takes."""
    earlier = []

    def seat_a_round():
        earlier.append(by_rotation("1", range(1, players + 1), earlier, rules))

    return [timed(seat_a_round, "process_time") for _ in range(rounds)]
