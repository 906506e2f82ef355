"""The notice, receipt, news report and certificates, with awards given by hand and for several divisions."""

import docx
import pytest
from msgspec.structs import replace

from referee_app.event.model import Award, Certificates, SpecialAward
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import render
from referee_app.language.refusal import Refusal
from referee_app.play.entrants import Entrant, players_named
from referee_app.reports.prose import BLANK
from referee_app.reports.render.word import write_word
from referee_app.reports.selection import PRINTOUTS, printouts_on_offer, workbook_reports
from tests.reports.events import entered, play, shown

PAPERS = ("notice", "certificates", "prize_receipt", "news")
SPECIAL = (
    SpecialAward("优秀组织奖", "图书馆", "锦旗"),
    SpecialAward("最佳牌风奖", "李4"),
    SpecialAward("最佳牌风奖", "银杏3队"),
    SpecialAward("尚未评出"),
)


def finished(**changes):
    pairs = tuple(
        Entrant(n, f"银杏{n}队", unit, lot=n, players=players_named([f"张{n}", f"李{n}"]))
        for n, unit in enumerate(["财务处", "图书馆"] * 2, 1)
    )
    usual = {
        "entrants": pairs,
        "name": "冬季杯",
        "organiser": "校工会",
        "date": "2026-12-06",
        "awards": (Award("一等奖", 1, "电饭煲"), Award("二等奖", 1)),
    }
    event = entered(4, {"system": "knockout", "third_place": False}).event
    return play(Snapshot(replace(event, **usual | changes)), "8:2", "8:2")


def paper(name, *divisions):
    (report,) = PRINTOUTS[name].make_for_all(divisions)
    return report


def prose(report, language="zh"):
    return [render(words, language) for words in report.prose]


def test_the_notice_lists_awards_given_by_hand_once_they_have_a_winner():
    _, special = paper("notice", finished(special_awards=SPECIAL)).all_tables
    assert shown(special) == [
        ["优秀组织奖", "图书馆", "", "", "锦旗"],
        ["最佳牌风奖", "李4", "", "图书馆", ""],
        ["最佳牌风奖", "银杏3队", "张3, 李3", "财务处", ""],
    ]


def test_the_notice_has_no_column_for_players_who_are_not_named():
    nameless = tuple(Entrant(n, f"银杏{n}队", lot=n) for n in range(1, 5))
    (table,) = paper("notice", finished(entrants=nameless)).all_tables
    assert [render(column.title, "zh") for column in table.columns] == ["奖项", "名次", "队名", "奖品"]


def test_the_receipt_has_a_line_for_each_player_and_adds_the_prizes_up():
    receipt = paper("prize_receipt", finished(special_awards=SPECIAL[:2]))
    assert shown(receipt.all_tables[0]) == [
        ["1", "一等奖", "张1", "财务处", "电饭煲", ""],
        ["2", "一等奖", "李1", "财务处", "电饭煲", ""],
        ["3", "二等奖", "张2", "图书馆", BLANK, ""],
        ["4", "二等奖", "李2", "图书馆", BLANK, ""],
        ["5", "优秀组织奖", BLANK, "图书馆", "锦旗", ""],
        ["6", "最佳牌风奖", "李4", "图书馆", BLANK, ""],
    ]
    assert prose(receipt)[0] == "合计 6 人次。其中：电饭煲（2 人次）、锦旗（1 人次）。"


def test_both_players_sign_even_if_their_names_are_not_known():
    nameless = tuple(Entrant(n, f"银杏{n}队", lot=n) for n in range(1, 5))
    rows = shown(paper("prize_receipt", finished(entrants=nameless)).all_tables[0])
    assert [row[2] for row in rows] == [f"银杏1队 {BLANK}"] * 2 + [f"银杏2队 {BLANK}"] * 2


def test_the_news_tells_what_is_known_and_leaves_a_blank_for_the_rest():
    opening, how, winners, special, *closing = prose(paper("news", finished(special_awards=SPECIAL[:1])))
    assert (
        opening == f"2026年12月6日，由校工会主办的冬季杯在{BLANK}举行。来自 2 个单位的 4 支队伍、8 名选手参加了比赛。"
    )
    assert "淘汰赛" in how and "2 轮" in how
    assert winners == "财务处的银杏1队（张1、李1）获得一等奖。图书馆的银杏2队（张2、李2）获得二等奖。"
    assert special.endswith("图书馆获得优秀组织奖。")
    assert closing == ["校工会", "2026年12月6日"]


def test_the_news_counts_no_players_or_units_that_it_does_not_know():
    nameless = tuple(Entrant(n, f"银杏{n}队", f"单位{n}" if n > 1 else "", lot=n) for n in range(1, 5))
    assert prose(paper("news", finished(entrants=nameless)), "en")[0].endswith("In all, 4 pairs took part.")


def test_divisions_share_one_paper_and_a_unit_is_honoured_once():
    men = finished(division="男子组", organiser="", special_awards=SPECIAL[:1])
    women = finished(division="女子组", special_awards=SPECIAL[:1])
    notice = paper("notice", men, women)
    assert prose(notice)[:3] == ["本次比赛已圆满结束，共有 8 支队伍参赛。现将获奖名单公告如下。", "男子组", "女子组"]
    assert prose(notice)[-2] == "校工会" and len(notice.all_tables[2].rows) == 1
    divisions = [row[1] for row in shown(paper("prize_receipt", men, women).all_tables[0])]
    assert divisions == ["男子组"] * 4 + ["女子组"] * 4 + [""]
    assert len(paper("certificates", men, women).certificates) == 5


def test_the_workbook_has_the_awards_given_by_hand():
    names = [render(report.name, "en") for report in workbook_reports(finished(special_awards=SPECIAL))]
    assert names[:2] == ["Final places", "Special awards"]


@pytest.mark.parametrize("name", PAPERS)
def test_where_nobody_has_a_place_no_paper_is_offered_and_the_refusal_says_why(name):
    over = play(entered(2, {"system": "swiss", "planned_rounds": 1}), "both")
    assert over.over and name not in printouts_on_offer(over)
    with pytest.raises(Refusal, match="Nobody has a place"):
        paper(name, over)


def test_word_sets_a_formal_paper_in_named_styles(tmp_path):
    write_word([paper("notice", finished())], "zh", tmp_path / "notice.docx")
    document = docx.Document(tmp_path / "notice.docx")
    styles = [paragraph.style.name for paragraph in document.paragraphs]
    assert styles == ["Title", "Body Text", "Signature", "Closing", "Closing"]
    assert all(run.font.size is None for paragraph in document.paragraphs for run in paragraph.runs)


@pytest.mark.parametrize("border", [True, False])
def test_word_has_a_page_for_each_certificate(tmp_path, border):
    over = finished(special_awards=SPECIAL[:1], certificates=Certificates(border=border))
    write_word([paper("certificates", over)], "zh", tmp_path / "certificates.docx")
    document = docx.Document(tmp_path / "certificates.docx")
    winners = [paragraph.text for paragraph in document.paragraphs if paragraph.style.name == "Certificate Winner"]
    assert winners == ["张1、李1", "张2、李2", "图书馆"]
    assert ("pgBorders" in document.element.xml) == border
