"""A season's table: what each event gave each member, and the order that comes of it."""

from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from referee_app.season.dates import in_order
from referee_app.season.members import Appearance, Member, members_of
from referee_app.season.model import Season, SeasonEvent
from referee_app.values.points import Points, exact


class Earned(NamedTuple):
    """What one event gave a member. `below` players had a lower place. It `counts` if it is among their best."""

    appearance: Appearance
    below: int
    points: Points
    counts: bool = True


class SeasonRow(NamedTuple):
    """A member's line of the table. `earned` has an item for each event, which is None where they had no place."""

    rank: int
    member: Member
    points: Points
    earned: list[Earned | None]


class SeasonTable:
    """A season with its arithmetic. `events` are those that count, in order."""

    def __init__(self, season: Season) -> None:
        self.season = season
        self.events = in_order(event for event in season.events if event.finished)
        self.members = members_of(self.events, season.identified)
        self._below = {event.number: _players_below(event) for event in self.events}

    @cached_property
    def rows(self) -> list[SeasonRow]:
        """The table from the top. Equal totals share a rank."""
        unranked = []
        for member in self.members:
            earned = self._with_the_best_counted([self._earned(member, event) for event in self.events])
            total = exact(sum(each.points for each in earned if each and each.counts))
            unranked.append(SeasonRow(0, member, total, earned))
        unranked.sort(key=lambda row: row.points, reverse=True)
        rank_with: dict[Points, int] = {}
        return [row._replace(rank=rank_with.setdefault(row.points, place)) for place, row in enumerate(unranked, 1)]

    def ranks_of(self, member: Member) -> list[tuple[int, int]]:
        """Return each event's number in the order of the table with the member's rank after it, from their first on."""
        counting: dict[Member, list[Points]] = defaultdict(list)
        totals: dict[Member, Points] = {}
        ranks = []
        for index in range(len(self.events)):
            for row in self.rows:
                earned = row.earned[index]
                if earned:
                    best = sorted([*counting[row.member], earned.points], reverse=True)[: self.season.best]
                    counting[row.member] = best
                    totals[row.member] = sum(best)
            if member in totals:
                ahead = [total for total in totals.values() if total > totals[member]]
                ranks.append((index + 1, len(ahead) + 1))
        return ranks

    def _earned(self, member: Member, event: SeasonEvent) -> Earned | None:
        appearance = member.appearances.get(event.number)
        if appearance is None:
            return None
        place = appearance.placing.place
        below = self._below[event.number][place]
        own_points = self.season.points
        if not own_points:
            return Earned(appearance, below, 1 + below)
        if place > len(own_points):
            return Earned(appearance, below, 0)
        return Earned(appearance, below, exact(own_points[place - 1]))

    def _with_the_best_counted(self, earned: list[Earned | None]) -> list[Earned | None]:
        """Mark the events beyond a member's best so many. Of equal ones, the earlier count."""
        if self.season.best is None:
            return earned
        played = [(index, each) for index, each in enumerate(earned) if each]
        played.sort(key=lambda item: item[1].points, reverse=True)
        marked = list(earned)
        for index, each in played[self.season.best :]:
            marked[index] = each._replace(counts=False)
        return marked


def _players_below(event: SeasonEvent) -> dict[int, int]:
    """Return for each of an event's places how many players have a lower one."""
    players_at = Counter[int]()
    for placing in event.placings:
        players_at[placing.place] += len(placing.players) + placing.unnamed
    below = {}
    so_far = 0
    for place in sorted(players_at, reverse=True):
        below[place] = so_far
        so_far += players_at[place]
    return below
