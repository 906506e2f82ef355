"""How many games the pairings of a knock-out have, and how many rounds those take."""

from typing import NamedTuple


class Series(NamedTuple):
    """These are the knock-out's settings of the same names, for a field of `field_size`.

    A tree round is known here by `can_win`, which is how many can still win the knock-out when it begins.
    """

    best_of: int
    best_of_from: int | None
    placing_best_of: int | None
    one_sitting: bool
    last_place: int
    field_size: int

    def games(self, can_win: int, place: int = 1) -> int:
        """Return what a pairing for that place is the best of."""
        if place > 1 and self.placing_best_of:
            return self.placing_best_of
        if self.best_of_from and can_win > self.best_of_from:
            return 1
        return self.best_of

    def rounds(self, can_win: int, place: int = 1) -> int:
        """Return how many rounds a pairing for that place takes at most."""
        if self.one_sitting:
            return 1
        return self.games(can_win, place)

    def most_games(self, can_win: int) -> int:
        """Return the games of the longest pairing in a tree round, which may be a placing match."""
        losers_play_on = 2 * can_win <= self.last_place and self.field_size >= can_win + 2
        if losers_play_on:
            return max(self.games(can_win), self.games(can_win, place=can_win + 1))
        return self.games(can_win)

    def most_rounds(self, can_win: int) -> int:
        """Return how many rounds a tree round takes at most."""
        if self.one_sitting:
            return 1
        return self.most_games(can_win)
