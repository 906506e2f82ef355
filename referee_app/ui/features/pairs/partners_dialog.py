"""Drawing partners: see the draw, swap by hand, and keep it."""

from functools import partial

from PySide6.QtCore import QModelIndex, Signal, SignalInstance
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from referee_app.desk.people.partners import Method, drawn, draws_reserves_by_default, keep_partners, unpartnered
from referee_app.desk.preparing.details import new_seed
from referee_app.language.i18n import Words, counted, joined, sentences, text
from referee_app.language.spelling import plain
from referee_app.play.entrants import Person
from referee_app.ui.kit.look.language import caption
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, Callout, Label, labelled, shortcut
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.fields import Choice
from referee_app.ui.kit.widgets.layouts import box, column, row
from referee_app.ui.kit.widgets.table import TableView
from referee_app.values.tables import Cell, Column, Table

_METHODS: dict[Method, Words] = {
    "anyone": text("Anyone with anyone"),
    "within": text("Within a unit"),
    "across": text("Across units"),
    "pots": text("One from each of two pots"),
}
_POT_COLUMNS = [Column(text("Pot"), strong=True), Column(text("Player"), "text"), Column(text("Unit"), "text")]
_PAIR_COLUMNS = [
    Column(text("No.")),
    Column(text("First player"), "text", strong=True),
    Column(text("Unit"), "text"),
    Column(text("Second player"), "text", strong=True),
    Column(text("Unit"), "text"),
]
_SECOND_PLAYER_COLUMN = 3


class PartnersDialog(Dialog):
    """`file_wanted` and `paste_wanted` ask for more names to be imported, which then join the draw."""

    file_wanted = Signal()
    paste_wanted = Signal()

    def __init__(self, parent: QWidget, opened: OpenEvent) -> None:
        event = opened.snapshot.event
        title = joined([text("Draw partners"), event.division])
        super().__init__(parent, title, text("Keep this draw"), width=920, height=640)
        self._opened = opened
        self._seed = new_seed()
        self._people: list[Person] = []
        # These are indexes into `_people`.
        self._first_pot: set[int] = set()
        # The people as drawn: each two are partners, and an odd one at the end becomes a reserve.
        self.order: list[Person] = []
        # The index into `order` of whoever has been clicked to change places.
        self._picked: int | None = None

        self.with_reserves = QCheckBox(caption(text("Draw the reserves too")))
        self.with_reserves.setChecked(draws_reserves_by_default(opened.snapshot))
        self.with_reserves.toggled.connect(self._gather)
        self.buttons.insertWidget(0, self.with_reserves)
        self.state = Callout()
        self._hint = Label(role="caption", wrap=True)
        self.add(self._tools(), (self._tables(), 1), self.state, self._hint)
        self.attempt = lambda: opened.do(keep_partners(opened.snapshot, self.order, self._seed))
        self._gather()

    def _tools(self) -> QLayout:
        self.method = Choice(_METHODS)
        self.method.activated.connect(self._draw)
        self.again = Button(text("Draw again"), self._draw_again, icon="lots")
        open_list = Button(text("Open a list of names…"), partial(self._bring_in, self.file_wanted), "quiet", "folder")
        paste = Button(text("Paste names"), partial(self._bring_in, self.paste_wanted), "quiet")
        buttons = column(None, row(self.again, None, open_list, paste), gap=0)
        return row(labelled(text("Partners are drawn"), self.method), buttons)

    def _tables(self) -> QLayout:
        self.pots = TableView(text("Pots"), 30)
        self.pots.clicked.connect(lambda index: self._change_pot(index.row()))
        shortcut(self.pots, ["Space"], lambda: self._change_pot(self.pots.row), focused=True)
        advice = Label(text("Click a name to change its pot."), "caption")
        self._pots_card = box(column(advice, self.pots, margins=10), "card")
        self._pots_card.setFixedWidth(270)
        self.table = TableView(text("Partners"), 30)
        self.table.clicked.connect(self._pick)
        shortcut(self.table, ["Space"], lambda: self._pick(self.table.currentIndex()), focused=True)
        return row(self._pots_card, (box(column(self.table, margins=(10, 2, 6, 6)), "card"), 1))

    def _bring_in(self, wanted: SignalInstance) -> None:
        wanted.emit()
        self._gather()

    def _gather(self) -> None:
        snapshot = self._opened.snapshot
        self._people = unpartnered(snapshot)
        self.with_reserves.setVisible(bool(snapshot.event.reserves))
        if self.with_reserves.isChecked():
            self._people = [*snapshot.event.reserves, *self._people]
        self._first_pot = set(range(len(self._people) // 2))
        self._draw()

    def _draw_again(self) -> None:
        self._seed = new_seed()
        self._draw()

    def _draw(self) -> None:
        self.order = drawn(self._people, self._seed, self.method.get(), self._first_pot)
        self._picked = None
        self._pots_card.setVisible(self.method.get() == "pots")
        rows: list[list[Cell]] = []
        for index, person in enumerate(self._people):
            rows.append([self._pot_of(index), person.name, person.unit])
        self.pots.show_table(Table(_POT_COLUMNS, rows))
        self._show()

    def _pot_of(self, index: int) -> int:
        if index in self._first_pot:
            return 1
        return 2

    def _change_pot(self, index: int | None) -> None:
        if index is not None:
            self._first_pot ^= {index}
            self._draw()
            self.pots.selectRow(index)

    def _pick(self, cell: QModelIndex) -> None:
        """The first click picks a person, and the second swaps the two."""
        if not cell.isValid():
            return
        row_index = cell.row()
        column_index = cell.column()
        clicked = 2 * row_index
        # The reserve's row has no second player.
        if column_index >= _SECOND_PLAYER_COLUMN and clicked + 1 < len(self.order):
            clicked += 1
        if self._picked is None:
            self._picked = clicked
        else:
            self.order[clicked], self.order[self._picked] = self.order[self._picked], self.order[clicked]
            self._picked = None
        self._show()
        self.table.setCurrentIndex(self.table.model().index(row_index, column_index))

    def _fits_the_method(self, first: Person, second: Person) -> bool:
        method = self.method.get()
        if method == "pots":
            return self._pot_of(self._people.index(first)) != self._pot_of(self._people.index(second))
        same_unit = plain(first.unit) == plain(second.unit)
        if method == "within":
            return same_unit
        if method == "across":
            return not same_unit or not first.unit
        return True

    def _show(self) -> None:
        rows: list[list[Cell]] = []
        misfits = {}
        for index in range(len(self.order) // 2):
            first = self.order[2 * index]
            second = self.order[2 * index + 1]
            rows.append([index + 1, first.name, first.unit, second.name, second.unit])
            if not self._fits_the_method(first, second):
                misfits[index] = "warn"
        warnings = []
        if len(self.order) % 2 == 1:
            reserve = self.order[-1]
            rows.append([text("Reserve"), reserve.name, reserve.unit, None, None])
            warnings.append(text("{name} is the odd one out, and is kept as a reserve.", name=reserve.name))
        if misfits:
            count = len(misfits)
            warnings.append(counted("{n} pair does not fit the method.", "{n} pairs do not fit the method.", count))
        self.table.show_table(Table(_PAIR_COLUMNS, rows), misfits)

        too_few = self._why_too_few()
        if too_few:
            self.state.tell(too_few, "plain")
            self._hint.say("")
        else:
            self.state.tell(sentences(warnings), "warn")
            self._hint.say(self._swap_hint())
        self.confirm.block(too_few)
        self.again.block(too_few)

    def _why_too_few(self) -> Words | None:
        if not self.order:
            return text(
                "Nobody has signed up alone yet. "
                "Bring in a list of names, or enter each person as a pair with one player."
            )
        if len(self.order) == 1:
            name = self.order[0].name
            return text("Only {name} is in the draw. Bring in more names, or draw the reserves too.", name=name)
        return None

    def _swap_hint(self) -> Words:
        if self._picked is None:
            return text("To swap two people, click the one and then the other.")
        return text("Now click whom {name} changes places with.", name=self.order[self._picked].name)
