"""The regulations and the booklet, for a plain event and for divisions."""

import pytest
from msgspec.structs import replace

from referee_app.event.arrangements import Regulations
from referee_app.event.model import Award
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import render
from referee_app.play.entrants import Person
from referee_app.reports.handouts.booklet import booklet_reports
from referee_app.reports.handouts.by_unit import by_unit_table
from referee_app.reports.handouts.regulations import regulations_report
from referee_app.reports.prose import BLANK, Heading
from tests.reports.events import entered, shown

ROUND_ROBIN = {"system": "round_robin"}


def changed(snapshot, **details):
    return Snapshot(replace(snapshot.event, **details))


def said(report, language="en"):
    return "\n".join(render(words, language) for words in report.prose)


def test_before_anyone_has_signed_up_they_have_the_usual_headings_and_blanks():
    report = regulations_report([changed(entered(4, ROUND_ROBIN), entrants=(), organiser="", venue="")])
    assert [render(block.words, "zh") for block in report.body if isinstance(block, Heading)] == [
        "一、主办单位",
        "二、比赛时间和地点",
        "三、参赛资格",
        "四、报名办法",
        "五、竞赛办法",
        "六、比赛规则",
        "七、录取名次与奖励",
        "八、其他事项",
    ]
    assert f"The venue is {BLANK}." in said(report)
    assert f"Send it to: {BLANK}" in said(report)
    assert "09:00" not in said(report)


def test_what_was_given_leaves_no_blank_outside_the_form():
    given = Regulations("文体部", "全体会员", "发给{王}老师", "2027-01-08", "自带水杯\n\n提前签到", "2026-12-15")
    awards = (Award("一等奖", 1, "电饭煲"), Award("二等奖", 2))
    event = changed(entered(4, ROUND_ROBIN), regulations=given, awards=awards, organiser="校工会", venue="礼堂")
    regulations, _ = said(regulations_report([changed(event, date="2027-01-15")]), "zh").split("\n附件\n")
    assert "_" not in regulations
    for words in (
        "二、承办单位\n文体部",
        "2027年1月8日",
        "发给{王}老师",
        "自带水杯\n提前签到",
        "第 2 至 3 名获二等奖。",
    ):
        assert words in regulations
    assert regulations.endswith("校工会\n2026年12月15日")


def test_divisions_say_once_what_they_share_and_apart_what_they_do_not():
    first = changed(entered(4, ROUND_ROBIN), division="Staff", venue="")
    second = changed(entered(8, {"system": "knockout"}), division="Retired", venue="The hall")
    text = said(regulations_report([first, second]))
    assert text.count("Entry is by pairs") == 1
    assert "The divisions are Staff and Retired." in text
    assert "The venue is The hall." in text
    assert "Staff: Round robin" in text and "Retired: Knock-out" in text


@pytest.mark.parametrize("language", ["zh", "en"])
def test_divisions_share_one_booklet_with_a_draw_for_each(language):
    divisions = [changed(entered(4, ROUND_ROBIN), division=name) for name in ("A", "B")]
    parts = booklet_reports(divisions)
    names = [render(part.entry, language) for part in parts]
    assert len(set(names)) == len(names) == 10
    assert [name[0] for name in names[6:]] == ["A", "A", "B", "B"]
    assert len(parts[4].all_tables) == 1
    assert not [part for part in parts if "不采用" in said(part, "zh")]


def test_each_unit_has_its_leader_and_reserves_and_nobody_is_lost():
    now = entered(3, ROUND_ROBIN)
    pairs = [replace(pair, unit=unit) for pair, unit in zip(now.event.entrants, ["财务处", "", "财务处"], strict=True)]
    leaders = (Person("王领", "财务处"), Person("赵领", "图书馆"))
    reserves = (Person("孙一", "财务处"), Person("孙二", "财务处"), Person("孙三"))
    assert shown(by_unit_table(changed(now, entrants=tuple(pairs), leaders=leaders, reserves=reserves)), "zh") == [
        ["财务处", "王领", "1", "队1", "甲1、乙1", "孙一、孙二"],
        ["", "", "3", "队3", "甲3、乙3", ""],
        ["图书馆", "赵领", "", "", "", ""],
        ["", "", "2", "队2", "甲2、乙2", "孙三"],
    ]
