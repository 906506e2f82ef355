"""The two ways to fill in a sheet of running totals: deal by deal, and by the final scores."""

from collections.abc import Mapping

from referee_app.event.names import seat_names, short_side_names
from referee_app.games.game import Entry
from referee_app.games.seats import Side
from referee_app.games.tally import Tally, TallyGame, tally_of
from referee_app.games.words import Names, score_text
from referee_app.language.i18n import Words, joined, listed, text
from referee_app.language.refusal import Refusal
from referee_app.ui.games.common.entry import GameEntry
from referee_app.ui.kit.entry.entry_line import DealByDeal
from referee_app.ui.kit.entry.result_line import ResultLine
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.fields import ENTER, UP
from referee_app.ui.kit.widgets.layouts import Part, column, row
from referee_app.ui.kit.widgets.pad import DigitPad
from referee_app.ui.kit.widgets.room import tightening


class TallyLine(DealByDeal):
    KEPT = (*DealByDeal.KEPT, "entry")

    def __init__(self, opened: OpenEvent, entry: type[GameEntry]) -> None:
        super().__init__(opened)
        self.entry = entry(opened.snapshot.game, self.on_key)
        self.entry.changed.connect(self._update)
        self.fields = self.entry.fields
        self.hint.say(self.entry.HINT)
        self.setLayout(tightening(column(self.entry, row((self.preview, 1), self.record), self.hint, gap=6)))

    def on_key(self, key: str) -> bool:
        if key == UP:
            self.wants_list.emit()
            return True
        return super().on_key(key)

    def take_focus(self) -> None:
        self.entry.take_focus()

    def _blank(self) -> bool:
        return self.entry.is_blank()

    @property
    def _game(self) -> TallyGame:
        game = self.at.game
        assert isinstance(game, TallyGame)
        return game

    @property
    def _names(self) -> Names:
        return seat_names(self.opened.snapshot.as_in(self.at.round, self.entry_index), self.at.match)

    @property
    def _previous_deal(self) -> Entry | None:
        if self.entry_index == 0:
            return None
        return tally_of(self.at.scored.sheet).rows[self.entry_index - 1].deal

    def _seat(self) -> None:
        self.entry.seat(self._game, self._names, self._previous_deal)

    def _put(self, index: int | None) -> None:
        self._seat()
        if index is None:
            self.entry.put(None)
        else:
            self.entry.put(tally_of(self.at.scored.sheet).rows[index].deal)

    def _update(self) -> None:
        super()._update()
        self._seat()
        if self._blank():
            self.preview.tell(self._over() or self._resting())
            return
        try:
            tally = tally_of(self.at.with_entry(self.entry.get(), self.entry_index, mend=self.mending).sheet)
        except Refusal as refusal:
            self.preview.tell(refusal.why)
            return
        typed = tally.rows[self.entry_index]
        arithmetic = self._game.words.arithmetic(typed.deal, self._names)
        if not typed.counts:
            self.preview.tell(joined([arithmetic, text("not counted: the match had ended")]), "warn")
            return
        late = self._late()
        words = joined([arithmetic, self._totals_text(typed.totals), self._what_follows(tally), late])
        self.preview.tell(words, "warn" if late else "good")

    def _totals_text(self, totals: tuple[int, ...]) -> Words:
        at = self.at
        names = short_side_names(at.snapshot.as_in(at.round, self.entry_index), at.match)
        sides = zip(names, totals, strict=True)
        named = listed(text("{who}: {what}", who=name, what=score_text(total)) for name, total in sides)
        return text("totals ({totals})", totals=named)

    def _what_follows(self, tally: Tally) -> Words:
        later_deals = tally.rows[self.entry_index + 1 :]
        if tally.ended and not any(later.counts for later in later_deals):
            return text("the game is over")
        return self._game.words.what_next(tally.rows[self.entry_index].deal, self._names)

    def _resting(self) -> Words:
        """Return what the preview says while nothing is typed."""
        game = self._game
        number = self.entry_index + 1
        parts: list[Words] = []
        if game.max_deals:
            parts.append(text("Deal {number} of {deals}", number=number, deals=game.max_deals))
        else:
            parts.append(text("Deal {number}", number=number))
        previous = self._previous_deal
        if previous is not None:
            if game.segment and self.entry_index % game.segment == 0:
                parts.append(text("a new segment: seats or players may change"))
            parts.append(game.words.what_next(previous, self._names))
        return joined(parts)

    def take_carried(self, facts: Mapping[str, object]) -> None:
        if self.index is not None:
            self.begin(None)
        for name, value in facts.items():
            getattr(self.entry, name).put(value)
        self.take_focus()
        try:
            self._game.check_entry(self.entry.get())
        except Refusal:
            # The preview asks for what is missing.
            self._update()
            return
        if self.at.scored.outcome is None:
            self.submit()

    def submit(self) -> None:
        if not self.has_typing():
            self.finished.emit()
        elif self.store(lambda: self.placed(self.entry.get())):
            self.stored()


class ScoresLine(ResultLine):
    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened, 132)
        self.hint.say(text("A score, [Enter], the other, [Enter] · [Esc] goes back"))

    def _pad(self) -> list[Part]:
        return [DigitPad(list(self.figures.values()), "−")]

    def _on_figure_key(self, side: Side, key: str) -> bool:
        # A score's length is not known, so Enter always leads from the first to the second.
        if key == ENTER and side == self.order[0]:
            key = ":"
        return super()._on_figure_key(side, key)
