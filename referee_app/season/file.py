"""A season's file, which is JSON with a format number of its own. It is written whole or not at all."""

from pathlib import Path

import msgspec

from referee_app.event.as_json.document import newer_format
from referee_app.event.as_json.errors import converted
from referee_app.language.decoding import decode
from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal
from referee_app.season.model import Season
from referee_app.system.files import read_within, written
from referee_app.values import limits

SEASON_FORMAT = 1
_FORMAT_KEY = "season_format"
_MOST_POINTS = 9999


def read_season(path: Path) -> Season:
    data = read_within(path, limits.SEASON_BYTES)
    try:
        season = _parsed(decode(data, "gb18030", "big5").lstrip("\ufeff"))
        check_season(season)
    except Refusal as refusal:
        raise refusal.at(str(path)) from None
    return season


def _parsed(source: str) -> Season:
    try:
        document = msgspec.json.decode(source, type=dict[str, object])
    except (msgspec.DecodeError, RecursionError):
        raise Refusal(text("This season's file is damaged or cut off.")) from None
    version = document.pop(_FORMAT_KEY, None)
    if type(version) is not int or version < 1:
        raise Refusal(text("This is not a Tractor Referee season."))
    if version > SEASON_FORMAT:
        raise Refusal(newer_format(version, SEASON_FORMAT))
    return converted(document, Season)


def write_season(season: Season, target: Path, *, replace: bool = True) -> None:
    """Write a season that has passed its checks. Without `replace`, a file that is there already is refused."""
    check_season(season)
    data = msgspec.json.encode({_FORMAT_KEY: SEASON_FORMAT, **msgspec.structs.asdict(season)})
    # What could not be read again must not be written.
    limits.check_count(len(data), limits.SEASON_BYTES, text("Bytes in a season's file"))
    with written(target, replace=replace) as scratch:
        scratch.write_bytes(data)


def check_season(season: Season) -> None:
    limits.check_text(season.name, text("The season's name"), "name")
    limits.check_count(len(season.points), limits.PAIRS, text("Places with points"))
    for points in season.points:
        limits.check_hundredths(points, 0, _MOST_POINTS, text("Points for a place"), "points")
    if season.best is not None:
        limits.check_range(season.best, 1, limits.SEASON_EVENTS, text("Events that count"), "best")
    limits.check_count(len(season.events), limits.SEASON_EVENTS, text("Events in a season"))
    numbers = {event.number for event in season.events}
    placings = [placing for event in season.events for placing in event.placings]
    numbers_are_sound = len(numbers) == len(season.events) and max(numbers, default=0) <= season.events_added
    if not numbers_are_sound or any(placing.place < 1 or placing.unnamed < 0 for placing in placings):
        raise Refusal(text("This season's file is damaged or cut off."))
    players = sum(len(placing.players) for placing in placings)
    limits.check_count(players, limits.SEASON_PLAYERS, text("Players in all of a season's events"))
