"""The sides whose warnings have reached the number at which the rules let a match be lost."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from referee_app.event.names import side_name
from referee_app.event.penalties import Charged, charges
from referee_app.event.snapshot import Snapshot
from referee_app.games.seats import SIDES, Side
from referee_app.games.tractor.game import Tractor
from referee_app.language.i18n import Words, counted, text
from referee_app.play.meetings import ScoredMatch


class LossDue(NamedTuple):
    """A side that the referee may make lose its match, with the number of its warnings."""

    side: Side
    warnings: int


def loss_due(snapshot: Snapshot, scored: ScoredMatch) -> LossDue | None:
    """Return the side that was warned once too often in this match, unless a side has been made to lose it already.

    A fine for conduct counts as a warning. If both sides have too many, it is the one that got there first.
    Each game of a best of three is a match here, whether or not it has a round to itself.
    """
    game = scored.game
    if not isinstance(game, Tractor) or game.rules.warnings_to_lose is None:
        return None
    at_this_table = _warnings_at(snapshot, scored.round, scored.match.table)
    warned_here = [warned for warned in at_this_table if warned.game_number in (None, scored.game_number)]
    if not warned_here or game.discipline.disqualified(game.fold(scored.match)):
        return None
    warnings: Counter[int] = Counter()
    if game.rules.warnings_counted == "event":
        warnings = _earlier_warnings(snapshot, scored)
    for warned in warned_here:
        warnings.update(warned.entrants)
        # Where partners change, each player brings the warnings of earlier matches.
        most = max(warnings[number] for number in warned.entrants)
        if most >= game.rules.warnings_to_lose:
            (side,) = warned.charge.sides
            return LossDue(SIDES[side], most)
    return None


def _earlier_warnings(snapshot: Snapshot, scored: ScoredMatch) -> Counter[int]:
    """Count the warnings that the entrants at this table were given in the rounds and the games before."""
    warnings: Counter[int] = Counter()
    for warned in _warnings_at(snapshot, scored.round, scored.match.table):
        if warned.game_number and warned.game_number < scored.game_number:
            warnings.update(warned.entrants)
    for played in snapshot.published[: scored.round - 1]:
        their_tables = {played.table_of[number] for number in scored.match.entrants if number in played.table_of}
        for table in their_tables:
            for warned in _warnings_at(snapshot, played.number, table):
                warnings.update(warned.entrants)
    return warnings


def _warnings_at(snapshot: Snapshot, round_number: int, table: int) -> list[Charged]:
    return [charged for charged in charges(snapshot, where=(round_number, table)) if charged.charge.conduct]


def warnings_text(warnings: int) -> Words:
    return counted("{n} warning", "{n} warnings", warnings)


def loss_due_text(snapshot: Snapshot, scored: ScoredMatch, due: LossDue) -> Words:
    name = side_name(snapshot.as_in(scored.round), scored.match, due.side)
    return text(
        "{name}: {warnings}. By the rules, that loses the match.", name=name, warnings=warnings_text(due.warnings)
    )


def losses_due(snapshot: Snapshot) -> Iterator[tuple[ScoredMatch, Words]]:
    """Yield each match in which such a loss is on offer, with the words for it."""
    if not isinstance(snapshot.game, Tractor) or snapshot.game.rules.warnings_to_lose is None:
        return
    for played in snapshot.published:
        games = [game for table in played.tables.values() for game in table.games]
        for scored in games:
            due = loss_due(snapshot, scored)
            if due:
                yield scored, loss_due_text(snapshot, scored, due)
