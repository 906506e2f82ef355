"""What a change would do to results and ranks: the preview before a correction."""

from collections.abc import Iterator
from typing import NamedTuple

from referee_app.event.names import versus
from referee_app.event.results_in_words import figures_text
from referee_app.event.scores_in_words import games_text
from referee_app.event.snapshot import Snapshot
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, counted, joined, text
from referee_app.play.meetings import ScoredMatch
from referee_app.play.where import table_place
from referee_app.tournament.standings import Standing
from referee_app.values.tables import signed


class Effect(NamedTuple):
    """One line of the preview: a match or a competitor, as it is before and after the change."""

    what: Words
    before: Words
    after: Words


def effects(before: Snapshot, after: Snapshot) -> list[Effect]:
    """List the matches whose seats or figures change, and then the competitors whose rank or figures do."""
    changed = list(_on_matches(before, after))
    if before.event.is_tournament:
        last_stage = min(before.stage_index, after.stage_index)
        for index in range(last_stage + 1):
            changed += _on_standings(before, after, index)
    return changed


def _on_matches(before: Snapshot, after: Snapshot) -> Iterator[Effect]:
    for old_round, new_round in zip(before.published, after.published, strict=False):
        for table, old in old_round.tables.items():
            new = new_round.tables.get(table)
            if new is not None and new is not old:
                yield from _on_match(before.as_in(old.round), old, after.as_in(new.round), new)


def _on_match(before: Snapshot, old: ScoredMatch, after: Snapshot, new: ScoredMatch) -> Iterator[Effect]:
    place = table_place(old.round, old.match.table)
    if old.match.entrants != new.match.entrants:
        yield Effect(place, versus(before, old.match), versus(after, new.match))
        return
    was = figures_text(before, old.match, old.outcome)
    now = figures_text(after, new.match, new.outcome)
    if was != now:
        yield Effect(place, was, now)
    elif old.score_in_games != new.score_in_games:
        yield Effect(place, games_text(old.score_in_games), games_text(new.score_in_games))
    elif old.dealt_score != new.dealt_score:
        yield Effect(text("{place}, by its deals", place=place), old.dealt_score, new.dealt_score)


def _on_standings(before: Snapshot, after: Snapshot, index: int) -> Iterator[Effect]:
    was = _standings_in_words(before.stages[index])
    now = _standings_in_words(after.stages[index])
    # One that is put out comes first, though it now ranks last.
    put_out = after.field.expelled.keys() - before.field.expelled.keys()
    for number in sorted(now, key=lambda number: number not in put_out):
        if number in was and was[number] != now[number]:
            yield Effect(after.field.name(number), was[number], now[number])


def _standings_in_words(stage: ScoredStage) -> dict[int, Words]:
    """Return each competitor's rank and figures, by its number and in order of rank."""
    reached = stage.words.reached()

    def in_words(row: Standing) -> Words:
        if row.disqualified or row.number in reached:
            return joined([text("Rank {rank}", rank=row.rank), reached.get(row.number, text("Disqualified"))])
        return counted(
            "rank {rank} · {n} pt · {difference} {diff}",
            "rank {rank} · {n} pts · {difference} {diff}",
            row.points,
            rank=row.rank,
            difference=stage.field.game.measures.difference,
            diff=signed(row.level_diff),
        )

    return {row.number: in_words(row) for row in stage.ranking.standings()}
