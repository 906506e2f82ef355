"""What a game's own module in `ui.games` offers the window, as its `VIEW`."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from referee_app.games.game import Game
from referee_app.language.i18n import joined, text
from referee_app.ui.games.common.lines import ScoresLine
from referee_app.ui.games.common.sequel import Sequel
from referee_app.ui.kit.entry.result_line import ResultLine
from referee_app.ui.kit.entry.sheet_frame import SheetFrame
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Label
from referee_app.ui.kit.widgets.editor import Editor
from referee_app.ui.kit.widgets.layouts import box, column


class GameEditor(Editor):
    """The editor of a game's settings. Its `aside` shows what they come to."""

    # Without tables, the aside only repeats the rules' sentences.
    ASIDE_HAS_TABLES = False

    def __init__(self, game: Game) -> None:
        super().__init__(game.settings)
        self._shown = game
        self.aside = self._lay_out()

    def _lay_out(self) -> QWidget:
        self.section(self._shown.title)
        for name in self._shown.settings:
            self.add(name)
        self._words = Label(wrap=True)
        return box(column(Label(text("How it is scored"), "heading"), self._words))

    @property
    def game(self) -> Game:
        return replace(self._shown, **self.get())

    def show_game(self, game: Game) -> None:
        self._shown = game
        self.put(game.values)

    def explain(self, *, draws: bool) -> None:
        """Bring the `aside` up to date. `draws` says whether any stage of the event allows a draw."""
        self._words.say(joined(self._shown.words.rules_text(), "\n\n"))


class View(NamedTuple):
    """A game's widgets: a match's sheet, the editor of its settings, and what follows a ruling.

    `result_line` takes a result where there is no sheet around it, as below a league's table.
    """

    sheet: Callable[[OpenEvent], SheetFrame]
    editor: Callable[[Game], GameEditor] = GameEditor
    sequel: Callable[[OpenEvent], Sequel] = Sequel
    result_line: Callable[[OpenEvent], ResultLine] = ScoresLine


def view_of(game: Game) -> View:
    view: View = resolve_name(f"referee_app.ui.games.{game.name}:VIEW")
    return view
