"""The scoring of finding friends: a match is played through entry by entry, as in Tractor.

Nothing here raises for entries that have passed the checks. An entry that cannot count is marked so.
"""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from referee_app.games.friends.entries import (
    AnyDeal,
    FriendsAward,
    FriendsDeal,
    FriendsEntry,
    FriendsVoid,
    PlayerAdjustment,
    first_dealer,
)
from referee_app.games.seats import Role
from referee_app.games.tractor.large_table import LargeTableRules
from referee_app.games.tractor.rules import HOOK_LEVEL, Rules
from referee_app.games.tractor.sheet import Drop, Ending, after_losing, attackers_total, step_reached


class FriendsRules(LargeTableRules, frozen=True):
    """The rules as one table of finding friends plays them."""

    short_side_bonus: bool = True

    @property
    def most_friends(self) -> int:
        """A full side is half the table, rounded down, and the dealer is one of it."""
        return self.players // 2 - 1


class Position(Struct, frozen=True):
    """Where a match stands between two entries. `steps` are each player's on the ladder, in playing order."""

    dealer: int | None
    steps: tuple[int, ...]
    deals: int = 0
    ending: Ending | None = None

    def step_of(self, player: int) -> int:
        return self.steps[player - 1]

    @property
    def step_in_play(self) -> int:
        """A deal is played at its dealer's level."""
        if self.dealer is None:
            return 0
        return self.step_of(self.dealer)

    def level_in_play(self, rules: Rules) -> str:
        return rules.ladder[min(self.step_in_play, len(rules.ladder) - 1)]

    def may_hook(self, rules: Rules) -> bool:
        """Say whether the attackers could hook the dealer by capturing the next deal's bottom."""
        return bool(rules.hook) and not self.ending and self.level_in_play(rules) == HOOK_LEVEL


class ScoredEntry(Struct, frozen=True):
    """An entry, with what it did to the match.

    The players in `winners` earned the `rise`, which includes any `bonus` for a short side. A must-play level cut it
    short for those who are `held`. `drop` is the rule that sent the dealer down.
    """

    entry: FriendsEntry
    before: Position
    after: Position
    counts: bool = True
    total: int | None = None
    winner: Role | None = None
    winners: tuple[int, ...] = ()
    rise: int = 0
    bonus: bool = False
    held: tuple[int, ...] = ()
    drop: Drop | None = None

    def players_in(self, role: Role) -> tuple[int, ...]:
        """Return who had that role in this deal. Nobody had one if it is no deal, or its dealer is not known."""
        if self.before.dealer is None or not isinstance(self.entry, AnyDeal):
            return ()
        declarers = (self.before.dealer, *self.entry.friends)
        if role == "declarers":
            return declarers
        return tuple(player for player in range(1, len(self.before.steps) + 1) if player not in declarers)


class FriendsSheet(Struct, frozen=True):
    rows: tuple[ScoredEntry, ...]
    position: Position

    @property
    def figures(self) -> tuple[int, ...]:
        return self.position.steps

    @property
    def deals(self) -> int:
        return self.position.deals

    @property
    def ended(self) -> bool:
        return self.position.ending is not None


def fold(rules: FriendsRules, entries: Sequence[FriendsEntry]) -> FriendsSheet:
    """Play all of a match's entries from the start."""
    position = Position(first_dealer(entries), (0,) * rules.players)
    rows = []
    for entry in entries:
        row = play(rules, position, entry)
        rows.append(row)
        position = row.after
    return FriendsSheet(tuple(rows), position)


def play(rules: FriendsRules, before: Position, entry: FriendsEntry) -> ScoredEntry:
    """Return what one entry does to a match that stands at `before`."""
    if isinstance(entry, PlayerAdjustment):
        return _adjust(rules, before, entry)
    if isinstance(entry, FriendsVoid):
        return ScoredEntry(entry, before, before, counts=not before.ending)
    if before.dealer is None or before.ending:
        return ScoredEntry(entry, before, before, counts=False)
    return _deal(rules, before, before.dealer, entry)


def _deal(rules: FriendsRules, before: Position, dealer: int, entry: FriendsDeal | FriendsAward) -> ScoredEntry:
    row = _verdict(rules, before, entry)
    steps = list(before.steps)
    held = []
    for player in row.winners:
        start = before.step_of(player)
        earned = min(start + row.rise, len(rules.ladder))
        steps[player - 1] = step_reached(rules, start, earned, may_leave=player == dealer)
        if steps[player - 1] < earned:
            held.append(player)
    drop = None
    if row.winner == "attackers":
        steps[dealer - 1], drop = after_losing(rules, before.step_of(dealer), entry)

    deals = before.deals + 1
    ending: Ending | None = None
    if len(rules.ladder) in steps:
        ending = "passed"
    elif deals == rules.max_deals:
        ending = "max_deals"
    after = Position(_next_dealer(dealer, row.winners), tuple(steps), deals, ending)
    return replace(row, after=after, held=tuple(held), drop=drop)


def _verdict(rules: FriendsRules, before: Position, entry: FriendsDeal | FriendsAward) -> ScoredEntry:
    """Return who won the deal and what they earned, with nobody moved yet."""
    total = None
    bonus = False
    if isinstance(entry, FriendsDeal):
        total = attackers_total(rules, entry)
        winner, rise = rules.verdict(total)
        bonus = rules.short_side_bonus and winner == "declarers" and len(entry.friends) < rules.most_friends
    else:
        # An awarded deal is the smallest ordinary win, so it has no bonus.
        winner = entry.award
        rise = rules.awarded_rise(winner)
    if bonus:
        rise += 1
    row = ScoredEntry(entry, before, before, total=total, winner=winner, rise=rise, bonus=bonus)
    return replace(row, winners=row.players_in(winner))


def _next_dealer(dealer: int, winners: Collection[int]) -> int:
    """Return the next of the winners round the table. A dealer who won alone deals again."""
    later = [player for player in winners if player > dealer]
    return min(later or winners)


def _adjust(rules: FriendsRules, before: Position, entry: PlayerAdjustment) -> ScoredEntry:
    """Move a player within the ladder. Only play takes one past the last level, who then stays there."""
    step = before.step_of(entry.adjust)
    if step == len(rules.ladder):
        return ScoredEntry(entry, before, before, counts=False)
    steps = list(before.steps)
    steps[entry.adjust - 1] = max(0, min(step + entry.levels, len(rules.ladder) - 1))
    return ScoredEntry(entry, before, replace(before, steps=tuple(steps)))
