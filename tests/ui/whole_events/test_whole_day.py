"""A chief referee's day with 38 invented pairs, from the survey to the workbook, all in the window."""

import random

import openpyxl
import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QApplication

from referee_app.desk.files.opening import read_event
from referee_app.event.outcome import final_places, open_tie
from referee_app.ui.features.hall.projector import projector_of
from referee_app.ui.kit.paper.marks import TextMark
from tests.ui.driver import file_named, from_menu, saving_pdf, seats

SURNAMES, GIVEN = "赵钱孙周吴郑冯陈褚卫蒋沈韩杨朱秦许何吕施", "明华"


def survey():
    rows = [
        f"{SURNAMES[n // 2]}{GIVEN[n % 2]},{SURNAMES[n // 2]}小{GIVEN[n % 2]},{'图书馆' if n % 2 else '财务处'}"
        for n in range(36)
    ]
    rows += ["张伟、李娜,,财务", "张伟,王芳,图书馆", *rows[:3]]
    return "\n".join(["姓名,搭档,部门,手机", *(f"{row},138000000{n:02}" for n, row in enumerate(rows))])


class Day:
    def __init__(self, referee):
        self.referee, self.chance = referee, random.Random(4)

    def step(self, times=1):
        self.referee.type("<Ctrl+Return>" * times)

    def hand_in(self, but=()):
        """Slips come in any order."""
        tables = [table for table in self.referee.snapshot.current.missing if table not in but]
        for table in self.chance.sample(tables, len(tables)):
            self.referee.type(f"{table}\n{''.join(self.chance.sample('2345678', 2))}\n")

    def find(self, number):
        self.referee.click("Pairs")
        self.referee.type(f"<Ctrl+F>{number}")

    def save_pdf(self, name, opening):
        with self.referee.answering(*saving_pdf(self.referee, name)):
            self.referee.type(opening)
        return PdfReader(self.referee.folder / name).pages

    @property
    def wall(self):
        marks = projector_of(self.referee.window.open_event).marks
        return [" ".join(" ".join(mark.lines).split()) for mark in marks if isinstance(mark, TextMark)]


@pytest.fixture
def day(referee):
    return Day(referee)


def evening_and_check_in(referee, day):
    referee.type("<Ctrl+N>冬季杯")
    referee.click("Swiss, then knock-out")
    referee.click("Create event")
    (path := referee.folder / "问卷.csv").write_text(survey(), encoding="gb18030")
    with referee.answering(
        file_named(path), lambda _: (referee.click("Leave out 3 repeats"), referee.click("Import 38 pairs"))
    ):
        referee.type("<Ctrl+I>")
    assert {pair.unit for pair in referee.snapshot.event.entrants} == {"财务处", "图书馆"}
    referee.click("Check-in")
    referee.type("".join(f"{number}\n" for number in range(1, 37)) + "ln\n")
    day.find(2)
    with referee.answering("<Down>\t何平\n"):
        from_menu(referee, "This pair", "Substitute")
    day.find(4)
    with referee.answering("1\n"):
        from_menu(referee, "This pair", "Fixed table")


def round_one(referee, day):
    day.step()
    tables, (bye,) = seats(referee)
    # With the tests' usual lots, pair 4 plays. With other lots it draws the bye one time in 37.
    assert len(tables) == 18 and 4 in tables[1]
    (
        referee.pick(referee.page.seating.table, 2, 1),
        referee.pick(referee.page.seating.table, 3, 1),
        referee.click("Apply"),
    )
    day.step()
    assert len(day.save_pdf("round.pdf", "<Ctrl+P>")) == 2 + 9
    referee.type("<Ctrl+T>")
    tables = seats(referee)[0]
    day.find(38)
    with referee.answering("\n"):
        referee.click("Let this late pair in…")
    assert seats(referee) == ({**tables, 19: (bye, 38)}, [])
    referee.click("Rounds")
    assert len(day.save_pdf("slip.pdf", "19\n/6")) == 1
    referee.type("<Esc>7\n<F4>hAQQ\nhK\n\n\n<End>")
    referee.click("Record the fine of 20")
    referee.click("Rounds")
    day.hand_in(but=(5, 7))
    day.step()
    assert "tables 5, 7" in referee.notice and "5 7" in day.wall
    referee.type("5\n28\n7\n42\n")


def round_two(referee, day):
    day.step(2)
    referee.type("<PgUp>/7\n70n.\n")
    assert referee.snapshot.match(1, 7).sheet.rows[0].total == 50 and not list(referee.snapshot.all_flags())
    referee.type("\n5\n100n\n\n")
    assert [code for _, _, code, _ in referee.snapshot.all_flags()] == ["deals_disagree"]
    published = seats(referee)
    with referee.answering("录反了\n") as seen:
        referee.type("5\n<F2>82\n")
    assert seats(referee) == published and "Round 2 is published but not begun" in seen[0]
    referee.type("<PgDown>3\n-2\n")
    day.hand_in()
    day.find(9), from_menu(referee, "This pair", "Withdraw")
    day.find(11)
    with referee.answering(" \n"):
        from_menu(referee, "This pair", "Misses rounds")


def rounds_three_and_four(referee, day):
    day.step(2)
    assert not {9, 11} & referee.snapshot.current.records.keys()
    with referee.answering("\t传暗号\t周明\n"):
        referee.type("2\n/4")
    referee.type("<Esc>")
    assert referee.snapshot.match(3, 2).outcome.figures == (0, 5)
    day.hand_in()
    with referee.answering("\n"):
        from_menu(referee, "Export", "picture")
    assert QApplication.clipboard().image().width() >= 1200
    QApplication.clipboard().clear()
    with referee.answering(file_named(referee.folder / "usb.tractor")):
        from_menu(referee, "Export", "Save a copy")
    before, path = referee.snapshot.event, referee.window.open_event.desk.path
    referee.quit(), referee.start(), referee.window.open_path(path)
    assert referee.snapshot.event == before == read_event(referee.folder / "usb.tractor")
    day.step(2)
    day.hand_in()


def knock_out(referee, day):
    def settle_a_tie():
        if open_tie(referee.snapshot):
            with referee.answering(lambda dialog: (referee.click("Draw lots"), dialog.accept())):
                day.step()

    settle_a_tie()
    referee.click("Standings"), referee.pick(referee.page.table, 8)
    with referee.answering("\n") as seen:
        referee.click("Pair's card, and why…")
    assert " is above " in seen[0]
    swiss = [row.number for row in referee.snapshot.standings(0)]
    sixth = referee.snapshot.bracket_stage.draw.seeds[5]
    day.find(sixth)
    with referee.answering("\n"):
        from_menu(referee, "This pair", "Withdraw")
    settle_a_tie()
    day.step(2)
    assert sixth not in referee.snapshot.current.records
    assert [row.number for row in referee.snapshot.standings(0)] == swiss
    referee.type("1\n5525\n2\n82\n3\n82\n4\n82\n")
    quarter = referee.snapshot.match(5, 2).match
    day.step(2)
    with referee.answering("录反了\n"):
        referee.type("<PgUp>2\n28\n")
    assert (
        quarter.pair("ew") in referee.snapshot.current.records
        and quarter.pair("ns") not in referee.snapshot.current.records
    )
    referee.type("<PgDown>")
    day.hand_in(), day.step(2), day.hand_in()


def test_the_whole_day(referee, day):
    for part in (evening_and_check_in, round_one, round_two, rounds_three_and_four, knock_out):
        part(referee, day)
    champion = referee.snapshot.name(final_places(referee.snapshot)[0].number)
    assert referee.page.banner.name.text() == champion
    assert "Round 1, table 5: The deals give" in referee.page.loose_end.text()
    assert "notice" in day.save_pdf("notice.pdf", "<Ctrl+P>")[0].extract_text().split()
    # A folder of that name stands in for a workbook that another program holds open.
    held = referee.folder / "成绩.xlsx"

    def choose_the_held_file(dialog):
        file_named(held)(dialog)
        held.mkdir()

    with referee.answering(
        lambda _: referee.click("Carry on anyway"), choose_the_held_file, "\n", lambda dialog: dialog.accept()
    ) as seen:
        referee.click("Excel workbook")
    assert "Round 1, table 5: The deals give" in seen[0] and "The file was not saved" in seen[2]
    book = openpyxl.load_workbook(referee.folder / "成绩 (2).xlsx")
    assert book["Final places"]["C5"].value == champion
    assert any("beaten by: ♥ K" in str(value) for row in book["Penalties"].values for value in row)
