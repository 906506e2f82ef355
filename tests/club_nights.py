"""Invented club nights, played in memory through the desk's own actions."""

from msgspec.structs import replace

from referee_app.desk.scoring.scores import AtTable
from referee_app.event.checks.whole import check_event
from referee_app.event.snapshot import Snapshot
from referee_app.formats.mixer.settings import Mixer
from referee_app.games.results import Result
from referee_app.games.tractor.game import Tractor
from referee_app.play.entrants import Entrant
from tests.desk.playing import after, paired
from tests.invented import event


def night(players, *stages, game=None, **more):
    """Player n has lot n, and is called 牌手n."""
    entrants = tuple(Entrant(n, f"牌手{n}", lot=n) for n in range(1, players + 1))
    made = replace(event(0), entrants=entrants, stages=stages or (Mixer(),), game=game or Tractor(), **more)
    check_event(made)
    return Snapshot(made)


def some_result(game, shift=0):
    """A result for a table of this game, in which no two sides are level."""
    figures = [(side + shift) % game.sides for side in range(game.sides)]
    if game.name in ("tractor", "friends"):
        return Result(tuple(game.finals.final(figure + 1) for figure in figures))
    return Result(tuple(game.finals.final(5 * figure) for figure in figures))


def with_results(now):
    for table in now.current.missing:
        at = AtTable(now, now.current.number, table)
        now = after(at.enter_result(some_result(at.scored.game, table)))
    return now


def after_rounds(now, rounds):
    for _ in range(rounds):
        now = with_results(paired(now))
    return now


def tables_of(played):
    return {match.table: match.entrants for match in played.stored.matches}
