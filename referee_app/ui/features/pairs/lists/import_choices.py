"""The import preview's two choices, whether to split the list and whether to draw partners, and the import itself."""

from collections.abc import Mapping

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from referee_app.desk.divisions.sharing_out import Share, can_split, share_out, splits_by_default
from referee_app.desk.people.reserves import with_people_added
from referee_app.desk.people.sign_ups import SignUpList, import_sign_ups
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, counted, text
from referee_app.play.entrants import Entrant, Person
from referee_app.rosters.preview.batch import Batch
from referee_app.ui.features.pairs.splitting import share_name, sizes_text, split_among_divisions
from referee_app.ui.kit.look.language import caption, tooltip
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import LineLabel
from referee_app.ui.kit.widgets.layouts import column, row

_WIDEST_CHOICE = 520


class ImportChoices(QWidget):
    """Each choice shows only for a list that it applies to. With `alone`, the referee is already drawing partners."""

    changed = Signal()

    def __init__(self, opened: OpenEvent, batch: Batch, *, alone: bool) -> None:
        super().__init__()
        self._opened = opened
        self._batch = batch
        self._alone = alone
        self._split_is_chosen = False
        self.split = QCheckBox()
        self.draw = QCheckBox(caption(text("These people signed up alone: draw their partners next")))
        self.draw.setChecked(True)
        self.draw.setToolTip(tooltip(text("Untick this if each name stands for a whole pair, as a captain's does.")))
        self._unplaced = LineLabel(role="muted")
        self.setLayout(column(self.draw, row(self.split, (self._unplaced, 1), None, gap=16), gap=4))
        for choice in (self.split, self.draw):
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.split.clicked.connect(self._choose_split)
        self.draw.clicked.connect(self.changed)

    def _choose_split(self) -> None:
        self._split_is_chosen = True
        self.changed.emit()

    @property
    def draws_partners(self) -> bool:
        """Whether the list is one of people whose partners are to be drawn."""
        return self._batch.of_singles and self.draw.isChecked() and not self._batch.players

    def refresh(self) -> None:
        """Follow the list as it is now read. Once the referee has ticked or unticked a box, it stays so."""
        divisions = self._divisions()
        # Pairs that are entered already count too: they show that the list has several divisions.
        lines = [reviewed.row.line for reviewed in self._batch.reviewed]
        named = {line.division for line in lines if line.division and not line.left_out}
        offers_split = can_split(named, divisions)
        if not offers_split:
            self._split_is_chosen = False
        if not self._split_is_chosen:
            self.split.setChecked(offers_split and splits_by_default(named, divisions))

        shares = []
        if offers_split:
            shares = share_out(self._listed(), divisions)
        words = text("Import each into its division: {sizes}", sizes=sizes_text(shares))
        self.split.setText(self.fontMetrics().elidedText(caption(words), Qt.TextElideMode.ElideRight, _WIDEST_CHOICE))
        self.split.setToolTip(tooltip(words))
        self._unplaced.say(_unplaced_text(shares) if self.split.isChecked() else "")

        offers_split = offers_split and bool(self._batch.entering)
        offers_draw = self._batch.of_singles and not (self._alone or self._batch.players)
        self.split.setVisible(offers_split)
        self._unplaced.setVisible(offers_split)
        self.draw.setVisible(offers_draw)
        self.setVisible(offers_split or offers_draw)

    def new_people(self) -> int:
        """How many of the list's reserves and leaders the import would add."""
        new: set[Person] = set()
        for share in self._shares():
            if share.home:
                event = share.home.event
                grown = with_people_added(event, share.sign_ups.reserves, share.sign_ups.leaders)
                new |= set(grown.reserves) - set(event.reserves)
                new |= set(grown.leaders) - set(event.leaders)
        return len(new)

    def carry_out(self, units: Mapping[str, str]) -> bool:
        """Import the list as chosen, unifying those `units`. Return False if the referee backs out."""
        if self.split.isChecked():
            split_among_divisions(self._opened, self._shares(), units)
            return True
        return self._opened.do(import_sign_ups(self._opened.snapshot, self._listed().together(), units))

    def _divisions(self) -> list[Snapshot]:
        return [division.snapshot for division in (self._opened, *self._opened.neighbours())]

    def _shares(self) -> list[Share]:
        if self.split.isChecked():
            return share_out(self._listed(), self._divisions())
        return [Share("", self._opened.snapshot, self._listed().together())]

    def _listed(self) -> SignUpList:
        listed = SignUpList()
        for reviewed in self._batch.reviewed:
            pair = reviewed.candidate.pair
            if not reviewed.enters:
                listed.add_left_out(reviewed.row.line)
            elif self._needs_partner(pair):
                listed.add_pair(reviewed.row.line, replace(pair, needs_partner=True))
            else:
                listed.add_pair(reviewed.row.line, pair)
        return listed

    def _needs_partner(self, pair: Entrant) -> bool:
        if self._alone:
            return len(pair.players) < 2
        if self._batch.of_singles and not self.draw.isChecked():
            return False
        return pair.is_one_person


def _unplaced_text(shares: list[Share]) -> Words:
    for share in shares:
        if share.unplaced:
            return counted(
                "{n} pair has no division, and will be in {division}. It can be moved later.",
                "{n} pairs have no division, and will be in {division}. They can be moved later.",
                share.unplaced,
                division=share_name(share),
            )
    return ""
