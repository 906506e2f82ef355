"""Reading a list for a club night, where everybody who is named plays for themselves."""

from collections.abc import Sequence
from dataclasses import replace

from referee_app.play.entrants import Entrant, players_named
from referee_app.rosters.grid import check_size
from referee_app.rosters.layouts.layout import Layout
from referee_app.rosters.lines import lines_of
from referee_app.rosters.rows import Line
from referee_app.rosters.vocabulary.names import is_unit
from referee_app.rosters.vocabulary.words import has_letters, words_in


def player_lines(layout: Layout) -> list[Line]:
    """Return a line for each person on the list, even where several are written on one row."""
    if len(layout.grid.rows) == 1:
        return _run_of_names(layout)
    lines = []
    for line in lines_of(replace(layout, by_player=False)):
        names = line.players or [line.name]
        if line.left_out or not any(names):
            lines.append(line)
            continue
        first, *others = names
        lines.append(replace(line, name="", players=[first]))
        lines += [replace(line, name="", players=[name], lot=None, doubts=list(line.doubts)) for name in others]
    check_size(pairs=len([line for line in lines if not line.left_out]))
    return lines


def as_listed(players: Sequence[Entrant]) -> list[Entrant]:
    """Return a club night's players as a list's lines would give them, so that a repeat is seen to be one."""
    return [
        Entrant(each.number, each.name, each.unit, each.lot, players=players_named([each.name])) for each in players
    ]


def _run_of_names(layout: Layout) -> list[Line]:
    """Names that are typed in one run have no columns, so a nickname among them is a player too, and not a unit."""
    ((row, cells),) = layout.grid.rows.items()
    words = [word for cell in cells for word in words_in(cell) if has_letters(word)]
    names = [word for word in words if not is_unit(word)]
    units = [word for word in words if is_unit(word)]
    check_size(pairs=len(names))
    unit = ""
    if len(units) == 1:
        unit = units[0]
    return [Line(row, players=[name], unit=unit) for name in names]
