"""A report's table as marks, at any size of type."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRectF

from referee_app.language.i18n import Language, render_alone
from referee_app.language.printable import printable
from referee_app.ui.kit.paper.marks import (
    CENTRE,
    LEADING,
    LEFT,
    Mark,
    Shade,
    TextMark,
    across,
    dashes,
    ems_of,
    fitted,
    upright,
    wrapped_names,
)
from referee_app.values.tables import DIAGONAL, Column, Table

# These lengths are in ems. Air is the room above and below a row's words together.
USUAL_AIR = 0.62
_WRAP_BEYOND = 11.0
_BOX_LEAST = 4.0
_BOX_BESIDE_SQUARES = 3.0
_SIGNATURE_LEAST = 9.0
_BOX_WANTED = 12.0

# Lesser type is this share of the table's size.
_SMALL = 0.72
# A longer run of letters is no word, and may be broken.
_LATIN_WORD = re.compile(r"\b[A-Za-z][A-Za-z_]{3,27}\b")


class _Style(NamedTuple):
    """What differs between a table that is read from close by and one on the wall. Scales are shares of the size."""

    padding: float
    narrowest_text: float
    title_scale: float
    minor_scale: float
    under_scale: float
    # How far what stands under a name may shrink further, so as not to widen the name's column.
    under_shrinks_to: float
    # So many names in ten should fit on one line.
    names_in_ten: int


_IN_THE_HAND = _Style(
    padding=0.42,
    narrowest_text=7.0,
    title_scale=1.0,
    minor_scale=1.0,
    under_scale=_SMALL,
    under_shrinks_to=1.0,
    names_in_ten=9,
)
# On the wall it is the names that must be large, so everything else gives way.
_ON_THE_WALL = _Style(
    padding=0.3,
    narrowest_text=4.0,
    title_scale=0.6,
    minor_scale=_SMALL,
    under_scale=0.6,
    under_shrinks_to=0.75,
    names_in_ten=8,
)


class Measured:
    """A table's cells as text, with the width in ems that each column wants, and the least that it can do with.

    With `folded`, players and units go in small type under the name that they follow, which leaves room for larger
    type. With `wall`, headings and minor columns are in small type, for the same reason.
    """

    def __init__(self, table: Table, language: Language, *, folded: bool = False, wall: bool = False) -> None:
        self.folded = folded
        self.wall = wall
        self.style = _ON_THE_WALL if wall else _IN_THE_HAND
        # For each column that has others folded into it, the words that go under each of its cells.
        self.under: dict[int, list[str]] = {}
        if folded:
            table = self._fold(table, language)
        self.table = table
        self.titles = [render_alone(column.title, language) for column in table.columns]
        self.rows = [
            [printable(column.show(cell, language)) for column, cell in zip(table.columns, row, strict=True)]
            for row in table.rows
        ]
        # Each of these has a number for each column.
        self.scales = [self._scale_of(column) for column in table.columns]
        self.widest_cells: list[float] = []
        self.wanted: list[float] = []
        self.least: list[float] = []
        for index in range(len(table.columns)):
            self._measure_column(index)
        self._even_out_squares()

    def _even_out_squares(self) -> None:
        """Let every square of a crosstable want the width of the widest, even where no result is in yet."""
        squares = [index for index, column in enumerate(self.table.columns) if column.kind == "square"]
        widest = max((self.wanted[index] for index in squares), default=0.0)
        for index in squares:
            self.wanted[index] = widest

    def _scale_of(self, column: Column) -> float:
        if column.minor:
            return self.style.minor_scale
        return 1.0

    def _measure_column(self, index: int) -> None:
        column = self.table.columns[index]
        cell_widths = [self.scales[index] * ems_of(row[index], column.strong) for row in self.rows]
        widest_cell = max(cell_widths, default=0.0)
        if column.kind == "text":
            least, wanted = self._text_widths(index, cell_widths)
        elif column.kind == "box":
            least, wanted = self._box_widths()
        else:
            least = widest_cell
            wanted = widest_cell

        # A title may wrap, but not inside a word.
        title = self.titles[index]
        longest_title_word = max((ems_of(word, True) for word in title.split()), default=0.0)
        least = max(least, self.style.title_scale * longest_title_word)
        wanted = max(wanted, self.style.title_scale * ems_of(title, True))

        self.widest_cells.append(widest_cell)
        self.least.append(least + 2 * self.style.padding)
        self.wanted.append(wanted + 2 * self.style.padding)

    def _text_widths(self, index: int, cell_widths: list[float]) -> tuple[float, float]:
        """Return the least and the wanted width of a text column."""
        if not cell_widths:
            return 0.0, 0.0
        if index in self.under:
            under_scale = self.style.under_scale * self.style.under_shrinks_to
            cell_widths = [
                max(width, under_scale * ems_of(words, False))
                for width, words in zip(cell_widths, self.under[index], strict=True)
            ]
        cell_widths = sorted(cell_widths)
        widest = cell_widths[-1]
        scale = self.scales[index]

        least = widest
        if self.table.columns[index].strong or self.wall:
            # The odd long name wraps, rather than shrink everybody's.
            least = cell_widths[len(cell_widths) * self.style.names_in_ten // 10]
        least = min(least, scale * _WRAP_BEYOND)
        least = max(least, min(widest, scale * self.style.narrowest_text))
        least = max(least, scale * self._longest_word(index))
        if self.wall:
            return least, min(widest, 1.2 * least)
        return least, widest

    def _box_widths(self) -> tuple[float, float]:
        """Return the least and the wanted width of a column to write in."""
        kinds = [column.kind for column in self.table.columns]
        least = _BOX_LEAST
        if kinds.count("box") == 1:
            # A table's only box is for a signature.
            least = _SIGNATURE_LEAST
        if "square" in kinds:
            # A crosstable's totals need no more room than its squares.
            return _BOX_BESIDE_SQUARES, _BOX_BESIDE_SQUARES
        if "encounter" in kinds:
            # Beside results, a box takes no room from them.
            return least, _BOX_LEAST
        return least, _BOX_WANTED

    def _longest_word(self, index: int) -> float:
        """Return the width of a column's longest word in Latin letters, which must not be broken as Chinese can be."""
        words = set(_LATIN_WORD.findall("\n".join(row[index] for row in self.rows)))
        return max((ems_of(word, self.table.columns[index].strong) for word in words), default=0.0)

    def _fold(self, table: Table, language: Language) -> Table:
        """Move each minor text column that follows a name into `under`, and return the table that is left."""
        kept: list[int] = []
        follows_a_name = False
        for index, column in enumerate(table.columns):
            if follows_a_name and column.kind == "text" and column.minor:
                cells = [printable(column.show(row[index], language)) for row in table.rows]
                self._put_under(len(kept) - 1, cells)
            else:
                kept.append(index)
                follows_a_name = column.kind == "text" and column.strong
        return table.with_columns(kept)

    def _put_under(self, name_column: int, cells: list[str]) -> None:
        under = self.under.setdefault(name_column, [""] * len(cells))
        for row, cell in enumerate(cells):
            if under[row] and cell:
                under[row] += " · "
            under[row] += cell

    def widths(self, room: float) -> list[float]:
        """Share out so many ems. Columns get what they want, the modest ones first, and then all grow alike."""
        widths = list(self.least)
        modest_first = sorted(range(len(widths)), key=lambda index: self.wanted[index] - widths[index])
        for served, index in enumerate(modest_first):
            equal_share = max(room - sum(widths), 0) / (len(widths) - served)
            widths[index] += min(self.wanted[index] - widths[index], equal_share)
        total = sum(widths)
        return [width * room / total for width in widths]


class SetRow(NamedTuple):
    """A row as it is set: each cell's lines, the row's height in points, and each cell's share of the table's size."""

    cells: list[list[str]]
    height: float
    scales: Sequence[float]


class SetTable:
    """A measured table set at one width and size. With `most_lines`, a cell that would take more shrinks instead."""

    def __init__(
        self, measured: Measured, width: float, size: float, air: float = USUAL_AIR, most_lines: int = 99
    ) -> None:
        self._measured = measured
        self._table = measured.table
        self._style = measured.style
        self._width = width
        self._size = size
        self._air = air
        self._most_lines = most_lines
        self._column_ems = measured.widths(width / size)
        # In points from the table's left: each column's left edge, and then the last one's right edge.
        self._edges = [size * ems for ems in accumulate(self._column_ems, initial=0.0)]
        self._ruled_edges = self._edges_to_rule()
        # The height of the line under a name, in ems.
        self._under_height = 0.0
        if measured.under:
            self._under_height = self._style.under_scale * LEADING
        # Only these columns have a cell that is too wide for one line, so only they need a look in each row.
        self._tight_columns = [
            column for column, widest in enumerate(measured.widest_cells) if not self._fits(widest, column)
        ]
        self.heading = self._set_heading()

    def _edges_to_rule(self) -> list[float]:
        columns = self._table.columns
        is_a_grid = all(column.ruled_off for column in columns)
        if is_a_grid or any(column.kind in ("box", "square") for column in columns):
            return self._edges
        return [self._edges[index] for index, column in enumerate(columns) if column.ruled_off]

    def _room_in(self, column: int) -> float:
        return self._column_ems[column] - 2 * self._style.padding

    def _fits(self, ems: float, column: int) -> bool:
        return ems <= self._room_in(column) + 0.01

    def _set_words(self, words: str, column: int, bold: bool, scale: float) -> tuple[list[str], float]:
        """Return the lines of a cell or a title, and the scale at which they fit into the column."""
        wanted = ems_of(words, bold)
        if self._fits(scale * wanted, column):
            return [words], scale
        room = self._room_in(column)
        if self._measured.wall:
            # On the wall a long name shrinks a little first, since a second line costs every row some size.
            scale = min(_SMALL, 0.85 * scale)
            if scale * wanted <= room:
                return [words], room / wanted
        return wrapped_names(words, room / scale, bold), scale

    def _set_cell(self, index: int, column: int) -> tuple[list[str], float]:
        words = self._measured.rows[index][column]
        return self._set_words(words, column, self._table.columns[column].strong, self._measured.scales[column])

    def _ems_high(self, lines: Sequence[str], scale: float) -> float:
        return min(len(lines), self._most_lines) * scale * LEADING

    def _words_under(self, index: int, column: int) -> str:
        if column not in self._measured.under:
            return ""
        return self._measured.under[column][index]

    def _set_heading(self) -> SetRow:
        cells = []
        scales = []
        tallest = 0.0
        for column, title in enumerate(self._measured.titles):
            lines, scale = self._set_words(title, column, True, self._style.title_scale)
            cells.append(lines)
            scales.append(scale)
            tallest = max(tallest, self._ems_high(lines, scale))
        return SetRow(cells, (tallest + USUAL_AIR) * self._size, scales)

    def row_height(self, index: int) -> float:
        """Return a row's height in points. This is quicker than setting the row."""
        tallest = LEADING + self._under_height
        for column in self._tight_columns:
            lines, scale = self._set_cell(index, column)
            height = self._ems_high(lines, scale)
            if self._words_under(index, column):
                height += self._under_height
            tallest = max(tallest, height)
        return (tallest + self._air) * self._size

    def row(self, index: int) -> SetRow:
        cells = [[words] for words in self._measured.rows[index]]
        scales = list(self._measured.scales)
        for column in self._tight_columns:
            cells[column], scales[column] = self._set_cell(index, column)
        return SetRow(cells, self.row_height(index), scales)

    def heading_marks(self, left: float, top: float) -> list[Mark]:
        height = self.heading.height
        stroke = self._size / 16
        marks: list[Mark] = [Shade(QRectF(left, top, self._width, height), "band")]
        for column, title in enumerate(self._measured.titles):
            if self.heading.cells[column] != [""]:
                area = self._cell_area(column, left, top, height)
                marks.append(self._cell_mark(self.heading, column, area, title, bold=True))
        marks += self._column_rules(left, top, height)
        marks.append(across(left, top, self._width, 1.4 * stroke, "accent"))
        marks.append(across(left, top + height, self._width, stroke, "accent"))
        return marks

    def row_marks(self, index: int, row: SetRow, left: float, top: float) -> list[Mark]:
        marks: list[Mark] = []
        for column, words in enumerate(self._measured.rows[index]):
            if row.cells[column] == [""]:
                continue
            area = self._cell_area(column, left, top, row.height)
            words_under = self._words_under(index, column)
            if words_under:
                area.setHeight(area.height() - self._under_height * self._size)
                marks.append(self._mark_under(row, column, area, words_under))
            marks.append(self._cell_mark(row, column, area, words, bold=self._table.columns[column].strong))
        marks += self._column_rules(left, top, row.height)
        marks += self._rule_below(index, left, top + row.height)
        return marks

    def _cell_area(self, column: int, left: float, top: float, height: float) -> QRectF:
        padding = self._style.padding * self._size
        width = self._column_ems[column] * self._size - 2 * padding
        return QRectF(left + self._edges[column] + padding, top, width, height)

    def _cell_mark(self, row: SetRow, column: int, area: QRectF, words: str, *, bold: bool) -> Mark:
        lines = row.cells[column]
        kind = self._table.columns[column].kind
        if kind == "square" and lines == [DIAGONAL]:
            padding = self._style.padding * self._size
            return Shade(area.adjusted(-padding, 0, padding, 0), "band")
        size = row.scales[column] * self._size
        align = LEFT if kind in ("text", "encounter") else CENTRE
        if len(lines) > self._most_lines:
            return fitted(area, words, size, bold, align)
        return TextMark(area, lines, size, bold, align)

    def _mark_under(self, row: SetRow, column: int, name_area: QRectF, words: str) -> Mark:
        """Set the words directly below the name, which is in the middle of its area."""
        name_height = len(row.cells[column]) * LEADING * (row.scales[column] * self._size)
        top = name_area.top() + (name_area.height() + name_height) / 2
        area = QRectF(name_area.left(), top, name_area.width(), self._under_height * self._size)
        return fitted(area, words, self._style.under_scale * self._size, tone="muted")

    def _column_rules(self, left: float, top: float, height: float) -> list[Shade]:
        return [upright(left + edge, top, height, self._size / 32, "rule") for edge in self._ruled_edges]

    def _rule_below(self, index: int, left: float, y: float) -> list[Shade]:
        stroke = self._size / 16
        next_row = index + 1
        if next_row in self._table.cuts:
            return dashes(left, y, self._width, 2 * stroke, "accent")
        if next_row in self._table.breaks or next_row == len(self._table.rows):
            return [across(left, y, self._width, stroke, "accent")]
        return [across(left, y, self._width, stroke / 2, "rule")]
