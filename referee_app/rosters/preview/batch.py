"""Several lists that are to be entered together, reviewed against each other and against the event."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

from referee_app.language.i18n import text
from referee_app.play.entrants import Entrant
from referee_app.rosters.account import Mention, leftovers
from referee_app.rosters.layouts.columns import is_most
from referee_app.rosters.layouts.layout import Layout
from referee_app.rosters.players import as_listed, player_lines
from referee_app.rosters.preview.editing import Edit, Key, PreviewRow, PreviewSheet
from referee_app.rosters.review import Candidate, review
from referee_app.rosters.rows import Line

_DROPPED = text("You left it out.")


def mostly_single(lines: Sequence[Line]) -> bool:
    """Say whether the list is one of single people, not of pairs."""
    taken = [line for line in lines if not line.left_out]
    return is_most(sum(len(line.players) == 1 and not line.name for line in taken), len(taken))


@dataclass(eq=False)
class Source:
    """A file, or something pasted. Its `chosen` sheet is imported, or if `whole` all of them."""

    name: str
    sheets: list[PreviewSheet]
    chosen: int = 0
    whole: bool = False

    @property
    def sheet(self) -> PreviewSheet:
        return self.sheets[self.chosen]

    @property
    def in_use(self) -> list[PreviewSheet]:
        if self.whole:
            return self.sheets
        return [self.sheet]


class Reviewed(NamedTuple):
    """A row of the preview, what the review made of it, and whether it is ticked to go in."""

    row: PreviewRow
    candidate: Candidate
    enters: bool

    @property
    def doubtful(self) -> bool:
        """Say whether the row is to be checked. A pair that cannot go in counts too, or it would be missed."""
        return bool(self.candidate.fault or (self.enters and self.candidate.notes))


class Batch:
    """All that the preview holds. Call `review` after any change.

    With `alone`, people enter the event singly. If they are the `players` of a club night, they also stay so.
    """

    def __init__(self, entered: Sequence[Entrant], *, alone: bool, players: bool = False) -> None:
        self._entered = entered
        if players:
            self._entered = as_listed(entered)
        self.players = players
        self._alone = alone or players
        self.of_singles = self._alone
        self.sources: list[Source] = []
        self.reviewed: list[Reviewed] = []
        self.places: dict[PreviewSheet, str] = {}
        self._earlier: list[dict[PreviewSheet, dict[Key, Edit]]] = []

    @property
    def entering(self) -> list[Reviewed]:
        return [reviewed for reviewed in self.reviewed if reviewed.enters]

    @property
    def sheets(self) -> list[PreviewSheet]:
        return [sheet for source in self.sources for sheet in source.sheets]

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def add(self, sources: Sequence[Source]) -> None:
        self.sources += sources
        for source in sources:
            for sheet in source.sheets:
                if self.players:
                    sheet.read_lines = player_lines
                if self.players or (self._alone and sheet.layout.by_player):
                    sheet.read_as(self.suited(sheet.layout))

    def suited(self, layout: Layout) -> Layout:
        """Return the layout as this event needs it: people who come alone are not put together in twos."""
        if self._alone:
            return replace(layout, by_player=False)
        return layout

    @contextmanager
    def by_hand(self) -> Iterator[None]:
        """Make the changes within this block one step for `undo`."""
        before = {sheet: dict(sheet.edits) for sheet in self.sheets}
        yield
        if any(sheet.edits != edits for sheet, edits in before.items()):
            self._earlier.append(before)

    def undo(self) -> None:
        if self._earlier:
            for sheet, edits in self._earlier.pop().items():
                sheet.edits = edits

    def review(self) -> None:
        """Work out `places`, `of_singles` and `reviewed` afresh."""
        self.places = {}
        rows: list[PreviewRow] = []
        for source in self.sources:
            for sheet in source.in_use:
                self.places[sheet] = self._place(source, sheet)
                rows += sheet.rows(self.places[sheet])
        lines = [_line_to_review(row) for row in rows]
        self.of_singles = self._alone or mostly_single(lines)
        self.reviewed = []
        for row, candidate in zip(rows, review(lines, self._entered, alone=self.of_singles), strict=True):
            wanted = row.edit.enter
            if wanted is None:
                wanted = candidate.enter
            elif not wanted:
                candidate = candidate._replace(notes=[_DROPPED, *row.line.doubts])
            self.reviewed.append(Reviewed(row, candidate, wanted and candidate.fault is None))

    def leftovers(self, sheet: PreviewSheet) -> list[Mention]:
        """Return the sheet's names that are on no line. One that was corrected by hand is accounted for."""
        rows = [reviewed.row for reviewed in self.reviewed if reviewed.row.sheet is sheet]
        return leftovers(sheet.mentions, [line for row in rows for line in (row.line, row.edit.read)])

    def _place(self, source: Source, sheet: PreviewSheet) -> str:
        """Name a sheet as fully as is needed to tell it from the others."""
        names = []
        if len(self.sources) > 1:
            names.append(source.name)
        if source.whole:
            names.append(sheet.layout.grid.name)
        return " · ".join(filter(None, names))


def _line_to_review(row: PreviewRow) -> Line:
    # A row that is dropped is repeated by none, and takes no lot.
    if row.edit.enter is False:
        return replace(row.line, left_out=_DROPPED)
    return row.line
