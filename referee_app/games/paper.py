"""A game's paper."""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from referee_app.games.words import Names
from referee_app.language.i18n import Words
from referee_app.values.tables import Cell, Table


class SlipText(NamedTuple):
    """What a game puts on the slip that a table fills in.

    `deals` is the most that a match can have. `printed` has the first cells of each deal, where they are known.
    In a game without sides, the slip adds a column for each player to these `columns`.
    """

    columns: Sequence[Words]
    question: Words
    small_print: Words
    deals: int | None
    printed: Sequence[Sequence[Cell]] = ()


class GamePaper:
    """What a game puts on slips, match sheets and the rules sheet. This is `game.paper`.

    It gives only tables and words. The reports add the headings and lay them out.
    """

    # This is printed below a table of deals.
    DEALS_NOTE: ClassVar[Words]

    def figure_cell(self, figure: int) -> Cell:
        """Return a figure for a table, as a number wherever it is one."""
        return figure

    def deal_table(self, sheet: Any, names: Names, sides: Sequence[Words]) -> Table:
        """Return a sheet in full. The first column numbers the entries, and `sides` head the running figures.

        The columns must not depend on the entries, because a report joins the tables of many matches.
        """
        raise NotImplementedError

    def rules_tables(self, *, draws: bool) -> tuple[list[Table], list[Words]]:
        """Return the rules sheet's tables, and the notes below them. `draws` says whether any stage allows a draw."""
        raise NotImplementedError

    def slip_text(self) -> SlipText:
        raise NotImplementedError
