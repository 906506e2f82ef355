"""The board, which anyone in the hall may read: each round's tables, the standings and the bracket."""

from datetime import date

from referee_app.event.describe import match_role, round_role
from referee_app.event.names import competitor_name, place_names, side_names, sides_of
from referee_app.event.results_in_words import meeting_text
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Language, Words, joined, listed, text
from referee_app.phones.board_bracket import bracket_round
from referee_app.phones.codes import has_cards
from referee_app.phones.pages import Context
from referee_app.phones.seating import round_as_due, table_number
from referee_app.play.meetings import ScoredMatch
from referee_app.play.scored import ScoredRound
from referee_app.play.where import round_name
from referee_app.reports.audience import why_scores_wait
from referee_app.reports.columns import PAIR, PLAYER, PLAYERS, TEAM, minor
from referee_app.reports.common import final_cells, players_of, team_name
from referee_app.reports.selection import ranking_reports
from referee_app.values.tables import Table


def board(snapshot: Snapshot, view: str, wanted_round: int | None, language: Language) -> tuple[str, Context]:
    """Return the template and the context of one view.

    If the wanted round does not exist, the first in play is shown. If the event has no such view, the standings are.
    """
    if snapshot.current is None:
        return "empty", {"empty": text("No round has been published yet.")}
    if view == "tables" and has_cards(snapshot):
        return "tables", _tables_of_a_round(snapshot, wanted_round)
    if view == "bracket" and snapshot.begun_brackets:
        return "bracket", bracket_round(snapshot, wanted_round)
    return "standings", _standings(snapshot, language)


def _tables_of_a_round(snapshot: Snapshot, wanted: int | None) -> Context:
    numbers = range(1, len(snapshot.published) + 1)
    if wanted is None or wanted not in numbers:
        wanted = min((played.number for played in snapshot.open_rounds if played.missing), default=numbers[-1])
    played = snapshot.round(wanted)
    then = snapshot.as_in(played.number)
    finished = len(played.tables) - len(played.missing)
    progress = text("{done} of {tables} in", done=finished, tables=len(played.tables))
    return {
        "rounds": {number: round_name(number) for number in numbers},
        "shown": played.number,
        "title": joined([round_as_due(played), round_role(then, played)]),
        "status": joined([progress, why_scores_wait(snapshot, played)]),
        "tables": [_match(then, played, scored) for scored in played.tables.values()],
        "byes": _byes(then, played),
    }


def _byes(snapshot: Snapshot, played: ScoredRound) -> Words:
    names = [competitor_name(snapshot, number) for number in played.stored.byes]
    if not names:
        return ""
    if snapshot.event.is_club_night:
        return text("Sitting out: {names}", names=listed(names))
    return text("Bye: {names}", names=listed(names))


def _match(snapshot: Snapshot, played: ScoredRound, scored: ScoredMatch) -> Context:
    match = scored.match
    places = place_names(snapshot, match)
    names = side_names(snapshot, match)
    figures = final_cells(scored)
    sides = []
    for side, entrants in enumerate(sides_of(snapshot, match)):
        seats = joined((places[match.entrants.index(number)] for number in entrants), " / ")
        sides.append(
            {
                "seats": seats,
                "name": names[side],
                "about": joined(_small_print(snapshot, number) for number in entrants),
                "figure": "" if figures[side] is None else figures[side],
                "won": scored.records[entrants[0]].kind in ("win", "forfeit_win"),
            }
        )
    return {
        "number": table_number(snapshot, scored),
        "sides": sides,
        "ended": match.table not in played.missing,
        "caption": _caption(snapshot, played, scored),
    }


def _small_print(snapshot: Snapshot, entrant: int) -> Words:
    """Return a pair's players, and its team unless the pair's name says that already."""
    players = players_of(snapshot.entrant(entrant))
    team = team_name(snapshot, entrant)
    if team in snapshot.name(entrant):
        return joined([players])
    return joined([players, team])


def _caption(snapshot: Snapshot, played: ScoredRound, scored: ScoredMatch) -> Words:
    """Say which teams meet and what is at stake. Only a meeting's first table has a caption."""
    meeting = played.meeting_at(scored.match.table)
    if meeting.table != scored.match.table:
        return ""
    parts: list[Words] = []
    if snapshot.competing.AT_SEVERAL_TABLES:
        parts.append(meeting_text(snapshot, meeting))
    role = match_role(snapshot, played, scored.match)
    if role and role != round_role(snapshot, played):
        parts.append(role)
    if not parts:
        return ""
    return joined(parts)


def _standings(snapshot: Snapshot, language: Language) -> Context:
    reports = []
    for report in ranking_reports(snapshot):
        tables = [_narrow_table(table, language) for table in report.tables]
        reports.append({"name": report.name, "status": report.status, "tables": tables})
    return {"reports": reports, "left": _left_to_play(snapshot)}


def _left_to_play(snapshot: Snapshot) -> list[Context]:
    """List a league's meetings that have no result yet, round by round."""
    if snapshot.league is None:
        return []
    rounds = []
    for played in snapshot.league.rounds:
        if played.open_meetings:
            rounds.append(
                {
                    "title": round_as_due(played),
                    "overdue": played.is_overdue(date.today()),
                    "meetings": [meeting_text(snapshot, meeting) for meeting in played.open_meetings],
                }
            )
    return rounds


def _narrow_table(table: Table, language: Language) -> Context:
    """Keep a table's main columns, and put each pair's players in small type under its name."""
    main = table.essentials()
    name_column = _name_column(main)
    players_column = None
    if minor(PLAYERS) in table.columns:
        players_column = table.columns.index(minor(PLAYERS))

    rows = []
    for index, row in enumerate(main.rows):
        cells: list[Context] = []
        for column, cell in zip(main.columns, row, strict=True):
            cells.append({"shown": column.show(cell, language), "column": column})
        if players_column is not None:
            players = table.rows[index][players_column]
            cells[name_column]["under"] = table.columns[players_column].show(players, language)
        rows.append({"cells": cells, "cut": index in main.cuts, "break": index in main.breaks})
    return {"columns": main.columns, "rows": rows}


def _name_column(table: Table) -> int:
    """Return the index of the column that names the pair or team, or else of the first column."""
    for index, column in enumerate(table.columns):
        if column in (PAIR, PLAYER, TEAM):
            return index
    return 0
