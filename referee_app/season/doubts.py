"""The questions about who is who that the organiser has yet to answer, and the answers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from referee_app.event.name_order import sounds_of
from referee_app.language.i18n import Words, listed, text
from referee_app.language.refusal import Refusal
from referee_app.language.spelling import plain
from referee_app.season.members import Appearance, Member
from referee_app.season.model import Identified, Season


class Doubt(NamedTuple):
    """Members whose names are the same or sound the same. They count apart until the organiser says otherwise."""

    members: list[Member]

    @property
    def words(self) -> Words:
        spellings = {plain(member.name): member.name for member in self.members}
        if len(spellings) > 1:
            return text("{names} sound the same, and count as different people.", names=listed(spellings.values()))
        return text("{name} counts as {n} different people.", name=self.members[0].name, n=len(self.members))


def doubts_about(members: Iterable[Member]) -> list[Doubt]:
    """Return the doubts that are still open. This loads the dictionary of pinyin, so show the table first."""
    by_sound: dict[tuple[str, ...], list[Member]] = defaultdict(list)
    for member in members:
        for sound in {sounds_of(plain(each.player.name)) for each in member.appearances.values()}:
            by_sound[sound].append(member)
    doubts = []
    for sounding_alike in by_sound.values():
        in_doubt = [member for member in sounding_alike if _is_in_doubt(member, sounding_alike)]
        if in_doubt:
            doubts.append(Doubt(in_doubt))
    return doubts


def _is_in_doubt(member: Member, sounding_alike: list[Member]) -> bool:
    return any(other is not member and _may_be_mistaken(member, other) for other in sounding_alike)


def _may_be_mistaken(first: Member, second: Member) -> bool:
    if first.identified and second.identified:
        return False
    if not _spellings(first).isdisjoint(_spellings(second)):
        return True
    units_differ = first.units and second.units and first.units.isdisjoint(second.units)
    return not (units_differ or first.met(second))


def _spellings(member: Member) -> set[str]:
    return {plain(appearance.player.name) for appearance in member.appearances.values()}


def with_people_identified(season: Season, people: Sequence[Sequence[Appearance]], name: str = "") -> Season:
    """Record that each of these lists of appearances is one person, and that they are different people.

    This answers a doubt, joins two spellings, or parts somebody who was taken for a namesake. Whoever has played under
    the `name` is shown by it.
    """
    earlier_names = {presence: answer.name for answer in season.identified for presence in answer.presences}
    answers = []
    for appearances in filter(None, people):
        _check_could_be_one_person(appearances)
        presences = tuple(appearance.presence for appearance in appearances)
        chosen = earlier_names.get(presences[0], "")
        if any(appearance.player.name == name for appearance in appearances):
            chosen = name
        answers.append(Identified(presences, chosen))
    answered = {presence for answer in answers for presence in answer.presences}
    kept = []
    for earlier in season.identified:
        presences = tuple(presence for presence in earlier.presences if presence not in answered)
        if presences:
            kept.append(replace(earlier, presences=presences))
    return replace(season, identified=(*kept, *answers))


def _check_could_be_one_person(appearances: Sequence[Appearance]) -> None:
    for first, second in combinations(appearances, 2):
        if first.event.number == second.event.number:
            why = text(
                "{a} and {b} both played in “{event}”, so they cannot be one person.",
                a=first.player.name,
                b=second.player.name,
                event=first.event.name,
            )
            raise Refusal(why)
