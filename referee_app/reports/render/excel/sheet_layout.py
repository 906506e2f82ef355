"""What one sheet holds, and its rows and columns in one size of type. Lengths are in points."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from referee_app.language.i18n import Language, Words, joined, render, text
from referee_app.reports.prose import Block, Closing, Paragraph, lines_of_prose
from referee_app.reports.render.excel.grid import Grid
from referee_app.reports.render.excel.measuring import (
    DEFAULT_SIZE,
    LEADING,
    Ease,
    Need,
    lines_of,
    shared_out,
    width_for,
)
from referee_app.reports.render.excel.plain_table import PlainTable
from referee_app.reports.render.excel.sheet_rows import PlacedCell, SheetRow, height_of
from referee_app.reports.render.excel.styles import Style, caption_style, prose_style, signature_style, title_style
from referee_app.reports.render.excel.table_cells import StyledTable
from referee_app.reports.render.excel.tree_cells import TreeCells, tree_needs, tree_sections
from referee_app.reports.report import Report, Tree
from referee_app.values.tables import Table


class Paper(NamedTuple):
    """The room on A4 within its margins, less a little for a printer's own rounding."""

    orientation: str
    width: float
    height: float


PORTRAIT = Paper("portrait", 530, 745)
LANDSCAPE = Paper("landscape", 775, 508)
_HEADING_HEIGHT = 48
_ROOM_FOR_A_SEAL = 40


class SheetContent:
    """A report that is to be one sheet, with its tables rendered and measured. `spread` is as for a `Grid`."""

    def __init__(self, report: Report, language: Language, paper: Paper, *, spread: bool = True) -> None:
        self.report = report
        self.language = language
        self.paper = paper
        self.grids = [Grid(table, language, spread=spread) for table in report.all_tables]
        self.row_count = sum(len(table.rows) for table in report.all_tables)
        # A table that comes straight after the heading, and alone, keeps its header in view and on every page.
        self.only_grid: Grid | None = None
        if len(self.grids) == 1 and not (report.body or report.bracket or report.all_tables[0].caption):
            self.only_grid = self.grids[0]
        # Tables of one shape line up, so they share their needs.
        self.needs_by_shape: dict[tuple[str, ...], list[Need]] = {}
        for grid in self.grids:
            so_far = self.needs_by_shape.get(grid.shape, grid.needs)
            self.needs_by_shape[grid.shape] = [a.enough_for(b) for a, b in zip(grid.needs, so_far, strict=True)]

    def tree_parts(self, size: float) -> list[Tree]:
        if self.report.bracket is None:
            return []
        return tree_sections(self.report.bracket, size, self.paper.height - _HEADING_HEIGHT)

    def fits(self, ease: Ease, size: float) -> bool:
        """Say whether every table, and the bracket, is narrow enough for the paper."""
        all_needs = list(self.needs_by_shape.values())
        if self.report.bracket:
            all_needs.append(tree_needs(self.tree_parts(size), self.language))
        return all(width_for(needs, ease, size) <= self.paper.width for needs in all_needs)


class SheetLayout:
    """A sheet in one size of type. Every page begins with the rows in `top`, and `room` is the height that they leave.

    If `plain`, the sheet's only table is a `PlainTable`. Its type cannot be other than the default size,
    so for a smaller size the sheet is made wider instead, and the printer scales it down to the same effect.
    """

    def __init__(self, content: SheetContent, size: float, *, plain: bool = False) -> None:
        self._content = content
        self._report = content.report
        self.size = size
        self._width = content.paper.width
        if plain:
            self.size = DEFAULT_SIZE
            self._width = round(self._width * DEFAULT_SIZE / size)

        self._table_widths = {
            shape: shared_out(needs, self.size, self._width) for shape, needs in content.needs_by_shape.items()
        }
        self._tree_parts = content.tree_parts(self.size)
        self._tree_widths: list[float] = []
        if self._tree_parts:
            self._tree_widths = shared_out(tree_needs(self._tree_parts, content.language), self.size, self._width)

        # The sheet has a column's edge wherever any table has one, or the tree.
        edges = {0, round(self._width)}
        for widths in (*self._table_widths.values(), self._tree_widths):
            edges.update(_edges_of(widths))
        self._edges = sorted(edges)
        self.column_widths = [right - left for left, right in pairwise(self._edges)]

        self.top = self._heading()
        self.plain_table: PlainTable | None = None
        if content.only_grid:
            self.top += self._styled_table(content.only_grid).header()
            if plain:
                self.plain_table = PlainTable(content.only_grid, self._table_widths[content.only_grid.shape])
        self.room = content.paper.height - height_of(self.top)

    def rows(self) -> Iterator[SheetRow]:
        """Yield everything that comes below `top`."""
        if self._report.cover:
            yield from self._cover()
        grids = iter(self._content.grids)
        for block in self._report.blocks:
            if isinstance(block, Table):
                yield from self._table(next(grids))
            else:
                yield from self._prose(block)
        for part in self._tree_parts:
            yield from self._tree(part)
        yield from self._ending()

    def _heading(self) -> list[SheetRow]:
        report = self._report
        if report.cover:
            return []
        subtitle = joined([report.name, report.status, report.details])
        return [self._paragraph(report.event, title_style(16)), self._paragraph(subtitle, Style(10)), SheetRow(4)]

    def _cover(self) -> Iterator[SheetRow]:
        report = self._report
        yield SheetRow(self.room / 5)
        yield self._paragraph(report.event, title_style(26))
        yield SheetRow(24)
        yield self._paragraph(report.name, title_style(32))
        yield SheetRow(24)
        for words in (report.status, report.details):
            if words:
                yield self._paragraph(words, Style(14))

    def _prose(self, block: Block) -> Iterator[SheetRow]:
        if isinstance(block, Closing):
            yield SheetRow(_ROOM_FOR_A_SEAL)
            for words in lines_of_prose(block):
                yield self._paragraph(words, signature_style(self.size))
            return
        if self._report.cover:
            style = Style(self.size)
        elif isinstance(block, Paragraph):
            style = prose_style(self.size)
        else:
            style = caption_style(self.size + 1)
        for words in lines_of_prose(block):
            yield self._paragraph(words, style)._replace(opens="if need be")

    def _table(self, grid: Grid) -> Iterator[SheetRow]:
        table = self._styled_table(grid)
        if self.plain_table:
            yield from self.plain_table.body()
        elif self._content.only_grid:
            # Its header is in `top`.
            yield from table.body(header=[])
        else:
            header = table.header()
            above = list(header)
            if grid.table.caption:
                above.insert(0, self._paragraph(grid.table.caption, caption_style(self.size + 1)))
            above[0] = above[0]._replace(opens="gladly")
            yield from above
            yield from table.body(header)
        if not grid.table.rows:
            yield self._paragraph(text("None."), prose_style(self.size))
        yield SheetRow(6)

    def _styled_table(self, grid: Grid) -> StyledTable:
        widths = self._table_widths[grid.shape]
        return StyledTable(grid, self._places(widths), widths, self.size)

    def _tree(self, part: Tree) -> Iterator[SheetRow]:
        places = self._places(self._tree_widths)
        for row in TreeCells(part, self._content.language, self._tree_widths, self.size).rows(self.room):
            yield _in_sheet_columns(row, places)

    def _ending(self) -> Iterator[SheetRow]:
        report = self._report
        # Small print is two points smaller, but is not made smaller than 9.
        small = max(self.size - 2, min(self.size, 9))
        for index, note in enumerate(report.notes):
            row = self._paragraph(note, prose_style(small))
            # The first two notes stay with the table that they explain.
            if index >= 2:
                row = row._replace(opens="if need be")
            yield row
        if report.signatures:
            blanks = [joined([signer, "_" * 18], " ") for signer in report.signatures]
            yield SheetRow(12)
            yield self._paragraph(joined(blanks, " " * 8), signature_style(small))

    def _paragraph(self, words: Words, style: Style) -> SheetRow:
        """Return a row with one cell across the whole sheet."""
        value = render(words, self._content.language)
        height = lines_of(value, self._width, style.size) * style.size * LEADING + 4
        return SheetRow(height, [PlacedCell(1, value or None, style, span=len(self.column_widths))])

    def _places(self, widths: Sequence[float]) -> list[range]:
        """Return, for each of a table's or a tree's columns, the sheet's columns that it takes."""
        starts = [self._edges.index(edge) + 1 for edge in _edges_of(widths)]
        return [range(start, stop) for start, stop in pairwise(starts)]


def _edges_of(widths: Sequence[float]) -> list[int]:
    return [round(edge) for edge in accumulate(widths, initial=0)]


def _in_sheet_columns(row: SheetRow, places: Sequence[range]) -> SheetRow:
    """Move a row from the tree's own columns to the sheet's, which a table above the tree may have divided."""
    cells = []
    for cell in row.cells:
        first = cell.column - 1
        span = sum(len(place) for place in places[first : first + cell.span])
        cells.append(cell._replace(column=places[first].start, span=span))
    return row._replace(cells=cells, header=[_in_sheet_columns(above, places) for above in row.header])
