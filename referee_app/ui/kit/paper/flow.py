"""Lays one report's tables and tree out, down as many pages as they take."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt

from referee_app.language.i18n import Language, Words, joined, render, render_alone, text
from referee_app.reports.render.tree_parts import WHOLE_ROWS, named_parts
from referee_app.reports.report import Report, Tree
from referee_app.system.progress import Tick
from referee_app.ui.kit.paper.marks import CENTRE, LEFT, MARGIN, RIGHT, PaperPage, a4_size, ems_of, paragraph
from referee_app.ui.kit.paper.tables import USUAL_AIR, Measured, SetTable
from referee_app.ui.kit.paper.tree import tree_marks
from referee_app.values.tables import Table

_FOOTER = 12.0
# An event's name of so many characters is set in smaller type.
_LONG_EVENT_NAME = 50
_AIR_TO_SIGN = 1.7
# A group of rows stays together, unless it is taller than this share of a page, which would be left empty.
_LARGEST_KEPT_GROUP = 0.55
# A page that is filled no further than so many points has only its title, and is not left for the next.
_LARGEST_HEADING = 90

_TREE_TYPE = 19
# A tree with a name of more ems than this is cut into parts sooner, since the name needs height to wrap in.
_LONG_NAME = 16
_WHOLE_ROWS_WITH_LONG_NAMES = 54


class Arrangement(NamedTuple):
    """One way to set a report's tables. Without `air`, rows get the usual room above and below their words."""

    tables: Sequence[Measured]
    landscape: bool
    size: float
    air: float | None = None

    @property
    def folded(self) -> bool:
        return any(table.folded for table in self.tables)


def flow_pages(report: Report, language: Language, arrangement: Arrangement, tick: Tick) -> list[PaperPage]:
    return Flow(report, language, arrangement, tick, blank_tables=False).lay_out()


def count_pages(report: Report, language: Language, arrangement: Arrangement, tick: Tick) -> int:
    """Return how many pages `flow_pages` would give, which is much quicker to find than the pages themselves."""
    return len(Flow(report, language, arrangement, tick, blank_tables=True).lay_out())


def tree_parts(bracket: Tree, language: Language) -> list[tuple[object, Tree]]:
    """Return the name and tree of each page of a bracket."""
    if any(ems_of(render(line.name, language), False) > _LONG_NAME for line in bracket.lines):
        return [*named_parts(bracket, _WHOLE_ROWS_WITH_LONG_NAMES)]
    return [*named_parts(bracket, WHOLE_ROWS)]


def is_signed(table: Table) -> bool:
    """Return whether the table has a box in which to sign or write."""
    return any(column.kind == "box" for column in table.columns)


class Flow:
    """Puts each part of a report below the last, and begins a new page whenever one is full."""

    def __init__(
        self,
        report: Report,
        language: Language,
        arrangement: Arrangement,
        tick: Tick,
        *,
        blank_tables: bool,
        margin: float = MARGIN,
    ) -> None:
        self._report = report
        self._language = language
        self._arrangement = arrangement
        self._size = arrangement.size
        self._tick = tick
        self._blank_tables = blank_tables
        self._margin = margin
        self._pages: list[PaperPage] = []
        page_width, page_height = a4_size(landscape=arrangement.landscape)
        self._width = page_width - 2 * self._margin
        # The body of a page goes from below its titles to above its footer. The next part goes at `_y`.
        self._body_top = self._margin
        self._body_bottom = page_height - max(margin, MARGIN + _FOOTER)
        self._y = self._margin

    @property
    def _page(self) -> PaperPage:
        return self._pages[-1]

    def lay_out(self) -> list[PaperPage]:
        report = self._report
        self._new_page()
        for words in report.prose:
            self._paragraph(words, min(self._size + 1, 12))
            self._y += 0.5 * self._size
        for table in self._arrangement.tables:
            self._table(table)
        if report.bracket:
            self._bracket(report.bracket)
        for note in report.notes:
            self._paragraph(note, min(self._size, 8.5))
        if report.signatures:
            self._signatures()
        return self._pages

    def _signatures(self) -> None:
        self._make_room(40)
        self._y += 18
        blank = "_" * (60 // (len(self._report.signatures) + 1))
        places_to_sign = [joined([signer, blank], " ") for signer in self._report.signatures]
        self._paragraph(joined(places_to_sign, " " * 6), 10, align=RIGHT)

    def _new_page(self) -> None:
        self._pages.append(PaperPage(*a4_size(landscape=self._arrangement.landscape)))
        self._y = self._margin
        self._page_heading()
        self._body_top = self._y

    def _page_heading(self) -> None:
        report = self._report
        title = joined([report.name, report.status])
        long_name = len(render(report.event, self._language)) >= _LONG_EVENT_NAME
        if report.wall or report.bracket:
            # On a wall of one event's sheets, what tells them apart is their title.
            self._paragraph(report.event, 11 if long_name else 13, align=CENTRE)
            self._paragraph(title, max(16, min(1.3 * self._size, 26)), bold=True, align=CENTRE)
        else:
            self._paragraph(report.event, 12 if long_name else 17, bold=True, align=CENTRE)
            self._paragraph(title, 12, align=CENTRE)
        self._paragraph(report.details, 8.5, align=CENTRE)
        self._y += 6

    def _needs_new_page(self, height: float) -> bool:
        """Return whether something so tall lacks room here. On an empty page, another page would not help."""
        return self._y + height > self._body_bottom and self._y > self._body_top

    def _make_room(self, height: float) -> None:
        if self._needs_new_page(height):
            self._new_page()

    def _paragraph(self, words: object, size: float, *, bold: bool = False, align: Qt.AlignmentFlag = LEFT) -> None:
        shown = render_alone(words, self._language)
        if not shown:
            return
        mark = paragraph(self._margin, 0, self._width, shown, size, bold, align)
        # Titles and signatures, which are not set left, have had room made for them already.
        if align == LEFT:
            self._make_room(mark.area.height())
        mark.area.moveTop(self._y)
        self._page.marks.append(mark)
        self._y += mark.area.height() + 2

    def _table(self, measured: Measured) -> None:
        table = SetTable(measured, self._width, self._size, self._air_for(measured.table))
        self._make_room(table.heading.height + 5 * self._size)
        self._keep_whole(measured, table)
        self._caption(measured.table.caption)
        self._table_heading(table)

        row_count = len(measured.rows)
        group_starts = sorted(measured.table.breaks - {0})
        groups = {start: range(start, end) for start, end in pairwise([*group_starts, row_count])}
        for index in range(row_count):
            self._tick(index / row_count)
            height = table.row_height(index)
            room_needed = height
            if index in groups:
                group_height = sum(table.row_height(member) for member in groups[index])
                if group_height < _LARGEST_KEPT_GROUP * (self._body_bottom - self._body_top):
                    room_needed = group_height
            if self._needs_new_page(room_needed):
                self._new_page()
                self._table_heading(table)
            if not self._blank_tables:
                self._page.marks.extend(table.row_marks(index, table.row(index), self._margin, self._y))
            self._y += height

        self._y += 0.8 * min(self._size, 13)
        if not measured.rows:
            self._paragraph(text("None."), self._size)

    def _keep_whole(self, measured: Measured, table: SetTable) -> None:
        """Begin a new page for a square crosstable that would fit there, since half of one is hard to fill in."""
        if not any(column.kind == "square" for column in measured.table.columns):
            return
        room_for_a_caption = 3 * self._size
        height = room_for_a_caption + table.heading.height + sum(map(table.row_height, range(len(measured.rows))))
        has_title_above = self._y < self._body_top + _LARGEST_HEADING
        if height < self._body_bottom - self._body_top and not has_title_above:
            self._make_room(height)

    def _caption(self, words: Words) -> None:
        self._paragraph(words, self._size + 1, bold=True)

    def _air_for(self, table: Table) -> float:
        if self._arrangement.air is not None:
            return self._arrangement.air
        if is_signed(table):
            return _AIR_TO_SIGN
        return USUAL_AIR

    def _table_heading(self, table: SetTable) -> None:
        if not self._blank_tables:
            self._page.marks.extend(table.heading_marks(self._margin, self._y))
        self._y += table.heading.height

    def _bracket(self, bracket: Tree) -> None:
        """Give each part of the bracket a page. The report's notes will follow the last of them."""
        parts = tree_parts(bracket, self._language)
        # The first note says how to read the tree, so every part has it.
        legend = self._report.notes[:1]
        for index, (name, part) in enumerate(parts):
            self._tick(index / len(parts))
            if index == len(parts) - 1:
                self._tree(name, part, notes_below=len(self._report.notes))
            else:
                self._tree(name, part, notes_below=len(legend))
                for note in legend:
                    self._paragraph(note, 8.5)
                self._new_page()

    def _tree(self, name: object, tree: Tree, *, notes_below: int) -> None:
        self._paragraph(name, 13, bold=True)
        height = self._body_bottom - self._y - 8 - 14 * min(notes_below, 8)
        marks, bottom = tree_marks(tree, QRectF(self._margin, self._y, self._width, height), _TREE_TYPE, self._language)
        self._page.marks.extend(marks)
        self._y = bottom + 8
