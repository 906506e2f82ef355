"""Pairing a round, publishing it, and taking it back."""

from msgspec.structs import replace

from referee_app.desk.change import Change, with_round, with_stage
from referee_app.event.describe import tables_text
from referee_app.event.model import Event, Match, Round
from referee_app.event.snapshot import Snapshot
from referee_app.i18n import Text, counted, text
from referee_app.refusal import Refusal
from referee_app.scoring.levels import plain
from referee_app.tournament.field import Contender
from referee_app.tournament.lots import draw_lots
from referee_app.tournament.reasons import bye_reasons, table_reasons
from referee_app.tournament.swiss import pair_swiss


def why_not_pair(snapshot: Snapshot) -> Text | None:
    """The cause and its cure, if the next round cannot be paired."""
    if unfinished := snapshot.unfinished:
        return counted(
            "Round {round} has no result yet at table {tables}. Enter it, or a forfeit.",
            "Round {round} has no result yet at tables {tables}. Enter them, or forfeits.",
            len(unfinished.missing),
            round=unfinished.number,
            tables=tables_text(unfinished.missing),
        )
    if snapshot.over:
        return text("The last round has been played. To play on, raise the number of rounds under Rules.")
    if len(snapshot.present(snapshot.next_round)) < 2:
        return text("A round needs at least two pairs. Add pairs, or bring back absent ones.")
    return None


def pair_round(snapshot: Snapshot) -> Change:
    """The next round, as a draft."""
    if why := why_not_pair(snapshot):
        raise Refusal(why)
    return Change(_drafted(snapshot), text("Round {round} paired", round=snapshot.next_round), snapshot.next_round)


def publish_round(snapshot: Snapshot) -> Change:
    """Publish the draft, pairing one first if there is none."""
    if snapshot.draft is None:
        snapshot = Snapshot(pair_round(snapshot).event, snapshot)
    draft = snapshot.rounds[-1]
    event = with_round(snapshot.event, draft, replace(draft.stored, draft=False))
    return Change(event, text("Round {round} published", round=draft.number), draft.number)


def why_not_take_back(snapshot: Snapshot) -> Text | None:
    if not snapshot.rounds:
        return text("No round has been paired.")
    last = snapshot.rounds[-1]
    if started := [match.table for match in last.stored.matches if match.started]:
        return text(
            "Round {round} has entries at table {tables}. Clear them first.",
            round=last.number,
            tables=tables_text(started),
        )
    return None


def take_back_round(snapshot: Snapshot) -> Change:
    """Remove the last round, draft or published, while nothing is entered in it."""
    if why := why_not_take_back(snapshot):
        raise Refusal(why)
    last = snapshot.rounds[-1]
    return Change(
        with_round(snapshot.event, last, None), text("Round {round}'s pairings taken back", round=last.number)
    )


def with_fresh_draft(before: Snapshot, after: Snapshot) -> Snapshot:
    """Pair a waiting draft again if a change alters what it was made from; drop it if that cannot be done."""
    if before.draft is None or after.draft is None:
        return after
    if why_not_pair(after):
        return Snapshot(with_round(after.event, after.draft, None), after)
    if _field(before) == _field(after):
        return after
    return Snapshot(_drafted(after), after)


def with_lots(event: Event) -> Event:
    lots = draw_lots(event.seed, {pair.number: pair.lot for pair in event.entrants})
    if not lots:
        return event
    return replace(
        event,
        entrants=tuple(replace(p, lot=lots[p.number]) if p.number in lots else p for p in event.entrants),
    )


def _drafted(snapshot: Snapshot) -> Event:
    event = with_round(snapshot.event, snapshot.draft, None) if snapshot.draft else snapshot.event
    snapshot = Snapshot(with_lots(event), snapshot)
    field = _field(snapshot)
    tables, bye = pair_swiss(field)
    matches = tuple(
        Match(number, upper.number, lower.number, reasons=reasons)
        for number, ((upper, lower), reasons) in enumerate(zip(tables, table_reasons(field, tables), strict=True), 1)
    )
    draft = Round(True, (bye.number,), bye_reasons(field, bye), matches) if bye else Round(True, matches=matches)
    index = _stage_to_pair(snapshot)
    stage = event.stages[index]
    return with_stage(snapshot.event, index, replace(stage, rounds=(*stage.rounds, draft)))


def _stage_to_pair(snapshot: Snapshot) -> int:
    stages = enumerate(snapshot.event.stages)
    return next(index for index, stage in stages if len(snapshot.stage_rounds(index)) < stage.planned_rounds)


def _field(snapshot: Snapshot) -> list[Contender]:
    """The pairs present in the next round, in standings order."""
    index = _stage_to_pair(snapshot)
    stage, rounds = snapshot.event.stages[index], snapshot.stage_rounds(index)
    present = {pair.number: pair for pair in snapshot.present(snapshot.next_round)}
    field = []
    for standing in snapshot.standings(index):
        if pair := present.get(standing.number):
            met = {
                record.opponent: played.number
                for played, record in zip(rounds, standing.records, strict=True)
                if record.played and record.opponent and stage.rematches == "avoid"
            }
            unit = plain(pair.unit) if len(rounds) < stage.unit_rounds else ""
            field.append(Contender(pair.number, met, unit, standing.count("bye")))
    return field
