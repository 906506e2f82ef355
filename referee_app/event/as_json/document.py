"""An event as JSON: everything but its undo history."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from referee_app.event.as_json.errors import converted
from referee_app.event.as_json.older_rules import LAST_FORMAT_WITH_OLD_RULES, with_todays_defaults
from referee_app.event.as_json.public import event_from, to_public
from referee_app.event.as_json.readying import check_counts, in_full, with_old_rules
from referee_app.event.as_json.shapes import PublicEvent
from referee_app.event.checks.stages import check_draw, check_sittings
from referee_app.event.checks.whole import check_event
from referee_app.event.model import Event, with_stage
from referee_app.event.snapshot import Snapshot
from referee_app.language.decoding import decode
from referee_app.language.i18n import Text, text
from referee_app.language.refusal import Refusal, quoted
from referee_app.system.files import read_within, written
from referee_app.values import limits

FORMAT = 3
# Parsing takes ten times a file's size in memory, so a large one is counted first.
_LARGE = 1_000_000
# In any encoding: past spaces, byte-order marks and UTF-16's zero bytes.
_FIRST_CHARACTER = re.compile(rb"[^\s\0\xef\xbb\xbf\xfe\xff]")
_FORMAT_KEY = re.compile(rb'"\0*f\0*o\0*r\0*m\0*a\0*t\0*"')
_COMMENT_MARKS = ("//", "/*", "#")
_NO_EVENT = text("This is not a Tractor Referee event.")


def newer_format(found: int, known: int) -> Text:
    return text(
        "The file is in format {found}, but this version reads only up to format {known}. Update Tractor Referee.",
        found=quoted(found),
        known=known,
    )


def read_json(path: Path, *, as_pattern: bool = False) -> Event:
    """Read an event's JSON. With `as_pattern` it is to be the pattern for a new event, and takes today's defaults."""
    data = read_within(path, limits.JSON_BYTES)
    try:
        _check_is_an_event(data)
        _check_values(data)
        counted = len(data) < _LARGE or _counted(data)
        # Not cp1252, which fits any bytes and would garble Chinese names.
        source = decode(data, "gb18030", "big5").lstrip("\ufeff")
        del data
        if not counted:
            _counted(source)
        document = _parse(source)
        if not isinstance(document, dict):
            raise Refusal(_NO_EVENT)
        is_older = _format_number(document.get("format")) <= LAST_FORMAT_WITH_OLD_RULES
        event = from_document(document)
    except Refusal as refusal:
        raise refusal.at(str(path)) from None
    return with_todays_defaults(event) if as_pattern and is_older else event


def _check_is_an_event(data: bytes) -> None:
    """Refuse a file that is clearly no event. Stray text before one is left for the parser, which names its line."""
    first = _FIRST_CHARACTER.search(data)
    if not first:
        raise Refusal(text("The file is empty."))
    if first[0] != b"{" and not _FORMAT_KEY.search(data, 0, _LARGE):
        raise Refusal(_NO_EVENT)


def _check_values(data: bytes) -> None:
    """Refuse JSON with too many values. Each follows a comma or a bracket, so none need be built to count them."""
    values = data.count(b",") + data.count(b"[") + data.count(b"{")
    limits.check_count(values, limits.JSON_VALUES, text("Values in the JSON"))


def _counted(source: bytes | str) -> bool:
    """Check the lists' lengths, and say whether that was possible. It is not for broken or undecoded JSON."""
    with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
        unparsed = msgspec.json.decode(source, type=dict[str, msgspec.Raw])
        _format_number(msgspec.json.decode(unparsed.get("format", b"null")))
        check_counts(unparsed)
        return True
    return False


def _parse(source: str) -> Any:
    try:
        return json.loads(source, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        near = source[error.pos : error.pos + 20].split("\n")[0]
        if near.startswith(_COMMENT_MARKS):
            why = text("JSON cannot hold comments. Remove “{near}”.", near=near.strip())
        elif near.strip():
            why = text("The JSON is broken at “{near}”.", near=near)
        else:
            why = text("The file is cut off.")
        raise Refusal(why).at(text("Line {line}, column {column}", line=error.lineno, column=error.colno)) from None
    except RecursionError:
        raise Refusal(text("The JSON is nested too deeply to be an event.")) from None
    except ValueError:
        raise Refusal(text("The JSON holds a number that is too long.")) from None


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise Refusal(text("The key “{key}” is given twice in one object.", key=quoted(key)))
            seen.add(key)
    return mapping


def _format_number(version: object) -> int:
    """Return the format's number. Refuse a value that is none, or a newer one than this version reads."""
    with suppress(msgspec.ValidationError):
        version = msgspec.convert(version, int, strict=False)
    if type(version) is not int or version < 1:
        raise Refusal(text("This is not a Tractor Referee event: it has no “format” number."))
    if version > FORMAT:
        raise Refusal(newer_format(version, FORMAT))
    return version


def from_document(document: dict[str, Any]) -> Event:
    """Build and check an event from parsed JSON, which this uses up."""
    if _format_number(document.pop("format", None)) <= LAST_FORMAT_WITH_OLD_RULES:
        with_old_rules(document)
    event = event_from(converted(in_full(document), PublicEvent))
    check_event(event, drawn=False)
    return _with_draws(event)


def _with_draws(event: Event) -> Event:
    """Work out each stage's draw from its rounds, since JSON that was written by hand may leave it out."""
    as_given = Snapshot(event)
    whole = event
    for index, stage in enumerate(event.stages):
        if not (stage.rounds and stage.selects(event.stages[:index])):
            continue
        before_its_rounds = replace(whole, stages=(*whole.stages[:index], replace(stage, rounds=())))
        its_rounds = [played for played in as_given.rounds if played.stage == index]
        rounds = Snapshot(before_its_rounds, as_given).stages[-1].pairing.worked_out(its_rounds)
        whole = with_stage(whole, index, replace(stage, rounds=tuple(rounds)))
        # It is checked at once, because a later stage is worked out from this one's standings.
        check_draw(whole, index)
        check_sittings(whole, index)
    return whole


def to_document(event: Event) -> dict[str, Any]:
    return {"format": FORMAT, **to_public(event)}


def write_json(event: Event, target: Path) -> None:
    with written(target) as scratch:
        scratch.write_bytes(msgspec.json.format(msgspec.json.encode(to_document(event)), indent=1) + b"\n")
