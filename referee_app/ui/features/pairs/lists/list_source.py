"""The preview's left half: a list as it came, how it is read, and where its names went."""

from bisect import bisect_left
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise

from PySide6.QtCore import QModelIndex, QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QFrame

from referee_app.language.i18n import Words, text
from referee_app.rosters.grid import cell_in
from referee_app.rosters.layouts.headings import Role
from referee_app.rosters.layouts.layout import Layout, with_header
from referee_app.rosters.preview.batch import Batch, Source
from referee_app.rosters.preview.editing import PreviewSheet
from referee_app.ui.features.pairs.lists.list_account import NUMBER_WIDTH, LeftoverTable, account_of
from referee_app.ui.features.pairs.lists.list_cells import PADDING, CellView, Look
from referee_app.ui.kit.look.language import caption, tooltip
from referee_app.ui.kit.look.painting import text_width
from referee_app.ui.kit.widgets.basics import Button, Label, LineLabel
from referee_app.ui.kit.widgets.dialogs import ask
from referee_app.ui.kit.widgets.fields import Choice, Field, Stepper
from referee_app.ui.kit.widgets.layouts import column, row
from referee_app.ui.kit.widgets.roles import named, styled
from referee_app.values import limits

_ROLES: dict[Role, Words] = {
    "ignore": text("Not imported"),
    "name": text("Pair"),
    "player": text("Players"),
    "unit": text("Unit"),
    "division": text("Division"),
    "reserve": text("Reserves"),
    "leader": text("Team leaders"),
    "lot": text("Lot"),
    "number": text("Row number"),
}
_MOST_COLUMNS = 80
_SAMPLE_ROWS = 60
_ROW_HEIGHT = 26


def _columns_to_show(layout: Layout) -> list[int]:
    """Return the columns that have anything in them. If they are too many, those that are read are kept first."""
    filled: set[int] = set()
    for cells in layout.grid.rows.values():
        filled.update(index for index, cell in enumerate(cells) if cell)
    read_first = sorted(filled, key=lambda index: (layout.role(index) == "ignore", index))
    return sorted(read_first[:_MOST_COLUMNS])


class _SourceTable(CellView):
    """The list's cells after a column of row numbers. Each column is headed by a choice of its meaning."""

    chosen = Signal()

    def __init__(self) -> None:
        # Qt asks for the geometry while the table is being made.
        self.roles: dict[int, Choice] = {}
        self._widths: list[int] = []
        super().__init__(text("The list as it came"), _ROW_HEIGHT)
        self._numbers: list[int] = []
        self.horizontalHeader().setFixedHeight(40)
        self.horizontalScrollBar().valueChanged.connect(self._place_choices)

    def show_layout(self, layout: Layout) -> None:
        self._layout = layout
        self._numbers = list(layout.grid.rows)
        for choice in self.roles.values():
            choice.hide()
            choice.deleteLater()
        self.roles = {}
        self._columns = _columns_to_show(layout)
        self.reshape([""] * (len(self._columns) + 1), len(self._numbers))
        for source_column in self._columns:
            self._add_choice(source_column)
        self.fit_columns(layout)

    def _add_choice(self, source_column: int) -> None:
        choice = Choice(_ROLES)
        self.roles[source_column] = choice
        choice.setParent(self.horizontalHeader().viewport())
        choice.put(self._layout.role(source_column))
        numbered = text("Column {number}", number=source_column + 1)
        named(choice, self._layout.title(source_column) or numbered)
        choice.setToolTip(tooltip(numbered))
        choice.view().setMinimumWidth(130)
        choice.activated.connect(self.chosen)
        choice.focused.connect(partial(self._bring_into_view, len(self.roles)))
        choice.show()

    def fit_columns(self, layout: Layout) -> None:
        """Make each column wide enough for its first cells and for its choice of meaning."""
        self._layout = layout
        self.clearSpans()
        measured = []
        for row_index, (number, cells) in enumerate(islice(layout.grid.rows.items(), _SAMPLE_ROWS)):
            is_alone = len(cells) == 1 and len(self._columns) > 1
            if is_alone or number < layout.header_row:
                self._let_run_on(row_index, cells)
            else:
                measured.append(cells)
        self.setColumnWidth(0, NUMBER_WIDTH)
        self._widths = []
        for shown, (source_column, choice) in enumerate(self.roles.items(), 1):
            widest = max((text_width(cell_in(cells, source_column)[:40], 13) for cells in measured), default=0)
            for_cells = min(widest + 2 * PADDING + 2, 190)
            for_choice = text_width(choice.currentText()) + 52
            self._widths.append(int(max(for_cells, for_choice)))
            self.setColumnWidth(shown, self._widths[-1])
        self.horizontalHeader().setStretchLastSection(True)
        self.updateGeometries()
        self.viewport().update()

    def _let_run_on(self, row_index: int, cells: list[str]) -> None:
        """Let a title run on across the empty cells beside it, as in a spreadsheet."""
        starts = [shown for shown, source_column in enumerate(self._columns, 1) if cell_in(cells, source_column)]
        for start, end in pairwise([*starts, len(self._columns) + 1]):
            if end > start + 1:
                self.setSpan(row_index, start, 1, end - start)

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self._place_choices()

    def _place_choices(self) -> None:
        for shown, (choice, width) in enumerate(zip(self.roles.values(), self._widths, strict=False), 1):
            choice.setGeometry(self.columnViewportPosition(shown) + 1, 1, min(self.columnWidth(shown) - 3, width), 34)

    def _bring_into_view(self, shown: int) -> None:
        self.scrollTo(self.model().index(max(self.rowAt(0), 0), shown))

    def look(self, row: int, column: int) -> Look:
        layout = self._layout
        number = self._numbers[row]
        is_header = number == layout.header_row and bool(layout.titles)
        ground = ""
        if is_header:
            ground = "hover"
        if column == 0:
            return Look(str(number), "muted", ground, size=12, centred=True)
        source_column = self._columns[column - 1]
        is_read = number > layout.header_row and layout.role(source_column) != "ignore"
        is_crossed_out = number in layout.grid.hidden or layout.grid.is_struck_out(number, source_column)
        ink = "faint"
        if is_header or (is_read and not is_crossed_out):
            ink = "ink"
        return Look(layout.grid.cell(number, source_column), ink, ground, bold=is_header, size=13)

    @property
    def number(self) -> int | None:
        """The source's number for the row that has the cursor."""
        if self.row is None:
            return None
        return self._numbers[self.row]

    def go_to(self, number: int) -> None:
        if self._numbers:
            across = self.horizontalScrollBar().value()
            self.selectRow(min(bisect_left(self._numbers, number), self.length - 1))
            self.horizontalScrollBar().setValue(across)


class SourcePane(QFrame):
    """The pane emits `changed` when the pairs are to be worked out again, and `picked` with a source row."""

    changed = Signal()
    unit_typed = Signal()
    picked = Signal(int)

    def __init__(self, batch: Batch, *, roomy: bool) -> None:
        super().__init__()
        styled(self, "card")
        self._batch = batch
        self._most_leftovers = 4 if roomy else 2
        self.file = named(Choice(), text("Sign-up list"))
        self.sheet_choice = named(Choice(), text("Sheet: {name}", name=""))
        for choice in (self.file, self.sheet_choice):
            choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._name = LineLabel(role="heading")
        self._name.setMinimumHeight(34)
        self.whole = QCheckBox(caption(text("All sheets")))
        self.remove = named(Button("", self._remove, "quiet", "close"), text("Take this file out"))
        self.remove.block(None, text("Take this file out"))
        self.grid = _SourceTable()
        self.leftovers = LeftoverTable()
        self.header_row = named(Stepper(1, 9_999_999, text("None")), text("Header row"))
        self.header_row.setFixedWidth(84)
        self.unit = named(Field(), text("Unit for all"))
        self.unit.setMaxLength(limits.NAME)
        self.by_player = QCheckBox(caption(text("A row for each player")))
        self.tally = LineLabel()
        account = column(4, self.tally, self.leftovers, gap=3)
        top = row((self._name, 3), (self.file, 3), (self.sheet_choice, 2), self.whole, self.remove, gap=6)
        options = row(
            Label(text("Header row"), "muted"), self.header_row, 6, Label(text("Unit for all"), "muted"), (self.unit, 1)
        )
        self.setLayout(column(top, (self.grid, 1), account, self.by_player, options, gap=6, margins=(10, 8, 10, 8)))

        self.file.activated.connect(self.show_source)
        self.sheet_choice.activated.connect(self._choose_sheets)
        self.whole.clicked.connect(self._choose_sheets)
        self.grid.chosen.connect(self._reread)
        self.by_player.clicked.connect(self._reread)
        self.header_row.valueChanged.connect(self._move_header)
        self.unit.textEdited.connect(self._set_unit)
        self.grid.clicked.connect(lambda: self.picked.emit(self.grid.number))
        self.leftovers.clicked.connect(self._show_leftover)

    @property
    def source(self) -> Source:
        return self._batch.sources[self.file.currentIndex()]

    @property
    def sheet(self) -> PreviewSheet:
        return self.source.sheet

    def show_sources(self, shown: int) -> None:
        sources = self._batch.sources
        names = {}
        for index, source in enumerate(sources):
            names[index] = text("{n} of {all}: {name}", n=index + 1, all=len(sources), name=source.name)
        self.file.offer(names)
        self.file.put(shown)
        for widget in (self.file, self.remove):
            widget.setVisible(len(sources) > 1)
        self._name.setVisible(len(sources) == 1)
        self.show_source()

    def show_source(self) -> None:
        source = self.source
        self._name.say(source.name)
        self.sheet_choice.offer(dict(enumerate(sheet.layout.grid.name for sheet in source.sheets)))
        self.sheet_choice.put(source.chosen)
        self.whole.setChecked(source.whole)
        for widget in (self.sheet_choice, self.whole):
            widget.setVisible(len(source.sheets) > 1)
        self.unit.setText(self.sheet.unit)
        self._show_layout()
        self.show_account()

    def _show_leftover(self, index: QModelIndex) -> None:
        leftover = self.leftovers.leftovers[index.row()]
        self.picked.emit(leftover.row)
        self.grid.go_to(leftover.row)

    def go_to(self, sheet: PreviewSheet, number: int) -> None:
        if sheet is not self.sheet:
            source = next(source for source in self._batch.sources if sheet in source.sheets)
            source.chosen = source.sheets.index(sheet)
            self.file.put(self._batch.sources.index(source))
            self.show_source()
        self.grid.go_to(number)

    def _show_layout(self) -> None:
        layout = self.sheet.layout
        self.grid.show_layout(layout)
        self.by_player.setChecked(layout.by_player)
        with QSignalBlocker(self.header_row):
            self.header_row.put(layout.header_row or None)
        self._offer_by_player()

    def show_account(self) -> None:
        """Say where the names of the sheet in view went. The batch must have been reviewed since its last change."""
        tally, leftovers = account_of(self._batch, self.sheet)
        self.tally.say(tally)
        self.leftovers.show_leftovers(leftovers, self._most_leftovers)

    def _offer_by_player(self) -> None:
        """Offer to join two rows into a pair, unless the list is of a club night's players, who stay single."""
        could_apply = self.by_player.isChecked() or self.sheet.layout.roles.count("player") == 1
        self.by_player.setVisible(could_apply and not self._batch.players)

    def _choose_sheets(self) -> None:
        self.source.chosen = self.sheet_choice.get()
        self.source.whole = self.whole.isChecked()
        self.show_source()
        self.changed.emit()

    def _reread(self) -> None:
        layout = self.sheet.layout
        roles = layout.roles + ["ignore"] * (layout.grid.width - len(layout.roles))
        for source_column, choice in self.grid.roles.items():
            roles[source_column] = choice.get()
        self.sheet.read_as(replace(layout, roles=roles, by_player=self.by_player.isChecked()))
        self.grid.fit_columns(self.sheet.layout)
        self._offer_by_player()
        self.changed.emit()

    def _move_header(self, number: int) -> None:
        self.sheet.read_as(self._batch.suited(with_header(self.sheet.layout, number)))
        self._show_layout()
        self.changed.emit()

    def _set_unit(self, typed: str) -> None:
        self.sheet.unit = typed
        self.unit_typed.emit()

    def _remove(self) -> None:
        edited = any(sheet.edits for sheet in self.source.sheets)
        lost = text("What you changed by hand will be lost.")
        if not edited or ask(self, text("Take this file out"), lost, text("Discard the changes")):
            self._batch.sources.remove(self.source)
            self.show_sources(0)
            self.changed.emit()
