"""Duplicate's boards, with the two tables of a meeting side by side."""

from collections.abc import Sequence
from dataclasses import replace

from referee_app.event.results_in_words import meeting_text, outcome_text
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.play.teams import TeamMeeting
from referee_app.reports.audience import why_scores_wait
from referee_app.reports.common import (
    chosen_round,
    empty_cells,
    report,
    round_status,
    team_score_notes,
)
from referee_app.reports.report import Report
from referee_app.reports.results.teams import meetings_table, team_meetings
from referee_app.values.tables import Cell, Column, Table

# A board has, for each table, what the two teams scored there, or None if that table has yet to play it.
_Board = Sequence[Sequence[int] | None]


def boards_report(snapshot: Snapshot, number: int | None = None) -> Report:
    """Compare the boards of every meeting in a round of duplicate, by default the current one."""
    if not snapshot.game.duplicate:
        raise Refusal(text("Only duplicate play has boards."))
    played = chosen_round(snapshot, number)
    tables = [boards_added_up(snapshot, meeting) for meeting in team_meetings(played)]
    if not tables:
        tables = [meetings_table(snapshot, played)]
    notes: list[Words] = [text("The difference is the first-named team's.")]
    notes += team_score_notes(snapshot, snapshot.stages[played.stage])
    # The boards do not add up to a forfeit, nor need they to a signed result.
    for table, scored in played.tables.items():
        if scored.match.result:
            signed = outcome_text(snapshot.as_in(played.number), scored.match, scored.outcome)
            notes.append(text("{place}: {why}", place=text("Table {table}", table=table), why=signed))
    name = text("Round {round} boards", round=played.number)
    status = joined([round_status(snapshot, played), why_scores_wait(snapshot, played)])
    return report(snapshot, name, status, tables, notes, signed=True)


def boards_added_up(snapshot: Snapshot, meeting: TeamMeeting) -> Table:
    """Return a meeting's boards, with a last row for the total once it is over."""
    table = boards_table(snapshot, meeting)
    if not meeting.outcome:
        return table
    winner = "–"
    if meeting.winner:
        winner = snapshot.field.name(meeting.winner)
    difference = meeting.records[meeting.sides[0]].difference
    total: list[Cell] = [text("In all"), *empty_cells(len(table.columns) - 3), difference, winner]
    return replace(table, rows=[*table.rows, total], breaks=frozenset({len(table.rows)}))


def boards_table(snapshot: Snapshot, meeting: TeamMeeting) -> Table:
    """Set the two tables of a duplicate meeting side by side. Each team attacks once on every board."""
    game = meeting.tables[0].game
    columns = [Column(text("Board"), strong=True)]
    for scored in meeting.tables:
        table = text("Table {table}", table=scored.match.table)
        columns += [Column(joined([table, text("attackers")]), "text", ruled_off=True), Column(text("Total"))]
    columns.append(Column(text("Difference"), "signed", strong=True, ruled_off=True))
    if game.by_boards:
        columns.append(Column(text("Board won by")))
    else:
        columns.append(Column(text("In favour of")))

    boards: list[_Board] = list(meeting.boards)
    if not meeting.outcome:
        still_to_play = len(game.paper.slip_text().printed) - len(boards)
        unplayed = [None] * len(meeting.tables)
        boards += [unplayed] * still_to_play
    team_names = [snapshot.field.name(team) for team in meeting.sides]
    rows: list[list[Cell]] = []
    for index, board in enumerate(boards):
        cells: list[Cell] = [index + 1]
        for scored, score in zip(meeting.tables, board, strict=True):
            attacking_pair = scored.match.pair(game.attackers_on(index))
            attacking_team = meeting.pairs_at(scored).index(attacking_pair)
            total = None
            if score:
                total = sum(score)
            cells += [team_names[attacking_team], total]
        rows.append(cells + _lead_cells(board, team_names))
    return Table(columns, rows, meeting_text(snapshot, meeting))


def _lead_cells(board: _Board, team_names: Sequence[str]) -> list[Cell]:
    """Return the first team's lead on a board, and the name of whoever is ahead, once both tables have played it."""
    lead = 0
    for score in board:
        if score is None:
            return [None, None]
        lead += score[0] - score[1]
    first_team, second_team = team_names
    if lead > 0:
        return [lead, first_team]
    if lead < 0:
        return [lead, second_team]
    return [lead, "–"]
