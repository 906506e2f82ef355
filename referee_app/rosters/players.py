"""Reading a list for a club night, where everybody who is named plays for themselves."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from referee_app.play.entrants import SEATED, Entrant, players_named
from referee_app.rosters.grid import check_size
from referee_app.rosters.layouts.chat import CHAT_ROLES
from referee_app.rosters.layouts.headings import is_heading
from referee_app.rosters.layouts.layout import Layout
from referee_app.rosters.lines import lines_of
from referee_app.rosters.rows import Line
from referee_app.rosters.vocabulary.marks import mark_in
from referee_app.rosters.vocabulary.names import could_be_a_name, is_person, is_unit, may_be_person
from referee_app.rosters.vocabulary.words import words_in

_LONE_LETTER = re.compile("[A-Za-z]")
_NUMBERED = re.compile(r"\d{1,4} *[.、．)）:：]? *(\D.*)")
# A longer word that is no known name is more likely a title or a remark.
_LONGEST_NICKNAME = 3


def player_lines(layout: Layout) -> list[Line]:
    """Return a line for each person on the list, even where several are written on one row."""
    read = lines_of(replace(layout, by_player=False))
    if layout.roles == list(CHAT_ROLES):
        read = _with_nicknames(layout, read)
    elif len(layout.grid.rows) == 1:
        # One row has no columns to speak of, whatever parts its names.
        read = [_run_of_names(row, cells) for row, cells in layout.grid.rows.items()]
    lines = []
    for line in read:
        # A lone letter beside a name is what is left of a mark, as in <b>张伟</b>.
        names = [name for name in line.players if not _LONE_LETTER.fullmatch(name)] or line.players or [line.name]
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


def _with_nicknames(layout: Layout, read: list[Line]) -> list[Line]:
    """Friends sign up by nicknames such as 老马, which the reading of pairs passes over or takes for a unit."""
    by_row: dict[int, list[Line]] = defaultdict(list)
    for line in read:
        by_row[line.row].append(line)
    is_numbered = any(
        layout.value(row, "number").isdecimal() or _numbered_name(layout, row) for row in layout.grid.rows
    )
    lines = []
    for row, cells in layout.grid.rows.items():
        own = by_row[row]
        if len([name for line in own for name in line.players]) > SEATED and not any(line.left_out for line in own):
            lines.append(_run_of_names(row, cells))
        elif own:
            lines += own
        elif mark_in(" ".join(cells)):
            continue
        elif is_numbered:
            lines.append(Line(row, players=_numbered_name(layout, row)))
        else:
            lines.append(_run_of_names(row, cells))
    return [line for line in lines if line.players or line.name]


def _numbered_name(layout: Layout, row: int) -> list[str]:
    """Return the first word after the number of an entry in which no name was known, if the row is such an entry."""
    cells = layout.grid.rows[row]
    entry = _NUMBERED.fullmatch(cells[0])
    if entry is None or len(cells) > 1:
        return []
    return list(words_in(entry[1])[:1])


def _run_of_names(row: int, cells: list[str]) -> Line:
    words = [word for cell in cells for word in words_in(cell)]
    units = [word for word in words if is_unit(word)]
    line = Line(row, players=[word for word in words if word not in units and _may_be_a_player(word)])
    if len(units) == 1:
        line.unit = units[0]
    return line


def _may_be_a_player(word: str) -> bool:
    is_nickname = could_be_a_name(word) and len(word) <= _LONGEST_NICKNAME
    return is_person(word) or (not is_heading(word) and (is_nickname or (word.isascii() and may_be_person(word))))
