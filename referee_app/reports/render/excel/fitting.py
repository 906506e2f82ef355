"""Fitting reports to A4: which way up, on how many sheets, and in type as large as the paper allows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from referee_app.language.i18n import Language, joined
from referee_app.reports.render.excel.measuring import DEFAULT_SIZE, width_for
from referee_app.reports.render.excel.plain_table import can_be_plain
from referee_app.reports.render.excel.sheet_layout import LANDSCAPE, PORTRAIT, Paper, SheetContent, SheetLayout
from referee_app.reports.render.excel.sheet_rows import SheetRow, opened_out, paged
from referee_app.reports.report import Report

_SMALL = 9
_SIZES = (12, 11, 10, _SMALL)
_SMALLEST = 8
# A sheet with more rows than this is not tried in several sizes of type.
_LONG_SHEET = 300


class Fitted(NamedTuple):
    layout: SheetLayout
    pages: Sequence[Iterable[SheetRow]]


def paper_for(reports: Sequence[Report], language: Language) -> Paper:
    """Choose one way up for the whole workbook."""
    if all(SheetContent(report, language, PORTRAIT).fits("usual", 10) for report in reports):
        return PORTRAIT
    return LANDSCAPE


def sheets_of(report: Report, language: Language, paper: Paper) -> list[SheetContent]:
    """Return the report's sheets, of which there is usually one.

    A crosstable that is too wide has each round in one cell. If it is still too wide, it goes on over further sheets.
    """
    kinds = [column.kind for table in report.all_tables for column in table.columns]
    if "encounter" in kinds:
        spread = SheetContent(report, language, paper)
        if spread.fits("least", _SMALL):
            return [spread]
    compact = SheetContent(report, language, paper, spread=False)
    is_crosstable = len(report.all_tables) == 1 and ("encounter" in kinds or "square" in kinds)
    if not is_crosstable or compact.fits("least", _SMALLEST):
        return [compact]
    return [SheetContent(part, language, paper, spread=False) for part in _crosstable_in_parts(compact)]


def _crosstable_in_parts(content: SheetContent) -> list[Report]:
    """Share the columns of results evenly among as few sheets as will do. Each sheet repeats all the other columns."""
    report = content.report
    (grid,) = content.grids
    results = [index for index, kind in enumerate(grid.shape) if kind in ("encounter", "square")]
    repeated = [index for index in range(len(grid.shape)) if index not in results]
    spare = content.paper.width - width_for([grid.needs[index] for index in repeated], "least", _SMALLEST)
    widest = max(width_for([grid.needs[index]], "least", _SMALLEST) for index in results)
    most_on_a_sheet = max(1, int(spare / widest))
    count = ceil(len(results) / most_on_a_sheet)
    cuts = [len(results) * part // count for part in range(count + 1)]

    parts = []
    for number, (start, stop) in enumerate(pairwise(cuts), 1):
        name = report.name
        if number > 1:
            name = joined([name, f"({number})"], " ")
        table = grid.table.with_columns(sorted(repeated + results[start:stop]))
        parts.append(replace(report, name=name, tables=[table]))
    return parts


def fitted(content: SheetContent) -> Fitted:
    """Lay the sheet out in the largest type that takes no more pages than a smaller would."""
    sizes = _sizes_that_fit(content)
    if content.row_count > _LONG_SHEET:
        sizes = [min(sizes[0], DEFAULT_SIZE)]
        if content.only_grid:
            # Its rows are written as they are made, and the printer breaks its pages.
            layout = SheetLayout(content, sizes[0], plain=can_be_plain(content.only_grid))
            return Fitted(layout, [layout.rows()])

    tried: list[tuple[SheetLayout, list[list[SheetRow]]]] = []
    # Where the width allows better, the smallest type is worth it only to keep to one page.
    for size in sorted({*sizes, _SMALLEST}, reverse=True):
        layout = SheetLayout(content, size)
        pages = paged(list(layout.rows()), layout.room)
        if len(pages) <= 1:
            return _filling_its_pages(layout, pages)
        if size in sizes:
            tried.append((layout, pages))
    layout, pages = min(tried, key=lambda attempt: len(attempt[1]))
    if content.report.bracket:
        return _filling_its_pages(layout, pages)
    return Fitted(layout, pages)


def _sizes_that_fit(content: SheetContent) -> list[int]:
    """Return the sizes of type in which the sheet is narrow enough, with the largest first."""
    at_ease = [size for size in _SIZES if content.fits("usual", size)]
    if at_ease:
        return at_ease
    if content.fits("least", _SMALL):
        return [_SMALL, _SMALLEST]
    return [_SMALLEST]


def _filling_its_pages(layout: SheetLayout, pages: list[list[SheetRow]]) -> Fitted:
    return Fitted(layout, [opened_out(page, layout.room) for page in pages])
