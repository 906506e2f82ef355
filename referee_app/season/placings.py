"""What a season keeps of a finished event: each competitor's place, who played for it, and with whom."""

from collections import defaultdict

from referee_app.event.outcome import final_places
from referee_app.event.people import who_sat_for
from referee_app.event.snapshot import Snapshot
from referee_app.play.competing import Players
from referee_app.play.entrants import SEATED, Entrant, Person
from referee_app.play.meetings import ScoredMatch
from referee_app.season.model import Placing, Player


def placings_of(snapshot: Snapshot) -> tuple[Placing, ...]:
    """Return an event's final places. There are none until it is over."""
    attended = _matches_attended(snapshot)
    placings = []
    for place in final_places(snapshot):
        entrants = snapshot.field.entrants_of(place.number)
        # A pair of a team may never have come. A competitor that had only byes has its place all the same.
        who_came = [number for number in entrants if attended[number]] or entrants
        players: list[Player] = []
        unnamed = 0
        for entrant in map(snapshot.entrant, who_came):
            if isinstance(snapshot.competing, Players):
                players += _as_one_player(snapshot, entrant, attended[entrant.number])
            else:
                players += _members_who_played(snapshot, entrant, attended[entrant.number])
                unnamed += max(0, SEATED - len(entrant.players))
        placings.append(Placing(place.place, snapshot.field.name(place.number), tuple(players), unnamed))
    return tuple(placings)


def _matches_attended(snapshot: Snapshot) -> dict[int, list[ScoredMatch]]:
    """Return the matches to which each entrant came."""
    attended: dict[int, list[ScoredMatch]] = defaultdict(list)
    for played in snapshot.published:
        for scored in played.tables.values():
            for number, record in scored.records.items():
                if record.came:
                    attended[number].append(scored)
    return attended


def _as_one_player(snapshot: Snapshot, entrant: Entrant, matches: list[ScoredMatch]) -> list[Player]:
    """Return a player who scored alone. At a lone table, somebody may have taken over the seat, and both count."""
    if entrant.substitutions:
        people = [*entrant.former_players, *entrant.players]
        return [Player(entrant.number, person.id, person.name, person.unit or entrant.unit) for person in people]
    partners = []
    for scored in matches:
        (side,) = [side for side in scored.match.sides_in(scored.game) if entrant.number in side]
        partners += [snapshot.name(number) for number in side if number != entrant.number]
    return [Player(entrant.number, 1, entrant.name, entrant.unit, tuple(partners))]


def _members_who_played(snapshot: Snapshot, pair: Entrant, matches: list[ScoredMatch]) -> list[Player]:
    """Return those who sat for a pair. A member who never sat, or a substitute who never did, is left out."""
    line_ups = [list(pair.players)]
    if matches and (pair.substitutions or len(pair.players) > SEATED):
        line_ups = [who_sat_for(snapshot, scored, pair.number) for scored in matches]
    people: dict[int, Person] = {}
    partners: dict[int, dict[int, str]] = defaultdict(dict)
    for line_up in line_ups:
        for person in line_up:
            people[person.id] = person
            partners[person.id] |= {other.id: other.name for other in line_up if other.id != person.id}
    return [
        Player(pair.number, person.id, person.name, person.unit or pair.unit, tuple(partners[person.id].values()))
        for person in people.values()
    ]
