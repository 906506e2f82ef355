"""Finding friends, entered in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from referee_app.event.as_json.document import from_document, to_document
from referee_app.event.outcome import final_places
from referee_app.games.friends.entries import FriendsAward, FriendsDeal, FriendsVoid, PlayerAdjustment
from tests.invented import table_of_individuals
from tests.ui.driver import cells
from tests.ui.entry.test_games import printed, sit_down, workbook

SIX = "甲\n乙\n丙\n丁\n戊\n己\n"


def at_a_table(referee, players=6, **match):
    referee.open(table_of_individuals({"name": "friends", "players": 6}, players, **match))
    referee.window.open_event.go("rounds")
    referee.type("1\n")
    return referee.page.sheet


def entries(referee):
    return referee.snapshot.match(1, 1).match.entries


def click_on(referee, board, player):
    QTest.mouseClick(board, Qt.MouseButton.LeftButton, pos=board.tile(player).center().toPoint())
    referee.settle()


def test_one_match_is_scored_with_the_sum_and_its_consequence_before_enter(referee):
    sheet = sit_down(referee, "friends", SIX)
    referee.type("246\n55+10*3")
    assert sheet.deal_line.preview.text() == "Table 55 + bottom 10×3 = 85 · declarers rise 1 · 丁 deals at 3"
    assert (sheet.board.dealer, sheet.board.draft.steps) == (2, (0, 1, 0, 1, 0, 1))
    assert not entries(referee)
    referee.type("\n\n0\n")
    assert entries(referee) == (FriendsDeal(55, 10, "1", friends=(4, 6), dealer=2), FriendsDeal(0, friends=()))
    assert cells(sheet.deals)[1] == ["2", "丁", "3", "–", "0 points", "Declarers rise 4 (1 for a short side)"]
    assert (sheet.board.dealer, sheet.board.steps) == (4, (0, 1, 0, 5, 0, 1))
    assert "short side" in printed(referee)


@pytest.mark.parametrize(
    ("keys", "words", "friends"),
    [
        ("1", "牌手1 is the dealer", ()),
        ("33", "牌手3 is a friend already", (3,)),
        ("345", "2 friends at most", (3, 4)),
        ("8", "No player has the key 8", ()),
    ],
)
def test_an_impossible_friend_is_refused_and_changes_nothing(referee, keys, words, friends):
    line = at_a_table(referee).deal_line
    referee.type("<F3>1" + keys)
    assert words in line.preview.text()
    assert (line.friends, entries(referee)) == (friends, ())


def test_twelve_players_are_picked_on_the_number_pad_or_with_the_mouse(referee):
    sheet = at_a_table(referee, 12)
    referee.type("<F3>+0-9<Backspace>")
    for player in (3, 4, 3):
        click_on(referee, sheet.board, player)
    for button in ("4", "0", "Record"):
        referee.click(button)
    assert entries(referee) == (FriendsDeal(40, friends=(10, 11, 4), dealer=12),)


def test_deals_are_mended_removed_and_undone(referee):
    deals = [{"dealer": 1, "friends": [2, 3], "points": 40}, {"friends": [4, 5], "points": 60}]
    sheet = at_a_table(referee, game_deals=deals)
    referee.type("<Up><Up>\n4\n")
    assert "Player 4 would deal entry 2" in sheet.deal_line.preview.text()
    referee.type("\n")
    assert entries(referee)[0].friends == (2, 3)
    referee.type("<Backspace>6\n\n")
    assert entries(referee)[0] == FriendsDeal(40, friends=(6,), dealer=1)
    referee.type("<Up><Up><Del>")
    assert entries(referee) == (FriendsDeal(60, friends=(4, 5), dealer=1),)
    referee.type("<Ctrl+Z>")
    assert len(entries(referee)) == 2


def test_void_and_awarded_deals_and_a_moved_player(referee):
    at_a_table(referee)
    referee.type("<F3>2")
    with referee.answering("\n", "\n", lambda dialog: (dialog.reason.setFocus(), referee.type("late\n"))):
        referee.type("/1")
        referee.type("5/2")
        referee.type("/3")
    assert entries(referee) == (
        FriendsVoid(True, dealer=2),
        FriendsAward("attackers", "wrong_bottom", friends=(5,)),
        PlayerAdjustment(1, -1, "late"),
    )
    assert referee.page.sheet.board.dealer == 3


def test_a_warning_is_remembered_for_each_player_of_that_side(referee):
    warned = {"side": "declarers", "kind": "conduct", "points": 0}
    line = at_a_table(
        referee, game_deals=[{"dealer": 1, "friends": [4], "points": 80, "penalties": [warned]}]
    ).deal_line
    referee.type("4\n40-3")
    assert line.earlier_warnings.text().startswith("牌手4 was warned before")
    assert "牌手2" not in line.earlier_warnings.text()


def test_final_levels_take_a_key_each(referee):
    sheet = at_a_table(referee)
    referee.type("5\n1011A+2")
    assert sheet.result_line.preview.text() == "Type 牌手6's final level."
    referee.click("7")
    assert sheet.result_line.preview.text().startswith("牌手4 A+, 牌手3 J, 牌手2 10, 牌手6 7, 牌手1 5, 牌手5 2")
    referee.type("\n")
    assert referee.snapshot.match(1, 1).match.result.finals == ("5", "10", "J", "A+", "2", "7")


def test_a_lone_table_takes_final_levels_and_ranks_by_them(referee):
    sit_down(referee, "friends", SIX)
    referee.type("<F2>5K2977\n")
    places = [(place.place, place.number) for place in final_places(referee.snapshot)]
    assert places == [(1, 2), (2, 4), (3, 5), (3, 6), (5, 1), (6, 3)]
    assert from_document(to_document(referee.snapshot.event)) == referee.snapshot.event
    assert "乙 wins" in printed(referee)
    assert workbook(referee).sheetnames


def test_a_ruling_has_a_hand_for_each_player_at_that_table(referee):
    at_a_table(referee, 7)
    referee.type("<F4>")
    bench = referee.page.bench
    assert len(bench.board.rows) == 7
    referee.type("DA D9 D9\n\n\n\n\n\nDJ DJ")
    assert bench.verdict.text() == "The throw fails"
    assert "seventh" in bench.ruling.marked


def test_rulings_without_an_event_ask_how_many_play(referee):
    referee.window.show_rulings()
    screen = referee.window.centralWidget()
    assert not screen.players.isVisible()
    screen.preset.put("friends-standard-2")
    screen.players.put(9)
    assert screen.players.isVisible()
    assert len(screen.bench.board.rows) == 9


def test_the_rules_page_has_the_bonus_and_nothing_for_fixed_sides(referee):
    at_a_table(referee)
    referee.window.open_event.go("rules")
    editor = referee.page.scoring
    assert not {"equal_levels", "winning_lead", "partner_overcalls", "warnings_to_lose"} & set(editor.settings)
    assert editor.game == referee.snapshot.game
    editor.settings["short_side_bonus"].put(False)
    assert (editor.game.short_side_bonus, editor.game.rules) == (False, referee.snapshot.game.rules)


def test_a_refused_friend_is_forgotten_once_the_points_are_begun(referee):
    sheet = sit_down(referee, "friends", SIX)
    referee.type("1234")
    assert "2 friends at most" in sheet.deal_line.preview.text()
    referee.type("\n")
    assert "at most" not in sheet.deal_line.preview.text()
