"""Seating by rotation: as few repeated partners as possible, and then as few repeated meetings."""

from collections.abc import Sequence
from itertools import combinations

from referee_app.tournament.lots import by_chance
from referee_app.tournament.matching import heaviest_matching
from referee_app.tournament.mixing.costs import Costs
from referee_app.tournament.mixing.designs import next_in_design
from referee_app.tournament.mixing.history import rounds_sat_out, times_partnered, with_newest_partners
from referee_app.tournament.mixing.search import improved
from referee_app.tournament.mixing.tables import Seating, TableRules, partnerships, split_into_tables, table_sizes

# So many seatings are tried for one that does not force partners to repeat in the round after it.
_TRIES = 8


def by_rotation(seed: str, present: Sequence[int], earlier: Sequence[Seating], rules: TableRules) -> Seating:
    """Seat those who are present. The same arguments always give the same seating."""
    if not table_sizes(len(present), rules):
        return Seating((), tuple(sorted(present)))
    round_seed = f"{seed}:{len(earlier)}"
    designed = next_in_design(by_chance(round_seed, present), earlier, rules)
    if designed is not None:
        return designed

    first_found = _searched(round_seed, present, earlier, rules)
    if not rules.partners or _repeats_partners(first_found, earlier):
        return first_found
    if not _is_dead_end(present, [*earlier, first_found], rules):
        return first_found
    for attempt in range(1, _TRIES):
        seating = _searched(f"{round_seed}:{attempt}", present, earlier, rules)
        if not _is_dead_end(present, [*earlier, seating], rules):
            return seating
    return first_found


def _searched(seed: str, present: Sequence[int], earlier: Sequence[Seating], rules: TableRules) -> Seating:
    """Return a seating with the fewest repeated partners that there can be, and as few meetings as are found."""
    start, may_rest = _by_lot(seed, present, earlier, rules)
    costs = Costs(present, earlier, rules)
    seating = improved(seed, start, may_rest, costs)
    if rules.partners:
        seating = _with_partners(seating, earlier)
        if _repeats_partners(seating, earlier):
            # The search can miss a way out. A matching cannot, and searching on from it never ends with worse.
            matched = _with_cheapest_partners(seating, may_rest, costs)
            seating = _with_partners(improved(seed, matched, may_rest, costs), earlier)
    return Seating(seating.tables, tuple(sorted(seating.resting)))


def _is_dead_end(present: Sequence[int], rounds: Sequence[Seating], rules: TableRules) -> bool:
    """Say whether some partners would have to repeat in the round after these."""
    if len(rounds) < len(present) // 2:
        # Everybody is still free to partner half the room, which is always enough.
        return False
    start, may_rest = _by_lot("", present, rounds, rules)
    return _repeats_partners(_with_cheapest_partners(start, may_rest, Costs(present, rounds, rules)), rounds)


def _by_lot(
    seed: str, present: Sequence[int], earlier: Sequence[Seating], rules: TableRules
) -> tuple[Seating, set[int]]:
    """Return a seating by chance alone in which the right players sit out, and all who could be among those."""
    players = by_chance(seed, present)
    sizes = table_sizes(len(players), rules)
    resting, may_rest = _choose_who_rests(players, earlier, len(players) - sum(sizes))
    tables = split_into_tables([player for player in players if player not in resting], sizes)
    return Seating(tuple(tables), tuple(resting)), may_rest


def _choose_who_rests(players: Sequence[int], earlier: Sequence[Seating], count: int) -> tuple[list[int], set[int]]:
    """Return so many who have sat out least, and all those between whom that rule cannot choose."""
    if count == 0:
        return [], set()
    sat_out = rounds_sat_out(players, earlier)
    # Among equals, nobody should sit out twice running.
    just_sat_out = rounds_sat_out(players, earlier[-1:])
    turn = {player: (sat_out[player], just_sat_out[player]) for player in players}
    resting = sorted(players, key=lambda player: turn[player])[:count]
    return resting, {player for player in players if turn[player] == turn[resting[-1]]}


def _with_partners(seating: Seating, earlier: Sequence[Seating]) -> Seating:
    partnered = times_partnered(earlier)
    return Seating(tuple(with_newest_partners(table, partnered) for table in seating.tables), seating.resting)


def _repeats_partners(seating: Seating, earlier: Sequence[Seating]) -> bool:
    partnered = times_partnered(earlier)
    return any(partnered[side] > 0 for table in seating.tables for side in partnerships(table))


def _with_cheapest_partners(seating: Seating, may_rest: set[int], costs: Costs) -> Seating:
    """Seat the same players with the fewest repeated partners that there can be, whoever their opponents are."""
    players = [player for table in seating.tables for player in table]
    players += [player for player in seating.resting if player in may_rest]
    resting = [player for player in seating.resting if player not in may_rest]
    # After the players, the graph has a node for each free place on the bench.
    nodes = len(players) + len(seating.resting) - len(resting)
    edges = []
    for one, other in combinations(range(len(players)), 2):
        edges.append((one, other, -costs.partnering[players[one]][players[other]]))
    for bench_place in range(len(players), nodes):
        edges += [(node, bench_place, 0) for node, player in enumerate(players) if player in may_rest]

    sides = []
    for one, other in heaviest_matching(nodes, edges):
        if other < len(players):
            sides.append((players[one], players[other]))
        else:
            resting.append(players[one])
    tables = []
    for (north, south), (west, east) in zip(sides[0::2], sides[1::2], strict=True):
        tables.append((north, west, south, east))
    return Seating(tuple(tables), tuple(resting))
