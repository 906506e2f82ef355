"""A phone enters a deal by one question at a time, each answered with a tap. The answers are strings, by name."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from referee_app.games.seats import Seat
from referee_app.language.i18n import Words

Answers = Mapping[str, str]


class Option(NamedTuple):
    """A button. `answers` are all the answers so far, as they will be once it is pressed."""

    title: Words
    answers: Answers
    detail: Words = ""


class Ask(NamedTuple):
    """A question, whose options stand so many `across`. One with `typed` has those fields to fill in instead."""

    question: Words
    options: Sequence[Option] = ()
    across: int = 1
    hint: Words = ""
    typed: Mapping[str, Words] = {}


class Drafted(NamedTuple):
    """A whole deal, with what could still be added to it or changed."""

    entry: Any
    first_dealer: Seat | None
    arithmetic: Words
    remarks: Sequence[Words]
    options: Sequence[Option]


class Guide(Protocol):
    @property
    def finals(self) -> Sequence[int]:
        """These are all the final figures, if they are few enough to choose from; otherwise there are none."""

    def step(self, facts: Any, sides: Sequence[Words], answers: Answers) -> Ask | Drafted:
        """Return the next question, or the deal once it is whole. An answer not on offer is asked for again."""

    def effect(self, sheet: Any, index: int, sides: Sequence[Words]) -> Words:
        """Say what the entry at `index` did to the match."""

    def what_next(self, sheet: Any, sides: Sequence[Words]) -> Words: ...
