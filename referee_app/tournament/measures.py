"""What ranking reads of a result: the figure that each side reached, and the difference. Each game names them."""

from typing import NamedTuple

from referee_app.language.i18n import Words, text, text_in


class Measures(NamedTuple):
    """A game's words for its figures. The first three stand within sentences, and the rest are headings.

    With `below_zero`, a played figure can be negative, so nothing would be a good result for staying away.
    With `on_a_ladder`, a figure is the steps that a side has climbed.
    """

    figure: Words
    figures: Words
    difference: Words
    heading: Words
    final: Words
    finals: Words
    difference_heading: Words
    difference_short: Words
    latest: Words
    total: Words
    total_help: Words
    below_zero: bool = False
    on_a_ladder: bool = False

    def for_individuals(self) -> "Measures":
        """Return the words for a table of individuals, where a player's own figure stands for the difference."""
        own_figure = self.figure
        if self.on_a_ladder:
            own_figure = text_in("steps on the ladder", "rise")
        return self._replace(
            difference=own_figure,
            difference_heading=self.total,
            difference_short=self.total,
            total=text("Rounds played only"),
            total_help=text("The same sum, over the rounds that were played."),
        )
