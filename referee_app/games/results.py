"""How a match ended, in any game."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from referee_app.games.seats import OTHER, Side
from referee_app.language.i18n import text

Decider = Literal["holder", "extra_deal", "lot"]
Forfeit = Literal["ns", "ew", "both"]
# A side's final figure as its game writes it down: a level's name, or a score.
Final = int | str
DECIDERS = {"holder": text("as the side to deal next"), "extra_deal": text("by an extra deal"), "lot": text("by lot")}


class Result(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A result as it was signed. It has each side's `finals`, or only the `winner`, or a `forfeit`."""

    finals: tuple[Final, ...] | None = None
    winner: Side | None = None
    forfeit: Forfeit | None = None
    decided_by: Decider | None = None


class Outcome(Struct, frozen=True):
    """How a match ended, whether that was signed or worked out from its deals.

    `winner` is None for a draw, a double forfeit or a table of individuals. `figures` are None for a forfeit, where
    only the winner is known, and for a best of three at one sitting, which has the outcomes of its `games` instead.
    """

    figures: tuple[int, ...] | None
    winner: Side | None
    forfeit: Forfeit | None = None
    games: tuple["Outcome", ...] = ()

    @classmethod
    def of_forfeit(cls, absent: Forfeit) -> "Outcome":
        if absent == "both":
            return cls(None, None, absent)
        return cls(None, OTHER[absent], absent)

    @property
    def totals(self) -> tuple[int, ...]:
        """The figures, or in a best of three their sums over its games. Figures that are not known count 0."""
        if self.figures is not None:
            return self.figures
        return sum(game.totals[0] for game in self.games), sum(game.totals[1] for game in self.games)

    @property
    def difference(self) -> int:
        """The lead of north-south over east-west. It is 0 if the winner is behind, as after a disqualification."""
        totals = self.totals
        if self.winner is None or leader(totals) != self.winner:
            return 0
        return totals[0] - totals[1]


def games_won(games: Sequence[Outcome]) -> tuple[int, int]:
    """Return how many of these games North-South have won, and how many East-West."""
    winners = [game.winner for game in games]
    return winners.count("ns"), winners.count("ew")


def leader(figures: tuple[int, ...]) -> Side | None:
    """Return the side that is ahead, or None if the figures are equal or are not those of two sides."""
    if len(figures) != 2 or figures[0] == figures[1]:
        return None
    if figures[0] > figures[1]:
        return "ns"
    return "ew"
