"""What the referee should know before a sheet leaves the desk."""

from collections.abc import Sequence
from datetime import date

from referee_app.desk.divisions.sharing_a_hall import division_name
from referee_app.event.snapshot import Snapshot
from referee_app.event.warnings import loose_ends, loose_ends_text
from referee_app.language.i18n import Words, counted, listed, text
from referee_app.reports.audience import boards_in_play
from referee_app.reports.printout import Printout
from referee_app.reports.selection import AFTER
from referee_app.ui.kit.widgets.basics import Tone

_RANKINGS = ("standings", "units", *AFTER)
_WITH_SCORES = ("league", "results", "sheet", "boards", "deals", "standings", "pair_standings")
_WITH_TIMES = ("schedule", "booklet")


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
    if name == "regulations" and not snapshot.rounds and snapshot.event.date == date.today().isoformat():
        return text("The event is dated today. If it is on another day, change that in the details."), "plain"
    if name in _WITH_TIMES and snapshot.meets_in_a_hall and not snapshot.event.start_time:
        return text("To have the times filled in, say in the timetable when round 1 begins."), "plain"
    return None


def advice_on_divisions(divisions: Sequence[Snapshot], name: str, printout: Printout) -> tuple[Words, Tone] | None:
    """Return what the referee should know about a paper for all the divisions, above all whom it leaves out."""
    left_out = [division_name(division) for division in divisions if not division.over]
    if left_out and name in AFTER:
        unfinished = counted(
            "{names} is not over yet, so it is left out. Wait for it if you want one paper for all.",
            "{names} are not over yet, so they are left out. Wait for them if you want one paper for all.",
            len(left_out),
            names=listed(left_out),
        )
        return unfinished, "warn"
    for division in divisions:
        advice = advice_on(division, name, printout)
        if advice:
            words, tone = advice
            return text("{place}: {why}", place=division_name(division), why=words), tone
    return None
