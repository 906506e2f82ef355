"""The JSON that `referee show` and `referee pair` print. It depends on the event alone."""

from typing import Any

from referee_app.event.describe import pairing_reasons
from referee_app.event.scored import ScoredMatch, ScoredRound
from referee_app.event.snapshot import Snapshot
from referee_app.i18n import Language
from referee_app.scoring.levels import level_name

Json = dict[str, Any]


def event_summary(snapshot: Snapshot, language: Language) -> Json:
    ladder = snapshot.rules.ladder
    levels = [level_name(ladder, step) for step in range(len(ladder) + 1)]
    stages = [
        {
            "standings": [
                {
                    "rank": row.rank,
                    "number": row.number,
                    "name": snapshot.name(row.number),
                    "points": row.points,
                    "level_diff": row.level_diff,
                }
                for row in snapshot.standings(stage)
            ],
            "rounds": [
                {
                    "matches": [_match(scored, levels) for scored in played.tables.values()],
                    "byes": list(played.stored.byes),
                }
                for played in snapshot.stage_rounds(stage)
            ],
        }
        for stage in range(len(snapshot.event.stages))
    ]
    warnings = [
        {"code": code, "round": number, "table": table, "message": why.render(language)}
        for number, table, code, why in snapshot.all_flags()
    ]
    places = [{"place": place, "number": number} for place, number in snapshot.places]
    return {"name": snapshot.event.name, "stages": stages, "places": places, "warnings": warnings}


def _match(scored: ScoredMatch, levels: list[str]) -> Json:
    result: Json | None = None
    if outcome := scored.outcome:
        result = {
            "levels": outcome.steps and [levels[step] for step in outcome.steps],
            "winner": outcome.winner,
        }
        if outcome.forfeit:
            result["forfeit"] = outcome.forfeit
    sheet = [
        {
            "total": row.total,
            "levels": [levels[row.after.steps[0]], levels[row.after.steps[1]]],
            "next_dealer": row.after.dealer,
        }
        for row in scored.sheet.rows
    ]
    match = scored.match
    return {"table": match.table, "ns": match.ns, "ew": match.ew, "sheet": sheet, "result": result}


def pairing_summary(snapshot: Snapshot, played: ScoredRound, language: Language) -> Json:
    matches = [
        {
            "table": match.table,
            "ns": match.ns,
            "ew": match.ew,
            "reasons": [why.render(language) for why in pairing_reasons(snapshot, match)],
        }
        for match in played.stored.matches
    ]
    return {"round": played.number, "matches": matches, "byes": list(played.stored.byes)}
