"""The rest of a round robin that somebody has joined late, where the Berger tables have no place left."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import sha256
from itertools import chain, combinations

from referee_app.tournament.matching import heaviest_matching

Table = tuple[int, int]
# A table's weight is how much its two have left to play, in these units, plus a little to part equal weights.
_URGENCY = 2**48


def meetings_owed(members: Sequence[int], met: Iterable[Table], cycles: int) -> list[Table]:
    """Return the meetings that are still needed for every two members to have met `cycles` times.

    `met` has the seats of the meetings so far, in order. Two that meet again swap their seats.
    """
    earlier: dict[frozenset[int], list[Table]] = defaultdict(list)
    for table in met:
        earlier[frozenset(table)].append(table)
    owed = []
    for cycle in range(cycles):
        for a, b in combinations(range(len(members)), 2):
            table = _seated(members, a, b)
            theirs = earlier[frozenset(table)]
            if len(theirs) > cycle:
                continue
            if theirs:
                first, second = theirs[-1]
                table = (second, first)
            theirs.append(table)
            owed.append(table)
    return owed


@lru_cache(maxsize=64)
def remaining_rounds(members: tuple[int, ...], met: tuple[Table, ...], cycles: int = 1) -> list[list[Table]]:
    """Return the tables of each round that is still needed for every two members to have met `cycles` times.

    Each round seats first those who have the most matches left, because they decide how long it takes.
    """
    # Until they are seated, members go by their position in the list.
    position = {number: index for index, number in enumerate(members)}
    waiting: dict[Table, list[Table]] = {}
    for table in meetings_owed(members, met, cycles):
        a, b = sorted(position[number] for number in table)
        waiting.setdefault((a, b), []).append(table)
    rounds = []
    while waiting:
        matches_left = Counter(position[number] for tables in waiting.values() for number in chain(*tables))
        weighted = []
        for (a, b), tables in waiting.items():
            # Two that owe each other more go first, so that one cycle is mostly over before the next begins.
            urgency = matches_left[a] + matches_left[b] + len(tables) - 1
            weighted.append((a, b, urgency * _URGENCY + _small_weight(a, b)))
        rounds.append([waiting[both].pop(0) for both in heaviest_matching(len(members), weighted)])
        waiting = {both: tables for both, tables in waiting.items() if tables}
    return rounds


def _small_weight(a: int, b: int) -> int:
    """Return a small weight that makes one answer the best, so that a schedule is the same on any machine."""
    return int.from_bytes(sha256(f"{a}:{b}".encode()).digest()[:5])


def _seated(members: Sequence[int], a: int, b: int) -> Table:
    """Seat two members so that everybody sits North-South about half of the time."""
    if (a + b) % 2 == 1:
        return members[a], members[b]
    return members[b], members[a]
