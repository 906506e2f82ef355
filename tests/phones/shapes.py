"""Invented club nights and leagues, with their first round published."""

from datetime import date, timedelta

from msgspec.structs import replace

from referee_app.event.model import with_round
from referee_app.event.snapshot import Snapshot
from referee_app.formats.mixer.settings import Mixer
from referee_app.formats.round_robin.settings import RoundRobin
from referee_app.games.tractor.game import Tractor
from referee_app.play.entrants import Entrant
from tests.desk.playing import begun, paired
from tests.invented import event

LONG_AGO = date.today() - timedelta(days=9)
SOON = date.today() + timedelta(days=9)


def night_to_come(players, *stages, game=None, names=None):
    """Player n has lot n, and is called 牌手n unless `names` are given."""
    names = names or [f"牌手{n}" for n in range(1, players + 1)]
    entrants = tuple(Entrant(n, name, lot=n) for n, name in enumerate(names[:players], 1))
    return Snapshot(replace(event(0), entrants=entrants, stages=stages or (Mixer(),), game=game or Tractor()))


def night(*arguments, **named):
    return paired(night_to_come(*arguments, **named))


def league(pairs, *later_stages, team_size=0, **settings):
    """Round 1 is overdue, round 2 is due soon, and the others have no day."""
    now = paired(begun(pairs, RoundRobin(order="any", **settings), *later_stages, team_size=team_size))
    for number, due in ((1, LONG_AGO), (2, SOON)):
        played = now.round(number)
        now = Snapshot(with_round(now.event, played, replace(played.stored, due=due)))
    return now
