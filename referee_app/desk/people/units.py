"""Renaming a unit, such as a club or a department, for everybody who belongs to it."""

import dataclasses
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.event.checks.entrants import check_entrants
from referee_app.event.model import Event, with_pair
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import listed, text
from referee_app.language.spelling import plain, tidy
from referee_app.play.entrants import Person


def rename_units(snapshot: Snapshot, units: Mapping[str, str]) -> Change:
    """`units` gives the new name for each old one. Two units that get the same name become one."""
    event = with_units(snapshot.event, {old: tidy(new) for old, new in units.items()})
    check_entrants(event)
    return Change(snapshot, event, text("Units renamed"), was=listed(units), now=listed(units.values()))


def with_units(event: Event, units: Mapping[str, str]) -> Event:
    """Give the pairs, reserves and leaders of each of those units its new spelling."""

    def in_new_unit(person: Person) -> Person:
        return replace(person, unit=units.get(person.unit, person.unit))

    entrants = []
    for pair in event.entrants:
        # An entrant that does not change stays the same object, so that it is not written again.
        if pair.unit in units or any(player.unit in units for player in pair.players):
            pair = replace(pair.with_each_person(in_new_unit), unit=units.get(pair.unit, pair.unit))
        entrants.append(pair)
    reserves = tuple(map(in_new_unit, event.reserves))
    leaders = tuple(map(in_new_unit, event.leaders))
    return replace(event, entrants=tuple(entrants), reserves=reserves, leaders=leaders)


def with_own_units(change: Change, number: int, people: Iterable[Person]) -> Change:
    """Let these players of an entrant keep their own units, where those are not the entrant's.

    A season would take somebody who appears with a partner's unit for a namesake.
    """
    own_units = {person.name: person.unit for person in people if person.unit}
    (entrant,) = [entrant for entrant in change.event.entrants if entrant.number == number]
    players = []
    for player in entrant.players:
        if player.name in own_units and plain(own_units[player.name]) != plain(entrant.unit):
            player = replace(player, unit=own_units[player.name])
        players.append(player)
    if tuple(players) == entrant.players:
        return change
    return dataclasses.replace(change, event=with_pair(change.event, replace(entrant, players=tuple(players))))
