"""A phone asks for a deal step by step: its dealer and points, and only on request the bottom and fines."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from msgspec.structs import replace

from referee_app.cards.forms import form_name
from referee_app.games.game import Facts
from referee_app.games.guide import Answers, Ask, Drafted, Option
from referee_app.games.seats import INDEX, ROLE_NAMES, SEAT_NAMES, SIDE_OF, Role, Seat, side_in_role
from referee_app.games.tractor.entries import Deal, Penalty, PenaltyKind, penalties_of
from referee_app.games.tractor.explain import HOOK_NAMES, PENALTY_NAMES, arithmetic, effect, penalty_text, what_next
from referee_app.games.tractor.fines import Fine, twin_of, unplaced, waiting_fines, with_fines_matched
from referee_app.games.tractor.rules import Rules
from referee_app.games.tractor.rules_text import fine_per_card_text
from referee_app.games.tractor.sheet import Position, TractorSheet, fold
from referee_app.language.i18n import Words, joined, text

T = TypeVar("T")
_SEATS: tuple[Seat, ...] = ("N", "S", "W", "E")
_ROLES: tuple[Role, ...] = ("declarers", "attackers")
# Conduct is for the referee to judge.
_KINDS: tuple[PenaltyKind, ...] = ("throw", "misplay")
_MOST_FINES = 4
_MOST_FORMS = 12
# This answer is never on offer, so giving it makes its question appear.
_ASK = "?"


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

    def effect(self, sheet: TractorSheet, index: int) -> Words:
        return effect(self.rules, sheet.rows[index])

    def what_next(self, sheet: TractorSheet) -> Words:
        if sheet.position.dealer is None and not sheet.ended:
            return ""
        return what_next(self.rules, sheet.position)


class _Unanswered(Exception):
    def __init__(self, ask: Ask) -> None:
        self.ask = ask


class _Draft:
    """A draft reads the answers in order, and stops at the first that is missing."""

    def __init__(self, rules: Rules, facts: Facts, sides: Sequence[Words], answers: Answers) -> None:
        self._rules = rules
        self._facts = facts
        self._sides = sides
        self._answers = answers
        self._sheet = fold(rules, facts.first_dealer, facts.entries)
        self._position: Position = self._sheet.position

    def step(self) -> Ask | Drafted:
        try:
            dealer = self._position.dealer or self._dealer()
            self._position = replace(self._position, dealer=dealer)
            deal = self._with_bottom(Deal(self._points(dealer)))
            deal = replace(deal, penalties=tuple(self._fines(dealer)))
        except _Unanswered as unanswered:
            return unanswered.ask
        ruled = self._ruled_fines(deal)
        remarks = [penalty_text(penalty) for penalty in deal.penalties]
        remarks += [text("The referee's ruling is included. {fine}", fine=penalty_text(penalty)) for penalty in ruled]
        whole = replace(deal, penalties=(*deal.penalties, *ruled))
        first_dealer = None
        if self._facts.first_dealer is None and not self._rules.ON_POINTS:
            first_dealer = dealer
        return Drafted(whole, first_dealer, arithmetic(self._rules, whole), remarks, list(self._more(deal)))

    def _with(self, **more: str) -> Answers:
        return {**self._answers, **more}

    def _without(self, *beginnings: str) -> Answers:
        return {name: value for name, value in self._answers.items() if not name.startswith(beginnings)}

    def _choose(self, name: str, ask: Ask, offered: Mapping[T, tuple[Words, Words]]) -> T:
        """Return the answer called `name`, or stop to ask for it. `offered` has each value's title and detail."""
        for value in offered:
            if str(value) == self._answers.get(name):
                return value
        options = [
            Option(title, self._with(**{name: str(value)}), detail) for value, (title, detail) in offered.items()
        ]
        raise _Unanswered(ask._replace(options=options))

    def _number(self, name: str, question: Words, numbers: range, hint: Words = "") -> int:
        return self._choose(name, Ask(question, across=5, hint=hint), {n: (str(n), "") for n in numbers})

    def _name(self, role: Role, dealer: Seat) -> Words:
        return self._sides[INDEX[side_in_role(role, dealer)]]

    def _dealer(self) -> Seat:
        seats = {seat: (SEAT_NAMES[seat], self._sides[INDEX[SIDE_OF[seat]]]) for seat in _SEATS}
        return self._choose("dealer", Ask(text("Who dealt first?"), across=2), seats)

    def _points(self, dealer: Seat) -> int:
        hint = text("Taken in tricks by {name}, without the bottom or fines.", name=self._name("attackers", dealer))
        return self._number("points", text("The attackers' points"), range(0, self._rules.pack_points + 1, 5), hint)

    def _with_bottom(self, deal: Deal) -> Deal:
        rules = self._rules
        if "bottom" not in self._answers:
            return deal
        most = min(10 * rules.bottom_size, rules.pack_points - deal.points)
        bottom = 0
        if most and not rules.no_points_in_bottom:
            hint = text("As they lie, before multiplying.")
            bottom = self._number("bottom", text("Points in the bottom"), range(0, most + 1, 5), hint)
        forms = rules.playable_forms()[:_MOST_FORMS]
        offered = {form: (f"×{rules.bottom_multiplier(form)}", form_name(form)) for form in forms}
        form = self._choose("form", Ask(text("What took the last trick?"), across=2), offered)
        hook = None
        if self._position.may_hook(rules):
            hooks = {jack: (title, "") for jack, title in HOOK_NAMES.items()}
            hook = self._choose("hook", Ask(text("Hook at J")), hooks)
        return Deal(deal.points, bottom, form, hook)

    def _fines(self, dealer: Seat) -> Iterator[Penalty]:
        offenders = {role: (self._name(role, dealer), ROLE_NAMES[role]) for role in _ROLES}
        kinds = {kind: (PENALTY_NAMES[kind], "") for kind in _KINDS}
        hint = text("{points} points a card.", points=self._rules.penalty_per_card)
        if self._rules.throw_fine == "taken_back":
            hint = fine_per_card_text(self._rules)
        for n in range(_MOST_FINES):
            if f"fine{n}" not in self._answers:
                return
            side = self._choose(f"fine{n}", Ask(text("Who is fined?")), offenders)
            kind = self._choose(f"fine{n}kind", Ask(text("For what?")), kinds)
            cards = self._number(f"fine{n}cards", text("Cards at fault"), range(1, self._rules.hand_size + 1), hint)
            yield Penalty(side, kind, cards)

    def _ruled_fines(self, deal: Deal) -> list[Penalty]:
        """Return the fines that the referee has recorded for this deal, unless the table has entered them itself."""
        waiting = waiting_fines(self._facts)
        rest = unplaced(waiting, [with_fines_matched(self._rules, self._position, deal, waiting)])
        due = (fine for fine in rest if fine.belongs(self._rules, self._position) and not self._entered_before(fine))
        return [fine.penalty(self._position.dealer) for fine in due]

    def _entered_before(self, fine: Fine) -> bool:
        """The table may have been quicker than the referee, who is then asked whether it is the same fine."""
        return twin_of(fine, [row for row in self._sheet.rows if fine.belongs(self._rules, row.before)]) is not None

    def _more(self, deal: Deal) -> Iterator[Option]:
        """Yield the ways in which the drafted deal can still be changed."""
        fines = len(penalties_of(deal))
        if deal.capture:
            yield Option(text("Remove the bottom"), self._without("bottom", "form", "hook"))
        elif not self._rules.no_points_in_bottom or self._position.may_hook(self._rules):
            yield Option(joined(["+", text("Bottom captured")], " "), self._with(bottom=_ASK))
        if fines < _MOST_FINES:
            yield Option(joined(["+", text("A fine")], " "), self._with(**{f"fine{fines}": _ASK}))
        if fines:
            yield Option(text("Remove the fines"), self._without("fine"))
        yield Option(text("Change the points"), self._without("points"))
