"""The tie-breaks, each as one class with its name, its description, its value and its direction.

To add one, write a class like `Wins`. It is then offered under Rules, stored, ranked by, printed and explained.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Literal, NamedTuple

from referee_app.language.i18n import Words, listed, text
from referee_app.tournament.measures import Measures
from referee_app.tournament.records import STAYED_AWAY
from referee_app.tournament.tallies import Tallies
from referee_app.values.points import Points, exact

# What one round adds to a tie-break, or None if the round does not count.
Term = Points | None
# A total, or the rounds' terms from the latest back.
Value = Points | tuple[Points, ...]


class Described(NamedTuple):
    title: Words
    help: Words


class RankingRule(ABC):
    """One way to compare competitors. A subclass gives `name`, `describe` and `terms`."""

    # Files store this name, so it must never change.
    name: str
    higher_is_better = True
    # The rounds are compared one by one, from the latest back, instead of being added up.
    round_by_round = False
    # The rule applies only where those who are tied have all met one another.
    needs_all_to_have_met = False
    # The rule looks at each round's opponent, so it cannot rank players who meet several at a table.
    needs_one_opponent = False

    @abstractmethod
    def describe(self, measures: Measures) -> Described:
        """Return the rule's heading and its line of help, in the game's own words."""

    @abstractmethod
    def terms(self, tallies: Tallies, number: int, tied: Collection[int]) -> Sequence[Term]:
        """Return what each round gives the competitor with this number. `tied` are those still level with it."""

    def applies(self, tallies: Tallies, tied: Collection[int]) -> bool:
        return not self.needs_all_to_have_met or tallies.all_met(tied)

    def counted_terms(self, tallies: Tallies, number: int, tied: Collection[int]) -> list[Term]:
        """Return the terms, with None for each round that does not count, such as one that was sat out."""
        terms = list(self.terms(tallies, number, tied))
        for index, record in enumerate(tallies.records[number]):
            if record.kind in tallies.ranking.uncounted:
                terms[index] = None
        return terms

    def value(self, tallies: Tallies, number: int, tied: Collection[int]) -> Value:
        terms = [term for term in self.counted_terms(tallies, number, tied) if term is not None]
        if self.round_by_round:
            return tuple(reversed(terms))
        return exact(sum(terms))


class MatchPoints(RankingRule):
    """Match points come before every tie-break, so they are not offered as one."""

    name = "points"

    def describe(self, measures: Measures) -> Described:
        return Described(text("match points"), "")

    def terms(self, tallies: Tallies, number: int, tied: Collection[int]) -> Sequence[Term]:
        return tallies.points_by_round[number]


# The tie-breaks by name. They are offered in the order in which they stand in this file.
TIEBREAKS: dict[str, RankingRule] = {}


def offered(rule: type[RankingRule]) -> type[RankingRule]:
    """Add a class to the tie-breaks that a stage can choose from."""
    TIEBREAKS[rule.name] = rule()
    return rule


@offered
class Difference(RankingRule):
    name = "level_diff"

    def describe(self, measures: Measures) -> Described:
        explanation = text("The sum of the {difference}s.", difference=measures.difference)
        return Described(measures.difference_heading, explanation)

    def terms(self, tallies: Tallies, number: int, tied: Collection[int]) -> Sequence[Term]:
        return tallies.differences(number)

    def value(self, tallies: Tallies, number: int, tied: Collection[int]) -> Value:
        # The standings always show this total, so it has been added up already.
        return tallies.total_difference[number]


@offered
class LatestFigure(RankingRule):
    name = "latest_level"
    round_by_round = True

    def describe(self, measures: Measures) -> Described:
        explanation = text(
            "The {figure} reached in the latest round, then in the one before, and so on.", figure=measures.figure
        )
        return Described(measures.latest, explanation)

    def terms(self, tallies: Tallies, number: int, tied: Collection[int]) -> Sequence[Term]:
        return tallies.figures_reached(number)


@offered
class HeadToHead(RankingRule):
    name = "head_to_head"
    needs_one_opponent = True
    needs_all_to_have_met = True

    def describe(self, measures: Measures) -> Described:
        explanation = text("Match points among the pairs still tied, if each has met every other.")
        return Described(text("Head to head"), explanation)

    def terms(self, tallies: Tallies, number: int, tied: Collection[int]) -> Sequence[Term]:
        terms: list[Term] = []
        for record, points in zip(tallies.records[number], tallies.points_by_round[number], strict=True):
            if tallies.is_meeting(record) and record.opponent in tied:
                terms.append(points)
            else:
                terms.append(None)
        return terms


@offered
class Buchholz(RankingRule):
    name = "buchholz"
    needs_one_opponent = True

    def describe(self, measures: Measures) -> Described:
        explanation = text("The sum of the opponents' match points; an unplayed round counts the pair's own.")
        return Described(text("Buchholz"), explanation)

    def terms(self, tallies: Tallies, number: int, tied: Collection[int]) -> Sequence[Term]:
        return tallies.opponents_points(number)


@offered
class BuchholzCutOne(RankingRule):
    name = "buchholz_cut1"
    needs_one_opponent = True

    def describe(self, measures: Measures) -> Described:
        return Described(text("Buchholz cut 1"), text("Buchholz without its smallest term."))

    def terms(self, tallies: Tallies, number: int, tied: Collection[int]) -> Sequence[Term]:
        terms = Buchholz().counted_terms(tallies, number, tied)
        counted = [term for term in terms if term is not None]
        if counted:
            terms[terms.index(min(counted))] = None
        return terms


@offered
class SonnebornBerger(RankingRule):
    name = "sonneborn_berger"
    needs_one_opponent = True

    def describe(self, measures: Measures) -> Described:
        explanation = text("Each opponent's match points, times the points won against that opponent.")
        return Described(text("Sonneborn-Berger"), explanation)

    def terms(self, tallies: Tallies, number: int, tied: Collection[int]) -> Sequence[Term]:
        rounds = zip(tallies.opponents_points(number), tallies.points_by_round[number], strict=True)
        return [exact(opponents_points * points_won) for opponents_points, points_won in rounds]


@offered
class Wins(RankingRule):
    name = "wins"

    def describe(self, measures: Measures) -> Described:
        return Described(text("Wins"), text("Matches won at the table: not byes or forfeits."))

    def terms(self, tallies: Tallies, number: int, tied: Collection[int]) -> Sequence[Term]:
        return [1 if record.kind == "win" else 0 for record in tallies.records[number]]


@offered
class TotalFigure(RankingRule):
    name = "levels_gained"

    def describe(self, measures: Measures) -> Described:
        return Described(measures.total, measures.total_help)

    def terms(self, tallies: Tallies, number: int, tied: Collection[int]) -> Sequence[Term]:
        return tallies.figures_reached(number)


@offered
class Progressive(RankingRule):
    name = "progressive"

    def describe(self, measures: Measures) -> Described:
        return Described(text("Progressive"), text("The sum of the running match points: early wins count more."))

    def terms(self, tallies: Tallies, number: int, tied: Collection[int]) -> Sequence[Term]:
        return [exact(so_far) for so_far in accumulate(tallies.points_by_round[number])]


@offered
class LatestPoints(RankingRule):
    name = "latest_points"
    round_by_round = True

    def describe(self, measures: Measures) -> Described:
        explanation = text("The match points won in the latest round, then in the one before, and so on.")
        return Described(text("Latest points"), explanation)

    def terms(self, tallies: Tallies, number: int, tied: Collection[int]) -> Sequence[Term]:
        return tallies.points_by_round[number]


@offered
class Forfeits(RankingRule):
    name = "forfeits"
    higher_is_better = False

    def describe(self, measures: Measures) -> Described:
        return Described(text("Forfeits"), text("Matches not come to: fewer is better."))

    def terms(self, tallies: Tallies, number: int, tied: Collection[int]) -> Sequence[Term]:
        return [1 if record.kind in STAYED_AWAY else 0 for record in tallies.records[number]]


# A new tie-break goes above this line, because what follows is worked out from the whole list.

# `Tiebreak` is a tie-break's name. Reading a file refuses any name that is not in the Literal.
if TYPE_CHECKING:
    Tiebreak = str
else:
    Tiebreak = Literal[tuple(TIEBREAKS)]
# A criterion is a tie-break's name, or "points".
Criterion = str

USUAL_TIEBREAKS: tuple[Tiebreak, ...] = ("level_diff", "latest_level")
# In a round robin the order of the fixtures must decide nothing, so no tie-break looks at the latest round.
ROUND_ROBIN_TIEBREAKS: tuple[Tiebreak, ...] = ("level_diff", "head_to_head", "levels_gained")
MIXER_TIEBREAKS: tuple[Tiebreak, ...] = ("level_diff", "levels_gained")
# These tie-breaks have no total to show.
BY_ROUND = tuple(name for name, rule in TIEBREAKS.items() if rule.round_by_round)


def tiebreaks(measures: Measures) -> dict[Tiebreak, Described]:
    """Describe every tie-break in one game's words."""
    return {name: rule.describe(measures) for name, rule in TIEBREAKS.items()}


def tiebreaks_text(measures: Measures, order: Sequence[Tiebreak]) -> Words:
    if not order:
        return text("Not used")
    return listed(TIEBREAKS[name].describe(measures).title for name in order)
