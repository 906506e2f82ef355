"""Reading one row of a list: its pair, why that may be left out, and the leaders and reserves beside it."""

import re
from dataclasses import dataclass, field
from typing import Literal

from referee_app.language.i18n import Words, text
from referee_app.rosters.grid import filled_cells
from referee_app.rosters.layouts.headings import Role, is_heading, role_of
from referee_app.rosters.layouts.labels import labelled_fields
from referee_app.rosters.layouts.layout import Layout
from referee_app.rosters.vocabulary.marks import REASONS, Mark, Posted, mark_in, set_apart
from referee_app.rosters.vocabulary.names import (
    HAN_LETTER,
    ORDINAL,
    could_be_a_name,
    is_unit,
    key,
    may_be_person,
    tidied,
)
from referee_app.rosters.vocabulary.words import (
    has_letters,
    is_code,
    one_name,
    persons_in,
    seats_among,
    without_private,
    words_in,
)
from referee_app.values import limits

# How a note or a total begins.
_NOTE = re.compile(
    r"(?:备 ?注|備 ?註|注意|说 ?明|說 ?明|[合总總小共] *[计計]|共 ?\d|以[上下]|[注註请請#*※]|"
    r"(?:total|notes?|please)\b)",
    re.I,
)
# With one of these, 退赛 may be said of a former player, or only of what might happen.
_CHANGE = re.compile("[原换改替如若]")
# 跟3号搭
_POINTER = re.compile(r"[跟和与同搭]档?第?(\d{1,4})号?")


@dataclass
class Line:
    """A pair as it was read from a `row` of the source, or some people there who are not one.

    `left_out` says why it is not a pair; `doubts` are what to check about one that is.
    `source` names its file, where several are read together.
    `post` says what the `players` of a line that is left out are instead of a pair.
    """

    row: int
    name: str = ""
    players: list[str] = field(default_factory=list)
    unit: str = ""
    lot: int | None = None
    division: str = ""
    left_out: Words | None = None
    doubts: list[Words] = field(default_factory=list)
    source: str = ""
    post: Literal["", "reserve", "leader"] = ""

    @property
    def is_usual(self) -> bool:
        """Whether the line is left out as a matter of course, as a leader, one reserve or an example is."""
        is_one_reserve = self.post == "reserve" and len(self.players) <= 1
        return is_one_reserve or self.post == "leader" or self.left_out == REASONS["example"]

    def leave_out(self, mark: Mark) -> None:
        self.left_out = REASONS[mark]
        self.post = ""
        if mark == "reserve" or mark == "leader":
            self.post = mark


def read_pair(layout: Layout, number: int) -> Line | None:
    """Return the row's pair, or None for a row such as a note or a total, which names nobody."""
    grid = layout.grid
    typed = [grid.cell(number, column) for column in layout.seats]
    cells = [grid.standing(number, column) for column in layout.seats]
    is_struck = any(typed) and not any(cells)
    if is_struck:
        cells = typed
    cells = [set_apart(cell)[0] for cell in cells]
    line = Line(number, _text(layout, number, "name"), _players(cells))
    line.unit = _text(layout, number, "unit") or _unit_after_a_name(cells)
    line.division = _text(layout, number, "division")
    if not _names_somebody(layout, line):
        return None
    _read_marks(layout, line, cells)
    if is_struck or any(grid.is_struck_out(number, column) for column in layout.columns("name")):
        line.leave_out("struck")
    if number in grid.hidden:
        line.leave_out("hidden")
    if len(line.players) == 2 and line.players[0] == line.players[1]:
        line.doubts.append(text("Both players have the same name."))
    _read_lot(layout, line)
    return line


def _unit_after_a_name(cells: list[str]) -> str:
    for cell in cells:
        for word in words_in(cell)[1:]:
            if is_unit(word):
                return word
    return ""


def _read_lot(layout: Layout, line: Line) -> None:
    lot = key(layout.value(line.row, "lot"))
    whole = re.fullmatch(r"([0-9]{1,10})(?:\.0*)?", lot)
    if whole and 0 < int(whole[1]) <= limits.NUMBER:
        line.lot = int(whole[1])
    elif lot:
        line.doubts.append(text("“{lot}” is no lot number, so one will be drawn.", lot=lot[:20]))


def _text(layout: Layout, number: int, role: Role) -> str:
    """Return a row's pair's name, unit or division, without any number that may be private."""
    typed = layout.value(number, role)
    cleaned = without_private(typed)
    is_only_a_number = is_code(typed) or is_code(cleaned) or (role == "unit" and cleaned.isdecimal())
    if is_only_a_number and not _is_public_number(layout, number, role, typed):
        return ""
    # A number that trails Chinese text is an extension or a staff number, however short; but 计科2101 is a class.
    trailed = re.fullmatch(r"(.*[^\d (（-])([ (（-]*)\d{3,}[)）]?", cleaned)
    if trailed and HAN_LETTER.search(cleaned) and (trailed[2] or is_unit(trailed[1])):
        return tidied(trailed[1])
    return tidied(cleaned)


def _is_public_number(layout: Layout, number: int, role: Role, code: str) -> bool:
    """Say whether a code is a class's, or one that pairs go by, rather than a badge's or a telephone's."""
    if role != "name":
        return any("班" in layout.title(column) for column in layout.columns(role))
    # Pairs may be called P1 to P120, and then none has a number beyond its row's.
    is_serial = all(float(digits) <= number for digits in re.findall(r"\d+", code))
    return is_serial or layout.is_an_export or not layout.seats


def _players(cells: list[str]) -> list[str]:
    filled = [cell for cell in cells if one_name(cell) and not _POINTER.match(cell)]
    players = []
    for cell in filled:
        words = words_in(cell)
        if len(filled) == 1:
            names = [words[place] for place in seats_among(words)]
        elif len(cell) == 4:
            # Beside a partner's cell, four characters are one long name and not two short ones.
            names = []
        else:
            names = persons_in(cell)
        if len(names) > 1:
            players += names
        else:
            players.append(one_name(cell))
    return players


def _names_somebody(layout: Layout, line: Line) -> bool:
    first, *others = filled_cells(layout.grid.rows[line.row])
    is_sentence = not others and re.search("[:：。]", first)
    is_label = first.endswith("意见") or (mark_in(first) == "contact" and re.search("[:：]", first))
    if is_sentence or is_label:
        return False
    if any(_may_sit(name) for name in line.players):
        return True
    seats_filled = [column for column in layout.seats if has_letters(layout.cell(line.row, column))]
    # A form may come with 一队 to 五队 printed on it.
    is_blank_place = layout.seats and not seats_filled and ORDINAL.fullmatch(line.name)
    if _NOTE.match(first) or is_blank_place:
        return False
    # A name that tells nothing is somebody's all the same, if it has a partner or a unit beside it.
    is_accompanied = len(seats_filled) > 1 or (line.players and line.unit and others)
    return bool(is_accompanied or line.name.strip("-:=_ "))


def _may_sit(name: str) -> bool:
    unknown = could_be_a_name(name) and not is_unit(name) and not is_heading(name)
    return (may_be_person(name) or unknown) and not _NOTE.match(name)


def remarks(layout: Layout, number: int) -> list[str]:
    """Return the row's other cells. A yes under 是否替补, or a no under 是否参赛, stands for the mark itself."""
    if layout.is_an_export:
        # Whoever withdrew from the earlier event has not withdrawn from this one.
        return []
    cells = []
    for column in layout.columns("ignore") + layout.columns("number"):
        if column in layout.grid.hidden_columns or layout.grid.is_struck_out(number, column):
            continue
        cell = layout.cell(number, column)
        title = layout.title(column)
        says_no = key(cell) in ("否", "×", "no")
        if says_no and re.search("是否.{0,2}参[加赛]$", title):
            cell = "退赛"
        elif tidied(cell) and not says_no and mark_in(title) in ("withdrawn", "reserve") and not persons_in(cell):
            cell = title
        cells.append(cell)
    return cells


def _read_marks(layout: Layout, line: Line, seats: list[str]) -> None:
    """Apply a mark in any cell, such as 已退赛, to the row's pair, unless it names somebody else."""
    for cell in (*remarks(layout, line.row), *seats, line.division, layout.value(line.row, "name")):
        rest, posted = set_apart(cell)
        mark = mark_in(rest)
        others = [name for name in persons_in(rest) if name not in line.players]
        if mark == "withdrawn" and (others or _CHANGE.search(rest)):
            line.doubts.append(check_remark(rest))
        elif mark and (mark in ("withdrawn", "reserve", "example") or (len(line.players) == 1 and not posted)):
            line.leave_out(mark)


def check_remark(remark: str) -> Words:
    return text("Check what the remark “{words}” means for this pair.", words=without_private(remark))


def partner_pointer(layout: Layout, number: int) -> re.Match[str] | None:
    """Find a remark such as 跟3号搭 in the row. The match's first group is the entry's number."""
    return _POINTER.search(" ".join(map(without_private, layout.grid.rows[number][1:])))


def posted_people(layout: Layout, number: int, is_pair: bool) -> list[Line]:
    """Return a line for the leaders and for the reserves that a row names, in a column for them or after a label."""
    grid = layout.grid
    if number in grid.hidden:
        return []
    row = [grid.standing(number, column) for column in range(len(grid.rows[number]))]
    if is_pair:
        posted = _posted_beside_a_pair(layout, row)
    else:
        _, posted = set_apart(" ".join(row))
        if not posted and number in grid.outside:
            posted = _posted_on_a_form(row)
    lines = []
    for mark, names, _ in posted:
        if not names or mark == "contact":
            continue
        line = Line(number, players=names)
        if is_pair:
            line.unit = _text(layout, number, "unit")
            line.division = _text(layout, number, "division")
        line.leave_out(mark)
        lines.append(line)
    return lines


def _posted_on_a_form(row: list[str]) -> list[Posted]:
    """Under a form's own label, a rare or a Western name is taken on trust."""
    posted = []
    for label, value in labelled_fields(row):
        role = role_of(label)
        if role == "leader" or role == "reserve":
            posted.append(Posted(role, list(filter(may_be_person, words_in(value))), value))
    return posted


def _posted_beside_a_pair(layout: Layout, row: list[str]) -> list[Posted]:
    posted = []
    for column, cell in enumerate(row):
        role = layout.role(column)
        if role == "leader" or role == "reserve":
            posted.append(Posted(role, list(filter(may_be_person, words_in(cell))), cell))
        elif column not in layout.grid.hidden_columns:
            posted += set_apart(cell)[1]
    return posted
