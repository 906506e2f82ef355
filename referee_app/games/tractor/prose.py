"""Tractor's rules in a few sentences, as an organiser would announce them. Nothing is said of what is off."""

from referee_app.games.tractor.levels import LEVELS, level_text
from referee_app.games.tractor.rules import Rules
from referee_app.games.tractor.rules_text import irregularities_text, multiplier_table, suit_order_text, verdict_text
from referee_app.games.words import Sentence, most_deals_text, sentence
from referee_app.language.i18n import Words, joined, listed, text, text_in


def tractor_sentences(rules: Rules, *, draws: bool) -> list[Sentence]:
    return [
        on_the_pack(rules),
        on_the_levels(rules),
        on_rising(rules),
        *on_play(rules),
        on_the_end(rules, draws=draws),
    ]


def on_play(rules: Rules) -> list[Sentence]:
    """Return what holds in every kind of Tractor, however its deals are scored."""
    return [_on_the_bottom(rules), _on_declaring(rules), _on_throws(rules), _on_penalties(rules)]


def on_the_pack(rules: Rules) -> Sentence:
    pack = text(
        "Play is with {decks} decks: each player has {hand} cards, and the bottom has {bottom}.",
        decks=decks_text(rules),
        hand=rules.hand_size,
        bottom=rules.bottom_size,
    )
    return sentence([pack], "decks", "bottom_size")


def decks_text(rules: Rules) -> Words:
    return {2: text_in("decks", "two"), 3: text_in("decks", "three"), 4: text_in("decks", "four")}[rules.decks]


def on_the_levels(rules: Rules) -> Sentence:
    ladder = rules.ladder
    first = LEVELS.index(ladder[0])
    if len(ladder) > 3 and ladder == LEVELS[first : first + len(ladder)]:
        said = [text("The levels run from {first} to {last}.", first=ladder[0], last=level_text(ladder[-1]))]
    else:
        said = [text("The levels played are {levels}.", levels=listed(map(level_text, ladder)))]
    if rules.must_play:
        must_play = listed(map(level_text, rules.must_play))
        said.append(text("{levels} cannot be skipped, and must be won as declarers.", levels=must_play))
    for level, lower in rules.fall_back.items():
        said.append(
            text("Declarers who lose at {level} go back to {lower}.", level=level_text(level), lower=level_text(lower))
        )
    if rules.hook:
        said.append(
            text(
                "At J, attackers who take over and capture the bottom with a jack send the declarers back: "
                "to {trump} with the trump jack, and to {other} with another.",
                trump=rules.hook.trump_jack,
                other=rules.hook.other_jack,
            )
        )
    return sentence(said, "ladder", "must_play", "fall_back", "hook")


def on_rising(rules: Rules) -> Sentence:
    bands = rules.bands_in_force
    starts = [band.start for band in bands.rows if band.start is not None]
    lowest = _verdict(rules, starts[0] - 1)
    if starts[0] == 1:
        clauses = [text("with none, the {verdict}", verdict=lowest)]
    else:
        clauses = [text("under {total}, the {verdict}", total=starts[0], verdict=lowest)]
    for start in starts[1:]:
        clauses.append(text("under {total}, the {verdict}", total=start, verdict=_verdict(rules, start - 1)))
    clauses.append(text("at {total}, the {verdict}", total=starts[-1], verdict=_verdict(rules, starts[-1])))
    said = [text("The attackers' points decide each deal: {bands}.", bands=joined(clauses, text("; ")))]
    if bands.step and rules.verdict(starts[-1] + bands.step) != rules.verdict(starts[-1]):
        said.append(text("Each further {step} points is one level more.", step=bands.step))
        if rules.attackers_cap is not None:
            said.append(text("The attackers rise by {n} at most in one deal.", n=rules.attackers_cap))
    return sentence(said, "takeover_levels", "attackers_cap", "bands")


def _verdict(rules: Rules, total: int) -> Words:
    return verdict_text(*rules.verdict(total))


def _on_the_bottom(rules: Rules) -> Sentence:
    if rules.multiplier == "per_card":
        said = [
            text(
                "Attackers who take the last trick score the bottom's points, "
                "times {n} for each card of the highest form led.",
                n=rules.multiplier_per_card,
            )
        ]
    else:
        forms = listed(text("{n} times for a {form}", n=times, form=name) for name, _, times in multiplier_table(rules))
        said = [text("Attackers who take the last trick score the bottom's points: {forms}.", forms=forms)]
    if rules.multiplier_cap:
        said.append(text("The bottom counts {n} times at most.", n=rules.multiplier_cap))
    if rules.no_points_in_bottom:
        said.append(text("No point card may be put in the bottom."))
    return sentence(said, "multiplier", "multiplier_per_card", "multiplier_cap", "no_points_in_bottom")


def _on_declaring(rules: Rules) -> Sentence:
    said = [text("Trumps are declared by showing level cards, and more identical cards overcall fewer.")]
    if rules.joker_needed == "same_colour":
        said.append(text("A joker of their colour must be shown with them."))
    elif rules.joker_needed == "any":
        said.append(text("A joker must be shown with them."))
    if rules.suit_order:
        order = suit_order_text(rules.suit_order)
        said.append(text("Two or more cards also overcall as many of a lower suit, in the order {order}.", order=order))
    if rules.joker_declarations == "equal":
        said.append(text("Two or more identical jokers declare no-trump, big and little being equal."))
    elif rules.joker_declarations == "ranked":
        said.append(text("Two or more identical jokers declare no-trump, and big ones overcall little ones."))
    if not rules.partner_overcalls:
        said.append(text("Nobody may overcall their partner."))
    return sentence(said, "joker_declarations", "joker_needed", "suit_order", "partner_overcalls")


def _on_throws(rules: Rules) -> Sentence:
    if rules.throw == "absolute":
        said = [text("A throw stands only if no other hand can beat any card in it.")]
    else:
        said = [text("A throw stands only if no other hand can beat any part of it with the same form.")]
    if rules.decks > 2 and rules.follow_triples == "triples_first":
        said.append(text("In following a triple tractor, a triple must be given before a tractor."))
    elif rules.decks > 2:
        said.append(text("In following a triple tractor, a tractor must be given before a lone triple."))
    return sentence(said, "throw", "follow_triples")


def _on_penalties(rules: Rules) -> Sentence:
    said = []
    fine = rules.penalty_per_card
    if fine and rules.throw_fine == "taken_back":
        said.append(text("A failed throw or a wrong play costs {n} points for each card taken back.", n=fine))
    elif fine:
        said.append(text("A failed throw or a wrong play costs {n} points for each card at fault.", n=fine))
    said.append(text("A wrong bottom, a wrong number of cards or a concealed failure to follow loses the deal."))
    said += irregularities_text(rules)
    settings = ("penalty_per_card", "throw_fine", "nobody_declares", "warnings_to_lose", "warnings_counted")
    return sentence(said, *settings)


def on_the_end(rules: Rules, *, draws: bool) -> Sentence:
    said: list[Words] = [
        text(
            "A match is won by passing {last}. If time runs out first, the deal in hand is finished "
            "and the higher level wins.",
            last=level_text(rules.ladder[-1]),
        ),
        most_deals_text(rules.max_deals),
    ]
    if rules.winning_lead:
        said.append(text("A side whose lead in levels reaches {n} wins at once.", n=rules.winning_lead))
    if draws and rules.equal_levels == "holder":
        said.append(text("On equal levels, the side that is to deal next wins."))
    elif draws:
        said.append(text("Equal levels are a draw, except in a knock-out."))
    return sentence(said, "max_deals", "winning_lead", "equal_levels")
