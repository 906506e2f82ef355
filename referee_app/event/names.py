"""What the entrants at a table are called, with their sides and their seats."""

from collections.abc import Sequence

from referee_app.event.snapshot import Snapshot
from referee_app.games.seats import INDEX, SEAT_NAMES, SHORT_SIDES, SIDE_NAMES, Seat, Side
from referee_app.language.i18n import Text, Words, joined, listed, text
from referee_app.language.widths import display_width
from referee_app.play.rounds import Match

_SHORT_NAME = 12


def versus(snapshot: Snapshot, match: Match) -> Words:
    """Say who is at a table: one side against the other, or all the individuals."""
    if snapshot.individual:
        return listed(side_names(snapshot, match))
    north_south, east_west = side_names(snapshot, match)
    return text("{ns} v {ew}", ns=north_south, ew=east_west)


def seat_names(snapshot: Snapshot, match: Match) -> list[Words]:
    """Return what the arithmetic calls each seat, in playing order.

    Pairs go by their seats. Single players go by name, or by seat or number if the name is long.
    """
    if not snapshot.individual and not match.has_single_partners:
        return list(SEAT_NAMES.values())
    stand_ins: list[Words] = list(SEAT_NAMES.values())
    if snapshot.individual:
        stand_ins = [text("No. {number}", number=number) for number in match.entrants]
    names: list[Words] = []
    for number, stand_in in zip(match.entrants, stand_ins, strict=True):
        name = entrant_name(snapshot, number)
        if _is_short(name):
            names.append(name)
        else:
            names.append(stand_in)
    return names


def seat_with_player(snapshot: Snapshot, match: Match, seat: Seat) -> Words:
    """Name a seat in a game of two sides, with its player if single players make the sides."""
    if not match.has_single_partners:
        return SEAT_NAMES[seat]
    return joined([SEAT_NAMES[seat], entrant_name(snapshot, match.entrant_at(seat))], " ")


def _is_short(name: str) -> bool:
    return display_width(name) <= _SHORT_NAME


def short_side_names(snapshot: Snapshot, match: Match) -> list[Words]:
    """Return a name for each side that fits a narrow column."""
    if snapshot.individual:
        return seat_names(snapshot, match)
    names = side_names(snapshot, match)
    if all(map(_is_short, names)):
        return list(names)
    return list(SHORT_SIDES.values())


def side_names(snapshot: Snapshot, match: Match) -> list[str]:
    """Name each side of a table: a pair, two partners as "Ann / Bo", or each of the individuals."""
    return [joint_name(snapshot, entrants) for entrants in sides_of(snapshot, match)]


def joint_name(snapshot: Snapshot, entrants: Sequence[int]) -> str:
    return " / ".join(entrant_name(snapshot, number) for number in entrants)


def entrant_name(snapshot: Snapshot, number: int) -> str:
    """Name an entrant at a table. At a club night, namesakes also get their unit, or else their number."""
    name = snapshot.name(number)
    if name not in snapshot.namesakes or not snapshot.event.is_club_night:
        return name
    unit = snapshot.entrants[number].unit
    units = [namesake.unit for namesake in snapshot.namesakes[name]]
    if unit and _is_short(unit) and units.count(unit) == 1:
        return f"{name} ({unit})"
    return f"{name} ({number})"


def competitor_name(snapshot: Snapshot, number: int) -> str:
    """Name a team, or an entrant as at a table."""
    if snapshot.event.teams:
        return snapshot.field.name(number)
    return entrant_name(snapshot, number)


def side_name(snapshot: Snapshot, match: Match, side: Side) -> str:
    """Name North-South or East-West, in a game of two sides."""
    return side_names(snapshot, match)[INDEX[side]]


def sides_of(snapshot: Snapshot, match: Match) -> list[tuple[int, ...]]:
    """Return the entrants of each side. At a table of individuals, whatever its size, each player is a side."""
    if snapshot.individual:
        return [(number,) for number in match.entrants]
    return match.sides_in(snapshot.game)


def place_names(snapshot: Snapshot, match: Match) -> list[Words]:
    """Say where each of a table's entrants sits: a pair at "N-S", a partner at "North", an individual at "Seat 3"."""
    if snapshot.individual:
        return [seat_number_name(seat) for seat in range(1, len(match.entrants) + 1)]
    if len(match.entrants) == len(SEAT_NAMES):
        return list(SEAT_NAMES.values())
    return list(SHORT_SIDES.values())


def side_places(snapshot: Snapshot, match: Match) -> list[Words]:
    """Say where each side of a table sits: at "North-South", or as an individual at "Seat 3"."""
    if snapshot.individual:
        return place_names(snapshot, match)
    return list(SIDE_NAMES.values())


def seat_number_name(seat: int) -> Text:
    """Name a seat at a table of individuals, where the seats count from 1 in playing order."""
    return text("Seat {n}", n=seat)


def partners_of(snapshot: Snapshot, match: Match, entrant: int) -> list[int]:
    """Return the other entrants on an entrant's side. Only a player in a game of two sides has any."""
    own_side = next(side for side in sides_of(snapshot, match) if entrant in side)
    return [number for number in own_side if number != entrant]


def opponents_text(snapshot: Snapshot, match: Match, entrant: int) -> Words:
    """Name every side of a table but the entrant's own."""
    sides = zip(sides_of(snapshot, match), side_names(snapshot, match), strict=True)
    others = [name for side, name in sides if entrant not in side]
    if len(others) == 1:
        return others[0]
    return listed(others)
