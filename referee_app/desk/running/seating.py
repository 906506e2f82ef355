"""Who sits where in a round: its seats to change by hand, who has none, and what speaks against them."""

from collections.abc import Iterable, Iterator

from referee_app.desk.change import Change
from referee_app.desk.running.pair_seats import PairSeats
from referee_app.desk.running.player_seats import PlayerSeats
from referee_app.desk.running.seats import Seats
from referee_app.event.describe import few_names
from referee_app.event.qualifiers import ties_left_to_lots_text
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, sentences, text
from referee_app.play.scored import ScoredRound


def seats_in(snapshot: Snapshot, round_number: int) -> Seats:
    """Return a working copy of a round's seats, of the kind that suits what competes."""
    if snapshot.event.is_club_night:
        return PlayerSeats(snapshot, round_number)
    return PairSeats(snapshot, round_number)


def unseated(snapshot: Snapshot, round_number: int) -> list[int]:
    """Return the competitors that are present but have neither a table nor the bye."""
    played = snapshot.round(round_number)
    stage = snapshot.stages[played.stage]
    if stage.settings.DRAWN and round_number > 1:
        return []
    field = snapshot.field
    waiting = []
    for number, competitor in field.entrants.items():
        if number not in played.seated and field.attendance(competitor, round_number) == "present":
            waiting.append(number)
    if stage.previous or stage.settings.size:
        return [number for number in waiting if number in stage.members]
    return waiting


def seating_warnings(snapshot: Snapshot, round_number: int) -> Iterator[Words]:
    """Yield a warning for whatever in this round the pairing rules would have tried to avoid."""
    played = snapshot.round(round_number)
    stage = snapshot.stages[played.stage]
    yield from stage.words.seating_warnings(played)
    if played.stored.draft and played.index == 0:
        by_lot = ties_left_to_lots_text(snapshot, stage)
        if by_lot:
            yield sentences([by_lot, text("You can decide otherwise under Standings.")])
    for number, table in played.table_of.items():
        entrant = snapshot.entrant(number)
        if entrant.fixed_table not in (None, table):
            yield text("{name} is not at their fixed table, {table}.", name=entrant.name, table=entrant.fixed_table)
    yield from _warning_of_absent_pairs(snapshot, played)
    waiting = unseated(snapshot, round_number)
    if waiting:
        yield text("Present, but not seated: {names}.", names=few_names(snapshot.field, waiting))
    teamless = [pair.number for pair in snapshot.present(round_number) if not snapshot.competitor_of(pair.number)]
    if teamless:
        yield text("In no team: {names}.", names=few_names(snapshot, teamless))


def new_seating_warnings(change: Change, round_number: int) -> list[Words]:
    """Return the warnings that a change would add to those that a round has already."""
    known = list(seating_warnings(change.base, round_number))
    afterwards = seating_warnings(Snapshot(change.event, change.base), round_number)
    return [warning for warning in afterwards if warning not in known]


def _warning_of_absent_pairs(snapshot: Snapshot, played: ScoredRound) -> Iterator[Words]:
    has_teams = bool(snapshot.event.teams)
    seated: Iterable[int] = played.seated
    if has_teams:
        # The round's `seated` are then teams, and it is their pairs that may be away.
        seated = played.table_of
    away = [number for number in seated if snapshot.attendance(snapshot.entrant(number), played.number) != "present"]
    if not away:
        return
    names = few_names(snapshot, away)
    if snapshot.stage_of(played).DRAWN or (has_teams and snapshot.not_checked_in.isdisjoint(away)):
        yield text("Away, so any match of theirs is forfeited: {names}.", names=names)
    else:
        yield text("Seated, but not down as present: {names}.", names=names)
