"""Seats, sides and roles at the table."""

from typing import Literal

from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal

Seat = Literal["N", "W", "S", "E"]
Side = Literal["ns", "ew"]
Role = Literal["declarers", "attackers"]

SIDES: tuple[Side, Side] = ("ns", "ew")
SEATS: tuple[Seat, ...] = ("N", "W", "S", "E")
SEATS_OF: dict[Side, tuple[Seat, Seat]] = {"ns": ("N", "S"), "ew": ("E", "W")}
NEXT_SEAT: dict[Seat, Seat] = {"N": "W", "W": "S", "S": "E", "E": "N"}
PARTNER: dict[Seat, Seat] = {"N": "S", "S": "N", "W": "E", "E": "W"}
SIDE_OF: dict[Seat, Side] = {"N": "ns", "S": "ns", "W": "ew", "E": "ew"}
OTHER: dict[Side, Side] = {"ns": "ew", "ew": "ns"}
OTHER_ROLE: dict[Role, Role] = {"declarers": "attackers", "attackers": "declarers"}
INDEX: dict[Side, int] = {"ns": 0, "ew": 1}

SEAT_NAMES = {"N": text("North"), "W": text("West"), "S": text("South"), "E": text("East")}
SIDE_NAMES = {"ns": text("North-South"), "ew": text("East-West")}
SHORT_SIDES = {"ns": text("N-S"), "ew": text("E-W")}
ROLE_NAMES = {"declarers": text("Declarers"), "attackers": text("Attackers")}


def role_of(side: Side, dealer: Seat) -> Role:
    if SIDE_OF[dealer] == side:
        return "declarers"
    return "attackers"


def side_in_role(role: Role, dealer: Seat) -> Side:
    if role == "declarers":
        return SIDE_OF[dealer]
    return OTHER[SIDE_OF[dealer]]


def check_player(player: int, seats: int, field: str) -> None:
    """Refuse a player who is not at a table of so many seats. Players count from 1 in playing order."""
    if not 1 <= player <= seats:
        raise Refusal(text("There is no player {number} at a table of {seats}.", number=player, seats=seats), field)
