"""Zheng Shangyou's entry: the players, pressed in the order that they went out."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from referee_app.games.shangyou import MOST_PLAYERS, Shangyou, ShangyouDeal
from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal
from referee_app.ui.games.common.entry import GameEntry
from referee_app.ui.games.common.player_keys import key_of, player_with_key
from referee_app.ui.games.common.sheet import tally_view
from referee_app.ui.kit.look.language import tooltip, tr
from referee_app.ui.kit.widgets.basics import Button, LineLabel
from referee_app.ui.kit.widgets.fields import BACKSPACE, KeyHandler, key_name
from referee_app.ui.kit.widgets.layouts import column
from referee_app.ui.kit.widgets.roles import tall

_ACROSS = 6


class ShangyouEntry(GameEntry):
    HINT = text("Press the players as they went out; the last follows · [Backspace] takes one back · [Enter] records")
    KEPT = ("_pressed", "_shows_recorded")
    game: Shangyou

    def __init__(self, game: Shangyou, on_key: KeyHandler) -> None:
        super().__init__(game, on_key)
        self._pressed: list[int] = []
        # While a recorded order is shown, the first press replaces it.
        self._shows_recorded = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr(text("The finishing order")))
        self.fields = {"order": self}
        # The tables of one event differ in size, so there is a button for every seat that a table can have.
        self.buttons = [Button("", partial(self._press, player), "chip") for player in range(1, MOST_PLAYERS + 1)]
        self._places = [LineLabel(role="heading") for _ in self.buttons]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for index, (button, place) in enumerate(zip(self.buttons, self._places, strict=True)):
            tall(button).setCheckable(True)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            for part in (button, place):
                part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            place.setAlignment(Qt.AlignmentFlag.AlignCenter)
            grid.addLayout(column(place, button, gap=2), *divmod(index, _ACROSS))

    @property
    def _order(self) -> list[int]:
        """These are the players who are out so far. The last one follows without being pressed."""
        left = [player for player in range(1, self.game.players + 1) if player not in self._pressed]
        if len(left) == 1:
            return self._pressed + left
        return self._pressed

    def show_state(self) -> None:
        order = self._order
        for player, (button, place) in enumerate(zip(self.buttons, self._places, strict=True), 1):
            button.setVisible(player <= self.game.players)
            place.setVisible(player <= self.game.players)
        for player, (button, place, name) in enumerate(zip(self.buttons, self._places, self.names, strict=False), 1):
            button.say(name)
            button.with_key(key_of(player))
            button.setToolTip(tooltip(name))
            button.setChecked(player in order)
            if player in order:
                place.say(text("Out {place}", place=order.index(player) + 1))
            else:
                place.say("·")

    def put(self, deal: ShangyouDeal | None) -> None:
        self._shows_recorded = deal is not None
        self._pressed = []
        if deal:
            self._pressed = list(deal.order[:-1])
        self.show_state()

    def get(self) -> ShangyouDeal:
        order = self._order
        if not order:
            raise Refusal(text("Who went out first?"), "order")
        if len(order) < self.game.players:
            raise Refusal(text("Who went out next?"), "order")
        return ShangyouDeal(tuple(order))

    def is_blank(self) -> bool:
        return not self._pressed

    def _press(self, player: int) -> None:
        """Put the player out next. One who is already out is taken back, with all who came after."""
        if self._shows_recorded:
            self._pressed = [player]
            self._shows_recorded = False
        elif player in self._pressed:
            del self._pressed[self._pressed.index(player) :]
        elif player not in self._order:
            self._pressed.append(player)
        self.setFocus()
        self.show_state()
        self.changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = key_name(event)
        player = player_with_key(key, self.game.players)
        if player:
            self._press(player)
        elif key == BACKSPACE and self._pressed:
            self._shows_recorded = False
            self._press(self._pressed[-1])
        elif not (key and self.on_key(key)):
            super().keyPressEvent(event)


VIEW = tally_view(ShangyouEntry)
