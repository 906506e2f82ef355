"""Reports as an Excel workbook, a sheet each, ready to print on A4."""

import re
from collections.abc import Sequence
from copy import copy
from datetime import datetime
from math import ceil
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from referee_app.files import written
from referee_app.i18n import Language, Words, joined, render, render_alone, text, text_in
from referee_app.reports.bracket import pages_of
from referee_app.reports.plain_text import display_width, printable
from referee_app.reports.report import DIAGONAL, Bracket, Cell, Column, Encounter, Report, Table

_INK, _ACCENT, _TINT, _RULE = "1D2925", "17694F", "E4F1EB", "B9C4BF"
_LINE_HEIGHT = 15
_WIDEST_TEXT = 46
_PORTRAIT_WIDTH = 105
_HEADER_ROW = 4
# More of a tree on one page would shrink its type below about six points.
_TREE_ROWS = 84
_FORMATS = {"signed": "+0;-0;0"}
# Excel reads this pattern in a cell as an escaped character.
_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")

Value = str | int | None


def write_workbook(reports: Sequence[Report], language: Language, target: Path) -> None:
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator = "Tractor Referee"
    book.properties.title = printable(render(reports[0].event, language))
    styles: dict[object, Any] = {}
    for report in reports:
        _SheetWriter(
            book.create_sheet(re.sub("[:：] ?", " - ", render(report.name, language))[:31]), language, styles
        ).write(report)
    with written(target) as scratch:
        book.save(scratch)


class _Grid:
    """A table as the sheet has it: each round of a crosstable is three columns under one heading."""

    def __init__(self, table: Table, language: Language) -> None:
        self.table = table
        self.columns: list[Column] = []
        self.groups: dict[int, Words] = {}
        for column in table.columns:
            if column.kind == "encounter":
                self.groups[len(self.columns)] = column.title
                self.columns += [
                    Column(text("Opp.")),
                    Column(text("Result")),
                    Column(text_in("match points", "Pts")),
                ]
            else:
                self.columns.append(column)
        self.titles = [render_alone(column.title, language) for column in self.columns]
        self.rows = [[value for cell in row for value in _values(cell, language)] for row in table.rows]

    def widths(self) -> list[float]:
        widths = []
        for index, title in enumerate(self.titles):
            longest = max((display_width(str(row[index] or "")) for row in self.rows), default=0)
            heading = max(map(display_width, title.split()), default=0)
            widths.append(max(min(longest, _WIDEST_TEXT), heading, 3) * 1.1 + 2.5)
        return widths


def _values(cell: Cell, language: Language) -> tuple[Value, ...]:
    if cell is None or isinstance(cell, int):
        return (cell,)
    if isinstance(cell, Encounter):
        return cell.opponent, cell.score(language), cell.points
    return (render_alone(cell, language) or None,)


class _SheetWriter:
    def __init__(self, sheet: Worksheet, language: Language, styles: dict[object, Any]) -> None:
        self.sheet, self.language, self.styles = sheet, language, styles
        self.face = "Microsoft YaHei" if language == "zh" else "Calibri"
        self.widths: list[float] = []
        self.row = 1

    def write(self, report: Report) -> None:
        grids = [_Grid(table, self.language) for table in report.tables]
        # Tables that share a sheet cannot each have their own widths, so they span a fine, even grid.
        self.widths = grids[0].widths() if len(grids) == 1 else [4.3] * 24
        if report.bracket:
            self.widths = _bracket_widths(report.bracket, self.language)
        if (total := sum(self.widths)) < 80:
            self.widths = [width * 80 / total for width in self.widths]
        for index, width in enumerate(self.widths, 1):
            self.sheet.column_dimensions[get_column_letter(index)].width = width
        self._line(report.event, "title", height=30)
        self._line(joined([report.name, report.status, report.details]), "subtitle")
        self.sheet.row_dimensions[self.row].height = 6
        self.row += 1
        for grid in grids:
            self._table(grid)
        if report.bracket:
            self._bracket(report.bracket)
        for note in report.notes:
            self._line(note, "note")
        if report.signatures:
            self.row += 1
            self._line(joined((joined([line, "_" * 18], " ") for line in report.signatures), " " * 8), "signature")
        self._set_up_page(report, grids[0] if len(grids) == 1 else None)

    def _line(self, words: Words, style: str, height: int = _LINE_HEIGHT) -> None:
        value = render(words, self.language)
        self._put(self.row, 1, value, style, span=len(self.widths))
        lines = ceil(display_width(value) * (1.7 if style == "title" else 1) / sum(self.widths))
        self.sheet.row_dimensions[self.row].height = max(lines, 1) * height + 4
        self.row += 1

    def _table(self, grid: _Grid) -> None:
        spans = _spans(grid.widths(), len(self.widths))
        starts = [1 + sum(spans[:index]) for index in range(len(spans))]
        room = [sum(self.widths[start - 1 : start - 1 + span]) - 1 for start, span in zip(starts, spans, strict=True)]
        if grid.table.caption:
            self._line(grid.table.caption, "caption", height=18)
        self._header(grid, starts, spans)
        self._fit(self.row - 1, grid.titles, room)
        for index, values in enumerate(grid.rows):
            rule = "mediumDashed" if index in grid.table.cuts else "medium" if index in grid.table.breaks else None
            for column, start, span, value in zip(grid.columns, starts, spans, values, strict=True):
                self._put(
                    self.row,
                    start,
                    value,
                    ("diagonal" if value == DIAGONAL and column.kind == "square" else column.kind, column.strong, rule),
                    span,
                )
            self._fit(self.row, values, room)
            self.row += 1
        if not grid.rows:
            self._line(text("None."), "note")
        self.sheet.row_dimensions[self.row].height = 6
        self.row += 1

    def _bracket(self, bracket: Bracket) -> None:
        """A round is three columns: seed, name, levels. Lines and forks are their borders."""
        for index, title in enumerate(bracket.titles):
            self._put(self.row, 3 * index + 1, render(title, self.language), "header", span=3)
        self.sheet.row_dimensions[self.row].height = _LINE_HEIGHT + 5
        top = self.row + 2
        upright = {(fork.column, row) for fork in bracket.forks for row in range(fork.top + 1, fork.bottom + 1)}
        for column, row in upright:
            self._put(top + row, 3 * column + 3, None, ("tree", "center", False, False, True))
        for line in bracket.lines:
            at, score = 3 * line.column + 1, int(line.score) if line.score.isdigit() else line.score or None
            self._put(top + line.row, at, line.seed, ("tree", "center", False, True, False))
            self._put(
                top + line.row,
                at + 1,
                render(line.name, self.language) or None,
                ("tree", "left", line.won, True, False),
            )
            self._put(
                top + line.row, at + 2, score, ("tree", "center", line.won, True, (line.column, line.row) in upright)
            )
        for caption in bracket.captions:
            self._put(top + caption.row, 3 * caption.column + 1, render(caption.name, self.language), "header", span=3)
        for row in range(bracket.rows):
            self.sheet.row_dimensions[top + row].height = 20 if bracket.rows < 24 else 15
        for page in pages_of(bracket, _TREE_ROWS)[1:]:
            self.sheet.row_breaks.append(Break(top + page.start - 1))
        self.row = top + bracket.rows + 1

    def _header(self, grid: _Grid, starts: list[int], spans: list[int]) -> None:
        grouped = {first + offset for first in grid.groups for offset in range(3)}
        for first, title in grid.groups.items():
            self._put(self.row, starts[first], render(title, self.language), "header", span=3)
        depth = 2 if grid.groups else 1
        for index, title in enumerate(grid.titles):
            below = index in grouped
            self._put(self.row + below, starts[index], title, "header", spans[index], depth - below)
        self.sheet.row_dimensions[self.row].height = _LINE_HEIGHT + 5
        self.row += depth

    def _fit(self, row: int, values: Sequence[Value], room: Sequence[float]) -> None:
        """Excel does not size rows on opening, nor merged cells ever."""
        lines = max(
            ceil(display_width(value) * 1.1 / width) if isinstance(value, str) else 1
            for value, width in zip(values, room, strict=True)
        )
        self.sheet.row_dimensions[row].height = min(max(lines, 1) * _LINE_HEIGHT + 5, 409)

    def _put(self, row: int, column: int, value: Value, style: Any, span: int = 1, depth: int = 1) -> None:
        cell: Any = self.sheet.cell(row, column)
        if isinstance(value, str):
            cell.value = _ESCAPE.sub("_x005F_", printable(value))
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
            self.sheet.merge_cells(
                start_row=row, start_column=column, end_row=row + depth - 1, end_column=column + span - 1
            )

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
            case ("tree", across, bold, under, beside):
                stroke = Side(style="thin", color=_INK)
                cell.border = Border(bottom=stroke if under else None, right=stroke if beside else None)
                cell.number_format = "@" if cell.data_type == "s" else "General"
                cell.font = Font(name=self.face, size=size, bold=bold, color=_ACCENT if bold else _INK)
                cell.alignment = Alignment(horizontal=across, vertical="bottom", shrink_to_fit=True)
                return
            case (kind, bold, rule):
                if kind == "diagonal":
                    cell.fill, colour = PatternFill("solid", fgColor=_RULE), _RULE
                across = "left" if kind == "text" else "center"
                cell.border = Border(thin, thin, Side(style=rule, color=_INK) if rule else thin, thin)
                cell.number_format = "@" if cell.data_type == "s" else _FORMATS.get(kind, "General")
        cell.font = Font(name=self.face, size=size, bold=bold, color=colour)
        cell.alignment = Alignment(horizontal=across, vertical="center", wrap_text=True)

    def _set_up_page(self, report: Report, only: _Grid | None) -> None:
        sheet = self.sheet
        if only or report.bracket:
            crosstable = bool(only and only.groups)
            last = _HEADER_ROW + crosstable
            # A crosstable keeps rank, number and name in view.
            sheet.freeze_panes = f"{'D' if crosstable else 'A'}{last + 1}"
            sheet.print_title_rows = f"1:{last}"
        tall = report.bracket and report.bracket.rows > 40
        pages = len(pages_of(report.bracket, _TREE_ROWS)) if report.bracket else 0 if only else 1
        sheet.sheet_view.showGridLines = False
        sheet.page_setup.paperSize = 9  # A4
        sheet.page_setup.orientation = "landscape" if sum(self.widths) > _PORTRAIT_WIDTH and not tall else "portrait"
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        sheet.page_setup.fitToWidth, sheet.page_setup.fitToHeight = 1, pages
        sheet.print_options.horizontalCentered = True
        margins = sheet.page_margins
        margins.left, margins.right, margins.top, margins.bottom, margins.footer = 0.5, 0.5, 0.6, 0.7, 0.35
        footer: Any = sheet.oddFooter
        footer.left.text = render(text("Exported {time}", time=f"{datetime.now():%Y-%m-%d %H:%M}"), self.language)
        footer.right.text = render(text("Page {page} of {pages}", page="&P", pages="&N"), self.language)


def _bracket_widths(bracket: Bracket, language: Language) -> list[float]:
    name = max(display_width(render(line.name, language)) for line in bracket.lines)
    score = max(len(line.score) for line in bracket.lines)
    return [4.5, min(max(name, 10), 24) * 1.1 + 1, max(score, 2) + 2.5] * len(bracket.titles)


def _spans(wanted: Sequence[float], columns: int) -> list[int]:
    """Share the sheet's columns among a table's, by how much room each wants."""
    spans = [1] * len(wanted)
    for _ in range(columns - len(wanted)):
        spans[max(range(len(wanted)), key=lambda index: wanted[index] / spans[index])] += 1
    return spans
