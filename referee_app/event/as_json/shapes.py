"""The shape of the public JSON. It only grows, so the rows of format 1 are pieces of it too."""

from datetime import date
from typing import Any

from msgspec import UNSET, Struct, UnsetType

from referee_app.event.model import Basics, Correction
from referee_app.games.known import AnyEntry, AnyFine, AnyGame
from referee_app.games.results import Decider, Forfeit
from referee_app.games.seats import Seat, Side
from referee_app.games.tractor.rules import Rules
from referee_app.play.clock import Clock
from referee_app.play.entrants import Competitor
from referee_app.play.phone_entries import PhoneEntries
from referee_app.play.rounds import Draw
from referee_app.tournament.reasons import Reason
from referee_app.tournament.standings import Decision

Json = dict[str, Any]


class _Shape(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class PublicSubstitution(_Shape, frozen=True, omit_defaults=True):
    round: int
    leaves: str
    joins: str
    entry: int = 0
    ids: tuple[int, int] | None = None


class PublicPerson(_Shape, frozen=True):
    name: str
    unit: str = ""


class PublicEntrant(Competitor, frozen=True):
    players: tuple[str, ...] = ()
    player_ids: tuple[int, ...] = ()
    fixed_table: int | None = None
    substitutions: tuple[PublicSubstitution, ...] = ()
    needs_partner: bool = False
    player_units: tuple[str, ...] | UnsetType = UNSET


class PublicResult(_Shape, frozen=True, omit_defaults=True):
    levels: tuple[str, ...] | None = None
    winner: Side | None = None
    forfeit: Forfeit | None = None
    decided_by: Decider | None = None
    scores: tuple[int, ...] | None = None


class PublicLaterGame(_Shape, frozen=True):
    """The second or third game of a best of three at one sitting. Its keys are those of a match."""

    first_dealer: Seat | None = None
    closed: bool = False
    deals: tuple[AnyEntry, ...] = ()
    result: PublicResult | None = None
    fines: tuple[AnyFine, ...] = ()
    game_deals: tuple[AnyEntry, ...] = ()
    phones: PhoneEntries | UnsetType = UNSET


class PublicMatch(_Shape, frozen=True):
    """A mixer's match has `seats`, and any other has `ns` and `ew`."""

    table: int
    ns: int | UnsetType = UNSET
    ew: int | UnsetType = UNSET
    seats: tuple[int, ...] | UnsetType = UNSET
    first_dealer: Seat | None = None
    closed: bool = False
    deals: tuple[AnyEntry, ...] = ()
    result: PublicResult | None = None
    reasons: tuple[Reason, ...] = ()
    third_place: bool = False
    fines: tuple[AnyFine, ...] = ()
    game_deals: tuple[AnyEntry, ...] = ()
    sat: tuple[tuple[int, ...], ...] = ()
    place: int = 1
    phones: PhoneEntries | UnsetType = UNSET
    later_games: tuple[PublicLaterGame, ...] | UnsetType = UNSET


class PublicRound(_Shape, frozen=True):
    draft: bool = False
    byes: tuple[int, ...] = ()
    bye_reasons: tuple[Reason, ...] = ()
    matches: tuple[PublicMatch, ...] = ()
    draw: Draw | None = None
    level: int | None = None
    clock: Clock | None = None
    decisions: tuple[Decision, ...] = ()
    due: date | None = None


class PublicEvent(Basics, frozen=True, kw_only=True):
    """The event is of Tractor, by its `rules`, unless it names a `game`. Each stage has its own format's keys."""

    single_match: bool = False
    game: AnyGame | None = None
    rules: Rules
    entrants: tuple[PublicEntrant, ...]
    reserves: tuple[PublicPerson, ...] = ()
    leaders: tuple[PublicPerson, ...] = ()
    stages: tuple[Json, ...]
    corrections: tuple[Correction, ...] = ()
