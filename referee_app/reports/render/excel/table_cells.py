"""A table as rows of styled cells."""

from collections.abc import Iterator, Sequence

from referee_app.reports.render.excel.grid import Grid, GridColumn
from referee_app.reports.render.excel.measuring import LEADING, lines_of
from referee_app.reports.render.excel.sheet_rows import Opening, PlacedCell, SheetRow, Value
from referee_app.reports.render.excel.styles import (
    BOX,
    CUT_LINE,
    FAINT_LINE,
    GREY,
    GROUP_LINE,
    SIGNED_FORMAT,
    Stroke,
    Style,
    header_style,
)
from referee_app.values.tables import DIAGONAL


def row_height(values: Sequence[Value], widths: Sequence[float], size: float) -> float:
    """Return the height of a table's row, in which the longest text shows whole."""
    lines = 1
    for value, width in zip(values, widths, strict=True):
        if isinstance(value, str):
            lines = max(lines, lines_of(value, width, size))
    return height_for_lines(lines, size)


def height_for_lines(lines: int, size: float) -> float:
    return lines * size * LEADING + 3


class StyledTable:
    """A table in one size of type. For each of its columns, `places` has the sheet's columns that it takes."""

    def __init__(self, grid: Grid, places: Sequence[range], widths: Sequence[float], size: float) -> None:
        self._grid = grid
        self._places = places
        self._widths = widths
        self._size = size

    def header(self) -> list[SheetRow]:
        """Return one row of titles, or two where a crosstable's rounds each have several columns."""
        style = header_style(self._size)
        line_height = self._size * LEADING
        lines = 1
        titles: list[PlacedCell] = []
        for column, place, width in zip(self._grid.columns, self._places, self._widths, strict=True):
            lines = max(lines, lines_of(column.title, width, self._size))
            titles.append(PlacedCell(place.start, column.title, style, len(place)))
        if not self._grid.round_titles:
            return [SheetRow(lines * line_height + 6, titles)]

        upper: list[PlacedCell] = []
        lower: list[PlacedCell] = []
        for indexes, round_title in self._grid.round_titles.items():
            in_round = [titles[index] for index in indexes]
            upper.append(PlacedCell(in_round[0].column, round_title, style, sum(title.span for title in in_round)))
            lower += in_round
        upper += [title._replace(depth=2) for title in titles if title not in lower]
        return [SheetRow(line_height + 4, upper), SheetRow(max(lines - 1, 1) * line_height + 4, lower)]

    def body(self, header: Sequence[SheetRow]) -> Iterator[SheetRow]:
        """Yield the rows. A page that begins among them repeats the `header`."""
        styles_below = {
            line: [self._style(column, line) for column in self._grid.columns]
            for line in (FAINT_LINE, GROUP_LINE, CUT_LINE)
        }
        for index, values in enumerate(self._grid.rows()):
            styles = styles_below[self._line_above(index)]
            cells: list[PlacedCell] = []
            for value, style, place, kind in zip(values, styles, self._places, self._grid.shape, strict=True):
                if kind == "square" and value == DIAGONAL:
                    style = style._replace(bold=False, colour=GREY, fill=GREY)
                cells.append(PlacedCell(place.start, value, style, len(place)))
            height = row_height(values, self._widths, self._size)
            yield SheetRow(height, cells, self._opening(index), header, ruled=True)

    def _style(self, column: GridColumn, line_above: Stroke) -> Style:
        style = Style(self._size, bold=column.strong, edges=BOX._replace(top=line_above))
        if column.kind == "text":
            return style._replace(horizontal="left")
        if column.kind == "signed":
            return style._replace(number_format=SIGNED_FORMAT)
        return style

    def _line_above(self, index: int) -> Stroke:
        if index in self._grid.table.cuts:
            return CUT_LINE
        if index in self._grid.table.breaks:
            return GROUP_LINE
        return FAINT_LINE

    def _opening(self, index: int) -> Opening:
        table = self._grid.table
        # Neither the first row nor the last is left alone on a page.
        if index < 2 or index == len(table.rows) - 1:
            return "never"
        if index in table.breaks:
            return "gladly"
        return "if need be"
