"""The Pairs page: entering pairs, check-in and lots above; the list, and what can happen to a pair, below.

A club night has the same page for its players.
"""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QApplication, QMenu, QStackedWidget, QWidget

from referee_app.desk.divisions.moving import entered_twice
from referee_app.desk.people import entrants
from referee_app.desk.running import attendance
from referee_app.desk.running.late import ways_for_latecomer
from referee_app.event.search import find_pairs
from referee_app.event.warnings import unscheduled_pairs, unscheduled_text
from referee_app.language.i18n import Words, sentences, text
from referee_app.play.entrants import Entrant
from referee_app.reports.results.pair_lists import pairs_table
from referee_app.ui.features.pairs import pair_dialogs
from referee_app.ui.features.pairs.lists import importing
from referee_app.ui.features.pairs.menus import fill_import_menu, fill_more_menu, fill_pair_menu
from referee_app.ui.features.pairs.page_notes import PartnerlessNote, SideList
from referee_app.ui.features.pairs.pair_line import PairLine
from referee_app.ui.features.pairs.pair_tasks import CheckInLine, LotLine, with_ticks
from referee_app.ui.features.pairs.words import list_words
from referee_app.ui.kit.club.club_season import club_roll
from referee_app.ui.kit.look import theme
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.page import Page
from referee_app.ui.kit.widgets.basics import Button, Callout, EmptyState, menu_button, shortcut
from referee_app.ui.kit.widgets.fields import DOWN, ENTER, ESCAPE, UP, Field
from referee_app.ui.kit.widgets.layouts import box, column, row, rule
from referee_app.ui.kit.widgets.questions import Tabs
from referee_app.ui.kit.widgets.room import tightening, when_low
from referee_app.ui.kit.widgets.table import TableView

if TYPE_CHECKING:
    from referee_app.ui.features.pairs.who_came import WhoCame

_TICK_COLUMN = 0


class PairsPage(Page):
    KEPT = ("tabs", "search", "_chosen_row", "line", "lots", "who_came")

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened)
        self._words = list_words(opened.snapshot)
        self._shown: list[Entrant] = []
        self.who_came = _who_came(opened)
        tasks = self._tasks_card()
        self._list = self._list_card()
        cards = column(tasks, (self._list, 1), gap=12)
        if self.who_came:
            cards.addWidget(self.who_came.card, 1)
            self.who_came.came_late.connect(self._show_latecomer)
        self.setLayout(tightening(cards))

        self.tabs.chosen.connect(lambda index: self._turn_to(self._tasks.widget(index)))
        self.search.textChanged.connect(self._search)
        self.table.moved.connect(self._offer_actions)
        self.table.opened.connect(self._open_cell)
        self.table.clicked.connect(self._tick_if_clicked)
        self.table.deleted.connect(self._remove)
        self.line.added.connect(self._show_added)
        self.line.left.connect(self._enter_list)
        self.line.pasted.connect(partial(importing.paste_list, self, opened))
        self.line.listed.connect(partial(importing.import_typed, self, opened))
        self.lots.stepped.connect(self._step)
        shortcut(self, ["Ctrl+F"], self._find)
        shortcut(self, ["Ctrl+I"], partial(importing.choose_list, self, opened))
        shortcut(self, ["Ctrl+V"], partial(importing.paste_list, self, opened))

    def _tasks_card(self) -> QWidget:
        opened = self.opened
        self.line = PairLine(opened)
        self.check_in = CheckInLine(opened)
        self.lots = LotLine(opened)
        self._tasks = QStackedWidget()
        for task in (self.who_came, self.line, self.check_in, self.lots):
            if task:
                self._tasks.addWidget(task)
        if opened.snapshot.published or opened.snapshot.event.seeded:
            self._tasks.setCurrentWidget(self.line)
        self.tabs = Tabs(*self._task_titles())
        self.tabs.show_tab(self._tasks.currentIndex())
        self.bring_in = menu_button(text("Import a list"), partial(fill_import_menu, self, opened), "quiet", "folder")
        self.arrange = menu_button(text("More"), partial(fill_more_menu, self, opened), "quiet")
        heading = box(column(row(self.tabs, None, self.bring_in, self.arrange), rule(), gap=0))
        card = box(tightening(column(heading, self._tasks, margins=(18, 8, 18, 10))), "card")
        heading.setVisible(opened.snapshot.event.is_tournament)
        return card

    def _task_titles(self) -> list[Words]:
        event = self.opened.snapshot.event
        titles: list[Words] = [self._words.enter, text("Check-in")]
        if self.who_came:
            titles.insert(0, text("Who came"))
        # With teams, the lots are theirs.
        if event.seeded and not event.teams:
            titles.append(text("Seeds"))
        elif not event.teams:
            titles.append(text("Lots"))
        return titles

    def _list_card(self) -> QWidget:
        opened = self.opened
        self.search = Field(hint=text("Number, name or pinyin initials"), on_key=self._on_search_key)
        self.search.setAccessibleName(tr(self._words.find))
        self.search.addAction(theme.icon("search", theme.colours().muted), Field.ActionPosition.LeadingPosition)
        self.search.setFixedWidth(300)
        self.late = Button(self._words.late, self._ask_about_latecomer, "primary")
        self.edit = Button(text("Edit"), self._edit)
        self.more = menu_button(self._words.chosen, self._fill_menu)
        self._tools = box(row(self.search, None, self.late, self.edit, self.more))
        self.more.setVisible(opened.snapshot.event.is_tournament)

        self.unscheduled = Callout()
        self.partnerless = PartnerlessNote(opened)
        self.table = TableView(self._words.title, 34)
        when_low(self.table.set_row_height, 34, 28)
        self.empty = EmptyState("pairs", partial(importing.choose_list, self, opened))
        write_regulations = partial(opened.print_wanted.emit, "regulations", None)
        self._regulations = Button(text("Write the regulations and a sign-up form…"), write_regulations, "link")
        self.empty.offer_also(self._regulations)
        self.side_list = SideList(opened)
        parts = (self._tools, self.unscheduled, self.partnerless, (self.table, 1), (self.empty, 1), self.side_list)
        return box(tightening(column(*parts, margins=(18, 12, 18, 10))), "card")

    @property
    def chosen(self) -> Entrant | None:
        if self.table.row is None:
            return None
        return self._shown[self.table.row]

    @property
    def _chosen_row(self) -> int | None:
        return self.table.row

    @_chosen_row.setter
    def _chosen_row(self, index: int | None) -> None:
        if index is not None:
            self.table.selectRow(index)

    def has_typing(self) -> bool:
        return any(field.text() for field in self.line.fields.values())

    @property
    def _task(self) -> QWidget | None:
        return self._tasks.currentWidget()

    def take_focus(self) -> None:
        if self._task is self.line:
            self.line.take_focus()
        elif self._task is self.lots and self.lots.lot.isEnabled():
            self.lots.lot.take_focus()
        else:
            self._find()

    def _find(self) -> None:
        if self.who_came and self._task is self.who_came:
            self.who_came.take_focus()
        else:
            self.search.take_focus()

    def refresh(self) -> None:
        snapshot = self.opened.snapshot
        if self.who_came:
            self.who_came.refresh()
            self.who_came.card.setVisible(self._task is self.who_came)
            self._list.setVisible(self._task is not self.who_came)
        self._show_pairs()
        self._tools.setVisible(bool(snapshot.entrants))
        self.table.setVisible(bool(self._shown))
        self.empty.setVisible(not self._shown)
        self._regulations.setVisible(not snapshot.entrants and not snapshot.event.is_club_night)
        if snapshot.entrants:
            detail = text("Try a number, part of a name, or initials such as zw for 张伟.")
            self.empty.say(self._words.none_found, detail)
        else:
            self.empty.say(self._words.none_yet, self._words.first_step, text("Open a sign-up list…"))
        doubled = entered_twice(snapshot, [other.snapshot for other in self.opened.neighbours()])
        self.unscheduled.tell(sentences([unscheduled_text(snapshot), doubled]), "warn")
        self.partnerless.refresh()
        self.side_list.refresh()
        self.tabs.retitle(self._task_titles())
        if snapshot.event.teams and self._task is self.lots:
            self._turn_to(self.line)
        self.line.refresh()
        self._offer_actions()

    def _show_pairs(self) -> None:
        """List the pairs that the search finds, and keep the chosen one chosen."""
        snapshot = self.opened.snapshot
        chosen = self.chosen
        self._shown = find_pairs(snapshot.event.entrants, self.search.text())
        table = pairs_table(snapshot, self._shown)
        if snapshot.checking_in or self._task is self.check_in:
            table = with_ticks(snapshot, self._shown, table)
        tones = {}
        for index, pair in enumerate(self._shown):
            if snapshot.attendance(pair, snapshot.next_round) != "present":
                tones[index] = "muted"
        # The lines above the list must not see the moment in which no pair is chosen.
        self.table.blockSignals(True)
        self.table.show_table(table, tones)
        for index, pair in enumerate(self._shown):
            if chosen and pair.number == chosen.number:
                self.table.selectRow(index)
        self.table.blockSignals(False)

    def _offer_actions(self) -> None:
        pair = self.chosen
        for button in (self.edit, self.more):
            button.block(None if pair else self._words.none_chosen)
        self.late.setVisible(self._latecomer() is not None)
        self.check_in.show_pair(pair)
        self.lots.show_pair(pair)

    def _latecomer(self) -> Entrant | None:
        """Return the chosen pair if it is late, or else the first that no round will seat."""
        snapshot = self.opened.snapshot
        if snapshot.event.teams:
            # Late teams are let in on their own page.
            return None
        if self.chosen and ways_for_latecomer(snapshot, self.chosen.number):
            return self.chosen
        waiting = unscheduled_pairs(snapshot)
        if waiting:
            return snapshot.entrant(min(waiting))
        return None

    def _ask_about_latecomer(self) -> None:
        pair = self._latecomer()
        if pair:
            pair_dialogs.ask_late_seat(self, self.opened, pair)

    def _fill_menu(self, menu: QMenu) -> None:
        if self.chosen:
            fill_pair_menu(self, self.opened, menu, self.chosen)

    def _turn_to(self, task: QWidget | None) -> None:
        assert task is not None
        self._tasks.setCurrentWidget(task)
        self.tabs.show_tab(self._tasks.currentIndex())
        self.refresh()
        if self._task is self.lots and self.chosen is None:
            self.table.selectRow(0)
        self.take_focus()

    def _search(self) -> None:
        self.refresh()
        if self.search.text():
            self.table.selectRow(0)

    def _on_search_key(self, key: str) -> bool:
        if key == UP:
            self._step(-1)
        elif key == DOWN:
            self._step(1)
        elif key == ESCAPE:
            self.search.clear()
        elif key == ENTER:
            self._use_search()
        else:
            return False
        return True

    def _use_search(self) -> None:
        pair = self.chosen
        if pair and self._task is self.check_in:
            self._check_in_from_search(pair)
        elif pair and self._task is self.lots:
            self.take_focus()
        else:
            self._enter_list()

    def _check_in_from_search(self, pair: Entrant) -> None:
        # This is never a toggle: finding a pair twice must not strike it off.
        if pair.checked_in:
            self.opened.notify(text("{name} has already checked in.", name=pair.name), "warn")
            self.search.clear()
        elif self.opened.attempt(lambda now: attendance.check_in(now, pair.number, True)):
            self.search.clear()

    def _step(self, by: int) -> None:
        """Choose the next pair or the one before. After the lot of a pair that was searched for, search again."""
        if self._task is self.lots and self.search.text() and not self.search.hasFocus():
            self.search.clear()
            self.search.setFocus()
        elif self._shown:
            wanted = 0
            if self.table.row is not None:
                wanted = self.table.row + by
            self.table.selectRow(max(0, min(wanted, len(self._shown) - 1)))

    def _enter_list(self) -> None:
        if self._shown:
            self.table.setFocus()
            self.table.selectRow(self.table.row or 0)

    def _show_added(self) -> None:
        self.search.clear()
        self.table.scrollToBottom()
        if self.opened.snapshot.published:
            self.table.selectRow(len(self._shown) - 1)

    def _show_latecomer(self) -> None:
        self._turn_to(self.line)
        self._show_added()

    def _tick_if_clicked(self, clicked: QModelIndex) -> None:
        if self._task is self.check_in and clicked.column() == _TICK_COLUMN:
            self.check_in.toggle()

    def _open_cell(self, _: int, column_index: int) -> None:
        # The first click of a double click on a tick has changed it already.
        was_clicked = QApplication.mouseButtons() != Qt.MouseButton.NoButton
        if not (was_clicked and self._task is self.check_in and column_index == _TICK_COLUMN):
            self._use_chosen()

    def _use_chosen(self) -> None:
        if self._task is self.check_in:
            self.check_in.toggle()
        elif self._task is self.lots:
            self.take_focus()
        else:
            self._edit()

    def _edit(self) -> None:
        pair = self.chosen
        if pair:
            self._turn_to(self.line)
            self.line.edit(pair)

    def _remove(self) -> None:
        pair = self.chosen
        if pair:
            self.opened.attempt(lambda now: entrants.remove_pair(now, pair.number))


def _who_came(opened: OpenEvent) -> "WhoCame | None":
    """Return the ticks with which a club night starts, if the club has members."""
    if not opened.snapshot.event.is_club_night:
        return None
    roll = club_roll(opened.window)
    if roll is None or not roll.regulars_first:
        return None
    from referee_app.ui.features.pairs.who_came import WhoCame

    return WhoCame(opened, roll)
