"""The cut: the referee's decision on a tie, and a competitor that leaves a drawn stage."""

from collections.abc import Sequence

from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.desk.running.attendance import first_round_to_miss, withdraw
from referee_app.desk.running.drafting import why_not_pair
from referee_app.desk.running.rounds import pair_round, take_back_round, why_not_take_back
from referee_app.event.model import with_round, with_stage
from referee_app.event.snapshot import Snapshot
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import joined, listed, text
from referee_app.language.refusal import Refusal
from referee_app.tournament.standings import Decision
from referee_app.values.limits import check_reason


def decide_tie(
    snapshot: Snapshot,
    index: int,
    order: Sequence[int],
    reason: str,
    *,
    shared: bool = False,
    in_round: int | None = None,
) -> Change:
    """Record the referee's order for a tie in the standings of the stage at `index`.

    With `in_round`, the tie is instead between two teams that have ended that round level.
    """
    reason = reason.strip()
    check_reason(reason)
    if len(set(order)) != len(order):
        raise Refusal(text("Each pair must have one place."))
    if not reason:
        raise Refusal(text("Say how it was decided: it goes on record."), "reason")
    decision = Decision(tuple(order), reason, shared)
    if in_round:
        played = snapshot.round(in_round)
        earlier = played.stored.decisions
        decided = replace(played.stored, decisions=_with_decision(earlier, decision))
        event = with_round(snapshot.event, played, decided)
        settled = snapshot.is_settled(in_round)
    else:
        stage = snapshot.event.stages[index]
        earlier = stage.decisions
        event = with_stage(snapshot.event, index, replace(stage, decisions=_with_decision(earlier, decision)))
        settled = snapshot.over
    overturns = any(set(old.order) == set(order) for old in earlier)
    corrects = _later_stage_rests_on(snapshot, index, order) or (settled and overturns)

    names = listed(map(snapshot.field.name, order))
    if shared:
        summary = text("{names} share their place", names=names)
    else:
        summary = text("Tie decided in this order: {names}", names=names)
    return Change(snapshot, event, summary, now=joined([names, reason]), corrects=corrects)


def _with_decision(earlier: Sequence[Decision], new: Decision) -> tuple[Decision, ...]:
    """The new decision takes the place of any earlier one about the same competitors."""
    others = [old for old in earlier if set(old.order) != set(new.order)]
    return (*others, new)


def _later_stage_rests_on(snapshot: Snapshot, index: int, tied: Sequence[int]) -> bool:
    if snapshot.stage_index <= index:
        return False
    if not snapshot.over:
        return True
    # Once all is played, nothing but their own places rests on the order of those who were left behind.
    return any(not later.members.isdisjoint(tied) for later in snapshot.stages[index + 1 :])


def stage_to_leave(snapshot: Snapshot, number: int) -> ScoredStage | None:
    """Return the stage that this pair has qualified for, while somebody could still take its place."""
    stage = snapshot.stage_to_pair or snapshot.stages[-1]
    if stage.previous is None or not stage.selects or not stage.previous.finished:
        return None
    if _is_unplayed(snapshot, stage) and number in stage.members:
        return stage
    return None


def _is_unplayed(snapshot: Snapshot, stage: ScoredStage) -> bool:
    if not stage.rounds:
        return True
    return (
        snapshot.open_rounds[0].number == stage.first_round
        and not snapshot.draft
        and why_not_take_back(snapshot) is None
    )


def leave_and_be_replaced(snapshot: Snapshot, stage: ScoredStage, number: int) -> Change:
    """Withdraw a qualifier. The next pair in the standings comes in, and the stage is seeded again."""
    if not stage.rounds:
        return withdraw(snapshot, number, of=snapshot.field)
    undrawn = Snapshot(take_back_round(snapshot).event, snapshot)
    change = withdraw(undrawn, number, of=undrawn.field)
    after = Snapshot(change.event, snapshot)
    event = change.event
    if why_not_pair(after) is None:
        event = pair_round(after).event
    return Change(snapshot, event, change.summary, backup="pairing")


def leave_with_walkover(snapshot: Snapshot, stage: ScoredStage, number: int) -> Change:
    """Withdraw a qualifier. It keeps its place in the draw, and its opponents win by forfeit."""
    base = snapshot
    kept = replace(stage.settings, walkovers=(*stage.settings.walkovers, number))
    snapshot = Snapshot(with_stage(snapshot.event, stage.index, kept), snapshot)
    # In a league, withdrawing forfeits every match by itself.
    if stage.rounds and not stage.settings.is_league:
        forfeited = stage.rounds[0].stored.forfeited_by(snapshot.field.entrants_of(number))
        snapshot = Snapshot(with_round(snapshot.event, stage.rounds[0], forfeited), snapshot)
    change = withdraw(snapshot, number, stage.first_round, snapshot.field)
    return Change(base, change.event, joined([change.summary, text("a walkover")]))


def stage_left_early(snapshot: Snapshot, number: int) -> ScoredStage | None:
    """Return the stage whose `leavers` setting would apply, if this competitor withdrew now."""
    stage = snapshot.stages[snapshot.stage_index]
    first_missed = first_round_to_miss(snapshot, snapshot.field.entrants_of(number))
    if stage.ranking.leaves_early(number, first_missed):
        return stage
    return None


def leave_early(snapshot: Snapshot, stage: ScoredStage, number: int, leavers: str) -> Change:
    """Withdraw a competitor, and set what the stage does with the results of those who leave early."""
    change = withdraw(snapshot, number, of=snapshot.field)
    event = with_stage(change.event, stage.index, replace(stage.settings, leavers=leavers))
    fate = stage.settings.offered_settings(snapshot.game)["leavers"].choices[leavers]
    return Change(snapshot, event, joined([change.summary, fate]))
