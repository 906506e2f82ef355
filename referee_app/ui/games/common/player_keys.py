"""One key for each player at a table of up to twelve, all of them on the number pad."""

# Each player's keys, of which the first is shown. After 0 come the two keys that follow it on the top row.
_KEYS = (*"1234567890", "−-A", "+=B")


def key_of(player: int) -> str:
    return _KEYS[player - 1][0]


def player_with_key(key: str, seats: int) -> int | None:
    """Return the player whom this key picks at a table of so many, or None if it picks nobody there."""
    for player, keys in enumerate(_KEYS[:seats], 1):
        if len(key) == 1 and key in keys:
            return player
    return None
