"""The facts that a referee records about a match. Nothing here is derived."""

from typing import Literal

from msgspec import Struct

from referee_app.scoring.seats import Role, Side

PenaltyKind = Literal["throw", "misplay", "conduct"]
AwardReason = Literal["wrong_bottom", "wrong_dealer", "concealment"]
Jack = Literal["trump_jack", "other_jack"]
Decider = Literal["holder", "extra_deal", "lot"]
Forfeit = Literal["ns", "ew", "both"]

# Tells the kinds of entry apart in the event file; the JSON form goes by their keys instead.
TAG = "$entry"


class Penalty(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`side` is the offender. Throws and misplays have `cards`; conduct has `points`, 0 for a warning.

    `fine` is the number of the match's fine that this penalty carries out.
    """

    side: Role
    kind: PenaltyKind
    cards: int | None = None
    points: int | None = None
    note: str = ""
    fine: int | None = None


class _Entry(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, tag_field=TAG):
    pass


class Deal(_Entry, frozen=True, tag="points"):
    points: int
    bottom: int = 0
    capture: str | None = None
    hook: Jack | None = None
    penalties: tuple[Penalty, ...] = ()


class Award(_Entry, frozen=True, tag="award"):
    award: Role
    reason: AwardReason | None = None
    penalties: tuple[Penalty, ...] = ()


class Void(_Entry, frozen=True, tag="void"):
    void: bool
    reason: str = ""
    penalties: tuple[Penalty, ...] = ()


class Disqualification(_Entry, frozen=True, tag="disqualify"):
    disqualify: Side
    reason: str = ""
    approved_by: str = ""
    stays: bool = False


class Adjustment(_Entry, frozen=True, tag="adjust"):
    adjust: Side
    levels: int
    reason: str = ""


Entry = Deal | Award | Void | Disqualification | Adjustment


class Result(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A result as signed: two final levels (in another game, `scores`), or the side that did not come."""

    levels: tuple[str, str] | None = None
    winner: Side | None = None
    forfeit: Forfeit | None = None
    decided_by: Decider | None = None
    scores: tuple[int, int] | None = None


def penalties_of(entry: Entry) -> tuple[Penalty, ...]:
    return entry.penalties if isinstance(entry, Deal | Award | Void) else ()


def needs_dealer(entry: Entry) -> bool:
    return isinstance(entry, Deal | Award) or bool(penalties_of(entry))
