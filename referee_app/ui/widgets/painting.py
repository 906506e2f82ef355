"""A few strokes that the drawn widgets share."""

from functools import cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from referee_app.ui import fonts

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


@cache
def face(size: int, bold: bool = False) -> tuple[QFont, QFontMetricsF]:
    font = fonts.sized(size, bold=bold)
    return font, QFontMetricsF(font)


def text_width(words: str, size: int = 14, bold: bool = False) -> float:
    return face(size, bold)[1].horizontalAdvance(words)


def write(
    painter: QPainter,
    area: QRectF,
    words: str,
    colour: str,
    size: int = 14,
    bold: bool = False,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    font, metrics = face(size, bold)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(
        area,
        align | Qt.TextFlag.TextSingleLine,
        metrics.elidedText(words, Qt.TextElideMode.ElideRight, area.width() + 1),
    )


def plate(painter: QPainter, area: QRectF, fill: str | None, radius: float, edge: str | None = None) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(edge), 1.2) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(area, radius, radius)
