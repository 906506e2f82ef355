"""What every paper says of a draw by lot, of a crossing and of a best of three."""

import pytest
from msgspec.structs import replace

from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import render
from referee_app.reports.render.plain_text import as_plain_text
from referee_app.reports.selection import PRINTOUTS, Scope, printouts_on_offer, web_reports, workbook_reports
from tests.reports.events import entered, play

GROUPS = {"system": "round_robin", "groups": 2, "advance": 2}
CROSSING = {"system": "knockout", "crossing": True}


def words_of(reports):
    said = []
    for report in reports:
        said.append(as_plain_text(report, "en"))
        if report.bracket:
            said += [
                render(part, "en") for line in report.bracket.lines for part in (line.seeded, line.name, line.score)
            ]
    return "\n".join(said)


def paper(now, name):
    return words_of(PRINTOUTS[name].make(now, Scope()))


def everything(now):
    papers = [paper(now, name) for name in printouts_on_offer(now)]
    return "\n".join([*papers, words_of(web_reports(now)), words_of(workbook_reports(now))])


@pytest.mark.parametrize("pairing", ["tree", "in_order", "redrawn"])
def test_a_draw_by_lot_has_no_seeds_on_any_paper(pairing):
    before = entered(6, {"system": "knockout", "pairing": pairing})
    for now in (before, play(before, "8:2"), play(before, "8:2", "8:2", "8:2")):
        assert [line for line in everything(now).splitlines() if "seed" in line.lower()] == []


def test_a_knock_out_that_is_drawn_afresh_does_not_name_the_seeds_of_the_stage_before():
    before = entered(4, {"system": "swiss", "planned_rounds": 1}, {"system": "knockout", "pairing": "redrawn"})
    for now in (before, play(before, ["8:2", "5:2"], None)):
        assert "Seed" not in paper(now, "bracket")


def test_seeds_that_were_earned_are_named():
    after_a_swiss = entered(4, {"system": "swiss", "planned_rounds": 1}, {"system": "knockout"})
    assert "Seed 1\n队1" in paper(play(after_a_swiss, ["8:2", "5:2"], None), "bracket")
    by_the_season = Snapshot(replace(entered(4, {"system": "knockout"}).event, seeded=True))
    assert "Seed 1\n队1" in paper(by_the_season, "bracket") and "is seeded" in paper(by_the_season, "regulations")


@pytest.mark.parametrize("team_of", [0, 2])
def test_a_crossing_is_shown_before_and_after_the_groups(team_of):
    before = entered(4, GROUPS, CROSSING, team_of=team_of)
    first_named_win = ["8:2", "5:2"]
    if team_of:
        first_named_win = ["8:2", "2:3", "5:2", "2:3"]
    after_groups = play(before, first_named_win)
    in_play = play(after_groups, first_named_win)
    for now in (before, after_groups, in_play):
        assert "A1 v B2" in paper(now, "schedule")
        for name in ("bracket", "booklet"):
            assert {"A1", "B2", "B1", "A2"} <= set(paper(now, name).split()) and "Seed" not in paper(now, name)
    for shown in (paper(in_play, "pairings"), paper(in_play, "results"), words_of(web_reports(in_play))):
        assert "A1 v B2" in shown and "B1 v A2" in shown
    assert "A1 v B2" not in paper(play(in_play, None), "results")


@pytest.mark.parametrize("team_of", [0, 2])
def test_a_best_of_three_shows_its_score_in_games(team_of):
    first_wins = ["8:2", "2:8"][: team_of or 1]
    now = entered(2, {"system": "knockout", "best_of": 3}, team_of=team_of)
    for results in (first_wins, [result[::-1] for result in first_wins], first_wins):
        now = play(now, results)
    for shown in (paper(now, "results"), paper(now, "schedule"), words_of(workbook_reports(now))):
        assert "Games 2–1" in shown
    assert "Games 1–0" in words_of(PRINTOUTS["results"].make(now, Scope(round=1)))
    assert "by 2–1 in games" in paper(now, "notice")
    assert "\n2 (" in paper(now, "bracket") and "\n2 (" in words_of(web_reports(now))


@pytest.mark.parametrize(("pairs", "cycles"), [(5, 1), (6, 2)])
def test_the_schedule_gives_a_round_robin_in_full(pairs, cycles):
    (schedule,) = PRINTOUTS["schedule"].make(entered(pairs, {"system": "round_robin", "cycles": cycles}), Scope())
    meetings = [frozenset(row[2:4]) for row in schedule.tables[-1].rows if isinstance(row[1], int)]
    assert len(meetings) == cycles * len(set(meetings)) == cycles * pairs * (pairs - 1) // 2
