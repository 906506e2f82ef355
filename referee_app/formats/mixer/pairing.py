"""Seating a mixer's rounds, in rotation or by the standings."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import islice

from referee_app.formats.mixer.settings import Mixer, table_rules
from referee_app.formats.roles.pairing import StagePairing
from referee_app.formats.scored import ScoredStage
from referee_app.play.rounds import Match, Round
from referee_app.play.scored import ScoredRound
from referee_app.tournament.contenders import Contender
from referee_app.tournament.mixing.rotation import by_rotation
from referee_app.tournament.mixing.standing import by_standing
from referee_app.tournament.mixing.tables import Seating
from referee_app.values import limits

# Every entry makes a new snapshot, but leaves the rotation as it was, so a few schedules are remembered.
_by_rotation = lru_cache(maxsize=4 * limits.ROUNDS)(by_rotation)


def seating_of(played: Round) -> Seating:
    return Seating(tuple(match.entrants for match in played.matches), played.byes)


def rounds_before(stage: ScoredStage, played: ScoredRound) -> list[ScoredRound]:
    """Return the rounds that count in a stage, and came before this one."""
    return [earlier for _, earlier in stage.ranking.counted if earlier.number < played.number]


def seatings_before(stage: ScoredStage, played: ScoredRound) -> list[Seating]:
    return [seating_of(earlier.stored) for earlier in rounds_before(stage, played)]


def _as_round(seating: Seating) -> Round:
    return Round(byes=seating.resting, matches=tuple(Match(0, seats) for seats in seating.tables))


class MixerPairing(StagePairing):
    settings: Mixer

    def count_rounds(self) -> int:
        return self.settings.planned_rounds

    def next_round(self) -> Round:
        if self.settings.seating == "rotation":
            return _as_round(next(self._rotation()))
        order = [contender.number for contender in self.contenders()]
        return _as_round(by_standing(order, self.seated_so_far, table_rules(self.field.game)))

    def round_at(self, index: int) -> Round | None:
        """A rotation is known beforehand, for as long as nobody comes or goes unannounced."""
        waits_for_its_field = self.stage.qualifying.foreseen_field is not None
        if self.settings.seating != "rotation" or waits_for_its_field:
            return None
        rounds_ahead = index - len(self.stage.rounds)
        return _as_round(next(islice(self._rotation(), rounds_ahead, None)))

    def contenders(self) -> list[Contender]:
        """Return those present in the next round, in the order of the standings if that decides their seats."""
        present = self._present_in(self.field.next_round)
        if self.settings.seating == "standing":
            is_present = set(present)
            present = tuple(row.number for row in self.stage.ranking.standings() if row.number in is_present)
        return [Contender(number, {}) for number in present]

    def other_grounds(self) -> object:
        earlier_tables = [seating.tables for seating in self.seated_so_far]
        return self.settings.seating, self.field.seed, table_rules(self.field.game), earlier_tables

    @cached_property
    def seated_so_far(self) -> tuple[Seating, ...]:
        """The rounds that count in this stage, as they were really seated."""
        return tuple(seating_of(played.stored) for _, played in self.stage.ranking.counted)

    def _present_in(self, round_number: int) -> tuple[int, ...]:
        """The players are in the order of their numbers, so that drawing the lots leaves a printed schedule true."""
        present = {player.number for player in self.field.present(round_number)}
        return tuple(sorted(present & self.stage.members))

    def _rotation(self) -> Iterator[Seating]:
        """Yield the seating of each round from the first that is not published, without end."""
        seed = f"{self.field.seed}:{self.stage.index}"
        rules = table_rules(self.field.game)
        earlier = self.seated_so_far
        round_number = self.stage.first_round + len(self.stage.rounds)
        while True:
            seating = _by_rotation(seed, self._present_in(round_number), earlier, rules)
            yield seating
            earlier = (*earlier, seating)
            round_number += 1

    @property
    def seeds_decide_opponents(self) -> bool:
        has_several_tables = len(self.stage.qualifying.entering) > self.field.game.seats
        return self.stage.selects and self.settings.seating == "standing" and has_several_tables
