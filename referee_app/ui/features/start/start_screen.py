"""The first screen: begin something, or carry on."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout

from referee_app import __version__
from referee_app.language.i18n import joined, text
from referee_app.paths import SAMPLES
from referee_app.ui.kit.shell import APP_NAME, Shell, side_buttons
from referee_app.ui.kit.widgets.basics import Label, LineLabel, Tile, picture_label
from referee_app.ui.kit.widgets.layouts import box, column, row, scrolling
from referee_app.ui.kit.widgets.roles import styled, tall
from referee_app.ui.kit.widgets.room import tightening, when_narrow

# Each sample's title and description, by the name of its file in `sample_events`.
SAMPLE_EVENTS = {
    "three-deck-swiss": (text("A finished three-deck Swiss"), text("11 pairs, four rounds, every kind of penalty")),
    "two-deck-mid-round": (text("A two-deck event in mid-round"), text("16 pairs, with round 3 half entered")),
    "groups-then-knockout": (text("Groups, then knock-out"), text("14 pairs in four groups, played to the final")),
    "swiss-top-eight": (text("A Swiss with a top eight"), text("16 pairs; the quarter-finals are in play")),
    "three-stages": (text("Three stages"), text("Swiss, groups with points carried, finals")),
    "teams-round-robin": (text("A team event"), text("6 teams of three pairs, in round 4")),
    "club-night": (text("A club night"), text("14 players change partners; round 4 is in play")),
    "lunchtime-league": (text("A lunchtime league"), text("8 pairs, playing in any order")),
    "friends-heats": (text("Finding friends"), text("19 players: three heats, then a final table")),
    "gongzhu-swiss": (text("A Gong Zhu Swiss"), text("6 pairs, with round 2 in play")),
    "baifen-table": (text("A table of Baifen"), text("A secret friend, five deals in")),
    "shangyou-table": (text("A table of Zheng Shangyou"), text("Five players, with two tributes")),
}
_RECENT_SHOWN = 8


class StartScreen(QFrame):
    def __init__(self, window: Shell) -> None:
        super().__init__()
        styled(self, "screen")
        actions = _action_tiles(window)
        self.setFocusProxy(actions[0])
        invented = Label(text("Invented events. Each opens as a copy to try things on."), "muted")
        samples_across = 2 if when_narrow.short else 3
        content = column(
            _grid(actions, 2),
            18,
            Label(text("Recent"), "heading"),
            _recent_events(window),
            18,
            row(Label(text("Samples"), "heading"), invented, None, gap=12),
            _grid(_sample_tiles(window), samples_across),
            None,
            gap=10,
            margins=(48, 40, 48, 24),
        )
        self.setLayout(row(_side_panel(window), (scrolling(tightening(content)), 1), gap=0))


def _side_panel(window: Shell) -> QFrame:
    about = text(
        "Deals, pairings and standings for Tractor tournaments. Works offline, and saves every entry as you go."
    )
    contents = column(
        40,
        picture_label("app", size=72),
        10,
        Label(APP_NAME, "display", wrap=True),
        Label(about, "muted", wrap=True),
        None,
        row(*side_buttons(window), None, gap=0),
        Label(text("Version {version}", version=__version__), "caption"),
        gap=10,
        margins=(40, 40, 36, 24),
    )
    panel = box(contents, "felt")
    when_narrow(panel.setFixedWidth, 360, 340)
    return panel


def _action_tiles(window: Shell) -> list[Tile]:
    actions = (
        (text("New event"), text("From names to standings"), window.new_event, "plus"),
        (text("Score one match"), text("Two names and go"), window.new_match, "cards"),
        (text("Rulings"), text("Settle a dispute from the cards"), window.show_rulings, "rulings"),
        (text("Open"), text("An event file from disk"), window.choose_file, "folder"),
    )
    tiles = []
    for title, detail, pressed, icon in actions:
        tiles.append(tall(Tile(title, Label(detail, "muted", wrap=True), pressed, icon)))
    return tiles


def _recent_events(window: Shell) -> QGridLayout | Label:
    tiles = []
    for recent in window.preferences.recent[:_RECENT_SHOWN]:
        where = LineLabel(joined([recent.opened, recent.path]), "caption", Qt.TextElideMode.ElideMiddle)
        tiles.append(Tile(recent.name, where, partial(window.open_path, Path(recent.path))))
    if not tiles:
        return Label(text("Events that you open will be listed here."), "muted")
    return _grid(tiles, 2)


def _sample_tiles(window: Shell) -> list[Tile]:
    tiles = []
    for stem, (title, detail) in SAMPLE_EVENTS.items():
        tiles.append(Tile(title, LineLabel(detail, "caption"), partial(window.open_path, SAMPLES / f"{stem}.json")))
    return tiles


def _grid(tiles: list[Tile], across: int) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(14)
    grid.setVerticalSpacing(10)
    for index, tile in enumerate(tiles):
        grid_row, grid_column = divmod(index, across)
        grid.addWidget(tile, grid_row, grid_column)
    for index in range(across):
        grid.setColumnStretch(index, 1)
    return grid
