"""Teams: their pairs, their meetings table by table, and the pairs' own results."""

from referee_app.event.bracket_notes import crossing_text, series_text
from referee_app.event.describe import lot_title, pair_notes, tables_text
from referee_app.event.pair_results import PAIR_TIEBREAKS, pair_standings
from referee_app.event.results_in_words import meeting_score
from referee_app.event.scores_in_words import record_score
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, joined, listed, text
from referee_app.language.refusal import Refusal
from referee_app.play.scored import ScoredRound
from referee_app.play.teams import TeamMeeting
from referee_app.reports.columns import NOTES, NUMBER, PAIR, PLAYERS, POINTS, RANK, ROUND, TABLE, TEAM, minor, strong
from referee_app.reports.common import (
    WALL_PAIRS,
    difference_column,
    players_of,
    progress,
    report,
    team_name,
    without_result,
    won_drawn_lost,
)
from referee_app.reports.report import MARKS, Report
from referee_app.reports.results.encounters import Encounters
from referee_app.tournament.tiebreaks import tiebreaks_text
from referee_app.values.tables import Cell, Column, Table


def _check_has_teams(snapshot: Snapshot) -> None:
    if not snapshot.event.teams:
        raise Refusal(text("This event has no teams."))


def teams_report(snapshot: Snapshot) -> Report:
    _check_has_teams(snapshot)
    return report(snapshot, text("Teams"), progress(snapshot), [teams_table(snapshot)])


def teams_table(snapshot: Snapshot) -> Table:
    field = snapshot.field
    rows: list[list[Cell]] = []
    for team in snapshot.event.teams:
        pairs = listed(map(snapshot.name, team.pairs))
        rows.append([team.number, team.name, pairs, team.lot, pair_notes(field, field.entrant(team.number))])
    lot = Column(lot_title(snapshot))
    return Table([strong(NUMBER), TEAM, Column(text("Pairs, in order"), "text"), lot, NOTES], rows)


def team_meetings(played: ScoredRound) -> list[TeamMeeting]:
    return [meeting for meeting in played.meetings if isinstance(meeting, TeamMeeting)]


def meetings_table(snapshot: Snapshot, played: ScoredRound) -> Table:
    """List a round's meetings of teams, each with its score."""
    columns = [
        strong(TABLE),
        TEAM,
        Column(text("Score"), strong=True),
        TEAM,
        minor(difference_column(snapshot)),
        Column(text("Result"), "text", minor=True),
    ]
    rows: list[list[Cell]] = []
    for meeting in team_meetings(played):
        tables = tables_text([scored.match.table for scored in meeting.tables])
        first_team, second_team = map(snapshot.field.name, meeting.sides)
        score = meeting_score(meeting)
        if meeting.needs_winner:
            score = joined(meeting.score, ":")
        margin = None
        if meeting.outcome:
            margin = meeting.records[meeting.sides[0]].difference
        crossing = crossing_text(snapshot, played, meeting)
        result = joined([crossing, _verdict(snapshot, meeting), series_text(snapshot, played, meeting)])
        rows.append([tables, first_team, score, second_team, margin, result])
    for team in played.stored.byes:
        rows.append([text("Bye"), snapshot.field.name(team), None, None, None, None])
    return Table(columns, rows, text("Teams"))


def _verdict(snapshot: Snapshot, meeting: TeamMeeting) -> Words:
    if meeting.outcome is None:
        if meeting.needs_winner:
            return text("level: the referee decides")
        return without_result(snapshot.round(meeting.round), meeting)
    if meeting.winner is None:
        if meeting.outcome.forfeit:
            return text("neither team came")
        return text("a draw")
    name = snapshot.field.name(meeting.winner)
    if meeting.outcome.forfeit:
        return text("{name} wins by forfeit", name=name)
    if meeting.decision:
        how = text("by the referee's decision ({reason})", reason=meeting.decision.reason)
        return text("{name} wins {how}", name=name, how=how)
    return text("{name} wins", name=name)


def table_by_table(snapshot: Snapshot, team: int) -> Table:
    """List a team's meetings, with a row for each and below that a row for each of its tables."""
    columns = [
        strong(ROUND),
        TABLE,
        Column(text("Pair"), "text"),
        Column(text("Result")),
        Column(text("Opponent"), "text"),
        difference_column(snapshot),
    ]
    rows: list[list[Cell]] = []
    breaks: set[int] = set()
    for played in snapshot.published:
        if team not in played.records:
            continue
        if rows:
            breaks.add(len(rows))
        rows.append(_meeting_row(snapshot, played, team))
        meeting = played.meeting_of.get(team)
        if isinstance(meeting, TeamMeeting):
            rows += _table_rows(snapshot.as_in(played.number), meeting, team)
    table = Table([*columns, strong(POINTS)], rows, breaks=frozenset(breaks))
    if snapshot.allows_draws:
        return table
    # An event of nothing but knock-outs has no match points.
    return table.with_columns(range(len(columns)))


def _meeting_row(snapshot: Snapshot, played: ScoredRound, team: int) -> list[Cell]:
    stage = snapshot.stages[played.stage]
    record = stage.ranking.records_in(played).of(team)
    encounters = Encounters(snapshot.field)
    encounter = encounters.cell(stage.ranking.rules, record, played, team)
    margin = None
    if record.score:
        margin = record.difference
    points = None
    if not stage.settings.DECISIVE:
        points = encounter.points
    name = snapshot.field.name(team)
    return [played.number, None, name, encounters.result(record), encounter.company, margin, points]


def _table_rows(then: Snapshot, meeting: TeamMeeting, team: int) -> list[list[Cell]]:
    side = meeting.sides.index(team)
    rows: list[list[Cell]] = []
    for index, scored in enumerate(meeting.tables):
        if side == 0:
            pair, opponent = meeting.pairs_at(scored)
        else:
            opponent, pair = meeting.pairs_at(scored)
        record = scored.records[pair]
        score = MARKS[record.kind]
        if record.played:
            score = record_score(scored.game, record) or score
        margin = None
        if scored.outcome:
            margin = meeting.difference_at(index, side)
        rows.append([None, scored.match.table, then.name(pair), score, then.name(opponent), margin, None])
    return rows


def pair_standings_report(snapshot: Snapshot) -> Report:
    """Rank the pairs of all teams by the results at their own tables."""
    _check_has_teams(snapshot)
    columns = [
        RANK,
        minor(NUMBER),
        PAIR,
        minor(PLAYERS),
        Column(text("Team"), "text"),
        Column(text("W-D-L"), minor=True),
        strong(POINTS),
        strong(difference_column(snapshot)),
    ]
    rows: list[list[Cell]] = []
    for standing in pair_standings(snapshot):
        pair = snapshot.entrant(standing.number)
        who: list[Cell] = [pair.number, pair.name, players_of(pair), team_name(snapshot, pair.number)]
        rows.append([standing.rank, *who, won_drawn_lost(standing), standing.points, standing.level_diff])
    note = text(
        "Each pair by its own tables: 2 for a win and 1 for a draw, then: {tiebreaks}.",
        tiebreaks=tiebreaks_text(snapshot.measures, PAIR_TIEBREAKS),
    )
    name = text("Pairs' own results")
    return report(snapshot, name, progress(snapshot), [Table(columns, rows)], [note], signed=True, wall=WALL_PAIRS)
