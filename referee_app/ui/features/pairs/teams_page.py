"""The Teams page: the teams on the left, and the chosen one's meetings, table by table, on the right."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from referee_app.desk.people.teams import disband, teamless, why_not_disband
from referee_app.desk.running.attendance import bring_back
from referee_app.desk.running.late import ways_for_latecomer
from referee_app.desk.running.lots import clear_lots, draw_all_lots, why_lots_are_fixed
from referee_app.event.describe import few_names, pair_notes
from referee_app.event.warnings import unscheduled_pairs, unscheduled_text
from referee_app.language.i18n import Words, joined, listed, text
from referee_app.play.entrants import Team
from referee_app.reports.results.teams import table_by_table, teams_table
from referee_app.ui.features.pairs import pair_dialogs
from referee_app.ui.features.pairs.menus import why_no_round_is_left, why_not_withdraw
from referee_app.ui.features.pairs.season_items import add_season_items
from referee_app.ui.features.pairs.team_dialogs import ask_grouping, ask_team
from referee_app.ui.features.pairs.withdrawing import withdraw_competitor
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.page import Page
from referee_app.ui.kit.widgets.basics import Button, Callout, EmptyState, Label, LineLabel, menu_button, menu_item
from referee_app.ui.kit.widgets.layouts import box, column, row
from referee_app.ui.kit.widgets.table import TableView
from referee_app.values.tables import without_empty_columns

_NO_FREE_PAIR = text("Every pair is in a team. Enter the new team's pairs first.")
# The list leaves out the column of each team's pairs, which are named on the right.
_LISTED_COLUMNS = [0, 1, 3, 4]


class TeamsPage(Page):
    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened)
        self._chosen_number: int | None = None
        self._cards = box(row((self._list_card(), 2), (self._team_card(), 3), gap=12))
        self.empty = EmptyState("teams", partial(ask_grouping, self, opened))
        self.empty.say(
            text("No teams yet"),
            text("Enter the pairs first. They can then be grouped by unit."),
            text("Group into teams…"),
        )
        self.setLayout(column(self._cards, self.empty))
        self.table.moved.connect(self._show_chosen)
        self.table.opened.connect(self.edit.click)
        self.meetings.opened.connect(self._open_table)

    def _list_card(self) -> QWidget:
        self.add = Button(text("Add a team"), partial(ask_team, self, self.opened), icon="plus")
        self.more = menu_button(text("More"), self._fill_menu, "quiet")
        self.waiting = Callout()
        self.table = TableView(text("Teams"), 34)
        heading = row(Label(text("Teams"), "heading"), None, self.add, self.more)
        return box(column(heading, self.waiting, (self.table, 1), margins=(18, 12, 18, 10)), "card")

    def _team_card(self) -> QWidget:
        self._name = LineLabel(role="title")
        self.late = Button(text("Let it in late…"), self._ask_about_latecomer, "primary")
        self.edit = Button(text("Edit"), lambda: ask_team(self, self.opened, self._team))
        self.this = menu_button(text("This team"), self._fill_team_menu)
        self._about = Label(role="muted", wrap=True)
        self._unplayed = Label(text("Its meetings will be listed here, table by table."), "muted")
        self._unplayed.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.meetings = TableView(text("Matches"), 30)
        top = row((self._name, 1), self.late, self.edit, self.this)
        return box(column(top, self._about, (self._unplayed, 1), (self.meetings, 1), margins=(18, 12, 18, 10)), "card")

    @property
    def _team(self) -> Team:
        """The chosen team. Until one is chosen, it is a team that is late, or else the first."""
        teams = self.opened.snapshot.event.teams
        for team in teams:
            if team.number == self._chosen_number:
                return team
        return self._late_team or teams[0]

    @property
    def _late_team(self) -> Team | None:
        """The first team that no round will seat, if there is one."""
        waiting = unscheduled_pairs(self.opened.snapshot)
        for team in self.opened.snapshot.event.teams:
            if waiting.intersection(team.pairs):
                return team
        return None

    def _ask_about_latecomer(self) -> None:
        snapshot = self.opened.snapshot
        late_team = self._late_team
        if late_team and not ways_for_latecomer(snapshot, self._team.number):
            self.table.selectRow(snapshot.event.teams.index(late_team))
        self._ask(pair_dialogs.ask_late_seat)

    def take_focus(self) -> None:
        if self.opened.snapshot.event.teams:
            self.table.setFocus()
        else:
            self.empty.button.setFocus()

    def refresh(self) -> None:
        snapshot = self.opened.snapshot
        teams = snapshot.event.teams
        self._cards.setVisible(bool(teams))
        self.empty.setVisible(not teams)
        if not teams:
            return
        tones = {index: "muted" for index, team in enumerate(teams) if snapshot.field.has_left(team.number)}
        self.table.show_table(without_empty_columns(teams_table(snapshot).with_columns(_LISTED_COLUMNS)), tones)
        self.table.selectRow(teams.index(self._team))
        free = [pair.number for pair in teamless(snapshot)]
        if free:
            self.waiting.tell(text("In no team: {names}.", names=few_names(snapshot, free)), "warn")
            self.add.block(None)
        else:
            self.waiting.tell(unscheduled_text(snapshot), "warn")
            self.add.block(_NO_FREE_PAIR)

    def _show_chosen(self) -> None:
        if self.table.row is None:
            return
        snapshot = self.opened.snapshot
        team = snapshot.event.teams[self.table.row]
        self._chosen_number = team.number
        self._name.say(team.name)
        notes = pair_notes(snapshot.field, snapshot.field.entrant(team.number))
        self._about.say(joined([listed(map(snapshot.name, team.pairs)), notes]))
        table = table_by_table(snapshot, team.number)
        # Only a meeting's own row gives the round; its tables follow it.
        self.meetings.show_table(table, {index: "accent" for index, cells in enumerate(table.rows) if cells[0]})
        self._unplayed.setVisible(not table.rows)
        self.meetings.setVisible(bool(table.rows))
        self.late.setVisible(bool(self._late_team or ways_for_latecomer(snapshot, team.number)))

    def _open_table(self, row_index: int) -> None:
        rows = self.meetings.source.table.rows
        table = rows[row_index][1]
        meeting_index = row_index
        while not rows[meeting_index][0]:
            meeting_index -= 1
        round_number = rows[meeting_index][0]
        if isinstance(round_number, int) and isinstance(table, int):
            self.opened.go("rounds", round_number, table)

    def _ask(self, ask: Callable[..., None]) -> None:
        """Ask one of the questions about a pair, with the chosen team in the pair's place."""
        ask(self, self.opened, self.opened.snapshot.field.entrant(self._team.number))

    def _fill_menu(self, menu: QMenu) -> None:
        snapshot = self.opened.snapshot
        none_free = None if teamless(snapshot) else _NO_FREE_PAIR
        menu_item(menu, text("Group into teams…"), partial(ask_grouping, self, self.opened), none_free)
        why_fixed = why_lots_are_fixed(snapshot)
        menu_item(menu, text("Draw lots"), partial(self.opened.attempt, draw_all_lots), why_fixed)
        menu_item(menu, text("Clear lots"), partial(self.opened.attempt, clear_lots), why_fixed)
        add_season_items(self, self.opened, menu)
        self._add_disbanding(menu, text("Disband all teams"), list(snapshot.field.entrants))

    def _fill_team_menu(self, menu: QMenu) -> None:
        snapshot = self.opened.snapshot
        number = self._team.number
        if snapshot.field.has_left(number):
            come_back = partial(self.opened.attempt, lambda now: bring_back(now, number, now.field))
            menu_item(menu, text("Bring back"), come_back)
        else:
            too_late = why_no_round_is_left(snapshot)
            ask_absences = partial(pair_dialogs.ask_absences, team=True)
            if snapshot.meets_in_a_hall:
                menu_item(menu, text("Misses rounds…"), partial(self._ask, ask_absences), too_late)
            menu_item(menu, text("Withdraw"), partial(self._ask, withdraw_competitor), why_not_withdraw(snapshot))
        self._add_disbanding(menu, text("Disband"), [number])

    def _add_disbanding(self, menu: QMenu, words: Words, numbers: list[int]) -> None:
        menu.addSeparator()
        disband_them = partial(self.opened.attempt, lambda now: disband(now, numbers))
        menu_item(menu, words, disband_them, why_not_disband(self.opened.snapshot, numbers))
