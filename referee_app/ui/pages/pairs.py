"""The Pairs page: who is entered, their lots, and who misses a round or has left."""

from collections.abc import Callable

from referee_app.desk import entrants
from referee_app.desk.change import Change
from referee_app.event.model import Entrant
from referee_app.event.snapshot import Snapshot
from referee_app.i18n import text
from referee_app.reports.records import pairs_table
from referee_app.ui.open_event import OpenEvent
from referee_app.ui.pages.page import Page
from referee_app.ui.pages.pair_line import PairLine
from referee_app.ui.widgets.basics import Button, EmptyState, box, column, row
from referee_app.ui.widgets.table import TableView


class PairsPage(Page):
    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened)
        self._shown: list[Entrant] = []
        self.line = PairLine(opened)
        self.table = TableView(text("Pairs"))
        self.empty = EmptyState("pairs")
        self.empty.say(text("No pairs yet"), text("Type the first pair into the line above, and press Enter."))
        self.lots = Button(text("Draw lots"), lambda: opened.attempt(entrants.draw_all_lots), icon="lots")
        self.edit = Button(text("Edit"), self._edit)
        self.absent = Button("", self._toggle_absence)
        self.leave = Button("", self._toggle_withdrawal)
        self.remove = Button(text("Remove"), self._remove)
        self._tools = box(row(self.lots, None, self.edit, self.absent, self.leave, self.remove))
        listing = box(column(self._tools, (self.table, 1), (self.empty, 1), margins=(18, 12, 18, 10)), "card")
        self.setLayout(column(self.line, (listing, 1), gap=12))
        self.table.moved.connect(self._offer_actions)
        self.table.opened.connect(self._edit)
        self.table.deleted.connect(self._remove)
        self.line.added.connect(self.table.scrollToBottom)
        self.line.left.connect(self._enter_list)

    @property
    def chosen(self) -> Entrant | None:
        return None if self.table.row is None else self._shown[self.table.row]

    def take_focus(self) -> None:
        self.line.take_focus()

    def refresh(self) -> None:
        snapshot, chosen = self.opened.snapshot, self.chosen
        self._shown = list(snapshot.event.entrants)
        away = {
            index: "muted"
            for index, pair in enumerate(self._shown)
            if snapshot.attendance(pair, snapshot.next_round) != "present"
        }
        self.table.show_table(pairs_table(snapshot, self._shown), away)
        for index, pair in enumerate(self._shown):
            if chosen and pair.number == chosen.number:
                self.table.selectRow(index)
        for widget in (self.table, self._tools):
            widget.setVisible(bool(self._shown))
        self.empty.setVisible(not self._shown)
        for button in (self.lots, self.absent, self.leave, self.remove):
            button.setVisible(not snapshot.event.single_match)
        self.lots.block(
            entrants.why_lots_are_fixed(snapshot),
            text("Pairing round 1 also draws the lots, if you have not."),
        )
        self.line.refresh()
        self._offer_actions()

    def _offer_actions(self) -> None:
        snapshot, pair = self.opened.snapshot, self.chosen
        number = min(snapshot.next_round, snapshot.planned_rounds)
        state = snapshot.attendance(pair, snapshot.next_round) if pair else "present"
        gone = state in ("withdrawn", "disqualified")
        nobody = None if pair else text("Choose a pair in the list first.")
        no_round = text("Every round has been published.") if snapshot.next_round > number else None
        self.edit.block(nobody)
        self.absent.say(
            text("Plays round {round}", round=number)
            if state == "absent"
            else text("Misses round {round}", round=number)
        )
        self.absent.block(nobody or no_round or (text("This pair has left the event.") if gone else None))
        self.leave.say(text("Bring back") if gone else text("Withdraw"))
        self.leave.block(nobody or (None if gone else no_round))
        self.remove.block(entrants.why_not_remove(snapshot, pair.number) if pair else nobody)

    def _enter_list(self) -> None:
        if self._shown:
            self.table.setFocus()
            self.table.selectRow(self.table.row or 0)

    def _on_chosen(self, action: Callable[[Snapshot, int], Change]) -> None:
        if pair := self.chosen:
            self.opened.attempt(lambda snapshot: action(snapshot, pair.number))

    def _edit(self) -> None:
        if self.chosen:
            self.line.edit(self.chosen)

    def _remove(self) -> None:
        self._on_chosen(entrants.remove_pair)

    def _toggle_absence(self) -> None:
        def toggle(snapshot: Snapshot, number: int) -> Change:
            absent = snapshot.next_round in snapshot.entrants[number].absent
            return entrants.set_absent(snapshot, number, snapshot.next_round, not absent)

        self._on_chosen(toggle)

    def _toggle_withdrawal(self) -> None:
        def toggle(snapshot: Snapshot, number: int) -> Change:
            gone = snapshot.attendance(snapshot.entrants[number], snapshot.next_round) in (
                "withdrawn",
                "disqualified",
            )
            return (entrants.bring_back if gone else entrants.withdraw)(snapshot, number)

        self._on_chosen(toggle)
