"""A waiting fine, offered to the deal being typed."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from referee_app.games.tractor.fines import Fine, fine_text, likeliest_first, twin_of
from referee_app.games.tractor.rules import Rules
from referee_app.games.tractor.sheet import Position, ScoredEntry
from referee_app.language.i18n import text
from referee_app.ui.kit.widgets.basics import Button, Callout
from referee_app.ui.kit.widgets.fields import off_the_tab_path
from referee_app.ui.kit.widgets.layouts import row


class FineOffer(QWidget):
    def __init__(self, take: Callable[[Fine], object]) -> None:
        super().__init__()
        self._take = take
        self.fine: Fine | None = None
        self.words = Callout()
        self.button = Button(text("Add to this deal"), self.take, icon="plus").with_key(".")
        off_the_tab_path(self.button)
        self.setLayout(row((self.words, 1), self.button))

    def offer(self, fines: Sequence[Fine], rules: Rules, position: Position, rows: Sequence[ScoredEntry]) -> None:
        """Offer the first fine that may be this deal's or, failing that, the first of all."""
        self.setVisible(bool(fines))
        if not fines:
            self.fine = None
            return
        fine = likeliest_first(rules, position, fines)[0]
        self.fine = fine
        twin = twin_of(fine, rows)
        if twin is not None:
            doubt = text(
                "Entry {number} has the same penalty; if that is it, say so in the Match menu. {fine}",
                number=twin + 1,
                fine=fine_text(fine),
            )
            self.words.tell(doubt, "warn")
        elif fine.belongs(rules, position):
            self.words.tell(text("Is this the deal? A fine is waiting. {fine}", fine=fine_text(fine)), "warn")
        else:
            self.words.tell(text("A fine waits for another deal. {fine}", fine=fine_text(fine)))

    def take(self) -> None:
        if self.fine:
            self._take(self.fine)
