"""A sheet's rows in words: the sum, and what follows from it."""

from referee_app.games.seats import INDEX, OTHER, ROLE_NAMES, SEAT_NAMES, SIDE_NAMES, Role, Side, side_in_role
from referee_app.games.tractor.entries import (
    Adjustment,
    Award,
    Deal,
    Disqualification,
    Jack,
    Penalty,
    TractorEntry,
    Void,
)
from referee_app.games.tractor.levels import level_text, step_text
from referee_app.games.tractor.rules import DISQUALIFICATION_RISE, Rules
from referee_app.games.tractor.rules_text import verdict_text
from referee_app.games.tractor.sheet import Position, ScoredEntry, attackers_total, penalty_points
from referee_app.language.i18n import Joined, Words, counted, joined, text, text_in

PENALTY_NAMES = {"throw": text("failed throw"), "misplay": text("wrong play"), "conduct": text("conduct")}
HOOK_NAMES: dict[Jack | None, Words] = {
    None: text("No hook"),
    "trump_jack": text("Hooked by the trump jack"),
    "other_jack": text("Hooked by another jack"),
}
AWARD_REASONS = {
    "wrong_bottom": text("wrong bottom"),
    "wrong_dealer": text("the wrong partner took the bottom"),
    "concealment": text("concealed failure to follow"),
    "wrong_hand": text("too many or too few cards in a hand"),
    "other": text("another offence"),
}
_AWARDED_TO = {"attackers": text("Awarded to the attackers"), "declarers": text("Awarded to the declarers")}
_SIGN_OF_A_FINE_ON = {"declarers": "+", "attackers": "−"}
ENDINGS = {
    "passed": text("the last level is passed"),
    "lead": text("the winning lead is reached"),
    "max_deals": text("all deals are played"),
    "disqualification": text("disqualification"),
}


def offence(penalty: Penalty) -> Words:
    if penalty.cards:
        return counted("{kind}, {n} card", "{kind}, {n} cards", penalty.cards, kind=PENALTY_NAMES[penalty.kind])
    if penalty.points:
        return text("conduct, {n} points", n=penalty.points)
    return text("warning")


def penalty_text(penalty: Penalty) -> Words:
    return text("{who}: {what}", who=ROLE_NAMES[penalty.side], what=joined([offence(penalty), penalty.note], " "))


def arithmetic(rules: Rules, deal: Deal) -> Joined:
    """Return the sum that gives the attackers' total, such as "table 85 + bottom 10×6 = 145"."""
    terms: list[Words] = [text("table {points}", points=deal.points)]
    if deal.capture:
        terms += ["+", text("bottom {points}×{times}", points=deal.bottom, times=rules.bottom_multiplier(deal.capture))]
    for penalty in deal.penalties:
        points = penalty_points(rules, penalty)
        if points:
            terms += [_SIGN_OF_A_FINE_ON[penalty.side], text("fine {points}", points=points)]
    if len(terms) == 1:
        return joined([text("{points} points", points=deal.points)])
    return joined([*terms, "=", str(attackers_total(rules, deal)).replace("-", "−")], " ")


def what_happened(rules: Rules, entry: TractorEntry) -> Words:
    """Say what was recorded, whatever came of it."""
    match entry:
        case Deal():
            return arithmetic(rules, entry)
        case Award():
            return because(_AWARDED_TO[entry.award], award_reason(entry))
        case Void(undeclared=True):
            return because(text("Nobody declared"), entry.reason)
        case Void():
            return because(text("Void deal"), entry.reason)
        case Disqualification():
            parts = [because(text("{side} disqualified", side=SIDE_NAMES[entry.disqualify]), entry.reason)]
            if entry.only and not entry.stays:
                parts.append(text("only {seat} leaves the event", seat=SEAT_NAMES[entry.only]))
            if entry.approved_by:
                parts.append(text("approved by {name}", name=entry.approved_by))
            return joined(parts)
        case Adjustment():
            ruling = text("{side} moved {levels}", side=SIDE_NAMES[entry.adjust], levels=f"{entry.levels:+}")
            return because(ruling, entry.reason)


def award_reason(award: Award) -> Words:
    """Say why a deal was awarded, with the referee's own words if there are any."""
    if award.reason is None or (award.reason == "other" and award.note):
        return award.note
    if award.note:
        return text("{who}: {what}", who=AWARD_REASONS[award.reason], what=award.note)
    return AWARD_REASONS[award.reason]


def because(what: Words, reason: Words) -> Words:
    if not reason:
        return what
    return text("{what} ({reason})", what=what, reason=reason)


def effect(rules: Rules, row: ScoredEntry) -> Words:
    """Say what the entry did to the levels, or to the scores."""
    if not row.counts:
        return text("not counted: the match had ended")
    entry = row.entry
    dealer = row.before.dealer
    if isinstance(entry, Disqualification):
        if rules.ON_POINTS:
            return text("the opponents win")
        if not row.shows_levels:
            return text("the opponents rise {n} and win", n=DISQUALIFICATION_RISE)
        return _moved_to(rules, OTHER[entry.disqualify], row.after)
    if isinstance(entry, Adjustment):
        return _moved_to(rules, entry.adjust, row.after)
    if dealer and rules.ON_POINTS and row.total is not None:
        return text("{side} score {n}", side=SIDE_NAMES[side_in_role("attackers", dealer)], n=row.total)
    if dealer and row.winner:
        return _deal_won(rules, row, row.winner, side_in_role(row.winner, dealer))
    if row.after.dealer != dealer:
        return text("the deal passes, with no rise")
    return text("same dealer again")


def _moved_to(rules: Rules, side: Side, after: Position) -> Words:
    return text("{side} to {level}", side=SIDE_NAMES[side], level=step_text(rules.ladder, after.steps[INDEX[side]]))


def _deal_won(rules: Rules, row: ScoredEntry, role: Role, side: Side) -> Words:
    reached = row.after.steps[INDEX[side]]
    if row.after.ending == "passed":
        parts = [text("{who} pass {level}", who=ROLE_NAMES[role], level=level_text(rules.ladder[-1]))]
    else:
        parts = [verdict_text(role, reached - row.before.steps[INDEX[side]])]
    if row.held:
        parts.append(text("{level} must be played", level=step_text(rules.ladder, reached)))
    losers_step = row.after.steps[INDEX[OTHER[side]]]
    if row.drop == "hook":
        parts.append(text("declarers hooked to {level}", level=rules.ladder[losers_step]))
    elif row.drop == "fall_back":
        parts.append(text("declarers fall to {level}", level=rules.ladder[losers_step]))
    return joined(parts)


def row_result(rules: Rules, row: ScoredEntry) -> Words:
    """Say the entry's effect, and name a winning lead, because nothing else on a sheet shows why the match stopped."""
    parts = [effect(rules, row)]
    if row.after.ending == "lead" and not row.before.ending:
        parts.append(text("a lead of {n} wins the match", n=rules.winning_lead))
    return joined(parts)


def what_next(rules: Rules, position: Position) -> Words:
    if position.ending:
        return text("match over: {why}", why=ENDINGS[position.ending])
    if position.dealer is None:
        return text_in("status", "no dealer yet")
    level = step_text(rules.ladder, position.step_in_play(rules))
    return text("{seat} deals at {level}", seat=SEAT_NAMES[position.dealer], level=level)


def consequence(rules: Rules, row: ScoredEntry) -> Joined:
    return joined([effect(rules, row), what_next(rules, row.after)])
