"""This spells out what JSON may say briefly of Tractor. A wrong shape is left for the schema to refuse."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from referee_app.cards.notation import read_trump
from referee_app.games.game import TAG
from referee_app.games.tractor.levels import canonical, level_name, step_of
from referee_app.games.tractor.rules import DEFAULT_PRESET, preset
from referee_app.language.refusal import Refusal
from referee_app.language.spelling import plain

_ENTRY_KEYS = ("award", "void", "disqualify", "adjust")


def rules_in_full(given: object) -> object:
    """Return every setting, from a preset's name or from the changes to a preset."""
    if isinstance(given, str):
        given = {"preset": given}
    if not isinstance(given, dict):
        return given
    base = msgspec.to_builtins(preset(given.pop("preset", DEFAULT_PRESET)))
    for key, spelling in (("ladder", canonical), ("must_play", canonical), ("suit_order", read_trump)):
        if isinstance(given.get(key), list):
            given[key] = [_spelt(typed, spelling) for typed in given[key]]
    if isinstance(given.get("fall_back"), dict):
        given["fall_back"] = {canonical(level): _spelt(lower, canonical) for level, lower in given["fall_back"].items()}
    if isinstance(given.get("hook"), dict):
        given["hook"] = {jack: _spelt(level, canonical) for jack, level in given["hook"].items()}
    ladder = given.get("ladder")
    if isinstance(ladder, list):
        # A shorter ladder sheds the preset's rules for levels that are no longer played.
        base["must_play"] = [level for level in base["must_play"] if level in ladder]
        base["fall_back"] = {
            level: lower for level, lower in base["fall_back"].items() if level in ladder and lower in ladder
        }
    for key, empty in (("must_play", list), ("suit_order", list), ("fall_back", dict)):
        if key in given and given[key] is None:
            given[key] = empty()
    return base | given


def match_in_full(match: dict[str, Any], rules: Any) -> None:
    """Change a match in place: give its seats, levels and forms their usual spelling, and each entry its tag."""
    if "first_dealer" in match:
        match["first_dealer"] = _spelt(match["first_dealer"], plain)
    result = match.get("result")
    if isinstance(result, dict) and isinstance(result.get("levels"), list):
        result["levels"] = [_spelt(level, lambda typed: _level(rules, typed)) for level in result["levels"]]
    entries = match.get("deals")
    if not isinstance(entries, list):
        return
    for entry in entries:
        if isinstance(entry, dict):
            entry[TAG] = next((key for key in _ENTRY_KEYS if key in entry), "points")
            capture_in_full(entry)


def capture_in_full(deal: dict[str, Any]) -> None:
    """Change a deal in place: a form may be given as a number, such as 22."""
    if deal.get("capture") is not None:
        deal["capture"] = _spelt(deal["capture"], plain)


def _level(rules: Any, typed: str) -> str:
    # A bad ladder or level is refused later, with its place.
    with suppress(Refusal, TypeError, LookupError):
        ladder = tuple(rules["ladder"])
        return level_name(ladder, step_of(ladder, typed))
    return typed


def _spelt(value: object, spelling: Callable[[str], str]) -> object:
    # Not isinstance, which would take true and false for numbers.
    if type(value) in (str, int):
        return spelling(str(value))
    return value
