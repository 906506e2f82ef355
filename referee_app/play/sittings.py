"""A best of three that is played at one sitting: three games at one table in one round."""

from functools import cached_property

from referee_app.games.game import Sheet
from referee_app.games.results import Outcome, games_won
from referee_app.language.i18n import Words, text
from referee_app.play.meetings import ScoredMatch, Terms
from referee_app.play.phone_entries import Signer
from referee_app.play.rounds import Match
from referee_app.play.where import game_place


def scored_match(terms: Terms, round_number: int, match: Match, best_of: int) -> ScoredMatch:
    """Return the kind of scored match that suits a table which plays the best of so many games."""
    if best_of == 1:
        return ScoredMatch(terms, round_number, match)
    return Sitting(terms, round_number, match)


class Sitting(ScoredMatch):
    """To its round this is one match with one outcome. To whoever keeps its sheet, each of its `games` is a match.

    What it says of a sheet or of phones is said of the game in play.
    """

    best_of = 3
    games_to_win = 2

    def with_match(self, match: Match) -> "Sitting":
        return Sitting(self.terms, self.round, match)

    @cached_property
    def games(self) -> tuple[ScoredMatch, ...]:
        # Even at a team's table, which could otherwise be drawn, each game needs a winner.
        terms = self.terms._replace(decisive=True)
        numbers = range(1, self.best_of + 1)
        return tuple(ScoredMatch(terms, self.round, self.match.game(number), number) for number in numbers)

    @cached_property
    def _counted(self) -> tuple[Outcome, ...]:
        """The outcomes of its games, up to the first that has none or to the one that ends the sitting."""
        counted: list[Outcome] = []
        for game in self.games:
            if game.outcome is None:
                break
            counted.append(game.outcome)
            if game.outcome.forfeit or game.expelled or self.games_to_win in games_won(counted):
                break
        return tuple(counted)

    @property
    def score_in_games(self) -> tuple[int, int]:
        return games_won(self._counted)

    @cached_property
    def outcome(self) -> Outcome | None:
        """Two games win it. A side that does not come to a game, or is put out of the event, loses all of it."""
        counted = self._counted
        if not counted:
            return None
        last = counted[-1]
        if last.forfeit:
            return Outcome.of_forfeit(last.forfeit)
        if self.games_to_win in self.score_in_games or self.games[len(counted) - 1].expelled:
            return Outcome(None, last.winner, games=counted)
        return None

    @cached_property
    def game_in_play(self) -> ScoredMatch:
        if self.outcome:
            return self.games[len(self._counted) - 1]
        return self.games[len(self._counted)]

    def why_not_play(self, game_number: int) -> Words | None:
        """A game that holds anything stays open whatever came before it, so that it can be mended or cleared."""
        if not 1 <= game_number <= self.best_of:
            return text("A best of three has games 1, 2 and 3.")
        in_play = self.game_in_play.game_number
        if game_number <= in_play or self.games[game_number - 1].match.started:
            return None
        if self.outcome:
            return text("The best of three is decided, so game {n} is not played.", n=game_number)
        return text("Game {n} has no result yet. Enter that first.", n=in_play)

    @property
    def ended(self) -> bool:
        return self.outcome is not None

    @cached_property
    def sheet(self) -> Sheet:
        return self.game_in_play.sheet

    @property
    def needs_winner(self) -> bool:
        return self.game_in_play.needs_winner

    @property
    def disputed_by(self) -> Signer | None:
        return self.game_in_play.disputed_by

    @property
    def unconfirmed_outcome(self) -> Outcome | None:
        return self.game_in_play.unconfirmed_outcome

    @property
    def awaits_confirmation(self) -> bool:
        return self.game_in_play.awaits_confirmation

    @cached_property
    def flags(self) -> dict[str, Words]:
        flags: dict[str, Words] = {}
        for game in self.games:
            for code, why in game.flags.items():
                flags.setdefault(code, text("{place}: {why}", place=game_place(game.game_number), why=why))
            if self.outcome and game.match.started and game.game_number > self.game_in_play.game_number:
                why = text("Game {n} does not count, as the best of three was decided before it.", n=game.game_number)
                flags.setdefault("after_the_end", why)
        return flags

    @cached_property
    def expelled(self) -> list[int]:
        return [number for game in self.games for number in game.expelled]
