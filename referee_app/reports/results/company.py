"""Whom a player of a club night met in a round, and how the points follow at a table of individuals."""

from dataclasses import dataclass

from referee_app.event.names import entrant_name, joint_name, opponents_text, partners_of
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Language, Words, joined, listed, render, text
from referee_app.play.meetings import ScoredMatch
from referee_app.tournament.ranking import Ranking
from referee_app.tournament.records import Against
from referee_app.values.points import number_text


@dataclass(frozen=True, slots=True)
class Company:
    """The others at a player's table. They are put into words only when shown, since a crosstable has thousands."""

    snapshot: Snapshot
    scored: ScoredMatch
    player: int

    @property
    def partner(self) -> str:
        return joint_name(self.snapshot, partners_of(self.snapshot, self.scored.match, self.player))

    @property
    def opponents(self) -> Words:
        return opponents_text(self.snapshot, self.scored.match, self.player)

    @property
    def opponents_with_figures(self) -> Words:
        """The opponents, each with the figure reached if they are individuals who have finished."""
        outcome = self.scored.outcome
        if self.scored.game.partnered or outcome is None or outcome.figures is None:
            return self.opponents
        others = []
        for number, figure in zip(self.scored.match.entrants, outcome.figures, strict=True):
            if number != self.player:
                others.append(joined([entrant_name(self.snapshot, number), self.scored.figure_text(figure)], " "))
        return listed(others)

    def render(self, language: Language) -> str:
        if self.partner:
            words = text("with {partner}, against {opponents}", partner=self.partner, opponents=self.opponents)
        else:
            words = text("against {opponents}", opponents=self.opponents_with_figures)
        return render(words, language)


def mean_text(ranking: Ranking, against: Against) -> Words:
    """Show how a player's points follow from the others at the table: "above 3, below 1: (3×2 + 1×0) ÷ 4 = 1.5"."""
    comparisons = (
        text("above {n}", n=against.beat),
        text("equal to {n}", n=against.equalled),
        text("below {n}", n=against.trailed),
    )
    said = []
    terms = []
    for words, count, points in zip(comparisons, against, ranking.match_points, strict=True):
        if count:
            said.append(words)
            terms.append(f"{count}×{number_text(points)}")
    arithmetic = f"({' + '.join(terms)}) ÷ {sum(against)} = {number_text(ranking.mean_points(against))}"
    return text("{who}: {what}", who=listed(said), what=arithmetic)
