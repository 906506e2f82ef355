"""Formal papers on the page, curly quotes in English, and awards given by hand in the window."""

from dataclasses import replace

import pytest
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QWidget

from referee_app.event.model import SpecialAward
from referee_app.reports.handouts.issuing import formal_paper, numbered_heading
from referee_app.reports.prose import Attachment, Closing, Contents, Paragraph, title_lines
from referee_app.reports.report import Report
from referee_app.ui.kit.paper.layout import lay_out
from referee_app.ui.kit.paper.marks import TextMark, ems_of
from referee_app.values.tables import Column, Table
from tests.reports.handouts.test_after_play import SPECIAL, finished, paper
from tests.ui.organiser import organiser as organiser
from tests.ui.paper.test_handing_in import said
from tests.ui.test_hall import hall as hall


def test_an_attachment_begins_a_page_and_headings_are_numbered_in_the_papers_language(application):
    report = formal_paper("冬季杯", "规程", [numbered_heading(12, "其他"), Paragraph("正文"), Attachment("报名表")])
    first, second = lay_out([report], "zh")
    assert said(first) == ["冬季杯", "规程", "十二、其他", "正文", "— 1 —"]
    assert said(second) == ["附件", "报名表", "— 2 —"]
    assert "12. 其他" in said(lay_out([report], "en")[0])


@pytest.mark.parametrize("lines", range(20, 30))
def test_the_closing_never_has_a_page_to_itself(application, lines):
    report = formal_paper("冬季杯", "简讯", [*[Paragraph("正文")] * lines, Closing(["校工会", "今天"], ["裁判长："])])
    pages = [said(page) for page in lay_out([report], "zh")]
    assert {"正文", "校工会", "今天"} <= set(pages[-1])
    assert sum(page.count("正文") for page in pages) == lines


def test_the_contents_give_the_page_on_which_each_part_begins(application):
    cover = replace(formal_paper("冬季杯", "秩序册", []), cover=True)
    contents = formal_paper("冬季杯", "目录", [Contents()])
    parts = [formal_paper("冬季杯", "长", [Paragraph("正文")] * 40), formal_paper("冬季杯", "短", [])]
    pages = lay_out([cover, contents, *parts], "zh")
    assert said(pages[1])[2:6] == ["长", "3", "短", "5"] and "短" in said(pages[4])


def test_a_long_title_is_broken_between_phrases():
    title = "东海理工大学2026年第十二届教职工“迎新杯”扑克牌拖拉机比赛"
    assert title_lines(title) == ["东海理工大学2026年第十二届", "教职工“迎新杯”扑克牌拖拉机比赛"]


def test_the_notice_has_one_size_of_type_for_its_tables(application):
    (page,) = lay_out([paper("notice", finished(special_awards=SPECIAL, unit_ranking="places"))], "zh")
    assert {mark.size for mark in page.marks if isinstance(mark, TextMark)} == {22, 14, 12}


def test_on_paper_curly_quotes_are_narrow_in_english_only(application):
    assert ems_of("“Bob’s” “银杏队” won", False) < ems_of("Bobs 银杏队 won", False) + 5 * 0.45
    assert ems_of("点击“Print”即可", False) == pytest.approx(ems_of("点击Print即可", False) + 2, abs=0.1)


@pytest.mark.parametrize("first", ["en", "zh"])
def test_in_the_window_curly_quotes_are_narrow_in_english_only(application, referee, first):
    def fonts_in_sight():
        """Name the language whose quotes each visible widget has."""
        referee.settle()
        found = set()
        for widget in referee.window.findChildren(QWidget):
            if widget.isVisible():
                ems = QFontMetricsF(widget.font()).horizontalAdvance("“") / widget.fontInfo().pixelSize()
                found.add("en" if ems < 0.6 else "zh")
        return found

    second = "zh" if first == "en" else "en"
    # When the app starts, it has no style sheet yet, and may have the other language's font.
    for language in (second, first):
        referee.quit()
        application.setStyleSheet("")
        referee.start(language)
    assert fonts_in_sight() == {first}
    referee.open(finished().event)
    assert fonts_in_sight() == {first}
    referee.window.switch_language()
    assert fonts_in_sight() == {second}


def test_an_award_is_given_by_hand_beside_the_tiers(organiser):
    referee = organiser.referee
    referee.open(finished().event)
    organiser.click("规则", "奖项")
    assert "获奖者" not in referee.words
    organiser.click("添加单项奖")
    organiser.fill("第 1 个单项奖 · 奖品", "锦旗")
    organiser.fill("第 1 个单项奖 · 获奖者", "图书馆")
    assert referee.snapshot.event.special_awards == (SpecialAward("优秀组织奖", "图书馆", "锦旗"),)
    organiser.click("删除：第 1 个单项奖")
    assert referee.snapshot.event.special_awards == ()


def test_the_prize_giving_begins_with_the_awards_given_by_hand(referee, hall):
    referee.open(finished(special_awards=SPECIAL).event)
    referee.click("Projector"), referee.click("Prize-giving"), referee.click("Next page")
    assert {"优秀组织奖", "锦旗", "图书馆"} <= set(hall.wall)


@pytest.mark.parametrize("rows", range(12, 21))
def test_the_foot_of_a_receipt_has_a_row_above_it(application, rows):
    table = Table([Column("姓名", "text"), Column("签名", "box")], [["张三", ""]] * rows)
    foot = [*[Paragraph("合计", "line")] * 4, Closing(["校工会", "今天"], ["经办人："])]
    pages = [said(page) for page in lay_out([formal_paper("冬季杯", "签领表", [table, *foot])], "zh")]
    assert {"张三", "校工会"} <= set(pages[-1])
    assert sum(page.count("张三") for page in pages) == rows


def test_a_very_long_surname_is_not_broken(application):
    columns = [Column("Player", "text", strong=True), *(Column(f"Event {n}") for n in range(16))]
    rows = [[name, *[100] * 16] for name in ["Ann Featherstonehaugh", *["Bo Li"] * 20]]
    pages = lay_out([Report("Club", "Season table", "", [Table(columns, rows)])], "en")
    assert any("Featherstonehaugh" in line for mark in pages[0].marks for line in getattr(mark, "lines", ()))
