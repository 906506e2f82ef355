"""The booklet that is handed out before play."""

from dataclasses import replace

from referee_app.event.describe import stage_name
from referee_app.event.model import Award
from referee_app.event.snapshot import Snapshot
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, joined, listed, text
from referee_app.language.spelling import plain
from referee_app.play.entrants import Entrant
from referee_app.play.where import group_letter, round_name
from referee_app.reports.columns import NUMBER, PLAYERS, POINTS, RANK
from referee_app.reports.common import (
    competitor_column,
    empty_cells,
    entrant_column,
    players_of,
    report,
    team_or_unit,
)
from referee_app.reports.handouts.issuing import date_of
from referee_app.reports.handouts.rules_sheet import event_notice
from referee_app.reports.handouts.schedule import is_known_in_full, schedule_report
from referee_app.reports.handouts.timetable import timetable, timetable_notes
from referee_app.reports.prose import Paragraph
from referee_app.reports.report import Report
from referee_app.reports.results.bracket import bracket_report
from referee_app.reports.results.draw import awaits_qualifiers, names_in_draw
from referee_app.values.tables import DIAGONAL, Cell, Column, Table

# These wide spaces keep a cell large enough to write a result in.
_ROOM = "\u3000" * 4


def booklet_reports(snapshot: Snapshot) -> list[Report]:
    parts = [_format_part(snapshot), _rules_part(snapshot)]
    if snapshot.event.entrants:
        parts.append(_pairs_part(snapshot))
    if len(snapshot.field.entrants) > 1:
        for stage in snapshot.stages:
            parts += _stage_parts(snapshot, stage)
    # The cover gives the date, the venue and the organiser once for all.
    return [_cover(snapshot), *(replace(part, title=[part.name]) for part in parts)]


def _cover(snapshot: Snapshot) -> Report:
    event = snapshot.event
    facts = (
        (text("Organiser"), event.organiser),
        (text("Date"), date_of(event)),
        (text("Venue"), event.venue),
        (text("Chief referee"), event.chief_referee),
    )
    lines = [text("{who}: {what}", who=title, what=value) for title, value in facts if value]
    return replace(
        report(snapshot, text("Booklet"), "", []), details="", body=[Paragraph(line) for line in lines], cover=True
    )


def _format_part(snapshot: Snapshot) -> Report:
    opening = list(event_notice(snapshot))
    if snapshot.event.awards:
        opening.append(text("Prizes: {tiers}.", tiers=listed(map(_tier_text, snapshot.event.awards))))
    if not snapshot.meets_in_a_hall:
        return replace(report(snapshot, text("Format"), "", []), body=[Paragraph(line) for line in opening])
    times = replace(timetable(snapshot), caption=text("Timetable"))
    part = report(snapshot, text("Format and timetable"), "", [times], timetable_notes(snapshot))
    return replace(part, body=[Paragraph(line) for line in opening])


def _tier_text(award: Award) -> Words:
    tier = text("{tier} ×{n}", tier=award.name, n=award.count)
    if award.prize:
        return joined([tier, f"({award.prize})"], " ")
    return tier


def _rules_part(snapshot: Snapshot) -> Report:
    game = snapshot.game
    topics = game.judge.rulings(draws=snapshot.allows_draws).topics
    columns = [Column(text("Subject"), "text", strong=True), Column(text("Rule"), "text")]
    return report(snapshot, text("Rules"), game.words.rules_title, [Table(columns, topics)])


def _pairs_part(snapshot: Snapshot) -> Report:
    """List the pairs by team or unit, in the order in which those were entered. Pairs of no unit come last."""
    by_home: dict[str, list[Entrant]] = {}
    for pair in sorted(snapshot.event.entrants, key=lambda pair: not pair.unit):
        if pair.withdrawn_from != 1:
            by_home.setdefault(plain(team_or_unit(snapshot, pair)), []).append(pair)
    rows: list[list[Cell]] = []
    breaks = set()
    for pairs in by_home.values():
        home = team_or_unit(snapshot, pairs[0])
        if rows and home:
            breaks.add(len(rows))
        for pair in pairs:
            rows.append([home, pair.number, pair.name, players_of(pair)])
            # Only the first row of a team or unit names it.
            home = ""
    columns = [Column(snapshot.competing.HOME, "text", strong=True), NUMBER, entrant_column(snapshot), PLAYERS]
    return report(snapshot, snapshot.competing.ENTRANTS, "", [Table(columns, rows, breaks=frozenset(breaks))])


def _stage_parts(snapshot: Snapshot, stage: ScoredStage) -> list[Report]:
    """Return a knock-out's bracket, or another stage's schedule and crosstables. Either needs two to play."""
    parts = []
    if stage.settings.DECISIVE:
        if len(stage.draw.seeds) > 1:
            parts.append(bracket_report(snapshot, stage.index))
    elif len(stage.members) > 1:
        if is_known_in_full(stage):
            parts.append(schedule_report(snapshot, stage.index))
        parts.append(_crosstables_part(snapshot, stage))
    return parts


def _crosstables_part(snapshot: Snapshot, stage: ScoredStage) -> Report:
    """Return a stage's crosstables, empty, to be filled in by hand."""
    if stage.all_play_all:
        tables = _empty_squares(snapshot, stage)
    else:
        tables = [_empty_rounds(snapshot, stage, group) for group in range(len(stage.groups))]
    return report(snapshot, text("Crosstable"), stage_name(snapshot, stage), [_ruled(table) for table in tables])


def _empty_squares(snapshot: Snapshot, stage: ScoredStage) -> list[Table]:
    """Return a table for each group of a round robin, with a column for each opponent."""
    names = names_in_draw(snapshot, stage)
    totals = _total_columns(snapshot)
    tables = []
    for index, group in enumerate(stage.draw.groups):
        squares = [Column(str(position), "square") for position in range(1, len(group) + 1)]
        rows: list[list[Cell]] = []
        for position, number in enumerate(group):
            results = [_ROOM] * len(group)
            results[position] = DIAGONAL
            rows.append([position + 1, names[number], *results, *empty_cells(len(totals))])
        caption = _group_caption(stage, index)
        tables.append(Table([Column(""), competitor_column(snapshot), *squares, *totals], rows, caption))
    return tables


def _empty_rounds(snapshot: Snapshot, stage: ScoredStage, group: int) -> Table:
    """Return a group's table that has a column for each round. Names that are not known yet are left to write in."""
    names = names_in_draw(snapshot, stage)
    totals = _total_columns(snapshot)
    round_numbers = range(stage.first_round, stage.first_round + stage.likely_length)
    rounds = [Column(round_name(number), "encounter") for number in round_numbers]
    to_fill_in: list[Cell] = [_ROOM] * len(rounds)
    to_fill_in += empty_cells(len(totals))
    rows: list[list[Cell]] = []
    members = sorted(stage.groups[group])
    if stage.settings.FOR_PLAYERS:
        # Until the heats are seated, everybody counts as going on from them.
        members = members[: stage.qualifying.foreseen_field]
    for number in members:
        if _left_before(snapshot, stage, number):
            continue
        if awaits_qualifiers(stage):
            rows.append([None, _ROOM, *to_fill_in])
        else:
            rows.append([number, names[number], *to_fill_in])
    return Table([NUMBER, competitor_column(snapshot), *rounds, *totals], rows, _group_caption(stage, group))


def _group_caption(stage: ScoredStage, group: int) -> Words:
    if len(stage.groups) == 1:
        return ""
    return text("Group {group}", group=group_letter(group))


def _left_before(snapshot: Snapshot, stage: ScoredStage, number: int) -> bool:
    field = snapshot.field
    return field.attendance(field.entrants[number], stage.first_round) in ("withdrawn", "disqualified")


def _total_columns(snapshot: Snapshot) -> list[Column]:
    return [Column(title, "box") for title in (POINTS.title, snapshot.measures.difference_short, RANK.title)]


def _ruled(table: Table) -> Table:
    return replace(table, columns=[replace(column, ruled_off=True) for column in table.columns])
