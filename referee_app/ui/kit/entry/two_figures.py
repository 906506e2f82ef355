"""The two fields of a result, and the keys that lead from one to the other."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QBoxLayout, QWidget

from referee_app.games.seats import SIDE_NAMES, SIDES, Side
from referee_app.language.i18n import Words
from referee_app.ui.kit.widgets.basics import Label, LineLabel
from referee_app.ui.kit.widgets.fields import BACKSPACE, ENTER, FigureField
from referee_app.ui.kit.widgets.layouts import column, row
from referee_app.ui.kit.widgets.roles import named


class TwoFigures(QWidget):
    def __init__(self, width: int, on_key: Callable[[Side, str], bool]) -> None:
        super().__init__()
        self.fields = {side: FigureField(width, partial(on_key, side)) for side in SIDES}
        # The figures are typed in this order.
        self.order: tuple[Side, ...] = SIDES
        self._captions = {side: LineLabel(SIDE_NAMES[side], "caption") for side in SIDES}
        for side, field in self.fields.items():
            self._captions[side].setFixedSize(width, 19)
            named(field, SIDE_NAMES[side])
        north_south, east_west = (column(self._captions[side], self.fields[side], gap=2) for side in SIDES)
        colon = column(None, Label(":", "title"), 8, gap=0)
        self._row = row(north_south, colon, east_west)
        self.setLayout(self._row)

    def lead_with(self, side: Side, names: Sequence[Words]) -> None:
        """Put one side's field first, and head the fields with these names, of which North-South's is the first."""
        if side == "ns":
            self.order = ("ns", "ew")
            self._row.setDirection(QBoxLayout.Direction.LeftToRight)
        else:
            self.order = ("ew", "ns")
            self._row.setDirection(QBoxLayout.Direction.RightToLeft)
        self.setTabOrder(self.first, self.second)
        for each, name in zip(SIDES, names, strict=True):
            self._captions[each].say(name)

    @property
    def first(self) -> FigureField:
        return self.fields[self.order[0]]

    @property
    def second(self) -> FigureField:
        return self.fields[self.order[1]]

    @property
    def texts(self) -> list[str]:
        return [field.text() for field in self.fields.values()]

    def take_focus(self) -> None:
        if self.first.text() and not self.second.text():
            self.second.take_focus()
        else:
            self.first.take_focus()

    def move_by_key(self, side: Side, key: str) -> bool:
        """Act on a key in one side's field if it is one that leads to the other, and return whether it was."""
        is_first = side == self.order[0]
        second_is_empty = not self.second.text()
        if not is_first and key == BACKSPACE and second_is_empty:
            self.first.take_focus()
        elif is_first and key == ENTER and second_is_empty:
            # An Enter too many, from choosing the match, must not send the first figure to the second field.
            if self.first.text():
                self.second.take_focus()
        elif key == ":":
            # A colon leads on from the first figure, and is ignored in the second.
            if is_first and self.first.text():
                self.second.take_focus()
        else:
            return False
        return True
