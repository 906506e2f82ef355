"""What competes in an event: players, pairs or teams. This says how each kind sits down, and what it is called.

A competitor is what a stage pairs and ranks. An entrant is what takes a place at a table. For players and pairs the
two are the same, while a team is one competitor that sits down as several entrants.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from referee_app.games.game import Game
from referee_app.language.i18n import Words, counted, text, text_in
from referee_app.language.refusal import quoted
from referee_app.play.entrants import Entrant, Person, Team
from referee_app.play.rounds import Match, Round


class Competing(Struct, frozen=True, dict=True):
    """The methods here suit competitors that sit down as themselves. `Teams` overrides them."""

    # What one of them is called, as a heading.
    TITLE: ClassVar[Words]
    # What a list of the entrants is called.
    ENTRANTS: ClassVar[Words] = text("Pairs")
    # The heading for what an entrant belongs to.
    HOME: ClassVar[Words] = text("Unit")
    EACH: ClassVar[Words] = text("Each pair")
    CARD: ClassVar[Words] = text("Pair's card, and why…")
    TABLE_FINISHED: ClassVar[Words] = text("Your match is over")
    # Whether a meeting of two of them takes several tables.
    AT_SEVERAL_TABLES: ClassVar[bool] = False

    def how_many(self, count: int) -> Words:
        return counted("{n} pair", "{n} pairs", count)

    def numbered(self, entrant: int) -> Words:
        """Name an entrant by its number, for use within a sentence."""
        return text("pair {number}", number=quoted(entrant))

    def no_such(self, entrant: int) -> Words:
        return text("There is no {who}.", who=self.numbered(entrant))

    def figure_name(self, game: Game) -> Words:
        """Return the word for the number with which each of them ends a meeting."""
        return game.measures.figure

    def entrants_at_a_table(self, game: Game) -> Sequence[int]:
        """Return the numbers of entrants that a table may have, from the least to the most."""
        return [game.sides]

    def people_of(self, entrant: Entrant) -> list[Person]:
        """Return the people of whom an entrant is made, as far as they are named, each with their unit."""
        return entrant.people

    def competitor_of(self, entrant: int) -> int:
        """Return the competitor for which an entrant sits, or 0 if it sits for none."""
        return entrant

    def entrants_of(self, competitor: int) -> tuple[int, ...]:
        return (competitor,)

    def tables_for(self, meeting: Match) -> list[Match]:
        """Return the tables at which a meeting is played. They are not numbered yet."""
        return [meeting]

    def paired(self, played: Round) -> Round:
        """Return the round as a format sees it, with one match of competitors for each meeting."""
        return played


class Pairs(Competing, frozen=True):
    """Fixed pairs, each of which fills one side of a table."""

    TITLE = text("Pair")


class Players(Competing, frozen=True):
    """People who compete for themselves, each of whom fills one seat."""

    TITLE = text("Player")
    ENTRANTS = text_in("at a table", "Players")
    EACH = text("Each player")
    CARD = text("Player's card, and why…")

    def how_many(self, count: int) -> Words:
        return counted("{n} player", "{n} players", count)

    def numbered(self, entrant: int) -> Words:
        return text("player {number}", number=quoted(entrant))

    def entrants_at_a_table(self, game: Game) -> Sequence[int]:
        return game.table_sizes

    def people_of(self, entrant: Entrant) -> list[Person]:
        return [Person(entrant.name, entrant.unit, id=1)]


class Teams(Competing, frozen=True):
    """Teams of pairs, with how a stage scores their meetings. A `decisive` one has no result without a winner."""

    TITLE = text("Team")
    HOME = text("Team")
    EACH = text("Each team")
    CARD = text("Team's card, and why…")
    TABLE_FINISHED = text("Your table has finished")
    AT_SEVERAL_TABLES = True

    teams: tuple[Team, ...]
    by_tables: bool = False
    decisive: bool = False

    @cached_property
    def pairs_of(self) -> dict[int, tuple[int, ...]]:
        return {team.number: team.pairs for team in self.teams}

    @cached_property
    def team_of(self) -> dict[int, int]:
        return {pair: team.number for team in self.teams for pair in team.pairs}

    @property
    def team_size(self) -> int:
        return len(self.teams[0].pairs)

    def how_many(self, count: int) -> Words:
        return counted("{n} team", "{n} teams", count)

    def figure_name(self, game: Game) -> Words:
        return text("score")

    def competitor_of(self, entrant: int) -> int:
        return self.team_of.get(entrant, 0)

    def entrants_of(self, competitor: int) -> tuple[int, ...]:
        return self.pairs_of[competitor]

    def forfeit_score(self, game: Game, difference: int) -> tuple[int, int]:
        """Return the score that an unplayed meeting with this difference stands for, in whatever decides a meeting."""
        margin = abs(difference)
        if margin and game.by_boards:
            margin = game.board_count
        elif margin and self.by_tables:
            margin = self.team_size
        if difference > 0:
            return margin, 0
        return 0, margin

    def teams_at(self, match: Match) -> tuple[int, int]:
        """Return the two teams whose pairs sit at a table, North-South's first."""
        north_south, east_west = match.entrants
        return self.team_of[north_south], self.team_of[east_west]

    def by_meeting(self, matches: Iterable[Match]) -> Iterable[list[Match]]:
        """Group a round's tables by the two teams that meet at them."""
        meetings: dict[frozenset[int], list[Match]] = {}
        for match in matches:
            teams = frozenset(self.teams_at(match))
            meetings.setdefault(teams, []).append(match)
        return meetings.values()

    def paired(self, played: Round) -> Round:
        """Each meeting stands at its first table, and is `closed` once any of its tables has started."""
        meetings = []
        for tables in self.by_meeting(played.matches):
            first = tables[0]
            started = any(match.started for match in tables)
            teams = self.teams_at(first)
            meetings.append(Match(first.table, teams, place=first.place, reasons=first.reasons, closed=started))
        return replace(played, matches=tuple(meetings))

    def tables_for(self, meeting: Match) -> list[Match]:
        """The first-named team sits North-South at the first table, East-West at the second, and so on."""
        first_team, second_team = meeting.entrants
        opponents = zip(self.pairs_of[first_team], self.pairs_of[second_team], strict=True)
        tables = []
        for index, (first, second) in enumerate(opponents):
            if index % 2 == 0:
                tables.append(Match(0, (first, second), place=meeting.place))
            else:
                tables.append(Match(0, (second, first), place=meeting.place))
        tables[0] = replace(tables[0], reasons=meeting.reasons)
        return tables
