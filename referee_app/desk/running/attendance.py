"""Who is here: check-in, absence, withdrawal and return. None of these moves a published table.

A number is a pair's, unless it is said to be `of` a field of teams. What happens to a team happens to all its pairs.
"""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.model import Event, with_pair
from referee_app.event.snapshot import Snapshot
from referee_app.games.game import Amendment
from referee_app.games.seats import SEATS
from referee_app.language.i18n import Words, joined, listed, text
from referee_app.play.entrants import Entrant
from referee_app.play.field import Field
from referee_app.play.where import round_name


def check_in(snapshot: Snapshot, number: int, here: bool) -> Change:
    pair = replace(snapshot.entrant(number), checked_in=here)
    if here:
        summary = text("{name} checked in", name=pair.name)
    else:
        summary = text("{name}'s check-in taken back", name=pair.name)
    return Change(snapshot, with_pair(snapshot.event, pair), summary)


def check_in_all(snapshot: Snapshot, here: bool) -> Change:
    entrants = tuple(replace(pair, checked_in=here) for pair in snapshot.event.entrants)
    event = replace(snapshot.event, entrants=entrants)
    if here:
        return Change(snapshot, event, text("Everybody checked in"))
    return Change(snapshot, event, text("Check-in cleared"))


def _with_each(event: Event, pairs: Collection[int], changed: Callable[[Entrant], Entrant]) -> Event:
    """Return the event with the same change made to each of these pairs."""
    entrants = []
    for pair in event.entrants:
        if pair.number in pairs:
            pair = changed(pair)
        entrants.append(pair)
    return replace(event, entrants=tuple(entrants))


def with_arrival(snapshot: Snapshot, event: Event, number: int, round_number: int | None = None) -> Event:
    """Return the event with a competitor checked in, and no longer down as missing that round."""

    def arrived(pair: Entrant) -> Entrant:
        absent = tuple(missed for missed in pair.absent if missed != round_number)
        return replace(pair, absent=absent, checked_in=snapshot.checking_in)

    return _with_each(event, snapshot.field.entrants_of(number), arrived)


def set_absences(snapshot: Snapshot, number: int, rounds: Collection[int], of: Field | None = None) -> Change:
    """Say which rounds a competitor misses. A team's pairs keep any absences that are only their own."""
    field = of or snapshot
    old = field.entrant(number)
    absent = sorted(rounds)

    def with_new_absences(pair: Entrant) -> Entrant:
        only_its_own = set(pair.absent) - set(old.absent)
        return replace(pair, absent=tuple(sorted(only_its_own.union(absent))))

    if absent:
        summary = text("{name} misses round {round}", name=old.name, round=listed(absent))
    else:
        summary = text("{name} misses no round", name=old.name)
    event = _with_each(snapshot.event, field.entrants_of(number), with_new_absences)
    return Change(
        snapshot, event, summary, was=listed(map(round_name, old.absent)), now=listed(map(round_name, absent))
    )


def first_round_to_miss(snapshot: Snapshot, pairs: Collection[int]) -> int:
    """Return the first round that is not yet published or, in a league, the first that these pairs have not played."""
    if snapshot.league:
        rounds = [scored.round for pair in pairs for scored in snapshot.open_matches(pair)]
        return min(rounds, default=snapshot.next_round)
    return snapshot.next_round


def withdraw(snapshot: Snapshot, number: int, first_missed: int | None = None, of: Field | None = None) -> Change:
    """Withdraw a competitor, by default from the first round that it can still miss."""
    field = of or snapshot
    first = first_missed or first_round_to_miss(snapshot, field.entrants_of(number))
    summary = text("{name} withdraws from round {round}", name=field.entrant(number).name, round=first)
    if snapshot.league:
        summary = text("{name} leaves, and forfeits any matches that it still has", name=field.name(number))
    # A pair that has left before its team keeps its own round.
    still_in = [pair for pair in field.entrants_of(number) if not snapshot.has_left(pair)]
    leaving = still_in or field.entrants_of(number)
    event = _with_each(snapshot.event, leaving, lambda pair: replace(pair, withdrawn_from=first))
    reminders = [_reminder_if_seated(snapshot, pair) for pair in leaving]
    return Change(snapshot, event, joined([summary, *reminders]))


def _reminder_if_seated(snapshot: Snapshot, number: int) -> Words | None:
    current = snapshot.current
    if current is None or snapshot.league or current.table_of.get(number) not in current.missing:
        return None
    table = current.table_of[number]
    if snapshot.event.is_club_night:
        return text("still seated at table {table}: to free that seat, use Rounds → Departure", table=table)
    return text("table {table} still needs its result, or a forfeit", table=table)


def bring_back(snapshot: Snapshot, number: int, of: Field | None = None) -> Change:
    """Undo a withdrawal, or let a disqualified pair stay. The rounds it missed stay missed."""
    field = of or snapshot
    summary = text("{name} returns in round {round}", name=field.entrant(number).name, round=snapshot.next_round)
    if snapshot.league:
        summary = text("{name} returns, and has its matches back", name=field.name(number))
    pairs = field.entrants_of(number)

    def returned(pair: Entrant) -> Entrant:
        missed = set(range(pair.withdrawn_from or snapshot.next_round, snapshot.next_round))
        if snapshot.league:
            missed -= {played.number for played in snapshot.league.rounds}
        return replace(pair, withdrawn_from=None, absent=tuple(sorted({*pair.absent, *missed})))

    event = _without_walkovers(snapshot.event, snapshot.competitor_of(pairs[0]))
    after = Snapshot(_with_each(event, pairs, returned), snapshot)
    for pair in pairs:
        after = _with_pardon(after, pair)
    return Change(snapshot, after.event, summary, corrects=snapshot.over and number in field.expelled)


def _without_walkovers(event: Event, competitor: int) -> Event:
    stages = []
    for stage in event.stages:
        walkovers = tuple(number for number in stage.walkovers if number != competitor)
        stages.append(replace(stage, walkovers=walkovers))
    return replace(event, stages=tuple(stages))


def _with_pardon(snapshot: Snapshot, pair: int) -> Snapshot:
    """Lift each disqualification that puts the pair out of the event."""
    while pair in snapshot.expelled:
        played = snapshot.round(snapshot.expelled[pair])
        table = played.table_of[pair]
        game = next(game for game in played.tables[table].games if pair in game.expelled)
        at = AtTable(snapshot, played.number, table, game_number=game.game_number)
        seats = [seat for seat in SEATS if at.match.entrant_at(seat) == pair]
        pardoned = at.game.discipline.pardoned(at.match, seats)
        snapshot = Snapshot(at.amend(Amendment(pardoned, "")).event, snapshot)
    return snapshot
