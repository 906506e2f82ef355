"""The next round's tables, by the system of the stage that it belongs to."""

from collections.abc import Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from referee_app.desk.change import with_stage
from referee_app.desk.lots import with_lots
from referee_app.event.model import Event, Match, Round
from referee_app.event.snapshot import Snapshot
from referee_app.event.stages import ScoredStage
from referee_app.scoring.levels import plain
from referee_app.tournament.field import Contender
from referee_app.tournament.knockout import Tie
from referee_app.tournament.reasons import bye_reasons, table_reasons
from referee_app.tournament.round_robin import berger, rounds_for
from referee_app.tournament.swiss import pair_swiss


def drafted(snapshot: Snapshot) -> Event:
    """The event with a new draft, in place of any old one."""
    snapshot = Snapshot(with_lots(snapshot.without_draft.event), snapshot)
    stage = snapshot.stage_to_pair
    assert stage is not None
    if stage.system == "swiss":
        draft = _swiss_round(swiss_field(snapshot))
    else:
        draft = _knockout_round(stage) if stage.system == "knockout" else _round_robin_round(stage)
        draft = replace(draft, draw=None if stage.rounds else stage.draw)
    numbers = _table_numbers(draft.matches, fixed_tables(snapshot))
    matches = sorted((replace(match, table=next(numbers)) for match in draft.matches), key=lambda match: match.table)
    rounds = (*stage.settings.rounds, replace(draft, draft=True, matches=tuple(matches)))
    return with_stage(snapshot.event, stage.index, replace(stage.settings, rounds=rounds))


def fixed_tables(snapshot: Snapshot) -> dict[int, int]:
    return {pair.number: pair.fixed_table for pair in snapshot.event.entrants if pair.fixed_table}


def _table_numbers(matches: Sequence[Match], fixed: dict[int, int]) -> Iterator[int]:
    """From 1 in order, around the fixed tables. Where both pairs have one, North-South's holds."""
    own = [fixed.get(match.ns) or fixed.get(match.ew) for match in matches]
    taken = set(own)
    free = (number for number in count(1) if number not in taken)
    return (number or next(free) for number in own)


def swiss_field(snapshot: Snapshot) -> list[Contender]:
    """The pairs present in the next round, in standings order."""
    stage = snapshot.stage_to_pair
    assert stage is not None
    present = {pair.number: pair for pair in snapshot.present(snapshot.next_round)}
    field = []
    for standing in stage.standings():
        if pair := present.get(standing.number):
            met = {
                record.opponent: played.number
                for played, record in zip(stage.rounds, standing.records, strict=True)
                if record.played and record.opponent and stage.settings.rematches == "avoid"
            }
            unit = plain(pair.unit) if len(stage.rounds) < stage.settings.unit_rounds else ""
            field.append(Contender(pair.number, met, unit, standing.count("bye")))
    return field


def _swiss_round(field: list[Contender]) -> Round:
    tables, bye = pair_swiss(field)
    explained = zip(tables, table_reasons(field, tables), strict=True)
    matches = tuple(Match(0, upper.number, lower.number, reasons=reasons) for (upper, lower), reasons in explained)
    return (
        Round(byes=(bye.number,), bye_reasons=bye_reasons(field, bye), matches=matches)
        if bye
        else Round(matches=matches)
    )


def _round_robin_round(stage: ScoredStage) -> Round:
    index, matches, resting = len(stage.rounds), [], []
    for group in stage.draw.groups:
        if index < rounds_for(len(group)):
            tables, sits_out = berger(group, index)
            matches += [Match(0, ns, ew) for ns, ew in tables]
            resting += [sits_out] if sits_out else []
        else:
            resting += group
    return Round(byes=tuple(resting), matches=tuple(matches))


def _knockout_round(stage: ScoredStage) -> Round:
    level = stage.tree.open_level or 1
    ties = stage.tree.ties_at(level)
    first_game = not any(tie.games for tie in ties)
    matches: list[Match] = []
    seated: set[int | None] = set()
    for tie in ties:
        # After a correction, a pair in a final that stands may be due in the third-place match too, which then waits.
        if not tie.decided and seated.isdisjoint(tie.pairs) and (match := tie_match(stage, tie, tie.pairs)):
            matches.append(match)
            seated.update(tie.pairs)
    byes = dict.fromkeys(tie.winner for tie in ties if tie.winner and first_game and tie.winner not in seated)
    return Round(byes=tuple(byes), matches=tuple(matches), level=level)


def tie_match(stage: ScoredStage, tie: Tie, pairs: tuple[int | None, int | None]) -> Match | None:
    """The higher seed sits North-South."""
    seated = sorted(filter(None, pairs), key=stage.draw.seeds.index)
    return Match(0, seated[0], seated[1], third_place=tie.third_place) if len(seated) == 2 else None
