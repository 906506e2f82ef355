"""What a change would do to results and ranks: the preview before a correction."""

from typing import NamedTuple

from referee_app.event.describe import outcome_text, versus
from referee_app.event.places import table_place
from referee_app.event.scored import ScoredMatch
from referee_app.event.snapshot import Snapshot
from referee_app.i18n import Text, Words, counted, text
from referee_app.tournament.standings import Standing


class Effect(NamedTuple):
    what: Words
    before: Words
    after: Words


def effects(before: Snapshot, after: Snapshot) -> list[Effect]:
    """Matches whose levels change, then pairs whose rank or figures do."""
    found = []
    for old_round, new_round in zip(before.published, after.published, strict=False):
        for table, old in old_round.tables.items():
            new = new_round.tables.get(table)
            if new is None or new is old:
                continue
            place = table_place(old_round.number, table)
            if (old.match.ns, old.match.ew) != (new.match.ns, new.match.ew):
                found.append(Effect(place, versus(before, old.match), versus(after, new.match)))
                continue
            was, now = _state(before, old), _state(after, new)
            if was != now:
                found.append(Effect(place, was, now))
            elif old.dealt_score != new.dealt_score:
                found.append(Effect(text("{place}, by its deals", place=place), old.dealt_score, new.dealt_score))
    for stage in range(0 if before.event.single_match else min(before.stage_index, after.stage_index) + 1):
        old_rows = {row.number: _figures(row) for row in before.standings(stage)}
        found += [
            Effect(after.name(row.number), after.worded(old_rows[row.number]), after.worded(_figures(row)))
            for row in after.standings(stage)
            if old_rows.get(row.number) not in (None, _figures(row))
        ]
    return found


def _state(snapshot: Snapshot, scored: ScoredMatch) -> Words:
    return outcome_text(snapshot, scored.match, scored.outcome)


def _figures(row: Standing) -> Text:
    return counted(
        "rank {rank} · {n} pt · {diff}",
        "rank {rank} · {n} pts · {diff}",
        row.points,
        rank=row.rank,
        diff=f"{row.level_diff:+}",
    )
