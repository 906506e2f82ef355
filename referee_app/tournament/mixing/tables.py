"""How many tables a club night's round has, and how many sit at each."""

from collections.abc import Sequence
from typing import NamedTuple

# The players at one table, in playing order.
Table = tuple[int, ...]


class TableRules(NamedTuple):
    """What the game asks of a table."""

    size: int
    # Every size that the game allows. With none, those left over sit out.
    other_sizes: tuple[int, ...] = ()
    # Four players make two sides, and their seats are North, West, South and East.
    partners: bool = False


class Seating(NamedTuple):
    """Where everybody is in one round."""

    tables: tuple[Table, ...]
    resting: tuple[int, ...]


def table_sizes(count: int, rules: TableRules) -> list[int]:
    """Return the sizes of the tables for so many players, largest first. Too few players get no table."""
    allowed = sorted({rules.size, *rules.other_sizes})
    for seated in range(count, 0, -1):
        ways = _ways_to_seat(seated, allowed)
        if ways:
            return min(ways, key=lambda sizes: _unevenness(sizes, rules.size))
    return []


def _ways_to_seat(count: int, allowed: Sequence[int]) -> list[list[int]]:
    """For each number of tables that can seat exactly so many, share the players between two neighbouring sizes."""
    ways = []
    for tables in range(1, count // allowed[0] + 1):
        if tables * allowed[-1] < count:
            continue
        smaller = max(size for size in allowed if size * tables <= count)
        larger = min(size for size in allowed if size * tables >= count)
        if smaller == larger:
            ways.append([smaller] * tables)
            continue
        larger_tables, left_over = divmod(count - smaller * tables, larger - smaller)
        if left_over == 0:
            ways.append([larger] * larger_tables + [smaller] * (tables - larger_tables))
    return ways


def _unevenness(sizes: Sequence[int], wanted: int) -> tuple[int, int, int]:
    distances = [abs(size - wanted) for size in sizes]
    return max(distances), sum(distances), max(sizes) - min(sizes)


def split_into_tables(players: Sequence[int], sizes: Sequence[int]) -> list[Table]:
    """Fill tables of these sizes from the front of the players."""
    tables = []
    start = 0
    for size in sizes:
        tables.append(tuple(players[start : start + size]))
        start += size
    return tables


def partnerships(table: Sequence[int]) -> list[frozenset[int]]:
    """Return the two sides of a table of four, where partners sit opposite each other."""
    return [frozenset(table[0::2]), frozenset(table[1::2])]


def ways_to_partner(four: Sequence[int]) -> list[Table]:
    """Seat four in the three ways there are: the first with the fourth, with the third, and with the second."""
    first, second, third, fourth = four
    return [(first, second, fourth, third), (first, second, third, fourth), (first, third, second, fourth)]
