"""Adding events to a season, taking them out, and taking up the corrections that were made in them."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from referee_app.desk.files.opening import ENDING
from referee_app.desk.seasons.reading import file_of, is_there, path_to_store, read_for_season, stamp_of
from referee_app.language.i18n import Words, sentences, text
from referee_app.language.refusal import Refusal
from referee_app.season.model import Season, SeasonEvent
from referee_app.system.files import explained
from referee_app.system.progress import Tick, unwatched
from referee_app.values import limits


class Gathered(NamedTuple):
    """A season after its files were looked at, with a sentence for each file that could not be taken as it is."""

    season: Season
    troubles: list[Words]


def event_files(paths: Iterable[Path]) -> Iterator[Path]:
    """Yield these files, and for a folder the events in it. Its subfolders are left alone, as they hold backups."""
    for path in paths:
        with explained(path):
            inside = sorted(path.iterdir()) if path.is_dir() else None
        if inside is None:
            yield path
            continue
        yield from (file for file in inside if file.suffix.lower() == ENDING and not file.name.startswith("."))


def with_events_added(season: Season, folder: Path | None, paths: Iterable[Path], tick: Tick = unwatched) -> Gathered:
    """Add the events in these files and folders. `folder` is that of the season's own file, if it has one.

    An event that is in the season already counts once. If its file has moved, the season follows it.
    """
    files = list(event_files(paths))
    limits.check_count(len(files), limits.SEASON_EVENTS, text("Events in a season"))
    troubles: list[Words] = []
    for index, path in enumerate(files):
        tick(index / len(files))
        try:
            read = read_for_season(path, season.events_added + 1, path_to_store(path, folder))
        except Refusal as refusal:
            troubles.append(refusal.why)
            continue
        earlier = next((event for event in season.events if _is_same_event(event, read)), None)
        if earlier is None:
            season = replace(season, events=(*season.events, read), events_added=read.number)
            continue
        earlier_file = file_of(earlier, folder)
        is_a_copy = is_there(earlier_file) and not earlier_file.samefile(path)
        if is_a_copy and earlier_file.stat().st_mtime >= path.stat().st_mtime:
            troubles.append(_counted_once(path, earlier_file))
            continue
        if is_a_copy:
            troubles.append(_counted_once(earlier_file, path))
        season = _with_event(season, replace(read, number=earlier.number))
    return Gathered(season, troubles)


def holds(season: Season, folder: Path | None, path: Path) -> bool:
    """Say whether the season names this file."""
    stored = path_to_store(path, folder)
    return any(event.path == stored for event in season.events)


def file_of_its_twin(season: Season, folder: Path | None, path: Path) -> Path | None:
    """Return the other file from which the season has the same event, if that file is still there."""
    read = read_for_season(path, 0, path_to_store(path, folder))
    for event in season.events:
        file = file_of(event, folder)
        if _is_same_event(event, read) and is_there(file) and not file.samefile(path):
            return file
    return None


def _is_same_event(earlier: SeasonEvent, read: SeasonEvent) -> bool:
    """An event that the app made has a seed of its own. One that was written by hand is known only by its contents."""
    if earlier.path == read.path:
        return not _is_another_event(earlier, read)
    if (earlier.seed, earlier.name, earlier.date) != (read.seed, read.name, read.date):
        return False
    return bool(earlier.seed and earlier.date) or earlier.placings == read.placings


def _is_another_event(earlier: SeasonEvent, read: SeasonEvent) -> bool:
    """Say whether a file now holds another event than it did. Lots are never drawn again once an event is over."""
    return earlier.finished and earlier.seed != read.seed


def _counted_once(older: Path, newer: Path) -> Words:
    return text("{older} is a copy of {newer}, so only the second counts.", older=older, newer=newer)


def _with_event(season: Season, event: SeasonEvent) -> Season:
    return replace(season, events=tuple(event if old.number == event.number else old for old in season.events))


def without_event(season: Season, number: int) -> Season:
    return replace(season, events=tuple(event for event in season.events if event.number != number))


class Refreshed(NamedTuple):
    """A season as its events now are. `unread` says, by an event's number, why its file could not be read again."""

    season: Season
    unread: dict[int, Words]


def refreshed(season: Season, folder: Path | None, tick: Tick = unwatched) -> Refreshed:
    """Read again each event whose file has changed. One that cannot be read keeps the places that it had."""
    unread: dict[int, Words] = {}
    for index, event in enumerate(season.events):
        tick(index / len(season.events))
        try:
            season = _with_event(season, _as_it_now_is(event, folder))
        except Refusal as refusal:
            unread[event.number] = refusal.why
    return Refreshed(season, unread)


def _as_it_now_is(event: SeasonEvent, folder: Path | None) -> SeasonEvent:
    path = file_of(event, folder)
    if stamp_of(path) == event.stamp:
        return event
    read = read_for_season(path, event.number, path_to_store(path, folder))
    if _is_another_event(event, read):
        raise Refusal(text("This file now holds another event.")).at(str(path))
    return read


def with_event_found(season: Season, folder: Path | None, event: SeasonEvent, path: Path) -> Season:
    """Follow an event to the file that now holds it. It may have been renamed or corrected meanwhile."""
    read = read_for_season(path, event.number, path_to_store(path, folder))
    is_taken = any(other.path == read.path and other.number != event.number for other in season.events)
    if is_taken or _is_another_event(event, read):
        why = text("This file holds “{other}”, which is another event.", other=read.name)
        raise Refusal(why).at(str(path))
    return _with_event(season, read)


def notes_on_events(season: Season, unread: dict[int, Words]) -> list[Words]:
    """Name each event that is left out, that counts as it was last read, or that has players without names."""
    return [note for event in season.events for note in notes_on_event(event, unread.get(event.number))]


def notes_on_event(event: SeasonEvent, why_unread: Words | None) -> list[Words]:
    notes: list[Words] = []
    if not event.finished:
        notes.append(sentences([text("“{event}” is unfinished, so it is left out.", event=event.name), why_unread]))
    elif why_unread:
        notes.append(sentences([text("“{event}” counts as it was last read.", event=event.name), why_unread]))
    if any(placing.unnamed for placing in event.placings):
        unnamed = text(
            "Some pairs in “{event}” lack their players' names, so nobody gets their points.", event=event.name
        )
        notes.append(unnamed)
    return notes
