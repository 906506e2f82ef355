"""Somebody arrives at a club night, or leaves it. Each is one action, with all that follows for the seats."""

import dataclasses

from referee_app.desk.change import Change, Way
from referee_app.desk.people.entrants import add_pair
from referee_app.desk.running.attendance import bring_back, set_absences, with_arrival, withdraw
from referee_app.desk.running.late import ways_in
from referee_app.desk.running.player_seats import PlayerSeats
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import joined, text
from referee_app.language.refusal import Refusal
from referee_app.language.spelling import plain
from referee_app.play.scored import ScoredRound


def round_in_play(snapshot: Snapshot) -> ScoredRound | None:
    """Return the latest published round, unless all its results are in."""
    if snapshot.current and snapshot.current.missing:
        return snapshot.current
    return None


def who_may_arrive(snapshot: Snapshot) -> list[int]:
    """Return those on the list who have no place in the round in play, or are not expected for the next one."""
    expected = {player.number for player in snapshot.present(snapshot.next_round)}
    in_play = round_in_play(snapshot)
    if in_play:
        expected &= in_play.seated
    return [number for number in snapshot.entrants if number not in expected and _is_due(snapshot, number)]


def who_may_leave(snapshot: Snapshot) -> list[int]:
    """Return those who have a place in the round in play, or are expected for the next one."""
    return [number for number in snapshot.entrants if _is_in_play(snapshot, number) or _stays_on(snapshot, number)]


def _is_due(snapshot: Snapshot, number: int) -> bool:
    """Say whether the player is in the stage that is being played, or is about to be."""
    stage = snapshot.stage_to_pair
    return stage is None or stage.previous is None or number in stage.members


def _is_in_play(snapshot: Snapshot, number: int) -> bool:
    """Say whether the player sits out the round in play, or is at one of its tables that has no entries."""
    in_play = round_in_play(snapshot)
    if in_play is None or number not in in_play.seated:
        return False
    return number in in_play.stored.byes or not in_play.meeting_of[number].started


def _stays_on(snapshot: Snapshot, number: int) -> bool:
    has_more_rounds = snapshot.next_round <= snapshot.planned_rounds
    has_come = number not in snapshot.not_checked_in
    return has_more_rounds and has_come and not snapshot.has_left(number) and _is_due(snapshot, number)


def ways_for_newcomer(snapshot: Snapshot, name: str, unit: str = "") -> list[Way]:
    """Return the ways to put somebody on the list and let them in. A namesake must have another unit."""
    for player in snapshot.entrants.values():
        units_differ = unit and player.unit and plain(unit) != plain(player.unit)
        if plain(player.name) == plain(name) and not units_differ:
            why = text("{name} is on the list already. If this is somebody else, add to the name.", name=player.name)
            raise Refusal(why, "name")
    added = add_pair(snapshot, name, unit=unit)
    return _ways_in_after(added, added.event.entrants[-1].number)


def ways_to_arrive(snapshot: Snapshot, number: int) -> list[Way]:
    """Return the ways to let in somebody on the list, who had not come yet, was to miss a round, or had left."""
    event = snapshot.event
    if snapshot.has_left(number):
        event = bring_back(snapshot, number).event
    event = with_arrival(snapshot, event, number, snapshot.next_round)
    return _ways_in_after(Change(snapshot, event, text("{name} has arrived", name=snapshot.name(number))), number)


def _ways_in_after(arrived: Change, number: int) -> list[Way]:
    """Return the ways into the round in play, or else into the next. Each includes the change of having `arrived`."""
    here = Snapshot(arrived.event, arrived.base)
    ways = [way._replace(change=_and_then(arrived, way.change)) for way in ways_in(here, number)]
    if ways:
        return ways
    if not _is_due(here, number):
        raise Refusal(text("This stage is only for those who have qualified."))
    if here.next_round > here.planned_rounds:
        raise Refusal(text("No round is left to play. Add one first, under Rounds → More."))
    return [
        Way(text("Play from round {round}", round=here.next_round), text("The rounds still to come adapt."), arrived)
    ]


def ways_to_leave(snapshot: Snapshot, number: int) -> list[Way]:
    """Return the ways for a player to go: after the round in play, or at once, and for good or for one round."""
    ways = []
    coming = snapshot.next_round
    stays_on = _stays_on(snapshot, number)
    if stays_on:
        advice = text("Their results so far stay, and the rounds still to come adapt.")
        summary = text("{name} leaves before round {round}", name=snapshot.name(number), round=coming)
        leaves = dataclasses.replace(withdraw(snapshot, number), summary=summary)
        ways.append(Way(text("Leaves before round {round}", round=coming), advice, leaves))

    if _is_in_play(snapshot, number):
        now = coming - 1
        advice = text("They lose their place in this round, and are not seated again.")
        ways.append(Way(text("Is missing from round {round}, and has gone", round=now), advice, gone(snapshot, number)))
        if stays_on:
            advice = text("They miss this round, and are seated again in the next.")
            title = text("Is missing from round {round}, but will be back", round=now)
            ways.append(Way(title, advice, missing(snapshot, number)))
    elif stays_on and coming not in snapshot.entrant(number).absent:
        advice = text("That counts as staying away from one round. They are seated again afterwards.")
        misses = set_absences(snapshot, number, {*snapshot.entrant(number).absent, coming})
        ways.append(Way(text("Misses round {round} only", round=coming), advice, misses))
    return ways


def missing(snapshot: Snapshot, number: int) -> Change:
    """Take a player out of the latest published round, which they have then missed."""
    round_number = len(snapshot.published)
    absent = {*snapshot.entrant(number).absent, round_number}
    return _with_seat_filled(set_absences(snapshot, number, absent), number)


def gone(snapshot: Snapshot, number: int) -> Change:
    """Take a player out of the latest published round, and out of all that follow."""
    left = withdraw(snapshot, number, len(snapshot.published))
    summary = text("{name} has gone", name=snapshot.name(number))
    return _with_seat_filled(dataclasses.replace(left, summary=summary), number)


def _with_seat_filled(away: Change, number: int) -> Change:
    after = Snapshot(away.event, away.base)
    seats = PlayerSeats(after, len(after.published))
    seats.take_out(number)
    return _and_then(away, seats.change())


def _and_then(first: Change, second: Change) -> Change:
    """Make one action of two changes. The second says what becomes of the seats, if it touches them."""
    what_follows = second.summary
    if second.round:
        what_follows = second.now or ""
    return dataclasses.replace(second, base=first.base, summary=joined([first.summary, what_follows]))
