"""What every ruling has, and the checks that every question gets."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from referee_app.cards.forms import form_name
from referee_app.cards.pack import Cards, Order, card_words, check_copies, without
from referee_app.cards.parts import Part, readings
from referee_app.language.i18n import Words, counted, listed, text
from referee_app.language.refusal import Refusal, quoted

# The plays of a trick in turn, each with the name of its group of cards and the words for its player.
_IN_TURN = {
    "lead": text("The leader"),
    "second": text("The second player"),
    "third": text("The third player"),
    "fourth": text("The fourth player"),
    "fifth": text("The fifth player"),
    "sixth": text("The sixth player"),
    "seventh": text("The seventh player"),
    "eighth": text("The eighth player"),
    "ninth": text("The ninth player"),
    "tenth": text("The tenth player"),
    "eleventh": text("The eleventh player"),
    "twelfth": text("The twelfth player"),
}
_BESIDE_A_PARTNER = {
    "next": text("The next player"),
    "partner": text("The partner"),
    "previous": text("The player before"),
}
USUAL_PLAYERS = 4
# These are the plays, their players and the other hands at the usual table of four.
PLAYS = tuple(_IN_TURN)[:USUAL_PLAYERS]
PLAYER_NAMES = tuple(_IN_TURN.values())[:USUAL_PLAYERS]
OTHERS = tuple(_BESIDE_A_PARTNER)


class Dealt(NamedTuple):
    """How many copies there are of each card, how many cards a player can have, and how many players there are."""

    decks: int
    hand_size: int
    players: int = USUAL_PLAYERS

    @property
    def has_partners(self) -> bool:
        return self.players == USUAL_PLAYERS

    @property
    def plays(self) -> dict[str, Words]:
        """These are the plays of a trick, each with the words for its player."""
        return dict(list(_IN_TURN.items())[: self.players])

    @property
    def others(self) -> dict[str, Words]:
        """These are the hands besides the leader's, in playing order, each with the words for its player."""
        if self.has_partners:
            return dict(_BESIDE_A_PARTNER)
        return dict(list(self.plays.items())[1:])


def player_of(group: str) -> Words:
    """Return the words for whoever holds or played the group of cards with that name."""
    return (_IN_TURN | _BESIDE_A_PARTNER)[group]


class CardRules(Protocol):
    """The settings that Tractor's rulings read."""

    @property
    def dealt(self) -> Dealt: ...
    @property
    def penalty_per_card(self) -> int: ...
    @property
    def throw(self) -> str: ...
    @property
    def throw_fine(self) -> str: ...
    @property
    def follow_triples(self) -> str: ...
    @property
    def joker_declarations(self) -> str: ...
    @property
    def joker_needed(self) -> str | None: ...
    @property
    def suit_order(self) -> Sequence[str]: ...
    @property
    def partner_overcalls(self) -> bool: ...
    def bottom_multiplier(self, form: str) -> int: ...


@dataclass(frozen=True, kw_only=True)
class Ruling:
    """A ruling is the answer to a question about cards.

    `why` can be read out to the table. `aside` names cards that are still in somebody's hand.
    `marked` has the cards that decide, under the name of the group that they were given in.
    With `turns_on_hands` it is upheld, but more cards in the hands could overturn it.
    `settings` are those that decided it. `readings` are the ways to read the cards, the usual one first.
    """

    verdict: Words
    why: Words
    upheld: bool = True
    turns_on_hands: bool = False
    aside: Words = ""
    marked: Mapping[str, Cards] = field(default_factory=dict)
    settings: tuple[str, ...] = ()
    readings: Mapping[str, Words] = field(default_factory=dict)


def check_cards(dealt: Dealt, groups: Mapping[str, Cards]) -> None:
    """Refuse cards that the pack could not have dealt. The groups must have no card in common."""
    seen: list[str] = []
    for name, cards in groups.items():
        if len(cards) > dealt.hand_size:
            raise Refusal(text("{n} cards are more than a hand of {size}.", n=len(cards), size=dealt.hand_size), name)
        seen += cards
        check_copies(seen, dealt.decks, name)


def check_trick(dealt: Dealt, plays: Sequence[Cards]) -> None:
    check_cards(dealt, dict(zip(dealt.plays, plays, strict=True)))
    for (name, who), play in zip(dealt.plays.items(), plays, strict=True):
        if plays[0] and len(play) != len(plays[0]):
            why = text("{who} played {played}, but the lead has {n}.", who=who, played=len(play), n=len(plays[0]))
            raise Refusal(why, name)


def check_follow(dealt: Dealt, lead: Cards, hand: Cards, play: Cards) -> None:
    check_cards(dealt, {"lead": lead, "hand": hand})
    strays = without(play, hand)
    if strays:
        raise Refusal(text("{cards} was played, but is not in the hand.", cards=card_words(strays)), "play")


def wrong_count(lead: Cards, play: Cards) -> Words:
    return counted(
        "{n} card was led, but the play has {played}.",
        "{n} cards were led, but the play has {played}.",
        len(lead),
        played=len(play),
    )


def suit_of_lead(order: Order, lead: Cards, field_name: str) -> str:
    if not lead:
        raise Refusal(text("Give the cards that were led."), field_name)
    suit = order.suit_of(lead)
    if suit is None:
        raise Refusal(mixed_suits(order, lead), field_name)
    return suit


class Lead(NamedTuple):
    """A lead as it is read. If its `parts` are not by the usual reading, the `note` says so."""

    suit: str
    parts: list[Part]
    readings: Mapping[str, Words]
    note: Words | None


def read_lead(order: Order, cards: Cards, field_name: str, reading: str | None = None) -> Lead:
    """Split a lead into its parts, by the usual reading unless the referee has chosen another."""
    suit = suit_of_lead(order, cards, field_name)
    ways = readings(order, cards)
    names = {way: form_words(way.split()) for way in ways}
    usual = next(iter(ways))
    if not reading or reading == usual:
        return Lead(suit, ways[usual], names, note=None)
    if reading not in ways:
        why = text("The lead cannot be read as “{typed}”, only as: {ways}.", typed=quoted(reading), ways=listed(ways))
        raise Refusal(why, "reading")
    return Lead(suit, ways[reading], names, text("The referee reads the lead as: {forms}.", forms=names[reading]))


def mixed_suits(order: Order, lead: Cards) -> Words:
    cards = card_words(order.sorted(lead))
    return text("{cards} are of more than one suit, so they cannot be led together.", cards=cards)


def form_words(forms: Iterable[str]) -> Words:
    names = []
    for form, count in Counter(forms).items():
        if count == 1:
            names.append(form_name(form))
        else:
            names.append(text("{form} ×{n}", form=form_name(form), n=count))
    return listed(names)
