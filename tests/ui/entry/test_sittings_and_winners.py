"""A best of three on one sheet, and "this pair won", by keys and by mouse."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.swiss.settings import Swiss
from referee_app.games.results import Result
from tests.desk.playing import begun, paired


def open_round(referee, stage, field=4):
    referee.open(paired(begun(field, stage)).event)
    referee.page.opened.go("rounds")
    referee.settle()
    return referee.page.sheet


def click_in_bracket(referee, number):
    view = referee.page.view
    line = next(line for line in view.bracket.lines if line.number == number)
    middle = view.box_at(line.column, line.row).center() * view.zoom
    QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=middle.toPoint())
    referee.settle()


def test_a_slip_of_three_games_is_typed_without_leaving_the_sheet(referee):
    sheet = open_round(referee, Knockout(best_of=3, one_sitting=True))
    referee.type("1\n95\n")
    assert (sheet.game_number, sheet.heading.games.score.text()) == (2, "Games 1–0")
    assert [button.isEnabled() for button in sheet.heading.games.buttons] == [True, True, False]
    referee.type("37\n82\n")
    assert referee.page.table_field.hasFocus()
    assert [button.text() for button in sheet.heading.games.buttons] == ["Game 1 · 9:5", "Game 2 · 3:7", "Game 3 · 8:2"]
    assert referee.snapshot.match(1, 1).winner == 1

    # Two games are enough at the other table, where only the winner is known.
    referee.type("2\n*2\n*2\n")
    assert referee.page.table_field.hasFocus()
    assert (referee.snapshot.match(1, 2).winner, referee.snapshot.current.missing) == (3, [])


def test_an_earlier_game_is_mended_and_the_sheet_goes_on_to_the_third(referee):
    sheet = open_round(referee, Knockout(best_of=3, one_sitting=True))
    referee.type("1\n95\n95\n1\n<F5>59\n")
    assert (sheet.game_number, referee.snapshot.match(1, 1).score_in_games) == (3, (1, 1))
    referee.type("<Ctrl+Z>")
    assert (sheet.game_number, referee.snapshot.match(1, 1).winner) == (2, 1)
    referee.click("Game 1 · 9:5")
    assert sheet.result_line.typed_figures == (7, 3)


def test_each_game_has_its_own_deals(referee):
    sheet = open_round(referee, Knockout(best_of=3, one_sitting=True))
    referee.type("1\n95\n<F3>N0\n/0")
    games = referee.snapshot.match(1, 1).games
    assert [len(game.match.entries) for game in games] == [0, 1, 0]
    assert (referee.snapshot.match(1, 1).winner, sheet.heading.games.score.text()) == (1, "Games 2–0")


def test_this_pair_won_is_two_clicks_on_the_rounds_page(referee):
    sheet = open_round(referee, Knockout())
    assert not sheet.heading.games.isVisible()
    referee.pick(referee.page.tables, 1)
    referee.click("队3")
    assert referee.snapshot.match(1, 2).match.result == Result(winner="ew")

    # A result that stands is not replaced by one click.
    referee.pick(referee.page.tables, 1)
    referee.click("队2")
    assert referee.snapshot.match(1, 2).winner == 3
    assert "replaces 队3 wins" in sheet.result_line.preview.text()
    referee.click("Record")
    assert referee.snapshot.match(1, 2).winner == 2


def test_a_double_click_on_the_winner_is_one_game(referee):
    line = open_round(referee, Knockout(best_of=3, one_sitting=True)).result_line
    button = line.sole_winner.findChildren(QAbstractButton)[0]
    middle = button.mapTo(referee.window, button.rect().center())
    QTest.mouseDClick(referee.window.windowHandle(), Qt.MouseButton.LeftButton, pos=middle)
    referee.settle()
    assert referee.snapshot.match(1, 1).score_in_games == (1, 0)


def test_this_pair_won_is_two_clicks_on_the_bracket_page(referee):
    open_round(referee, Knockout())
    referee.page.opened.go("bracket")
    referee.settle()
    click_in_bracket(referee, 4)
    menu = referee.page.menu
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(menu.actions()[0]).center())
    assert referee.snapshot.match(1, 1).match.result == Result(winner="ew")
    click_in_bracket(referee, 1)
    assert referee.page.sheet.at.table == 1


def test_outside_a_knock_out_it_waits_behind_a_key_and_the_menu(referee):
    line = open_round(referee, Swiss()).result_line
    assert not line.sole_winner.isVisible()
    referee.type("1\n*\n")
    assert (line.preview.text(), referee.snapshot.has_results) == ("Say who won: 1 or 2.", False)
    referee.type("1\n2\n/*2\n")
    assert [scored.winner for scored in referee.snapshot.current.meetings] == [1, 4]
    # Levels that turn up later are typed over it.
    referee.type("1\n95\n")
    assert referee.snapshot.match(1, 1).match.result == Result(("9", "5"))
