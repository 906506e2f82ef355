"""Large events in other shapes than the Swiss, each with a round that is paired but not begun."""

import random

from msgspec.structs import replace

from referee_app.desk.running import qualifying
from referee_app.event.model import with_round
from referee_app.event.outcome import open_tie
from referee_app.event.snapshot import Snapshot
from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.mixer.settings import Mixer
from referee_app.formats.round_robin.settings import RoundRobin
from referee_app.formats.swiss.settings import Swiss
from referee_app.games.cardpoints import CardPoints
from referee_app.games.results import Result
from referee_app.games.tractor.entries import Deal
from referee_app.games.tractor.game import Tractor
from tests.club_nights import night
from tests.desk.playing import after, begun, paired

_BY_MARGIN = Swiss(planned_rounds=4, level_points=0.1)
_HOLDER = {"equal_levels": "holder"}
# The stages, the rounds that have been played, the pairs in a team, and the game.
SHAPES = {
    "knock-out to 16th": ((Knockout(play_out=16, **_HOLDER),), 2, 0, Tractor()),
    "redrawn knock-out": ((Knockout(pairing="redrawn", **_HOLDER),), 2, 0, Tractor()),
    "80 groups, knock-out": ((RoundRobin(groups=80), Knockout()), 6, 0, Tractor()),
    "three stages": ((Swiss(), RoundRobin(size=320, groups=80), Knockout(**_HOLDER)), 7, 0, Tractor()),
    "carried points": ((_BY_MARGIN, replace(_BY_MARGIN, size=320, carry=True)), 7, 0, Tractor()),
    "teams of 4": ((Swiss(planned_rounds=9),), 7, 4, Tractor()),
    "duplicate": ((Swiss(planned_rounds=9),), 7, 2, CardPoints(compare="totals").in_stage(8, None)),
    "a club night": ((Mixer(planned_rounds=9),), 7, 0, Tractor()),
}


def _entered(stages, pairs, team_size, game):
    if stages[0].FOR_PLAYERS:
        return night(2 * pairs, *stages, game=game)
    return begun(pairs // (team_size or 1), *stages, team_size=team_size, game=game)


def _with_matches(now, change):
    stored = now.current.stored
    return Snapshot(
        with_round(now.event, now.current, replace(stored, matches=tuple(map(change, stored.matches)))), now
    )


def shaped_event(name, pairs):
    stages, rounds, team_size, game = SHAPES[name]
    now, chance = _entered(stages, pairs, team_size, game), random.Random(1)

    def dealt(match):
        deals = tuple(Deal(chance.randrange(60, 200, 5)) for _ in range(6))
        return replace(match, first_dealer="N", entries=deals, closed=True)

    for _ in range(rounds):
        now = _with_matches(paired(now), dealt)
        while tie := open_tie(now):
            now = after(qualifying.decide_tie(now, tie.stage, tie.pairs, "by lot"))
    return _with_matches(paired(now), lambda match: replace(match, first_dealer="N")).event


def league_event(pairs):
    """Return a league in groups of 16, with two matches in every three played."""
    now, chance = paired(begun(pairs, RoundRobin(order="any", groups=pairs // 16))), random.Random(1)
    event = now.event
    for played in now.rounds:
        matches = list(played.stored.matches)
        for index in chance.sample(range(len(matches)), 2 * len(matches) // 3):
            matches[index] = replace(matches[index], result=Result(tuple(chance.choices("23456789", k=2))))
        event = with_round(event, played, replace(played.stored, matches=tuple(matches)))
    return event
