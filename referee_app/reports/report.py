"""The description of a report: a title, tables of typed cells, notes and signature lines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from referee_app.i18n import Language, Words, render, render_alone, text_in
from referee_app.scoring.levels import Ladder, level_name
from referee_app.tournament.records import Kind

MARKS: dict[Kind, Words] = {
    "win": text_in("crosstable", "W"),
    "draw": text_in("crosstable", "D"),
    "loss": text_in("crosstable", "L"),
    "bye": text_in("crosstable", "bye"),
    "sit_out": text_in("crosstable", "bye"),
    "forfeit_win": text_in("crosstable", "FW"),
    "forfeit_loss": text_in("crosstable", "FL"),
    "double_forfeit": text_in("crosstable", "FF"),
    "missed": "–",
    "pending": "…",
}


@dataclass(frozen=True, slots=True)
class Encounter:
    """One pair's round in a crosstable. `levels` has its own first."""

    kind: Kind
    opponent: int | None
    levels: str
    points: int | None
    opponent_name: str = ""

    def score(self, language: Language) -> str:
        return f"{render(MARKS[self.kind], language)} {self.levels}".strip()

    def render(self, language: Language) -> str:
        return self.score(language) + (f" ({self.opponent})" if self.opponent else "")


# Where a pair would meet itself in a square crosstable.
DIAGONAL = "╲"

Cell = Words | int | None


@dataclass(frozen=True)
class Column:
    """`text` is set left and may wrap; the other kinds are short and centred."""

    title: Words
    kind: Literal["text", "short", "signed", "encounter", "square"] = "short"
    strong: bool = False

    def show(self, cell: Cell, language: Language) -> str:
        if cell is None:
            return ""
        return signed(cell) if self.kind == "signed" and isinstance(cell, int) else render_alone(cell, language)


@dataclass(frozen=True)
class Table:
    """`breaks` are the rows that begin a new group, and `cuts` the first rows below a cut line."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    caption: Words = ""
    breaks: frozenset[int] = frozenset()
    cuts: frozenset[int] = frozenset()

    def with_columns(self, kept: Sequence[int]) -> "Table":
        if len(kept) == len(self.columns):
            return self
        return replace(
            self, columns=[self.columns[at] for at in kept], rows=[[row[at] for at in kept] for row in self.rows]
        )


class Line(NamedTuple):
    """A pair's line in a drawn tree. `match` is the round and table that it plays in there."""

    column: int
    row: int
    seed: int | None
    name: Words
    score: str = ""
    won: bool = False
    match: tuple[int, int] | None = None


class Fork(NamedTuple):
    """Joins two lines of a column, and leads on to the next column at row `middle`."""

    column: int
    top: int
    bottom: int
    middle: int


@dataclass(frozen=True)
class Bracket:
    """A tree on a grid, for cells and for paint alike. `splits` are the rows where it may best be cut into pages."""

    titles: Sequence[Words]
    lines: Sequence[Line]
    forks: Sequence[Fork]
    captions: Sequence[Line]
    rows: int
    splits: Sequence[int]


@dataclass(frozen=True)
class Report:
    """`name` is short, for a sheet's tab or a file; `status` says which round, and whether it is final."""

    event: Words
    name: Words
    status: Words
    tables: Sequence[Table]
    notes: Sequence[Words] = ()
    signatures: Sequence[Words] = ()
    details: Words = ""
    bracket: Bracket | None = None


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−") if value else "0"


def level_cell(ladder: Ladder, step: int) -> Cell:
    """A number where it is one: Excel flags figures that are stored as text."""
    name = level_name(ladder, step)
    return int(name) if name.isdigit() else name


def without_empty_columns(table: Table) -> Table:
    """Drop text columns that nobody filled in, such as units at a club night."""
    kept = [
        index
        for index, column in enumerate(table.columns)
        if column.kind != "text" or not table.rows or any(row[index] not in (None, "") for row in table.rows)
    ]
    return table.with_columns(kept)
