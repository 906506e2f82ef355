"""The ways in for a player who comes to a club night after a round is published."""

from referee_app.desk.change import Way
from referee_app.desk.running.attendance import set_absences
from referee_app.desk.running.player_seats import PlayerSeats
from referee_app.desk.running.seating import unseated
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import text
from referee_app.play.scored import ScoredRound

_MOST_TABLES_OFFERED = 2


def ways_to_seat_player(snapshot: Snapshot, current: ScoredRound, number: int) -> list[Way]:
    """Return the ways into the round in play, with those that let the player play in front."""
    ways = _ways_to_play(snapshot, current, number)

    seats = PlayerSeats(snapshot, current.number)
    seats.give_bye(number)
    advice = text("That gives the points for sitting out, and a seat as soon as enough have come for another table.")
    ways.append(Way(text("Sit out round {round}", round=current.number), advice, seats.change()))

    absent = snapshot.entrant(number).absent
    if current.number not in absent and number in snapshot.stages[current.stage].members:
        advice = text("That counts as staying away from this round. They are seated from the next one on.")
        missed = set_absences(snapshot, number, {*absent, current.number})
        ways.append(Way(text("Miss round {round}", round=current.number), advice, missed))
    return ways


def _ways_to_play(snapshot: Snapshot, current: ScoredRound, number: int) -> list[Way]:
    ways = []
    # Others may have come at the same time, and be waiting for a place too.
    waiting = [*current.stored.byes, *unseated(snapshot, current.number)]
    company = [other for other in waiting if other != number and not snapshot.has_left(other)]
    seats = PlayerSeats(snapshot, current.number)
    if seats.open_table(number, company):
        advice = text("Those who were waiting play too. Nobody else moves.")
        ways.append(Way(text("Make a new table"), advice, seats.change()))

    for table in PlayerSeats(snapshot, current.number).tables_with_room()[:_MOST_TABLES_OFFERED]:
        seats = PlayerSeats(snapshot, current.number)
        seats.join(number, table)
        advice = text("It then has {n} players. Nobody else moves.", n=len(seats.tables[table]))
        ways.append(Way(text("Join table {table}", table=table), advice, seats.change()))
    return ways
