"""Paints laid-out pages: on a screen, on a printer, into a PDF or a picture."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QCoreApplication, QMarginsF, QPointF
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QGuiApplication,
    QImage,
    QImageWriter,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTransform,
)

from referee_app.language.i18n import Language, Words, joined, listed, render, text
from referee_app.reports.report import Report
from referee_app.system.files import unused_path, written
from referee_app.system.progress import Tick, part_of, unwatched
from referee_app.ui.kit.look.theme import LIGHT
from referee_app.ui.kit.paper.layout import lay_out
from referee_app.ui.kit.paper.marks import (
    CENTRE,
    EM,
    LEADING,
    RIGHT,
    Mark,
    PaperPage,
    Shade,
    TextMark,
    Tone,
    ems_of,
    paper_font,
    pieces_of,
)
from referee_app.ui.kit.paper.picture import picture_pages, pixels_a_point

Palette = Mapping[Tone, str]
PAPER: Palette = {
    "ground": "#FFF",
    "ink": "#000",
    "muted": "#000",
    "rule": "#777",
    "band": "#E8E8E8",
    "accent": "#000",
    "red": "#A31D1D",
    "gold": "#B8892D",
}
PICTURE: Palette = {
    "ground": LIGHT.surface,
    "ink": LIGHT.ink,
    "muted": LIGHT.muted,
    "rule": LIGHT.edge,
    "band": LIGHT.tint,
    "accent": LIGHT.accent,
    "banner": LIGHT.felt,
    "on_banner": LIGHT.on_felt,
}
# This share of a line's spare width goes before its words.
_SHARE_BEFORE = {CENTRE: 0.5, RIGHT: 1.0}
# The baseline of Chinese type lies this many ems below the middle of its square.
_BASELINE = 0.37
# When bold is made by striking twice, the second stroke is this many ems to the right.
_SECOND_STROKE = 0.025
_MARKS_BETWEEN_TICKS = 200


def draw(painter: QPainter, marks: Iterable[Mark], palette: Palette, *, pixels: bool) -> None:
    """Paint the marks in the palette's colours.

    `pixels` says that this is for a screen or a picture. There an artificial bold clots, so a font that has no bold
    of its own is struck twice instead.
    """
    colours = {tone: QColor(colour) for tone, colour in palette.items()}
    bold_font, _ = paper_font(True)
    bold_by_striking_twice = pixels and not QFontDatabase.bold(bold_font.family(), "Bold")
    page_transform = painter.transform()
    current_style = None
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for mark in marks:
        if isinstance(mark, Shade):
            painter.setTransform(page_transform)
            painter.fillRect(mark.area, colours[mark.tone])
            continue
        strike_twice = mark.bold and bold_by_striking_twice
        if current_style != (mark.bold, mark.tone):
            current_style = (mark.bold, mark.tone)
            font, _ = paper_font(mark.bold and not strike_twice)
            painter.setFont(font)
            painter.setPen(colours[mark.tone])
        painter.setTransform(_text_transform(mark) * page_transform)
        _draw_lines(painter, mark, strike_twice=strike_twice)
    painter.setTransform(page_transform)


def _text_transform(mark: TextMark) -> QTransform:
    """Scale from the font's one size to the mark's, with the origin in the middle of the edge where lines begin."""
    scale = mark.size / EM
    middle = mark.area.center().y()
    if mark.upside_down:
        return QTransform(-scale, 0, 0, -scale, mark.area.right(), middle)
    return QTransform(scale, 0, 0, scale, mark.area.left(), middle)


def _draw_lines(painter: QPainter, mark: TextMark, *, strike_twice: bool) -> None:
    width = mark.area.width() / (mark.size / EM)
    share_before = _SHARE_BEFORE.get(mark.align, 0.0)
    middle_line = (len(mark.lines) - 1) / 2
    for index, line in enumerate(mark.lines):
        x = 0.0
        if share_before:
            x = share_before * (width - EM * ems_of(line, mark.bold))
        y = ((index - middle_line) * LEADING + _BASELINE) * EM
        pieces, _ = pieces_of(line, mark.bold)
        for start, piece in pieces:
            painter.drawText(QPointF(x + start, y), piece)
            if strike_twice:
                painter.drawText(QPointF(x + start + _SECOND_STROKE * EM, y), piece)


def page_layout(page: PaperPage) -> QPageLayout:
    orientation = QPageLayout.Orientation.Portrait
    if page.landscape:
        orientation = QPageLayout.Orientation.Landscape
    return QPageLayout(QPageSize(QPageSize.PageSizeId.A4), orientation, QMarginsF())


def fit(painter: QPainter, page: PaperPage, share: float = 1) -> None:
    """Scale the page to the middle of the painter's paper, so that other paper than A4 loses nothing."""
    width = painter.device().width()
    height = painter.device().height()
    painter.resetTransform()
    painter.translate(width / 2, height / 2)
    paper_is_landscape = width > height
    if page.landscape == paper_is_landscape:
        scale = share * min(width / page.width, height / page.height)
    else:
        # Not every printer can turn its paper within a job.
        painter.rotate(90)
        scale = share * min(height / page.width, width / page.height)
    painter.scale(scale, scale)
    painter.translate(-page.width / 2, -page.height / 2)


@cache
def _application() -> QCoreApplication:
    # Fonts need an application, but not a display.
    return QGuiApplication.instance() or QGuiApplication(["referee", "-platform", "offscreen"])


@contextmanager
def _through_memory(target: Path) -> Iterator[QBuffer]:
    """Give Qt a buffer to write to, and save it afterwards. Qt itself says nothing when a write to disk fails."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    yield buffer
    with written(target) as scratch:
        scratch.write_bytes(buffer.data().data())


def write_pdf(reports: Sequence[Report], language: Language, target: Path, tick: Tick = unwatched) -> None:
    _application()
    pages = lay_out(reports, language, part_of(tick, 0, 0.3))
    title = render(joined([reports[0].event, reports[0].name]), language)
    write_pages(pages, title, target, part_of(tick, 0.3, 1))


def write_pages(pages: Sequence[PaperPage], title: str, target: Path, tick: Tick) -> None:
    with _through_memory(target) as buffer:
        writer = QPdfWriter(buffer)
        writer.setPageLayout(page_layout(pages[0]))
        writer.setTitle(title)
        writer.setCreator("Tractor Referee")
        with QPainter(writer) as painter:
            for index, page in enumerate(pages):
                tick(index / len(pages))
                if index > 0:
                    writer.setPageLayout(page_layout(page))
                    writer.newPage()
                fit(painter, page)
                draw(painter, page.marks, PAPER, pixels=False)


def picture_of(page: PaperPage, tick: Tick = unwatched) -> QImage:
    scale = pixels_a_point(page)
    image = QImage(round(page.width * scale), round(page.height * scale), QImage.Format.Format_RGB32)
    image.fill(PICTURE["ground"])
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        for start in range(0, len(page.marks), _MARKS_BETWEEN_TICKS):
            tick(start / len(page.marks))
            draw(painter, page.marks[start : start + _MARKS_BETWEEN_TICKS], PICTURE, pixels=True)
    return image


def write_pictures(reports: Sequence[Report], language: Language, target: Path, tick: Tick = unwatched) -> list[Path]:
    """Save the report as a picture, or a large bracket as several, and return their paths.

    Further parts go beside `target`. Nobody chose their names, so they replace no file.
    """
    _application()
    pages = picture_pages(reports, language, part_of(tick, 0, 0.3))
    painting = part_of(tick, 0.3, 1)
    paths = []
    # No file takes its name before all are painted, so cancelling leaves none.
    with ExitStack() as files:
        for index, page in enumerate(pages):
            image = picture_of(page, part_of(painting, index / len(pages), (index + 1) / len(pages)))
            path = target
            if index > 0:
                path = unused_path(target.parent, f"{target.stem[:50]}-{index + 1}", target.suffix)
            buffer = files.enter_context(_through_memory(path))
            QImageWriter(buffer, b"png").write(image)
            paths.append(path)
    return paths


def saved_in_parts(paths: Sequence[Path]) -> Words:
    return text("Saved as {n} pictures: {names}", n=len(paths), names=listed([path.name for path in paths]))
