"""The cells of a table on the screen: their words, and how they are painted."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from referee_app.language.i18n import joined
from referee_app.reports.report import Encounter
from referee_app.ui.kit.look import language
from referee_app.ui.kit.look.language import tooltip, tr
from referee_app.ui.kit.look.painting import CENTRE, LEFT, plate, qt_colour, text_width, write
from referee_app.ui.kit.look.theme import colours
from referee_app.ui.kit.widgets.fitting import READABLE, write_whole
from referee_app.values.tables import DIAGONAL, Table

_Index = QModelIndex | QPersistentModelIndex

PADDING = 8
TYPE_SIZE = 14

# Qt asks about every cell and heading many times, and looking these up in PySide each time is slow.
_DISPLAY = Qt.ItemDataRole.DisplayRole
_SPOKEN = Qt.ItemDataRole.AccessibleTextRole
_TOOLTIP = Qt.ItemDataRole.ToolTipRole
_ALIGNMENT = Qt.ItemDataRole.TextAlignmentRole
_HORIZONTAL = Qt.Orientation.Horizontal
_SELECTED = QStyle.StateFlag.State_Selected


class TableModel(QAbstractTableModel):
    """Gives Qt a report's table. A cell is put into words only when it is first asked for."""

    def __init__(self) -> None:
        super().__init__()
        self.table = Table([], [])
        self.tones: Mapping[int, str] = {}
        self._rendered: dict[tuple[int, int], str] = {}

    def set_table(self, table: Table, tones: Mapping[int, str]) -> None:
        self.beginResetModel()
        self.table = table
        self.tones = tones
        self._rendered = {}
        self.endResetModel()

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.table.rows)

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(self.table.columns)

    def shown(self, row: int, column: int) -> str:
        """Return a cell's words in the window's language."""
        if (row, column) not in self._rendered:
            cell = self.table.rows[row][column]
            self._rendered[row, column] = self.table.columns[column].show(cell, language.current())
        return self._rendered[row, column]

    def data(self, index: _Index, role: int = _DISPLAY) -> Any:
        if role in (_DISPLAY, _SPOKEN):
            return self.shown(index.row(), index.column())
        if role == _TOOLTIP:
            return self._tooltip(index.row(), index.column())
        return None

    def _tooltip(self, row: int, column: int) -> str | None:
        cell = self.table.rows[row][column]
        if isinstance(cell, Encounter):
            return tooltip(joined([cell, cell.company]))
        if self.table.columns[column].kind == "text":
            return tooltip(self.shown(row, column))
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation != _HORIZONTAL or section >= len(self.table.columns):
            return None
        column = self.table.columns[section]
        if role == _DISPLAY:
            return tr(column.title)
        if role == _TOOLTIP and column.hint:
            return tooltip(column.hint)
        if role != _ALIGNMENT:
            return None
        if column.kind in ("text", "encounter"):
            return LEFT
        return CENTRE


class CellPainter(QStyledItemDelegate):
    def __init__(self, view: QObject, model: TableModel) -> None:
        super().__init__(view)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        theme = colours()
        table = self._model.table
        row = index.row()
        column_index = index.column()
        column = table.columns[column_index]
        cell = table.rows[row][column_index]
        area = QRectF(option.rect)

        if _SELECTED in option.state:
            painter.fillRect(area, qt_colour(theme.tint))
        _paint_line_below(painter, area, table, row)
        if column.kind == "square" and cell == DIAGONAL:
            plate(painter, area.adjusted(3, 3, -3, -4), theme.line, 5)
            return
        area.adjust(PADDING, 0, -PADDING, 0)
        if isinstance(cell, Encounter):
            _paint_encounter(painter, area, cell)
            return
        colour = getattr(theme, self._model.tones.get(row, "ink"))
        shown = self._model.shown(row, column_index)
        if column.kind == "text":
            write_whole(painter, area, shown, colour, TYPE_SIZE, column.strong, READABLE - 1)
        else:
            write(painter, area, shown, colour, TYPE_SIZE, column.strong, CENTRE)


def _paint_line_below(painter: QPainter, area: QRectF, table: Table, row: int) -> None:
    """Paint the thin line below a cell, and over it a cut line or the end of a group if there is one."""
    theme = colours()
    painter.fillRect(area.adjusted(0, area.height() - 1, 0, 0), qt_colour(theme.line))
    if row + 1 in table.cuts:
        painter.setPen(QPen(qt_colour(theme.accent), 2, Qt.PenStyle.DashLine))
    elif row + 1 in table.breaks:
        painter.setPen(QPen(qt_colour(theme.faint), 2, Qt.PenStyle.SolidLine))
    else:
        return
    painter.drawLine(area.bottomLeft() - QPointF(0, 1), area.bottomRight() - QPointF(0, 1))


def _paint_encounter(painter: QPainter, area: QRectF, cell: Encounter) -> None:
    """Paint one round of a crosstable: a badge for how it ended, the score, and what is said aside."""
    theme = colours()
    mark = tr(cell.mark)
    badge = QRectF(area.left(), area.center().y() - 10, max(22, text_width(mark, 12) + 10), 20)
    mark_colour = theme.muted
    if cell.kind in ("win", "bye", "forfeit_win"):
        plate(painter, badge, theme.accent, 6)
        mark_colour = theme.on_accent
    elif cell.kind == "draw":
        plate(painter, badge, theme.line, 6, theme.edge)
    elif cell.kind not in ("missed", "not_due", "pending"):
        plate(painter, badge, None, 6, theme.edge)
    write(painter, badge, mark, mark_colour, 12, align=CENTRE)

    score = tr(cell.levels)
    indent = badge.width() + 6
    write(painter, area.adjusted(indent, 0, 0, 0), score, theme.ink)
    if score:
        indent += text_width(score) + 4
    write(painter, area.adjusted(indent, 1, PADDING, 0), cell.aside, theme.muted, 12)
