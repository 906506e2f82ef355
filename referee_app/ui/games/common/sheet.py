"""The sheet of a game of running totals."""

from collections.abc import Iterator
from functools import partial
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from referee_app.event.names import seat_names, side_names
from referee_app.event.results_in_words import outcome_text
from referee_app.event.snapshot import Snapshot
from referee_app.games.seats import INDEX, SIDE_NAMES, SIDES
from referee_app.games.words import score_text
from referee_app.language.i18n import joined, text
from referee_app.play.meetings import ScoredMatch
from referee_app.ui.games.common.entry import GameEntry
from referee_app.ui.games.common.lines import ScoresLine, TallyLine
from referee_app.ui.games.common.view import View
from referee_app.ui.kit.entry.seats_line import SeatsLine
from referee_app.ui.kit.entry.sheet_frame import SheetFrame
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.look.painting import CENTRE, RIGHT, plate, text_width, write
from referee_app.ui.kit.look.theme import colours
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import menu_item
from referee_app.ui.kit.widgets.room import when_low

_MOST_IN_ONE_ROW = 6


class Tile(NamedTuple):
    name: str
    total: str
    won: bool


def _player_tiles(snapshot: Snapshot, scored: ScoredMatch) -> list[Tile]:
    figures = scored.figures
    tiles = []
    for seat, name, total in zip(
        seat_names(snapshot, scored.match), side_names(snapshot, scored.match), figures, strict=True
    ):
        if seat != name:
            name = tr(joined([seat, name], " "))
        won = scored.outcome is not None and total == max(figures)
        tiles.append(Tile(name, score_text(total), won))
    return tiles


def _side_tiles(snapshot: Snapshot, scored: ScoredMatch) -> list[Tile]:
    outcome = scored.outcome
    figures = outcome.figures if outcome else scored.sheet.figures
    tiles = []
    for side, name in zip(SIDES, side_names(snapshot, scored.match), strict=True):
        total = "–"
        if figures:
            total = score_text(figures[INDEX[side]])
        won = outcome is not None and outcome.winner == side
        tiles.append(Tile(tr(joined([SIDE_NAMES[side], name])), total, won))
    return tiles


class TotalsBoard(QWidget):
    """A tile for each side or player: its name, its total, and whether it has won."""

    def __init__(self) -> None:
        super().__init__()
        when_low(self.setFixedHeight, 108, 68)
        self.heading = ""
        self.tiles: list[Tile] = []

    def show_match(self, snapshot: Snapshot, scored: ScoredMatch) -> None:
        if snapshot.individual:
            self.tiles = _player_tiles(snapshot, scored)
        else:
            self.tiles = _side_tiles(snapshot, scored)
        heading = [scored.game.title]
        if scored.outcome:
            heading.append(outcome_text(snapshot, scored.match, scored.outcome))
        self.heading = tr(joined(heading))
        self.setAccessibleName(tr(joined([self.heading, *(f"{tile.name} {tile.total}" for tile in self.tiles)])))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        top = 20 if when_low.short else 26
        with QPainter(self) as painter:
            write(painter, QRectF(0, 0, self.width(), top - 4), self.heading, colours().muted, 13)
            area = QRectF(0, top, self.width(), self.height() - top - 2)
            if len(self.tiles) <= _MOST_IN_ONE_ROW:
                for place, tile in zip(_places_in(area, len(self.tiles), rows=1, gap=8), self.tiles, strict=True):
                    _paint_tile(painter, place, tile)
            else:
                for place, tile in zip(_places_in(area, len(self.tiles), rows=2, gap=4), self.tiles, strict=True):
                    _paint_low_tile(painter, place, tile)


def _places_in(area: QRectF, count: int, *, rows: int, gap: int) -> Iterator[QRectF]:
    across = ceil(count / rows)
    for index in range(count):
        width = (area.width() + gap) / across
        height = (area.height() + gap) / rows
        down, along = divmod(index, across)
        yield QRectF(along * width, area.top() + down * height, width - gap, height - gap)


def _fill_and_ink(tile: Tile) -> tuple[str, str]:
    c = colours()
    if tile.won:
        return c.accent, c.on_accent
    return c.hover, c.ink


def _paint_low_tile(painter: QPainter, area: QRectF, tile: Tile) -> None:
    """At a large table, the name and the total share a line."""
    fill, ink = _fill_and_ink(tile)
    plate(painter, area, fill, 6)
    line = area.adjusted(6, 0, -6, 0)
    write(painter, line, tile.total, ink, 16, True, RIGHT)
    write(painter, line.adjusted(0, 0, -text_width(tile.total, 16, True) - 4, 0), tile.name, ink, 13)


def _paint_tile(painter: QPainter, area: QRectF, tile: Tile) -> None:
    fill, ink = _fill_and_ink(tile)
    name_height = 28
    sizes = [38, 30, 22]
    if when_low.short:
        name_height = 20
        sizes = [22]
    size = next((size for size in sizes if text_width(tile.total, size, True) <= area.width() - 8), 16)
    plate(painter, area, fill, 10)
    name_area = QRectF(area.left() + 6, area.top() + 2, area.width() - 12, name_height)
    write(painter, name_area, tile.name, ink, 15, True, CENTRE)
    write(painter, area.adjusted(4, name_height - 3, -4, -1), tile.total, ink, size, True, CENTRE)


class TallySheet(SheetFrame):
    def __init__(self, entry: type[GameEntry], opened: OpenEvent) -> None:
        board = TotalsBoard()
        result_line: ScoresLine | SeatsLine
        if opened.snapshot.individual:
            result_line = SeatsLine(opened)
        else:
            result_line = ScoresLine(opened)
        deal_line = TallyLine(opened, entry)
        super().__init__(opened, board, result_line, deal_line)
        self.board = board
        self.result_line = result_line
        self.deal_line = deal_line

    def _show_board(self, scored: ScoredMatch) -> None:
        self.board.show_match(self.at.then, scored)

    def _add_own_items(self, menu: QMenu) -> None:
        if not self.at.snapshot.individual:
            menu_item(menu, text("Forfeit"), self._forfeit, key="1")
        self._add_ruling_item(menu)


def tally_view(entry: type[GameEntry]) -> View:
    return View(partial(TallySheet, entry))
