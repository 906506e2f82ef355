import pytest

from referee_app.games.tractor.reference import topics
from referee_app.language.i18n import render
from referee_app.reports.render.plain_text import as_plain_text
from referee_app.reports.results.bracket import bracket_report
from referee_app.reports.selection import PRINTOUTS, Scope, workbook_reports
from tests.invented import played, snapshot

SEMIS = [played(1, 4, "A+:2"), played(2, 3, "ns")]
FINISHED = [SEMIS, [played(1, 3, "2:8"), played(2, 4, "8:2")]]


def knock_out(rounds, **more):
    return snapshot(4, rounds, system="knockout", third_place=True, **more)


def printed(now, sheet, language="zh"):
    return "\n".join(as_plain_text(report, language) for report in PRINTOUTS[sheet].make(now, Scope()))


def test_chinese_sheets_have_the_players_words():
    words = "\n".join(as_plain_text(report, "zh") for report in workbook_reports(knock_out(FINISHED)))
    words += printed(knock_out(FINISHED), "standings")
    assert "过A" in words and "对方弃权" in words and "A+" not in words
    assert "最终成绩" in words and "轮后最终成绩" not in words


@pytest.mark.parametrize("sheet", ["pairings", "by_pair"])
def test_a_knock_out_s_pairings_give_neither_seeds_nor_points(sheet):
    words = printed(knock_out([SEMIS]), sheet)
    assert "编号" in words and "种子" not in words and "积分" not in words


@pytest.mark.parametrize("rules", ["tournament-3", {"equal_levels": "holder"}])
def test_a_knock_out_s_rules_speak_of_no_draw(rules):
    now = knock_out([], rules=rules)
    words = printed(now, "rules") + "".join(
        render(topic.words, "zh") for topic in topics(now.game.rules, draws=now.allows_draws)
    )
    assert "平局" not in words and "平级" in words
    assert "平局" in printed(snapshot(4), "rules")


def test_the_bracket_gives_titles_not_seeds_to_the_first_three():
    lines = bracket_report(knock_out(FINISHED)).bracket.lines
    titled = [line for line in lines if "军" in render(line.name, "zh")]
    assert {render(line.name, "zh") for line in titled} == {"冠军 · 队3", "亚军 · 队1", "季军 · 队2"}
    assert not any(line.number or line.seeded for line in titled)


def test_final_results_say_what_is_not_settled():
    fine = {"number": 1, "side": "ns", "kind": "throw", "cards": 2, "level": "2", "trump": "S"}
    now = snapshot(2, [[played(1, 2, "8:2", fines=[fine])]], planned_rounds=1)
    for sheet in ("standings", "notice"):
        (report,) = PRINTOUTS[sheet].make(now, Scope())
        assert any(
            "Not yet settled. Round 1, table 1: A fine" in render(note, "en") for note in (*report.notes, *report.prose)
        )
