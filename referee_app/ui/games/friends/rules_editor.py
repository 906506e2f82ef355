"""The settings of finding friends, which are Tractor's with the size of a table and the bonus for a short side."""

from PySide6.QtWidgets import QWidget

from referee_app.games.friends.game import friends_of
from referee_app.games.friends.paper import FRIENDS, bands_table
from referee_app.language.i18n import sentences
from referee_app.ui.games.tractor.rules_editor import ScoringEditor
from referee_app.ui.kit.widgets.basics import Label


class FriendsEditor(ScoringEditor):
    def _add_settings(self) -> None:
        self.section(FRIENDS)
        self.add("players")
        self.add("short_side_bonus")
        super()._add_settings()

    def _scoring_aside(self) -> list[QWidget]:
        self._words = Label(wrap=True)
        self._words.setContentsMargins(0, 0, 0, 10)
        return [Label(FRIENDS, "heading"), self._words, *super()._scoring_aside()]

    def _explain_scoring(self) -> None:
        game = friends_of(self.game)
        self._words.say(sentences([game.words.dealing_text(), *game.words.sides_text()]))
        self.bands.show_table(bands_table(game.table_rules))
        self.bands.fit_height()
