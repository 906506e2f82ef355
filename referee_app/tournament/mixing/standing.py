"""Seating by the standings, so that the leaders share table 1."""

from collections.abc import Sequence

from referee_app.tournament.mixing.history import rounds_sat_out, times_partnered, with_newest_partners
from referee_app.tournament.mixing.tables import Seating, TableRules, split_into_tables, table_sizes


def by_standing(order: Sequence[int], earlier: Sequence[Seating], rules: TableRules) -> Seating:
    """Fill the tables from the top of `order`, which has those who are present, best first."""
    sizes = table_sizes(len(order), rules)
    sat_out = rounds_sat_out(order, earlier)
    # The sort is stable, so among those who have sat out least the lowest-ranked come first.
    lowest_first = order[::-1]
    next_to_rest = sorted(lowest_first, key=lambda player: sat_out[player])
    resting = next_to_rest[: len(order) - sum(sizes)]
    tables = split_into_tables([player for player in order if player not in resting], sizes)
    if rules.partners:
        partnered = times_partnered(earlier)
        tables = [with_newest_partners(table, partnered) for table in tables]
    return Seating(tuple(tables), tuple(sorted(resting)))
