"""The settings of a round robin, and what a notice says of them."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal

from msgspec.structs import replace

from referee_app.formats.stage import CARRY, Stage, rounds_text
from referee_app.games.game import Game
from referee_app.language.i18n import Words, joined, text
from referee_app.play.rounds import Draw, Match, Round
from referee_app.tournament.measures import Measures
from referee_app.tournament.ranking import Ranking
from referee_app.tournament.records import UNCOUNTED
from referee_app.tournament.round_robin import fill_tiers, rounds_for
from referee_app.tournament.tiebreaks import ROUND_ROBIN_TIEBREAKS, Tiebreak
from referee_app.values import limits
from referee_app.values.settings import Setting

CYCLES = {1: text("Once"), 2: text("Twice"), 3: text("Three times"), 4: text("Four times")}


class RoundRobin(Stage, frozen=True, tag="round_robin", kw_only=True):
    """Every two in a group meet `cycles` times. With the `order` "any" it is a league."""

    TITLE: ClassVar[Words] = text("Round robin")
    DRAWN: ClassVar[bool] = True

    tiebreaks: tuple[Tiebreak, ...] = ROUND_ROBIN_TIEBREAKS
    groups: int = 1
    advance: int = 2
    fill: Literal["snake", "lot", "tiers"] = "snake"
    carry: bool = False
    leavers: Literal["count", "annul"] = "count"
    order: Literal["rounds", "any"] = "rounds"
    cycles: int = 1

    @property
    def is_league(self) -> bool:
        return self.order == "any"

    @property
    def carries(self) -> bool:
        return self.carry

    @property
    def tiered(self) -> bool:
        return self.fill == "tiers"

    @property
    def title(self) -> Words:
        if self.groups <= 1 and self.is_league:
            return text("League")
        if self.groups <= 1:
            return self.TITLE
        if self.tiered:
            return text("Placing groups")
        return text("Group stage")

    @property
    def from_each_group(self) -> int | None:
        if self.groups > 1:
            return self.advance
        return None

    def group_count(self, field_size: int) -> int:
        """Return how many groups there will really be, since each needs two competitors."""
        return max(1, min(self.groups, field_size // 2))

    def likely_rounds(self, field_size: int) -> tuple[int, int]:
        sizes = self._group_sizes(field_size)
        passed_on = sum(min(size, self.from_each_group or size) for size in sizes)
        return self.rounds_of_group(max(sizes)), passed_on

    def rounds_of_group(self, group_size: int) -> int:
        """Return how many rounds a group of this size takes by the Berger tables."""
        return self.cycles * rounds_for(group_size)

    def _group_sizes(self, field_size: int) -> list[int]:
        return [len(group) for group in fill_tiers(range(field_size), self.group_count(field_size))]

    def ranking(self, measures: Measures) -> Ranking:
        ranking = replace(super().ranking(measures), forfeits_meet=True)
        if self.is_league:
            return replace(ranking, uncounted=(*UNCOUNTED, "pending"))
        return ranking

    def offered_settings(self, game: Game) -> dict[str, Setting]:
        fills = {"snake": text("In snake order"), "lot": text("By a new draw"), "tiers": text("The best together")}
        leavers = {"count": text("Its results stand"), "annul": text("Its results are annulled")}
        orders = {"rounds": text("Round by round"), "any": text("In any order, as a league")}
        return {
            "order": Setting(text("Matches are played"), choices=orders, rare=True),
            "cycles": Setting(text("Each two meet"), 1, max(CYCLES), choices=CYCLES, rare=not self.is_league),
            "groups": Setting(text("Groups"), 1, 256),
            "fill": Setting(text("Groups are filled"), choices=fills, rare=True),
            "advance": Setting(text("From each group go on"), 1, limits.ROUNDS),
            "carry": CARRY,
            **super().offered_settings(game),
            "leavers": Setting(text("If one leaves before half-way"), choices=leavers, rare=True),
        }

    def idle_settings(self, game: Game, before: Stage | None, after: Stage | None) -> set[str]:
        idle = super().idle_settings(game, before, after)
        if self.is_league:
            idle |= {"minutes", "round_minutes"}
        if self.groups == 1:
            return idle | {"advance", "fill"}
        if after is None:
            return idle | {"advance"}
        if after.carries:
            # A smaller group brings byes to a stage that carries its points.
            return idle - {"bye_points"}
        return idle

    def doubts(self, field_size: int, followed: bool) -> dict[str, Words]:
        sizes = self._group_sizes(field_size)
        if len(sizes) < self.groups:
            why = text(
                "{groups} groups need at least {least}, and there are {n}.",
                groups=self.groups,
                least=2 * self.groups,
                n=field_size,
            )
            return {"groups": why}
        rounds = self.rounds_of_group(max(sizes))
        if rounds > limits.ROUNDS:
            return {"groups": text("This would take {n} rounds; the limit is {limit}.", n=rounds, limit=limits.ROUNDS)}
        if followed and self.groups > 1 and self.advance > min(sizes):
            return {"advance": text("The smallest group has only {n}.", n=min(sizes))}
        return {}

    def members_of(self, draw: Draw) -> Sequence[int]:
        if any(len(group) < 2 for group in draw.groups):
            return []
        return [number for group in draw.groups for number in group]

    def misfits(self, draw: Draw, rounds: Sequence[Round]) -> Iterator[tuple[int, Match]]:
        group_of = {number: index for index, group in enumerate(draw.groups) for number in group}
        for index, played in enumerate(rounds):
            for meeting in played.matches:
                first_group, second_group = map(group_of.get, meeting.entrants)
                if first_group is None or first_group != second_group:
                    yield index, meeting

    def _groups_text(self, field_size: int) -> Words:
        sizes = self._group_sizes(field_size)
        return text("{groups} groups of {size}", groups=len(sizes), size=joined(sorted(set(sizes)), "–"))

    def outline(self, field_size: int) -> Words:
        parts = [super().outline(field_size)]
        if self.group_count(field_size) > 1:
            parts.insert(0, self._groups_text(field_size))
        return joined(parts)

    def notice(self, field_size: int, followed: bool) -> Iterator[Words]:
        groups = self._groups_text(field_size)
        round_count, _ = self.likely_rounds(field_size)
        rounds = rounds_text(round_count)
        times = [text("once"), text("twice"), text("three times"), text("four times")][self.cycles - 1]
        if self.group_count(field_size) == 1:
            yield text("Each meets every other {times}, in {rounds}.", times=times, rounds=rounds)
        else:
            fillings = {
                "snake": text("There are {groups}, filled in snake order.", groups=groups),
                "lot": text("There are {groups}, filled by a new draw.", groups=groups),
                "tiers": text(
                    "There are {groups}: the best play in group A for the first places, and so on down.", groups=groups
                ),
            }
            yield fillings[self.fill]
            yield text("Each meets every other in its group {times}, in {rounds}.", times=times, rounds=rounds)
        if self.cycles > 1:
            yield text("The seats are swapped each time.")
        if self.is_league:
            yield text("Opponents agree their own times, and the matches may be played in any order.")
        if self.leavers == "annul":
            yield text(
                "Whoever leaves having played fewer than half of its matches ranks last, and its results are annulled."
            )

    def pairing_help(self) -> list[Words]:
        fillings = {
            "snake": text("Groups are filled in snake order by lot or seed, with units spread where possible."),
            "lot": text("Groups are filled by new lots, with units spread where possible."),
            "tiers": text("The first seeds go in the first group, and so on down. Places run through the groups."),
        }
        absence = text("A pair that is away forfeits.")
        if self.is_league:
            absence = text("All rounds are published at once. A match counts nothing until it has a result.")
        return [
            text("Every pair meets every other in its group, by the Berger tables. With an odd number, one sits out."),
            fillings[self.fill],
            absence,
        ]
