"""The Rounds page: the tables on the left, the chosen table's sheet on the right."""

from functools import cached_property, partial
from typing import TYPE_CHECKING, Literal

from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from referee_app.desk.running import rounds
from referee_app.desk.running.drafting import why_not_add, why_not_pair
from referee_app.event.describe import pairing_step
from referee_app.language.i18n import Words, text
from referee_app.language.refusal import Refusal
from referee_app.play.scored import ScoredRound
from referee_app.ui.features.rounds.table_list import TableList
from referee_app.ui.features.rounds.words import remarks_on, round_title
from referee_app.ui.games.common.view import view_of
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.page import Page
from referee_app.ui.kit.widgets.basics import (
    Button,
    Callout,
    EmptyState,
    KeyHints,
    Label,
    LineLabel,
    menu_button,
    menu_item,
    shortcut,
)
from referee_app.ui.kit.widgets.fields import DOWN, ENTER, ESCAPE, UP, Choice, FigureField, mark_wrong
from referee_app.ui.kit.widgets.layouts import Part, box, column, row, rule, tab_in_reading_order
from referee_app.ui.kit.widgets.roles import named
from referee_app.ui.kit.widgets.room import tightening, when_narrow

if TYPE_CHECKING:
    from referee_app.ui.features.rounds.seating import Seating


class RoundsPage(Page):
    """The page shows one of three things: the first step, a round's seating, or its tables with one table's sheet.

    A single match has only the sheet.
    """

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened)
        self._bookmark = opened.bookmark
        self._is_tournament = opened.snapshot.event.is_tournament
        # This is the published round whose seating the referee has asked to see.
        self._reseating: int | None = None
        self._make_bar()
        self._make_table_list()
        self.sheet = view_of(opened.snapshot.game).sheet(opened)
        self.sheet.finished.connect(self.take_focus)
        self._seating_slot = column(margins=(18, 8, 18, 12))
        self._seating_card = box(self._seating_slot, "card")
        self.empty = EmptyState("rounds", self._first_step)
        self._lay_out()
        shortcut(self, ["PgUp"], lambda: self._turn_round(-1))
        shortcut(self, ["PgDown"], lambda: self._turn_round(1))

    def _make_bar(self) -> None:
        self.round_choice = named(Choice(), text("Round"))
        self.round_choice.activated.connect(lambda: self.opened.go("rounds", self.round_choice.get()))
        self.more = menu_button(text("More"), self._fill_menu)
        self._bar = box(row((self.round_choice, 1), self.more))
        when_narrow(self._bar.setFixedWidth, 320, 286)
        self._status = LineLabel(role="muted")
        self._back = Button(text("Back to the scores"), self._leave_seating, icon="back")
        self._seating_note = box(row((self._status, 1), *self._door_buttons(), self._back))

    def _door_buttons(self) -> list[QWidget]:
        """Return the buttons for somebody who arrives or leaves, which only a club night has."""
        if not self.opened.snapshot.event.is_club_night:
            return []
        from referee_app.ui.features.rounds.door import DoorButtons

        return [DoorButtons(self.opened, self.take_focus)]

    def _make_table_list(self) -> None:
        self.table_field = named(FigureField(76, self._on_key), text("Table"))
        self.table_field.textEdited.connect(self._follow_typing)
        when_narrow(self.table_field.setFixedWidth, 76, 54)
        self.problem = Callout()
        self.tables = TableList()
        self.tables.picked.connect(self._open_table)
        self._remarks = Label(role="caption", wrap=True)
        self._remarks.setContentsMargins(8, 0, 4, 2)
        print_round = partial(self.opened.print_wanted.emit, "round", None)
        self.print_round = Button(text("Print wall sheets and slips"), print_round, icon="print")

        prompt = column(KeyHints(text("[Enter] opens it")), KeyHints(text("[/] the other way of entry")), gap=2)
        finder = row(Label(text("Table"), "heading"), self.table_field, (prompt, 1), gap=10, margins=(8, 0, 4, 0))
        parts: list[Part] = [
            tightening(finder),
            self.problem,
            rule(),
            (self.tables, 1),
            self._remarks,
            *self._door_buttons(),
            self.print_round,
        ]
        self._tables_card = box(column(*parts, margins=(8, 12, 6, 8)), "card")
        when_narrow(self._tables_card.setFixedWidth, 320, 286)

    def _lay_out(self) -> None:
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        # Row 1 and column 1 are the gaps: Qt drops a grid's own spacing beside hidden widgets.
        grid.setSpacing(0)
        grid.setRowMinimumHeight(1, 10)
        if self._is_tournament:
            grid.setColumnMinimumWidth(1, 12)
        grid.addWidget(self._bar, 0, 0)
        grid.addWidget(self._seating_note, 0, 2)
        grid.addWidget(self._tables_card, 2, 0)
        grid.addWidget(self.sheet, 0, 2, 3, 1)
        grid.addWidget(self._seating_card, 2, 0, 1, 3)
        grid.addWidget(self.empty, 0, 0, 3, 3)
        grid.setRowStretch(2, 1)
        grid.setColumnStretch(2, 1)

    @cached_property
    def seating(self) -> "Seating":
        """The seating view, which is built when first needed because an event mostly opens in mid-round."""
        from referee_app.ui.features.rounds.seating import Seating

        seating = Seating(self.opened)
        self._seating_slot.addWidget(seating)
        seating.show()
        tab_in_reading_order(self)
        return seating

    @property
    def KEPT(self) -> tuple[str, ...]:  # type: ignore[override]
        if self.played is None:
            return ()
        if self._seating_card.isVisibleTo(self):
            return ("_seating_round", "seating")
        return ("table_field", "sheet")

    @property
    def _seating_round(self) -> int | None:
        """The round that is being reseated. Setting it redraws the page, so that typing can be put back after it."""
        return self._reseating

    @_seating_round.setter
    def _seating_round(self, number: int | None) -> None:
        self._reseating = number
        self.refresh()

    @property
    def played(self) -> ScoredRound | None:
        """The round in view: the bookmark's if there is such a round, and otherwise the last."""
        paired = self.opened.snapshot.rounds
        wanted = self._bookmark.round
        if not paired:
            return None
        if wanted and wanted <= len(paired):
            return paired[wanted - 1]
        return paired[-1]

    def take_focus(self) -> None:
        carried = self._bookmark.carried
        if self.played is None:
            self.empty.button.setFocus()
        elif self._seating_card.isVisible():
            self.seating.table.setFocus()
        elif carried:
            self._bookmark.carried = {}
            self.sheet.take_carried(carried)
        elif self._is_tournament:
            self.table_field.clear()
            self._clear_complaint()
            self.table_field.setFocus()
        else:
            self.sheet.take_focus()

    def has_typing(self) -> bool:
        return self.played is not None and self.sheet.isVisibleTo(self) and self.sheet.has_typing()

    def take_back_typing(self) -> bool:
        cleared = self.sheet.isVisible() and self.sheet.take_back_typing()
        if cleared:
            self.opened.notify(text("The typing is cleared. Ctrl+Z again undoes the last stored action."), "plain")
        return cleared

    def refresh(self) -> None:
        played = self.played
        if played is None:
            self._show_only("first step")
            self._offer_first_step()
        elif played.stored.draft or not played.tables or self._reseating == played.number:
            self._show_only("seating")
            self._show_round(played)
            self._show_seating(played)
        else:
            self._show_only("sheet")
            self._show_round(played)
            self._show_table(played, self._table_to_show(played))

    def _show_only(self, view: Literal["first step", "seating", "sheet"]) -> None:
        self.empty.setVisible(view == "first step")
        self._bar.setVisible(view != "first step" and self._is_tournament)
        self._seating_card.setVisible(view == "seating")
        self._seating_note.setVisible(view == "seating")
        self._tables_card.setVisible(view == "sheet" and self._is_tournament)
        self.sheet.setVisible(view == "sheet")

    def _show_round(self, played: ScoredRound) -> None:
        snapshot = self.opened.snapshot
        self._bookmark.round = played.number
        self.round_choice.offer({paired.number: round_title(snapshot, paired) for paired in snapshot.rounds})
        self.round_choice.put(played.number)
        self._remarks.say(remarks_on(snapshot, played))
        self._remarks.setVisible(bool(self._remarks.text()))
        self.print_round.setVisible(not played.begun)

    def _show_seating(self, played: ScoredRound) -> None:
        if played.stored.draft:
            self._status.say(text("Nobody has seen these pairings yet. Check them, then publish."))
            self._back.hide()
        else:
            self._status.say(text("This round is published: tell those whom you move."))
            self._back.setVisible(bool(played.tables))
        self.seating.show_round(played)

    def _table_to_show(self, played: ScoredRound) -> int:
        """Return the bookmark's table if the round has it, or else the first that has no result, or else the first."""
        table = self._bookmark.table
        if table in played.tables:
            return table
        if played.missing:
            return played.missing[0]
        return next(iter(played.tables))

    def _fill_menu(self, menu: QMenu) -> None:
        snapshot = self.opened.snapshot
        attempt = self.opened.attempt
        if self.played is None:
            return
        if not self.played.stored.draft:
            menu_item(menu, text("See the pairings, or change seats"), self._enter_seating)
        last = len(snapshot.rounds)
        why_not = rounds.why_not_take_back(snapshot)
        take_back = partial(attempt, rounds.take_back_round)
        again = text("Pair round {round} again", round=last)
        if snapshot.event.is_club_night:
            again = text("Seat round {round} again", round=last)
        menu_item(menu, again, self._pair_again, why_not)
        menu_item(menu, text("Take back round {round}'s pairings", round=last), take_back, why_not)
        menu.addSeparator()
        stage = snapshot.stages[snapshot.stage_index]
        last_planned = stage.first_round + stage.full_length - 1
        add = partial(attempt, rounds.add_round)
        drop = partial(attempt, rounds.drop_round)
        menu_item(menu, text("Add round {round}", round=last_planned + 1), add, why_not_add(snapshot))
        menu_item(menu, text("Drop round {round}", round=last_planned), drop, rounds.why_not_drop(snapshot))
        menu.addSeparator()
        menu_item(menu, text("Phones at the tables…"), partial(self.opened.go, "phones"))

    def _pair_again(self) -> None:
        if self.opened.attempt(rounds.pair_again):
            self.opened.go("rounds", len(self.opened.snapshot.rounds))

    def _enter_seating(self) -> None:
        self._seating_round = self._bookmark.round
        self.take_focus()

    def _leave_seating(self) -> None:
        self._seating_round = None
        self.take_focus()

    def _offer_first_step(self) -> None:
        why = why_not_pair(self.opened.snapshot)
        if why:
            step: Words = text("Go to Pairs")
            if self.opened.snapshot.event.is_club_night:
                step = text("Go to Players")
            self.empty.say(text("No round yet"), why, step)
        else:
            detail = text("The lots are drawn, and you see the tables before anyone else does.")
            if self.opened.snapshot.event.seeded:
                detail = text("The seeds follow the season's table. You see the tables before anyone else does.")
            step = pairing_step(self.opened.snapshot)
            self.empty.say(text("No round yet"), detail, step)

    def _first_step(self) -> None:
        if why_not_pair(self.opened.snapshot):
            self.opened.go("pairs")
        elif self.opened.attempt(rounds.pair_round):
            self.take_focus()

    def _turn_round(self, by: int) -> None:
        if self.played and 1 <= self.played.number + by <= len(self.opened.snapshot.rounds):
            self.opened.go("rounds", self.played.number + by)

    def _show_table(self, played: ScoredRound, table: int) -> None:
        self._bookmark.table = table
        self.tables.show_round(self.opened.snapshot.as_in(played.number), played, table)
        self.sheet.show_match(played.number, table)

    def _open_table(self, table: int) -> None:
        if self.played:
            self._show_table(self.played, table)
            self.table_field.setText(str(table))
            self._clear_complaint()
            self.sheet.take_focus()

    def _follow_typing(self, typed: str) -> None:
        """Show a table as soon as its number is typed."""
        self._clear_complaint()
        is_number = typed.isascii() and typed.isdigit()
        if self.played and is_number and int(typed) in self.played.tables:
            self._show_table(self.played, int(typed))

    def _complain(self, why: Words) -> None:
        self.problem.tell(why, "bad")
        mark_wrong({"table": self.table_field}, "table")

    def _clear_complaint(self) -> None:
        self.problem.tell("", "bad")
        mark_wrong({"table": self.table_field}, None)

    def _on_key(self, key: str) -> bool:
        played = self.played
        if played is None:
            return False
        if key == ENTER:
            self._open_typed_table(played)
        elif key == UP:
            self._step_through_tables(played, -1)
        elif key == DOWN:
            self._step_through_tables(played, 1)
        elif key == "/":
            self.sheet.prefer_way(by_deal=not self.sheet.by_deal)
        elif key == ESCAPE:
            self.take_focus()
        else:
            return False
        return True

    def _open_typed_table(self, played: ScoredRound) -> None:
        try:
            table = self.table_field.number("table")
            if table is not None:
                # This refuses a table that the round does not have.
                self.opened.snapshot.match(played.number, table)
                self._open_table(table)
        except Refusal as refusal:
            self._complain(refusal.why)
            self.table_field.selectAll()

    def _step_through_tables(self, played: ScoredRound, by: int) -> None:
        """Go to the next table or the one before, and round from the last to the first."""
        tables = list(played.tables)
        index = tables.index(self._bookmark.table or tables[0]) + by
        self.table_field.setText(str(tables[index % len(tables)]))
        self.table_field.selectAll()
        self._follow_typing(self.table_field.text())
