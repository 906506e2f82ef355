"""Pairing a round robin's rounds by the Berger tables."""

from collections.abc import Iterator, Sequence

from referee_app.formats.groups.pairing import GroupPairing
from referee_app.formats.roles.pairing import FreePlace
from referee_app.formats.round_robin.late import (
    catching_up,
    places_in_a_league,
    places_of_sit_outs,
    places_with_more_matches,
)
from referee_app.formats.round_robin.settings import RoundRobin
from referee_app.play.rounds import Draw, Match, Round
from referee_app.tournament.round_robin import berger


class RoundRobinPairing(GroupPairing):
    """Every round follows from the draw, whatever the results. All groups start together."""

    settings: RoundRobin

    # The rounds

    def count_rounds(self) -> int:
        longest_group = max((self._rounds_of(group) for group in range(len(self.stage.groups))), default=0)
        return max(1, len(self.stage.rounds), longest_group)

    def _rounds_of(self, group: int) -> int:
        """Return how many of the stage's rounds it takes until this group has played all its matches."""
        members = self.stage.groups[group]
        if group in self.stage.draw.catching_up:
            return len(self.stage.rounds) + len(catching_up(self.stage, members))
        return self.settings.rounds_of_group(len(members))

    def next_round(self) -> Round:
        return self.round_at(len(self.stage.rounds))

    def round_at(self, index: int) -> Round:
        matches = []
        resting = []
        for group, members in enumerate(self.stage.groups):
            meetings = self._meetings_of(group, index)
            playing = {number for sides in meetings for number in sides}
            matches += [Match(0, sides) for sides in meetings]
            resting += [number for number in members if number not in playing]
        return Round(byes=tuple(resting), matches=tuple(matches))

    def _meetings_of(self, group: int, index: int) -> list[tuple[int, int]]:
        """Return one group's meetings in a round that is not yet published."""
        if index >= self._rounds_of(group):
            return []
        members = self.stage.groups[group]
        if group in self.stage.draw.catching_up:
            return catching_up(self.stage, members)[index - len(self.stage.rounds)]
        meetings, _ = berger(members, index)
        return meetings

    # What the referee may still change

    def fixed_settings(self) -> set[str]:
        if self.stage.rounds:
            return {*super().fixed_settings(), "order", "cycles"}
        return set()

    def free_places(self, number: int) -> Iterator[FreePlace]:
        return places_of_sit_outs(self.stage, number)

    def added_places(self, number: int) -> Iterator[FreePlace]:
        if self.settings.is_league:
            return places_in_a_league(self.stage, number)
        return places_with_more_matches(self.stage, number)

    # JSON that was written by hand

    def _draw_of(self, rounds: Sequence[Round]) -> Draw:
        """Return the groups that the lots give, if the matches fit them. Otherwise matches link a group together."""
        meetings = [set(match.entrants) for played in rounds for match in played.matches]
        if all(self._is_within_a_group(both) for both in meetings):
            return self.stage.draw
        if self.stage.grouped:
            groups = _linked(meetings)
        else:
            groups = [self.stage.members.union(*meetings)]
        order = self.stage.qualifying.earlier_order
        in_order = [tuple(sorted(group, key=lambda number: order[number])) for group in groups]
        return Draw(groups=tuple(sorted(in_order, key=lambda group: order[group[0]])))

    def _is_within_a_group(self, competitors: set[int]) -> bool:
        return any(competitors.issubset(group) for group in self.stage.groups)


def _linked(meetings: Sequence[set[int]]) -> list[set[int]]:
    """Return the sets of competitors that a chain of meetings joins."""
    groups: list[set[int]] = []
    for both in meetings:
        touched = [group for group in groups if group & both]
        groups = [group for group in groups if group not in touched]
        groups.append(both.union(*touched))
    return groups
