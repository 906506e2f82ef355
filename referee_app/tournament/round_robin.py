"""Round robins: the Berger tables, and filling groups."""

from collections import Counter
from collections.abc import Mapping, Sequence

from referee_app.tournament.matching import assign


def rounds_for(pairs: int) -> int:
    if pairs % 2 == 1:
        # Everybody sits out once.
        return pairs
    return max(1, pairs - 1)


def berger(members: Sequence[int], index: int) -> tuple[list[tuple[int, int]], int | None]:
    """Return the tables of round `index`, which counts from 0, and who sits out.

    An odd number of members stand in a circle. Each round has a pivot, and those equally far from it on either side
    meet. The pivot meets the last member, who stays outside the circle, or sits out if nobody is left for that.
    Once everybody has met, the tables repeat with the seats swapped.
    """
    cycle, index = divmod(index, rounds_for(len(members)))
    tables, resting = _first_cycle(members, index)
    if cycle % 2 == 1:
        tables = [(second, first) for first, second in tables]
    return tables, resting


def _first_cycle(members: Sequence[int], index: int) -> tuple[list[tuple[int, int]], int | None]:
    circle = rounds_for(len(members))
    half_circle = (circle + 1) // 2
    pivot = (index * half_circle) % circle
    tables = [(members[(pivot + step) % circle], members[(pivot - step) % circle]) for step in range(1, half_circle)]
    if len(members) % 2 == 1:
        return tables, members[pivot]
    # The last member changes sides each round.
    if index % 2 == 1:
        return [(members[-1], members[pivot]), *tables], None
    return [(members[pivot], members[-1]), *tables], None


def fill_groups(seeded: Sequence[int], count: int, units: Mapping[int, str]) -> list[list[int]]:
    """Fill groups in snake order. Within each line of the snake, pairs move as little as spreads their units."""
    groups: list[list[int]] = [[] for _ in range(count)]
    snake = list(groups)
    # Joining one pair of the same unit costs more than any amount of moving about.
    unit_cost = count**3
    for start in range(0, len(seeded), count):
        line = seeded[start : start + count]
        units_held = [_count_units(group, units) for group in snake]
        costs = []
        for usual_place, number in enumerate(line):
            unit = units[number]
            costs.append([held[unit] * unit_cost + (usual_place - place) ** 2 for place, held in enumerate(units_held)])
        for number, place in zip(line, assign(costs), strict=True):
            snake[place].append(number)
        snake.reverse()
    return groups


def _count_units(group: Sequence[int], units: Mapping[int, str]) -> Counter[str]:
    return Counter(units[number] for number in group if units[number])


def fill_tiers(seeded: Sequence[int], count: int) -> list[list[int]]:
    """Put the first seeds in the first group, and so on down. Earlier groups take any extra."""
    size, extra = divmod(len(seeded), count)
    groups = []
    start = 0
    for index in range(count):
        stop = start + size
        if index < extra:
            stop += 1
        groups.append(list(seeded[start:stop]))
        start = stop
    return groups
