"""The stages as a flow, from the field to the places. Each stage is a button that chooses it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QButtonGroup, QWidget

from referee_app.formats.forecast import Leg, places_text
from referee_app.formats.neighbours import titles_of
from referee_app.games.game import Game
from referee_app.language.i18n import Words, joined
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.look.painting import CENTRE, text_width, write
from referee_app.ui.kit.look.theme import colours
from referee_app.ui.kit.widgets.basics import Label, LineLabel, Tile
from referee_app.ui.kit.widgets.layouts import empty_out, row, scrolling


class _Arrow(QWidget):
    """An arrow to the next stage, with any words above it."""

    def __init__(self, words: str = "") -> None:
        super().__init__()
        self._words = words
        self.setFixedWidth(46 if words else 30)

    def paintEvent(self, event: QPaintEvent) -> None:
        y = self.height() / 2
        tip = self.width() - 4
        with QPainter(self) as painter:
            write(painter, QRectF(0, y - 24, tip, 20), self._words, colours().accent, 14, True, CENTRE)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours().faint), 1.6, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(QPointF(4, y), QPointF(tip, y))
            painter.drawPolyline(QPolygonF([QPointF(tip - 5, y - 4), QPointF(tip, y), QPointF(tip - 5, y + 4)]))


class _Card(NamedTuple):
    """What a stage's button says. `field` is how many enter the stage."""

    title: str
    outline: str
    field: int
    troubled: bool


def _tile_for(card: _Card) -> Tile:
    icon = ""
    width = max(text_width(card.title), text_width(card.outline, 12)) + 30
    if card.troubled:
        icon = "warning"
        width += 42
    tile = Tile(card.title, LineLabel(card.outline, "caption"), icon=icon, role="")
    tile.setFixedWidth(int(max(width, 120)))
    tile.setCheckable(True)
    return tile


class Flow(QWidget):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._row = row(gap=0)
        self._group = QButtonGroup(self)
        self._group.idClicked.connect(self.chosen)
        self._drawn: object = None
        self._area = scrolling(row(self._row, None, margins=(0, 2, 0, 2)))
        self._area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.setFixedHeight(76)
        self.setLayout(row(self._area))

    def show_legs(self, field: Words, legs: Sequence[Leg], game: Game, chosen: int, troubled: Collection[int]) -> None:
        """Show the stages, of which those in `troubled` have a warning. They are drawn again only if they differ."""
        cards = []
        titles = titles_of([leg.stage for leg in legs], game)
        for index, leg in enumerate(legs):
            title = titles[index]
            if len(legs) > 1:
                title = joined([index + 1, title], "  ")
            cards.append(_Card(tr(title), tr(leg.stage.outline(leg.field)), leg.field, index in troubled))
        wanted = (tr(field), cards, tr(places_text(legs[-1])))
        if wanted != self._drawn:
            self._drawn = wanted
            self._draw(*wanted)
        self._group.button(chosen).setChecked(True)

    def _draw(self, field: str, cards: list[_Card], places: str) -> None:
        for old in self._group.buttons():
            self._group.removeButton(old)
        empty_out(self._row)
        self._row.addWidget(Label(field, "pill"))
        for index, card in enumerate(cards):
            if index == 0:
                # The label before it says already how many enter.
                self._row.addWidget(_Arrow())
            else:
                self._row.addWidget(_Arrow(str(card.field)))
            tile = _tile_for(card)
            self._group.addButton(tile, index)
            self._row.addWidget(tile)
        self._row.addWidget(_Arrow())
        self._row.addWidget(Label(places, "pill"))
