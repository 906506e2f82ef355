"""A league in the window, by keys and by mouse."""

from datetime import date, timedelta

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from referee_app.desk.people.entrants import add_pair
from referee_app.formats.knockout.settings import Knockout
from referee_app.games.gongzhu import GongZhu
from referee_app.language.i18n import render
from tests.desk.playing import after, begun, paired
from tests.leagues import league, table, unpublished, with_results
from tests.ui.driver import from_menu


def click_square(referee, own, opponent, *, lower_half=False):
    view = referee.page.table
    area = view.visualRect(view.squares.index(view.squares.position_of(own), view.squares.position_of(opponent)))
    point = area.center() + QPoint(0, area.height() // 4 * (1 if lower_half else -1))
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
    referee.settle()


def square(referee, own, opponent):
    squares = referee.page.table.squares
    return squares.index(squares.position_of(own), squares.position_of(opponent)).data()


@pytest.mark.parametrize(
    ("field", "keys"),
    [(8, "3795\n"), (8, "7359\n"), (8, "3\n7\n9\n5\n"), (8, "3 7 9 5\n"), (8, "３７９５\n"), (40, "3\n795\n")],
)
def test_from_opening_a_result_is_two_numbers_and_two_levels(referee, field, keys):
    referee.open(league(field).event)
    referee.type(keys)
    assert (table(referee.snapshot)[3], table(referee.snapshot)[7]) == ((1, 2, 4), (1, 0, -4))
    assert (square(referee, 3, 7), square(referee, 7, 3)) == ("9:5", "5:9")
    assert referee.screen.header.progress.text().startswith("1 of ")


def test_a_click_on_a_square_enters_that_result_with_the_rows_level_first(referee):
    referee.open(league(4, cycles=2).event)
    click_square(referee, 4, 1, lower_half=True)
    for button in ("K", "6", "Record"):
        referee.click(button)
    assert square(referee, 4, 1) == "R1 / K:6"
    referee.type("1423\n")
    assert square(referee, 4, 1) == "3:2 / K:6"


def test_two_pairs_with_no_match_left_are_told_so_and_the_rest_of_the_typing_changes_nothing(referee):
    referee.open(with_results(league(8), (3, 7, "9:5")).event)
    before = referee.snapshot.event
    referee.type("371112\n")
    assert "队3 and 队7 have no match left" in referee.words
    assert referee.snapshot.event == before
    referee.type("<Esc>9")
    assert "There is no pair 9" in referee.words
    referee.type("<Backspace>12-2\n")
    assert square(referee, 1, 2) == "FW"


def test_a_result_is_corrected_in_its_square_and_undone_on_the_same_page(referee):
    referee.open(with_results(league(8), (3, 7, "9:5")).event)
    click_square(referee, 7, 3)
    assert "队7  5 : 9  队3" in referee.words
    referee.type("65\n")
    assert square(referee, 7, 3) == "6:5"
    referee.type("<Ctrl+Z>")
    assert square(referee, 7, 3) == "5:9"
    referee.type("1243\n")
    assert (square(referee, 1, 2), square(referee, 7, 3)) == ("4:3", "5:9")


def test_the_full_sheet_takes_deals_and_leads_back_to_the_table(referee):
    referee.open(league(4).event)
    referee.type("14<F3>N")
    referee.type("85\n")
    assert len(referee.snapshot.match(1, 1).match.entries) == 1
    referee.click("Close match")
    assert referee.page.table.isVisible()
    assert table(referee.snapshot)[1][0] == 1
    click_square(referee, 4, 1)
    assert referee.page.sheet.deals.isVisible()
    referee.type("<Esc>2395\n<Ctrl+Z><Ctrl+Z>")
    assert referee.page.sheet.close_match.isVisible()


@pytest.mark.parametrize("typed_before", range(5))
def test_typing_outlives_a_change_of_language(referee, typed_before):
    referee.open(league(8).event)
    for keys in ("7395", "1295"):
        referee.type(keys[:typed_before])
        referee.window.switch_language()
        referee.type(keys[typed_before:])
        first, second = (referee.page.entry.line.figures[side].text() for side in referee.page.entry.line.order)
        assert (referee.page.entry.first, first, second) == (int(keys[0]), "9", "5")
        referee.type("\n")
    assert [square(referee, 7, 3), square(referee, 1, 2)] == ["9:5", "9:5"]


def test_a_change_of_language_elsewhere_does_not_trip_over_a_match_that_has_gone(referee):
    referee.open(unpublished(4).event)
    referee.click("Publish the schedule")
    referee.type("129<Ctrl+1><Ctrl+Z>")
    referee.window.switch_language()
    assert referee.snapshot.rounds == []


def test_a_league_from_its_schedule_to_its_final(referee):
    referee.open(unpublished(3, Knockout(size=2)).event)
    referee.click("Publish the schedule")
    assert not referee.screen.header.clock.isVisible()
    from_menu(referee, "More", "Take back the schedule")
    assert "No schedule yet" in referee.words
    referee.type("\n1295\n")

    def close(dialog):
        referee.type("2")
        referee.click("Close the league")
        assert "Say who forfeits" in dialog.problem.text()
        referee.click("Both forfeit all the rest")
        referee.click("Close the league")

    with referee.answering(close):
        from_menu(referee, "More", "Close the league early")
    assert [square(referee, 2, 3), square(referee, 1, 3)] == ["FW", "FF"]
    referee.type("<Ctrl+Return><Ctrl+Return>1\n95\n")
    assert referee.snapshot.over


def test_overdue_matches_stand_out_and_are_copied_for_the_chat(referee):
    referee.open(with_results(league(4), (1, 4, "9:5")).event)
    first_day = date.today() - timedelta(7)

    def set_days(dialog):
        dialog.first_day.put(first_day)
        referee.click("OK")

    with referee.answering(set_days):
        referee.click("Due days…")
    assert [played.stored.due for played in referee.snapshot.rounds] == [first_day + timedelta(n) for n in (0, 7, 14)]
    assert (square(referee, 2, 3), square(referee, 1, 2)) == ("late", "R2")
    referee.window.preferences.set("paper_language", "en")
    referee.click("Copy the overdue list")
    lines = ["测试杯 · 1 match is overdue", "", f"Round 1 · due {first_day}", "No. 2 队2 v No. 3 队3"]
    assert QApplication.clipboard().text().splitlines() == lines
    referee.click("Copy the picture")
    assert QApplication.clipboard().image().width() >= 1200


def test_any_matchs_slip_is_printed(referee):
    referee.open(league(6).event)
    referee.type("12")
    slips = []
    with referee.answering(lambda preview: (slips.extend(preview.reports[0].slips), preview.reject())):
        referee.click("Slip")
    assert [(render(slip.round, "en"), [side.name for side in slip.sides]) for slip in slips] == [
        ("Round 2", ["队1", "队2"])
    ]


def test_a_number_turns_to_its_group(referee):
    referee.open(league(8, groups=2).event)
    referee.type("2395\n")
    assert referee.page.sections.currentText() == "Group B"
    assert square(referee, 2, 3) == "9:5"


def test_two_teams_enter_their_tables_one_after_another(referee):
    referee.open(league(3, team_size=2).event)
    referee.type("3195\n42\n")
    assert table(referee.snapshot)[3] == (1, 2, 6)
    assert not referee.page.has_typing()


def test_another_game_takes_its_scores(referee):
    stage = unpublished(4).event.stages[0]
    referee.open(paired(begun(4, stage, game=GongZhu(partners=True))).event)
    referee.type("41\n-200\n50\n")
    assert table(referee.snapshot)[4] == (1, 0, -250)


def test_a_late_pair_and_a_leaver_from_the_pairs_page(referee):
    referee.open(after(add_pair(with_results(league(4), (1, 4, "9:5")), "迟到")).event)
    assert "No round will seat 迟到" in referee.words
    referee.type("<Ctrl+1>")
    referee.pick(referee.page.table, 4)
    with referee.answering("\n"):
        referee.click(referee.page.late.accessibleName())
    referee.pick(referee.page.table, 1)
    with referee.answering("\n") as asked:
        from_menu(referee, referee.page.more.accessibleName(), "Withdraw")
    assert "leaves before half-way" in asked[0]
    referee.type("<Ctrl+2>5195\n")
    assert square(referee, 5, 1) == "9:5"
    assert square(referee, 1, 2) == "FW"


def test_a_result_may_name_only_its_winner(referee):
    referee.open(league(8).event)
    referee.type("73*1\n")
    assert (table(referee.snapshot)[7], table(referee.snapshot)[3]) == ((1, 2, 0), (1, 0, 0))
    assert (square(referee, 7, 3), square(referee, 3, 7)) == ("W", "L")


def test_the_record_of_a_result_names_both_pairs_in_the_order_of_its_score(referee):
    referee.open(league(4).event)
    referee.type("4195\n")
    assert referee.notice == "Round 1 · 队1 v 队4: 5:9 · 队4 wins"


@pytest.mark.parametrize(
    ("keys", "day"),
    [
        ("2031-12-15", date(2031, 12, 15)),
        ("2031-1-5", date(2031, 1, 5)),
        ("2031-3-31", date(2031, 3, 31)),
        ("2031/02/05", date(2031, 2, 5)),
        ("<Ctrl+A>2031-12-15", date(2031, 12, 15)),
        ("<Ctrl+A>20311215", date(2031, 12, 15)),
    ],
)
def test_a_due_day_can_be_typed_over_the_one_that_is_offered(referee, keys, day):
    referee.open(league(4).event)
    with referee.answering(f"{keys}\n"):
        referee.click("Due days…")
    assert [played.stored.due for played in referee.snapshot.rounds][:2] == [day, day + timedelta(7)]
