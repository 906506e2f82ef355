"""The views that the wall can show, and which of them suit the event as it stands."""

from referee_app.event.outcome import open_tie
from referee_app.event.snapshot import Snapshot
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, text
from referee_app.reports.handouts.schedule import is_known_in_full
from referee_app.reports.occasions import while_a_league_is_open
from referee_app.reports.results.places import NOT_OVER

VIEWS = {
    "follow": text("Follow the event"),
    "pairings": text("Pairings, by table"),
    "by_pair": text("Pairings, by pair"),
    "clock": text("The clock, and tables still out"),
    "to_play": text("Still to play"),
    "standings": text("Standings"),
    "schedule": text("Schedule"),
    "bracket": text("Bracket"),
    "announcement": text("Announcement"),
    "prizes": text("Prize-giving"),
}
_OF_ONE_ROUND = ("pairings", "by_pair", "clock")


def views_to_show(snapshot: Snapshot, chosen: str) -> list[str]:
    """Return the chosen view if it can be shown, or else the views that matter now."""
    if chosen != "follow" and why_not_show(snapshot, chosen) is None:
        return [chosen]
    played = snapshot.current
    if played is None:
        return ["announcement"]
    if while_a_league_is_open(snapshot):
        return ["standings", "to_play"]
    if played.missing:
        if played.stored.clock or played.begun:
            return ["clock"]
        if snapshot.event.is_club_night:
            # Everybody looks for their own name, and a list that stays put is quicker than two that take turns.
            return ["by_pair"]
        return ["pairings", "by_pair"]
    if not snapshot.stages[played.stage].bracket:
        return ["standings"]
    if snapshot.over:
        return ["bracket", "standings"]
    return ["bracket"]


def begun_schedules(snapshot: Snapshot) -> list[ScoredStage]:
    """Return the round robins and rotations that have published a round."""
    return [stage for stage in snapshot.stages if stage.rounds and is_known_in_full(stage)]


def has_view(snapshot: Snapshot, view: str) -> bool:
    """Say whether a view is worth a button in this event, even if it cannot be shown yet."""
    if view == "bracket":
        return bool(snapshot.bracket_stages)
    if view == "schedule":
        return any(map(is_known_in_full, snapshot.stages))
    if view == "to_play":
        return snapshot.has_league
    if view in _OF_ONE_ROUND and not snapshot.meets_in_a_hall:
        return False
    if view == "clock":
        return not snapshot.over
    if view == "prizes":
        return snapshot.over
    return True


def why_not_show(snapshot: Snapshot, view: str) -> Words | None:
    if view == "to_play" and not while_a_league_is_open(snapshot):
        return text("No match of a league is left to play.")
    if view in _OF_ONE_ROUND and snapshot.league:
        return text("In a league, no one round is in play.")
    if view == "bracket" and not snapshot.begun_brackets:
        return text("The bracket shows once its first round is published.")
    if view == "schedule" and not begun_schedules(snapshot):
        return text("The schedule shows once its first round is published.")
    if view == "prizes" and snapshot.over and open_tie(snapshot):
        return text("A tie for a prize is still to be decided.")
    if view == "prizes" and not snapshot.over:
        return NOT_OVER
    if not snapshot.published and view not in ("follow", "announcement"):
        return text("No round has been published yet.")
    return None
