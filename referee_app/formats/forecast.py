"""What a list of stages comes to with so many competitors: each one's field, its rounds, and the time."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from referee_app.formats.known import as_format
from referee_app.formats.neighbours import neighbours
from referee_app.formats.stage import Stage
from referee_app.games.game import Game
from referee_app.language.i18n import Text, Words, counted, text
from referee_app.language.refusal import Refusal

# The time between two rounds, for slips, pairing and finding seats.
CHANGEOVER_MINUTES = 10
# The time that is allowed for a round without a limit.
UNTIMED_MINUTES = 60
# How many competitors to plan for, before any are entered.
USUAL_FIELD = 16


class Leg(NamedTuple):
    """A stage as forecast. It takes a `field` from the most that are `offered` to it, and `passes` some on."""

    stage: Stage
    offered: int
    field: int
    passes: int

    @property
    def minutes(self) -> list[int]:
        """The time from the start of each round to the start of the next."""
        lengths = (self.stage.minutes_in(key, self.field) for key, _ in self.stage.round_names(self.field))
        return [(length or UNTIMED_MINUTES) + CHANGEOVER_MINUTES for length in lengths]


def forecast(stages: Sequence[Stage], entered: int, game: Game) -> list[Leg]:
    legs: list[Leg] = []
    offered = passed = entered
    for index, stage in enumerate(stages):
        field = entered
        if stage.selects(stages[:index]):
            field = min(offered, stage.size or passed)
        field = max(2, field)
        passed = stage.likely_to_go_on(field, game)
        legs.append(Leg(stage, offered, field, passed))
        # The losers of a knock-out are out. After any other stage, the next may take more than are passed on.
        offered = passed if stage.DECISIVE else field
    return legs


def likely_length(stages: Sequence[Stage], entered: int, game: Game) -> tuple[int, int]:
    """Return how many rounds the stages take at most, and how many minutes."""
    minutes = []
    for leg in forecast(stages, entered, game):
        minutes += leg.minutes
    return len(minutes), sum(minutes) - CHANGEOVER_MINUTES


def length_text(stages: Sequence[Stage], entered: int, game: Game) -> Text:
    rounds, minutes = likely_length(stages, entered, game)
    if any(stage.is_league for stage in stages):
        return counted("{n} round, over days or weeks", "{n} rounds, over days or weeks", rounds)
    half_hours = max(1, round(minutes / 30))
    hours = half_hours / 2
    return counted("{n} round · about {hours} h", "{n} rounds · about {hours} h", rounds, hours=f"{hours:g}")


def places_text(last: Leg) -> Words:
    """Say which places the last stage plays for."""
    if last.stage.DECISIVE and last.passes > 1:
        return text("{n} unbeaten", n=last.passes)
    return text("Places 1 to {n}", n=min(last.field, last.stage.places_played or last.field))


class Trouble(NamedTuple):
    """What is wrong with a stage's setting. If it is `fatal` it cannot be stored; if not, it depends on who comes."""

    stage: int
    setting: str | None
    why: Words
    fatal: bool


def troubles(stages: Sequence[Stage], entered: int, game: Game) -> list[Trouble]:
    found = []
    for index, leg in enumerate(forecast(stages, entered, game)):
        try:
            leg.stage.check(game, *neighbours(stages, index))
        except Refusal as refusal:
            found.append(Trouble(index, refusal.field, refusal.why, fatal=True))
            continue
        # Once a stage has begun, its field is no longer in doubt.
        if not leg.stage.rounds:
            for setting, why in _doubts(leg, game, followed=index + 1 < len(stages)).items():
                found.append(Trouble(index, setting, why, fatal=False))
    return found


def _doubts(leg: Leg, game: Game, followed: bool) -> dict[str, Words]:
    stage = leg.stage
    doubts = stage.doubts(leg.field, followed)
    likely_keys = {key for key, _ in stage.round_names(leg.field)}
    stray_keys = stage.round_minutes.keys() - likely_keys
    if stray_keys:
        stray_round = stage.round_named(min(stray_keys))
        doubts["round_minutes"] = text("It will not have this round: {round}.", round=stray_round)
    if stage.size and stage.size > leg.offered:
        doubts["size"] = text("{size} are to qualify, but there are only {n}.", size=stage.size, n=leg.offered)
    fewest = stage.fewest_to_play(game)
    if leg.field < fewest:
        doubts["size"] = text("A table needs {fewest} players, and there would be {n}.", fewest=fewest, n=leg.field)
    return doubts


def with_stage_added(stages: Sequence[Stage], kind: type[Stage], entered: int, game: Game) -> tuple[Stage, ...]:
    """Add a stage at the end, with the time and points of the stage before, and a field that makes sense."""
    last = forecast(stages, entered, game)[-1]
    stages = (*stages[:-1], last.stage.making_way(last.field))
    last = forecast(stages, entered, game)[-1]
    size = _size_after(last)
    added = replace(as_format(last.stage, kind, size), size=None)
    takes_those_passed_on = last.passes < last.field and added.selects(stages)
    if not takes_those_passed_on:
        added = replace(added, size=max(added.fewest_to_play(game), size))
    return *stages, added


def _size_after(leg: Leg) -> int:
    """Return a sensible number of competitors for the stage that follows this one."""
    if leg.passes < leg.field:
        return leg.passes
    if leg.field > 8:
        return 8
    if leg.field > 4:
        return 4
    return 2


def without_stage(stages: Sequence[Stage], index: int) -> tuple[Stage, ...]:
    """Remove a stage. One that becomes the first takes everybody, and one that becomes the last plays to its end."""
    rest = [*stages[:index], *stages[index + 1 :]]
    if index == 0:
        rest[0] = rest[0].without("size", "carry", "crossing")
    if index == len(rest):
        rest[-1] = rest[-1].without("stop_after")
    return tuple(rest)
