"""Awards that are given by hand, such as one for fair play: who can win one, and how it follows a change of name."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from referee_app.event.model import Event, SpecialAward
from referee_app.language.i18n import Words, joined, listed, text
from referee_app.language.refusal import Refusal
from referee_app.language.spelling import plain
from referee_app.play.competing import Players
from referee_app.values import limits

TITLE = text("Special awards")
USUAL_NAMES = (text("Best organisation"), text("Fair play award"))


class Candidate(NamedTuple):
    """Somebody whom the event knows, and who can be given an award.

    `number` is that of the team or the entrant, and for a unit that of its first entrant. Reserves and leaders are
    counted from 1. `id` tells an entrant's people apart.
    """

    kind: Literal["unit", "team", "pair", "player", "reserve", "leader"]
    number: int
    id: int
    name: str
    unit: str = ""

    @property
    def identity(self) -> tuple[str, int, int]:
        """What stays the same when the name is spelt anew."""
        return self.kind, self.number, self.id


def candidates(event: Event) -> dict[str, Candidate]:
    """Return everybody by the name under which an award lists them. Namesakes have their number and unit added."""
    everybody = list(_everybody(event))
    times_used = Counter(candidate.name for candidate in everybody)
    by_name: dict[str, Candidate] = {}
    for candidate in everybody:
        name = candidate.name
        if times_used[name] > 1 and candidate.kind != "unit":
            which = f"{candidate.number} {candidate.unit}".strip()
            name = f"{name} ({which})"
        by_name.setdefault(name, candidate)
    return by_name


def _everybody(event: Event) -> Iterator[Candidate]:
    units: dict[str, Candidate] = {}
    for entrant in event.entrants:
        if entrant.unit:
            units.setdefault(entrant.unit, Candidate("unit", entrant.number, 0, entrant.unit))
    yield from units.values()
    for team in event.teams:
        yield Candidate("team", team.number, 0, team.name)
    come_alone = isinstance(event.competing, Players)
    for entrant in event.entrants:
        people = entrant.people
        if not come_alone:
            yield Candidate("pair", entrant.number, 0, entrant.name, entrant.unit)
        elif not people:
            people = event.competing.people_of(entrant)
        for person in (*people, *entrant.former_players):
            yield Candidate("player", entrant.number, person.id, person.name, person.unit or entrant.unit)
    for number, person in enumerate(event.reserves, 1):
        yield Candidate("reserve", number, 0, person.name, person.unit)
    for number, person in enumerate(event.leaders, 1):
        yield Candidate("leader", number, 0, person.name, person.unit)


def following_names(before: Event, after: Event) -> Event:
    """Return the event after a change, in which each award names its winner as the winner is now spelt."""
    if not after.special_awards or _people(before) == _people(after):
        return after
    known_before = candidates(before)
    known_now = candidates(after)
    name_now = {candidate.identity: name for name, candidate in known_now.items()}
    unit_now = {entrant.number: entrant.unit for entrant in after.entrants}
    awards = []
    for award in after.special_awards:
        winner = known_before.get(award.winner)
        name = None
        if winner and winner.kind == "unit":
            # While others keep the old name, an entrant has only moved to another unit.
            if award.winner not in known_now:
                name = unit_now.get(winner.number)
        elif winner and name_now.get(winner.identity) not in known_before:
            name = name_now.get(winner.identity)
        awards.append(replace(award, winner=name or award.winner))
    return replace(after, special_awards=tuple(awards))


def _people(event: Event) -> tuple[object, ...]:
    return event.entrants, event.teams, event.reserves, event.leaders


def special_awards_text(awards: Sequence[SpecialAward]) -> Words:
    if not awards:
        return text("Not used")
    return listed(joined([award.name, award.winner, award.prize], " ") for award in awards)


def check_special_awards(awards: Sequence[SpecialAward]) -> None:
    limits.check_count(len(awards), limits.SPECIAL_AWARDS, TITLE)
    given = set()
    for number, award in enumerate(awards, 1):
        try:
            limits.check_text(award.name, text("The award's name"))
            limits.check_text(award.winner, text("The winner"), limit=limits.WINNER)
            limits.check_text(award.prize, text("The prize"))
            if not award.name.strip():
                raise Refusal(text("Give the award a name."))
            if award.winner and (plain(award.name), plain(award.winner)) in given:
                raise Refusal(text("{name} has this award already.", name=award.winner))
        except Refusal as refusal:
            raise Refusal(refusal.why, "special_awards").at(text("Special award {n}", n=number)) from None
        given.add((plain(award.name), plain(award.winner)))
