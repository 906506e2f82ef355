"""Making room in a round robin for a competitor that comes after the draw."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from referee_app.formats.groups.pairing import draw_with
from referee_app.formats.roles.pairing import FreePlace
from referee_app.formats.round_robin.settings import RoundRobin
from referee_app.formats.scored import ScoredStage
from referee_app.formats.stage import Stage
from referee_app.language.i18n import Text, Words, text
from referee_app.play.rounds import Draw, Match, Round
from referee_app.play.scored import ScoredRound
from referee_app.play.where import group_letter
from referee_app.tournament.catching_up import Table, meetings_owed, remaining_rounds
from referee_app.tournament.round_robin import berger
from referee_app.values import limits


def _settings(stage: ScoredStage) -> RoundRobin:
    assert isinstance(stage.settings, RoundRobin)
    return stage.settings


def _meetings_so_far(stage: ScoredStage, members: Sequence[int]) -> tuple[Table, ...]:
    """Return the seats of a group's published meetings, in order."""
    group = set(members)
    met = []
    for played in stage.rounds:
        for meeting in played.paired.matches:
            first, second = meeting.entrants
            if first in group:
                met.append((first, second))
    return tuple(met)


def catching_up(stage: ScoredStage, members: Sequence[int]) -> list[list[Table]]:
    """Return the rounds that a group still needs, when a late member has put it off the Berger tables."""
    return remaining_rounds(tuple(members), _meetings_so_far(stage, members), _settings(stage).cycles)


def places_of_sit_outs(stage: ScoredStage, number: int) -> Iterator[FreePlace]:
    """Yield a place in each odd group that is still playing. The Berger tables keep its last number free."""
    rounds_over = len(stage.rounds)
    if stage.settings.is_league:
        rounds_over = 0
    elif stage.rounds[-1].missing:
        rounds_over -= 1
    advice = text("It meets whoever would sit out. Nobody else moves.")
    if rounds_over:
        advice = text(
            "It meets whoever would sit out. Rounds that are over count as forfeits, unless you enter a result."
        )
    for group, members in enumerate(stage.groups):
        has_sit_out = len(members) % 2 == 1 and group not in stage.draw.catching_up
        if has_sit_out and rounds_over < _settings(stage).rounds_of_group(len(members)):
            title = text("Take the place of the sit-out")
            if len(stage.groups) > 1:
                title = text("Take the place of the sit-out in group {group}", group=group_letter(group))
            yield FreePlace(title, advice, _in_place_of_the_sit_out(stage, number, group, rounds_over))


def _in_place_of_the_sit_out(stage: ScoredStage, number: int, group: int, rounds_over: int) -> Stage:
    """Seat the latecomer in every round so far. It forfeits those that are over, so that all have as many meetings."""
    members = (*stage.groups[group], number)
    rounds = []
    for index, played in enumerate(stage.rounds):
        stored = played.stored
        # The last member always has the first table.
        (sides, *_), _ = berger(members, index)
        is_playing = index < _settings(stage).rounds_of_group(len(members))
        if is_playing and not set(sides).isdisjoint(stored.byes):
            table = next(stage.field.free_tables(played.tables))
            stored = _with_meeting(played, Match(table, sides))
            if index < rounds_over:
                stored = stored.forfeited_by(stage.field.entrants_of(number))
        rounds.append(stored)
    return _redrawn(stage, rounds, draw_with(stage.draw, number, group))


def _with_meeting(played: ScoredRound, added: Match) -> Round:
    meetings = sorted((*played.paired.matches, added), key=lambda meeting: meeting.table)
    byes = [number for number in played.stored.byes if number not in added.entrants]
    return played.at_tables(replace(played.paired, byes=tuple(byes), matches=tuple(meetings)))


def places_with_more_matches(stage: ScoredStage, number: int) -> Iterator[FreePlace]:
    """Yield a place in each of the smallest groups, where the latecomer plays all its matches from now on."""
    smallest = min(map(len, stage.groups))
    for group, members in enumerate(stage.groups):
        if len(members) > smallest or len(stage.rounds) + len(members) > limits.ROUNDS:
            continue
        still_needed = catching_up(stage, (*members, number))
        length = max(stage.full_length, len(stage.rounds) + len(still_needed))
        if length > limits.ROUNDS:
            continue
        advice = _catching_up_advice(stage.full_length, length)
        yield FreePlace(_adding_title(stage, group), advice, _with_more_matches(stage, number, group))


def _adding_title(stage: ScoredStage, group: int) -> Text:
    if len(stage.groups) > 1:
        return text("Add its matches in group {group}", group=group_letter(group))
    return text("Add its matches")


def _catching_up_advice(old_length: int, new_length: int) -> Words:
    if new_length == old_length:
        return text("It meets everybody, from the next round on. Print the schedule again.")
    return text(
        "It meets everybody, from the next round on. The stage then takes {now} rounds instead of {was}. "
        "Later rounds change, so print the schedule again.",
        now=new_length,
        was=old_length,
    )


def _with_more_matches(stage: ScoredStage, number: int, group: int) -> Stage:
    """Add the latecomer to a group as if it had sat out all the rounds so far."""
    rounds = [replace(played.stored, byes=(*played.stored.byes, number)) for played in stage.rounds]
    return _redrawn(stage, rounds, _draw_catching_up(stage.draw, number, group))


def places_in_a_league(stage: ScoredStage, number: int) -> Iterator[FreePlace]:
    """Yield a place in each of the smallest groups of a league, if its matches fit within the limit of rounds."""
    smallest = min(map(len, stage.groups))
    for group, members in enumerate(stage.groups):
        if len(members) > smallest:
            continue
        advice = text("It meets everybody. The other matches stay as they are.")
        rounds = _with_owed_meetings(stage, (*members, number), [played.stored for played in stage.rounds])
        if len(rounds) > limits.ROUNDS:
            advice = text("It meets everybody. Matches that are not yet played move to other rounds.")
            rounds = _with_owed_meetings(stage, (*members, number), _begun_only(stage, members))
        if len(rounds) <= limits.ROUNDS:
            joined = _redrawn(stage, rounds, _draw_catching_up(stage.draw, number, group))
            yield FreePlace(_adding_title(stage, group), advice, joined)


def _begun_only(stage: ScoredStage, members: Sequence[int]) -> list[Round]:
    """Return the league's rounds without those meetings of one group in which nothing is entered."""
    rounds = []
    for played in stage.rounds:
        waiting = [meeting for meeting in played.meetings if meeting.sides[0] in members and not meeting.started]
        freed = {scored.match.table for meeting in waiting for scored in meeting.tables}
        matches = tuple(match for match in played.stored.matches if match.table not in freed)
        rounds.append(replace(played.stored, matches=matches))
    return rounds


def _with_owed_meetings(stage: ScoredStage, members: Sequence[int], rounds: Sequence[Round]) -> list[Round]:
    """Put each meeting that a group lacks into the first round in which both are free, or else into a new one."""
    competing = stage.rounds[0].terms.competing
    rounds = list(rounds)
    busy: list[set[int]] = []
    met: list[Table] = []
    for stored in rounds:
        meetings = [(meeting.entrants[0], meeting.entrants[1]) for meeting in competing.paired(stored).matches]
        met += meetings
        busy.append({number for sides in meetings for number in sides})
    for sides in meetings_owed(members, met, _settings(stage).cycles):
        index = next((index for index, taken in enumerate(busy) if taken.isdisjoint(sides)), len(rounds))
        if index == len(rounds):
            rounds.append(Round())
            busy.append(set())
        busy[index].update(sides)
        rounds[index] = _with_tables(stage, rounds[index], competing.tables_for(Match(0, sides)))
    everybody = stage.members.union(members)
    return [replace(stored, byes=tuple(sorted(everybody - taken))) for stored, taken in zip(rounds, busy, strict=True)]


def _with_tables(stage: ScoredStage, stored: Round, added: Sequence[Match]) -> Round:
    free = stage.field.free_tables({match.table for match in stored.matches})
    matches = [*stored.matches, *(replace(match, table=next(free)) for match in added)]
    return replace(stored, matches=tuple(sorted(matches, key=lambda match: match.table)))


def _draw_catching_up(draw: Draw, number: int, group: int) -> Draw:
    return replace(draw_with(draw, number, group), catching_up=tuple(sorted({*draw.catching_up, group})))


def _redrawn(stage: ScoredStage, rounds: Sequence[Round], draw: Draw) -> Stage:
    first, *later = rounds
    return replace(stage.settings, rounds=(replace(first, draw=draw), *later))
