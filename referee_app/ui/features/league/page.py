"""The League page: the crosstable, with the entry of a result below it. A match's full sheet takes their place."""

from datetime import date
from functools import cached_property, partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu

from referee_app.desk.running import rounds
from referee_app.desk.running.drafting import why_not_pair
from referee_app.desk.running.league import why_not_close
from referee_app.event.describe import stage_name
from referee_app.event.league import begun_leagues, due_text, overdue, sides_text
from referee_app.event.warnings import unscheduled_text
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, counted, joined, text
from referee_app.play.meetings import Meeting
from referee_app.ui.features.league.crosstable import Crosstable
from referee_app.ui.features.league.match_entry import MatchEntry
from referee_app.ui.games.common.view import view_of
from referee_app.ui.kit.entry.sheet_frame import SheetFrame
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.page import Page
from referee_app.ui.kit.widgets.basics import Button, Callout, EmptyState, LineLabel, menu_button, menu_item, shortcut
from referee_app.ui.kit.widgets.fields import Choice
from referee_app.ui.kit.widgets.layouts import box, column, row, tab_in_reading_order
from referee_app.ui.kit.widgets.roles import named
from referee_app.ui.kit.widgets.room import tightening

_MIDNIGHT_WATCH_MILLISECONDS = 60_000
# The bar above the table and the entry below it take this much, once a match is chosen.
_HEIGHT_AROUND_TABLE = 264


class LeaguePage(Page):
    """It shows one group of one league at a time. `_section` is the index of that stage, and of that group."""

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened)
        self._section: tuple[int, int] | None = None
        self._group_counts: dict[int, int] = {}
        self._shows_sheet = False
        self._today = date.today()
        self.empty = EmptyState("league", self._first_step)
        self.table = Crosstable()
        self.entry = MatchEntry(opened)
        self.table.picked.connect(self._pick)
        self.table.typed.connect(self.entry.begin_with)
        self.entry.moved.connect(self._follow_entry)
        self.entry.wants_sheet.connect(self._open_sheet)
        self._lay_out()
        shortcut(self.entry, ["F3"], self._open_sheet)
        # A window may stay open overnight, and more matches are then overdue.
        midnight_watch = QTimer(self, interval=_MIDNIGHT_WATCH_MILLISECONDS)
        midnight_watch.timeout.connect(self._follow_the_date)
        midnight_watch.start()

    def _lay_out(self) -> None:
        self.sections = named(Choice(), text("Group"))
        self.sections.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.sections.activated.connect(self._turn_to_section)
        self.overdue = Callout()
        self.overdue.setWordWrap(False)
        self._remark = LineLabel(role="muted")
        self.copy_list = Button("", self._copy_list)
        picture = Button(text("Copy the picture"), self._copy_picture, icon="picture")
        self.due_days = Button(text("Due days…"), self._ask_due_days, icon="clock")
        self.more = menu_button(text("More"), self._fill_menu)
        bar = row(self.sections, self.overdue, (self._remark, 1), self.copy_list, picture, self.due_days, self.more)
        table_card = box(column(self.table, margins=(8, 4, 6, 4)), "card")
        self._table_view = box(tightening(column(bar, (table_card, 1), self.entry, gap=10)))

        self._match_title = LineLabel(role="muted")
        back = Button(text("Back to the table"), self._leave_sheet, icon="back")
        self._sheet_slot = tightening(column(row(back, (self._match_title, 1), gap=12), gap=10))
        self._sheet_view = box(self._sheet_slot)
        self.setLayout(column(self.empty, self._table_view, self._sheet_view, gap=0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.table.plan_for(self.height() - _HEIGHT_AROUND_TABLE)
        super().resizeEvent(event)

    @cached_property
    def sheet(self) -> SheetFrame:
        """The full sheet, which is built when first needed because most results come without their deals."""
        sheet = view_of(self.opened.snapshot.game).sheet(self.opened)
        sheet.finished.connect(self._leave_sheet)
        self._sheet_slot.addWidget(sheet, 1)
        sheet.show()
        tab_in_reading_order(self)
        return sheet

    @property
    def KEPT(self) -> tuple[str, ...]:  # type: ignore[override]
        if self._section is None:
            return ()
        if self._shows_sheet:
            return ("_sheet_is_open", "sheet")
        return ("entry",)

    @property
    def _sheet_is_open(self) -> bool:
        """Setting this draws the page again, so that typing can be put back after it."""
        return self._shows_sheet

    @_sheet_is_open.setter
    def _sheet_is_open(self, is_open: bool) -> None:
        self._shows_sheet = is_open
        self.refresh()

    @property
    def _league(self) -> ScoredStage:
        assert self._section is not None
        return self.opened.snapshot.stages[self._section[0]]

    # Showing the event

    def refresh(self) -> None:
        leagues = begun_leagues(self.opened.snapshot)
        self._today = date.today()
        had_schedule = self._section is not None
        if leagues:
            self._choose_section(leagues)
            self.entry.show_league(self._league)
            wants_sheet = self._shows_sheet or bool(self.opened.bookmark.carried)
            self._shows_sheet = wants_sheet and self.entry.scored is not None
        else:
            self._section = None
            self._shows_sheet = False
            self._offer_first_step()
        self.empty.setVisible(not leagues)
        self._table_view.setVisible(bool(leagues) and not self._shows_sheet)
        self._sheet_view.setVisible(self._shows_sheet)
        if self._shows_sheet:
            self._show_sheet()
        elif leagues:
            self._show_group(self._group_of_entry())
            self._show_bar()
        if had_schedule != bool(leagues) and self.isVisible():
            self.take_focus()

    def _follow_the_date(self) -> None:
        if self.isVisible() and self._today != date.today():
            self.refresh()

    def _choose_section(self, leagues: list[ScoredStage]) -> None:
        """Turn to the latest league when one begins or goes, and otherwise to the league of the bookmark's match."""
        group_counts = {league.index: len(league.groups) for league in leagues}
        if self._section is None or group_counts != self._group_counts:
            self._group_counts = group_counts
            self._section = (leagues[-1].index, 0)
            self._offer_sections(leagues)
        bookmark = self.opened.bookmark
        for league in leagues:
            has_match = bookmark.table and bookmark.round in [played.number for played in league.rounds]
            if has_match and league is not self._league:
                self._section = (league.index, 0)

    def _offer_sections(self, leagues: list[ScoredStage]) -> None:
        titles: dict[tuple[int, int], Words] = {}
        for league in leagues:
            name: Words = ""
            if len(leagues) > 1:
                name = stage_name(self.opened.snapshot, league)
            for group, members in enumerate(league.groups):
                titles[league.index, group] = joined([name, league.words.role(None, (members[0],), 1)])
        self.sections.offer(titles)
        self.sections.setVisible(len(titles) > 1)

    def _group_of_entry(self) -> int:
        """Return the group of the competitor whose number is typed, or else the group that is in view."""
        assert self._section is not None
        first = self.entry.first
        for group, members in enumerate(self._league.groups):
            if first in members:
                return group
        return self._section[1]

    def _show_group(self, group: int) -> None:
        self._section = (self._league.index, group)
        self.sections.put(self._section)
        self.table.show_group(self.opened.snapshot, self._league, group, self._today)
        self.table.mark(self.entry.first, self.entry.meeting)

    def _follow_entry(self) -> None:
        group = self._group_of_entry()
        if self._section == (self._league.index, group):
            self.table.mark(self.entry.first, self.entry.meeting)
        else:
            self._show_group(group)

    def _turn_to_section(self) -> None:
        section = self.sections.get()
        self.entry.start_afresh()
        self._section = section
        self.refresh()

    def _show_bar(self) -> None:
        late = len(overdue(self._league, self._today))
        if late:
            self.overdue.tell(counted("{n} match is overdue", "{n} matches are overdue", late), "warn")
            self.copy_list.say(text("Copy the overdue list"))
        else:
            self.overdue.tell("")
            self.copy_list.say(text("Copy the matches left"))
        self.copy_list.setVisible(not self._league.finished)
        self._remark.say(unscheduled_text(self.opened.snapshot))

    def _offer_first_step(self) -> None:
        snapshot = self.opened.snapshot
        coming = snapshot.without_draft.stage_to_pair
        title = text("No schedule yet")
        why = why_not_pair(snapshot)
        if coming is None or not coming.settings.is_league:
            self.empty.say(title, text("The league begins once the stage before it is over."))
        elif why:
            self.empty.say(title, why, text("Go to Pairs"))
        else:
            detail = text("All the matches are published at once, and may be played in any order.")
            self.empty.say(title, detail, text("Publish the schedule"))

    def _first_step(self) -> None:
        if why_not_pair(self.opened.snapshot):
            self.opened.go("pairs")
        else:
            self.opened.attempt(rounds.publish_round)

    # The full sheet

    def _pick(self, first: int, meeting: Meeting) -> None:
        self.entry.choose(first, meeting)
        if self._has_a_sheet():
            self._open_sheet()

    def _has_a_sheet(self) -> bool:
        """Say whether the chosen match has deals, or something from its phones, which only the full sheet shows."""
        scored = self.entry.scored
        return scored is not None and bool(scored.match.entries or scored.match.phones)

    def _open_sheet(self) -> None:
        if self.entry.scored is None:
            self.opened.notify(text("Choose a match first: click its square, or type the two numbers."), "bad")
            return
        self._sheet_is_open = True
        if not self.entry.scored.needs_winner:
            self.sheet.choose_way(by_deal=True)
        self.sheet.take_focus()

    def _show_sheet(self) -> None:
        scored = self.entry.scored
        meeting = self.entry.meeting
        assert scored and meeting
        played = self.opened.snapshot.round(scored.round)
        self._match_title.say(joined([sides_text(self._league, meeting), due_text(played)]))
        self.sheet.show_match(scored.round, scored.match.table)

    def _leave_sheet(self) -> None:
        self._sheet_is_open = False
        self.entry.start_afresh()

    # The keyboard

    def take_focus(self) -> None:
        bookmark = self.opened.bookmark
        if self._section is None:
            self.empty.button.setFocus()
        elif not self._shows_sheet and self._has_a_sheet():
            self._open_sheet()
        elif not self._shows_sheet:
            self.entry.take_focus()
        elif bookmark.carried:
            carried = bookmark.carried
            bookmark.carried = {}
            self.sheet.take_carried(carried)
        else:
            self.sheet.take_focus()

    def has_typing(self) -> bool:
        if not self.isVisible():
            # Out of view the page does not follow the event, so its match may be gone.
            return False
        if self._shows_sheet:
            return self.sheet.has_typing()
        return self._section is not None and self.entry.has_typing()

    def take_back_typing(self) -> bool:
        if not self.has_typing():
            return False
        if self._shows_sheet:
            self.sheet.take_back_typing()
        else:
            self.entry.start_afresh()
        self.opened.notify(text("The typing is cleared. Ctrl+Z again undoes the last stored action."), "plain")
        return True

    # The buttons. What they need is imported only then, so that the page opens sooner.

    def _copy_list(self) -> None:
        from referee_app.ui.features.league.sharing import copy_reminder

        copy_reminder(self.opened, self._league)

    def _copy_picture(self) -> None:
        from referee_app.ui.features.league.sharing import copy_picture

        assert self._section is not None
        copy_picture(self, self.opened, self._league, self._section[1])

    def _ask_due_days(self) -> None:
        from referee_app.ui.features.league.due_dialog import DueDialog

        DueDialog(self, self.opened, self._league).run()

    def _ask_to_close(self) -> None:
        from referee_app.ui.features.league.closing_dialog import ClosingDialog

        snapshot = self.opened.snapshot
        ClosingDialog(self, self.opened, snapshot.stages[snapshot.stage_index]).run()

    def _fill_menu(self, menu: QMenu) -> None:
        opened = self.opened
        snapshot = opened.snapshot
        why_not_take_back = rounds.why_not_take_back(snapshot)
        if self._league is not snapshot.league or snapshot.draft:
            why_not_take_back = text("A later stage has been paired. Take that back first.")
        see_rounds = partial(opened.go, "rounds", self._league.first_round)
        menu_item(menu, text("See the matches round by round"), see_rounds)
        menu_item(menu, text("Phones at the tables…"), partial(opened.go, "phones"))
        menu.addSeparator()
        menu_item(menu, text("Close the league early…"), self._ask_to_close, why_not_close(snapshot))
        take_back = partial(opened.attempt, rounds.take_back_round)
        menu_item(menu, text("Take back the schedule"), take_back, why_not_take_back)
