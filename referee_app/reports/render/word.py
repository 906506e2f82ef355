"""Reports as a Word document, for an office to edit."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from docx.document import Document
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT as VERTICAL
from docx.enum.table import WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH as ALIGN
from docx.shared import Mm, Pt
from docx.table import _Cell as WordCell
from docx.text.paragraph import Paragraph

from referee_app.language.i18n import Language, Words, joined, render, render_alone
from referee_app.language.printable import printable
from referee_app.reports.prose import TABLE_SIZES, Attachment, Block, Closing, Contents, Heading, title_lines
from referee_app.reports.prose import Paragraph as Prose
from referee_app.reports.render.plain_text import shown_rows
from referee_app.reports.render.word_certificates import add_certificate, set_up_for_certificates
from referee_app.reports.render.word_fitting import MOST_COLUMNS, column_widths, size_for_tables
from referee_app.reports.render.word_styles import (
    add_bookmark,
    add_page_numbers,
    add_page_of_bookmark,
    add_xml,
    blank_document,
    table_style,
)
from referee_app.reports.report import Report, Tree
from referee_app.system.files import written
from referee_app.system.progress import Tick, unwatched
from referee_app.values.tables import Table

_ROW_TO_SIGN_MM = 11
_BESIDE_A_TABLE = Pt(8)
_PARAGRAPH_STYLES = {"prose": "Body Text", "line": "Normal", "note": "Note"}


def write_word(reports: Sequence[Report], language: Language, target: Path, tick: Tick = unwatched) -> None:
    first = reports[0]
    document = blank_document(printable(render(joined([first.event, first.name]), language)), language)
    if first.certificates:
        set_up_for_certificates(document, border=first.certificates[0].border)
    elif not first.one_page:
        add_page_numbers(document)
    writer = _Writer(document, reports, language)
    for index in range(len(reports)):
        tick(index / len(reports))
        writer.add(index)
    # On a full disk python-docx would leave its archive open, to fail again when it is collected.
    archive = BytesIO()
    document.save(archive)
    with written(target) as scratch:
        scratch.write_bytes(archive.getbuffer())


class _Writer:
    """Adds reports to a document. Every paragraph has a named style, so that an office can change all alike."""

    def __init__(self, document: Document, reports: Sequence[Report], language: Language) -> None:
        self._document = document
        self._reports = reports
        self._language = language
        self._table_size: float = TABLE_SIZES[0]
        # This is the paragraph that was added last, or else the paragraphs of the last row of a table.
        self._latest: list[Paragraph] = []
        self._follows_a_table = False

    def add(self, index: int) -> None:
        report = self._reports[index]
        if report.cover:
            self._add_cover(report)
            return
        if report.certificates:
            for certificate in report.certificates:
                add_certificate(self._document, certificate, self._language)
            return
        self._add_title(report, index)
        self._table_size = size_for_tables(report, self._language)
        for block in report.blocks:
            self._add_block(block, index)
        if report.bracket:
            self._add_tree(report.bracket)
        for note in report.notes:
            self._add_paragraph(note, "Note")
        for place in Closing([], report.signatures).places_to_sign:
            self._add_paragraph(place, "Signature")

    def _add_cover(self, report: Report) -> None:
        self._document.sections[0].different_first_page_header_footer = True
        self._add_paragraph(report.event, "Cover Event")
        self._add_paragraph(report.name, "Cover Title")
        for words in report.prose:
            self._add_paragraph(words, "Cover Line")

    def _add_title(self, report: Report, index: int) -> None:
        if report.title:
            lines = report.title
            below = report.status
        else:
            lines = [report.event, report.entry]
            below = report.details
        title = self._add_paragraph("", "Title")
        title.add_run("\n".join(line for words in lines for line in title_lines(self._shown(words))))
        if index > 0:
            title.paragraph_format.page_break_before = True
            add_bookmark(title, index)
        if render(below, self._language):
            self._add_paragraph(below, "Subtitle")

    def _add_block(self, block: Block, index: int) -> None:
        match block:
            case Table():
                self._add_table_in_parts(block)
            case Heading():
                self._add_paragraph(block.words, "Heading 1")
            case Prose():
                self._add_paragraph(block.words, _PARAGRAPH_STYLES[block.kind])
            case Closing():
                self._add_closing(block)
            case Attachment():
                self._add_paragraph(block.label, "Heading 1").paragraph_format.page_break_before = True
                self._add_paragraph(block.title, "Title")
            case Contents():
                for later in range(index + 1, len(self._reports)):
                    add_page_of_bookmark(self._add_paragraph(self._reports[later].entry, "Contents"), later)

    def _add_closing(self, closing: Closing) -> None:
        # A closing never has a page to itself.
        for paragraph in self._latest:
            paragraph.paragraph_format.keep_with_next = True
        paragraphs = [self._add_paragraph(place, "Signature") for place in closing.places_to_sign]
        for number, words in enumerate(closing.lines):
            paragraphs.append(self._add_paragraph(words, "Closing"))
            if number == 0:
                paragraphs[-1].paragraph_format.space_before = Pt(closing.room_for_the_seal)
        for paragraph in paragraphs[:-1]:
            paragraph.paragraph_format.keep_with_next = True

    def _add_paragraph(self, words: Words, style: str) -> Paragraph:
        paragraph = self._document.add_paragraph(self._shown(words), style)
        # A table has no room of its own above and below it, so its neighbours give that.
        if self._follows_a_table and style in _PARAGRAPH_STYLES.values():
            paragraph.paragraph_format.space_before = _BESIDE_A_TABLE
        self._latest = [paragraph]
        self._follows_a_table = False
        return paragraph

    def _shown(self, words: Words) -> str:
        return printable(render_alone(words, self._language))

    def _add_table_in_parts(self, table: Table) -> None:
        parts = table.in_parts(MOST_COLUMNS)
        for number, part in enumerate(parts, 1):
            caption = table.caption
            if len(parts) > 1:
                # The caption also keeps Word from joining one part to the next.
                caption = joined([caption, f"{number}/{len(parts)}"], " ")
            if render(caption, self._language):
                self._add_paragraph(caption, "Heading 2")
            self._add_table(part)

    def _add_table(self, table: Table) -> None:
        rows = shown_rows(table, self._language)
        widths = column_widths(table.columns, rows, self._table_size)
        style = table_style(self._document, self._table_size)
        is_signed = any(column.kind == "box" for column in table.columns)
        if self._follows_a_table:
            # Word would join the two tables.
            self._add_paragraph("", "Note")
        elif not table.caption:
            self._latest[0].paragraph_format.space_after = _BESIDE_A_TABLE
        word_table = self._document.add_table(len(rows), len(table.columns), "Table Grid")
        word_table.alignment = WD_TABLE_ALIGNMENT.CENTER
        word_table.autofit = False
        # Half of a square crosstable is hard to fill in. Word still splits one that is longer than a page.
        stays_whole = any(column.kind == "square" for column in table.columns)
        for word_column, width in zip(word_table.columns, widths, strict=True):
            word_column.width = width
        for index, (word_row, row) in enumerate(zip(word_table.rows, rows, strict=True)):
            is_header = index == 0
            # The header is repeated on every page, and no other row is split between two.
            add_xml(word_row._tr.get_or_add_trPr(), "tblHeader" if is_header else "cantSplit")
            self._latest = []
            if is_signed and not is_header:
                word_row.height = Mm(_ROW_TO_SIGN_MM)
            for cell, column, words, width in zip(word_row.cells, table.columns, row, widths, strict=True):
                cell.width = width
                if is_header:
                    add_xml(cell._tc.get_or_add_tcPr(), "shd", val="clear", fill="E8E8E8")
                cell.vertical_alignment = VERTICAL.CENTER
                paragraph = _fill(cell, words or " ", style, bold=is_header or column.strong)
                paragraph.alignment = ALIGN.LEFT if column.kind == "text" else ALIGN.CENTER
                if is_header or (stays_whole and index < len(rows) - 1):
                    paragraph.paragraph_format.keep_with_next = True
                self._latest.append(paragraph)
        self._follows_a_table = True

    def _add_tree(self, tree: Tree) -> None:
        """Add a table with a column for each round, in which the tree's lines are the cells' borders."""
        word_table = self._document.add_table(tree.rows + 1, len(tree.titles))
        style = table_style(self._document, TABLE_SIZES[-1])
        header, *body = word_table.rows
        for cell, title in zip(header.cells, tree.titles, strict=True):
            _fill(cell, self._shown(title), style, bold=True)

        labels: dict[tuple[int, int], Words] = {}
        for line in (*tree.lines, *tree.captions):
            labels[line.column, line.row] = joined([line.name, line.score], "  ")
        underlined = {(line.column, line.row) for line in tree.lines}
        uprights = tree.uprights()
        for row, word_row in enumerate(body):
            for column, cell in enumerate(word_row.cells):
                label = self._shown(labels.get((column, row), " "))
                spacing = _fill(cell, label, style, bold=False).paragraph_format
                spacing.space_before = spacing.space_after = Pt(0)
                edges = []
                if (column, row) in underlined:
                    edges.append("bottom")
                if (column, row) in uprights:
                    edges.append("right")
                _add_borders(cell, edges)


def _fill(cell: WordCell, words: str, style: str, *, bold: bool) -> Paragraph:
    paragraph: Paragraph = cell.paragraphs[0]
    # Going by its id is many times quicker than python-docx's search for the style.
    paragraph._p.style = style
    paragraph.add_run(words).bold = bold or None
    return paragraph


def _add_borders(cell: WordCell, edges: Sequence[str]) -> None:
    if not edges:
        return
    borders = add_xml(cell._tc.get_or_add_tcPr(), "tcBorders")
    for edge in edges:
        add_xml(borders, edge, val="single", sz="6")
