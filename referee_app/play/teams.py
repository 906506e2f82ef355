"""Two teams at several tables, scored as one meeting."""

from collections.abc import Sequence
from functools import cached_property
from itertools import zip_longest

from referee_app.games.results import Forfeit, Outcome, leader
from referee_app.games.seats import SIDES
from referee_app.language.i18n import Words, counted, listed, text
from referee_app.play.boards import compared_outcomes, has_lone_boards
from referee_app.play.competing import Teams
from referee_app.play.meetings import Meeting, ScoredMatch
from referee_app.play.table_records import kind_of, table_record
from referee_app.tournament.records import FORFEITS, STAYED_AWAY, Record
from referee_app.tournament.standings import Decision

Score = tuple[int, int]


class TeamMeeting(Meeting):
    """A meeting of two teams. Its outcome calls the first-named team North-South, and has the `score` for figures.

    A `side` is 0 for the first-named team and 1 for the other. `heaviest_defeat` is that of one table in this round.
    """

    def __init__(
        self, teams: Teams, tables: tuple[ScoredMatch, ...], decisions: Sequence[Decision], heaviest_defeat: int
    ) -> None:
        self._teams = teams
        self._tables = tables
        self._game = tables[0].game
        self._absence = tables[0].terms.absence
        self.decisions = decisions
        self.heaviest_defeat = heaviest_defeat
        self.round = tables[0].round
        self.sides = teams.teams_at(tables[0].match)

    @property
    def tables(self) -> tuple[ScoredMatch, ...]:
        return self._tables

    def pairs_at(self, scored: ScoredMatch) -> tuple[int, ...]:
        """Return the two pairs at a table, the first-named team's first."""
        north_south, east_west = scored.sides
        if self._first_team_is_ns(scored):
            return north_south, east_west
        return east_west, north_south

    def _first_team_is_ns(self, scored: ScoredMatch) -> bool:
        return self._teams.team_of[scored.match.pair("ns")] == self.sides[0]

    @cached_property
    def _table_records(self) -> tuple[list[Record], list[Record]]:
        """For each side, its pair's record at each table."""
        first = []
        second = []
        for scored, outcome in zip(self.tables, compared_outcomes(self.tables), strict=True):
            seat = 0 if self._first_team_is_ns(scored) else 1
            first.append(table_record(outcome, scored.sides, seat))
            second.append(table_record(outcome, scored.sides, 1 - seat))
        return first, second

    @cached_property
    def forfeit(self) -> Forfeit | None:
        """The side that has forfeited the whole meeting, if one has."""
        first = self._has_forfeited(0)
        second = self._has_forfeited(1)
        if first and second:
            return "both"
        if first:
            return "ns"
        if second:
            return "ew"
        return None

    def _has_forfeited(self, side: int) -> bool:
        away = [record.kind in STAYED_AWAY for record in self._table_records[side]]
        # One table of duplicate has nothing to be compared with.
        if self._game.duplicate and self._absence.is_heaviest_defeat:
            return any(away)
        return all(away)

    def difference_at(self, index: int, side: int) -> int:
        """Return what the table at that index adds to a side's difference."""
        record = self._table_records[side][index]
        if self.forfeit and self._absence.is_heaviest_defeat:
            kind = kind_of(Outcome.of_forfeit(self.forfeit), side)
            return self._absence.difference(kind, self.heaviest_defeat)
        if record.kind == "forfeit_win":
            return self._absence.table_margin(self.heaviest_defeat)
        if record.kind == "forfeit_loss":
            return -self._absence.table_margin(self.heaviest_defeat)
        return record.difference

    @cached_property
    def boards(self) -> list[tuple[Score | None, ...]]:
        """In duplicate play, what each team scored on each board at each table."""
        columns = []
        for scored in self.tables:
            scores = scored.game.boards(scored.sheet)
            if not self._first_team_is_ns(scored):
                scores = [(ew, ns) for ns, ew in scores]
            columns.append(scores)
        return list(zip_longest(*columns))

    @cached_property
    def joint_flags(self) -> dict[str, Words]:
        if has_lone_boards(self.tables):
            lone = [number for number, board in enumerate(self.boards, 1) if None in board]
            why = counted(
                "Board {boards} was played at only one table, so it is not compared.",
                "Boards {boards} were played at only one table, so they are not compared.",
                len(lone),
                boards=listed(lone),
            )
            return {"boards_differ": why}
        dealt = self._game.duplicate and all(scored.ended and scored.match.entries for scored in self.tables)
        if dealt and any(None in board for board in self.boards):
            return {"boards_differ": text("The two tables have not played the same number of boards.")}
        if self._has_free_forfeit():
            why = text("A forfeited table costs its team nothing. Set what it costs under Rules → Tournament.")
            return {"free_forfeit": why}
        return {}

    def _has_free_forfeit(self) -> bool:
        """Say whether a table is forfeited under settings by which that makes no difference to the meeting."""
        if self._absence.is_heaviest_defeat or self._absence.forfeit_diff:
            return False
        if self._teams.by_tables or self._game.by_boards:
            return False
        forfeited = [record.kind in ("forfeit_win", "forfeit_loss") for record in self._table_records[0]]
        return any(forfeited) and not all(forfeited)

    @cached_property
    def score(self) -> Score:
        """Both teams' figures in whatever decides the meeting: boards, tables or the tables' own figures."""
        records = self._table_records[0]
        if self._game.by_boards and all(record.played for record in records):
            return self._boards_won()
        if self._teams.by_tables or self._game.by_boards:
            return self._tables_won()
        return self._summed_figures()

    def _tables_won(self) -> Score:
        kinds = [record.kind for record in self._table_records[0]]
        won = kinds.count("win") + kinds.count("forfeit_win")
        lost = kinds.count("loss") + kinds.count("forfeit_loss")
        return won, lost

    def _summed_figures(self) -> Score:
        ours = theirs = 0
        for index, record in enumerate(self._table_records[0]):
            lead = self.difference_at(index, 0)
            if record.reached - record.conceded == lead:
                ours += record.reached
                theirs += record.conceded
            else:
                # After a forfeit or a disqualification, the difference is not that of the figures.
                ours += max(lead, 0)
                theirs += max(-lead, 0)
        return ours, theirs

    @property
    def score_name(self) -> Words:
        """What the `score` counts, as a heading."""
        if self._game.by_boards:
            return text("Boards won")
        if self._teams.by_tables:
            return text("Tables won")
        return self._game.measures.total

    def _boards_won(self) -> Score:
        ours = theirs = 0
        for board in self.boards:
            if None in board:
                continue
            lead = sum(score[0] - score[1] for score in board if score)
            if lead > 0:
                ours += 1
            elif lead < 0:
                theirs += 1
        return ours, theirs

    @property
    def decision(self) -> Decision | None:
        """The referee's decision on who goes on, for as long as the meeting is level."""
        if not self._teams.decisive or self.forfeit or leader(self.score) is not None:
            return None
        for decision in self.decisions:
            if set(decision.order) == set(self.sides):
                return decision
        return None

    @cached_property
    def outcome(self) -> Outcome | None:
        if not all(scored.ended for scored in self.tables):
            return None
        if self.forfeit:
            return Outcome.of_forfeit(self.forfeit)
        winner = leader(self.score)
        if self.decision:
            goes_on = self.decision.order[0]
            winner = SIDES[self.sides.index(goes_on)]
        if winner is None and self._teams.decisive:
            return None
        return Outcome(self.score, winner)

    @property
    def needs_winner(self) -> bool:
        return self.outcome is None and all(scored.ended for scored in self.tables)

    @cached_property
    def records(self) -> dict[int, Record]:
        return {team: self._record(side) for side, team in enumerate(self.sides)}

    def _record(self, side: int) -> Record:
        kind = kind_of(self.outcome, side)
        opponent = self.sides[1 - side]
        if kind == "pending":
            return Record(kind, opponent)
        difference = sum(self.difference_at(index, side) for index in range(len(self.tables)))
        if kind in FORFEITS:
            return Record(kind, opponent, difference, score=self._teams.forfeit_score(self._game, difference))
        reached = sum(record.reached for record in self._table_records[side])
        conceded = sum(record.conceded for record in self._table_records[side])
        return Record(kind, opponent, difference, reached, conceded, (self.score[side], self.score[1 - side]))
