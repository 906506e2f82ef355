"""A club night's sheets: four single players who make two sides, and tables of individuals that differ in size."""

import pytest

from referee_app.desk.running.attendance import bring_back
from referee_app.event.as_json.document import from_document
from referee_app.event.snapshot import Snapshot
from tests.invented import table_of_individuals
from tests.ui.driver import words_in


def open_table(referee, event):
    referee.open(event)
    referee.window.open_event.go("rounds")
    referee.type("1\n")
    return referee.page.sheet


def test_both_partners_are_named_and_each_seat_has_its_player(referee):
    sheet = open_table(referee, table_of_individuals("tractor", 4))
    referee.type("-")
    referee.click("牌手2 / 牌手4")
    assert "牌手2 / 牌手4 did not come" in sheet.result_line.preview.text()
    referee.type("<Esc>1\n<F3>")
    referee.click("牌手3")
    referee.type("40\n")
    assert referee.snapshot.match(1, 1).match.first_dealer == "S"


@pytest.mark.parametrize(("leaving", "out"), [(("S",), {3}), (("N", "S"), {1, 3}), ((), set())])
def test_a_disqualification_puts_out_only_whom_the_referee_names(referee, leaving, out):
    open_table(referee, table_of_individuals("tractor", 4))

    def disqualify(dialog):
        dialog.reason.setText("signals")
        dialog.approved_by.setText("Chief")
        dialog.accept()
        assert "Say who leaves" in words_in(dialog)
        dialog.who_leaves.put(leaving)
        dialog.accept()

    with referee.answering(disqualify):
        referee.type("/4")
    assert set(referee.snapshot.expelled) == out
    assert referee.snapshot.match(1, 1).outcome.winner == "ew"


def test_bringing_one_partner_back_leaves_the_other_out():
    both_out = Snapshot(table_of_individuals("tractor", 4, deals=[{"disqualify": "ew"}]))
    assert set(both_out.expelled) == {2, 4}
    assert set(Snapshot(bring_back(both_out, 2).event).expelled) == {4}


def test_tables_of_zheng_shangyou_differ_in_size(referee):
    entrants = [{"number": n, "lot": n, "name": f"牌手{n}"} for n in range(1, 15)]
    tables = [{"seats": [1, 2, 3]}, {"seats": list(range(4, 15))}]
    stage = {"system": "mixer", "planned_rounds": 2, "rounds": [{"matches": tables}]}
    sheet = open_table(
        referee, from_document({"format": 3, "game": "shangyou", "entrants": entrants, "stages": [stage]})
    )
    referee.type("11\n4\n7")
    assert sheet.result_line.preview.text() == "牌手1 11, 牌手3 7, 牌手2 4 · 牌手1 wins"
    referee.type("\n2\n<F3>-098765432\n")
    assert referee.snapshot.match(1, 1).figures == (11, 4, 7)
    assert referee.snapshot.match(1, 2).match.entries[0].order == tuple(range(11, 0, -1))


def test_gong_zhu_takes_scores_below_zero_and_refuses_what_is_no_number(referee):
    sheet = open_table(referee, table_of_individuals("gongzhu", 4))
    referee.type("-1000\n200\nx\n-50\n")
    assert "not a whole number" in sheet.result_line.preview.text()
    assert referee.snapshot.match(1, 1).outcome is None
    referee.type("0\n\n")
    assert referee.snapshot.match(1, 1).figures == (-1000, 200, 0, -50)


def test_half_typed_scores_wait_at_their_table(referee):
    entrants = [{"number": n, "lot": n, "name": f"牌手{n}"} for n in range(1, 9)]
    tables = [{"seats": [1, 2, 3, 4]}, {"seats": [5, 6, 7, 8]}]
    stage = {"system": "mixer", "planned_rounds": 2, "rounds": [{"matches": tables}]}
    game = "baifen-secret-friend"
    sheet = open_table(referee, from_document({"format": 3, "game": game, "entrants": entrants, "stages": [stage]}))
    referee.type("3\n5")
    sheet.show_match(1, 2)
    assert sheet.result_line.typed_figures == (None,) * 4
    sheet.show_match(1, 1)
    assert sheet.result_line.typed_figures == (3, 5, None, None)
