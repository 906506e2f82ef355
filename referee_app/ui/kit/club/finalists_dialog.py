"""Filling an event with the best so many of the season's table."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtWidgets import QApplication, QLayout, QWidget

from referee_app.desk.change import Change
from referee_app.desk.preparing.details import new_seed
from referee_app.desk.seasons.seeding import Partnering, members_entered, partnered, take_the_best
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, counted, sentences, text
from referee_app.season.finalists import Finalists, best_of
from referee_app.season.members import Member
from referee_app.tournament.lots import by_chance
from referee_app.ui.kit.club.club_season import up_to_date_roll
from referee_app.ui.kit.widgets.basics import Button, Callout, KeyHints, labelled, shortcut
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.fields import Choice, Stepper
from referee_app.ui.kit.widgets.layouts import box, column, row
from referee_app.ui.kit.widgets.table import TableView
from referee_app.values import limits
from referee_app.values.tables import Cell, Column, Table, without_empty_columns

USUAL_FINALISTS = 16
_METHODS: dict[Partnering, Words] = {
    "anyone": text("By lot"),
    "pots": text("By lot, one from each half"),
    "best_with_lowest": text("The best with the lowest"),
}
_COLUMNS = [
    Column(text("Plays"), strong=True),
    Column(text("Rank")),
    Column(text("Player"), "text", strong=True),
    Column(text("Unit"), "text"),
    Column(text("Season points")),
    Column(text("Partner"), "text"),
    Column(text("Notes"), "text"),
]
_TICK_COLUMN = 0


class FinalistsDialog(Dialog):
    """It shows who would play, and hands the change to `keep`. Making one is refused if the season cannot be read."""

    def __init__(
        self, parent: QWidget, season: Path | None, snapshot: Snapshot, keep: Callable[[Change], object]
    ) -> None:
        roll, notes = up_to_date_roll(parent, season)
        super().__init__(parent, text("The best of the season"), text("Enter them"), width=900, height=680)
        self._roll = roll
        self._rows = roll.table.rows
        self._snapshot = snapshot
        self._seed = new_seed()
        self._away: set[Member] = set()
        # These have been chosen from a tie at the cut, the latest last.
        self._chosen: list[Member] = []
        self.count = Stepper(1, min(len(self._rows), limits.PAIRS))
        self.count.put(USUAL_FINALISTS)
        self.fields["count"] = self.count
        if snapshot.event.seeded:
            self._start_from_those_entered()
        if snapshot.entrants:
            notes.insert(0, text("These take the place of everybody who is entered now."))

        self.table = TableView(text("The best of the season"), 30)
        self.table.clicked.connect(self._toggle_if_ticked)
        self.table.opened.connect(self._toggle_unless_clicked)
        self.table.deleted.connect(self.toggle_away)
        self.table.moved.connect(self._offer_actions)
        shortcut(self.table, ["Space"], self.toggle, focused=True)
        shortcut(self, ["Ctrl+Return", "Ctrl+Enter"], self.confirm.click)
        self.tie = Callout()
        self.by_lot = Button(text("Draw lots"), self._settle_by_lot, icon="lots")
        hint = KeyHints(text("A click on the first column, or [Space], takes a name off or puts it on."))
        self.buttons.insertWidget(0, hint, 100)
        listing = box(column(self.table, margins=(10, 2, 6, 6)), "card")
        remarks = Callout()
        remarks.tell(sentences(notes), "warn")
        self.add(self._tools(), remarks, (listing, 1), row((self.tie, 1), self.by_lot))
        self.attempt = lambda: keep(take_the_best(snapshot, roll, self._finalists.taken, self.method.get(), self._seed))
        self._show()
        QTimer.singleShot(0, self, self._go_to_the_cut)

    def _tools(self) -> QLayout:
        self.count.setFixedWidth(130)
        self.count.valueChanged.connect(self._show)
        self.count.valueChanged.connect(self._go_to_the_cut)
        self.method = Choice(_METHODS)
        self.method.currentIndexChanged.connect(self._show)
        self.again = Button(text("Draw again"), self._draw_again, icon="lots")
        partners = box(row(labelled(text("Partners"), self.method), column(None, self.again)))
        if self._snapshot.event.is_club_night:
            partners.hide()
        self.away = Button("", self.toggle_away)
        return row(labelled(text("How many people"), self.count), partners, None, column(None, self.away), gap=12)

    def _start_from_those_entered(self) -> None:
        """Take up an earlier choice, so that one who drops out later is replaced by the next as well."""
        people = members_entered(self._snapshot, self._roll).values()
        entered = {member for of_one in people for _, member in of_one if member}
        if not entered:
            return
        lowest = min(self._roll.points[member] for member in entered)
        self.count.put(len(entered))
        self._chosen = [each.member for each in self._rows if each.member in entered]
        self._away = {each.member for each in self._rows if each.points > lowest and each.member not in entered}

    @property
    def _finalists(self) -> Finalists:
        return best_of(self._rows, self.count.get() or 1, self._away, self._chosen)

    def _go_to_the_cut(self) -> None:
        """Bring a tie that is open into view, and choose the first who is in it."""
        finalists = self._finalists
        if finalists.open:
            first = [each.member for each in self._rows].index(finalists.tied[0])
            self.table.selectRow(first)
            self.table.scrollTo(self.table.model().index(first, 0), TableView.ScrollHint.PositionAtCenter)

    def _toggle_if_ticked(self, clicked: QModelIndex) -> None:
        if clicked.column() == _TICK_COLUMN:
            self.toggle()

    def _toggle_unless_clicked(self, _: int, column_index: int) -> None:
        # The first click of a double click on a tick has changed it already.
        if column_index != _TICK_COLUMN or QApplication.mouseButtons() == Qt.MouseButton.NoButton:
            self.toggle()

    def toggle(self) -> None:
        """Choose the row's member from a tie, or take that back. Anybody else cannot come, or can after all."""
        if self.table.row is None:
            return
        member = self._rows[self.table.row].member
        finalists = self._finalists
        if member in finalists.tied:
            self._chosen = [other for other in self._chosen if other is not member]
            if member not in finalists.taken:
                self._chosen.append(member)
            self._show()
        elif member in finalists.taken or member in self._away:
            self.toggle_away()

    def toggle_away(self) -> None:
        if self.table.row is not None:
            self._away ^= {self._rows[self.table.row].member}
            self._show()
            self._go_to_the_cut()

    def _settle_by_lot(self) -> None:
        """Fill the open places by lot. Those who have been chosen keep theirs."""
        finalists = self._finalists
        waiting = [member for member in finalists.tied if member not in finalists.taken]
        drawn = by_chance(new_seed(), range(len(waiting)))[: finalists.open]
        self._chosen += [waiting[index] for index in drawn]
        self._show()

    def _draw_again(self) -> None:
        self._seed = new_seed()
        self._show()

    def _partners(self, finalists: Finalists) -> dict[Member, str]:
        partners: dict[Member, str] = {}
        if self._snapshot.event.is_club_night or finalists.open or len(finalists.taken) % 2 == 1:
            return partners
        for first, second in partnered(finalists.taken, self.method.get(), self._seed):
            partners[first] = second.name
            partners[second] = first.name
        return partners

    def _show(self) -> None:
        finalists = self._finalists
        partners = self._partners(finalists)
        taken = set(finalists.taken)
        tied = set(finalists.tied)
        rows: list[list[Cell]] = []
        tones = {}
        for index, each in enumerate(self._rows):
            member = each.member
            mark = ""
            note: Words = ""
            if member in tied:
                mark, note, tones[index] = "○", text("Level at the cut"), "warn"
            elif member in self._away:
                mark, note, tones[index] = "×", text("Cannot come"), "muted"
            elif member not in taken:
                tones[index] = "muted"
            if member in taken:
                mark = "✓"
            rows.append([mark, each.rank, member.name, member.unit, each.points, partners.get(member, ""), note])
        chosen_row = self.table.row
        self.table.show_table(without_empty_columns(Table(_COLUMNS, rows)), tones)
        if chosen_row is not None:
            self.table.selectRow(chosen_row)
        self._show_tie(finalists)
        self.again.setVisible(self.method.get() != "best_with_lowest")
        self.problem.tell("")
        self._offer_actions()

    def _show_tie(self, finalists: Finalists) -> None:
        why: Words | None = None
        if finalists.open:
            why = counted(
                "{tied} people are level at the cut, and {n} place is open. Tick who takes it, or draw lots.",
                "{tied} people are level at the cut, and {n} places are open. Tick who takes them, or draw lots.",
                finalists.open,
                tied=len(finalists.tied),
            )
        elif not finalists.taken:
            why = text("Nobody is entered yet.")
        self.tie.tell(why or "", "warn")
        self.by_lot.setVisible(bool(finalists.open))
        self.confirm.block(why)

    def _offer_actions(self) -> None:
        self.away.say(text("Cannot come"))
        if self.table.row is None:
            self.away.block(text("Choose a row in the list first."))
            return
        self.away.block(None)
        if self._rows[self.table.row].member in self._away:
            self.away.say(text("Can come after all"))
