"""Looking up a pair or a player on the board."""

from referee_app.event.search import find_pairs
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, joined, text
from referee_app.phones.codes import has_cards
from referee_app.phones.hall_view import HallView
from referee_app.phones.lists import rounds_of, rounds_to_come
from referee_app.phones.pages import Context
from referee_app.play.competing import Pairs
from referee_app.play.entrants import Entrant, Team
from referee_app.reports.common import players_of, team_name

MOST_FOUND = 12


def search(hall: HallView, typed: str) -> Context:
    """Return the entrants that match a number, a name or pinyin initials, each with all its rounds."""
    entrants = _matching_entrants(hall.snapshot, typed)
    if not entrants:
        advice = text("Try a number, part of a name, or initials such as zw for 张伟.")
        return {"title": text("Nobody matches"), "status": advice, "found": []}
    how_many = _how_many(hall.snapshot, len(entrants))
    status = text("{entrants} found", entrants=how_many)
    if len(entrants) > MOST_FOUND:
        status = text("{entrants} found. These are the first {most}.", entrants=how_many, most=MOST_FOUND)
    return {
        "title": text("Found for “{typed}”", typed=typed),
        "status": status,
        "found": [_described(hall, entrant) for entrant in entrants[:MOST_FOUND]],
    }


def _how_many(snapshot: Snapshot, count: int) -> Words:
    """Count entrants. Where teams compete, it is still their pairs that are found."""
    if snapshot.event.teams:
        return Pairs().how_many(count)
    return snapshot.competing.how_many(count)


def _matching_entrants(snapshot: Snapshot, typed: str) -> list[int]:
    """List the entrants that match, and then the other pairs of any team that matches."""
    numbers = [entrant.number for entrant in find_pairs(snapshot.event.entrants, typed)]
    for team in snapshot.event.teams:
        if _has_the_name(team, typed):
            numbers += team.pairs
    return list(dict.fromkeys(numbers))


def _has_the_name(team: Team, typed: str) -> bool:
    """A team is found by its name alone, since a number that is typed means a pair."""
    nobodys_number = -1
    return bool(find_pairs([Entrant(nobodys_number, team.name)], typed))


def _described(hall: HallView, number: int) -> Context:
    snapshot = hall.snapshot
    entrant = snapshot.entrant(number)
    about: list[Words] = [
        text("No. {number}", number=number),
        players_of(entrant),
        team_name(snapshot, number) or entrant.unit,
    ]
    if snapshot.over:
        place = hall.places_so_far.get(snapshot.competitor_of(number))
        if place:
            about.append(text("Place {n}", n=place))
    rounds = []
    if has_cards(snapshot):
        rounds = rounds_of(snapshot, number)
    return {"name": entrant.name, "about": joined(about), "rounds": rounds, "to_come": rounds_to_come(hall, number)}
