"""What happens to the files or the words that are dropped on the window."""

from pathlib import Path
from typing import Protocol, cast

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QWidget

from referee_app.language.i18n import text
from referee_app.paths import is_season
from referee_app.ui.features.pairs.lists.importing import import_offered
from referee_app.ui.features.season.screen import SeasonScreen
from referee_app.ui.features.start.season_tile import SeasonTile
from referee_app.ui.features.start.start_screen import StartScreen
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.shell import Shell
from referee_app.ui.kit.widgets.dialogs import tell


class _Window(Shell, Protocol):
    open_event: OpenEvent | None
    season_screen: SeasonScreen | None


def take_dropped(window: _Window, dropped: QMimeData, target: QWidget | None) -> None:
    """Open what was dropped on the `target`, add it to a season, or read it as a sign-up list."""
    files = [Path(url.toLocalFile()) for url in dropped.urls() if url.isLocalFile()]
    is_a_folder_on_the_start = _is_within(target, StartScreen) and any(map(Path.is_dir, files))
    if len(files) == 1 and is_season(files[0]):
        window.show_season(files[0])
    elif files and (window.season_screen or _is_within(target, SeasonTile) or is_a_folder_on_the_start):
        _add_to_season(window, files)
    elif files and all(file.suffix.lower() in (".tractor", ".json") for file in files):
        window.open_path(files[0])
    elif window.open_event and window.open_event.snapshot.event.is_tournament:
        import_offered(cast(QWidget, window), window.open_event, dropped)
    else:
        why = text("Create or open an event first, then drop the list on it.")
        tell(cast(QWidget, window), text("Sign-up list"), why)


def _is_within(widget: QWidget | None, kind: type[QWidget]) -> bool:
    if widget is None:
        return False
    return isinstance(widget, kind) or _is_within(widget.parentWidget(), kind)


def _add_to_season(window: _Window, paths: list[Path]) -> None:
    """Add events to the season on the screen, or else to the club's. Without either, offer to start one."""
    if window.season_screen is None:
        clubs = window.preferences.season
        if clubs:
            window.show_season(clubs)
        else:
            window.new_season()
    if window.season_screen:
        window.season_screen.opened.add(paths)
