"""The check on a reading: every name in the source is on a line, or has a reason, or is warned of."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from referee_app.language.i18n import Words, listed, text
from referee_app.rosters.grid import filled_cells
from referee_app.rosters.layouts.headings import REMARKS, is_heading, plain_title, role_of
from referee_app.rosters.layouts.labels import lone_word
from referee_app.rosters.layouts.layout import Layout
from referee_app.rosters.rows import Line
from referee_app.rosters.vocabulary.marks import REASONS, Mark, mark_in, set_apart
from referee_app.rosters.vocabulary.names import key, tidied
from referee_app.rosters.vocabulary.words import persons_in, without_private, words_in

_SHOWN = 5


class Mention(NamedTuple):
    """A piece of the source that looks like somebody's name. `mark` says why that person would not be playing."""

    row: int
    name: str
    mark: Mark | None

    @property
    def why(self) -> Words:
        if self.mark:
            return REASONS[self.mark]
        return text("The list gives no reason.")


def mentions_in(layout: Layout) -> list[Mention]:
    """Find the names in every cell. This does not ask how the list was read, so that it can show what that missed."""
    placed: list[tuple[int, Mention]] = []
    for number in layout.grid.rows:
        placed += _in_row(layout, number)
    # A word that comes again and again in one column is an answer, such as 熟练, and not a person.
    times = Counter((column, mention.name) for column, mention in placed)
    return [mention for column, mention in placed if mention.mark or times[column, mention.name] < 3]


def _in_row(layout: Layout, number: int) -> Iterator[tuple[int, Mention]]:
    """Yield each name in the row, with its column."""
    grid = layout.grid
    row = grid.rows[number]
    in_table = number > layout.header_row and number not in grid.outside and len(filled_cells(row)) > 1
    posts: dict[str, Mark] = {}
    for people in set_apart(" ".join(row))[1]:
        posts |= dict.fromkeys(people.names, people.mark)
    for column, cell in enumerate(row):
        title = ""
        if in_table:
            title = plain_title(layout.title(column))
        holds_nobody = role_of(title) == "ignore" and not mark_in(title) and not REMARKS.search(title)
        if holds_nobody or is_heading(cell):
            continue
        for name in persons_in(cell):
            mark = posts.get(name) or mark_in(title)
            if number in grid.hidden or column in grid.hidden_columns:
                mark = "hidden"
            elif name not in grid.struck.get((number, column), name):
                mark = "struck"
            yield column, Mention(number, name, mark)


def leftovers(mentions: list[Mention], lines: Iterable[Line]) -> list[Mention]:
    """Return one mention of each name that is on none of the lines, with a reason if any mention has one."""
    used = set[str]()
    for line in lines:
        used.update(map(key, line.players))
        for words in (line.name, line.unit, line.division):
            used.update(map(key, words_in(words)))
    left: dict[str, Mention] = {}
    for mention in mentions:
        if key(mention.name) not in used and (mention.name not in left or not left[mention.name].mark):
            left[mention.name] = mention
    return list(left.values())


class Unused(NamedTuple):
    """The text of a row from which nothing was taken."""

    row: int
    words: str


def unused_text(layout: Layout, lines: list[Line]) -> Iterator[Unused]:
    """Yield the rows that gave no line, apart from the header and those that only give a unit or a division."""
    rows_read = {line.row for line in lines}
    used = words_used(lines)
    for number, row in layout.grid.rows.items():
        if number in rows_read or (number == layout.header_row and layout.titles) or layout.is_header(number):
            continue
        if layout.is_unfilled(number):
            continue
        words = row_in_words(row)
        if words_in(words) and used.isdisjoint([*words_in(words), lone_word(row)]):
            yield Unused(number, words)


def words_used(lines: Iterable[Line]) -> set[str]:
    used: set[str] = set()
    for line in lines:
        used.update(line.players, (line.name, line.unit, line.division))
    return used - {""}


def row_in_words(row: list[str]) -> str:
    """Return a row as it may be quoted in a warning."""
    return tidied(" ".join(map(without_private, row)))


def leftover_warning(leftovers: list[Mention]) -> list[Words]:
    """Name the first few of the people who are in no pair without a reason, in one sentence for all of them."""
    unexplained = [mention for mention in leftovers if not mention.mark]
    if not unexplained:
        return []
    names: list[Words] = [text("{name} (row {row})", name=name, row=row) for row, name, _ in unexplained[:_SHOWN]]
    if len(unexplained) > _SHOWN:
        names.append("…")
    return [text("These look like names, but are in no pair: {names}", names=listed(names))]
