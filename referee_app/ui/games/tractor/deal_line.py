"""Entry deal by deal. Only facts are typed; the sum and what follows show before Enter."""

from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtCore import Signal

from referee_app.event.penalties import charges
from referee_app.event.warned_sides import loss_due
from referee_app.games.seats import SEAT_NAMES, Seat, side_in_role
from referee_app.games.tractor.checks import check_entry
from referee_app.games.tractor.entries import Deal, Penalty, Void
from referee_app.games.tractor.explain import HOOK_NAMES, arithmetic, consequence, what_next
from referee_app.games.tractor.family import rules_of
from referee_app.games.tractor.fines import unplaced, with_fines_matched
from referee_app.games.tractor.game import sheet_of
from referee_app.games.tractor.rules import Rules
from referee_app.games.tractor.sheet import Position, play
from referee_app.language.i18n import Words, joined, sentences, text
from referee_app.language.refusal import Refusal
from referee_app.play.where import table_place
from referee_app.ui.games.tractor.capture_field import CaptureField
from referee_app.ui.games.tractor.fine_offer import FineOffer
from referee_app.ui.games.tractor.loss_offer import LossOffer
from referee_app.ui.games.tractor.penalty_fields import KEY_LEGEND, PenaltyFields
from referee_app.ui.kit.entry.entry_line import DealByDeal
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Callout, labelled
from referee_app.ui.kit.widgets.fields import UP, Choice, FigureField
from referee_app.ui.kit.widgets.layouts import box, column, row
from referee_app.ui.kit.widgets.pad import DigitPad
from referee_app.ui.kit.widgets.questions import Answer, Question
from referee_app.ui.kit.widgets.roles import named
from referee_app.ui.kit.widgets.room import tightening

# The initials work at any time; the digits, which lie as the seats do on a number pad, once the question is asked.
SEAT_KEYS: dict[Seat, str] = {"N": "N8", "W": "W4", "S": "S2", "E": "E6"}
_TIMES = ("*", "X", "×")
_WARNINGS_SHOWN = 4


class DealLine(DealByDeal):
    KEPT = (*DealByDeal.KEPT, "dealer", "points", "bottom", "capture", "hook", "penalty")

    # The referee has taken up the offer to make a side lose for its warnings.
    wants_loss = Signal()

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened)
        self.dealer = Question(self._on_dealer_key)
        self.dealer.answered.connect(self._dealer_chosen)
        self.points = FigureField(104, self.on_key)
        self.bottom = FigureField(92, self.on_key)
        self.capture = CaptureField(self, self.on_key, self.ask_for_last_trick)
        self.capture.changed.connect(self._update)
        self.hook = named(Choice(HOOK_NAMES, self.on_key), text("Hook at J"))
        self.hook.activated.connect(self._update)
        self.penalty = PenaltyFields(self, self.on_key)
        self.penalty.changed.connect(self._update)
        self.earlier_warnings = Callout()
        self.fine_offer = FineOffer(lambda fine: self.penalty.add(fine.penalty(self.position.dealer)))
        self.loss_offer = LossOffer(self.wants_loss.emit)
        self.fields = {
            "points": self.points,
            "bottom": self.bottom,
            "capture": self.capture.field,
            "penalty": self.penalty.amount,
            "first_dealer": self.dealer,
        }
        for field in (self.points, self.bottom):
            field.textEdited.connect(self._update)
        self._digits = DigitPad([self.points, self.bottom, self.penalty.amount])
        for focusable in (self.points, self.bottom, self.capture.field, self.penalty.kind, self.penalty.amount):
            focusable.focused.connect(self._show_hint)
        line = row(
            labelled(text("Table points"), self.points),
            labelled(text("Bottom"), self.bottom, "+"),
            self.capture.inline,
            (self.penalty.inline, 1),
            column(None, self.record, gap=0),
        )
        below = box(row(self._digits, self.capture.pad, (self.penalty.note, 1), self.penalty.another))
        below.setFixedHeight(34)
        # Whatever comes and goes is above the fields, which so stay where they are.
        above = (
            self.dealer,
            self.earlier_warnings,
            self.loss_offer,
            self.fine_offer,
            row(self.hook, self.penalty.chips, None),
        )
        self.setLayout(tightening(column(*above, line, below, self.preview, self.hint, gap=5)))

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

    @property
    def rules(self) -> Rules:
        return rules_of(self.at.game)

    def take_focus(self) -> None:
        self.points.take_focus()

    def reset(self) -> None:
        seats = {seat: Answer(SEAT_NAMES[seat], keys) for seat, keys in SEAT_KEYS.items()}
        self.dealer.ask(text("Who dealt first?"), seats)
        self.begin(None)

    def _put(self, index: int | None) -> None:
        self.capture.follow(self.rules)
        if index is None:
            self.points.setText("")
            self.bottom.setText("")
            self.capture.put(None, said=False)
            self.hook.put(None)
            self.penalty.fill(())
            return
        deal: Deal = self.at.match.entries[index]
        self.points.setText(str(deal.points))
        if deal.bottom or deal.capture:
            self.bottom.setText(str(deal.bottom))
        else:
            self.bottom.setText("")
        self.capture.put(deal.capture, said=deal.bottom > 0)
        self.hook.put(deal.hook)
        self.penalty.fill(deal.penalties)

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
        elif key == "+":
            self.bottom.take_focus()
        elif key in _TIMES and self.capture.field.hasFocus() and self._may_hook():
            self.hook.setCurrentIndex((self.hook.currentIndex() + 1) % self.hook.count())
            self._update()
        elif key in _TIMES:
            self.capture.field.take_focus()
        elif key == "-":
            try:
                self.penalty.begin(self.rules)
            except Refusal as refusal:
                self.preview.tell(refusal.why, "bad")
        elif key in (".", "。"):
            self.fine_offer.take()
        elif key == UP and self.points.hasFocus():
            self.wants_list.emit()
        else:
            return super().on_key(key)
        return True

    def _blank(self) -> bool:
        typed = any(field.text() for field in (self.points, self.bottom, self.capture.field))
        return not (typed or self.penalty.kind.get() or self.typed_penalties())

    def typed_penalties(self) -> tuple[Penalty, ...]:
        return self.penalty.penalties(self.rules)

    def _may_hook(self) -> bool:
        return self.capture.captured and self.position.may_hook(self.rules)

    def _deal(self) -> Deal:
        points = self.points.number("points")
        bottom = self.bottom.number("bottom")
        if points is None:
            raise Refusal(text("Type the attackers' table points."), "points")
        if bottom and not self.capture.field.text():
            raise Refusal(text("Press * and type the multiplier, or 0 if the bottom was not captured."), "capture")
        capture = self.capture.form()
        if capture and bottom is None:
            raise Refusal(text("Press + and type the points in the bottom."), "bottom")
        hook = None
        if self._may_hook():
            hook = self.hook.get()
        deal = Deal(points, bottom or 0, capture, hook, self.typed_penalties())
        check_entry(self.rules, deal)
        return deal

    def _update(self) -> None:
        super()._update()
        lacks_dealer = sheet_of(self.at.scored.sheet).position.dealer is None
        self.dealer.setVisible(lacks_dealer and not self.position.ending)
        self.capture.follow(self.rules)
        self.capture.show_form()
        self.hook.setVisible(self._may_hook())
        self._show_hint()
        self._show_warnings()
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

    def _show_hint(self) -> None:
        focus = self.window().focusWidget()
        self.capture.pad.setVisible(focus is self.capture.field)
        self._digits.setVisible(focus is not self.capture.field)
        hint: Words = text("[Enter] records · [↑] earlier deals · [Esc] goes back")
        if focus is self.dealer:
            hint = text("The seats lie as on the number pad; [N] [W] [S] [E] work too. Then [Enter]")
        elif focus is self.penalty.kind:
            hint = KEY_LEGEND
        elif focus is self.capture.field:
            hint = text("Type the multiplier, as on the slip · [↑] [↓] another form · [0] not captured")
            if self._may_hook():
                hint = joined([hint, text("[*] again for a hook")])
        elif self.index is not None:
            hint = text("Entry {number} · [Esc] leaves it as it is", number=self.index + 1)
        self.hint.say(hint)

    def _show_warnings(self) -> None:
        at = self.at
        role = self.penalty.misconduct_by
        dealer = self.position.dealer
        if role is None or dealer is None:
            self.earlier_warnings.tell("")
            return
        pair = at.match.pair(side_in_role(role, dealer))
        name = at.then.name(pair)
        earlier = self._warnings_of(pair)
        if earlier:
            when = joined(earlier[-_WARNINGS_SHOWN:], text("; "))
            self.earlier_warnings.tell(text("{name} was warned before: {when}", name=name, when=when), "warn")
        else:
            none = text("{name} has no earlier warning.", name=name)
            self.earlier_warnings.tell(sentences([none, text("A fine of 0 records a warning.")]), "plain")

    def _warnings_of(self, pair: int) -> list[Words]:
        """Return the pair's penalties for conduct in this event, except those in the deal being mended."""
        warnings: list[Words] = []
        for charged in charges(self.at.snapshot, pair):
            charge = charged.charge
            in_this_deal = self.mending and (charged.round, charged.table) == self.place and charge.entry == self.index
            if charge.conduct and not in_this_deal:
                warnings.append(joined([table_place(charged.round, charged.table), charge.what, charge.note], " "))
        return warnings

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
