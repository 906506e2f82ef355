"""Which sheet the preview opens at, and what the referee should know before a sheet leaves the desk."""

from referee_app.event.snapshot import Snapshot
from referee_app.event.warnings import loose_ends, loose_ends_text
from referee_app.language.i18n import Words, text
from referee_app.reports.audience import boards_in_play
from referee_app.reports.selection import Printout
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Tone

_RANKINGS = ("standings", "places", "units", "notice", "certificates")
_WITH_SCORES = ("league", "results", "sheet", "boards", "deals", "standings", "pair_standings")
_WITH_TIMES = ("schedule", "booklet")


def sheet_for_page(opened: OpenEvent) -> str:
    """Return the name of the sheet that goes with the page in view. It may be one that is not on offer."""
    snapshot = opened.snapshot
    bookmark = opened.bookmark
    if bookmark.page == "rounds" and snapshot.rounds:
        latest = len(snapshot.rounds)
        number = min(bookmark.round or latest, latest)
        if snapshot.rounds[number - 1].missing:
            return "round"
        return "results"
    if bookmark.page == "standings" and isinstance(bookmark.report, str):
        if bookmark.report == "places":
            return "notice"
        return bookmark.report
    if bookmark.page == "bracket" and isinstance(bookmark.report, int) and bookmark.report < len(snapshot.stages):
        if snapshot.stages[bookmark.report].settings.DECISIVE:
            return "bracket"
        return "schedule"
    if bookmark.page == "pairs" and not snapshot.published:
        return "check_in"
    if bookmark.page == "history":
        return "corrections"
    return bookmark.page


def advice_on(snapshot: Snapshot, name: str, printout: Printout) -> tuple[Words, Tone] | None:
    """Return what the referee should know about the sheet of this name, if there is anything."""
    if printout.record:
        return text("This is your own record, with the reasons. Do not post it or pass it round."), "warn"
    if name in _RANKINGS:
        unsettled = loose_ends(snapshot)
        if unsettled:
            return text("Not yet settled. {why}", why=loose_ends_text(unsettled)), "warn"
    if name in _WITH_SCORES:
        playing = boards_in_play(snapshot)
        if playing:
            waiting = text("Round {round}'s scores are left out until every table has finished.", round=playing.number)
            return waiting, "plain"
    if name in _WITH_TIMES and snapshot.meets_in_a_hall and not snapshot.event.start_time:
        return text("To have the times filled in, set the starting time under Rules."), "plain"
    return None
