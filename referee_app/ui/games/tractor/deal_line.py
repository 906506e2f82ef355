"""Tractor's entry deal by deal. Only facts are typed; the sum and what follows show before Enter."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtCore import Signal

from referee_app.event.names import seat_names
from referee_app.event.warned_sides import loss_due
from referee_app.games.seats import INDEX, SEATS, Role, Seat, side_in_role
from referee_app.games.tractor.entries import Void
from referee_app.games.tractor.explain import arithmetic, consequence, what_next
from referee_app.games.tractor.fines import unplaced, with_fines_matched
from referee_app.games.tractor.game import sheet_of
from referee_app.games.tractor.sheet import Position, play
from referee_app.language.i18n import Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.ui.games.tractor.fine_offer import FineOffer
from referee_app.ui.games.tractor.loss_offer import LossOffer
from referee_app.ui.games.tractor.points_line import PointsLine
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.questions import Answer, Question

# The initials work at any time; the digits, which lie as the seats do on a number pad, once the question is asked.
SEAT_KEYS: dict[Seat, str] = {"N": "N8", "W": "W4", "S": "S2", "E": "E6"}


class DealLine(PointsLine):
    KEPT = (*PointsLine.KEPT, "dealer")

    # The referee has taken up the offer to make a side lose for its warnings.
    wants_loss = Signal()

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened, self.ask_for_last_trick)
        self.dealer = Question(self._on_dealer_key)
        self.dealer.answered.connect(self._dealer_chosen)
        self.fine_offer = FineOffer(lambda fine: self.penalty.add(fine.penalty(self.position.dealer)))
        self.loss_offer = LossOffer(self.wants_loss.emit)
        self.fields["first_dealer"] = self.dealer
        self._lay_out(self.dealer, self.earlier_warnings, self.loss_offer, self.fine_offer)

    @property
    def position(self) -> Position:
        """This is where the match stands before the deal being typed, with the first dealer as chosen so far."""
        sheet = sheet_of(self.at.scored.sheet)
        position = sheet.position
        if self.index is not None:
            position = sheet.rows[self.index].before
        if position.dealer is None:
            return replace(position, dealer=self.dealer.value)
        return position

    def reset(self) -> None:
        names = dict(zip(SEATS, seat_names(self.at.then, self.at.match), strict=True))
        seats = {seat: Answer(names[seat], keys) for seat, keys in SEAT_KEYS.items()}
        self.dealer.ask(text("Who dealt first?"), seats)
        self.begin(None)

    def _dealer_chosen(self) -> None:
        if self._blank():
            self.take_focus()
        self._update()

    def _on_dealer_key(self, key: str) -> bool:
        if key.isdigit():
            # A score ends in 0 or 5, which are no seats: one typed here by mistake leaves no dealer behind.
            self.dealer.put(None)
            self._update()
            return True
        return self.on_key(key)

    def on_key(self, key: str) -> bool:
        if key in SEAT_KEYS and self.dealer.isVisible():
            self.dealer.put(key)
            self._update()
        elif key in (".", "。"):
            self.fine_offer.take()
        else:
            return super().on_key(key)
        return True

    def _update(self) -> None:
        super()._update()
        lacks_dealer = sheet_of(self.at.scored.sheet).position.dealer is None
        self.dealer.setVisible(lacks_dealer and not self.position.ending)
        self.loss_offer.offer(self.at)
        self._offer_fines()
        self._show_preview()

    def _show_preview(self) -> None:
        rules = self.rules
        if self._blank():
            self.preview.tell(self._resting())
            return
        try:
            deal = self._deal()
        except Refusal as refusal:
            # Half-typed figures pass through impossible values, so nothing is red before Enter.
            self.preview.tell(refusal.why)
            return
        if self.position.dealer is None and not self.position.ending:
            self.preview.tell(joined([arithmetic(rules, deal), text("Enter, then one key for the first dealer")]))
            return
        scored = play(rules, self.position, deal)
        late = self._late()
        doubt = self.penalty.doubt(rules)
        parts = [arithmetic(rules, deal), consequence(rules, scored), late]
        if self.penalty.repeats(rules):
            parts.append(text("the penalty typed is the fine already added; − makes it a second one"))
        all_is_well = scored.counts and not late and not doubt
        self.preview.tell(joined([*parts, doubt]), "good" if all_is_well else "warn")

    def _offer_fines(self) -> None:
        match = self.at.match
        position = self.position
        self.penalty.restate({fine.number: fine.penalty(position.dealer) for fine in match.fines})
        others = list(match.entries)
        if self.mending:
            others = [entry for index, entry in enumerate(others) if index != self.index]
        # One that the signed result includes still belongs in its deal, if the deals are typed in after all.
        free = [fine for fine in unplaced(match.fines, others) if fine.number not in self.penalty.fines]
        if free:
            # One that has just been typed from the slip is not offered as well.
            with suppress(Refusal):
                typed = with_fines_matched(self.rules, position, Void(True, "", self.typed_penalties()), free)
                free = unplaced(free, [typed])
        self.fine_offer.offer(free, self.rules, position, sheet_of(self.at.scored.sheet).rows)

    def ask_for_last_trick(self) -> None:
        from referee_app.ui.games.tractor.last_trick import LastTrickDialog

        rules = self.rules
        dialog = LastTrickDialog(self, rules, self.position.level_in_play(rules))
        if dialog.run():
            self.bottom.setText(str(dialog.capture.bottom))
            self.capture.put(dialog.capture.form)
            self.hook.put(dialog.capture.hook)
            self._update()
        self.take_focus()

    def _resting(self) -> Words:
        if self.index is not None and not self.mending:
            return text("Type the deal that goes before entry {number}.", number=self.index + 1)
        if self.mending or not (self.position.dealer or self._over()):
            return text("Type the attackers' table points.")
        return self._over() or what_next(self.rules, self.position)

    def _hint(self) -> Words:
        if self.window().focusWidget() is self.dealer:
            return text("The seats lie as on the number pad; [N] [W] [S] [E] work too. Then [Enter]")
        return super()._hint()

    def _entrants_in(self, role: Role) -> Sequence[int]:
        dealer = self.position.dealer
        if dealer is None:
            return ()
        return self.at.match.sides_in(self.at.game)[INDEX[side_in_role(role, dealer)]]

    def _first_dealer(self) -> Seat | None:
        seat: Seat | None = self.dealer.value
        return seat

    def stored(self) -> None:
        if loss_due(self.at.snapshot, self.at.scored) is None:
            super().stored()
            return
        # The sheet stays in view even after its last deal, or the offer would never be seen.
        self.reset()
        self.take_focus()

    def submit(self) -> None:
        if not self.has_typing():
            self.finished.emit()
        elif self.store(lambda: self.placed(self._deal())):
            self.stored()
        elif self.dealer.hasFocus():
            self.preview.tell(text("Say who dealt first."), "warn")
            self._show_hint()
