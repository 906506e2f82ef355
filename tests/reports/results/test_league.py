from datetime import date

from referee_app.desk.running.league import set_due_days
from referee_app.desk.scoring.scores import AtTable
from referee_app.games.known import GAMES
from referee_app.games.results import Result
from referee_app.language.i18n import render
from referee_app.reports.audience import for_the_hall
from referee_app.reports.results.league import crosstable_report, reminder, to_play_report
from referee_app.reports.results.standings import standings_report
from referee_app.reports.results.why import why_above
from referee_app.reports.selection import PRINTOUTS, Scope, printouts_on_offer
from tests.desk.playing import after, begun, paired
from tests.leagues import league, unpublished, with_results


def shown(table):
    return [[column.show(cell, "en") for column, cell in zip(table.columns, row, strict=True)] for row in table.rows]


def test_a_square_has_every_result_of_its_two_and_nothing_for_a_match_to_come():
    now = with_results(league(3, cycles=2), (3, 1, "9:5"), (3, 1, "4:6"), (3, 2, "3:2"))
    report = crosstable_report(now)
    assert render(report.status, "en") == "Provisional: 3 of 6 played"
    assert shown(report.tables[0])[:2] == [
        ["1", "3", "队3", "3", "4", "+3", "╲", "W 9:5 / L 4:6", "W 3:2"],
        ["2", "1", "队1", "2", "2", "−2", "L 5:9 / W 6:4", "╲", ""],
    ]
    brief = standings_report(now).tables[0].essentials()
    assert "Played" in [render(column.title, "en") for column in brief.columns]


def test_why_says_that_two_have_played_different_numbers_of_matches():
    now = with_results(league(4), (1, 2, "9:5"), (1, 3, "9:5"))
    assert "队1 has played 2 and 队4 0" in render(why_above(now, now.league, 1, 4).verdict, "en")


def test_what_is_left_is_listed_with_its_due_days():
    now = with_results(league(3), (1, 2, "9:5"))
    now = after(set_due_days(now, {1: date(2020, 1, 1), 3: date(2999, 1, 1)}))
    assert shown(to_play_report(now).tables[0]) == [
        ["1", "队2", "队3", "2020-01-01", "Overdue"],
        ["3", "队3", "队1", "2999-01-01", ""],
    ]
    assert render(reminder(now, now.league, date(2020, 1, 1)), "en").startswith("测试杯 · 2 matches are still to play")


def test_a_league_has_no_paper_for_a_hall():
    now = league(4)
    offered = printouts_on_offer(now)
    assert {"league", "to_play", "slips", "schedule"} <= set(offered)
    assert {"round", "pairings", "by_pair", "table_cards"}.isdisjoint(offered)
    for name in ("schedule", "booklet", "rules"):
        words = []
        for report in PRINTOUTS[name].make(now, Scope()):
            words += [render(each, "en") for each in (*report.prose, *report.notes)]
            for table in report.tables:
                words += [render(column.title, "en") for column in table.columns]
                words += [cell for row in shown(table) for cell in row]
        assert "minutes" not in " ".join(words).lower()


def test_in_duplicate_every_unfinished_round_keeps_its_scores_from_the_hall():
    now = paired(begun(4, unpublished(4).event.stages[0], team_size=2, game=GAMES["duplicate"]))
    now = after(AtTable(now, 1, 1).enter_result(Result((100, 50))))
    assert now.match(1, 1).outcome
    assert for_the_hall(now).match(1, 1).outcome is None
