import pytest

from referee_app.desk.running.pair_seats import PairSeats
from referee_app.desk.running.rounds import pair_round
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import render
from referee_app.reports.results.rounds import results_report
from referee_app.reports.selection import PRINTOUTS, Scope, printouts_on_offer, stages_for, web_reports
from tests.invented import played, snapshot
from tests.reports.events import entered, play


@pytest.mark.parametrize(
    ("stage", "sheet"), [({"system": "round_robin", "groups": 2}, "standings"), ({"system": "knockout"}, "bracket")]
)
def test_a_draw_that_is_still_a_draft_is_in_no_shared_document(stage, sheet):
    before = snapshot(8, **stage)
    seats = PairSeats(Snapshot(pair_round(before).event), 1)
    seats.swap(1, 2)
    drafted = Snapshot(seats.change().event)
    assert drafted.stages[0].draw != before.stages[0].draw
    assert web_reports(drafted) == web_reports(before)
    assert PRINTOUTS[sheet].make(drafted, Scope()) == PRINTOUTS[sheet].make(before, Scope())


def test_each_printout_is_offered_once_it_has_something_to_show():
    before = entered(2, {"system": "swiss", "planned_rounds": 1})
    at_first = {"schedule", "booklet", "table_cards", "check_in", "rules", "blank_slips", "pairs"}
    in_play = at_first | {
        "round",
        "pairings",
        "by_pair",
        "slips",
        "results",
        "sheet",
        "standings",
        "deals",
        "penalties",
    }
    assert at_first <= set(printouts_on_offer(before)) and "results" not in printouts_on_offer(before)
    assert in_play <= set(printouts_on_offer(play(before, None)))
    at_the_end = set(printouts_on_offer(play(before, "8:2"))) - set(printouts_on_offer(play(before, None)))
    assert at_the_end >= {"places", "notice", "certificates"}


def test_a_printout_about_a_stage_lists_the_likeliest_stage_first():
    stages = [{"system": "knockout", "stop_after": 1}, {"system": "round_robin"}, {"system": "knockout", "size": 2}]
    now = play(entered(8, *stages), "8:2", "8:2")
    assert [stage.index for stage in stages_for(now, "standings")] == [1, 0]
    assert [stage.index for stage in stages_for(now, "bracket")] == [2, 0]
    assert [stage.index for stage in stages_for(now, "schedule")] == [0, 1, 2]


def test_the_short_form_of_the_results_tells_forfeits_from_missing_results():
    matches = [played(1, 2, "5:5"), played(3, 4, "ns"), played(5, 6, "both"), played(7, 8)]
    rows = results_report(snapshot(8, [matches])).tables[0].essentials().rows
    assert [render(row[-1], "en") for row in rows] == ["Draw", "E-W, by forfeit", "FF", "…"]
