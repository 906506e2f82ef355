"""A game's final figures, and the result that is signed with them."""

import re
from collections.abc import Sequence

from msgspec import Struct

from referee_app.games.results import Decider, Final, Outcome, Result, leader
from referee_app.games.seats import SIDE_NAMES, SIDES, Side
from referee_app.language.i18n import Words, text
from referee_app.language.refusal import Refusal, quoted
from referee_app.language.spelling import plain
from referee_app.tournament.measures import Measures
from referee_app.values import limits

_MOST_SCORE = 999_999


class Finals(Struct, frozen=True):
    """How a game reads, stores and checks a signed result. This is `game.finals`.

    A figure is the number that is used for arithmetic, and a final is that figure as it is stored. In this base both
    are the same score; in Tractor the figure 11 is the final "K". Whatever cannot be raises a `Refusal`.
    """

    measures: Measures
    sides: int
    allows_draws: bool

    @property
    def partnered(self) -> bool:
        return self.sides == len(SIDES)

    @property
    def fields(self) -> dict[str, Words]:
        """Each figure's field, by which a refusal points at it, with the name of its side or seat."""
        if self.partnered:
            return {side: SIDE_NAMES[side] for side in SIDES}
        return {str(seat): text("Seat {n}", n=seat) for seat in range(1, self.sides + 1)}

    def _check_count(self, given: int) -> None:
        if given == self.sides:
            return
        numbers = {"sides": self.sides, "figures": self.measures.figures, "given": given}
        if self.partnered:
            raise Refusal(text("A result has {sides} {figures}, one for each side, not {given}.", **numbers))
        raise Refusal(text("A result at this table has {sides} {figures}, one for each seat, not {given}.", **numbers))

    def final(self, figure: int) -> Final:
        """Return a figure as it is stored in a result."""
        return figure

    def figure(self, final: Final) -> int:
        """Return the figure that a final stands for, and refuse one that this game cannot have."""
        if not isinstance(final, int):
            raise Refusal(text("“{typed}” is not a whole number.", typed=quoted(final)))
        lowest = 0
        if self.measures.below_zero:
            lowest = -_MOST_SCORE
        limits.check_range(final, lowest, _MOST_SCORE, text("A score"))
        return final

    def read_figure(self, typed: str) -> int:
        """Return the figure that somebody typed, or refuse it."""
        spelt = plain(typed).replace("−", "-")
        if re.fullmatch(r"[+-]?[0-9]{1,18}", spelt):
            return self.figure(int(spelt))
        raise Refusal(text("“{typed}” is not a whole number.", typed=quoted(typed)))

    def read_figures(self, typed: Sequence[str]) -> tuple[int, ...]:
        """Return each side's figure as typed. A refusal's field is the one at fault."""
        self._check_count(len(typed))
        figures = []
        for (field, name), figure in zip(self.fields.items(), typed, strict=True):
            if not figure.strip():
                why = text("Type {side}'s final {figure}.", side=name, figure=self.measures.figure)
                raise Refusal(why, field)
            try:
                figures.append(self.read_figure(figure))
            except Refusal as refusal:
                raise Refusal(refusal.why, field) from None
        return tuple(figures)

    def signed(self, result: Result) -> Outcome:
        """Return the outcome that a signed result gives."""
        if result.finals is not None:
            figures = tuple(map(self.figure, result.finals))
            return Outcome(figures, result.winner or leader(figures))
        if result.forfeit:
            return Outcome.of_forfeit(result.forfeit)
        return Outcome(None, result.winner)

    def needs_winner(self, figures: tuple[int, ...], decisive: bool) -> bool:
        """Say whether these figures are equal where no draw is allowed, so that a winner must be named."""
        return self.partnered and leader(figures) is None and (decisive or not self.allows_draws)

    def check_result(self, result: Result, decisive: bool) -> None:
        """Refuse a result that cannot be. A `decisive` match needs a winner, even in a game that allows draws."""
        if not self.partnered and (result.finals is None or result != Result(result.finals)):
            why = text(
                "At a table of individuals, a result has a {figure} for each seat, and no winner or forfeit.",
                figure=self.measures.figure,
            )
            raise Refusal(why)
        if result.finals is not None:
            self._check_count(len(result.finals))
        was_played = result.finals is not None or result.winner is not None
        if was_played == (result.forfeit is not None):
            why = text("A result is two {figures}, or only the winner, or a forfeit.", figures=self.measures.figures)
            raise Refusal(why)
        outcome = self.signed(result)
        if outcome.figures and outcome.winner is None and self.needs_winner(outcome.figures, decisive):
            why = text("Equal {figures} are no draw here: say who won.", figures=self.measures.figures)
            raise Refusal(why, "winner")

    def read_result(
        self, typed: Sequence[str], decisive: bool, winner: Side | None = None, how: Decider | None = None
    ) -> Result:
        """Return the checked result for the figures as typed. `winner` and `how` are kept only if they are equal."""
        figures = self.read_figures(typed)
        named = self.measures.figures
        if winner and leader(figures) not in (None, winner):
            raise Refusal(text("The winner named is behind on {figures}.", figures=named), "winner")
        result = Result(tuple(map(self.final, figures)))
        if winner and not self.partnered:
            self.check_result(Result(result.finals, winner), decisive)
        if winner and leader(figures) is None:
            if not self.needs_winner(figures, decisive):
                # If these figures cannot be at all, that is the better reason to give.
                self.check_result(result, decisive)
                why = text("Equal {figures} are a draw here, so no winner can be named.", figures=named)
                raise Refusal(why, "winner")
            result = Result(result.finals, winner, decided_by=how if decisive else None)
        self.check_result(result, decisive)
        return result
