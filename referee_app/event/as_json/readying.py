"""Making an event's JSON ready for the schema, by counting its lists and spelling out the short forms that it may use.

Anything of the wrong shape is passed over here, for the schema to refuse with its place.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from referee_app.event.as_json.errors import converted
from referee_app.event.as_json.older_rules import reset_old_groups, write_out_old_rules
from referee_app.games.friends.entries import tag_by_keys
from referee_app.games.game import TAG
from referee_app.games.known import GAMES, game_named
from referee_app.games.tractor.rules import DEFAULT_PRESET
from referee_app.games.tractor.short_forms import capture_in_full, match_in_full, rules_in_full
from referee_app.language.i18n import Text, text
from referee_app.language.refusal import Refusal
from referee_app.values import limits

# Each list has the most that it may hold, its name, and the lists within its items.
_Lists = dict[str, tuple[int, Text, "_Lists"]]
_IN_DEAL: _Lists = {"penalties": (limits.PENALTIES, text("Penalties in one deal"), {})}
_IN_GAME: _Lists = {
    "deals": (limits.ENTRIES, text("Entries in one match"), _IN_DEAL),
    "game_deals": (limits.ENTRIES, text("Entries in one match"), _IN_DEAL),
    "fines": (limits.PENALTIES, text("Fines in one match"), {}),
}
_IN_MATCH: _Lists = {**_IN_GAME, "later_games": (2, text("Later games at one sitting"), _IN_GAME)}
_IN_ROUND: _Lists = {"matches": (limits.PAIRS // 2, text("Tables in one round"), _IN_MATCH)}
_IN_EVENT: _Lists = {
    "entrants": (limits.PAIRS, text("Pairs"), {"players": (limits.PLAYERS, text("Players"), {})}),
    "teams": (limits.PAIRS, text("Teams"), {}),
    "reserves": (limits.PAIRS, text("Reserves"), {}),
    "leaders": (limits.PAIRS, text("Team leaders"), {}),
    "stages": (limits.STAGES, text("Stages"), {"rounds": (limits.ROUNDS, text("Rounds in one stage"), _IN_ROUND)}),
}
# A smaller item cannot be far past a limit, and is left to the checks.
_WORTH_COUNTING_BYTES = 4000


def check_counts(unparsed: dict[str, msgspec.Raw], lists: _Lists = _IN_EVENT, path: str = "") -> None:
    """Refuse a list that is past its limit, without building what it holds."""
    for key, (limit, what, inner_lists) in lists.items():
        with suppress(msgspec.ValidationError):
            items = msgspec.json.decode(unparsed.get(key, b"[]"), type=list[msgspec.Raw])
            _check_count(len(items), limit, what, path.rstrip("."))
            for index, item in enumerate(items):
                if inner_lists and len(item) > _WORTH_COUNTING_BYTES:
                    fields = msgspec.json.decode(item, type=dict[str, msgspec.Raw])
                    check_counts(fields, inner_lists, f"{path}{key}[{index}].")


def _check_count(count: int, limit: int, what: Text, place: str) -> None:
    try:
        limits.check_count(count, limit, what)
    except Refusal as refusal:
        if place:
            raise refusal.at(place) from None
        raise


def in_full(document: dict[str, Any]) -> dict[str, Any]:
    game_in_full(document)
    for entrant in _objects(document, "entrants"):
        _drop_nulls(entrant)
    for stage in _objects(document, "stages"):
        for played in _objects(stage, "rounds"):
            for table, match in enumerate(_objects(played, "matches"), 1):
                match.setdefault("table", table)
                for game in (match, *_objects(match, "later_games")):
                    _drop_nulls(game)
                    match_in_full(game, document.get("rules"))
                    tag_deals(game, document.get("game"))
    return document


def with_old_rules(document: dict[str, Any]) -> None:
    """An event of an older format that has published a round keeps the rules that it was played by."""
    stages = list(_objects(document, "stages"))
    if not document.get("single_match"):
        for stage in stages:
            reset_old_groups(stage)
    rounds = (played for stage in stages for played in _objects(stage, "rounds"))
    if any(not converted(played.get("draft", False), bool, "draft") for played in rounds):
        for stage in stages:
            write_out_old_rules(stage)


def game_in_full(document: dict[str, Any]) -> None:
    """Spell out the document's game and rules, either of which may be given as just a name."""
    game = document.get("game")
    if game:
        document.setdefault("rules", DEFAULT_PRESET)
        if isinstance(game, str):
            game = {"name": game}
        if isinstance(game, dict) and isinstance(game.get("name"), str):
            document["game"] = _named_game(game)
    if "rules" in document:
        document["rules"] = rules_in_full(document["rules"])


def _named_game(given: dict[str, Any]) -> dict[str, Any] | None:
    """A name such as baifen-forty stands for a game with some settings, to which those that are given are added."""
    name = given["name"]
    is_only_a_tag = name not in GAMES and any(name == game.name for game in GAMES.values())
    if is_only_a_tag:
        return given
    usual = msgspec.to_builtins(game_named(name).public().get("game"))
    if not usual:
        # Tractor itself has no key "game", only "rules".
        return None
    return {**usual, **given, "name": usual["name"]}


def tag_deals(match: dict[str, Any], game: object) -> None:
    """Give each deal of another game than Tractor the tag by which the schema tells its kind."""
    event_game = game.get("name") if isinstance(game, dict) else None
    for deal in _objects(match, "game_deals"):
        deal[TAG] = deal.pop("game", event_game)
        if deal[TAG] == "friends":
            tag_by_keys(deal)
            capture_in_full(deal)


def _drop_nulls(parent: dict[str, Any]) -> None:
    for key in ("players", "unit", "absent", "deals", "closed"):
        if key in parent and parent[key] is None:
            del parent[key]


def _objects(parent: dict[str, Any], key: str) -> Iterator[dict[str, Any]]:
    items = parent.get(key)
    if isinstance(items, list):
        yield from (item for item in items if isinstance(item, dict))
