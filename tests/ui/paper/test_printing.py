"""Printing for real, to a CUPS server."""

import shutil
from itertools import count

import pytest
from pypdf import PdfReader
from PySide6.QtCore import qWarning
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QApplication

from referee_app.event.as_json.document import read_json
from referee_app.paths import SAMPLES
from referee_app.ui.kit.paper import output
from referee_app.ui.kit.widgets import waiting
from referee_app.ui.kit.widgets.dialogs import Dialog
from tests.ui.cups import PRINTER, cups_server

pytestmark = pytest.mark.skipif(not shutil.which("cupsd"), reason="needs CUPS: apt install cups")


@pytest.fixture
def cups(tmp_path):
    with cups_server(tmp_path / "cups") as server:
        yield server


def accept(dialog):
    dialog.accept()


def print_sheet(referee, *answers, sheet="round"):
    """Returns what the preview has to say, if it stays open."""
    said = []

    def press_print(preview):
        preview.sheets[sheet].click()
        referee.click("Print…")
        if preview.isVisible():
            said.append(preview.problem.text())
            preview.reject()

    referee.open(read_json(SAMPLES / "groups-then-knockout.json"))
    with referee.answering(press_print, *answers):
        referee.type("<Ctrl+P>")
    assert ("Sent to the printer" in referee.notice) != bool(said)
    return "".join(said)


def test_with_no_printer_it_says_so(referee, cups):
    assert "No printer" in print_sheet(referee)


@pytest.mark.parametrize(("sheet", "size"), [("round", (595, 842)), ("certificates", (842, 595))])
def test_a_printer_with_margins_gets_a4(referee, cups, sheet, size):
    cups.add_printer()
    assert print_sheet(referee, accept, sheet=sheet) == ""
    (job,) = cups.jobs
    assert {(page.mediabox.width, page.mediabox.height) for page in PdfReader(job).pages} == {size}


def test_a4_is_asked_for_where_the_printer_s_usual_paper_is_another(referee, cups):
    def check(dialog):
        assert dialog.printer().pageLayout().fullRectPoints().size().toTuple() == (842, 595)
        dialog.accept()

    cups.add_printer(paper="Letter")
    assert print_sheet(referee, check, sheet="certificates") == ""


def left_edge(job):
    starts = []

    def note(words, matrix, place, *_):
        if words.strip():
            starts.append(matrix[4] + matrix[0] * place[4])

    PdfReader(job).pages[0].extract_text(visitor_text=note)
    return min(starts)


@pytest.mark.parametrize(("margin", "edge"), [(18, 34), (50, 71)])
def test_a_page_shrinks_only_where_the_printer_would_cut_it(referee, cups, margin, edge):
    cups.add_printer(margin)
    print_sheet(referee, accept, sheet="standings")
    assert left_edge(cups.jobs[0]) == pytest.approx(edge, abs=1)


def test_after_cancel_the_printer_has_no_job(referee, cups, monkeypatch):
    cups.add_printer()
    draw, seconds = output.draw, count(10**12)

    def slowly(painter, *given, pixels):
        draw(painter, *given, pixels=pixels)
        if not pixels:
            monkeypatch.setattr(waiting, "monotonic", lambda: next(seconds))
            while isinstance(QApplication.activeModalWidget(), Dialog):
                QApplication.processEvents()

    monkeypatch.setattr(output, "draw", slowly)
    assert print_sheet(referee, accept, "<Esc>") == "Cancelled. Nothing was sent to the printer."
    assert cups.jobs == []


@pytest.mark.parametrize(
    ("program", "words", "jobs"), [("cupsreject", "not accepting", 0), ("cupsdisable", "queue", 1)]
)
def test_a_job_that_is_refused_or_stuck_is_not_called_sent(referee, cups, program, words, jobs):
    cups.add_printer()
    cups.run(program, PRINTER)
    assert words in print_sheet(referee, accept)
    assert len(cups.jobs) == jobs


@pytest.mark.parametrize("goes_on", [False, True], ids=["a page fails", "only a warning"])
def test_a_job_that_fails_as_on_windows_is_not_called_sent(referee, cups, monkeypatch, goes_on):
    cups.add_printer()
    failed = "QWin32PrintEngine::end: EndDoc failed"
    monkeypatch.setattr(QPrinter, "newPage", lambda _: goes_on and not qWarning(failed))
    assert "did not take" in print_sheet(referee, accept)


@pytest.mark.parametrize(
    ("name", "words"), [("printed.pdf", "“printed.pdf” is saved"), ("no/printed.pdf", "no such file")]
)
def test_the_system_s_dialog_can_print_to_a_file(referee, cups, name, words):
    def to_file(dialog):
        dialog.printer().setOutputFileName(str(referee.folder / name))
        dialog.done(dialog.DialogCode.Accepted)

    cups.add_printer()
    assert words in print_sheet(referee, to_file, sheet="standings") and cups.jobs == []
    assert words != "Saved" or "Standings" in PdfReader(referee.folder / name).pages[0].extract_text()
