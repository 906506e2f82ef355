"""Typing each player's final level: most take one key, which moves on by itself."""

from functools import partial

from PySide6.QtWidgets import QWidget

from referee_app.games.tractor.family import rules_of
from referee_app.games.tractor.levels import Ladder, settled_step, step_text
from referee_app.language.i18n import Words, text
from referee_app.ui.games.tractor.levels_line import past_the_last
from referee_app.ui.kit.entry.seats_line import SeatsLine
from referee_app.ui.kit.widgets.basics import Button
from referee_app.ui.kit.widgets.fields import off_the_tab_path
from referee_app.ui.kit.widgets.layouts import box, empty_out, row


class SeatLevelsLine(SeatsLine):
    def _pad(self) -> QWidget:
        """The pad has a button for each level. It is filled when a table is shown, since the ladder may change."""
        self._ladder_on_pad: Ladder = ()
        self._levels = row(gap=2)
        return box(row(self._levels, None, gap=0))

    @property
    def _ladder(self) -> Ladder:
        return rules_of(self.at.game).ladder

    def _hint(self) -> Words:
        return text(
            "Each player's level, then [Enter] · [11] to [14] for J to A · [{key}] for past {last} · [Esc] goes back",
            **past_the_last(self._ladder),
        )

    def _update(self) -> None:
        super()._update()
        if self._ladder != self._ladder_on_pad:
            self._ladder_on_pad = self._ladder
            empty_out(self._levels)
            for step in range(len(self._ladder) + 1):
                button = Button(step_text(self._ladder, step), partial(self._clicked, step), "pad")
                self._levels.addWidget(off_the_tab_path(button))

    def _clicked(self, step: int) -> None:
        """Give the level to the seat that has the keyboard, or else to the first that lacks one."""
        if self.window().focusWidget() not in self.figures:
            self.take_focus()
        seat = next(seat for seat, field in enumerate(self.figures) if field is self.window().focusWidget())
        self._settle(seat, step)

    def _typed(self, seat: int, typed: str) -> None:
        step = settled_step(self._ladder, typed)
        if step is None:
            self._update()
        else:
            self._settle(seat, step)

    def _settle(self, seat: int, step: int) -> None:
        self._put(seat, step)
        self._update()
        if seat + 1 < len(self.figures):
            self.figures[seat + 1].take_focus()

    def _leads_on(self, seat: int) -> bool:
        return super()._leads_on(seat) and not all(self._texts)

    def _on_figure_key(self, seat: int, key: str) -> bool:
        # A key that arrives just as a level has moved the keyboard on is still meant for that level.
        field = self.figures[seat]
        meant = seat
        if seat > 0 and field.selectedText() == field.text():
            meant = seat - 1
        is_at_last_level = self.typed_figures[meant] == len(self._ladder) - 1
        if key == "+":
            if is_at_last_level:
                self._put(meant, len(self._ladder))
                self._update()
            return True
        if key == "T" and is_at_last_level and self._ladder[-1] == "NT":
            # "N" has already become NT.
            return True
        return super()._on_figure_key(seat, key)
