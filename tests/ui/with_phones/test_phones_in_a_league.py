"""What the organiser of a league sees of its phones, in the real window with its real server."""

from PySide6.QtWidgets import QTableView

from referee_app.ui.features.league.squares import Squares
from tests.phones.hall import fetch, scan
from tests.phones.shapes import league_with_days
from tests.ui.phones import meanwhile, switch_on, until


def send_for_round_1(card, act, **answers):
    own, cookie = scan(card)
    mark = fetch(f"{own}/1", Cookie=cookie).mark
    return fetch(own, {"do": act, "sheet": mark, "round": 1, **answers}, Cookie=cookie)


def test_a_square_says_what_the_phones_wait_for_and_the_organiser_can_accept_it(referee):
    referee.open(league_with_days(4).event)
    cards = switch_on(referee)
    referee.click("League")
    models = (view.model() for view in referee.page.findChildren(QTableView))
    squares = next(model for model in models if isinstance(model, Squares))

    def square():
        return squares.index(squares.position_of(1), squares.position_of(4)).data()

    meanwhile(send_for_round_1, cards[1], "finals", ns=9, ew=5)
    until(lambda: square() == "sent")
    meanwhile(send_for_round_1, cards[4], "dispute")
    until(lambda: square() == "query")
    referee.window.open_event.go("rounds", 1, 1)
    referee.settle()
    assert "队4 disagrees" in referee.words
    referee.click("Accept")
    assert referee.snapshot.match(1, 1).match.result.finals == ("9", "5")


def test_a_table_s_entry_never_clears_the_result_that_the_organiser_is_typing(referee):
    referee.open(league_with_days(4).event)
    cards = switch_on(referee)
    referee.click("League")
    referee.type("1\n4\n9")
    meanwhile(send_for_round_1, cards[2], "finals", ns=3, ew=7)
    meanwhile(send_for_round_1, cards[4], "deal", dealer="N", points=85)
    referee.type("5\n")
    assert referee.snapshot.match(1, 1).match.result.finals == ("9", "5")
