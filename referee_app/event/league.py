"""A league's matches: whose they are, which are still to play, and which are overdue.

For teams, each of these is a meeting at several tables.
"""

from datetime import date

from referee_app.event.snapshot import Snapshot
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Text, Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.play.meetings import Meeting
from referee_app.play.scored import ScoredRound
from referee_app.play.where import round_name


def begun_leagues(snapshot: Snapshot) -> list[ScoredStage]:
    return [stage for stage in snapshot.stages if stage.settings.is_league and stage.rounds]


def meetings_by_opponent(league: ScoredStage, number: int) -> dict[int, list[Meeting]]:
    """Return one competitor's meetings with each opponent, in the order of the rounds."""
    meetings: dict[int, list[Meeting]] = {}
    for played in league.rounds:
        meeting = played.meeting_of.get(number)
        if meeting:
            opponent = meeting.sides[1 - meeting.sides.index(number)]
            meetings.setdefault(opponent, []).append(meeting)
    return meetings


def still_to_play(league: ScoredStage) -> list[Meeting]:
    return [meeting for played in league.rounds for meeting in played.open_meetings]


def overdue(league: ScoredStage, today: date) -> list[Meeting]:
    return [meeting for played in league.rounds if played.is_overdue(today) for meeting in played.open_meetings]


def check_member(league: ScoredStage, number: int) -> None:
    """Refuse a number that is nobody's, or whose competitor has no matches in this league."""
    competitor = league.field.entrant(number)
    if number not in league.members:
        raise Refusal(text("{name} is not in this league.", name=competitor.name))


def next_meeting(league: ScoredStage, first: int, second: int) -> Meeting:
    """Return the earliest meeting that two competitors still have to play, or else refuse and say why."""
    check_member(league, first)
    check_member(league, second)
    names = {"a": league.field.name(first), "b": league.field.name(second)}
    if first == second:
        raise Refusal(text("{a} cannot play itself. Type its opponent's number.", **names))
    if not any(first in group and second in group for group in league.groups):
        raise Refusal(text("{a} and {b} are in different groups, so they have no match.", **names))
    for meeting in meetings_by_opponent(league, first).get(second, []):
        if not all(scored.ended for scored in meeting.tables):
            return meeting
    raise Refusal(text("{a} and {b} have no match left. To correct a result, click its square.", **names))


def played_text(league: ScoredStage) -> Text:
    """Say how many of a league's matches have a result, such as "12 of 28 played"."""
    matches = sum(len(played.meetings) for played in league.rounds)
    left = sum(len(played.open_meetings) for played in league.rounds)
    return text("{done} of {matches} played", done=matches - left, matches=matches)


def due_text(played: ScoredRound) -> Words:
    """Name a round, with the day by which it is due if it has one."""
    if played.stored.due is None:
        return round_name(played.number)
    return joined([round_name(played.number), text("due {day}", day=played.stored.due.isoformat())])


def numbered_name(league: ScoredStage, number: int) -> Words:
    """Name a competitor together with the number that it has in the table."""
    return text("No. {number} {name}", number=number, name=league.field.name(number))


def sides_text(league: ScoredStage, meeting: Meeting) -> Text:
    first, second = (numbered_name(league, number) for number in meeting.sides)
    return text("{ns} v {ew}", ns=first, ew=second)
