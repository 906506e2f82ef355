"""A pair's own page in a league: the matches that it still has, each of which leads to its sheet."""

from datetime import date
from typing import NamedTuple

from referee_app.desk.scoring.from_phone import OwnSheet
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.describe import match_role
from referee_app.language.i18n import Words, counted, joined, sentences, text
from referee_app.phones.lists import results_of
from referee_app.phones.news import Reader
from referee_app.phones.pages import Context
from referee_app.phones.prospects import place_so_far, prospect_of
from referee_app.phones.replica import Replica
from referee_app.phones.seating import company_of, round_as_due
from referee_app.phones.status import Status, status_at_the_table
from referee_app.play.meetings import ScoredMatch


class _Fixture(NamedTuple):
    """A match that has no result yet. Once anything is on its sheet, it has a `status`."""

    round: int
    against: Words
    about: Words
    overdue: bool
    status: Status | None


def league_page(replica: Replica, pair: int) -> Context:
    """Return the context of the list. A match that is under way is `first`, and the main button leads to it."""
    snapshot = replica.snapshot
    fixtures = [_fixture(replica, scored, pair) for scored in snapshot.open_matches(pair)]
    first = _most_pressing(fixtures)
    place: Words = ""
    if fixtures and snapshot.has_results:
        place = place_so_far(replica.hall, snapshot.competitor_of(pair))
    return {
        "name": snapshot.name(pair),
        "status": _status(replica, pair, fixtures, first),
        "news": replica.news.of(Reader(pair)),
        "fixtures": fixtures,
        "first": first,
        "place": place,
        "results": results_of(snapshot, pair),
    }


def _fixture(replica: Replica, scored: ScoredMatch, pair: int) -> _Fixture:
    snapshot = replica.snapshot
    played = snapshot.round(scored.round)
    status = None
    if scored.match.started:
        sheet = OwnSheet(AtTable(snapshot, played.number, scored.match.table, pair))
        status = status_at_the_table(replica.hall, sheet, pair)
    return _Fixture(
        played.number,
        company_of(snapshot.as_in(played.number), scored.match, pair),
        joined([round_as_due(played), match_role(snapshot, played, scored.match)]),
        played.is_overdue(date.today()),
        status,
    )


def _most_pressing(fixtures: list[_Fixture]) -> _Fixture | None:
    """Return a match in which the pair must act, or else one that it is in the middle of."""
    in_play = None
    for fixture in fixtures:
        if fixture.status is None or fixture.status.step is None:
            continue
        if fixture.status.tone == "warn":
            return fixture
        in_play = in_play or fixture
    return in_play


def _status(replica: Replica, pair: int, fixtures: list[_Fixture], first: _Fixture | None) -> Status:
    if first and first.status:
        return first.status._replace(words=text("{place}: {why}", place=first.against, why=first.status.words))
    if not fixtures:
        prospect = prospect_of(replica.hall, pair)
        return Status(prospect.title or text("You have no match left"), prospect.words)
    title = counted("You have {n} match left", "You have {n} matches left", len(fixtures))
    advice = text("Agree a time with your opponents, and tap the match when you play it.")
    overdue = len([fixture for fixture in fixtures if fixture.overdue])
    if overdue:
        return Status(title, sentences([counted("{n} is overdue.", "{n} are overdue.", overdue), advice]), "warn")
    return Status(title, advice)
