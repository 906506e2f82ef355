"""Tables of individuals. By the standings, table 1 starts with the first players, each in the seat of their number."""

import re

import pytest

from referee_app.desk.files.opening import create_event, read_event
from referee_app.desk.scoring.from_phone import seat_of
from referee_app.event.as_json.document import from_document, to_document
from referee_app.event.results_in_words import confirmation_text
from referee_app.formats.mixer.settings import Mixer
from referee_app.games.friends.entries import FriendsDeal
from referee_app.games.friends.game import Friends
from referee_app.games.known import GAMES, game_named
from referee_app.language.i18n import render
from referee_app.language.refusal import Refusal
from referee_app.phones.lists import results_of
from tests.phones.hall import fetch, send, serving
from tests.phones.shapes import night_in_play

BY_STANDING = Mixer(seating="standing")
SCORES = {"1": 120, "2": -40, "3": 0, "4": -80}
SAID = "牌手1 120, 牌手2 −40, 牌手3 0, 牌手4 −80"


@pytest.fixture
def gong_zhu(hall):
    h = hall(night_in_play(8, BY_STANDING, game=game_named("gongzhu")))
    h.send(1, "finals", **SCORES)
    return h


def at_the_desk(h):
    return render(confirmation_text(h.desk.snapshot, h.at(1).scored), "en")


def test_more_than_half_of_the_table_make_the_result(gong_zhu):
    h = gong_zhu
    assert h.news(3) == [f"牌手1 sent {SAID}."] and h.state(1)[0] == "Waiting for 2 more players"
    assert at_the_desk(h) == f"The table's sheet gives {SAID}. 2 more players must still confirm, unless you accept it."
    h.send(1, "confirm")
    h.send(2, "confirm")
    assert h.at(1).scored.outcome is None and h.news(4) == [f"牌手1 sent {SAID}.", "牌手2 confirmed the sheet."]
    too_late = h.sending(4, "confirm")
    h.send(3, "confirm")
    assert h.at(1).scored.outcome.figures == (120, -40, 0, -80)
    assert h.ask(too_late).startswith("The table has confirmed this match.")
    assert h.state(4)[1].startswith("Confirmed by the table: 牌手1 wins. Next is round 2.")
    (line,) = results_of(h.replica.snapshot, 2)
    assert (line["result"], render(line["where"], "en")) == ("−40", "Round 1 · Table 1 · Seat 2 · place 3 at the table")


def test_a_player_who_disagrees_cannot_be_outvoted_even_by_sending_the_figures_again(gong_zhu):
    h = gong_zhu
    h.send(2, "confirm")
    h.send(4, "dispute")
    assert h.news(3)[-1].endswith("That cancelled the confirmations of 牌手1, 牌手2.")
    assert h.state(1)[0] == "牌手4 disagrees" and at_the_desk(h).endswith("and 牌手4 disagrees.")
    h.send(1, "take_back")
    h.send(1, "finals", **SCORES)
    assert h.state(1)[0] == "Waiting for 牌手4 and 1 more"
    h.send(2, "confirm")
    h.send(3, "confirm")
    assert h.at(1).scored.outcome is None and h.state(3)[0] == "Waiting for 牌手4"
    h.send(4, "confirm")
    assert h.at(1).scored.outcome is not None


def test_the_referee_can_accept_over_an_objection(gong_zhu):
    h = gong_zhu
    h.send(4, "dispute")
    h.referee(h.at(1).accept())
    assert h.news(4)[-1] == f"The referee accepted the sheet: {SAID}."


def test_withdrawing_leaves_the_others_confirmations_and_a_change_cancels_them_all(gong_zhu):
    h = gong_zhu
    h.send(2, "confirm")
    h.send(1, "withdraw")
    assert h.at(1).scored.confirmed == (2,) and h.news(2)[-1] == "牌手1 withdrew the confirmation."
    h.send(3, "finals", **SCORES | {"3": 10})
    assert h.at(1).scored.confirmed == (3,)
    assert "牌手3 10" in h.news(2)[-1] and h.news(2)[-1].endswith("That cancelled your confirmation.")


def test_a_sheet_that_waits_survives_an_export_but_not_with_a_seat_that_the_table_lacks(gong_zhu):
    event = gong_zhu.desk.snapshot.event
    assert from_document(to_document(event)) == event
    document = to_document(event)
    document["stages"][0]["rounds"][0]["matches"][0]["phones"]["confirmed"] = [5]
    with pytest.raises(Refusal, match="seat that this table does not have"):
        from_document(document)


@pytest.mark.parametrize("answers", [{"1": 5}, SCORES | {"4": "x"}, SCORES | {"2": 10**9}, {"ns": 1, "ew": 2}])
def test_figures_that_are_not_a_whole_table_s_change_nothing(gong_zhu, answers):
    h = gong_zhu
    assert h.ask(h.sending(5, "finals", **answers)) and not h.at(2).match.started


def test_a_deal_of_finding_friends_is_asked_for_one_friend_at_a_time(hall):
    h = hall(night_in_play(12, BY_STANDING, game=Friends()))

    def asked(**answers):
        ask = seat_of(h.desk.snapshot, 3).deal_step({name: str(value) for name, value in answers.items()})
        return render(ask.question, "en"), [render(option.title, "en") for option in ask.options]

    assert asked()[0] == "Who dealt first?"
    assert asked(dealer=2, friend0=2) == ("Who joined 牌手2?", ["牌手1", "牌手3", "牌手4", "牌手5", "牌手6", "Nobody"])
    assert asked(dealer=2, friend0=5)[1] == ["牌手1", "牌手3", "牌手4", "牌手6", "Nobody else"]
    assert asked(dealer=2, friend0=5, friend1=1)[0] == "The attackers' points"
    h.send(3, "deal", dealer=2, friend0=5, friend1=0, points=0)
    assert h.at(1).match.entries == (FriendsDeal(0, friends=(5,), dealer=2),)
    assert h.at(1).scored.figures == (0, 4, 0, 0, 4, 0)
    assert h.news(6) == ["牌手3 entered deal 1: 牌手2 with 牌手5 · 0 points."] and asked()[0] == "Who joined 牌手5?"
    h.send(6, "take_back")
    assert asked()[0] == "Who dealt first?"


@pytest.mark.parametrize("name", [name for name in GAMES if not game_named(name).partnered])
def test_through_the_server_each_game_s_table_sends_its_figures_and_no_page_speaks_of_pairs(tmp_path, name):
    now = night_in_play(13, BY_STANDING, game=game_named(name))
    create_event(path := tmp_path / "night.tractor", now.event)
    table = now.match(1, 1)
    figures = {str(seat): table.game.finals.final(5 * (seat % 2)) for seat in table.signers}
    with serving(path) as served:
        first, *others = (served.cards[player] for player in table.sides)
        pages = [fetch(first), fetch(f"{first}?do=finals&sheet={fetch(first).mark}"), send(first, "finals", **figures)]
        for card in others[: table.quorum - 1]:
            pages += [fetch(f"{card}?do=confirm&sheet={fetch(card).mark}"), send(card, "confirm")]
        pages += [fetch(served.url), fetch(f"{served.url.rstrip('/')}/standings"), fetch(served.cards[13])]
    assert {page.status for page in pages} == {200}
    assert [page.words for page in pages if re.search(r"\b(pairs?|sides?|our|us)\b", page.words, re.IGNORECASE)] == []
    assert read_event(path).stages[0].rounds[0].matches[0].result.finals == tuple(figures.values())
