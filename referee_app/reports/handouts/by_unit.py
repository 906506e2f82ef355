"""The booklet's list of who takes part: the pairs by unit or team, with their leaders and reserves."""

from dataclasses import dataclass, field

from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, listed, text
from referee_app.language.spelling import plain
from referee_app.play.entrants import Entrant
from referee_app.reports.columns import NUMBER, PLAYERS
from referee_app.reports.common import entrant_column, players_of, team_or_unit
from referee_app.values.tables import Cell, Column, Table, without_empty_columns


@dataclass
class _Home:
    """A unit or a team, with its people."""

    name: str
    pairs: list[Entrant] = field(default_factory=list)
    leaders: list[str] = field(default_factory=list)
    reserves: list[str] = field(default_factory=list)


def by_unit_table(snapshot: Snapshot) -> Table:
    """List the units or teams in the order in which they were entered. Those who have none come last."""
    rows: list[list[Cell]] = []
    breaks = set()
    # The column is left out if the names say it all. Where it is shown, a gap in it would look like an oversight.
    shows_players = any(map(players_of, snapshot.event.entrants))
    for home in sorted(_homes(snapshot), key=lambda home: not home.name):
        if rows:
            breaks.add(len(rows))
        first, *others = [_pair_cells(pair, shows_players) for pair in home.pairs] or [[None, "", ""]]
        rows.append([home.name, _names(home.leaders), *first, _names(home.reserves)])
        rows += [["", "", *cells, ""] for cells in others]
    columns = [
        Column(snapshot.competing.HOME, "text", strong=True),
        Column(text("Team leader"), "text"),
        NUMBER,
        entrant_column(snapshot),
        PLAYERS,
        Column(text("Reserves"), "text"),
    ]
    return without_empty_columns(Table(columns, rows, breaks=frozenset(breaks)))


def _pair_cells(pair: Entrant, shows_players: bool) -> list[Cell]:
    if not shows_players:
        return [pair.number, pair.name, ""]
    return [pair.number, pair.name, players_of(pair) or _names(list(pair.names))]


def _names(names: list[str]) -> Words:
    if not names:
        return ""
    return listed(names)


def _homes(snapshot: Snapshot) -> list[_Home]:
    homes: dict[str, _Home] = {}
    # A unit may have several teams, which share its leader.
    homes_of_unit: dict[str, dict[str, _Home]] = {}
    for pair in snapshot.event.entrants:
        if pair.withdrawn_from == 1:
            continue
        name = team_or_unit(snapshot, pair)
        home = homes.setdefault(plain(name), _Home(name))
        home.pairs.append(pair)
        if pair.unit:
            homes_of_unit.setdefault(plain(pair.unit), {})[home.name] = home

    def homes_for(unit: str) -> list[_Home]:
        if plain(unit) in homes_of_unit:
            return list(homes_of_unit[plain(unit)].values())
        return [homes.setdefault(plain(unit), _Home(unit))]

    for leader in snapshot.event.leaders:
        for home in homes_for(leader.unit):
            home.leaders.append(leader.name)
    for reserve in snapshot.event.reserves:
        homes_for(reserve.unit)[0].reserves.append(reserve.name)
    return list(homes.values())
