"""What an organiser arranges before play, which no score depends on: the regulations' details and the timetable."""

from datetime import time
from typing import Literal

from msgspec import Struct

BreakKind = Literal["lunch", "dinner", "rest"]


class Regulations(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What the regulations and the booklet say that the app cannot know. The texts are the organiser's own.

    `pairs_in_a_team` announces a team event before its teams can be made.
    """

    host: str = ""
    who_may_enter: str = ""
    how_to_sign_up: str = ""
    closing_date: str = ""
    other_matters: str = ""
    issued_on: str = ""
    committee: str = ""
    referees: str = ""
    pairs_in_a_team: int | None = None


class Break(Struct, frozen=True, forbid_unknown_fields=True):
    """A meal or a rest, which takes the place of the usual gap after a round."""

    after_round: int
    kind: BreakKind = "lunch"
    minutes: int = 60


class NewDay(Struct, frozen=True, forbid_unknown_fields=True):
    """Play stops after a round, and goes on at `start` so many `days_later`."""

    after_round: int
    start: time = time(9)
    days_later: int = 1


class Timetable(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What a timetable has besides the rounds. The ceremonies are given in minutes, and are left out if None."""

    opening: int | None = None
    prize_giving: int | None = None
    breaks: tuple[Break, ...] = ()
    days: tuple[NewDay, ...] = ()
