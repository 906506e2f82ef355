"""These checks refuse entries of finding friends that cannot be."""

from collections.abc import Sequence

from referee_app.games.friends.entries import AnyDeal, FriendsEntry, FriendsVoid, PlayerAdjustment
from referee_app.games.friends.sheet import FriendsRules, fold
from referee_app.games.seats import check_player
from referee_app.games.tractor import checks as tractor
from referee_app.language.i18n import Words, counted, text
from referee_app.language.refusal import Refusal
from referee_app.values.limits import check_range, check_reason


def check_entry(rules: FriendsRules, entry: FriendsEntry) -> None:
    if isinstance(entry, PlayerAdjustment):
        check_player(entry.adjust, rules.players, "adjust")
        check_range(entry.levels, -99, 99, text("The number of levels"), "levels")
        check_reason(entry.reason)
        return
    if entry.dealer is not None:
        check_player(entry.dealer, rules.players, "dealer")
    for index, friend in enumerate(entry.friends):
        check_player(friend, rules.players, "friends")
        # The dealer of a later deal is known only from the whole sheet, which `check_sheet` looks at.
        check_friend(rules, entry.dealer, entry.friends[:index], friend, text("Player {number}", number=friend))
    tractor.check_entry(rules, entry)


def check_friend(rules: FriendsRules, dealer: int | None, earlier: Sequence[int], friend: int, name: Words) -> None:
    """Refuse a friend who cannot join the dealer and the `earlier` friends."""
    if friend == dealer:
        raise Refusal(text("{name} is the dealer, and so cannot be a friend.", name=name), "friends")
    if friend in earlier:
        why = text("{name} is a friend already. Whoever plays two called cards counts once.", name=name)
        raise Refusal(why, "friends")
    if len(earlier) >= rules.most_friends:
        why = counted(
            "At a table of {players}, the dealer has {n} friend at most.",
            "At a table of {players}, the dealer has {n} friends at most.",
            rules.most_friends,
            players=rules.players,
        )
        raise Refusal(why, "friends")


def check_sheet(rules: FriendsRules, entries: Sequence[FriendsEntry]) -> None:
    """Refuse a sheet that does not name its first dealer just once, or on which a dealer is among the friends."""
    dealer_is_named = False
    for number, row in enumerate(fold(rules, entries).rows, 1):
        entry = row.entry
        if not isinstance(entry, AnyDeal):
            continue
        if entry.dealer is not None:
            if dealer_is_named:
                why = text("Entry {number} names a dealer, but only the first deal does.", number=number)
                raise Refusal(why, "dealer")
            dealer_is_named = True
        if not dealer_is_named and not isinstance(entry, FriendsVoid):
            raise Refusal(text("Deals cannot be scored without the first dealer."), "dealer")
        if row.counts and row.before.dealer in entry.friends:
            why = text(
                "Player {player} would deal entry {number}, so cannot be a friend in it. Mend that entry first.",
                player=row.before.dealer,
                number=number,
            )
            raise Refusal(why, "friends")
