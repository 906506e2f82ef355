"""Score slips, two to an A4 page. One for many deals takes a page or more, and one for many players lies sideways."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from PySide6.QtCore import QRectF, Qt

from referee_app.language.i18n import Language, render, text
from referee_app.reports.report import Report, Slip
from referee_app.ui.kit.paper.marks import (
    A4,
    CENTRE,
    LEADING,
    LEFT,
    MARGIN,
    RIGHT,
    Mark,
    PaperPage,
    a4_size,
    across,
    dashes,
    ems_of,
    fitted,
    frame,
)
from referee_app.ui.kit.paper.tables import Measured, SetTable

_PAGE_WIDTH, _PAGE_HEIGHT = A4
_WIDTH = _PAGE_WIDTH - 2 * MARGIN
_UPPER_TOP = MARGIN
# The lower slip sits higher on its half, above the page's footer.
_LOWER_TOP = _PAGE_HEIGHT / 2 + 11
_NUMBER_WIDTH = 76
_DEALS_SIZE = 8.5
_RESULT_HEIGHT = 32

# These are the height of the table of deals, and how many deals can be written in it by hand.
_HALF_PAGE_HEIGHT = 200.0
_HALF_PAGE_ROWS = 12
_WHOLE_PAGE_HEIGHT = _HALF_PAGE_HEIGHT + _LOWER_TOP - _UPPER_TOP
_WHOLE_PAGE_ROWS = 32
_SIDEWAYS_WIDTH = _PAGE_HEIGHT - 2 * MARGIN
_SIDEWAYS_HEIGHT = 340.0
_SIDEWAYS_ROWS = 21


def slip_pages(report: Report, language: Language) -> Iterator[PaperPage]:
    event = render(report.event, language)
    if any(_is_too_wide(slip, language) for slip in report.slips):
        for slip in report.slips:
            for part in _in_parts(slip, _SIDEWAYS_ROWS):
                layout = _SlipLayout(part, _UPPER_TOP, language, _SIDEWAYS_WIDTH)
                yield PaperPage(*a4_size(landscape=True), layout.marks(event, _SIDEWAYS_HEIGHT))
        return
    longest = max(report.slips, key=lambda slip: len(slip.deals.rows))
    # Without sides, the last row is for the final figures, and has the room that those of two sides would take.
    deals = len(longest.deals.rows) - (0 if longest.sides else 1)
    if deals > _HALF_PAGE_ROWS:
        for slip in report.slips:
            for part in _in_parts(slip, _WHOLE_PAGE_ROWS):
                yield PaperPage(*A4, _SlipLayout(part, _UPPER_TOP, language).marks(event, _WHOLE_PAGE_HEIGHT))
        return
    for start in range(0, len(report.slips), 2):
        page = PaperPage(*A4)
        page.marks += dashes(MARGIN / 2, _PAGE_HEIGHT / 2, _PAGE_WIDTH - MARGIN, 0.6, "rule")
        for slip, top in zip(report.slips[start : start + 2], (_UPPER_TOP, _LOWER_TOP), strict=False):
            page.marks += _SlipLayout(slip, top, language).marks(event, _HALF_PAGE_HEIGHT)
        yield page


def _is_too_wide(slip: Slip, language: Language) -> bool:
    """Say whether a slip has too many players' columns to write in on an upright page."""
    if slip.sides:
        return False
    return _DEALS_SIZE * sum(Measured(slip.deals, language).least) > _WIDTH


def _in_parts(slip: Slip, most_rows: int) -> Iterator[Slip]:
    """Share a slip's deals evenly among as few pages as hold them."""
    rows = slip.deals.rows
    page_count = ceil(len(rows) / most_rows)
    rows_a_page = ceil(len(rows) / page_count)
    for start in range(0, len(rows), rows_a_page):
        breaks = frozenset(row - start for row in slip.deals.breaks)
        yield replace(slip, deals=replace(slip.deals, rows=rows[start : start + rows_a_page], breaks=breaks))


class _SlipLayout:
    """Lays out one slip. Its methods measure from the slip's own top left corner."""

    def __init__(self, slip: Slip, top: float, language: Language, width: float = _WIDTH) -> None:
        self._width = width
        self._slip = slip
        self._top = top
        self._language = language
        self._marks: list[Mark] = []

    def marks(self, event: str, deals_height: float) -> list[Mark]:
        self._write(self._area(0, 0, self._width * 0.64, 18), event, 12, bold=True)
        self._write(
            self._area(self._width * 0.65, 0, self._width * 0.35, 18), self._slip.round, 12, bold=True, align=RIGHT
        )
        if self._slip.sides:
            self._table_and_sides()
            below_result = self._deals(83, deals_height) + _RESULT_HEIGHT
            self._result(below_result - 26)
        else:
            self._table_of_individuals()
            # The final figures are the last row of the deals, which so take the result's room too.
            below_result = self._deals(83, deals_height + _RESULT_HEIGHT)
        self._signatures(below_result + 10)
        self._write(self._area(0, below_result + 27, self._width, 27), self._slip.small_print, 8.8)
        return self._marks

    def _area(self, left: float, y: float, width: float, height: float) -> QRectF:
        return QRectF(MARGIN + left, self._top + y, width, height)

    def _write(
        self, area: QRectF, words: object, size: float, *, bold: bool = False, align: Qt.AlignmentFlag = LEFT
    ) -> None:
        self._marks.append(fitted(area, render(words, self._language), size, bold, align))

    def _table_number(self, left: float) -> None:
        """Frame the head of the slip, and put the table's number in a box within it."""
        self._marks += frame(self._area(0, 21, self._width, 56))
        self._marks += frame(self._area(left, 21, _NUMBER_WIDTH, 56), 1.6)
        self._write(self._area(left, 23, _NUMBER_WIDTH, 11), text("Table"), 8, align=CENTRE)
        number = str(self._slip.table or "")
        self._write(self._area(left + 3, 30, _NUMBER_WIDTH - 6, 47), number, 36, bold=True, align=CENTRE)

    def _table_of_individuals(self) -> None:
        """The players' names head their columns, so the head of the slip says how to fill those in."""
        self._table_number(0)
        left = _NUMBER_WIDTH + 10
        advice = text(
            "The players' columns are in playing order, from seat 1. “{finals}” go in the last row.",
            finals=self._slip.final,
        )
        self._write(self._area(left, 26, self._width - left - 7, 24), self._slip.question, 14, bold=True)
        self._write(self._area(left, 52, self._width - left - 7, 20), advice, 9)

    def _table_and_sides(self) -> None:
        """Put the table's number between the two sides."""
        side_width = (self._width - _NUMBER_WIDTH) / 2
        self._table_number(side_width)
        left_pair, right_pair = self._slip.sides
        for pair, left, align in ((left_pair, 7, LEFT), (right_pair, self._width - side_width + 7, RIGHT)):
            self._write(self._area(left, 23, side_width - 14, 11), pair.seats, 8.5, align=align)
            self._write(self._area(left, 34, side_width - 14, 27), pair.name, 16, bold=True, align=align)
            self._write(self._area(left, 61, side_width - 14, 15), pair.detail, 9, align=align)

    def _deals(self, y: float, height: float) -> float:
        """Spread the table of deals over this height, and return where it ends."""
        measured = Measured(self._slip.deals, self._language)
        size = _DEALS_SIZE
        if not self._slip.sides:
            size = min(size, self._width / sum(measured.least))
        heading_height = SetTable(measured, self._width, size, most_lines=2).heading.height
        row_height = (height - heading_height) / len(measured.rows)
        table = SetTable(measured, self._width, size, air=row_height / size - LEADING, most_lines=2)
        self._marks += table.heading_marks(MARGIN, self._top + y)
        y += heading_height
        for index in range(len(measured.rows)):
            row = table.row(index)
            self._marks += table.row_marks(index, row, MARGIN, self._top + y)
            y += row.height
        return y

    def _result(self, y: float) -> None:
        self._write(self._area(0, y, 62, 26), self._slip.final, 10.5, bold=True)
        for left, side in ((64, text("N-S")), (140, text("E-W"))):
            self._write(self._area(left, y, 26, 26), side, 9, align=RIGHT)
            self._marks += frame(self._area(left + 30, y, 42, 26), 1.2)
        self._write(self._area(224, y, self._width - 224, 26), self._slip.question, 9.5, align=RIGHT)

    def _signatures(self, y: float) -> None:
        """Give each signer an equal share of the width, with a line to sign on after the words."""
        gap = 10
        share = (self._width + gap) / len(self._slip.signatures)
        for index, signer in enumerate(self._slip.signatures):
            left = index * share
            words_width = 9 * ems_of(render(signer, self._language), False) + 3
            self._write(self._area(left, y, words_width, 14), signer, 9)
            line_length = share - words_width - gap
            self._marks.append(across(MARGIN + left + words_width, self._top + y + 13, line_length, 0.5))
