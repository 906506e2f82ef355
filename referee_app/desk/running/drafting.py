"""The next round's draft: whether there can be one, making it, and keeping it in step with the event."""

from collections.abc import Set

from msgspec.structs import replace

from referee_app.desk.running.lots import with_lots
from referee_app.desk.running.seating import seats_in
from referee_app.event.describe import few_names, tables_text
from referee_app.event.league import still_to_play
from referee_app.event.model import Event, with_stage
from referee_app.event.numbering import at_tables, fixed_tables
from referee_app.event.outcome import open_tie
from referee_app.event.snapshot import Snapshot
from referee_app.event.warnings import open_tie_text
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Text, counted, text
from referee_app.play.rounds import Round
from referee_app.play.scored import ScoredRound
from referee_app.values import limits


def why_not_pair(snapshot: Snapshot) -> Text | None:
    """Return the cause and its cure if the next round cannot be paired, or else None."""
    league = snapshot.league
    if league and len(league.rounds) < league.length <= limits.ROUNDS:
        # JSON that was written by hand may hold only a part of the schedule.
        return None
    if league and snapshot.open_matches():
        return counted(
            "The league has {n} match still to play. Enter its result, or close the league.",
            "The league has {n} matches still to play. Enter their results, or close the league.",
            len(still_to_play(league)),
        )
    unfinished = snapshot.unfinished
    if unfinished:
        return counted(
            "Round {round} has no result yet at table {tables}. Enter it, or a forfeit.",
            "Round {round} has no result yet at tables {tables}. Enter them, or forfeits.",
            len(unfinished.missing),
            round=unfinished.number,
            tables=tables_text(unfinished.missing),
        )
    snapshot = snapshot.without_draft
    stage = snapshot.stage_to_pair
    if stage is None:
        return _why_it_has_ended(snapshot)
    tie = open_tie(snapshot)
    if tie:
        return open_tie_text(snapshot, tie)
    if stage.length > limits.ROUNDS:
        return text(
            "This round robin would take {rounds} rounds; the limit is {limit}. Split it into groups under Rules.",
            rounds=stage.length,
            limit=limits.ROUNDS,
        )
    waiting = snapshot.waiting_for_partners
    if waiting:
        return text("No partner yet: {names}. Settle that under Pairs.", names=few_names(snapshot, waiting))
    if snapshot.game.duplicate and not snapshot.event.teams:
        return text("Duplicate is played by teams of two pairs. Make the teams first, under Teams.")
    if snapshot.event.pairs_in_a_team and not snapshot.event.teams:
        return text(
            "The regulations announce a team event. Make the teams first, under Teams, "
            "or clear “Pairs in a team” in the regulations' details."
        )
    fewest = stage.settings.fewest_to_play(snapshot.game)
    if _how_many_to_seat(snapshot, stage) >= fewest:
        return None
    if snapshot.event.is_club_night:
        return _why_too_few_players(snapshot, stage, fewest)
    return _why_too_few(snapshot)


def _why_it_has_ended(snapshot: Snapshot) -> Text:
    if any(stage.cut_short for stage in snapshot.stages[snapshot.stage_index :]):
        if snapshot.event.is_club_night:
            return text("Too few are left for a table, so the event has ended. To play on, bring somebody back.")
        return text("Fewer than two are left to play, so the event has ended. To play on, bring one back.")
    if why_not_add(snapshot):
        return text("The last round has been played.")
    return text("The last round has been played. To play on, add a round under Rounds → More.")


def _how_many_to_seat(snapshot: Snapshot, stage: ScoredStage) -> int:
    """A draw seats its members even if they are away."""
    if stage.settings.DRAWN:
        return len(stage.members)
    present = {competitor.number for competitor in snapshot.field.present(snapshot.next_round)}
    # Nobody meets anybody of another group, so it is the fullest group that counts.
    return max((len(present.intersection(group)) for group in stage.groups), default=0)


def _why_too_few_players(snapshot: Snapshot, stage: ScoredStage, fewest: int) -> Text:
    numbers = {"fewest": fewest, "here": _how_many_to_seat(snapshot, stage), "round": snapshot.next_round}
    if snapshot.not_checked_in:
        return text(
            "A table needs {fewest} players; checked in so far: {here}. Check more in under Players.", **numbers
        )
    return text(
        "A table needs {fewest} players, and round {round} has {here}. Add players, or bring some back.", **numbers
    )


def _why_too_few(snapshot: Snapshot) -> Text:
    if snapshot.published:
        return text(
            "Fewer than two are there for round {round}. Under Pairs, change who misses it, or withdraw them.",
            round=snapshot.next_round,
        )
    if snapshot.event.teams:
        return text("A round needs at least two teams. Add teams, or bring back absent ones.")
    if snapshot.not_checked_in:
        return text("Fewer than two pairs have checked in. Check them in, or clear the check-in, under Pairs.")
    return text("A round needs at least two pairs. Add pairs, or bring back absent ones.")


def why_not_add(snapshot: Snapshot) -> Text | None:
    """Return why no round can be added to the stage in play, or None if one can."""
    if "planned_rounds" not in snapshot.event.stages[snapshot.stage_index].offered_settings(snapshot.game):
        return text("Only a Swiss stage can have more or fewer rounds.")
    return None


def drafted(snapshot: Snapshot) -> Event:
    """Return the event with a new draft, in place of any old one."""
    snapshot = Snapshot(with_lots(snapshot.without_draft.event), snapshot)
    stage = snapshot.stage_to_pair
    assert stage is not None
    paired = stage.pairing.next_round()
    # A stage's draw is stored with its first round, so that no later correction can move it.
    draw = None
    if stage.selects and not stage.rounds:
        draw = stage.draw
    draft = replace(paired, draft=True, draw=draw, matches=at_tables(snapshot, paired.matches))
    return with_stage(snapshot.event, stage.index, replace(stage.settings, rounds=(*stage.settings.rounds, draft)))


def with_fresh_draft(before: Snapshot, after: Snapshot) -> Snapshot:
    """Pair a waiting draft again if a change alters what it was made from; drop it if that cannot be done.

    Seats set by hand are kept while the change is only about who is there.
    """
    draft = after.draft
    if before.draft is None or draft is None or before.draft.stored is not draft.stored:
        return after
    if why_not_pair(after):
        return after.without_draft
    coming = after.without_draft.stage_to_pair
    if coming and coming.index != draft.stage:
        # Somebody has come back to a stage that was cut short.
        return _paired_again(after)
    if why_not_pair(before):
        return _paired_again(after)
    removed = draft.seated - after.field.entrants.keys()
    if _follows_a_draw(after.stages[draft.stage]) or _follows_a_draw(before.stages[before.draft.stage]):
        fresh = _paired_again(after)
        if not removed and Snapshot(drafted(before)).rounds[-1].stored == fresh.rounds[-1].stored:
            return after
        return fresh
    return _with_freely_paired_draft(before, after, draft, removed)


def _paired_again(snapshot: Snapshot) -> Snapshot:
    return Snapshot(drafted(snapshot), snapshot)


def _follows_a_draw(stage: ScoredStage) -> bool:
    return stage.settings.DRAWN or (stage.selects and not stage.rounds)


def _with_freely_paired_draft(before: Snapshot, after: Snapshot, draft: ScoredRound, removed: Set[int]) -> Snapshot:
    """Bring a draft that is paired from the standings up to date. The `removed` are in it, but no longer entered."""
    if before.first_table != after.first_table:
        return _paired_again(after)
    if before.stages[draft.stage].pairing.other_grounds() != after.stages[draft.stage].pairing.other_grounds():
        return _paired_again(after)
    old = before.stages[draft.stage].pairing.contenders()
    new = after.stages[draft.stage].pairing.contenders()
    if old == new and not removed and fixed_tables(before) == fixed_tables(after):
        return after
    were_there = {pair.number for pair in old}
    are_there = {pair.number for pair in new}
    others_before = [pair for pair in old if pair.number in are_there]
    others_after = [pair for pair in new if pair.number in were_there]
    if others_before != others_after or not is_by_hand(draft.stored):
        return _paired_again(after)

    seats = seats_in(after, draft.number)
    for number in sorted((were_there - are_there).union(removed)):
        seats.take_out(number)
    for number in sorted(are_there - were_there):
        seats.seat_late(number)
    newly_fixed = fixed_tables(after).items() - fixed_tables(before).items()
    for number, table in sorted(newly_fixed):
        competitor = after.competitor_of(number)
        if seats.table_of(competitor):
            seats.move(competitor, table)
    return Snapshot(seats.event(), after)


def is_by_hand(played: Round) -> bool:
    """Say whether the referee has set any seat or bye of the round by hand."""
    reasons = list(played.bye_reasons)
    for match in played.matches:
        reasons += match.reasons
    return any(reason.kind == "by_hand" for reason in reasons)
