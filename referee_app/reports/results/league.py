"""A league's own reports: its table, the matches that are still to play, and the reminder for the group chat."""

from collections.abc import Sequence
from datetime import date

from referee_app.event.describe import event_name, stage_name
from referee_app.event.league import begun_leagues, due_text, overdue, sides_text, still_to_play
from referee_app.event.snapshot import Snapshot
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, counted, joined, text
from referee_app.language.refusal import Refusal
from referee_app.play.where import group_letter
from referee_app.reports.columns import DUE, NOTES, NUMBER, PLAYED, POINTS, RANK, ROUND, strong
from referee_app.reports.common import WALL_PAIRS, competitor_column, difference_column, progress, report
from referee_app.reports.report import Report
from referee_app.reports.results.encounters import encounters_in
from referee_app.tournament.standings import Standing
from referee_app.values.tables import DIAGONAL, Cell, Column, Table


def _chosen_league(snapshot: Snapshot, index: int | None) -> ScoredStage:
    """Return the league at `index`, by default the latest that has begun."""
    leagues = [league for league in begun_leagues(snapshot) if index in (None, league.index)]
    if not leagues:
        raise Refusal(text("This is only for a league whose schedule is published."))
    return leagues[-1]


def crosstable_report(snapshot: Snapshot, index: int | None = None, group: int | None = None) -> Report:
    """Give a league's table as its page shows it, for every group or only for one."""
    league = _chosen_league(snapshot, index)
    groups: Sequence[int] = range(len(league.groups))
    if group is not None:
        groups = [group]
    name = text("League table")
    if len(begun_leagues(snapshot)) > 1:
        name = text("Standings: {stage}", stage=stage_name(snapshot, league))
    figure = snapshot.competing.figure_name(snapshot.game)
    notes = [text("Each square has the result against that number, with the row's own {figure} first.", figure=figure)]
    tables = [_crosstable(snapshot, league, each) for each in groups]
    return report(snapshot, name, progress(snapshot), tables, notes, wall=WALL_PAIRS)


def _crosstable(snapshot: Snapshot, league: ScoredStage, group: int) -> Table:
    standings = league.ranking.group_standings(group)
    columns = [RANK, NUMBER, competitor_column(snapshot), PLAYED, strong(POINTS), difference_column(snapshot)]
    columns += [Column(str(standing.number), "square") for standing in standings]
    rows = []
    for standing in standings:
        cells: list[Cell] = [standing.rank, standing.number, snapshot.field.name(standing.number)]
        cells += [standing.played, standing.points, standing.level_diff]
        against = results_by_opponent(snapshot, league, standing)
        rows.append(cells + [against.get(opponent.number) for opponent in standings])
    caption: Words = ""
    if len(league.groups) > 1:
        caption = text("Group {group}", group=group_letter(group))
    return Table(columns, rows, caption)


def results_by_opponent(snapshot: Snapshot, stage: ScoredStage, standing: Standing) -> dict[int, Cell]:
    """Return the squares of one row of a round robin. In a league, a match that is still to play leaves no mark."""
    encounters = encounters_in(snapshot)
    results: dict[int, list[Words]] = {}
    for record in standing.records[len(stage.ranking.rules.carried) :]:
        if record.opponent and not (record.kind == "pending" and stage.settings.is_league):
            results.setdefault(record.opponent, []).append(encounters.result(record))
    squares: dict[int, Cell] = {opponent: joined(theirs, " / ") for opponent, theirs in results.items()}
    return squares | {standing.number: DIAGONAL}


def to_play_report(snapshot: Snapshot, index: int | None = None) -> Report:
    """List a league's matches that have no result, with those marked that are overdue today."""
    league = _chosen_league(snapshot, index)
    today = date.today()
    rows: list[list[Cell]] = []
    breaks = set()
    for played in league.rounds:
        if rows and played.missing:
            breaks.add(len(rows))
        due: Words = ""
        if played.stored.due:
            due = played.stored.due.isoformat()
        remark: Words = ""
        if played.is_overdue(today):
            remark = text("overdue")
        for meeting in played.open_meetings:
            group = league.words.role(None, meeting.sides, 1)
            rows.append([played.number, group, *map(snapshot.field.name, meeting.sides), due, remark])
    opponent = Column(text("Opponent"), "text", strong=True)
    columns = [strong(ROUND), Column(text("Group"), "text"), competitor_column(snapshot), opponent, DUE, strong(NOTES)]
    table = Table(columns, rows, breaks=frozenset(breaks))
    return report(snapshot, text("Still to play"), progress(snapshot), [table])


def reminder(snapshot: Snapshot, league: ScoredStage, today: date) -> Words:
    """Return the lines for the group chat: the overdue matches or, if there are none, all that are still to play."""
    meetings = overdue(league, today)
    title = counted("{n} match is overdue", "{n} matches are overdue", len(meetings))
    if not meetings:
        meetings = still_to_play(league)
        title = counted("{n} match is still to play", "{n} matches are still to play", len(meetings))
    lines: list[Words] = [joined([event_name(snapshot), title])]
    latest_round = None
    for meeting in meetings:
        if meeting.round != latest_round:
            lines.append(joined(["\n", due_text(snapshot.round(meeting.round))], ""))
            latest_round = meeting.round
        lines.append(sides_text(league, meeting))
    return joined(lines, "\n")
