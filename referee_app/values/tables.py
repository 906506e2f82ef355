"""A table of typed cells, described once for the screen, paper and the workbook."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Literal

from referee_app.language.i18n import Language, Words, render_alone
from referee_app.values.points import Points, number_text

# Where a pair would meet itself in a square crosstable.
DIAGONAL = "╲"

Cell = Words | Points | None


@dataclass(frozen=True)
class Column:
    """`text` is set left and may wrap; a `box` is room to write in; the other kinds are short and centred.

    A `minor` column is left out where type must be large, as on the wall. One that is `ruled_off`
    has a line before it on paper. On the screen, a `hint` is the heading's tooltip.
    """

    title: Words
    kind: Literal["text", "short", "signed", "encounter", "square", "box"] = "short"
    strong: bool = False
    minor: bool = False
    ruled_off: bool = False
    hint: Words = ""

    def show(self, cell: Cell, language: Language) -> str:
        if cell is None:
            return ""
        if isinstance(cell, Points):
            if self.kind == "signed":
                return signed(cell)
            return number_text(cell)
        return render_alone(cell, language)


@dataclass(frozen=True)
class Table:
    """`breaks` are the rows that begin a new group, and `cuts` the first rows below a cut line.

    `brief` stands in for the table where leaving out its minor columns would mislead.
    """

    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    caption: Words = ""
    breaks: frozenset[int] = frozenset()
    cuts: frozenset[int] = frozenset()
    brief: "Table | None" = None

    def with_columns(self, kept: Sequence[int]) -> "Table":
        if list(kept) == list(range(len(self.columns))):
            return self
        columns = [self.columns[index] for index in kept]
        rows = [[row[index] for index in kept] for row in self.rows]
        return replace(self, columns=columns, rows=rows)

    def without(self, unwanted: Column) -> "Table":
        """Return the table without any column that has this one's title."""
        return self.with_columns([index for index, column in enumerate(self.columns) if column.title != unwanted.title])

    def in_parts(self, most_columns: int) -> list["Table"]:
        """Cut a wide table into parts of about equal width. Each begins with the columns that say whose row it is."""
        count = len(self.columns)
        if count <= most_columns:
            return [self]
        name_column = next((index for index, column in enumerate(self.columns) if column.kind == "text"), 0)
        repeated = range(min(name_column + 1, most_columns // 2))
        rest = range(len(repeated), count)
        parts = ceil(len(rest) / (most_columns - len(repeated)))
        width = ceil(len(rest) / parts)
        return [self.with_columns([*repeated, *rest[start : start + width]]) for start in range(0, len(rest), width)]

    def essentials(self) -> "Table":
        """Return the table as it is shown where type must be large."""
        if self.brief:
            return self.brief
        return self.with_columns([index for index, column in enumerate(self.columns) if not column.minor])


def signed(value: Points) -> str:
    if value == 0:
        return "0"
    return f"{value:+}".replace("-", "−")


def without_empty_columns(table: Table) -> Table:
    """Drop text columns that nobody filled in, such as units at a club night."""
    if not table.rows:
        return table
    kept = []
    for index, column in enumerate(table.columns):
        if column.kind != "text" or any(row[index] not in (None, "") for row in table.rows):
            kept.append(index)
    return table.with_columns(kept)
