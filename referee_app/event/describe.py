"""Results, pairings and attendance in words."""

from collections.abc import Collection
from itertools import groupby

from referee_app.event.model import Entrant, Match
from referee_app.event.scored import ScoredRound
from referee_app.event.snapshot import Snapshot
from referee_app.i18n import Text, Words, joined, listed, text
from referee_app.scoring.levels import score_line
from referee_app.scoring.outcome import Outcome
from referee_app.scoring.seats import OTHER
from referee_app.tournament.reasons import reason_text

_MOST_TABLES = 12
_MOST_NAMES = 6


def event_name(snapshot: Snapshot) -> Words:
    if snapshot.event.name:
        return snapshot.event.name
    if snapshot.event.single_match:
        return versus(snapshot, snapshot.rounds[0].stored.matches[0])
    return text("Tractor tournament")


def versus(snapshot: Snapshot, match: Match) -> Text:
    return text("{ns} v {ew}", ns=snapshot.name(match.ns), ew=snapshot.name(match.ew))


def winner_text(snapshot: Snapshot, match: Match, outcome: Outcome) -> Text:
    if outcome.winner is None:
        return text("neither pair came") if outcome.forfeit else text("a draw")
    winner = snapshot.name(match.pair(outcome.winner))
    if outcome.forfeit:
        return text(
            "{absent} did not come; {name} wins",
            absent=snapshot.name(match.pair(OTHER[outcome.winner])),
            name=winner,
        )
    return text("{name} wins", name=winner)


def outcome_text(snapshot: Snapshot, match: Match, outcome: Outcome | None) -> Words:
    if outcome is None:
        return text("no result")
    return joined(
        [
            outcome.steps and score_line(snapshot.rules.ladder, outcome.steps),
            winner_text(snapshot, match, outcome),
        ]
    )


def tables_text(tables: list[int]) -> Words:
    """Runs are written as ranges: 2, 5–9."""
    parts: list[object] = []
    for _, run in groupby(enumerate(tables), lambda item: item[1] - item[0]):
        numbers = [table for _, table in run]
        parts += [f"{numbers[0]}–{numbers[-1]}"] if len(numbers) > 2 else numbers
    return listed([*parts[:_MOST_TABLES], "…" if len(parts) > _MOST_TABLES else None])


def few_names(snapshot: Snapshot, pairs: Collection[int]) -> Words:
    return listed([*map(snapshot.name, sorted(pairs)[:_MOST_NAMES]), "…" if len(pairs) > _MOST_NAMES else None])


def pairing_reasons(snapshot: Snapshot, match: Match) -> list[Text]:
    return [reason_text(reason, snapshot.name(match.ns), snapshot.name) for reason in match.reasons]


def bye_reasons(snapshot: Snapshot, played: ScoredRound) -> list[Text]:
    return [reason_text(reason, "", snapshot.name) for reason in played.stored.bye_reasons]


def pair_notes(snapshot: Snapshot, entrant: Entrant) -> Words:
    """Empty for a pair with nothing out of the ordinary."""
    parts: list[Words] = []
    if entrant.number in snapshot.expelled:
        parts.append(text("Disqualified in round {round}", round=snapshot.expelled[entrant.number]))
    if entrant.withdrawn_from is not None:
        parts.append(text("Withdrawn from round {round}", round=entrant.withdrawn_from))
    if entrant.absent:
        parts.append(text("Absent in round {round}", round=listed(entrant.absent)))
    if entrant.number in snapshot.not_checked_in:
        parts.append(text("Not checked in"))
    if entrant.fixed_table:
        parts.append(text("Stays at table {table}", table=entrant.fixed_table))
    parts += [
        text("{joins} for {leaves} from round {round}", joins=made.joins, leaves=made.leaves, round=made.round)
        for made in entrant.substitutions
    ]
    return joined(parts) if parts else ""
