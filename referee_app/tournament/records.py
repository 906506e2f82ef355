"""One competitor's round, as ranking sees it."""

from typing import Literal, NamedTuple

from msgspec import Struct

Kind = Literal[
    "win", "draw", "loss", "bye", "sit_out", "annulled", "not_due",
    "forfeit_win", "forfeit_loss", "double_forfeit", "missed", "pending",
]  # fmt: skip


class Against(NamedTuple):
    """How many of the others at a table of individuals a player `beat`, `equalled` and `trailed`."""

    beat: int
    equalled: int
    trailed: int


class Record(Struct, frozen=True):
    """`reached` and `conceded` are the figures that the competitor and its opponent ended on.

    A team's are the sums of its pairs', and it has the `score` by which the meeting was decided.
    A player has no one `opponent`. At a table of individuals, the `difference` is the player's own figure, and
    `against` compares it with the others'.
    Where only the winner is known, it lacks figures. So does a best of three at one sitting, which has the `games`
    won and lost, and has the sums over those for `reached` and `conceded`.
    A competitor that is `not_due` had no match to come to, as when it is out of a knock-out.
    """

    kind: Kind
    opponent: int | None = None
    difference: int = 0
    reached: int = 0
    conceded: int = 0
    score: tuple[int, int] | None = None
    against: Against | None = None
    has_figures: bool = True
    games: tuple[int, int] | None = None

    @property
    def played(self) -> bool:
        return self.kind in PLAYED

    @property
    def came(self) -> bool:
        """Say whether the competitor was at its table, as far as is known."""
        return self.played or self.kind in ("forfeit_win", "pending")

    @property
    def margin(self) -> int:
        """Return the lead in whatever decided the meeting. For a team that may be tables or boards."""
        if self.score is None:
            return self.difference
        ours, theirs = self.score
        return ours - theirs


class RoundRecords(NamedTuple):
    """What one round gave each competitor. Anyone who is not `listed` has the `unlisted` record."""

    listed: dict[int, Record]
    unlisted: Record

    def of(self, number: int) -> Record:
        return self.listed.get(number, self.unlisted)


NOT_DUE = Record("not_due")
BYE = Record("bye")
SIT_OUT = Record("sit_out")

PLAYED: tuple[Kind, ...] = ("win", "draw", "loss")
# These are no round at all for points or tie-breaks.
UNCOUNTED: tuple[Kind, ...] = ("sit_out", "annulled")
STAYED_AWAY: tuple[Kind, ...] = ("forfeit_loss", "double_forfeit")
FORFEITS: tuple[Kind, ...] = ("forfeit_win", *STAYED_AWAY)
# Every way of staying away: by forfeit, or by missing the round.
ABSENT: tuple[Kind, ...] = (*STAYED_AWAY, "missed")
