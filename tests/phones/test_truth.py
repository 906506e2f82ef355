"""What a pair's page says of the state, of who must act and of the next step, in every kind of event."""

import asyncio
import random

import pytest
from msgspec.structs import replace

from referee_app.desk.preparing import details
from referee_app.desk.running import attendance, rounds
from referee_app.desk.running.qualifying import decide_tie
from referee_app.desk.scoring.from_phone import seat_of
from referee_app.event.model import Award
from referee_app.event.outcome import open_tie
from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.known import MORE_SHAPES, SHAPES
from referee_app.formats.round_robin.settings import RoundRobin
from referee_app.formats.swiss.settings import Swiss
from referee_app.games.cardpoints import CardPoints
from referee_app.games.tractor.entries import Deal, Void
from referee_app.games.tractor.game import Tractor
from referee_app.games.tractor.rules import Rules
from referee_app.language.i18n import render
from referee_app.phones.board_search import search
from referee_app.phones.messages import Call
from referee_app.phones.site import site
from referee_app.phones.steps import step_page
from tests.desk.playing import begun, paired, played_out, scored, with_result
from tests.phones.direct import Hall


def test_each_pair_is_told_who_must_act_and_its_one_next_step(hall):
    h = hall(paired(begun(4, Swiss())))
    assert h.state(2) == (
        "Table 1, East-West",
        "You play 队1. Anybody at the table can enter each deal.",
        "Enter deal 1",
    )
    h.send(1, "deal", dealer="N", points=85)
    assert h.state(2)[::2] == ("Deal 2 is in play", "Enter deal 2")
    h.send(1, "confirm")
    assert [h.state(pair)[::2] for pair in (1, 2)] == [
        ("Waiting for 队2", None),
        ("Your turn to confirm", "Check and confirm"),
    ]
    h.send(2, "dispute")
    assert h.state(1)[::2] == ("队2 disagrees", "Take back the last deal")
    assert h.state(2)[0] == "You have disagreed"


def test_both_phones_are_told_who_did_what_and_what_it_cancelled(hall):
    h = hall(paired(begun(4, Swiss())))
    h.send(1, "deal", dealer="N", points=85)
    assert (h.news(1), h.news(2)) == (["You entered deal 1: 85 points."], ["队1 entered deal 1: 85 points."])
    h.send(1, "confirm")
    h.send(2, "take_back")
    h.send(2, "deal", dealer="N", points=40)
    taken_back = "队2 took back deal 1: 85 points. That cancelled your confirmation."
    assert h.news(1) == [taken_back, "队2 entered deal 1: 40 points."]
    h.send(1, "confirm")
    h.send(1, "withdraw")
    assert h.news(2)[-1] == "队1 withdrew the confirmation." and h.news(3) == []


def test_news_of_a_deal_taken_back_keeps_the_deal_that_took_its_place(hall):
    h = hall(paired(begun(4, Swiss())))
    h.send(1, "deal", dealer="N", points=85)
    h.send(1, "take_back")
    h.send(1, "deal", dealer="N", points=40)
    h.send(1, "deal", points=90)
    h.send(1, "confirm")
    assert h.news(2)[:-1] == ["队1 took back deal 1: 85 points.", "队1 entered deal 1: 40 points."]


@pytest.mark.parametrize(
    ("act", "said"),
    [
        (lambda h: h.referee(h.at(1).replace_entry(0, Deal(90))), "changed deal 1 from 85 points to 90 points."),
        (lambda h: h.referee(h.at(1).add_entry(Void(True, reason="secret"))), "entered deal 2: "),
        (lambda h: h.referee(details.change_game(h.desk.snapshot, Tractor(Rules(max_deals=9)))), "changed the rules."),
        (Hall.undo, "changed the sheet."),
    ],
)
def test_so_is_what_the_referee_does_without_the_reason(hall, act, said):
    h = hall(paired(begun(4, Swiss())))
    h.send(1, "deal", dealer="N", points=85)
    h.send(1, "confirm")
    act(h)
    assert h.news(1)[-1].startswith(f"The referee {said}") and h.news(1)[-1].endswith("cancelled your confirmation.")
    assert h.news(2)[-1].endswith("cancelled 队1's confirmation.") and "secret" not in str(h.news(2))


def test_a_ticket_is_known_after_a_restart_a_new_round_and_an_undo(hall):
    h = hall(paired(begun(2, Swiss())))
    deal = h.sending(1, "deal", "a", dealer="N", points=85)
    never_sent = h.sending(1, "deal", "b", dealer="N", points=90)
    called = Call(1, deal.code, True, 1, "c")
    assert (h.ask(deal), h.ask(called)) == (None, None)
    h.undo()
    h.result(1, 5, 2)
    h.referee(rounds.publish_round(h.desk.snapshot))
    again = Hall(h.desk)
    assert (again.ask(deal), again.ask(called), again.keeper.calls) == (None, None, [])
    assert "has changed meanwhile" in again.ask(never_sent)
    assert again.ask(replace(called, ticket="d")) == "That round is over."
    assert not again.at(1).match.started


def test_a_waiting_page_says_what_comes_next_and_when(hall):
    h = hall(paired(begun(5, RoundRobin())))
    assert h.state(1)[:2] == (
        "You have a bye in round 1",
        "In round 2 you meet 队2. It begins once the last 2 tables have finished.",
    )
    h.result(1, 3, 0)
    h.result(2, 3, 0)
    assert "You sit out round 2. It begins as soon as the referee has published it" in h.state(4)[1]
    h.referee(attendance.set_absences(h.desk.snapshot, 2, [2]))
    assert "You are down to miss round 2." in h.state(2)[1]
    h.referee(attendance.withdraw(h.desk.snapshot, 2))
    assert h.state(2)[0] == "You have left the event"


def test_a_best_of_three_shows_the_score_in_games(hall):
    h = hall(paired(with_result(paired(begun(2, Knockout(best_of=3))), 1, 0, 3)))
    assert "you have won 0 and lost 1." in h.state(1)[1]
    h.result(1, 3, 0)
    assert "you have won 1 and lost 1. Next is game 3." in h.state(2)[1]


@pytest.mark.parametrize("pairing", ["tree", "in_order"])
def test_a_pair_that_is_out_is_told_so_but_not_one_with_third_place_to_play_for(hall, pairing):
    h = hall(scored(paired(scored(paired(begun(8, Knockout(third_place=True, pairing=pairing)))))))
    assert h.state(8)[:2] == (
        "You are out",
        "You lost in this round: Quarter-finals. As things stand, you are in place 5.",
    )
    assert h.state(3)[0] == "Your match is over" and "Next for you: Third-place match" in h.state(3)[1]


def test_between_stages_each_is_told_whether_it_goes_on(hall):
    now = paired(begun(8, Swiss(planned_rounds=1), Knockout(size=2)))
    h = hall(with_result(with_result(with_result(now, 1, 5, 0), 2, 3, 0), 3, 3, 0))
    assert "This stage ends with this round. More will show here once the last table" in h.state(1)[1]
    h.result(4, 1, 0)
    assert "You go on to the next stage (Knock-out)." in h.state(1)[1]
    assert "the referee will decide" in h.state(5)[1]
    assert h.state(7)[0] == "You are out" and "you are in place 4." in h.state(7)[1]


def test_at_the_end_each_is_told_its_place(hall):
    h = hall(played_out(begun(4, Knockout(), awards=(Award("金奖", 1),)))[0])
    assert h.state(1)[0] == "The event is over" and "You finished in place 1. You have won: 金奖." in h.state(1)[1]
    assert "You share place 3." in h.state(4)[1]


def test_a_team_sees_its_whole_meeting_as_it_stands(hall):
    h = hall(paired(begun(2, Knockout(), team_size=2)))
    watched = h.replica.state(1)
    h.send(2, "deal", dealer="N", points=0)
    assert h.meeting(1) == ("No table has finished yet.", ["", "2:5"]) and h.replica.state(1) != watched
    h.result(1, 4, 1)
    assert h.meeting(3) == ("Levels gained 1:4 so far, from 1 of 2 tables.", ["3:6", "5:2"])
    assert h.state(1)[0] == "Your table has finished"
    h.result(2, 3, 0)
    assert h.state(1)[::2] == ("The referee must decide", "Call the referee")
    h.referee(decide_tie(h.desk.snapshot, 0, [2, 1], "secret", in_round=1))
    assert h.meeting(1)[0] == "Levels gained 4:4 · 团2 wins by the referee's decision"


def test_in_duplicate_the_other_table_stays_unseen_and_ending_early_is_warned_of(hall):
    h = hall(paired(begun(2, Swiss(), team_size=2, game=CardPoints(compare="totals"))))
    h.send(2, "deal", points=135)
    assert h.meeting(1) == ("Scores to follow", ["", ""])
    _, review = step_page(seat_of(h.replica.snapshot, 2), "confirm", {})
    assert "played 1 of 4 boards" in render(review["warning"], "en")


def test_the_board_has_every_round_with_the_players_and_opens_a_bracket_at_the_round_in_play(hall):
    h = hall(paired(scored(paired(begun(8, Knockout())))))
    assert "Round 2 · Semi-finals 0 of 2 in" in h.board("tables") == h.board("tables", 99)
    assert "4 of 4 in 1 队1 N-S 甲1, 乙1 5 队8" in h.board("tables", 1)
    assert "Knock-out · Semi-finals Table 1 队1 队4" in h.board("bracket") and "队8" in h.board("bracket", 1)
    assert "甲3, 乙3" in h.board("standings")


@pytest.mark.parametrize(
    ("typed", "found"), [("3", ["队3"]), ("乙2", ["队2"]), ("y4", ["队4"]), ("团2", ["队3", "队4"]), ("?", [])]
)
def test_the_board_finds_a_pair_by_number_name_initials_or_team(hall, typed, found):
    h = hall(scored(paired(begun(2, Swiss(), team_size=2))))
    pairs = search(h.replica.hall, typed)["found"]
    assert [pair["name"] for pair in pairs] == found and all(pair["rounds"] for pair in pairs)


@pytest.mark.parametrize("shape", SHAPES | MORE_SHAPES)
def test_in_any_format_nobody_who_is_told_that_they_are_done_plays_again(hall, shape):
    chance = random.Random(shape)
    h = hall(begun(11, *(SHAPES | MORE_SHAPES)[shape].stages(11)))
    done = set()

    def look():
        for pair in h.desk.snapshot.entrants:
            title, words, _ = h.state(pair)
            assert title and words
            if title in ("You are out", "You have finished"):
                done.add(pair)
        assert all(h.board(view) for view in ("tables", "standings", "bracket"))

    while not h.desk.snapshot.over:
        look()
        h.referee(rounds.publish_round(h.desk.snapshot))
        assert done.isdisjoint(h.desk.snapshot.current.table_of)
        for table in h.desk.snapshot.current.missing:
            look()
            h.result(table, *chance.sample(range(9), 2))
        while tie := open_tie(h.desk.snapshot):
            look()
            h.referee(decide_tie(h.desk.snapshot, tie.stage, tie.pairs, "by lot"))
    assert {h.state(pair)[0] for pair in h.desk.snapshot.entrants} == {"The event is over"}


def test_the_pair_that_makes_a_result_is_answered_before_the_pages_that_it_woke(hall):
    h = hall(paired(begun(4, Swiss())))
    h.send(1, "finals", ns=8, ew=5)
    h.send(2, "confirm")
    app, answered = site(h.replica, ["127.0.0.1"]), []
    headers = [(b"host", b"127.0.0.1:8000"), (b"cookie", f"card8000-2={h.keeper.access.codes[2]}".encode())]

    async def ask(path, query):
        async def hear(message):
            if "status" in message:
                answered.append((path, message["status"]))

        request = {"type": "http", "method": "GET", "path": path, "query_string": query, "headers": headers}
        await app(request, None, hear)

    async def all_at_once():
        await asyncio.gather(*(ask("/tables", b"after=earlier") for _ in range(10)), ask("/card/2", b"saved=confirm"))

    asyncio.run(all_at_once())
    assert answered == [("/card/2", 200)] + [("/tables", 200)] * 10
