"""Where each column of a table goes when its rows are stacked for a phone.

A stacked row has a heading, then a line for each name, then labelled facts. Every column gets exactly one place.
One that is not recognised becomes a fact, so a new report loses nothing. Columns are given by their positions.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from referee_app.games.seats import SIDE_NAMES
from referee_app.language.i18n import text
from referee_app.reports.columns import NUMBER, OPPONENTS, PAIR, PLAYER, PLAYERS, ROUND, TABLE, TEAM, UNIT
from referee_app.values.tables import Column, Table

_NAMES = (PAIR.title, TEAM.title, UNIT.title, PLAYER.title, text("Opponent"), OPPONENTS.title, *SIDE_NAMES.values())
_SMALL_PRINT = (NUMBER.title, PLAYERS.title, UNIT.title, TEAM.title)
_RESULT = text("Result")


@dataclass
class NameLine:
    """A name has its rank as the `lead` on its left, its `figure` on its right, and small print `below` it."""

    name: int
    lead: int | None = None
    figure: int | None = None
    below: list[int] = field(default_factory=list)


@dataclass
class Stacking:
    """A `group` column is said once for each run of rows. The `folded` facts show only on request."""

    group: int | None = None
    heading: list[int] = field(default_factory=list)
    lines: list[NameLine] = field(default_factory=list)
    facts: list[int] = field(default_factory=list)
    folded: list[int] = field(default_factory=list)


def stacking_of(columns: Sequence[Column]) -> Stacking:
    names = [position for position, column in enumerate(columns) if _is_name(column)]
    if len(names) == 2:
        return _as_matches(columns, *names)
    if len(names) == 1 and columns[0].title == ROUND.title:
        return _as_rounds(columns, names[0])
    if len(names) == 1:
        return _as_ranking(columns, names[0])
    when_and_where = _when_and_where(columns)
    if len(when_and_where) == 2:
        return Stacking(heading=when_and_where, facts=list(range(2, len(columns))))
    if len(columns) > 1 and columns[1].kind == "text":
        return Stacking(heading=[0], facts=list(range(1, len(columns))))
    return Stacking(facts=list(range(len(columns))))


def _is_name(column: Column) -> bool:
    return column.kind == "text" and column.strong and column.title in _NAMES


def _when_and_where(columns: Sequence[Column]) -> list[int]:
    return [position for position, column in enumerate(columns[:2]) if column.title in (ROUND.title, TABLE.title)]


def _as_matches(columns: Sequence[Column], first: int, second: int) -> Stacking:
    """Stack a match as two sides. A column that comes twice, such as the level, belongs to each side in turn."""
    sides = [NameLine(first), NameLine(second)]
    stacking = Stacking(heading=_when_and_where(columns), lines=sides)
    for position, column in enumerate(columns):
        if position in (*stacking.heading, first, second):
            continue
        alike = [index for index, other in enumerate(columns) if other.title == column.title]
        if len(alike) != 2:
            stacking.facts.append(position)
            continue
        side = sides[alike.index(position)]
        if column.strong:
            side.figure = position
        else:
            side.below.append(position)
    return stacking


def _as_rounds(columns: Sequence[Column], name: int) -> Stacking:
    """Stack one pair's round as its opponent, with the result beside the name."""
    line = NameLine(name)
    stacking = Stacking(heading=_when_and_where(columns), lines=[line])
    for position, column in enumerate(columns):
        if column.title == _RESULT:
            line.figure = position
        elif position not in (*stacking.heading, name):
            stacking.facts.append(position)
    return stacking


def _as_ranking(columns: Sequence[Column], name: int) -> Stacking:
    """Stack a row as its rank, name and points, as on the wall. Its rounds and tie-breaks are folded away."""
    line = NameLine(name)
    stacking = Stacking(lines=[line])
    for position, column in enumerate(columns):
        is_strong_figure = column.strong and column.kind != "text"
        if position == name:
            continue
        if is_strong_figure and position < name and stacking.group is None:
            # Where two come before the name, the first is the group and the second the rank in it.
            stacking.group = line.lead
            line.lead = position
        elif is_strong_figure and line.figure is None:
            line.figure = position
        elif column.title in _SMALL_PRINT:
            line.below.append(position)
        elif column.kind != "text" and (column.minor or line.figure is not None):
            stacking.folded.append(position)
        else:
            stacking.facts.append(position)
    return stacking


def in_one_half(table: Table) -> Table:
    """Put the right half of a table of settings below its left half. Any other table is returned as it is."""
    if len(table.columns) != 4 or table.columns[:2] != table.columns[2:]:
        return table
    left_half = [row[:2] for row in table.rows]
    right_half = [row[2:] for row in table.rows if row[2] is not None]
    return replace(table, columns=table.columns[:2], rows=left_half + right_half)


def lists_deals(table: Table) -> bool:
    """Say whether each row is a deal, after four columns that say which match it is from."""
    titles = [column.title for column in table.columns[:5]]
    return titles == [ROUND.title, TABLE.title, *SIDE_NAMES.values(), text("Entry")]
