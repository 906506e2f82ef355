"""How a stage ranks: what each kind of round is worth, and the order of the tie-breaks."""

from decimal import ROUND_HALF_UP, Decimal

from msgspec import Struct

from referee_app.tournament.records import ABSENT, UNCOUNTED, Against, Kind, Record
from referee_app.values.points import Points, exact


class Ranking(Struct, frozen=True):
    """A stage's settings for ranking. `match_points` are for a win, a draw and a loss, and `tiebreaks` are names.

    With `forfeits_meet`, a forfeit is a meeting for head to head.
    With `on_own_steps`, `level_points` are for the steps that a competitor reached, and not for its margin.
    With `absence_is_defeat`, staying away gives no more points than the defeat that its record stands for.
    `uncounted` are the kinds of round that are no round at all for the tie-breaks.
    `carried` has the ranking of each round that is carried from an earlier stage, where it keeps what it earned.
    """

    match_points: tuple[Points, ...] = (2, 1, 0)
    tiebreaks: tuple[str, ...] = ()
    forfeit_diff: int = 0
    bye_diff: int = 0
    forfeits_meet: bool = False
    below_zero: bool = False
    level_points: Points = 0
    level_cap: int | None = None
    on_own_steps: bool = False
    forfeit_points: Points | None = None
    bye_points: Points | None = None
    absence_is_defeat: bool = True
    absent_points: Points | None = None
    uncounted: tuple[Kind, ...] = UNCOUNTED
    carried: tuple["Ranking", ...] = ()

    def points(self, record: Record) -> Points:
        win, draw, loss = self.match_points
        if record.against:
            return self._with_margin(self.mean_points(record.against), record)
        if record.kind == "win":
            return self._with_margin(win, record)
        if record.kind == "loss":
            return self._with_margin(loss, record)
        if record.kind == "draw":
            return self._with_margin(draw, record)
        if record.kind in ABSENT:
            return self._for_staying_away(record)
        if record.kind == "bye" and self.bye_points is not None:
            return self.bye_points
        if record.kind in ("bye", "forfeit_win"):
            if self.forfeit_points is not None:
                return self.forfeit_points
            return win
        return 0

    def mean_points(self, against: Against) -> Points:
        """Return the mean of a player's match points against each of the others, rounded half up to two decimals."""
        win, draw, loss = self.match_points
        total = against.beat * win + against.equalled * draw + against.trailed * loss
        mean = Decimal(total) / sum(against)
        return exact(mean.quantize(Decimal("0.01"), ROUND_HALF_UP))

    def _with_margin(self, points: Points, record: Record) -> Points:
        if not self.level_points:
            return points
        margin = record.margin
        if self.on_own_steps:
            margin = _own_steps(record)
        if self.level_cap:
            margin = max(-self.level_cap, min(margin, self.level_cap))
        return exact(points + self.level_points * margin)

    def _for_staying_away(self, record: Record) -> Points:
        if self.absent_points is not None:
            return self.absent_points
        if not self.absence_is_defeat:
            return 0
        _, _, loss = self.match_points
        return min(0, self._with_margin(loss, record))

    def difference(self, record: Record) -> int:
        if record.kind == "bye":
            return self.bye_diff
        return record.difference

    def of_round(self, index: int) -> "Ranking":
        """Return the ranking that a counted round was played by. The carried rounds come first."""
        if index < len(self.carried):
            return self.carried[index]
        return self


def _own_steps(record: Record) -> int:
    """Return the steps that earn points. Whoever lost from ahead, as by disqualification, has only the winner's."""
    if record.kind == "loss":
        return min(record.reached, record.conceded)
    return record.reached
