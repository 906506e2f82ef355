"""A game's penalties."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from referee_app.games.results import Outcome
from referee_app.games.seats import Seat, Side
from referee_app.language.i18n import Words

F = TypeVar("F")


class Charge(NamedTuple):
    """A penalty on some `sides`, which count from 0. Among individuals it may fall on several at once.

    `entry` is None while it is in no deal, and `points` is None if it changed no score.
    """

    entry: int | None
    sides: tuple[int, ...]
    what: Words
    points: int | None = None
    note: Words = ""
    conduct: bool = False


class Discipline:
    """What a game's penalties mean outside the match. This is `game.discipline`.

    The methods take a match's `Facts`, and the sheet that the game folded from them. This base is for a game that has
    no penalties.
    """

    def disqualified(self, sheet: Any) -> Side | None:
        """Return the side that has lost this match by disqualification, if one has."""
        return None

    def expelled(self, facts: Any) -> Sequence[Seat]:
        """Return the seats of those whom this match puts out of the event."""
        return ()

    def pardoned(self, facts: F, seats: Collection[Seat]) -> F:
        """Return the facts with those in these seats no longer put out of the event. The match's outcome stays."""
        return facts

    def without_reasons(self, facts: F) -> F:
        """Return facts that score the same, but do not say why anybody was penalised."""
        return facts

    def flags(self, facts: Any, sheet: Any, outcome: Outcome | None) -> dict[str, Words]:
        """Return what a referee should look at in this match, by a code for each kind of doubt."""
        return {}

    def charges(self, facts: Any, sheet: Any) -> Iterator[Charge]:
        """Yield each penalty in the match, for the referee's record."""
        return iter(())
