"""Who is who across a season's events: the same name is the same person, unless something shows that it is not."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from referee_app.language.spelling import plain
from referee_app.season.model import Identified, Placing, Player, Presence, SeasonEvent


class Appearance(NamedTuple):
    """A player in one event, with the place of the competitor for which they played."""

    event: SeasonEvent
    placing: Placing
    player: Player

    @property
    def presence(self) -> Presence:
        return Presence(self.event.number, self.player.entrant, self.player.id)


@dataclass(eq=False)
class Member:
    """One person, with their appearances by the event's number. One that is `identified` rests on an answer.

    `units` are all that they have played for, in their plain spelling.
    """

    identified: Identified | None = None
    appearances: dict[int, Appearance] = field(default_factory=dict)
    units: set[str] = field(default_factory=set)

    def add(self, appearance: Appearance) -> None:
        self.appearances[appearance.event.number] = appearance
        if appearance.player.unit:
            self.units.add(plain(appearance.player.unit))

    @property
    def name(self) -> str:
        """The spelling that the organiser chose, or else the commonest, and of those the one with fewest spaces."""
        spellings = Counter(appearance.player.name for appearance in self.appearances.values())
        if self.identified and self.identified.name in spellings:
            return self.identified.name
        return max(spellings, key=lambda spelling: (spellings[spelling], -len(spelling)))

    @property
    def unit(self) -> str:
        """The unit of the latest event that gives one."""
        for appearance in reversed(self.appearances.values()):
            if appearance.player.unit:
                return appearance.player.unit
        return ""

    def met(self, other: "Member") -> bool:
        """Say whether both played in one event, which shows that they are two people."""
        return not self.appearances.keys().isdisjoint(other.appearances)


def members_of(events: Sequence[SeasonEvent], identified: Iterable[Identified]) -> list[Member]:
    """Return the people who played in these events, which are in the season's order."""
    appearances: dict[Presence, Appearance] = {}
    for event in events:
        for placing in event.placings:
            for player in placing.players:
                appearance = Appearance(event, placing, player)
                appearances[appearance.presence] = appearance

    members: list[Member] = []
    members_named: dict[str, list[Member]] = defaultdict(list)
    for answer in identified:
        member = _as_answered(answer, appearances)
        if member.appearances:
            members.append(member)
        for name in {plain(appearance.player.name) for appearance in member.appearances.values()}:
            members_named[name].append(member)

    unanswered: dict[str, list[Appearance]] = defaultdict(list)
    for appearance in appearances.values():
        unanswered[plain(appearance.player.name)].append(appearance)
    for name, of_one_name in unanswered.items():
        members += _further_members(of_one_name, members_named[name])

    position = {event.number: index for index, event in enumerate(events)}
    for member in members:
        member.appearances = dict(sorted(member.appearances.items(), key=lambda item: position[item[0]]))
    return members


def _as_answered(answer: Identified, appearances: dict[Presence, Appearance]) -> Member:
    """Return the person whom an answer is about, and take their appearances out of those that are left."""
    member = Member(answer)
    for presence in answer.presences:
        if presence in appearances and presence.event not in member.appearances:
            member.add(appearances.pop(presence))
    return member


def _further_members(appearances: list[Appearance], known: list[Member]) -> list[Member]:
    """Give each appearance of one name to the only member whose it can be, and return the members that were added.

    The surest cases go first, so that the answer does not depend on the order of the events.
    """
    members = list(known)

    def give(appearance: Appearance, candidates: list[Member]) -> None:
        if len(candidates) != 1:
            candidates = [Member()]
            members.extend(candidates)
        candidates[0].add(appearance)

    alike = Counter((each.event.number, plain(each.player.unit)) for each in appearances)
    with_unit = []
    without_unit = []
    for appearance in appearances:
        if alike[appearance.event.number, plain(appearance.player.unit)] > 1:
            # Nothing tells two of one event and one unit from each other.
            give(appearance, [])
        elif appearance.player.unit:
            with_unit.append(appearance)
        else:
            without_unit.append(appearance)
    for appearance in with_unit:
        give(appearance, _who_it_could_be(appearance, members))
    for appearance in sorted(without_unit, key=lambda each: len(_who_it_could_be(each, members))):
        give(appearance, _who_it_could_be(appearance, members))
    return members[len(known) :]


def _who_it_could_be(appearance: Appearance, members: list[Member]) -> list[Member]:
    """Return the first two members who could have made this appearance, which is enough to know if there is one."""
    unit = plain(appearance.player.unit)
    of_that_unit: list[Member] = []
    possible: list[Member] = []
    for member in members:
        if appearance.event.number in member.appearances:
            continue
        if unit in member.units:
            of_that_unit.append(member)
        elif not (unit and member.units):
            possible.append(member)
        if len(of_that_unit) > 1 or (not unit and len(possible) > 1):
            break
    return (of_that_unit or possible)[:2]
