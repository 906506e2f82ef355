"""A result that names its winner and has no levels is a played match, in every format."""

import pytest

from referee_app.desk.scoring.scores import AtTable
from referee_app.event.as_json.document import from_document, to_document
from referee_app.event.as_json.summary import event_summary
from referee_app.event.snapshot import Snapshot
from referee_app.formats.swiss.settings import Swiss
from referee_app.games.known import game_named
from referee_app.games.results import Result
from referee_app.games.tractor.entries import Disqualification
from referee_app.language.refusal import Refusal
from referee_app.reports.render.plain_text import as_plain_text
from referee_app.reports.selection import workbook_reports
from tests.desk.playing import after, begun, paired
from tests.invented import played, snapshot

NS_WON = {"winner": "ns"}


def standings(now):
    return {row.number: (row.points, row.level_diff) for row in now.standings(0)}


@pytest.mark.parametrize("system", ["swiss", "round_robin", "knockout"])
def test_it_gives_a_wins_points_and_no_difference_and_is_no_forfeit(system):
    now = snapshot(2, [[played(1, 2, result=NS_WON)]], system=system, forfeit_points=1, forfeit_diff=3)
    assert standings(now) == {1: (2, 0), 2: (0, 0)}
    assert [record.kind for record in now.current.records.values()] == ["win", "loss"]
    assert now.current.begun
    match = event_summary(now, "en")["stages"][0]["rounds"][0]["matches"][0]
    assert match["result"] == {"levels": None, "winner": "ns"}
    assert to_document(now.event)["stages"][0]["rounds"][0]["matches"][0]["result"] == NS_WON
    papers = "\n".join(as_plain_text(report, "en") for report in workbook_reports(now))
    assert "队1 wins" in papers
    assert "2:2" not in papers
    assert "did not come" not in papers


@pytest.mark.parametrize(("points", "flags"), [(0, []), (300, ["deals_disagree"])])
def test_deals_added_later_raise_a_flag_only_if_they_give_another_winner(points, flags):
    now = snapshot(2, [[played(1, 2, result=NS_WON, first_dealer="N", deals=[{"points": points}])]])
    assert list(now.match(1, 1).flags) == flags
    assert standings(now) == {1: (2, 0), 2: (0, 0)}


def test_a_disqualification_afterwards_turns_it_round():
    now = snapshot(2, [[played(1, 2, result=NS_WON)]])
    now = after(AtTable(now, 1, 1).add_entry(Disqualification("ns", reason="signals")))
    assert (now.match(1, 1).winner, now.match(1, 1).flags) == (2, {})


@pytest.mark.parametrize(("team_score", "points"), [("tables", [2, 0]), ("level_diff", [1, 1])])
def test_at_a_teams_table_it_is_a_table_won_by_no_levels(team_score, points):
    now = paired(begun(2, Swiss(team_score=team_score), team_size=2))
    for table, side in ((1, "ns"), (2, "ew")):
        now = after(AtTable(now, 1, table).enter_result(Result(winner=side)))
    assert standings(now) == {1: (points[0], 0), 2: (points[1], 0)}


def test_both_partners_of_a_club_nights_side_have_won():
    entrants = [{"number": n, "name": f"牌手{n}"} for n in range(1, 5)]
    stage = {"system": "mixer", "rounds": [{"matches": [{"seats": [1, 2, 3, 4], "result": {"winner": "ew"}}]}]}
    now = Snapshot(from_document({"format": 3, "rules": "standard-2", "entrants": entrants, "stages": [stage]}))
    assert standings(now) == {1: (0, 0), 2: (2, 0), 3: (0, 0), 4: (2, 0)}


@pytest.mark.parametrize("result", [{}, {"winner": "ns", "forfeit": "ew"}])
def test_a_result_says_one_thing(result):
    with pytest.raises(Refusal, match="only the winner, or a forfeit"):
        snapshot(2, [[played(1, 2, result=result)]])


def test_duplicate_needs_more_than_a_tables_winner():
    now = paired(begun(2, Swiss(), team_size=2, game=game_named("duplicate")))
    with pytest.raises(Refusal, match="two tables are compared"):
        AtTable(now, 1, 1).enter_result(Result(winner="ns"))
