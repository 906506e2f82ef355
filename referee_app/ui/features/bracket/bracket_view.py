"""A bracket in paint, at any zoom."""

from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from referee_app.language.i18n import joined, text
from referee_app.reports.report import Tree, TreeLine
from referee_app.ui.kit.look.language import tooltip, tr
from referee_app.ui.kit.look.painting import CENTRE, RIGHT, plate, text_width, write
from referee_app.ui.kit.look.theme import colours
from referee_app.ui.kit.widgets.fitting import write_whole

_BOX_WIDTH = 196
_BOX_HEIGHT = 30
# The room between two columns of boxes, where the forks are drawn.
_GAP = 36
_ROW_HEIGHT = 18
_TITLE_HEIGHT = 36
# Room to name a seed, before the box in which its pair enters.
_SEED_WIDTH = 62


class BracketView(QWidget):
    """`clicked` gives a line that is clicked, if it has a match, and where on the screen that line's box ends."""

    clicked = Signal(object, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.bracket = Tree([], [], [], [], 0, {})
        self.zoom = 1.0
        self.setMouseTracking(True)
        self.setAccessibleName(tr(text("Bracket")))

    @property
    def natural_size(self) -> tuple[float, float]:
        """The width and the height before zooming."""
        columns_width = len(self.bracket.titles) * (_BOX_WIDTH + _GAP) - _GAP
        rows_height = self.bracket.rows * _ROW_HEIGHT
        return _SEED_WIDTH + columns_width + 8, _TITLE_HEIGHT + rows_height + 20

    def zoom_to(self, zoom: float) -> None:
        self.zoom = zoom
        width, height = self.natural_size
        self.setFixedSize(int(width * zoom), int(height * zoom))
        self.update()

    def box_at(self, column: int, row: int) -> QRectF:
        """Return where a box is before zooming."""
        left = 4 + _SEED_WIDTH + column * (_BOX_WIDTH + _GAP)
        top = _TITLE_HEIGHT + row * _ROW_HEIGHT
        return QRectF(left, top, _BOX_WIDTH, _BOX_HEIGHT)

    def _line_at(self, event: QMouseEvent) -> TreeLine | None:
        point = event.position() / self.zoom
        for line in self.bracket.lines:
            if self.box_at(line.column, line.row).contains(point):
                return line
        return None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        line = self._line_at(event)
        if line and line.match:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.setCursor(Qt.CursorShape.ArrowCursor)
        if line:
            self.setToolTip(tooltip(joined([line.name, line.score])))
        else:
            self.setToolTip("")

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        line = self._line_at(event)
        if event.button() == Qt.MouseButton.LeftButton and line and line.match:
            corner = self.box_at(line.column, line.row).bottomLeft() * self.zoom
            self.clicked.emit(line, self.mapToGlobal(corner.toPoint()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.scale(self.zoom, self.zoom)
            unzoom, _ = painter.transform().inverted()
            in_view = unzoom.mapRect(QRectF(event.rect()))
            self._paint_titles(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_forks(painter)
            champion = _champion_of(self.bracket)
            for line in self.bracket.lines:
                box = self.box_at(line.column, line.row)
                with_seed = box.adjusted(-_SEED_WIDTH, 0, 0, 0)
                if with_seed.intersects(in_view):
                    _paint_line(painter, box, line, _colours_of(line, champion))

    def _paint_titles(self, painter: QPainter) -> None:
        for column, title in enumerate(self.bracket.titles):
            area = self.box_at(column, 0).translated(0, -_TITLE_HEIGHT)
            write(painter, area, tr(title), colours().muted, 14, align=CENTRE)
        for caption in self.bracket.captions:
            area = self.box_at(caption.column, caption.row).adjusted(-_GAP, 4, _GAP, 4)
            write(painter, area, tr(caption.name), colours().muted, 14, align=CENTRE)

    def _paint_forks(self, painter: QPainter) -> None:
        painter.setPen(QPen(QColor(colours().faint), 1.3))
        for fork in self.bracket.forks:
            top = self.box_at(fork.column, fork.top).center().y()
            bottom = self.box_at(fork.column, fork.bottom).center().y()
            middle = self.box_at(fork.column, fork.middle).center().y()
            edge = self.box_at(fork.column, 0).right()
            bend = edge + _GAP / 2
            prongs = [QPointF(edge, top), QPointF(bend, top), QPointF(bend, bottom), QPointF(edge, bottom)]
            painter.drawPolyline(QPolygonF(prongs))
            painter.drawLine(QPointF(bend, middle), QPointF(edge + _GAP, middle))


def _champion_of(bracket: Tree) -> TreeLine | None:
    """Return the one line in the main tree's last column, once it has been won."""
    # Whatever stands under a caption, such as a match for third place, is not the main tree.
    main_rows = bracket.rows
    if bracket.captions:
        main_rows = bracket.captions[0].row
    last_column = len(bracket.titles) - 1
    last_lines = [line for line in bracket.lines if line.column == last_column and line.row < main_rows]
    if len(last_lines) == 1 and last_lines[0].won:
        return last_lines[0]
    return None


class _BoxColours(NamedTuple):
    fill: str
    border: str
    ink: str


def _colours_of(line: TreeLine, champion: TreeLine | None) -> _BoxColours:
    theme = colours()
    if line is champion:
        return _BoxColours(theme.accent, theme.accent, theme.on_accent)
    ink = theme.ink
    if line.vacant:
        ink = theme.muted
    if line.won:
        return _BoxColours(theme.tint, theme.accent, ink)
    if line.vacant:
        return _BoxColours(theme.window, theme.line, ink)
    return _BoxColours(theme.surface, theme.edge, ink)


def _paint_line(painter: QPainter, box: QRectF, line: TreeLine, shades: _BoxColours) -> None:
    plate(painter, box, shades.fill, 7, shades.border)
    seed_area = QRectF(box.left() - _SEED_WIDTH - 4, box.top(), _SEED_WIDTH, box.height())
    write(painter, seed_area, tr(line.seeded), colours().muted, 11, align=RIGHT)

    indent = 12
    if line.number:
        indent = 30
        number_area = QRectF(box.left() + 2, box.top(), 28, box.height())
        write(painter, number_area, str(line.number), colours().muted, 11, align=CENTRE)
    score = tr(line.score)
    write(painter, box.adjusted(0, 0, -10, 0), score, shades.ink, 15, line.won, RIGHT)

    name_size = 14
    if line.vacant:
        name_size = 12
    name_area = box.adjusted(indent, 0, -text_width(score, 15, True) - 14, 0)
    write_whole(painter, name_area, tr(line.name), shades.ink, name_size, line.won)
