"""Chooses the type and the columns' widths for tables in Word. Its fonts are not at hand, so these are estimates."""

from collections.abc import Sequence
from math import ceil

from docx.shared import Mm

from referee_app.language.i18n import Language
from referee_app.language.widths import display_width
from referee_app.reports.prose import CELL_AIR, ONE_PAGE_SIZES, TABLE_SIZES
from referee_app.reports.render.plain_text import shown_rows
from referee_app.reports.render.word_styles import ROOM_MM, TABLE_PITCH
from referee_app.reports.report import Report
from referee_app.values.tables import Column

_CELL_MARGINS_MM = 4
# Word cannot have more than 63 columns in a table, and well before that they are too narrow to read on A4.
MOST_COLUMNS = 20
# These are in letters, of which a Chinese character takes two.
_SHORT_NAME = 12
_ROOM_TO_WRITE = 14
_WIDEST_TEXT = 60
# A letter is about this wide for each point of its size.
_LETTER_MM = 0.18
# A table may be this much wider than the page, since its longest cells can take two lines.
_MAY_WRAP = 1.25
# A title, a paragraph and the closing leave about so many points of a page.
_TABLES_ON_ONE_PAGE = 500


def size_for_tables(report: Report, language: Language) -> float:
    """Choose one size of type for all of a report's tables: the largest in which they are likely to fit."""
    widest = 1
    for table in report.all_tables:
        for part in table.in_parts(MOST_COLUMNS):
            widest = max(widest, sum(_needs(part.columns, shown_rows(part, language))))
    rows = sum(len(table.rows) + 2 for table in report.all_tables)
    if report.one_page:
        for size in ONE_PAGE_SIZES:
            lines_in_a_row = ceil(widest * size * _LETTER_MM / ROOM_MM)
            if rows * (lines_in_a_row * TABLE_PITCH * size + 2 * CELL_AIR[size]) <= _TABLES_ON_ONE_PAGE:
                return size
    sizes = [size for size in TABLE_SIZES if widest * size * _LETTER_MM <= _MAY_WRAP * ROOM_MM]
    return max(sizes, default=TABLE_SIZES[-1])


def _needs(columns: Sequence[Column], rows: Sequence[Sequence[str]]) -> list[int]:
    return [_letters_needed(column, texts) for column, texts in zip(columns, zip(*rows, strict=True), strict=True)]


def column_widths(columns: Sequence[Column], rows: Sequence[Sequence[str]], size: float) -> list[Mm]:
    """Share the page among a table's columns by their needs.

    Each column first gets enough that no number or short name wraps.
    """
    texts_by_column = list(zip(*rows, strict=True))
    needs = _needs(columns, rows)
    least: list[float] = []
    wanting: list[float] = []
    for column, need, texts in zip(columns, needs, texts_by_column, strict=True):
        letters = max(display_width(words.strip()) for words in texts)
        if column.kind == "box" and [each.kind for each in columns].count("box") == 1:
            # A table's only box is for a signature.
            letters = _ROOM_TO_WRITE
        unwrapped = _CELL_MARGINS_MM + min(letters, _SHORT_NAME) * size * 0.19
        fair_share = ROOM_MM * need / sum(needs)
        least.append(unwrapped)
        wanting.append(max(0, fair_share - unwrapped))
    spare = ROOM_MM - sum(least)
    if spare <= 0:
        return [Mm(ROOM_MM * width / sum(least)) for width in least]
    return [Mm(width + spare * more / sum(wanting)) for width, more in zip(least, wanting, strict=True)]


def _letters_needed(column: Column, texts: Sequence[str]) -> int:
    if column.kind == "box":
        return _ROOM_TO_WRITE
    return min(_WIDEST_TEXT, max(map(display_width, texts))) + 3
