"""The line with which a finished event offers to join the club's season."""

from pathlib import Path
from typing import cast

from PySide6.QtWidgets import QWidget

from referee_app.language.i18n import Words, sentences, text
from referee_app.language.refusal import Refusal
from referee_app.ui.kit.club.club_season import club_roll
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.shell import Shell
from referee_app.ui.kit.widgets.basics import Button, LineLabel
from referee_app.ui.kit.widgets.dialogs import ask
from referee_app.ui.kit.widgets.layouts import row


class SeasonOffer(QWidget):
    """It shows once the event is over, if there is a season. Its page calls `refresh` whenever it is drawn."""

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__()
        self._opened = opened
        self._shell = cast(Shell, opened.window)
        self._words = LineLabel(role="muted")
        self.join = Button(text("Add to the season"), self._join, "quiet", "plus")
        self.look = Button(text("Show the season"), self._show_season, "quiet", "standings")
        self.setLayout(row((self._words, 1), self.join, self.look))
        self.hide()

    def refresh(self) -> None:
        path = self._shell.season
        if path is None or not self._opened.snapshot.over:
            self.hide()
            return
        from referee_app.desk.seasons.gathering import holds

        roll = club_roll(self._opened.window)
        name = path.stem
        if roll and roll.table.season.name:
            name = roll.table.season.name
        is_in_it = roll is not None and holds(roll.table.season, path.resolve().parent, self._opened.desk.path)
        if is_in_it:
            self._words.say(text("This event counts towards “{season}”.", season=name))
        else:
            self._words.say(text("This event is not in “{season}” yet.", season=name))
        self.join.setVisible(not is_in_it)
        self.look.setVisible(is_in_it)
        self.show()

    def _show_season(self) -> None:
        path = self._shell.season
        if path:
            self._shell.show_season(path)

    def _join(self) -> None:
        path = self._shell.season
        try:
            if path:
                self._add_to(path)
        except Refusal as refusal:
            self._opened.notify(refusal.why, "bad")
        self.refresh()

    def _add_to(self, path: Path) -> None:
        from referee_app.desk.files.samples import has_invented_people
        from referee_app.desk.seasons.gathering import file_of_its_twin
        from referee_app.desk.seasons.season_desk import SeasonDesk

        desk = SeasonDesk(path)
        own_file = self._opened.desk.path
        twin = file_of_its_twin(desk.season, desk.folder, own_file)
        doubt: Words | None = None
        is_the_clubs = path == self._shell.preferences.season
        if is_the_clubs and has_invented_people(self._opened.snapshot.event):
            doubt = text("This is a copy of a sample. Its invented players would become members of your club.")
        elif twin:
            doubt = text(
                "The season has this event already, from {path}. Of the two copies, the one changed last would count.",
                path=twin,
            )
        if doubt and not ask(self, text("Add to the season"), doubt, text("Add it all the same")):
            return
        troubles = desk.add([own_file])
        if troubles:
            self._opened.notify(sentences(troubles), "warn")
        else:
            self._opened.notify(text("Added to “{season}”", season=desk.season.name or path.stem))
