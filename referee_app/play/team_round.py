"""A round of teams, in which several tables make up a meeting and the meeting credits the teams."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count, islice

from msgspec.structs import replace

from referee_app.games.results import Outcome
from referee_app.play.boards import compared_outcomes
from referee_app.play.competing import Teams
from referee_app.play.meetings import Meeting, ScoredMatch, Terms
from referee_app.play.rounds import Match, Round
from referee_app.play.scored import RoundPlace, ScoredRound
from referee_app.play.teams import TeamMeeting
from referee_app.tournament.records import Record

Tables = tuple[ScoredMatch, ...]


def scored_round(
    terms: Terms,
    stored: Round,
    place: RoundPlace,
    earlier: ScoredRound | None = None,
    previous: ScoredRound | None = None,
) -> ScoredRound:
    """Return the kind of scored round that suits what competes under these terms."""
    if isinstance(terms.competing, Teams):
        return TeamRound(terms, stored, place, earlier, previous)
    return ScoredRound(terms, stored, place, earlier, previous)


class TeamRound(ScoredRound):
    def __init__(
        self, terms: Terms, stored: Round, place: RoundPlace, earlier: ScoredRound | None, previous: ScoredRound | None
    ) -> None:
        super().__init__(terms, stored, place, earlier, previous)
        assert isinstance(terms.competing, Teams)
        self._teams = terms.competing
        # An entry changes one table, so the other meetings keep the arithmetic that the earlier snapshot did.
        self._worked_out: dict[Tables, TeamMeeting] = {}
        if isinstance(earlier, TeamRound):
            self._worked_out = earlier._worked_out

    @cached_property
    def meetings(self) -> Sequence[Meeting]:
        decisions = self.stored.decisions
        meetings = {}
        for tables in self._tables_by_meeting():
            # Finding the heaviest defeat can mean scoring the whole stage, so it waits for a forfeit.
            heaviest_defeat = 0
            if any(scored.match.has_forfeit for scored in tables):
                heaviest_defeat = self.heaviest_defeat
            meeting = self._worked_out.get(tables)
            if meeting is None or (meeting.decisions, meeting.heaviest_defeat) != (decisions, heaviest_defeat):
                meeting = TeamMeeting(self._teams, tables, decisions, heaviest_defeat)
            meetings[tables] = meeting
        self._worked_out = meetings
        return list(meetings.values())

    def _tables_by_meeting(self) -> list[Tables]:
        meetings = self._teams.by_meeting(self.stored.matches)
        return [tuple([self.tables[match.table] for match in matches]) for matches in meetings]

    def _table_outcomes(self) -> Iterable[Outcome | None]:
        return [outcome for tables in self._tables_by_meeting() for outcome in compared_outcomes(tables)]

    def meeting_at(self, table: int) -> Meeting:
        first_team, _ = self._teams.teams_at(self.tables[table].match)
        return self.meeting_of[first_team]

    @cached_property
    def records(self) -> dict[int, Record]:
        records = dict.fromkeys(self.stored.byes, self.terms.bye)
        for meeting in self.meetings:
            records |= meeting.records
        return records

    @cached_property
    def missed(self) -> Record:
        difference = self._teams.team_size * self.missed_by_entrant.difference
        return Record("missed", difference=difference, score=self._teams.forfeit_score(self.terms.game, difference))

    @cached_property
    def undecided(self) -> list[Meeting]:
        if not self._teams.decisive:
            return []
        return [meeting for meeting in self.meetings if meeting.needs_winner]

    @cached_property
    def seated(self) -> set[int]:
        return {*self.meeting_of, *self.stored.byes}

    @cached_property
    def attending(self) -> set[int]:
        return {pair for team in self.seated for pair in self._teams.entrants_of(team)}

    def at_tables(self, paired: Round) -> Round:
        """A meeting that stays keeps its matches and their order, and a first table keeps the tables after it."""
        numbers_from = {meeting.table: [scored.match.table for scored in meeting.tables] for meeting in self.meetings}
        matches_of = {meeting.sides: [scored.match for scored in meeting.tables] for meeting in self.meetings}
        taken = {number for meeting in paired.matches for number in numbers_from.get(meeting.table, ())}
        seated: list[Match] = []
        for meeting in paired.matches:
            matches = matches_of.get(meeting.entrants) or self._teams.tables_for(meeting)
            matches[0] = replace(matches[0], reasons=meeting.reasons)
            free = (number for number in count(meeting.table) if number not in taken)
            numbers = numbers_from.get(meeting.table) or list(islice(free, len(matches)))
            taken.update(numbers)
            for match, number in zip(matches, numbers, strict=True):
                seated.append(replace(match, table=number, place=meeting.place))
        return replace(paired, matches=tuple(sorted(seated, key=lambda match: match.table)))
