"""One frozen state of an event with everything derived from it: what every view reads."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from referee_app.event.checks import no_such_pair
from referee_app.event.model import Entrant, Event, Stage
from referee_app.event.places import round_name
from referee_app.event.scored import ScoredMatch, ScoredRound
from referee_app.i18n import Text, text
from referee_app.refusal import Refusal, quoted
from referee_app.tournament.standings import Standing, rank

Attendance = Literal["present", "absent", "withdrawn", "disqualified", "not_checked_in"]


class Snapshot:
    """Given the `earlier` snapshot, unchanged matches keep their arithmetic."""

    def __init__(self, event: Event, earlier: "Snapshot | None" = None) -> None:
        self.event = event
        self.rules = event.rules
        self.rounds: list[ScoredRound] = []
        self._standings: dict[tuple[int, int], list[Standing]] = {}
        known = earlier.rounds if earlier and earlier.rules == event.rules else []
        for stage_index, stage in enumerate(event.stages):
            for index, stored in enumerate(stage.rounds):
                number = len(self.rounds) + 1
                old = known[number - 1] if number <= len(known) else None
                if old is None or old.stored is not stored or (old.stage, old.index) != (stage_index, index):
                    old = ScoredRound(event.rules, stored, (number, stage_index, index), old)
                self.rounds.append(old)
        self.published = [played for played in self.rounds if not played.stored.draft]

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        return {entrant.number: entrant for entrant in self.event.entrants}

    def pair(self, number: int) -> Entrant:
        if number not in self.entrants:
            raise Refusal(no_such_pair(number))
        return self.entrants[number]

    def name(self, number: int) -> str:
        entrant = self.entrants.get(number)
        return entrant.name if entrant else str(number)

    @property
    def draft(self) -> ScoredRound | None:
        return self.rounds[-1] if len(self.rounds) > len(self.published) else None

    @property
    def current(self) -> ScoredRound | None:
        """The latest published round."""
        return self.published[-1] if self.published else None

    @property
    def stage_index(self) -> int:
        return self.current.stage if self.current else 0

    @property
    def planned_rounds(self) -> int:
        return sum(stage.planned_rounds for stage in self.event.stages)

    @property
    def next_round(self) -> int:
        """The number of the first round that is not yet published."""
        return len(self.published) + 1

    @property
    def unfinished(self) -> ScoredRound | None:
        return next((played for played in self.published if played.missing), None)

    @property
    def over(self) -> bool:
        return len(self.published) == self.planned_rounds and self.unfinished is None

    @property
    def has_results(self) -> bool:
        return any(match.started for played in self.published for match in played.stored.matches)

    def round(self, number: int) -> ScoredRound:
        if not 1 <= number <= len(self.rounds):
            raise Refusal(text("Round {round} has not been paired.", round=quoted(number)))
        return self.rounds[number - 1]

    def match(self, round_number: int, table: int) -> ScoredMatch:
        scored = self.round(round_number).tables.get(table)
        if scored is None:
            raise Refusal(text("There is no table {table}.", table=quoted(table)), "table").at(round_name(round_number))
        return scored

    def stage_of(self, played: ScoredRound) -> Stage:
        return self.event.stages[played.stage]

    def stage_rounds(self, stage: int) -> list[ScoredRound]:
        return [played for played in self.published if played.stage == stage]

    def standings(self, stage: int, after: int | None = None) -> list[Standing]:
        """A stage's standings after its first so many rounds, by default all that are published."""
        rounds = self.stage_rounds(stage)[:after]
        if (stage, len(rounds)) not in self._standings:
            table = rank(self.event.stages[stage], self._by_lot, [played.records for played in rounds])
            self._standings[stage, len(rounds)] = table
        return self._standings[stage, len(rounds)]

    @cached_property
    def _by_lot(self) -> list[int]:
        ordered = sorted(self.event.entrants, key=lambda pair: (pair.lot is None, pair.lot or pair.number))
        return [pair.number for pair in ordered]

    @property
    def places(self) -> list[tuple[int, int]]:
        """Place and pair, once the event is over."""
        return [(row.rank, row.number) for row in self.standings(self.stage_index)] if self.over else []

    @cached_property
    def expelled(self) -> dict[int, int]:
        """Disqualified pairs that left, with the round in which it happened."""
        return {number: played.number for played in reversed(self.published) for number in played.expelled}

    def attendance(self, entrant: Entrant, round_number: int) -> Attendance:
        if self.expelled.get(entrant.number, round_number) < round_number:
            return "disqualified"
        if entrant.withdrawn_from is not None and entrant.withdrawn_from <= round_number:
            return "withdrawn"
        if round_number in entrant.absent:
            return "absent"
        return "not_checked_in" if entrant.number in self.not_checked_in else "present"

    @cached_property
    def checking_in(self) -> bool:
        """Check-in is optional: it counts only once some pair has checked in."""
        return any(entrant.checked_in for entrant in self.event.entrants)

    @cached_property
    def not_checked_in(self) -> set[int]:
        """A pair that has been seated has come, ticked or not."""
        waiting = {pair.number for pair in self.event.entrants if not pair.checked_in} if self.checking_in else set()
        return waiting.difference(*(played.records for played in self.published)) if waiting else waiting

    def present(self, round_number: int) -> list[Entrant]:
        return [pair for pair in self.event.entrants if self.attendance(pair, round_number) == "present"]

    def met_before(self, played: ScoredRound, number: int, opponent: int) -> int | None:
        """The latest earlier round of the stage in which the two played each other."""
        for earlier in reversed(self.rounds[played.number - 1 - played.index : played.number - 1]):
            record = earlier.records.get(number)
            if record and record.opponent == opponent and record.played:
                return earlier.number
        return None

    def flags(self, played: ScoredRound, scored: ScoredMatch) -> dict[str, Text]:
        """The match's own flags, and those that only the event can see."""
        if self.stage_of(played).rematches == "avoid" and (
            met := self.met_before(played, scored.match.ns, scored.match.ew)
        ):
            return scored.flags | {"rematch": text("A rematch: these pairs met in round {round}.", round=met)}
        return scored.flags

    def all_flags(self) -> Iterator[tuple[int, int, str, Text]]:
        """Round, table, code and words of every flag in the published rounds."""
        for played in self.published:
            for table, scored in played.tables.items():
                for code, why in self.flags(played, scored).items():
                    yield played.number, table, code, why
