"""The settings of a round robin, and what a notice says of them."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from msgspec.structs import replace

from referee_app.formats.groups.settings import GROUP_SETTINGS, GroupStage
from referee_app.formats.stage import CARRY, Stage, rounds_text
from referee_app.games.game import Game
from referee_app.language.i18n import Words, text, text_in
from referee_app.tournament.measures import Measures
from referee_app.tournament.ranking import Ranking
from referee_app.tournament.records import UNCOUNTED
from referee_app.tournament.round_robin import rounds_for
from referee_app.tournament.tiebreaks import ROUND_ROBIN_TIEBREAKS, Tiebreak
from referee_app.values import limits
from referee_app.values.settings import Setting

CYCLES = {1: text("Once"), 2: text("Twice"), 3: text("Three times"), 4: text("Four times")}
# The same, as a notice says it within a sentence.
_TIMES = {
    1: text_in("round robin", "once"),
    2: text_in("round robin", "twice"),
    3: text_in("round robin", "three times"),
    4: text_in("round robin", "four times"),
}


class RoundRobin(GroupStage, frozen=True, tag="round_robin", kw_only=True):
    """Every two in a group meet `cycles` times. With the `order` "any" it is a league."""

    TITLE: ClassVar[Words] = text("Round robin")
    DRAWN: ClassVar[bool] = True

    tiebreaks: tuple[Tiebreak, ...] = ROUND_ROBIN_TIEBREAKS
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
    def title(self) -> Words:
        if self.groups <= 1 and self.is_league:
            return text("League")
        if self.groups <= 1:
            return self.TITLE
        if self.tiered:
            return text("Placing groups")
        return text("Group stage")

    def likely_rounds(self, field_size: int) -> tuple[int, int]:
        return self.rounds_of_group(max(self.group_sizes(field_size))), self.passed_on(field_size)

    def rounds_of_group(self, group_size: int) -> int:
        """Return how many rounds a group of this size takes by the Berger tables."""
        return self.cycles * rounds_for(group_size)

    def ranking(self, measures: Measures) -> Ranking:
        ranking = replace(super().ranking(measures), forfeits_meet=True)
        if self.is_league:
            return replace(ranking, uncounted=(*UNCOUNTED, "pending"))
        return ranking

    def offered_settings(self, game: Game) -> dict[str, Setting]:
        leavers = {"count": text("Its results stand"), "annul": text("Its results are annulled")}
        orders = {"rounds": text("Round by round"), "any": text("In any order, as a league")}
        return {
            "order": Setting(text("Matches are played"), choices=orders, rare=True),
            "cycles": Setting(text("Each two meet"), 1, max(CYCLES), choices=CYCLES, rare=not self.is_league),
            **GROUP_SETTINGS,
            "carry": CARRY,
            **super().offered_settings(game),
            "leavers": Setting(text("If one leaves before half-way"), choices=leavers, rare=True),
        }

    def idle_settings(self, game: Game, before: Stage | None, after: Stage | None) -> set[str]:
        idle = super().idle_settings(game, before, after)
        if self.is_league:
            idle |= {"minutes", "round_minutes"}
        if self.groups > 1 and after and after.carries:
            # A smaller group brings byes to a stage that carries its points.
            return idle - {"bye_points"}
        return idle

    def doubts(self, field_size: int, followed: bool) -> dict[str, Words]:
        doubts = super().doubts(field_size, followed)
        rounds, _ = self.likely_rounds(field_size)
        if rounds > limits.ROUNDS and "groups" not in doubts:
            return {"groups": text("This would take {n} rounds; the limit is {limit}.", n=rounds, limit=limits.ROUNDS)}
        return doubts

    def notice(self, field_size: int, followed: bool) -> Iterator[Words]:
        round_count, _ = self.likely_rounds(field_size)
        rounds = rounds_text(round_count)
        times = _TIMES[self.cycles]
        if self.group_count(field_size) == 1:
            yield text("Each meets every other {times}, in {rounds}.", times=times, rounds=rounds)
        else:
            yield self.groups_notice(field_size)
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
        absence = text("A pair that is away forfeits.")
        if self.is_league:
            absence = text("All rounds are published at once. A match counts nothing until it has a result.")
        return [
            text("Every pair meets every other in its group, by the Berger tables. With an odd number, one sits out."),
            self.filling_help(),
            absence,
        ]
