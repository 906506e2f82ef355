"""Pairing a round, publishing it, and taking it back."""

from collections.abc import Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from referee_app.desk.change import Change, with_round, with_stage
from referee_app.desk.lots import with_lots
from referee_app.desk.seating import Seats
from referee_app.desk.setup import change_stage
from referee_app.event.describe import tables_text
from referee_app.event.model import Event, Match, Round
from referee_app.event.snapshot import Snapshot
from referee_app.i18n import Text, counted, text
from referee_app.refusal import Refusal
from referee_app.scoring.levels import plain
from referee_app.tournament.field import Contender, Table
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
        return text("The last round has been played. To play on, add a round under Rounds → More.")
    if len(snapshot.present(snapshot.next_round)) < 2:
        if snapshot.not_checked_in:
            return text("Fewer than two pairs have checked in. Check them in, or clear the check-in, under Pairs.")
        return text("A round needs at least two pairs. Add pairs, or bring back absent ones.")
    return None


def pair_round(snapshot: Snapshot) -> Change:
    """The next round, as a draft."""
    if why := why_not_pair(snapshot):
        raise Refusal(why)
    return Change(
        _drafted(snapshot),
        text("Round {round} paired", round=snapshot.next_round),
        snapshot.next_round,
        backup="pairing",
    )


def publish_round(snapshot: Snapshot) -> Change:
    """Publish the draft, pairing one first if there is none."""
    if pairing := snapshot.draft is None:
        snapshot = Snapshot(pair_round(snapshot).event, snapshot)
    elif not snapshot.draft.tables:
        raise Refusal(text("The draft has no table. Seat some pairs, or pair it again."))
    draft = snapshot.rounds[-1]
    event = with_round(snapshot.event, draft, replace(draft.stored, draft=False))
    return Change(
        event, text("Round {round} published", round=draft.number), draft.number, backup="pairing" if pairing else None
    )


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
    summary = text("Round {round}'s pairings taken back", round=last.number)
    return Change(with_round(snapshot.event, last, None), summary, backup="pairing")


def pair_again(snapshot: Snapshot) -> Change:
    """The last round as a new draft, from the standings as they are now."""
    return pair_round(Snapshot(take_back_round(snapshot).event, snapshot))


def add_round(snapshot: Snapshot) -> Change:
    last = len(snapshot.event.stages) - 1
    event = change_stage(snapshot, last, planned_rounds=snapshot.event.stages[last].planned_rounds + 1).event
    return Change(event, text("Round {round} added", round=snapshot.planned_rounds + 1))


def why_not_drop(snapshot: Snapshot) -> Text | None:
    if snapshot.event.stages[-1].planned_rounds == 1:
        return text("The only round cannot be dropped.")
    return why_not_take_back(snapshot) if len(snapshot.rounds) == snapshot.planned_rounds else None


def drop_round(snapshot: Snapshot) -> Change:
    """The last planned round, with its pairings if it has any."""
    if why := why_not_drop(snapshot):
        raise Refusal(why)
    if len(snapshot.rounds) == snapshot.planned_rounds:
        snapshot = Snapshot(take_back_round(snapshot).event, snapshot)
    last = len(snapshot.event.stages) - 1
    event = change_stage(snapshot, last, planned_rounds=snapshot.event.stages[last].planned_rounds - 1).event
    return Change(event, text("Round {round} dropped", round=snapshot.planned_rounds), backup="pairing")


def with_fresh_draft(before: Snapshot, after: Snapshot) -> Snapshot:
    """Pair a waiting draft again if a change alters what it was made from; drop it if that cannot be done.

    Seats set by hand are kept while the change is only about who is there.
    """
    if before.draft is None or after.draft is None or before.draft.stored is not after.draft.stored:
        return after
    if why_not_pair(after):
        return Snapshot(with_round(after.event, after.draft, None), after)
    old, new = _field(before), _field(after)
    removed = after.draft.records.keys() - after.entrants.keys()
    if old == new and not removed and _fixed_tables(before) == _fixed_tables(after):
        return after
    were, are = ({pair.number for pair in field} for field in (old, new))
    if not is_by_hand(after.draft.stored) or [p for p in old if p.number in are] != [
        p for p in new if p.number in were
    ]:
        return Snapshot(_drafted(after), after)
    seats = Seats(after, after.draft.number)
    for number in sorted(were - are | removed):
        seats.take_out(number)
    for number in sorted(are - were):
        seats.seat_late(number)
    for number, table in sorted(_fixed_tables(after).items() - _fixed_tables(before).items()):
        if seats.table_of(number):
            seats.move(number, table)
    return Snapshot(seats.event(), after)


def is_by_hand(played: Round) -> bool:
    reasons = (*played.bye_reasons, *(reason for match in played.matches for reason in match.reasons))
    return any(reason.kind == "by_hand" for reason in reasons)


def _fixed_tables(snapshot: Snapshot) -> dict[int, int]:
    return {pair.number: pair.fixed_table for pair in snapshot.event.entrants if pair.fixed_table}


def _table_numbers(tables: Sequence[Table], fixed: dict[int, int]) -> Iterator[int]:
    """From 1 down the standings, around the fixed tables. Where both pairs have one, the upper pair's holds."""
    own = [fixed.get(upper.number) or fixed.get(lower.number) for upper, lower in tables]
    taken = set(own)
    free = (number for number in count(1) if number not in taken)
    return (number or next(free) for number in own)


def _drafted(snapshot: Snapshot) -> Event:
    event = with_round(snapshot.event, snapshot.draft, None) if snapshot.draft else snapshot.event
    snapshot = Snapshot(with_lots(event), snapshot)
    field = _field(snapshot)
    tables, bye = pair_swiss(field)
    seated = zip(_table_numbers(tables, _fixed_tables(snapshot)), tables, table_reasons(field, tables), strict=True)
    paired = (Match(number, upper.number, lower.number, reasons=reasons) for number, (upper, lower), reasons in seated)
    matches = tuple(sorted(paired, key=lambda match: match.table))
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
