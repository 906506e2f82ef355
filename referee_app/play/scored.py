"""A round with its arithmetic, which is worked out on first use and kept."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from referee_app.games.results import Outcome
from referee_app.play.meetings import Meeting, ScoredMatch, Terms
from referee_app.play.rounds import Round
from referee_app.play.sittings import scored_match
from referee_app.tournament.records import FORFEITS, Kind, Record


class RoundPlace(NamedTuple):
    """`number` counts from 1 through the whole event, while `stage` and `position` say where the round is stored."""

    number: int
    stage: int
    position: int


class ScoredRound:
    """A round in which each table is a meeting, and credits the entrants who sit at it. Teams have `TeamRound`.

    `earlier` is this same round in an earlier snapshot, whose unchanged matches keep their arithmetic.
    `previous` is the round before it in its stage, which is given only where the terms look back.
    """

    def __init__(
        self,
        terms: Terms,
        stored: Round,
        place: RoundPlace,
        earlier: "ScoredRound | None",
        previous: "ScoredRound | None" = None,
    ) -> None:
        self.terms = terms
        self.stored = stored
        self.previous = previous
        self.place = place
        self.number, self.stage, self.index = place
        self.tables: dict[int, ScoredMatch] = {}
        earlier_tables = earlier.tables if earlier else {}
        for match in stored.matches:
            scored = earlier_tables.get(match.table)
            best_of = terms.best_of(stored.tree_round, match.place)
            if scored is None or scored.best_of != best_of or (scored.match is not match and scored.match != match):
                scored = scored_match(terms, self.number, match, best_of)
            self.tables[match.table] = scored

    @cached_property
    def meetings(self) -> Sequence[Meeting]:
        return list(self.tables.values())

    def meeting_at(self, table: int) -> Meeting:
        return self.tables[table]

    @cached_property
    def meeting_of(self) -> dict[int, Meeting]:
        """Each competitor's meeting, by its number."""
        return {number: meeting for meeting in self.meetings for number in meeting.sides}

    @cached_property
    def heaviest_defeat(self) -> int:
        """The margin of the heaviest defeat at one table.

        Where the game sets no bound, it is one more than any that was played in the stage up to the end of this round.
        A best of three at one sitting can be lost by the bound twice over, and staying away must not cost less.
        """
        if not self.terms.looks_back:
            games_lost = max((scored.games_to_win for scored in self.tables.values()), default=1)
            return games_lost * (self.terms.game.heaviest_defeat or 0)
        widest = max((self._worst_defeat_in(outcome) for outcome in self._table_outcomes() if outcome), default=0)
        if self.previous is None:
            return widest + 1
        return max(widest + 1, self.previous.heaviest_defeat)

    def _worst_defeat_in(self, outcome: Outcome) -> int:
        """Among individuals a player's own figure stands for the difference, so a defeat is a figure below 0."""
        if outcome.figures and not self.terms.game.partnered:
            return max(0, -min(outcome.figures))
        return abs(outcome.difference)

    def _table_outcomes(self) -> Iterable[Outcome | None]:
        return [scored.outcome for scored in self.tables.values()]

    @cached_property
    def records(self) -> dict[int, Record]:
        """What the round gave each competitor, by its number."""
        return dict.fromkeys(self.stored.byes, self.terms.bye) | self.entrant_records

    @cached_property
    def entrant_records(self) -> dict[int, Record]:
        """What its own table gave each entrant, whether or not it plays in a team."""
        records: dict[int, Record] = {}
        for scored in self.tables.values():
            records |= scored.records
        for number, record in records.items():
            if record.kind in FORFEITS:
                records[number] = replace(record, difference=self._unplayed_difference(record.kind))
        return records

    @cached_property
    def missed_by_entrant(self) -> Record:
        """The record of an entrant that should have played this round, and is not in it."""
        return Record("missed", difference=self._unplayed_difference("missed"))

    @cached_property
    def missed(self) -> Record:
        """The record of a competitor that should have played this round, and is not in it."""
        return self.missed_by_entrant

    def _unplayed_difference(self, kind: Kind) -> int:
        return self.terms.absence.difference(kind, self.heaviest_defeat)

    @property
    def begun(self) -> bool:
        """Whether a slip has come back. A forfeit does not count as one."""
        for match in self.stored.matches:
            has_signed_score = match.result is not None and not match.result.forfeit
            if match.entries or has_signed_score:
                return True
        return False

    @cached_property
    def missing(self) -> list[int]:
        """The tables that have no result yet."""
        return [table for table, scored in self.tables.items() if not scored.ended]

    @cached_property
    def open_meetings(self) -> list[Meeting]:
        """The meetings in which some table has no result yet."""
        return list(dict.fromkeys(map(self.meeting_at, self.missing)))

    def is_overdue(self, today: date) -> bool:
        """Say whether the day by which it is due has passed, while a table still has no result."""
        return self.stored.due is not None and self.stored.due < today and bool(self.missing)

    @cached_property
    def undecided(self) -> list[Meeting]:
        """The meetings that still need a winner, although all their tables have results. Only teams have such."""
        return []

    @cached_property
    def expelled(self) -> list[int]:
        """The entrants that something in this round has put out of the event."""
        return [number for scored in self.tables.values() for number in scored.expelled]

    @cached_property
    def table_of(self) -> dict[int, int]:
        """Each entrant's table, by its number."""
        return {number: match.table for match in self.stored.matches for number in match.entrants}

    @cached_property
    def seated(self) -> set[int]:
        """The competitors that are in a meeting or have a bye."""
        return {*self.table_of, *self.stored.byes}

    @cached_property
    def attending(self) -> set[int]:
        """The entrants that are at a table or have a bye."""
        return self.seated

    @cached_property
    def paired(self) -> Round:
        """The round as a format sees it, with one match of competitors for each meeting."""
        return self.terms.competing.paired(self.stored)

    def at_tables(self, paired: Round) -> Round:
        """Turn a changed `paired` back into a round that can be stored."""
        return paired
