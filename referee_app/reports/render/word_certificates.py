"""Certificates in a Word document, one to a page."""

from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.enum.text import WD_ALIGN_PARAGRAPH as ALIGN
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from referee_app.language.i18n import Language, Words, render, text
from referee_app.language.printable import printable
from referee_app.language.widths import display_width
from referee_app.reports.render.word_styles import PAGE_HEIGHT_MM, PAGE_WIDTH_MM, Look, add_xml, define_style
from referee_app.reports.report import Certificate

_RED = "A31D1D"
_LOOKS = {
    "Certificate Heading": Look(54, 84, ALIGN.CENTER, bold=True, after=12),
    "Certificate Home": Look(17, 26, ALIGN.CENTER),
    "Certificate Winner": Look(30, 44, ALIGN.CENTER, bold=True, after=8),
    "Certificate Text": Look(20, 32, ALIGN.CENTER),
    "Certificate Award": Look(40, 64, ALIGN.CENTER, bold=True),
    "Certificate Closing": Look(17, 26, ALIGN.RIGHT),
}
_SIDE_MARGIN_MM = 40
_TOP_MARGIN_MM = 24
_ABOVE_THE_CLOSING = 20
# These are in points: the width of a line, and the height that the page leaves for the winner and the wording.
_LINE_WIDTH = 600
_ROOM = 285


def set_up_for_certificates(document: Document, *, border: bool) -> None:
    section = document.sections[0]
    section.orientation = WD_ORIENT.LANDSCAPE
    section.page_width = Mm(PAGE_HEIGHT_MM)
    section.page_height = Mm(PAGE_WIDTH_MM)
    section.left_margin = section.right_margin = Mm(_SIDE_MARGIN_MM)
    section.top_margin = section.bottom_margin = Mm(_TOP_MARGIN_MM)
    for name, look in _LOOKS.items():
        define_style(document, name, look)
    for name in ("Certificate Heading", "Certificate Award"):
        document.styles[name].font.color.rgb = RGBColor.from_string(_RED)
    document.styles["Certificate Heading"].paragraph_format.page_break_before = True
    if border:
        borders = add_xml(section._sectPr, "pgBorders", offsetFrom="page")
        # Word wants the borders straight after the margins.
        section._sectPr.find(qn("w:pgMar")).addnext(borders)
        for edge in ("top", "left", "bottom", "right"):
            add_xml(borders, edge, val="thinThickSmallGap", sz="36", space="30", color=_RED)


def add_certificate(document: Document, certificate: Certificate, language: Language) -> None:
    """Add a page. Without a border its heading is left empty, since ready-printed paper brings both."""

    def shown(words: Words) -> str:
        return printable(render(words, language))

    document.add_paragraph(shown(text("Certificate")) if certificate.border else "", "Certificate Heading")
    lines = [(shown(certificate.home), "Certificate Home"), (shown(certificate.winner), "Certificate Winner")]
    for line in render(certificate.body, language).strip().splitlines():
        if line.strip() == render(certificate.award, language):
            lines.append((printable(line), "Certificate Award"))
        else:
            lines.append((printable(line), "Certificate Text"))
    scale = _scale_to_fit(lines)
    for line, style in lines:
        paragraph = document.add_paragraph(style=style)
        run = paragraph.add_run(line)
        if scale < 1:
            run.font.size = Pt(round(scale * _LOOKS[style].size))
            paragraph.paragraph_format.line_spacing = Pt(scale * _LOOKS[style].pitch)
    for index, words in enumerate(certificate.closing):
        paragraph = document.add_paragraph(shown(words), "Certificate Closing")
        if index == 0:
            paragraph.paragraph_format.space_before = Pt(_ABOVE_THE_CLOSING)


def _scale_to_fit(lines: list[tuple[str, str]]) -> float:
    """Return how far long names and a long wording must shrink, so that the certificate keeps to its page."""
    scale = 1.0
    while scale > 0.3:
        height = 0.0
        for line, style in lines:
            look = _LOOKS[style]
            width = display_width(line) * scale * look.size / 2
            height += (1 + width // _LINE_WIDTH) * scale * look.pitch + look.after
        if height <= _ROOM:
            break
        scale -= 0.05
    return scale
