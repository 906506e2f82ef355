"""Which sheets the preview lists, under which headings, and which of them comes first."""

from collections.abc import Collection, Mapping

from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, text
from referee_app.reports import occasions as when
from referee_app.reports.printout import Printout
from referee_app.reports.selection import AFTER, BEFORE, DURING, PRINTOUTS, printout_title, printouts_on_offer
from referee_app.ui.features.printing.sheet_list import Sheet
from referee_app.ui.kit.opened.open_event import OpenEvent

_HEADINGS = (
    (text("Before the event"), BEFORE),
    (text("During the event"), DURING),
    (text("After the event"), AFTER),
)
# These can be made earlier, but they would be empty, so they are not listed until then.
_OF_USE = {
    "sheet": when.once_a_deal_is_entered,
    "deals": when.once_a_deal_is_entered,
    "penalties": when.once_a_penalty_is_given,
    "standings": when.once_play_begins,
    "results": when.once_play_begins,
}


def printouts_of_use(snapshot: Snapshot, asked_for: str) -> dict[str, Printout]:
    """Return the printouts for which the event has a use at present, with the one that was asked for by name."""
    printouts = {}
    for name in printouts_on_offer(snapshot):
        is_of_use = _OF_USE.get(name, when.always)
        if name == asked_for or not snapshot.event.is_tournament or is_of_use(snapshot):
            printouts[name] = PRINTOUTS[name]
    return printouts


def as_listed(snapshot: Snapshot, printouts: Mapping[str, Printout], first: str) -> dict[str, Sheet]:
    """Return the lines of the list. The sheet named `first` leads, and so the others under its heading follow it."""
    sheets = {}
    for name in dict.fromkeys([first, *printouts]):
        printout = printouts[name]
        title = printout_title(snapshot, name, printout.title)
        sheets[name] = Sheet(title, _heading(snapshot, name), printout.picture, printout.is_formal)
    return sheets


def _heading(snapshot: Snapshot, name: str) -> Words:
    """Return the heading of a sheet. A single match has too few sheets to need any."""
    for heading, printouts in _HEADINGS:
        if name in printouts and snapshot.event.is_tournament:
            return heading
    return ""


def likely_sheet(opened: OpenEvent, listed: Collection[str]) -> str:
    """Return the listed sheet that goes with the page in view, or else the one that suits this point of the event."""
    snapshot = opened.snapshot
    if not snapshot.event.is_tournament:
        for_now = ["sheet"]
    elif snapshot.over:
        for_now = list(AFTER)
    elif snapshot.rounds:
        for_now = list(DURING)
    else:
        for_now = list(BEFORE)
    return next(name for name in [sheet_for_page(opened), *for_now, *listed] if name in listed)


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
    if bookmark.page == "pairs" and not snapshot.event.entrants:
        return "regulations"
    if bookmark.page == "pairs" and not snapshot.published:
        return "check_in"
    if bookmark.page == "history":
        return "corrections"
    return bookmark.page
