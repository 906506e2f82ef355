"""The referee's records: the penalties and the corrections."""

from referee_app.event.names import joint_name
from referee_app.event.penalties import Charged, charges
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import joined, text, text_in
from referee_app.play.where import Where, game_place
from referee_app.reports.columns import NOTES, NUMBER, ROUND, TABLE
from referee_app.reports.common import (
    entrant_column,
    progress,
    report,
)
from referee_app.reports.report import Report
from referee_app.values.tables import Cell, Column, Table

ENTRY = Column(text("Entry"))
_FINE = Column(text_in("fine", "Points"), strong=True)


def fines_table(then: Snapshot, where: Where) -> Table:
    """List whom one match's fines fell on. What they were for is in the penalties report."""
    rows: list[list[Cell]] = []
    for charged in charges(then, where=where):
        if charged.charge.points:
            rows.append([_entry_number(charged), *_offender_cells(then, charged), charged.charge.points])
    return Table([ENTRY, NUMBER, entrant_column(then), _FINE], rows, text("Penalties"))


def _offender_cells(then: Snapshot, charged: Charged) -> list[Cell]:
    """Return the number and the name of the side that a penalty fell on. Two partners have a number each."""
    numbers: Cell = joined(charged.entrants, " / ")
    if len(charged.entrants) == 1:
        numbers = charged.entrants[0]
    return [numbers, joint_name(then, charged.entrants)]


def _entry_number(charged: Charged) -> Cell:
    """Return the number, counted from 1, of the entry that has a penalty. One that waits for its deal has none."""
    if charged.charge.entry is None:
        return None
    if charged.game_number:
        return joined([game_place(charged.game_number), charged.charge.entry + 1])
    return charged.charge.entry + 1


def penalties_report(snapshot: Snapshot) -> Report:
    return report(snapshot, text("Penalties"), progress(snapshot), [penalties_table(snapshot)], signed=True)


def penalties_table(snapshot: Snapshot, competitor: int | None = None) -> Table:
    """List everybody's penalties, or one competitor's, with what each was for."""
    penalties: list[Charged] = []
    if competitor is None:
        penalties += charges(snapshot)
    else:
        for pair in snapshot.field.entrants_of(competitor):
            penalties += charges(snapshot, pair)
    penalties.sort(key=lambda charged: (charged.round, charged.table))

    # One pair's own list need not name it on every row.
    names_offender = competitor is None or bool(snapshot.event.teams)
    columns = [ROUND, TABLE, ENTRY]
    if names_offender:
        columns += [NUMBER, entrant_column(snapshot)]
    columns += [Column(text("What happened"), "text"), _FINE, NOTES]
    rows = []
    for charged in penalties:
        cells: list[Cell] = [charged.round, charged.table, _entry_number(charged)]
        if names_offender:
            cells += _offender_cells(snapshot.as_in(charged.round), charged)
        cells += [charged.charge.what, charged.charge.points, charged.charge.note]
        rows.append(cells)
    return Table(columns, rows)


def corrections_report(snapshot: Snapshot) -> Report:
    titles = (text("Correction"), text("Before"), text("After"), text("Reason"))
    columns = [Column(text("Time")), *(Column(title, "text") for title in titles)]
    rows: list[list[Cell]] = []
    for correction in snapshot.event.corrections:
        rows.append([clock_time(correction.at), correction.what, correction.was, correction.now, correction.reason])
    return report(snapshot, text("Corrections"), progress(snapshot), [Table(columns, rows)], signed=True)


def clock_time(stamp: str) -> str:
    """Return a stored time as the hall's clock showed it, without the seconds or the time zone."""
    to_the_minute = stamp[: len("2026-12-31T23:59")]
    return to_the_minute.replace("T", " ")
