"""Divisions: events of their own that share a hall, and so its table numbers."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from referee_app.desk.preparing.like import event_like
from referee_app.event.describe import event_name
from referee_app.event.model import Event
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, text


def new_division(beside: Event, name: str, first_table: int) -> Event:
    """Return an empty event with the details, rules, stages and prizes of the one that it is played beside."""
    event = replace(event_like(beside), date=beside.date, regulations=beside.regulations)
    return replace(event, expected=None, division=name, first_table=first_table)


def table_after(first_table: int, pairs: int) -> int:
    """Return a table such as 21 or 31 to begin the next division at, with room for some late pairs."""
    return (first_table + pairs // 2 + 1) // 10 * 10 + 11


def division_name(snapshot: Snapshot) -> Words:
    return snapshot.event.division or event_name(snapshot)


def _tables_in_use(snapshot: Snapshot) -> set[int]:
    """Return the tables of the latest round, or before the first round those that it is likely to take."""
    if snapshot.over:
        return set()
    if snapshot.rounds:
        return set(snapshot.rounds[-1].tables)
    return set(range(snapshot.first_table, snapshot.first_table + len(snapshot.entrants) // 2))


def table_clashes(snapshots: Sequence[Snapshot]) -> Iterator[Words]:
    """Yield a warning for every two divisions that use the same table."""
    for a, b in combinations(snapshots, 2):
        shared = _tables_in_use(a) & _tables_in_use(b)
        if shared:
            yield text(
                "{a} and {b} both use table {table}. Give one another first table, under Pairs → More → Divisions.",
                a=division_name(a),
                b=division_name(b),
                table=min(shared),
            )
