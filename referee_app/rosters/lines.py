"""From a layout to its lines: the pairs, and the people who are left out with the reason."""

from dataclasses import replace

from referee_app.language.i18n import text
from referee_app.rosters.grid import check_size
from referee_app.rosters.layouts.labels import told_for_those_below
from referee_app.rosters.layouts.layout import Layout, headed
from referee_app.rosters.partners import join_pointers, join_rows
from referee_app.rosters.rows import Line, posted_people, read_pair, remarks
from referee_app.rosters.sections import apply_sections, fill_units_down, take_unit_from_title
from referee_app.rosters.vocabulary.marks import OTHER_GAME, TRACTOR, section_mark


def lines_of(layout: Layout) -> list[Line]:
    lines = []
    for table, rows in _tables(layout):
        lines += _side_by_side(table, rows)
    check_size(pairs=sum(not line.left_out for line in lines))
    pair_rows = {line.row for line in lines}
    for number in layout.grid.rows:
        if number in pair_rows or not layout.is_header(number):
            lines += posted_people(layout, number, is_pair=number in pair_rows)
    in_order = sorted(lines, key=lambda line: line.row)
    fill_units_down(layout, in_order)
    apply_sections(layout, in_order, pair_rows)
    take_unit_from_title(layout, in_order)
    return lines


def _tables(layout: Layout) -> list[tuple[Layout, list[int]]]:
    """Return each table's layout and rows. A further table under the first may have its columns in another order."""
    tables: list[tuple[Layout, list[int]]] = [(layout, [])]
    for number in layout.body():
        row = layout.grid.rows[number]
        if not (set(layout.titles) - {""}).intersection(row) or not layout.is_header(number):
            tables[-1][1].append(number)
            continue
        table = layout
        if not all(cell in title for cell, title in zip(row, layout.titles, strict=False)):
            table = headed(layout.grid, number, row)
        if table is not tables[-1][0]:
            tables.append((table, []))
    return tables


def _side_by_side(layout: Layout, rows: list[int]) -> list[Line]:
    """Return the lines of every block in the order of their numbers, or else block by block if each has its units."""
    blocks = layout.blocks()
    if len(blocks) == 1:
        return _read(blocks[0], rows)
    lines = []
    numbers = []
    for block in blocks:
        # Each block may have its own division or unit written over it.
        columns = [column for column, role in enumerate(block.roles) if role != "ignore"]
        told = told_for_those_below([layout.grid.cell(layout.header_row - 1, column) for column in columns])
        for line in _read(block, rows):
            if line.players:
                line.unit = line.unit or told.get("unit", "")
                line.division = line.division or told.get("division", "")
                lines.append(line)
                numbers.append(block.value(line.row, "number"))
    if all(map(str.isdecimal, numbers)) and len(set(numbers)) == len(numbers):
        by_number = dict(zip(numbers, lines, strict=True))
        return [by_number[number] for number in sorted(numbers, key=float)]
    if layout.roles.count("number") < 2 and layout.roles.count("unit") < 2:
        lines.sort(key=lambda line: line.row)
    return lines


def _read(layout: Layout, rows: list[int]) -> list[Line]:
    lines = []
    for number in rows:
        if layout.is_unfilled(number):
            continue
        line = read_pair(layout, number)
        if line and (line.players or not layout.seats or not _is_section(layout, number)):
            lines += _divided(line)
            # This only stops a huge list early. Lines may yet be joined or left out, and then the pairs are counted.
            check_size(pairs=len(lines) // 4)
    _leave_out_other_games(layout, lines)
    if layout.by_player:
        return join_rows(layout, lines)
    return join_pointers(layout, lines)


def _leave_out_other_games(layout: Layout, lines: list[Line]) -> None:
    remarks_by_line = [remarks(layout, line.row) for line in lines]
    if any(TRACTOR.search(" ".join(cells)) for cells in remarks_by_line):
        for line, cells in zip(lines, remarks_by_line, strict=True):
            if any(map(OTHER_GAME.fullmatch, cells)):
                line.leave_out("game")


def _divided(line: Line) -> list[Line]:
    """Take four names on one line, or more for one unit, in twos. A longer run of names is of single people."""
    count = len(line.players)
    if count < 4 or line.left_out:
        return [line]
    if count % 2 == 1 or (count > 4 and not line.unit):
        return [replace(line, name="", players=[player], doubts=list(line.doubts)) for player in line.players]
    doubt = text("Its names were taken two by two.")
    pairs = [line.players[start : start + 2] for start in range(0, count, 2)]
    return [replace(line, name="", players=players, doubts=[*line.doubts, doubt]) for players in pairs]


def _is_section(layout: Layout, number: int) -> bool:
    row = layout.grid.rows[number]
    return bool(told_for_those_below(row).keys() - {"name"} or section_mark(" ".join(row).strip()))
