"""A bracket in cells and borders."""

from openpyxl.worksheet.pagebreak import Break

from referee_app.i18n import Language, render
from referee_app.reports.bracket import pages_of
from referee_app.reports.cells import LINE_HEIGHT, PORTRAIT_WIDTH, Cells
from referee_app.reports.plain_text import display_width
from referee_app.reports.report import Bracket

# More of a tree on one page would shrink its type below about six points.
_TREE_ROWS = 84


def tree_widths(bracket: Bracket, language: Language) -> list[float]:
    name = max(display_width(render(line.name, language)) for line in bracket.lines)
    score = max(len(line.score) for line in bracket.lines)
    # A deep tree gets narrow columns, so that one long name shrinks rather than the whole page.
    room = max(11, PORTRAIT_WIDTH * 1.25 / len(bracket.titles) - 7)
    return [4, min(max(name, 10) * 1.1 + 1, room), max(score, 2) + 1.5] * len(bracket.titles)


def write_tree(cells: Cells, first_row: int, bracket: Bracket) -> int:
    """A round is three columns: seed, name, levels. Lines and forks are their borders.

    Returns the next free row.
    """
    for index, title in enumerate(bracket.titles):
        cells.put(first_row, 3 * index + 1, render(title, cells.language), "header", span=3)
    cells.sheet.row_dimensions[first_row].height = LINE_HEIGHT + 5
    top = first_row + 2
    upright = {(fork.column, row) for fork in bracket.forks for row in range(fork.top + 1, fork.bottom + 1)}
    for column, row in upright:
        cells.put(top + row, 3 * column + 3, None, ("tree", "center", False, False, True))
    for line in bracket.lines:
        at, score = 3 * line.column + 1, int(line.score) if line.score.isdigit() else line.score or None
        cells.put(top + line.row, at, line.seed, ("tree", "center", False, True, False))
        cells.put(
            top + line.row,
            at + 1,
            render(line.name, cells.language) or None,
            ("tree", "left", line.won, True, False),
        )
        cells.put(top + line.row, at + 2, score, ("tree", "center", line.won, True, (line.column, line.row) in upright))
    for caption in bracket.captions:
        cells.put(top + caption.row, 3 * caption.column + 1, render(caption.name, cells.language), "header", span=3)
    for row in range(bracket.rows):
        cells.sheet.row_dimensions[top + row].height = 20 if bracket.rows < 24 else 15
    for page in pages_of(bracket, _TREE_ROWS)[1:]:
        cells.sheet.row_breaks.append(Break(top + page.start - 1))
    return top + bracket.rows + 1
