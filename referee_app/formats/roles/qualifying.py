"""Who goes on: whom a stage takes from the one before it, and whom it offers to the one after it."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from referee_app.formats.roles.ranking import Ties, ties_within_groups
from referee_app.formats.roles.role import Role


class Offer(NamedTuple):
    """The competitors that a stage offers, in order. The next takes `usual_size` of them unless it sets a size."""

    ties: Ties
    usual_size: int

    @property
    def numbers(self) -> list[int]:
        return [row.number for tied in self.ties for row in tied]


class StageQualifying(Role):
    """Two stages join here: the earlier one `passes_on` its order, and the later one cuts that to its `entering`.

    All of it follows the standings as they are now. Who really is in a stage that has begun is in its draw.
    """

    # Into the next stage

    def passes_on(self, available: Callable[[int], bool]) -> Offer:
        """Offer the next stage those who are `available` to it. From groups, the best of each come first."""
        ranking = self.stage.ranking
        rows = [row for row in ranking.standings() if available(row.number)]
        advance = self.settings.from_each_group
        if advance is None:
            return Offer(ties_within_groups(rows), len(rows))
        # Whoever is not available gives up its place, and the rest of its group move up.
        group_places = ranking.group_places([row.number for row in rows])
        places = {number: place for number, (place, _) in group_places.items()}
        best = [row for row in rows if places[row.number] <= advance]
        rest = [row for row in rows if places[row.number] > advance]
        in_order = ranking.by_merit(best, places) + ranking.by_merit(rest, places)
        return Offer(ranking.as_decided(in_order), len(best))

    def ties_to_part_first(self) -> Ties:
        """Return the ties that decide who is offered at all, such as those within a group."""
        return ties_within_groups(self.stage.ranking.standings())

    # Into this stage

    def available(self, number: int) -> bool:
        """Say whether a competitor can take a place in this stage.

        One that only misses the first round keeps its place, unless missing it would put it out.
        """
        attendance = self.field.attendance(self.field.entrants[number], self.stage.first_round)
        if attendance == "present" or number in self.settings.walkovers:
            return True
        return attendance == "absent" and not self.settings.DECISIVE

    @cached_property
    def candidates(self) -> Offer:
        """Those whom the stage before offers. The first stage has no such offer."""
        assert self.stage.previous is not None
        return self.stage.previous.qualifying.passes_on(self.available)

    @cached_property
    def entering(self) -> list[int]:
        """Those who would be in this stage if it were drawn now, the top seed first."""
        if self.stage.previous is None:
            by_lot = [number for number in self.field.by_lot if self.available(number)]
            return by_lot[: self.settings.size]
        size = self.settings.size or self.candidates.usual_size
        return self.candidates.numbers[:size]

    @cached_property
    def earlier_order(self) -> dict[int, int]:
        """Every competitor's position, by the stage before and then by lot."""
        numbers = []
        if self.stage.previous:
            for tied in self.stage.previous.ranking.classes:
                numbers += [row.number for row in tied]
        numbers += self.field.by_lot
        return {number: position for position, number in enumerate(dict.fromkeys(numbers))}

    @cached_property
    def tie_at_the_cut(self) -> list[int]:
        """Competitors of the stage before that nothing tells apart, of which only some would go on."""
        previous = self.stage.previous
        if previous is None or not self.stage.selects or previous.settings.DECISIVE:
            return []
        entering = set(self.entering)
        # A tie within a group comes first, because it decides who is compared across groups.
        for tied in previous.qualifying.ties_to_part_first() + self.candidates.ties:
            hoping = {row.number for row in tied if self.available(row.number)}
            going_on = hoping & entering
            if going_on and going_on != hoping:
                return [row.number for row in tied]
        return []

    @property
    def foreseen_field(self) -> int | None:
        """How many this stage is likely to take, or None if it is paired or could be drawn now."""
        previous = self.stage.previous
        if self.settings.rounds or previous is None or previous.finished:
            return None
        field_before = previous.qualifying.foreseen_field or max(2, len(previous.members))
        passed = previous.settings.likely_to_go_on(field_before, self.field.game)
        offered = passed if previous.settings.DECISIVE else field_before
        return max(2, min(offered, self.settings.size or passed))
