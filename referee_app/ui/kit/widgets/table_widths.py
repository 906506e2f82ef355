"""How a table on the screen shares its width among its columns."""

from collections.abc import Sequence

from referee_app.reports.report import Encounter
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.look.painting import text_width
from referee_app.ui.kit.widgets.fitting import least_width
from referee_app.ui.kit.widgets.table_cells import PADDING, TYPE_SIZE, TableModel
from referee_app.values.tables import Column

# Widths go by a sample of the rows, so that a long table costs no more than a short one.
_FIRST_ROWS = 60
_LAST_ROWS = 5

_LEAST_ENCOUNTER = 106
# An encounter's badge and its opponent's number take this much beside the score.
_BESIDE_THE_SCORE = 72
# A place at a table of individuals has a wider badge, and is followed by points with decimals.
_BESIDE_AN_OWN_FIGURE = 92
_LEAST_SQUARE = 52
_LEAST_OTHER = 16
# A text column keeps this much when room is short.
_LEAST_TEXT = 84
# Only a column of names may insist on more than this.
_ENOUGH_FOR_PROSE = 130


class ColumnWidths:
    """Measures the table that a model holds now, and then shares out any width."""

    def __init__(self, model: TableModel, row_height: int) -> None:
        self._model = model
        self._table = model.table
        self._row_height = row_height
        self._sample = _sample_rows(len(self._table.rows))
        # These are by the column's index. Only text columns have a least width.
        self._wanted: dict[int, float] = {}
        self._least: dict[int, float] = {}
        # A cross-table's squares are all alike, and often wider than their scores need.
        self._squares: list[int] = []
        self._air_in_a_square: float = _LEAST_SQUARE
        for index, column in enumerate(self._table.columns):
            if column.kind == "encounter":
                self._measure_encounters(index)
            else:
                self._measure_words(index, column)

    def _measure_encounters(self, index: int) -> None:
        width: float = _LEAST_ENCOUNTER
        for row in self._sample:
            cell = self._table.rows[row][index]
            if isinstance(cell, Encounter):
                beside = _BESIDE_THE_SCORE if cell.place is None else _BESIDE_AN_OWN_FIGURE
                width = max(width, text_width(tr(cell.levels)) + beside)
        self._wanted[index] = width

    def _measure_words(self, index: int, column: Column) -> None:
        texts = {self._model.shown(row, index) for row in self._sample}
        if column.kind == "text":
            texts.add(self._longest_name(index))
            self._least[index] = self._least_for(max(texts, key=text_width), names=column.strong)
        widths = [text_width(shown, TYPE_SIZE, column.strong) for shown in texts]
        widths += [text_width(line, 12) for line in tr(column.title).split("\n")]
        if column.kind == "square":
            self._squares.append(index)
            self._air_in_a_square = min(self._air_in_a_square, max(_LEAST_SQUARE - max(widths), 0))
            widths.append(_LEAST_SQUARE)
        else:
            widths.append(_LEAST_OTHER)
        self._wanted[index] = max(widths) + 2 * PADDING + 3

    def _longest_name(self, index: int) -> str:
        """Return the longest plain string in the whole column, so that a name outside the sample is not cut."""
        longest = ""
        for row in self._table.rows:
            cell = row[index]
            if isinstance(cell, str) and len(cell) > len(longest):
                longest = cell
        return longest

    def _least_for(self, longest: str, *, names: bool) -> float:
        width = least_width(longest, self._row_height, names) + 2 * PADDING
        if not names:
            width = min(width, _ENOUGH_FOR_PROSE)
        return max(_LEAST_TEXT, width)

    def share(self, room: int, may_hide: Sequence[Column]) -> list[int | None]:
        """Return each column's width, or None for one of `may_hide` that there is no room for.

        When room is short the text columns give way and then the squares, but never so far as to cut a word.
        """
        wanted = self._without_hidden(room, may_hide)
        text_columns = [index for index in wanted if index in self._least]
        widths = dict(wanted)
        for index in text_columns:
            widths[index] = min(wanted[index], self._least[index])
        spare = room - sum(widths.values())
        if spare < 0:
            for index in self._squares:
                widths[index] -= min(-spare / len(self._squares), self._air_in_a_square)

        # Text columns grow towards what they want, the modest ones first, each by no more than an equal share.
        text_columns.sort(key=lambda index: wanted[index] - widths[index])
        for served, index in enumerate(text_columns):
            equal_share = max(spare, 0) / (len(text_columns) - served)
            growth = min(wanted[index] - widths[index], equal_share)
            widths[index] += growth
            spare -= growth

        # Of what is still spare, every column takes one part, and a text column a second.
        parts = [*widths, *text_columns]
        for index in widths:
            widths[index] += max(spare, 0) * (parts.count(index) / len(parts))

        result: list[int | None] = [None] * len(self._wanted)
        for index, width in widths.items():
            result[index] = int(width)
        return result

    def _without_hidden(self, room: int, may_hide: Sequence[Column]) -> dict[int, float]:
        """Return the wanted widths, leaving out columns one by one while the rest lack room."""
        wanted = dict(self._wanted)
        for column in may_hide:
            if column in self._table.columns and sum(wanted.values()) > room:
                wanted.pop(self._table.columns.index(column), None)
        return wanted


def _sample_rows(count: int) -> list[int]:
    first_rows = range(min(count, _FIRST_ROWS))
    last_rows = range(max(_FIRST_ROWS, count - _LAST_ROWS), count)
    return [*first_rows, *last_rows]
