"""Reading an event's file for a season, and knowing whether it must be read again."""

import os
import zlib
from contextlib import suppress
from pathlib import Path

from referee_app import __version__
from referee_app.desk.files.opening import read_event
from referee_app.event.describe import event_name
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import render, system_language, text
from referee_app.language.refusal import Refusal
from referee_app.season.model import SeasonEvent
from referee_app.season.placings import placings_of
from referee_app.system.files import explained

# SQLite counts every write in its header, which shows a change even where a stick keeps times only to two seconds.
_HEADER_BYTES = 100


def stamp_of(path: Path) -> str:
    """Return something that changes whenever the file does, or the version that works out its places."""
    try:
        with explained(path), path.open("rb") as file:
            status = os.fstat(file.fileno())
            header = file.read(_HEADER_BYTES)
    except ValueError:
        # A path from another computer may have characters that this one cannot put in a file's name.
        raise Refusal(text("There is no such file or folder.")).at(str(path)) from None
    return f"{__version__} {status.st_size} {status.st_mtime_ns} {zlib.crc32(header)}"


def read_for_season(path: Path, number: int, stored_path: str) -> SeasonEvent:
    """Return what a season keeps of the event in this file, or refuse a file that cannot be read."""
    # The stamp comes first, so that a change during the reading is seen the next time.
    stamp = stamp_of(path)
    _check_needs_no_repair(path)
    snapshot = Snapshot(read_event(path))
    event = snapshot.event
    name = path.stem
    if event.name:
        name = render(event_name(snapshot), system_language())
    return SeasonEvent(number, stored_path, name, event.date, event.seed, stamp, snapshot.over, placings_of(snapshot))


def _check_needs_no_repair(path: Path) -> None:
    """Reading a file whose last write was cut short would make SQLite repair it, and a season must not write to it."""
    journal = Path(f"{path.resolve()}-journal")
    with explained(journal):
        was_cut_short = journal.exists() and journal.stat().st_size > 0
    if was_cut_short:
        raise Refusal(text("Its last entry was cut short. Open the event once, which mends that.")).at(str(path))


def path_to_store(path: Path, folder: Path | None) -> str:
    """Return a path that is relative if the event is within the season's folder, so that both can move together."""
    absolute = path.resolve()
    if folder is not None and absolute.is_relative_to(folder):
        return absolute.relative_to(folder).as_posix()
    return absolute.as_posix()


def is_there(path: Path) -> bool:
    """Say whether a file can be reached now. One on a stick that has been pulled out cannot."""
    with suppress(OSError, ValueError):
        return path.exists()
    return False


def file_of(event: SeasonEvent, folder: Path | None) -> Path:
    """Return where an event's file is or was. One that has gone is also looked for beside the season's."""
    if folder is None:
        return Path(event.path)
    stored = folder / event.path
    beside = folder / stored.name
    if not is_there(stored) and is_there(beside):
        return beside
    return stored
