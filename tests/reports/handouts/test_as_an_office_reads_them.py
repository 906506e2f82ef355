"""What a union's office would send back: a wrong day, a gap in a table, a booklet with results in it."""

import pytest
from msgspec.structs import replace

from referee_app.event.arrangements import NewDay, Timetable
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import render
from referee_app.reports.handouts.booklet import booklet_reports
from referee_app.reports.handouts.by_unit import by_unit_table
from tests.reports.events import entered, play, shown
from tests.reports.handouts.test_after_play import finished, paper, prose

TWO_DAYS = Timetable(days=(NewDay(1),))


def test_an_event_of_two_days_is_reported_with_both_and_signed_on_the_last():
    event = finished(timetable=TWO_DAYS, date="2026-12-31")
    assert prose(paper("news", event))[0].startswith("2026年12月31日至2027年1月1日，")
    assert "日期：2026年12月31日至2027年1月1日" in prose(booklet_reports([event])[0])
    for name in ("notice", "prize_receipt", "news"):
        assert prose(paper(name, event))[-1] == "2027年1月1日"
    assert render(paper("certificates", event).certificates[0].closing[-1], "zh") == "2027年1月1日"


def test_a_last_day_that_cannot_be_counted_is_left_blank():
    event = finished(timetable=TWO_DAYS, date="元旦假期")
    assert prose(paper("news", event))[0].startswith("元旦假期，")
    assert "__" in prose(paper("notice", event))[-1]


def test_the_notice_leaves_no_gap_where_a_name_holds_the_unit_or_the_players():
    first, second, *others = finished().event.entrants
    entrants = (replace(first, name="财务处一队"), replace(second, name="张2 / 李2"), *others)
    (table,) = paper("notice", finished(entrants=entrants)).all_tables
    assert [row[2:5] for row in shown(table)] == [
        ["财务处一队", "张1, 李1", "财务处"],
        ["张2 / 李2", "张2, 李2", "图书馆"],
    ]


def test_a_division_is_named_in_brackets_and_a_shared_game_once():
    divisions = finished(division="在职组"), finished(division="退休组")
    assert "在冬季杯（在职组）中荣获" in render(paper("certificates", *divisions).certificates[0].body, "zh")
    assert "".join(prose(paper("news", *divisions))).count("项目为拖拉机") == 1


def test_no_division_has_its_format_under_the_heading_of_another():
    two_stages = entered(8, {"system": "swiss"}, {"system": "knockout", "size": 4}).event
    divisions = Snapshot(replace(two_stages, division="在职组")), finished(division="退休组")
    lines = prose(paper("regulations", *divisions))
    section = lines[lines.index("五、竞赛办法") : lines.index("六、比赛规则")]
    assert [line[:9] for line in section[1:3]] == ["（在职组）", "第 1 阶段（积分"]
    assert "（退休组）" in section


def test_the_receipt_has_its_three_signatures_in_two_lines():
    signed = [line for line in prose(paper("prize_receipt", finished())) if "人：" in line]
    assert [line.count("人：") for line in signed] == [2, 1]


@pytest.mark.parametrize(
    "stages",
    [
        [{"system": "knockout"}],
        [{"system": "round_robin", "groups": 2, "advance": 2}, {"system": "knockout", "crossing": True}],
    ],
)
def test_the_booklet_is_the_same_once_play_has_begun(stages):
    def draws(snapshot):
        *chapters, last = booklet_reports([snapshot])
        bracket = [(line.name, line.score, line.won, line.seeded) for line in last.bracket.lines]
        return [chapter.tables for chapter in chapters], bracket

    before = entered(8, *stages)
    assert draws(play(before, ["8:2", "7:3", "9:4", "6:2"])) == draws(before)


def test_the_booklet_names_the_players_of_every_pair_if_it_does_of_any():
    first, *others = finished().event.entrants
    entrants = (replace(first, name="张1 / 李1"), *others)
    assert shown(by_unit_table(finished(entrants=entrants)))[0][-2:] == ["张1 / 李1", "张1, 李1"]


def test_a_final_alone_is_said_to_be_the_best_of_three():
    event = entered(8, {"system": "knockout", "best_of": 3, "best_of_from": 2})
    assert "。决赛采用三局两胜制。" in "".join(prose(paper("regulations", event)))


def test_two_days_of_one_month_name_it_once():
    news = paper("news", finished(timetable=TWO_DAYS))
    assert prose(news)[0].startswith("2026年12月6日至7日，")
    assert "on 6–7 December 2026." in prose(news, "en")[0]


def test_a_list_in_running_text_ends_with_and():
    divisions = [finished(division=name) for name in ("Staff", "Retired", "Students")]
    assert "The divisions were Staff, Retired and Students." in " ".join(prose(paper("news", *divisions), "en"))
    assert "The divisions are Staff, Retired and Students." in prose(paper("regulations", *divisions), "en")
