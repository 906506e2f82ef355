"""The description of a report: a title, tables of typed cells, notes and signature lines."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from referee_app.i18n import Language, Words, render, render_alone, text_in
from referee_app.scoring.levels import Ladder, level_name
from referee_app.tournament.standings import Kind

MARKS: dict[Kind, Words] = {
    "win": text_in("crosstable", "W"),
    "draw": text_in("crosstable", "D"),
    "loss": text_in("crosstable", "L"),
    "bye": text_in("crosstable", "bye"),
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


Cell = Words | int | None


@dataclass(frozen=True)
class Column:
    """`text` is set left and may wrap; the other kinds are short and centred."""

    title: Words
    kind: Literal["text", "short", "signed", "encounter"] = "short"
    strong: bool = False

    def show(self, cell: Cell, language: Language) -> str:
        if cell is None:
            return ""
        return signed(cell) if self.kind == "signed" and isinstance(cell, int) else render_alone(cell, language)


@dataclass(frozen=True)
class Table:
    """`breaks` are the rows that begin a new group."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    caption: Words = ""
    breaks: frozenset[int] = frozenset()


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
    rows = [[row[index] for index in kept] for row in table.rows] if len(kept) < len(table.columns) else table.rows
    return Table([table.columns[index] for index in kept], rows, table.caption, table.breaks)
