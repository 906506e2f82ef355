"""How a grid is to be read: where its header is, and what each column holds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby, pairwise

from referee_app.language.i18n import Words, text
from referee_app.rosters.grid import Grid, cell_in, filled_cells
from referee_app.rosters.layouts.chat import CHAT_ROLES, in_columns
from referee_app.rosters.layouts.columns import (
    columns_under,
    is_most,
    mostly,
    pairs_across,
    places_of,
    roles_from_cells,
    roles_from_header,
)
from referee_app.rosters.layouts.headings import Role, find_header, header_score, is_heading, role_of
from referee_app.rosters.layouts.labels import form_as_lines, turned_upright
from referee_app.rosters.vocabulary.marks import mark_in
from referee_app.rosters.vocabulary.names import tidied
from referee_app.rosters.vocabulary.words import count_possible_people
from referee_app.values import limits

# The heading of the second player's column: 队员2, 选手乙, Partner, Player B.
_SECOND = re.compile(r"(?<=[^\d\W]) ?[2-9２]|[二乙]|搭档|队友|partner|second|two|(?<![a-z])b$", re.IGNORECASE)


@dataclass
class Layout:
    """A grid, with a role for each of its columns.

    `by_player` means that each player has a row. `old_lots` is the column of an earlier event's lots.
    `doubts` are about the guess as a whole.
    """

    grid: Grid
    roles: list[Role]
    titles: list[str] = field(default_factory=list)
    header_row: int = 0
    by_player: bool = False
    old_lots: int | None = None
    doubts: list[Words] = field(default_factory=list)

    def title(self, column: int) -> str:
        return cell_in(self.titles, column)

    def role(self, column: int) -> Role:
        if column < len(self.roles):
            return self.roles[column]
        return "ignore"

    def columns(self, role: Role) -> list[int]:
        return places_of(self.roles, role)

    @cached_property
    def seats(self) -> list[int]:
        """The players' columns, with the first player's first wherever it stands."""
        columns = self.columns("player")
        if len(columns) == 2 and all(map(self.title, columns)):
            columns.sort(key=lambda column: bool(_SECOND.search(self.title(column))))
        return columns

    @property
    def is_an_export(self) -> bool:
        """Whether it is an earlier event's workbook. The blank template is ours too, but has two players' columns."""
        return self.grid.creator == "Tractor Referee" and self.roles.count("player") == 1

    def cell(self, number: int, column: int) -> str:
        """Return a cell's text. One that is merged with the cell above has that one's, unless it is for a player."""
        typed = self.grid.cell(number, column)
        if typed or column in self.seats:
            return typed
        return self.grid.merged.get((number, column), "")

    def value(self, number: int, role: Role) -> str:
        """Return the first filled cell of a role in a row, without anything in it that was struck out and replaced."""
        cells = (self.grid.struck.get((number, column)) or self.cell(number, column) for column in self.columns(role))
        return next(filter(None, map(tidied, cells)), "")

    def is_header(self, number: int) -> bool:
        """Say whether a row is the header, or repeats it, or heads a further table."""
        row = self.grid.rows[number]
        return row == self.titles or (sum(map(is_heading, row)) > 1 and header_score(row) > 1)

    def is_unfilled(self, number: int) -> bool:
        """Say whether a form's row has only what was printed in it, which is its number and its division."""
        roles = {self.role(column) for column, cell in enumerate(self.grid.rows[number]) if cell}
        return roles == {"number", "division"} and self.value(number, "number").isdecimal()

    def body(self) -> Iterator[int]:
        """Yield the numbers of the rows under the header, hidden ones too."""
        return (number for number in self.grid.rows if number > self.header_row and number not in self.grid.outside)

    def blocks(self) -> list["Layout"]:
        """Return a layout for each of the pairs that stand side by side. A column that comes once serves them all."""
        count = pairs_across(self.roles, columns_under(self.grid, self.header_row))
        block_roles = [list(self.roles) for _ in range(count)]
        for role in set(self.roles) - {"ignore"}:
            columns = self.columns(role)
            if len(columns) % count != 0:
                continue
            per_block = len(columns) // count
            for place, column in enumerate(columns):
                for block, roles in enumerate(block_roles):
                    if place // per_block != block:
                        roles[column] = "ignore"
        return [replace(self, roles=roles) for roles in block_roles]

    def pair_labels(self, rows: list[int]) -> Role | None:
        """Return the role of the column that says which rows are one pair, by repeating or by leaving gaps."""
        for role in ("number", "name"):
            labels = [self.value(number, role) for number in rows]
            # One row may lack its partner.
            if any(labels) and len(labels) > 1 and not is_most(len(set(labels) - {""}), len(labels) + 1):
                return role
        return None


def possible_layouts(grid: Grid) -> Iterator[Layout]:
    """Yield the ways in which a grid could be read, the likeliest first."""
    grid = turned_upright(grid)
    header = find_header(grid)
    has_columns = any(len(filled_cells(row)) > 1 for _, row in grid.table())
    if header and (has_columns or role_of(header.titles[-1]) == "name"):
        yield headed(grid, header.row, header.titles)
        # Text that was lined up with tabs has blank cells that mean nothing.
        packed = replace(grid, rows={number: filled_cells(row) for number, row in grid.rows.items()})
        if not (grid.merged or grid.struck or grid.hidden_columns):
            yield headed(packed, header.row, packed.rows[header.row])
    elif has_columns:
        yield headed(grid, 0, [])
    characters = sum(len(cell) for row in grid.rows.values() for cell in row)
    if has_columns and characters > limits.ROSTER_FREE_CHARACTERS:
        return
    limits.check_count(characters, limits.ROSTER_FREE_CHARACTERS, text("Characters in a list without columns"))
    grid, doubts = in_columns(form_as_lines(grid))
    if header and header.score > 1 and all(is_heading(title) for title in header.titles if title):
        doubts.append(text("The list did not fit its header, so it was read line by line."))
    # What stands above the first entry is the announcement.
    first_entry = min((number for number, row in grid.rows.items() if len(row) > 1), default=max(grid.rows) + 1)
    yield Layout(grid, list(CHAT_ROLES), header_row=first_entry - 1, doubts=doubts)


def with_header(layout: Layout, row: int) -> Layout:
    """Guess the roles again, once the organiser has said which row is the header: 0 for none."""
    header = find_header(layout.grid)
    if header and header.row == row:
        return headed(layout.grid, row, header.titles)
    return headed(layout.grid, row, layout.grid.rows.get(row, []))


def headed(grid: Grid, row: int, titles: list[str]) -> Layout:
    columns = columns_under(grid, row)
    layout = Layout(grid, [], titles, row)
    if titles:
        layout.roles = roles_from_header(titles, columns)
    if not {"name", "player"} & set(layout.roles):
        layout.roles, guessed = roles_from_cells(columns)
        if guessed:
            layout.doubts.append(text("The list has no header, so its columns were guessed."))
    for column in grid.hidden_columns & set(range(len(layout.roles))):
        layout.roles[column] = "ignore"
    _join_split_names(layout)
    _leave_out_old_lots(layout)
    layout.by_player = _has_a_row_for_each_partner(layout.blocks()[0])
    return layout


def _join_split_names(layout: Layout) -> None:
    """Make one player of a first name and a last name that stand side by side."""
    for column, (given, family) in enumerate(pairwise(layout.titles)):
        if not (re.search("(?i)(first|given).?name", given) and re.search("(?i)(last|family).?name|surname", family)):
            continue
        layout.roles[column] = "player"
        layout.roles[column + 1] = "ignore"
        for number in layout.body():
            row = layout.grid.rows[number]
            if column + 1 < len(row):
                row[column] = f"{row[column]} {row[column + 1]}".strip()
                row[column + 1] = ""


def _leave_out_old_lots(layout: Layout) -> None:
    if layout.is_an_export and any(layout.value(number, "lot") for number in layout.body()):
        layout.old_lots = layout.roles.index("lot")
        layout.roles[layout.old_lots] = "ignore"


def _has_a_row_for_each_partner(layout: Layout) -> bool:
    """Say whether something in the list shows that its single people come in twos. If not, they are not paired off."""
    if len(layout.seats) != 1:
        return False
    rows = [number for number in layout.body() if count_possible_people(layout.value(number, "player"))]
    rows = [number for number in rows if not any(map(mark_in, layout.grid.rows[number]))]
    names = [layout.value(number, "player") for number in rows]
    if not mostly(names, lambda cell: count_possible_people(cell) == 1):
        return False
    units = [layout.value(number, "unit") for number in rows]
    runs = [len(list(run)) for _, run in groupby(units)]
    units_have_twos = all(run % 2 == 0 for run in runs)
    unit_on_every_other_row = all(units[::2]) and not any(units[1::2])
    in_twos = len(runs) > 1 and (units_have_twos or unit_on_every_other_row)
    return in_twos or len(rows) == 2 or layout.pair_labels(rows) is not None
