"""What a laid-out page is made of, in points. Text shrinks or wraps, but is never cut."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QTextLayout, QTextOption

from referee_app.language.printable import printable
from referee_app.ui.kit.look import fonts
from referee_app.ui.kit.look.line_breaks import at_separators

A4 = (595.0, 842.0)
MARGIN = 34.0
# A line is this many times as high as its type.
LEADING = 1.3
# Fonts come in whole pixels, so all text is measured and drawn at this size and then scaled.
# From 64 pixels up Qt no longer emboldens a font that has no bold of its own.
EM = 60
LEFT = Qt.AlignmentFlag.AlignLeft
CENTRE = Qt.AlignmentFlag.AlignHCenter
RIGHT = Qt.AlignmentFlag.AlignRight

# A quote is English if what is just outside it is not Chinese. At either end of a line, what is inside it decides.
_LATIN = "[ -\u024f]"
_ENGLISH_QUOTE = re.compile(f"((?<={_LATIN})[“‘]|^[“‘](?={_LATIN})|[”’](?={_LATIN})|(?<={_LATIN})[”’]$)")
_BESIDE_A_QUOTE = 0.05 * EM

# Each medium has its own colour for these.
Tone = Literal["ground", "ink", "muted", "rule", "band", "accent", "warn", "banner", "on_banner", "red", "gold"]


class TextMark(NamedTuple):
    """Lines of text, set halfway between the top and the bottom of their area."""

    area: QRectF
    lines: Sequence[str]
    size: float
    bold: bool = False
    align: Qt.AlignmentFlag = LEFT
    tone: Tone = "ink"
    upside_down: bool = False


class Shade(NamedTuple):
    """A filled rectangle. A ruled line is a thin one."""

    area: QRectF
    tone: Tone = "ink"


Mark = TextMark | Shade


@dataclass
class PaperPage:
    width: float
    height: float
    marks: list[Mark] = field(default_factory=list)

    @property
    def landscape(self) -> bool:
        return self.width > self.height


def a4_size(*, landscape: bool) -> tuple[float, float]:
    """Return the width and height of an A4 page."""
    short_side, long_side = A4
    if landscape:
        return long_side, short_side
    return short_side, long_side


@cache
def paper_font(bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = QFont(fonts.paper_family())
    font.setPixelSize(EM)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Ligatures and the like have no character of their own, which would spoil a search in the PDF.
    font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
    return font, QFontMetricsF(font)


@lru_cache(maxsize=8192)
def ems_of(words: str, bold: bool) -> float:
    """Return the width of the words as a multiple of their size."""
    _, metrics = paper_font(bold)
    if not _ENGLISH_QUOTE.search(words):
        return metrics.horizontalAdvance(words) / EM
    _, width = pieces_of(words, bold)
    return width / EM


def pieces_of(line: str, bold: bool) -> tuple[list[tuple[float, str]], float]:
    """Return the pieces in which a line is drawn, each with its distance from the start, and the line's width.

    A Chinese font gives a curly quote a whole square, which leaves a hole in English. So there, each is a piece
    of its own that is only as wide as its ink.
    """
    _, metrics = paper_font(bold)
    pieces = []
    x = 0.0
    for index, piece in enumerate(_ENGLISH_QUOTE.split(line)):
        is_quote = index % 2 == 1
        if is_quote:
            ink = metrics.tightBoundingRect(piece)
            pieces.append((x + _BESIDE_A_QUOTE - ink.left(), piece))
            x += ink.width() + 2 * _BESIDE_A_QUOTE
        elif piece:
            pieces.append((x, piece))
            x += metrics.horizontalAdvance(piece)
    return pieces, x


def _wrapped(words: str, ems: float, bold: bool, indent: float = 0) -> list[str]:
    """Break the words into lines of at most so many ems, of which the first is shorter by `indent`."""
    font, _ = paper_font(bold)
    layout = QTextLayout(words, font)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    # Qt counts in UTF-16 units of two bytes, and a rare Chinese character takes two of them.
    encoded = words.encode("utf-16-le")
    lines = []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth((ems - indent) * EM)
        indent = 0
        start = 2 * line.textStart()
        end = start + 2 * line.textLength()
        lines.append(encoded[start:end].decode("utf-16-le").strip())
    layout.endLayout()
    return lines


def prose_lines(words: str, ems: float, *, bold: bool, indent: float = 0) -> list[str]:
    """Break a paragraph into lines of at most so many ems. Without words it has no lines."""
    if not words:
        return []
    return _wrapped(printable(words), ems, bold, indent)


def even_lines(title: str, ems: float) -> list[str]:
    """Break a bold title into as few lines as will hold it, and make them about equally long."""
    lines = prose_lines(title, ems, bold=True)
    while len(lines) > 1:
        ems -= 1
        narrower = prose_lines(title, ems, bold=True)
        if len(narrower) > len(lines):
            break
        lines = narrower
    return lines


# A table's cells are wrapped again in each of the trials that choose its layout.
@lru_cache(maxsize=2048)
def wrapped_names(words: str, ems: float, bold: bool) -> list[str]:
    """Break the words into lines of at most so many ems, between names where that can be done."""
    lines = _wrapped(words, ems, bold)
    if len(lines) <= 1:
        return lines
    if len(lines[-1]) == 1:
        # One character is not left on a line of its own.
        evener_lines = _wrapped(words, 0.75 * ems, bold)
        if len(evener_lines) == len(lines):
            lines = evener_lines
    return at_separators(words, lines, lambda line: ems_of(line, bold) <= ems)


def fitted(
    area: QRectF, words: str, size: float, bold: bool = False, align: Qt.AlignmentFlag = LEFT, tone: Tone = "ink"
) -> TextMark:
    """Fit the words into the area. If they are too long, they shrink by up to a quarter before they take more lines."""
    paragraphs = [printable(line) for line in words.splitlines()] or [""]
    tried_size = size
    while True:
        lines: list[str] = []
        for paragraph_words in paragraphs:
            lines += wrapped_names(paragraph_words, area.width() / tried_size, bold) or [""]
        most_lines = max(1, area.height() // (tried_size * LEADING))
        if tried_size > 0.75 * size:
            most_lines = min(most_lines, len(paragraphs))
        if len(lines) <= most_lines:
            return TextMark(area, lines, tried_size, bold, align, tone)
        tried_size *= 0.95


def paragraph(
    left: float, top: float, width: float, words: str, size: float, bold: bool = False, align: Qt.AlignmentFlag = LEFT
) -> TextMark:
    """Set the words at their full size, in an area that is as tall as they need."""
    lines = []
    if words:
        lines = _wrapped(printable(words), width / size, bold)
    return TextMark(QRectF(left, top, width, len(lines) * size * LEADING), lines, size, bold, align)


def across(left: float, y: float, width: float, thickness: float = 0.6, tone: Tone = "ink") -> Shade:
    """Return a horizontal line."""
    return Shade(QRectF(left, y - thickness / 2, width, thickness), tone)


def upright(x: float, top: float, height: float, thickness: float = 0.6, tone: Tone = "ink") -> Shade:
    """Return a vertical line."""
    return Shade(QRectF(x - thickness / 2, top, thickness, height), tone)


def dashes(left: float, y: float, width: float, thickness: float, tone: Tone = "ink") -> list[Shade]:
    """Return a dashed horizontal line."""
    step = 7 * thickness
    # The last dash needs no gap after it.
    count = int(width / step + 0.4)
    return [across(left + index * step, y, 0.6 * step, thickness, tone) for index in range(count)]


def frame(area: QRectF, thickness: float = 0.8, tone: Tone = "ink") -> list[Shade]:
    """Return the four lines around an area."""
    # The top and bottom reach a little further, to fill the corners.
    left = area.left() - thickness / 2
    width = area.width() + thickness
    return [
        across(left, area.top(), width, thickness, tone),
        across(left, area.bottom(), width, thickness, tone),
        upright(area.left(), area.top(), area.height(), thickness, tone),
        upright(area.right(), area.top(), area.height(), thickness, tone),
    ]
