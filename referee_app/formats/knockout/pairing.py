"""Drawing a knock-out, and pairing its rounds from its bracket."""

from collections import Counter
from collections.abc import Iterable, Sequence

from referee_app.formats.bracket import Bracket
from referee_app.formats.knockout.by_hand import draw_that_fits, with_tree_rounds
from referee_app.formats.knockout.crossing import crossed_slots, origins
from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.knockout_names import THIRD
from referee_app.formats.roles.pairing import StagePairing
from referee_app.formats.scored import bracket_of
from referee_app.language.spelling import plain
from referee_app.play.rounds import Draw, Match, Round
from referee_app.play.scored import ScoredRound
from referee_app.tournament.contenders import Contender
from referee_app.tournament.lots import by_chance
from referee_app.tournament.seeding import Slots, place_seeds
from referee_app.tournament.swiss import pair_swiss
from referee_app.tournament.units_apart import keep_units_apart


class KnockoutPairing(StagePairing):
    """In a tree, the draw fixes every pairing. Otherwise it fixes the first round, and each later one is made anew."""

    settings: Knockout

    # The rounds

    def count_rounds(self) -> int:
        return max(1, len(self.stage.rounds) + bracket_of(self.stage).rounds_left)

    def round_key(self, played: ScoredRound) -> int:
        return bracket_of(self.stage).key(played.stored.tree_round or 1)

    def next_round(self) -> Round:
        bracket = bracket_of(self.stage)
        tree_round = bracket.open_round or 1
        if tree_round > bracket.drawn:
            return self._paired_afresh(bracket, tree_round)
        return _paired_by_the_bracket(bracket, tree_round)

    def _paired_afresh(self, bracket: Bracket, tree_round: int) -> Round:
        """Pair the winners of the round before, and add a third-place match beside a final."""
        nodes_before = bracket.leading(tree_round - 1)
        survivors = self._by_seed(node.winner for node in nodes_before)
        meetings, bye = self._first_with_second(self._pairing_order(survivors, tree_round), tree_round)
        matches = [Match(0, self._by_seed(sides)) for sides in meetings]
        losers = self._by_seed(node.loser for node in nodes_before if node.loser not in survivors)
        if len(survivors) == len(losers) == 2 and self.settings.last_place > THIRD:
            matches.append(Match(0, losers, place=THIRD))
        byes = (bye,) if bye else ()
        return Round(byes=byes, matches=tuple(matches), tree_round=tree_round)

    def _by_seed(self, competitors: Iterable[int | None]) -> tuple[int, ...]:
        return tuple(sorted((number for number in competitors if number), key=self.stage.draw.seeds.index))

    def _pairing_order(self, seeded: Sequence[int], tree_round: int) -> Sequence[int]:
        if self.settings.pairing == "redrawn":
            return by_chance(f"{self.field.seed}:{self.stage.index}:{tree_round}", seeded)
        return seeded

    def _first_with_second(self, order: Sequence[int], tree_round: int) -> tuple[list[tuple[int, int]], int | None]:
        """Pair first with second and third with fourth. The last of those with the fewest byes sits out.

        That is a Swiss pairing in which nobody has met, and so units are kept apart in the same way.
        """
        byes: Counter[int] = Counter()
        if tree_round > 1:
            for played in self.stage.rounds:
                byes.update(played.stored.byes)
        units = self._units(order) if tree_round <= self._rounds_apart else {}
        tables, bye = pair_swiss([Contender(number, {}, units.get(number, ""), byes[number]) for number in order])
        meetings = [(upper.number, lower.number) for upper, lower in tables]
        if bye is None:
            return meetings, None
        return meetings, bye.number

    @property
    def _rounds_apart(self) -> int:
        """For how many tree rounds units are kept apart. Seeds that were earned are never moved."""
        if self.settings.is_drawn_by_lot(is_first_stage=self.stage.previous is None):
            return self.settings.unit_rounds
        return 0

    def _units(self, numbers: Sequence[int]) -> dict[int, str]:
        return {number: plain(self.field.entrant(number).unit) for number in numbers}

    # The draw

    def new_draw(self) -> Draw:
        seeds = tuple(self.stage.qualifying.entering)
        if self.settings.pairing == "tree":
            return Draw(seeds=seeds, slots=self._slots_in_a_tree(seeds))
        return Draw(seeds=seeds, slots=self._slots_in_order(seeds))

    def _slots_in_a_tree(self, seeds: Sequence[int]) -> Slots:
        slots = None
        if self.settings.crossing:
            slots = crossed_slots(self.stage)
        if slots is None:
            slots = place_seeds(seeds, origins(self.stage))
        if self._rounds_apart:
            return keep_units_apart(slots, seeds, self._units(seeds), self._rounds_apart)
        return slots

    def _slots_in_order(self, seeds: Sequence[int]) -> Slots:
        # The event's own lots are the first stage's first draw.
        order = self._pairing_order(seeds, 1) if self.stage.previous else seeds
        meetings, bye = self._first_with_second(order, 1)
        slots: list[int | None] = [number for sides in meetings for number in sides]
        # Even a draw of nobody needs one node.
        if bye or not slots:
            slots += [bye, None]
        return tuple(slots)

    def drawn_groups(self) -> Sequence[Sequence[int]]:
        return [self.stage.draw.seeds]

    def new_bracket(self, earlier: Bracket | None) -> Bracket:
        return self.settings.bracket(self.stage.draw, self.stage.rounds, earlier)

    @property
    def seeds_decide_opponents(self) -> bool:
        return super().seeds_decide_opponents and self.settings.pairing != "redrawn"

    @property
    def seeds_across_groups(self) -> bool:
        return not self.settings.crossing

    # What the referee may still change

    def may_pair_freely(self, played: ScoredRound) -> bool:
        """Without a tree, the first game of a later round may be, unless a third-place match is played beside it."""
        if self.settings.pairing == "tree" or played.index == 0:
            return False
        is_first_game = self.settings.rounds[played.index - 1].tree_round != played.stored.tree_round
        return is_first_game and all(meeting.place == 1 for meeting in played.meetings)

    def fixed_settings(self) -> set[str]:
        rounds = [played.stored for played in self.stage.rounds]
        if not rounds:
            return set()
        fixed = {"size", "best_of", "best_of_from", "one_sitting", "pairing", "crossing"}
        if self.settings.pairing == "tree":
            fixed.add("unit_rounds")
        latest = max(stored.tree_round or 1 for stored in rounds)
        final = bracket_of(self.stage).depth
        if latest == final:
            fixed.add("third_place")
        losers_have_played_on = any(match.place > 1 for stored in rounds for match in stored.matches)
        if losers_have_played_on:
            fixed.add("placing_best_of")
        if losers_have_played_on or latest >= final - 1:
            fixed.add("play_out")
        return fixed

    # JSON that was written by hand

    def worked_out(self, rounds: Sequence[ScoredRound]) -> list[Round]:
        return with_tree_rounds(self.settings, rounds, super().worked_out(rounds))

    def _draw_of(self, rounds: Sequence[Round]) -> Draw:
        return draw_that_fits(self.stage, rounds[0], in_tree=self.settings.pairing == "tree")


def _paired_by_the_bracket(bracket: Bracket, tree_round: int) -> Round:
    """Return the next game of every undecided node of a tree round. Byes are listed with its first game only."""
    nodes = bracket.nodes_in(tree_round)
    matches = []
    seated: set[int | None] = set()
    for node in nodes:
        # After a correction, a pair in a final that stands may be due in the third-place match too, which waits.
        if node.decided or not seated.isdisjoint(node.competitors):
            continue
        match = bracket.match_for(node, node.competitors)
        if match:
            matches.append(match)
            seated.update(node.competitors)
    byes = []
    if not any(node.games for node in nodes):
        byes = [node.winner for node in nodes if node.winner and node.winner not in seated]
    return Round(byes=tuple(dict.fromkeys(byes)), matches=tuple(matches), tree_round=tree_round)
