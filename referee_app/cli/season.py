"""`referee season`: the table of some events, or of a season's file."""

from argparse import Namespace
from pathlib import Path

from msgspec.structs import replace

from referee_app.desk.seasons.gathering import notes_on_events, refreshed, with_events_added
from referee_app.language.i18n import Language, Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.paths import is_season
from referee_app.reports.results.season import season_report, totals_report, web_reports, workbook_reports
from referee_app.season.doubts import doubts_about
from referee_app.season.file import check_season, read_season
from referee_app.season.model import Season
from referee_app.season.table import SeasonTable
from referee_app.season.typed_points import points_by_place
from referee_app.values.points import as_given


def table_asked_for(arguments: Namespace) -> tuple[SeasonTable, list[Words]]:
    """Return the table and its warnings. No file is written, not even the season's own."""
    season, warnings = _read(arguments.events)
    if arguments.points is not None:
        season = replace(season, points=points_by_place(arguments.points))
    if arguments.best is not None:
        season = replace(season, best=arguments.best)
    check_season(season)
    table = SeasonTable(season)
    return table, [*warnings, *(doubt.words for doubt in doubts_about(table.members))]


def _read(paths: list[Path]) -> tuple[Season, list[Words]]:
    if any(map(is_season, paths)):
        if len(paths) > 1:
            raise Refusal(text("Give either one season's file, or events."))
        season, unread = refreshed(read_season(paths[0]), paths[0].resolve().parent)
        return season, notes_on_events(season, unread)
    season, troubles = with_events_added(Season(), None, paths)
    if not season.events:
        raise Refusal(joined(troubles or [text("No event was found there.")], "\n"))
    return season, [*troubles, *notes_on_events(season, {})]


def write_table(table: SeasonTable, language: Language, target: Path) -> None:
    from referee_app.cli.documents import ENDINGS, write_reports

    if target.suffix.lower() not in ENDINGS:
        raise Refusal(text("The name must end in .xlsx, .docx, .pdf, .html or .png.")).at(str(target))
    ending = target.suffix.lower()
    reports = [season_report(table)]
    if ending == ".xlsx":
        reports = workbook_reports(table)
    elif ending in (".html", ".htm"):
        reports = web_reports(table)
    elif ending == ".png":
        reports = [totals_report(table)]
    write_reports(reports, language, target)


def season_summary(table: SeasonTable) -> dict[str, object]:
    """Return the printed JSON, less its warnings."""
    players = []
    for row in table.rows:
        by_event = [None if earned is None else as_given(earned.points) for earned in row.earned]
        who = {"rank": row.rank, "name": row.member.name, "unit": row.member.unit}
        players.append({**who, "points": as_given(row.points), "by_event": by_event})
    return {"events": [{"name": event.name, "date": event.date} for event in table.events], "players": players}
