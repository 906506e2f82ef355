"""Tractor's scoring: a match is played through entry by entry, and each entry leads to the next position.

Nothing here raises for rules and entries that have passed the checks. An entry that cannot count is marked so.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from referee_app.games.results import Outcome, leader
from referee_app.games.seats import INDEX, NEXT_SEAT, OTHER, PARTNER, SIDE_OF, Role, Seat, Side
from referee_app.games.tractor.entries import Adjustment, Award, Deal, Disqualification, Penalty, TractorEntry, Void
from referee_app.games.tractor.rules import DISQUALIFICATION_RISE, HOOK_LEVEL, PointsRules, Rules

Ending = Literal["passed", "lead", "max_deals", "disqualification"]
# The rule that sent the declarers down after a lost deal.
Drop = Literal["fall_back", "hook"]


class Position(Struct, frozen=True):
    """Where a match stands between two entries.

    `steps` are north-south's and east-west's steps on the ladder; on card points they are their scores.
    """

    dealer: Seat | None
    steps: tuple[int, int] = (0, 0)
    deals: int = 0
    ending: Ending | None = None
    disqualified: Side | None = None

    def step_in_play(self, rules: Rules) -> int:
        """Return the step on the ladder at which the next deal is played."""
        if rules.ON_POINTS:
            return self.deals % len(rules.ladder)
        if self.dealer is None:
            return 0
        return self.steps[INDEX[SIDE_OF[self.dealer]]]

    def level_in_play(self, rules: Rules) -> str:
        """Return the next deal's level, or the last level once the declarers have passed it."""
        return rules.ladder[min(self.step_in_play(rules), len(rules.ladder) - 1)]

    def may_hook(self, rules: Rules) -> bool:
        """Say whether the attackers could hook the declarers by capturing the next deal's bottom."""
        return bool(rules.hook) and not self.ending and self.level_in_play(rules) == HOOK_LEVEL


class ScoredEntry(Struct, frozen=True):
    """An entry, with what it did to the match.

    `total` is the attackers' total. `held` says that a must-play level cut the winners' rise short.
    """

    entry: TractorEntry
    before: Position
    after: Position
    counts: bool = True
    total: int | None = None
    winner: Role | None = None
    held: bool = False
    drop: Drop | None = None

    @property
    def shows_levels(self) -> bool:
        """A disqualification on a sheet without deals says nothing of where the sides stood."""
        return not isinstance(self.entry, Disqualification) or self.before.deals > 0


class TractorSheet(Struct, frozen=True):
    rows: tuple[ScoredEntry, ...]
    position: Position

    @property
    def figures(self) -> tuple[int, int]:
        return self.position.steps

    @property
    def deals(self) -> int:
        return self.position.deals

    @property
    def ended(self) -> bool:
        return self.position.ending is not None


def outcome_at(rules: Rules, position: Position) -> Outcome:
    """Return the outcome that the match has if it ends at this position."""
    if position.disqualified:
        return Outcome(position.steps, OTHER[position.disqualified])
    winner = leader(position.steps)
    if winner is None and rules.equal_levels == "holder" and position.dealer:
        winner = SIDE_OF[position.dealer]
    return Outcome(position.steps, winner)


def penalty_points(rules: Rules, penalty: Penalty) -> int:
    return (penalty.cards or 0) * rules.penalty_per_card + (penalty.points or 0)


def net_fines(rules: Rules, deal: Deal) -> int:
    """Return what the deal's penalties add to the attackers' total. Their own count as minus."""
    net = 0
    for penalty in deal.penalties:
        if penalty.side == "declarers":
            net += penalty_points(rules, penalty)
        else:
            net -= penalty_points(rules, penalty)
    return net


def attackers_total(rules: Rules, deal: Deal) -> int:
    total = deal.points
    if deal.capture:
        total += deal.bottom * rules.bottom_multiplier(deal.capture)
    if deal.penalties:
        total += net_fines(rules, deal)
    return total


def fold(rules: Rules, first_dealer: Seat | None, entries: Iterable[TractorEntry]) -> TractorSheet:
    """Play all of a match's entries from the start."""
    if first_dealer is None and rules.ON_POINTS:
        first_dealer = "N"
    position = Position(first_dealer)
    rows = []
    for entry in entries:
        row = play(rules, position, entry)
        rows.append(row)
        position = row.after
    return TractorSheet(tuple(rows), position)


def play(rules: Rules, before: Position, entry: TractorEntry) -> ScoredEntry:
    """Return what one entry does to a match that stands at `before`."""
    if isinstance(entry, Deal | Award):
        if before.dealer is None or before.ending:
            return ScoredEntry(entry, before, before, counts=False)
        if isinstance(rules, PointsRules):
            return _deal_on_points(rules, before, before.dealer, entry)
        return _deal_for_levels(rules, before, before.dealer, entry)
    if isinstance(entry, Void):
        return _void(rules, before, entry)
    if before.disqualified:
        return ScoredEntry(entry, before, before, counts=False)
    # A ruling on the last deal comes after it, so these two still count once play has ended.
    if isinstance(entry, Disqualification):
        return _disqualify(rules, before, entry)
    return _adjust(rules, before, entry)


def _void(rules: Rules, before: Position, entry: Void) -> ScoredEntry:
    if before.ending:
        return ScoredEntry(entry, before, before, counts=False)
    passes = entry.undeclared and rules.nobody_declares == "deal_passes"
    # Until somebody has declared in the first deal, neither side holds a deal that could pass.
    if passes and before.dealer and before.deals > 0:
        return ScoredEntry(entry, before, Position(NEXT_SEAT[before.dealer], before.steps, before.deals))
    return ScoredEntry(entry, before, before)


def _deal_on_points(rules: PointsRules, before: Position, dealer: Seat, entry: Deal | Award) -> ScoredEntry:
    total = _total_on_points(rules, entry)
    attackers = OTHER[SIDE_OF[dealer]]
    scores = _moved(before, attackers, before.steps[INDEX[attackers]] + total)
    deals = before.deals + 1
    ending: Ending | None = None
    if deals == rules.max_deals:
        ending = "max_deals"
    return ScoredEntry(entry, before, Position(NEXT_SEAT[dealer], scores, deals, ending), total=total)


def _total_on_points(rules: PointsRules, entry: Deal | Award) -> int:
    if isinstance(entry, Award):
        return rules.awarded_total(entry.award)
    return attackers_total(rules, entry)


def _deal_for_levels(rules: Rules, before: Position, dealer: Seat, entry: Deal | Award) -> ScoredEntry:
    total = None
    if isinstance(entry, Deal):
        total = attackers_total(rules, entry)
        winner, rise = rules.verdict(total)
    else:
        winner = entry.award
        rise = rules.awarded_rise(winner)

    steps = list(before.steps)
    declarers = INDEX[SIDE_OF[dealer]]
    drop = None
    if winner == "declarers":
        rising = declarers
        next_dealer = PARTNER[dealer]
    else:
        next_dealer = NEXT_SEAT[dealer]
        rising = INDEX[SIDE_OF[next_dealer]]
        steps[declarers], drop = after_losing(rules, steps[declarers], entry)
    earned = min(steps[rising] + rise, len(rules.ladder))
    steps[rising] = step_reached(rules, steps[rising], earned, may_leave=winner == "declarers")

    deals = before.deals + 1
    ending: Ending | None = None
    if steps[rising] == len(rules.ladder):
        ending = "passed"
    elif _far_ahead(rules, steps):
        ending = "lead"
    elif deals == rules.max_deals:
        ending = "max_deals"
    after = Position(next_dealer, (steps[0], steps[1]), deals, ending)
    return ScoredEntry(entry, before, after, total=total, winner=winner, held=steps[rising] < earned, drop=drop)


def _far_ahead(rules: Rules, steps: Sequence[int]) -> bool:
    return rules.winning_lead is not None and abs(steps[0] - steps[1]) >= rules.winning_lead


def step_reached(rules: Rules, start: int, earned: int, *, may_leave: bool) -> int:
    """Return the `earned` step, or the first must-play level on the way up to it.

    Only those who have just played the level that they stand on `may_leave` it, if it is a must-play level.
    """
    if not rules.must_play:
        return earned
    if may_leave:
        start += 1
    for step in range(start, earned):
        if rules.ladder[step] in rules.must_play:
            return step
    return earned


def after_losing(rules: Rules, step: int, entry: Deal | Award) -> tuple[int, Drop | None]:
    """Return where declarers stand after losing a deal, and why. If both rules apply, the lower level holds."""
    level = rules.ladder[step]
    drop: Drop | None = None
    if level in rules.fall_back:
        step = rules.ladder.index(rules.fall_back[level])
        drop = "fall_back"
    if rules.hook and level == HOOK_LEVEL and isinstance(entry, Deal) and entry.hook:
        hooked = rules.ladder.index(getattr(rules.hook, entry.hook))
        if hooked <= step:
            return hooked, "hook"
    return step, drop


def _moved(before: Position, side: Side, step: int) -> tuple[int, int]:
    """Return both sides' steps, with this side's changed to `step`."""
    if side == "ns":
        return step, before.steps[1]
    return before.steps[0], step


def _disqualify(rules: Rules, before: Position, entry: Disqualification) -> ScoredEntry:
    winner = OTHER[entry.disqualify]
    step = before.steps[INDEX[winner]]
    if not rules.ON_POINTS:
        step = min(step + DISQUALIFICATION_RISE, len(rules.ladder))
    after = Position(before.dealer, _moved(before, winner, step), before.deals, "disqualification", entry.disqualify)
    return ScoredEntry(entry, before, after)


def _adjust(rules: Rules, before: Position, entry: Adjustment) -> ScoredEntry:
    """Move a side within the ladder. Only play takes a side past the last level, and it then stays there."""
    step = before.steps[INDEX[entry.adjust]]
    if step == len(rules.ladder):
        return ScoredEntry(entry, before, before, counts=False)
    last_step = len(rules.ladder) - 1
    steps = _moved(before, entry.adjust, max(0, min(step + entry.levels, last_step)))
    ending = before.ending
    if ending is None and _far_ahead(rules, steps):
        ending = "lead"
    return ScoredEntry(entry, before, Position(before.dealer, steps, before.deals, ending))
