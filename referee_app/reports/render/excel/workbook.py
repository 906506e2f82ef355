"""Reports as an Excel workbook, a sheet each, ready to print on A4."""

import re
from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import DEFAULT_FONT
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.properties import PageSetupProperties

from referee_app.language.i18n import Language, render, text
from referee_app.language.printable import printable
from referee_app.reports.render.excel.cells import RowWriter, StyleNames
from referee_app.reports.render.excel.fitting import fitted, paper_for, sheets_of
from referee_app.reports.render.excel.measuring import DEFAULT_SIZE, DEFAULT_TYPEFACE, DIGIT_WIDTH
from referee_app.reports.render.excel.sheet_layout import Paper, SheetContent, SheetLayout
from referee_app.reports.render.excel.streaming import streamed_book
from referee_app.reports.report import Report
from referee_app.system.progress import Tick, part_of, unwatched, without_collector

# Columns are measured in digits of this font. Calibri's stand-in is a quarter wider, and would shrink every page.
DEFAULT_FONT.name = DEFAULT_TYPEFACE
DEFAULT_FONT.sz = DEFAULT_SIZE
DEFAULT_FONT.scheme = None
# Excel's limit.
_MOST_PAGE_BREAKS = 1026
_A4 = 9
_ROWS_A_TICK = 10


@without_collector()
def write_workbook(reports: Sequence[Report], language: Language, target: Path, tick: Tick = unwatched) -> None:
    with streamed_book(target) as book:
        book.properties.creator = "Tractor Referee"
        book.properties.title = printable(render(reports[0].event, language))
        writer = _SheetWriter(book, language, paper_for(reports, language))
        for report, (start, end) in zip(reports, _shares_of_the_work(reports), strict=True):
            writer.add_report(report, part_of(tick, start, end))
        tick(1)


def _shares_of_the_work(reports: Sequence[Report]) -> list[tuple[float, float]]:
    """Return how far the work has got when each report begins and ends, going by their rows."""
    weights = [1 + sum(len(table.rows) for table in report.all_tables) for report in reports]
    total = sum(weights)
    return list(pairwise(done / total for done in accumulate(weights, initial=0)))


class _SheetWriter:
    def __init__(self, book: Workbook, language: Language, paper: Paper) -> None:
        self._book = book
        self._language = language
        self._paper = paper
        self._styles = StyleNames(book, language)
        self._format_ids: dict[str, int] = {}

    def add_report(self, report: Report, tick: Tick) -> None:
        sheets = sheets_of(report, self._language, self._paper)
        for index, content in enumerate(sheets):
            self._add_sheet(content, part_of(tick, index / len(sheets), (index + 1) / len(sheets)))

    def _add_sheet(self, content: SheetContent, tick: Tick) -> None:
        tick(0)
        tab = self._book.create_sheet(_tab_name(render(content.report.name, self._language)))
        layout, pages = fitted(content)
        # The file holds these settings ahead of its rows, so they must be made first.
        _set_up_view(tab, content, layout)
        self._set_up_printing(tab, layout)
        if layout.plain_table:
            layout.plain_table.add_formats(tab, len(layout.top) + 1, self._format_ids)

        writer = RowWriter(tab, self._styles)
        for row in layout.top:
            writer.write(row)
        for index, page in enumerate(pages):
            if 0 < index <= _MOST_PAGE_BREAKS:
                tab.row_breaks.append(Break(writer.rows_written))
            for row in page:
                if writer.rows_written % _ROWS_A_TICK == 0:
                    tick(min(writer.rows_written / (1 + content.row_count), 1))
                writer.write(row)
        tab.close()

    def _set_up_printing(self, tab: Any, layout: SheetLayout) -> None:
        if layout.top:
            tab.print_title_rows = f"1:{len(layout.top)}"
        tab.page_setup.paperSize = _A4
        tab.page_setup.orientation = self._paper.orientation
        tab.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        tab.page_setup.fitToWidth = 1
        # With a height of 0 a sheet takes the pages it needs, and only then are its own page breaks kept.
        tab.page_setup.fitToHeight = 0
        tab.print_options.horizontalCentered = True
        # In inches.
        tab.page_margins.left = tab.page_margins.right = 0.4
        tab.page_margins.top = 0.45
        tab.page_margins.bottom = 0.6
        tab.page_margins.footer = 0.3
        exported = text("Exported {time}", time=f"{datetime.now():%Y-%m-%d %H:%M}")
        tab.oddFooter.left.text = render(exported, self._language)
        tab.oddFooter.right.text = render(text("Page {page} of {pages}", page="&P", pages="&N"), self._language)


def _set_up_view(tab: Any, content: SheetContent, layout: SheetLayout) -> None:
    for column, width in enumerate(layout.column_widths, 1):
        tab.column_dimensions[get_column_letter(column)].width = width / DIGIT_WIDTH
    if content.only_grid:
        first_to_scroll = "A"
        if any(column.kind == "encounter" for column in content.only_grid.table.columns):
            # A crosstable keeps rank, number and name in view.
            first_to_scroll = "D"
        tab.freeze_panes = f"{first_to_scroll}{len(layout.top) + 1}"
    tab.sheet_view.showGridLines = False
    # Small type is enlarged on the screen.
    tab.sheet_view.zoomScale = round(100 * max(1, DEFAULT_SIZE / layout.size))


def _tab_name(name: str) -> str:
    """Return the name without what Excel forbids, and with room for the digit that openpyxl adds to a repeated one."""
    name = re.sub("[:：] ?", " - ", printable(name))
    name = re.sub(r"[\\/?*\[\]]", " ", name)
    return name[:30].strip("' ")
