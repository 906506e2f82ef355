"""The booklet that is handed out before play."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from referee_app.event.describe import stage_name
from referee_app.event.model import Event
from referee_app.event.snapshot import Snapshot
from referee_app.event.timetable import slots_of
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, joined, listed, text, text_in
from referee_app.play.rounds import Match
from referee_app.play.where import group_letter, round_name
from referee_app.reports.columns import NUMBER, POINTS, RANK
from referee_app.reports.common import competitor_column, empty_cells, report
from referee_app.reports.handouts.by_unit import by_unit_table
from referee_app.reports.handouts.issuing import date_of, days_of, name_of_all, numbered_heading
from referee_app.reports.handouts.regulations import TITLE, regulations_text
from referee_app.reports.handouts.schedule import is_known_in_full, schedule_report
from referee_app.reports.handouts.shared import shared_event, typed_lines
from referee_app.reports.handouts.timetable import timetable, timetable_notes
from referee_app.reports.prose import BLANK, Block, Contents, Paragraph, or_blank
from referee_app.reports.report import Report
from referee_app.reports.results.bracket import bracket_report
from referee_app.reports.results.draw import awaits_qualifiers, lots_are_drawn, names_in_draw
from referee_app.values.tables import DIAGONAL, Cell, Column, Table

# These wide spaces keep a cell large enough to write a result in.
_ROOM = "\u3000" * 3


def booklet_reports(divisions: Sequence[Snapshot]) -> list[Report]:
    """Return the cover, the contents and the chapters. Divisions share all but their entries and their draws."""
    name = name_of_all(divisions)
    event = shared_event(divisions)
    chapters = [
        _chapter(name, text("Committee and referees"), _officials(divisions, event)),
        _chapter(name, TITLE, regulations_text(divisions)),
    ]
    in_a_hall = [division for division in divisions if division.meets_in_a_hall]
    if in_a_hall:
        chapters.append(_chapter(name, text("Timetable"), _timetables(in_a_hall, event)))
    entered = [division for division in divisions if division.event.entrants]
    if entered:
        lists = [replace(by_unit_table(each), caption=_division_name(divisions, each)) for each in entered]
        chapters.append(_chapter(name, text("Those taking part"), lists))
    for division in divisions:
        if len(division.field.entrants) > 1:
            for stage in division.stages:
                unplayed = _before_play(division, stage)
                chapters += _stage_chapters(unplayed, unplayed.stages[stage.index], _division_name(divisions, division))
    return [_cover(name, event, days_of(divisions)), _chapter(name, text("Contents"), [Contents()]), *chapters]


def _before_play(snapshot: Snapshot, stage: ScoredStage) -> Snapshot:
    """Return the event without its results, so that a stage is shown alike whenever the booklet is printed.

    The first stage keeps the seats of its first round, which holds the draw that was really made.
    """
    if not snapshot.published:
        return snapshot
    stages = [each.bare for each in snapshot.event.stages]
    if stage.index == 0 and stage.settings.rounds:
        first = stage.settings.rounds[0]
        seats = tuple(Match(table=each.table, entrants=each.entrants, place=each.place) for each in first.matches)
        stages[0] = structs.replace(stages[0], rounds=(structs.replace(first, matches=seats, decisions=()),))
    return Snapshot(structs.replace(snapshot.event, stages=tuple(stages), corrections=()))


def _chapter(event: Words, title: Words, body: Sequence[Block]) -> Report:
    return Report(event, title, "", tables=[], title=[title], body=body)


def _division_name(divisions: Sequence[Snapshot], division: Snapshot) -> str:
    """Return a division's name, where there are others to tell it from."""
    if len(divisions) == 1:
        return ""
    return division.event.division


def _cover(name: Words, event: Event, days: Words) -> Report:
    facts = [(text("Organiser"), or_blank(event.organiser))]
    if event.regulations.host:
        facts.append((text("Run by"), event.regulations.host))
    facts += [(text("Date"), days), (text("Venue"), or_blank(event.venue))]
    lines = [Paragraph(text("{who}: {what}", who=title, what=value)) for title, value in facts]
    return Report(name, text("Booklet"), "", tables=[], body=lines, cover=True)


def _officials(divisions: Sequence[Snapshot], event: Event) -> list[Block]:
    committee: Sequence[Words] = typed_lines(event.regulations.committee)
    if not committee:
        committee = [text("Chair: {name}", name=BLANK), text("Members: {names}", names=BLANK)]
    chiefs = list(dict.fromkeys(each.event.chief_referee for each in divisions if each.event.chief_referee))
    referees: list[Words] = [text("Chief referee: {name}", name=listed(chiefs or [BLANK]))]
    typed = typed_lines(event.regulations.referees) or [BLANK]
    # A line such as 记录员：… has a label of its own.
    with_a_label = [line for line in typed if ":" in line or "：" in line]
    names = [line for line in typed if line not in with_a_label]
    if names:
        referees.append(text("{who}: {what}", who=text("Referees"), what=listed(names)))
    return [
        numbered_heading(1, text("Organising committee")),
        *map(Paragraph, committee),
        numbered_heading(2, text_in("heading", "Referees")),
        *map(Paragraph, [*referees, *with_a_label]),
    ]


def _timetables(divisions: Sequence[Snapshot], event: Event) -> list[Block]:
    """Give one timetable if the divisions play to the same one, and otherwise one for each."""
    tables = [timetable(division) for division in divisions]
    if any(table != tables[0] for table in tables):
        tables = [replace(table, caption=each.event.division) for table, each in zip(tables, divisions, strict=True)]
    else:
        tables = tables[:1]
    blocks: list[Block] = []
    is_one_day = not any(slot.day for division in divisions for slot in slots_of(division))
    if is_one_day and event.date and not any(division.has_league for division in divisions):
        blocks.append(Paragraph(text("{who}: {what}", who=text("Date"), what=date_of(event)), "line"))
    return [*blocks, *tables, *(Paragraph(note, "note") for note in timetable_notes(divisions[0]))]


def _stage_chapters(snapshot: Snapshot, stage: ScoredStage, division: str) -> list[Report]:
    """Return a knock-out's bracket, or another stage's schedule and crosstables. Either needs two to play."""
    parts: list[tuple[Words, Report]] = []
    if stage.settings.DECISIVE:
        if len(stage.draw.seeds) > 1:
            parts.append((text("Bracket"), bracket_report(snapshot, stage.index)))
    elif len(stage.members) > 1:
        if is_known_in_full(stage):
            parts.append((text("Schedule"), schedule_report(snapshot, stage.index)))
        parts.append((text("Crosstable"), _crosstables(snapshot, stage)))
    whose: list[Words] = []
    if division:
        whose.append(division)
    if len(snapshot.stages) > 1:
        whose.append(stage_name(snapshot, stage))
    notes = []
    goes_by_lot = stage.previous is None and (stage.settings.DRAWN or stage.grouped)
    if goes_by_lot and not stage.settings.FOR_PLAYERS and not lots_are_drawn(snapshot):
        notes.append(text("This order is provisional until the lots are drawn."))
    chapters = []
    for kind, part in parts:
        title = kind
        if whose:
            title = text_in("chapter", "{whose}: {kind}", whose=joined(whose, " "), kind=kind)
        chapters.append(replace(part, name=title, title=[title], status="", notes=notes, one_page=True))
    return chapters


def _crosstables(snapshot: Snapshot, stage: ScoredStage) -> Report:
    """Return a stage's crosstables, empty, to be filled in by hand."""
    if stage.all_play_all:
        tables = _empty_squares(snapshot, stage)
    else:
        tables = [_empty_rounds(snapshot, stage, group) for group in range(len(stage.groups))]
    return report(snapshot, text("Crosstable"), "", tables)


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
