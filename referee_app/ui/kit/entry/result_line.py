"""Entry by the result alone, in any game: two figures and Enter."""

from functools import partial

from PySide6.QtCore import Qt, Signal

from referee_app.event.names import side_name, side_names
from referee_app.games.results import Result
from referee_app.games.seats import SIDES, Side
from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal
from referee_app.ui.kit.entry.entry_line import EntryLine
from referee_app.ui.kit.entry.result_words import preview_of, prompt_for
from referee_app.ui.kit.entry.two_figures import TwoFigures
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button
from referee_app.ui.kit.widgets.fields import BACKSPACE, mark_wrong
from referee_app.ui.kit.widgets.layouts import Part, column, row
from referee_app.ui.kit.widgets.questions import Answer, Question
from referee_app.ui.kit.widgets.room import tightening

Figures = tuple[int | None, ...]
_SIDE_KEYS = ("1", "2")
_DECIDER_KEYS = {"holder": "4", "extra_deal": "5", "lot": "6"}


def is_typed_over(recorded: Figures, typed: Figures) -> bool:
    """Return whether any figure that is typed differs from the recorded one. A board then shows no winner."""
    return any(new not in (None, old) for old, new in zip(recorded, typed, strict=False))


class ResultLine(EntryLine):
    """A field for each side's final figure. It asks who won if they are level, and who is absent in a forfeit.

    A result may also name its `sole_winner` and have no figures. A knock-out always offers that; elsewhere `*` does.
    """

    KEPT = ("figures", "winner", "how", "absent", "sole_winner", "_forfeiting", "_naming_winner")
    # This carries the figures that the fields hold.
    typed = Signal(object)

    def __init__(self, opened: OpenEvent, width: int) -> None:
        super().__init__(opened)
        self._two = TwoFigures(width, self._on_figure_key)
        self.figures = self._two.fields
        self._by_name = False
        for side, field in self.figures.items():
            field.textEdited.connect(partial(self._typed, side))
        self.winner = Question(self.on_key)
        self.how = Question(self.on_key)
        self.absent = Question(self.on_key)
        self.sole_winner = Question(self.on_key)
        for question in (self.winner, self.how, self.absent):
            question.answered.connect(self._update)
        self.sole_winner.answered.connect(self._name_winner)
        self.sole_winner.clicked.connect(self._record_clicked_winner)
        # The number pad reaches it by its own key, so Tab need not stop here.
        self.sole_winner.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.fields = {"ns": self.figures["ns"], "ew": self.figures["ew"], "winner": self.winner, "absent": self.absent}
        self.forfeit = Button(text("Forfeit"), self.ask_who_is_absent)
        self.clear = Button(text("Clear result"), self._clear)
        self._lay_out()
        # These are the signed result and the given figures, as this line last saw them.
        self._result_seen: Result | None = None
        self._figures_seen: Figures = ()
        self._forfeiting = False
        self._naming_winner = False

    def _lay_out(self) -> None:
        record = column(None, self.record, gap=0)
        other_buttons = column(None, row(self.clear, self.forfeit), 4, gap=0)
        line = row(self._two, 4, record, None, other_buttons)
        questions = [self.sole_winner, self.winner, self.how, self.absent]
        self.setLayout(tightening(column(*questions, line, *self._pad(), self.preview, self.hint)))

    def lead_with(self, side: Side) -> None:
        """Put one side's field first, and head each field with the name of who plays there."""
        self._by_name = True
        self._two.lead_with(side, side_names(self.at.then, self.at.match))

    @property
    def order(self) -> tuple[Side, ...]:
        return self._two.order

    def _pad(self) -> list[Part]:
        """Return any buttons that go below the fields, for entry with the mouse."""
        return []

    def _may_become_a_figure(self, typed: str) -> bool:
        """Return whether more typing could make this a figure, so that it is too early to call it wrong."""
        return True

    def take_focus(self) -> None:
        if self._forfeiting:
            self.absent.setFocus()
        elif self._naming_winner:
            self.sole_winner.setFocus()
        elif self.at.scored.needs_winner:
            self.winner.setFocus()
        else:
            self._two.take_focus()

    @property
    def typed_figures(self) -> Figures:
        """The figure in each field, with None for a field that is empty or cannot be read."""
        return tuple(self._figure(typed) for typed in self._two.texts)

    def _figure(self, typed: str) -> int | None:
        if not typed:
            return None
        try:
            return self.at.game.finals.read_figure(typed)
        except Refusal:
            return None

    @property
    def _given(self) -> Figures:
        """The figures that the line starts from: the signed ones, or the table's where they lack only a winner."""
        scored = self.at.scored
        if scored.needs_winner:
            return scored.figures_so_far
        if scored.match.result and scored.outcome and scored.outcome.figures:
            return scored.outcome.figures
        return (None, None)

    def has_typing(self) -> bool:
        if self._forfeiting or self._naming_winner:
            return True
        if None in self._given:
            return any(self._two.texts)
        return self.typed_figures != self._given

    def _put(self, side: Side, figure: int | None) -> None:
        if figure is None:
            self.figures[side].setText("")
        else:
            self.figures[side].setText(tr(self.at.game.words.figure_text(figure)))

    def resume(self) -> None:
        for side, figure in zip(SIDES, self.typed_figures, strict=True):
            if figure is not None:
                self._put(side, figure)
        self._update()

    def refresh(self) -> None:
        match = self.at.match
        given = self._given
        changed = match.result != self._result_seen or given != self._figures_seen
        typed_over = any(self._two.texts) and self.typed_figures != self._figures_seen
        # What a table enters never clears the referee's typing.
        keeps_typing = match.phones and (typed_over or self._forfeiting or self._naming_winner)
        if changed and not keeps_typing:
            self.reset()
            return
        self._result_seen = match.result
        self._figures_seen = given
        self._update()

    def reset(self) -> None:
        """Show the stored result, ready to be typed over."""
        self._result_seen = self.at.match.result
        self._figures_seen = self._given
        self._forfeiting = False
        self._naming_winner = False
        for side, figure in zip(SIDES, self._figures_seen, strict=True):
            self._put(side, figure)
        self._ask_questions()
        self._update()

    def _ask_questions(self) -> None:
        """Put this table's names into the questions, with the stored result's answers."""
        at = self.at
        result = at.match.result or Result()
        pairs = {
            side: Answer(side_name(at.then, at.match, side), key)
            for side, key in zip(self.order, _SIDE_KEYS, strict=True)
        }
        self.winner.ask(at.who_wins, pairs, result.winner)
        self.sole_winner.ask(text("Only who won (press *)"), pairs, self._recorded_sole_winner)
        deciders = {way: Answer(title, _DECIDER_KEYS[way]) for way, title in at.deciders.items()}
        usual_decider = next(iter(deciders))
        self.how.ask(text("Decided by"), deciders, result.decided_by or usual_decider)
        both = Answer(text("Both"), "3")
        self.absent.ask(text("Who did not come?"), {**pairs, "both": both}, result.forfeit)

    @property
    def _recorded_sole_winner(self) -> Side | None:
        result = self.at.match.result
        if result is None or result.finals:
            return None
        return result.winner

    def _typed(self, side: Side, typed: str) -> None:
        self._forfeiting = False
        self._naming_winner = False
        self.sole_winner.put(None)
        self.winner.put(None)
        self._update()

    def _on_figure_key(self, side: Side, key: str) -> bool:
        return self._two.move_by_key(side, key) or self.on_key(key)

    def on_key(self, key: str) -> bool:
        if self.how.isVisible() and (self.winner.hasFocus() or self.how.hasFocus()) and key.isdigit():
            self.winner.take_key(key)
            self.how.take_key(key)
        elif key == "*" and self.at.takes_winner_alone:
            self.ask_who_won()
        elif key == BACKSPACE and self.sole_winner.hasFocus():
            self.reset()
            self.take_focus()
        elif key == BACKSPACE and (self.winner.hasFocus() or self.absent.hasFocus()):
            self._forfeiting = False
            self._two.second.take_focus()
            self._update()
        else:
            return super().on_key(key)
        return True

    def ask_who_is_absent(self) -> None:
        self._forfeiting = True
        self._naming_winner = False
        self._update()
        self.absent.setFocus()

    def ask_who_won(self) -> None:
        self._name_winner()
        self.sole_winner.setFocus()

    def _name_winner(self) -> None:
        self._forfeiting = False
        self._naming_winner = True
        for side in SIDES:
            self._put(side, None)
        self._update()

    def _record_clicked_winner(self) -> None:
        """One click is enough for a table without a result. To replace one, the referee reads the preview first."""
        if self.at.scored.outcome is None:
            self.submit()

    def _offers_sole_winner(self) -> bool:
        at = self.at
        if self._naming_winner:
            return True
        if self._forfeiting or self._needs_winner() or not at.takes_winner_alone:
            return False
        in_a_knock_out = at.snapshot.stage_of(at.snapshot.round(at.round)).DECISIVE
        is_blank = at.scored.outcome is None and not at.match.entries
        return self._recorded_sole_winner is not None or (in_a_knock_out and is_blank)

    def _needs_winner(self) -> bool:
        return not self._forfeiting and self.at.needs_winner(self._two.texts)

    def _result(self) -> Result:
        """Return the result that the fields give, or raise a `Refusal` that says what is missing."""
        if self._forfeiting:
            if self.absent.value is None:
                raise Refusal(text("Say who did not come: 1, 2 or 3."), "absent")
            return Result(forfeit=self.absent.value)
        if self._naming_winner:
            if self.sole_winner.value is None:
                raise Refusal(text("Say who won: 1 or 2."), "sole_winner")
            return Result(winner=self.sole_winner.value)
        if self._needs_winner():
            return self.at.read_result(self._two.texts, self.winner.value, self.how.value)
        stored = self.at.match.result
        if stored and not stored.forfeit and not self.has_typing():
            return stored
        return self.at.read_result(self._two.texts, None, self.how.value)

    def _update(self) -> None:
        at = self.at
        needs_winner = self._needs_winner()
        mark_wrong(self.fields, None)
        self.winner.setVisible(needs_winner)
        self.how.setVisible(needs_winner and at.scored.decisive)
        self.absent.setVisible(self._forfeiting)
        self.sole_winner.setVisible(self._offers_sole_winner())
        self.sole_winner.show_keys(self._naming_winner)
        self.clear.setVisible(at.match.result is not None)
        if self.isVisibleTo(self.parentWidget() or self):
            self.typed.emit(self.typed_figures)
        try:
            result = self._result()
        except Refusal as refusal:
            self._preview_refusal(refusal)
        else:
            self.preview.tell(*preview_of(at, result, self.order))

    def _preview_refusal(self, refusal: Refusal) -> None:
        """Say why the fields give no result yet. It shows as an error only if more typing cannot mend it."""
        at = self.at
        words = refusal.why
        untouched = not (self._forfeiting or self._naming_winner or any(self._two.texts))
        if at.scored.outcome and untouched:
            words = text("Recorded: {result}", result=at.outcome_text())
        elif self._by_name and not (self._forfeiting or self._naming_winner) and not all(self._two.texts):
            missing = next(side for side in self.order if not self.figures[side].text())
            words = prompt_for(at, missing)
        typed = ""
        if refusal.field in SIDES:
            typed = self.figures[refusal.field].text()
        if refusal.field is not None and self._may_become_a_figure(typed):
            self.preview.tell(words)
        else:
            self.preview.tell(words, "bad")

    def submit(self) -> None:
        if self.store(lambda: self.at.enter_result(self._result())):
            # Following the change has mostly reset it already.
            if self.has_typing():
                self.reset()
            self.finished.emit()

    def _clear(self) -> None:
        if self.store(self.at.clear_result):
            self.take_focus()
