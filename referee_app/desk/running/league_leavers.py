"""A league's matches are all published, so those of a pair that leaves are forfeited at once."""

from collections.abc import Container, Set

from msgspec.structs import replace

from referee_app.event.differences import Placed, with_matches
from referee_app.event.snapshot import Snapshot
from referee_app.play.meetings import ScoredMatch
from referee_app.play.rounds import Match
from referee_app.tournament.reasons import Reason


def forfeited_on_leaving(match: Match, gone: Container[int]) -> Match:
    """Return the match as forfeited by whoever is `gone`. It keeps that reason, so that a return can open it again."""
    reasons = [Reason("left", number) for number in match.entrants if number in gone]
    if not reasons:
        return match
    return replace(match.forfeited_by(gone), reasons=(*match.reasons, *reasons))


def _is_forfeited_on_leaving(match: Match) -> bool:
    is_forfeited = match.result is not None and match.result.forfeit is not None
    return is_forfeited and any(reason.kind == "left" for reason in match.reasons)


def _gone(snapshot: Snapshot) -> set[int]:
    candidates = [pair.number for pair in snapshot.event.entrants if pair.withdrawn_from]
    return {number for number in (*candidates, *snapshot.expelled) if snapshot.has_left(number)}


def with_leavers_followed(before: Snapshot, after: Snapshot) -> Snapshot:
    """Bring a league's matches in step with whoever a change has withdrawn, disqualified, brought back or let in."""
    if before.league is None or after.league is None or before.league.index != after.league.index:
        return after
    gone = _gone(after)
    if not (gone or _gone(before)):
        return after
    concerned = gone ^ _gone(before)
    newcomers = after.league.members - before.league.members
    for competitor in newcomers:
        concerned.update(after.field.entrants_of(competitor))
    changed = []
    for played in after.league.rounds:
        tables = {played.table_of[number] for number in concerned if number in played.table_of}
        for table in sorted(tables):
            match = _in_step(played.tables[table], gone)
            if match != played.tables[table].match:
                changed.append(Placed(played.stage, played.index, match))
    if not changed:
        return after
    return Snapshot(with_matches(after.event, changed), after)


def _in_step(scored: ScoredMatch, gone: Set[int]) -> Match:
    """Return a match as it stands with those who are gone now. One that was decided otherwise stays as it is."""
    match = scored.match
    if _is_forfeited_on_leaving(match):
        match = replace(match, result=None)
    elif scored.ended:
        return match
    other_reasons = tuple(reason for reason in match.reasons if reason.kind != "left")
    return forfeited_on_leaving(replace(match, reasons=other_reasons), gone)
