"""The best so many of a season's table."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from referee_app.season.members import Member
from referee_app.season.table import SeasonRow


class Finalists(NamedTuple):
    """`taken` have a place, the best first. `tied` are level at the cut, and `open` places still wait for them."""

    taken: list[Member]
    tied: list[Member]
    open: int


def best_of(rows: Sequence[SeasonRow], count: int, away: Collection[Member], chosen: Sequence[Member]) -> Finalists:
    """Take the best who are not `away`. Of those who are level at the cut, only the `chosen` are taken.

    If more were chosen than there are places, the latest choices count.
    """
    available = [row for row in rows if row.member not in away]
    if len(available) <= count or available[count - 1].points != available[count].points:
        return Finalists([row.member for row in available[:count]], [], 0)
    at_the_cut = available[count].points
    sure = [row.member for row in available if row.points > at_the_cut]
    tied = [row.member for row in available if row.points == at_the_cut]
    places = count - len(sure)
    let_in = [member for member in chosen if member in tied][-places:]
    return Finalists(sure + let_in, tied, places - len(let_in))
