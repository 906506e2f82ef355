"""The club's members as an event needs them: found by what is typed, and recognised among those who are entered."""

from collections import defaultdict
from collections.abc import Iterable

from referee_app.event.name_order import in_name_order
from referee_app.event.search import find_pairs
from referee_app.language.spelling import plain
from referee_app.play.entrants import Entrant, Person, players_named
from referee_app.season.members import Member
from referee_app.season.table import SeasonTable


def as_person(member: Member) -> Person:
    return Person(member.name, member.unit)


class Roll:
    """The members of a season. `regulars_first` has those who played most often at the top."""

    def __init__(self, table: SeasonTable) -> None:
        self.table = table
        self.points = {row.member: row.points for row in table.rows}
        self.regulars_first = sorted(self.points, key=lambda member: len(member.appearances), reverse=True)
        self._named: dict[str, list[Member]] = defaultdict(list)
        # Searching and sorting are written for entrants, so each member has one that stands for them.
        self._stand_ins: dict[Member, Entrant] = {}
        self._stood_for: dict[int, Member] = {}
        for index, member in enumerate(self.regulars_first, 1):
            spellings = sorted({appearance.player.name for appearance in member.appearances.values()})
            for spelling in set(map(plain, spellings)):
                self._named[spelling].append(member)
            # The number is negative, so that a digit which is typed finds nobody.
            self._stand_ins[member] = Entrant(-index, member.name, member.unit, players=players_named(spellings))
            self._stood_for[-index] = member

    def in_name_order(self) -> list[Member]:
        return [self._stood_for[stand_in.number] for stand_in in in_name_order(self._stand_ins.values())]

    def named(self, name: str) -> list[Member]:
        """Return the members who have played under exactly this name, whatever its spaces."""
        return self._named.get(plain(name), [])

    def find(self, typed: str, among: Iterable[Member]) -> list[Member]:
        """Return those whose name, unit or pinyin fits what was typed, the best first."""
        found = find_pairs((self._stand_ins[member] for member in among), typed)
        members = [self._stood_for[stand_in.number] for stand_in in found]
        exactly = self.named(typed)
        return sorted(members, key=lambda member: member not in exactly)

    def recognise(self, people: Iterable[Person]) -> list[Member | None]:
        """Return the member that each of an event's people is. It is None for a newcomer, and for one in doubt."""
        recognised: list[Member | None] = []
        taken: set[Member] = set()
        for person in people:
            free = [member for member in self.named(person.name) if member not in taken]
            member = _by_unit(free, plain(person.unit))
            if member:
                taken.add(member)
            recognised.append(member)
        return recognised


def _by_unit(namesakes: list[Member], unit: str) -> Member | None:
    """Return the one of these who is meant by this unit. As in the season, two units that differ are two people."""
    for member in namesakes:
        if plain(member.unit) == unit:
            return member
    possible = [member for member in namesakes if unit in member.units]
    if not possible:
        possible = [member for member in namesakes if not (unit and member.units)]
    if len(possible) == 1:
        return possible[0]
    return None
