"""A round's pairings with their reasons and warnings, to be checked and changed by hand."""

from collections.abc import Sequence
from itertools import islice

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QCheckBox, QWidget

from referee_app.desk.divisions.sharing_a_hall import table_clashes
from referee_app.desk.running.seating import seating_warnings
from referee_app.desk.running.stages import change_stage
from referee_app.event.describe import few_names
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, sentences, text
from referee_app.language.spelling import plain
from referee_app.play.scored import ScoredRound
from referee_app.ui.features.rounds.hand_seating import HandSeating
from referee_app.ui.features.rounds.listing import Listing, listing_of
from referee_app.ui.kit.look.language import caption
from referee_app.ui.kit.opened.divisions import divisions_of
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Callout
from referee_app.ui.kit.widgets.layouts import column, rule
from referee_app.ui.kit.widgets.table import TableView
from referee_app.values.tables import Table

_MOST_WARNINGS = 5


class Seating(QWidget):
    KEPT = ("by_hand",)

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__()
        self._opened = opened
        self._listing = Listing([], Table([], []), [])
        # For each round, this is the stage's `unit_rounds` as it was before the box was last clicked.
        self._before_ticking: dict[int, int] = {}
        self.warnings = Callout()
        self.why = Callout()
        self.table = TableView(text("Pairings"), 32)
        self.by_hand = HandSeating(opened)
        self.units_apart = QCheckBox(caption(text("Keep pairs of one unit apart in this round")))
        self.units_apart.clicked.connect(self._keep_units_apart)
        self.setLayout(column(self.warnings, self.units_apart, (self.table, 1), self.why, rule(), self.by_hand))
        self.table.moved.connect(self._explain)
        self.table.clicked.connect(self._pick)

    def show_round(self, played: ScoredRound) -> None:
        snapshot = self._opened.snapshot.as_in(played.number)
        listing = listing_of(snapshot, played)
        if _entrants_in(listing) != _entrants_in(self._listing):
            self.table.clearSelection()
        self._listing = listing
        tones = {index: "warn" for index, scored in enumerate(played.tables.values()) if snapshot.flags(played, scored)}
        self.table.show_table(listing.table, tones)
        self._show_warnings(snapshot, played)
        self.by_hand.show_round(played)
        self._offer_units_apart(snapshot, played)
        self._explain()

    def _show_warnings(self, snapshot: Snapshot, played: ScoredRound) -> None:
        warnings: list[Words] = list(islice(seating_warnings(snapshot, played.number), _MOST_WARNINGS))
        if played.stored.draft:
            left_out = snapshot.not_checked_in - played.attending
            if left_out:
                warnings.append(text("Not checked in, so not seated: {names}.", names=few_names(snapshot, left_out)))
        warnings += table_clashes(divisions_of(self._opened).snapshots)
        self.warnings.tell(sentences(warnings), "warn")

    def _offer_units_apart(self, snapshot: Snapshot, played: ScoredRound) -> None:
        """Show the box for a draft whose format can keep units apart, if any unit has entered more than once."""
        rounds_apart = getattr(snapshot.stages[played.stage].settings, "unit_rounds", None)
        units = [plain(pair.unit) for pair in snapshot.field.entrants.values() if pair.unit]
        some_share_a_unit = len(set(units)) < len(units)
        self.units_apart.setVisible(played.stored.draft and rounds_apart is not None and some_share_a_unit)
        self.units_apart.setChecked(rounds_apart is not None and played.index < rounds_apart)

    def _keep_units_apart(self, apart: bool) -> None:
        draft = self._opened.snapshot.draft
        if draft is None:
            return
        was = getattr(self._opened.snapshot.stage_of(draft), "unit_rounds", 0)
        if apart:
            rounds = draft.index + 1
        else:
            # Unticking puts back the setting that ticking replaced.
            rounds = min(draft.index, self._before_ticking.get(draft.number, was))
        self._before_ticking[draft.number] = was
        self._opened.attempt(lambda now: change_stage(now, draft.stage, unit_rounds=rounds))

    def _explain(self) -> None:
        """Give the chosen row's reasons in full, since its cell may cut them short."""
        if self.table.row is None:
            self.why.tell("")
        else:
            self.why.tell(sentences(self._listing.lines[self.table.row].notes))

    def _pick(self, index: QModelIndex) -> None:
        """Hand whoever was clicked to the line for seating by hand."""
        self.by_hand.pick(self._listing.entrant_at(index.row(), index.column()))


def _entrants_in(listing: Listing) -> list[Sequence[int]]:
    return [line.entrants for line in listing.lines]
