import re

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from referee_app.event.snapshot import Snapshot
from referee_app.reports.selection import SHEETS, Scope
from referee_app.ui.paper.layout import lay_out
from referee_app.ui.paper.marks import EM, MARGIN, Words, paper_font
from referee_app.ui.paper.output import write_pdf
from tests.invented import dealt_event
from tests.ui.driver import file_named


def pages_of(path):
    return [re.sub(r"\s", "", page.extract_text()) for page in PdfReader(path).pages]


def sheet(name, snapshot, **scope):
    return SHEETS[name].make(snapshot, Scope(**scope))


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
    written = [mark for page in made for mark in page.marks if isinstance(mark, Words)]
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

    with referee.answering(save, file_named(referee.folder / "对阵.pdf")):
        referee.type("<Ctrl+P>")
    assert "第2轮成绩" in pages_of(referee.folder / "对阵.pdf")[0]


def test_printing_goes_through_the_system_s_dialog(referee):
    referee.open(dealt_event(6, 2))
    referee.click("Standings")

    def print_to_file(dialog):
        dialog.printer().setOutputFileName(str(referee.folder / "printed.pdf"))
        dialog.done(dialog.DialogCode.Accepted)

    with referee.answering("\n", print_to_file):
        referee.type("<Ctrl+P>")
    assert "Standings" in pages_of(referee.folder / "printed.pdf")[0]
