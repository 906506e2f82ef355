"""Invented seasons, made without any event's file."""

from referee_app.season.model import Placing, Player, Season, SeasonEvent
from referee_app.season.table import SeasonTable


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
