"""Recording the fine that a ruling carries."""

from msgspec.structs import replace
from PySide6.QtWidgets import QSizePolicy

from referee_app.cards.ruling import Ruling
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.names import side_name
from referee_app.games.question import Asked
from referee_app.games.seats import SIDE_NAMES, SIDES
from referee_app.games.tractor.amendments import record_fine, why_not_record
from referee_app.games.tractor.evidence import fine_for
from referee_app.games.tractor.family import rules_of
from referee_app.games.tractor.fines import Fine
from referee_app.games.tractor.game import sheet_of
from referee_app.language.i18n import Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.ui.games.common.sequel import Sequel
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, Callout, labelled
from referee_app.ui.kit.widgets.fields import Choice, Stepper
from referee_app.ui.kit.widgets.layouts import box, column, row, rule


class FineSequel(Sequel):
    KEPT = ("declarers", "offender", "cards")
    AT_A_TABLE = True

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened)
        self._judged: Fine | None = None
        self.declarers = Choice({None: text("Not known"), **SIDE_NAMES})
        self.offender = Choice()
        self.context = [box(labelled(text("Declarers"), self.declarers))]
        self.cards = Stepper(1, rules_of(opened.snapshot.game).hand_size)
        self.cards.setFixedWidth(76)
        self.offender.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.record = Button("", self._record, "primary")
        self.note = Callout()
        fields = row((labelled(text("Who is at fault"), self.offender), 1), labelled(text("Cards"), self.cards))
        self.setLayout(column(rule(), fields, self.note, self.record))
        self.setFocusProxy(self.offender)
        self.offender.currentIndexChanged.connect(self._offer_record)
        self.cards.valueChanged.connect(self._offer_record)

    def take_up_deal(self, at: AtTable) -> str:
        sheet = sheet_of(at.scored.sheet)
        self.declarers.put(at.game.holder(sheet))
        return sheet.position.level_in_play(rules_of(at.game))

    def show_match(self, place: tuple[int, int] | None) -> None:
        moved = place != self.place
        self.place = place
        at = self.at
        names = {}
        if at:
            names = {side: joined([SIDE_NAMES[side], side_name(at.then, at.match, side)]) for side in SIDES}
        self.offender.offer({None: text("Choose a side"), **names})
        if moved:
            self.offender.put(None)
        self.cards.setMaximum(rules_of(self.opened.snapshot.game).hand_size)
        self.context[0].setVisible(at is not None)
        self._offer_record()

    def follow(self, question: str, asked: Asked, ruling: Ruling | None) -> None:
        before = self._judged
        fine = fine_for(ruling, asked.order, asked.cards)
        self._judged = fine
        if fine and (before is None or fine.evidence != before.evidence):
            self.offender.put(None)
            self.cards.put(fine.cards)
            # A throw's fine follows from the cards; what counts as wrongly played is the referee's to say.
            self.cards.setEnabled(fine.kind == "misplay")
        elif before and fine is None:
            self.offender.put(None)
            self.cards.put(1)
            self.cards.setEnabled(False)
        self._offer_record()

    def _fine(self) -> Fine | None:
        """Return the fine as it was judged, with what the referee has chosen since."""
        if self._judged is None:
            return None
        side = self.offender.get() or "ns"
        return replace(self._judged, side=side, cards=self.cards.value(), declarers=self.declarers.get())

    def _offer_record(self) -> None:
        fine = self._fine()
        snapshot = self.opened.snapshot
        self.setVisible(fine is not None and bool(snapshot.published))
        if fine is None:
            return
        points = fine.cards * rules_of(snapshot.game).penalty_per_card
        self.record.say(text("Record the fine of {points}", points=points))
        why_not = self._why_not_record(fine)
        self.record.block(why_not)
        self.note.tell(why_not or "")

    def _why_not_record(self, fine: Fine) -> Words | None:
        at = self.at
        if at is None:
            return text("Choose the match above, to record the fine on it.")
        already_recorded = why_not_record(at.match, fine)
        if already_recorded:
            return already_recorded
        if self.offender.get() is None:
            return text("Say which side is at fault.")
        return None

    def _record(self) -> None:
        self.cards.get()
        at = self.at
        fine = self._fine()
        if at and fine:
            try:
                self.opened.do(at.amend(record_fine(at.match, fine)))
            except Refusal as refusal:
                self.note.tell(refusal.why, "bad")
