"""Typing final levels where no sheet shows the ladders, so that the mouse needs buttons of its own."""

from functools import partial

from referee_app.games.tractor.levels import LEVELS, Ladder, step_text
from referee_app.language.i18n import text
from referee_app.ui.games.tractor.levels_line import LevelsLine
from referee_app.ui.kit.widgets.basics import Button
from referee_app.ui.kit.widgets.fields import off_the_tab_path
from referee_app.ui.kit.widgets.layouts import Part, row


class LoneLevelsLine(LevelsLine):
    _ladder_shown: Ladder = ()

    def _pad(self) -> list[Part]:
        # The longest ladder has a button for each level, and one for passing the last.
        steps = range(len(LEVELS) + 1)
        self.levels = [off_the_tab_path(Button("", partial(self._click, step), "pad")) for step in steps]
        return [row(*self.levels, None, gap=3)]

    def reset(self) -> None:
        ladder = self._ladder
        if ladder != self._ladder_shown:
            self._ladder_shown = ladder
            for step, button in enumerate(self.levels):
                button.setVisible(step <= len(ladder))
                button.say(step_text(ladder, step))
        super().reset()

    def _click(self, step: int) -> None:
        """Put a level into the field that has the keyboard, and move on from the first field to the second."""
        first, second = self.order
        if self._two.second.hasFocus():
            self.pick(second, step)
        else:
            self.pick(first, step)
            self._two.second.take_focus()

    def _update(self) -> None:
        super()._update()
        self.hint.say(text("Type or click the levels · [Enter] records · [Esc] goes back"))
