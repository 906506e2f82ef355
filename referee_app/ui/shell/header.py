"""The header: where the event stands, undo, print and export, and one button for the next step."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import QElapsedTimer, QMargins, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QFrame, QMenu, QSizePolicy

from referee_app.event.describe import event_name, round_role
from referee_app.event.league import played_text
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.play.competing import Pairs
from referee_app.ui.features.hall.clock_controls import ClockButton
from referee_app.ui.kit.look import language
from referee_app.ui.kit.look.language import caption, tr
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.page import Page
from referee_app.ui.kit.shell import Shell
from referee_app.ui.kit.widgets.basics import Button, Label, LineLabel, menu_button, menu_item, shortcut
from referee_app.ui.kit.widgets.dialogs import show_where
from referee_app.ui.kit.widgets.layouts import row
from referee_app.ui.kit.widgets.roles import styled
from referee_app.ui.kit.widgets.room import when_low, when_narrow
from referee_app.ui.shell import exports
from referee_app.ui.shell.next_step import Step, next_step

# In each language, this many pixels hold a long title such as "Publish the quarter-finals".
_STEP_WIDTHS = {"zh": 116, "en": 186}
_STEP_PADDING = 36


class _StepButton(Button):
    """The button is equally wide for every step. The rare title that is too long for it is whole in its tooltip."""

    def __init__(self, pressed: Callable[[], object]) -> None:
        super().__init__("", pressed, "primary")
        self._room = _STEP_WIDTHS[language.current()]
        self.setFixedWidth(self._room + _STEP_PADDING)

    def offer(self, step: Step) -> None:
        title = tr(step.title)
        self.ensurePolished()
        self.say(self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, self._room))
        self.setAccessibleName(title)
        self.block(step.blocked, joined([step.title, "Ctrl+Enter"]))


class Header(QFrame):
    def __init__(self, opened: OpenEvent, page: Callable[[], Page]) -> None:
        super().__init__()
        styled(self, "header")
        when_low(self.setFixedHeight, 58, 44)
        self._opened = opened
        self._page_in_view = page
        self._since_click = QElapsedTimer()
        self._name = LineLabel(role="heading")
        self._name.setMaximumWidth(330)
        self.progress = Label(role="pill")
        self.waiting = LineLabel(role="muted")
        self.undo = Button("", partial(opened.replay, undo=True), "quiet", "undo")
        self.undo.setAccessibleName(tr(text("Undo")))
        self.redo = Button("", partial(opened.replay, undo=False), "quiet", "redo")
        self.redo.setAccessibleName(tr(text("Redo")))
        self.print = Button(text("Print"), self._print, "quiet", "print")
        self.print.block(None, "Ctrl+P")
        self.export = menu_button(text("Export"), self._fill_exports, "quiet", "export")
        self.next = _StepButton(self._step_clicked)
        self.clock = ClockButton(opened)
        self.clock.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self._lay_out()
        self._bind_keys()
        opened.step_wanted.connect(self._take_step)

    def _lay_out(self) -> None:
        """Everything whose width varies is to the left of the buttons, so that they stay where they are."""
        tools = row(self.clock, self.undo, self.redo, self.print, self.export, gap=0)
        line = row(self._name, self.progress, (self.waiting, 1), tools, self.next, gap=12)
        when_narrow(line.setContentsMargins, QMargins(20, 0, 16, 0), QMargins(8, 0, 8, 0))
        self.setLayout(line)
        when_narrow(line.setSpacing, 12, 6)
        for button in (self.print, self.export):
            when_narrow(button.setIcon, button.icon(), QIcon())
        # The title bar has the name too.
        when_narrow(self._name.setHidden, False, True)

    def _bind_keys(self) -> None:
        opened = self._opened
        shortcut(self, ["Ctrl+Z"], self._undo_key)
        shortcut(self, ["Ctrl+Y", "Ctrl+Shift+Z"], partial(opened.replay, undo=False))
        shortcut(self, ["Ctrl+P"], self._print)
        shortcut(self, ["Ctrl+E"], lambda: exports.export_workbook(opened, self))
        shortcut(self, ["Ctrl+Return", "Ctrl+Enter"], self._take_step)

    def refresh(self) -> None:
        snapshot = self._opened.snapshot
        self._name.say(event_name(snapshot))
        self.progress.say(_progress(snapshot))
        self.clock.refresh()
        self._show_next_step()
        self._show_undo_and_redo()

    def _show_next_step(self) -> None:
        step = next_step(self._opened, self)
        self.next.offer(step)
        self.waiting.say(step.waiting)
        # The event's name gives way before the missing tables do.
        room_kept = 0 if when_narrow.short else 200
        self.waiting.setMinimumWidth(min(self.waiting.sizeHint().width(), room_kept))

    def _show_undo_and_redo(self) -> None:
        try:
            to_undo = self._opened.desk.peek(undo=True)
            to_redo = self._opened.desk.peek(undo=False)
        except Refusal:
            # The file is busy or gone; pressing either button will say so.
            return
        if to_undo:
            self.undo.block(None, text("Undo (Ctrl+Z): {action}", action=to_undo.summary))
        else:
            self.undo.block(text("There is nothing to undo."))
        if to_redo:
            self.redo.block(None, text("Redo (Ctrl+Y): {action}", action=to_redo.summary))
        else:
            self.redo.block(text("There is nothing to redo."))

    def _undo_key(self) -> None:
        if not self._page_in_view().take_back_typing():
            self._opened.replay(undo=True)

    def _step_clicked(self) -> None:
        # The button becomes the step after, which the second half of a double click must not take.
        if not self._since_click.isValid() or self._since_click.hasExpired(QApplication.doubleClickInterval()):
            self._take_step()
            self._since_click.start()

    def _take_step(self) -> None:
        if not self._page_in_view().may_leave():
            return
        step = next_step(self._opened, self)
        if step.blocked:
            self._opened.notify(step.blocked, "bad")
        else:
            step.take()

    def _print(self) -> None:
        exports.preview(self._opened, self)

    def _fill_exports(self, menu: QMenu) -> None:
        opened = self._opened
        is_tournament = opened.snapshot.event.is_tournament
        menu_item(menu, text("Excel workbook…"), partial(exports.export_workbook, opened, self))
        menu_item(menu, text("PDF…"), self._print)
        if is_tournament:
            self._add_picture_item(menu)
        menu_item(menu, text("The whole event as a web page…"), partial(exports.export_web_page, opened, self))
        menu.addSeparator()
        menu_item(menu, text("Save a copy of the event…"), partial(exports.save_copy, opened, self))
        menu_item(menu, text("Show the event's file"), partial(show_where, self, opened.desk.path))
        if is_tournament:
            window = cast(Shell, opened.window)
            menu_item(menu, text("New event like this one…"), partial(window.new_event, opened.desk.path))
        menu.addSeparator()
        for_programs = menu.addMenu(caption(text("For other programs")))
        menu_item(for_programs, text("The event as JSON…"), partial(exports.export_json, opened, self))

    def _add_picture_item(self, menu: QMenu) -> None:
        why_not = None
        if not self._opened.snapshot.published:
            why_not = text("No round has been published yet.")
        sheet = "standings"
        if self._opened.bookmark.page == "bracket":
            # The preview chooses by itself the sheet that suits this page.
            sheet = ""
        elif self._opened.bookmark.page == "league":
            sheet = "league"
        show_picture = partial(exports.preview, self._opened, self, sheet, picture=True)
        menu_item(menu, text("A picture for the group chat…"), show_picture, why_not)


def _progress(snapshot: Snapshot) -> Words:
    """Say in a few words how far the event has got."""
    if snapshot.over:
        return text("Finished")
    if not snapshot.event.is_tournament:
        return text("In play")
    if not snapshot.rounds:
        return _who_is_entered(snapshot)
    if snapshot.league and not snapshot.draft:
        return played_text(snapshot.league)
    last = snapshot.rounds[-1]
    title = round_role(snapshot, last)
    if not title:
        title = text("Round {round} of {rounds}", round=last.number, rounds=snapshot.planned_rounds)
    if last.stored.draft:
        return joined([title, text("draft")])
    tables = len(last.tables)
    return joined([title, text("{done} of {tables} in", done=tables - len(last.missing), tables=tables)])


def _who_is_entered(snapshot: Snapshot) -> Words:
    teams = snapshot.event.teams
    if teams:
        return joined([snapshot.competing.how_many(len(teams)), Pairs().how_many(len(snapshot.entrants))])
    return snapshot.competing.how_many(len(snapshot.entrants))
