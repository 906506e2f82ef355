"""Choosing and ordering tie-breaks, each with its line of help."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from referee_app.language.i18n import joined, text
from referee_app.tournament.measures import Measures
from referee_app.tournament.tiebreaks import Tiebreak, tiebreaks
from referee_app.ui.kit.widgets.basics import Button, Label, menu_button, menu_item
from referee_app.ui.kit.widgets.editor import Control
from referee_app.ui.kit.widgets.layouts import box, column, empty_out, row
from referee_app.ui.kit.widgets.roles import named


class TiebreakList(Control):
    def __init__(self, measures: Measures, offered: Sequence[Tiebreak]) -> None:
        super().__init__()
        self._described = {name: described for name, described in tiebreaks(measures).items() if name in offered}
        self._order: tuple[Tiebreak, ...] = ()
        self._rows = column(gap=4)
        self.add = menu_button(text("Add a tie-break"), self._fill_menu, icon="plus")
        self.setLayout(column(self._rows, row(self.add, None), gap=6))

    def get(self) -> tuple[Tiebreak, ...]:
        return self._order

    def put(self, value: tuple[Tiebreak, ...]) -> None:
        if value == self._order:
            return
        self._order = value
        empty_out(self._rows)
        for index in range(len(value)):
            self._rows.addWidget(self._card_for(index))
        self.add.setVisible(len(value) < len(self._described))

    def _card_for(self, index: int) -> QWidget:
        described = self._described[self._order[index]]
        move_up = text("Move up: {what}", what=described.title)
        earlier = named(Button("", partial(self._move_up, index), "quiet", "up"), move_up)
        if index == 0:
            earlier.block(text("It is already first."))
        else:
            earlier.block(None, move_up)
        remove = Button("", partial(self._remove, index), "quiet", "close")
        named(remove, text("Remove: {what}", what=described.title))
        number = Label(str(index + 1), "heading")
        words = column(Label(described.title), Label(described.help, "caption", wrap=True), gap=0)
        return box(row(number, 4, (words, 1), earlier, remove, margins=(12, 4, 4, 4)), "card")

    def _move_up(self, index: int) -> None:
        order = list(self._order)
        order.insert(index - 1, order.pop(index))
        self._change(tuple(order))

    def _remove(self, index: int) -> None:
        self._change(self._order[:index] + self._order[index + 1 :])

    def _change(self, order: tuple[Tiebreak, ...]) -> None:
        self.put(order)
        self.add.setFocus()
        self.edited.emit()

    def _fill_menu(self, menu: QMenu) -> None:
        for name, described in self._described.items():
            if name not in self._order:
                menu_item(menu, joined([described.title, described.help]), partial(self._change, (*self._order, name)))
