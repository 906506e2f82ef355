"""Writing styled cells into a workbook. Whatever is text stays text."""

import re
from copy import copy
from functools import lru_cache
from itertools import islice
from typing import Any

from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.worksheet import Worksheet

from referee_app.i18n import Language
from referee_app.reports.plain_text import printable

LINE_HEIGHT = 15
PORTRAIT_WIDTH = 105
_INK, _ACCENT, _TINT, _RULE = "1D2925", "17694F", "E4F1EB", "B9C4BF"
_FORMATS = {"signed": "+0;-0;0"}
# Excel reads this pattern in a cell as an escaped character.
_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")

Value = str | int | None


@lru_cache(maxsize=4096)
def _storable(value: str) -> str:
    return _ESCAPE.sub("_x005F_", printable(value))


class Cells:
    """`styles` is shared by all sheets of a workbook."""

    def __init__(self, sheet: Worksheet, language: Language, styles: dict[object, Any]) -> None:
        self.sheet, self.language, self.styles = sheet, language, styles
        self.face = "Microsoft YaHei" if language == "zh" else "Calibri"

    def put(self, row: int, column: int, value: Value, style: Any, span: int = 1, depth: int = 1) -> None:
        cell: Any = self.sheet.cell(row, column)
        if isinstance(value, str):
            cell.value = _storable(value)
            # Otherwise a name like =王牌 becomes a formula, and #N/A an error.
            cell.data_type = "s"
        else:
            cell.value = value
        # Assigning style objects to every cell takes most of a large workbook's time.
        key = style, isinstance(value, str)
        if key in self.styles:
            cell._style = copy(self.styles[key])
        else:
            self._dress(cell, style)
            self.styles[key] = copy(cell._style)
        if span > 1 or depth > 1:
            # `merge_cells` works out each covered cell's borders anew, which took a third of a usual workbook's time.
            merged = CellRange(None, column, row, column + span - 1, row + depth - 1)
            self.sheet.merged_cells.ranges.add(merged)
            for covered in islice(merged.cells, 1, None) if cell._style.borderId else ():
                other: Any = self.sheet.cell(*covered)
                other._style = copy(cell._style)

    def _dress(self, cell: Any, style: Any) -> None:
        thin = Side(style="thin", color=_RULE)
        size, bold, colour, across = 10, False, _INK, "center"
        match style:
            case "title":
                size, bold = 16, True
            case "caption":
                size, bold, colour, across = 11, True, _ACCENT, "left"
            case "note":
                size, across = 9, "left"
            case "signature":
                across = "right"
            case "header":
                bold, cell.fill, cell.border = (
                    True,
                    PatternFill("solid", fgColor=_TINT),
                    Border(thin, thin, thin, thin),
                )
            case ("tree", across, bold, under, beside, size):
                stroke = Side(style="thin", color=_INK)
                cell.border = Border(bottom=stroke if under else None, right=stroke if beside else None)
                cell.number_format = "@" if cell.data_type == "s" else "General"
                cell.font = Font(name=self.face, size=size, bold=bold, color=_ACCENT if bold else _INK)
                cell.alignment = Alignment(
                    horizontal=across, vertical="bottom", shrink_to_fit=size > 8, wrap_text=size <= 8
                )
                return
            case (kind, bold, rule):
                if kind == "diagonal":
                    cell.fill, colour = PatternFill("solid", fgColor=_RULE), _RULE
                across = "left" if kind == "text" else "center"
                cell.border = Border(thin, thin, Side(style=rule, color=_INK) if rule else thin, thin)
                cell.number_format = "@" if cell.data_type == "s" else _FORMATS.get(kind, "General")
        cell.font = Font(name=self.face, size=size, bold=bold, color=colour)
        cell.alignment = Alignment(horizontal=across, vertical="center", wrap_text=True)
