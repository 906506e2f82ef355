"""A year of weekly events, each as large as the usual one."""

from datetime import date, timedelta

from msgspec.structs import replace

from referee_app.desk.files.opening import create_event
from referee_app.desk.seasons.season_desk import SeasonDesk
from referee_app.season.file import write_season
from referee_app.season.model import Season
from tests.invented import dealt_event


def stored_season(folder, events, pairs):
    """Write the events, and a season that has read them all."""
    folder.mkdir()
    usual = dealt_event(pairs, 7)
    finished = replace(usual, stages=(replace(usual.stages[0], planned_rounds=7),))
    for week in range(events):
        day = date(2026, 1, 2) + timedelta(weeks=week)
        create_event(folder / f"{day}.tractor", replace(finished, date=day.isoformat(), seed=week + 1))
    path = folder / "club.season"
    write_season(Season("赛季"), path)
    desk = SeasonDesk(path)
    desk.add([folder])
    assert (len(desk.table.events), len(desk.table.rows)) == (events, 2 * pairs)
    return path
