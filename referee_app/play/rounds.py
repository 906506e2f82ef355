"""Rounds and matches as they are stored: decisions and facts, never arithmetic."""

from collections.abc import Container, Iterable, Mapping
from datetime import date
from typing import TYPE_CHECKING

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from referee_app.games.game import Facts, Game
from referee_app.games.known import AnyEntry, AnyFine
from referee_app.games.results import Result
from referee_app.games.seats import INDEX, SEATS, SIDES, Seat, Side
from referee_app.play.clock import Clock
from referee_app.play.entrants import Person
from referee_app.play.phone_entries import PhoneEntries
from referee_app.tournament.reasons import Reason
from referee_app.tournament.standings import Decision


class _OfAnyGame(Facts, frozen=True, kw_only=True):
    """This tells the decoder which entries and fines there are.

    The type checker is not told, because code treats them as those of whichever game it has in hand.
    """

    if not TYPE_CHECKING:
        entries: tuple[AnyEntry, ...] = ()
        fines: tuple[AnyFine, ...] = ()


class LaterGame(_OfAnyGame, frozen=True):
    """What is recorded of the second or third game of a best of three at one sitting."""

    phones: PhoneEntries | None = None

    @classmethod
    def of(cls, match: "Match") -> "LaterGame":
        return cls(**{name: getattr(match, name) for name in cls.__struct_fields__})


class Match(_OfAnyGame, frozen=True):
    """One table in one round.

    `entrants` take its seats in playing order, and the game groups them into sides: see `sides_in`. A pair fills both
    seats of its side, and a player one seat. `sat` has, for each entrant with more members than seats, the ids of
    those who sat. In a bracket, `place` is the best one that those at this table can still reach.
    In a best of three at one sitting, its own facts are those of the first game, and the others are `later_games`.
    """

    table: int
    entrants: tuple[int, ...] = field(name="sides")
    sat: tuple[tuple[int, ...], ...] = ()
    place: int = 1
    reasons: tuple[Reason, ...] = ()
    phones: PhoneEntries | None = None
    later_games: tuple[LaterGame, ...] = ()

    def game(self, number: int) -> "Match":
        """Return one of the games played at this table, counted from 1, as if it were the whole match."""
        if number == 1:
            return replace(self, later_games=())
        recorded = LaterGame()
        if number - 2 < len(self.later_games):
            recorded = self.later_games[number - 2]
        return replace(self, later_games=(), **asdict(recorded))

    def with_game(self, number: int, game: "Match") -> "Match":
        """Return the match with one of its games changed. This is the reverse of `game`."""
        if number == 1:
            return replace(game, later_games=self.later_games)
        later = list(self.later_games)
        while len(later) < number - 1:
            later.append(LaterGame())
        later[number - 2] = LaterGame.of(game)
        while later and later[-1] == LaterGame():
            later.pop()
        return replace(self, sat=game.sat, later_games=tuple(later))

    def sides_in(self, game: Game) -> list[tuple[int, ...]]:
        """Return the entrants of each side. Round the table, the seats belong to the sides in turn."""
        return [self.entrants[side :: game.sides] for side in range(game.sides)]

    def pair(self, side: Side) -> int:
        """Return the pair on one side of a table of two fixed pairs."""
        return self.entrants[INDEX[side]]

    def entrant_at(self, seat: Seat) -> int:
        """Return who has a seat in a game of two sides: the pair of that side, or a single player."""
        return self.entrants[SEATS.index(seat) % len(self.entrants)]

    @property
    def has_single_partners(self) -> bool:
        """In a game of two sides, say whether four single players make them."""
        return len(self.entrants) == len(SEATS)

    def sat_for(self, number: int) -> tuple[int, ...]:
        """Return the ids of those who sat for an entrant, or nothing if that needed no record."""
        if not self.sat:
            return ()
        return self.sat[self.entrants.index(number)]

    def with_sat(self, number: int, players: Iterable[Person]) -> "Match":
        """Return the match with a record of who sat for one entrant."""
        sat = list(self.sat or [()] * len(self.entrants))
        sat[self.entrants.index(number)] = tuple(player.id for player in players)
        return replace(self, sat=tuple(sat))

    def forfeited_by(self, absent: Container[int]) -> "Match":
        """Return the match as forfeited by those entrants, besides any side that has forfeited already."""
        if not any(number in absent for number in self.entrants):
            return self
        away = [side for side in SIDES if self.pair(side) in absent or self._is_forfeited_by(side)]
        if len(away) == 1:
            return replace(self, result=Result(forfeit=away[0]))
        return replace(self, result=Result(forfeit="both"))

    def _is_forfeited_by(self, side: Side) -> bool:
        return self.result is not None and self.result.forfeit in (side, "both")

    @property
    def has_forfeit(self) -> bool:
        """Whether a forfeit is entered for it, or for any of its games."""
        return any(game.result and game.result.forfeit for game in (self, *self.later_games))

    @property
    def started(self) -> bool:
        """Whether anything has been recorded at this table, by the referee or by a phone."""
        if self.entries or self.result or self.closed or self.fines or self.later_games:
            return True
        return self.phones is not None and self.phones.finals is not None

    @property
    def unconfirmed(self) -> bool:
        """Whether phones keep it and too few have confirmed it. It then has no result, even if its deals end it."""
        return self.phones is not None and not (self.phones.settled or self.result or self.closed)


class Draw(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Who is in a stage, and where.

    A round robin has `groups`, each in Berger order. Other stages have `seeds`, the best first, and a knock-out also
    has `slots`, the lines of its first round from the top.
    `catching_up` has the indexes of the groups that were joined late when the Berger tables had no place left.
    """

    groups: tuple[tuple[int, ...], ...] = ()
    seeds: tuple[int, ...] = ()
    slots: tuple[int | None, ...] = ()
    catching_up: tuple[int, ...] = ()

    def renamed(self, names: Mapping[int, int]) -> "Draw":
        """Return the draw with each of these competitors' places taken by the one that it maps to."""

        def holder(number: int) -> int:
            return names.get(number, number)

        return replace(
            self,
            groups=tuple(tuple(map(holder, group)) for group in self.groups),
            seeds=tuple(map(holder, self.seeds)),
            slots=tuple(holder(number) if number else None for number in self.slots),
        )


class Round(Struct, frozen=True, forbid_unknown_fields=True):
    """A stage's first round holds its `draw`, so both come and go together. A bracket's `tree_round` counts from 1.

    In a team event the `byes` are teams', and `decisions` settle level meetings that need a winner.
    In a league, a round may have a day by which it is `due`.
    """

    draft: bool = False
    byes: tuple[int, ...] = ()
    bye_reasons: tuple[Reason, ...] = ()
    matches: tuple[Match, ...] = ()
    draw: Draw | None = None
    tree_round: int | None = None
    clock: Clock | None = None
    decisions: tuple[Decision, ...] = ()
    due: date | None = None

    def forfeited_by(self, absent: Container[int]) -> "Round":
        return replace(self, matches=tuple(match.forfeited_by(absent) for match in self.matches))
