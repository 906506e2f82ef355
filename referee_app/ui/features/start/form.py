"""What the one-page forms that start an event or a single match share. Enter accepts the defaults."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QButtonGroup, QFrame, QWidget

from referee_app.games.game import Game
from referee_app.games.known import GAMES
from referee_app.language.i18n import Words, sentences, text
from referee_app.language.refusal import Refusal
from referee_app.ui.kit.shell import Shell
from referee_app.ui.kit.widgets.basics import Button, Callout, Label, LineLabel, Tile, shortcut
from referee_app.ui.kit.widgets.fields import ENTER, Choice, Field, point_at
from referee_app.ui.kit.widgets.layouts import Part, box, column, empty_out, row, rule
from referee_app.ui.kit.widgets.roles import named, restyle, styled
from referee_app.ui.kit.widgets.room import Room, tightening, when_low


class PresetPicker(QWidget):
    """A game's presets, as two rows of tiles of which one is chosen."""

    def __init__(self) -> None:
        super().__init__()
        self._group = QButtonGroup(self)
        self._offered = GAMES["tractor"]
        self._upper_row = row(gap=10)
        self._lower_row = row(gap=10)
        self.setLayout(tightening(column(self._upper_row, self._lower_row, gap=10)))

    def offer(self, game: Game) -> None:
        """Offer a game's presets. If they are on offer already, the chosen one stays chosen."""
        if game is self._offered and self._group.buttons():
            self.show()
            return
        self._offered = game
        self._presets = list(game.presets().values())
        self.setVisible(bool(self._presets))
        for old in self._group.buttons():
            self._group.removeButton(old)
        empty_out(self._upper_row)
        empty_out(self._lower_row)
        for index, preset in enumerate(self._presets):
            tile = Tile(preset.title, LineLabel(preset.summary, "caption"))
            tile.setCheckable(True)
            tile.setChecked(index == 0)
            self._group.addButton(tile, index)
            if index < len(self._presets) // 2:
                self._upper_row.addWidget(tile, 1)
            else:
                self._lower_row.addWidget(tile, 1)

    @property
    def game(self) -> Game:
        """The game with the chosen preset's rules, or as it was offered if it has no presets."""
        if not self._presets:
            return self._offered
        return self._presets[self._group.checkedId()].game


class Form(QFrame):
    """What both forms have: the choice of a game and its preset, and the buttons that create the file."""

    def __init__(self, window: Shell, games: Iterable[str]) -> None:
        super().__init__()
        styled(self, "screen")
        self._window = window
        self.fields: dict[str, Field] = {}
        self.presets = PresetPicker()
        self.game = named(Choice({name: GAMES[name].title for name in games}), text("Game"))
        self.game.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.game.currentIndexChanged.connect(self._follow_game)
        self._game_rules = Callout()
        when_low.follow(self, partial(restyle, self._game_rules, "long"))
        self.problem = Callout()
        shortcut(self, ["Esc"], window.show_start)
        shortcut(self, ["Ctrl+Return", "Ctrl+Enter"], self.submit)

    def _lay_out(self, title: Part, confirm: Words, above: Part, below: list[Part], aside: Part = None) -> None:
        """Lay out the form's own parts `above` and `below` the rules, and `aside` to the left of the buttons."""
        advice = Label(text("Every detail can be changed later, under Rules."), "muted")
        self._game_choice = box(row(Label(text("Game"), "muted"), self.game, gap=12))
        self._heading = row(Label(text("Rules"), "heading"), advice, None, self._game_choice, gap=12)
        rules = self._heading, self.presets, self._game_rules
        buttons = row(aside, 16, Button(text("Back"), self._window.show_start), Button(confirm, self.submit, "primary"))
        parts = [title, above, 2, *rules, *below, self.problem, 2, rule(), 2, buttons]
        card = box(tightening(column(*parts, gap=9, margins=(28, 20, 28, 18))), "card")
        card.setFixedWidth(1070)
        centred = column(None, row(None, card, None), None, gap=0, margins=(10, 2, 10, 2))
        self.setLayout(column(Room(tightening(centred))))
        self.setFocusProxy(next(iter(self.fields.values())))

    def _follow_game(self) -> None:
        game = GAMES[self.game.get()]
        self.presets.offer(game)
        self._game_rules.tell(sentences(game.words.rules_text()))

    def _on_key(self, key: str) -> bool:
        if key == ENTER:
            self.submit()
        return key == ENTER

    def submit(self, *, building: bool = False) -> None:
        """Create the event and open it. With `building`, it opens at its stages on the Rules page."""
        try:
            path = self._create()
        except Refusal as refusal:
            self.problem.tell(refusal.why, "bad")
            point_at(self.fields, refusal)
        else:
            self._window.open_path(path, building=building)

    def _create(self) -> Path:
        """Write the new event's file, and return its path."""
        raise NotImplementedError
