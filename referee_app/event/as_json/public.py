"""Turning the public JSON's shapes into the model, and the model back into them."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import chain, count, repeat
from typing import Any, TypeVar

import msgspec
from msgspec import UNSET, Struct
from msgspec.structs import asdict, replace

from referee_app.event.as_json.errors import converted
from referee_app.event.as_json.shapes import (
    Json,
    PublicEntrant,
    PublicEvent,
    PublicLaterGame,
    PublicMatch,
    PublicPerson,
    PublicResult,
    PublicRound,
    PublicSubstitution,
)
from referee_app.event.model import Event
from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.knockout_names import THIRD
from referee_app.formats.known import format_named
from referee_app.formats.round_robin.settings import RoundRobin
from referee_app.formats.single import Single
from referee_app.formats.stage import Stage
from referee_app.formats.swiss.settings import Swiss
from referee_app.games.game import TAG, Game
from referee_app.games.results import Result
from referee_app.games.tractor.family import TractorFamily
from referee_app.games.tractor.game import Tractor
from referee_app.games.tractor.rules import Rules
from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal
from referee_app.play.entrants import Entrant, Person, Substitution
from referee_app.play.rounds import LaterGame, Match, Round
from referee_app.values import limits

S = TypeVar("S", bound=Struct)
# Format 1 wrote these formats' settings in every stage, and so does every export.
_IN_EVERY_STAGE = (Swiss, RoundRobin, Knockout)
_FORMAT_1 = "planned_rounds bye_diff rematches unit_rounds groups advance third_place best_of equal_levels"
_USUAL = {
    name: value for kind in _IN_EVERY_STAGE for name, value in asdict(kind()).items() if name in _FORMAT_1.split()
}


def _as(kind: type[S], source: Struct, **own: object) -> S:
    """Build a struct of that kind from the fields that it shares with the source, and from its `own`."""
    shared = {name: getattr(source, name) for name in kind.__struct_fields__ if name in source.__struct_fields__}
    return kind(**shared | own)


def _people(kind: type[S], people: Sequence[Struct]) -> tuple[S, ...]:
    return tuple(_as(kind, person) for person in people)


def event_from(given: PublicEvent) -> Event:
    game = _game_from(given)
    unused = {}
    if "rules" not in game.public() and given.rules != Rules():
        unused["rules"] = _plain(given.rules)
    entrants = tuple(sorted(map(entrant_from, given.entrants), key=lambda pair: pair.number))
    stages = []
    for index, stage in enumerate(given.stages):
        stages.append(stage_from(stage, game, given.single_match, f"stages[{index}]"))
    event = _as(
        Event,
        given,
        game=game,
        entrants=entrants,
        teams=tuple(sorted(given.teams, key=lambda team: team.number)),
        reserves=_people(Person, given.reserves),
        leaders=_people(Person, given.leaders),
        stages=tuple(stages),
        unused=unused,
    )
    if given.single_match and event.is_tournament:
        return keeping_single_match(event)
    return event


def _game_from(given: PublicEvent) -> Game:
    """Tractor's rules stand beside the key "game", never inside it."""
    game: Game = given.game or Tractor()
    if isinstance(game, TractorFamily):
        if game.rules != type(game)().rules:
            raise Refusal(text("The key “{key}” is unknown here.", key="rules")).at("game")
        game = game.with_rules(given.rules)
    Tractor(given.rules).check()
    return game


def keeping_single_match(event: Event) -> Event:
    """A lone table in another format than the usual is an event like any other, but its export keeps the key."""
    return replace(event, unused=event.unused | {"single_match": True})


def entrant_from(given: PublicEntrant) -> Entrant:
    """Read an entrant. Players whose ids are not given get the next ones that are free."""
    given_ids = list(given.player_ids)
    for substitution in given.substitutions:
        given_ids += substitution.ids or ()
    first_free = max(given_ids, default=0) + 1
    ids = chain(given.player_ids, count(first_free))
    units = chain(given.player_units or (), repeat(""))
    players = tuple(map(Person, given.players, units, ids))
    first_free = max([first_free, *(player.id + 1 for player in players)])
    return _as(Entrant, given, players=players, substitutions=_substitutions_from(given, players, first_free))


def _substitutions_from(given: PublicEntrant, today: Sequence[Person], first_free: int) -> tuple[Substitution, ...]:
    """Where ids are not given, trace the substitutions back from today's players by their names."""
    members = list(today)
    latest_first = []
    for free_id, public in zip(count(first_free, 2), reversed(given.substitutions)):
        # The likest name will do, since a spelling may have been mended since.
        likest = max(members, key=lambda member: SequenceMatcher(None, member.name, public.joins).ratio(), default=None)
        leaves_id, joins_id = public.ids or (free_id, likest.id if likest else free_id + 1)
        leaves = Person(public.leaves, id=leaves_id)
        latest_first.append(Substitution(public.round, leaves, Person(public.joins, id=joins_id), public.entry))
        members = [leaves if member.id == joins_id else member for member in members]
    return tuple(reversed(latest_first))


def stage_from(given: Json, game: Game, single_match: bool, place: str) -> Stage:
    """Read a stage. `place` says where in the document it is, for a refusal."""
    kind = format_named(converted(given, _Named, place).system)
    rounds = converted(given.get("rounds", ()), tuple[PublicRound, ...], f"{place}.rounds")
    settings = {name: value for name, value in given.items() if name not in ("system", "rounds")}
    if "planned_rounds" in kind.__struct_fields__:
        settings.setdefault("planned_rounds", min(max(_USUAL["planned_rounds"], len(rounds)), limits.ROUNDS))
    if single_match and (kind is Swiss or not game.partnered):
        kind = Single
    unused = _take_other_formats_keys(settings, kind, game, place)
    if "equal_levels" in unused:
        why = text("“{key}” has no meaning in this kind of stage.", key="equal_levels")
        raise Refusal(why, "equal_levels").at(place)
    if "unused" in settings:
        raise Refusal(text("The key “{key}” is unknown here.", key="unused")).at(place)
    stage = converted(settings, kind, place)
    return replace(stage, unused=unused, rounds=tuple(round_from(played, game, kind) for played in rounds))


def _take_other_formats_keys(settings: Json, kind: type[Stage], game: Game, place: str) -> Json:
    """Remove and check the keys that belong to other formats, and return those that do not have their usual value."""
    unusual = {}
    for other in _IN_EVERY_STAGE:
        names = [name for name in other.__struct_fields__ if name in _USUAL and name not in kind.__struct_fields__]
        theirs = converted({name: settings.pop(name) for name in names if name in settings}, other, place)
        theirs.check(game, None, None)
        for name in names:
            if getattr(theirs, name) != _USUAL[name]:
                unusual[name] = getattr(theirs, name)
    return unusual


def with_planned_rounds(stage: Stage, rounds: int) -> Stage:
    """Give a stage the key "planned_rounds", which any stage may have in the JSON."""
    limits.check_range(rounds, 1, limits.ROUNDS, text("Number of rounds"))
    if "planned_rounds" in stage.__struct_fields__:
        return replace(stage, planned_rounds=rounds)
    return replace(stage, unused={"planned_rounds": rounds})


class _Named(Struct):
    system: str


def round_from(given: PublicRound, game: Game, kind: type[Stage] = Stage) -> Round:
    unsorted = [match_from(match, game, kind) for match in given.matches]
    matches = tuple(sorted(unsorted, key=lambda match: match.table))
    return _as(Round, given, matches=matches, tree_round=given.level)


def match_from(given: PublicMatch, game: Game, kind: type[Stage] = Stage) -> Match:
    try:
        facts = _facts_from(given, game)
        later_games = tuple(_as(LaterGame, later, **_facts_from(later, game)) for later in given.later_games or ())
        entrants = _entrants_from(given, game, kind)
    except Refusal as refusal:
        raise refusal.at(text("Table {table}", table=given.table)) from None
    place = THIRD if given.third_place else given.place
    return _as(Match, given, entrants=entrants, place=place, later_games=later_games, **facts)


def _facts_from(given: PublicMatch | PublicLaterGame, game: Game) -> Json:
    """Return those fields of one game that the JSON spells in another way."""
    entries = (*given.deals, *given.game_deals)
    if entries != getattr(given, game.ENTRIES_KEY):
        raise Refusal(text("This deal is of another game."))
    result = given.result and _result_from(given.result, game)
    return {"entries": entries, "result": result, "phones": given.phones or None}


def _entrants_from(given: PublicMatch, game: Game, kind: type[Stage]) -> tuple[int, ...]:
    if kind.FOR_PLAYERS:
        if given.seats is UNSET or given.ns is not UNSET or given.ew is not UNSET:
            raise Refusal(text("A mixer's match lists its players under “seats”, and has no “ns” or “ew”."))
        return given.seats
    if given.seats is not UNSET:
        raise Refusal(text("The key “{key}” is unknown here.", key="seats"))
    if given.ns is UNSET:
        raise Refusal(text("The key “{key}” is missing.", key="ns"))
    if given.ew is UNSET:
        raise Refusal(text("The key “{key}” is missing.", key="ew"))
    if not game.partnered:
        # The JSON calls a lone table of individuals a match of 1 against 2.
        return tuple(range(1, min(game.seats, limits.PAIRS) + 1))
    return given.ns, given.ew


def seats_json(stage: Stage, match: Match) -> Json:
    """Return the keys that say who is at a table."""
    if stage.FOR_PLAYERS:
        return {"seats": list(match.entrants)}
    return {"ns": match.pair("ns"), "ew": match.pair("ew")}


def _result_from(given: PublicResult, game: Game) -> Result:
    """A result has "levels" or "scores", whichever the game ends in, and never the other."""
    other_finals = given.scores if game.FINALS_KEY == "levels" else given.levels
    if other_finals is not None:
        raise Refusal(text("A result is either two {figures} or a forfeit.", figures=game.measures.figures))
    return _as(Result, given, finals=given.levels or given.scores)


def to_public(event: Event) -> Json:
    game_keys = {"game": None, "rules": event.unused.get("rules", Rules()), **event.game.public()}
    public = _as(
        PublicEvent,
        event,
        single_match=not event.is_tournament or _keeps_single_match(event),
        entrants=[_entrant(entrant) for entrant in event.entrants],
        reserves=_people(PublicPerson, event.reserves),
        leaders=_people(PublicPerson, event.leaders),
        stages=[_stage(stage, event.game) for stage in event.stages],
        **game_keys,
    )
    document: Json = _plain(public)
    return document


def _keeps_single_match(event: Event) -> bool:
    """With a Swiss stage, the key would make the event a lone table when it is read again."""
    return "single_match" in event.unused and not any(isinstance(stage, Swiss) for stage in event.stages)


def _plain(part: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(part))


def _entrant(pair: Entrant) -> PublicEntrant:
    substitutions = [
        PublicSubstitution(made.round, made.leaves.name, made.joins.name, made.entry, (made.leaves.id, made.joins.id))
        for made in pair.substitutions
    ]
    ids = [player.id for player in pair.players]
    public = _as(PublicEntrant, pair, players=pair.names, player_ids=ids, substitutions=substitutions)
    units = tuple(player.unit for player in pair.players)
    return replace(public, player_units=units) if any(units) else public


def _stage(stage: Stage, game: Game) -> Json:
    settings = {name: value for name, value in asdict(stage).items() if name not in ("unused", "rounds")}
    rounds = []
    for played in stage.rounds:
        matches = [_match(stage, match, game) for match in played.matches]
        rounds.append(_as(PublicRound, played, matches=matches, level=played.tree_round))
    return {"system": stage.system(), **_USUAL, **stage.unused, **settings, "rounds": rounds}


def _match(stage: Stage, match: Match, game: Game) -> PublicMatch:
    later_games = tuple(_as(PublicLaterGame, later, **_facts(later, game)) for later in match.later_games)
    keys = {**seats_json(stage, match), **_facts(match, game), "later_games": later_games or UNSET}
    public = _as(PublicMatch, match, **keys)
    if match.place == THIRD:
        # Third place keeps format 1's key, so that clearing it is enough.
        return replace(public, third_place=True, place=1)
    return public


def _facts(recorded: Match | LaterGame, game: Game) -> Json:
    entries: Sequence[Json] = _plain(recorded.entries)
    for entry in entries:
        kind = entry.pop(TAG)
        if kind == game.name:
            entry["game"] = kind
        if "capture" in entry:
            entry.setdefault("bottom", 0)
    result = recorded.result and _as(PublicResult, recorded.result, **{game.FINALS_KEY: recorded.result.finals})
    return {game.ENTRIES_KEY: entries, "result": result, "phones": recorded.phones or UNSET}
