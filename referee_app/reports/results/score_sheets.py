"""What was played at the tables, deal by deal: one match's score sheet, and the list of all deals."""

from collections.abc import Sequence
from dataclasses import replace

from referee_app.event.describe import match_role, pair_notes
from referee_app.event.names import place_names, seat_names, short_side_names, side_names, sides_of
from referee_app.event.results_in_words import outcome_text
from referee_app.event.snapshot import Snapshot
from referee_app.games.game import Facts
from referee_app.games.seats import SEAT_NAMES, SHORT_SIDES, SIDE_NAMES
from referee_app.language.i18n import Words, joined, text
from referee_app.play.meetings import ScoredMatch
from referee_app.play.teams import TeamMeeting
from referee_app.play.where import game_place, table_place
from referee_app.reports.audience import SCORES_WAIT, scores_wait
from referee_app.reports.columns import GAME, NUMBER, PAIR, PLAYERS, ROUND, SEAT, TABLE
from referee_app.reports.common import (
    REFEREE_SIGNS,
    chosen_round,
    entrant_column,
    final_cells,
    home_column,
    progress,
    report,
    seated_cells,
    signatures_at,
)
from referee_app.reports.report import Report
from referee_app.reports.results.boards import boards_added_up
from referee_app.reports.results.records import ENTRY, fines_table
from referee_app.values.tables import Cell, Column, Table


def deal_table(snapshot: Snapshot, scored: ScoredMatch) -> Table:
    """List a match's entries. Each names whoever played it, since individuals can be replaced between deals."""

    def named_as_in(then: Snapshot) -> Table:
        seats = seat_names(then, scored.match)
        return scored.game.paper.deal_table(scored.sheet, seats, short_side_names(then, scored.match))

    table = named_as_in(snapshot)
    rows = list(table.rows)
    for entry in sorted(_entries_taken_over(snapshot), reverse=True):
        before_takeover = named_as_in(snapshot.as_in(scored.round, entry - 1))
        rows[:entry] = before_takeover.rows[:entry]
    return replace(table, rows=rows)


def _entries_taken_over(snapshot: Snapshot) -> set[int]:
    """Return the entries from which somebody took over a seat at a table of individuals, after play had begun."""
    entries = set()
    if snapshot.individual:
        for player in snapshot.event.entrants:
            for substitution in player.substitutions:
                if substitution.entry:
                    entries.add(substitution.entry)
    return entries


def deals_report(snapshot: Snapshot) -> Report:
    """List every entry of every match in one long table."""
    if snapshot.individual and not snapshot.event.is_tournament:
        return sheet_report(snapshot, 1, snapshot.rounds[0].stored.matches[0].table)
    if snapshot.individual:
        return _deals_of_individuals(snapshot)
    game = snapshot.game
    seats = list(SEAT_NAMES.values())
    sides = list(SHORT_SIDES.values())
    is_tournament = snapshot.event.is_tournament

    columns = []
    if is_tournament:
        columns += [ROUND, TABLE]
    has_sittings = any(played.terms.sittings for played in snapshot.published)
    if has_sittings:
        columns.append(GAME)
    columns += [Column(side, "text") for side in SIDE_NAMES.values()]
    # The game's first column numbers the entries. Among rounds and tables it needs a fuller title.
    _, *entry_columns = game.paper.deal_table(game.fold(Facts()), seats, sides).columns
    columns += [ENTRY, *entry_columns]

    rows: list[list[Cell]] = []
    breaks = set()
    for played in snapshot.published:
        then = snapshot.as_in(played.number)
        for scored in [game for table in played.tables.values() for game in table.games]:
            breaks.add(len(rows))
            match_cells: list[Cell] = []
            if is_tournament:
                match_cells += [played.number, scored.match.table]
            if has_sittings:
                match_cells.append(scored.game_number)
            match_cells += side_names(then, scored.match)
            for entry_cells in scored.game.paper.deal_table(scored.sheet, seats, sides).rows:
                rows.append([*match_cells, *entry_cells])
    deals = Table(columns, rows, breaks=frozenset(breaks))
    return report(snapshot, text("Deals"), progress(snapshot), [deals], [game.paper.DEALS_NOTE])


def _deals_of_individuals(snapshot: Snapshot) -> Report:
    """Give each match a table of its own, since its columns are headed by its own players."""
    tables = []
    for played in snapshot.published:
        for table, scored in played.tables.items():
            if scored.match.entries:
                tables.append(replace(deal_table(snapshot, scored), caption=table_place(played.number, table)))
    notes = [snapshot.game.paper.DEALS_NOTE]
    if not tables:
        notes = [text("No deals have been entered.")]
    return report(snapshot, text("Deals"), progress(snapshot), tables, notes)


def sheet_report(snapshot: Snapshot, number: int | None, table: int) -> Report:
    """Describe one match in full, for its players to sign."""
    played = chosen_round(snapshot, number)
    scored = snapshot.match(played.number, table)
    then = snapshot.as_in(played.number)
    outcome = outcome_text(then, scored.match, scored.outcome)
    if scores_wait(snapshot, played):
        outcome = SCORES_WAIT
    deals = deal_table(then, scored)
    notes = [*snapshot.flags(played, scored).values(), scored.game.paper.DEALS_NOTE]
    signatures: Sequence[Words]
    if snapshot.individual and not scored.outcome:
        outcome = text("In play")
    if snapshot.individual and not snapshot.event.is_tournament:
        tables = [replace(deals, caption=outcome)]
        notes += _who_sat_notes(snapshot, scored)
        signatures = (REFEREE_SIGNS,)
    elif scored.best_of > 1:
        tables = [replace(_sides_in_each_game(then, scored), caption=outcome)]
        for game in scored.games:
            if game.match.entries:
                tables.append(replace(deal_table(then, game), caption=game_place(game.game_number)))
        signatures = signatures_at(scored.game)
    else:
        tables = [replace(_sides_table(then, scored), caption=outcome), replace(deals, caption=text("Deals"))]
        signatures = signatures_at(scored.game)

    meeting = played.meeting_at(table)
    if scored.game.duplicate and isinstance(meeting, TeamMeeting):
        tables.append(boards_added_up(snapshot, meeting))
    fines = fines_table(then, (played.number, table))
    if fines.rows:
        tables.append(fines)

    place = None
    if snapshot.event.is_tournament:
        place = table_place(played.number, table)
    status = joined([place, match_role(snapshot, played, scored.match)])
    return replace(report(snapshot, text("Score sheet"), status, tables, notes), signatures=signatures)


def _who_sat_notes(snapshot: Snapshot, scored: ScoredMatch) -> list[Words]:
    """For a table of individuals, give in full any name that the sheet shortens, and say who took over from whom."""
    then = snapshot.as_in(scored.round)
    notes: list[Words] = []
    for short_name, player in zip(seat_names(then, scored.match), scored.match.entrants, strict=True):
        full_name = then.name(player)
        if short_name != full_name:
            notes.append(text("{who}: {what}", who=short_name, what=full_name))
    for entrant in snapshot.event.entrants:
        note = pair_notes(snapshot, entrant)
        if entrant.substitutions and note:
            notes.append(note)
    return notes


def _sides_in_each_game(then: Snapshot, sitting: ScoredMatch) -> Table:
    """List the two pairs of a best of three, with their figures in each game and the games that they have won."""
    columns = [Column(text("Seats")), NUMBER, PAIR, PLAYERS]
    columns += [Column(game_place(game.game_number)) for game in sitting.games]
    columns.append(Column(text("Games won"), strong=True))
    rows: list[list[Cell]] = []
    for side, seats in enumerate(SIDE_NAMES.values()):
        number, name, players, _ = seated_cells(then, sitting.sides[side])
        figures = [final_cells(game)[side] for game in sitting.games]
        rows.append([seats, number, name, players, *figures, sitting.score_in_games[side]])
    return Table(columns, rows)


def _sides_table(then: Snapshot, scored: ScoredMatch) -> Table:
    """List a table's entrants side by side, each with where it sat and its side's final figure."""
    match = scored.match
    places = place_names(then, match)
    if not then.event.is_club_night:
        places = list(SIDE_NAMES.values())
    place_of = dict(zip(match.entrants, places, strict=True))
    rows: list[list[Cell]] = []
    for side, final in zip(sides_of(then, match), final_cells(scored), strict=True):
        rows += [[place_of[number], *seated_cells(then, number), final] for number in side]
    seats = SEAT if then.event.is_club_night else Column(text("Seats"))
    final_column = Column(then.measures.final, strong=True)
    return Table([seats, NUMBER, entrant_column(then), PLAYERS, home_column(then), final_column], rows)
