"""What a season's file stores: each event's places, how they score, and the organiser's answers about people."""

from typing import NamedTuple

from msgspec import Struct

from referee_app.values.points import Given


class _Stored(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Player(_Stored, frozen=True):
    """Somebody who played for a competitor. The `entrant` and the `id` say who this is within the event for good.

    `partners` has a name for each partner, and at a club night again for each further round with that partner.
    """

    entrant: int
    id: int
    name: str
    unit: str = ""
    partners: tuple[str, ...] = ()


class Placing(_Stored, frozen=True):
    """A competitor's final place. `unnamed` is the number of its players whose names the event does not have."""

    place: int
    name: str
    players: tuple[Player, ...] = ()
    unnamed: int = 0


class SeasonEvent(_Stored, frozen=True):
    """An event as it was last read. Its places are kept, so that the season stays whole without its file.

    `number` is its own within the season, and is never used again. `path` may be relative to the season's folder.
    `stamp` tells whether the file has changed since it was read, and `seed` whether it is still the same event.
    """

    number: int
    path: str
    name: str
    date: str = ""
    seed: int = 0
    stamp: str = ""
    finished: bool = True
    placings: tuple[Placing, ...] = ()


class Presence(NamedTuple):
    """One player in one of the season's events, by the numbers that stay the same when a spelling is mended."""

    event: int
    entrant: int
    id: int


class Identified(_Stored, frozen=True):
    """The organiser has said that these presences are one person, who is nobody else that has been identified.

    Where spellings were joined, `name` is the one to show.
    """

    presences: tuple[Presence, ...]
    name: str = ""


class Season(_Stored, frozen=True):
    """The `events` are in the order in which they were added, and `events_added` counts all that ever were.

    `points` are the club's own for first place, second and so on. With `best`, only so many of a person's events count.
    """

    name: str = ""
    points: tuple[Given, ...] = ()
    best: int | None = None
    events: tuple[SeasonEvent, ...] = ()
    events_added: int = 0
    identified: tuple[Identified, ...] = ()
