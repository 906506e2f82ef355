"""The season that is on the screen, as its pages share it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from referee_app.desk.seasons.season_desk import SeasonDesk
from referee_app.language.i18n import Words, counted, joined, text
from referee_app.language.refusal import Refusal
from referee_app.reports.results.season import season_name
from referee_app.season.model import Season
from referee_app.system.progress import Cancelled
from referee_app.ui.kit.widgets.basics import Tone
from referee_app.ui.kit.widgets.dialogs import tell
from referee_app.ui.kit.widgets.waiting import watched


class OpenSeason(QObject):
    """It says when the season has `changed`, and gives what is to be `noticed` with its tone."""

    changed = Signal()
    noticed = Signal(object, str)

    def __init__(self, screen: QWidget, desk: SeasonDesk) -> None:
        super().__init__(screen)
        self._screen = screen
        self.desk = desk
        self.export_folder = desk.folder

    @property
    def export_name(self) -> Words:
        return season_name(self.desk.season)

    def notify(self, words: Words, tone: Tone = "good") -> None:
        self.noticed.emit(words, tone)

    def change(self, action: Callable[[Season], Season], done: Words) -> None:
        """Store a change, and say that it is `done`. A refusal is left to the caller, which is usually a dialog."""
        self.desk.change(action)
        self._show(done)

    def attempt(self, work: Callable[[], object]) -> None:
        """Do something that has no dialog of its own in which to show a refusal."""
        try:
            work()
        except Cancelled:
            self.notify(text("Cancelled."), "plain")
        except Refusal as refusal:
            tell(self._screen, text("That cannot be done"), refusal.why)

    def add(self, paths: Sequence[Path]) -> None:
        """Add the events in these files and folders, and name any that could not be taken."""

        def add_them() -> None:
            known = {event.number for event in self.desk.season.events}
            with watched(self._screen, text("Reading the events…")) as tick:
                troubles = self.desk.add(paths, tick)
            added = [event for event in self.desk.season.events if event.number not in known]
            if added:
                self._show(counted("{n} event was added.", "{n} events were added.", len(added)))
            else:
                self._show(text("No new event was found there."))
            if troubles:
                tell(self._screen, text("Not everything could be added"), joined(troubles, "\n\n"))

        self.attempt(add_them)

    def undo(self) -> None:
        def take_back() -> None:
            self.desk.undo()
            self._show(text("The last change was undone."))

        if self.desk.can_undo:
            self.attempt(take_back)

    def _show(self, done: Words) -> None:
        self.desk.refresh()
        self.changed.emit()
        self.notify(done)
