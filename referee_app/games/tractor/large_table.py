"""Tractor's rules at a table of more than four, where the hands are smaller and nobody has a fixed partner."""

from typing import Any

from msgspec.structs import asdict

from referee_app.cards.pack import PACK
from referee_app.cards.ruling import Dealt
from referee_app.games.tractor.rules import Rules
from referee_app.values import limits

LARGE_TABLES = range(5, limits.TABLE_SEATS + 1)
# These settings need two fixed sides, so a large table ignores them.
FOR_FIXED_SIDES = (
    "winning_lead",
    "equal_levels",
    "partner_overcalls",
    "nobody_declares",
    "warnings_to_lose",
    "warnings_counted",
)
_USUAL = Rules()


class LargeTableRules(Rules, frozen=True):
    """These are worked out for one table by `settings_at`, and are never stored."""

    players: int = 6

    @property
    def hand_size(self) -> int:
        return (len(PACK) * self.decks - self.bottom_size) // self.players

    @property
    def dealt(self) -> Dealt:
        return Dealt(self.decks, self.hand_size, self.players)


def settings_at(rules: Rules, players: int) -> dict[str, Any]:
    """Return the settings for a table of so many. Its bottom takes the cards that could not be dealt evenly."""
    left_over = (len(PACK) * rules.decks - rules.bottom_size) % players
    settings = asdict(rules) | {"players": players, "bottom_size": rules.bottom_size + left_over}
    for name in FOR_FIXED_SIDES:
        settings[name] = getattr(_USUAL, name)
    return settings
