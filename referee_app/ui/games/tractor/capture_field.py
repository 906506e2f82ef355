"""The bottom's multiplier, typed as the slip has it, and the form that it stands for."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu

from referee_app.cards.forms import card_count, common_forms, form_name
from referee_app.games.tractor.rules import Rules
from referee_app.language.i18n import Words, joined, listed, text
from referee_app.language.refusal import Refusal
from referee_app.ui.kit.look.language import sentence
from referee_app.ui.kit.widgets.basics import Button, KeyHints, menu_button, menu_item
from referee_app.ui.kit.widgets.fields import DOWN, UP, FigureField, KeyHandler, off_the_tab_path
from referee_app.ui.kit.widgets.layouts import box, column, empty_out, row
from referee_app.ui.kit.widgets.roles import named

_NOT_CAPTURED = "0"
_MOST_CARDS_ON_THE_PAD = 4


class CaptureField(QObject):
    """The multiplier's field, which stands `inline`, and a `pad` that offers the forms by name."""

    KEPT = ("field", "_picked")

    changed = Signal()

    def __init__(self, parent: QObject, on_key: KeyHandler, from_cards: Callable[[], object] | None) -> None:
        super().__init__(parent)
        self._on_key = on_key
        self._from_cards = from_cards
        self._rules: Rules | None = None
        # Two forms may share a multiplier, so the one that was picked holds while its multiplier stays typed.
        self._picked: str | None = None
        self.field = named(FigureField(124, self._on_own_key), text("Multiplier"))
        self.field.textEdited.connect(self.changed)
        self.label = KeyHints()
        self.inline = column(self.label, self.field, gap=2)
        self._chips = row(gap=3)
        self._buttons: dict[str | None, Button] = {}
        self.pad = box(row(self._chips, None))

    @property
    def rules(self) -> Rules:
        assert self._rules is not None
        return self._rules

    @property
    def captured(self) -> bool:
        return self.field.text() not in ("", _NOT_CAPTURED)

    def form(self) -> str | None:
        times = self.field.number("capture")
        if not times:
            return None
        if self._picked and self.rules.bottom_multiplier(self._picked) == times:
            return self._picked
        form = self.rules.form_with(times)
        if form is None:
            usual = listed(dict.fromkeys(map(self.rules.bottom_multiplier, common_forms(self.rules.decks))))
            why = text("No form gives ×{times} here. The usual multipliers are {usual}.", times=times, usual=usual)
            raise Refusal(why, "capture")
        return form

    def put(self, form: str | None, *, said: bool = True) -> None:
        """Show a form. None is a bottom that was not captured; unless that is `said`, the field is left empty."""
        self._picked = form
        if form:
            self.field.setText(str(self.rules.bottom_multiplier(form)))
        elif said:
            self.field.setText(_NOT_CAPTURED)
        else:
            self.field.setText("")

    def follow(self, rules: Rules) -> None:
        if rules != self._rules:
            self._rules = rules
            self._fill_pad()

    def show_form(self) -> None:
        known = bool(self.field.text())
        try:
            form = self.form()
        except Refusal:
            form = None
            known = False
        if form:
            self.label.say(joined([sentence(form_name(form)), "×"], " "))
        elif known:
            self.label.say(text("Not captured"))
        else:
            self.label.say(joined([text("Multiplier"), "[*]"], " "))
        for offered, button in self._buttons.items():
            button.setChecked(known and offered == form)

    def _pick(self, form: str | None) -> None:
        self.put(form)
        self.field.take_focus()
        self.changed.emit()

    def _named(self, form: str) -> Words:
        return f"{sentence(form_name(form))} ×{self.rules.bottom_multiplier(form)}"

    def _fill_pad(self) -> None:
        forms = common_forms(self.rules.decks)
        short = [form for form in forms if card_count(form) <= _MOST_CARDS_ON_THE_PAD]

        def fill(menu: QMenu) -> None:
            for form in forms[len(short) :]:
                menu_item(menu, self._named(form), partial(self._pick, form))
            if self._from_cards:
                menu_item(menu, text("Give the last trick as cards…"), self._from_cards)

        empty_out(self._chips)
        titles: dict[str | None, Words] = {form: self._named(form) for form in short}
        titles[None] = text("Not captured")
        self._buttons = {form: Button(title, partial(self._pick, form), "pad") for form, title in titles.items()}
        for button in self._buttons.values():
            button.setCheckable(True)
        for button in (*self._buttons.values(), menu_button(text("Other"), fill, "pad")):
            self._chips.addWidget(off_the_tab_path(button))

    def _on_own_key(self, key: str) -> bool:
        if key not in (UP, DOWN):
            return self._on_key(key)
        forms: list[str | None] = [None, *common_forms(self.rules.decks)]
        try:
            index = forms.index(self.form())
        except (Refusal, ValueError):
            index = 0
        if key == DOWN:
            index += 1
        else:
            index -= 1
        self._pick(forms[index % len(forms)])
        return True
