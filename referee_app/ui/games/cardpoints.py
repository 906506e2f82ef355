"""Tractor on card points has Tractor's sheet and rulings, and fewer settings."""

from PySide6.QtWidgets import QWidget

from referee_app.language.i18n import joined, text
from referee_app.ui.games import tractor
from referee_app.ui.games.tractor.level_controls import LevelPicker
from referee_app.ui.games.tractor.rules_editor import ScoringEditor
from referee_app.ui.kit.widgets.basics import Label


class PointsEditor(ScoringEditor):
    ASIDE_HAS_TABLES = False

    def _add_settings(self) -> None:
        self.section(text("The match"))
        self._plain("max_deals", "compare", "decks", "bottom_size")
        self.add("ladder", LevelPicker(), wide=True)
        self._add_bottom()
        self._add_play()

    def _scoring_aside(self) -> list[QWidget]:
        self._words = Label(wrap=True)
        return [Label(text("How it is scored"), "heading"), self._words]

    def _explain_scoring(self) -> None:
        self._words.say(joined(self.game.words.rules_text(), "\n\n"))


VIEW = tractor.VIEW._replace(editor=PointsEditor)
