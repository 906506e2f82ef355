"""Writing rows into a workbook's sheet, one after another. Whatever is text stays text."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.cell.cell import ERROR_CODES
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.worksheet.cell_range import CellRange

from referee_app.language.i18n import Language
from referee_app.language.printable import printable
from referee_app.reports.render.excel.sheet_rows import PlacedCell, SheetRow, Value
from referee_app.reports.render.excel.styles import Edges, Stroke, Style

_TYPEFACES = {"zh": "Microsoft YaHei", "en": "Arial"}
# Excel's limit, in points.
_TALLEST_ROW = 409
# Excel reads this pattern in a cell as an escaped character.
_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


@lru_cache(maxsize=4096)
def _storable(value: str) -> str:
    return _ESCAPE.sub("_x005F_", printable(value))


def is_safe_as_plain(value: str) -> bool:
    """Say whether openpyxl would store this text as it is, and as text, if it came without a cell of its own."""
    return not value.startswith("=") and value not in ERROR_CODES and _storable(value) == value


class StyleNames:
    """A workbook's named styles. A cell takes a style by its name far quicker than part by part."""

    def __init__(self, book: Workbook, language: Language) -> None:
        self._book = book
        self._typeface = _TYPEFACES[language]
        self._names: dict[Style, str] = {}

    def name_of(self, style: Style) -> str:
        """Return the style's name, after adding the style to the workbook if it is new."""
        if style not in self._names:
            self._names[style] = f"Referee {len(self._names) + 1}"
            self._book.add_named_style(self._named_style(self._names[style], style))
        return self._names[style]

    def _named_style(self, name: str, style: Style) -> NamedStyle:
        # Hidden, to keep it out of Excel's gallery of styles.
        named = NamedStyle(name, hidden=True, number_format=style.number_format)
        named.font = Font(name=style.typeface or self._typeface, size=style.size, bold=style.bold, color=style.colour)
        named.alignment = Alignment(horizontal=style.horizontal, vertical=style.vertical, wrap_text=True)
        if style.fill:
            named.fill = PatternFill("solid", fgColor=style.fill)
        if style.edges is not None:
            named.border = border_of(style.edges)
        return named


class RowWriter:
    """Appends rows to one of openpyxl's write-only sheets."""

    def __init__(self, tab: Any, styles: StyleNames) -> None:
        self._tab = tab
        self._styles = styles
        self.rows_written = 0
        # Such a sheet takes whole rows in order, so what a merged cell covers waits here, by row and column.
        self._covered: defaultdict[int, dict[int, Cell]] = defaultdict(dict)
        # Styling a cell costs more than filling it, so one cell serves a column for every row in that style.
        self._styled: dict[tuple[int, Style, bool], Cell] = {}

    def write(self, row: SheetRow) -> None:
        self.rows_written += 1
        if row.plain_values:
            self._tab.append(row.plain_values)
            return
        by_column = self._covered.pop(self.rows_written, {})
        for placed in row.cells:
            by_column[placed.column] = self._cell(placed.column, placed.value, placed.style)
            if placed.span > 1 or placed.depth > 1:
                self._merge(placed, by_column)
        last_column = max(by_column, default=0)
        self._tab.row_dimensions[self.rows_written].height = min(round(row.height, 1), _TALLEST_ROW)
        self._tab.append([by_column.get(column) for column in range(1, last_column + 1)])
        # The height is in the file now, and a long sheet's heights would fill the memory.
        del self._tab.row_dimensions[self.rows_written]

    def _merge(self, placed: PlacedCell, this_row: dict[int, Cell]) -> None:
        top = self.rows_written
        merged = CellRange(None, placed.column, top, placed.column + placed.span - 1, top + placed.depth - 1)
        # `merged_cells.add` would search all the earlier ranges.
        self._tab.merged_cells.ranges.add(merged)
        if placed.style.edges is None:
            return
        # Each covered cell draws its own part of the border.
        for row, column in merged.cells:
            if row > top:
                self._covered[row][column] = self._cell(column, None, placed.style)
            elif column > placed.column:
                this_row[column] = self._cell(column, None, placed.style)

    def _cell(self, column: int, value: Value, style: Style) -> Cell:
        is_text = isinstance(value, str)
        cell = self._styled.get((column, style, is_text))
        if cell is None:
            cell = self._styled[column, style, is_text] = WriteOnlyCell(self._tab)
            cell.style = self._styles.name_of(style)
            if is_text and style.edges is not None:
                # With this format a name like 007 stays text even after somebody has edited it.
                cell.number_format = "@"
        if isinstance(value, str):
            cell.value = _storable(value)
            # Otherwise a name like =王牌 becomes a formula, and #N/A an error.
            cell.data_type = "s"
        else:
            cell.value = value
        return cell


def border_of(edges: Edges) -> Border:
    return Border(left=_side(edges.left), right=_side(edges.right), top=_side(edges.top), bottom=_side(edges.bottom))


def _side(stroke: Stroke | None) -> Side | None:
    if stroke is None:
        return None
    return Side(style=stroke.weight, color=stroke.colour)
