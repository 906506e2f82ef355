"""Where the players of a club night sit: table by table, and as each of them needs to know it."""

from collections.abc import Iterable

from referee_app.event.name_order import in_name_order
from referee_app.event.names import entrant_name, place_names, seat_number_name
from referee_app.event.snapshot import Snapshot
from referee_app.games.seats import SEAT_NAMES
from referee_app.language.i18n import Words
from referee_app.play.scored import ScoredRound
from referee_app.reports.columns import NUMBER, OPPONENTS, PARTNER, PLAYER, SEAT, SITS_OUT, TABLE, UNIT, minor, strong
from referee_app.reports.common import empty_cells
from referee_app.reports.results.company import Company
from referee_app.values.tables import Cell, Column, Table

# These are North, South, West and East among the seats in playing order, so that partners stand side by side.
_PARTNERS_TOGETHER = (0, 2, 1, 3)


def seat_columns(snapshot: Snapshot, rounds: Iterable[ScoredRound]) -> list[Column]:
    """Return a column for each seat of the largest table in these rounds."""
    if snapshot.individual:
        sizes = [len(match.entrants) for played in rounds for match in played.stored.matches]
        seats = range(1, max(sizes, default=snapshot.game.seats) + 1)
        return [Column(seat_number_name(seat), "text", strong=True, ruled_off=True) for seat in seats]
    compass = list(SEAT_NAMES.values())
    return [
        Column(compass[seat], "text", strong=True, ruled_off=position % 2 == 0)
        for position, seat in enumerate(_PARTNERS_TOGETHER)
    ]


def seat_rows(snapshot: Snapshot, played: ScoredRound, seats: int) -> list[list[Cell]]:
    """Return a row for each table, with its number and so many seats. Those who sit out follow in the same columns."""
    groups: list[tuple[Cell, tuple[int, ...]]] = []
    for match in played.stored.matches:
        players = match.entrants
        if not snapshot.individual:
            players = tuple(players[seat] for seat in _PARTNERS_TOGETHER)
        groups.append((match.table, players))
    resting = played.stored.byes
    groups += [(SITS_OUT, resting[start : start + seats]) for start in range(0, len(resting), seats)]
    rows: list[list[Cell]] = []
    for table, players in groups:
        names = [entrant_name(snapshot, number) for number in players]
        rows.append([table, *names, *empty_cells(seats - len(names))])
    return rows


def seats_by_table(snapshot: Snapshot, played: ScoredRound) -> Table:
    seats = seat_columns(snapshot, [played])
    rows = seat_rows(snapshot, played, len(seats))
    # A heavier line parts the tables from those who sit out.
    breaks = frozenset({len(played.tables)} - {0, len(rows)})
    return Table([strong(TABLE), *seats], rows, breaks=breaks)


def whereabouts(snapshot: Snapshot, played: ScoredRound, player: int) -> list[Cell] | None:
    """Return a player's table, seat, partner and opponents in a round, or None if the player is not in that round."""
    if player in played.stored.byes:
        return [SITS_OUT, None, None, None]
    if player not in played.table_of:
        return None
    scored = played.tables[played.table_of[player]]
    seat: Words = place_names(snapshot, scored.match)[scored.match.entrants.index(player)]
    company = Company(snapshot, scored, player)
    return [scored.match.table, seat, company.partner, company.opponents]


def seats_by_player(snapshot: Snapshot, played: ScoredRound, *, by_name: bool) -> Table:
    """List everybody who is in a round. The others at a table of individuals are too many to name on the wall."""
    players = list(snapshot.entrants.values())
    if by_name:
        players = in_name_order(players)
    rows: list[list[Cell]] = []
    for player in players:
        cells = whereabouts(snapshot, played, player.number)
        if cells:
            rows.append([player.number, entrant_name(snapshot, player.number), player.unit, *cells])
    at_table = Column(TABLE.title, strong=True, ruled_off=True)
    table = Table([minor(NUMBER), PLAYER, minor(UNIT), at_table, SEAT, PARTNER, minor(OPPONENTS)], rows)
    if snapshot.individual:
        return table.without(OPPONENTS)
    return table
