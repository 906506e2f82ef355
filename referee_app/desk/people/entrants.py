"""Entering pairs, editing them and removing them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.desk.people.respelling import respelt
from referee_app.desk.people.units import with_units
from referee_app.desk.running.drafting import with_fresh_draft
from referee_app.event.checks.entrants import check_entrant, check_entrants
from referee_app.event.differences import Placed, with_matches
from referee_app.event.model import Event, with_pair
from referee_app.event.people import who_sat_for
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Text, Words, capitalised, counted, joined, listed, text
from referee_app.language.refusal import Refusal
from referee_app.language.spelling import tidy
from referee_app.play.entrants import SEATED, Entrant, Person, name_from
from referee_app.values import limits


def add_pair(snapshot: Snapshot, name: str, players: Iterable[str] = (), unit: str = "") -> Change:
    # Somebody who is typed in during check-in is standing at the desk.
    _check_player_is_named(snapshot, name)
    pair = _as_typed(Entrant(1, "", checked_in=snapshot.checking_in), name, players, unit)
    # Once there are rounds, a lone name is a late pair typed in haste, which must not hold the event up.
    if pair.is_one_person and not tidy(name) and not snapshot.rounds:
        pair = replace(pair, needs_partner=True)
    event = _with_more(snapshot, [pair])
    summary = text("{who} added: {name}", who=_numbered(snapshot, event.entrants[-1].number), name=pair.name)
    return Change(snapshot, event, summary, now=described(pair))


def _check_player_is_named(snapshot: Snapshot, name: str) -> None:
    if snapshot.event.is_club_night:
        limits.check_text(tidy(name), text("A player's name"), "name")
        if not tidy(name):
            raise Refusal(text("Type the player's name."), "name")


def _numbered(snapshot: Snapshot, number: int) -> Words:
    return capitalised(snapshot.competing.numbered(number))


def import_pairs(
    snapshot: Snapshot, pairs: Sequence[Entrant], units: Mapping[str, str] | None = None, *, alone: bool = False
) -> Change:
    """Enter a whole list as one action. `units` are spellings to unify, here and among the pairs already entered.

    With `alone`, each entry is a person whose partner is yet to be drawn.
    """
    if snapshot.event.is_club_night:
        pairs = [player for pair in pairs for player in _as_players(pair, checked_in=snapshot.checking_in)]
    event = with_units(_with_more(snapshot, pairs), units or {})
    if alone or snapshot.event.is_club_night:
        summary = counted("{n} person imported", "{n} people imported", len(pairs))
    else:
        summary = counted("{n} pair imported", "{n} pairs imported", len(pairs))
    return Change(snapshot, event, summary, backup="import")


def _as_players(listed: Entrant, *, checked_in: bool) -> list[Entrant]:
    """Return an entrant for each person on a line of a list, since at a club night nobody has a fixed partner."""
    first, *others = listed.people or [Person(listed.name, listed.unit)]
    players = [Entrant(1, first.name, first.unit, listed.lot, checked_in=checked_in)]
    return players + [Entrant(1, person.name, person.unit, checked_in=checked_in) for person in others]


def _with_more(snapshot: Snapshot, pairs: Sequence[Entrant]) -> Event:
    """Return the event with these pairs added, and numbered on from the last."""
    if not snapshot.event.is_tournament:
        raise Refusal(text("A single match has one round with one table."))
    limits.check_count(len(snapshot.entrants) + len(pairs), limits.PAIRS, text("Pairs"))
    first = max(snapshot.entrants, default=0) + 1
    entrants = (*snapshot.event.entrants, *(replace(pair, number=number) for number, pair in enumerate(pairs, first)))
    event = replace(snapshot.event, entrants=entrants)
    check_entrants(event)
    return event


def edit_pair(snapshot: Snapshot, number: int, name: str, players: Iterable[str], unit: str) -> Change:
    """Change a pair to what was typed. This mends names in every round, and can add or drop a member."""
    old = snapshot.entrant(number)
    _check_player_is_named(snapshot, name)
    # A name that was made from the players follows them.
    if name == old.name == name_from(old.names):
        name = ""
    pair = _as_typed(old, name, players, unit)
    if len(pair.players) > 1:
        pair = replace(pair, needs_partner=False)
    summary = text("{who} changed: {name}", who=_numbered(snapshot, number), name=pair.name)
    event = with_pair(_with_earlier_sitters(snapshot, old, pair), pair)
    return Change(snapshot, event, summary, was=described(old), now=described(pair))


def _with_earlier_sitters(snapshot: Snapshot, old: Entrant, new: Entrant) -> Event:
    """A pair of two has no record of who sat, and needs one when a third joins. Who is on record cannot be dropped."""
    event = snapshot.event
    if len(old.players) <= SEATED and len(new.players) <= SEATED:
        return event
    for played in snapshot.published:
        if old.number not in played.table_of:
            continue
        scored = played.tables[played.table_of[old.number]]
        sitters = who_sat_for(snapshot, scored, old.number)
        if len(sitters) == SEATED:
            _check_still_listed(new, sitters, played.number)
            recorded = scored.match.with_sat(old.number, sitters)
            event = with_matches(event, [Placed(played.stage, played.index, recorded)])
    return event


def _check_still_listed(pair: Entrant, sitters: Iterable[Person], round_number: int) -> None:
    members = {player.id for player in pair.as_in(round_number).players}
    for sitter in sitters:
        if sitter.id not in members:
            why = text("{name} played in round {round}, and so stays listed.", name=sitter.name, round=round_number)
            raise Refusal(why, "players")


def set_fixed_table(snapshot: Snapshot, number: int, table: int | None) -> Change:
    """Keep a pair at one table in the draft and every later round, or with None let it move again."""
    old = snapshot.entrant(number)
    event = with_pair(snapshot.event, replace(old, fixed_table=table))
    check_entrants(event)
    if table:
        summary = text("{name} stays at table {table}", name=old.name, table=table)
    else:
        summary = text("{name} has no fixed table", name=old.name)
    return Change(snapshot, event, summary, was=str(old.fixed_table or ""), now=str(table or ""))


def is_in_a_draw(snapshot: Snapshot, competitor: int) -> bool:
    """Say whether the draw of a stage that has begun holds the competitor."""
    return any(stage.rounds and stage.selects and competitor in stage.members for stage in snapshot.stages)


def is_in_a_published_round(snapshot: Snapshot, number: int) -> bool:
    """Say whether a published round has the pair, or the draw of a stage that has begun does."""
    if is_in_a_draw(snapshot, snapshot.competitor_of(number)):
        return True
    return any(number in played.attending for played in snapshot.published)


def why_not_remove(snapshot: Snapshot, number: int) -> Text | None:
    name = snapshot.name(number)
    competitor = snapshot.competitor_of(number)
    if is_in_a_published_round(snapshot, number):
        return text("{name} is in a published round. Use Withdraw instead, which keeps the results.", name=name)
    if snapshot.event.teams and competitor:
        return text(
            "{name} is in the team {team}. Change the team first.", name=name, team=snapshot.field.name(competitor)
        )
    return None


def remove_pair(snapshot: Snapshot, number: int) -> Change:
    pair = snapshot.entrant(number)
    why = why_not_remove(snapshot, number)
    if why:
        raise Refusal(why)
    event = replace(snapshot.event, entrants=tuple(other for other in snapshot.event.entrants if other is not pair))
    event = with_fresh_draft(snapshot, Snapshot(event, snapshot)).event
    summary = text("{who} removed: {name}", who=_numbered(snapshot, number), name=pair.name)
    return Change(snapshot, event, summary, was=described(pair))


def _as_typed(pair: Entrant, name: str, names: Iterable[str], unit: str) -> Entrant:
    """Return the entrant as it was typed. An empty name drops the player in that position."""
    players = [player for player in _who_is_meant(pair, list(map(tidy, names))) if player.name]
    mended = respelt(pair, {player.id: player.name for player in players})
    mended = replace(mended, players=tuple(players), unit=tidy(unit))
    if mended.unit != pair.unit:
        # The players' own units were the parts of the old one.
        mended = mended.with_each_person(lambda person: replace(person, unit=""))
    mended = replace(mended, name=tidy(name) or name_from(mended.names))
    check_entrant(mended)
    return mended


def _who_is_meant(pair: Entrant, names: list[str]) -> list[Person]:
    """Return the person that each typed name stands for.

    A name that the pair has already stays that player's. The others mend the remaining players in turn, or are new.
    """
    unchanged = {}
    remaining = []
    for player in pair.players:
        if pair.names.count(player.name) == 1 and names.count(player.name) == 1:
            unchanged[player.name] = player
        else:
            remaining.append(player)
    new_ids = count(pair.next_id)
    people = []
    for name in names:
        if name in unchanged:
            people.append(unchanged[name])
        elif remaining:
            people.append(replace(remaining.pop(0), name=name))
        else:
            people.append(Person(name, id=next(new_ids)))
    return people


def described(pair: Entrant) -> Words:
    """Return the pair's name, players and unit, as the history shows them."""
    players = None
    if pair.players:
        players = listed(pair.names)
    return joined([pair.name, players, pair.unit])
