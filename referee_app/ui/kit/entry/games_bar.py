"""The three games of a best of three at one sitting, above the sheet of the one that is chosen."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from referee_app.event.scores_in_words import game_title, games_text
from referee_app.language.i18n import text
from referee_app.play.meetings import ScoredMatch
from referee_app.play.sittings import Sitting
from referee_app.ui.kit.look.language import tooltip
from referee_app.ui.kit.widgets.basics import Button, Label
from referee_app.ui.kit.widgets.layouts import row


class GamesBar(QWidget):
    """The score in games, and a button for each game. It is hidden at a table that plays only one."""

    # This carries the number of the game that was clicked.
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.score = Label(role="heading")
        self.buttons: list[Button] = []
        for game_number in range(1, Sitting.best_of + 1):
            button = Button("", partial(self.chosen.emit, game_number), "chip")
            button.setCheckable(True)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.buttons.append(button)
        self.setLayout(row(*self.buttons, 4, self.score, gap=6))

    def show_games(self, whole: ScoredMatch, shown: int) -> None:
        self.setVisible(whole.best_of > 1)
        if whole.best_of == 1:
            return
        self.score.say(games_text(whole.score_in_games))
        for button, game in zip(self.buttons, whole.games, strict=True):
            why_not = whole.why_not_play(game.game_number)
            button.say(game_title(game))
            button.setChecked(game.game_number == shown)
            button.setEnabled(why_not is None)
            button.setToolTip(tooltip(why_not or text("F5 turns from one game to the next.")))
