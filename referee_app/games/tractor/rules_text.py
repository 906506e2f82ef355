"""A rule set in words, for the editor and the rules sheet alike."""

from itertools import pairwise
from math import ceil

from referee_app.cards.forms import common_forms, form_name
from referee_app.cards.pack import SYMBOLS
from referee_app.games.seats import Role
from referee_app.games.tractor.levels import LEVELS, Ladder, level_text
from referee_app.games.tractor.rules import Bands, Hook, Rules, preset_matching
from referee_app.language.i18n import Text, Words, joined, listed, text
from referee_app.values import limits
from referee_app.values.settings import Setting, Settings

PRESET_NAMES = {
    "tournament-3": text("Tournament, three decks"),
    "titanic-3": text("Titanic, three decks"),
    "standard-2": text("Standard, two decks"),
    "quick-2": text("Quick, two decks"),
    "standard-4": text("Standard, four decks"),
}
PRESET_SUMMARIES = {
    "tournament-3": text("Take over at 120. Bottom ×3 a card. A throw must be unbeatable."),
    "titanic-3": text("Take over at 120. Bottom ×2 a card. Jokers can declare no-trump."),
    "standard-2": text("The everyday game. Take over at 80."),
    "quick-2": text("Take over at 80 and rise. A must be played."),
    "standard-4": text("Take over at 160. Bottom ×2 a card."),
}
ON_POINTS = text(
    "The deal passes round the table, each at a set level, and nobody rises. "
    "A side's score is the sum of its totals as attackers, with the bottom and fines."
)
NO_LIMIT = text("No limit")
NOT_USED = text("Not used")


def rules_name(rules: Rules) -> Text:
    name = preset_matching(rules)
    if name:
        return PRESET_NAMES[name]
    return text("House rules, {decks} decks", decks=rules.decks)


def _ladder_text(ladder: Ladder) -> Words:
    first = LEVELS.index(ladder[0])
    if len(ladder) > 3 and ladder == LEVELS[first : first + len(ladder)]:
        return text("{first} to {last}", first=ladder[0], last=level_text(ladder[-1]))
    return listed(map(level_text, ladder))


def _bands_kind_text(bands: Bands | None) -> Words:
    if bands:
        return text("The club's own")
    return text("Standard")


def _must_play_text(levels: Ladder) -> Words:
    if not levels:
        return NOT_USED
    return listed(map(level_text, levels))


def _drops_text(drops: dict[str, str]) -> Words:
    if not drops:
        return NOT_USED
    return listed(joined([level_text(level), lower], " → ") for level, lower in drops.items())


def _hook_text(hook: Hook | None) -> Words:
    if hook is None:
        return NOT_USED
    return text("Trump jack to {trump}, another to {other}", trump=hook.trump_jack, other=hook.other_jack)


def suit_order_text(order: tuple[str, ...]) -> Words:
    return " > ".join(SYMBOLS[suit] for suit in reversed(order)) or NOT_USED


SETTINGS: Settings = {
    "decks": Setting(
        text("Decks"), 2, 4, choices={2: text("Two decks"), 3: text("Three decks"), 4: text("Four decks")}
    ),
    "bottom_size": Setting(text("Cards in the bottom"), 1, 20),
    "takeover_levels": Setting(text("Rise on a takeover"), 0, len(LEVELS)),
    "attackers_cap": Setting(text("Attackers' largest rise"), 0, len(LEVELS), NO_LIMIT),
    "bands": Setting(text("Bands"), words=_bands_kind_text),
    "multiplier": Setting(
        text("Bottom multiplier"),
        choices={"per_card": text("By the number of cards"), "doubling": text("Doubling: 2, 4, 8, 16")},
    ),
    "multiplier_per_card": Setting(text("Multiplier for each card"), 1, 10),
    "multiplier_cap": Setting(text("Largest multiplier"), 1, 9999, NO_LIMIT),
    "no_points_in_bottom": Setting(
        text("Point cards in the bottom"), choices={False: text("Allowed"), True: text("Forbidden: a wrong bottom")}
    ),
    "penalty_per_card": Setting(text("Fine for each card"), 0, 100),
    "throw_fine": Setting(
        text("A failed throw is fined for"),
        choices={"at_fault": text("The cards at fault"), "taken_back": text("The cards taken back")},
        rare=True,
    ),
    "warnings_to_lose": Setting(text("Warnings that lose a match"), 1, 20, NOT_USED, rare=True),
    "warnings_counted": Setting(
        text("Warnings are counted"),
        choices={"event": text("Over the whole event"), "match": text("In each match afresh")},
        rare=True,
    ),
    "nobody_declares": Setting(
        text("If nobody declares"),
        choices={"same_dealer": text("The same dealer deals again"), "deal_passes": text("The deal passes")},
        rare=True,
    ),
    "ladder": Setting(text("Levels played"), words=_ladder_text),
    "must_play": Setting(text("Must-play levels"), words=_must_play_text),
    "fall_back": Setting(text("Fall-back"), words=_drops_text),
    "hook": Setting(text("Hook at J"), words=_hook_text),
    "max_deals": Setting(text("Most deals in a match"), 1, limits.ENTRIES, NO_LIMIT),
    "winning_lead": Setting(text("A lead that wins at once"), 1, len(LEVELS), NOT_USED),
    "equal_levels": Setting(
        text("Equal levels"), choices={"draw": text("A draw"), "holder": text("The side to deal next wins")}
    ),
    "throw": Setting(
        text("A throw fails if"),
        choices={"absolute": text("Any card can be beaten"), "by_form": text("A part is beaten in its form")},
    ),
    "follow_triples": Setting(
        text("Following a triple tractor"),
        choices={"triples_first": text("Triples come first"), "tractor_first": text("A tractor comes first")},
    ),
    "joker_declarations": Setting(
        text("Declaring with jokers"),
        choices={
            "none": text("Not allowed"),
            "equal": text("Allowed; jokers are equal"),
            "ranked": text("Allowed; big beats little"),
        },
    ),
    "joker_needed": Setting(
        text("A joker beside level cards"),
        choices={
            None: text("Not needed"),
            "same_colour": text("Needed, of their colour"),
            "any": text("Needed, either one"),
        },
    ),
    "suit_order": Setting(text("Overcalling by suit"), words=suit_order_text),
    "partner_overcalls": Setting(
        text("Overcalling the partner"), choices={True: text("Allowed"), False: text("Not allowed")}
    ),
}


def verdict_text(winner: Role, rise: int) -> Text:
    if winner == "declarers":
        if rise:
            return text("declarers rise {n}", n=rise)
        return text("declarers keep the deal")
    if rise:
        return text("attackers take over and rise {n}", n=rise)
    return text("attackers take over")


def band_table(rules: Rules) -> list[tuple[Words, Words, Words]]:
    """Return the totals, the result and the next dealer for each band."""
    step = rules.bands_in_force.step
    starts = _starts_to_show(rules)
    # Totals are in fives unless a fine is not.
    grain = 1
    if rules.penalty_per_card % 5 == 0 and all(start % 5 in (0, 1) for start in starts):
        grain = 5

    def lowest_from(start: int) -> int:
        return ceil(start / grain) * grain

    def highest_below(start: int) -> int:
        return (start - 1) // grain * grain

    last = starts[-1]
    goes_on_rising = step is not None and rules.verdict(last + step) != rules.verdict(last)
    if step and goes_on_rising:
        starts.append(last + step)

    lines = [_band_line(rules, text("{total} or less", total=highest_below(starts[0])), starts[0] - 1)]
    for start, next_start in pairwise(starts):
        low = lowest_from(start)
        high = highest_below(next_start)
        totals = f"{low} – {high}"
        if high <= low:
            totals = str(min(low, next_start - 1))
        lines.append(_band_line(rules, totals, start))
    if goes_on_rising:
        more = [text("one level more")]
        if rules.attackers_cap is not None:
            more.append(text("{n} at most", n=rules.attackers_cap))
        lines.append((text("Each further {step}", step=step), joined(more), text("Next seat")))
    else:
        lines.append(_band_line(rules, text("{total} or more", total=lowest_from(last)), last))
    return lines


def _starts_to_show(rules: Rules) -> list[int]:
    """Return each band's start, and three steps beyond the last, without any at the top that change nothing."""
    bands = rules.bands_in_force
    starts = [band.start for band in bands.rows if band.start is not None]
    if bands.step:
        starts += [starts[-1] + bands.step * n for n in (1, 2, 3)]
    while len(starts) > 1 and rules.verdict(starts[-1]) == rules.verdict(starts[-1] - 1):
        starts.pop()
    return starts


def _band_line(rules: Rules, totals: Words, total: int) -> tuple[Words, Words, Words]:
    winner, rise = rules.verdict(total)
    if winner == "declarers":
        return totals, verdict_text(winner, rise), text("Dealer's partner")
    return totals, verdict_text(winner, rise), text("Next seat")


def multiplier_table(rules: Rules) -> list[tuple[Text, str, int]]:
    """Return the name, the spelling and the multiplier of each common form."""
    return [(form_name(form), form, rules.bottom_multiplier(form)) for form in common_forms(rules.decks)]


def bands_text(rules: Rules) -> Text:
    bands = (text("{who}: {what}", who=total, what=verdict) for total, verdict, _ in band_table(rules))
    return text("Attackers' total: {bands}.", bands=joined(bands, text("; ")))


def multipliers_text(rules: Rules) -> Text:
    forms = (joined([name, f"×{times}"], " ") for name, _, times in multiplier_table(rules))
    return text("Bottom: {forms}.", forms=listed(forms))


def fine_per_card_text(rules: Rules) -> Text:
    if rules.throw_fine == "taken_back":
        return text("A failed throw or a wrong play: {points} for each card taken back.", points=rules.penalty_per_card)
    return text("A failed throw or a wrong play: {points} a card.", points=rules.penalty_per_card)


def irregularities_text(rules: Rules) -> list[Text]:
    """Return a sentence for each house rule on void deals and warnings that is in force."""
    said = []
    if rules.nobody_declares == "deal_passes":
        said.append(text("If nobody declares, the deal passes to the other side, with no rise."))
    if rules.warnings_to_lose:
        said.append(warnings_rule_text(rules))
    return said


def warnings_rule_text(rules: Rules) -> Text:
    if rules.warnings_counted == "match":
        return text("At warning {n} in one match, a side loses that match.", n=rules.warnings_to_lose)
    return text("From warning {n} in the event on, a side loses the match in play.", n=rules.warnings_to_lose)
