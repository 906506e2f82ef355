"""A list as cells of text, whatever it came from."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal
from referee_app.values import limits

# The first alternative is a terminal's colour code.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]"
)
# A form's line to write on, of which people leave some on either side of what they type.
_BLANK_LINE = re.compile("[_＿]{2,}")
_FORMULA_ERRORS = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}
# A stretch of a cell's text, and whether it is struck through.
Run = tuple[str, bool]


@dataclass
class Grid:
    """A sheet, a document or some pasted text, as rows of cells.

    `rows` maps row numbers, as the user's program shows them, to the rows that are not blank. Columns count from 0.

    `merged` has the value for each cell that only continues the one above it. `creator` is a workbook's author.
    Rows and columns may be hidden, and a document's paragraphs stand `outside` its tables.
    `struck` has, for each cell with text that is struck through, the text that is left standing.
    `size` counts what has been read. A file's sheets share it, so that the limits hold for them together.
    """

    name: str
    rows: dict[int, list[str]]
    merged: dict[tuple[int, int], str] = field(default_factory=dict)
    creator: str | None = None
    hidden: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    struck: dict[tuple[int, int], str] = field(default_factory=dict)
    outside: set[int] = field(default_factory=set)
    size: Counter[str] = field(default_factory=Counter, compare=False)

    @property
    def width(self) -> int:
        return max(map(len, self.rows.values()), default=0)

    def table(self, below: int = 0) -> Iterator[tuple[int, list[str]]]:
        """Yield the rows that may be the list's, as the sender saw them."""
        for number, row in self.rows.items():
            if number <= below or number in self.hidden or number in self.outside:
                continue
            shown = list(row)
            for column in self.hidden_columns.intersection(range(len(row))):
                shown[column] = ""
            yield number, shown

    def cell(self, number: int, column: int) -> str:
        return cell_in(self.rows.get(number, []), column)

    def standing(self, number: int, column: int) -> str:
        """Return a cell's text without the part that is struck through."""
        return self.struck.get((number, column), self.cell(number, column))

    def is_struck_out(self, number: int, column: int) -> bool:
        """Say whether all of a cell's text is struck through."""
        return self.struck.get((number, column)) == ""

    def put(self, number: int, column: int, runs: Sequence[Run]) -> None:
        """Fill one cell, or refuse the list if that takes it past a limit."""
        written = "".join([words for words, _ in runs]).removeprefix("\n")
        check_length(number, written)
        cleaned = _cleaned(written)
        if cleaned:
            if number not in self.rows:
                self.size["rows"] += 1
            self.size["columns"] = max(self.size["columns"], column + 1)
        self.count(1, len(written))
        if cleaned:
            row = self.rows.setdefault(number, [])
            row += [""] * (column + 1 - len(row))
            row[column] = cleaned
        if any(struck and _cleaned(words) for words, struck in runs):
            self.struck[number, column] = _cleaned("".join(words for words, struck in runs if not struck))

    def merge_down(self, spans: Iterable[tuple[int, int, int]]) -> None:
        """Fill `merged`, once the cells are in. Each span is a merged cell's top row, bottom row and column."""
        numbers = sorted(self.rows)
        for top, bottom, column in spans:
            value = self.cell(top, column)
            for number in numbers[bisect_right(numbers, top) : bisect_right(numbers, bottom)]:
                self.count(1, len(value))
                self.merged[number, column] = value

    def count(self, cells: int, characters: int = 0) -> None:
        self.size["cells"] += cells
        self.size["characters"] += characters
        check_size(**self.size)


def cell_in(row: Sequence[str], column: int) -> str:
    """Return a row's cell. A row stops at its last filled cell, so those beyond it are blank."""
    if column < len(row):
        return row[column]
    return ""


def filled_cells(row: Iterable[str]) -> list[str]:
    return [cell for cell in row if cell]


def check_length(number: int, written: str) -> None:
    if len(written) > limits.ROSTER_CELL_CHARACTERS:
        why = text("A cell or line is past the limit of {limit} characters.", limit=limits.ROSTER_CELL_CHARACTERS)
        raise Refusal(why).at(text("Row {row}", row=number))


def check_size(*, pairs: int = 0, rows: int = 0, columns: int = 0, cells: int = 0, characters: int = 0) -> None:
    if pairs > limits.PAIRS:
        raise Refusal(text("The list is past the limit of {limit} pairs.", limit=limits.PAIRS))
    if rows > limits.ROSTER_ROWS:
        raise Refusal(text("The list is past the limit of {limit} rows.", limit=limits.ROSTER_ROWS))
    if cells > limits.ROSTER_CELLS:
        raise Refusal(text("The list is past the limit of {limit} cells.", limit=limits.ROSTER_CELLS))
    if characters > limits.ROSTER_CHARACTERS:
        raise Refusal(text("The list is past the limit of {limit} characters.", limit=limits.ROSTER_CHARACTERS))
    if rows * columns > limits.ROSTER_AREA:
        raise Refusal(text("A cell far from the list makes the sheet too large. Copy the list to a new workbook."))


def grid_of(name: str, rows: Iterable[tuple[int, Sequence[str]]]) -> Grid:
    grid = Grid(name, {})
    for number, row in rows:
        for column, words in enumerate(row):
            if words:
                grid.put(number, column, [(words, False)])
    return grid


def number_text(value: str, is_date: bool = False) -> str:
    """Return a number as it was shown. Spreadsheets hold whole numbers as floats, and dates as days since 1899."""
    # A phone number may stand in a cell that is formatted as a date, and some exporters mark text as a number.
    with suppress(OverflowError, ValueError):
        if is_date:
            moment = datetime(1899, 12, 30) + timedelta(days=float(value))
            return f"{moment:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
        if float(value).is_integer():
            return str(int(float(value)))
    return value


def _cleaned(words: str) -> str:
    words = _BLANK_LINE.sub(" ", _INVISIBLE.sub("", words)).strip()
    # Exporters write ="…" to keep a cell as text.
    if words.startswith("=") and re.fullmatch(r'="(?:[^"]|"")*"', words):
        return words[2:-1].replace('""', '"').strip()
    # Markdown writes **…** for bold, which would otherwise make the row look like a footnote.
    if words.startswith("**") and re.fullmatch(r"\*\*[^*]+\*\*", words):
        return words[2:-2].strip()
    if words in _FORMULA_ERRORS:
        return ""
    return words
