"""The frame of a preview: choose a sheet and its language, then print it, or save it as a PDF or a picture."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QApplication, QDialog, QLayout, QWidget

from referee_app.language.i18n import LANGUAGES, Language, Words, counted, render, text
from referee_app.language.refusal import Refusal
from referee_app.reports.report import Report
from referee_app.system.progress import Cancelled, Tick
from referee_app.ui.features.printing.page_view import PageView
from referee_app.ui.features.printing.printer import drawn, printer_for, send
from referee_app.ui.features.printing.sheet_list import Sheet, SheetList
from referee_app.ui.kit.laptop.preferences import Preferences
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.opened.saving import Exporting, save_as, saved_text
from referee_app.ui.kit.paper.layout import lay_out
from referee_app.ui.kit.paper.marks import PaperPage
from referee_app.ui.kit.paper.output import (
    PAPER,
    PICTURE,
    picture_of,
    saved_in_parts,
    write_pages,
    write_pdf,
    write_pictures,
)
from referee_app.ui.kit.paper.picture import picture_pages
from referee_app.ui.kit.widgets.basics import Button, Callout, Label, Tone, labelled, shortcut
from referee_app.ui.kit.widgets.fields import Choice
from referee_app.ui.kit.widgets.layouts import Part, box, column, row, tab_in_reading_order
from referee_app.ui.kit.widgets.waiting import watched


class Preview(QDialog):
    """It lists the `sheets`. A subclass makes their reports, and ends its set-up with `_begin`."""

    def __init__(self, source: Exporting, parent: QWidget, sheets: Mapping[str, Sheet], sheet: str) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(tr(text("Print or share")))
        self.resize(parent.window().size() * 0.95)
        self._source = source
        self._preferences = Preferences()
        self._sheet = sheet
        self._picture = False
        self._pictures_copied = 0
        self.reports: list[Report] = []

        self._listed = sheets
        self._side = SheetList(sheets)
        self._side.chosen.connect(self._show)
        self.sheets = self._side.buttons
        self.media = self._side.media
        self.media.chosen.connect(lambda tab: self._choose_medium(picture=tab == 1))
        self.view = PageView()
        self.language = Choice(LANGUAGES)
        self.language.put(self._preferences.language_for("paper"))
        self.language.activated.connect(lambda: self._preferences.set("paper_language", self.language.get()))
        self._language_box = self._choice_box(text("Language"), self.language)

    def _begin(self, choices: Sequence[Part], *, picture: bool) -> None:
        """Put this row of choices above the pages, and show the first sheet."""
        above = box(row(*choices, None, gap=10, margins=(16, 8, 16, 10)))
        self.setLayout(row(self._side, (column(above, (self.view, 1), self._foot(), gap=0), 1), gap=0))
        shortcut(self, ["Ctrl+P"], self._print)
        self._choose_medium(picture=picture)
        tab_in_reading_order(self)
        if self._picture:
            self.copy.setFocus()
        else:
            self.print.setFocus()

    def _make_reports(self) -> list[Report]:
        """Return the reports of the sheet that is chosen."""
        raise NotImplementedError

    def _show_choices(self) -> None:
        """Show only the choices that the chosen sheet reads."""
        self.word.setVisible(self._listed[self._sheet].formal and not self._picture)

    def _advice(self) -> tuple[Words, Tone] | None:
        """Return what the referee should know about the chosen sheet, if there is anything."""
        return None

    @property
    def _title(self) -> Words:
        return self.reports[0].name

    @property
    def _file_name(self) -> Words:
        """What a saved file's name begins with, before the sheet's title."""
        return self._source.export_name

    def _choice_box(self, title: Words, choice: Choice) -> QWidget:
        choice.activated.connect(lambda: self._show(self._sheet))
        frame = box(labelled(title, choice))
        frame.setFixedWidth(160)
        return frame

    def _foot(self) -> QLayout:
        self._count = Label(role="muted")
        self.problem = Callout()
        self.print = Button(text("Print…"), self._print, "primary", "print")
        self.pdf = Button(text("Save as PDF…"), self._save_pdf, icon="export")
        self.copy = Button(text("Copy the picture"), self._copy, "primary", "picture")
        self.png = Button(text("Save the picture…"), self._save_pictures, icon="export")
        self.word = Button(text("Save as Word…"), self._save_for_word, icon="export")
        self._outputs = (self.word, self.pdf, self.print, self.png, self.copy)
        close = Button(text("Close"), self.reject)
        return row(self._count, (self.problem, 20), None, close, *self._outputs, margins=(16, 8, 16, 10))

    def run(self) -> None:
        self.exec()
        self.deleteLater()

    def _choose_medium(self, *, picture: bool) -> None:
        self._picture = picture and self._side.has_pictures
        for button in (self.pdf, self.print):
            button.setVisible(not self._picture)
        for button in (self.png, self.copy):
            button.setVisible(self._picture)
        self._show(self._side.show_medium(self._sheet, picture=self._picture))

    def _show(self, sheet: str) -> None:
        self._sheet = sheet
        self.sheets[sheet].setChecked(True)
        self._show_choices()
        self.view.show_pages([], PAPER)
        self._pictures_copied = 0
        self._attempt(text("Laying out…"), self._lay_out)

        page_count = len(self.view.pages)
        if page_count:
            advice = self._advice()
            if advice:
                self.problem.tell(*advice)
        self._count.say(self._count_text(page_count))
        for button in self._outputs:
            button.block(None if page_count else text("There is nothing to print. Choose a sheet."))

    def _lay_out(self, tick: Tick) -> None:
        self.reports = self._make_reports()
        tick(0)
        if self._picture:
            self.view.show_pages(picture_pages(self.reports, self.language.get(), tick), PICTURE)
        else:
            self.view.show_pages(lay_out(self.reports, self.language.get(), tick), PAPER)

    def _count_text(self, page_count: int) -> Words:
        if not self._picture:
            return counted("{n} page of A4", "{n} pages of A4", page_count)
        if page_count > 1:
            return text("{n} pictures", n=page_count)
        return ""

    def _attempt(self, title: Words, work: Callable[[Tick], object]) -> bool:
        """Do long work that can be cancelled or refused, and say whether it went through."""
        self.problem.tell("")
        in_view: QWidget = self
        if not self.isVisible():
            # The first sheet is laid out before the preview opens.
            in_view = self.parentWidget() or self
        try:
            with watched(in_view, title) as tick:
                work(tick)
        except Cancelled:
            self.problem.tell(text("Cancelled."), "warn")
        except Refusal as refusal:
            self.problem.tell(refusal.why, "bad")
        return not self.problem.text()

    def _print(self) -> None:
        if self._picture or not self.view.pages:
            return
        try:
            self._print_pages(self.view.pages)
        except Cancelled:
            self.problem.tell(text("Cancelled. Nothing was sent to the printer."), "warn")
        except Refusal as refusal:
            self.problem.tell(refusal.why, "bad")

    def _print_pages(self, pages: Sequence[PaperPage]) -> None:
        printer = printer_for(pages, render(self._title, self.language.get()))
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, len(pages))
        if dialog.exec() != QDialog.DialogCode.Accepted:
            return
        ranges = printer.pageRanges()
        if not ranges.isEmpty():
            pages = [page for number, page in enumerate(pages, 1) if ranges.contains(number)]
        if not pages:
            raise Refusal(text("This sheet has none of those pages."))
        with watched(self, text("Printing…")) as tick:
            if printer.outputFormat() == QPrinter.OutputFormat.PdfFormat:
                path = Path(printer.outputFileName())
                write_pages(pages, printer.docName(), path, tick)
                self.problem.tell(saved_text(path), "good")
                return
            job = drawn(pages, tick)
        self.problem.tell(text("Sending to the printer…"))
        send(printer, job)
        self._source.notify(text("Sent to the printer: {sheet}", sheet=self._title))
        self.accept()

    def _copy(self) -> None:
        """The clipboard holds one picture, so a bracket in parts takes a press for each."""
        pages = self.view.pages
        copied = self._pictures_copied

        def copy(tick: Tick) -> None:
            QApplication.clipboard().setImage(picture_of(pages[copied], tick))

        if not self._attempt(text("Laying out…"), copy):
            return
        if copied + 1 < len(pages):
            self._pictures_copied += 1
            done = text("Picture {n} of {all} is copied. Paste it, then copy the next.", n=copied + 1, all=len(pages))
            self.problem.tell(done, "good")
        else:
            self._source.notify(text("The picture is copied. Paste it into the group chat."))
            self.accept()

    def _save_pdf(self) -> None:
        self._save_with(write_pdf, "PDF", ".pdf")

    def _save_pictures(self) -> None:
        saved: list[Path] = []

        def write(reports: list[Report], language: Language, path: Path, tick: Tick) -> None:
            saved.extend(write_pictures(reports, language, path, tick))

        self._save_with(write, "PNG", ".png")
        if len(saved) > 1:
            self.problem.tell(saved_in_parts(saved), "good")

    def _save_for_word(self) -> None:
        from referee_app.reports.render.word import write_word

        self._save_with(write_word, "Word", ".docx")

    def _save_with(self, write: Callable[[list[Report], Language, Path, Tick], object], kind: str, ending: str) -> None:
        """The preview stays open afterwards, since one sheet is seldom all that is wanted."""
        language = self.language.get()
        title = render(self._title, language)
        path = save_as(self._source, self, kind, ending, partial(write, self.reports, language), title, self._file_name)
        if path:
            self.problem.tell(saved_text(path), "good")


class ReportsPreview(Preview):
    """A preview of reports that are ready made, each under its sheet's name. The last is the one for a picture."""

    def __init__(self, source: Exporting, parent: QWidget, sheets: Mapping[str, Report], *, picture: bool) -> None:
        names = list(sheets)
        listed = {name: Sheet(sheets[name].name, picture=name == names[-1]) for name in names}
        super().__init__(source, parent, listed, names[0])
        self._ready_made = sheets
        self._begin([self._language_box], picture=picture)

    def _make_reports(self) -> list[Report]:
        return [self._ready_made[self._sheet]]
