"""An open event: pages down the left, the header above, the notice line below."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import shiboken6
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFrame

from referee_app.event.describe import event_name
from referee_app.event.differences import changed_matches
from referee_app.language.i18n import Words, text
from referee_app.ui.kit.look import theme
from referee_app.ui.kit.look.language import sentence
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.page import Page
from referee_app.ui.kit.opened.phone_link import phones_of
from referee_app.ui.kit.shell import Shell
from referee_app.ui.kit.widgets.basics import Label, LineLabel, Tone
from referee_app.ui.kit.widgets.keeping import keep, put_back
from referee_app.ui.kit.widgets.layouts import box, column, row, tab_in_reading_order
from referee_app.ui.kit.widgets.roles import restyle, styled
from referee_app.ui.kit.widgets.room import Stack, tightening, when_low
from referee_app.ui.shell.backup_corner import BackupCorner
from referee_app.ui.shell.exports import export_workbook, preview
from referee_app.ui.shell.header import Header
from referee_app.ui.shell.pages import first_page, pages_for
from referee_app.ui.shell.phone_banner import PhoneBanner
from referee_app.ui.shell.sidebar import Sidebar

if TYPE_CHECKING:
    from referee_app.reports.printout import Printout

# The last result leads to the finish from these pages. Work on any other is not interrupted.
_PAGES_OF_PLAY = ("rounds", "league", "standings", "bracket")


class EventScreen(QFrame):
    """A page is imported and built when first shown, and only the page in view follows each change."""

    def __init__(self, window: Shell, opened: OpenEvent) -> None:
        # Under a style sheet, every widget would be styled anew if the screen were given its parent later.
        super().__init__(opened.window)
        styled(self, "screen")
        snapshot = opened.snapshot
        self._window = window
        self._opened = opened
        self._phones = phones_of(opened)
        self._page_kinds = pages_for(snapshot)
        self._pages: dict[str, Page] = {}
        self._name_in_view: str | None = None
        self._game_type = type(snapshot.game)
        self._event_shown = snapshot.event
        self._was_over = snapshot.over

        self._stack = Stack()
        opened.page_holder = self._stack
        self.header = Header(opened, lambda: self.page)
        self.banner = PhoneBanner(opened)
        self.notice = LineLabel(role="muted")
        self._notice_icon = Label()
        self.backups = BackupCorner(opened)
        self.sidebar = Sidebar(window, opened, self._page_kinds)
        self.switcher = self.sidebar.switcher
        self._lay_out()

        opened.changed.connect(self._follow_change)
        opened.noticed.connect(self._show_notice)
        opened.travelled.connect(self._show_wanted_page)
        opened.print_wanted.connect(self._print)
        opened.picture_wanted.connect(self._show_picture)
        opened.workbook_wanted.connect(self._export_workbook)
        self._phones.print_wanted.connect(self._print_these)
        if not opened.bookmark.page:
            opened.bookmark.page = first_page(snapshot)
        self._show_wanted_page()
        if opened.desk.rival:
            self._show_notice(text("This event's file has been replaced"), "bad")
        else:
            self._show_notice(text("Every entry is saved at once."), "plain")

    def _lay_out(self) -> None:
        notice_line = box(row(self._notice_icon, (self.notice, 1), self.backups, margins=(20, 0, 16, 2)))
        when_low(notice_line.setFixedHeight, 34, 26)
        pages = tightening(column(self._stack, margins=(16, 14, 16, 0)))
        beside_sidebar = column(self.header, self.banner, (pages, 1), notice_line, gap=0)
        self.setLayout(row(self.sidebar, (beside_sidebar, 1), gap=0))

    @property
    def page(self) -> Page:
        """The page that is in view."""
        page = self._stack.currentWidget()
        assert isinstance(page, Page)
        return page

    def take_focus(self) -> None:
        self.page.take_focus()

    def typing(self) -> dict[str, object]:
        """Return what is half typed on each page, for `resume` to put back on a new screen."""
        return {name: keep(page) for name, page in self._pages.items() if page is self.page or page.has_typing()}

    def resume(self, typing: Mapping[str, object]) -> None:
        for name, kept in typing.items():
            page = self._page_named(name)
            in_view = page is self.page
            if not in_view:
                page.refresh()
            had_keyboard = put_back(page, kept)
            if had_keyboard and in_view:
                had_keyboard.setFocus()

    def _page_named(self, name: str) -> Page:
        """Return a page, and build it if it has not been needed before."""
        if name not in self._pages:
            self._pages[name] = self._page_kinds[name].build(self._opened)
            self._stack.addWidget(self._pages[name])
            if self._name_in_view is not None:
                # With the first page, the window does this as it shows the screen.
                tab_in_reading_order(self)
        return self._pages[name]

    def drop_pages(self) -> None:
        """Delete the pages of a screen that is about to be replaced, or a new theme would first be applied to them."""
        self._opened.changed.disconnect(self._follow_change)
        self._opened.travelled.disconnect(self._show_wanted_page)
        self._opened.print_wanted.disconnect(self._print)
        self._opened.picture_wanted.disconnect(self._show_picture)
        self._opened.workbook_wanted.disconnect(self._export_workbook)
        self._opened.step_wanted.disconnect()
        self._phones.print_wanted.disconnect(self._print_these)
        self._opened.noticed.disconnect(self._show_notice)
        for page in self._pages.values():
            shiboken6.delete(page)

    def may_leave(self) -> bool:
        return self._stack.count() == 0 or self.page.may_leave()

    def _show_wanted_page(self) -> None:
        """Turn to the bookmark's page, unless the page in view will not be left."""
        name = self._opened.bookmark.page
        if name == "finish" and not self._opened.snapshot.over:
            name = first_page(self._opened.snapshot)
        if self._name_in_view is not None and name != self._name_in_view and not self.may_leave():
            name = self._name_in_view
        self._opened.bookmark.page = name
        self.sidebar.links[name].setChecked(True)
        self._stack.setCurrentWidget(self._page_named(name))
        self._name_in_view = name
        self._refresh()
        self.take_focus()

    def _print(self, printout: str, table: int | None) -> None:
        preview(self._opened, self, printout, table)

    def _print_these(self, printouts: Mapping[str, "Printout"]) -> None:
        first = next(iter(printouts))
        preview(self._opened, self, first, printouts=printouts)

    def _show_picture(self, printout: str) -> None:
        preview(self._opened, self, printout, picture=True)

    def _export_workbook(self) -> None:
        export_workbook(self._opened, self)

    def _follow_change(self) -> None:
        is_over = self._opened.snapshot.over
        if is_over and not self._was_over and "finish" in self._page_kinds:
            # This must wait, since the page that entered the last result is still at work.
            QTimer.singleShot(0, self, self._lead_to_the_finish)
        self._was_over = is_over
        if self._name_in_view == "finish" and not is_over:
            self._show_wanted_page()
        elif not self.page.SHOWS_SHEETS and changed_matches(self._event_shown, self._opened.snapshot.event):
            self.header.refresh()
        else:
            self._refresh()

    def _lead_to_the_finish(self) -> None:
        """Turn to the finish, unless the referee is in the middle of something, as when a phone ends the last match."""
        self.sidebar.refresh()
        is_busy = self.page.has_typing() or QApplication.activeModalWidget() or QApplication.activePopupWidget()
        if self._opened.snapshot.over and self._name_in_view in _PAGES_OF_PLAY and not is_busy:
            self._opened.go("finish")

    def _refresh(self) -> None:
        snapshot = self._opened.snapshot
        self._event_shown = snapshot.event
        if type(snapshot.game) is not self._game_type:
            # Another game needs a new screen. That must wait, since the page that asked for it is still at work.
            QTimer.singleShot(0, self, self._make_way_for_new_screen)
            return
        self._window.name_window(event_name(snapshot))
        self.sidebar.refresh()
        self.page.refresh()
        self.header.refresh()

    def _make_way_for_new_screen(self) -> None:
        self._window.show_event()
        self._opened.notify(*self._last_notice)

    def _show_notice(self, words: Words, tone: Tone) -> None:
        self._last_notice = (words, tone)
        colours = theme.colours()
        looks = {
            "plain": ("check", colours.faint, "muted"),
            "good": ("check", colours.accent, ""),
            "warn": ("history", colours.warn, ""),
            "bad": ("warning", colours.danger, "error"),
        }
        icon, colour, role = looks[tone]
        self._notice_icon.setPixmap(theme.picture(icon, colour))
        restyle(self.notice, "role", role)
        self.notice.say(sentence(words))
