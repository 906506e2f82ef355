"""Who played stays as it was: after a substitute, in a pair of three, and at a table of individuals."""

import pytest

from referee_app.desk.people.entrants import edit_pair
from referee_app.desk.people.substitutes import substitute, take_over
from referee_app.desk.scoring.effects import effects
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.as_json.document import from_document, to_document
from referee_app.event.search import find_pairs
from referee_app.event.snapshot import Snapshot
from referee_app.games.results import Result
from referee_app.language.refusal import Refusal
from referee_app.reports.selection import PRINTOUTS, Scope, printouts_on_offer
from referee_app.ui.kit.paper.layout import lay_out
from referee_app.ui.kit.paper.marks import TextMark
from tests.invented import document, played
from tests.ui.driver import cells
from tests.ui.entry.test_games import sit_down
from tests.ui.whole_events.test_event_day import from_menu


def two_rounds(referee):
    listed = document(2, [[played(1, 2, "8:5")], [played(1, 2)]])
    listed["entrants"][0]["name"] = "甲1 / 乙1"
    referee.open(from_document(listed))
    return referee.window.open_event


def on_paper(referee, number):
    reports = PRINTOUTS["sheet"].make(referee.snapshot, Scope(round=number, table=1))
    return " ".join(
        " ".join(mark.lines) for page in lay_out(reports, "en") for mark in page.marks if isinstance(mark, TextMark)
    )


def on_screen(referee, number):
    referee.window.open_event.go("rounds", number, 1)
    return referee.page.sheet.board.accessibleName()


def test_a_substitute_leaves_earlier_rounds_alone_and_a_mended_spelling_reaches_back(referee):
    opened = two_rounds(referee)
    opened.do(substitute(referee.snapshot, 1, 1, "替补", 2))
    opened.do(edit_pair(referee.snapshot, 1, "甲1 / 替补", ["贾1", "替补"], ""))
    for shown in (on_screen, on_paper):
        assert "贾1 / 乙1" in shown(referee, 1) and "替补" not in shown(referee, 1)
        assert "贾1 / 替补" in shown(referee, 2) and "乙1" not in shown(referee, 2)
    assert from_document(to_document(referee.snapshot.event)) == referee.snapshot.event


def test_a_pair_of_three_records_who_sat_and_a_pair_of_two_is_not_asked(referee):
    two_rounds(referee)
    choices = referee.page.sheet.heading.sitters.choices
    assert not any(choice.isVisible() for choice in choices.values())
    referee.click("Pairs")
    referee.page.table.selectRow(0)
    with referee.answering("丙1\n"):
        from_menu(referee, "This pair", "Three or four")
    referee.click("Rounds")
    assert [choice.isVisible() for choice in choices.values()] == [True, False]
    choices["ns"].setFocus()
    referee.type("<End>")
    assert "乙1 / 丙1" in on_screen(referee, 2) and "甲1" not in on_paper(referee, 2)
    assert "甲1 / 乙1" in on_paper(referee, 1) and "丙1" not in on_paper(referee, 1)
    with pytest.raises(Refusal, match="乙1 played in round 1"):
        edit_pair(referee.snapshot, 1, "", ["甲1", "", "丙1"], "")
    assert from_document(to_document(referee.snapshot.event)) == referee.snapshot.event


def test_whoever_takes_over_a_place_is_named_only_in_later_deals(referee):
    sit_down(referee, "shangyou")
    referee.type("123\n")
    referee.click("Players")
    with referee.answering("\t戊\n"):
        referee.click("Someone takes over…")
    referee.click("Score sheet")
    referee.type("123\n")
    assert [row[1][0] for row in cells(referee.page.sheet.deals)] == ["甲", "戊"]
    with pytest.raises(Refusal, match="already"):
        take_over(referee.snapshot, 1, "乙")
    assert "甲 +2" in on_paper(referee, 1) and "戊 +2" in on_paper(referee, 1)


def test_nothing_about_an_earlier_round_names_the_substitute(referee):
    opened = two_rounds(referee)
    opened.do(substitute(referee.snapshot, 1, 1, "替补", 2))
    now = referee.snapshot
    for name, printout in PRINTOUTS.items():
        if "round" in printout.asks and name in printouts_on_offer(now):
            assert "替补" not in repr(printout.make(now, Scope(round=1))), name
    change = AtTable(now, 1, 1).enter_result(Result(("9", "2")))
    assert "替补" not in repr(effects(now, Snapshot(change.event))[0])
    opened.go("rounds", 1, 1)
    referee.type("<F4>")
    assert "乙1" in referee.page.table.currentText()
    assert [pair.number for pair in find_pairs(now.event.entrants, "乙1")] == [1]
    with pytest.raises(Refusal, match="joins only in round 2"):
        substitute(now, 1, 1, "更早", 1)


def test_a_new_round_seats_the_two_who_sat_last(referee):
    listed = document(2, [[played(1, 2, "8:5", sat=[[2, 3], []])]])
    listed["entrants"][0]["players"].append("丙1")
    referee.open(from_document(listed))
    referee.type("<Ctrl+Return><Ctrl+Return>")
    match = referee.snapshot.match(2, 1).match
    assert (match.sat_for(1), match.sat_for(2)) == ((2, 3), ())
