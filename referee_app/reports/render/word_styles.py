"""An empty Word document with its page and its named styles, and the fields that Word fills in by itself."""

from typing import NamedTuple

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH as ALIGN
from docx.enum.text import WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Mm, Pt
from docx.styles.style import ParagraphStyle
from docx.text.paragraph import Paragraph

from referee_app.language.i18n import Language
from referee_app.reports.prose import (
    ABOVE_A_SIGNATURE,
    CELL_AIR,
    MARGIN_MM,
    NOTE_SIZE,
    PROSE_PITCH,
    PROSE_SIZE,
    TITLE_SIZE,
)

PAGE_WIDTH_MM = 210
PAGE_HEIGHT_MM = 297
ROOM_MM = PAGE_WIDTH_MM - 2 * MARGIN_MM
# A line in a table is this many times as high as its type.
TABLE_PITCH = 1.3
_LONGEST_TITLE = 255


class Look(NamedTuple):
    """How a style sets its paragraphs. Lengths are in points, and `pitch` is the distance from line to line."""

    size: float = PROSE_SIZE
    pitch: float = PROSE_PITCH
    align: ALIGN = ALIGN.LEFT
    bold: bool = False
    before: float = 0
    after: float = 0
    indent: float = 0


_LOOKS = {
    "Normal": Look(),
    "Body Text": Look(align=ALIGN.JUSTIFY, indent=2 * PROSE_SIZE),
    "Title": Look(TITLE_SIZE, 31, ALIGN.CENTER, bold=True, after=PROSE_SIZE),
    "Subtitle": Look(NOTE_SIZE, 18, ALIGN.CENTER, after=4),
    "Heading 1": Look(bold=True, before=4),
    "Heading 2": Look(bold=True, before=6, after=2),
    "Note": Look(NOTE_SIZE, 18, before=2),
    "Signature": Look(before=ABOVE_A_SIGNATURE),
    "Closing": Look(align=ALIGN.RIGHT),
    "Contents": Look(after=6),
    "Footer": Look(NOTE_SIZE, 14, ALIGN.CENTER),
    "Cover Event": Look(28, 40, ALIGN.CENTER, bold=True, before=128),
    "Cover Title": Look(52, 70, ALIGN.CENTER, bold=True, before=56, after=184),
    "Cover Line": Look(align=ALIGN.CENTER, after=6),
}
_OUTLINE_LEVELS = {"Title": 0, "Heading 1": 1, "Heading 2": 2}


def blank_document(title: str, language: Language) -> Document:
    document = docx.Document()
    document.core_properties.title = title[:_LONGEST_TITLE]
    document.core_properties.author = "Tractor Referee"
    document.core_properties.comments = ""
    section = document.sections[0]
    section.page_width = Mm(PAGE_WIDTH_MM)
    section.page_height = Mm(PAGE_HEIGHT_MM)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Mm(MARGIN_MM)
    for name, look in _LOOKS.items():
        define_style(document, name, look)
    _set_typeface(document.styles["Normal"], language)
    tab_stops = document.styles["Contents"].paragraph_format.tab_stops
    tab_stops.add_tab_stop(Mm(ROOM_MM), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)
    for name, level in _OUTLINE_LEVELS.items():
        document.styles[name].paragraph_format.keep_with_next = True
        add_xml(document.styles[name].element.pPr, "outlineLvl", val=str(level))
    return document


def define_style(document: Document, name: str, look: Look) -> ParagraphStyle:
    """Give the document a style of this name and look. All take their typeface from the style "Normal"."""
    if name not in document.styles:
        document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    style: ParagraphStyle = document.styles[name]
    style.element.get_or_add_rPr().clear()
    style.element.get_or_add_pPr().clear()
    if name != "Normal":
        style.base_style = document.styles["Normal"]
    style.quick_style = True
    style.font.size = Pt(look.size)
    style.font.bold = look.bold
    layout = style.paragraph_format
    layout.alignment = look.align
    layout.line_spacing = Pt(look.pitch)
    layout.space_before = Pt(look.before)
    layout.space_after = Pt(look.after)
    layout.first_line_indent = Pt(look.indent)
    return style


def _set_typeface(style: ParagraphStyle, language: Language) -> None:
    style.font.name = "Times New Roman"
    properties = style.element.rPr
    properties.rFonts.set(qn("w:eastAsia"), "宋体")
    # Both scripts have curly quotes, and only in Chinese should they be full-width.
    if language == "zh":
        properties.rFonts.set(qn("w:hint"), "eastAsia")
    # Word would put a gap between Chinese and figures, as in 2026年, which the PDF does not.
    for setting in ("autoSpaceDN", "autoSpaceDE"):
        style.element.pPr.insert(0, add_xml(style.element.pPr, setting, val="0"))
    add_xml(properties, "lang", val="en-GB", eastAsia="zh-CN")


def table_style(document: Document, size: float) -> str:
    """Return the id of the style for a table's words of this size, which is added when it is first wanted."""
    name = f"Table Text {size:g}"
    if name not in document.styles:
        define_style(document, name, Look(size, TABLE_PITCH * size, before=CELL_AIR[size], after=CELL_AIR[size]))
    style_id: str = document.styles[name].style_id
    return style_id


def add_page_numbers(document: Document) -> None:
    footer = document.sections[0].footer.paragraphs[0]
    footer.add_run("— ")
    _add_field(footer, "PAGE")
    footer.add_run(" —")


def add_bookmark(paragraph: Paragraph, number: int) -> None:
    add_xml(paragraph._element, "bookmarkStart", id=str(number), name=f"part{number}")
    add_xml(paragraph._element, "bookmarkEnd", id=str(number))


def add_page_of_bookmark(paragraph: Paragraph, number: int) -> None:
    """End a line of the contents with a page's number, which Word works out when it opens the file."""
    paragraph.add_run("\t")
    _add_field(paragraph, f"PAGEREF part{number} \\h").set(qn("w:dirty"), "true")


def _add_field(paragraph: Paragraph, instruction: str) -> BaseOxmlElement:
    return add_xml(paragraph._element, "fldSimple", instr=instruction)


def add_xml(parent: BaseOxmlElement, tag: str, **attributes: str) -> BaseOxmlElement:
    """Add an element of Word's XML, for the few things that python-docx has no call for."""
    element = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): value for name, value in attributes.items()})
    parent.append(element)
    return element
