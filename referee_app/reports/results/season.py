"""A season's table as a report, and each member's year with its arithmetic."""

from collections import Counter
from dataclasses import replace

from referee_app.event.name_order import in_name_order
from referee_app.language.i18n import Words, counted, joined, listed, text, text_in
from referee_app.play.entrants import Entrant
from referee_app.reports.columns import PLAYER, POINTS, RANK, UNIT, strong
from referee_app.reports.prose import Paragraph
from referee_app.reports.report import Report, Subject
from referee_app.season.model import Season
from referee_app.season.table import Earned, SeasonRow, SeasonTable
from referee_app.values.points import exact, number_text
from referee_app.values.tables import Cell, Column, Table, without_empty_columns

EVENT_NUMBER = Column(text_in("season", "No."), strong=True)
EVENT = Column(text("Event"), "text")
DATE = Column(text("Date"), "text")


def season_name(season: Season) -> Words:
    return season.name or text("Season")


def event_label(number: int) -> Words:
    return text("Event {number}", number=number)


def progress_text(table: SeasonTable) -> Words:
    return counted("After {n} event", "After {n} events", len(table.events))


def season_report(table: SeasonTable) -> Report:
    """Return the table, with its events listed below it by their columns' numbers."""
    # Paper rules square columns off, and carries those that do not fit across over to another page.
    by_event = {index: Column(str(index + 1), "square", minor=True) for index in range(len(table.events))}
    tables = [points_table(table.rows, by_event), events_table(table)]
    return Report(
        season_name(table.season), text("Season table"), progress_text(table), tables, scoring_text(table.season)
    )


def totals_report(table: SeasonTable) -> Report:
    """Return the table without its events, as it suits a wall or a picture."""
    notes = [_points_text(table.season), *_best_text(table.season)]
    tables = [points_table(table.rows, {})]
    return Report(season_name(table.season), text("Season totals"), progress_text(table), tables, notes)


def workbook_reports(table: SeasonTable) -> list[Report]:
    """Return the table and its list of events apart, so that each has a sheet or a section of its own."""
    whole = season_report(table)
    points, events = whole.tables
    listing = replace(whole, name=events.caption, tables=[replace(events, caption="")], notes=())
    return [replace(whole, tables=[points]), listing]


def web_reports(table: SeasonTable) -> list[Report]:
    """Return the table, the events, and a view for each person in the order of their names."""
    views = []
    for person in in_name_order(Entrant(index, row.member.name) for index, row in enumerate(table.rows)):
        row = table.rows[person.number]
        subject = Subject("member", person.number + 1, row.member.name, row.member.unit)
        rank = text("Rank {rank}", rank=row.rank)
        view = Report(season_name(table.season), person.name, rank, [member_table(table.season, row)])
        views.append(replace(view, body=[Paragraph(sum_text(row))], subject=subject))
    whole, listing = workbook_reports(table)
    # A phone shows each figure after its column's title, so a bare number would not do.
    by_event = {index: Column(event_label(index + 1), minor=True) for index in range(len(table.events))}
    return [replace(whole, tables=[points_table(table.rows, by_event)]), listing, *views]


def points_table(rows: list[SeasonRow], by_event: dict[int, Column]) -> Table:
    """Return these rows of the table. `by_event` has a column for each event to show, by the event's index."""
    columns = [RANK, PLAYER, UNIT, strong(POINTS), Column(text("Events played")), *by_event.values()]
    cells: list[list[Cell]] = []
    for row in rows:
        member = row.member
        earned = [_earned_cell(row.earned[index]) for index in by_event]
        cells.append([row.rank, member.name, member.unit, row.points, len(member.appearances), *earned])
    return without_empty_columns(Table(columns, cells))


def _earned_cell(earned: Earned | None) -> Cell:
    if earned is None:
        return None
    if earned.counts:
        return earned.points
    return f"({number_text(earned.points)})"


def events_table(table: SeasonTable) -> Table:
    rows: list[list[Cell]] = [[number, event.name, event.date] for number, event in enumerate(table.events, 1)]
    return without_empty_columns(Table([EVENT_NUMBER, EVENT, DATE], rows, text_in("season", "Events")))


def member_table(season: Season, row: SeasonRow) -> Table:
    """Return a person's events, each with their place, their partners, and how its points come about."""
    columns = [
        EVENT_NUMBER,
        EVENT,
        Column(text_in("season", "Place")),
        Column(text_in("season", "Partners"), "text"),
        Column(text("Worked out as"), "text"),
        strong(POINTS),
    ]
    rows: list[list[Cell]] = []
    for number, earned in enumerate(row.earned, 1):
        if earned is None:
            continue
        event, placing, player = earned.appearance
        partners = _partners_text(player.partners)
        working = _working_text(season, earned)
        rows.append([number, joined([event.name, event.date]), placing.place, partners, working, _earned_cell(earned)])
    return without_empty_columns(Table(columns, rows))


def _partners_text(partners: tuple[str, ...]) -> Words:
    if not partners:
        return ""
    names = []
    for name, times in Counter(partners).items():
        if times > 1:
            names.append(f"{name} ×{times}")
        else:
            names.append(name)
    return listed(names)


def _working_text(season: Season, earned: Earned) -> Words:
    place = earned.appearance.placing.place
    if not season.points:
        return text("1 + {n} placed lower", n=earned.below)
    if place > len(season.points):
        return text("No points below place {place}", place=len(season.points))
    return text("The points for place {place}", place=place)


def sum_text(row: SeasonRow) -> Words:
    """Show how a person's total comes about, and how many of their events it leaves out."""
    played = [earned for earned in row.earned if earned]
    terms = [number_text(earned.points) for earned in played if earned.counts]
    total = number_text(row.points)
    if len(terms) > 1:
        total = f"{' + '.join(terms)} = {total}"
    if len(terms) == len(played):
        return text("Total: {sum}", sum=total)
    return text("Total of the best {best} of {n} events: {sum}", best=len(terms), n=len(played), sum=total)


def scoring_text(season: Season) -> list[Words]:
    """Say how the points are given."""
    if season.best is None:
        return [_points_text(season)]
    return [_points_text(season), *_best_text(season), text("Points in brackets do not count.")]


def _points_text(season: Season) -> Words:
    if not season.points:
        return text("An event gives 1 point for taking part, and 1 for each player with a lower place.")
    by_place = listed(number_text(exact(each)) for each in season.points)
    return text("From first place down, an event gives {points}. Lower places get 0.", points=by_place)


def _best_text(season: Season) -> list[Words]:
    if season.best is None:
        return []
    return [counted("Only each person's best event counts.", "Only each person's best {n} events count.", season.best)]
