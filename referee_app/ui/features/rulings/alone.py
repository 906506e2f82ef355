"""Rulings with no event open, under a preset, in another game, or by a saved set-up."""

from pathlib import Path

from PySide6.QtWidgets import QFrame

from referee_app.desk.files.set_ups import read_set_up
from referee_app.games.friends.game import Friends
from referee_app.games.game import Game
from referee_app.games.known import GAMES
from referee_app.games.tractor.large_table import LARGE_TABLES
from referee_app.language.i18n import Words, text
from referee_app.language.refusal import Refusal
from referee_app.paths import saved_set_ups
from referee_app.ui.features.rulings.bench import Bench
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.shell import Shell
from referee_app.ui.kit.widgets.basics import Button, Label
from referee_app.ui.kit.widgets.dialogs import tell
from referee_app.ui.kit.widgets.fields import Choice, Stepper
from referee_app.ui.kit.widgets.layouts import box, column, row
from referee_app.ui.kit.widgets.roles import named, styled
from referee_app.ui.kit.widgets.room import tightening, when_low


def _games_to_rule_by() -> dict[str, tuple[Words, Game]]:
    """Return every game's presets by name, each with its title. A name that two games offer is the first one's."""
    games: dict[str, tuple[Words, Game]] = {}
    for game in GAMES.values():
        for name, preset in game.to_rule_by().items():
            games.setdefault(name, preset)
    return games


class RulingsScreen(QFrame):
    def __init__(self, window: Shell) -> None:
        super().__init__()
        styled(self, "screen")
        self._games: dict[str, Game] = {}
        # A preset is chosen by its name, and a saved set-up by its file.
        titles: dict[str | Path, Words] = {}
        for name, (title, game) in _games_to_rule_by().items():
            self._games[name] = game
            titles[name] = title
        for path in saved_set_ups():
            titles[path] = path.stem
        self.preset = Choice(titles)
        self.preset.setMaximumWidth(320)
        self.preset.setAccessibleName(tr(text("Rules")))
        self.preset.currentIndexChanged.connect(self._follow_choice)
        self.players = Stepper(LARGE_TABLES[0], LARGE_TABLES[-1])
        self.players.put(Friends().players)
        self.players.valueChanged.connect(self._follow_choice)
        self._players_box = box(row(Label(text("How many play"), "muted"), named(self.players, text("How many play"))))
        self._players_box.hide()
        self._in_force = self.preset.get()
        self.bench = Bench(self._games[self._in_force])

        back = Button(text("Start screen"), window.show_start, "quiet", "back")
        heading = Label(text("Rulings"), "heading")
        caption = Label(text("Rules"), "muted")
        header = box(
            row(back, heading, None, caption, self.preset, self._players_box, gap=12, margins=(12, 0, 16, 0)), "header"
        )
        when_low(header.setFixedHeight, 58, 44)
        self.setLayout(column(header, (tightening(column(self.bench, margins=16)), 1), gap=0))
        self.setFocusProxy(self.bench.board.active.field)

    def _follow_choice(self) -> None:
        chosen = self.preset.get()
        try:
            game = self._game_of(chosen)
        except Refusal as refusal:
            self.preset.put(self._in_force)
            tell(self, text("Rules"), refusal.why)
        else:
            self._in_force = chosen
            self._players_box.setVisible(isinstance(game, Friends))
            if isinstance(game, Friends):
                game = game.with_seats(self.players.value())
            self.bench.rule_by(game)

    def _game_of(self, chosen: str | Path) -> Game:
        if isinstance(chosen, Path):
            return read_set_up(chosen).game
        return self._games[chosen]
