"""A season's table as a report."""

from referee_app.language.i18n import Words, counted, listed, text
from referee_app.reports.report import Report
from referee_app.season.model import Season
from referee_app.season.table import Earned, SeasonTable
from referee_app.values.points import exact, number_text
from referee_app.values.tables import Cell, Column, Table, without_empty_columns


def season_name(season: Season) -> Words:
    return season.name or text("Season")


def season_report(table: SeasonTable) -> Report:
    """Return the table, with its events listed below it by their columns' numbers."""
    status = counted("After {n} event", "After {n} events", len(table.events))
    notes = scoring_text(table.season)
    return Report(
        season_name(table.season), text("Season table"), status, [points_table(table), events_table(table)], notes
    )


def points_table(table: SeasonTable) -> Table:
    columns = [
        Column(text("Rank"), strong=True),
        Column(text("Name"), "text", strong=True),
        Column(text("Unit"), "text"),
        Column(text("Points"), strong=True),
        Column(text("Events played")),
        *(Column(str(number), minor=True) for number in range(1, len(table.events) + 1)),
    ]
    rows: list[list[Cell]] = []
    for row in table.rows:
        member = row.member
        by_event = map(_earned_cell, row.earned)
        rows.append([row.rank, member.name, member.unit, row.points, len(member.appearances), *by_event])
    return without_empty_columns(Table(columns, rows))


def _earned_cell(earned: Earned | None) -> Cell:
    if earned is None:
        return None
    if earned.counts:
        return earned.points
    return f"({number_text(earned.points)})"


def events_table(table: SeasonTable) -> Table:
    columns = [Column(text("No."), strong=True), Column(text("Event"), "text"), Column(text("Date"), "text")]
    rows: list[list[Cell]] = [[number, event.name, event.date] for number, event in enumerate(table.events, 1)]
    return without_empty_columns(Table(columns, rows, text("Events")))


def scoring_text(season: Season) -> list[Words]:
    """Say how the points are given."""
    points: Words = text("An event gives 1 point for taking part, and 1 for each player with a lower place.")
    if season.points:
        by_place = listed(number_text(exact(each)) for each in season.points)
        points = text("From first place down, an event gives {points}. Lower places get 0.", points=by_place)
    if season.best is None:
        return [points]
    best = counted(
        "Only each person's best event counts. The others are in brackets.",
        "Only each person's best {n} events count. The others are in brackets.",
        season.best,
    )
    return [points, best]
