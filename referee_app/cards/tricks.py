"""Who wins this trick, and what would it multiply the bottom by?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from referee_app.cards.forms import form_name
from referee_app.cards.leads import multiplier_words
from referee_app.cards.pack import TRUMPS, Cards, Order, card_words
from referee_app.cards.parts import Holding, Part
from referee_app.cards.ruling import CardRules, Lead, Ruling, check_trick, form_words, read_lead
from referee_app.language.i18n import Words, sentences, text


@dataclass(frozen=True, kw_only=True)
class TrickRuling(Ruling):
    """The `winner` counts from 0, which is the leader."""

    winner: int
    form: str = "1"
    multiplier: int = 1


class _Contest(NamedTuple):
    """How a trick went: who won, with which part, how often a ruff took the lead, and why other plays fell short."""

    winner: int
    best: Part
    ruffs: int
    near_misses: list[Words]


def judge_trick(rules: CardRules, order: Order, plays: Sequence[Cards], reading: str | None = None) -> TrickRuling:
    check_trick(rules.dealt, plays)
    lead = read_lead(order, plays[0], "lead", reading)
    form = lead.parts[0].form
    contest = _play_out(order, lead, plays, list(rules.dealt.plays.values()))
    winning_play, winner = list(rules.dealt.plays.items())[contest.winner]
    names = {"who": winner, "form": form_name(form), "cards": card_words(contest.best.cards)}
    if contest.ruffs > 1:
        why = text("{who} over-ruffs: the {form} {cards} is the highest.", **names)
    elif contest.ruffs == 1:
        why = text("{who} ruffs with the {form} {cards}.", **names)
    elif len(lead.parts) > 1:
        why = text("A throw that stood loses only to a ruff, and nobody ruffed it.")
    else:
        why = text("{who} has the highest {form} of the suit led, {cards}.", **names)
    return TrickRuling(
        verdict=text("{who} wins", who=winner),
        why=sentences([lead.note, why, *contest.near_misses, multiplier_words(rules, form)]),
        marked={winning_play: contest.best.cards},
        readings=lead.readings,
        winner=contest.winner,
        form=form,
        multiplier=rules.bottom_multiplier(form),
    )


def _play_out(order: Order, lead: Lead, plays: Sequence[Cards], players: Sequence[Words]) -> _Contest:
    forms = [part.form for part in lead.parts]
    is_throw = len(forms) > 1
    winner = 0
    best = lead.parts[0]
    ruffs = 0
    near_misses: list[Words] = []
    for player in range(1, len(plays)):
        who = players[player]
        suit = order.suit_of(plays[player])
        is_ruff = suit == TRUMPS and lead.suit != TRUMPS
        # A throw that stood loses only to a ruff, and so does a ruff.
        competes_in_suit = suit == lead.suit and not is_throw and ruffs == 0
        if not is_ruff and not competes_in_suit:
            continue
        part = _best_instance(Holding(order, plays[player]), forms)
        if part is None:
            if is_ruff:
                near_misses.append(
                    text("{who} played trumps, but not in the lead's form ({forms}).", who=who, forms=form_words(forms))
                )
            continue
        is_first_ruff = is_ruff and ruffs == 0
        if is_first_ruff or part.top > best.top:
            winner = player
            best = part
            if is_ruff:
                ruffs += 1
        elif part.top == best.top:
            near_misses.append(text("{who} only equals an earlier play.", who=who))
    return _Contest(winner, best, ruffs, near_misses)


def _best_instance(play: Holding, forms: Sequence[str]) -> Part | None:
    """Find the play's best part in the lead's highest form, such that the rest makes the lead's other forms."""
    highest_form, *other_forms = forms
    for part in reversed(play.instances(highest_form)):
        if play.arrange(other_forms, beside=part) is not None:
            return part
    return None
