"""Partners by lot, for people who signed up alone."""

from collections.abc import Collection, Sequence
from itertools import count
from typing import Literal

from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.desk.people.entrants import why_not_remove
from referee_app.event.checks.entrants import check_entrants
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import counted, joined, text
from referee_app.language.refusal import Refusal
from referee_app.language.spelling import plain
from referee_app.play.entrants import MIXED, Entrant, Person, name_from, players_named
from referee_app.tournament.partners import across, among_equals

Method = Literal["anyone", "within", "across", "pots"]


def _alone(snapshot: Snapshot) -> list[Entrant]:
    """Return those who are marked as needing a partner, or else all entries that are one person."""
    singles = [snapshot.entrant(number) for number in snapshot.waiting_for_partners]
    if not singles:
        singles = [pair for pair in _entered_as_one_person(snapshot) if pair.withdrawn_from is None]
    return [pair for pair in singles if why_not_remove(snapshot, pair.number) is None]


def _entered_as_one_person(snapshot: Snapshot) -> Sequence[Entrant]:
    """Where nobody's players are given, every name is a person's."""
    entered = snapshot.event.entrants
    if any(pair.players for pair in entered):
        return [pair for pair in entered if len(pair.players) == 1]
    return entered


def unpartnered(snapshot: Snapshot) -> list[Person]:
    """Return the people who are entered alone. Reserves and leaders are not among them."""
    people = []
    for single in _alone(snapshot):
        name = single.name
        if single.players:
            name = single.players[0].name
        people.append(Person(name, single.unit))
    return people


def draws_reserves_by_default(snapshot: Snapshot) -> bool:
    """The odd one out of an earlier draw hopes for a latecomer. Reserves who were listed as such stay reserves."""
    return snapshot.event.partner_seed is not None and len(snapshot.event.reserves) == 1


def let_each_stand_for_a_pair(snapshot: Snapshot) -> Change:
    """Let those who wait for partners be seated as they are, as pairs that are known by their captains' names."""
    entrants = tuple(replace(pair, needs_partner=False) for pair in snapshot.event.entrants)
    waiting = len(snapshot.waiting_for_partners)
    summary = counted("{n} name now stands for a pair", "{n} names now stand for pairs", waiting)
    return Change(snapshot, replace(snapshot.event, entrants=entrants), summary)


def drawn(people: Sequence[Person], seed: int, method: Method, first_pot: Collection[int] = ()) -> list[Person]:
    """Return the people in an order in which neighbours are partners, and an odd one out comes last.

    For a draw from two pots, `first_pot` has the indexes of the people who are in the first.
    """
    units = [plain(person.unit) for person in people]
    match method:
        case "anyone":
            order = among_equals(seed, [""] * len(people))
        case "within":
            order = among_equals(seed, units)
        case "across":
            order = across(seed, units)
        case "pots":
            order = across(seed, [str(index in first_pot) for index in range(len(people))])
    return [people[index] for index in order]


def keep_partners(snapshot: Snapshot, order: Sequence[Person], seed: int) -> Change:
    """Enter the pairs of this draw in place of those who were entered alone. An odd one out becomes a reserve."""
    if len(order) < 2:
        raise Refusal(text("Fewer than two people have signed up alone."))
    singles = {single.number for single in _alone(snapshot)}
    kept = [pair for pair in snapshot.event.entrants if pair.number not in singles]
    taken = {pair.number for pair in kept}
    free_numbers = (number for number in count(1) if number not in taken)
    new_pairs = []
    for first in range(0, len(order) - 1, 2):
        new_pairs.append(pair_of(next(free_numbers), order[first : first + 2], snapshot.checking_in))
    entrants = tuple(sorted([*kept, *new_pairs], key=lambda pair: pair.number))

    reserves = [person for person in snapshot.event.reserves if person not in order]
    said = [counted("{n} pair drawn", "{n} pairs drawn", len(new_pairs))]
    if len(order) % 2 == 1:
        reserves.append(order[-1])
        said.append(text("{name} is the reserve", name=order[-1].name))
    event = replace(snapshot.without_draft.event, entrants=entrants, reserves=tuple(reserves), partner_seed=seed)
    check_entrants(event)
    return Change(snapshot, event, joined(said), backup="import")


def pair_of(number: int, both: Sequence[Person], checked_in: bool) -> Entrant:
    """Make a pair of two people. If their units differ, the pair names both, and each player keeps their own."""
    units = {plain(person.unit): person.unit for person in both if person.unit}
    names = [person.name for person in both]
    players = players_named(names)
    if len(units) > 1:
        players = tuple(replace(player, unit=person.unit) for player, person in zip(players, both, strict=True))
    return Entrant(number, name_from(names), MIXED.join(units.values()), checked_in=checked_in, players=players)
