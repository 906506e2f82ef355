"""Letting somebody else play on in a player's place. What has been played stays with those who played it."""

from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.desk.people.entrants import described
from referee_app.desk.people.reserves import reserves_without
from referee_app.desk.people.respelling import as_person
from referee_app.event.model import with_pair
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal
from referee_app.language.spelling import tidy
from referee_app.play.entrants import Entrant, Person, Substitution
from referee_app.values import limits


def rounds_for_a_substitute(snapshot: Snapshot) -> range:
    """Return the rounds in which a substitute can start: the current one, and the next if one is planned.

    In a league, every round is a current one.
    """
    first = min((played.number for played in snapshot.open_rounds), default=1)
    last = min(snapshot.next_round, snapshot.planned_rounds)
    return range(first, last + 1)


def round_after_latest_match(snapshot: Snapshot, number: int) -> int:
    """Return the first round from which a pair has begun no match, so that a substitute gets none that is played."""
    for played in reversed(snapshot.published):
        if number in played.table_of and played.tables[played.table_of[number]].started:
            return played.number + 1
    return 1


def substitute(snapshot: Snapshot, number: int, seat: int, joins: str, from_round: int) -> Change:
    """Replace the pair's player at the index `seat`. If the one who `joins` was a reserve, they no longer are."""
    old = snapshot.entrant(number)
    pair = _substituted(old, seat, joins, from_round)
    summary = text(
        "{name}: {joins} replaces {leaves} from round {round}",
        name=old.name,
        joins=pair.names[seat],
        leaves=old.names[seat],
        round=from_round,
    )
    reserves = reserves_without(snapshot.event, pair.names[seat], pair)
    event = replace(with_pair(snapshot.event, pair), reserves=reserves)
    return Change(snapshot, event, summary, was=described(old), now=described(pair))


def take_over(snapshot: Snapshot, number: int, name: str) -> Change:
    """At a table of individuals, let somebody else play on in that place, with its score, from the next deal."""
    old = snapshot.entrant(number)
    if tidy(name) in map(snapshot.name, snapshot.entrants):
        raise Refusal(text("{name} is playing already.", name=tidy(name)), "joins")
    deals = len(snapshot.rounds[0].stored.matches[0].entries)
    with_its_player = replace(old, players=(as_person(old),))
    new = _substituted(with_its_player, seat=0, name=name, from_round=1, from_entry=deals)
    summary = text("{joins} takes over from {leaves} after deal {n}", joins=new.name, leaves=old.name, n=deals)
    return Change(snapshot, with_pair(snapshot.event, new), summary, was=old.name, now=new.name)


def _substituted(entrant: Entrant, seat: int, name: str, from_round: int, from_entry: int = 0) -> Entrant:
    name = tidy(name)
    if not name:
        raise Refusal(text("Type the substitute's name."), "joins")
    limits.check_text(name, text("A player's name"), "joins")
    if name in entrant.names:
        raise Refusal(text("{name} is playing already.", name=name), "joins")
    leaves = entrant.players[seat]
    joined_in = max((earlier.round for earlier in entrant.substitutions if earlier.joins.id == leaves.id), default=1)
    if from_round < joined_in:
        raise Refusal(text("{name} joins only in round {round}.", name=leaves.name, round=joined_in))
    joins = Person(name, id=entrant.next_id)
    players = list(entrant.players)
    players[seat] = joins
    substitution = Substitution(from_round, replace(leaves, unit=""), joins, from_entry)
    return replace(entrant.with_players(players), substitutions=(*entrant.substitutions, substitution))
