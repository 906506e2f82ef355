"""One round's pairings, and its results."""

from collections.abc import Sequence
from dataclasses import replace

from referee_app.event.bracket_notes import crossing_text, series_text
from referee_app.event.describe import bye_reasons, match_role, pairing_reasons
from referee_app.event.name_order import in_name_order
from referee_app.event.names import entrant_name, side_names
from referee_app.event.results_in_words import outcome_text, winner_text
from referee_app.event.snapshot import Snapshot
from referee_app.formats.groups.words import group_name
from referee_app.games.seats import OTHER, SHORT_SIDES, SIDE_NAMES, SIDES
from referee_app.language.i18n import Words, joined, sentences, text, text_in
from referee_app.play.meetings import ScoredMatch
from referee_app.play.rounds import Match
from referee_app.play.scored import ScoredRound
from referee_app.reports.audience import why_scores_wait
from referee_app.reports.columns import NOTES, NUMBER, PAIR, PLAYER, PLAYERS, POINTS, SITS_OUT, TABLE, minor, strong
from referee_app.reports.common import (
    WALL_PAIRS,
    WALL_TABLES,
    chosen_round,
    difference_column,
    empty_cells,
    final_cells,
    home_column,
    report,
    round_status,
    seated_cells,
    team_score_notes,
    without_result,
)
from referee_app.reports.report import MARKS, Report
from referee_app.reports.results.encounters import place_at_the_table
from referee_app.reports.results.seats import seats_by_player, seats_by_table
from referee_app.reports.results.standings_notes import mean_notes
from referee_app.reports.results.teams import meetings_table
from referee_app.values.points import Points
from referee_app.values.tables import Cell, Column, Table


def pairings_report(snapshot: Snapshot, number: int | None = None) -> Report:
    """List who sits at each table in a round, by default the current one."""
    played = chosen_round(snapshot, number)
    snapshot = snapshot.as_in(played.number)
    name = text("Round {round} pairings", round=played.number)
    if snapshot.event.is_club_night:
        name = text("Round {round} seats, by table", round=played.number)
        table = seats_by_table(snapshot, played)
    else:
        table = _pairs_by_table(snapshot, played)
    return report(snapshot, name, round_status(snapshot, played), [table], wall=WALL_TABLES)


def _pairs_by_table(snapshot: Snapshot, played: ScoredRound) -> Table:
    points = _points_shown(snapshot, played)

    columns = [strong(TABLE)]
    for side in SIDES:
        columns += [Column(text("No."), minor=True, ruled_off=True), Column(SIDE_NAMES[side], "text", strong=True)]
        columns += [minor(PLAYERS), home_column(snapshot)]
        if points:
            columns.append(minor(POINTS))
    # Even the wall has to say which matches are for a lower place, and where the pairs of a crossing come from.
    has_placing_matches = any(match.place > 1 for match in played.stored.matches)
    is_a_crossing = any(crossing_text(snapshot, played, meeting) for meeting in played.meetings)
    columns.append(Column(text("Notes"), "text", minor=not (has_placing_matches or is_a_crossing)))

    rows: list[list[Cell]] = []
    for match in played.stored.matches:
        north_south = _pair_cells(snapshot, match.pair("ns"), points)
        east_west = _pair_cells(snapshot, match.pair("ew"), points)
        rows.append([match.table, *north_south, *east_west, _role_beyond_heading(snapshot, played, match)])
    for pair in _pairs_with_a_bye(snapshot, played):
        cells = [text("Bye"), *_pair_cells(snapshot, pair, points)]
        rows.append(cells + empty_cells(len(columns) - len(cells)))
    return Table(columns, rows, breaks=meeting_breaks(played))


def by_pair_report(snapshot: Snapshot, number: int | None = None, *, by_name: bool = False) -> Report:
    """List a round's seats entrant by entrant, for a player who looks for their own name."""
    played = chosen_round(snapshot, number)
    snapshot = snapshot.as_in(played.number)
    if snapshot.event.is_club_night:
        name = text("Round {round} seats, by player", round=played.number)
        table = seats_by_player(snapshot, played, by_name=by_name)
    else:
        name = text("Round {round} seats, by pair", round=played.number)
        table = _seats_by_pair(snapshot, played, by_name=by_name)
    return report(snapshot, name, round_status(snapshot, played), [table], wall=WALL_PAIRS)


def _seats_by_pair(snapshot: Snapshot, played: ScoredRound, *, by_name: bool) -> Table:
    points = _points_shown(snapshot, played)

    columns = [NUMBER, PAIR, minor(PLAYERS), minor(home_column(snapshot))]
    if points:
        columns.append(minor(POINTS))
    columns.append(replace(TABLE, strong=True, ruled_off=True))
    columns += [Column(text("Seats")), Column(text("Opponent"), "text", minor=True)]

    seat_cells: dict[int, list[Cell]] = {}
    for bye in _pairs_with_a_bye(snapshot, played):
        seat_cells[bye] = [text("Bye"), None, None]
    for match in played.stored.matches:
        for side in SIDES:
            opponent = snapshot.name(match.pair(OTHER[side]))
            seat_cells[match.pair(side)] = [match.table, SHORT_SIDES[side], opponent]

    pairs = list(snapshot.entrants.values())
    if by_name:
        pairs = in_name_order(pairs)
    rows = []
    for pair in pairs:
        if pair.number in seat_cells:
            rows.append(_pair_cells(snapshot, pair.number, points) + seat_cells[pair.number])
    return Table(columns, rows)


def meeting_breaks(played: ScoredRound) -> frozenset[int]:
    """Return the rows at which another meeting of teams begins, in a list of the round's tables."""
    if not played.terms.competing.AT_SEVERAL_TABLES:
        return frozenset()
    meetings = [played.meeting_at(table) for table in played.tables]
    return frozenset(index for index in range(1, len(meetings)) if meetings[index] is not meetings[index - 1])


def points_before(snapshot: Snapshot, played: ScoredRound) -> dict[int, Points]:
    """Return each competitor's points going into the round. A knock-out has none."""
    stage = snapshot.stages[played.stage]
    if stage.bracket:
        return {}
    return {standing.number: standing.points for standing in stage.ranking.standings(played.index)}


def _points_shown(snapshot: Snapshot, played: ScoredRound) -> dict[int, Points]:
    points = points_before(snapshot, played)
    if not any(points.values()):
        # A column of noughts would only make the names smaller.
        return {}
    return points


def _pairs_with_a_bye(snapshot: Snapshot, played: ScoredRound) -> list[int]:
    pairs: list[int] = []
    for competitor in played.stored.byes:
        pairs += snapshot.field.entrants_of(competitor)
    return pairs


def _pair_cells(snapshot: Snapshot, pair: int, points: dict[int, Points]) -> list[Cell]:
    cells = seated_cells(snapshot, pair)
    if points:
        cells.append(points.get(snapshot.competitor_of(pair)))
    return cells


def _role_beyond_heading(snapshot: Snapshot, played: ScoredRound, match: Match) -> Words:
    """Return what a match is for, as far as the report's heading does not say it."""
    crossing = crossing_text(snapshot, played, played.meeting_at(match.table))
    role = match_role(snapshot, played, match)
    if role == round_status(snapshot, played):
        return crossing
    if crossing:
        return joined([role, crossing])
    return role


def results_report(snapshot: Snapshot, number: int | None = None) -> Report:
    """List the result at each table in a round, by default the current one. Teams' meetings come before the tables."""
    played = chosen_round(snapshot, number)
    snapshot = snapshot.as_in(played.number)
    difference = snapshot.measures.difference
    if snapshot.event.teams:
        by_table = replace(_results_table(snapshot, played, byes=()), caption=text("Tables"))
        tables = [meetings_table(snapshot, played), by_table]
        notes = team_score_notes(snapshot, snapshot.stages[played.stage])
        notes.append(
            text("The {difference} is the first-named team's, and at a table North-South's.", difference=difference)
        )
    elif snapshot.individual:
        tables = [_results_of_individuals(snapshot, played)]
        notes = mean_notes(snapshot)
    else:
        tables = [_results_table(snapshot, played, played.stored.byes)]
        notes = [text("The {difference} is North-South's.", difference=difference)]
    notes += pairing_notes(snapshot, played)

    status: Words = ""
    if played.missing:
        done = len(played.tables) - len(played.missing)
        so_far = text("{done} of {tables} in", done=done, tables=len(played.tables))
        status = joined([so_far, why_scores_wait(snapshot, played)])
    name = text("Round {round} results", round=played.number)
    return report(snapshot, name, status, tables, notes, signed=True, wall=WALL_TABLES)


def _results_table(snapshot: Snapshot, played: ScoredRound, byes: Sequence[int]) -> Table:
    figure = Column(snapshot.measures.heading, strong=True)
    columns = [
        strong(TABLE),
        minor(NUMBER),
        Column(SIDE_NAMES["ns"], "text", strong=True),
        figure,
        figure,
        Column(SIDE_NAMES["ew"], "text", strong=True),
        minor(NUMBER),
        minor(difference_column(snapshot)),
        Column(text("Result"), "text", minor=True),
        minor(NOTES),
    ]
    rows: list[list[Cell]] = []
    winners: list[Cell] = []
    for scored in played.tables.values():
        rows.append(_result_row(snapshot, played, scored))
        winner = _winning_side(scored)
        if not snapshot.event.teams and series_text(snapshot, played, scored):
            winner = joined([winner, series_text(snapshot, played, scored)])
        winners.append(winner)
    bye = SITS_OUT if snapshot.event.is_club_night else text("Bye")
    for entrant in byes:
        cells: list[Cell] = [bye, entrant, entrant_name(snapshot, entrant)]
        rows.append(cells + empty_cells(len(columns) - len(cells)))
        winners.append(None)

    # The short form has no room for the result in words, so it names the winning side.
    essentials = Table(columns, rows).essentials()
    brief_rows = [[*row, winner] for row, winner in zip(essentials.rows, winners, strict=True)]
    brief = Table([*essentials.columns, Column(text("Winner"))], brief_rows)
    table = Table(columns, rows, breaks=meeting_breaks(played), brief=brief)
    if snapshot.event.is_club_night:
        # A side of two players has no number.
        return table.without(NUMBER)
    return table


def _results_of_individuals(snapshot: Snapshot, played: ScoredRound) -> Table:
    """List each table's players in the order of their seats, which is the order of the slip."""
    ranking = snapshot.stages[played.stage].ranking.rules
    rows: list[list[Cell]] = []
    breaks = set()
    for table, scored in played.tables.items():
        breaks.add(len(rows))
        remarks = list(snapshot.flags(played, scored).values())
        if scored.outcome is None:
            remarks.append(without_result(played, scored))
        for player, figure in zip(scored.match.entrants, final_cells(scored), strict=True):
            record = scored.records[player]
            points = ranking.points(record) if record.played else None
            name = entrant_name(snapshot, player)
            notes = joined(remarks) if remarks else None
            rows.append([table, player, name, figure, place_at_the_table(record), points, notes])
            # Only a table's first row says what there is to say of the table.
            remarks = []
    breaks.add(len(rows))
    for player in played.stored.byes:
        points = ranking.points(played.records[player])
        rows.append([SITS_OUT, player, entrant_name(snapshot, player), None, None, points, None])
    figures = [Column(snapshot.measures.heading, strong=True), Column(text("Place at the table")), POINTS]
    columns = [strong(TABLE), minor(NUMBER), PLAYER, *figures, minor(NOTES)]
    return Table(columns, rows, breaks=frozenset(breaks - {0, len(rows)}))


def _winning_side(scored: ScoredMatch) -> Words:
    outcome = scored.outcome
    if outcome is None:
        return MARKS["pending"]
    if outcome.winner is None:
        if outcome.forfeit:
            return MARKS["double_forfeit"]
        return text_in("result", "Draw")
    side = SHORT_SIDES[outcome.winner]
    if outcome.forfeit:
        return text("{side}, by forfeit", side=side)
    return side


def _result_row(snapshot: Snapshot, played: ScoredRound, scored: ScoredMatch) -> list[Cell]:
    match = scored.match
    outcome = scored.outcome
    difference = None
    if outcome and not outcome.forfeit:
        difference = outcome.difference
    result: Words
    if outcome and outcome.games:
        result = outcome_text(snapshot, match, outcome)
    elif outcome:
        result = winner_text(snapshot, match, outcome)
    else:
        result = without_result(played, scored)
    crossing: Words = ""
    if not snapshot.event.teams:
        # For teams, both are in the list of their meetings.
        crossing = crossing_text(snapshot, played, scored)
        series = series_text(snapshot, played, scored)
        if series:
            result = joined([result, series])
    role = match_role(snapshot, played, match)
    flags = snapshot.flags(played, scored)
    notes = None
    if role or flags:
        notes = joined([role, crossing, *flags.values()])
    north_south, east_west = side_names(snapshot, match)
    return [
        match.table,
        match.entrants[0],
        north_south,
        *final_cells(scored),
        east_west,
        match.entrants[1],
        difference,
        result,
        notes,
    ]


def pairing_notes(snapshot: Snapshot, played: ScoredRound) -> list[Words]:
    """Say why tables depart from first against second, and why the bye is not the last pair's."""
    notes: list[Words] = []
    for match in played.stored.matches:
        reasons = pairing_reasons(snapshot, match)
        if reasons:
            table = text("Table {table}", table=match.table)
            notes.append(text("{place}: {why}", place=table, why=sentences(reasons)))
    stage = snapshot.stages[played.stage]
    # The byes of one group share their reasons.
    a_bye_of_each_group = {stage.group_of.get(bye, 0): bye for bye in played.stored.byes}
    for bye in a_bye_of_each_group.values():
        reasons = bye_reasons(snapshot, played, bye)
        if reasons:
            notes.append(
                text("{place}: {why}", place=joined([group_name(stage, bye), text("Bye")]), why=sentences(reasons))
            )
    return notes
