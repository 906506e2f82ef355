"""Who goes on from a mixer's heats: the best so many at each table of the last round."""

from collections.abc import Callable

from referee_app.formats.mixer.settings import Mixer
from referee_app.formats.roles.qualifying import Offer, StageQualifying
from referee_app.formats.roles.ranking import Ties, ties_within_groups
from referee_app.play.meetings import ScoredMatch
from referee_app.tournament.standings import Standing, decided, split


class MixerQualifying(StageQualifying):
    settings: Mixer

    def passes_on(self, available: Callable[[int], bool]) -> Offer:
        """The best at each table come first, and then the rest, both in the order of the standings."""
        if not self._has_heats:
            return super().passes_on(available)
        through: set[int] = set()
        for scored in self._heats:
            # Whoever is not available gives up the place, and the rest of that table move up.
            in_order = [row.number for tied in self.order_at(scored) for row in tied if available(row.number)]
            through.update(in_order[: self.settings.advance])
        rows = [row for row in self.stage.ranking.standings() if available(row.number)]
        best = [row for row in rows if row.number in through]
        rest = [row for row in rows if row.number not in through]
        return Offer(self._ties_among(best) + self._ties_among(rest), len(best))

    def _ties_among(self, rows: list[Standing]) -> Ties:
        """A tie in the standings may reach across the cut, so the referee's decision can be about a part of it."""
        ties = []
        for tied in ties_within_groups(rows):
            parts, _ = decided(tied, self.settings.decisions)
            ties += parts
        return ties

    def ties_to_part_first(self) -> Ties:
        if not self._has_heats:
            return super().ties_to_part_first()
        return [tied for scored in self._heats for tied in self.order_at(scored)]

    def order_at(self, scored: ScoredMatch) -> Ties:
        """Return a table's players by how they did there. Those who did equally well are tied until it is decided."""
        standing_of = self.stage.ranking.standing_of
        rows = sorted((standing_of[number] for number in scored.match.entrants), key=lambda row: row.rank)

        def result_of(row: Standing) -> tuple[bool, int]:
            record = scored.records[row.number]
            return record.kind in ("win", "forfeit_win"), record.difference

        ties = []
        for tied in split(rows, result_of):
            parts, _ = decided(tied, self.settings.decisions)
            ties += parts
        return ties

    @property
    def _has_heats(self) -> bool:
        return self.settings.advance is not None and bool(self.stage.rounds)

    @property
    def _heats(self) -> list[ScoredMatch]:
        return list(self.stage.rounds[-1].tables.values())
