"""Invented leagues for the tests. Competitor n has lot n."""

from referee_app.desk.scoring.scores import AtTable
from referee_app.event.league import next_meeting
from referee_app.formats.round_robin.settings import RoundRobin
from referee_app.games.results import Result
from tests.desk.playing import after, begun, paired, with_units


def unpublished(field, *later, team_size=0, **settings):
    return with_units(begun(field, RoundRobin(order="any", **settings), *later, team_size=team_size))


def league(field, *later, **settings):
    return paired(unpublished(field, *later, **settings))


def result(now, first, second, score):
    """Return the change that gives two competitors' next table a score such as "9:5", with the first one's first."""
    scored = next(scored for scored in next_meeting(now.league, first, second).tables if not scored.ended)
    levels = score.split(":")
    if now.competitor_of(scored.sides[0]) != first:
        levels.reverse()
    return AtTable(now, scored.round, scored.match.table).enter_result(Result(tuple(levels)))


def with_results(now, *results):
    for first, second, score in results:
        now = after(result(now, first, second, score))
    return now


def table(now, stage=0):
    """Return each competitor's matches played, points and difference."""
    return {row.number: (row.played, row.points, row.level_diff) for row in now.standings(stage)}
