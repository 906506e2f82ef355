"""A phone asks for a deal step by step: its dealer and points, and only on request the bottom and fines."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from referee_app.games.game import Facts
from referee_app.games.guide import Answers, Ask, Drafted
from referee_app.games.seats import INDEX, SEAT_NAMES, SIDE_OF, Role, Seat, side_in_role
from referee_app.games.tractor.deal_questions import ROLES, DealQuestions, Unanswered
from referee_app.games.tractor.entries import Deal, Penalty
from referee_app.games.tractor.explain import arithmetic, effect, penalty_text, what_next
from referee_app.games.tractor.fines import Fine, twin_of, unplaced, waiting_fines, with_fines_matched
from referee_app.games.tractor.rules import Rules
from referee_app.games.tractor.sheet import Position, TractorSheet, fold
from referee_app.language.i18n import Words, text

_SEATS: tuple[Seat, ...] = ("N", "S", "W", "E")


@dataclass(frozen=True)
class DealGuide:
    rules: Rules

    @property
    def finals(self) -> Sequence[int]:
        if self.rules.ON_POINTS:
            return ()
        return range(len(self.rules.ladder) + 1)

    def step(self, facts: Facts, sides: Sequence[Words], answers: Answers) -> Ask | Drafted:
        return _Draft(self.rules, facts, sides, answers).step()

    def effect(self, sheet: TractorSheet, index: int, sides: Sequence[Words]) -> Words:
        return effect(self.rules, sheet.rows[index])

    def what_next(self, sheet: TractorSheet, sides: Sequence[Words]) -> Words:
        if sheet.position.dealer is None and not sheet.ended:
            return ""
        return what_next(self.rules, sheet.position)


class _Draft:
    """A draft reads the answers in order, and stops at the first that is missing."""

    def __init__(self, rules: Rules, facts: Facts, sides: Sequence[Words], answers: Answers) -> None:
        self._rules = rules
        self._facts = facts
        self._sides = sides
        self._sheet = fold(rules, facts.first_dealer, facts.entries)
        self._position: Position = self._sheet.position
        self._questions = DealQuestions(rules, answers, may_hook=self._position.may_hook(rules))

    def step(self) -> Ask | Drafted:
        try:
            dealer = self._position.dealer or self._dealer()
            self._position = replace(self._position, dealer=dealer)
            deal = self._questions.deal({role: self._name(role, dealer) for role in ROLES})
        except Unanswered as unanswered:
            return unanswered.ask
        ruled = self._ruled_fines(deal)
        remarks = [penalty_text(penalty) for penalty in deal.penalties]
        remarks += [text("The referee's ruling is included. {fine}", fine=penalty_text(penalty)) for penalty in ruled]
        whole = replace(deal, penalties=(*deal.penalties, *ruled))
        first_dealer = None
        if self._facts.first_dealer is None and not self._rules.ON_POINTS:
            first_dealer = dealer
        return Drafted(
            whole, first_dealer, arithmetic(self._rules, whole), remarks, list(self._questions.changes(deal))
        )

    def _name(self, role: Role, dealer: Seat) -> Words:
        return self._sides[INDEX[side_in_role(role, dealer)]]

    def _dealer(self) -> Seat:
        seats = {seat: (SEAT_NAMES[seat], self._sides[INDEX[SIDE_OF[seat]]]) for seat in _SEATS}
        return self._questions.choose("dealer", Ask(text("Who dealt first?"), across=2), seats)

    def _ruled_fines(self, deal: Deal) -> list[Penalty]:
        """Return the fines that the referee has recorded for this deal, unless the table has entered them itself."""
        waiting = waiting_fines(self._facts)
        rest = unplaced(waiting, [with_fines_matched(self._rules, self._position, deal, waiting)])
        due = (fine for fine in rest if fine.belongs(self._rules, self._position) and not self._entered_before(fine))
        return [fine.penalty(self._position.dealer) for fine in due]

    def _entered_before(self, fine: Fine) -> bool:
        """The table may have been quicker than the referee, who is then asked whether it is the same fine."""
        return twin_of(fine, [row for row in self._sheet.rows if fine.belongs(self._rules, row.before)]) is not None
