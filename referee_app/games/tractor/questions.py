"""Tractor's five questions."""

import dataclasses
from collections.abc import Callable, Mapping
from functools import partial

from referee_app.cards.declarations import Bidder, judge_declaration
from referee_app.cards.follows import judge_follow
from referee_app.cards.leads import judge_lead, judge_throw
from referee_app.cards.notation import read_trump
from referee_app.cards.pack import NO_TRUMP, Order
from referee_app.cards.ruling import USUAL_PLAYERS, Ruling
from referee_app.cards.tricks import judge_trick
from referee_app.games.judge import Judge
from referee_app.games.question import (
    FOLLOW,
    Asked,
    Group,
    Json,
    Prompt,
    Question,
    Rulings,
    by_ask,
    spelt,
    throw_prompt,
    trick_prompt,
)
from referee_app.games.tractor.checks import check_rules
from referee_app.games.tractor.large_table import LargeTableRules, settings_at
from referee_app.games.tractor.levels import canonical
from referee_app.games.tractor.reference import topics
from referee_app.games.tractor.rules import Rules
from referee_app.games.tractor.rules_text import SETTINGS
from referee_app.games.tractor.short_forms import rules_in_full
from referee_app.language.i18n import Words, joined, sentences, text, text_in
from referee_app.language.refusal import Refusal
from referee_app.values import limits
from referee_app.values.limits import check_range

_LEAD = Prompt(
    text_in("question", "Lead"),
    text("What is this lead?"),
    text("Give the cards that were led."),
    {"cards": Group(text("Led"))},
    ("cards",),
    ("level", "trump"),
)
_DECLARE = Prompt(
    text_in("question", "Declaration"),
    text("Does this declaration stand?"),
    text("Give the declaration that stands, if there is one, and all the cards shown now."),
    {"standing": Group(text("Standing")), "bid": Group(text("Shown now"))},
    ("bid",),
    ("level", "by"),
)


def _settings_named(rules: Rules, ruling: Ruling) -> Words | None:
    """Name the settings on which the ruling turned, with their values."""
    if not ruling.settings:
        return None
    named = []
    for name in ruling.settings:
        setting = SETTINGS[name]
        named.append(
            text("The setting “{name}”: {value}.", name=setting.title, value=setting.show(getattr(rules, name)))
        )
    return sentences(named)


class _Question(Question, kw_only=True):
    rules: Rules
    level: str | int
    players: int | None = None

    def __post_init__(self) -> None:
        check_rules(self.rules)
        players = self._hands()
        check_range(players, USUAL_PLAYERS, limits.TABLE_SEATS, text("Hands at the table"), "players")
        if self.players not in (None, players):
            why = text("There are {players} players, but {n} hands are given.", players=self.players, n=players)
            raise Refusal(why, "players")
        if players > USUAL_PLAYERS:
            self.rules = LargeTableRules(**settings_at(self.rules, players))

    def _hands(self) -> int:
        """Return how many hands the table has. A question that lists them all need not give `players`."""
        if self.players is None:
            return USUAL_PLAYERS
        return self.players

    @classmethod
    def spelt_out(cls, asked: Json) -> Json:
        if "rules" not in asked:
            return asked
        return asked | {"rules": rules_in_full(asked["rules"])}

    def answer(self) -> tuple[Ruling, Json]:
        ruling, facts = self._judged()
        why = sentences([ruling.why, _settings_named(self.rules, ruling)])
        return dataclasses.replace(ruling, why=why), facts | {"settings": ruling.settings}

    def _judged(self) -> tuple[Ruling, Json]:
        raise NotImplementedError


class _InPlay(_Question, kw_only=True):
    trump: str
    reading: tuple[str, ...] = ()

    @property
    def order(self) -> Order:
        return Order(canonical(str(self.level)), read_trump(self.trump))

    @property
    def way(self) -> str:
        return " ".join(self.reading)


class _Forms(_InPlay, tag="forms"):
    cards: str

    def _judged(self) -> tuple[Ruling, Json]:
        ruling = judge_lead(self.rules, self.order, self.read("cards")[0], self.way)
        return ruling, {
            "forms": [part.form for part in ruling.parts],
            "parts": [spelt(part.cards) for part in ruling.parts],
            "readings": [way.split() for way in ruling.readings],
        }


class _Trick(_InPlay, tag="trick"):
    plays: tuple[str, ...]

    def _hands(self) -> int:
        return len(self.plays)

    def _judged(self) -> tuple[Ruling, Json]:
        ruling = judge_trick(self.rules, self.order, self.read_each("plays"), self.way)
        return ruling, {"winner": ruling.winner, "multiplier": ruling.multiplier, "form": ruling.form}


class _Follow(_InPlay, tag="follow"):
    lead: str
    hand: str
    play: str

    def _judged(self) -> tuple[Ruling, Json]:
        lead, hand, play = self.read("lead", "hand", "play")
        ruling = judge_follow(self.rules, self.order, lead, hand, play, self.way)
        return ruling, {"legal": ruling.upheld, "owed": ruling.owed, "suggested": spelt(ruling.suggested)}


class _Throw(_InPlay, tag="throw"):
    cards: str
    others: tuple[str, ...]

    def _hands(self) -> int:
        return len(self.others) + 1

    def _judged(self) -> tuple[Ruling, Json]:
        ruling = judge_throw(self.rules, self.order, self.read("cards")[0], self.read_each("others"), self.way)
        return ruling, {
            "stands": ruling.upheld,
            "at_fault": len(ruling.at_fault),
            "fined_cards": ruling.fined_cards,
            "penalty": ruling.penalty,
            "must_lead": spelt(ruling.must_lead),
            "cards_at_fault": spelt(ruling.at_fault),
            "beaten_by": spelt(ruling.beaten_by),
        }


class _Declare(_Question, tag="declare"):
    bid: str
    standing: str | None = None
    by: Bidder = "opponent"
    trump: str | None = None

    def _judged(self) -> tuple[Ruling, Json]:
        standing, bid = self.read("standing", "bid")
        ruling = judge_declaration(self.rules, Order(canonical(str(self.level)), NO_TRUMP), standing, bid, self.by)
        return ruling, {"allowed": ruling.upheld}


class TractorJudge(Judge):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def questions(self) -> Mapping[str, type[Question]]:
        return by_ask(_Forms, _Trick, _Follow, _Throw, _Declare)

    def rulings(self, *, draws: bool = True) -> Rulings:
        rules = self.rules

        def throw(asked: Asked) -> Ruling:
            return judge_throw(rules, asked.order, asked.cards["cards"], asked.each(rules.dealt.others), asked.reading)

        def follow(asked: Asked) -> Ruling:
            return judge_follow(rules, asked.order, *asked.follow, asked.reading)

        def trick(asked: Asked) -> Ruling:
            return judge_trick(rules, asked.order, asked.each(rules.dealt.plays), asked.reading)

        def lead(asked: Asked) -> Ruling:
            return judge_lead(rules, asked.order, asked.cards["cards"], asked.reading)

        def declaration(asked: Asked) -> Ruling:
            return judge_declaration(rules, asked.order, asked.cards["standing"], asked.cards["bid"], asked.by)

        def with_settings(judge: Callable[[Asked], Ruling], asked: Asked) -> Ruling:
            ruling = judge(asked)
            return dataclasses.replace(ruling, why=joined([ruling.why, _settings_named(rules, ruling)], "\n\n"))

        questions = {
            "throw": (throw_prompt(rules.dealt), partial(with_settings, throw)),
            "follow": (FOLLOW, partial(with_settings, follow)),
            "trick": (trick_prompt(rules.dealt), partial(with_settings, trick)),
            "forms": (_LEAD, partial(with_settings, lead)),
            "declare": (_DECLARE, partial(with_settings, declaration)),
        }
        return Rulings(rules.dealt, Order, questions, topics(rules, draws=draws))
