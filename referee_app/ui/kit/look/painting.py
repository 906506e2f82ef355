"""Paints words and rounded rectangles, for the widgets that draw themselves."""

from functools import cache, lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QPainter, QPen
from PySide6.QtWidgets import QApplication

from referee_app.ui.kit.look import fonts

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_FLAGS = {align: align.value | Qt.TextFlag.TextSingleLine.value for align in (LEFT, RIGHT, CENTRE)}


@cache
def _font_and_metrics(size: int, bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = fonts.sized(size, bold=bold)
    return font, QFontMetricsF(font)


@lru_cache(maxsize=4096)
def text_width(words: str, size: int = 14, bold: bool = False) -> float:
    _, metrics = _font_and_metrics(size, bold)
    return metrics.horizontalAdvance(words)


def use_font_of_language() -> None:
    """Give the application the font for the window's language, and forget what was measured in the other's."""
    font = fonts.sized(14)
    if QApplication.font() != font:
        QApplication.setFont(font)
        _font_and_metrics.cache_clear()
        text_width.cache_clear()


def cut_to(words: str, width: float, where: Qt.TextElideMode = Qt.TextElideMode.ElideRight) -> str:
    """Return words in the usual type as they fit that width, with … where they had to be cut."""
    _, metrics = _font_and_metrics(14, False)
    return metrics.elidedText(words, where, width)


def write(
    painter: QPainter,
    area: QRectF,
    words: str,
    colour: str,
    size: int = 14,
    bold: bool = False,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """Paint one line of words, which ends in … if the area is too narrow for it."""
    if not words:
        return
    font, metrics = _font_and_metrics(size, bold)
    if text_width(words, size, bold) > area.width() + 1:
        words = metrics.elidedText(words, Qt.TextElideMode.ElideRight, area.width() + 1)
    painter.setFont(font)
    painter.setPen(qt_colour(colour))
    painter.drawText(area, _FLAGS[align], words)


@cache
def qt_colour(name: str) -> QColor:
    """Return a colour that is made only once, since a table asks for it in every cell."""
    return QColor(name)


@cache
def _pen(colour: str | None) -> QPen:
    if not colour:
        return QPen(Qt.PenStyle.NoPen)
    return QPen(QColor(colour), 1.2)


@cache
def _brush(colour: str | None) -> QBrush:
    if not colour:
        return QBrush()
    return QBrush(QColor(colour))


def plate(painter: QPainter, area: QRectF, fill: str | None, radius: float, edge: str | None = None) -> None:
    """Paint a rounded rectangle. Either its fill or its edge may be left out."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(_pen(edge))
    painter.setBrush(_brush(fill))
    painter.drawRoundedRect(area, radius, radius)
