"""Typing final levels: most take one key, which moves on by itself."""

from referee_app.games.seats import INDEX, Side
from referee_app.games.tractor.family import rules_of
from referee_app.games.tractor.levels import Ladder, level_text, settled_step, spellings
from referee_app.language.i18n import Words, text
from referee_app.ui.kit.entry.result_line import ResultLine
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.fields import BACKSPACE


def past_the_last(ladder: Ladder) -> dict[str, Words]:
    """Return, for a hint, the `last` level and the `key` on the number pad for passing it."""
    key = "15"
    if ladder[-1] == "NT":
        key = "16"
    return {"key": key, "last": level_text(ladder[-1])}


class LevelsLine(ResultLine):
    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened, 96)
        self.forfeit.with_key("−")

    @property
    def _ladder(self) -> Ladder:
        return rules_of(self.at.game).ladder

    def _may_become_a_figure(self, typed: str) -> bool:
        return any(known.startswith(typed) for known in spellings(self._ladder))

    def pick(self, side: Side, step: int) -> None:
        """Take a level that was clicked on the ladder. The keyboard then goes to whatever is still missing."""
        self._put(side, step)
        super()._typed(side, "")
        empty = [field for field in self.figures.values() if not field.text()]
        if empty:
            empty[0].setFocus()
        elif self._needs_winner():
            self.winner.setFocus()
        else:
            self.figures[side].setFocus()

    def _typed(self, side: Side, typed: str) -> None:
        # A "+" after the last level is picked up by the next field.
        step = settled_step(self._ladder, typed)
        settled = step is not None
        if settled:
            self._put(side, step)
        super()._typed(side, typed)
        if settled and side == self.order[0]:
            self._two.second.take_focus()
        elif settled and self._needs_winner():
            self.winner.setFocus()

    def _on_figure_key(self, side: Side, key: str) -> bool:
        # A key that arrives just as the first level has moved the keyboard on is still meant for that level.
        second = self._two.second
        meant = side
        if second.selectedText() == second.text():
            meant = self.order[0]
        if key == "+":
            self._pass_last_level(meant)
            return True
        if key == "T" and self._ladder[-1] == "NT" and self._is_at_last_level(meant):
            # "N" has already become NT.
            return True
        return super()._on_figure_key(side, key)

    def _is_at_last_level(self, side: Side) -> bool:
        return self.typed_figures[INDEX[side]] == len(self._ladder) - 1

    def _pass_last_level(self, side: Side) -> None:
        if self._is_at_last_level(side):
            self._put(side, len(self._ladder))
            self._update()

    def on_key(self, key: str) -> bool:
        if key == "-":
            self.ask_who_is_absent()
        elif key == "+" and super().on_key(BACKSPACE):
            self._pass_last_level(self.order[1])
        else:
            return super().on_key(key)
        return True

    def _update(self) -> None:
        super()._update()
        keys = text(
            "Type the levels, or click the ladders · [11] to [14] for J to A · "
            "[{key}] for past {last} · [Esc] goes back",
            **past_the_last(self._ladder),
        )
        self.hint.say(keys)
