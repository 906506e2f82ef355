"""A report for a terminal."""

from collections.abc import Sequence
from itertools import groupby

from referee_app.language.i18n import Language, Words, joined, render
from referee_app.language.printable import printable
from referee_app.language.widths import display_width
from referee_app.reports.prose import lines_of_prose
from referee_app.reports.report import Report
from referee_app.values.tables import Table


def shown_rows(table: Table, language: Language) -> list[list[str]]:
    """Return the table's titles, and then each of its rows, as printable text."""
    rows = [[printable(render(column.title, language)) for column in table.columns]]
    for row in table.rows:
        rows.append([printable(column.show(cell, language)) for column, cell in zip(table.columns, row, strict=True)])
    return rows


def as_plain_text(report: Report, language: Language) -> str:
    blocks = [_paragraph([joined([report.event, report.name, report.status])], language)]
    for are_tables, run in groupby(report.blocks, key=lambda block: isinstance(block, Table)):
        if are_tables:
            blocks += [_aligned(table, language) for table in run if isinstance(table, Table)]
        else:
            blocks.append(_paragraph([words for block in run for words in lines_of_prose(block)], language))
    return "\n\n".join(blocks)


def _paragraph(lines: Sequence[Words], language: Language) -> str:
    return "\n".join(printable(render(words, language)) for words in lines)


def _aligned(table: Table, language: Language) -> str:
    rows = shown_rows(table, language)
    widths = [max(map(display_width, cells)) for cells in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        padded = []
        for column, width, cell in zip(table.columns, widths, row, strict=True):
            gap = " " * (width - display_width(cell))
            if column.kind in ("text", "encounter"):
                padded.append(cell + gap)
            else:
                padded.append(gap + cell)
        lines.append("  ".join(padded).rstrip())
    return "\n".join(lines)
