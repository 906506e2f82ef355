"""A round's pairings with their reasons and warnings, to be checked and changed by hand."""

from itertools import islice

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QWidget

from referee_app.desk.seating import seating_warnings
from referee_app.event.describe import bye_reasons, few_names, pairing_reasons
from referee_app.event.scored import ScoredRound
from referee_app.i18n import Text, Words, sentences, text, text_in
from referee_app.reports.report import Cell, Column, Table, without_empty_columns
from referee_app.scoring.seats import SIDE_NAMES
from referee_app.ui.open_event import OpenEvent
from referee_app.ui.pages.hand_seating import HandSeating
from referee_app.ui.widgets.basics import Callout, column, rule
from referee_app.ui.widgets.table import TableView

_MOST_WARNINGS = 5


class Seating(QWidget):
    def __init__(self, opened: OpenEvent) -> None:
        super().__init__()
        self._opened = opened
        self._pairs: list[tuple[int, int]] = []
        self._reasons: list[list[Text]] = []
        self.warnings, self.why = Callout(), Callout()
        self.table = TableView(text("Pairings"), 32)
        self.by_hand = HandSeating(opened)
        self.setLayout(column(self.warnings, (self.table, 1), self.why, rule(), self.by_hand))
        self.table.moved.connect(self._explain)
        self.table.clicked.connect(self._pick)

    def show_round(self, played: ScoredRound) -> None:
        snapshot, stored = self._opened.snapshot, played.stored
        standing = {row.number: row for row in snapshot.standings(played.stage, played.index)}
        first = played.index == 0

        def side(number: int) -> list[Cell]:
            pair = snapshot.entrants[number]
            return [pair.name, pair.unit, pair.lot if first else standing[number].points]

        columns = [Column(text("Table"), strong=True)]
        for name in SIDE_NAMES.values():
            figure = Column(text("Lot") if first else text_in("match points", "Points"))
            columns += [Column(name, "text", strong=True), Column(text("Unit"), "text"), figure]
        self.table.clearSelection()
        self._pairs = [(match.ns, match.ew) for match in stored.matches] + [(bye, bye) for bye in stored.byes]
        self._reasons = [pairing_reasons(snapshot, match) for match in stored.matches]
        self._reasons += [bye_reasons(snapshot, played) for _ in stored.byes]
        rows: list[list[Cell]] = [[match.table, *side(match.ns), *side(match.ew)] for match in stored.matches]
        rows += [[text("Bye"), *side(bye), None, None, None] for bye in stored.byes]
        for cells, reasons in zip(rows, self._reasons, strict=True):
            cells.append(sentences(reasons) if reasons else None)
        flagged = {
            index: "warn" for index, scored in enumerate(played.tables.values()) if snapshot.flags(played, scored)
        }
        self.table.show_table(without_empty_columns(Table([*columns, Column(text("Why"), "text")], rows)), flagged)
        warnings: list[Words] = list(islice(seating_warnings(snapshot, played.number), _MOST_WARNINGS))
        if stored.draft and (waiting := snapshot.not_checked_in - played.records.keys()):
            warnings.append(text("Not checked in, so not paired: {names}.", names=few_names(snapshot, waiting)))
        self.warnings.tell(sentences(warnings), "warn")
        self.by_hand.show_round(played)
        self._explain()

    def _explain(self) -> None:
        self.why.tell(sentences([] if self.table.row is None else self._reasons[self.table.row]))

    def _pick(self, index: QModelIndex) -> None:
        titles = [each.title for each in self.table.source.table.columns]
        self.by_hand.pick(self._pairs[index.row()][SIDE_NAMES["ew"] in titles[: index.column() + 1]])
