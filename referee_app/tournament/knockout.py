"""A knock-out's tree: who is placed where, and who has got how far."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from referee_app.tournament.matching import assign

Slots = tuple[int | None, ...]


def depth_for(pairs: int) -> int:
    return max(1, (pairs - 1).bit_length())


def seed_order(depth: int) -> list[int]:
    """The standard tree from top to bottom, as seeds from 0: 1–8, 4–5, 3–6, 2–7."""
    order = [0, 1]
    for level in range(2, depth + 1):
        # Every other seed goes below its new opponent, which keeps the strongest at the outer ends.
        order = [seed for at, own in enumerate(order) for seed in (own, 2**level - 1 - own)[:: -1 if at % 2 else 1]]
    return order


def meeting_level(a: int, b: int) -> int:
    """The round, from 1, in which the holders of two slots would meet."""
    return (a ^ b).bit_length()


def place_seeds(seeds: Sequence[int], origins: Mapping[int, tuple[int, int]] | None = None) -> Slots:
    """The top seeds get the byes. With `origins` (place, group), pairs of one place change slots so that
    group-mates meet as late as possible."""
    depth = depth_for(len(seeds))
    slot_of = {seed: slot for slot, seed in enumerate(seed_order(depth))}
    slots: list[int | None] = [None] * 2**depth
    mates: dict[int, list[int]] = defaultdict(list)
    known = origins or {number: (index, index) for index, number in enumerate(seeds)}
    for _, same_place in groupby(enumerate(seeds), lambda item: known[item[1]][0]):
        tier = list(same_place)
        free = [slot_of[seed] for seed, _ in tier]
        # One early meeting outweighs any number of later ones, and those any amount of moving about.
        base, moving = len(seeds) + 1, len(tier) ** 3
        costs = [
            [
                moving * sum(base ** min(depth - meeting_level(slot, mate), 6) - 1 for mate in mates[known[number][1]])
                + (own - at) ** 2
                for at, slot in enumerate(free)
            ]
            for own, (_, number) in enumerate(tier)
        ]
        for (_, number), at in zip(tier, assign(costs), strict=True):
            slots[free[at]] = number
            mates[known[number][1]].append(free[at])
    return tuple(slots)


class Game(NamedTuple):
    """A match of the tree. `done` without a `winner` is a double forfeit."""

    level: int
    third_place: bool
    pairs: tuple[int, int]
    done: bool
    winner: int | None
    round: int
    table: int


@dataclass
class Tie:
    """One place in the tree. `due` are the two pairs that the results so far send here; None is nobody, or not
    `known` yet. `pairs` are those who actually sit here, which differs if a correction came after the match."""

    level: int
    index: int
    due: tuple[int | None, int | None]
    known: bool
    third_place: bool = False
    games: list[Game] = field(default_factory=list)
    pairs: tuple[int | None, int | None] = (None, None)
    decided: bool = False
    winner: int | None = None

    @property
    def loser(self) -> int | None:
        return next((number for number in self.pairs if number != self.winner), None) if self.winner else None

    @property
    def astray(self) -> bool:
        return bool(self.games) and self.known and self.pairs != self.due

    @property
    def unpaired(self) -> bool:
        """It needs a game that is in no round yet."""
        return self.known and not self.decided and all(game.done for game in self.games)

    def wins(self, number: int | None) -> int:
        return sum(game.winner == number for game in self.games if game.winner)


class Tree:
    def __init__(self, slots: Slots, games: Iterable[Game], best_of: int, third_place: bool) -> None:
        self.slots, self.best_of = slots, best_of
        self.depth = depth_for(len(slots))
        self.slot_of = {number: slot for slot, number in enumerate(slots) if number}
        self._games: dict[tuple[int, int, bool], list[Game]] = defaultdict(list)
        for game in games:
            self._games[game.level, self.slot_of[game.pairs[0]] >> game.level, game.third_place].append(game)
        self.levels: list[list[Tie]] = []
        arriving = [(number, True) for number in slots]
        for level in range(1, self.depth + 1):
            ties = [self._tie(level, at // 2, arriving[at], arriving[at + 1]) for at in range(0, len(arriving), 2)]
            self.levels.append(ties)
            arriving = [(tie.winner, tie.decided) for tie in ties]
        self.final = self.levels[-1][0]
        self.third: Tie | None = None
        if third_place and len(self.slot_of) > 3:
            upper, lower = ((tie.loser, tie.decided) for tie in self.levels[-2])
            self.third = self._tie(self.depth, 0, upper, lower, third_place=True)

    def _tie(
        self,
        level: int,
        index: int,
        upper: tuple[int | None, bool],
        lower: tuple[int | None, bool],
        third_place: bool = False,
    ) -> Tie:
        tie = Tie(
            level,
            index,
            (upper[0], lower[0]),
            upper[1] and lower[1],
            third_place,
            self._games[level, index, third_place],
        )
        tie.pairs = tie.due
        if tie.games:
            first, second = sorted(tie.games[0].pairs, key=self.slot_of.__getitem__)
            tie.pairs = first, second
            tie.winner = next((number for number in tie.pairs if 2 * tie.wins(number) > self.best_of), None)
            tie.decided = tie.winner is not None or any(game.done and game.winner is None for game in tie.games)
        elif tie.known and None in tie.due:
            tie.decided, tie.winner = True, tie.due[0] or tie.due[1]
        return tie

    def ties_at(self, level: int) -> list[Tie]:
        return self.levels[level - 1] + ([self.third] if self.third and level == self.depth else [])

    @property
    def open_level(self) -> int | None:
        """The level to play next, or that is being played; None once all is decided.

        It goes back only where a correction has left a best of three without its deciding game.
        """
        begun = max((level for (level, _, _), games in self._games.items() if games), default=1)
        waiting = (
            level
            for level in range(1, self.depth + 1)
            if any(tie.unpaired or (level >= begun and not tie.decided) for tie in self.ties_at(level))
        )
        return next(waiting, None)

    def feeders(self, tie: Tie) -> list[Tie]:
        return self.levels[tie.level - 2][2 * tie.index : 2 * tie.index + 2] if tie.level > 1 else []

    def needless(self, tie: Tie) -> list[Game]:
        """Games without a result that come after the deciding one, or before it is known who should play."""
        if any(feeder.unpaired or (not feeder.known and self.needless(feeder)) for feeder in self.feeders(tie)):
            return [game for game in tie.games if not game.done]
        for count in range(1, len(tie.games)):
            if any(
                2 * sum(game.winner == number for game in tie.games[:count]) > self.best_of
                for number in tie.pairs
                if number
            ):
                return [game for game in tie.games[count:] if not game.done]
        return []

    @property
    def rounds_left(self) -> int:
        """At most, beyond those that are paired."""
        if (level := self.open_level) is None:
            return 0
        paired = min(len(tie.games) for tie in self.ties_at(level) if not tie.decided)
        return max(0, self.best_of - paired) + (self.depth - level) * self.best_of

    def progress(self) -> dict[int, int]:
        """How far each pair has got; higher is better, and equal is the same round."""
        reached = dict.fromkeys(self.slot_of, 0)
        for tie in (tie for ties in self.levels for tie in ties):
            # A pair still in play is ahead of those beaten in its round.
            reached |= {number: 3 * tie.level + 2 * (not tie.decided) for number in tie.pairs if number}
        if self.third:
            reached |= {number: 3 * self.depth - 2 for number in self.third.pairs if number}
        for last in (self.final, self.third):
            if last and last.winner:
                reached[last.winner] += 1
        return reached
