"""The settings of a stage that may be split into groups, and what a notice says of them."""

from collections.abc import Iterator, Sequence
from typing import Literal

from referee_app.formats.stage import Stage
from referee_app.games.game import Game
from referee_app.language.i18n import Words, joined, text
from referee_app.play.rounds import Draw, Match, Round
from referee_app.tournament.round_robin import fill_tiers
from referee_app.values import limits
from referee_app.values.settings import Setting

_FILLS = {"snake": text("In snake order"), "lot": text("By a new draw"), "tiers": text("The best together")}
GROUP_SETTINGS = {
    "groups": Setting(text("Groups"), 1, 256),
    "fill": Setting(text("Groups are filled"), choices=_FILLS, rare=True),
    "advance": Setting(text("From each group go on"), 1, limits.ROUNDS),
}


class GroupStage(Stage, frozen=True, kw_only=True):
    """A stage whose competitors meet, and are ranked, only within their own group."""

    groups: int = 1
    advance: int = 2
    fill: Literal["snake", "lot", "tiers"] = "snake"

    @property
    def draws_groups(self) -> bool:
        """Whether its draw lists groups. A Swiss that is not split has none."""
        return self.DRAWN or self.groups > 1

    def selects(self, earlier: Sequence[Stage]) -> bool:
        return self.draws_groups or super().selects(earlier)

    @property
    def tiered(self) -> bool:
        return self.fill == "tiers"

    @property
    def from_each_group(self) -> int | None:
        if self.groups > 1:
            return self.advance
        return None

    def group_count(self, field_size: int) -> int:
        """Return how many groups there will really be, since each needs two competitors."""
        return max(1, min(self.groups, field_size // 2))

    def group_sizes(self, field_size: int) -> list[int]:
        return [len(group) for group in fill_tiers(range(field_size), self.group_count(field_size))]

    def passed_on(self, field_size: int) -> int:
        """Return how many of so many competitors go on from all the groups together."""
        return sum(min(size, self.from_each_group or size) for size in self.group_sizes(field_size))

    def idle_settings(self, game: Game, before: Stage | None, after: Stage | None) -> set[str]:
        idle = super().idle_settings(game, before, after)
        if self.groups == 1:
            return idle | {"advance", "fill"}
        if after is None:
            return idle | {"advance"}
        return idle

    def doubts(self, field_size: int, followed: bool) -> dict[str, Words]:
        sizes = self.group_sizes(field_size)
        if len(sizes) < self.groups:
            why = text(
                "{groups} groups need at least {least}, and there are {n}.",
                groups=self.groups,
                least=2 * self.groups,
                n=field_size,
            )
            return {"groups": why}
        if followed and self.groups > 1 and self.advance > min(sizes):
            return {"advance": text("The smallest group has only {n}.", n=min(sizes))}
        return {}

    def members_of(self, draw: Draw) -> Sequence[int]:
        if not self.draws_groups:
            return super().members_of(draw)
        if any(len(group) < 2 for group in draw.groups):
            return []
        return [number for group in draw.groups for number in group]

    def misfits(self, draw: Draw, rounds: Sequence[Round]) -> Iterator[tuple[int, Match]]:
        if not self.draws_groups:
            return
        group_of = {number: index for index, group in enumerate(draw.groups) for number in group}
        for index, played in enumerate(rounds):
            for meeting in played.matches:
                first_group, second_group = map(group_of.get, meeting.entrants)
                if first_group is None or first_group != second_group:
                    yield index, meeting

    def _groups_text(self, field_size: int) -> Words:
        sizes = self.group_sizes(field_size)
        return text("{groups} groups of {size}", groups=len(sizes), size=joined(sorted(set(sizes)), "–"))

    def outline(self, field_size: int) -> Words:
        rounds = super().outline(field_size)
        if self.group_count(field_size) == 1:
            return rounds
        return joined([self._groups_text(field_size), rounds])

    def groups_notice(self, field_size: int) -> Words:
        """Return a notice's sentence on how many groups there are, and how they are filled."""
        groups = self._groups_text(field_size)
        fillings = {
            "snake": text("There are {groups}, filled in snake order.", groups=groups),
            "lot": text("There are {groups}, filled by a new draw.", groups=groups),
            "tiers": text(
                "There are {groups}: the best play in group A for the first places, and so on down.", groups=groups
            ),
        }
        return fillings[self.fill]

    def filling_help(self) -> Words:
        """Tell the referee how the groups are filled."""
        fillings = {
            "snake": text("Groups are filled in snake order by lot or seed, with units spread where possible."),
            "lot": text("Groups are filled by new lots, with units spread where possible."),
            "tiers": text("The first seeds go in the first group, and so on down. Places run through the groups."),
        }
        return fillings[self.fill]
