"""What to say about a list as a whole, where its reading does not add up."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise

from referee_app.language.i18n import Words, text
from referee_app.rosters.account import row_in_words, unused_text, words_used
from referee_app.rosters.layouts.columns import columns_under, holds_people, is_most, mostly
from referee_app.rosters.layouts.entries import split_number
from referee_app.rosters.layouts.headings import Role, role_of
from referee_app.rosters.layouts.labels import lone_word
from referee_app.rosters.layouts.layout import Layout
from referee_app.rosters.review import row_place
from referee_app.rosters.rows import Line, check_remark
from referee_app.rosters.vocabulary.marks import mark_in, section_mark
from referee_app.rosters.vocabulary.names import is_person, is_unit, tidied
from referee_app.rosters.vocabulary.words import persons_in, without_private, words_in

_QUOTED = 40


def layout_warnings(layout: Layout, lines: list[Line]) -> list[Words]:
    pairs = [line for line in lines if not line.left_out]
    warnings = [*old_lots_warning(layout), *layout.doubts, *columns_misread(layout)]
    warnings += _entries_without_a_pair(layout, lines)
    warnings += _withdrawals_elsewhere(layout, pairs)
    # These tend to have one cause, so the first is enough.
    warnings += islice(chain(_rows_passed_over(layout, lines, pairs), _parts_lacking(layout, pairs)), 1)
    return warnings


def columns_misread(layout: Layout) -> list[Words]:
    """Warn of a column of people that is read as something else, and of units that only their place tells."""
    warnings: list[Words] = []
    for place, (role, column) in enumerate(
        zip(layout.roles, columns_under(layout.grid, layout.header_row), strict=False)
    ):
        title = layout.title(place)
        if layout.seats and role in ("name", "unit") and holds_people(column):
            warnings.append(text("Column {number} seems to hold people, but is not read as players.", number=place + 1))
        elif role == "unit" and title and not role_of(title) and not mostly(column, is_unit):
            warnings.append(text("The column “{title}” was taken for the units. Check it.", title=title))
    return warnings


def _withdrawals_elsewhere(layout: Layout, pairs: list[Line]) -> Iterator[Words]:
    """Warn where a later row says that an entered pair is out, as 高文退赛 or 2号退赛 does."""
    pair_rows = {pair.row for pair in pairs}
    rows_by_word = {}
    for pair in pairs:
        rows_by_word.update(dict.fromkeys([*pair.players, layout.value(pair.row, "number")], pair.row))
    for number, row in layout.grid.rows.items():
        if number in pair_rows or number in layout.grid.hidden or mark_in(" ".join(row)) != "withdrawn":
            continue
        words = row_in_words(row)
        # A name may be run together with the remark, so every stretch of a name's length is tried.
        stretches = []
        for length in (2, 3, 4):
            stretches += [words[start : start + length] for start in range(len(words))]
        named = [rows_by_word[word] for word in stretches if word in rows_by_word and is_person(word)]
        named += [rows_by_word[entry] for entry in re.findall(r"(\d+)号", words) if entry in rows_by_word]
        if named and named[0] < number:
            yield text("{place}: {why}", place=row_place(named[0]), why=check_remark(words[:_QUOTED]))


def _rows_passed_over(layout: Layout, lines: list[Line], pairs: list[Line]) -> Iterator[Words]:
    """Warn of a row among the pairs that may give those below it a unit or a division, or make them reserves."""
    if not pairs:
        return
    have_units = any(pair.unit for pair in pairs)
    for number, words in unused_text(layout, lines):
        if not pairs[0].row < number < pairs[-1].row:
            continue
        is_lone = lone_word([words]) and len(words_in(words)) == 1 and words.lower() != "vs"
        names_a_unit = not have_units and any(map(is_unit, words_in(words)))
        speaks_of_reserves = mark_in(words) == "reserve" and not section_mark(words) and not persons_in(words)
        if is_lone or names_a_unit or speaks_of_reserves:
            yield text(
                "Row {row}: “{words}” stands among the pairs, but was not used.", row=number, words=words[:_QUOTED]
            )


def _parts_lacking(layout: Layout, pairs: list[Line]) -> Iterator[Words]:
    """Warn of a pair that lacks what the others have, since it may have been taken from a note."""
    parts: list[Role] = ["division"]
    # A table may have blank cells, but in free text a part that most pairs have was more likely not understood.
    if not layout.titles:
        parts += ["unit", "number"]
    for role in parts:
        lacking = [pair for pair in pairs if not (getattr(pair, role, "") or layout.value(pair.row, role))]
        having = len(pairs) - len(lacking)
        if lacking and (is_most(having, len(pairs)) or (role == "division" and having)):
            row = lacking[0].row
            yield text("Row {row} lacks the number, unit or division that the others have. Check it.", row=row)


def _entries_without_a_pair(layout: Layout, lines: list[Line]) -> Iterator[Words]:
    """Warn of each filled entry of a numbered list that gave nothing, if it follows or leads one that did."""
    entry_numbers = {}
    entry_words = {}
    for number, row in layout.grid.rows.items():
        label, rest = split_number(tidied(" ".join(row)))
        if label.isdecimal():
            entry_numbers[number] = int(label)
            entry_words[number] = without_private(rest).strip()
    rows_read = {line.row for line in lines}
    missed = set()
    for upper, lower in pairwise(entry_numbers):
        neighbours = {upper, lower}
        if entry_numbers[lower] == entry_numbers[upper] + 1 and neighbours & rows_read:
            missed |= neighbours - rows_read
    used = words_used(lines)
    for number in sorted(missed):
        words = entry_words[number]
        if words_in(words) and used.isdisjoint(words_in(words)) and not layout.is_unfilled(number):
            yield text("Row {row}: the entry “{words}” gives no pair.", row=number, words=words[:_QUOTED])


def old_lots_warning(layout: Layout) -> list[Words]:
    if layout.old_lots is None or "lot" in layout.roles:
        return []
    return [text("This workbook was exported from an event, so its lots are left out and new ones will be drawn.")]
