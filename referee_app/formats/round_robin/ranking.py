"""What counts in a round robin, where some sit out, some leave early, and groups may differ in size."""

from collections.abc import Iterator
from functools import cached_property

from referee_app.formats.roles.ranking import StageRanking
from referee_app.formats.round_robin.settings import RoundRobin
from referee_app.play.scored import ScoredRound
from referee_app.tournament.records import BYE, NOT_DUE, SIT_OUT, UNCOUNTED, Record, RoundRecords

# The kinds of round in which a competitor had no match that counts.
_IDLE = (*UNCOUNTED, "not_due")


class RoundRobinRanking(StageRanking):
    settings: RoundRobin

    def leaves_early(self, number: int, first_missed: int) -> bool:
        """A competitor leaves early if the stage is under way and it has played fewer than half of its matches."""
        stage = self.stage
        if not stage.rounds or first_missed >= stage.first_round + stage.full_length:
            return False
        for group in stage.groups:
            if number in group:
                matches = self.settings.cycles * (len(group) - 1)
                return 2 * self._matches_played(number) < matches
        return False

    def _matches_played(self, number: int) -> int:
        """Count a competitor's matches, without forfeits. Outside a league, one with no result is being played."""
        count = 0
        for played in self.stage.rounds:
            record = played.records.get(number)
            if record is None:
                continue
            if record.played or (record.kind == "pending" and not self.settings.is_league):
                count += 1
        return count

    @cached_property
    def annulled(self) -> set[int]:
        if self.settings.leavers != "annul":
            return set()
        annulled = set()
        for number in self.stage.members:
            first_missed = self.field.entrant(number).withdrawn_from
            # One that has only said that it will leave later is still playing.
            if first_missed and first_missed <= self.field.next_round and self.leaves_early(number, first_missed):
                annulled.add(number)
        return annulled

    def records_in(self, played: ScoredRound) -> RoundRecords:
        records = played.records
        if len(records) < len(self.stage.members) and self.settings.is_league:
            # In a league, only a forfeit counts as staying away.
            records = dict.fromkeys(self.stage.members, SIT_OUT) | records
        elif len(records) < len(self.stage.members):
            records = dict.fromkeys(self._unlisted_sit_outs(played), NOT_DUE) | records
        if self.annulled:
            records = self._without_the_annulled(records)
        return self._with_the_absent(played, records)

    def _unlisted_sit_outs(self, played: ScoredRound) -> Iterator[int]:
        """Yield those who sit out and are not among the `byes`, as in JSON written by hand. They did not stay away."""
        for group in self.stage.groups:
            unseated = [number for number in group if number not in played.meeting_of]
            if len(unseated) == 1 or played.index >= self.settings.rounds_of_group(len(group)):
                yield from unseated

    def _without_the_annulled(self, records: dict[int, Record]) -> dict[int, Record]:
        counted = dict.fromkeys(self.annulled, NOT_DUE)
        for number, record in records.items():
            if number in self.annulled or record.opponent in self.annulled:
                record = Record("annulled", record.opponent)
            counted[number] = record
        return counted

    def records_to_carry(self) -> list[RoundRecords]:
        """So that all groups start level, each match fewer than the largest group played is made up with a bye."""
        rounds = [RoundRecords(dict(records.listed), records.unlisted) for records in self.counted_records]
        own_rounds = rounds[len(self.rules.carried) :]
        groups = [set(group) - self.annulled for group in self.stage.groups]
        largest = max(map(len, groups), default=0)
        for group in groups:
            matches_short = self.settings.cycles * (largest - len(group))
            for number in group:
                idle_rounds = [records for records in reversed(own_rounds) if records.of(number).kind in _IDLE]
                for records in idle_rounds[:matches_short]:
                    records.listed[number] = BYE
        return rounds
