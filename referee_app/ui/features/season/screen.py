"""An open season: its two pages down the left, the header above, the notice line below."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QButtonGroup, QFrame, QMenu

from referee_app.desk.seasons.season_desk import SeasonDesk
from referee_app.language.i18n import Words, text, text_in
from referee_app.reports.results.season import progress_text
from referee_app.ui.features.season import dialogs
from referee_app.ui.features.season.events_page import EventsPage
from referee_app.ui.features.season.open_season import OpenSeason
from referee_app.ui.features.season.table_page import TablePage
from referee_app.ui.kit.look.language import sentence
from referee_app.ui.kit.shell import Shell, side_buttons
from referee_app.ui.kit.widgets.basics import Button, Callout, Label, LineLabel, Tone, menu_button, menu_item, shortcut
from referee_app.ui.kit.widgets.layouts import box, column, row
from referee_app.ui.kit.widgets.roles import named, restyle, styled
from referee_app.ui.kit.widgets.room import Stack, tightening, when_low, when_narrow

# The shell does the exporting, since the preview is another feature. It is given the kind, such as "paper" or ".xlsx".
Export = Callable[[OpenSeason, "SeasonScreen", str], None]


class SeasonScreen(QFrame):
    KEPT = ("table_page", "_page_index")

    def __init__(self, window: Shell, desk: SeasonDesk, export: Export) -> None:
        super().__init__()
        styled(self, "screen")
        self._window = window
        self.desk = desk
        self.opened = OpenSeason(self, desk)
        self._export = partial(export, self.opened, self)
        self._page_index = 0
        self.table_page = TablePage(self.opened, self._add_events, partial(self._turn_to, 1))
        self.events_page = EventsPage(self.opened, window.open_path)
        self._pages = (self.table_page, self.events_page)
        self._stack = Stack()
        for page in self._pages:
            self._stack.addWidget(page)
        self.unsaved = Callout()
        self.notice = LineLabel(role="muted")

        notice_line = box(row(self.notice, margins=(20, 0, 16, 2)))
        when_low(notice_line.setFixedHeight, 34, 26)
        pages = tightening(column(self.unsaved, (self._stack, 1), margins=(16, 14, 16, 0)))
        self.setLayout(row(self._sidebar(), (column(self._header(), (pages, 1), notice_line, gap=0), 1), gap=0))
        shortcut(self, ["Ctrl+Z"], self.opened.undo)
        shortcut(self, ["Ctrl+P"], self._print.click)
        self.opened.changed.connect(self._refresh)
        self.opened.noticed.connect(self._show_notice)
        self._refresh()
        self._show_notice(text("Every change is saved at once."), "plain")

    def _sidebar(self) -> QFrame:
        self._links = QButtonGroup(self)
        for index, (title, icon) in enumerate(
            [(text_in("season", "Table"), "standings"), (text_in("season", "Events"), "rounds")]
        ):
            link = Button(title, partial(self._turn_to, index), "nav", icon)
            link.setCheckable(True)
            self._links.addButton(link, index)
            shortcut(self, [f"Ctrl+{index + 1}"], link.click)
        leave = Button(text("Start screen"), self._window.show_start, "nav", "back")
        parts = [*self._links.buttons(), None, *side_buttons(self._window), leave]
        sidebar = box(tightening(column(*parts, gap=2, margins=(10, 14, 10, 12))), "felt")
        when_narrow(sidebar.setFixedWidth, 160, 140)
        return sidebar

    def _header(self) -> QFrame:
        self._name = LineLabel(role="heading")
        self._progress = Label(role="pill")
        when_narrow(self._progress.setHidden, False, True)
        self._undo = named(Button("", self.opened.undo, "quiet", "undo"), text("Undo"))
        self._print = Button(text("Print"), partial(self._export, "paper"), "quiet", "print")
        self._exports = menu_button(text("Export"), self._export_menu, "quiet", "export")
        more = menu_button(text("More"), self._more_menu, "quiet")
        add = Button(text("Add events…"), self._add_events, icon="plus")
        next_event = menu_button(text("Next event"), self._next_event_menu)
        tools = row(self._undo, self._print, self._exports, more, gap=0)
        header = box(row(self._name, self._progress, None, tools, add, next_event, margins=(20, 0, 16, 0)), "header")
        when_low(header.setFixedHeight, 58, 44)
        return header

    def _export_menu(self, menu: QMenu) -> None:
        menu_item(menu, text("Excel workbook…"), partial(self._export, ".xlsx"))
        menu_item(menu, text("PDF…"), partial(self._export, "paper"))
        menu_item(menu, text("A picture for the group chat…"), partial(self._export, "picture"))
        menu_item(menu, text("The season as a web page…"), partial(self._export, ".html"))

    def _more_menu(self, menu: QMenu) -> None:
        menu_item(menu, text("Name and points…"), partial(dialogs.ask_for_settings, self, self.opened))
        menu.addSeparator()
        if self._window.preferences.season != self.desk.path:
            menu_item(menu, text("Make this the club's season"), self._make_it_the_clubs)
        menu_item(menu, text("Start a new season…"), self._window.new_season)
        menu_item(menu, text("Open another season…"), self._window.choose_season)

    def _next_event_menu(self, menu: QMenu) -> None:
        menu_item(menu, text("A club night…"), lambda: self._window.new_club_night(self.desk.path))
        nobody = None if self.desk.table.rows else text("The season has no finished event yet.")
        menu_item(menu, text("A final for the best…"), lambda: self._window.new_final(self.desk.path), nobody)

    def _make_it_the_clubs(self) -> None:
        self._window.preferences.remember_season(self.desk.path)
        self.opened.notify(text("This is now the club's season, and the start screen shows it."))

    def _add_events(self) -> None:
        paths = dialogs.ask_for_events(self, self.desk, self._window.preferences)
        if paths:
            self.opened.add(paths)
            self.resume()

    def _turn_to(self, index: int) -> None:
        self._page_index = index
        self.resume()

    def resume(self) -> None:
        """Show the page that is wanted, and give it the keyboard."""
        self._links.button(self._page_index).setChecked(True)
        self._stack.setCurrentIndex(self._page_index)
        self._pages[self._page_index].take_focus()

    def _refresh(self) -> None:
        desk = self.desk
        self._window.name_window(self.opened.export_name)
        self._name.say(self.opened.export_name)
        self._progress.say(progress_text(desk.table))
        self._undo.block(None if desk.can_undo else text("There is nothing to undo."), "Ctrl+Z")
        for button in (self._print, self._exports):
            button.block(None if desk.table.rows else text("No finished events yet"))
        self.unsaved.tell("")
        if desk.unsaved:
            why = text("The table is up to date, but the season's file could not be saved. {why}", why=desk.unsaved)
            self.unsaved.tell(why, "warn")

    def _show_notice(self, words: Words, tone: Tone) -> None:
        restyle(self.notice, "role", "muted" if tone == "plain" else "")
        self.notice.say(sentence(words))
