"""Each game played to its end in the window."""

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from referee_app.desk.files.opening import read_event
from referee_app.event.as_json.document import from_document, to_document
from referee_app.event.outcome import final_places
from referee_app.reports.selection import PRINTOUTS, Scope, printouts_on_offer
from referee_app.ui.kit.paper.layout import lay_out
from referee_app.ui.kit.paper.marks import TextMark
from tests.invented import document
from tests.ui.driver import cells, file_named, words_in


def sit_down(referee, game, names="甲\n乙\n丙\n丁\n", players=None):
    referee.click("Score one match")
    form = referee.window.centralWidget()
    form.game.put(game)
    if players:
        form.players.put(players)
    next(field for field in form.fields.values() if field.isVisible()).setFocus()
    referee.type(names)
    return referee.page.sheet


def totals(referee):
    return referee.snapshot.match(1, 1).sheet.figures


def workbook(referee):
    with referee.answering(file_named(referee.folder / "out.xlsx")):
        referee.type("<Ctrl+E>")
    return openpyxl.load_workbook(referee.folder / "out.xlsx")


def printed(referee):
    snapshot = referee.snapshot
    pages = [
        page for name in printouts_on_offer(snapshot) for page in lay_out(PRINTOUTS[name].make(snapshot, Scope()), "en")
    ]
    return " ".join(" ".join(mark.lines) for page in pages for mark in page.marks if isinstance(mark, TextMark))


def stays_whole(referee):
    event = referee.snapshot.event
    return from_document(to_document(event)) == event == read_event(referee.window.open_event.desk.path)


def test_gong_zhu_by_key_and_by_mouse(referee):
    sheet = sit_down(referee, "gongzhu")
    referee.type("*121\n")
    assert "Say who took ♥ A K Q" in referee.words and totals(referee) == (0, 0, 0, 0)
    referee.type("340")
    assert "甲: (pig −200)×2 = −400" in referee.words
    referee.type("\n")
    assert totals(referee) == (-400, 100, -50, -150)
    entry = sheet.deal_line.entry
    for index, player in ((0, 1), (0, 0), (2, 0), (1, 2), (-1, 3)):
        QTest.mouseClick(entry, Qt.MouseButton.LeftButton, pos=entry.cell(index, player).center().toPoint())
    referee.click("Record")
    assert totals(referee) == (-600, 100, 50, 50)
    referee.type("<Up>\n*1\n")
    assert totals(referee) == (-800, 100, 50, 50)
    referee.type("12130\n")
    assert "Match over: 丙 wins" in referee.words and stays_whole(referee)
    referee.type("10\n")
    assert "would not count" in referee.words
    assert [row[:3] for row in workbook(referee)["Standings"].iter_rows(5, 8, values_only=True)][-1] == (4, "甲", -1000)
    referee.type("<Ctrl+Z><Ctrl+Z>")
    assert not referee.snapshot.over and "transformer" in printed(referee)


@pytest.mark.parametrize(
    ("game", "names", "first", "later", "final"),
    [
        ("baifen-forty", "甲\n乙\n", "135\n", "40\n", (4, 4)),
        ("baifen-fixed-partners", "甲\n乙\n", "28020\n", "210000*\n", (7, 1)),
        ("baifen-open-friend", "\n" * 4, "127030\n", "127035\n", (1, 1, 7, 7)),
        ("baifen-secret-friend", "\n" * 4, "138030+10\n", "1380-\n", (1, 7, 1, 7)),
        ("baifen-called-friend", "\n" * 4, "40600\n", "41600\n", (7, 0, 0, 8)),
        ("baifen-three-players", "\n" * 3, "39015\n", "39010\n", (1, 1, 7)),
    ],
)
def test_baifen_in_each_form(referee, game, names, first, later, final):
    sit_down(referee, game, names)
    referee.type(first + later * 7)
    assert (totals(referee), referee.snapshot.over) == (final, True)
    assert stays_whole(referee) and "the attackers have" in printed(referee)


def test_a_bid_of_55_is_refused_and_kept(referee):
    sheet = sit_down(referee, "baifen-fixed-partners", "\n\n")
    referee.type("155\n")
    assert "55 cannot be" in referee.words and sheet.deal_line.entry.bid.text() == "55"


def test_zheng_shangyou_with_a_change_of_rules_and_of_a_player(referee):
    sit_down(referee, "shangyou", "甲\n乙\n丙\n丁\n戊\n", players=5)
    referee.type("315<Backspace>25\n")
    assert "丁 pays tribute to 丙, and leads" in referee.words
    referee.click("Rules"), referee.click("All settings")
    referee.page.scoring.settings["tributes"].setFocus()
    referee.type("<Down>")
    with referee.answering("约定\n"):
        referee.click("Review and apply…")
    referee.click("Players")
    referee.type("己\n")
    referee.click("Score sheet")
    assert "丁 and 戊 pay tribute to 丙 and 己" in referee.words
    referee.type("3124\n" * 5)
    assert totals(referee) == (6, 0, 12, 0, 0) and final_places(referee.snapshot)[0].number == 3
    assert workbook(referee).sheetnames == ["Standings", "Score sheet", "Corrections", "Rules"]


def test_an_event_in_gong_zhu_ranks_by_score_difference_and_ends_in_a_knock_out(referee):
    listed = document(4, planned_rounds=1) | {"game": "gongzhu-pairs"}
    listed["stages"].append({"system": "knockout", "size": 2})
    referee.open(from_document(listed))
    referee.type("<Ctrl+Return><Ctrl+Return>1\n-1050\n-320\n/2\n10\n10\n/<Ctrl+Return><Ctrl+Return>")
    assert [(row.number, row.level_diff) for row in referee.snapshot.standings(0)] == [
        (3, 1600),
        (2, 730),
        (1, -730),
        (4, -1600),
    ]
    referee.type("1\n200\n200\n2\n")
    assert [place.number for place in final_places(referee.snapshot)] == [2, 3, 1, 4]
    referee.click("Rounds")
    with referee.answering("录反了\n"):
        referee.type("<PgUp>1\n-1050\n-300\n")
    referee.click("Standings"), referee.click("Swiss")
    assert cells(referee.page.table)[1][-3:] == ["1-0-0", "2", "+750"] and stays_whole(referee)
    seen = printed(referee) + " ".join(
        str(value) for sheet in workbook(referee) for row in sheet.values for value in row
    )
    for page in referee.screen.sidebar.links:
        referee.window.open_event.go(page)
        seen += words_in(referee.window)
    assert "Score diff." in seen and "level" not in seen.lower()


def test_removing_the_first_deal_after_a_mend_leaves_the_other_deals_their_dealers(referee):
    sit_down(referee, "baifen-forty", "\n\n")
    referee.type("135\n20\n20\n20\n<Up><Up><Up><Up>\n45\n")
    assert [deal.dealer for deal in referee.snapshot.match(1, 1).match.entries] == [1, 2, 4, 2]
    referee.type("<Up><Up><Up><Up><Del>")
    assert totals(referee) == (0, 3)


def test_a_finishing_order_is_mended_by_typing_it_again_and_long_names_go_by_number(referee):
    sit_down(referee, "shangyou", "很长的名字" * 6 + "\n乙\n丙\n丁\n")
    referee.type("123\n<Up>\n421\n")
    assert totals(referee) == (0, 1, 0, 2)
    assert cells(referee.page.sheet.deals)[0][1] == "丁 +2 → 乙 +1 → No. 1 → 丙"
    assert "No. 1: " + "很长的名字" * 6 in printed(referee)


def test_a_card_taken_back_is_forgotten_and_a_switch_of_theme_keeps_the_rest(referee):
    sit_down(referee, "gongzhu")
    referee.type("1234<Backspace>0")
    referee.window.switch_theme()
    referee.type("\n")
    assert totals(referee) == (-100, 100, 400, 0)


def test_a_game_s_short_name_takes_settings_and_a_bye_may_be_worth_hundreds():
    event = from_document(document(3, bye_diff=500) | {"game": {"name": "gongzhu-pairs", "target": 800}})
    assert (event.game.partners, event.game.target, event.stages[0].bye_diff) == (True, 800, 500)
