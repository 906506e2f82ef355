"""Withdrawing a pair or a team, with the questions that this may raise."""

from PySide6.QtWidgets import QWidget

from referee_app.desk.change import Way
from referee_app.desk.people.comings_and_goings import ways_to_leave
from referee_app.desk.running.attendance import withdraw
from referee_app.desk.running.qualifying import (
    leave_and_be_replaced,
    leave_early,
    leave_with_walkover,
    stage_left_early,
    stage_to_leave,
)
from referee_app.event.describe import few_names
from referee_app.event.snapshot import Snapshot
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, text
from referee_app.play.entrants import Entrant
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Label, labelled
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.fields import Choice
from referee_app.ui.kit.widgets.way_picker import WayPicker


def withdraw_competitor(parent: QWidget, opened: OpenEvent, who: Entrant) -> None:
    """No question is asked, unless somebody could still take its place in the next stage, or it leaves early."""
    qualified_for = stage_to_leave(opened.snapshot, who.number)
    if qualified_for:
        _ask_who_replaces(parent, opened, who, qualified_for)
        return
    if opened.snapshot.event.is_club_night:
        _ask_when_a_player_leaves(parent, opened, who)
        return
    left_early = stage_left_early(opened.snapshot, who.number)
    if left_early:
        _ask_about_results(parent, opened, who, left_early)
    else:
        opened.attempt(lambda now: withdraw(now, who.number, of=now.field))


def _ask_when_a_player_leaves(parent: QWidget, opened: OpenEvent, who: Entrant) -> None:
    """There is something to ask only if the player has a seat in a match that has not begun."""
    snapshot = opened.snapshot
    current = snapshot.current
    table = current.table_of.get(who.number) if current else None
    if current is None or table is None or current.tables[table].started:
        opened.attempt(lambda now: withdraw(now, who.number))
        return
    picker = WayPicker(ways_to_leave(snapshot, who.number))
    dialog = Dialog(parent, text("{name} leaves", name=who.name), text("OK"), width=600)
    dialog.add(picker)
    dialog.attempt = lambda: opened.do(picker.chosen.change)
    dialog.run()


def _replacing_text(snapshot: Snapshot, who: Entrant, stage: ScoredStage) -> Words:
    """Say what would come of filling the place that a qualifier leaves."""
    replaced = Snapshot(leave_and_be_replaced(snapshot, stage, who.number).event)
    if replaced.over:
        return text("Nobody is left to play, so the event ends")
    newcomers = replaced.stages[stage.index].members - stage.members
    if newcomers:
        return text("Promote {names}, and seed again", names=few_names(replaced.field, newcomers))
    return text("Seed again without it")


def _walkover_text(stage: ScoredStage) -> Words:
    if stage.settings.DECISIVE:
        return text("A walkover: its opponent goes on")
    return text("It keeps its place, and forfeits")


def _ask_who_replaces(parent: QWidget, opened: OpenEvent, who: Entrant, stage: ScoredStage) -> None:
    actions = {leave_and_be_replaced: _replacing_text(opened.snapshot, who, stage)}
    if stage.settings.DRAWN:
        actions[leave_with_walkover] = _walkover_text(stage)
    choice = Choice(actions)
    dialog = Dialog(parent, text("{name} has qualified, but leaves", name=who.name), text("Withdraw"))
    advice = text("The standings of the stage before stay as they are.")
    dialog.add(labelled(text("What becomes of its place"), choice), Label(advice, "muted", wrap=True))

    def store() -> bool:
        leave = choice.get()
        return opened.do(leave(opened.snapshot, opened.snapshot.stages[stage.index], who.number))

    dialog.attempt = store
    dialog.run()


def _ask_about_results(parent: QWidget, opened: OpenEvent, who: Entrant, stage: ScoredStage) -> None:
    dialog = Dialog(parent, text("{name} leaves before half-way", name=who.name), text("Withdraw"), width=600)
    snapshot = opened.snapshot
    titles = stage.settings.offered_settings(snapshot.game)["leavers"].choices
    advice = {
        "count": text("Its other matches are forfeited."),
        "annul": text("It ranks last, and none of its matches count for anyone."),
    }
    ways = [Way(titles[rule], advice[rule], leave_early(snapshot, stage, who.number, rule)) for rule in advice]
    in_force = getattr(stage.settings, "leavers", "count")
    picker = WayPicker(ways, chosen=list(advice).index(in_force))
    dialog.add(picker, Label(text("It holds for all who leave this stage so early."), "muted", wrap=True))
    dialog.attempt = lambda: opened.do(picker.chosen.change)
    dialog.run()
