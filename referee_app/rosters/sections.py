"""What a line takes from the rows above it: its unit, its division, or a mark such as 候补."""

from collections import deque

from referee_app.language.i18n import text
from referee_app.rosters.grid import filled_cells
from referee_app.rosters.layouts.headings import Role
from referee_app.rosters.layouts.labels import lone_word, told_for_those_below, unit_in_title
from referee_app.rosters.layouts.layout import Layout
from referee_app.rosters.rows import Line
from referee_app.rosters.vocabulary.marks import OTHER_GAME, TRACTOR, Mark, section_mark

_DITTO = ("同上", "〃", "″", "ditto")


def fill_units_down(layout: Layout, lines: list[Line]) -> None:
    """Give a line the unit of the one above where it says 同上, or where units are written only as they change."""
    fills_blanks = _has_units_only_where_they_change(layout, lines)
    above = ""
    for line in lines:
        if line.unit in _DITTO:
            line.unit = above
        elif fills_blanks and not line.unit:
            line.unit = above
            if not line.left_out:
                line.doubts.append(text("Its unit was taken from the row above."))
        above = line.unit


def _has_units_only_where_they_change(layout: Layout, lines: list[Line]) -> bool:
    """Say whether the units lead their rows, none comes twice, and more than one row is without."""
    pairs = [line for line in lines if not line.post]
    if not layout.titles or "unit" not in layout.roles[: min(layout.seats, default=0)] or not pairs:
        return False
    units = filled_cells({pair.row: pair.unit for pair in pairs}.values())
    return bool(pairs[0].unit) and len(set(units)) == len(units) and len(pairs) - len(units) > 1


def apply_sections(layout: Layout, lines: list[Line], pair_rows: set[int]) -> None:
    """Give each line what the rows above it say: its unit or division, or that it is among the reserves."""
    sections = _sections(layout, pair_rows)
    have_units = any(line.unit for line in lines)
    in_force = told_for_those_below([layout.grid.name])
    mark = section_mark(layout.grid.name)
    rows_to_come = deque(sorted(sections))
    for line in lines:
        while rows_to_come and rows_to_come[0] <= line.row:
            number = rows_to_come.popleft()
            # Reserves who were listed within one unit or division end where the next begins.
            if sections[number].keys() & in_force.keys():
                mark = None
            mark = _mark_below(" ".join(layout.grid.rows.get(number, [])).strip(), mark)
            in_force |= sections[number]
            # A unit over the header of pairs that have their own is only the organiser.
            if have_units and number < layout.header_row and not in_force.get("unit", "").endswith("组"):
                in_force.pop("unit", None)
        if have_units and in_force.get("unit", "").endswith("组"):
            in_force["division"] = in_force.pop("unit")
        line.unit = line.unit or in_force.get("unit", "")
        line.division = line.division or in_force.get("division", "")
        if not line.left_out:
            line.name = line.name or in_force.pop("name", "")
            if mark:
                line.leave_out(mark)


def _mark_below(words: str, mark_above: Mark | None) -> Mark | None:
    """Return the mark that holds under a row without a pair."""
    title = words.strip("【】：:一二三四五、")
    if OTHER_GAME.fullmatch(title):
        return "game"
    if "正式" in words or TRACTOR.match(title):
        return section_mark(words)
    return section_mark(words) or mark_above


def _sections(layout: Layout, pair_rows: set[int]) -> dict[int, dict[Role, str]]:
    """Return what each row without a pair tells of the pairs below it."""
    grid = layout.grid
    others = [
        number
        for number in grid.rows
        if number not in pair_rows and number not in grid.hidden and not layout.is_header(number)
    ]
    others = [number for number in others if not layout.is_unfilled(number)]
    sections = {number: told_for_those_below(grid.rows[number]) for number in others}
    units = [number for number in others if "unit" in sections[number]]
    if len(units) == 1 and units[0] > max(pair_rows, default=0) and "单位" in "".join(grid.rows[units[0]]):
        # A unit that is named only at the foot is everybody's.
        sections[0] = sections[units[0]]
    # A lone word that stands where the other sections have their unit is one too, as ICU is among 骨科 and 儿科.
    heads = [number for number in others if number + 1 in pair_rows and lone_word(grid.rows[number])]
    if any(number in units for number in heads):
        for number in heads:
            sections[number] = sections[number] or {"unit": lone_word(grid.rows[number])}
    return sections


def take_unit_from_title(layout: Layout, lines: list[Line]) -> None:
    """Where no line has a unit, give them all the one that a title or a letter names above them."""
    pairs = [line for line in lines if not line.left_out]
    if not pairs or any(line.unit for line in lines):
        return
    named = {}
    for number, row in layout.grid.rows.items():
        title_unit = unit_in_title(" ".join(row))
        if title_unit and number <= pairs[-1].row:
            named[number] = title_unit
    above = [title_unit for number, title_unit in named.items() if number < pairs[0].row]
    if not above:
        return
    is_sure, unit = max(above)
    another_follows = any(number > pairs[0].row for number in named)
    if another_follows or not is_sure:
        pairs[0].doubts.append(text("The unit “{unit}” was taken from the title, for every pair.", unit=unit))
    for line in lines:
        line.unit = unit
