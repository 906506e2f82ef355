import docx
from msgspec.structs import replace

from referee_app.event.model import Award, Certificates
from referee_app.event.snapshot import Snapshot
from referee_app.ui.kit.paper.layout import lay_out
from referee_app.ui.kit.paper.marks import TextMark
from tests.reports.events import entered, play
from tests.reports.handouts.test_handing_in import made
from tests.ui.driver import file_named, words_in


def finished(pairs=4):
    swiss = play(
        entered(pairs, {"system": "swiss", "planned_rounds": 1}, {"system": "knockout", "size": 2}), *rounds(pairs)
    )
    return replace(swiss.event, awards=(Award("一等奖", 1), Award("二等奖", 1)))


def rounds(pairs):
    return ["A:2", "K:2", *["3:2"] * (pairs // 2 - 2)], "8:2"


def said(page):
    return [line for mark in page.marks if isinstance(mark, TextMark) for line in mark.lines]


def test_the_certificates_are_reworded_from_the_print_window_and_kept_with_the_event(referee):
    referee.open(finished())

    def reword(dialog):
        dialog.wording.setPlainText("wins {date}")
        referee.click("Use these")
        assert "There is no blank “{date}”" in words_in(dialog)
        dialog.wording.setPlainText("wins ")
        dialog.wording.moveCursor(dialog.wording.textCursor().MoveOperation.End)
        referee.click("{award}")
        dialog.border.put(False)
        referee.click("Use these")

    def look(preview):
        referee.click("Certificates")
        assert [("Certificate" in said(page), "一等奖" in said(page)) for page in preview.view.pages] == [
            (True, True),
            (True, False),
        ]
        referee.click("Wording and paper…")
        assert "wins 一等奖" in said(preview.view.pages[0]) and "Certificate" not in said(preview.view.pages[0])
        referee.click("Close")

    with referee.answering(look, reword):
        referee.type("<Ctrl+P>")
    assert referee.snapshot.event.certificates == Certificates("wins {award}", border=False)


def test_the_print_window_stays_open_after_saving_for_word_and_as_a_pdf(referee):
    referee.open(finished())

    def save(preview):
        referee.click("Final notice"), referee.click("Save as Word…")
        referee.click("Before the event"), referee.click("Booklet"), referee.click("Save as PDF…")
        assert preview.isVisible() and "booklet.pdf" in preview.problem.text()
        referee.click("Close")

    with referee.answering(
        save, file_named(referee.folder / "notice.docx"), file_named(referee.folder / "booklet.pdf")
    ):
        referee.type("<Ctrl+P>")
    assert docx.Document(referee.folder / "notice.docx").tables[0].cell(1, 0).text == "一等奖"


def test_a_booklet_counts_its_pages_through_and_a_notice_that_names_thirty_pairs_takes_one(application):
    snapshot = Snapshot(replace(finished(60), awards=(), unit_ranking="places"))
    cover, *pages = lay_out(made("booklet", snapshot), "en")
    assert [said(page)[-1] for page in pages] == [f"— {n} —" for n in range(2, len(pages) + 2)]
    assert "Booklet" in said(cover) and len(lay_out(made("notice", snapshot), "zh")) == 1
