"""How the referee is told of a call."""

from referee_app.event.names import versus
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, text
from referee_app.play.where import Where


def call_text(snapshot: Snapshot, where: Where) -> Words:
    """Name the table that calls. A league's matches have no table numbers, so they go by who is playing."""
    round_number, table = where
    if snapshot.league:
        match = versus(snapshot, snapshot.match(round_number, table).match)
        return text("The referee is called to {match}.", match=match)
    return text("Table {table} calls the referee.", table=table)
