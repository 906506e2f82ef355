"""The final places with their prizes, and the unit ranking."""

from collections.abc import Mapping

from referee_app.event.describe import few_names, stage_name
from referee_app.event.no_shows import never_came
from referee_app.event.outcome import FinalPlace, Winners, final_places, prize_winners
from referee_app.event.qualifiers import stale_draws, standing_draw_text
from referee_app.event.snapshot import Snapshot
from referee_app.event.units import unit_method_text, unit_standings, unranked_units
from referee_app.language.i18n import Words, listed, text
from referee_app.language.refusal import Refusal
from referee_app.reports.columns import NUMBER, PLAYERS, POINTS, RANK, UNIT, minor, strong
from referee_app.reports.common import (
    WALL_PAIRS,
    competitor_cells,
    competitor_column,
    difference_column,
    progress,
    report,
    unsettled,
)
from referee_app.reports.report import Report
from referee_app.reports.results.parting import Partings
from referee_app.tournament.standings import Decision
from referee_app.values.tables import Cell, Column, Table

NOT_OVER = text("The final places are ready once the last round has been played.")


def _check_is_over(snapshot: Snapshot) -> None:
    if not snapshot.over:
        raise Refusal(NOT_OVER)


def prizes_awarded(snapshot: Snapshot) -> list[Winners]:
    """Return the winners to put on paper. An event that gives no prizes has none, though it still has a champion."""
    _check_is_over(snapshot)
    event = snapshot.event
    if not event.awards and not event.stages[-1].prizes:
        return []
    return prize_winners(snapshot)


def places_report(snapshot: Snapshot) -> Report:
    _check_is_over(snapshot)
    places = final_places(snapshot)
    partings = Partings(snapshot, places)
    columns = [
        Column(text("Place"), strong=True),
        Column(text("Award"), "text", strong=True),
        minor(NUMBER),
        competitor_column(snapshot),
        minor(PLAYERS),
        UNIT,
        Column(text("Got as far as"), "text", minor=True),
        Column(text("Placed by"), "text", minor=True),
        Column(text("Prize"), "text", minor=True),
    ]
    reached_by_stage = {stage.index: stage.words.reached() for stage in snapshot.stages if stage.rounds}
    rows: list[list[Cell]] = []
    for place in places:
        award = prize = ""
        if place.award:
            award = place.award.name
            prize = place.award.prize
        competitor = competitor_cells(snapshot, place.number)
        how_far = _how_far(snapshot, place, reached_by_stage.get(place.stage, {}))
        rows.append([place.place, award, *competitor, how_far, partings.of(place.number), prize])
    notes = [*partings.notes, *_places_notes(snapshot, places)]
    table = Table(columns, rows)
    return report(snapshot, text("Final places"), progress(snapshot), [table], notes, signed=True, wall=WALL_PAIRS)


def _how_far(snapshot: Snapshot, place: FinalPlace, rounds_reached: Mapping[int, Words]) -> Words | None:
    """Say where a competitor's event ended: by withdrawing, in a round of a knock-out, or in one of several stages."""
    withdrawn_from = snapshot.field.entrants[place.number].withdrawn_from
    if withdrawn_from and withdrawn_from < snapshot.next_round:
        return text("Withdrawn")
    round_reached = rounds_reached.get(place.number)
    if not round_reached and len(snapshot.stages) > 1 and not snapshot.stages[-1].bracket:
        return stage_name(snapshot, snapshot.stages[place.stage])
    return round_reached


def _places_notes(snapshot: Snapshot, places: list[FinalPlace]) -> list[Words]:
    field = snapshot.field
    decisions = dict.fromkeys(place.decision for place in places if place.decision)
    notes = [decision_text(snapshot, decision) for decision in decisions]
    if field.expelled:
        names = listed(map(field.name, field.expelled))
        notes.append(text("Disqualified, and so without a place: {names}.", names=names))
    no_shows = [number for number in never_came(snapshot) if number not in field.expelled]
    if no_shows:
        notes.append(text("Never came, and so without a place: {names}.", names=few_names(field, no_shows)))
    for stage in snapshot.stages:
        name = stage_name(snapshot, stage)
        if stage.cut_short and stage.settings.FOR_PLAYERS:
            notes.append(text("{stage}: cut short, with too few players left for a table.", stage=name))
        elif stage.cut_short and stage.rounds:
            notes.append(text("{stage}: ended early, with fewer than two left to play.", stage=name))
        elif stage.cut_short:
            notes.append(text("{stage}: not played, with fewer than two left for it.", stage=name))
    notes += [standing_draw_text(snapshot, stale) for stale in stale_draws(snapshot)]
    return notes + unsettled(snapshot)


def decision_text(snapshot: Snapshot, decision: Decision) -> Words:
    facts = {"names": listed(map(snapshot.field.name, decision.order)), "reason": decision.reason}
    if decision.shared:
        return text("{names} share their place, by the referee's decision ({reason}).", **facts)
    return text("The referee decided a tie in this order: {names} ({reason}).", **facts)


def units_report(snapshot: Snapshot) -> Report:
    """Rank the units by the event's chosen method or, if it has none, by match points."""
    method = snapshot.event.unit_ranking
    notes = [unit_method_text(snapshot, method)]
    status = progress(snapshot)
    if method == "places":
        table = _units_by_places(snapshot, text("Points for places"))
        notes += unsettled(snapshot)
    elif method == "place_sum":
        table = _units_by_places(snapshot, text("Sum of places"))
        unranked = unranked_units(snapshot)
        if unranked:
            notes.append(text("With too few places to be ranked: {units}.", units=listed(unranked)))
        notes += unsettled(snapshot)
    else:
        table = _units_by_match_points(snapshot)
        # Only the first stage counts, so this ranking is final before the event is.
        if snapshot.stages[0].finished:
            status = text("Final results")
    return report(snapshot, text("Unit ranking"), status, [table], notes, signed=True, wall=WALL_PAIRS)


def _units_by_places(snapshot: Snapshot, heading: Words) -> Table:
    _check_is_over(snapshot)
    place_of = {place.number: place.place for place in final_places(snapshot)}
    rows: list[list[Cell]] = []
    for unit in unit_standings(snapshot):
        places = listed(map(place_of.get, unit.pairs))
        rows.append([unit.rank, unit.unit, unit.points, places, listed(map(snapshot.name, unit.pairs))])
    figures = [Column(heading, strong=True), Column(text("Final places"), "text")]
    return Table([RANK, strong(UNIT), *figures, _those_that_count(snapshot)], rows)


def _units_by_match_points(snapshot: Snapshot) -> Table:
    rows: list[list[Cell]] = []
    for unit in unit_standings(snapshot):
        rows.append([unit.rank, unit.unit, unit.points, unit.level_diff, listed(map(snapshot.name, unit.pairs))])
    figures = [strong(POINTS), difference_column(snapshot)]
    return Table([RANK, strong(UNIT), *figures, _those_that_count(snapshot)], rows)


def _those_that_count(snapshot: Snapshot) -> Column:
    if snapshot.event.is_club_night:
        return Column(text("Players who count"), "text", minor=True)
    return Column(text("Pairs that count"), "text", minor=True)
