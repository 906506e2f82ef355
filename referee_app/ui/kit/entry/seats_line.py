"""Entry by the result alone at a table of individuals: a figure for each seat, and Enter."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from referee_app.event.names import side_names
from referee_app.event.results_in_words import winner_text
from referee_app.games.results import Result
from referee_app.language.i18n import Words, joined, listed, text
from referee_app.language.refusal import Refusal
from referee_app.ui.kit.entry.entry_line import EntryLine
from referee_app.ui.kit.entry.result_line import Figures
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.look.painting import cut_to
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, LineLabel
from referee_app.ui.kit.widgets.fields import BACKSPACE, ENTER, FigureField, mark_wrong, off_the_tab_path
from referee_app.ui.kit.widgets.layouts import box, column, row
from referee_app.ui.kit.widgets.pad import DigitPad
from referee_app.ui.kit.widgets.roles import named, restyle
from referee_app.ui.kit.widgets.room import tightening, when_low
from referee_app.values import limits

_ACROSS = 6
_WIDEST_FIELD = 132
# A name within a sentence is cut to this many pixels, so that a full table's names fit in the preview.
NAME_WIDTH = 88


class SeatsLine(EntryLine):
    """A field for each seat, headed by its player's name. Seats count from 0 here.

    The tables of one event differ in size, so the line has every seat that a table can have, and hides the rest.
    """

    KEPT = ("fields",)
    # This carries the figures that the fields hold.
    typed = Signal(object)

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened)
        seats = range(limits.TABLE_SEATS)
        self._all_fields = [FigureField(_WIDEST_FIELD, partial(self._on_figure_key, seat)) for seat in seats]
        self._names = [LineLabel(role="caption") for _ in seats]
        self._boxes: list[QWidget] = []
        self.fields = {str(seat + 1): field for seat, field in enumerate(self._all_fields)}
        self.clear = off_the_tab_path(Button(text("Clear result"), self._clear))
        # This is the signed result as the line last saw it.
        self._result_seen: Result | None = None

        grid = QGridLayout()
        grid.setHorizontalSpacing(6)
        grid.setVerticalSpacing(0)
        for seat, (field, name) in enumerate(zip(self._all_fields, self._names, strict=True)):
            field.textEdited.connect(partial(self._typed, seat))
            field.setMinimumWidth(0)
            for part in (field, name):
                part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._boxes.append(box(column(name, field, gap=0)))
            self._boxes[seat].setMaximumWidth(_WIDEST_FIELD)
            grid.addWidget(self._boxes[seat], *divmod(seat, _ACROSS))
        when_low.follow(self, self._fit)
        fields = row((grid, 100), None, gap=0)
        buttons = row((self._pad(), 1), self.clear)
        self.setLayout(tightening(column(fields, buttons, row((self.preview, 1), self.record), self.hint, gap=6)))

    def _fit(self, low: bool) -> None:
        """In a low window the fields are of the usual height, so that two rows of them leave room for the board."""
        for field in self._all_fields:
            restyle(field, "tall", not low)

    def _pad(self) -> QWidget:
        """Return the buttons that go below the fields, for entry with the mouse."""
        return DigitPad(self._all_fields, "−")

    def _hint(self) -> Words:
        return text("Each player's score, then [Enter] · [Backspace] the seat before · [Esc] goes back")

    @property
    def figures(self) -> list[FigureField]:
        """The fields of this table's seats."""
        return self._all_fields[: len(self.at.match.entrants)]

    @property
    def _texts(self) -> list[str]:
        return [field.text() for field in self.figures]

    @property
    def typed_figures(self) -> Figures:
        """The figure in each field, with None for a field that is empty or cannot be read."""
        figures: list[int | None] = []
        for typed in self._texts:
            try:
                figures.append(self.at.game.finals.read_figure(typed))
            except Refusal:
                figures.append(None)
        return tuple(figures)

    def _signed_figures(self, result: Result | None) -> Figures:
        """Return a result's figures, which the line starts from."""
        if result is None:
            return (None,) * len(self.figures)
        return self.at.game.finals.signed(result).figures or ()

    def has_typing(self) -> bool:
        if self._result_seen is None:
            return any(self._texts)
        return self.typed_figures != self._signed_figures(self._result_seen)

    def take_focus(self) -> None:
        empty = [field for field in self.figures if not field.text()]
        (empty or self.figures)[0].take_focus()

    def _put(self, seat: int, figure: int | None) -> None:
        if figure is None:
            self.figures[seat].setText("")
        else:
            self.figures[seat].setText(tr(self.at.game.words.figure_text(figure)))

    def reset(self) -> None:
        """Show the stored result, ready to be typed over."""
        self._result_seen = self.at.match.result
        for field in self._all_fields:
            field.clear()
        for seat, figure in enumerate(self._signed_figures(self._result_seen)):
            self._put(seat, figure)
        self._update()

    def refresh(self) -> None:
        match = self.at.match
        if match.result != self._result_seen and not (match.phones and any(self._texts)):
            self.reset()
            return
        # What a table enters never clears the referee's typing.
        self._result_seen = match.result
        self._update()

    def _typed(self, seat: int, typed: str) -> None:
        self._update()

    def _on_figure_key(self, seat: int, key: str) -> bool:
        is_empty = not self.figures[seat].text()
        if key == BACKSPACE and is_empty and seat > 0:
            self.figures[seat - 1].take_focus()
        elif key == ENTER and not is_empty and self._leads_on(seat):
            self.figures[seat + 1].take_focus()
        elif key == ENTER and is_empty and any(self._texts):
            # A level moves on by itself, so an Enter after it must not skip the next player.
            self._update()
        else:
            return self.on_key(key)
        return True

    def _leads_on(self, seat: int) -> bool:
        """Say whether Enter goes to the next seat, rather than recording. A score's length is not known without it."""
        return seat + 1 < len(self.figures)

    def _update(self) -> None:
        at = self.at
        names = side_names(at.then, at.match)
        for seat, seat_box in enumerate(self._boxes):
            seat_box.setVisible(seat < len(names))
        for label, field, name in zip(self._names, self._all_fields, names, strict=False):
            label.say(name)
            named(field, name)
        mark_wrong(self.fields, None)
        self.clear.setVisible(at.match.result is not None)
        self.hint.say(self._hint())
        self.typed.emit(self.typed_figures)
        self._show_preview(names)

    def _show_preview(self, names: list[str]) -> None:
        at = self.at
        if at.scored.outcome and not any(self._texts):
            self.preview.tell(text("Recorded: {result}", result=at.outcome_text()))
            return
        figures = self.typed_figures
        if None in figures:
            # Half-typed figures pass through impossible values, so nothing is red before Enter.
            name = names[figures.index(None)]
            self.preview.tell(text("Type {name}'s final {figure}.", name=name, figure=at.game.measures.figure))
            return
        result = at.read_result(self._texts)
        words = self._result_text(result, names)
        if result == at.match.result:
            self.preview.tell(text("Recorded: {result}", result=words))
        elif at.replaces(result):
            was = at.game.words.score_line(at.scored.figures)
            self.preview.tell(joined([words, text("replaces {result}", result=was)]), "warn")
        else:
            self.preview.tell(words, "good")

    def _result_text(self, result: Result, names: list[str]) -> Words:
        """Say who won. A table that fills one row of fields is also read back, from the best figure down."""
        at = self.at
        outcome = at.game.finals.signed(result)
        winner = winner_text(at.then, replace(at.match, result=result), outcome)
        if len(names) > _ACROSS:
            return winner
        ranked = sorted(zip(outcome.figures or (), names, strict=True), key=lambda player: -player[0])
        each = [joined([cut_to(name, NAME_WIDTH), at.game.words.figure_text(figure)], " ") for figure, name in ranked]
        return joined([listed(each), winner])

    def submit(self) -> None:
        if self.store(lambda: self.at.enter_result(self.at.read_result(self._texts))):
            self.reset()
            self.finished.emit()

    def _clear(self) -> None:
        if self.store(self.at.clear_result):
            self.take_focus()
