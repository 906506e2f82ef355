"""What is stored about an event: decisions and facts, never arithmetic. Field names are its JSON keys.

Every value is frozen. An action builds a new event that shares all unchanged parts with the old one,
which is how storage and the snapshot tell what changed.
"""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from referee_app import limits
from referee_app.event.clock import Clock
from referee_app.games.known import AnyDeal, AnyGame
from referee_app.i18n import Language, Words, render
from referee_app.scoring.entries import Entry, Result
from referee_app.scoring.fines import Fine
from referee_app.scoring.rules import Rules
from referee_app.scoring.seats import Seat, Side
from referee_app.tournament.reasons import Reason
from referee_app.tournament.settings import StageSettings
from referee_app.tournament.standings import Decision


class Substitution(Struct, frozen=True, forbid_unknown_fields=True):
    round: int
    leaves: str
    joins: str


class Entrant(Struct, frozen=True, forbid_unknown_fields=True):
    """A pair. Rounds count from 1 through the whole event."""

    number: int
    name: str
    players: tuple[str, ...] = ()
    unit: str = ""
    lot: int | None = None
    absent: tuple[int, ...] = ()
    withdrawn_from: int | None = None
    checked_in: bool = False
    fixed_table: int | None = None
    substitutions: tuple[Substitution, ...] = ()


def name_from(players: Iterable[str]) -> str:
    """What a pair without a name of its own is called."""
    return " / ".join(players)[: limits.NAME]


class Match(Struct, frozen=True, forbid_unknown_fields=True):
    table: int
    ns: int
    ew: int
    first_dealer: Seat | None = None
    closed: bool = False
    deals: tuple[Entry, ...] = ()
    result: Result | None = None
    reasons: tuple[Reason, ...] = ()
    third_place: bool = False
    fines: tuple[Fine, ...] = ()
    game_deals: tuple[AnyDeal, ...] = ()

    def pair(self, side: Side) -> int:
        return self.ns if side == "ns" else self.ew

    @property
    def entries(self) -> int:
        return len(self.deals) + len(self.game_deals)

    @property
    def started(self) -> bool:
        return bool(self.entries or self.result or self.closed or self.fines)


class Draw(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A round robin's `groups`, each in Berger order; or a knock-out's `seeds`, best first, and its tree's `slots`."""

    groups: tuple[tuple[int, ...], ...] = ()
    seeds: tuple[int, ...] = ()
    slots: tuple[int | None, ...] = ()


class Round(Struct, frozen=True, forbid_unknown_fields=True):
    """A stage's first round holds its `draw`, so that both come and go together. `level` is a knock-out's, from 1."""

    draft: bool = False
    byes: tuple[int, ...] = ()
    bye_reasons: tuple[Reason, ...] = ()
    matches: tuple[Match, ...] = ()
    draw: Draw | None = None
    level: int | None = None
    clock: Clock | None = None


class Stage(StageSettings, frozen=True):
    """`walkovers` are qualifiers who have left but keep their place in this stage."""

    decisions: tuple[Decision, ...] = ()
    walkovers: tuple[int, ...] = ()
    rounds: tuple[Round, ...] = ()

    def rules(self, rules: Rules) -> Rules:
        """The event's rules with this stage's own match end."""
        if self.max_deals is None and self.equal_levels is None:
            return rules
        return replace(
            rules, max_deals=self.max_deals or rules.max_deals, equal_levels=self.equal_levels or rules.equal_levels
        )

    def game(self, game: AnyGame | None) -> AnyGame | None:
        return replace(game, max_deals=self.max_deals) if game and self.max_deals else game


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


class Details(Struct, frozen=True, forbid_unknown_fields=True):
    name: str = ""
    date: str = ""
    venue: str = ""
    organiser: str = ""
    chief_referee: str = ""


class Event(Details, frozen=True, kw_only=True):
    """`single_match` marks the sheet of "Score one match"; `seed` is for lots; `announcement` for the wall.

    With a `game`, that is played instead of Tractor. At a table of individual players the entrants are the players,
    and the one match only holds their deals.
    """

    single_match: bool = False
    seed: int = 0
    announcement: str = ""
    game: AnyGame | None = None
    rules: Rules
    entrants: tuple[Entrant, ...]
    stages: tuple[Stage, ...]
    corrections: tuple[Correction, ...] = ()
