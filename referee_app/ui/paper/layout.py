"""Lays a report out on A4 pages, in points. Text shrinks or wraps, but is never cut."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QTextLayout, QTextOption

from referee_app.i18n import Language, joined, render, render_alone, text
from referee_app.reports.bracket import pages_of
from referee_app.reports.plain_text import printable
from referee_app.reports.report import Bracket, Column, Line, Report, Table
from referee_app.ui import fonts

A4 = (595.0, 842.0)
MARGIN = 34.0
LEADING = 1.3
# Fonts come in whole pixels, so all text is measured and drawn at this size and then scaled.
# From 64 pixels up Qt no longer emboldens a font that has no bold of its own.
EM = 60
_PADDING = 0.42
_FOOTER = 18.0
_WRAP_BEYOND = 11.0
_ROUNDS_ACROSS = 9
_ONE_PAGE_ROWS = 64
_TREE_ROWS = 96
# The page is turned sideways only for type this much larger.
_WORTH_TURNING = 1.3
_LEFT, _CENTRE = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter


class Words(NamedTuple):
    area: QRectF
    lines: Sequence[str]
    size: float
    bold: bool = False
    align: Qt.AlignmentFlag = _LEFT


class Shade(NamedTuple):
    """A filled rectangle: rules are thin ones."""

    area: QRectF
    grey: int


Page = list[Words | Shade]


@dataclass
class Pages:
    landscape: bool
    pages: list[Page] = field(default_factory=list)

    @property
    def size(self) -> tuple[float, float]:
        return (A4[1], A4[0]) if self.landscape else A4


@cache
def paper_font(bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = QFont(fonts.paper_family())
    font.setPixelSize(EM)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Ligatures and the like have no character of their own, which would spoil a search in the PDF.
    font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
    return font, QFontMetricsF(font)


def _ems(words: str, bold: bool) -> float:
    return paper_font(bold)[1].horizontalAdvance(words) / EM


def _wrapped(words: str, ems: float, bold: bool) -> list[str]:
    layout = QTextLayout(words, paper_font(bold)[0])
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    units, lines = words.encode("utf-16-le"), []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(ems * EM)
        start = 2 * line.textStart()
        lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le").strip())
    layout.endLayout()
    return lines


class _Measured:
    """A table's cells as text, with their widths in ems."""

    def __init__(self, table: Table, language: Language) -> None:
        self.table = table
        self.titles = [render_alone(column.title, language) for column in table.columns]
        self.rows = [
            [printable(column.show(cell, language)) for column, cell in zip(table.columns, row, strict=True)]
            for row in table.rows
        ]
        self.ems = cache(_ems)
        self.wanted, self.least = [], []
        for index, (column, title) in enumerate(zip(table.columns, self.titles, strict=True)):
            widest = max((self.ems(row[index], column.strong) for row in self.rows), default=0.0)
            heading = max(_ems(word, True) for word in [*title.split(), ""])
            self.wanted.append(max(widest, _ems(title, True)) + 2 * _PADDING)
            self.least.append(
                max(min(widest, _WRAP_BEYOND) if column.kind == "text" else widest, heading) + 2 * _PADDING
            )

    def widths(self, room: float) -> list[float]:
        """Columns get what they need, the modest ones first; what is left over is shared out."""
        widths = list(self.least)
        order = sorted(range(len(widths)), key=lambda index: self.wanted[index] - widths[index])
        for done, index in enumerate(order):
            widths[index] += min(self.wanted[index] - widths[index], max(room - sum(widths), 0) / (len(order) - done))
        return [width * room / sum(widths) for width in widths]


def _in_blocks(table: Table) -> Iterator[Table]:
    """A crosstable of many rounds is printed as several, each with the names and totals."""
    rounds = [index for index, column in enumerate(table.columns) if column.kind in ("encounter", "square")]
    across = _ROUNDS_ACROSS * (2 if rounds and table.columns[rounds[0]].kind == "square" else 1)
    for start in range(0, len(rounds) or 1, across):
        left_out = set(rounds) - set(rounds[start : start + across])
        yield table.with_columns([index for index in range(len(table.columns)) if index not in left_out])


def lay_out(report: Report, language: Language) -> Pages:
    """The largest type that gives one page; failing that, a size that is good to read."""
    tables = [_Measured(block, language) for table in report.tables for block in _in_blocks(table)]
    if report.bracket:
        return _Flow(report, tables, language, report.bracket.rows < 40, 10).made
    ems = max(sum(table.least) for table in tables)

    def options(sizes: Sequence[float]) -> list[tuple[bool, float]]:
        fitting = [(bool(turned), size) for turned in (0, 1) for size in sizes if size * ems <= A4[turned] - 2 * MARGIN]
        return sorted(fitting, key=lambda option: option[1] / (_WORTH_TURNING if option[0] else 1), reverse=True)

    if sum(len(table.rows) for table in tables) <= _ONE_PAGE_ROWS:
        for landscape, size in options((13, 12, 11, 10, 9.5, 9, 8.5, 8, 7.5, 7)):
            if len((made := _Flow(report, tables, language, landscape, size).made).pages) == 1:
                return made
    landscape, size = next(iter(options((10, 9, 8))), (True, (A4[1] - 2 * MARGIN) / ems))
    return _Flow(report, tables, language, landscape, size).made


class _Flow:
    def __init__(
        self, report: Report, tables: Sequence[_Measured], language: Language, landscape: bool, size: float
    ) -> None:
        self.made = Pages(landscape)
        self._report, self._language, self._size = report, language, size
        self._width = self.made.size[0] - 2 * MARGIN
        self._floor = self.made.size[1] - MARGIN - _FOOTER
        self._new_page()
        for table in tables:
            self._table(table)
        if report.bracket:
            self._bracket(report.bracket)
        for note in report.notes:
            self._paragraph(note, min(size, 8.5))
        self._signatures()
        self._footers()

    def _new_page(self) -> None:
        self._page: Page = []
        self.made.pages.append(self._page)
        self._y = MARGIN
        report = self._report
        self._paragraph(report.event, 17 if len(render(report.event, self._language)) < 50 else 12, True, _CENTRE)
        self._paragraph(joined([report.name, report.status]), 12, False, _CENTRE)
        self._paragraph(report.details, 8.5, False, _CENTRE)
        self._y += 6
        self._top = self._y

    def _make_room(self, height: float) -> bool:
        if turned := self._y + height > self._floor and self._y > self._top:
            self._new_page()
        return turned

    def _paragraph(self, words: object, size: float, bold: bool = False, align: Qt.AlignmentFlag = _LEFT) -> None:
        if shown := printable(render(words, self._language)):
            lines = _wrapped(shown, self._width / size, bold)
            height = len(lines) * size * LEADING
            if align == _LEFT:
                self._make_room(height)
            self._page.append(Words(QRectF(MARGIN, self._y, self._width, height), lines, size, bold, align))
            self._y += height + 2

    def _table(self, measured: _Measured) -> None:
        size, table = self._size, measured.table
        widths = measured.widths(self._width / size)
        headings = [Column(column.title, column.kind, True) for column in table.columns]

        def broken(cells: Sequence[str], columns: Sequence[Column]) -> tuple[list[list[str]], float]:
            lines = [
                [cell]
                if measured.ems(cell, column.strong) <= width - 2 * _PADDING + 0.01
                else _wrapped(cell, width - 2 * _PADDING, column.strong)
                for cell, column, width in zip(cells, columns, widths, strict=True)
            ]
            return lines, (max(map(len, lines)) * LEADING + 0.62) * size

        def draw(lines: list[list[str]], height: float, columns: Sequence[Column]) -> None:
            x = MARGIN
            for cell, column, width in zip(lines, columns, widths, strict=True):
                area = QRectF(x + _PADDING * size, self._y, (width - 2 * _PADDING) * size, height)
                if cell != [""]:
                    self._page.append(
                        Words(
                            area,
                            cell,
                            size,
                            column.strong,
                            _LEFT if column.kind in ("text", "encounter") else _CENTRE,
                        )
                    )
                x += width * size
            self._y += height

        def header() -> None:
            self._page.append(Shade(QRectF(MARGIN, self._y, self._width, titles[1]), 232))
            self._rule(0.9, 0)
            draw(*titles, headings)
            self._rule(0.6, 0)

        titles = broken(measured.titles, headings)
        self._make_room(titles[1] + 5 * size)
        self._paragraph(table.caption, size + 1, True)
        header()
        for index, cells in enumerate(measured.rows):
            lines, height = broken(cells, table.columns)
            if self._make_room(height):
                header()
            draw(lines, height, table.columns)
            heavy = index + 1 in table.breaks or index + 1 == len(measured.rows)
            self._rule(*((0.6, 0) if heavy else (0.3, 150)))
            if index + 1 in table.cuts:
                self._page += [
                    Shade(QRectF(MARGIN + x, self._y - 0.6, 5, 1.2), 0) for x in range(0, int(self._width) - 4, 8)
                ]
        self._y += 0.8 * size
        if not measured.rows:
            self._paragraph(text("None."), size)

    def _bracket(self, bracket: Bracket) -> None:
        width = self._width / len(bracket.titles)
        for index, rows in enumerate(pages_of(bracket, _TREE_ROWS)):
            if index:
                self._new_page()
            for at, title in enumerate(bracket.titles):
                area = QRectF(MARGIN + at * width + 1, self._y, width - 2, 16)
                self._page += [Shade(area, 232), Words(area, [render(title, self._language)], 9, True, _CENTRE)]
            top = self._y + 26
            pitch = min(20.0, (self._floor - top - 12 - 14 * min(len(self._report.notes), 8)) / len(rows))
            size = min(10.0, 1.1 * pitch)
            for line in (*bracket.lines, *bracket.captions):
                if line.row in rows:
                    self._tree_line(
                        line,
                        QRectF(
                            MARGIN + line.column * width, top + (line.row - rows.start - 1) * pitch, width, 2 * pitch
                        ),
                        size,
                        line not in bracket.captions,
                    )
            for fork in bracket.forks:
                first, last = max(fork.top + 1, rows.start), min(fork.bottom + 1, rows.stop)
                if first < last:
                    self._page.append(
                        Shade(
                            QRectF(
                                MARGIN + (fork.column + 1) * width - 0.3,
                                top + (first - rows.start) * pitch,
                                0.6,
                                (last - first) * pitch,
                            ),
                            0,
                        )
                    )
            self._y = top + len(rows) * pitch + 8

    def _tree_line(self, line: Line, room: QRectF, size: float, ruled: bool) -> None:
        """A name that is too long for its line shrinks, and then takes two."""
        name, score = printable(render(line.name, self._language)), _ems(line.score, line.won) * size + 6
        seed = 1.9 * size if ruled else 0
        space, small = room.width() - seed - score, size
        while len(lines := _wrapped(name, space / small, line.won)) > (
            1 if small > 0.75 * size else room.height() // (small * LEADING)
        ):
            small *= 0.93
        base = QRectF(room.left(), room.bottom() - size * LEADING - 1, room.width() - 3, size * LEADING)
        height = len(lines) * small * LEADING
        self._page += [
            Words(
                QRectF(base.left(), base.top(), seed, base.height()), [str(line.seed or "")], 0.8 * size, False, _CENTRE
            ),
            Words(
                QRectF(room.left() + seed, base.bottom() - height, space, height), lines, small, line.won or not ruled
            ),
            Words(base, [line.score], size, line.won, Qt.AlignmentFlag.AlignRight),
            *([Shade(QRectF(room.left(), room.bottom() - 0.3, room.width(), 0.6), 0)] if ruled else []),
        ]

    def _rule(self, thickness: float, grey: int) -> None:
        self._page.append(Shade(QRectF(MARGIN, self._y - thickness / 2, self._width, thickness), grey))

    def _signatures(self) -> None:
        if lines := self._report.signatures:
            self._make_room(40)
            self._y += 18
            self._paragraph(
                joined((joined([line, "_" * 22], " ") for line in lines), " " * 8),
                10,
                False,
                Qt.AlignmentFlag.AlignRight,
            )

    def _footers(self) -> None:
        area = QRectF(MARGIN, self._floor + 6, self._width, 12)
        printed = render(text("Printed {time}", time=f"{datetime.now():%Y-%m-%d %H:%M}"), self._language)
        for number, page in enumerate(self.made.pages, 1):
            count = render(text("Page {page} of {pages}", page=number, pages=len(self.made.pages)), self._language)
            page += [Words(area, [printed], 8), Words(area, [count], 8, False, Qt.AlignmentFlag.AlignRight)]
