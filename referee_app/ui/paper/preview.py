"""The print preview: choose a sheet and its language, then print it or save a PDF."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrintPreviewWidget
from PySide6.QtWidgets import QButtonGroup, QDialog, QWidget

from referee_app.event.outcome import unit_standings
from referee_app.event.places import round_name
from referee_app.event.snapshot import Snapshot
from referee_app.i18n import LANGUAGES, Words, counted, render, text
from referee_app.refusal import Refusal
from referee_app.reports.report import Report
from referee_app.reports.rounds import pairings_report, results_report
from referee_app.reports.selection import REPORTS
from referee_app.reports.standings import stage_name, standings_report
from referee_app.ui import language
from referee_app.ui.exports import busy, save_as
from referee_app.ui.language import tr
from referee_app.ui.open_event import OpenEvent
from referee_app.ui.paper.layout import lay_out
from referee_app.ui.paper.output import page_layout, paint, write_pdf
from referee_app.ui.widgets.basics import (
    Button,
    Callout,
    Label,
    box,
    column,
    labelled,
    row,
    shortcut,
    tab_in_reading_order,
)
from referee_app.ui.widgets.fields import Choice

_TITLES = {
    "pairings": text("Pairings"),
    "results": text("Results"),
    "standings": text("Standings"),
    "bracket": text("Bracket"),
    "places": text("Final places"),
    "units": text("Unit ranking"),
    "deals": text("Deals"),
    "penalties": text("Penalties"),
    "corrections": text("Corrections"),
    "pairs": text("Pairs"),
    "rules": text("Rules"),
}
_BY_ROUND: dict[str, Callable[[Snapshot, int], Report]] = {
    "pairings": pairings_report,
    "results": results_report,
}
_FOR_PAGE = {"rounds": "pairings", "history": "corrections"}


def _offered(snapshot: Snapshot) -> dict[str, Words]:
    if snapshot.event.single_match:
        return {name: _TITLES[name] for name in ("deals", "penalties", "rules")}
    drawn = snapshot.knockout and len(snapshot.knockout.draw.seeds) > 1
    there = {
        "pairs": True,
        "rules": True,
        "bracket": drawn,
        "places": snapshot.over,
        "units": snapshot.published and unit_standings(snapshot),
    }
    return {name: title for name, title in _TITLES.items() if there.get(name, snapshot.rounds)}


class PrintPreview(QDialog):
    def __init__(self, opened: OpenEvent, parent: QWidget) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(tr(text("Print")))
        self.resize(parent.window().size() * 0.93)
        self._opened, self._snapshot = opened, opened.snapshot
        self.sheets: dict[str, Button] = {}
        group = QButtonGroup(self)
        for name, title in _offered(self._snapshot).items():
            self.sheets[name] = Button(title, partial(self._show, name), "choice")
            self.sheets[name].setCheckable(True)
            group.addButton(self.sheets[name])
        self.round = Choice({played.number: round_name(played.number) for played in reversed(self._snapshot.rounds)})
        self.round.put(opened.bookmark.round)
        begun = self._snapshot.stages[: self._snapshot.stage_index + 1]
        self.stage = Choice({stage.index: stage_name(self._snapshot, stage) for stage in reversed(begun)})
        self.stage.put(opened.bookmark.report)
        self._stage_box = box(labelled(text("Stage"), self.stage))
        self.language = Choice(LANGUAGES)
        self.language.put(language.current())
        for choice in (self.round, self.stage, self.language):
            choice.activated.connect(lambda: self._show(self._name))
        self._round_box = box(labelled(text("Round"), self.round))
        self._count, self.problem = Label(role="muted"), Callout()
        self.print = Button(text("Print…"), self._print, "primary", "print")
        self.pdf = Button(text("Save as PDF…"), self._save, icon="export")

        self._printer = QPrinter()
        self._printer.setOutputFormat(QPrinter.OutputFormat.PdfFormat)
        self._printer.setFullPage(True)
        self.view = QPrintPreviewWidget(self._printer)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.paintRequested.connect(lambda printer: paint(printer, self._made, preview=True))
        side = box(
            column(
                column(*self.sheets.values(), gap=0),
                self._round_box,
                self._stage_box,
                labelled(text("Language"), self.language),
                None,
                self.problem,
                self._count,
                self.print,
                self.pdf,
                Button(text("Close"), self.reject),
                margins=14,
            )
        )
        side.setFixedWidth(220)
        self.setLayout(row(side, (self.view, 1), gap=0))
        shortcut(self, ["Ctrl+P"], self._print)
        wanted = _FOR_PAGE.get(opened.bookmark.page, opened.bookmark.page)
        if wanted == "standings" and isinstance(opened.bookmark.report, str):
            wanted = opened.bookmark.report
        self._show(wanted if wanted in self.sheets else next(iter(self.sheets)))
        tab_in_reading_order(self)
        self.print.setFocus()

    def run(self) -> None:
        self.exec()
        self.deleteLater()

    def _show(self, name: str) -> None:
        self._name = name
        self.sheets[name].setChecked(True)
        self._round_box.setVisible(name in _BY_ROUND)
        self._stage_box.setVisible(name == "standings" and self.stage.count() > 1)
        with busy():
            if name in _BY_ROUND:
                self.report = _BY_ROUND[name](self._snapshot, self.round.get())
            else:
                self.report = (
                    standings_report(self._snapshot, self.stage.get())
                    if name == "standings"
                    else REPORTS[name](self._snapshot)
                )
            self._made = lay_out(self.report, self.language.get())
            self._printer.setPageLayout(page_layout(self._made))
            self.view.updatePreview()
        self.view.setZoomMode(QPrintPreviewWidget.ZoomMode.FitToWidth)
        self._count.say(counted("{n} page of A4", "{n} pages of A4", len(self._made.pages)))

    def _print(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setFullPage(True)
        printer.setPageLayout(page_layout(self._made))
        printer.setDocName(render(self.report.name, self.language.get()))
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, len(self._made.pages))
        if dialog.exec() != QDialog.DialogCode.Accepted:
            return
        ranges = printer.pageRanges()
        pages = [page for number, page in enumerate(self._made.pages, 1) if ranges.isEmpty() or ranges.contains(number)]
        try:
            with busy():
                paint(
                    printer,
                    self._made,
                    pages * (1 if printer.supportsMultipleCopies() else printer.copyCount()),
                )
        except Refusal as refusal:
            self.problem.tell(refusal.why, "bad")
        else:
            self._opened.notify(text("Sent to the printer: {sheet}", sheet=self.report.name))
            self.accept()

    def _save(self) -> None:
        chosen = self.language.get()
        if save_as(
            self._opened,
            self,
            "PDF",
            ".pdf",
            partial(write_pdf, self.report, chosen),
            render(self.report.name, chosen),
        ):
            self.accept()
