"""The top of the sheet: every player with their key, their name and their level on the ladder."""

from collections.abc import Collection
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from referee_app.event.names import side_names
from referee_app.event.snapshot import Snapshot
from referee_app.games.friends.game import sheet_of
from referee_app.games.tractor.family import rules_of
from referee_app.games.tractor.levels import step_text
from referee_app.games.tractor.rules import Rules
from referee_app.language.i18n import Words, joined, listed, text, text_in
from referee_app.play.meetings import ScoredMatch
from referee_app.ui.games.common.player_keys import key_of
from referee_app.ui.kit.entry.result_line import Figures, is_typed_over
from referee_app.ui.kit.look.keys import paint_key
from referee_app.ui.kit.look.language import tooltip, tr
from referee_app.ui.kit.look.painting import CENTRE, RIGHT, plate, text_width, write
from referee_app.ui.kit.look.theme import colours
from referee_app.ui.kit.widgets.room import when_low

_GAP = 6
_MOST_ACROSS = 4
_TILE_HEIGHT = 50
_LOW_TILE_HEIGHT = 29


class Draft(NamedTuple):
    """What is typed and not yet recorded: a deal's declarers, and the steps that the players would stand on."""

    dealer: int | None = None
    friends: Collection[int] = ()
    steps: Figures = ()


class PlayersBoard(QWidget):
    """A tile for each player, in playing order. A click on one picks that player, as their key does."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._rules = Rules()
        self.names: list[str] = []
        self.steps: tuple[int, ...] = ()
        self.draft = Draft()
        self._next_dealer: int | None = None
        self._winners: list[int] = []
        self._shows_keys = False
        self._hovered: int | None = None
        when_low.follow(self, lambda _: self._fit())

    def show_match(self, snapshot: Snapshot, scored: ScoredMatch, *, by_deal: bool) -> None:
        self._rules = rules_of(scored.game)
        self.names = side_names(snapshot, scored.match)
        self.steps = scored.figures
        self._shows_keys = by_deal
        self._next_dealer = sheet_of(scored.sheet).position.dealer
        self._winners = []
        if scored.outcome:
            self._next_dealer = None
            self._winners = [player for player, step in enumerate(self.steps, 1) if step == max(self.steps)]
        self.setAccessibleName(tr(listed(map(self._said, self._players))))
        self._fit()

    def show_draft(self, draft: Draft) -> None:
        if draft != self.draft:
            self.draft = draft
            self.update()

    @property
    def _players(self) -> range:
        return range(1, len(self.names) + 1)

    @property
    def dealer(self) -> int | None:
        """The dealer of the deal being typed, or else of the next one."""
        return self.draft.dealer or self._next_dealer

    @property
    def winners(self) -> list[int]:
        """The players who are marked as winners, which is nobody while other levels are typed over theirs."""
        if is_typed_over(self.steps, self.draft.steps):
            return []
        return self._winners

    def _said(self, player: int) -> Words:
        return joined([self.names[player - 1], step_text(self._rules.ladder, self.steps[player - 1])], " ")

    @property
    def _rows(self) -> int:
        return max(2, ceil(len(self.names) / _MOST_ACROSS))

    def _fit(self) -> None:
        height = _TILE_HEIGHT
        if when_low.short:
            height = _LOW_TILE_HEIGHT
        self.setFixedHeight(self._rows * height)
        self.update()

    def tile(self, player: int) -> QRectF:
        across = ceil(len(self.names) / self._rows)
        width = (self.width() + _GAP) / across
        height = self.height() / self._rows
        down, along = divmod(player - 1, across)
        gap_below = _GAP
        if when_low.short:
            gap_below = 3
        return QRectF(along * width + 1, down * height + 1, width - _GAP - 2, height - gap_below)

    def _player_at(self, point: QPointF) -> int | None:
        return next((player for player in self._players if self.tile(player).contains(point)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        player = self._player_at(event.position())
        if player and event.button() == Qt.MouseButton.LeftButton:
            self.picked.emit(player)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        player = self._player_at(event.position())
        if player != self._hovered:
            self._hovered = player
            self.setToolTip(tooltip(self._said(player) if player else ""))
            self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for player in self._players:
                self._paint_tile(painter, player)

    def _drafted_step(self, player: int) -> int:
        """Return where the player would stand if what is typed were recorded."""
        drafted = dict(enumerate(self.draft.steps, 1)).get(player)
        if drafted is None:
            return self.steps[player - 1]
        return drafted

    def _paint_tile(self, painter: QPainter, player: int) -> None:
        c = colours()
        area = self.tile(player)
        declares = player == self.dealer or player in self.draft.friends
        fill = c.window
        edge = None
        if declares or player in self.winners:
            fill = c.tint
        if declares or player == self._hovered:
            edge = c.accent
        plate(painter, area, fill, 8, edge)

        ladder = QRectF(area.left() + 8, area.bottom() - 11, area.width() - 16, 5)
        line = QRectF(area.left() + 8, area.top() + 2, area.width() - 16, area.height() - 14)
        level_size = 20
        if when_low.short:
            ladder = QRectF(ladder.left(), area.bottom() - 5, ladder.width(), 3)
            line = QRectF(area.left() + 5, area.top(), area.width() - 11, area.height() - 4)
            level_size = 15
        self._paint_ladder(painter, ladder, player)
        if self._shows_keys:
            paint_key(painter, line.left(), line.center().y() + 1, key_of(player))
            line.setLeft(line.left() + 23)
        line.setRight(self._paint_level(painter, line, player, level_size) - 5)
        line.setRight(self._paint_tag(painter, line, player) - 3)
        write(painter, line, self.names[player - 1], c.ink, 14, bold=declares)

    def _paint_level(self, painter: QPainter, line: QRectF, player: int, size: int) -> float:
        """Paint the level at the end of the line, in colour if it is not yet recorded. Return where it begins."""
        step = self._drafted_step(player)
        ink = colours().ink
        if step != self.steps[player - 1] or player in self.winners:
            ink = colours().accent
        level = tr(step_text(self._rules.ladder, step))
        write(painter, line, level, ink, size, True, RIGHT)
        return line.right() - text_width(level, size, True)

    def _paint_tag(self, painter: QPainter, line: QRectF, player: int) -> float:
        """Mark the dealer, a friend or a winner at the end of the line. Return where the mark begins."""
        c = colours()
        if player == self.dealer:
            whole, initial, fill, ink = text("Dealer"), text_in("dealer's initial", "D"), c.accent, c.on_accent
        elif player in self.draft.friends:
            whole, initial, fill, ink = text("Friend"), text_in("friend's initial", "F"), c.surface, c.accent
        elif player in self.winners:
            whole, initial, fill, ink = (
                text_in("player", "Winner"),
                text_in("winner's initial", "W"),
                c.accent,
                c.on_accent,
            )
        else:
            return line.right()
        words = tr(whole)
        if text_width(self.names[player - 1], 14, True) + text_width(words, 12) + 16 > line.width():
            words = tr(initial)
        width = max(18, text_width(words, 12) + 10)
        tag = QRectF(line.right() - width, line.center().y() - 8, width, 18)
        plate(painter, tag, fill, 9)
        write(painter, tag, words, ink, 12, align=CENTRE)
        return tag.left()

    def _paint_ladder(self, painter: QPainter, area: QRectF, player: int) -> None:
        """Paint a rung for each level. Those that the typed deal would gain or lose are paler than those reached."""
        c = colours()
        lower, higher = sorted([self.steps[player - 1], self._drafted_step(player)])
        pitch = (area.width() + 2) / len(self._rules.ladder)
        for step, level in enumerate(self._rules.ladder):
            rung = QRectF(area.left() + step * pitch, area.top(), pitch - 2, area.height())
            fill = c.edge
            painter.setOpacity(0.45)
            if step <= higher:
                fill = c.accent
            elif level in self._rules.must_play:
                fill = c.muted
            if step <= lower:
                painter.setOpacity(1)
            plate(painter, rung, fill, 1.5)
        painter.setOpacity(1)
