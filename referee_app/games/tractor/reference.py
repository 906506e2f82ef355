"""Tractor's rules to look up at the table, worded from the settings."""

from collections.abc import Iterator

from referee_app.games.question import Topic
from referee_app.games.tractor.paper import CONDUCT, penalties_table
from referee_app.games.tractor.rules import Rules
from referee_app.games.tractor.rules_text import (
    ON_POINTS,
    SETTINGS,
    bands_text,
    fine_per_card_text,
    multipliers_text,
)
from referee_app.language.i18n import Words, joined, sentences, text, text_in
from referee_app.values.tables import Table


def topics(rules: Rules, *, draws: bool = True) -> list[Topic]:
    return [*topics_of_play(rules), *_scoring(rules, draws), *topics_of_conduct(penalties_table(rules))]


def topics_of_play(rules: Rules) -> list[Topic]:
    return [*_declaring(rules), *_cards_and_forms(rules), *_following(rules), *_throws_and_tricks(rules)]


def topics_of_conduct(penalties: Table) -> list[Topic]:
    offences = [Topic(joined([what]), joined([effect])) for what, effect in penalties.rows]
    return [*offences, Topic(text("Conduct at the table"), CONDUCT)]


def _setting(rules: Rules, name: str) -> Words:
    return text("{who}: {what}.", who=SETTINGS[name].title, what=SETTINGS[name].show(getattr(rules, name)))


def _declaring(rules: Rules) -> Iterator[Topic]:
    declaring = text(
        "Show one or more identical level cards. More cards overcall. "
        "The standing declarer may only reinforce, in the same suit."
    )
    uses = {
        "joker_declarations": text("Two or more identical jokers declare no-trump, and beat as many level cards."),
        "joker_needed": text(
            "Level cards declare only with exactly one joker, which is not counted. "
            "The big joker is red, the little one black."
        ),
        "suit_order": text("Two or more level cards also overcall as many of a lower suit. Singles never do."),
    }
    parts: list[Words] = [declaring]
    for name, meaning in uses.items():
        parts.append(_setting(rules, name))
        if getattr(rules, name) not in ("none", None, ()):
            parts.append(meaning)
    if rules.dealt.has_partners:
        parts.append(_setting(rules, "partner_overcalls"))
    yield Topic(text("Declaring and overcalling"), sentences(parts))


def _cards_and_forms(rules: Rules) -> Iterator[Topic]:
    yield Topic(
        text("The order of the cards"),
        text(
            "Jokers, level cards and the trump suit are one suit. From the top: big joker, little joker, "
            "the level card of the trump suit, the other level cards (equal), then A downward. "
            "Between equal plays the first wins."
        ),
    )
    yield Topic(
        text("Pairs, triples and tractors"),
        text(
            "A pair or triple is identical cards. A tractor is two or more of them on consecutive steps of one suit. "
            "The level is skipped, so at 5, 4466 is a tractor. Equal steps are not consecutive, and A does not join 2."
        ),
    )
    if rules.decks > 3:
        yield Topic(
            text("Fours"),
            text(
                "Four identical cards are a form, and so are fours on consecutive steps. A four may give up a triple "
                "or two pairs. It does not beat a tractor. To fours, give the most fours in the longest runs; "
                "for each place left a triple, or else two pairs."
            ),
        )


def _following(rules: Rules) -> Iterator[Topic]:
    triples = {
        "triples_first": text(
            "To a triple tractor: a triple tractor, two triples, a triple and a pair, a triple, a tractor, two "
            "pairs, a pair."
        ),
        "tractor_first": text(
            "To a triple tractor: a triple tractor, two triples, a tractor, a triple and a pair, a triple, two "
            "pairs, a pair."
        ),
    }
    following = text(
        "Play as many cards as were led, and as many of the suit as you hold. Then give the best that you can: "
        "to a pair, a pair; to a tractor, as many pairs, the longest runs first."
    )
    to_triple = text("To a triple: a triple, or else a pair. A triple counts as a pair.")
    parts = [following]
    if rules.decks > 2:
        parts += [to_triple, triples[rules.follow_triples]]
    yield Topic(text("Following"), sentences(parts))


def _throws_and_tricks(rules: Rules) -> Iterator[Topic]:
    throws = {
        "absolute": text(
            "Each card lower than the highest card of the suit in another hand is at fault. "
            "The lowest card thrown must then be led."
        ),
        "by_form": text(
            "Each part that another hand can beat with the same form is at fault. "
            "The lowest of the smallest such parts must then be led."
        ),
    }
    tested = text("A throw is a lead of one suit in several parts. It is tested against all the other hands.")
    parts = [tested, throws[rules.throw], fine_per_card_text(rules)]
    if rules.decks > 2:
        parts.append(text("JJQQQ is a tractor and a single, unless the referee reads it as a triple and a pair."))
    yield Topic(text("Throws"), sentences(parts))
    yield Topic(
        text("Winning a trick; ruffing"),
        text(
            "A play competes if it is all of the suit led, or all trumps, and has the lead's forms. "
            "The lead's highest form decides between them. A throw that stood loses only to a ruff."
        ),
    )


def topic_of_capture(rules: Rules) -> Topic:
    capture = text(
        "If the attackers take the last trick, the bottom's points count, multiplied by the highest form led."
    )
    bottom = [_setting(rules, name) for name in ("bottom_size", "no_points_in_bottom")]
    return Topic(text_in("rules", "Capturing the bottom"), sentences([capture, multipliers_text(rules), *bottom]))


def _scoring(rules: Rules, draws: bool) -> Iterator[Topic]:
    dealing = text("When the declarers win, the dealer's partner deals next; otherwise the next seat does.")
    if rules.ON_POINTS:
        yield Topic(text("Points and levels"), ON_POINTS)
    else:
        yield Topic(text("Points and levels"), sentences([bands_text(rules), dealing]))
    yield topic_of_capture(rules)
    if rules.ON_POINTS:
        return
    special = [_setting(rules, name) for name in ("ladder", "must_play", "fall_back", "hook")]
    if rules.must_play:
        special.append(
            text("A rise stops on a must-play level, and a side leaves it only by winning there as declarers.")
        )
    yield Topic(text("The ladder"), sentences(special))
    end = text(
        "A match ends when a side passes the last level, or at time, once the deal in hand is finished. "
        "The higher level wins."
    )
    parts = [end, _setting(rules, "winning_lead")]
    if draws:
        parts.append(_setting(rules, "equal_levels"))
    parts.append(_setting(rules, "max_deals"))
    yield Topic(text("The end of a match"), sentences(parts))
