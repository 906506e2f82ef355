"""Ranking: match points, the stage's tie-breaks, then the referee's decision. Pairs still equal share a rank."""

from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

from msgspec import Struct, field

from referee_app.tournament.records import FORFEITS, PLAYED, UNCOUNTED, Kind, Record
from referee_app.tournament.tallies import Tallies
from referee_app.tournament.tiebreaks import TIEBREAKS, Criterion, MatchPoints, RankingRule, Term, Value
from referee_app.values.points import Points


class Decision(Struct, frozen=True, forbid_unknown_fields=True):
    """The referee settled a tie by putting the pairs in this order or, with `shared`, by letting it stand."""

    order: tuple[int, ...]
    reason: str = ""
    shared: bool = False


class Standing(Struct):
    """One competitor's line in the standings. `values` has each tie-break in use, and `rank` is within the `group`.

    A `disqualified` pair has left the event. So has an `annulled` one, whose matches count for nobody.
    """

    number: int
    records: tuple[Record, ...]
    points: Points
    level_diff: int
    group: int = 0
    disqualified: bool = False
    annulled: bool = False
    rank: int = 0
    values: dict[Criterion, Value] = field(default_factory=dict)
    decision: Decision | None = None
    # Head to head was looked at: it was tied with others, and they had all met.
    met_its_equals: bool = False

    @property
    def tier(self) -> tuple[bool, bool]:
        """Return what is compared before any points. The higher tier ranks first."""
        return not self.disqualified, not self.annulled

    @property
    def per_match(self) -> tuple[Fraction, Fraction]:
        """Return the match points and the difference per match, which compare groups of different sizes."""
        matches = max(1, len(self.records) - self.count(*UNCOUNTED, "pending"))
        return Fraction(self.points) / matches, Fraction(self.level_diff, matches)

    @property
    def played(self) -> int:
        """How many of its matches have a result, forfeits included."""
        return self.count(*PLAYED, *FORFEITS)

    def count(self, *kinds: Kind) -> int:
        return len([record for record in self.records if record.kind in kinds])


def split(
    tied: Sequence[Standing], key: Callable[[Standing], Any], *, higher_first: bool = True
) -> list[list[Standing]]:
    """Sort the rows, and gather those with equal keys. The sort is stable, so equal pairs stay in lot order."""
    in_order = sorted(tied, key=key, reverse=higher_first)
    return [list(equal) for _, equal in groupby(in_order, key)]


def decided(tied: Sequence[Standing], decisions: Sequence[Decision]) -> tuple[list[list[Standing]], Decision | None]:
    """Part a tie as the referee decided. Return the parts, and the decision if there is one."""
    decision = _decision_about(tied, decisions)
    if decision is None or decision.shared:
        return [list(tied)], decision
    return split(tied, lambda row: decision.order.index(row.number), higher_first=False), decision


def _decision_about(tied: Sequence[Standing], decisions: Sequence[Decision]) -> Decision | None:
    """Find the latest decision that holds. One holds only while all the pairs that are tied are ones it was about."""
    if len(tied) < 2:
        return None
    numbers = {row.number for row in tied}
    for decision in reversed(decisions):
        if numbers <= set(decision.order):
            return decision
    return None


def rank(
    tallies: Tallies,
    decisions: Sequence[Decision] = (),
    group: int = 0,
    disqualified: Collection[int] = (),
    annulled: Collection[int] = (),
) -> list[Standing]:
    """Return one group's standings, from the top."""
    rows = [
        Standing(
            number,
            records,
            tallies.points[number],
            tallies.total_difference[number],
            group,
            disqualified=number in disqualified,
            annulled=number in annulled,
        )
        for number, records in tallies.records.items()
    ]
    ties = split(rows, lambda row: (row.tier, row.points))
    for name in tallies.ranking.tiebreaks:
        smaller_ties = []
        for tied in ties:
            smaller_ties += _break_tie(tallies, tied, TIEBREAKS[name])
        ties = smaller_ties

    ranked: list[Standing] = []
    for tied in ties:
        parts, decision = decided(tied, decisions)
        for equal in parts:
            for row in equal:
                row.rank = len(ranked) + 1
                row.decision = decision
            ranked += equal
    return ranked


def _break_tie(tallies: Tallies, tied: list[Standing], rule: RankingRule) -> list[list[Standing]]:
    """Give each row its value for this tie-break, and part the rows by it."""
    if len(tied) == 1:
        # There is nobody to compare with, but the standings still show the value.
        alone = tied[0]
        alone.values[rule.name] = rule.value(tallies, alone.number, ())
        return [tied]
    rivals = {row.number for row in tied}
    if not rule.applies(tallies, rivals):
        rivals = set()
    for row in tied:
        row.values[rule.name] = rule.value(tallies, row.number, rivals)
        if rule.needs_all_to_have_met and rivals:
            row.met_its_equals = True
    return split(tied, lambda row: row.values[rule.name], higher_first=rule.higher_is_better)


class Comparison(NamedTuple):
    """One criterion for two pairs, with each one's terms. `applies` is False for a head to head with a game missing."""

    criterion: Criterion
    values: tuple[Value, Value]
    terms: tuple[list[Term], list[Term]]
    applies: bool = True


def compare(tallies: Tallies, table: Sequence[Standing], a: int, b: int) -> list[Comparison]:
    """Compare two pairs by each criterion in turn, up to the first that tells them apart."""
    tier = next(row.tier for row in table if row.number == a)
    tied = {row.number for row in table if row.tier == tier}
    tiebreaks = [TIEBREAKS[name] for name in tallies.ranking.tiebreaks]
    steps = []
    for rule in [MatchPoints(), *tiebreaks]:
        applies = rule.applies(tallies, tied)
        rivals = tied if applies else set()
        values = {number: rule.value(tallies, number, rivals) for number in tied}
        terms = (rule.counted_terms(tallies, a, rivals), rule.counted_terms(tallies, b, rivals))
        steps.append(Comparison(rule.name, (values[a], values[b]), terms, applies))
        if values[a] != values[b]:
            break
        tied = {number for number in tied if values[number] == values[a]}
    return steps
