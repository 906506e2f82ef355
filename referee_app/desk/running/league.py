"""What only a league's organiser does: setting the days by which its rounds are due, and closing it early."""

from collections.abc import Collection, Mapping
from datetime import date

from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.event.league import sides_text, still_to_play
from referee_app.event.model import with_round
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Text, counted, text
from referee_app.language.refusal import Refusal
from referee_app.play.rounds import Match
from referee_app.play.scored import ScoredRound

# For each meeting, by its round and its first table, these are the competitors that forfeit it.
Forfeits = Mapping[tuple[int, int], Collection[int]]


def set_due_days(snapshot: Snapshot, days: Mapping[int, date | None]) -> Change:
    """Give each of these rounds, by its number, the day by which it is due, or with None take its day away."""
    event = snapshot.event
    for number, day in days.items():
        played = snapshot.round(number)
        if not snapshot.stage_of(played).is_league:
            raise Refusal(text("Only a league's rounds have due days."))
        if played.stored.due != day:
            event = with_round(event, played, replace(played.stored, due=day))
    return Change(snapshot, event, text("Due days changed"))


def why_not_close(snapshot: Snapshot) -> Text | None:
    if snapshot.league is None or not snapshot.open_matches():
        return text("No match of a league is left to play.")
    return None


def close_league(snapshot: Snapshot, forfeits: Forfeits) -> Change:
    """End the league now. Every match that is left is forfeited, by one side or by both."""
    why = why_not_close(snapshot)
    if why:
        raise Refusal(why)
    league = snapshot.stages[snapshot.stage_index]
    left = still_to_play(league)
    for meeting in left:
        if set(meeting.sides).isdisjoint(forfeits.get((meeting.round, meeting.table), ())):
            raise Refusal(text("Say who forfeits {match}.", match=sides_text(league, meeting)))
    event = snapshot.event
    for played in league.rounds:
        if played.missing:
            matches = tuple(_forfeited(snapshot, played, match, forfeits) for match in played.stored.matches)
            event = with_round(event, played, replace(played.stored, matches=matches))
    summary = counted("League closed; {n} match forfeited", "League closed; {n} matches forfeited", len(left))
    return Change(snapshot, event, summary, backup="pairing")


def _forfeited(snapshot: Snapshot, played: ScoredRound, match: Match, forfeits: Forfeits) -> Match:
    """Of a meeting of teams, the tables that have been played keep their results."""
    if played.tables[match.table].ended:
        return match
    absent = forfeits[played.number, played.meeting_at(match.table).table]
    pairs = [number for number in match.entrants if snapshot.competitor_of(number) in absent]
    return replace(match.forfeited_by(pairs), phones=None)
