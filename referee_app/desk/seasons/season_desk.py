"""The one writer of a season's file."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from referee_app.desk.seasons.gathering import refreshed, with_events_added
from referee_app.language.i18n import Words, text
from referee_app.language.refusal import Refusal
from referee_app.paths import SEASON_ENDING, events_folder
from referee_app.season.file import check_season, read_season, write_season
from referee_app.season.model import Season
from referee_app.season.table import SeasonTable
from referee_app.system.files import explained, unused_path
from referee_app.system.progress import Tick, unwatched

# These are the parts of a season that a change replaces whole.
_SETTINGS = ("name", "points", "best", "identified")


def create_season(season: Season) -> Path:
    """Write a new season into the events folder, under a name that is free, and return its path."""
    check_season(season)
    folder = events_folder()
    with explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
    path = unused_path(folder, season.name, SEASON_ENDING)
    write_season(season, path, replace=False)
    return path


class SeasonDesk:
    """An open season. Making one reads the season's own file, and none of its events.

    Each change starts from what the file holds at that moment, so that two windows lose nothing of each other's.
    After `refresh`, `unread` says by an event's number why its file could not be read, and `unsaved` says why the
    season's own file could not take up what had changed.
    """

    def __init__(self, path: Path) -> None:
        self.season = read_season(path)
        self.path = path.resolve()
        self.folder = self.path.parent
        self.unread: dict[int, Words] = {}
        self.unsaved: Words | None = None
        self._stored = self.season
        self._table: SeasonTable | None = None
        self._done: list[tuple[Season, Season]] = []

    @property
    def table(self) -> SeasonTable:
        if self._table is None or self._table.season != self.season:
            self._table = SeasonTable(self.season)
        return self._table

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    def change(self, action: Callable[[Season], Season]) -> None:
        """Store what the action makes of the season. If that is refused, nothing has changed."""
        before = self._store(action)
        # Following an event to its new file is nothing to take back.
        if _taken_back(self.season, before, self.season) != self.season:
            self._done.append((before, self.season))

    def add(self, paths: Sequence[Path], tick: Tick = unwatched) -> list[Words]:
        """Add the events in these files and folders, and return a sentence for each that could not be taken."""
        troubles: list[Words] = []

        def gather(season: Season) -> Season:
            season, troubles[:] = with_events_added(season, self.folder, paths, tick)
            return season

        self.change(gather)
        self.refresh()
        return troubles

    def refresh(self, tick: Tick = unwatched) -> None:
        """Take up corrections in the events. A season whose file cannot be written shows them all the same."""
        as_read = self.season

        def read_again(season: Season) -> Season:
            nonlocal as_read
            as_read, self.unread = refreshed(season, self.folder, tick)
            return as_read

        try:
            self._store(read_again)
        except Refusal as refusal:
            self.season = as_read
            self.unsaved = refusal.why

    def undo(self) -> None:
        """Take back the latest change that was made here, and leave whatever else has changed since."""
        before, after = self._done[-1]
        self._store(lambda now: _taken_back(now, before, after))
        self._done.pop()

    def _store(self, action: Callable[[Season], Season]) -> Season:
        """Write the action's result, and return the season from which it started."""
        self._reread()
        changed = action(self.season)
        # Reading many events takes a while, in which another window may have written.
        while self._reread():
            changed = action(self.season)
        if changed != self._stored:
            write_season(changed, self.path)
        before = self.season
        self.season = self._stored = changed
        self.unsaved = None
        return before

    def _reread(self) -> bool:
        """Take up what another window has written, and say whether there was anything."""
        stored = read_season(self.path)
        if stored == self._stored:
            return False
        self.season = self._stored = stored
        return True


def _taken_back(now: Season, before: Season, after: Season) -> Season:
    for setting in _SETTINGS:
        if getattr(before, setting) == getattr(after, setting):
            continue
        if getattr(now, setting) != getattr(after, setting):
            raise Refusal(text("Another window has changed this since, so it cannot be undone."))
        now = replace(now, **{setting: getattr(before, setting)})
    numbers_before = {event.number for event in before.events}
    numbers_after = {event.number for event in after.events}
    events = [event for event in now.events if event.number not in numbers_after - numbers_before]
    paths = {event.path for event in events}
    events += [event for event in before.events if event.number not in numbers_after and event.path not in paths]
    return replace(now, events=tuple(sorted(events, key=lambda event: event.number)))
