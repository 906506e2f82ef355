"""The ways in for a pair, or a team, that comes after a round is published."""

import dataclasses

from referee_app.desk.change import Change, Way
from referee_app.desk.running.attendance import set_absences, with_arrival, withdraw
from referee_app.desk.running.late_players import ways_to_seat_player
from referee_app.desk.running.lots import with_lots
from referee_app.desk.running.pair_seats import PairSeats
from referee_app.desk.running.rounds import pair_again, why_not_take_back
from referee_app.event.model import with_stage
from referee_app.event.snapshot import Snapshot
from referee_app.event.warnings import unscheduled_pairs
from referee_app.formats.roles.pairing import FreePlace
from referee_app.language.i18n import joined, text
from referee_app.play.scored import ScoredRound


def ways_in(snapshot: Snapshot, number: int) -> list[Way]:
    """Return the ways to let a competitor in. There are none if it is seated, has left, or comes too late."""
    current = snapshot.current
    if current is None or number in current.seated or snapshot.over or snapshot.field.has_left(number):
        return []
    # It is standing at the desk.
    here = Snapshot(with_arrival(snapshot, snapshot.event, number), snapshot)
    if snapshot.stage_of(current).DRAWN:
        ways = _into_draw(here, current, number)
    elif snapshot.stages[current.stage].grouped and number not in snapshot.stages[current.stage].members:
        ways = _into_a_group(here, current, number)
    else:
        ways = _into_round(here, current, number)
    return [way._replace(change=dataclasses.replace(way.change, base=snapshot)) for way in ways]


def ways_for_latecomer(snapshot: Snapshot, number: int) -> list[Way]:
    """Return the ways in. One that no round will seat can be left out instead, so that it never waits for nothing."""
    ways = ways_in(snapshot, number)
    if not unscheduled_pairs(snapshot).isdisjoint(snapshot.field.entrants_of(number)):
        if ways:
            advice = text("It stays on the list as withdrawn, and plays no round.")
        else:
            advice = text("The draw has no place left for it. It stays on the list as withdrawn.")
        ways.append(Way(text("Leave it out"), advice, withdraw(snapshot, number, of=snapshot.field)))
    return ways


def _seated(snapshot: Snapshot, current: ScoredRound, number: int) -> Way:
    seats = PairSeats(snapshot, current.number)
    seats.seat_late(number)
    if seats.table_of(number):
        title = text("Seat it against the bye in round {round}", round=current.number)
        return Way(title, text("The pair that had the bye plays instead. Nobody else moves."), seats.change())
    advice = text("No pair is free, so it gets a win's points without playing, unless another late pair comes.")
    return Way(text("Give it a bye in round {round}", round=current.number), advice, seats.change())


def _into_round(snapshot: Snapshot, current: ScoredRound, number: int) -> list[Way]:
    """Return the ways into a stage that pairs each round afresh."""
    if not current.missing or snapshot.draft:
        return []
    outside = number not in snapshot.stages[current.stage].members
    if outside and current.stage > 0:
        return []
    if snapshot.event.is_club_night:
        return ways_to_seat_player(snapshot, current, number)
    seated = _seated(snapshot, current, number)
    absent = snapshot.field.entrant(number).absent
    if outside or current.number in absent:
        return [seated]
    missed = Way(
        text("Let it miss round {round}", round=current.number),
        text("It counts as staying away from this round, and is paired from the next one on."),
        set_absences(snapshot, number, {*absent, current.number}, snapshot.field),
    )
    if snapshot.stages[current.stage].in_group_with(number, current.stored.byes):
        return [seated, missed]
    # A free win is never the first offer.
    return [missed, seated]


def _into_a_group(snapshot: Snapshot, current: ScoredRound, number: int) -> list[Way]:
    """Return the ways into a Swiss in groups. The competitor joins a group, and then comes in as to any Swiss."""
    if current.stage > 0:
        return []
    ways = []
    for place in snapshot.stages[0].pairing.free_places(number):
        joining = _taking_place(snapshot, current, number, place, corrects=False)
        joined_up = Snapshot(joining.change.event, snapshot)
        into_the_round = _into_round(joined_up, joined_up.round(current.number), number)
        if not into_the_round:
            ways.append(joining)
            continue
        best = into_the_round[0]
        change = dataclasses.replace(best.change, summary=joined([place.title, best.change.summary]))
        ways.append(Way(joined([place.title, best.title]), best.advice, change))
    return ways


def _into_draw(snapshot: Snapshot, current: ScoredRound, number: int) -> list[Way]:
    """Return the ways into a first stage that has a draw. A later stage is for those who have qualified."""
    stage = snapshot.stages[0]
    if current.stage > 0 or number in stage.members:
        return []
    ways = []
    in_first_round = snapshot.open_rounds[0].number == 1 and bool(snapshot.open_matches())
    if stage.bracket and in_first_round and current.stored.byes:
        ways.append(_seated(snapshot, current, number))
    free_places = list(stage.pairing.free_places(number))
    for place in free_places:
        ways.append(_taking_place(snapshot, current, number, place, corrects=not in_first_round))
    if snapshot.open_rounds[0].number == 1 and not snapshot.draft and why_not_take_back(snapshot) is None:
        again = pair_again(snapshot)
        if number in Snapshot(again.event).stages[0].members:
            advice = text("Nothing has been played, so round 1 is paired again, as a draft. Print its sheets again.")
            ways.append(Way(text("Make a new draw"), advice, again))
    if not free_places:
        for place in stage.pairing.added_places(number):
            ways.append(_taking_place(snapshot, current, number, place, corrects=False))
    return ways


def _taking_place(snapshot: Snapshot, current: ScoredRound, number: int, place: FreePlace, *, corrects: bool) -> Way:
    event = with_lots(with_stage(snapshot.without_draft.event, 0, place.stage))
    summary = joined([snapshot.field.name(number), place.title])
    change = Change(snapshot, event, summary, current.number, corrects=corrects, backup="pairing")
    return Way(place.title, place.advice, change)
