"""A pair's phone in a league. Among four pairs, pair 1 meets 4 in round 1, 2 in round 2 and 3 in round 3."""

import re
from urllib.parse import urljoin

from msgspec.structs import replace

from referee_app.desk.files.opening import create_event, read_event
from referee_app.desk.running import attendance, rounds
from referee_app.desk.scoring.scores import AtTable
from referee_app.formats.knockout.settings import Knockout
from referee_app.games.results import Result
from referee_app.language.i18n import render
from referee_app.phones.calls import call_text
from referee_app.phones.league_page import league_page
from referee_app.phones.messages import Call
from tests.phones.direct import Hall
from tests.phones.hall import fetch, scan, serving
from tests.phones.shapes import LONG_AGO, SOON, league_with_days


def listed(h, pair):
    """The state at the top of a pair's list, and the round that its main button leads to."""
    page = league_page(h.replica, pair)
    return render(page["status"].title, "en"), render(page["status"].words, "en"), page["first"] and page["first"].round


def referee_enters(h, scored, *finals):

    h.referee(AtTable(h.desk.snapshot, scored.round, scored.match.table).enter_result(Result(finals)))


def test_a_pair_s_matches_are_listed_with_their_days_and_the_overdue_one_marked(hall):
    h = hall(league_with_days(4))
    fixtures = league_page(h.replica, 1)["fixtures"]
    assert [(render(each.against, "en"), render(each.about, "en"), each.overdue) for each in fixtures] == [
        ("Against 队4", f"Round 1 · due {LONG_AGO} · overdue", True),
        ("Against 队2", f"Round 2 · due {SOON}", False),
        ("Against 队3", "Round 3", False),
    ]
    title, words, first = listed(h, 1)
    assert (title, first) == ("You have 3 matches left", None) and words.startswith("1 is overdue.")


def test_two_matches_of_one_pair_are_kept_side_by_side_each_with_its_own_news(hall):
    h = hall(league_with_days(4))
    h.send(1, "deal", in_round=1, dealer="N", points=85)
    h.send(2, "finals", in_round=2, ns=9, ew=5)
    assert h.news(4, 1) == ["队1 entered deal 1: 85 points."] and h.news(4, 2) == h.news(4) == []
    assert h.news(1, 1) == ["You entered deal 1: 85 points."] and h.news(1, 2)[0].startswith("队2 sent 9:5")
    assert (listed(h, 4)[::2], listed(h, 1)[::2]) == (("Deal 2 is in play", 1), ("Your turn to confirm", 2))
    watched = h.replica.state(3)
    h.send(1, "confirm", in_round=2)
    assert h.replica.state(3) != watched
    assert h.news(2)[0].startswith("Against 队1: 队1 confirmed 9:5") and listed(h, 2)[0] == "You have 2 matches left"
    assert h.state(1, 2)[0] == "Your match is over" and "You have 2 more matches to play." in h.state(1, 2)[1]
    assert h.desk.snapshot.event.corrections == ()


def test_an_entry_cannot_stray_into_another_match(hall):
    h = hall(league_with_days(5))
    deal = h.sending(2, "deal", in_round=2, dealer="N", points=85)
    for wrong in (3, 4, 99, None):
        assert h.ask(replace(deal, sending=deal.sending._replace(round=wrong)))
    assert not h.desk.snapshot.has_results


def test_the_referee_s_result_is_told_as_an_entry_and_is_not_overwritten(hall):
    h = hall(league_with_days(4))
    late = h.sending(1, "finals", in_round=1, ns=9, ew=5)
    referee_enters(h, h.desk.snapshot.open_matches(1)[0], "3", "8")
    assert "only the referee can change it" in h.ask(late)
    assert h.news(1) == ["Against 队4: The referee entered the result: 3:8 · 队4 wins."]
    h.undo()
    assert h.news(1)[-1] == "Against 队4: The referee took back the result, so the match is open again."


def test_calls_from_two_rounds_wait_together_and_outlive_a_restart(hall):
    h = hall(league_with_days(4))
    for pair, number in ((1, 1), (3, 2)):
        assert h.ask(Call(1, h.keeper.access.codes[pair], True, number)) is None
    calls = Hall(h.desk).keeper.calls
    assert [number for number, _ in calls] == [1, 2]
    assert render(call_text(h.desk.snapshot, calls[0]), "en") == "The referee is called to 队1 v 队4."
    assert (h.news(4, 1), h.news(4, 2)) == (["队1 called the referee."], ["队3 called the referee."])


def test_a_pair_is_told_of_an_opponent_that_leaves(hall):
    h = hall(league_with_days(4))
    h.referee(attendance.withdraw(h.desk.snapshot, 4))
    assert "队4 did not come" in h.news(1)[-1] and listed(h, 1)[0] == "You have 2 matches left"
    assert listed(h, 4)[0] == "You have left the event"


def test_a_pair_that_has_played_everybody_waits_and_then_goes_on_as_in_any_event(hall):
    h = hall(league_with_days(4, Knockout(size=2)))
    for scored in h.desk.snapshot.open_matches(1):
        referee_enters(h, scored, *(str(10 - number) for number in scored.sides))
    waiting = "As things stand, you are in place 1. The league ends once its last 3 matches are in."
    assert listed(h, 1)[:2] == ("You have no match left", waiting)
    for scored in h.desk.snapshot.open_matches():
        referee_enters(h, scored, *(str(10 - number) for number in scored.sides))
    assert "You go on to the next stage" in listed(h, 1)[1] and listed(h, 4)[0] == "You are out"
    h.referee(rounds.publish_round(h.desk.snapshot))
    assert h.state(1)[0].startswith("Table 1") and h.news(1) == []


def test_the_board_shows_the_standings_and_what_is_left(hall):
    h = hall(league_with_days(4))
    referee_enters(h, h.desk.snapshot.open_matches(1)[0], "3", "8")
    left = h.board("standings").partition("Still to play")[2]
    assert left.startswith(f" Round 1 · due {LONG_AGO} · overdue 队2 v 队3 Round 2 · due {SOON}")
    assert left.count(" v ") == 5 and "overdue 1 of 2 in" in h.board("tables")


def test_through_the_server_a_match_is_chosen_and_sent_and_no_page_gives_a_table(tmp_path):
    create_event(path := tmp_path / "league.tractor", league_with_days(4).event)
    with serving(path) as served:
        pages = [fetch(served.url), fetch(urljoin(served.url, "/tables")), fetch(urljoin(served.url, "/find?q=1"))]
        for pair, sent in ((1, {"do": "finals", "ns": 9, "ew": 5}), (2, {"do": "confirm"})):
            own, cookie = scan(served.cards[pair])
            pages += [fetch(own, Cookie=cookie), sheet := fetch(f"{own}/2", Cookie=cookie)]
            pages.append(fetch(own, {**sent, "sheet": sheet.mark, "round": 2}, Cookie=cookie))
            assert "saved" in pages[-1].part("said") and "Round 2" in pages[-1].words
        for nonsense in ("0", "99", "x", "9" * 50):
            assert "You have 2 matches left" in fetch(f"{own}/{nonsense}", Cookie=cookie).words
        assert fetch(f"{own}/2").status == 404
    assert "Still to play" in pages[0].words
    assert [page.words for page in pages if re.search(r"[Tt]able \d", page.words)] == []
    results = [
        [match.result for match in played.matches if match.result] for played in read_event(path).stages[0].rounds
    ]
    assert results == [[], [Result(("9", "5"))], []]
