"""The questions that a phone asks about a deal in any form of Tractor: its points, its bottom and its fines."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from msgspec.structs import replace

from referee_app.cards.forms import form_name
from referee_app.games.guide import Answers, Ask, Option
from referee_app.games.seats import ROLE_NAMES, Role
from referee_app.games.tractor.entries import Deal, Penalty, PenaltyKind, penalties_of
from referee_app.games.tractor.explain import HOOK_NAMES, PENALTY_NAMES
from referee_app.games.tractor.rules import Rules
from referee_app.games.tractor.rules_text import fine_per_card_text
from referee_app.language.i18n import Words, joined, text

T = TypeVar("T")
ROLES: tuple[Role, ...] = ("declarers", "attackers")
# Conduct is for the referee to judge.
_KINDS: tuple[PenaltyKind, ...] = ("throw", "misplay")
_MOST_FINES = 4
_MOST_FORMS = 12
# This answer is never on offer, so giving it makes its question appear.
_ASK = "?"


class Unanswered(Exception):
    """This stops a draft at the first question that has no answer yet."""

    def __init__(self, ask: Ask) -> None:
        self.ask = ask


class DealQuestions:
    """Each method returns its part of the deal from the `answers`, or raises `Unanswered` to ask for it."""

    def __init__(self, rules: Rules, answers: Answers, *, may_hook: bool) -> None:
        self._rules = rules
        self._answers = answers
        self._may_hook = may_hook

    def _with(self, **more: str) -> Answers:
        return {**self._answers, **more}

    def without(self, *beginnings: str) -> Answers:
        return {name: value for name, value in self._answers.items() if not name.startswith(beginnings)}

    def choose(self, name: str, ask: Ask, offered: Mapping[T, tuple[Words, Words]]) -> T:
        """Return the answer called `name`, or stop to ask for it. `offered` has each value's title and detail."""
        for value in offered:
            if str(value) == self._answers.get(name):
                return value
        options = [
            Option(title, self._with(**{name: str(value)}), detail) for value, (title, detail) in offered.items()
        ]
        raise Unanswered(ask._replace(options=options))

    def _number(self, name: str, question: Words, numbers: range, hint: Words = "") -> int:
        return self.choose(name, Ask(question, across=5, hint=hint), {n: (str(n), "") for n in numbers})

    def deal(self, names: Mapping[Role, Words]) -> Deal:
        """Return the deal that the answers give. `names` are those of its declarers and its attackers."""
        hint = text("Taken in tricks by {name}, without the bottom or fines.", name=names["attackers"])
        points = self._number("points", text("The attackers' points"), range(0, self._rules.pack_points + 1, 5), hint)
        deal = self._with_bottom(Deal(points))
        return replace(deal, penalties=tuple(self._fines(names)))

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
        form = self.choose("form", Ask(text("What took the last trick?"), across=2), offered)
        hook = None
        if self._may_hook:
            hooks = {jack: (title, "") for jack, title in HOOK_NAMES.items()}
            hook = self.choose("hook", Ask(text("Hook at J")), hooks)
        return Deal(deal.points, bottom, form, hook)

    def _fines(self, names: Mapping[Role, Words]) -> Iterator[Penalty]:
        offenders = {role: (names[role], ROLE_NAMES[role]) for role in ROLES}
        kinds = {kind: (PENALTY_NAMES[kind], "") for kind in _KINDS}
        hint = text("{points} points a card.", points=self._rules.penalty_per_card)
        if self._rules.throw_fine == "taken_back":
            hint = fine_per_card_text(self._rules)
        for n in range(_MOST_FINES):
            if f"fine{n}" not in self._answers:
                return
            side = self.choose(f"fine{n}", Ask(text("Who is fined?")), offenders)
            kind = self.choose(f"fine{n}kind", Ask(text("For what?")), kinds)
            cards = self._number(f"fine{n}cards", text("Cards at fault"), range(1, self._rules.hand_size + 1), hint)
            yield Penalty(side, kind, cards)

    def changes(self, deal: Deal) -> Iterator[Option]:
        """Yield the ways in which the drafted deal can still be changed."""
        fines = len(penalties_of(deal))
        if deal.capture:
            yield Option(text("Remove the bottom"), self.without("bottom", "form", "hook"))
        elif not self._rules.no_points_in_bottom or self._may_hook:
            yield Option(joined(["+", text("Bottom captured")], " "), self._with(bottom=_ASK))
        if fines < _MOST_FINES:
            yield Option(joined(["+", text("A fine")], " "), self._with(**{f"fine{fines}": _ASK}))
        if fines:
            yield Option(text("Remove the fines"), self.without("fine"))
        yield Option(text("Change the points"), self.without("points"))
