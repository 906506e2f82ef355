"""A round's pairings with their reasons: the draft before it is published."""

from PySide6.QtWidgets import QWidget

from referee_app.event.describe import bye_reasons, pairing_reasons
from referee_app.event.scored import ScoredRound
from referee_app.i18n import sentences, text, text_in
from referee_app.reports.report import Cell, Column, Table, without_empty_columns
from referee_app.scoring.seats import SIDE_NAMES
from referee_app.ui.open_event import OpenEvent
from referee_app.ui.widgets.basics import Callout, column
from referee_app.ui.widgets.table import TableView


class Seating(QWidget):
    def __init__(self, opened: OpenEvent) -> None:
        super().__init__()
        self._opened = opened
        self.table = TableView(text("Pairings"), 34)
        self.why = Callout()
        self.setLayout(column((self.table, 1), self.why))
        self.table.moved.connect(self._explain)

    def show_round(self, played: ScoredRound) -> None:
        snapshot = self._opened.snapshot
        standing = {row.number: row for row in snapshot.standings(played.stage, played.index)}
        first = played.index == 0

        def side(number: int) -> list[Cell]:
            pair = snapshot.entrants[number]
            return [pair.name, pair.unit, pair.lot if first else standing[number].points]

        columns = [Column(text("Table"), strong=True)]
        for name in SIDE_NAMES.values():
            figure = Column(text("Lot") if first else text_in("match points", "Points"))
            columns += [Column(name, "text", strong=True), Column(text("Unit"), "text"), figure]
        self._reasons = [pairing_reasons(snapshot, match) for match in played.stored.matches]
        rows: list[list[Cell]] = [[match.table, *side(match.ns), *side(match.ew)] for match in played.stored.matches]
        for bye in played.stored.byes:
            rows.append([text("Bye"), *side(bye), None, None, None])
            self._reasons.append(
                [text("The lowest-ranked pair that can have the bye."), *bye_reasons(snapshot, played)]
            )
        for cells, reasons in zip(rows, self._reasons, strict=True):
            cells.append(sentences(reasons) if reasons else None)
        flagged = {
            index: "warn" for index, scored in enumerate(played.tables.values()) if snapshot.flags(played, scored)
        }
        self.table.show_table(without_empty_columns(Table([*columns, Column(text("Why"), "text")], rows)), flagged)
        self._explain()

    def _explain(self) -> None:
        reasons = [] if self.table.row is None else self._reasons[self.table.row]
        self.why.tell(sentences(reasons))
