"""Lays a formal paper out as its Word file has it: a title, prose and ruled tables, in a few sizes of type."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF, Qt

from referee_app.language.i18n import Language, Words, render_alone
from referee_app.reports.prose import (
    ABOVE_A_SIGNATURE,
    CELL_AIR,
    MARGIN_MM,
    NOTE_SIZE,
    ONE_PAGE_SIZES,
    PROSE_PITCH,
    PROSE_SIZE,
    TABLE_SIZES,
    TITLE_SIZE,
    Attachment,
    Block,
    Closing,
    Contents,
    Heading,
    Paragraph,
    title_lines,
)
from referee_app.reports.report import Report
from referee_app.system.progress import Tick
from referee_app.ui.kit.paper.best_fit import in_blocks, turns_for_its_bracket
from referee_app.ui.kit.paper.flow import Arrangement, Flow, is_signed
from referee_app.ui.kit.paper.marks import (
    CENTRE,
    LEADING,
    LEFT,
    MARGIN,
    RIGHT,
    PaperPage,
    TextMark,
    a4_size,
    dashes,
    ems_of,
    even_lines,
    prose_lines,
)
from referee_app.ui.kit.paper.tables import Measured
from referee_app.values.tables import Table

_MARGIN = MARGIN_MM * 72 / 25.4
_INDENT = 2
# A closing never has a page to itself. It takes about so many points of what is above it along.
_TAKEN_ALONG = 4 * PROSE_PITCH

# An entry is a title, and the number of the page that it is on.
Entries = Sequence[tuple[Words, int]]


def formal_pages(report: Report, language: Language, tick: Tick, contents: Entries = ()) -> list[PaperPage]:
    """Lay the paper out with all of its tables in one size, which is smaller if that keeps it to one page."""
    measured: dict[int, list[Measured]] = {}
    for table in report.all_tables:
        measured[id(table)] = [Measured(_ruled(part), language) for part in in_blocks(table)]
    tables = [part for parts in measured.values() for part in parts]

    def flow(arrangement: Arrangement, tick: Tick, *, blank_tables: bool) -> _FormalFlow:
        return _FormalFlow(report, language, arrangement, tick, measured, contents, blank_tables=blank_tables)

    # A trial keeps the window answering, but is no progress.
    def trial(arrangement: Arrangement) -> _FormalFlow:
        return flow(arrangement, lambda _: tick(0), blank_tables=True)

    chosen = _largest(report, tables, language)
    if report.one_page:
        smaller = [chosen._replace(size=size) for size in ONE_PAGE_SIZES if size < chosen.size]
        chosen = next((each for each in (chosen, *smaller) if len(trial(each).lay_out()) == 1), chosen)
    final = flow(chosen, tick, blank_tables=False)
    if any(isinstance(block, Closing) for block in report.body):
        rehearsal = trial(chosen)
        rehearsal.lay_out()
        final.early_ends = rehearsal.early_ends
    return final.lay_out()


def _ruled(table: Table) -> Table:
    return replace(table, columns=[replace(column, ruled_off=True) for column in table.columns])


def _margin(*, landscape: bool) -> float:
    # A page is only turned for something wide, which needs all the room that there is.
    return MARGIN if landscape else _MARGIN


def _largest(report: Report, tables: Sequence[Measured], language: Language) -> Arrangement:
    """Choose the largest type in which the tables fit across the page, which is turned only if it must be."""
    if report.bracket:
        return Arrangement(tables, turns_for_its_bracket(report.bracket, language), TABLE_SIZES[1])
    ems = max((sum(table.least) for table in tables), default=1)
    for landscape in (False, True):
        width, _ = a4_size(landscape=landscape)
        room = width - 2 * _margin(landscape=landscape)
        for size in TABLE_SIZES:
            if size * ems <= room:
                return Arrangement(tables, landscape, size)
    return Arrangement(tables, landscape=True, size=room / ems)


class _FormalFlow(Flow):
    def __init__(
        self,
        report: Report,
        language: Language,
        arrangement: Arrangement,
        tick: Tick,
        measured: dict[int, list[Measured]],
        contents: Entries,
        *,
        blank_tables: bool,
    ) -> None:
        margin = _margin(landscape=arrangement.landscape)
        super().__init__(report, language, arrangement, tick, blank_tables=blank_tables, margin=margin)
        self._measured = measured
        self._contents = contents
        self._usual_bottom = self._body_bottom
        # A page whose number is here ends early, so that the closing on the next page is not alone.
        self.early_ends: dict[int, float] = {}
        # The page on which a table to sign in has ended, and how far down.
        self._signed_up_to: tuple[int, float] | None = None

    def lay_out(self) -> list[PaperPage]:
        report = self._report
        self._new_page()
        self._title(report.title)
        self._lines(report.status, NOTE_SIZE, align=CENTRE)
        for block in report.blocks:
            self._block(block)
        if report.bracket:
            self._bracket(report.bracket)
        for note in report.notes:
            self._lines(note, NOTE_SIZE)
        return self._pages

    def _page_heading(self) -> None:
        """Add no heading, since only the first page has a title, and settle where this page ends."""
        self._body_bottom = self.early_ends.get(len(self._pages), self._usual_bottom)

    def _air_for(self, table: Table) -> float:
        if is_signed(table) or self._size not in CELL_AIR:
            return super()._air_for(table)
        return 2 * CELL_AIR[self._size] / self._size

    def _caption(self, words: Words) -> None:
        # A caption stays with the first rows of its table.
        if words:
            self._make_room(PROSE_PITCH + 6 * self._size)
        self._lines(words, PROSE_SIZE, bold=True)

    def _block(self, block: Block) -> None:
        match block:
            case Table():
                if not block.caption:
                    self._y += 4
                for part in self._measured[id(block)]:
                    self._table(part)
                if is_signed(block):
                    self._signed_up_to = (len(self._pages), self._y)
            case Heading():
                # A heading stays with the first lines of its section.
                self._make_room(4 * PROSE_PITCH)
                self._y += 4
                self._lines(block.words, PROSE_SIZE, bold=True)
            case Paragraph(kind="prose"):
                self._lines(block.words, PROSE_SIZE, indent=_INDENT)
            case Paragraph(kind="line"):
                self._lines(block.words, PROSE_SIZE)
            case Paragraph():
                self._lines(block.words, NOTE_SIZE)
            case Closing():
                self._closing(block)
            case Attachment():
                self._new_page()
                self._lines(block.label, PROSE_SIZE, bold=True)
                self._title([block.title])
            case Contents():
                for title, page in self._contents:
                    self._entry(title, page)

    def _title(self, lines: Sequence[Words]) -> None:
        for words in lines:
            for phrase in title_lines(render_alone(words, self._language)):
                for line in even_lines(phrase, self._width / TITLE_SIZE):
                    self._line(line, TITLE_SIZE, LEADING * TITLE_SIZE + 2, bold=True, align=CENTRE)
        self._y += PROSE_SIZE

    def _closing(self, closing: Closing) -> None:
        signers = closing.places_to_sign
        height = len(signers) * (ABOVE_A_SIGNATURE + PROSE_PITCH)
        height += closing.room_for_the_seal + len(closing.lines) * PROSE_PITCH
        if self._needs_new_page(height):
            self.early_ends.setdefault(len(self._pages), self._y - _TAKEN_ALONG)
            self._new_page()
        if self._signed_up_to and self._signed_up_to[0] < len(self._pages):
            # Whoever signs for a list does so on a page that has some of its rows.
            page, end = self._signed_up_to
            self.early_ends[page] = end - PROSE_PITCH
        for place in signers:
            self._y += ABOVE_A_SIGNATURE
            self._lines(place, PROSE_SIZE)
        self._y += closing.room_for_the_seal
        for words in closing.lines:
            self._lines(words, PROSE_SIZE, align=RIGHT)

    def _entry(self, title: Words, page: int) -> None:
        """Add a line of the contents, in which dots lead from the title to the page's number."""
        shown = render_alone(title, self._language)
        lines = prose_lines(shown, self._width / PROSE_SIZE - 4, bold=False)
        for line in lines:
            self._line(line, PROSE_SIZE, PROSE_PITCH)
        area = QRectF(self._margin, self._y - PROSE_PITCH, self._width, PROSE_PITCH)
        self._page.marks.append(TextMark(area, [str(page)], PROSE_SIZE, align=RIGHT))
        start = PROSE_SIZE * (ems_of(lines[-1], False) + 0.5)
        self._page.marks += dashes(self._margin + start, self._y - 8, self._width - start - 2 * PROSE_SIZE, 0.5, "rule")
        self._y += 6

    def _lines(
        self, words: Words, size: float, *, bold: bool = False, align: Qt.AlignmentFlag = LEFT, indent: int = 0
    ) -> None:
        """Add a paragraph, which may run on to the next page. `indent` is that of its first line, in ems."""
        shown = render_alone(words, self._language)
        for line in prose_lines(shown, self._width / size, bold=bold, indent=indent):
            self._line(line, size, size * PROSE_PITCH / PROSE_SIZE, bold=bold, align=align, indent=indent)
            indent = 0

    def _line(
        self,
        line: str,
        size: float,
        height: float,
        *,
        bold: bool = False,
        align: Qt.AlignmentFlag = LEFT,
        indent: int = 0,
    ) -> None:
        self._make_room(height)
        area = QRectF(self._margin + indent * size, self._y, self._width - indent * size, height)
        self._page.marks.append(TextMark(area, [line], size, bold, align))
        self._y += height
