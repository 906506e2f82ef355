"""Pairing a round, publishing it, and taking it back."""

import dataclasses
from collections.abc import Collection

from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.desk.running.drafting import drafted, why_not_add, why_not_pair
from referee_app.desk.running.league_leavers import forfeited_on_leaving
from referee_app.desk.running.stages import change_stage
from referee_app.event.describe import tables_text
from referee_app.event.model import Event, with_round, with_stage
from referee_app.event.numbering import at_tables
from referee_app.event.snapshot import Snapshot
from referee_app.formats.stage import Stage
from referee_app.language.i18n import Text, text
from referee_app.language.refusal import Refusal
from referee_app.play.entrants import SEATED
from referee_app.play.rounds import Match, Round
from referee_app.play.scored import ScoredRound


def pair_round(snapshot: Snapshot) -> Change:
    """Pair the next round, as a draft."""
    why = why_not_pair(snapshot)
    if why:
        raise Refusal(why)
    summary = text("Round {round} paired", round=snapshot.next_round)
    if snapshot.event.is_club_night:
        summary = text("Round {round} seated", round=snapshot.next_round)
    return Change(snapshot, drafted(snapshot), summary, snapshot.next_round, backup="pairing")


def publish_round(snapshot: Snapshot) -> Change:
    """Publish the draft, pairing one first if there is none. A league publishes all its rounds."""
    if snapshot.draft is None:
        paired = Snapshot(pair_round(snapshot).event, snapshot)
        return dataclasses.replace(_publish_draft(paired), base=snapshot, backup="pairing")
    if not snapshot.draft.tables:
        raise Refusal(text("The draft has no table. Seat somebody, or pair it again."))
    return _publish_draft(snapshot)


def _publish_draft(snapshot: Snapshot) -> Change:
    draft = snapshot.rounds[-1]
    stage = snapshot.stage_of(draft)
    event = with_round(snapshot.event, draft, _as_published(snapshot, stage, draft.number, draft.stored))
    if stage.is_league:
        event = _with_later_rounds(Snapshot(event, snapshot), draft.stage)
        return Change(snapshot, event, text("The league's schedule published"), draft.number)
    return Change(snapshot, event, text("Round {round} published", round=draft.number), draft.number)


def _with_later_rounds(snapshot: Snapshot, stage_index: int) -> Event:
    """Return the event with all the rounds of a league that it still lacks."""
    league = snapshot.stages[stage_index]
    rounds = list(league.settings.rounds)
    for index in range(len(rounds), league.full_length):
        paired = league.pairing.round_at(index)
        assert paired is not None
        numbered = replace(paired, matches=at_tables(snapshot, paired.matches))
        rounds.append(_as_published(snapshot, league.settings, league.first_round + index, numbered))
    return with_stage(snapshot.event, stage_index, replace(league.settings, rounds=tuple(rounds)))


def _as_published(snapshot: Snapshot, stage: Stage, round_number: int, paired: Round) -> Round:
    seated = (_with_sitters(snapshot, round_number, match) for match in paired.matches)
    matches = tuple(_with_walkover(snapshot, stage, round_number, match) for match in seated)
    return replace(paired, draft=False, matches=matches)


def _with_sitters(snapshot: Snapshot, round_number: int, match: Match) -> Match:
    """Record who sits for a pair with more than two members: those who sat last, or at first the first two."""
    for pair in map(snapshot.entrant, match.entrants):
        if len(pair.players) > SEATED:
            sitters = pair.as_in(round_number, sat=_who_sat_last(snapshot, pair.number)).players[:SEATED]
            match = match.with_sat(pair.number, sitters)
    return match


def _who_sat_last(snapshot: Snapshot, pair: int) -> Collection[int]:
    for played in reversed(snapshot.published):
        if pair in played.table_of:
            return played.tables[played.table_of[pair]].match.sat_for(pair)
    return ()


def _with_walkover(snapshot: Snapshot, stage: Stage, round_number: int, match: Match) -> Match:
    """Where a draw or its team fixes a pair's table, a pair that is away forfeits."""
    if not (stage.DRAWN or snapshot.event.teams):
        return match
    states = {number: snapshot.attendance(snapshot.entrant(number), round_number) for number in match.entrants}
    gone = [number for number, state in states.items() if state in ("withdrawn", "disqualified")]
    if stage.is_league:
        # Its rounds are no times of day, so nobody can be down to miss one.
        return forfeited_on_leaving(match, gone)
    absent = [number for number, state in states.items() if state == "absent"]
    return match.forfeited_by(gone + absent)


def _last_paired(snapshot: Snapshot) -> list[ScoredRound]:
    """Return the rounds that were paired last, and are taken back together: a draft, or else the open rounds."""
    if snapshot.draft:
        return [snapshot.draft]
    return snapshot.open_rounds


def why_not_take_back(snapshot: Snapshot) -> Text | None:
    if not snapshot.rounds:
        return text("No round has been paired.")
    for played in _last_paired(snapshot):
        started = [match.table for match in played.stored.matches if _has_entries(snapshot, played, match)]
        if started:
            where = {"round": played.number, "tables": tables_text(started)}
            return text("Round {round} has entries at table {tables}. Clear them first.", **where)
    return None


def _has_entries(snapshot: Snapshot, played: ScoredRound, match: Match) -> bool:
    """A walkover does not count, since publishing would enter it again by itself."""
    if not match.started:
        return False
    blank = Match(match.table, match.entrants, match.sat, match.place)
    return match != _with_walkover(snapshot, snapshot.stage_of(played), played.number, blank)


def take_back_round(snapshot: Snapshot) -> Change:
    """Remove the last round, draft or published, while nothing is entered in it. A league's rounds go together."""
    why = why_not_take_back(snapshot)
    if why:
        raise Refusal(why)
    last = snapshot.rounds[-1]
    summary = text("Round {round}'s pairings taken back", round=last.number)
    if snapshot.league and not snapshot.draft:
        summary = text("The league's schedule taken back")
    event = snapshot.event
    for played in reversed(_last_paired(snapshot)):
        event = with_round(event, played, None)
    return Change(snapshot, event, summary, backup="pairing")


def pair_again(snapshot: Snapshot) -> Change:
    """Pair the last round again as a new draft, from the standings as they are now."""
    without_it = Snapshot(take_back_round(snapshot).event, snapshot)
    return dataclasses.replace(pair_round(without_it), base=snapshot)


def add_round(snapshot: Snapshot) -> Change:
    """Add a round to the stage that is being played."""
    why = why_not_add(snapshot)
    if why:
        raise Refusal(why)
    stage = snapshot.stages[snapshot.stage_index]
    start = snapshot
    if snapshot.draft and snapshot.draft.stage != stage.index:
        start = snapshot.without_draft
    event = change_stage(start, stage.index, planned_rounds=stage.full_length + 1).event
    return Change(snapshot, event, text("Round {round} added", round=stage.first_round + stage.full_length))


def why_not_drop(snapshot: Snapshot) -> Text | None:
    stage = snapshot.stages[snapshot.stage_index]
    if stage.full_length == 1:
        return text("The only round cannot be dropped.")
    why = why_not_add(snapshot)
    if why:
        return why
    if len(stage.rounds) == stage.full_length:
        return why_not_take_back(snapshot.without_draft)
    return None


def drop_round(snapshot: Snapshot) -> Change:
    """Drop the last planned round of the stage that is being played, with its pairings if it has any."""
    why = why_not_drop(snapshot)
    if why:
        raise Refusal(why)
    stage = snapshot.stages[snapshot.stage_index]
    start = snapshot
    if len(stage.rounds) == stage.full_length:
        start = Snapshot(take_back_round(snapshot.without_draft).event, snapshot)
    event = change_stage(start, stage.index, planned_rounds=stage.full_length - 1).event
    summary = text("Round {round} dropped", round=stage.first_round + stage.full_length - 1)
    return Change(snapshot, event, summary, backup="pairing")
