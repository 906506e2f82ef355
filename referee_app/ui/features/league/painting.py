"""How the parts of a league's crosstable look."""

from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from referee_app.tournament.records import Kind
from referee_app.ui.kit.look.painting import CENTRE, LEFT, plate, qt_colour, text_width, write
from referee_app.ui.kit.look.theme import colours

# Beside a name are its rank and number, and then its matches played, its points and its difference.
_BEFORE_NAME = (42, 38)
_AFTER_NAME = (48, 46, 62)
WIDTH_BESIDE_NAME = sum(_BEFORE_NAME) + sum(_AFTER_NAME)
_MOST_STAMPS = 600

Look = TypeVar("Look", bound=Hashable)


class Stamps:
    """Pictures of what has been painted before. A result moves many squares about, but changes the look of few."""

    def __init__(self) -> None:
        self._pictures: dict[Hashable, QPixmap] = {}

    def put(self, painter: QPainter, area: QRect, paint: Callable[[QPainter, QRectF, Look], None], look: Look) -> None:
        """Fill the area as `paint` would. What that paints must depend only on the `look` and the area's size."""
        sharpness = painter.device().devicePixelRatio()
        key = (paint, look, area.width(), area.height(), sharpness)
        if key not in self._pictures:
            if len(self._pictures) > _MOST_STAMPS:
                self._pictures.clear()
            picture = QPixmap(area.size() * sharpness)
            picture.setDevicePixelRatio(sharpness)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as on_picture:
                paint(on_picture, QRectF(0, 0, area.width(), area.height()), look)
            self._pictures[key] = picture
        painter.drawPixmap(area.x(), area.y(), self._pictures[key])


class FixtureLook(NamedTuple):
    shown: str
    kind: Kind
    overdue: bool = False
    marked: bool = False


def paint_fixture(painter: QPainter, whole: QRectF, look: FixtureLook) -> None:
    theme = colours()
    area = whole.adjusted(2, 1.5, -2, -2.5)
    fill = edge = None
    ink = theme.ink
    size = 13
    if look.overdue:
        fill = theme.warn_tint
        edge = ink = theme.warn
        size = 12
    elif look.kind in ("pending", "annulled"):
        ink = theme.faint
        size = 11
    elif look.kind in ("win", "forfeit_win"):
        fill = theme.tint
        ink = theme.accent
    if look.marked:
        fill = edge = theme.accent
        ink = theme.on_accent
    is_bold = fill is not None
    if text_width(look.shown, size, is_bold) > area.width():
        size = 10
    if fill:
        plate(painter, area, fill, 5, edge)
    write(painter, area, look.shown, ink, size, is_bold, CENTRE)


class NameLook(NamedTuple):
    """What stands to the right of a row's rank. `totals` are its matches played, its points and its difference."""

    number: int
    name: str
    totals: tuple[str, str, str]
    has_left: bool


def paint_name(painter: QPainter, area: QRectF, look: NameLook) -> None:
    theme = colours()
    ink = theme.ink
    if look.has_left:
        ink = theme.faint
    _, number, name, *totals = _areas_beside_squares(area)
    badge = QRectF(number.center() - QPointF(15, 10), number.center() + QPointF(15, 10))
    plate(painter, badge, None, 6, theme.edge)
    write(painter, number, str(look.number), ink, 13, True, CENTRE)
    write(painter, name, look.name, ink, 14, True)
    for total, part, is_bold in zip(look.totals, totals, (False, True, False), strict=True):
        write(painter, part, total, ink, 14, is_bold, CENTRE)


def paint_rank(painter: QPainter, row: QRectF, rank: int) -> None:
    area = QRectF(row.x(), row.y(), _BEFORE_NAME[0], row.height())
    write(painter, area, str(rank), colours().muted, 13, align=CENTRE)


def paint_titles(painter: QPainter, area: QRectF, titles: list[str]) -> None:
    """Paint the titles above the ranks, the names and the totals."""
    paint_ground(painter, area, colours().surface, colours().edge)
    alignments = [CENTRE] * len(_BEFORE_NAME) + [LEFT] + [CENTRE] * len(_AFTER_NAME)
    for title, part, align in zip(titles, _areas_beside_squares(area), alignments, strict=False):
        write(painter, part, title, colours().muted, 12, align=align)


def paint_column_title(painter: QPainter, area: QRectF, number: int) -> None:
    paint_ground(painter, area, colours().surface, colours().edge)
    write(painter, area, str(number), colours().ink, 13, True, CENTRE)


def paint_ground(painter: QPainter, area: QRectF, fill: str, line_below: str) -> None:
    painter.fillRect(area, qt_colour(fill))
    painter.fillRect(area.adjusted(0, area.height() - 1, 0, 0), qt_colour(line_below))


def _areas_beside_squares(whole: QRectF) -> list[QRectF]:
    """Share a row's heading among the rank, the number, the name and the three totals."""
    areas = []
    left = whole.left()
    for width in (*_BEFORE_NAME, whole.width() - WIDTH_BESIDE_NAME, *_AFTER_NAME):
        areas.append(QRectF(left, whole.top(), width, whole.height()))
        left += width
    areas[len(_BEFORE_NAME)].adjust(6, 0, 0, 0)
    return areas
