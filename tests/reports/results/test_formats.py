"""Worked examples of what the stages, teams and duplicate print."""

import re
from itertools import pairwise

import openpyxl
import pytest

from referee_app.language.i18n import render
from referee_app.reports.handouts.schedule import schedule_report
from referee_app.reports.render.excel.sheet_layout import LANDSCAPE, PORTRAIT
from referee_app.reports.render.excel.workbook import write_workbook
from referee_app.reports.render.plain_text import as_plain_text
from referee_app.reports.render.tree_parts import sections
from referee_app.reports.results.boards import boards_report
from referee_app.reports.results.bracket import bracket_report
from referee_app.reports.results.pair_lists import check_in_report
from referee_app.reports.results.rounds import results_report
from referee_app.reports.results.score_sheets import sheet_report
from referee_app.reports.results.standings import standings_report
from referee_app.reports.results.teams import pair_standings_report, table_by_table
from referee_app.reports.results.why import why_above
from tests.reports.events import entered, notes, play, shown

SWISS = {"system": "swiss"}
ROBIN = {"system": "round_robin"}
KNOCKOUT = {"system": "knockout"}


def column_of(tree, index, part="name"):
    lines = sorted((line for line in tree.lines if line.column == index), key=lambda line: line.row)
    return [render(getattr(line, part), "en") for line in lines]


def titles(tree):
    return [render(title, "en") for title in tree.titles]


def why(now, a, b, stage=-1):
    return render(why_above(now, now.stages[stage], a, b).verdict, "en")


def test_the_schedule_before_play_is_what_is_then_paired():
    before = entered(5, ROBIN, team_of=3, first_table=11)
    planned = shown(schedule_report(before).tables[0])
    played = shown(schedule_report(play(before, *["4:2"] * 5)).tables[0])
    assert [row[:-1] for row in planned] == [row[:-1] for row in played]
    assert [row[1] for row in planned[:3]] == ["11–13", "14–16", "Bye"]
    assert played[0][-1] == "4:2"
    assert render(schedule_report(before).status, "en") == "Before play"


def test_each_bye_in_a_schedule_has_its_group():
    rows = shown(schedule_report(entered(6, ROBIN | {"groups": 2})).tables[0])
    assert sorted(row[2] for row in rows if row[:2] == ["1", "Bye"]) == ["Group A", "Group B"]


def test_a_knock_out_in_play_foretells_no_survivors():
    now = play(entered(8, KNOCKOUT | {"stop_after": 1}, ROBIN), ["5:2", None, None, None])
    assert {name for row in shown(schedule_report(now).tables[0]) for name in row[2:4]} == {f"Seed {n}" for n in "1234"}
    assert not standings_report(now, 0).tables[0].cuts


def test_a_crossing_before_play_has_places_and_no_seeds():
    now = entered(16, ROBIN | {"groups": 4}, KNOCKOUT | {"crossing": True, "third_place": True})
    tree = bracket_report(now).bracket
    assert column_of(tree, 0) == ["A1", "B2", "C1", "D2", "B1", "A2", "D1", "C2"]
    assert column_of(tree, 1) == [f"Winner of table {n}" for n in "1234"]
    assert column_of(tree, 2)[2:] == ["Loser of table 1", "Loser of table 2"]
    assert not any(line.number or line.seeded for line in tree.lines)


def test_a_knock_out_in_order_shows_its_bye_and_its_survivors():
    start = entered(5, KNOCKOUT | {"pairing": "in_order", "stop_after": 2})
    assert "Each later round is added" in notes(bracket_report(start))
    now = play(start, "5:2", "5:2")
    tree = bracket_report(now).bracket
    assert titles(tree)[-1] == "Unbeaten" and column_of(tree, 2) == ["队1", "队3"]
    assert dict(zip(column_of(tree, 1), column_of(tree, 1, "score"), strict=True))["队3"] == "Bye"
    assert why(now, 1, 3) == "队1 and 队3 share a rank: both are unbeaten."


def test_a_series_is_named_and_keeps_each_game_in_its_position():
    now = play(entered(8, KNOCKOUT | {"best_of": 3, "best_of_from": 4}), "5:2", ["ew", "5:2"], "6:3")
    tree = bracket_report(now).bracket
    assert titles(tree)[:3] == ["Quarter-finals", "Semi-finals · best of three", "Final · best of three"]
    assert column_of(tree, 1, "score")[:2] == ["2 (✓/6)", "0 (forfeit/3)"]


@pytest.fixture(scope="module")
def played_out():
    """The higher seed wins every match."""
    return play(entered(16, KNOCKOUT | {"play_out": 16}), *["5:2"] * 4)


def test_a_placing_tree_on_its_own_page_does_not_stand_under_the_final(played_out):
    main, *placing = sections(bracket_report(played_out).bracket, 40)
    assert "Final" in titles(main)
    assert {title for part in placing for title in titles(part)} == {"", "Final places"}


def test_the_workbook_s_pages_of_placing_trees_fit_the_paper(played_out, tmp_path):
    write_workbook([bracket_report(played_out)], "en", tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    ends = [3, *(page_break.id for page_break in sheet.row_breaks.brk), sheet.max_row]
    heading, *pages = (
        sum(sheet.row_dimensions[row + 1].height for row in range(start, end)) for start, end in pairwise([0, *ends])
    )
    paper = LANDSCAPE if sheet.page_setup.orientation == "landscape" else PORTRAIT
    assert 1 < len(pages) <= 4 and heading + max(pages) <= paper.height


@pytest.mark.parametrize(
    ("a", "b", "reason"),
    [
        (1, 2, "it won their match (Final)."),
        (5, 6, "it won their match (For places 5–6)."),
        (6, 7, "it won their match (For places 5–8)."),
        (4, 6, "it went on from the round that 队6 lost in (Quarter-finals)."),
    ],
)
def test_why_above_names_the_match_that_parted_them(played_out, a, b, reason):
    assert why(played_out, b, a) == f"队{a} is above 队{b}: {reason}"


def test_carried_points_are_exact_and_explained_round_by_round():
    first = SWISS | {"planned_rounds": 1, "match_points": [1, 0.5, 0], "level_points": 0.1}
    now = play(entered(4, first, first | {"size": 2, "carry": True}), ["9:2", "3:2"], "2:6")
    a, b = (row.number for row in now.standings(1))
    assert why(now, a, b).endswith("on match points: 2.5 against 1.3.")
    rows = shown(why_above(now, now.stages[1], a, b).table)
    assert [(row[2], row[4]) for row in rows] == [("1.1", "1.7"), ("1.4", "−0.4"), ("2.5", "1.3")]


def test_placing_groups_count_their_places_on():
    now = play(entered(6, ROBIN | {"groups": 2, "fill": "tiers"}), ["5:2"] * 2, ["7:2"] * 2, ["K:2"] * 2)
    places = [group + place for group, place, *_ in shown(standings_report(now).tables[0])]
    assert places == ["A1", "A2", "A3", "B4", "B5", "B6"]


def test_a_team_s_meeting_table_by_table():
    # Ash sits North-South at the first table and East-West at the second: 6 + 1 steps against 0 + 3.
    now = play(entered(2, SWISS, team_of=2), ["8:2", "5:3"])
    assert shown(table_by_table(now, 2)) == [
        ["1", "", "Birch", "L 3:7", "Ash", "−4", "0"],
        ["", "1", "队3", "2:8", "队1", "−6", ""],
        ["", "2", "队4", "5:3", "队2", "+2", ""],
    ]
    assert shown(results_report(now).tables[0]) == [["1, 2", "Ash", "7:3", "Birch", "+4", "Ash wins"]]
    assert [row[2] for row in shown(pair_standings_report(now).tables[0])] == ["队1", "队4", "队2", "队3"]
    assert "“Levels gained”, added up" in notes(results_report(now))
    assert shown(check_in_report(now).tables[0])[0][3] == shown(sheet_report(now, 1, 1).tables[0])[0][4] == "Ash"


def test_a_team_that_wins_by_forfeit_has_no_score():
    now = play(entered(2, SWISS, team_of=2), ["ew", "ns"])
    assert shown(table_by_table(now, 1))[0][3] == "FW"


def test_a_team_is_not_called_a_pair():
    now = play(entered(4, ROBIN | {"team_score": "tables"}, KNOCKOUT | {"size": 2}, team_of=2), ["5:2", "2:4"] * 2)
    for report in (standings_report(now), schedule_report(now), bracket_report(now)):
        assert not re.search(r"\bpairs?\b", as_plain_text(report, "en"), re.IGNORECASE)
    assert "the tables that it won" in notes(standings_report(now))


def test_level_teams_in_a_knock_out_show_their_score_while_the_referee_decides():
    now = play(entered(4, KNOCKOUT, team_of=2), ["5:2", "5:2", None, None])
    tree = bracket_report(now).bracket
    assert column_of(tree, 0, "score") == ["3", "3", "", ""]
    assert column_of(tree, 1) == ["Winner of tables 1–2", "Winner of tables 3–4"]
    assert shown(results_report(now).tables[0])[0][2] == "3:3"


@pytest.mark.parametrize(
    ("compare", "caption", "winner"), [("totals", "Ash 210:160 Birch", "Ash"), ("boards", "Ash 1:1 Birch", "–")]
)
def test_boards_side_by_side(compare, caption, winner):
    # East-West attack on the first board, and North-South on the second.
    now = play(entered(2, SWISS, team_of=2, compare=compare), [(100, 130), (80, 60)])
    (table,) = boards_report(now).tables
    assert render(table.caption, "en") == caption
    assert shown(table) == [
        ["1", "Birch", "100", "Ash", "80", "−20", "Birch"],
        ["2", "Ash", "130", "Birch", "60", "+70", "Ash"],
        ["In all", "", "", "", "", "+50", winner],
    ]


def test_boards_still_to_play_are_listed_and_a_forfeit_is_explained():
    report = boards_report(play(entered(2, SWISS, team_of=2, compare="totals"), [(100,), "ns"]))
    assert shown(report.tables[0]) == [["1", "Birch", "100", "Ash", "", "", ""], ["2", "Ash", "", "Birch", "", "", ""]]
    assert "Table 2: 队4 did not come" in notes(report)
