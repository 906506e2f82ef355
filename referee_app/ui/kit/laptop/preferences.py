"""What the app remembers between runs. Losing it loses nothing of any event."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QLocale, QSettings

from referee_app.language.i18n import LANGUAGES, Language, language_of
from referee_app.paths import state_folder
from referee_app.ui.kit.look.language import current
from referee_app.ui.kit.look.theme import system_is_dark

_MOST_RECENT = 30


class Recent(NamedTuple):
    """An event that was open before: its file, its name, and the date on which it was last opened."""

    path: str
    name: str
    opened: str


class Projected(NamedTuple):
    """What the projector was left showing, and on which screen."""

    screen: str
    view: str


class Preferences:
    def __init__(self) -> None:
        self._settings = QSettings(str(state_folder() / "settings.ini"), QSettings.Format.IniFormat)

    def set(self, key: str, value: object) -> None:
        self._settings.setValue(key, value)
        self._settings.sync()

    def get(self, key: str) -> str:
        return str(self._settings.value(key, ""))

    @property
    def language(self) -> Language:
        """The window's language, which is the system's until the referee has chosen one."""
        chosen = self._stored_language("language")
        if chosen is not None:
            return chosen
        system_languages = QLocale.system().uiLanguages() or [""]
        return language_of(system_languages[0])

    def language_for(self, medium: str) -> Language:
        """Return the language of paper or of the wall. Each follows the window until it is given its own."""
        return self._stored_language(f"{medium}_language") or current()

    def _stored_language(self, key: str) -> Language | None:
        for language in LANGUAGES:
            if language == self.get(key):
                return language
        return None

    @property
    def dark(self) -> bool:
        chosen = self.get("theme")
        if chosen in ("dark", "light"):
            return chosen == "dark"
        return system_is_dark()

    @property
    def geometry(self) -> QByteArray | None:
        stored = self._settings.value("geometry")
        if isinstance(stored, QByteArray):
            return stored
        return None

    @property
    def season(self) -> Path | None:
        """The file of the club's season, if there is one and it is there now."""
        stored = self.get("season")
        with suppress(OSError, ValueError):
            if stored and Path(stored).exists():
                return Path(stored)
        return None

    def remember_season(self, path: Path) -> None:
        self.set("season", str(path.resolve()))

    def _seasons_of_events(self) -> dict[str, str]:
        with suppress(ValueError, TypeError):
            return {str(event): str(season) for event, season in json.loads(self.get("seasons_of_events"))}
        return {}

    def season_of(self, event: Path) -> Path | None:
        """Return the season from which an event was started, which may be a sample, or else the club's."""
        stored = self._seasons_of_events().get(str(event.absolute()))
        with suppress(OSError, ValueError):
            if stored and Path(stored).exists():
                return Path(stored)
        return self.season

    def remember_season_of(self, event: Path, season: Path) -> None:
        seasons = self._seasons_of_events() | {str(event.absolute()): str(season.absolute())}
        self.set("seasons_of_events", json.dumps(list(seasons.items())[-_MOST_RECENT:]))

    def _remembered(self) -> list[Recent]:
        with suppress(ValueError, TypeError):
            return [Recent(*map(str, item)) for item in json.loads(self.get("recent"))]
        return []

    @property
    def recent(self) -> list[Recent]:
        """The recent events whose files are there now. An event on a USB stick comes back with the stick."""
        present = []
        for event in self._remembered():
            with suppress(OSError):
                if Path(event.path).exists():
                    present.append(event)
        return present

    def remember(self, opened: Recent) -> None:
        others = [item for item in self._remembered() if item.path != opened.path]
        self.set("recent", json.dumps([opened, *others][:_MOST_RECENT]))

    def projected(self, events: Sequence[Path]) -> Projected | None:
        """Return what the projector was left showing, if it was showing any of these events."""
        with suppress(ValueError, TypeError):
            screen, view, *paths = map(str, json.loads(self.get("projected")))
            if not set(paths).isdisjoint(map(str, events)):
                return Projected(screen, view)
        return None

    def remember_projected(self, events: Sequence[Path], projected: Projected | None) -> None:
        if projected is None:
            self.set("projected", "")
        else:
            self.set("projected", json.dumps([projected.screen, projected.view, *map(str, events)]))

    def _groups(self) -> list[list[str]]:
        """Return the paths of each group of events that were open side by side."""
        with suppress(ValueError, TypeError):
            return [list(map(str, group)) for group in json.loads(self.get("side_by_side"))]
        return []

    def beside(self, path: Path) -> list[Path]:
        """Return the events that were last open together with this one."""
        this_event = str(path.absolute())
        others: list[Path] = []
        for group in self._groups():
            if this_event in group:
                others += [Path(other) for other in group if other != this_event]
        return others

    def remember_together(self, paths: Sequence[Path]) -> None:
        """Remember that these events are open side by side, and forget any earlier group that one of them was in."""
        new_group = [str(path) for path in paths]
        other_groups = [group for group in self._groups() if set(group).isdisjoint(new_group)]
        groups = [group for group in (new_group, *other_groups) if len(group) > 1]
        self.set("side_by_side", json.dumps(groups[:_MOST_RECENT]))
