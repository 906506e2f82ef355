"""What a game can be asked: by `referee judge` as JSON, and on the Rulings page as cards."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from referee_app.cards.declarations import Bidder
from referee_app.cards.notation import read_cards
from referee_app.cards.pack import Card, Cards, Order
from referee_app.cards.ruling import Dealt, Ruling
from referee_app.language.i18n import Words, text, text_in

Json = dict[str, Any]


class Question(Struct, tag_field="ask", forbid_unknown_fields=True):
    """A question that `referee judge` reads from JSON. Its tag is the "ask", and its fields are the other keys."""

    @classmethod
    def spelt_out(cls, asked: Json) -> Json:
        """Return the JSON ready for the schema.

        A script may send the rules, level and trump with every question, so those that this one does not take are
        dropped.
        """
        idle = {"rules", "level", "trump"}.difference(cls.__struct_fields__)
        return {key: value for key, value in asked.items() if key not in idle}

    def answer(self) -> tuple[Ruling, Json]:
        """Return the ruling, and the keys that the JSON answer has besides its words."""
        raise NotImplementedError

    def read(self, *names: str) -> list[Cards]:
        """Return the cards in each of these fields."""
        return [read_cards(getattr(self, name) or "", name) for name in names]

    def read_each(self, name: str) -> list[Cards]:
        """Return the cards of each player, from a field that is a list."""
        return [read_cards(typed, name) for typed in getattr(self, name)]


def by_ask(*kinds: type[Question]) -> dict[str, type[Question]]:
    return {str(kind.__struct_config__.tag): kind for kind in kinds}


def spelt(cards: Iterable[Card]) -> str | None:
    return " ".join(cards) or None


class Group(NamedTuple):
    """A group of cards that a question asks for. `private` cards are in somebody's hand."""

    title: Words
    private: bool = False


class Asked(NamedTuple):
    """The cards by their groups, and what the referee has chosen."""

    cards: Mapping[str, Cards]
    order: Order
    by: Bidder = "opponent"
    reading: str | None = None

    def each(self, names: Iterable[str]) -> list[Cards]:
        return [self.cards[name] for name in names]

    @property
    def follow(self) -> tuple[Cards, Cards, Cards]:
        """These are the lead, the hand before the play, and the play."""
        return self.cards["lead"], self.cards["play"] + self.cards["hand"], self.cards["play"]


class Prompt(NamedTuple):
    """A question's words and groups. It is judged once the `needed` ones have cards.

    `chosen` names what is asked besides: the `level`, the `trump`, and `by` whom.
    Where cards can be read in two ways, `insists` is the question that must be answered first.
    """

    tab: Words
    title: Words
    advice: Words
    groups: Mapping[str, Group]
    needed: tuple[str, ...]
    chosen: tuple[str, ...] = ()
    insists: Words = ""
    # One card may be in two groups.
    overlapping: bool = False


class Topic(NamedTuple):
    title: Words
    words: Words


class Rulings(NamedTuple):
    """What a game brings to the Rulings page. `order` takes a level and a trump; `topics` are rules to look up."""

    dealt: Dealt
    order: Callable[[str, str], Order]
    questions: Mapping[str, tuple[Prompt, Callable[[Asked], Ruling]]]
    topics: Sequence[Topic]


FOLLOW = Prompt(
    text_in("question", "Follow"),
    text("Was this follow legal?"),
    text("Give the lead, the play, and what the player still holds. The cards of the suit led are enough."),
    {"lead": Group(text("Led")), "play": Group(text_in("cards", "Played")), "hand": Group(text("Still in hand"), True)},
    ("lead", "play"),
    ("level", "trump"),
)


def throw_prompt(dealt: Dealt) -> Prompt:
    hands = {name: Group(player, private=True) for name, player in dealt.others.items()}
    return Prompt(
        text_in("question", "Throw"),
        text("Does this throw stand?"),
        text("Give the cards thrown, then the other players' cards of that suit."),
        {"cards": Group(text("Thrown")), **hands},
        ("cards",),
        ("level", "trump"),
    )


def trick_prompt(dealt: Dealt) -> Prompt:
    return Prompt(
        text_in("question", "Trick"),
        text("Who wins this trick?"),
        text("Give every play in order. You also see what it would multiply the bottom by."),
        {name: Group(player) for name, player in dealt.plays.items()},
        tuple(dealt.plays),
        ("level", "trump"),
    )
