"""The one thing to do next, which the header's button and the empty pages offer."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from referee_app.desk.change import Change
from referee_app.desk.running.drafting import why_not_pair
from referee_app.desk.running.rounds import pair_round, publish_round
from referee_app.event.describe import coming_round_name, few_names, pairing_step, tables_text
from referee_app.event.outcome import open_tie
from referee_app.event.snapshot import Snapshot
from referee_app.event.warnings import loose_ends
from referee_app.language.i18n import Words, counted, text
from referee_app.play.where import round_name
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.shell.exports import export_workbook, go_to_loose_end, preview


class Step(NamedTuple):
    """A step to offer. `blocked` is the whole reason why it cannot be taken yet, and `waiting` is a short form."""

    title: Words
    take: Callable[[], object]
    blocked: Words | None = None
    waiting: Words = ""


def next_step(opened: OpenEvent, parent: QWidget) -> Step:
    snapshot = opened.snapshot
    number = snapshot.next_round

    def then_show(action: Callable[[Snapshot], Change]) -> None:
        if opened.attempt(action):
            opened.go("rounds", number)

    league_step = _league_step(opened)
    if league_step:
        return league_step
    if snapshot.draft:
        return Step(text("Publish {what}", what=coming_round_name(snapshot)), lambda: then_show(publish_round))
    tie = open_tie(snapshot)
    if tie:
        from referee_app.ui.features.standings.tie_dialog import decide_open_tie

        equal = text("Equal: {names}", names=few_names(snapshot.field, tie.pairs))
        return Step(text("Decide the tie…"), lambda: decide_open_tie(parent, opened), waiting=equal)
    waiting = _tables_awaited(snapshot)
    if number > snapshot.planned_rounds:
        return _closing_step(opened, parent, waiting)
    blocked = why_not_pair(snapshot)
    if blocked and not waiting:
        waiting = blocked
    return Step(pairing_step(snapshot), lambda: then_show(pair_round), blocked, waiting)


def _closing_step(opened: OpenEvent, parent: QWidget, waiting: Words) -> Step:
    """Return the step that follows the last round. It is the first thing that the Finish page offers."""
    snapshot = opened.snapshot
    if not snapshot.event.is_tournament:
        return Step(text("Export workbook"), lambda: export_workbook(opened, parent))
    notice = Step(text("Final notice…"), lambda: preview(opened, parent, "notice"))
    if waiting:
        return Step(notice.title, notice.take, why_not_pair(snapshot), waiting)
    ends = loose_ends(snapshot)
    if ends:
        return Step(text("Settle what is open"), lambda: go_to_loose_end(opened, ends[0]), waiting=ends[0].words)
    return notice


def _league_step(opened: OpenEvent) -> Step | None:
    """Return the step that begins a league or plays on in one, or None if no league is at hand."""
    snapshot = opened.snapshot
    coming = snapshot.stage_to_pair
    if coming is None or not coming.settings.is_league or open_tie(snapshot):
        return None

    def enter() -> None:
        opened.bookmark.table = None
        opened.go("league")

    def publish() -> None:
        if opened.attempt(publish_round):
            enter()

    if len(coming.rounds) == coming.full_length:
        return Step(text("Enter a result"), enter)
    blocked = why_not_pair(snapshot)
    return Step(text("Publish the schedule"), publish, blocked, blocked or "")


def _tables_awaited(snapshot: Snapshot) -> Words:
    """Name the tables of a tournament whose results are still to come, or say nothing if there are none."""
    unfinished = snapshot.unfinished
    if unfinished is None or not snapshot.event.is_tournament:
        return ""
    missing = unfinished.missing
    tables = tables_text(missing)
    waiting = counted("Waiting for table {tables}", "Waiting for tables {tables}", len(missing), tables=tables)
    if unfinished is snapshot.current:
        return waiting
    return text("{place}: {why}", place=round_name(unfinished.number), why=waiting)
