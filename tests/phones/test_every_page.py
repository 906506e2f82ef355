"""Club nights and leagues played to their end, with every entrant's page and the board filled in at each step."""

import random

import pytest

from referee_app.desk.running import rounds
from referee_app.desk.running.qualifying import decide_tie
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.outcome import open_tie
from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.mixer.settings import Mixer
from referee_app.formats.round_robin.settings import RoundRobin
from referee_app.games.cardpoints import CardPoints
from referee_app.games.friends.game import Friends
from referee_app.games.known import game_named
from referee_app.language.i18n import render
from referee_app.phones.board_search import search
from referee_app.phones.league_page import league_page
from referee_app.phones.news import Reader
from referee_app.phones.own_pages import home
from referee_app.phones.pages import filled, frame
from tests.club_nights import night, some_result
from tests.desk.playing import begun
from tests.leagues import unpublished

HEATS = (Mixer(planned_rounds=2, advance=2), Mixer(planned_rounds=1))
EVENTS = {
    "rotation": lambda: night(10, Mixer(planned_rounds=3)),
    "heats of two sides": lambda: night(9, *HEATS),
    "heats of friends": lambda: night(17, *HEATS, game=Friends()),
    "gong zhu": lambda: night(9, Mixer(planned_rounds=2, seating="standing"), game=game_named("gongzhu")),
    "two cycles": lambda: unpublished(3, cycles=2),
    "groups and a knock-out": lambda: unpublished(6, Knockout(size=2), groups=2),
    "teams": lambda: unpublished(3, team_size=2),
    "duplicate": lambda: begun(3, RoundRobin(order="any"), team_size=2, game=CardPoints(compare="totals")),
}


def titles_of(h, entrant):
    """Fill in each of an entrant's pages, and return their titles."""
    snapshot = h.replica.snapshot
    pages = [("sheet", home(h.replica, Reader(entrant)))]
    if snapshot.league:
        pages = [("sheet", home(h.replica, Reader(entrant, played.number))) for played in snapshot.league.rounds]
        pages.append(("matches", league_page(h.replica, entrant)))
    addresses = {"card": "/card", "home": "/card", "here": "/card", "ticket": "", "again": None}
    for template, context in pages:
        assert filled(template, "zh", frame(snapshot, "mine") | addresses | context)
    return {render(context["status"].title, "en") for _, context in pages}


@pytest.mark.parametrize("kind", EVENTS)
def test_nobody_who_is_told_that_they_are_done_plays_again(hall, kind):
    chance, h, done = random.Random(kind), hall(EVENTS[kind]()), set()

    def look():
        for entrant in h.desk.snapshot.entrants:
            if titles_of(h, entrant) & {"You are out", "You have finished"}:
                done.add(entrant)
        assert all(h.board(view) for view in ("tables", "standings"))
        assert filled("found", "en", search(h.replica.hall, "1"))

    while not h.desk.snapshot.over:
        look()
        h.referee(rounds.publish_round(h.desk.snapshot))
        while waiting := h.desk.snapshot.open_matches():
            look()
            scored = chance.choice(waiting)
            assert done.isdisjoint(scored.sides)
            at = AtTable(h.desk.snapshot, scored.round, scored.match.table)
            h.referee(at.enter_result(some_result(scored.game, chance.randrange(9))))
        while tie := open_tie(h.desk.snapshot):
            look()
            h.referee(decide_tie(h.desk.snapshot, tie.stage, tie.pairs, "by lot"))
    assert all("The event is over" in titles_of(h, entrant) for entrant in h.desk.snapshot.entrants)
