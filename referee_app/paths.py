"""Where the app's own files are, and where it keeps the user's."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def _shipped(folder: str) -> Path:
    # A wheel holds these folders inside the package; a checkout has them beside it.
    inside = _PACKAGE / folder
    if inside.is_dir():
        return inside
    return _PACKAGE.parent / folder


RESOURCES = _shipped("resources")
SAMPLES = _shipped("sample_events")
MANUAL = _shipped("docs")
# Only a build has this, since only a build carries other people's libraries.
LICENCES = MANUAL / "licences.txt"

SEASON_ENDING = ".season"


def is_season(path: Path) -> bool:
    return path.suffix.lower() == SEASON_ENDING


def state_folder() -> Path:
    """Return the folder for settings, the log and caches."""
    home = os.environ.get("REFEREE_HOME")
    if home:
        return Path(home, "state")
    import platformdirs

    return platformdirs.user_data_path("tractor-referee", appauthor=False)


def events_folder() -> Path:
    """Return the folder where a new event goes, unless the referee picks another place."""
    home = os.environ.get("REFEREE_HOME")
    if home:
        return Path(home, "events")
    import platformdirs

    return platformdirs.user_documents_path() / "Tractor Referee"


def set_ups_folder() -> Path:
    return events_folder() / "Set-ups"


def saved_set_ups() -> list[Path]:
    return sorted(set_ups_folder().glob("*.json"))
