import re

import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QApplication, QDialog

from referee_app.event.as_json.document import read_json
from referee_app.event.snapshot import Snapshot
from referee_app.paths import SAMPLES
from referee_app.reports.selection import PRINTOUTS, Scope, printouts_on_offer
from referee_app.ui.kit.paper.layout import lay_out
from referee_app.ui.kit.paper.marks import EM, MARGIN, TextMark, paper_font
from referee_app.ui.kit.paper.output import write_pdf
from referee_app.ui.kit.paper.picture import picture_page, pixels_a_point
from referee_app.ui.kit.widgets import waiting
from tests.invented import dealt_event
from tests.ui.driver import file_named, from_menu, saving_pdf


def pages_of(path):
    return [re.sub(r"\s", "", page.extract_text()) for page in PdfReader(path).pages]


def sheet(name, snapshot, **scope):
    return PRINTOUTS[name].make(snapshot, Scope(**scope))


def with_first_name(event, name):
    return Snapshot(replace(event, entrants=(replace(event.entrants[0], name=name), *event.entrants[1:])))


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize("name", ["standings", "pairings", "by_pair", "results", "rules"])
def test_38_pairs_fit_one_page(application, name, language):
    assert len(lay_out(sheet(name, Snapshot(dealt_event(38, 4))), language)) == 1


def test_every_page_has_its_heading_and_number_and_names_can_be_searched(application, tmp_path):
    write_pdf(sheet("standings", with_first_name(dealt_event(200, 2), "马文高")), "zh", tmp_path / "out.pdf")
    pages = pages_of(tmp_path / "out.pdf")
    assert len(pages) > 2
    for number, page in enumerate(pages, 1):
        assert all(words in page for words in ("测试杯", "打印时间", f"第{number}页，共{len(pages)}页"))
    assert all("队名" in page for page in pages[:-1])
    assert "马文高" in "".join(pages)


@pytest.mark.parametrize("name", ["很长的队名" * 40, "W" * 200, "𠮷" * 30])
@pytest.mark.parametrize("rounds", [1, 12])
def test_long_names_and_many_rounds_wrap_but_are_never_cut(application, name, rounds):
    made = lay_out(sheet("standings", with_first_name(dealt_event(14, rounds), name)), "en")
    written = [mark for page in made for mark in page.marks if isinstance(mark, TextMark)]
    assert name in ["".join(words.lines) for words in written]
    for words in written:
        widest = max(paper_font(words.bold)[1].horizontalAdvance(line) for line in words.lines) * words.size / EM
        assert widest <= words.area.width() + 0.5
        assert words.area.right() <= made[0].width - MARGIN + 0.5
        assert words.area.bottom() <= made[0].height - MARGIN + 9.5


def test_the_preview_saves_a_pdf_in_another_language_than_the_window_s(referee):
    referee.open(dealt_event(6, 2))

    def save(preview):
        assert len(preview.view.pages) == 1
        preview.language.setFocus()
        referee.type("<Up>")
        referee.click("Save as PDF…")
        assert preview.isVisible() and "对阵.pdf" in preview.problem.text()
        referee.click("Close")

    with referee.answering(save, file_named(referee.folder / "对阵.pdf")):
        referee.type("<Ctrl+P>")
    assert "第2轮成绩" in pages_of(referee.folder / "对阵.pdf")[0]


def words_of(pages):
    return ["".join(mark.lines) for page in pages for mark in page.marks if isinstance(mark, TextMark)]


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize("sample", ["three-deck-swiss", "groups-then-knockout"])
def test_every_sheet_stays_on_its_page_and_carries_the_event_and_its_page_number(application, sample, language):
    snapshot = with_first_name(read_json(SAMPLES / f"{sample}.json"), "三十个字的队名" * 4 + "末尾")
    for name in printouts_on_offer(snapshot):
        for index, page in enumerate(lay_out(sheet(name, snapshot), language)):
            written = "".join(words_of([page])).replace(" ", "")
            if PRINTOUTS[name].is_formal:
                assert index > 0 or snapshot.event.name.replace(" ", "") in written, name
                assert not re.search(r"Printed|打印", written), name
            else:
                assert snapshot.event.name.replace(" ", "") in written, name
                assert re.search(r"Page\d+of|第\d+页", written), name
            assert written.count("三十个字的队名") == 4 * written.count("末尾"), name
            assert all(
                QRectF(12, 24, page.width - 24, page.height - 48).contains(mark.area.bottomRight())
                for mark in page.marks
            ), name


def test_a_new_round_prints_its_wall_sheets_and_slips_in_one_action(referee):
    referee.open(dealt_event(38, 1, open_rounds=1))
    with referee.answering(*saving_pdf(referee, "round.pdf")):
        referee.click("Print wall sheets and slips")
    by_table, by_pair, *slips = pages_of(referee.folder / "round.pdf")
    assert "Round2pairings" in by_table and "bypair" in by_pair
    assert [page.count("Holdingthedeal") for page in slips] == [2] * 9 + [1]
    assert "declarersrise3" in slips[0]


def test_one_slip_is_printed_again_alone(referee):
    referee.open(dealt_event(8, 0, open_rounds=1))
    seen = []
    with referee.answering(lambda preview: (seen.extend(words_of(preview.view.pages)), preview.reject())):
        referee.type("3\n/6")
    assert [words for words in seen if words.startswith("队")] == ["队3", "队6"]


def test_a_job_of_both_shapes_turns_its_pages_in_a_pdf(application, tmp_path):
    snapshot = Snapshot(dealt_event(8, 7))
    write_pdf([*sheet("slips", snapshot, table=1), *sheet("standings", snapshot)], "en", tmp_path / "out.pdf")
    assert [page.mediabox.width > page.mediabox.height for page in PdfReader(tmp_path / "out.pdf").pages] == [
        False,
        True,
    ]


def test_the_standings_are_copied_as_a_picture_for_a_phone(referee):
    referee.open(dealt_event(38, 2))
    with referee.answering("\n"):
        from_menu(referee, "Export", "picture")
    picture = QApplication.clipboard().image()
    assert picture.width() == 1200 and picture.height() > 3000
    QApplication.clipboard().clear()


def test_a_picture_of_very_many_pairs_goes_on_in_columns(application):
    page = picture_page(sheet("standings", Snapshot(dealt_event(500, 1))), "zh")
    assert {f"队{n}" for n in range(1, 501)} <= set(words_of([page]))
    assert page.height * pixels_a_point(page) < 20_000


@pytest.mark.parametrize(("ending", "start"), [(".pdf", "Save as PDF…"), (".xlsx", None)])
def test_long_work_shows_progress_and_cancelling_it_leaves_no_file(referee, monkeypatch, ending, start):
    referee.open(dealt_event(200, 3))

    def choose(dialog):
        monkeypatch.setattr(waiting, "QUIET_SECONDS", 0)
        file_named(referee.folder / f"long{ending}")(dialog)

    def press(preview):
        referee.click(start)
        preview.reject()

    monkeypatch.setattr(waiting.Dialog, "show", lambda dialog: (QDialog.show(dialog), dialog.confirm.click()))
    with referee.answering(*([press] if start else []), choose):
        referee.type("<Ctrl+P>" if start else "<Ctrl+E>")
    assert referee.notice == "Cancelled. Nothing was saved."
    assert not list(referee.folder.glob(f"*{ending}"))
