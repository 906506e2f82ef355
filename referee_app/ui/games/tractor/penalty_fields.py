"""The penalties of the deal being typed: one in the fields, any earlier ones as chips."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QSizePolicy

from referee_app.games.seats import ROLE_NAMES, Role
from referee_app.games.tractor.checks import check_penalty
from referee_app.games.tractor.entries import Penalty, PenaltyKind
from referee_app.games.tractor.explain import PENALTY_NAMES, penalty_text
from referee_app.games.tractor.rules import Rules
from referee_app.language.i18n import Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.ui.kit.look.language import tooltip, tr
from referee_app.ui.kit.widgets.basics import Button, KeyHints, labelled
from referee_app.ui.kit.widgets.fields import BACKSPACE, ENTER, ESCAPE, Choice, Field, FigureField, KeyHandler
from referee_app.ui.kit.widgets.layouts import column, empty_out, row
from referee_app.ui.kit.widgets.roles import named, tall

# The number pad's bottom row is the declarers, its middle row the attackers.
_KEYS: dict[str, tuple[Role, PenaltyKind]] = {
    "1": ("declarers", "throw"),
    "2": ("declarers", "misplay"),
    "3": ("declarers", "conduct"),
    "4": ("attackers", "throw"),
    "5": ("attackers", "misplay"),
    "6": ("attackers", "conduct"),
}
_UNLIKELY_CARDS = 5
KEY_LEGEND = text("Declarers: [1] failed throw, [2] wrong play, [3] conduct · Attackers: [4] [5] [6] · [0] none")


class PenaltyFields(QObject):
    KEPT = ("_earlier", "kind", "amount", "note")

    changed = Signal()

    def __init__(self, parent: QObject, on_key: KeyHandler) -> None:
        super().__init__(parent)
        self._on_key = on_key
        self._earlier: list[Penalty] = []
        options: dict[object, Words] = {None: text("None")}
        for key, (role, kind) in _KEYS.items():
            name = text("{who}: {what}", who=ROLE_NAMES[role], what=PENALTY_NAMES[kind])
            options[role, kind] = joined([key, name], "  ")
        self.kind = tall(Choice(options, self._on_kind_key))
        self.kind.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.kind.activated.connect(self._kind_chosen)
        self.amount = FigureField(72, on_key)
        self.amount.textEdited.connect(self.changed)
        hint = text("What happened (optional)")
        self.note = named(Field(hint=hint, on_key=lambda key: key in (ENTER, ESCAPE) and on_key(key)), hint)
        self._amount_label = KeyHints()
        self.another = named(Button(text("Another"), lambda: on_key("-"), "chip", "plus"), text("Another penalty"))
        self.chips = row(gap=6)
        amount = column(self._amount_label, self.amount, gap=2)
        self.inline = row((labelled(text("Penalty"), self.kind, "−"), 1), amount)

    def resume(self) -> None:
        self._show()

    def fill(self, penalties: tuple[Penalty, ...]) -> None:
        self._earlier = list(penalties)
        self.kind.put(None)
        self.amount.clear()
        self.note.clear()
        self._show()

    def begin(self, rules: Rules) -> None:
        """Go to the penalty field; a penalty already typed there becomes a chip."""
        if self.kind.get() and (self.amount.text() or self.kind.get()[1] == "conduct"):
            self.fill((*self._earlier, *self._typed(rules)))
        self.kind.setFocus()

    def add(self, penalty: Penalty) -> None:
        self._earlier.append(penalty)
        self._show()
        self.changed.emit()

    def restate(self, fines: Mapping[int, Penalty]) -> None:
        """Bring the added fines up to date. Each names a side, whose role changes with the dealer."""
        earlier = []
        for penalty in self._earlier:
            if not penalty.fine:
                earlier.append(penalty)
            elif penalty.fine in fines:
                earlier.append(fines[penalty.fine])
        if earlier != self._earlier:
            self._earlier = earlier
            self._show()

    @property
    def fines(self) -> set[int | None]:
        return {penalty.fine for penalty in self._earlier}

    def penalties(self, rules: Rules) -> tuple[Penalty, ...]:
        if self.repeats(rules):
            return tuple(self._earlier)
        return (*self._earlier, *self._typed(rules))

    def repeats(self, rules: Rules) -> bool:
        """Say whether the penalty in the fields is a fine that was already added, now copied from the slip."""
        return any(replace(penalty, fine=None) in self._typed(rules) for penalty in self._earlier if penalty.fine)

    def _typed(self, rules: Rules) -> tuple[Penalty, ...]:
        if self.kind.get() is None:
            return ()
        role, kind = self.kind.get()
        amount = self.amount.number("penalty")
        if kind == "conduct":
            typed = Penalty(role, kind, points=amount or 0, note=self.note.text().strip())
        elif amount is None and kind == "throw" and rules.throw_fine == "taken_back":
            raise Refusal(text("Type how many cards were taken back; a pair is two."), "penalty")
        elif amount is None:
            raise Refusal(text("Type how many cards were at fault; a pair is two."), "penalty")
        else:
            typed = Penalty(role, kind, cards=amount)
        check_penalty(rules, typed)
        return (typed,)

    def doubt(self, rules: Rules) -> Words | None:
        """Return a warning if the count of cards looks like the fine's points."""
        for penalty in self._typed(rules):
            cards, rest = divmod(penalty.cards or 0, rules.penalty_per_card or 1)
            if cards and not rest and rules.penalty_per_card >= _UNLIKELY_CARDS:
                return text("that is {typed} cards; for {typed} points, type {cards}", typed=penalty.cards, cards=cards)
        return None

    @property
    def misconduct_by(self) -> Role | None:
        chosen: tuple[Role, PenaltyKind] | None = self.kind.get()
        if chosen is None:
            return None
        role, kind = chosen
        if kind == "conduct":
            return role
        return None

    def _on_kind_key(self, key: str) -> bool:
        if key not in (*_KEYS, "0", BACKSPACE):
            return self._on_key(key)
        self.kind.put(_KEYS.get(key))
        self._kind_chosen()
        return True

    def _kind_chosen(self) -> None:
        self.amount.clear()
        self._show()
        if self.kind.get():
            self.amount.take_focus()
        self.changed.emit()

    def _drop(self, index: int) -> None:
        del self._earlier[index]
        self._show()
        self.changed.emit()

    def _show(self) -> None:
        chosen = self.kind.get() is not None
        self.amount.setEnabled(chosen)
        if self.misconduct_by:
            self._amount_label.say(text("Fine"))
            self.amount.setPlaceholderText("0")
        else:
            self._amount_label.say(text("Cards"))
            self.amount.setPlaceholderText("")
        self.amount.setAccessibleName(self._amount_label.text())
        self.note.setVisible(self.misconduct_by is not None)
        self.another.setVisible(chosen)
        empty_out(self.chips)
        for index, penalty in enumerate(self._earlier):
            chip = Button(penalty_text(penalty), partial(self._drop, index), "chip", "close")
            chip.setToolTip(tooltip(text("Remove: {what}", what=tr(penalty_text(penalty)))))
            chip.setMinimumWidth(40)
            self.chips.addWidget(chip)
