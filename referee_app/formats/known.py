"""Which formats there are, and the usual ways to put stages together."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, get_args

from msgspec.structs import replace

from referee_app.formats.groups.words import GroupWords
from referee_app.formats.knockout.pairing import KnockoutPairing
from referee_app.formats.knockout.qualifying import KnockoutQualifying
from referee_app.formats.knockout.ranking import KnockoutRanking
from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.knockout.words import KnockoutWords
from referee_app.formats.mixer.pairing import MixerPairing
from referee_app.formats.mixer.qualifying import MixerQualifying
from referee_app.formats.mixer.settings import Mixer
from referee_app.formats.mixer.words import MixerWords
from referee_app.formats.round_robin.pairing import RoundRobinPairing
from referee_app.formats.round_robin.ranking import RoundRobinRanking
from referee_app.formats.round_robin.settings import RoundRobin
from referee_app.formats.scored import Roles, ScoredStage
from referee_app.formats.single import Single, SinglePairing, SingleRanking
from referee_app.formats.stage import Stage
from referee_app.formats.swiss.pairing import SwissPairing
from referee_app.formats.swiss.settings import Swiss
from referee_app.formats.swiss.words import SwissWords
from referee_app.games.game import Game
from referee_app.language.i18n import Words, text
from referee_app.language.refusal import Refusal, quoted
from referee_app.play.competing import Competing, Players
from referee_app.play.field import Field
from referee_app.values.settings import Setting, Settings

# These are the formats that an organiser can choose. The first is the usual one.
AnyFormat = Swiss | RoundRobin | Knockout | Mixer

AnyStage = AnyFormat | Single
FORMATS: dict[str, type[Stage]] = {kind.system(): kind for kind in get_args(AnyFormat)}

ROLES: dict[type[Stage], Roles] = {
    Swiss: Roles(SwissPairing, words=SwissWords),
    RoundRobin: Roles(RoundRobinPairing, RoundRobinRanking, words=GroupWords),
    Knockout: Roles(KnockoutPairing, KnockoutRanking, KnockoutQualifying, KnockoutWords),
    Mixer: Roles(MixerPairing, qualifying=MixerQualifying, words=MixerWords),
    Single: Roles(SinglePairing, SingleRanking),
}


def scored_stages(stages: Sequence[Stage], field: Field, earlier: Sequence[ScoredStage]) -> list[ScoredStage]:
    """Give each of an event's stages its format's roles. Those of an `earlier` snapshot lend their brackets."""
    scored: list[ScoredStage] = []
    for stage in stages:
        scored.append(ScoredStage(stage, ROLES[type(stage)], field, scored))
    for old, new in zip(earlier, scored, strict=False):
        new.latest_bracket = old.latest_bracket
    return scored


class Shape(NamedTuple):
    """A usual sequence of stages. `stages` makes them, with good defaults for a number of competitors."""

    title: Words
    stages: Callable[[int], tuple[Stage, ...]]


def _alone(kind: type[Stage]) -> Shape:
    return Shape(kind.TITLE, lambda field_size: (kind.usual(field_size),))


def _swiss_then_knockout(field_size: int) -> tuple[Stage, ...]:
    if field_size >= 16:
        size = 8
    elif field_size >= 6:
        size = 4
    else:
        size = 2
    return Swiss(), replace(Knockout.usual(field_size), size=size)


def _swiss_then_swiss(field_size: int) -> tuple[Stage, ...]:
    by_margin = Swiss(planned_rounds=3, match_points=(1, 0.5, 0), level_points=0.1)
    size = 8 if field_size > 8 else 4
    return by_margin, replace(by_margin, size=size, carry=True)


def _groups(field_size: int) -> RoundRobin:
    """Return a stage of 2, 4, 8 or more groups: as many as leave at least three competitors in each."""
    groups = 2
    while field_size // (2 * groups) >= 3:
        groups *= 2
    return RoundRobin(groups=groups)


def _groups_twice_then_tiers(field_size: int) -> tuple[Stage, ...]:
    if field_size >= 16:
        first = RoundRobin(groups=4, advance=3)
    elif field_size >= 12:
        first = RoundRobin(groups=4, advance=2)
    else:
        first = RoundRobin(groups=2, advance=4)
    return first, RoundRobin(groups=2, advance=4, fill="lot"), RoundRobin(groups=2, fill="tiers")


def _fixed(title: Words, *stages: Stage) -> Shape:
    return Shape(title, lambda _: stages)


# The new-event form offers these.
SHAPES = {
    **{name: _alone(kind) for name, kind in FORMATS.items() if not kind.FOR_PLAYERS},
    "swiss+knockout": Shape(text("Swiss, then knock-out"), _swiss_then_knockout),
    "groups+knockout": Shape(
        text("Groups, then knock-out"), lambda field_size: (_groups(field_size), Knockout.usual(field_size))
    ),
}
# A league has these instead, and a club night those below.
LEAGUE_SHAPES = {
    "once": _fixed(text("Each two meet once"), RoundRobin(order="any")),
    "twice": _fixed(text("Each two meet twice"), RoundRobin(order="any", cycles=2)),
    "play_offs": _fixed(text("League, then play-offs"), RoundRobin(order="any"), Knockout(size=4)),
    "groups": _fixed(text("Groups, then play-offs"), RoundRobin(order="any", groups=2), Knockout()),
}
CLUB_NIGHT_SHAPES = {
    "rotation": _fixed(text("Everybody meets as many as possible"), Mixer()),
    "standing": _fixed(text("The leaders share a table"), Mixer(seating="standing")),
    "heats": _fixed(text("Heats, then a final"), Mixer(planned_rounds=1, advance=2), Mixer(planned_rounds=1)),
}
# These starting points come from real notices, and are offered one step further in.
MORE_SHAPES = {
    "in_order": _fixed(text("Three knock-out rounds, in lot order"), Knockout(pairing="in_order", stop_after=3)),
    "redrawn": _fixed(text("Knock-out, drawn again each round"), Knockout(pairing="redrawn", third_place=True)),
    "play_out": _fixed(text("Knock-out, with places to eighth"), Knockout(play_out=8)),
    "best_of": _fixed(
        text("Knock-out, best of three from the semi-finals"), Knockout(third_place=True, best_of=3, best_of_from=4)
    ),
    "survivors": Shape(
        text("Knock-out, then a round robin"), lambda field_size: (Knockout().making_way(field_size), RoundRobin())
    ),
    "crossing": Shape(
        text("Groups, then a fixed crossing"),
        lambda field_size: (_groups(min(field_size, 48)), Knockout(crossing=True, third_place=True)),
    ),
    "final_group": Shape(
        text("Groups, then a round robin"), lambda field_size: (_groups(min(field_size, 12)), RoundRobin())
    ),
    "tiers": Shape(text("Groups, new groups, then placing groups"), _groups_twice_then_tiers),
    "carry": Shape(text("Swiss, then the best play on with their points"), _swiss_then_swiss),
    "margin": _fixed(
        text("Swiss, with 15 plus or minus the margin"),
        Swiss(match_points=(15, 15, 15), level_points=1, level_cap=10, forfeit_points=18, tiebreaks=("latest_points",)),
    ),
}


def format_named(system: str) -> type[Stage]:
    if system not in FORMATS:
        why = text(
            "This version has no system “{system}”. It has: {known}.", system=quoted(system), known=", ".join(FORMATS)
        )
        raise Refusal(why)
    return FORMATS[system]


def formats_for(competing: Competing) -> list[type[Stage]]:
    """Return the formats in which these competitors can play."""
    are_players = isinstance(competing, Players)
    return [kind for kind in FORMATS.values() if are_players == kind.FOR_PLAYERS]


def every_setting(game: Game, formats: Sequence[type[Stage]]) -> Settings:
    """Return the settings of all these formats, with their own before those that they share."""
    every: dict[str, Setting] = {}
    for kind in formats:
        every |= kind().offered_settings(game)
    particular = {name: setting for name, setting in every.items() if name not in Stage.__struct_fields__}
    shared = {name: setting for name, setting in every.items() if name in Stage.__struct_fields__}
    return particular | shared


def as_format(stage: Stage, kind: type[Stage], field_size: int) -> Stage:
    """Return a stage of another format that keeps the settings which all formats have.

    Its rounds go by other names, so the times of single rounds are dropped.
    """
    kept = set(Stage.__struct_fields__) - {"round_minutes", "decisions", "walkovers", "rounds", "unused"}
    if stage.tiebreaks == type(stage)().tiebreaks:
        # Each format has usual tie-breaks of its own.
        kept.remove("tiebreaks")
    return replace(kind.usual(field_size), **{name: getattr(stage, name) for name in kept})
