"""What is stored about an event: decisions and facts, never arithmetic.

Every value is frozen. An action builds a new event that shares all unchanged parts with the old one,
which is how storage and the snapshot tell what changed.
"""

from datetime import time
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from referee_app.event.arrangements import Regulations, Timetable
from referee_app.formats.known import AnyStage
from referee_app.formats.stage import Stage
from referee_app.games.game import Game
from referee_app.games.known import AnyGame
from referee_app.language.i18n import Language, Words, render
from referee_app.play.competing import Competing, Pairs, Players, Teams
from referee_app.play.entrants import Entrant, Person, Team
from referee_app.play.rounds import Round
from referee_app.play.scored import ScoredRound


class Wording(Struct, frozen=True, forbid_unknown_fields=True):
    """Words kept as they read at the time, so that a record outlives changes to the catalogue."""

    zh: str
    en: str

    @classmethod
    def of(cls, words: Words) -> "Wording":
        return cls(render(words, "zh"), render(words, "en"))

    def render(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en


class Correction(Struct, frozen=True, forbid_unknown_fields=True):
    at: str
    what: Wording
    was: Wording
    now: Wording
    reason: str


class Award(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A prize tier: it goes to the next `count` places."""

    name: str
    count: int
    prize: str = ""


class SpecialAward(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """An award that is given by hand. Its `winner` is a name, which is empty until it has been decided."""

    name: str
    winner: str = ""
    prize: str = ""


class Certificates(Struct, frozen=True, forbid_unknown_fields=True):
    """How the certificates read and look. Without a `wording` of the organiser's, they have the usual one."""

    wording: str = ""
    each_player: bool = False
    border: bool = True


class Details(Struct, frozen=True, forbid_unknown_fields=True):
    name: str = ""
    date: str = ""
    venue: str = ""
    organiser: str = ""
    chief_referee: str = ""


class Basics(Details, frozen=True, kw_only=True):
    """The parts of an event that the model and the public JSON share. `announcement` is for the wall.

    `seed` is for lots, and `partner_seed` is the one that partners were drawn from. `expected` and `start_time` are
    only for planning. A `division` is an event that runs beside others of the same name.
    In an event that is `seeded`, the lots were not drawn, but follow the season's table.
    """

    seed: int = 0
    announcement: str = ""
    division: str = ""
    first_table: int = 1
    expected: int | None = None
    start_time: time | None = None
    partner_seed: int | None = None
    seeded: bool = False
    teams: tuple[Team, ...] = ()
    awards: tuple[Award, ...] = ()
    special_awards: tuple[SpecialAward, ...] = ()
    unit_ranking: Literal["points", "places", "place_sum"] | None = None
    certificates: Certificates = Certificates()
    regulations: Regulations = Regulations()
    timetable: Timetable = Timetable()


class Event(Basics, frozen=True, kw_only=True):
    """A whole event. `unused` has keys of the public JSON that mean nothing here, so that an export keeps them."""

    if TYPE_CHECKING:
        game: Game
        stages: tuple[Stage, ...]
    else:
        game: AnyGame
        stages: tuple[AnyStage, ...]
    entrants: tuple[Entrant, ...]
    reserves: tuple[Person, ...] = ()
    leaders: tuple[Person, ...] = ()
    corrections: tuple[Correction, ...] = ()
    unused: dict[str, Any] = {}

    @property
    def competing(self) -> Competing:
        """What the stages pair and rank."""
        if self.teams:
            return Teams(self.teams)
        if self.is_club_night or not self.game.partnered:
            return Players()
        return Pairs()

    @property
    def is_club_night(self) -> bool:
        """Whether people come alone and are seated afresh in every round."""
        return any(stage.FOR_PLAYERS for stage in self.stages)

    @property
    def will_compete(self) -> Competing:
        """What to plan for. That may be teams, even while none has been made."""
        return Teams(self.teams) if self.pairs_in_a_team else self.competing

    @property
    def pairs_in_a_team(self) -> int | None:
        """How many pairs a team has, or is to have. Once pairs have been paired without teams, there will be none."""
        if self.teams:
            return len(self.teams[0].pairs)
        if self.game.duplicate:
            return 2
        if self.is_club_night or any(stage.rounds for stage in self.stages):
            return None
        return self.regulations.pairs_in_a_team

    @property
    def is_tournament(self) -> bool:
        """Whether it pairs rounds and ranks a field. Otherwise it is the sheet of one table."""
        return all(stage.IS_TOURNAMENT for stage in self.stages)


def with_stage(event: Event, index: int, stage: Stage) -> Event:
    return replace(event, stages=(*event.stages[:index], stage, *event.stages[index + 1 :]))


def with_round(event: Event, where: ScoredRound, played: Round | None) -> Event:
    """Replace a round, or with None remove it."""
    stage = event.stages[where.stage]
    before = stage.rounds[: where.index]
    after = stage.rounds[where.index + 1 :]
    rounds = (*before, played, *after) if played else (*before, *after)
    return with_stage(event, where.stage, replace(stage, rounds=rounds))


def with_pair(event: Event, pair: Entrant) -> Event:
    return replace(event, entrants=tuple(pair if other.number == pair.number else other for other in event.entrants))
