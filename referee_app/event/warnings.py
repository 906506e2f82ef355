"""What a referee should look at before signing anything."""

from typing import NamedTuple

from referee_app.event.describe import few_names, tie_text
from referee_app.event.idle_settings import idle_setting_texts
from referee_app.event.outcome import OpenTie, final_places, open_tie
from referee_app.event.qualifiers import stale_draw_text, stale_draws
from referee_app.event.snapshot import Snapshot
from referee_app.event.warned_sides import losses_due
from referee_app.language.i18n import Text, Words, sentences, text
from referee_app.play.where import table_place

# The referee has seen these, and there is nothing to put right.
_ACCEPTED = ("rematch", "free_forfeit", "bracket_disagrees", "draw_disagrees", "idle_setting", "too_many_warnings")
_MOST_SPELT_OUT = 3


class EventWarning(NamedTuple):
    code: str
    why: Words
    round: int | None = None
    table: int | None = None

    @property
    def words(self) -> Words:
        if self.round is None or self.table is None:
            return self.why
        return text("{place}: {why}", place=table_place(self.round, self.table), why=self.why)


def warnings_about(snapshot: Snapshot) -> list[EventWarning]:
    warnings = [EventWarning(code, why, number, table) for number, table, code, why in snapshot.all_flags()]
    tie = open_tie(snapshot)
    if tie:
        warnings.append(EventWarning("open_tie", open_tie_text(snapshot, tie)))
    unscheduled = unscheduled_text(snapshot)
    if unscheduled:
        warnings.append(EventWarning("unscheduled", unscheduled))
    warnings += [EventWarning("draw_disagrees", stale_draw_text(snapshot, stale)) for stale in stale_draws(snapshot)]
    warnings += [EventWarning("idle_setting", why) for why in idle_setting_texts(snapshot)]
    for scored, why in losses_due(snapshot):
        warnings.append(EventWarning("too_many_warnings", why, scored.round, scored.match.table))
    return warnings


def open_tie_text(snapshot: Snapshot, tie: OpenTie) -> Text:
    """Describe a tie, naming the prize tier that is at stake if there is one."""
    if tie.at_cut:
        return tie_text(snapshot, tie)
    places = final_places(snapshot)
    shared = next((place for place in places if place.number in tie.pairs), None)
    if shared is None or shared.award is None:
        return tie_text(snapshot, tie)
    return text(
        "{names} share place {place}, and “{award}” has no room for all of them. Use “Decide the tie” in the window.",
        names=few_names(snapshot.field, [place.number for place in places if place.place == shared.place]),
        place=shared.place,
        award=shared.award.name,
    )


def unscheduled_pairs(snapshot: Snapshot) -> set[int]:
    """Return the pairs that have not withdrawn, and that no round has seated or ever will."""
    if not snapshot.event.is_tournament or not snapshot.published:
        return set()
    waiting = {pair.number for pair in snapshot.event.entrants if pair.withdrawn_from is None}
    for played in snapshot.published:
        waiting -= played.attending
        if not waiting:
            return waiting
    for stage in snapshot.stages[snapshot.stage_index :]:
        # A later stage takes those who have earned it, unless it takes everybody.
        if len(stage.rounds) < stage.length and (stage.rounds or not stage.selects):
            waiting -= {pair for number in stage.members for pair in snapshot.field.entrants_of(number)}
    return waiting


def unscheduled_text(snapshot: Snapshot) -> Words:
    """Say which pairs no round will seat and what to do about them, or nothing if there are none."""
    waiting = unscheduled_pairs(snapshot)
    if not waiting:
        return ""
    if not snapshot.event.teams:
        names = few_names(snapshot, waiting)
        return text("No round will seat {names}. Under Pairs, let the pair in or withdraw it.", names=names)
    without_a_team = {pair for pair in waiting if not snapshot.competitor_of(pair)}
    late_teams = {snapshot.competitor_of(pair) for pair in waiting - without_a_team}
    advice = []
    if without_a_team:
        advice.append(
            text(
                "No round will seat {names}, in no team yet. Under Teams, put the pair in one; or withdraw it.",
                names=few_names(snapshot, without_a_team),
            )
        )
    if late_teams:
        names = few_names(snapshot.field, late_teams)
        advice.append(text("No round will seat {names}. Under Teams, let the team in or leave it out.", names=names))
    return sentences(advice)


def loose_ends(snapshot: Snapshot) -> list[EventWarning]:
    """Return the warnings whose cure may still change a result."""
    return [warning for warning in warnings_about(snapshot) if warning.code not in _ACCEPTED]


def loose_ends_text(ends: list[EventWarning]) -> Words:
    said = [warning.words for warning in ends[:_MOST_SPELT_OUT]]
    if len(ends) > _MOST_SPELT_OUT:
        said.append(text("And {n} more.", n=len(ends) - _MOST_SPELT_OUT))
    return sentences(said)
