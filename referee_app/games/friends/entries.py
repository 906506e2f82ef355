"""What a referee records in finding friends. Players count from 1 in playing order.

A deal is Tractor's, with the `friends` who joined its dealer. Only the first deal names its `dealer`, because every
later one follows from the deal before.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from referee_app.games.game import TAG, Entry
from referee_app.games.tractor.entries import Award, Deal, Void


class FriendsDeal(Deal, frozen=True, kw_only=True, tag="friends"):
    friends: tuple[int, ...]
    dealer: int | None = None


class FriendsAward(Award, frozen=True, kw_only=True, tag="friends_award"):
    friends: tuple[int, ...] = ()
    dealer: int | None = None


class FriendsVoid(Void, frozen=True, kw_only=True, tag="friends_void"):
    friends: tuple[int, ...] = ()
    dealer: int | None = None


class PlayerAdjustment(Entry, frozen=True, tag="friends_adjust"):
    """The referee moves one player up or down by some `levels`."""

    adjust: int
    levels: int
    reason: str = ""


AnyDeal = FriendsDeal | FriendsAward | FriendsVoid
FriendsEntry = AnyDeal | PlayerAdjustment


def first_dealer(entries: Iterable[FriendsEntry]) -> int | None:
    for entry in entries:
        if isinstance(entry, AnyDeal) and entry.dealer is not None:
            return entry.dealer
    return None


def dealt_first_by(entries: Sequence[FriendsEntry], dealer: int | None) -> tuple[FriendsEntry, ...]:
    """Return the entries with that dealer named in the first deal, and in no other."""
    named: list[FriendsEntry] = []
    for entry in entries:
        if isinstance(entry, AnyDeal):
            entry = replace(entry, dealer=dealer)
            dealer = None
        named.append(entry)
    return tuple(named)


def tag_by_keys(entry: dict[str, Any]) -> None:
    """Give an entry of the public JSON the tag of its kind, which its keys tell as they do in Tractor."""
    for key in ("award", "void", "adjust"):
        if key in entry:
            entry[TAG] = f"friends_{key}"
