"""Schedules that are known to be perfect, which seating one round at a time would seldom find.

A design numbers its players from 0. It holds only while the same players come to every round.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle

from referee_app.tournament.mixing.tables import Seating, Table, TableRules, partnerships, table_sizes, ways_to_partner

Layout = list[Table]

# In each later round the last player stays put, and every other player's number goes up by one, round a circle.
_FIRST_WHIST_ROUNDS: dict[int, Layout] = {
    8: [(7, 4, 0, 5), (1, 2, 3, 6)],
    12: [(11, 4, 0, 5), (1, 2, 10, 8), (3, 6, 7, 9)],
}
# The multiplication table of the field with four elements, in which adding is exclusive or.
_TIMES_IN_FOUR = [(0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2)]


def next_in_design(players: Sequence[int], earlier: Sequence[Seating], rules: TableRules) -> Seating | None:
    """Return the next round of the design for these players, if there is one and the earlier rounds kept to it."""
    rounds = iter(_design(len(players), rules))
    layout = next(rounds, None)
    if layout is None:
        return None

    # Players get their numbers from their seats in round 1, so changes made to that round by hand cost nothing.
    # The tables are sorted, because a fixed table changes their order and must not change the schedule.
    first_seats = list(players)
    if earlier:
        first_seats = _in_seat_order(sorted(earlier[0].tables))
    if sorted(first_seats) != sorted(players):
        return None
    player_of = dict(zip(_in_seat_order(layout), first_seats, strict=True))

    for seating in earlier:
        if _company(seating.tables, rules) != _company(_filled(layout, player_of), rules):
            return None
        layout = next(rounds, None)
        if layout is None:
            return None
    return Seating(_filled(layout, player_of), ())


def _in_seat_order(tables: Iterable[Table]) -> list[int]:
    return [player for table in tables for player in table]


def _filled(layout: Layout, player_of: dict[int, int]) -> tuple[Table, ...]:
    return tuple(tuple(player_of[number] for number in table) for table in layout)


def _company(tables: Iterable[Table], rules: TableRules) -> set[frozenset[object]]:
    """Say who is with whom, whatever the tables' numbers and whoever sits North."""
    if rules.partners:
        return {frozenset(partnerships(table)) for table in tables}
    return {frozenset(table) for table in tables}


def _design(count: int, rules: TableRules) -> Iterable[Layout]:
    sizes = table_sizes(count, rules)
    if sum(sizes) != count or len(set(sizes)) != 1:
        return []
    if rules.partners and count in _FIRST_WHIST_ROUNDS:
        return cycle(_whist_round_a_circle(count))
    if sizes == [4, 4, 4, 4]:
        return cycle(_whist_for_sixteen())
    if len(sizes) >= sizes[0] and _is_prime(len(sizes)):
        return _moving_seats(len(sizes), sizes[0])
    return []


def _whist_round_a_circle(count: int) -> Iterator[Layout]:
    """Yield rounds in which everybody partners everybody once, and opposes everybody twice."""
    circle = count - 1
    for turn in range(circle):
        moved = {number: (number + turn) % circle for number in range(circle)}
        moved[circle] = circle
        yield list(_filled(_FIRST_WHIST_ROUNDS[count], moved))


def _whist_for_sixteen() -> Iterator[Layout]:
    """Yield five rounds in which everybody meets everybody once, three times over with different partners."""
    five_rounds = []
    for shifts in _TIMES_IN_FOUR:
        five_rounds.append([tuple(4 * seat + (table ^ shifts[seat]) for seat in range(4)) for table in range(4)])
    five_rounds.append(_each_seat_together(4))
    for way in range(3):
        for layout in five_rounds:
            yield [ways_to_partner(table)[way] for table in layout]


def _moving_seats(tables: int, size: int) -> Iterator[Layout]:
    """Yield rounds in which the first seat stays, the second moves on one table, the third two, and so on.

    With a prime number of tables, no two players meet again until everybody is back where they began.
    """
    for turn in range(tables):
        layout = []
        for table in range(tables):
            layout.append(tuple(tables * seat + (table - seat * turn) % tables for seat in range(size)))
        yield layout
    if tables == size:
        yield _each_seat_together(size)


def _each_seat_together(size: int) -> Layout:
    """Bring together those who have had the same seat at different tables, and so have not met."""
    return [tuple(range(size * seat, size * (seat + 1))) for seat in range(size)]


def _is_prime(number: int) -> bool:
    return number > 1 and all(number % divisor != 0 for divisor in range(2, number))
