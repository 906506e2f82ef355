"""The web page's view for each pair and each team."""

from referee_app.desk.preparing.details import lone_table
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import render
from referee_app.reports.handouts.pair_views import pair_views
from tests.reports.events import entered, play, shown


def view_of(snapshot, kind, number):
    (view,) = [view for view in pair_views(snapshot) if (view.subject.kind, view.subject.number) == (kind, number)]
    return view


def position(view):
    return [render(line, "en") for line in view.prose]


def test_a_pair_sees_its_rank_its_result_and_the_table_that_it_is_now_at():
    now = play(entered(4, {"system": "round_robin"}), ["8:2", "3:2"], None)
    winner, loser = now.rounds[0].stored.matches[0].entrants
    view = view_of(now, "pair", winner)
    assert position(view) == ["Rank 1 · 2 pts · level difference +6"]
    first, second = shown(view.tables[0])
    assert first == ["1", "1", now.entrant(loser).name, "W 8:2", "+6", "2"]
    assert second[:2] == ["2", str(now.rounds[1].meeting_of[winner].table)]


def test_a_finished_knock_out_begins_with_the_final_place():
    now = play(entered(2, {"system": "knockout"}), "8:2")
    loser = now.rounds[0].stored.matches[0].pair("ew")
    assert position(view_of(now, "pair", loser))[0] == "Final place: 2"


def test_a_team_lists_its_pairs_and_each_pair_has_its_own_matches():
    now = play(entered(2, {"system": "round_robin"}, team_of=2), "8:2")
    assert [view.subject.kind for view in pair_views(now)] == ["team"] * 2 + ["pair"] * 4
    _, members = view_of(now, "team", 2).tables
    assert [row[0] for row in members.rows] == [3, 4]
    winner, loser = now.rounds[0].stored.matches[1].entrants
    assert shown(view_of(now, "pair", winner).tables[0]) == [["1", "2", now.entrant(loser).name, "W 8:2", "+6", "2"]]


def test_before_the_first_round_each_pair_has_a_view_without_a_rank():
    assert [position(view) for view in pair_views(entered(3, {"system": "swiss"}))] == [[], [], []]


def test_a_single_match_has_no_views():
    now = play(entered(2, {"system": "swiss"}), "8:2")
    assert pair_views(Snapshot(lone_table(now.game, "甲", "乙"))) == []
