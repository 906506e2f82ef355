"""Entering pairs, and saying who plays."""

from collections.abc import Iterable

from msgspec.structs import replace

from referee_app import limits
from referee_app.desk.change import Change
from referee_app.desk.rounds import with_lots
from referee_app.desk.scores import AtTable
from referee_app.desk.setup import new_seed
from referee_app.event.checks import check_entrant, no_such_pair
from referee_app.event.model import Entrant, Event
from referee_app.event.snapshot import Snapshot
from referee_app.i18n import Text, Words, joined, listed, text
from referee_app.refusal import Refusal
from referee_app.scoring.entries import Disqualification


def tidy(typed: str) -> str:
    return " ".join(typed.split())


def name_from(players: Iterable[str]) -> str:
    """What a pair without a name of its own is called."""
    return " / ".join(players)[: limits.NAME]


def add_pair(snapshot: Snapshot, name: str, players: Iterable[str] = (), unit: str = "") -> Change:
    limits.check_count(len(snapshot.entrants) + 1, limits.PAIRS, text("Pairs"))
    blank = Entrant(max(snapshot.entrants, default=0) + 1, "")
    pair = _named(blank, name, players, unit)
    event = replace(snapshot.event, entrants=(*snapshot.event.entrants, pair))
    return Change(event, text("Pair {number} added: {name}", number=pair.number, name=pair.name), now=_described(pair))


def edit_pair(snapshot: Snapshot, number: int, name: str, players: Iterable[str], unit: str) -> Change:
    old = _find(snapshot, number)
    # A name that was made from the players follows them.
    pair = _named(old, "" if name == old.name == name_from(old.players) else name, players, unit)
    summary = text("Pair {number} changed: {name}", number=number, name=pair.name)
    return Change(_with(snapshot.event, pair), summary, was=_described(old), now=_described(pair))


def why_not_remove(snapshot: Snapshot, number: int) -> Text | None:
    if any(number in played.records for played in snapshot.published):
        return text(
            "{name} is in a published round. Withdraw the pair instead: its results stay.",
            name=snapshot.name(number),
        )
    return None


def remove_pair(snapshot: Snapshot, number: int) -> Change:
    pair = _find(snapshot, number)
    if why := why_not_remove(snapshot, number):
        raise Refusal(why)
    event = replace(snapshot.event, entrants=tuple(other for other in snapshot.event.entrants if other is not pair))
    return Change(event, text("Pair {number} removed: {name}", number=number, name=pair.name), was=_described(pair))


def set_absent(snapshot: Snapshot, number: int, round_number: int, absent: bool) -> Change:
    pair = _find(snapshot, number)
    rounds = {*pair.absent, round_number} if absent else set(pair.absent) - {round_number}
    if absent:
        summary = text("{name} misses round {round}", name=pair.name, round=round_number)
    else:
        summary = text("{name} plays round {round} after all", name=pair.name, round=round_number)
    return Change(_with(snapshot.event, replace(pair, absent=tuple(sorted(rounds)))), summary)


def withdraw(snapshot: Snapshot, number: int) -> Change:
    """From the first round that is not yet published."""
    pair = replace(_find(snapshot, number), withdrawn_from=snapshot.next_round)
    summary = text("{name} withdraws from round {round}", name=pair.name, round=snapshot.next_round)
    return Change(_with(snapshot.event, pair), summary)


def bring_back(snapshot: Snapshot, number: int) -> Change:
    """Undo a withdrawal, or let a disqualified pair stay. The rounds it missed stay missed."""
    pair = _find(snapshot, number)
    missed = range(pair.withdrawn_from or snapshot.next_round, snapshot.next_round)
    pair = replace(pair, withdrawn_from=None, absent=tuple(sorted({*pair.absent, *missed})))
    after = Snapshot(_with(snapshot.event, pair), snapshot)
    while number in after.expelled:
        played = after.round(after.expelled[number])
        at = AtTable(after, played.number, played.table_of[number])
        index, ruling = next(
            (index, entry)
            for index, entry in enumerate(at.match.deals)
            if isinstance(entry, Disqualification) and not entry.stays and at.match.pair(entry.disqualify) == number
        )
        after = Snapshot(at.replace_entry(index, replace(ruling, stays=True)).event, after)
    return Change(after.event, text("{name} returns in round {round}", name=pair.name, round=snapshot.next_round))


def why_lots_are_fixed(snapshot: Snapshot) -> Text | None:
    return text("The lots are fixed once round 1 is published.") if snapshot.published else None


def draw_all_lots(snapshot: Snapshot) -> Change:
    if why := why_lots_are_fixed(snapshot):
        raise Refusal(why)
    event = snapshot.event
    seed = new_seed() if any(pair.lot for pair in event.entrants) else event.seed
    blank = tuple(replace(pair, lot=None) for pair in event.entrants)
    return Change(with_lots(replace(event, seed=seed, entrants=blank)), text("Lots drawn"))


def set_lot(snapshot: Snapshot, number: int, lot: int | None) -> Change:
    """A lot drawn by hand. A pair that held it takes this pair's old one."""
    if why := why_lots_are_fixed(snapshot):
        raise Refusal(why, "lot")
    old = _find(snapshot, number)
    check_entrant(pair := replace(old, lot=lot))
    event = _with(snapshot.event, pair)
    summary: Words = text("{name} has lot {lot}", name=pair.name, lot=lot or "–")
    if holder := next((p for p in event.entrants if lot and p.lot == lot and p.number != number), None):
        event = _with(event, replace(holder, lot=old.lot))
        summary = joined([summary, text("{name} has lot {lot}", name=holder.name, lot=old.lot or "–")])
    return Change(event, summary, was=str(old.lot or ""), now=str(lot or ""))


def _named(pair: Entrant, name: str, players: Iterable[str], unit: str) -> Entrant:
    named = tuple(filter(None, map(tidy, players)))
    pair = replace(pair, name=tidy(name) or name_from(named), players=named, unit=tidy(unit))
    check_entrant(pair)
    return pair


def _described(pair: Entrant) -> Words:
    return joined([pair.name, listed(pair.players) if pair.players else None, pair.unit])


def _find(snapshot: Snapshot, number: int) -> Entrant:
    if number not in snapshot.entrants:
        raise Refusal(no_such_pair(number))
    return snapshot.entrants[number]


def _with(event: Event, pair: Entrant) -> Event:
    return replace(event, entrants=tuple(pair if other.number == pair.number else other for other in event.entrants))
