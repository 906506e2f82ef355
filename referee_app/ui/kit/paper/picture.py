"""A report as one tall page, as wide as a phone."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from PySide6.QtCore import QRectF

from referee_app.language.i18n import Language, joined, render, render_alone, text
from referee_app.language.refusal import Refusal
from referee_app.reports.prose import Closing, Paragraph, lines_of_prose
from referee_app.reports.render.tree_parts import named_parts
from referee_app.reports.report import Report, Tree
from referee_app.system.progress import Tick, part_of, unwatched
from referee_app.ui.kit.paper.marks import PaperPage, Shade, Tone, paragraph
from referee_app.ui.kit.paper.tables import Measured, SetTable
from referee_app.ui.kit.paper.tree import tree_marks
from referee_app.values.tables import Table

# These are in points.
_WIDTH = 400.0
_EDGE = 14.0
_SIZE = 14.0
_ROUND_WIDTH = 170.0
# Chat programs refuse or blur a picture much taller than this, so a longer list goes on in a second column.
_MOST_ROWS = 210
_MOST_PIXELS = 60e6
_LONGEST_SIDE = 30_000


def picture_pages(reports: Sequence[Report], language: Language, tick: Tick = unwatched) -> list[PaperPage]:
    """Lay out one picture, or one for each part of a large bracket."""
    report = reports[0]
    if len(reports) > 1 or report.bracket is None:
        return [picture_page(reports, language, tick)]
    parts = named_parts(report.bracket)
    pages = []
    for index, (name, part) in enumerate(parts):
        part_report = replace(report, bracket=part, name=joined([report.name, name]))
        part_tick = part_of(tick, index / len(parts), (index + 1) / len(parts))
        pages.append(picture_page([part_report], language, part_tick))
    return pages


def picture_page(reports: Sequence[Report], language: Language, tick: Tick = unwatched) -> PaperPage:
    if len(reports) > 1 or reports[0].slips:
        raise Refusal(text("This is for paper, not for one picture. Save it as a PDF."))
    return _Picture(reports[0], language, tick).lay_out()


class _Picture:
    """Puts each part of a report below the last, on a page that ends where they do."""

    def __init__(self, report: Report, language: Language, tick: Tick) -> None:
        self._report = report
        self._language = language
        self._tick = tick
        self._tables = [Measured(table.essentials(), language) for table in report.all_tables]
        most_rows = max((len(table.rows) for table in self._tables), default=0)
        self._column_count = max(1, ceil(most_rows / _MOST_ROWS))
        self._column_width = self._width_needed()
        self._page = PaperPage(self._column_count * (self._column_width + _EDGE) + _EDGE, 0)
        self._text_width = self._page.width - 2 * _EDGE
        self._y = 0.0

    def _width_needed(self) -> float:
        if self._report.bracket:
            return _ROUND_WIDTH * len(self._report.bracket.titles)
        width = _WIDTH - 2 * _EDGE
        for table in self._tables:
            # Type shrinks by a fifth at most before the picture grows wider.
            width = max(width, 0.8 * _SIZE * sum(table.least))
        return width

    def lay_out(self) -> PaperPage:
        self._banner()
        tables = iter(self._tables)
        for block in self._report.blocks:
            if isinstance(block, Table):
                self._paragraph(block.caption, _SIZE, bold=True, tone="accent")
                self._table(next(tables))
            elif isinstance(block, Closing):
                # Nobody signs a picture.
                self._paragraph(joined(block.lines), _SIZE, bold=False, tone="ink")
            elif self._report.title:
                for words in lines_of_prose(block):
                    self._paragraph(words, _SIZE, bold=not isinstance(block, Paragraph), tone="ink")
        if self._report.bracket:
            self._bracket(self._report.bracket)
        self._paragraph(self._report.details, 10, bold=False, tone="muted")
        self._page.height = self._y + _EDGE / 2
        return self._page

    def _banner(self) -> None:
        event_name = render(self._report.event, self._language)
        report_name = render(joined([self._report.name, self._report.status]), self._language)
        event = paragraph(_EDGE, _EDGE, self._text_width, event_name, 21, bold=True)
        title = paragraph(_EDGE, event.area.bottom() + 2, self._text_width, report_name, 13)
        bottom = title.area.bottom() + _EDGE
        self._page.marks += [
            Shade(QRectF(0, 0, self._page.width, bottom), "banner"),
            event._replace(tone="on_banner"),
            title._replace(tone="on_banner"),
        ]
        self._y = bottom + 10

    def _paragraph(self, words: object, size: float, *, bold: bool, tone: Tone) -> None:
        mark = paragraph(_EDGE, self._y, self._text_width, render_alone(words, self._language), size, bold)
        self._page.marks.append(mark._replace(tone=tone))
        if mark.lines:
            self._y += mark.area.height() + 4

    def _table(self, measured: Measured) -> None:
        """Share the table's rows evenly among the picture's columns."""
        size = min(_SIZE, self._column_width / sum(measured.least))
        table = SetTable(measured, self._column_width, size, air=0.8)
        row_count = len(measured.rows)
        rows_a_column = max(1, ceil(row_count / self._column_count))
        # A table without rows still shows its heading.
        columns_used = max(1, ceil(row_count / rows_a_column))
        top = self._y
        for column in range(columns_used):
            left = _EDGE + column * (self._column_width + _EDGE)
            self._page.marks += table.heading_marks(left, top)
            y = top + table.heading.height
            first_row = column * rows_a_column
            for index in range(first_row, min(first_row + rows_a_column, row_count)):
                self._tick(index / row_count)
                row = table.row(index)
                self._page.marks += table.row_marks(index, row, left, y)
                y += row.height
            self._y = max(self._y, y + 12)

    def _bracket(self, bracket: Tree) -> None:
        area = QRectF(_EDGE, self._y, self._column_width, 17 * bracket.rows + 60)
        marks, bottom = tree_marks(bracket, area, _SIZE, self._language)
        self._page.marks += marks
        self._y = bottom + 12


def pixels_a_point(page: PaperPage) -> float:
    """Return 3, which makes the usual picture 1,200 pixels wide, or as near it as memory and the format allow."""
    memory_allows: float = (_MOST_PIXELS / page.width / page.height) ** 0.5
    scale = min(3.0, memory_allows, _LONGEST_SIDE / max(page.width, page.height))
    if scale < 0.8:
        raise Refusal(text("This is too long for one picture. Save it as a PDF."))
    return scale
