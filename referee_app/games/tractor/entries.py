"""The facts that a referee records about a match. Nothing here is derived."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from referee_app.games.game import Entry
from referee_app.games.seats import SEATS_OF, Role, Seat, Side

PenaltyKind = Literal["throw", "misplay", "conduct"]
AwardReason = Literal["wrong_bottom", "wrong_dealer", "concealment", "wrong_hand", "other"]
Jack = Literal["trump_jack", "other_jack"]


class Penalty(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A penalty in one deal, on the offending `side`.

    Throws and misplays have `cards`; conduct has `points`, which are 0 for a warning. `fine` is the number of the
    match's fine that this penalty carries out.
    """

    side: Role
    kind: PenaltyKind
    cards: int | None = None
    points: int | None = None
    note: str = ""
    fine: int | None = None


class Deal(Entry, frozen=True, tag="points"):
    """A deal as played. `points` are the attackers', and `capture` is the form with which they took the bottom."""

    points: int
    bottom: int = 0
    capture: str | None = None
    hook: Jack | None = None
    penalties: tuple[Penalty, ...] = ()


class Award(Entry, frozen=True, tag="award"):
    """A deal that the referee gives to the declarers or the attackers. The `note` is in the referee's own words."""

    award: Role
    reason: AwardReason | None = None
    penalties: tuple[Penalty, ...] = ()
    note: str = ""


class Void(Entry, frozen=True, tag="void"):
    """A deal that is dealt again. If it was `undeclared`, the rules may pass it to the other side."""

    void: bool
    reason: str = ""
    penalties: tuple[Penalty, ...] = ()
    undeclared: bool = False


class Disqualification(Entry, frozen=True, tag="disqualify"):
    """A side loses the match. Unless it `stays`, it also leaves the event.

    Where single players make the side, it may be that `only` the one in that seat leaves.
    """

    disqualify: Side
    reason: str = ""
    approved_by: str = ""
    stays: bool = False
    only: Seat | None = None

    @property
    def leaving(self) -> tuple[Seat, ...]:
        """The seats of those who leave the event."""
        if self.stays:
            return ()
        if self.only:
            return (self.only,)
        return SEATS_OF[self.disqualify]


class Adjustment(Entry, frozen=True, tag="adjust"):
    """The referee moves a side up or down by some `levels`."""

    adjust: Side
    levels: int
    reason: str = ""


# What a referee enters that is no deal as played.
Intervention = Void | Award | Disqualification | Adjustment
TractorEntry = Deal | Intervention


def penalties_of(entry: TractorEntry) -> tuple[Penalty, ...]:
    if isinstance(entry, Deal | Award | Void):
        return entry.penalties
    return ()


def without_reason(entry: TractorEntry) -> TractorEntry:
    """Return the entry with its effect, but without the referee's reasons and notes."""
    penalties = penalties_of(entry)
    if penalties:
        entry = replace(entry, penalties=tuple(replace(penalty, note="") for penalty in penalties))
    match entry:
        case Deal():
            return entry
        case Award():
            return replace(entry, reason=None, note="")
        case Void() | Adjustment():
            return replace(entry, reason="")
        case Disqualification():
            return replace(entry, reason="", approved_by="")


def needs_dealer(entry: TractorEntry) -> bool:
    """Say whether the entry speaks of declarers or attackers, and so means nothing until the dealer is known."""
    return isinstance(entry, Deal | Award) or bool(penalties_of(entry))
