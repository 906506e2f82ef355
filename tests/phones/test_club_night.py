"""A player's own card at a club night of two sides. By the standings, table 1 starts with 1 and 4 against 2 and 3."""

import re

from referee_app.desk.files.opening import create_event, read_event
from referee_app.desk.people import comings_and_goings
from referee_app.desk.running import rounds
from referee_app.formats.mixer.settings import Mixer
from referee_app.language.i18n import render
from referee_app.phones.board_search import search
from referee_app.phones.cards import cards_report
from referee_app.phones.lists import rounds_of, rounds_to_come
from referee_app.phones.news import Reader
from referee_app.phones.own_pages import home
from tests.club_nights import night
from tests.phones.hall import fetch, send, serving
from tests.phones.shapes import night_in_play

BY_STANDING = Mixer(seating="standing")


def lines(rounds_listed):
    return [(render(line["where"], "en"), render(line["others"], "en")) for line in rounds_listed]


def test_a_player_is_told_the_seat_and_the_company_or_to_sit_out(hall):
    h = hall(night_in_play(9, BY_STANDING))
    title, words, main = h.state(4)
    assert (title, main) == ("Table 1, South", "Enter deal 1")
    assert words.startswith("Your partner is 牌手1, and you play 牌手2 / 牌手3.")
    assert h.state(9)[0] == "You sit out round 1"
    assert rounds_to_come(h.replica.hall, 4) == []


def test_either_partner_acts_for_the_side_and_one_of_each_side_makes_the_result(hall):
    h = hall(night_in_play(8, BY_STANDING))
    h.send(1, "deal", dealer="N", points=40)
    assert h.news(4) == h.news(2) == ["牌手1 entered deal 1: 40 points."]
    h.send(4, "confirm")
    h.send(1, "confirm")
    assert h.at(1).scored.outcome is None
    assert [h.state(player)[0] for player in (1, 3)] == ["Waiting for 牌手2 / 牌手3", "Your turn to confirm"]
    h.send(1, "withdraw")
    assert h.news(4)[-1] == "牌手1 withdrew the confirmation." and h.at(1).scored.confirmed == ()
    h.send(3, "confirm")
    h.send(4, "confirm")
    assert h.at(1).scored.outcome.winner == "ns"
    assert "from 牌手4's phone" in h.desk.history()[0][0].summary.en


def test_the_rounds_that_a_rotation_foresees_are_those_that_are_then_played(hall):
    h = hall(night(10, Mixer(planned_rounds=4)))
    foreseen = {player: lines(rounds_to_come(h.replica.hall, player)) for player in range(1, 11)}
    assert any("Planned for round 1: Table 2, North." in h.state(player)[1] for player in foreseen)
    while not h.desk.snapshot.over:
        h.referee(rounds.publish_round(h.desk.snapshot))
        for table in h.desk.snapshot.current.missing:
            h.result(table, 3, 1)
    assert foreseen == {player: lines(reversed(rounds_of(h.replica.snapshot, player))) for player in foreseen}
    assert all(len(each) == 4 for each in foreseen.values())


def test_a_player_s_place_is_that_after_the_last_whole_round(hall):
    h = hall(night_in_play(8, BY_STANDING))

    def place(player):
        return render(home(h.replica, Reader(player))["place"], "en")

    h.result(1, 1, 2)
    assert place(2) == ""
    h.result(2, 5, 0)
    h.referee(rounds.publish_round(h.desk.snapshot))
    h.result(2, 9, 0)
    assert (place(2), place(5)) == (
        "After round 1 you are in place 3 of 8.",
        "After round 1 you are in place 1 of 8.",
    )


def test_those_who_are_reseated_are_told_and_nobody_else(hall):
    h = hall(night_in_play(9, BY_STANDING))
    h.referee(comings_and_goings.missing(h.desk.snapshot, 1))
    changed = "The referee changed the seating. "
    assert h.news(9) == [
        changed + "Your place is now: Table 1, North. Your partner is 牌手4, and you play 牌手2 / 牌手3."
    ]
    assert h.news(1) == [changed + "You have no match in this round."]
    assert "Your partner is 牌手9" in h.news(4)[0] and h.news(5) == []
    h.referee(comings_and_goings.missing(h.desk.snapshot, 5))
    assert h.news(6) == [changed + "You sit out round 1."]


def test_a_late_arrival_gets_a_card_and_the_others_keep_theirs(hall):
    h = hall(night_in_play(8))
    codes = dict(h.keeper.access.codes)
    h.referee(comings_and_goings.ways_for_newcomer(h.desk.snapshot, "迟到")[-1].change)
    assert codes.items() < h.keeper.access.codes.items()
    assert h.replica.entrant_with_code[h.keeper.access.codes[9]] == 9
    assert len(rounds_to_come(h.replica.hall, 9)) == 3
    cards = cards_report(h.desk.snapshot, "http://127.0.0.1:8000", h.keeper.access.codes)
    assert render(cards.name, "en") == "Players' phone cards" and "迟到" in render(cards.qr_cards[-1].title, "en")


def test_the_board_shows_partners_and_those_who_sit_out(hall):
    h = hall(night_in_play(9, BY_STANDING))
    h.result(1, 4, 1)
    assert "1 牌手1 / 牌手4 North / South 6 牌手2 / 牌手3 West / East 3" in h.board("tables")
    assert "Sitting out: 牌手9" in h.board("tables")


def test_the_board_finds_a_player_with_the_rounds_to_come(hall):
    found = search(hall(night_in_play(9)).replica.hall, "ps7")
    assert render(found["status"], "en") == "1 player found" and len(found["found"][0]["to_come"]) == 3


def test_through_the_server_a_table_makes_its_result_and_no_page_speaks_of_pairs(tmp_path):
    create_event(path := tmp_path / "night.tractor", night_in_play(9, BY_STANDING).event)
    with serving(path) as served:
        pages = [fetch(served.cards[9]), send(served.cards[1], "finals", ns=7, ew=3), fetch(served.cards[2])]
        for act in ("confirm", "dispute", "take_back", "finals"):
            pages.append(fetch(f"{served.cards[2]}?do={act}&sheet={pages[2].mark}"))
        pages += [send(served.cards[3], "confirm"), fetch(served.cards[4])]
        pages += [
            fetch(f"{served.url.rstrip('/')}/{view}") for view in ("", "standings", "find?q=1", "find?q=x", "mine")
        ]
    assert {page.status for page in pages} == {200}
    assert [page.words for page in pages if re.search(r"\bpair", page.words, re.IGNORECASE)] == []
    assert read_event(path).stages[0].rounds[0].matches[0].result.finals == ("7", "3")
