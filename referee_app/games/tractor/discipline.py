"""Tractor's penalties: fines, awarded deals, moved levels and disqualifications."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from referee_app.games.discipline import Charge, Discipline
from referee_app.games.game import Facts
from referee_app.games.results import Outcome
from referee_app.games.seats import INDEX, OTHER, Seat, Side, side_in_role
from referee_app.games.tractor.entries import (
    Adjustment,
    Award,
    Deal,
    Disqualification,
    Penalty,
    without_reason,
)
from referee_app.games.tractor.explain import effect, offence, what_happened
from referee_app.games.tractor.fines import evidence_text, fine_flags, unplaced
from referee_app.games.tractor.rules import Rules
from referee_app.games.tractor.sheet import ScoredEntry, TractorSheet, penalty_points
from referee_app.language.i18n import Words, joined, text


class TractorDiscipline(Discipline):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def disqualified(self, sheet: TractorSheet) -> Side | None:
        return sheet.position.disqualified

    def expelled(self, facts: Facts) -> Sequence[Seat]:
        seats: list[Seat] = []
        for entry in facts.entries:
            if isinstance(entry, Disqualification):
                seats += entry.leaving
        return seats

    def pardoned(self, facts: Any, seats: Collection[Seat]) -> Any:
        entries = list(facts.entries)
        for index, entry in enumerate(entries):
            if not isinstance(entry, Disqualification):
                continue
            still_leaving = [seat for seat in entry.leaving if seat not in seats]
            if not still_leaving:
                entries[index] = replace(entry, stays=True, only=None)
            elif len(still_leaving) == 1:
                entries[index] = replace(entry, only=still_leaving[0])
        return replace(facts, entries=tuple(entries))

    def without_reasons(self, facts: Any) -> Any:
        entries = tuple(map(without_reason, facts.entries))
        if entries == facts.entries:
            # The same object keeps the arithmetic that a snapshot has already done for it.
            return facts
        return replace(facts, entries=entries)

    def flags(self, facts: Facts, sheet: TractorSheet, outcome: Outcome | None) -> dict[str, Words]:
        if not facts.fines:
            return {}
        return fine_flags(facts, sheet.rows, ended=outcome is not None)

    def charges(self, facts: Facts, sheet: TractorSheet) -> Iterator[Charge]:
        """Yield the match's penalties, each traced from "declarers" or "attackers" to the side that it fell on."""
        for index, row in enumerate(sheet.rows):
            entry = row.entry
            dealer = row.before.dealer
            if isinstance(entry, Adjustment):
                yield Charge(
                    index, (INDEX[entry.adjust],), what_happened(self.rules, entry), note=effect(self.rules, row)
                )
            elif isinstance(entry, Disqualification):
                yield Charge(
                    index, (INDEX[entry.disqualify],), what_happened(self.rules, entry), note=effect(self.rules, row)
                )
            elif dealer:
                for penalty in entry.penalties:
                    yield _penalty_charge(self.rules, facts, index, row, dealer, penalty)
                if isinstance(entry, Award):
                    loser = OTHER[side_in_role(entry.award, dealer)]
                    yield Charge(index, (INDEX[loser],), what_happened(self.rules, entry), note=effect(self.rules, row))
        for fine in unplaced(facts.fines, facts.entries):
            points = None
            state = text("waiting: in no deal yet")
            if fine.settled:
                points = penalty_points(self.rules, fine.penalty())
                state = text("counted in the signed result")
            yield Charge(
                None, (INDEX[fine.side],), offence(fine.penalty()), points, joined([state, evidence_text(fine)])
            )


def _penalty_charge(rules: Rules, facts: Facts, index: int, row: ScoredEntry, dealer: Seat, penalty: Penalty) -> Charge:
    notes: list[Words] = [penalty.note]
    points = None
    if row.counts and isinstance(row.entry, Deal):
        points = penalty_points(rules, penalty)
    else:
        notes.append(text("on record only: changed no score"))
    notes += [evidence_text(fine) for fine in facts.fines if fine.number == penalty.fine]
    note: Words = ""
    if any(notes):
        note = joined(notes)
    side = side_in_role(penalty.side, dealer)
    return Charge(index, (INDEX[side],), offence(penalty), points, note, conduct=penalty.kind == "conduct")
