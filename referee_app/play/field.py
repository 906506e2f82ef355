"""The field: who has entered, and who is there for which round."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from itertools import count
from typing import Literal

from referee_app.games.game import Game
from referee_app.language.i18n import Text, Words, text
from referee_app.language.refusal import Refusal, quoted
from referee_app.language.spelling import plain
from referee_app.play.competing import Competing
from referee_app.play.entrants import Entrant, Team
from referee_app.play.scored import ScoredRound

Attendance = Literal["present", "absent", "withdrawn", "disqualified", "not_checked_in"]
_NEAREST_FIRST: tuple[Attendance, ...] = ("present", "absent", "not_checked_in", "withdrawn", "disqualified")


def no_such_team(number: int) -> Text:
    return text("There is no team {number}.", number=quoted(number))


class Field:
    """The competitors that stages pair and rank, with the rounds that they have played.

    The `seed` decides any lots that a stage draws. Tables are numbered from `first_table`.
    """

    def __init__(
        self,
        game: Game,
        competing: Competing,
        entrants: Sequence[Entrant],
        rounds: list[ScoredRound],
        seed: int,
        first_table: int,
    ) -> None:
        self.game = game
        self.competing = competing
        self._entered = entrants
        self.rounds = rounds
        self.seed = seed
        self.first_table = first_table
        self.published = [played for played in rounds if not played.stored.draft]

    @property
    def next_round(self) -> int:
        """The number of the first round that is not yet published."""
        return len(self.published) + 1

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        return {entrant.number: entrant for entrant in self._entered}

    def entrant(self, number: int) -> Entrant:
        if number not in self.entrants:
            raise Refusal(self.competing.no_such(number))
        return self.entrants[number]

    def name(self, number: int) -> str:
        if number in self.entrants:
            return self.entrants[number].name
        return str(number)

    @cached_property
    def namesakes(self) -> dict[str, list[Entrant]]:
        """The entrants of each name that more than one of them has."""
        counts = Counter(entrant.name for entrant in self._entered)
        shared: dict[str, list[Entrant]] = {}
        for entrant in self._entered:
            if counts[entrant.name] > 1:
                shared.setdefault(entrant.name, []).append(entrant)
        return shared

    def entrants_of(self, number: int) -> tuple[int, ...]:
        """Return the entrants that sit for a competitor."""
        return (number,)

    def figure_text(self, figure: int) -> Words:
        """Return the words for a figure that a competitor reached."""
        return self.game.words.figure_text(figure)

    def free_tables(self, taken: Container[int | None]) -> Iterator[int]:
        return (table for table in count(self.first_table) if table not in taken)

    @cached_property
    def by_lot(self) -> list[int]:
        """Everybody's number in the order of the lots. Those without a lot come last, by number."""
        ordered = sorted(self._entered, key=lambda entrant: (entrant.lot is None, entrant.lot or entrant.number))
        return [entrant.number for entrant in ordered]

    @cached_property
    def expelled(self) -> dict[int, int]:
        """For each competitor that a disqualification put out of the event, the first round in which one did."""
        expelled = {}
        for played in reversed(self.published):
            for number in played.expelled:
                expelled[number] = played.number
        return expelled

    def attendance(self, entrant: Entrant, round_number: int) -> Attendance:
        if entrant.number in self.expelled and self.expelled[entrant.number] < round_number:
            return "disqualified"
        if entrant.withdrawn_from is not None and entrant.withdrawn_from <= round_number:
            return "withdrawn"
        if round_number in entrant.absent:
            return "absent"
        if entrant.number in self.not_checked_in:
            return "not_checked_in"
        return "present"

    @cached_property
    def checking_in(self) -> bool:
        """Whether check-in is in use. It is optional, and counts only once somebody has checked in."""
        return any(entrant.checked_in for entrant in self._entered)

    @cached_property
    def not_checked_in(self) -> set[int]:
        """Those who have not come yet. Whoever has been seated has come, ticked or not."""
        if not self.checking_in:
            return set()
        waiting = {entrant.number for entrant in self._entered if not entrant.checked_in}
        for played in self.published:
            if waiting:
                waiting -= played.attending
        return waiting

    def present(self, round_number: int) -> list[Entrant]:
        return [entrant for entrant in self._entered if self.attendance(entrant, round_number) == "present"]

    def has_left(self, number: int) -> bool:
        return self.attendance(self.entrant(number), self.next_round) in ("withdrawn", "disqualified")


class TeamField(Field):
    """A field of teams, each as one entrant with its pairs' players. A team is there while any of its pairs is."""

    def __init__(self, pairs: Field, teams: Sequence[Team], earlier: "TeamField | None") -> None:
        super().__init__(pairs.game, pairs.competing, (), pairs.rounds, pairs.seed, pairs.first_table)
        self._pairs = pairs
        self.teams = {team.number: team for team in teams}
        self._made_from = (teams, pairs._entered, pairs.expelled)
        # Most changes are scores, which leave the teams of the earlier snapshot as they were.
        if earlier and earlier._made_from == self._made_from:
            self._entered = earlier._entered
        else:
            self._entered = [self._as_entrant(team) for team in teams]

    def _as_entrant(self, team: Team) -> Entrant:
        pairs = [self._pairs.entrants[number] for number in team.pairs]
        shared_unit = ""
        if len({plain(pair.unit) for pair in pairs}) == 1:
            shared_unit = pairs[0].unit
        missed_by_all = [number for number in pairs[0].absent if all(number in pair.absent for pair in pairs)]
        return Entrant(
            team.number,
            team.name,
            unit=shared_unit,
            lot=team.lot,
            absent=tuple(missed_by_all),
            withdrawn_from=self._withdrawn_from(pairs),
            checked_in=any(pair.checked_in for pair in pairs),
            players=tuple(player for pair in pairs for player in pair.players),
        )

    def _withdrawn_from(self, pairs: list[Entrant]) -> int | None:
        """Return the round from which the last of a team's pairs has withdrawn, or None if any stays."""
        not_expelled = [pair for pair in pairs if pair.number not in self._pairs.expelled]
        rounds = []
        for pair in not_expelled or pairs:
            if pair.withdrawn_from is None:
                return None
            rounds.append(pair.withdrawn_from)
        return max(rounds)

    def entrant(self, number: int) -> Entrant:
        if number not in self.entrants:
            raise Refusal(no_such_team(number))
        return self.entrants[number]

    def entrants_of(self, number: int) -> tuple[int, ...]:
        return self.teams[self.entrant(number).number].pairs

    def figure_text(self, figure: int) -> Words:
        return str(figure)

    @cached_property
    def expelled(self) -> dict[int, int]:
        """A team is put out of the event with the last of its pairs."""
        gone = self._pairs.expelled
        if not gone:
            return {}
        expelled = {}
        for team in self.teams.values():
            if all(pair in gone for pair in team.pairs):
                expelled[team.number] = max(gone[pair] for pair in team.pairs)
        return expelled

    def attendance(self, entrant: Entrant, round_number: int) -> Attendance:
        """A team has the state of whichever of its pairs is nearest to being present."""
        states = []
        for number in self.teams[entrant.number].pairs:
            state = self._pairs.attendance(self._pairs.entrants[number], round_number)
            if state == "present":
                # This is the usual case, and is asked about every team after each entry.
                return state
            states.append(state)
        return min(states, key=_NEAREST_FIRST.index)

    @cached_property
    def not_checked_in(self) -> set[int]:
        waiting = self._pairs.not_checked_in
        return {team.number for team in self.teams.values() if waiting.issuperset(team.pairs)}
