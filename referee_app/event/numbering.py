"""Giving a round's meetings their tables."""

from collections.abc import Sequence

from msgspec.structs import replace

from referee_app.event.snapshot import Snapshot
from referee_app.play.rounds import Match


def fixed_tables(snapshot: Snapshot) -> dict[int, int]:
    return {pair.number: pair.fixed_table for pair in snapshot.event.entrants if pair.fixed_table}


def at_tables(snapshot: Snapshot, meetings: Sequence[Match]) -> tuple[Match, ...]:
    """Number the meetings' tables in order, around the fixed ones. If several at a table have one, the first holds."""
    fixed = fixed_tables(snapshot)
    matches = [match for meeting in meetings for match in snapshot.competing.tables_for(meeting)]
    wanted = [next((fixed[number] for number in match.entrants if number in fixed), None) for match in matches]
    free = snapshot.free_tables(set(wanted))
    numbered = [replace(match, table=table or next(free)) for match, table in zip(matches, wanted, strict=True)]
    return tuple(sorted(numbered, key=lambda match: match.table))
