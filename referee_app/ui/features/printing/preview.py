"""The preview: choose a sheet and its language, then print it, or save it as a PDF or a picture."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QApplication, QDialog, QLayout, QWidget

from referee_app.event.describe import stage_name
from referee_app.language.i18n import LANGUAGES, Language, Words, counted, render, text
from referee_app.language.refusal import Refusal
from referee_app.play.where import round_name
from referee_app.reports.report import Report
from referee_app.reports.selection import PRINTOUTS, Printout, Scope, printouts_on_offer, stages_for, title_in
from referee_app.system.progress import Cancelled, Tick
from referee_app.ui.features.printing.certificate_dialog import CertificateDialog
from referee_app.ui.features.printing.page_view import PageView
from referee_app.ui.features.printing.printer import drawn, printer_for, send
from referee_app.ui.features.printing.sheet_advice import advice_on, sheet_for_page
from referee_app.ui.features.printing.sheet_list import SheetList
from referee_app.ui.kit.laptop.preferences import Preferences
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.saving import save_as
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
from referee_app.ui.kit.widgets.basics import Button, Callout, Label, labelled, shortcut
from referee_app.ui.kit.widgets.fields import Choice
from referee_app.ui.kit.widgets.layouts import box, column, row, tab_in_reading_order
from referee_app.ui.kit.widgets.waiting import watched

_AS_WORD = ("notice", "booklet")


class PrintPreview(QDialog):
    """It opens at `sheet`, or else at the one that goes with the page in view. It offers `printouts`, or the usual."""

    def __init__(
        self,
        opened: OpenEvent,
        parent: QWidget,
        sheet: str = "",
        table: int | None = None,
        *,
        picture: bool = False,
        printouts: Mapping[str, Printout] | None = None,
    ) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(tr(text("Print or share")))
        self.resize(parent.window().size() * 0.95)
        self._opened = opened
        self._snapshot = opened.snapshot
        self._preferences = Preferences()
        self._printouts = printouts or {name: PRINTOUTS[name] for name in printouts_on_offer(self._snapshot)}
        self._sheet = sheet or sheet_for_page(opened)
        self._picture = picture
        # The sheet for which the choice of stages was last filled.
        self._stages_offered_for = ""
        self._pictures_copied = 0
        self.reports: list[Report] = []

        titles = {name: title_in(self._snapshot, name, printout.title) for name, printout in self._printouts.items()}
        self._side = SheetList(titles)
        self._side.chosen.connect(self._show)
        self.sheets = self._side.buttons
        self.media = self._side.media
        self.media.chosen.connect(lambda tab: self._choose_medium(picture=tab == 1))
        self.view = PageView()
        self.setLayout(row(self._side, (column(self._choices(table), (self.view, 1), self._foot(), gap=0), 1), gap=0))
        shortcut(self, ["Ctrl+P"], self._print)
        self._choose_medium(picture=picture)
        tab_in_reading_order(self)
        if self._picture:
            self.copy.setFocus()
        else:
            self.print.setFocus()

    def _choices(self, table: int | None) -> QWidget:
        """Make the row of choices above the pages. Each sheet shows only those that it reads."""
        bookmark = self._opened.bookmark
        self.round = Choice({played.number: round_name(played.number) for played in reversed(self._snapshot.rounds)})
        if bookmark.page in ("rounds", "league"):
            self.round.put(bookmark.round)
        self.round.activated.connect(self._offer_tables)
        self.table = Choice()
        self._offer_tables()
        self.table.put(table)
        self.stage = Choice()
        self.order = Choice({"number": text("By number"), "name": text("By name")})
        if self._snapshot.event.is_club_night:
            self.order.put("name")
        else:
            self.order.put(self._preferences.get("paper_order"))
            self.order.activated.connect(lambda: self._preferences.set("paper_order", self.order.get()))
        self.language = Choice(LANGUAGES)
        self.language.put(self._preferences.language_for("paper"))
        self.language.activated.connect(lambda: self._preferences.set("paper_language", self.language.get()))
        self.wording = Button(text("Wording and paper…"), self._word_certificates)

        self._scope_boxes = {
            "round": self._choice_box(text("Round"), self.round),
            "table": self._choice_box(text("Table"), self.table),
            "stage": self._choice_box(text("Stage"), self.stage),
            "order": self._choice_box(text("Sorted"), self.order),
        }
        language = self._choice_box(text("Language"), self.language)
        wording = column(None, self.wording)
        return box(row(*self._scope_boxes.values(), language, wording, None, gap=10, margins=(16, 8, 16, 10)))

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
        self.word = Button(text("Save for Word…"), self._save_for_word, icon="export")
        self._outputs = (self.word, self.pdf, self.print, self.png, self.copy)
        close = Button(text("Close"), self.reject)
        return row(self._count, (self.problem, 20), None, close, *self._outputs, margins=(16, 8, 16, 10))

    def run(self) -> None:
        self.exec()
        self.deleteLater()

    def _offer_tables(self) -> None:
        tables: dict[int | None, Words] = {None: text("All tables")}
        if self._snapshot.rounds:
            for table in self._snapshot.round(self.round.get()).tables:
                tables[table] = text("Table {table}", table=table)
        self.table.offer(tables)

    def _offer_stages(self) -> None:
        self._stages_offered_for = self._sheet
        stages = stages_for(self._snapshot, self._sheet)
        titles: dict[int | None, Words] = {}
        if self._sheet == "schedule" and len(stages) > 1:
            titles[None] = text("All stages")
        for stage in stages:
            titles[stage.index] = stage_name(self._snapshot, stage)
        self.stage.offer(titles)
        if self._sheet == sheet_for_page(self._opened):
            self.stage.put(self._opened.bookmark.report)
        else:
            self.stage.put(None)

    def _choose_medium(self, *, picture: bool) -> None:
        self._picture = picture and self._side.has_pictures
        listed = self._side.show_medium(picture=self._picture)
        for button in (self.pdf, self.print):
            button.setVisible(not self._picture)
        for button in (self.png, self.copy):
            button.setVisible(self._picture)
        if self._sheet in listed:
            self._show(self._sheet)
        else:
            self._show(listed[0])

    def _show(self, sheet: str) -> None:
        self._sheet = sheet
        self.sheets[sheet].setChecked(True)
        self._show_choices()
        self.view.show_pages([], PAPER)
        self._pictures_copied = 0
        self._attempt(text("Laying out…"), self._lay_out)

        page_count = len(self.view.pages)
        if page_count:
            advice = advice_on(self._snapshot, sheet, self._printouts[sheet])
            if advice:
                self.problem.tell(*advice)
        self._count.say(self._count_text(page_count))
        for button in self._outputs:
            button.block(None if page_count else text("There is nothing to print. Choose a sheet."))

    def _show_choices(self) -> None:
        asks = self._printouts[self._sheet].asks
        if "stage" in asks and self._sheet != self._stages_offered_for:
            self._offer_stages()
        for part, frame in self._scope_boxes.items():
            only_one_stage = part == "stage" and self.stage.count() < 2
            frame.setVisible(part in asks and self._snapshot.event.is_tournament and not only_one_stage)
        self.word.setVisible(self._sheet in _AS_WORD and not self._picture)
        self.wording.setVisible(self._sheet == "certificates")

    def _lay_out(self, tick: Tick) -> None:
        scope = Scope(self.round.get(), self.table.get(), self.stage.get(), self.order.get())
        self.reports = self._printouts[self._sheet].make(self._snapshot, scope)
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

    @property
    def _title(self) -> Words:
        if self._sheet == "round":
            return text("Round {round}'s sheets and slips", round=self.round.get())
        return self.reports[0].name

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
                self.problem.tell(text("Saved {path}", path=path), "good")
                return
            job = drawn(pages, tick)
        self.problem.tell(text("Sending to the printer…"))
        send(printer, job)
        self._opened.notify(text("Sent to the printer: {sheet}", sheet=self._title))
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
            self._opened.notify(text("The picture is copied. Paste it into the group chat."))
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
        path = save_as(self._opened, self, kind, ending, partial(write, self.reports, language), title)
        if path:
            self.problem.tell(text("Saved {path}", path=path), "good")

    def _word_certificates(self) -> None:
        if CertificateDialog(self, self._opened, self.language.get()).run():
            self._snapshot = self._opened.snapshot
            self._show(self._sheet)
