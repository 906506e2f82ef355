"""Every penalty of an event, traced from "declarers" or "attackers" to the pair it fell on."""

from collections.abc import Iterator
from typing import NamedTuple

from referee_app.event.model import Match
from referee_app.event.places import Place
from referee_app.event.scored import ScoredMatch
from referee_app.event.snapshot import Snapshot
from referee_app.scoring.entries import Adjustment, Award, Deal, Disqualification, Penalty
from referee_app.scoring.fines import Fine, unplaced
from referee_app.scoring.seats import OTHER, Side, side_in_role
from referee_app.scoring.sheet import Row, fine


class Charge(NamedTuple):
    """`penalty` is None where the row itself is the ruling. `points` are those that changed a score."""

    round: int
    table: int
    entry: int
    pair: int
    row: Row
    penalty: Penalty | None = None
    points: int | None = None


def _matches(snapshot: Snapshot, place: Place | None) -> list[tuple[int, ScoredMatch]]:
    if place:
        return [(place[0], snapshot.match(*place))]
    return [(played.number, scored) for played in snapshot.published for scored in played.tables.values()]


def charges(snapshot: Snapshot, pair: int | None = None, place: Place | None = None) -> Iterator[Charge]:
    """In playing order; all of them, or one pair's, or one match's."""
    for number, scored in _matches(snapshot, place):
        if pair not in (None, scored.match.ns, scored.match.ew):
            continue
        for index, row in enumerate(scored.sheet.rows):
            for side, penalty in _offences(row):
                if pair in (None, offender := scored.match.pair(side)):
                    scores = row.counts and isinstance(row.entry, Deal)
                    points = fine(snapshot.rules, penalty) if penalty and scores else None
                    yield Charge(number, scored.match.table, index, offender, row, penalty, points)


def _offences(row: Row) -> Iterator[tuple[Side, Penalty | None]]:
    entry, dealer = row.entry, row.before.dealer
    if isinstance(entry, Disqualification):
        yield entry.disqualify, None
    elif isinstance(entry, Adjustment):
        yield entry.adjust, None
    elif dealer:
        yield from ((side_in_role(penalty.side, dealer), penalty) for penalty in entry.penalties)
        if isinstance(entry, Award):
            yield OTHER[side_in_role(entry.award, dealer)], None


def warnings_of(snapshot: Snapshot, pair: int) -> list[Charge]:
    """The pair's warnings and fines for conduct so far."""
    return [charge for charge in charges(snapshot, pair) if charge.penalty and charge.penalty.kind == "conduct"]


def unplaced_fines(snapshot: Snapshot, place: Place | None = None) -> Iterator[tuple[int, Match, Fine]]:
    """With their round and match: those that wait, and those that a signed result already includes."""
    for number, scored in _matches(snapshot, place):
        yield from ((number, scored.match, each) for each in unplaced(scored.match.fines, scored.match.deals))
