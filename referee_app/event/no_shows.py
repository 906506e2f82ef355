"""Competitors that never came, and so have no final place."""

from collections.abc import Set

from referee_app.event.snapshot import Snapshot
from referee_app.formats.scored import ScoredStage
from referee_app.tournament.records import ABSENT


def never_came(snapshot: Snapshot) -> list[int]:
    """Return those that stayed away from every round that they were to play. A bye says nothing either way."""
    came: set[int] = set()
    for played in snapshot.published:
        came.update(number for number, record in played.records.items() if record.came)
    stayed_away: set[int] = set()
    for stage in snapshot.stages:
        if stage.rounds:
            stayed_away |= _stayed_away(stage, stage.members - came)
    return sorted(stayed_away)


def _stayed_away(stage: ScoredStage, unseen: Set[int]) -> set[int]:
    """Return which of these, who came to none of their matches, were due at one in this stage."""
    if not unseen:
        return set()
    stayed_away: set[int] = set()
    for played in stage.rounds:
        records = stage.ranking.records_in(played)
        # It came to none of its matches, so an annulled one was forfeited.
        stayed_away.update(number for number in unseen if records.of(number).kind in (*ABSENT, "annulled"))
    return stayed_away
