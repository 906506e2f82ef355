"""Every penalty of an event, with the match and the entrants that it fell on."""

from collections.abc import Iterator
from typing import NamedTuple

from referee_app.event.snapshot import Snapshot
from referee_app.games.discipline import Charge
from referee_app.play.meetings import ScoredMatch
from referee_app.play.where import Where


class Charged(NamedTuple):
    """A penalty's `entrants` are one pair, two partners, or the individuals who played that deal together.

    `game_number` is given only in a best of three at one sitting.
    """

    round: int
    table: int
    entrants: tuple[int, ...]
    charge: Charge
    game_number: int | None


def charges(snapshot: Snapshot, pair: int | None = None, where: Where | None = None) -> Iterator[Charged]:
    """Yield penalties in playing order: all of them, or only one pair's, or only one match's."""
    if where:
        matches = [snapshot.match(*where)]
    else:
        matches = [scored for played in snapshot.published for scored in played.tables.values()]
    for scored in matches:
        if pair is not None and pair not in scored.match.entrants:
            continue
        for game in scored.games:
            game_number = game.game_number if scored.best_of > 1 else None
            for charge in game.game.discipline.charges(game.match, game.sheet):
                offenders = _offenders(scored, charge)
                if pair is None or pair in offenders:
                    yield Charged(scored.round, scored.match.table, offenders, charge, game_number)


def _offenders(scored: ScoredMatch, charge: Charge) -> tuple[int, ...]:
    sides = scored.match.sides_in(scored.game)
    offenders: list[int] = []
    for side in charge.sides:
        offenders += sides[side]
    return tuple(offenders)
