"""Lots: drawn by the app, or typed in from a draw by hand. Where there are teams, the lots are theirs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.desk.preparing.details import new_seed
from referee_app.event.model import Event
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Text, Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.play.entrants import Entrant, Team
from referee_app.tournament.lots import draw_lots
from referee_app.values import limits

_Holder = TypeVar("_Holder", Entrant, Team)


def _lots(event: Event) -> dict[int, int | None]:
    """Return each competitor's lot, by its number."""
    if event.teams:
        return {team.number: team.lot for team in event.teams}
    return {pair.number: pair.lot for pair in event.entrants}


def _with_new_lots(event: Event, lots: Mapping[int, int | None]) -> Event:
    if not lots:
        return event
    if event.teams:
        return replace(event, teams=_handed_out(event.teams, lots))
    return replace(event, entrants=_handed_out(event.entrants, lots))


def _handed_out(holders: Iterable[_Holder], lots: Mapping[int, int | None]) -> tuple[_Holder, ...]:
    changed = []
    for holder in holders:
        if holder.number in lots:
            holder = replace(holder, lot=lots[holder.number])
        changed.append(holder)
    return tuple(changed)


def with_lots(event: Event) -> Event:
    """Return the event with a lot drawn for each competitor that has none."""
    lots = _lots(event)
    drawn = draw_lots(event.seed, lots)
    if event.seeded:
        # A newcomer comes after the seeds, and does not take the place of one that has gone.
        last = max((lot for lot in lots.values() if lot), default=0)
        drawn = {number: lot for lot, number in enumerate(drawn, last + 1)}
    return _with_new_lots(event, drawn)


def with_seeds(event: Event, best_first: Sequence[int]) -> Event:
    """Return the event with these competitors as its seeds, in place of lots that are drawn."""
    seeds = {number: seed for seed, number in enumerate(best_first, 1)}
    return replace(_with_new_lots(event, seeds), seeded=True)


def why_lots_are_fixed(snapshot: Snapshot) -> Text | None:
    if snapshot.published:
        return text("The lots are fixed once round 1 is published.")
    return None


def clear_lots(snapshot: Snapshot) -> Change:
    """Make ready for a draw by hand. A draft made from the old lots goes too."""
    why = why_lots_are_fixed(snapshot)
    if why:
        raise Refusal(why)
    event = replace(snapshot.without_draft.event, seeded=False)
    return Change(snapshot, _with_new_lots(event, dict.fromkeys(_lots(event))), text("Lots cleared"))


def draw_all_lots(snapshot: Snapshot) -> Change:
    """Draw everybody's lot. If there were lots already, a new seed makes these different."""
    blank = replace(clear_lots(snapshot).event, stages=snapshot.event.stages)
    if any(_lots(snapshot.event).values()):
        blank = replace(blank, seed=new_seed())
    return Change(snapshot, with_lots(blank), text("Lots drawn"))


def set_lot(snapshot: Snapshot, number: int, lot: int | None) -> Change:
    """Enter a lot that was drawn by hand. A pair that held it takes this pair's old one, if there is one to give."""
    why = why_lots_are_fixed(snapshot)
    if why:
        raise Refusal(why, "lot")
    old = snapshot.field.entrant(number)
    lots = {number: lot}
    summary: Words = text("{name} has lot {lot}", name=old.name, lot=lot or "–")
    holder = None
    if lot is not None:
        limits.check_range(lot, 1, limits.NUMBER, text("A lot number"), "lot")
        holder = next((other for other in snapshot.field.entrants.values() if other.lot == lot), None)
    if holder and holder.number != number:
        if old.lot is None:
            raise Refusal(text("{name} already has lot {lot}.", name=holder.name, lot=lot), "lot")
        lots[holder.number] = old.lot
        summary = joined([summary, text("{name} has lot {lot}", name=holder.name, lot=old.lot)])
    return Change(snapshot, _with_new_lots(snapshot.event, lots), summary, was=str(old.lot or ""), now=str(lot or ""))
