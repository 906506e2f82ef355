"""Invented club nights and leagues, with their first round published."""

from datetime import date, timedelta

from msgspec.structs import replace

from referee_app.event.model import with_round
from referee_app.event.snapshot import Snapshot
from tests.club_nights import night
from tests.desk.playing import paired
from tests.leagues import league

LONG_AGO = date.today() - timedelta(days=9)
SOON = date.today() + timedelta(days=9)


def night_in_play(players, *stages, **more):
    return paired(night(players, *stages, **more))


def league_with_days(pairs, *later_stages, **settings):
    """Round 1 is overdue, round 2 is due soon, and the others have no day."""
    now = league(pairs, *later_stages, **settings)
    for number, due in ((1, LONG_AGO), (2, SOON)):
        played = now.round(number)
        now = Snapshot(with_round(now.event, played, replace(played.stored, due=due)))
    return now
