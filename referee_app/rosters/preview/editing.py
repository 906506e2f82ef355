"""The organiser's changes to a list that is not entered yet. They lie over the reading, and so outlast another one."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from referee_app.language.i18n import Words, listed, text
from referee_app.language.refusal import Refusal, quoted
from referee_app.language.spelling import plain, tidy
from referee_app.rosters.account import Mention, Unused, mentions_in, unused_text
from referee_app.rosters.doubts import layout_warnings
from referee_app.rosters.layouts.layout import Layout
from referee_app.rosters.lines import lines_of
from referee_app.rosters.rows import Line
from referee_app.rosters.vocabulary.words import words_in
from referee_app.values import limits

Part = Literal["name", "players", "unit", "division", "lot"]
_SEPARATOR = re.compile("[、,，/／;；]")
# The `Key.line` of a row that was added by hand. It sorts after every line that was read from that row.
_ADDED = 10**6


class Key(NamedTuple):
    """Where a line comes from: a row of the source, which of that row's lines, and which piece if it was split."""

    row: int
    line: int = 0
    piece: int = 0


@dataclass(frozen=True)
class Edit:
    """What was done to one line by hand.

    `read` is the line as it was read then. `enter` overrules the review. `joined_to` has taken its players.
    """

    read: Line
    typed: dict[Part, Any] = field(default_factory=dict)
    enter: bool | None = None
    joined_to: Key | None = None


class PreviewRow(NamedTuple):
    """A line as the preview shows it: `line` is `edit.read` with the changes made."""

    sheet: "PreviewSheet"
    key: Key
    line: Line
    edit: Edit


class PreviewSheet:
    """One sheet's lines and the changes to them. `unit` is for all its pairs; `trouble` says why it gives none."""

    def __init__(self, layout: Layout) -> None:
        self.unit = ""
        self.edits: dict[Key, Edit] = {}
        self.read_lines: Callable[[Layout], list[Line]] = lines_of
        self.read_as(layout)

    def read_as(self, layout: Layout) -> None:
        self.layout = layout
        self.trouble: Words | None = None
        self._read: dict[Key, Line] = {}
        self.unused: list[Unused] = []
        self.warnings: list[Words] = []
        self.mentions: list[Mention] = []
        lines_in_row = Counter[int]()
        try:
            lines = self.read_lines(layout)
            for line in lines:
                self._read[Key(line.row, lines_in_row[line.row])] = line
                lines_in_row[line.row] += 1
            self.unused = list(unused_text(layout, lines))
            self.warnings = layout_warnings(layout, lines)
            self.mentions = mentions_in(layout)
        except Refusal as refusal:
            self.trouble = refusal.why

    def rows(self, source: str) -> Iterator[PreviewRow]:
        """Yield the lines in order, with the changes made. `source` names the sheet where there are several."""
        for_all: dict[str, Any] = {}
        if source:
            for_all["source"] = source
        if tidy(self.unit):
            for_all["unit"] = tidy(self.unit)
        for key in sorted(self._read.keys() | self.edits.keys()):
            if key in self.edits:
                row = self._edited_row(key, for_all)
                if row:
                    yield row
            elif for_all:
                yield PreviewRow(self, key, replace(self._read[key], **for_all), Edit(self._read[key]))
            else:
                yield PreviewRow(self, key, self._read[key], Edit(self._read[key]))

    def _edited_row(self, key: Key, for_all: dict[str, Any]) -> PreviewRow | None:
        """Lay an edit over the line as it is now read. Return None if that leaves nothing to show."""
        edit = self.edits[key]
        read_now = self._read.get(Key(key.row, key.line))
        has_other_players = read_now is not None and read_now.players != edit.read.players
        if edit.joined_to and not has_other_players:
            return None
        if read_now is None and not edit.typed and not edit.enter:
            return None

        read = read_now or edit.read
        changes = for_all | {str(part): value for part, value in edit.typed.items()}
        line = replace(read, **changes)
        if edit.typed or edit.enter:
            line.left_out = None
        if edit.typed:
            line.doubts = []
        if read_now is None and key.line != _ADDED:
            line.doubts = [text("Changed by hand and kept, though the list as now read has no such pair.")]
        elif has_other_players and (edit.joined_to or "players" in edit.typed or edit.enter is False):
            names = listed(read.players or ["–"])
            line.doubts = [text("Changed by hand before the list was read again. It now gives: {names}", names=names)]
        return PreviewRow(self, key, line, replace(edit, read=read))

    def put(self, row: PreviewRow, part: Part, typed: str) -> None:
        self._change(row, {part: _value(part, typed)})

    def set_entering(self, row: PreviewRow, enter: bool) -> None:
        self.edits[row.key] = replace(row.edit, enter=enter)

    def split(self, row: PreviewRow) -> None:
        """Split a row into pairs, or a pair into its two players."""
        names = names_in(row.line)
        if len(names) < 2:
            raise Refusal(text("This row has only one name. Put commas between the players first."))
        size = 2
        if len(names) == 2:
            size = 1
        first, *others = (names[start : start + size] for start in range(0, len(names), size))
        if row.line.players:
            self._change(row, {"players": first})
        else:
            self._change(row, {"players": first, "name": ""})
        for players in others:
            typed: dict[Part, Any] = {**row.edit.typed, "players": players, "name": "", "lot": None}
            self.edits[self._free_key(row.key)] = Edit(row.edit.read, typed)

    def join(self, first: PreviewRow, others: Sequence[PreviewRow]) -> None:
        """Give the first row the others' players, and whatever else they have that it lacks."""
        lines = [first.line, *(other.line for other in others)]
        players = [name for line in lines for name in names_in(line)]
        limits.check_count(len(players), limits.PLAYERS, text("Players"))
        typed: dict[Part, Any] = {"players": players}
        typed["name"] = next((line.name for line in lines if line.players and line.name), "")
        if typed["name"] == first.line.name:
            del typed["name"]
        borrowed: tuple[Part, ...] = ("unit", "division", "lot")
        for part in borrowed:
            values = [getattr(line, part) for line in lines if getattr(line, part)]
            if values and not getattr(first.line, part):
                typed[part] = values[0]
        self._change(first, typed)
        for other in others:
            self.edits[other.key] = replace(other.edit, joined_to=first.key)

    def add(self, source_row: int, typed: str = "") -> Key:
        key = self._free_key(Key(source_row, _ADDED))
        self.edits[key] = Edit(Line(source_row), {"players": _value("players", typed)})
        return key

    def restore(self, row: PreviewRow) -> None:
        """Put a row back as it was read: whole again if it was split, and without those joined to it."""
        if row.key in self.edits and not self.edits[row.key].typed:
            del self.edits[row.key]
            return
        pieces = {row.key}
        if row.key.line != _ADDED:
            pieces = self._pieces(row.key)
        for key, edit in list(self.edits.items()):
            if key in pieces or (edit.joined_to in pieces and not edit.typed):
                del self.edits[key]
            elif edit.joined_to in pieces:
                self.edits[key] = replace(edit, joined_to=None)

    def _change(self, row: PreviewRow, typed: dict[Part, Any]) -> None:
        # Whoever mends a row wants it in.
        self.edits[row.key] = Edit(row.edit.read, row.edit.typed | typed, row.edit.enter or None)

    def _pieces(self, of: Key) -> set[Key]:
        """Return the keys of all the edits that come from the same line of the source."""
        return {key for key in self.edits if key.row == of.row and key.line == of.line}

    def _free_key(self, beside: Key) -> Key:
        last_piece = max((key.piece for key in self._pieces(beside)), default=0)
        return beside._replace(piece=last_piece + 1)


def names_in(line: Line) -> list[str]:
    """Return a line's players. Where none were read, they may have been taken for the pair's name."""
    return line.players or list(words_in(line.name))


def _value(part: Part, typed: str) -> object:
    if part == "players":
        return _typed_players(typed)
    if part == "lot":
        return _typed_lot(typed)
    return tidy(typed)


def _typed_players(typed: str) -> list[str]:
    if not _SEPARATOR.search(typed):
        return list(words_in(typed))
    # Once there are commas, what stands between them is taken as typed.
    names = [tidy(name) for name in _SEPARATOR.split(typed)]
    return [name for name in names if name]


def _typed_lot(typed: str) -> int | None:
    lot = plain(typed)
    if not lot:
        return None
    if not re.fullmatch("[0-9]{1,19}", lot):
        raise Refusal(text("“{typed}” is not a whole number.", typed=quoted(typed)))
    limits.check_range(int(lot), 1, limits.NUMBER, text("A lot number"))
    return int(lot)
