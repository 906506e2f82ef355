"""The lists of the pairs that are entered: one for the record, and one to sign at check-in."""

from collections.abc import Sequence

from referee_app.event.describe import lot_title, pair_notes
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, listed, sentences, text
from referee_app.play.entrants import Entrant
from referee_app.reports.columns import NOTES, NUMBER, PLAYERS, UNIT, minor, strong
from referee_app.reports.common import (
    entrant_column,
    home_column,
    progress,
    report,
    seated_cells,
    team_name,
)
from referee_app.reports.report import Report
from referee_app.values.tables import Cell, Column, Table

_SIGNATURES_A_PAGE = 20


def pairs_report(snapshot: Snapshot) -> Report:
    notes = []
    partners = partners_text(snapshot)
    if partners:
        notes.append(partners)
    table = pairs_table(snapshot, snapshot.event.entrants)
    return report(snapshot, snapshot.competing.ENTRANTS, progress(snapshot), [table], notes)


def pairs_table(snapshot: Snapshot, pairs: Sequence[Entrant]) -> Table:
    """List pairs as they were entered. A pair in a team draws no lot of its own, and shows its team instead."""
    has_teams = bool(snapshot.event.teams)
    rows: list[list[Cell]] = []
    for pair in pairs:
        players: Words = ""
        if pair.players:
            players = listed(pair.names)
        team_or_lot: Cell = pair.lot
        if has_teams:
            team_or_lot = team_name(snapshot, pair.number)
        rows.append([pair.number, pair.name, players, pair.unit, team_or_lot, pair_notes(snapshot, pair)])
    team_or_lot_column = Column(lot_title(snapshot))
    if has_teams:
        team_or_lot_column = Column(text("Team"), "text")
    table = Table([strong(NUMBER), entrant_column(snapshot), PLAYERS, UNIT, team_or_lot_column, NOTES], rows)
    if snapshot.event.is_club_night:
        return table.with_columns([index for index, column in enumerate(table.columns) if column != PLAYERS])
    return table


def partners_text(snapshot: Snapshot) -> Words:
    """Say how partners were drawn, where the seeds come from and who is in reserve. Most events get no words."""
    event = snapshot.event
    parts = []
    if event.partner_seed is not None:
        parts.append(text("Partners were drawn by lot."))
    if event.seeded:
        parts.append(text("The seeding follows the season's table."))
    if event.reserves:
        parts.append(text("In reserve: {names}.", names=listed(person.name for person in event.reserves)))
    if not parts:
        return ""
    return sentences(parts)


def check_in_report(snapshot: Snapshot) -> Report:
    """List the pairs that have not withdrawn, with room for each to sign."""
    columns = [strong(NUMBER), entrant_column(snapshot), minor(PLAYERS), minor(home_column(snapshot))]
    columns.append(Column(text("Signature"), "box"))
    rows: list[list[Cell]] = []
    for pair in snapshot.event.entrants:
        if pair.withdrawn_from is None:
            rows.append([*seated_cells(snapshot, pair.number), None])
    status: Words = ""
    has_a_round_to_come = not snapshot.over and snapshot.next_round <= snapshot.planned_rounds
    if has_a_round_to_come or not snapshot.rounds:
        status = text("Before round {round}", round=snapshot.next_round)
    return report(snapshot, text("Check-in"), status, [Table(columns, rows)], wall=_SIGNATURES_A_PAGE)
