"""A round's tables, each with who sits there and its state."""

from math import ceil
from typing import Any

from PySide6.QtCore import QAbstractListModel, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from referee_app.event.names import entrant_name, side_name, versus
from referee_app.event.results_in_words import outcome_text
from referee_app.event.scores_in_words import games_so_far, in_place_of_figures
from referee_app.event.snapshot import Snapshot
from referee_app.games.seats import SIDES, Side
from referee_app.language.i18n import Words, counted, joined, text, text_in
from referee_app.play.meetings import ScoredMatch
from referee_app.play.scored import ScoredRound
from referee_app.reports.common import team_name
from referee_app.ui.kit.look import theme
from referee_app.ui.kit.look.language import tooltip, tr
from referee_app.ui.kit.look.painting import CENTRE, RIGHT, plate, text_width, write
from referee_app.ui.kit.widgets.fitting import write_whole
from referee_app.ui.kit.widgets.roles import styled
from referee_app.ui.kit.widgets.table import Index

_LINE = 21
_BETWEEN_PLAYERS = 20


class _Model(QAbstractListModel):
    snapshot: Snapshot
    played: ScoredRound

    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.matches: list[ScoredMatch] = []
        # Every row has room for so many lines of names.
        self.lines = 2
        # This is what each row showed when it was last painted.
        self.painted: dict[int, tuple[ScoredMatch, bool]] = {}

    def showing(self, row: int) -> tuple[ScoredMatch, bool]:
        """Return a row's match, and whether that is flagged."""
        return self.matches[row], bool(self.snapshot.flags(self.played, self.matches[row]))

    def begins_a_meeting(self, row: int) -> bool:
        """Return whether a row is the first table of a meeting of teams, below another meeting."""
        if row == 0 or not self.played.terms.competing.AT_SEVERAL_TABLES:
            return False
        table = self.matches[row].match.table
        return self.played.meeting_at(table).table == table

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.matches)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        scored = self.matches[index.row()]
        match = scored.match
        flags = self.snapshot.flags(self.played, scored).values()
        outcome = outcome_text(self.snapshot, match, scored.outcome)
        words = joined([match.table, versus(self.snapshot, match), outcome, *flags])
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(words)
        return tr(words)


class _RowPainter(QStyledItemDelegate):
    """Paints a table's row: its number on a badge, then the names, its state and the figures."""

    def __init__(self, model: _Model) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 8 + _LINE * self._model.lines)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours = theme.colours()
        row = index.row()
        scored, flagged = self._model.showing(row)
        self._model.painted[row] = (scored, flagged)
        area = QRectF(option.rect).adjusted(0, 1, -2, -1)
        if option.state & QStyle.StateFlag.State_Selected:
            plate(painter, area, colours.tint, 8)
        if self._model.begins_a_meeting(row):
            painter.fillRect(QRectF(area.left() + 6, area.top() - 1, area.width() - 12, 1), QColor(colours.edge))
        badge = _paint_badge(painter, area, scored)
        area.setLeft(badge.right() + 10)
        area.setRight(area.right() - 10)

        # From the right edge come the figures, the state and the flag. The names have what room is left.
        figures = _figures(scored)
        state = tr(_state(scored))
        taken = 0.0
        if scored.game.partnered:
            taken = _room_for(figures, beside_state=bool(state))
        if state:
            taken += _paint_state(painter, area.adjusted(0, 0, -taken, 0), scored, state)
        if flagged:
            taken += 22
            flag = theme.picture("warning", colours.warn)
            painter.drawPixmap(int(area.right() - taken), int(area.center().y() - 9), flag)
        if scored.game.partnered:
            self._paint_sides(painter, area, taken, scored, figures)
        else:
            self._paint_individuals(painter, area.adjusted(0, 0, -taken, 0), scored, figures)

    def _paint_sides(
        self, painter: QPainter, area: QRectF, taken: float, scored: ScoredMatch, figures: list[str]
    ) -> None:
        for position, side in enumerate(SIDES):
            strip = QRectF(area.left(), area.top() + 3 + _LINE * position, area.width(), _LINE)
            won = scored.outcome is not None and scored.outcome.winner == side
            name_colour, figure_colour = _side_colours(scored, won=won)
            name = self._side_name(scored, side)
            write_whole(painter, strip.adjusted(0, 0, -taken - 4, 0), name, name_colour, 14, won)
            if figures:
                write(painter, strip, figures[position], figure_colour, 15, won, RIGHT)

    def _paint_individuals(self, painter: QPainter, area: QRectF, scored: ScoredMatch, figures: list[str]) -> None:
        """Paint the players two to a line, in playing order, each with their own figure."""
        width = (area.width() - _BETWEEN_PLAYERS) / 2
        top = area.center().y() - _lines_for(scored) * _LINE / 2
        for seat, player in enumerate(scored.match.entrants):
            line, column = divmod(seat, 2)
            cell = QRectF(area.left() + column * (width + _BETWEEN_PLAYERS), top + line * _LINE, width, _LINE)
            won = scored.records[player].kind in ("win", "draw")
            name_colour, figure_colour = _side_colours(scored, won=won)
            if figures:
                write(painter, cell, figures[seat], figure_colour, 14, won, RIGHT)
                cell.setRight(cell.right() - text_width(figures[seat], 14, won) - 4)
            write_whole(painter, cell, entrant_name(self._model.snapshot, player), name_colour, 14, won)

    def _side_name(self, scored: ScoredMatch, side: Side) -> str:
        """Return a side's name, followed by its team's unless it has that in it already."""
        snapshot = self._model.snapshot
        name = tr(side_name(snapshot, scored.match, side))
        team = team_name(snapshot, scored.match.pair(side))
        if team in name:
            return name
        return tr(joined([name, team]))


def _lines_for(scored: ScoredMatch) -> int:
    """Return how many lines a table's names take: one for each side, or one for every two individuals."""
    return max(2, ceil(len(scored.match.entrants) / 2))


def _paint_badge(painter: QPainter, area: QRectF, scored: ScoredMatch) -> QRectF:
    """Paint the table's number, on a filled badge once it has a result. Return where the badge is."""
    colours = theme.colours()
    number = str(scored.match.table)
    width = max(34, text_width(number, 15, True) + 8)
    badge = QRectF(area.left() + 7, area.center().y() - 16, width, 32)
    if scored.outcome:
        plate(painter, badge, colours.accent, 8)
        write(painter, badge, number, colours.on_accent, 15, True, CENTRE)
    else:
        plate(painter, badge, None, 8, colours.edge)
        write(painter, badge, number, colours.ink, 15, True, CENTRE)
    return badge


def _paint_state(painter: QPainter, area: QRectF, scored: ScoredMatch, state: str) -> float:
    """Paint the table's state at the right of the area, and return the width that it takes."""
    colours = theme.colours()
    urgent = scored.awaits_confirmation or scored.needs_winner or scored.disputed_by is not None
    colour = colours.warn if urgent else colours.muted
    write(painter, area, state, colour, 12, urgent, RIGHT)
    return text_width(state, 12, urgent) + 6


def _side_colours(scored: ScoredMatch, *, won: bool) -> tuple[str, str]:
    """Return the colours of a side's name and of its figure."""
    colours = theme.colours()
    if scored.outcome is None:
        return colours.ink, colours.accent
    if won:
        return colours.ink, colours.ink
    return colours.muted, colours.muted


def _figures(scored: ScoredMatch) -> list[str]:
    """Return each side's final figure, even while it waits to be confirmed. A table in play has none."""
    if games_so_far(scored):
        return [tr(games) for games in games_so_far(scored)]
    outcome = scored.outcome or scored.unconfirmed_outcome
    if outcome and outcome.figures:
        return [tr(scored.game.words.figure_text(figure)) for figure in outcome.figures]
    if scored.outcome:
        return [tr(mark) for mark in in_place_of_figures(scored.outcome)]
    return []


def _room_for(figures: list[str], *, beside_state: bool) -> float:
    if not figures:
        return 0
    widest = max(text_width(figure, 15, True) for figure in figures) + 8
    if beside_state:
        return max(widest, 30)
    return max(widest, 36)


def _state(scored: ScoredMatch) -> Words:
    if scored.outcome:
        return ""
    if scored.disputed_by:
        return text_in("table", "disputed")
    if scored.needs_winner:
        return text_in("table", "to decide")
    if scored.awaits_confirmation:
        return text_in("table", "to confirm")
    if any(scored.score_in_games):
        return ""
    if scored.match.entries:
        return counted("{n} deal", "{n} deals", scored.sheet.deals)
    if scored.match.place == 3:
        return text_in("table", "third place")
    return text_in("table", "waiting")


def _names_differ(one: Snapshot, other: Snapshot) -> bool:
    """Return whether any name may have changed. What a change leaves alone stays the very same object."""
    return one.event.entrants is not other.event.entrants or one.event.teams is not other.event.teams


class TableList(QListView):
    """The list is driven by the mouse here, and by the keyboard from the table field above it."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        styled(self, "plain")
        self.setAccessibleName(tr(text("Tables")))
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_RowPainter(self._model))
        self.setUniformItemSizes(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.pressed.connect(self._pick)
        self.clicked.connect(self._pick)

    def _pick(self, index: Index) -> None:
        self.picked.emit(self._model.matches[index.row()].match.table)

    def show_round(self, snapshot: Snapshot, played: ScoredRound, table: int | None) -> None:
        model = self._model
        lines = max((_lines_for(scored) for scored in played.tables.values()), default=model.lines)
        resized = len(model.matches) != len(played.tables) or model.lines != lines
        repaint_all = resized or not model.matches or _names_differ(snapshot, model.snapshot)
        if resized:
            model.beginResetModel()
        model.snapshot = snapshot
        model.played = played
        model.lines = lines
        model.matches = list(played.tables.values())
        if resized:
            model.endResetModel()
        if table in played.tables:
            self.setCurrentIndex(model.index(list(played.tables).index(table)))
        if repaint_all:
            model.painted = {}
            self.viewport().update()
        # An entry changes one table, and the others cost most of its time to paint.
        for row, was in list(model.painted.items()):
            if was != model.showing(row):
                del model.painted[row]
                self.update(model.index(row))
