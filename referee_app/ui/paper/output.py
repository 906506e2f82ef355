"""Paints laid-out pages on a printer or into a PDF."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QGuiApplication,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
)

from referee_app.files import written
from referee_app.i18n import Language, joined, render, text
from referee_app.refusal import Refusal
from referee_app.reports.report import Report
from referee_app.ui.paper.layout import EM, LEADING, Page, Pages, Shade, Words, lay_out, paper_font


def page_layout(made: Pages) -> QPageLayout:
    turned = QPageLayout.Orientation.Landscape if made.landscape else QPageLayout.Orientation.Portrait
    return QPageLayout(QPageSize(QPageSize.PageSizeId.A4), turned, QMarginsF())


def paint(
    device: QPagedPaintDevice, made: Pages, pages: Sequence[Page] | None = None, *, preview: bool = False
) -> None:
    """Scaled to the device, so that other paper than A4 loses nothing."""
    painter = QPainter()
    if not painter.begin(device):
        raise Refusal(text("The printer cannot be used. Check it, or save a PDF."))
    try:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        scale = min(device.width() / made.size[0], device.height() / made.size[1])
        for index, page in enumerate(made.pages if pages is None else pages):
            if index:
                device.newPage()
            for mark in page:
                painter.resetTransform()
                painter.scale(scale, scale)
                if isinstance(mark, Shade):
                    painter.fillRect(mark.area, QColor(mark.grey, mark.grey, mark.grey))
                else:
                    _write(painter, mark, preview)
    finally:
        painter.end()


def _write(painter: QPainter, words: Words, preview: bool) -> None:
    font, metrics = paper_font(words.bold)
    shrink = words.size / EM
    # Scaled down on a screen, an artificial bold clots; there the plain letters are struck twice instead.
    twice = preview and words.bold and not QFontDatabase.bold(font.family(), "Bold")
    painter.setFont(paper_font(False)[0] if twice else font)
    painter.setPen(Qt.GlobalColor.black)
    painter.translate(words.area.left(), words.area.center().y())
    painter.scale(shrink, shrink)
    share = {Qt.AlignmentFlag.AlignHCenter: 0.5, Qt.AlignmentFlag.AlignRight: 1.0}.get(words.align, 0.0)
    for index, line in enumerate(words.lines):
        x = share and share * (words.area.width() / shrink - metrics.horizontalAdvance(line))
        middle = (index - (len(words.lines) - 1) / 2) * LEADING
        # The baseline of Chinese type lies this far below the middle of its square.
        for shift in (0, 0.025 * EM) if twice else (0,):
            painter.drawText(QPointF(x + shift, (middle + 0.37) * EM), line)


def write_pdf(report: Report, language: Language, target: Path) -> None:
    # Fonts need an application, but not a display.
    application = QGuiApplication.instance() or QGuiApplication(["referee", "-platform", "offscreen"])
    made = lay_out(report, language)
    # Through memory, since Qt says nothing when a write to disk fails.
    buffer = QBuffer(application)
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageLayout(page_layout(made))
    writer.setTitle(render(joined([report.event, report.name]), language))
    writer.setCreator("Tractor Referee")
    paint(writer, made)
    buffer.deleteLater()
    with written(target) as scratch:
        scratch.write_bytes(buffer.data().data())
