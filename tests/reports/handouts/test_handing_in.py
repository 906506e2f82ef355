"""The notice, certificates, table cards, schedule and booklet."""

from datetime import time
from itertools import cycle

import docx
import pytest
from msgspec.structs import replace

from referee_app.event.model import Award, Certificates
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import render
from referee_app.language.refusal import Refusal
from referee_app.play.entrants import Entrant, players_named
from referee_app.reports.handouts.certificates import check_blanks
from referee_app.reports.render.word import write_word
from referee_app.reports.selection import PRINTOUTS, Scope
from tests.reports.events import entered, play, shown

TIERS = (Award("一等奖", 1, "保温杯"), Award("二等奖", 1), Award("三等奖", 2))


def with_(snapshot, **changes):
    return Snapshot(replace(snapshot.event, **changes))


def made(name, snapshot, **scope):
    return PRINTOUTS[name].make(snapshot, Scope(**scope))


@pytest.fixture
def before():
    units = cycle(["财务处", "图书馆"])
    pairs = tuple(
        Entrant(n, f"银杏{n}队", next(units), lot=n, players=players_named([f"张{n}", f"李{n}"])) for n in range(1, 9)
    )
    knockout = entered(8, {"system": "knockout", "third_place": False})
    return with_(knockout, entrants=pairs, name="冬季杯", organiser="校工会", date="2026-12-06", awards=TIERS)


@pytest.fixture
def over(before):
    return play(before, "8:2", "8:2", "8:2")


def test_the_notice_has_the_prize_on_every_row_and_closes_with_the_organiser_and_the_date(over):
    (notice,) = made("notice", over)
    (table,) = notice.all_tables
    assert shown(table)[0] == ["一等奖", "1", "银杏1队", "张1, 李1", "财务处", "保温杯"]
    assert [row[:2] for row in shown(table)[1:]] == [["二等奖", "2"], ["三等奖", "3"], ["三等奖", "3"]]
    assert [render(line, "zh") for line in notice.body[-1].lines] == ["校工会", "2026年12月6日"]


def test_the_notice_has_a_unit_ranking_only_once_a_method_is_chosen(over):
    assert len(made("notice", with_(over, unit_ranking="places"))[0].all_tables) == 2
    assert len(made("notice", with_(over, awards=()))[0].all_tables[0].rows) == 8


@pytest.mark.parametrize(("pairs", "named"), [(40, 20), (52, 26)])
def test_a_notice_without_tiers_never_parts_those_who_share_a_place(pairs, named):
    """Every winner shares the first place and every loser the next, and a page holds 24."""
    over = play(entered(pairs, {"system": "swiss", "planned_rounds": 1, "prizes": 0}), "8:2")
    (notice,) = made("notice", over)
    assert len(notice.all_tables[0].rows) == named
    assert render(notice.prose[0], "en").endswith("The leading places are as follows.")


def test_an_event_without_prizes_has_no_certificates():
    over = play(entered(4, {"system": "swiss", "planned_rounds": 1, "prizes": 0}), ["8:2", "5:2"])
    with pytest.raises(Refusal, match="No place has a prize"):
        made("certificates", over)


def test_a_certificate_for_each_pair_or_for_each_player(over):
    def of(snapshot):
        (report,) = made("certificates", snapshot)
        rows = []
        for certificate in report.certificates:
            rows.append([render(part, "zh") for part in (certificate.winner, certificate.home, certificate.body)])
        return rows

    assert len(of(over)) == 4
    assert of(over)[0] == ["张1、李1", "财务处 · 银杏1队", "在冬季杯中荣获\n一等奖\n特发此状，以资鼓励。"]
    own_wording = Certificates("{姓名}: ｛名次｝ {Prize} {unit}", each_player=True)
    assert [body for *_, body in of(with_(over, certificates=own_wording))][:2] == [
        "张1: 第 1 名 保温杯 财务处",
        "李1: 第 1 名 保温杯 财务处",
    ]
    assert [body.splitlines()[1] for *_, body in of(with_(over, awards=()))] == ["冠军", "亚军", "季军", "季军"]


def test_a_name_that_looks_like_a_blank_stays_a_name_and_an_unknown_blank_is_refused(over):
    (report,) = made("certificates", with_(over, name="{奖项}杯"))
    assert "在{奖项}杯中" in render(report.certificates[0].body, "zh")
    with pytest.raises(Refusal, match=r"There is no blank “\{日期\}”"):
        check_blanks("于{日期}")


def test_nothing_is_awarded_before_the_end(before):
    with pytest.raises(Refusal, match="once the last round"):
        made("certificates", play(before, "8:2"))


def test_table_cards_start_at_the_first_table_and_include_a_fixed_one(before):
    first, *rest = before.event.entrants
    moved = with_(before, first_table=11, entrants=(replace(first, fixed_table=30), *rest))
    assert made("table_cards", moved)[0].cards == [11, 12, 13, 30]


def test_the_schedule_times_every_round_and_lists_the_tables_that_are_known():
    swiss = entered(8, {"system": "swiss", "planned_rounds": 2}, {"system": "knockout", "size": 4, "minutes": 30})
    times, known = made("schedule", play(with_(swiss, start_time=time(9)), "8:2"))[0].tables
    assert [row[0] for row in shown(times)] == ["09:00–09:50", "10:00–10:50", "11:00–11:30", "11:40–12:10"]
    assert [row[0] for row in shown(known)] == ["1"] * 4
    assert len(made("schedule", entered(8, {"system": "round_robin"}))[0].tables[1].rows) == 28


def test_the_booklet_has_its_parts_in_order_and_empty_crosstables():
    groups = entered(8, {"system": "round_robin", "groups": 2}, {"system": "knockout", "size": 4})
    parts = made("booklet", play(groups, "8:2"))
    names = ["Booklet", "Contents", "Committee and referees", "Regulations", "Timetable", "Those taking part"]
    names += ["Group stage: Schedule", "Group stage: Crosstable", "Knock-out: Bracket"]
    assert [render(part.name, "en") for part in parts] == names
    assert [cell.strip() for cell in shown(parts[7].tables[1])[0][2:]] == ["╲", *[""] * 6]


@pytest.mark.parametrize("name", ["notice", "booklet"])
def test_word_gets_the_same_words_and_users_text_stays_text(over, tmp_path, name):
    first, *rest = over.event.entrants
    odd = with_(over, entrants=(replace(first, name="<w:b/>&\x07队"), *rest))
    path = tmp_path / "out.docx"
    write_word(made(name, odd), "zh", path)
    document = docx.Document(path)
    prose = "\n".join(paragraph.text for paragraph in document.paragraphs)
    cells = {cell.text for table in document.tables for row in table.rows for cell in row.cells}
    assert "冬季杯" in prose and "校工会" in prose and {"<w:b/>&\ufffd队", "张1、李1"} <= cells
