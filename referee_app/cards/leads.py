"""What is this lead, and does this throw stand?"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from referee_app.cards.forms import form_height, form_name
from referee_app.cards.pack import SUIT_NAMES, Card, Cards, Order, card_words
from referee_app.cards.parts import Holding, Part, singles
from referee_app.cards.ruling import CardRules, Ruling, check_cards, mixed_suits, player_of, read_lead
from referee_app.language.i18n import Words, counted, joined, sentences, text


@dataclass(frozen=True, kw_only=True)
class LeadRuling(Ruling):
    parts: Sequence[Part] = ()


@dataclass(frozen=True, kw_only=True)
class ThrowRuling(Ruling):
    at_fault: Cards = ()
    beaten_by: Cards = ()
    must_lead: Cards = ()
    fined_cards: int = 0
    penalty: int = 0


def judge_lead(rules: CardRules, order: Order, cards: Cards, reading: str | None = None) -> LeadRuling:
    check_cards(rules.dealt, {"cards": cards})
    if cards and order.suit_of(cards) is None:
        first_suit = order.suit[order.sorted(cards)[0]]
        strays = tuple(card for card in cards if order.suit[card] != first_suit)
        return LeadRuling(
            verdict=text("Not a lead"), why=mixed_suits(order, cards), upheld=False, marked={"cards": strays}
        )
    suit, parts, readings, note = read_lead(order, cards, "cards", reading)
    highest = parts[0]
    part_names = [text("{form} {cards}", form=form_name(part.form), cards=card_words(part.cards)) for part in parts]
    named = joined(part_names, text("; "))
    if len(parts) == 1:
        verdict = form_name(highest.form)
        what = text("A lead of {suit} in one form: {parts}. It never fails.", suit=SUIT_NAMES[suit], parts=named)
    else:
        verdict = text("A throw")
        what = text("A throw of {suit} in {n} parts: {parts}.", suit=SUIT_NAMES[suit], n=len(parts), parts=named)
    return LeadRuling(
        verdict=verdict,
        why=sentences([note, what, multiplier_words(rules, highest.form)]),
        marked={"cards": highest.cards},
        readings=readings,
        parts=parts,
    )


def multiplier_words(rules: CardRules, form: str) -> Words:
    times = rules.bottom_multiplier(form)
    return text("In the last trick, its {form} would multiply the bottom by {n}.", form=form_name(form), n=times)


def judge_throw(
    rules: CardRules, order: Order, cards: Cards, others: Sequence[Cards], reading: str | None = None
) -> ThrowRuling:
    """Judge a throw. `others` are all the other hands in playing order, or just their cards of the suit."""
    hands = dict(zip(rules.dealt.others, others, strict=True))
    check_cards(rules.dealt, {"cards": cards, **hands})
    suit, parts, readings, note = read_lead(order, cards, "cards", reading)
    if len(parts) == 1:
        why = text("This lead is one form ({form}), so it is no throw and cannot fail.", form=form_name(parts[0].form))
        return ThrowRuling(verdict=text("The lead stands"), why=why)
    absolute = rules.throw == "absolute"
    if absolute:
        rule = text("The throw rule here: every card thrown must be unbeatable (absolute).")
        # Forms count for nothing, so neither does the reading.
        parts = singles(order, cards)
        readings = {}
        note = None
    else:
        rule = text("The throw rule here: each part is compared in its own form (by form).")
    holdings = {name: Holding(order, order.of_suit(hand, suit)) for name, hand in hands.items()}
    beaten, beating = _beaten_parts(order, parts, holdings)
    if not beaten:
        if not any(order.of_suit(hand, suit) for hand in others):
            why = text("As given, no other hand has a card of the suit.")
        elif absolute:
            why = text("No other hand has a card of the suit that is higher than any card thrown.")
        else:
            why = text("No other hand can beat any part of it with the same form.")
        return ThrowRuling(
            verdict=text("The throw stands"),
            why=sentences([note, why, rule]),
            turns_on_hands=True,
            settings=("throw",),
            readings=readings,
        )
    at_fault = order.sorted(chain.from_iterable(part.cards for part in beaten))
    must_lead = min(beaten, key=lambda part: (form_height(part.form), part.top)).cards
    fault = card_words(at_fault)
    settings: tuple[str, ...] = ("throw",)
    fined_cards = len(at_fault)
    if rules.throw_fine == "taken_back":
        settings = ("throw", "throw_fine")
        fined_cards = len(cards) - len(must_lead)
    if absolute:
        why = text("Another hand has a card higher than {cards}.", cards=fault)
    else:
        why = text("Another hand can beat {cards} with the same form.", cards=fault)
    fined = _fine_words(rules, fined_cards)
    return ThrowRuling(
        verdict=text("The throw fails"),
        why=sentences([note, why, fined, text("The player must lead {cards}.", cards=card_words(must_lead)), rule]),
        upheld=False,
        aside=who_holds(beating),
        marked={"cards": at_fault, **beating},
        settings=settings,
        readings=readings,
        at_fault=at_fault,
        beaten_by=order.sorted(chain.from_iterable(beating.values())),
        must_lead=must_lead,
        fined_cards=fined_cards,
        penalty=fined_cards * rules.penalty_per_card,
    )


def _fine_words(rules: CardRules, cards: int) -> Words:
    fine = cards * rules.penalty_per_card
    if rules.throw_fine == "taken_back":
        return counted(
            "{n} card is taken back: a fine of {fine} points.",
            "{n} cards are taken back: a fine of {fine} points.",
            cards,
            fine=fine,
        )
    return counted(
        "{n} card is at fault: a fine of {fine} points.",
        "{n} cards are at fault: a fine of {fine} points.",
        cards,
        fine=fine,
    )


def _beaten_parts(
    order: Order, parts: Sequence[Part], holdings: Mapping[str, Holding]
) -> tuple[list[Part], dict[str, Cards]]:
    """Return the parts that another hand can beat, and the cards that beat them, by the name of their hand."""
    beaten = []
    beating: dict[str, Counter[Card]] = {}
    for part in parts:
        best_of_hand = {}
        for name, holding in holdings.items():
            instances = holding.instances(part.form)
            if instances and instances[-1].top > part.top:
                best_of_hand[name] = instances[-1]
        if best_of_hand:
            beaten.append(part)
            holder, best = max(best_of_hand.items(), key=lambda item: item[1].top)
            # This is a union and not a sum: the pair that beats a pair may also be the card that beats a single.
            beating[holder] = beating.get(holder, Counter()) | Counter(best.cards)
    return beaten, {name: order.sorted(cards.elements()) for name, cards in beating.items()}


def who_holds(cards_by_hand: Mapping[str, Cards]) -> Words:
    return sentences(
        text("{who} holds {cards}.", who=player_of(name), cards=card_words(cards))
        for name, cards in cards_by_hand.items()
    )
