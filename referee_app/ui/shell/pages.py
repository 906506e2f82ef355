"""The pages that an open event has, and the one at which it opens."""

from pkgutil import resolve_name
from typing import NamedTuple

from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, text, text_in
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.page import Page


class PageKind(NamedTuple):
    """A page's title, and its class as "module:Class" within `ui.features`. It is imported only when first shown."""

    title: Words
    page_class: str

    def build(self, opened: OpenEvent) -> Page:
        page: Page = resolve_name(f"referee_app.ui.features.{self.page_class}")(opened)
        return page


# A page's name is also the name of its icon.
_TOURNAMENT_PAGES = {
    "pairs": PageKind(text("Pairs"), "pairs.page:PairsPage"),
    "teams": PageKind(text("Teams"), "pairs.teams_page:TeamsPage"),
    "league": PageKind(text("League"), "league.page:LeaguePage"),
    "rounds": PageKind(text("Rounds"), "rounds.page:RoundsPage"),
    "standings": PageKind(text("Standings"), "standings.page:StandingsPage"),
    "bracket": PageKind(text("Bracket"), "bracket.page:BracketPage"),
    "finish": PageKind(text_in("page", "Finish"), "finish.page:FinishPage"),
    "rulings": PageKind(text("Rulings"), "rulings.page:RulingsPage"),
    "wall": PageKind(text("Projector"), "hall.page:WallPage"),
    "history": PageKind(text("History"), "history.page:HistoryPage"),
    "rules": PageKind(text("Rules"), "rules.page:RulesPage"),
    "phones": PageKind(text("Phones"), "phones.page:PhonesPage"),
}
_SCORE_SHEET = PageKind(text("Score sheet"), "rounds.page:RoundsPage")
_PLAYERS = PageKind(text_in("at a table", "Players"), "pairs.players:PlayersPage")


def pages_for(snapshot: Snapshot) -> dict[str, PageKind]:
    """Return the event's pages by name, in the sidebar's order."""
    if snapshot.event.is_club_night:
        return _TOURNAMENT_PAGES | {"pairs": _TOURNAMENT_PAGES["pairs"]._replace(title=_PLAYERS.title)}
    if snapshot.event.is_tournament:
        return _TOURNAMENT_PAGES
    pages = {"rounds": _SCORE_SHEET}
    if snapshot.individual:
        pages["players"] = _PLAYERS
    else:
        pages["pairs"] = _TOURNAMENT_PAGES["pairs"]
    for name in ("rulings", "history", "rules"):
        pages[name] = _TOURNAMENT_PAGES[name]
    return pages


def first_page(snapshot: Snapshot) -> str:
    """Return the name of the page at which the event opens."""
    if snapshot.event.is_tournament and snapshot.over:
        return "finish"
    if snapshot.league and not snapshot.draft:
        return "league"
    if snapshot.rounds:
        return "rounds"
    return "pairs"
