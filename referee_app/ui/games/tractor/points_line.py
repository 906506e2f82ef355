"""The fields of a deal in any kind of Tractor: the points, the bottom, its multiplier and the penalties."""

from collections.abc import Callable, Sequence
from typing import Protocol

from referee_app.event.names import entrant_name
from referee_app.event.penalties import charges
from referee_app.games.seats import Role
from referee_app.games.tractor.checks import check_entry
from referee_app.games.tractor.entries import Deal, Penalty
from referee_app.games.tractor.explain import HOOK_NAMES
from referee_app.games.tractor.family import rules_of
from referee_app.games.tractor.rules import Rules
from referee_app.language.i18n import Words, joined, sentences, text
from referee_app.language.refusal import Refusal
from referee_app.play.where import table_place
from referee_app.ui.games.tractor.capture_field import CaptureField
from referee_app.ui.games.tractor.penalty_fields import KEY_LEGEND, PenaltyFields
from referee_app.ui.kit.entry.entry_line import DealByDeal
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Callout, labelled
from referee_app.ui.kit.widgets.fields import UP, Choice, FigureField
from referee_app.ui.kit.widgets.layouts import Part, box, column, row
from referee_app.ui.kit.widgets.pad import DigitPad
from referee_app.ui.kit.widgets.roles import named
from referee_app.ui.kit.widgets.room import tightening

_TIMES = ("*", "X", "×")
_WARNINGS_SHOWN = 4


class _Position(Protocol):
    def may_hook(self, rules: Rules) -> bool: ...


class PointsLine(DealByDeal):
    """A game's line subclasses this. It says who plays on which side, and what the deal comes to."""

    KEPT: tuple[str, ...] = (*DealByDeal.KEPT, "points", "bottom", "capture", "hook", "penalty")

    def __init__(self, opened: OpenEvent, from_cards: Callable[[], object] | None = None) -> None:
        """`from_cards` asks for the last trick as cards, in a game that can tell from them who took the bottom."""
        super().__init__(opened)
        self.points = FigureField(104, self.on_key)
        self.bottom = FigureField(92, self.on_key)
        self.capture = CaptureField(self, self.on_key, from_cards)
        self.capture.changed.connect(self._update)
        self.hook = named(Choice(HOOK_NAMES, self.on_key), text("Hook at J"))
        self.hook.activated.connect(self._update)
        self.penalty = PenaltyFields(self, self.on_key)
        self.penalty.changed.connect(self._update)
        self.earlier_warnings = Callout()
        self.fields = {
            "points": self.points,
            "bottom": self.bottom,
            "capture": self.capture.field,
            "penalty": self.penalty.amount,
        }
        for field in (self.points, self.bottom):
            field.textEdited.connect(self._update)
        self._digits = DigitPad([self.points, self.bottom, self.penalty.amount])
        for focusable in (self.points, self.bottom, self.capture.field, self.penalty.kind, self.penalty.amount):
            focusable.focused.connect(self._show_hint)

    def _lay_out(self, *above: Part) -> None:
        """Whatever comes and goes is `above` the fields, which so stay where they are."""
        line = row(
            labelled(text("Table points"), self.points),
            labelled(text("Bottom"), self.bottom, "+"),
            self.capture.inline,
            (self.penalty.inline, 1),
            column(None, self.record, gap=0),
        )
        below = box(row(self._digits, self.capture.pad, (self.penalty.note, 1), self.penalty.another))
        below.setFixedHeight(34)
        added = row(self.hook, self.penalty.chips, None)
        self.setLayout(tightening(column(*above, added, line, below, self.preview, self.hint, gap=5)))

    @property
    def position(self) -> _Position:
        """This is where the match stands before the deal being typed."""
        raise NotImplementedError

    def _entrants_in(self, role: Role) -> Sequence[int]:
        """Return the entrants who have that role in the deal being typed, or nobody while that is not known."""
        raise NotImplementedError

    @property
    def rules(self) -> Rules:
        return rules_of(self.at.game)

    def take_focus(self) -> None:
        self.points.take_focus()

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

    def on_key(self, key: str) -> bool:
        if key == "+":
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
        self.capture.follow(self.rules)
        self.capture.show_form()
        self.hook.setVisible(self._may_hook())
        self._show_hint()
        self._show_warnings()

    def _show_hint(self) -> None:
        in_capture = self.window().focusWidget() is self.capture.field
        self.capture.pad.setVisible(in_capture)
        self._digits.setVisible(not in_capture)
        self.hint.say(self._hint())

    def _hint(self) -> Words:
        focus = self.window().focusWidget()
        if focus is self.penalty.kind:
            return KEY_LEGEND
        if focus is self.capture.field:
            hint = text("Type the multiplier, as on the slip · [↑] [↓] another form · [0] not captured")
            if self._may_hook():
                return joined([hint, text("[*] again for a hook")])
            return hint
        if self.index is not None:
            return text("Entry {number} · [Esc] leaves it as it is", number=self.index + 1)
        return text("[Enter] records · [↑] earlier deals · [Esc] goes back")

    def _show_warnings(self) -> None:
        """While misconduct is typed, say who on that side was warned before. Single players each have their own."""
        role = self.penalty.misconduct_by
        if role is None or not self._entrants_in(role):
            self.earlier_warnings.tell("")
            return
        names = {entrant: entrant_name(self.at.then, entrant) for entrant in self._entrants_in(role)}
        warned = []
        for entrant, name in names.items():
            earlier = self._warnings_of(entrant)
            if earlier:
                when = joined(earlier[-_WARNINGS_SHOWN:], text("; "))
                warned.append(text("{name} was warned before: {when}", name=name, when=when))
        if warned:
            self.earlier_warnings.tell(joined(warned, "\n"), "warn")
        else:
            none = text("{name} has no earlier warning.", name=" / ".join(names.values()))
            self.earlier_warnings.tell(sentences([none, text("A fine of 0 records a warning.")]), "plain")

    def _warnings_of(self, entrant: int) -> list[Words]:
        """Return an entrant's penalties for conduct in this event, except those in the deal being mended."""
        warnings: list[Words] = []
        for charged in charges(self.at.snapshot, entrant):
            charge = charged.charge
            in_this_deal = self.mending and (charged.round, charged.table) == self.place and charge.entry == self.index
            if charge.conduct and not in_this_deal:
                warnings.append(joined([table_place(charged.round, charged.table), charge.what, charge.note], " "))
        return warnings
