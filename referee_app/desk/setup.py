"""Starting an event, and changing its details, rules and stage settings."""

import secrets
from collections.abc import Callable, Mapping
from datetime import date
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from referee_app.desk.change import Change, with_round, with_stage
from referee_app.event.checks import DETAIL_NAMES, check_details, check_event
from referee_app.event.model import Entrant, Event, Match, Round, Stage
from referee_app.event.scored import ScoredMatch
from referee_app.event.snapshot import Snapshot
from referee_app.i18n import Text, Words, joined, text
from referee_app.scoring.checks import check_rules
from referee_app.scoring.rules import Rules
from referee_app.scoring.rules_text import SETTING_NAMES, setting_value
from referee_app.scoring.seats import Side
from referee_app.tournament.settings import STAGE_NAMES, stage_value

S = TypeVar("S", bound=Struct)


def new_event(rules: Rules, stage: Stage, **details: str) -> Event:
    blank = Event(seed=new_seed(), rules=rules, entrants=(), stages=(stage,))
    return replace(blank, **{"date": date.today().isoformat(), **details})


def new_seed() -> int:
    return secrets.randbelow(10**9)


def single_match(rules: Rules, ns: str, ew: str) -> Event:
    stage = Stage("swiss", planned_rounds=1, minutes=None, rounds=(Round(matches=(Match(1, 1, 2),)),))
    entrants = (Entrant(1, ns, lot=1), Entrant(2, ew, lot=2))
    return replace(new_event(rules, stage), single_match=True, entrants=entrants)


def change_details(snapshot: Snapshot, **details: str) -> Change:
    event = replace(snapshot.event, **{name: value.strip() for name, value in details.items()})
    check_details(event)
    was, now = _differences(snapshot.event, event, DETAIL_NAMES, getattr)
    return Change(event, text("Event details changed"), was=was, now=now)


Place = tuple[int, int]


def change_rules(snapshot: Snapshot, rules: Rules, holders: Mapping[Place, Side] | None = None) -> Change:
    """Refused if anything entered would be impossible under the new rules. `holders` win the `undecided` matches."""
    check_rules(rules)
    event = replace(snapshot.event, rules=rules)
    if rules.equal_levels != snapshot.rules.equal_levels:
        for played in snapshot.published:
            matches = tuple(
                _with_winner(scored.match, (holders or {}).get((played.number, table)))
                if _is_level(scored)
                else scored.match
                for table, scored in played.tables.items()
            )
            event = with_round(event, played, replace(played.stored, matches=matches))
    check_event(event)
    was, now = _differences(snapshot.rules, rules, SETTING_NAMES, setting_value)
    return Change(event, text("Scoring rules changed"), was=was, now=now, corrects=snapshot.has_results)


def undecided(snapshot: Snapshot, rules: Rules) -> list[Place]:
    """Round and table of the signed draws that would need a winner under these rules."""
    if (snapshot.rules.equal_levels, rules.equal_levels) != ("draw", "holder"):
        return []
    return [
        (played.number, table)
        for played in snapshot.published
        for table, scored in played.tables.items()
        if _is_level(scored)
    ]


def _is_level(scored: ScoredMatch) -> bool:
    levels = scored.match.result.levels if scored.match.result else None
    return bool(levels and levels[0] == levels[1] and "+" not in levels[0] and not scored.sheet.position.disqualified)


def _with_winner(match: Match, winner: Side | None) -> Match:
    return replace(match, result=match.result and replace(match.result, winner=winner))


_RANKING_SETTINGS = ("match_points", "tiebreaks", "bye_diff", "forfeit_diff")


def change_stage(snapshot: Snapshot, index: int, **settings: object) -> Change:
    old = snapshot.event.stages[index]
    stage = replace(old, **settings)
    if stage.rounds and stage.rounds[-1].draft and len(stage.rounds) > stage.planned_rounds:
        stage = replace(stage, rounds=stage.rounds[:-1])
    event = with_stage(snapshot.event, index, stage)
    check_event(event)
    was, now = _differences(old, stage, STAGE_NAMES, stage_value)
    reranks = any(getattr(old, name) != getattr(stage, name) for name in _RANKING_SETTINGS)
    return Change(
        event,
        text("Tournament settings changed"),
        was=was,
        now=now,
        corrects=reranks and snapshot.has_results,
    )


def _differences(old: S, new: S, names: dict[str, Text], value: Callable[[S, str], object]) -> tuple[Words, Words]:
    changed = [name for name in names if getattr(old, name) != getattr(new, name)]

    def listing(settings: S) -> Words:
        return joined(text("{who}: {what}", who=names[name], what=value(settings, name)) for name in changed)

    return listing(old), listing(new)
