"""The preview's table of pairs: its columns, their widths, and typing into its cells."""

from typing import get_args

from PySide6.QtCore import QAbstractItemModel, QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QStyleOptionViewItem, QTableView, QWidget

from referee_app.language.i18n import Words, listed, sentences, text
from referee_app.rosters.preview.batch import Batch, Reviewed
from referee_app.rosters.preview.editing import Part
from referee_app.ui.features.pairs.lists.list_cells import PADDING, CellView, Look, Painter
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.look.painting import text_width
from referee_app.ui.kit.widgets.basics import ENTER_KEYS
from referee_app.ui.kit.widgets.table import Index

_TITLES: dict[str, Words] = {
    "enters": "",
    "file": text("File"),
    "row": text("Row"),
    "name": text("Pair"),
    "players": text("Players"),
    "unit": text("Unit"),
    "division": text("Division"),
    "lot": text("Lot"),
    "notes": text("To check"),
}
PARTS: dict[str, Part] = {part: part for part in get_args(Part)}
_WIDEST = {"file": 84, "name": 150, "players": 230, "unit": 150, "division": 90, "notes": 110}
_NARROWEST = {"name": 64, "players": 64, "unit": 64, "notes": 110}
# In a narrow window the columns give way in this order, down to these widths. The notes are shown in full below.
_SQUEEZED = {"notes": 56, "file": 56, "name": 56, "unit": 56, "division": 56, "players": 140}
_SHARES_OF_SPARE = {"notes": 0.7, "name": 0.1, "players": 0.1, "unit": 0.1}
_SAMPLE_ROWS = 60


class _Editor(Painter):
    def __init__(self, view: "PairsTable") -> None:
        super().__init__(view)
        self._pairs = view

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        return QLineEdit(parent)

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        area = option.rect.adjusted(-2, -2, 2, 2)
        area.setWidth(max(area.width(), 200))
        area.moveRight(min(area.right(), self._pairs.viewport().width() - 1))
        area.moveTop(max(area.top(), 0))
        editor.setGeometry(area)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        editor.setText(index.data())

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        if editor.text() != index.data():
            self._pairs.typed.emit(index.row(), self._pairs.columns[index.column()], editor.text())


class PairsTable(CellView):
    """A row for each line of the batch. It only reports what the referee asks for, and changes nothing."""

    typed = Signal(int, str, str)
    toggled = Signal()
    deleted = Signal()

    def __init__(self, batch: Batch) -> None:
        super().__init__(text("Sign-up list"), 30)
        self._batch = batch
        self.columns: list[str] = []
        self._wanted: dict[str, float] = {}
        self.setItemDelegate(_Editor(self))
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.horizontalHeader().setFixedHeight(28)

    def refresh(self) -> None:
        reviewed = self._batch.reviewed
        self.columns = self._columns_in_use()
        self.reshape([_TITLES[name] for name in self.columns], len(reviewed))
        spread = range(0, self.length, self.length // _SAMPLE_ROWS + 1)
        sample = [position for position in spread if not reviewed[position].row.line.left_out]
        self._wanted = {name: self._wanted_width(name, sample) for name in self.columns}
        self._share_width()

    def _columns_in_use(self) -> list[str]:
        layouts = [sheet.layout for sheet in self._batch.places]
        lines = [reviewed.row.line for reviewed in self._batch.reviewed]
        has_division_column = any(layout.titles and "division" in layout.roles for layout in layouts)
        has_lot_column = any("lot" in layout.roles for layout in layouts)
        columns = list(_TITLES)
        if self._batch.players:
            columns.remove("name")
        if len(layouts) < 2:
            columns.remove("file")
        if not has_division_column and not any(line.division for line in lines):
            columns.remove("division")
        if not has_lot_column and not any(line.lot for line in lines):
            columns.remove("lot")
        return columns

    def _wanted_width(self, name: str, sample: list[int]) -> float:
        widest = text_width(tr(_TITLES[name]), 12) + 3
        for position in sample:
            look = self.look(position, self.columns.index(name))
            widest = max(widest, text_width(look.words, look.size, look.bold))
        width = max(widest + 2 * PADDING + 2, _NARROWEST.get(name, 28))
        return min(width, _WIDEST.get(name, 100))

    def _share_width(self) -> None:
        widths = dict(self._wanted)
        spare = self.viewport().width() - sum(widths.values())
        for name, narrowest in _SQUEEZED.items():
            if spare < 0 and name in widths:
                given_up = max(0, min(-spare, widths[name] - narrowest))
                widths[name] -= given_up
                spare += given_up
        for index, (name, width) in enumerate(widths.items()):
            self.setColumnWidth(index, int(width + max(spare, 0) * _SHARES_OF_SPARE.get(name, 0)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()
        super().resizeEvent(event)

    def editable(self, column: int) -> bool:
        return self.columns[column] in PARTS

    def look(self, row: int, column: int) -> Look:
        reviewed = self._batch.reviewed[row]
        name = self.columns[column]
        tone = _tone_of(reviewed)
        ground = ""
        if tone:
            ground = f"{tone}_tint"
        if name == "enters":
            return _tick(reviewed, tone, ground)
        if name == "notes":
            notes = reviewed.candidate.notes
            if reviewed.row.line.post and not reviewed.enters:
                # For a reserve or a leader, the reason is enough.
                notes = notes[-1:]
            return Look(tr(sentences(notes)), tone or "muted", ground, size=12)
        if name == "file":
            return Look(tr(self._batch.places[reviewed.row.sheet]), "muted", ground, size=12)
        if name == "row":
            return Look(str(reviewed.row.key.row or ""), "muted", ground, size=12)
        words = _part_in_words(reviewed, PARTS[name])
        if not reviewed.enters and not tone:
            return Look(words, "faint", ground)
        if name in reviewed.row.edit.typed:
            return Look(words, "accent", ground, bold=True)
        return Look(words, "ink", ground)

    def finish_typing(self) -> bool:
        """Take what is being typed, and say whether anything was. Buttons leave the keyboard where it is."""
        editor = self.indexWidget(self.currentIndex())
        if editor:
            self.commitData(editor)
            self.closeEditor(editor, _Editor.EndEditHint.NoHint)
        return editor is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.state() == QTableView.State.EditingState:
            event.accept()
        elif event.key() in ENTER_KEYS:
            self.edit_cell(self.row, self.currentIndex().column())
        elif event.key() == Qt.Key.Key_Space:
            self.toggled.emit()
        elif event.key() == Qt.Key.Key_Delete:
            self.deleted.emit()
        else:
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        was_open = self.indexWidget(self.currentIndex())
        super().inputMethodEvent(event)
        # Qt opens the editor for text that an input method sends whole, but drops the text.
        editor = self.indexWidget(self.currentIndex())
        if event.commitString() and not was_open and isinstance(editor, QLineEdit):
            editor.setText(event.commitString())

    def go_to(self, position: int | None, column: int | None = None) -> None:
        """Put the cursor on a row, in the players' column unless another is given."""
        if position is None or not 0 <= position < self.length:
            return
        if column is None or not 0 <= column < len(self.columns):
            column = self.columns.index("players")
        index = self.model().index(position, column)
        flags = QItemSelectionModel.SelectionFlag
        self.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)
        self.scrollTo(index)

    def edit_cell(self, position: int | None, column: int | None = None) -> None:
        if position is None:
            return
        if column is not None and not self.editable(column):
            column = None
        self.go_to(position, column)
        self.edit(self.currentIndex())


def _tone_of(reviewed: Reviewed) -> str:
    """Return the theme's colour for a row that needs a look, or "" for any other."""
    if reviewed.candidate.fault:
        return "danger"
    if reviewed.doubtful:
        return "warn"
    return ""


def _tick(reviewed: Reviewed, tone: str, ground: str) -> Look:
    if reviewed.candidate.fault:
        return Look("!", tone, ground, bold=True, centred=True)
    if reviewed.enters:
        return Look("✓", tone or "accent", ground, bold=True, centred=True)
    return Look("–", "muted", ground, bold=True, centred=True)


def _part_in_words(reviewed: Reviewed, part: Part) -> str:
    if part == "players":
        return tr(listed(reviewed.row.line.players))
    value = getattr(reviewed.row.line, part)
    # The review may have withheld a lot, or put the unit before a name.
    if value and reviewed.enters and part in ("lot", "name"):
        value = getattr(reviewed.candidate.pair, part)
    return tr(value or "")
