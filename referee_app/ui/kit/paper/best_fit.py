"""Chooses the size of type, and which way to turn the page, for a report of tables."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from referee_app.language.i18n import Language
from referee_app.reports.render.tree_parts import PART_ROWS
from referee_app.reports.report import Report, Tree
from referee_app.system.progress import Tick
from referee_app.ui.kit.paper.flow import Arrangement, count_pages, flow_pages, is_signed, tree_parts
from referee_app.ui.kit.paper.marks import MARGIN, PaperPage, a4_size
from referee_app.ui.kit.paper.tables import Measured
from referee_app.values.tables import Table

_ROUNDS_ACROSS = 9
_SQUARES_ACROSS = 18

# A longer list is not tried on one page.
_ONE_PAGE_ROWS = 64
_ONE_PAGE_SIZES = (13, 12, 11, 10, 9.5, 9, 8.5, 8, 7.5, 7)
# A box to sign needs its height more than the list needs one page.
_ONE_PAGE_SIZES_TO_SIGN = (13, 12, 11)
_LONG_LIST_SIZES = (10, 9, 8)

_WALL_SIZES = [32 * 0.965**step for step in range(48)]
# Type of this size can be read from two metres.
_READABLE_FROM_AFAR = 16
# A longer list is not laid out again and again to fill its last page.
_MOST_PAGES_FILLED = 8
# Air is the room above and below a row's words together, in ems.
_WALL_AIR = 0.14
_MORE_AIR_TO_SIGN = 0.6
_MOST_ADDED_AIR = 3.2
_AIR_STEPS = 128

# The page is turned sideways, or players are put under their pair's name, only for type this much larger.
_WORTH_TURNING = 1.3
_WORTH_FOLDING = 1.15


def best_pages(report: Report, language: Language, tick: Tick) -> list[PaperPage]:
    """Lay the report out in the largest type that gives one page, or else in a size that is good to read."""
    blocks: list[Table] = []
    for table in report.all_tables:
        blocks += in_blocks(table)
    chooser = _Chooser(report, blocks, language, tick)
    arrangement = None
    if report.wall:
        arrangement = chooser.for_the_wall()
    if arrangement is None:
        arrangement = chooser.for_the_hand()
    return flow_pages(report, language, arrangement, tick)


def turns_for_its_bracket(bracket: Tree, language: Language) -> bool:
    """Say whether every part of a bracket is low enough for a page that is turned sideways."""
    return all(part.rows <= PART_ROWS for _, part in tree_parts(bracket, language))


class _Chooser:
    """Tries arrangements of one report's tables, by counting the pages that each takes."""

    def __init__(self, report: Report, blocks: Sequence[Table], language: Language, tick: Tick) -> None:
        self._report = report
        self._blocks = blocks
        self._language = language
        self._tick = tick
        self._row_count = sum(len(block.rows) for block in blocks)

    def for_the_hand(self) -> Arrangement:
        """Choose for a sheet that is read from close by."""
        plain = self._measure()
        if self._report.bracket:
            return Arrangement(plain, turns_for_its_bracket(self._report.bracket, self._language), size=10)

        if self._row_count <= _ONE_PAGE_ROWS:
            sizes: Sequence[float] = _ONE_PAGE_SIZES
            if any(is_signed(table) for table in self._report.tables):
                sizes = _ONE_PAGE_SIZES_TO_SIGN
            for arrangement in _narrow_enough([plain, self._measure(folded=True)], sizes):
                if self._pages_for(arrangement) == 1:
                    return arrangement

        readable = _narrow_enough([plain], _LONG_LIST_SIZES)
        if readable:
            return readable[0]
        # The tables are so wide that they get whatever size fits across a page turned sideways.
        return Arrangement(plain, landscape=True, size=_text_width(landscape=True) / _widest(plain))

    def for_the_wall(self) -> Arrangement | None:
        """Settle the number of pages, take the largest type that keeps to it, and spread the rows to their foot.

        Return None if the tables are empty, or too wide for the wall's sizes.
        """
        forms = [self._measure(wall=True), self._measure(wall=True, folded=True)]
        air = _WALL_AIR
        if any(is_signed(block) for block in self._blocks):
            air += _MORE_AIR_TO_SIGN
        candidates = [candidate._replace(air=air) for candidate in _narrow_enough(forms, _WALL_SIZES)]
        if not candidates or self._row_count == 0:
            return None

        chosen = None
        # `Report.wall` is the most rows that are worth keeping to one page.
        if self._row_count <= self._report.wall:
            chosen = self._best_within(candidates, page_count=1)
        if chosen is None:
            readable = next(candidate for candidate in candidates if candidate.size <= _READABLE_FROM_AFAR)
            page_count = self._pages_for(readable)
            if page_count > _MOST_PAGES_FILLED:
                return readable
            chosen = self._best_within(candidates, page_count) or readable
        return self._spread(chosen, air)

    def _best_within(self, candidates: list[Arrangement], page_count: int) -> Arrangement | None:
        """Return the first of the candidates that takes no more than so many pages."""
        # Among those that differ only in size, smaller type takes no more pages, so a few trials find the largest.
        families: dict[tuple[bool, bool], list[Arrangement]] = {}
        for candidate in candidates:
            families.setdefault((candidate.folded, candidate.landscape), []).append(candidate)
        fitting = []
        for family in families.values():
            first = bisect_left(family, True, key=lambda candidate: self._pages_for(candidate) <= page_count)
            if first < len(family):
                fitting.append(family[first])
        return min(fitting, key=candidates.index, default=None)

    def _spread(self, arrangement: Arrangement, least_air: float) -> Arrangement:
        """Give the rows as much air as they can have without taking another page."""
        page_count = self._pages_for(arrangement)
        airier = [
            arrangement._replace(air=least_air + step * _MOST_ADDED_AIR / _AIR_STEPS) for step in range(_AIR_STEPS)
        ]
        first_too_airy = bisect_left(airier, True, key=lambda candidate: self._pages_for(candidate) > page_count)
        return airier[first_too_airy - 1]

    def _measure(self, *, folded: bool = False, wall: bool = False) -> list[Measured]:
        tables = []
        for block in self._blocks:
            self._tick(0)
            tables.append(Measured(block, self._language, folded=folded, wall=wall))
        return tables

    def _pages_for(self, arrangement: Arrangement) -> int:
        # A trial keeps the window answering, but is no progress.
        return count_pages(self._report, self._language, arrangement, lambda _: self._tick(0))


def _narrow_enough(forms: Sequence[Sequence[Measured]], sizes: Sequence[float]) -> list[Arrangement]:
    """Return the arrangements that fit across the page, the best first. Each form has all of the tables."""
    arrangements = []
    for tables in forms:
        ems = _widest(tables)
        for landscape in (False, True):
            room = _text_width(landscape=landscape)
            arrangements += [Arrangement(tables, landscape, size) for size in sizes if size * ems <= room]
    return sorted(arrangements, key=_worth, reverse=True)


def _worth(arrangement: Arrangement) -> float:
    worth = arrangement.size
    if arrangement.landscape:
        worth /= _WORTH_TURNING
    if arrangement.folded:
        worth /= _WORTH_FOLDING
    return worth


def _text_width(*, landscape: bool) -> float:
    width, _ = a4_size(landscape=landscape)
    return width - 2 * MARGIN


def _widest(tables: Sequence[Measured]) -> float:
    """Return the least width, in ems, that holds every one of the tables."""
    return max((sum(table.least) for table in tables), default=1)


def in_blocks(table: Table) -> Iterator[Table]:
    """Cut a crosstable of many rounds into several, each with the names and totals. Any other table stays whole."""
    rounds = [index for index, column in enumerate(table.columns) if column.kind in ("encounter", "square")]
    if not rounds:
        yield table
        return
    across = _ROUNDS_ACROSS
    if table.columns[rounds[0]].kind == "square":
        across = _SQUARES_ACROSS
    for start in range(0, len(rounds), across):
        left_out = set(rounds) - set(rounds[start : start + across])
        yield table.with_columns([index for index in range(len(table.columns)) if index not in left_out])
