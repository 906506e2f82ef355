"""These checks refuse rule sets and entries that cannot be."""

from itertools import pairwise

from referee_app.cards.forms import card_count, common_forms, is_form
from referee_app.cards.pack import SUITS
from referee_app.games.seats import SEAT_NAMES, SIDE_OF
from referee_app.games.tractor.entries import (
    Adjustment,
    Award,
    Deal,
    Disqualification,
    Intervention,
    Penalty,
    TractorEntry,
    Void,
    penalties_of,
)
from referee_app.games.tractor.levels import LEVELS, level_text
from referee_app.games.tractor.rules import HOOK_LEVEL, Band, Bands, Rules
from referee_app.games.tractor.rules_text import SETTINGS
from referee_app.language.i18n import joined, text
from referee_app.language.refusal import Refusal, quoted
from referee_app.values import limits
from referee_app.values.limits import check_count, check_points, check_range, check_reason, check_text
from referee_app.values.settings import check_ranges

MOST_POINTS = 9999
MOST_BANDS = 40


def check_rules(rules: Rules) -> None:
    check_ranges(SETTINGS, rules)
    ladder = rules.ladder
    if not ladder or ladder != tuple(level for level in LEVELS if level in ladder):
        levels = joined(map(level_text, LEVELS), " ")
        raise Refusal(text("The ladder must be one or more of {levels}, in that order.", levels=levels), "ladder")
    for level in rules.must_play:
        _check_on_ladder(rules, level, "must_play")
    for level, lower in rules.fall_back.items():
        _check_drop(rules, level, lower, "fall_back")
    if rules.hook:
        _check_drop(rules, HOOK_LEVEL, rules.hook.trump_jack, "hook")
        _check_drop(rules, HOOK_LEVEL, rules.hook.other_jack, "hook")
    if rules.suit_order and sorted(rules.suit_order) != sorted(SUITS):
        why = text("List each of S, H, C and D once, the lowest first.")
        raise Refusal(why, "suit_order").at(SETTINGS["suit_order"].title)
    if rules.bands:
        _check_bands(rules.bands)


def _check_on_ladder(rules: Rules, level: str, setting: str) -> None:
    if level not in rules.ladder:
        why = text("{level} is not on the ladder.", level=level_text(quoted(level)))
        raise Refusal(why, setting).at(SETTINGS[setting].title)


def _check_drop(rules: Rules, level: str, lower: str, setting: str) -> None:
    _check_on_ladder(rules, level, setting)
    _check_on_ladder(rules, lower, setting)
    if rules.ladder.index(lower) >= rules.ladder.index(level):
        why = text("{lower} is not below {level}.", lower=lower, level=level)
        raise Refusal(why, setting).at(SETTINGS[setting].title)


def _check_bands(bands: Bands) -> None:
    rows = bands.rows
    check_count(len(rows), MOST_BANDS, SETTINGS["bands"].title)
    if len(rows) < 2 or rows[0].winner != "declarers" or rows[-1].winner != "attackers":
        raise Refusal(text("The bands must begin with a win for the declarers and end with a takeover."), "bands")
    starts = [band.start for band in rows[1:] if band.start is not None]
    only_the_first_is_open = rows[0].start is None and len(starts) == len(rows) - 1
    if not only_the_first_is_open or starts != sorted(set(starts)):
        raise Refusal(text("Each band but the first needs a starting total, higher than the one before."), "bands")
    for start in starts:
        check_range(start, -MOST_POINTS, MOST_POINTS, text("A band's starting total"), "bands")
    for band in rows:
        check_range(band.rise, 0, len(LEVELS), text("A band's rise"), "bands")
    if any(_worth_to_attackers(lower) > _worth_to_attackers(higher) for lower, higher in pairwise(rows)):
        raise Refusal(text("A higher total cannot be worse for the attackers."), "bands")
    if bands.step is not None:
        check_range(bands.step, 1, MOST_POINTS, text("The step beyond the last band"), "bands")


def _worth_to_attackers(band: Band) -> int:
    if band.winner == "attackers":
        # Taking over the deal is worth something even without a rise.
        return band.rise + 1
    return -band.rise


def check_entry(rules: Rules, entry: TractorEntry) -> None:
    match entry:
        case Deal():
            _check_deal(rules, entry)
        case Award(award="declarers", reason="wrong_bottom" | "wrong_dealer"):
            raise Refusal(text("A wrong bottom or a wrong dealer awards the deal to the attackers."))
        case Award():
            check_reason(entry.note)
        case Void(void=False):
            raise Refusal(text("“void” can only be true."))
        case Disqualification():
            check_text(entry.approved_by, text("Approved by"), "approved_by")
            if entry.only and SIDE_OF[entry.only] != entry.disqualify:
                why = text("{seat} is not on the side that is disqualified.", seat=SEAT_NAMES[entry.only])
                raise Refusal(why, "only")
        case Adjustment():
            check_range(entry.levels, -99, 99, text("The number of levels"), "levels")
    if isinstance(entry, Void | Disqualification | Adjustment):
        check_reason(entry.reason)
    penalties = penalties_of(entry)
    if penalties:
        check_count(len(penalties), limits.PENALTIES, text("Penalties in one deal"))
        for penalty in penalties:
            check_penalty(rules, penalty)


# These are made once, because every deal is checked when an event is opened.
_TABLE_POINTS = text("Table points")
_BOTTOM_POINTS = text("Bottom points")


def _check_deal(rules: Rules, deal: Deal) -> None:
    check_points(deal.points, rules.pack_points, _TABLE_POINTS, "points")
    if deal.bottom:
        check_points(deal.bottom, 10 * rules.bottom_size, _BOTTOM_POINTS, "bottom")
        if deal.points + deal.bottom > rules.pack_points:
            why = text(
                "Table {points} and bottom {bottom} come to more than the {pack} points in the pack.",
                points=deal.points,
                bottom=deal.bottom,
                pack=rules.pack_points,
            )
            raise Refusal(why, "bottom")
        if rules.no_points_in_bottom:
            why = text("These rules forbid points in the bottom. Award the deal for a wrong bottom instead.")
            raise Refusal(why, "bottom")
    form = deal.capture
    if form is not None and not (is_form(form, rules.decks) and card_count(form) <= rules.hand_size):
        why = text(
            "“{form}” is not a form with {decks} decks. Forms are written {forms} and so on.",
            form=quoted(form),
            decks=rules.decks,
            forms=", ".join(common_forms(rules.decks)),
        )
        raise Refusal(why, "capture")
    if deal.hook and form is None:
        raise Refusal(text("A hook needs a captured bottom."), "capture")


def check_penalty(rules: Rules, penalty: Penalty) -> None:
    check_reason(penalty.note)
    if penalty.kind == "conduct":
        if penalty.points is None or penalty.cards is not None:
            raise Refusal(text("A conduct penalty takes points (0 for a warning), not cards."), "penalty")
        check_range(penalty.points, 0, MOST_POINTS, text("Penalty points"), "penalty")
    elif penalty.cards is None or penalty.points is not None:
        raise Refusal(text("A failed throw or a wrong play takes the number of cards at fault."), "penalty")
    else:
        check_range(penalty.cards, 1, rules.hand_size, text("Cards at fault"), "penalty")


def accounted_for(entry: Intervention) -> Intervention:
    """Return a new intervention, but refuse one without its reason or approval. One in a file may lack them."""
    if isinstance(entry, Adjustment | Disqualification) and not entry.reason:
        raise Refusal(text("Give the reason: it goes on record."), "reason")
    if isinstance(entry, Award) and entry.reason == "other" and not entry.note:
        raise Refusal(text("Say what the offence was: it goes on record."), "reason")
    if isinstance(entry, Disqualification) and not entry.approved_by:
        raise Refusal(text("Say who approved the disqualification."), "approved_by")
    return entry
