"""What goes wrong on the day, put right from the window."""

import sys

import openpyxl
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from referee_app.desk.files.opening import read_event
from referee_app.system.progress import Cancelled
from referee_app.ui.kit.opened import correction
from referee_app.ui.kit.widgets.waiting import off_thread
from tests.invented import event, played
from tests.ui.driver import cells, file_named, from_menu, seats

SURVEY = """序号,您的姓名,搭档,部门,电话
1,张伟,李娜,财务处,13800000001
2,张 伟,陈静,财务,13800000002
3,王喆、欧阳雪,,图书馆,13800000003
4,李娜,张伟,财务处,13800000004
5,刘洋,赵玥,图书馆,13800000005
6,曾明,何静,后勤处,13800000006
7,马丽,孙强,后勤处,13800000007
备注：周五截止
"""


def test_from_the_survey_to_a_late_pair(referee):
    path = referee.open(event(0))
    (survey := referee.folder / "问卷.csv").write_text(SURVEY, encoding="gb18030")

    def review(preview):
        assert [choice.get() for choice in preview.source.grid.roles.values()] == [
            "number",
            "player",
            "player",
            "unit",
            "ignore",
        ]
        assert [bool(row[-1]) for row in cells(preview.table)] == [False, True, False, True, False, False, False]
        referee.click("Next to check")
        assert preview.table.row == 1
        referee.click("Leave out 1 repeat")
        referee.click("Import 6 pairs")

    with referee.answering(file_named(survey), review):
        referee.type("<Ctrl+I>")
    assert [pair.unit for pair in referee.snapshot.event.entrants[:2]] == ["财务处", "财务处"]
    assert b"1380000" not in path.read_bytes()
    referee.type("<Ctrl+Z>")
    assert referee.snapshot.entrants == {}
    referee.type("<Ctrl+Y>")

    referee.click("Check-in")
    referee.type("ln\n2\noyx\n刘\nzm\nzm\n")
    assert "5 of 6 checked in" in referee.words
    referee.type("hj")
    with referee.answering("<Down>\t何平\n"):
        from_menu(referee, "This pair", "Substitute")
    assert referee.snapshot.entrant(5).names == ("曾明", "何平")
    referee.type("<Ctrl+F>4")
    with referee.answering("1\n"):
        from_menu(referee, "This pair", "Fixed table")
    referee.type("<Ctrl+F><Esc>")

    referee.click("Lots")
    referee.pick(referee.page.table, 0)
    referee.type("\n1\n1\n")
    assert "already has lot 1" in referee.words
    referee.type("2\n3\n4\n5\n<Ctrl+Return>")
    assert seats(referee) == ({1: (3, 4), 2: (1, 2)}, [5])
    assert "Not checked in, so not seated: 马丽 / 孙强" in referee.words
    referee.pick(referee.page.seating.table, 1, 5)
    referee.pick(referee.page.seating.table, 2, 1)
    referee.click("Apply")
    referee.type("<Ctrl+Return>1\n85\n<Ctrl+1>")

    referee.pick(referee.page.table, 5)
    with referee.answering("\n"):
        referee.click("Let this late pair in…")
    assert seats(referee) == ({1: (3, 4), 2: (1, 5), 3: (2, 6)}, [])


def test_pasting_and_changing_a_guessed_column(referee):
    referee.open(event(0))
    QApplication.clipboard().setText("甲队\t张伟\t李娜\t一组\n乙队\t王喆\t陈静\t二组\n")

    def review(preview):
        preview.source.grid.roles[3].setFocus()
        referee.type("<Home>")
        referee.pick(preview.table, 1)
        referee.click("Import 1 pair")

    with referee.answering(review):
        referee.type("<Ctrl+V>")
    assert [(pair.name, pair.unit) for pair in referee.snapshot.event.entrants] == [("甲队", "")]


def test_the_template_is_saved_filled_in_and_dropped(referee, qtbot):
    referee.open(event(0))
    with referee.answering(file_named(path := referee.folder / "报名.xlsx")):
        from_menu(referee, "Import a list", "template")
    book = openpyxl.load_workbook(path)
    book.active["C5"], book.active["D5"] = "张伟", "李娜"
    book.save(path)
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(path))])
    with referee.answering("\n"):
        drop = QDropEvent(
            QPointF(), Qt.DropAction.CopyAction, dropped, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        )
        referee.window.dropEvent(drop)
        qtbot.waitUntil(lambda: bool(referee.snapshot.entrants))
    assert referee.snapshot.name(1) == "张伟 / 李娜"


def test_one_pair_leaves_one_misses_a_round_and_a_round_is_dropped(referee):
    referee.open(event(6, [[played(1, 2, "8:2"), played(3, 4, "5:3"), played(5, 6, "4:3")]]))
    referee.type("<Ctrl+1><Down>")
    from_menu(referee, "This pair", "Withdraw")
    referee.type("<Down>")
    with referee.answering(" \n"):
        from_menu(referee, "This pair", "Misses rounds")
    referee.type("<Ctrl+Return>")
    assert seats(referee) == ({1: (3, 5), 2: (6, 4)}, [])
    from_menu(referee, "More", "Drop round 4")
    referee.type("<Ctrl+1><Down><Up>")
    from_menu(referee, "This pair", "Bring back")
    assert (referee.snapshot.planned_rounds, 1 in referee.snapshot.draft.records) == (3, True)


@pytest.mark.parametrize(
    ("keys", "tables"), [("录反了\n", {1: (1, 3), 2: (4, 2)}), ("录反了<Shift+Backtab> \n", {1: (2, 3), 2: (4, 1)})]
)
def test_a_published_round_is_paired_again_only_if_the_referee_says_so(referee, keys, tables):
    referee.open(event(4, [[played(1, 2, "8:2"), played(3, 4, "5:3")], [played(1, 3), played(4, 2)]]))
    with referee.answering(keys):
        referee.type("<PgUp>1\n28\n")
    assert seats(referee)[0] == tables
    referee.click("History")
    assert cells(referee.page.table)[0][2:5] == ["8:2 · 队1 wins", "2:8 · 队2 wins", "录反了"]
    with referee.answering(file_named(referee.folder / "out.xlsx")):
        referee.type("<Ctrl+E>")
    assert openpyxl.load_workbook(referee.folder / "out.xlsx")["Corrections"]["E5"].value == "录反了"


def test_a_correction_cancelled_while_it_is_worked_out_changes_nothing(referee, monkeypatch):
    def cancel(done):
        raise Cancelled

    path = referee.open(event(4, [[played(1, 2, "8:2"), played(3, 4, "5:3")], [played(1, 3), played(4, 2)]]))
    before = referee.snapshot.event
    monkeypatch.setattr(correction, "off_thread", lambda tick, work: work(cancel))
    with referee.answering():
        referee.type("<PgUp>1\n28\n")
    assert referee.snapshot.event == read_event(path) == before
    monkeypatch.setattr(correction, "off_thread", off_thread)
    with referee.answering("录反了\n"):
        referee.type("\n")
    assert referee.snapshot.event.corrections[0].reason == "录反了"


def test_restoring_from_history_and_from_a_damaged_file(referee):
    path = referee.open(event(4))
    referee.type("<Ctrl+Return><Ctrl+Return>1\n85\n")
    entered = referee.snapshot.event
    referee.click("History")
    referee.click("Backups")
    with referee.answering("\n"):
        referee.type("<Home><Space>\n")
    assert referee.snapshot.rounds == []
    referee.type("<Ctrl+Z><Ctrl+W>")

    path.write_bytes(damaged := path.read_bytes()[:5000])
    with referee.answering("\n") as seen:
        referee.window.open_path(path)
    assert "damaged" in seen[0]
    assert (referee.snapshot.event, path.read_bytes()) == (entered, damaged)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be deleted")
def test_with_the_file_gone_the_typing_is_kept_and_work_goes_on_in_a_copy(referee):
    path = referee.open(event(4, [[played(1, 2, "8:2"), played(3, 4)]]))
    path.unlink()
    referee.type("2\n53\n")
    assert "not saved yet" in referee.words
    with referee.answering(file_named(copy := referee.folder / "copy.tractor")):
        from_menu(referee, "Export", "Save a copy")
    referee.type("\n")
    assert [match.result.finals for match in read_event(copy).stages[0].rounds[0].matches] == [("8", "2"), ("5", "3")]
