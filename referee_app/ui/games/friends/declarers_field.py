"""The field in which a deal's friends are picked, with one key each."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from referee_app.games.friends.paper import FRIENDS
from referee_app.language.i18n import Words, listed, text
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.look.painting import CENTRE, plate, text_width, write
from referee_app.ui.kit.look.theme import colours
from referee_app.ui.kit.widgets.fields import KeyHandler, key_name
from referee_app.ui.kit.widgets.room import when_low

_GAP = 6


class DeclarersField(QWidget):
    """It shows the dealer and the friends so far. Its line decides what each key does."""

    focused = Signal()

    def __init__(self, on_key: KeyHandler) -> None:
        super().__init__()
        self._on_key = on_key
        self._dealer: Words = ""
        self._friends: Sequence[Words] = ()
        self._advice: Words = ""
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr(FRIENDS))
        when_low(self.setFixedHeight, 38, 30)

    def show_declarers(self, dealer: Words, friends: Sequence[Words], advice: Words) -> None:
        """Show these names, and after them the `advice` on what to press. The dealer may not be known yet."""
        self._dealer = dealer
        self._friends = friends
        self._advice = advice
        self.setAccessibleDescription(tr(listed([dealer, *friends, advice])))
        self.update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = key_name(event)
        if not (key and self._on_key(key)):
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        frame = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        with QPainter(self) as painter:
            plate(painter, frame, c.field, 7, c.edge)
            if self.hasFocus():
                plate(painter, frame, None, 7, c.accent)
                plate(painter, frame.adjusted(1, 1, -1, -1), None, 6, c.accent)
            rest = frame.adjusted(10, 0, -6, 0)
            self._paint_caption(painter, rest, text("Dealer"))
            if self._dealer:
                self._paint_name(painter, rest, self._dealer, rest.width(), c.accent, c.on_accent)
                rest.setLeft(rest.left() + _GAP)
                self._paint_caption(painter, rest, FRIENDS)
            for index, friend in enumerate(self._friends):
                share = rest.width() / (len(self._friends) - index) - _GAP
                self._paint_name(painter, rest, friend, share, c.tint, c.accent)
            if text_width(tr(self._advice), 13) <= rest.width():
                write(painter, rest, tr(self._advice), c.faint, 13)

    def _paint_caption(self, painter: QPainter, rest: QRectF, words: Words) -> None:
        """Paint at the start of the `rest` of the field, and take that room from it."""
        write(painter, rest, tr(words), colours().muted, 13)
        rest.setLeft(rest.left() + text_width(tr(words), 13) + _GAP)

    def _paint_name(self, painter: QPainter, rest: QRectF, name: Words, widest: float, fill: str, ink: str) -> None:
        """Paint a name on a plate at the start of the `rest` of the field, and take that room from it."""
        chip = QRectF(rest.left(), rest.center().y() - 10, min(text_width(tr(name), 13) + 16, widest), 20)
        plate(painter, chip, fill, 10)
        write(painter, chip.adjusted(5, 0, -5, 0), tr(name), ink, 13, align=CENTRE)
        rest.setLeft(chip.right() + _GAP)
