"""How a match ended, from its signed result or from its deals."""

from msgspec import Struct

from referee_app.scoring.entries import Forfeit, Result
from referee_app.scoring.levels import step_of
from referee_app.scoring.rules import Rules
from referee_app.scoring.seats import OTHER, SIDE_OF, Side
from referee_app.scoring.sheet import Position


class Outcome(Struct, frozen=True):
    """`steps`, or another game's scores, are None for a forfeit; `winner` is None for a draw or a double forfeit."""

    steps: tuple[int, int] | None
    winner: Side | None
    forfeit: Forfeit | None = None

    @property
    def difference(self) -> int:
        """North-south's level difference: 0 if the winner is behind."""
        if self.steps is None or leader(self.steps) != self.winner:
            return 0
        return self.steps[0] - self.steps[1]


def leader(steps: tuple[int, int]) -> Side | None:
    if steps[0] == steps[1]:
        return None
    return "ns" if steps[0] > steps[1] else "ew"


def signed_outcome(rules: Rules, result: Result) -> Outcome:
    if result.scores:
        return Outcome(result.scores, result.winner or leader(result.scores))
    if result.levels is None:
        came = None if result.forfeit is None or result.forfeit == "both" else OTHER[result.forfeit]
        return Outcome(None, came, result.forfeit)
    steps = step_of(rules.ladder, result.levels[0]), step_of(rules.ladder, result.levels[1])
    return Outcome(steps, result.winner or leader(steps))


def outcome_at(rules: Rules, position: Position) -> Outcome:
    """The outcome if the match ends here."""
    if position.disqualified:
        return Outcome(position.steps, OTHER[position.disqualified])
    winner = leader(position.steps)
    if winner is None and rules.equal_levels == "holder" and position.dealer:
        winner = SIDE_OF[position.dealer]
    return Outcome(position.steps, winner)
