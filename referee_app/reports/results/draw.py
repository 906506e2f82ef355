"""How a stage's draw is shown, above all before the stage has begun. Brackets and schedules share this."""

from collections.abc import Mapping

from referee_app.event.snapshot import Snapshot
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, joined, text
from referee_app.reports.common import DRAFT, progress


def lots_are_drawn(snapshot: Snapshot) -> bool:
    if snapshot.rounds:
        return True
    return all(competitor.lot for competitor in snapshot.field.entrants.values())


def draw_status(snapshot: Snapshot, stage: ScoredStage) -> Words:
    """Return the status that says whether a stage's draw may still change."""
    if stage.rounds:
        return progress(snapshot)
    if stage.settings.rounds:
        return DRAFT
    waits_for_lots = stage.previous is None and (stage.settings.DRAWN or stage.grouped) and not lots_are_drawn(snapshot)
    if waits_for_lots or _qualifiers_are_foreseen(stage):
        return text("As things stand: not drawn yet")
    return text("Before play")


def awaits_qualifiers(stage: ScoredStage) -> bool:
    """Say whether the stage before has yet to decide who plays in this one. A stage for everybody waits for nobody."""
    if stage.previous is None or not stage.selects:
        return False
    return not stage.previous.finished and not stage.settings.rounds


def _qualifiers_are_foreseen(stage: ScoredStage) -> bool:
    """Say whether the stage before shows who is likely to come. A knock-out in play does not."""
    before = stage.previous
    if before is None or not before.rounds:
        return False
    return before.finished or not before.settings.DECISIVE


def seeding_in_draw(snapshot: Snapshot, stage: ScoredStage) -> Mapping[int, Words]:
    """Return the seeds of a stage, or its places in a crossing. A draw by lot has neither."""
    if snapshot.event.seeded or (stage.previous and stage.selects):
        return stage.words.seeding()
    return {}


def names_in_draw(snapshot: Snapshot, stage: ScoredStage) -> dict[int, Words]:
    """Name each member of a stage. Until the stage before is over, the name says where its holder will come from."""
    if not awaits_qualifiers(stage):
        return {number: snapshot.field.name(number) for number in stage.members}
    seats = stage.words.seat_names()
    if _qualifiers_are_foreseen(stage):
        return {number: joined([seats[number], snapshot.field.name(number)]) for number in stage.members}
    return {number: joined([seats[number]]) for number in stage.members}
