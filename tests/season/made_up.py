"""Invented seasons, and events for them."""

import random
from datetime import date, timedelta
from zlib import crc32

from msgspec.structs import replace

from referee_app.desk.files.opening import create_event
from referee_app.event.as_json.document import from_document
from referee_app.season.file import write_season
from referee_app.season.model import Placing, Player, Season, SeasonEvent
from referee_app.season.table import SeasonTable
from tests.invented import document, played

_GIVEN = ("建国", "晓梅", "强", "海燕", "志明")


def season(*events, **settings):
    """Each event lists its players from the top, like "张伟/财务处 李娜". A plus sign joins those of one place."""
    stored = []
    for number, listed in enumerate(events, 1):
        placings, place = [], 1
        for sharing in listed.split():
            for who in sharing.split("+"):
                name, _, unit = who.replace("_", " ").partition("/")
                placings.append(Placing(place, name, (Player(len(placings) + 1, 1, name, unit),)))
            place = len(placings) + 1
        stored.append(SeasonEvent(number, f"{number}.tractor", f"第{number}场", placings=tuple(placings)))
    return Season(events=tuple(stored), events_added=len(stored), **settings)


def people(made):
    """Returns each member as a name and the events that they played, like "张伟 1 3"."""
    return sorted(" ".join([member.name, *map(str, member.appearances)]) for member in SeasonTable(made).members)


def stored_event(folder, name, *pairs, date="", seed=None):
    """Write a finished Swiss of one round. Each pair is like "张伟/李娜", and the first of each two wins."""
    matches = [played(number, number + 1, "8:2") for number in range(1, len(pairs), 2)]
    listed = document(len(pairs), [matches], planned_rounds=1)
    for entrant, pair in zip(listed["entrants"], pairs, strict=True):
        entrant |= {"name": pair, "players": pair.split("/"), "unit": ""}
    listed |= {"name": name, "date": date, "seed": seed or crc32(name.encode()) % 99999 + 1}
    create_event(folder / f"{name}.tractor", from_document(listed))
    return folder / f"{name}.tractor"


def long_season(folder, events=52, people=40):
    """Write a weekly season with long names, whose events' files are all missing. Two of its names sound the same."""
    chance = random.Random(1)
    names = [f"{surname}{given}/第{len(given)}研究所综合管理部" for surname in "赵钱孙李周吴郑王" for given in _GIVEN]
    names = ["张伟", "Alexandra_Featherstonehaugh", *names[: people - 2]]
    fields = [" ".join(chance.sample(names, 3 * people // 4)) for _ in range(events)]
    fields[-1] = fields[-1].replace("张伟", "") + " 张玮"
    made = season(*fields, name="某某集团公司工会第十二届职工拖拉机积分赛", best=events - 2)
    weekly = []
    for event in made.events:
        day = date(2026, 1, 2) + timedelta(weeks=event.number - 1)
        weekly.append(replace(event, name=f"职工拖拉机积分赛第{event.number}站", date=day.isoformat()))
    write_season(replace(made, events=tuple(weekly)), folder / "long.season")
    return folder / "long.season"
