"""The first screen: begin something, or carry on."""

from collections import Counter
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QMenu

from referee_app import __version__
from referee_app.language.i18n import joined, text
from referee_app.paths import SAMPLES, events_folder
from referee_app.ui.features.start.season_tile import SeasonTile
from referee_app.ui.kit.look.language import tooltip
from referee_app.ui.kit.shell import APP_NAME, Shell, side_buttons
from referee_app.ui.kit.widgets.basics import Button, Label, LineLabel, Tile, menu_button, menu_item, picture_label
from referee_app.ui.kit.widgets.layouts import box, column, row, scrolling
from referee_app.ui.kit.widgets.roles import named, styled, tall
from referee_app.ui.kit.widgets.room import tightening, when_narrow

# Each sample's title and description, by the name of its file in `sample_events`.
SAMPLE_EVENTS = {
    "three-deck-swiss": (text("A finished three-deck Swiss"), text("11 pairs, four rounds, every kind of penalty")),
    "two-deck-mid-round": (text("A two-deck event in mid-round"), text("16 pairs, with round 3 half entered")),
    "groups-then-knockout": (text("Groups, then knock-out"), text("14 pairs in four groups, played to the final")),
    "club-night": (text("A club night"), text("14 players change partners; round 4 is in play")),
    "lunchtime-league": (text("A lunchtime league"), text("8 pairs, playing in any order")),
    "swiss-top-eight": (text("A Swiss with a top eight"), text("16 pairs; the quarter-finals are in play")),
    "three-stages": (text("Three stages"), text("Swiss, groups with points carried, finals")),
    "teams-round-robin": (text("A team event"), text("6 teams of three pairs, in round 4")),
    "friends-heats": (text("Finding friends"), text("19 players: three heats, then a final table")),
    "gongzhu-swiss": (text("A Gong Zhu Swiss"), text("6 pairs, with round 2 in play")),
    "baifen-table": (text("A table of Baifen"), text("A secret friend, five deals in")),
    "shangyou-table": (text("A table of Zheng Shangyou"), text("Five players, with two tributes")),
}
# These and the sample season make two rows. The other samples are in a menu.
_SAMPLES_SHOWN = 5
_RECENT_SHOWN = 8
_DECLINED = "season_declined"


class StartScreen(QFrame):
    def __init__(self, window: Shell, *, starting: bool = False) -> None:
        """While the app is `starting`, whatever would slow that is left for later."""
        super().__init__()
        styled(self, "screen")
        actions = _action_tiles(window)
        self.setFocusProxy(actions[0])
        action_grid = _grid(actions, 2)
        recent_heading = row(Label(text("Recent"), "heading"), None)
        season = window.preferences.season
        if season:
            action_grid.addWidget(SeasonTile(window, season, starting=starting), action_grid.rowCount(), 0, 1, 2)
        elif not window.preferences.get(_DECLINED):
            recent_heading.addWidget(_season_offer(window))
        content = column(
            action_grid,
            18,
            recent_heading,
            _recent_events(window),
            18,
            _samples(window),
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
        (text("Open"), text("An event that you saved earlier"), window.choose_file, "folder"),
    )
    tiles = []
    for title, detail, pressed, icon in actions:
        tiles.append(tall(Tile(title, Label(detail, "muted", wrap=True), pressed, icon)))
    return tiles


def _season_offer(window: Shell) -> QFrame:
    """Return the one offer that somebody without a season sees. It can be sent away for good."""

    def decline() -> None:
        window.preferences.set(_DECLINED, "yes")
        offer.hide()

    never = text("Do not offer this again")
    no_thanks = named(Button("", decline, "link", "close"), never)
    no_thanks.block(None, never)
    offer = box(row(Button(text("Start a club season…"), window.new_season, "link"), no_thanks, gap=2))
    return offer


def _recent_events(window: Shell) -> QGridLayout | Label:
    tiles = []
    shown = window.preferences.recent[:_RECENT_SHOWN]
    names = Counter(recent.name for recent in shown)
    for recent in shown:
        path = Path(recent.path)
        about = [recent.opened]
        if names[recent.name] > 1:
            # Only their files tell namesakes apart.
            about.append(_file_in_few_words(path))
        detail = LineLabel(joined(about), "caption", Qt.TextElideMode.ElideMiddle)
        detail.setToolTip(tooltip(recent.path))
        tiles.append(Tile(recent.name, detail, partial(window.open_path, path)))
    if not tiles:
        return Label(text("Events that you open will be listed here."), "muted")
    return _grid(tiles, 2)


def _file_in_few_words(path: Path) -> str:
    if path.parent == events_folder():
        return path.stem
    return str(Path(path.parent.name or path.anchor, path.stem))


def _samples(window: Shell) -> QLayout:
    """Return the first samples as tiles, with a menu of the others."""

    def fill_menu(menu: QMenu) -> None:
        for stem, (title, detail) in samples[_SAMPLES_SHOWN:]:
            menu_item(menu, joined([title, detail], "\t"), partial(_open_sample, window, stem))

    samples = list(SAMPLE_EVENTS.items())
    tiles = []
    for stem, (title, detail) in samples[:_SAMPLES_SHOWN]:
        tiles.append(Tile(title, LineLabel(detail, "caption"), partial(_open_sample, window, stem)))
    season = LineLabel(text("Six events in one table"), "caption")
    tiles.append(Tile(text("A club's season"), season, window.show_sample_season))
    more = menu_button(text("More samples"), fill_menu, "quiet")
    invented = LineLabel(text("Invented events. Each opens as a copy to try things on."), "muted")
    heading = row(Label(text("Samples"), "heading"), (invented, 1), more, gap=12)
    return column(heading, _grid(tiles, 2 if when_narrow.short else 3), gap=10)


def _open_sample(window: Shell, stem: str) -> None:
    window.open_path(SAMPLES / f"{stem}.json")


def _grid(tiles: list[Tile], across: int) -> QGridLayout:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(14)
    grid.setVerticalSpacing(10)
    for index, tile in enumerate(tiles):
        grid_row, grid_column = divmod(index, across)
        grid.addWidget(tile, grid_row, grid_column)
    for index in range(across):
        grid.setColumnStretch(index, 1)
    return grid
