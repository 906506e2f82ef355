"""The unit ranking, by the method that the organiser has chosen."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from referee_app.event.outcome import final_places
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, counted, listed, sentences, text
from referee_app.language.spelling import plain
from referee_app.play.entrants import MIXED
from referee_app.values.points import Points, exact

# The first eight places score as they do at a sports meeting.
_PLACE_POINTS = dict(enumerate((9, 7, 6, 5, 4, 3, 2, 1), 1))


class UnitStanding(NamedTuple):
    """A unit's line in the ranking. When units are ranked by final places, it has no `level_diff`."""

    rank: int
    unit: str
    points: Points
    level_diff: int | None
    pairs: list[int]


# A unit, not yet ranked, with what it is ranked by.
_Scored = tuple[tuple[Points, ...], UnitStanding]


def has_units(snapshot: Snapshot) -> bool:
    """Say whether units can be ranked. A team is a unit already, and partners drawn across units play for none."""
    event = snapshot.event
    drawn_across_units = event.partner_seed is not None and any(MIXED in pair.unit for pair in event.entrants)
    return not (event.teams or drawn_across_units)


def shows_units(snapshot: Snapshot) -> bool:
    """Say whether to show the unit ranking, which nobody is given without asking for it."""
    return bool(snapshot.event.unit_ranking and snapshot.published and unit_standings(snapshot))


def unit_standings(snapshot: Snapshot) -> list[UnitStanding]:
    """Rank the units by the chosen method, or by match points if none has been chosen."""
    if not has_units(snapshot):
        return []
    methods = {"points": _by_points, "places": _by_places, "place_sum": _by_place_sum}
    method = methods[snapshot.event.unit_ranking or "points"]
    best_first = sorted(method(snapshot), key=lambda scored: scored[0], reverse=True)
    rank_of_merit: dict[tuple[Points, ...], int] = {}
    standings = []
    for position, (merit, unit) in enumerate(best_first, 1):
        # Equal units share the rank of the first of them.
        rank = rank_of_merit.setdefault(merit, position)
        standings.append(unit._replace(rank=rank))
    return standings


def _counting(snapshot: Snapshot, best_first: Iterable[int]) -> list[tuple[str, list[int]]]:
    """Return each unit, spelt as its best pair spells it, with the pairs that count for it."""
    by_unit: dict[str, list[int]] = defaultdict(list)
    for number in best_first:
        unit = plain(snapshot.entrants[number].unit)
        if unit and number not in snapshot.expelled:
            by_unit[unit].append(number)
    most = snapshot.event.stages[0].unit_pairs
    return [(snapshot.entrants[pairs[0]].unit, pairs[:most]) for pairs in by_unit.values()]


def _by_points(snapshot: Snapshot) -> Iterator[_Scored]:
    rows = {row.number: row for row in snapshot.stages[0].ranking.for_units()}
    for unit, pairs in _counting(snapshot, rows):
        points = exact(sum(rows[number].points for number in pairs))
        difference = sum(rows[number].level_diff for number in pairs)
        yield (points, difference), UnitStanding(0, unit, points, difference, pairs)


def _by_places(snapshot: Snapshot) -> Iterator[_Scored]:
    places = {each.number: each.place for each in final_places(snapshot)}
    for unit, pairs in _counting(snapshot, places):
        points = sum(_PLACE_POINTS.get(places[n], 0) for n in pairs)
        yield (points, *(-places[n] for n in pairs)), UnitStanding(0, unit, points, None, pairs)


def places_to_sum(snapshot: Snapshot) -> int:
    """Return how many places each unit adds up. Unless the stage sets it, that is the size of the smallest unit."""
    sizes = Counter(plain(pair.unit) for pair in snapshot.event.entrants if plain(pair.unit))
    return snapshot.event.stages[0].unit_pairs or min(sizes.values(), default=1)


def _by_place_sum(snapshot: Snapshot) -> Iterator[_Scored]:
    places = {each.number: each.place for each in final_places(snapshot)}
    needed = places_to_sum(snapshot)
    for unit, pairs in _counting(snapshot, places):
        if len(pairs) >= needed:
            best = pairs[:needed]
            total = sum(places[n] for n in best)
            yield (-total, *(-places[n] for n in best)), UnitStanding(0, unit, total, None, best)


def unranked_units(snapshot: Snapshot) -> list[str]:
    """Return the units that the ranking leaves out, each spelt as it was first entered."""
    ranked = {plain(standing.unit) for standing in unit_standings(snapshot)}
    left_out: dict[str, str] = {}
    for pair in snapshot.event.entrants:
        if plain(pair.unit) and plain(pair.unit) not in ranked:
            left_out.setdefault(plain(pair.unit), pair.unit)
    return list(left_out.values())


def _place_sum_text(snapshot: Snapshot) -> Words:
    added = counted(
        "Each unit counts its {n} best final place, and the lowest wins.",
        "Each unit adds up its {n} best final places, and the lowest sum wins. A unit with fewer is not ranked.",
        places_to_sum(snapshot),
    )
    return sentences([added, text("Equal units are parted by their best place, then their next best.")])


def unit_method_text(snapshot: Snapshot, method: str | None) -> Words:
    if method == "place_sum":
        return _place_sum_text(snapshot)
    best = snapshot.event.stages[0].unit_pairs
    difference = snapshot.measures.difference
    if snapshot.event.is_club_night:
        return _method_for_players(method, best, difference)
    if method == "places":
        scale = text(
            "Final places 1 to {n} score {points}; pairs that share a place each score for it.",
            n=len(_PLACE_POINTS),
            points=listed(_PLACE_POINTS.values()),
        )
        added = text("A unit adds up its best {n}.", n=best) if best else text("A unit adds up all its pairs.")
        return sentences([scale, added, text("Equal units are parted by their best place, then their next best.")])
    if best:
        return text(
            "By the match points, then the {difference}, of each unit's best {n} in the first stage.",
            n=best,
            difference=difference,
        )
    return text(
        "By the match points, then the {difference}, of all its pairs in the first stage.", difference=difference
    )


def _method_for_players(method: str | None, best: int | None, difference: Words) -> Words:
    counting = text("All of a unit's players count.")
    if best:
        counting = text("A unit's best {n} players count.", n=best)
    if method != "places":
        ranked = text("By the match points, then the {difference}, in the first stage.", difference=difference)
        return sentences([ranked, counting])
    scale = text(
        "Final places 1 to {n} score {points}; players who share a place each score for it.",
        n=len(_PLACE_POINTS),
        points=listed(_PLACE_POINTS.values()),
    )
    return sentences([scale, counting, text("Equal units are parted by their best place, then their next best.")])
