"""Names in rows and columns, each with a box to tick."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QListView, QStyledItemDelegate, QStyleOptionViewItem

from referee_app.language.i18n import Words, joined
from referee_app.play.entrants import Person
from referee_app.ui.kit.look import theme
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.look.painting import plate, text_width, write
from referee_app.ui.kit.widgets.basics import ENTER_KEYS
from referee_app.ui.kit.widgets.roles import named

_LEAST_WIDTH = 170
_HEIGHT = 36
_BOX = 16


class Tick(NamedTuple):
    """Somebody who may have come. `entrant` is their number in the event, if they have been ticked."""

    person: Person
    entrant: int | None


class TickGrid(QListView):
    """A click, Space or Enter gives `toggled` with the name's index. `typed` carries any other character."""

    toggled = Signal(int)
    typed = Signal(str)

    def __init__(self, name: Words) -> None:
        super().__init__()
        named(self, name)
        self.ticks: list[Tick] = []
        self._names = QStringListModel(self)
        self.setModel(self._names)
        self.setItemDelegate(_TickPainter(self))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setGridSize(QSize(_LEAST_WIDTH, _HEIGHT))
        self.viewport().setAutoFillBackground(False)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def show_ticks(self, ticks: Sequence[Tick]) -> None:
        """Show these. If only the ticks have changed, the view stays where it is."""
        same_people = [tick.person for tick in ticks] == [tick.person for tick in self.ticks]
        self.ticks = list(ticks)
        if not same_people:
            self._names.setStringList([tr(joined([tick.person.name, tick.person.unit])) for tick in ticks])
        self.viewport().update()

    @property
    def marked(self) -> int | None:
        if not self.currentIndex().isValid():
            return None
        return self.currentIndex().row()

    def mark(self, index: int | None) -> None:
        if index is None:
            self.setCurrentIndex(QModelIndex())
        else:
            self.setCurrentIndex(self._names.index(index))

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Room is left for the scroll bar, so that the columns stay as they are when it comes.
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 4
        self.setGridSize(QSize(room // max(1, room // _LEAST_WIDTH), _HEIGHT))
        super().resizeEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and event.button() == Qt.MouseButton.LeftButton:
            self.toggled.emit(index.row())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Somebody who double-clicks means one tick, and the first click has made it."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """A hand that slips during a click must not mark a name."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Space):
            if self.marked is not None and not event.isAutoRepeat():
                self.toggled.emit(self.marked)
        elif event.text().isalpha():
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)


class _TickPainter(QStyledItemDelegate):
    def __init__(self, grid: TickGrid) -> None:
        super().__init__(grid)
        self._grid = grid
        self._tick_mark = theme.picture("check", theme.colours().on_accent, _BOX - 2)

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return self._grid.gridSize()

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        colours = theme.colours()
        person, entrant = self._grid.ticks[index.row()]
        came = entrant is not None
        area = QRectF(option.rect).adjusted(1.5, 2.5, -4.5, -2.5)
        tick_box = QRectF(area.left() + 8, area.center().y() - _BOX / 2, _BOX, _BOX)
        if came:
            plate(painter, area, colours.tint, 7)
            plate(painter, tick_box, colours.accent, 4)
            painter.drawPixmap(tick_box.adjusted(1, 1, -1, -1).toRect(), self._tick_mark)
        else:
            plate(painter, area, None, 7, colours.line)
            plate(painter, tick_box, colours.field, 4, colours.edge)
        if index.row() == self._grid.marked:
            plate(painter, area, None, 7, colours.ink)
        area.adjust(_BOX + 16, 0, -6, 0)
        write(painter, area, person.name, colours.ink, bold=came)
        area.adjust(text_width(person.name, bold=True) + 8, 1, 0, 0)
        if area.width() > 0:
            write(painter, area, person.unit, colours.muted, 12)
