"""The event's people: who they are, which seats they fill, and who has played for whom."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from referee_app.event.model import Event
from referee_app.event.snapshot import Snapshot
from referee_app.play.entrants import Entrant, Person
from referee_app.play.meetings import ScoredMatch


class FilledSeat(NamedTuple):
    """A person at a table, with the side that the seat belongs to (counted from 0) and the entrant that sent them."""

    side: int
    entrant: int
    person: Person


def players_of_event(event: Event) -> list[Person]:
    """Return everybody who is a member of an entrant now, each with their own unit."""
    return [person for entrant in event.entrants for person in entrant.people]


def filled_seats(snapshot: Snapshot, scored: ScoredMatch) -> list[FilledSeat]:
    """Return who sat in a match, as they were in its round. An entrant whose players are not named fills none."""
    seats = []
    for side, entrants in enumerate(scored.match.sides_in(scored.game)):
        for number in entrants:
            then = snapshot.entrant(number).as_in(scored.round, sat=scored.match.sat_for(number))
            seats += [FilledSeat(side, number, person) for person in then.players]
    return seats


def who_sat_for(snapshot: Snapshot, scored: ScoredMatch, entrant: int) -> list[Person]:
    return [seat.person for seat in filled_seats(snapshot, scored) if seat.entrant == entrant]


def with_all_who_played(snapshot: Snapshot, number: int) -> Entrant:
    """Return a competitor with its members, followed by those who played for it and were then replaced."""
    players: list[Person] = []
    for pair in map(snapshot.entrant, snapshot.field.entrants_of(number)):
        players += pair.players
        players += [player for player in pair.former_players if _has_played(snapshot, pair, player)]
    return replace(snapshot.field.entrant(number), players=tuple(players))


def _has_played(snapshot: Snapshot, pair: Entrant, player: Person) -> bool:
    for played in snapshot.published:
        if pair.number not in played.table_of:
            continue
        scored = played.tables[played.table_of[pair.number]]
        record = scored.records.get(pair.number)
        sitters = who_sat_for(snapshot, scored, pair.number)
        if record and record.came and any(sitter.id == player.id for sitter in sitters):
            return True
    return False


def people_entered(snapshot: Snapshot, but: Collection[int] = ()) -> list[Person]:
    """Return everybody who is entered to play, leaving out the entrants with the numbers in `but`."""
    others = [entrant for entrant in snapshot.event.entrants if entrant.number not in but]
    return [person for entrant in others for person in snapshot.competing.people_of(entrant)]
