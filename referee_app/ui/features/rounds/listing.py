"""A round's seats as the rows of a list, for fixed pairs and for the players of a club night."""

from collections.abc import Sequence
from typing import NamedTuple

from referee_app.event.describe import bye_reasons, match_role, pairing_reasons
from referee_app.event.names import entrant_name
from referee_app.event.snapshot import Snapshot
from referee_app.formats.groups.words import group_name
from referee_app.games.seats import SEAT_NAMES, SIDE_NAMES
from referee_app.language.i18n import Words, joined, sentences, text, text_in
from referee_app.play.scored import ScoredRound
from referee_app.reports.columns import NUMBER, POINTS
from referee_app.reports.common import team_name
from referee_app.reports.results.draw import seeding_in_draw
from referee_app.reports.results.rounds import meeting_breaks, points_before
from referee_app.ui.features.rounds.words import no_table_text
from referee_app.values.points import number_text
from referee_app.values.tables import Cell, Column, Table, without_empty_columns

_TABLE = Column(text("Table"), strong=True)
_NOTES = Column(text("Notes"), "text")
# Of four single players in a row, the first two are partners against the other two.
_BETWEEN_THE_SIDES = 2


class Line(NamedTuple):
    """One row: a table with its entrants from left to right, or those without one. Its notes say why they sit so."""

    table: int | None
    entrants: Sequence[int]
    notes: list[Words]


class Listing(NamedTuple):
    """The rows, and the table that shows them. Each entrant's part of a row begins at one of the `first_columns`."""

    lines: list[Line]
    table: Table
    first_columns: list[int]

    def entrant_at(self, row: int, column: int) -> int:
        """Return the entrant whom a click on this cell means."""
        entrants = self.lines[row].entrants
        meant = entrants[0]
        for entrant, first_column in zip(entrants, self.first_columns, strict=False):
            if column >= first_column:
                meant = entrant
        return meant


def listing_of(snapshot: Snapshot, played: ScoredRound) -> Listing:
    if snapshot.event.is_club_night:
        return _listing_of_players(snapshot, played)
    return _listing_of_pairs(snapshot, played)


def _table_lines(snapshot: Snapshot, played: ScoredRound) -> list[Line]:
    seating_notes = snapshot.stages[played.stage].words.seating_notes(played)
    lines = []
    for match in played.stored.matches:
        reasons = [*pairing_reasons(snapshot, match), *seating_notes.get(match.table, [])]
        # Partners sit opposite each other, but are listed side by side.
        entrants = match.entrants
        if snapshot.game.partnered:
            entrants = tuple(entrant for side in match.sides_in(snapshot.game) for entrant in side)
        lines.append(Line(match.table, entrants, _notes(match_role(snapshot, played, match), reasons)))
    return lines


def _notes(role: Words, reasons: Sequence[Words]) -> list[Words]:
    """A role such as "Group A" is no sentence, so it is set apart from the reasons that follow it."""
    if not role:
        return list(reasons)
    return [joined([role, *reasons[:1]]), *reasons[1:]]


def _row(snapshot: Snapshot, line: Line, entrant_cells: list[Cell]) -> list[Cell]:
    where: Cell = line.table
    if where is None:
        where = no_table_text(snapshot)
    notes = None
    if line.notes:
        notes = sentences(line.notes)
    return [where, *entrant_cells, notes]


# Fixed pairs


def _listing_of_pairs(snapshot: Snapshot, played: ScoredRound) -> Listing:
    lines = _table_lines(snapshot, played)
    stage = snapshot.stages[played.stage]
    for competitor in played.stored.byes:
        group = group_name(stage, competitor)
        for number in snapshot.field.entrants_of(competitor):
            lines.append(Line(None, [number], _notes(group, bye_reasons(snapshot, played, competitor))))

    paired_by, standing = _paired_by(snapshot, played)
    columns = [_TABLE]
    for side_name in SIDE_NAMES.values():
        columns += [NUMBER, Column(side_name, "text", strong=True)]
        columns += [Column(snapshot.competing.HOME, "text"), Column(paired_by)]
    rows = []
    for line in lines:
        cells: list[Cell] = []
        for number in line.entrants:
            pair = snapshot.entrants[number]
            home = team_name(snapshot, number) or pair.unit
            cells += [number, pair.name, home, standing.get(snapshot.competitor_of(number))]
        if line.table is None:
            cells += [None] * len(cells)
        rows.append(_row(snapshot, line, cells))

    table = without_empty_columns(Table([*columns, _NOTES], rows, breaks=meeting_breaks(played)))
    return Listing(lines, table, [index for index, column in enumerate(table.columns) if column is NUMBER])


def _paired_by(snapshot: Snapshot, played: ScoredRound) -> tuple[Words, dict[int, Cell]]:
    """Return the heading for what the round was paired by, and each competitor's points, seed or lot.

    Seeds and lots are named as such, so that nobody takes one for the pair's number.
    """
    stage = snapshot.stages[played.stage]
    if not stage.bracket and (played.index > 0 or stage.ranking.rules.carried):
        return POINTS.title, dict(points_before(snapshot, played))
    seeding = seeding_in_draw(snapshot, stage)
    if stage.words.crossing_seats():
        return text("Place in the group"), dict(seeding)
    if seeding:
        return text("Seed"), dict(seeding)
    if stage.previous and stage.selects:
        # Such a round has new lots of its own, which are not the event's.
        return text("Lot"), {}
    competitors = snapshot.field.entrants.values()
    return text("Lot"), {drawn.number: text("Lot {n}", n=drawn.lot) for drawn in competitors if drawn.lot}


# Players


def _listing_of_players(snapshot: Snapshot, played: ScoredRound) -> Listing:
    lines = _table_lines(snapshot, played)
    seat_columns = _seat_columns(snapshot, played)
    seats = len(seat_columns)
    for start in range(0, len(played.stored.byes), seats):
        lines.append(Line(None, played.stored.byes[start : start + seats], list(bye_reasons(snapshot, played))))

    names = _names_with_points(snapshot, played)
    columns = list(seat_columns)
    if snapshot.game.partnered:
        columns.insert(_BETWEEN_THE_SIDES, Column(""))
    rows = []
    for line in lines:
        cells: list[Cell] = [names[number] for number in line.entrants]
        cells += [None] * (seats - len(cells))
        if snapshot.game.partnered:
            cells.insert(_BETWEEN_THE_SIDES, _versus(line))
        rows.append(_row(snapshot, line, cells))

    breaks: frozenset[int] = frozenset()
    if played.stored.byes:
        breaks = frozenset([len(played.tables)])
    table = without_empty_columns(Table([_TABLE, *columns, _NOTES], rows, breaks=breaks))
    return Listing(lines, table, [index for index, column in enumerate(table.columns) if column in seat_columns])


def _versus(line: Line) -> Cell:
    if line.table is None:
        return None
    return text_in("between two sides", "versus")


def _seat_columns(snapshot: Snapshot, played: ScoredRound) -> list[Column]:
    if snapshot.game.partnered:
        titles = [SEAT_NAMES["N"], SEAT_NAMES["S"], SEAT_NAMES["W"], SEAT_NAMES["E"]]
    else:
        seats = max((len(match.entrants) for match in played.stored.matches), default=snapshot.game.seats)
        titles = [text("Seat {n}", n=seat) for seat in range(1, seats + 1)]
    return [Column(title, "text", strong=True) for title in titles]


def _names_with_points(snapshot: Snapshot, played: ScoredRound) -> dict[int, Words]:
    """Name everybody in the round. Where the standings decide the tables, the points so far explain them."""
    names: dict[int, Words] = {number: entrant_name(snapshot, number) for number in played.seated}
    by_standing = getattr(snapshot.stage_of(played), "seating", None) == "standing"
    if by_standing and played.index > 0:
        for number, points in points_before(snapshot, played).items():
            names[number] = joined([entrant_name(snapshot, number), number_text(points)])
    return names
