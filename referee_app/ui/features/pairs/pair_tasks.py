"""The Pairs page's other two jobs: check-in, and the lots."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from referee_app.desk.running.attendance import check_in, check_in_all
from referee_app.desk.running.lots import clear_lots, draw_all_lots, set_lot, why_lots_are_fixed
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal
from referee_app.play.entrants import Entrant
from referee_app.ui.features.pairs.words import list_words
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, Callout, Label, LineLabel
from referee_app.ui.kit.widgets.fields import DOWN, ENTER, UP, FigureField
from referee_app.ui.kit.widgets.layouts import column, row
from referee_app.ui.kit.widgets.roles import tall
from referee_app.values.tables import Cell, Column, Table


class CheckInLine(QWidget):
    def __init__(self, opened: OpenEvent) -> None:
        super().__init__()
        self._opened = opened
        self._pair: Entrant | None = None
        self._count = Label(role="title")
        self.tick = tall(Button("", self.toggle, "primary"))
        self.everybody = Button(text("Check in all"), lambda: opened.attempt(lambda now: check_in_all(now, True)))
        self.nobody = Button(text("Clear check-in"), lambda: opened.attempt(lambda now: check_in_all(now, False)))
        hint = LineLabel(list_words(opened.snapshot).check_in_hint, "caption")
        self.setLayout(column(None, row(self._count, None, self.nobody, self.everybody, self.tick), None, hint))

    def show_pair(self, pair: Entrant | None) -> None:
        self._pair = pair
        snapshot = self._opened.snapshot
        here = 0
        if snapshot.checking_in:
            here = len(snapshot.entrants) - len(snapshot.not_checked_in)
        self._count.say(text("{here} of {pairs} checked in", here=here, pairs=len(snapshot.entrants)))
        if pair and pair.checked_in:
            self.tick.say(text("Take back check-in"))
        else:
            self.tick.say(text("Check in"))
        self.tick.block(None if pair else list_words(snapshot).none_chosen)
        self.nobody.block(None if snapshot.checking_in else text("Nobody has checked in."))

    def toggle(self) -> None:
        pair = self._pair
        if pair:
            self._opened.attempt(lambda now: check_in(now, pair.number, not pair.checked_in))


def with_ticks(snapshot: Snapshot, pairs: list[Entrant], table: Table) -> Table:
    """Put a first column before the table of these pairs, with a tick for each that has checked in."""
    rows: list[list[Cell]] = []
    for pair, cells in zip(pairs, table.rows, strict=True):
        tick = "○"
        if snapshot.checking_in and pair.number not in snapshot.not_checked_in:
            tick = "✓"
        rows.append([tick, *cells])
    return Table([Column(text("Here"), strong=True), *table.columns], rows)


class LotLine(QWidget):
    """`stepped` asks for another pair, by how many rows further down the list it is."""

    KEPT = ("lot",)

    stepped = Signal(int)

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__()
        self._opened = opened
        self._pair: Entrant | None = None
        self._whose = LineLabel(role="heading")
        self._whose.setMaximumWidth(420)
        self.lot = FigureField(84, self._on_key)
        self.lot.setAccessibleName(tr(text("Lot")))
        self.problem = Callout()
        self.draw = tall(Button(text("Draw lots"), lambda: opened.attempt(draw_all_lots), "primary", "lots"))
        self.clear = Button(text("Clear lots"), lambda: opened.attempt(clear_lots))
        self._hint = LineLabel(role="caption")
        line = row(self.lot, 4, self._whose, (self.problem, 3), None, self.clear, self.draw)
        self.setLayout(column(None, line, None, self._hint))

    def show_pair(self, pair: Entrant | None) -> None:
        if pair != self._pair:
            self._pair = pair
            self._show_lot()
        snapshot = self._opened.snapshot
        if pair and snapshot.event.seeded:
            self._whose.say(text("Seed of {who}, {name}", who=snapshot.competing.numbered(pair.number), name=pair.name))
        elif pair:
            self._whose.say(text("Lot of {who}, {name}", who=snapshot.competing.numbered(pair.number), name=pair.name))
        else:
            self._whose.say(list_words(snapshot).none_chosen)
        why_fixed = why_lots_are_fixed(snapshot)
        self.lot.setEnabled(why_fixed is None)
        self.draw.block(why_fixed)
        self.clear.block(why_fixed)
        advice = text(
            "For a draw by hand, type each lot and press Enter. "
            "Low lots are the seeds. The rest are drawn when round 1 is paired."
        )
        self._hint.say(why_fixed or advice)

    def _show_lot(self) -> None:
        if self._pair and self._pair.lot:
            self.lot.setText(str(self._pair.lot))
        else:
            self.lot.setText("")
        self.lot.selectAll()
        self.problem.tell("")

    def _on_key(self, key: str) -> bool:
        if key == UP:
            self.stepped.emit(-1)
        elif key == DOWN:
            self.stepped.emit(1)
        elif key == ENTER:
            self._store_and_step()
        else:
            return False
        return True

    def _store_and_step(self) -> None:
        if self._pair:
            try:
                self._opened.do(set_lot(self._opened.snapshot, self._pair.number, self.lot.number("lot")))
            except Refusal as refusal:
                self.problem.tell(refusal.why, "bad")
                self.lot.selectAll()
                return
        self.stepped.emit(1)
