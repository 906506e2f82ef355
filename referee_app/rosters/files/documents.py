"""Reading docx: its tables and the paragraphs round them, in order, as one grid."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from xml.etree.ElementTree import Element

from referee_app.rosters.files.archives import is_on
from referee_app.rosters.files.texts import read_text
from referee_app.rosters.grid import Grid, Run, check_size
from referee_app.rosters.layouts.headings import header_score

_SPACING = {"p": "\n", "br": "\n", "tab": "\t"}
# 附件, 附件1： or "Attachment", and then a title that says that it is a sign-up form.
_ATTACHMENT = re.compile(r"(?:附\s*件|attachment)\s*\d?\s*[:：]?(?P<title>.*)", re.IGNORECASE)
_FORM = re.compile(r"(?P<event>.*?)\s*(?:报名表|sign-up form)", re.IGNORECASE)


def read_document(root: Element) -> list[Grid]:
    check_size(cells=len(root.findall(".//tc")))
    grid = Grid("", {})
    for number, part in enumerate(_rows_and_paragraphs(root), 1):
        if part.tag == "p":
            grid.put(number, 0, list(_runs(part)))
            grid.outside.add(number)
        else:
            _put_row(grid, number, part)
    if any(grid.table()):
        return [_attached_form(grid)]
    # Paragraphs alone are read as typed text is, unless that would forget what is struck through.
    if grid.struck:
        return [replace(grid, outside=set())]
    return read_text("\n".join(grid.cell(number, 0) for number in range(1, len(grid.outside) + 1)))


def _attached_form(grid: Grid) -> Grid:
    """Return only the sign-up form, if it is attached to regulations, whose names and units are nobody's entry."""
    start = None
    event = ""
    for (number, row), (below, row_below) in pairwise(grid.rows.items()):
        if start and number not in grid.outside:
            break
        attachment = _ATTACHMENT.fullmatch(row[0])
        if attachment is None or number not in grid.outside:
            continue
        # The regulations may name their attachment before it comes, so the last such line above the table counts.
        if attachment["title"]:
            form = _FORM.fullmatch(attachment["title"])
        else:
            form = _FORM.fullmatch(row_below[0])
            number = below
        if form:
            start = number
            event = form["event"].strip()
    if start is None or not any(grid.table(below=start)) or _has_a_list_above(grid, start):
        return grid
    # The event's name may look like a unit's, so a title that only repeats it is left out too.
    if event and any(event in row[0] for number, row in grid.rows.items() if number < start):
        start += 1
    return replace(grid, rows={number: row for number, row in grid.rows.items() if number >= start})


def _has_a_list_above(grid: Grid, start: int) -> bool:
    """Say whether a table before the attachment has players' columns, so that it must be read as well."""
    return any(header_score(row) > 1 for number, row in grid.table() if number < start)


def _put_row(grid: Grid, number: int, row: Element) -> None:
    column = sum(int(skipped.attrib["val"]) for skipped in row.findall("trPr/gridBefore"))
    for cell in row.iter("tc"):
        grid.put(number, column, list(_runs(cell)))
        width = 1
        for setting in cell.findall("tcPr/*"):
            if setting.tag == "gridSpan":
                width = int(setting.attrib["val"])
            elif setting.tag == "vMerge" and setting.get("val") != "restart":
                above = grid.merged.get((number - 1, column)) or grid.cell(number - 1, column)
                grid.count(0, len(above))
                grid.merged[number, column] = above
        column += width


def _rows_and_paragraphs(parent: Element) -> Iterator[Element]:
    for child in parent:
        # A row that holds another table is only a frame round it.
        if child.tag == "p" or (child.tag == "tr" and next(child.iter("tbl"), None) is None):
            yield child
        else:
            yield from _rows_and_paragraphs(child)


def _runs(parent: Element, struck: bool = False) -> Iterator[Run]:
    """Yield the text, with what was typed into a form's fields or added with changes tracked."""
    for child in parent:
        if child.tag == "rPr":
            struck = is_on(child, "strike") or is_on(child, "dstrike") or is_on(child, "vanish")
        elif child.tag == "t":
            yield child.text or "", struck
        elif child.tag not in ("pPr", "tcPr", "moveFrom", "Fallback"):
            yield _SPACING.get(child.tag, ""), False
            yield from _runs(child)
