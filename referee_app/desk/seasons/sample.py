"""The sample season, which is made afresh from its invented events each time that it is opened."""

from pathlib import Path

from referee_app.desk.files.opening import ENDING, create_event, read_event
from referee_app.desk.seasons.gathering import with_events_added
from referee_app.paths import SAMPLES, SEASON_ENDING, events_folder
from referee_app.season.file import write_season
from referee_app.season.model import Season
from referee_app.system.files import explained, unused_path
from referee_app.system.progress import Tick, unwatched

_NAME = "示例：周五牌友会 2026 赛季"


def copy_of_the_sample(tick: Tick = unwatched) -> Path:
    """Put the sample season and its events into a new folder in the events folder, and return the season's file."""
    folder = unused_path(events_folder(), _NAME, "").resolve()
    with explained(folder):
        folder.mkdir(parents=True)
    sources = sorted((SAMPLES / "season").glob("*.json"))
    for index, source in enumerate(sources):
        tick(index / len(sources))
        event = read_event(source)
        create_event(unused_path(folder, event.name, ENDING), event)
    season, _ = with_events_added(Season(_NAME), folder, [folder])
    path = unused_path(folder, _NAME, SEASON_ENDING)
    write_season(season, path, replace=False)
    return path
