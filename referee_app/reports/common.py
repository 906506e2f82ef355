"""What all reports share: the event's heading, and how a pair's players are written."""

from collections.abc import Sequence

from referee_app.event.describe import event_name
from referee_app.event.model import Entrant
from referee_app.event.snapshot import Snapshot
from referee_app.i18n import Words, joined, listed, text
from referee_app.reports.report import Report, Table, without_empty_columns


def report(
    snapshot: Snapshot,
    name: Words,
    status: Words,
    tables: Sequence[Table],
    notes: Sequence[Words] = (),
    *,
    signed: bool = False,
) -> Report:
    event = snapshot.event
    signatures = [text("Chief referee: {name}", name=event.chief_referee), text("Date:")] if signed else []
    details = joined([event.date, event.venue, event.organiser])
    return Report(
        event_name(snapshot),
        name,
        status,
        list(map(without_empty_columns, tables)),
        notes,
        signatures,
        details,
    )


def progress(snapshot: Snapshot) -> Words:
    current = snapshot.current
    if snapshot.over:
        return text("Final results")
    if current is None:
        return text("Before round 1")
    if current.missing:
        return text("Provisional: round {round} is in play", round=current.number)
    return text("Provisional, after round {round}", round=current.number)


def players_of(pair: Entrant) -> Words:
    """Empty where the pair's name already is its players' names."""
    return "" if all(player in pair.name for player in pair.players) else listed(pair.players)
