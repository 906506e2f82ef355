"""The JSON that `referee show` and `referee pair` print. It depends on the event alone."""

from typing import Any

from referee_app.event.as_json.public import seats_json
from referee_app.event.describe import pairing_reasons
from referee_app.event.outcome import FinalPlace, final_places
from referee_app.event.pair_results import pair_standings
from referee_app.event.snapshot import Snapshot
from referee_app.event.units import unit_standings
from referee_app.event.warnings import EventWarning, warnings_about
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Language, render
from referee_app.play.field import Field
from referee_app.play.meetings import ScoredMatch
from referee_app.play.rounds import Match
from referee_app.play.scored import ScoredRound
from referee_app.play.where import group_letter
from referee_app.tournament.standings import Standing
from referee_app.values.points import as_given

Json = dict[str, Any]


def event_summary(snapshot: Snapshot, language: Language) -> Json:
    summary = {
        "name": snapshot.event.name,
        "stages": [_stage(snapshot, stage) for stage in snapshot.stages],
        "places": [_place(place) for place in final_places(snapshot)],
        "units": [unit._asdict() | {"points": as_given(unit.points)} for unit in unit_standings(snapshot)],
        "warnings": [_warning(warning, language) for warning in warnings_about(snapshot)],
    }
    if snapshot.event.teams:
        summary["pair_standings"] = [_standing(snapshot, row, grouped=False) for row in pair_standings(snapshot)]
    return summary


def _stage(snapshot: Snapshot, stage: ScoredStage) -> Json:
    standings = [_standing(snapshot.field, row, stage.grouped) for row in stage.ranking.standings()]
    rounds = []
    for played in stage.rounds:
        matches = [_match(snapshot, scored) for scored in played.tables.values()]
        rounds.append({"matches": matches, "byes": list(played.stored.byes)})
    return {"system": stage.settings.system(), "standings": standings, "rounds": rounds}


def _place(place: FinalPlace) -> Json:
    return {"place": place.place, "number": place.number, "award": place.award.name if place.award else None}


def _warning(warning: EventWarning, language: Language) -> Json:
    message = render(warning.why, language)
    return {"code": warning.code, "round": warning.round, "table": warning.table, "message": message}


def _standing(field: Field, row: Standing, grouped: bool) -> Json:
    shown: Json = {
        "rank": row.rank,
        "number": row.number,
        "name": field.name(row.number),
        "points": as_given(row.points),
        "level_diff": row.level_diff,
        "played": row.played,
        "disqualified": row.disqualified,
    }
    if grouped:
        shown["group"] = group_letter(row.group)
    return shown | {name: as_given(value) for name, value in row.values.items() if not isinstance(value, tuple)}


def _seats(snapshot: Snapshot, round_number: int, match: Match) -> Json:
    seats: Json = {"table": match.table, **seats_json(snapshot.stage_of(snapshot.round(round_number)), match)}
    if snapshot.event.teams:
        seats["teams"] = [snapshot.competitor_of(pair) for pair in match.entrants]
    return seats


def _match(snapshot: Snapshot, scored: ScoredMatch) -> Json:
    shown = _seats(snapshot, scored.round, scored.match) | _sheet_and_result(scored)
    if scored.best_of > 1:
        shown["games"] = [_sheet_and_result(game) for game in scored.games if game.match.started]
        shown["games_won"] = list(scored.score_in_games)
    return shown


def _sheet_and_result(scored: ScoredMatch) -> Json:
    return {"sheet": scored.game.rows_json(scored.sheet), "result": _result(scored)}


def _result(scored: ScoredMatch) -> Json | None:
    game = scored.game
    outcome = scored.outcome
    if outcome is None:
        return None
    result: Json = {game.FINALS_KEY: None, "winner": outcome.winner}
    if outcome.figures:
        result[game.FINALS_KEY] = [game.finals.final(figure) for figure in outcome.figures]
    if outcome.forfeit:
        result["forfeit"] = outcome.forfeit
    return result


def schedule_summary(snapshot: Snapshot, league: ScoredStage, language: Language) -> Json:
    """Return a league's first round as any other pairing is given, with all its rounds beside it."""
    rounds = [pairing_summary(snapshot, played, language) for played in league.rounds]
    return rounds[0] | {"rounds": rounds}


def pairing_summary(snapshot: Snapshot, played: ScoredRound, language: Language) -> Json:
    matches = []
    for match in played.stored.matches:
        reasons = [why.render(language) for why in pairing_reasons(snapshot, match)]
        matches.append(_seats(snapshot, played.number, match) | {"reasons": reasons})
    return {"round": played.number, "matches": matches, "byes": list(played.stored.byes)}
