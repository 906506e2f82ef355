"""Seeding an event by the season's table, and filling a final from it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.desk.people.partners import drawn, pair_of
from referee_app.desk.running.lots import why_lots_are_fixed, with_seeds
from referee_app.event.checks.entrants import check_entrants
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, counted, text
from referee_app.language.refusal import Refusal
from referee_app.play.entrants import SEATED, Entrant, Person
from referee_app.season.members import Member
from referee_app.season.roll import Roll, as_person
from referee_app.tournament.lots import by_chance
from referee_app.values.points import Points, exact

Partnering = Literal["anyone", "pots", "best_with_lowest"]


class Seed(NamedTuple):
    """A competitor with the totals of its players that count. `unknown` names those who are not in the table."""

    number: int
    totals: list[Points]
    unknown: list[str]

    @property
    def points(self) -> Points:
        return exact(sum(self.totals))


def members_entered(snapshot: Snapshot, roll: Roll) -> dict[int, list[tuple[Person, Member | None]]]:
    """Return each entrant's people, by its number, with the member that each of them is."""
    people = {}
    for number, entrant in snapshot.entrants.items():
        people[number] = snapshot.competing.people_of(entrant) or [Person(entrant.name, entrant.unit)]
    members = iter(roll.recognise(person for of_one in people.values() for person in of_one))
    return {number: [(person, next(members)) for person in of_one] for number, of_one in people.items()}


def seeds_by(snapshot: Snapshot, roll: Roll) -> list[Seed]:
    """Return the competitors in the order of their players' totals. Equal ones are in an order drawn by lot.

    Of a pair with three or four members, the best two count, since only two sit.
    """
    entered = members_entered(snapshot, roll)
    seeds = []
    for number in by_chance(snapshot.event.seed, snapshot.field.entrants):
        totals: list[Points] = []
        unknown: list[str] = []
        for entrant in snapshot.field.entrants_of(number):
            points = [roll.points[member] for _, member in entered[entrant] if member]
            totals += sorted(points, reverse=True)[:SEATED]
            unknown += [person.name for person, member in entered[entrant] if member is None]
        seeds.append(Seed(number, totals, unknown))
    return sorted(seeds, key=lambda seed: (seed.points, bool(seed.totals)), reverse=True)


def why_not_seed(snapshot: Snapshot) -> Words | None:
    if not snapshot.entrants:
        return text("Nobody is entered yet.")
    if snapshot.waiting_for_partners:
        return text("Give everybody a partner first.")
    return why_lots_are_fixed(snapshot)


def seed_by_table(snapshot: Snapshot, roll: Roll) -> Change:
    why = why_not_seed(snapshot)
    if why:
        raise Refusal(why)
    order = [seed.number for seed in seeds_by(snapshot, roll)]
    return Change(snapshot, with_seeds(snapshot.event, order), text("Seeded by the season's table"))


def why_not_take_the_best(snapshot: Snapshot) -> Words | None:
    if snapshot.published:
        return text("Round 1 has been published, so the field can no longer be replaced.")
    if snapshot.event.teams:
        return text("Disband the teams first.")
    return None


def partnered(best_first: Sequence[Member], method: Partnering, seed: int) -> list[tuple[Member, Member]]:
    """Give each of an even number of finalists a partner."""
    half = len(best_first) // 2
    if method == "best_with_lowest":
        return list(zip(best_first[:half], reversed(best_first[half:]), strict=True))
    # Each person's id says which finalist was drawn, since two may have one name.
    people = [Person(member.name, id=index) for index, member in enumerate(best_first)]
    order = [best_first[person.id] for person in drawn(people, seed, method, range(half))]
    return list(zip(order[::2], order[1::2], strict=True))


def take_the_best(snapshot: Snapshot, roll: Roll, finalists: Sequence[Member], method: Partnering, seed: int) -> Change:
    """Make these members the whole field, seeded by the table. In an event of pairs, they are given partners."""
    why = why_not_take_the_best(snapshot)
    if why:
        raise Refusal(why)
    event = replace(snapshot.without_draft.event, partner_seed=None)
    if event.is_club_night:
        entrants = [Entrant(number, member.name, member.unit) for number, member in enumerate(finalists, 1)]
    else:
        if len(finalists) % 2 == 1:
            raise Refusal(text("Pairs need an even number of people, and this is {n}.", n=len(finalists)), "count")
        pairs = partnered(finalists, method, seed)
        pairs.sort(key=lambda both: sum(roll.points[member] for member in both), reverse=True)
        entrants = [pair_of(n, list(map(as_person, both)), checked_in=False) for n, both in enumerate(pairs, 1)]
        if method != "best_with_lowest":
            event = replace(event, partner_seed=seed)
    event = replace(event, entrants=tuple(entrants))
    check_entrants(event)
    event = with_seeds(event, [each.number for each in seeds_by(Snapshot(event), roll)])
    summary = counted("The season's best {n} was entered", "The season's best {n} were entered", len(finalists))
    return Change(snapshot, event, summary, backup="import")
