"""Who meets whom where, as far as that is known, with the results so far."""

import dataclasses

from msgspec.structs import replace

from referee_app.event.bracket_notes import crossing_text, series_text
from referee_app.event.describe import match_role, stage_name, tables_text
from referee_app.event.numbering import at_tables
from referee_app.event.results_in_words import meeting_score
from referee_app.event.snapshot import Snapshot
from referee_app.formats.mixer.settings import Mixer
from referee_app.formats.scored import ScoredStage
from referee_app.games.seats import SIDE_NAMES
from referee_app.language.i18n import Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.play.rounds import Round
from referee_app.play.scored import RoundPlace, ScoredRound
from referee_app.play.team_round import scored_round
from referee_app.reports.columns import DUE, ROUND, TABLE, strong
from referee_app.reports.common import progress, report, team_score_notes
from referee_app.reports.handouts.timetable import timetable, timetable_notes
from referee_app.reports.report import MARKS, Report
from referee_app.reports.results.draw import awaits_qualifiers, draw_status, lots_are_drawn, names_in_draw
from referee_app.reports.results.seats import seat_columns, seat_rows
from referee_app.values import limits
from referee_app.values.tables import Cell, Column, Table

LOTS_FIRST: Words = text("The lots are not drawn yet, so this will change. Draw them first.")
SEATS_MAY_CHANGE: Words = text("If somebody arrives or leaves, the rounds still to come will change.")


def schedule_report(snapshot: Snapshot, index: int | None = None, *, first: int = 0) -> Report:
    """Give the schedule of the round robin or the rotation at `index`, from its round at index `first` onwards."""
    stage = _chosen_stage(snapshot, index)
    if len(stage.members) < 2:
        raise Refusal(text("Needs at least two pairs"))
    name = text("Schedule")
    if len(snapshot.scheduled_stages) > 1:
        name = text("Schedule: {stage}", stage=stage_name(snapshot, stage))
    table = _meetings_table(snapshot, stage, range(first, stage.length))
    return report(snapshot, name, draw_status(snapshot, stage), [table], _notes(snapshot, stage))


def has_its_field(stage: ScoredStage) -> bool:
    """Say whether it is known who plays in a stage. It is not until the one before is over, and any tie decided."""
    if stage.settings.rounds:
        return True
    return stage.qualifying.foreseen_field is None and not stage.qualifying.tie_at_the_cut


def is_known_in_full(stage: ScoredStage) -> bool:
    """Say whether all a stage's tables can be told beforehand, as in a round robin or a rotation."""
    settings = stage.settings
    if isinstance(settings, Mixer):
        has_a_table = len(stage.members) >= settings.fewest_to_play(stage.field.game)
        return settings.seating == "rotation" and has_its_field(stage) and has_a_table
    return settings.DRAWN and not settings.DECISIVE


def _chosen_stage(snapshot: Snapshot, index: int | None) -> ScoredStage:
    """Return the stage at `index`. By default it is the one in play, or else the next, or else the latest."""
    stages = [stage for stage in snapshot.stages if is_known_in_full(stage)]
    if index is not None:
        stages = [stage for stage in stages if stage.index == index]
    if not stages:
        raise Refusal(text("Only a round robin has a schedule."))
    for stage in stages:
        if stage.index >= snapshot.stage_index:
            return stage
    return stages[-1]


def whole_schedule_report(snapshot: Snapshot, index: int | None = None) -> Report:
    """Give every round's time, and then the known tables of every stage, or only of the one at `index`."""
    stages = snapshot.stages
    if index is not None:
        stages = [snapshot.stages[index]]
    tables = []
    if snapshot.meets_in_a_hall:
        tables.append(timetable(snapshot))
    notes = timetable_notes(snapshot)
    status: Words = text("Before play")
    if snapshot.published:
        status = progress(snapshot)
    for stage in stages:
        is_known = is_known_in_full(stage) and len(stage.members) > 1
        known_rounds = len(stage.rounds)
        if is_known:
            known_rounds = stage.length
        if known_rounds == 0:
            if stage.words.crossing_seats():
                tables.append(_crossing_table(snapshot, stage))
            continue
        table = _meetings_table(snapshot, stage, range(known_rounds))
        tables.append(dataclasses.replace(table, caption=stage_name(snapshot, stage)))
        notes += [note for note in _notes(snapshot, stage) if note not in notes]
        is_current_round_robin = is_known and stage.settings.DRAWN and stage.index == snapshot.stage_index
        has_only_a_draft = bool(stage.settings.rounds) and not stage.rounds
        if is_current_round_robin or has_only_a_draft:
            status = draw_status(snapshot, stage)
    if not tables:
        tables.append(Table(_columns(snapshot, stages[0]), []))
    return report(snapshot, text("Schedule"), status, tables, notes)


def _notes(snapshot: Snapshot, stage: ScoredStage) -> list[Words]:
    notes = []
    if stage.settings.FOR_PLAYERS:
        # A rotation does not go by the lots.
        if is_known_in_full(stage) and len(stage.rounds) < stage.length:
            notes.append(SEATS_MAY_CHANGE)
    elif not stage.previous and not lots_are_drawn(snapshot):
        notes.append(LOTS_FIRST)
    if stage.rounds:
        notes += team_score_notes(snapshot, stage)
    return notes


def _meetings_table(snapshot: Snapshot, stage: ScoredStage, round_indexes: range) -> Table:
    if stage.length > limits.ROUNDS:
        raise Refusal(text("This would take {n} rounds; the limit is {limit}.", n=stage.length, limit=limits.ROUNDS))
    if stage.settings.FOR_PLAYERS:
        return _seats_table(snapshot, [paired_or_foreseen(snapshot, stage, index) for index in round_indexes])
    names = names_in_draw(snapshot, stage)
    rows_by_round = [list(_round_rows(snapshot, stage, index, names)) for index in round_indexes]
    return _table_of_rounds(_columns(snapshot, stage), rows_by_round)


def _table_of_rounds(columns: list[Column], rows_by_round: list[list[list[Cell]]]) -> Table:
    """Put each round's rows into one table, with a break before every round but the first."""
    rows: list[list[Cell]] = []
    breaks = set()
    for round_rows in rows_by_round:
        if rows:
            breaks.add(len(rows))
        rows += round_rows
    return Table(columns, rows, breaks=frozenset(breaks))


def _crossing_table(snapshot: Snapshot, stage: ScoredStage) -> Table:
    """List the first round of a crossing that has not begun. It is fixed before the groups are played."""
    seats = stage.words.crossing_seats()
    names = names_in_draw(snapshot, stage)
    slots = stage.draw.slots
    rows: list[list[Cell]] = []
    for upper, lower in zip(slots[::2], slots[1::2], strict=True):
        if upper and lower and upper in seats and lower in seats:
            who: Words = ""
            if not awaits_qualifiers(stage):
                who = text("{ns} v {ew}", ns=names[upper], ew=names[lower])
            rows.append([stage.first_round, text("{ns} v {ew}", ns=seats[upper], ew=seats[lower]), who])
    columns = [strong(ROUND), Column(text("Crossing"), "text", strong=True), Column(text("Who meets"), "text")]
    return Table(columns, rows, stage_name(snapshot, stage))


def _seats_table(snapshot: Snapshot, rounds: list[ScoredRound]) -> Table:
    """List who has each seat in these rounds of a club night."""
    seats = seat_columns(snapshot, rounds)
    rows_by_round: list[list[list[Cell]]] = []
    for played in rounds:
        rows_by_round.append([[played.number, *cells] for cells in seat_rows(snapshot, played, len(seats))])
    return _table_of_rounds([strong(ROUND), TABLE, *seats], rows_by_round)


def _columns(snapshot: Snapshot, stage: ScoredStage) -> list[Column]:
    role_title = text("Group")
    if stage.settings.DECISIVE:
        role_title = text("Notes")
    side_titles: list[Words] = list(SIDE_NAMES.values())
    if snapshot.competing.AT_SEVERAL_TABLES:
        side_titles = [text("Team"), text("Opponent")]
    sides = [Column(title, "text", strong=True) for title in side_titles]
    return [strong(ROUND), TABLE, Column(role_title, "text"), *sides, Column(text("Result")), DUE]


def _round_rows(snapshot: Snapshot, stage: ScoredStage, index: int, names: dict[int, Words]) -> list[list[Cell]]:
    played = paired_or_foreseen(snapshot, stage, index)
    is_knockout_round = stage.settings.DECISIVE and index < len(stage.rounds)
    due = None
    if played.stored.due:
        due = played.stored.due.isoformat()
    rows: list[list[Cell]] = []
    for meeting in played.meetings:
        tables: Cell = meeting.table
        if snapshot.competing.AT_SEVERAL_TABLES:
            tables = tables_text([scored.match.table for scored in meeting.tables])
        if is_knockout_round:
            purpose = match_role(snapshot, played, meeting.tables[0].match)
            role: Words = joined(
                [purpose, crossing_text(snapshot, played, meeting), series_text(snapshot, played, meeting)]
            )
        else:
            role = stage.words.role(None, meeting.sides, 1)
        result: Cell = MARKS["annulled"]
        if stage.ranking.annulled.isdisjoint(meeting.sides):
            result = meeting_score(meeting)
        rows.append([played.number, tables, role, *map(names.get, meeting.sides), result, due])
    if stage.settings.is_league:
        # Nobody waits in a hall, so having no match in a round is no news.
        return rows
    for bye in played.stored.byes:
        rows.append([played.number, text("Bye"), stage.words.role(None, (bye,), 1), names.get(bye), None, None, None])
    return rows


def paired_or_foreseen(snapshot: Snapshot, stage: ScoredStage, index: int) -> ScoredRound:
    """Return a stage's round as it was paired or, if it is still to come, as it will be."""
    number = stage.first_round + index
    if index < len(stage.settings.rounds):
        return snapshot.round(number)
    coming = stage.pairing.round_at(index) or Round()
    coming = replace(coming, matches=at_tables(snapshot, coming.matches))
    terms = stage.settings.terms(snapshot.game, snapshot.competing)
    return scored_round(terms, coming, RoundPlace(number, stage.index, index))
