"""A table's values as a sheet holds them, and how wide its columns need to be."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from types import NoneType
from typing import NamedTuple, cast

from referee_app.language.i18n import Language, render, render_alone, text, text_in
from referee_app.reports.render.excel.measuring import Need, ems, longest_word
from referee_app.reports.render.excel.sheet_rows import Value
from referee_app.reports.report import Encounter
from referee_app.values.points import Points
from referee_app.values.tables import Cell, Column, Table

_OPPONENT = Column(text("Opp."))
_RESULT = Column(text("Result"))
_POINTS = Column(text_in("match points", "Pts"))

# These widths are in ems. A player's name is three characters and a comma.
_PLAYER_NAME = 4.2
_ROOM_TO_WRITE = {"box": 9, "text": 9, "square": 2}
_WIDEST = Need(least=12, usual=20, whole=40)
# The share of a column's cells that fit on one line at its usual width.
_USUAL_SHARE = 0.8


class GridColumn(NamedTuple):
    """One column with its words rendered. `counts` says how often each of its `values` comes, apart from None."""

    kind: str
    strong: bool
    title: str
    values: Sequence[Value]
    counts: Counter[Value]

    def shown(self, value: Value) -> str:
        """Return one of the column's values as Excel will show it."""
        if self.kind == "signed" and not isinstance(value, str):
            return f"{value:+}"
        return str(value)


class Grid:
    """A table as the sheet has it.

    If `spread`, each round of a crosstable is several columns. `round_titles` then has the title that they share,
    under the range of their indexes.
    """

    def __init__(self, table: Table, language: Language, *, spread: bool) -> None:
        self.table = table
        self._language = language
        self.columns: list[GridColumn] = []
        self.round_titles: dict[range, str] = {}
        for index, column in enumerate(table.columns):
            cells = [row[index] for row in table.rows]
            if column.kind == "encounter" and spread:
                self._add_round(column, cells)
            else:
                self._add_column(column, cells)
        self.needs = [_need_of(column) for column in self.columns]
        # Tables of one shape line up on their sheet.
        self.shape = tuple(column.kind for column in self.columns)

    def rows(self) -> Iterator[tuple[Value, ...]]:
        return zip(*(column.values for column in self.columns), strict=True)

    @cached_property
    def _names_opponents(self) -> bool:
        """Whether any round has one opponent to give the number of. At a club night none has."""
        return any(isinstance(cell, Encounter) and cell.opponent for row in self.table.rows for cell in row)

    def _add_round(self, column: Column, cells: Sequence[Cell]) -> None:
        opponents: list[Cell] = []
        results: list[Cell] = []
        points: list[Cell] = []
        for cell in cells:
            if isinstance(cell, Encounter):
                opponents.append(cell.opponent)
                results.append(cell.score(self._language))
                points.append(cell.points)
            else:
                opponents.append(None)
                results.append(column.show(cell, self._language))
                points.append(None)
        first = len(self.columns)
        if self._names_opponents:
            self._add_column(_OPPONENT, opponents)
        self._add_column(_RESULT, results)
        self._add_column(_POINTS, points)
        self.round_titles[range(first, len(self.columns))] = render(column.title, self._language)

    def _add_column(self, column: Column, cells: Sequence[Cell]) -> None:
        values = _values_of(cells, self._language)
        counts = Counter(values)
        del counts[None]
        title = render_alone(column.title, self._language)
        self.columns.append(GridColumn(column.kind, column.strong, title, values, counts))


def _values_of(cells: Sequence[Cell], language: Language) -> Sequence[Value]:
    """Render the cells that are words. Figures stay figures, and an empty text becomes None."""
    # Most columns have only figures, and this finds that out far quicker than the loop below.
    if set(map(type, cells)) <= {int, NoneType}:
        return cast("Sequence[Value]", cells)
    values: list[Value] = []
    # A long column often repeats the very same words, such as a seat's name. Words cannot be hashed, hence `id`.
    rendered: dict[int, str] = {}
    for cell in cells:
        if isinstance(cell, str):
            values.append(cell or None)
        elif cell is None or isinstance(cell, Points):
            values.append(cell)
        else:
            if id(cell) not in rendered:
                rendered[id(cell)] = render_alone(cell, language)
            values.append(rendered[id(cell)] or None)
    return values


def _need_of(column: GridColumn) -> Need:
    title = ems(column.title)
    wrapped_title = max(longest_word(column.title), min(title, 2))
    if not column.counts:
        blank = max(wrapped_title, _ROOM_TO_WRITE.get(column.kind, 0))
        return Need(blank, blank, max(blank, title))

    widths = sorted((ems(column.shown(value)), count) for value, count in column.counts.items())
    whole, _ = widths[-1]
    usual = _usual_width(widths)
    if column.kind == "text":
        least = min(whole, max(_PLAYER_NAME, usual / 3))
    else:
        # A figure that does not fit would show as ###.
        least = longest_word(" ".join(map(column.shown, column.counts)))
    if column.kind == "short":
        # A result stays on one line.
        least = max(least, min(whole, _PLAYER_NAME))

    least = max(min(least, _WIDEST.least), wrapped_title)
    usual = max(min(usual, _WIDEST.usual), least)
    whole = max(min(whole, _WIDEST.whole), usual, min(title, 8))
    return Need(least, usual, whole + 1)


def _usual_width(widths: Sequence[tuple[float, int]]) -> float:
    """Return the width that most cells fit in. `widths` are in rising order, each with its number of cells."""
    enough = _USUAL_SHARE * sum(count for _, count in widths)
    usual = 0.0
    fitting = 0
    for width, count in widths:
        if fitting >= enough:
            break
        usual = width
        fitting += count
    return usual
