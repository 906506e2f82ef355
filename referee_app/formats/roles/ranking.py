"""A stage's ranking: which rounds count, what each gave each competitor, and the order that comes of it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from referee_app.formats.roles.role import Role
from referee_app.play.scored import ScoredRound
from referee_app.tournament.ranking import Ranking
from referee_app.tournament.records import NOT_DUE, Record, RoundRecords
from referee_app.tournament.standings import Standing, decided, rank, split
from referee_app.tournament.tallies import Tallies

if TYPE_CHECKING:
    from referee_app.formats.scored import ScoredStage

# Competitors in order, the best first, as lists of those that are tied.
Ties = list[list[Standing]]


def ties_within_groups(rows: Sequence[Standing]) -> Ties:
    """Put standings group by group, with those who share a rank in their group together."""
    return split(rows, lambda row: (-row.group, -row.rank))


class StageRanking(Role):
    """This ranks each group by match points and tie-breaks, and puts the groups in one order.

    It reads rounds only as records, so it is the same for players, pairs and teams.
    """

    def __init__(self, stage: "ScoredStage") -> None:
        super().__init__(stage)
        self._standings_after: dict[int, list[Standing]] = {}

    # What counts

    @property
    def _carried_from(self) -> "StageRanking | None":
        """The ranking of the stage before, if its rounds count here too."""
        if self.stage.previous and self.settings.carries:
            return self.stage.previous.ranking
        return None

    @cached_property
    def counted(self) -> list[tuple["ScoredStage", ScoredRound]]:
        """The rounds that it ranks by, each with its own stage: any that are carried, and then its own."""
        own_rounds = [(self.stage, played) for played in self.stage.rounds]
        if self._carried_from:
            return self._carried_from.counted + own_rounds
        return own_rounds

    @cached_property
    def rules(self) -> Ranking:
        """Its points and tie-breaks, with those under which each carried round was played."""
        measures = self.field.game.measures
        carried = [stage.settings.ranking(measures) for stage, _ in self.counted if stage is not self.stage]
        return replace(self.settings.ranking(measures), carried=tuple(carried))

    def records_in(self, played: ScoredRound) -> RoundRecords:
        """Return what one of the stage's own rounds gave each competitor."""
        return self._with_the_absent(played, played.records)

    def _with_the_absent(self, played: ScoredRound, records: dict[int, Record]) -> RoundRecords:
        """Whoever has no record has missed the round, unless it did not qualify for this stage."""
        if self.stage.previous is None or not self.stage.selects:
            return RoundRecords(records, played.missed)
        absent = self.stage.members.difference(records)
        return RoundRecords(records | dict.fromkeys(absent, played.missed), NOT_DUE)

    @cached_property
    def counted_records(self) -> list[RoundRecords]:
        """What each of the `counted` rounds gave each competitor."""
        own_records = [self.records_in(played) for played in self.stage.rounds]
        if self._carried_from:
            return self._carried_from.records_to_carry() + own_records
        return own_records

    def records_to_carry(self) -> list[RoundRecords]:
        """Return the counted rounds as the next stage takes them over."""
        return self.counted_records

    def leaves_early(self, number: int, first_missed: int) -> bool:
        """Say whether `leavers` decides what becomes of a competitor's results, if it leaves from that round on."""
        return False

    @cached_property
    def annulled(self) -> set[int]:
        """Those that left so early that their meetings count for nobody."""
        return set()

    # Within each group

    def tallies(self, group: int, after: int | None = None) -> Tallies:
        """Return one group's sums after the stage's first so many rounds, by default all that are published."""
        count = len(self.rules.carried) + len(self.stage.rounds[:after])
        return Tallies(self.rules, self.counted_records[:count], self.stage.groups[group])

    def standings(self, after: int | None = None) -> list[Standing]:
        """Return the standings group by group, after the stage's first so many rounds or else all published ones."""
        count = len(self.stage.rounds[:after])
        if count not in self._standings_after:
            self._standings_after[count] = self._ranked(count)
        return self._standings_after[count]

    def group_standings(self, group: int) -> list[Standing]:
        """Return one group's standings as they are now, without ranking any other group."""
        return self._ranked_group(group, len(self.stage.rounds))

    def _ranked(self, round_count: int) -> list[Standing]:
        return [row for group in range(len(self.stage.groups)) for row in self._ranked_group(group, round_count)]

    def _ranked_group(self, group: int, round_count: int) -> list[Standing]:
        # The referee's decisions are about the standings as they are now, not as they once were.
        decisions = self.settings.decisions if round_count == len(self.stage.rounds) else ()
        next_round = self.stage.first_round + round_count
        disqualified = {number for number, expelled_in in self.field.expelled.items() if expelled_in < next_round}
        return rank(self.tallies(group, round_count), decisions, group, disqualified, self.annulled)

    @cached_property
    def standing_of(self) -> dict[int, Standing]:
        """Each member's line of the standings, by its number."""
        return {row.number: row for row in self.standings()}

    def tied_with(self, number: int) -> list[int]:
        """Return a competitor together with those that only the referee can part from it, once the stage is over."""
        standing = self.standing_of[number]
        if not self.stage.finished or self.settings.DECISIVE or standing.disqualified:
            return [number]
        figures = (standing.group, standing.points, standing.values, standing.tier)
        return [row.number for row in self.standings() if (row.group, row.points, row.values, row.tier) == figures]

    def group_places(self, numbers: list[int]) -> dict[int, tuple[int, int]]:
        """Return the place and the group of each of these competitors, as if nobody else had played."""
        wanted = set(numbers)
        taken = [0] * len(self.stage.groups)
        places = {}
        for row in self.standings():
            if row.number in wanted:
                taken[row.group] += 1
                places[row.number] = (taken[row.group], row.group)
        return places

    # Across groups

    @property
    def _compares_groups(self) -> bool:
        return self.stage.grouped and not self.settings.tiered

    def by_merit(self, rows: list[Standing], places: Mapping[int, int]) -> Ties:
        """Put competitors of all groups in one order, given the place of each in its own group.

        The order is by place, then by match points and difference per match. Those who stay tied are listed as the
        stage before ranked them. Placing groups are not compared: the first group simply comes before the second.
        """
        if not self._compares_groups:
            return ties_within_groups(rows)

        def merit(row: Standing) -> tuple[bool, int, Fraction, Fraction]:
            return not row.annulled, -places[row.number], *row.per_match

        earlier_order = self.stage.qualifying.earlier_order
        return split(sorted(rows, key=lambda row: earlier_order[row.number]), merit)

    def as_decided(self, ties: Ties) -> Ties:
        """Part ties across groups as the referee has decided. Decisions within a group are in its standings already."""
        if not self._compares_groups:
            return ties
        parted = []
        for tied in ties:
            parts, _ = decided(tied, self.settings.decisions)
            parted += parts
        return parted

    @cached_property
    def equals(self) -> Ties:
        """All members in one order, as lists of those that the standings do not part."""
        rows = self.standings()
        return self.by_merit(rows, {row.number: row.rank for row in rows})

    @cached_property
    def classes(self) -> Ties:
        """All members in one order, after the referee's decisions across groups."""
        return self.as_decided(self.equals)

    @cached_property
    def positions(self) -> dict[int, int]:
        """Each member's index among the `classes`, which is the same for those that nothing parts."""
        positions = {}
        for position, tied in enumerate(self.classes):
            for row in tied:
                positions[row.number] = position
        return positions

    # For the event's prizes

    @property
    def vacant_places(self) -> int:
        """How many of the first places nobody has won."""
        return 0

    def for_units(self) -> list[Standing]:
        """Return the members in the order of what a unit's score is made of, the best first."""
        if self.settings.DECISIVE or self.stage.grouped:
            return sorted(self.standings(), key=lambda row: (row.points, row.level_diff), reverse=True)
        return self.standings()
