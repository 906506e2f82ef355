"""The settings of a knock-out, and what follows from them before anybody has played."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import ClassVar, Literal, Self

from msgspec.structs import replace

from referee_app.formats.bracket import Bracket
from referee_app.formats.graph import Graph, as_paired, tree
from referee_app.formats.knockout.notice import knockout_notice, knockout_pairing_help, opponents_text
from referee_app.formats.knockout_names import THIRD, round_key, round_title
from referee_app.formats.series import Series
from referee_app.formats.stage import UNIT_ROUNDS, Stage
from referee_app.games.game import Game
from referee_app.language.i18n import Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.play.clock import MOST_MINUTES
from referee_app.play.competing import Competing, Pairs
from referee_app.play.meetings import Terms
from referee_app.play.rounds import Draw, Match, Round
from referee_app.play.scored import ScoredRound
from referee_app.play.where import round_name
from referee_app.tournament.seeding import depth_for
from referee_app.values import limits
from referee_app.values.settings import Setting

_CROSSED_GROUPS = (2, 4, 8, 16)
_LAST_PLACE = 16
_MOST_COUNTS_SHOWN = 5
_NEEDS_A_TREE = text("This needs a seeded tree.")
# These settings matter in a knock-out only if the next stage carries its points.
_POINTS = (
    "match_points",
    "level_points",
    "level_points_on",
    "level_cap",
    "forfeit_points",
    "forfeit_diff",
    "absence",
    "absent_points",
)


class Knockout(Stage, frozen=True, tag="knockout", kw_only=True):
    """`equal_levels` overrides the game's rule for a level match, and its value `draw` leaves that to the referee.

    Each game of a best of three is a round, unless they are played at `one_sitting`.
    """

    TITLE: ClassVar[Words] = text("Knock-out")
    DRAWN: ClassVar[bool] = True
    DECISIVE: ClassVar[bool] = True

    third_place: bool = False
    best_of: Literal[1, 3] = 1
    equal_levels: Literal["draw", "holder"] | None = None
    stop_after: int | None = None
    pairing: Literal["tree", "in_order", "redrawn"] = "tree"
    crossing: bool = False
    play_out: Literal[4, 8, 16] | None = None
    best_of_from: int | None = None
    placing_best_of: Literal[1, 3] | None = None
    one_sitting: bool = False
    unit_rounds: int = 0

    @classmethod
    def usual(cls, field_size: int) -> Self:
        return cls(third_place=True)

    @property
    def holder_wins(self) -> bool | None:
        if self.equal_levels is None:
            return None
        return self.equal_levels == "holder"

    def in_force(self, game: Game) -> Self:
        if self.terms(game, Pairs()).game.allows_draws:
            return replace(self, equal_levels="draw")
        return replace(self, equal_levels="holder")

    @property
    def last_place(self) -> int:
        """The last place that is played for."""
        if self.play_out:
            return self.play_out
        return 4 if self.third_place else 2

    @property
    def places_played(self) -> int:
        return self.last_place

    @property
    def placing_best_of_in_force(self) -> int | None:
        """The length that placing matches have of their own, if any is played."""
        if self.last_place < THIRD:
            return None
        return self.placing_best_of

    @property
    def has_sittings(self) -> bool:
        return self.one_sitting and 3 in (self.best_of, self.placing_best_of_in_force)

    def is_drawn_by_lot(self, is_first_stage: bool) -> bool:
        return is_first_stage or self.pairing == "redrawn"

    # Its rounds

    def series(self, field_size: int) -> Series:
        """Return what its pairings are the best of, with so many competitors."""
        last_place = self.last_place
        return Series(self.best_of, self.best_of_from, self.placing_best_of, self.one_sitting, last_place, field_size)

    def key(self, field_size: int, tree_round: int) -> int:
        """Return the key by which a tree round is named and timed, with so many competitors."""
        return round_key(depth_for(field_size), tree_round, self.stop_after)

    def still_in(self, field_size: int) -> list[int]:
        """Return how many can still win before each tree round, and after the last."""
        depth = depth_for(field_size)
        # A tree gives all its byes in the first round, as if it were full.
        can_win = 2**depth if self.pairing == "tree" else field_size
        counts = [field_size]
        for _ in range(min(depth, self.stop_after or depth)):
            can_win = (can_win + 1) // 2
            counts.append(can_win)
        return counts

    def likely_rounds(self, field_size: int) -> tuple[int, int]:
        *before_each_round, survivors = self.still_in(field_size)
        return sum(map(self.series(field_size).most_rounds, before_each_round)), survivors

    def round_names(self, field_size: int) -> list[tuple[int, Words]]:
        *before_each_round, _ = self.still_in(field_size)
        names: list[tuple[int, Words]] = []
        for tree_round, can_win in enumerate(before_each_round, 1):
            key = self.key(field_size, tree_round)
            games = self.series(field_size).most_rounds(can_win)
            for game in range(1, games + 1):
                parts = [self.round_named(key)]
                if games > 1:
                    parts.append(text("game {n}", n=game))
                names.append((key, joined(parts)))
        return names

    def usual_minutes(self, key: int, field_size: int) -> int | None:
        """At one sitting, `minutes` is the time for each game."""
        if self.minutes is None:
            return None
        for tree_round, can_win in enumerate(self.still_in(field_size)[:-1], 1):
            if self.one_sitting and self.key(field_size, tree_round) == key:
                return min(self.minutes * self.series(field_size).most_games(can_win), MOST_MINUTES)
        return self.minutes

    def terms(self, game: Game, competing: Competing) -> Terms:
        terms = super().terms(game, competing)
        if not (self.one_sitting and self.rounds and self.rounds[0].draw):
            return terms
        return terms._replace(sittings=self.sittings(len(self.rounds[0].draw.seeds)))

    def sittings(self, field_size: int) -> tuple[tuple[int, int], ...]:
        """Return how many games a leading and a placing match play at one sitting, for each tree round."""
        if not self.one_sitting:
            return ()
        series = self.series(field_size)
        *before_each_round, _ = self.still_in(field_size)
        return tuple((series.games(can_win), series.games(can_win, THIRD)) for can_win in before_each_round)

    def round_named(self, key: int) -> Words:
        return round_title(key)

    def making_way(self, field_size: int) -> Self:
        """Unless it stops already, it stops before its semi-finals."""
        stop_after = self.stop_after or max(1, depth_for(field_size) - 2)
        return replace(self, stop_after=stop_after, third_place=False, play_out=None)

    # Its bracket

    def bracket(self, draw: Draw, rounds: Sequence[ScoredRound], earlier: Bracket | None = None) -> Bracket:
        """Return the bracket of a draw after these rounds. An `earlier` one lends the nodes that are unchanged."""
        paired = (played.paired for played in rounds)
        graph = self._graph(draw, paired, min(self.last_place, len(draw.seeds)))
        return Bracket(graph, draw, rounds, self.series(len(draw.seeds)), self.stop_after, earlier)

    def _graph(self, draw: Draw, rounds: Iterable[Round], last_place: int) -> Graph:
        if self.pairing == "tree":
            return tree(len(draw.slots), last_place, self.stop_after)
        meetings = []
        latest = 1
        for paired in rounds:
            tree_round = paired.tree_round or 1
            latest = max(latest, tree_round)
            meetings += [(tree_round, match.place, match.entrants) for match in paired.matches]
        return as_paired(draw.slots, tuple(meetings), latest)

    # Offering and checking its settings

    def offered_settings(self, game: Game) -> dict[str, Setting]:
        deciders = {
            None: text("The referee decides, unless the scoring rules do"),
            "holder": text("The side to deal next wins"),
            "draw": text("The referee decides"),
        }
        pairings = {
            "tree": text("In a seeded tree"),
            "in_order": text("In order: first with second"),
            "redrawn": text("By new lots each round"),
        }
        crossings = {False: text("By their results"), True: text("In a fixed crossing: A1 v B2")}
        places: dict[int | None, Words] = {
            None: text("Not used"),
            **{last: text("Places 1 to {n}", n=last) for last in (4, 8, 16)},
        }
        lengths: dict[int | None, Words] = {1: text("One match"), 3: text("Best of three")}
        sittings = {False: text("In three rounds"), True: text("At one sitting")}
        shared = super().offered_settings(game)
        return {
            "size": shared["size"],
            "crossing": Setting(text("The groups' best are placed"), choices=crossings),
            "pairing": Setting(text("Opponents are found"), choices=pairings, rare=True),
            "stop_after": Setting(text("Rounds before it stops"), 1, limits.ROUNDS, text("To the final"), rare=True),
            "third_place": Setting(
                text("Third-place match"), choices={False: text("Not played"), True: text("Played")}
            ),
            "play_out": Setting(text("Places played out"), choices=places, rare=True),
            "best_of": Setting(text("Each pairing is"), choices=lengths),
            "best_of_from": Setting(
                text("Best of three from the last"), 2, limits.PAIRS, text("Every round"), rare=True
            ),
            "placing_best_of": Setting(
                text("A placing match is"), choices={None: text("Like the others in its round"), **lengths}, rare=True
            ),
            "one_sitting": Setting(text("A best of three is played"), choices=sittings),
            "equal_levels": Setting(text("Equal levels"), choices=deciders),
            "unit_rounds": UNIT_ROUNDS._replace(rare=True),
            **shared,
            "prizes": shared["prizes"]._replace(rare=True),
        }

    def idle_settings(self, game: Game, before: Stage | None, after: Stage | None) -> set[str]:
        idle = {
            **dict.fromkeys(_POINTS, not (after and after.carries)),
            "tiebreaks": True,
            "unit_rounds": not self.is_drawn_by_lot(before is None),
            "equal_levels": not game.HAS_HOLDER,
            "crossing": not (self.crossing or (before and before.from_each_group)),
            "third_place": self.play_out is not None or after is not None,
            "best_of_from": self.best_of == 1,
            "placing_best_of": self.last_place < THIRD,
            "one_sitting": 3 not in (self.best_of, self.placing_best_of) or (game.duplicate and not self.one_sitting),
        }
        return super().idle_settings(game, before, after) | {name for name, is_idle in idle.items() if is_idle}

    def check(self, game: Game, before: Stage | None, after: Stage | None) -> None:
        super().check(game, before, after)
        if after and self.stop_after is None:
            why = text("Played to the final, a knock-out leaves only one for the next stage. Say when it stops.")
            raise Refusal(why, "stop_after")
        paired = max((stored.tree_round or 0 for stored in self.rounds), default=0)
        if self.stop_after and paired > self.stop_after:
            why = text(
                "{paired} rounds are already paired, so there cannot be only {planned}.",
                paired=paired,
                planned=self.stop_after,
            )
            raise Refusal(why, "stop_after")
        if self.one_sitting and game.duplicate:
            raise Refusal(
                text("Duplicate compares two tables, so each game of a best of three is a round."), "one_sitting"
            )
        if self.crossing:
            self._check_crossing(before)
        if self.pairing != "tree" and self.play_out and self.play_out > 4:
            raise Refusal(_NEEDS_A_TREE, "play_out")

    def _check_crossing(self, before: Stage | None) -> None:
        if self.pairing != "tree":
            raise Refusal(_NEEDS_A_TREE, "crossing")
        groups = getattr(before, "groups", 1)
        if before is None or groups not in _CROSSED_GROUPS:
            why = text("A crossing needs 2, 4, 8 or 16 groups in the stage before, not {n}.", n=groups)
            raise Refusal(why, "crossing")
        if before.from_each_group != 2 or self.size not in (None, 2 * groups):
            raise Refusal(text("A crossing takes the best two of each group, and no other number."), "crossing")

    def doubts(self, field_size: int, followed: bool) -> dict[str, Words]:
        _, survivors = self.likely_rounds(field_size)
        if followed and survivors < 2:
            return {"stop_after": text("From {n}, that leaves only one for the next stage.", n=field_size)}
        if self.play_out and survivors > 1:
            return {"play_out": text("It stops before these places are decided.")}
        return {}

    # Checking its draw

    def members_of(self, draw: Draw) -> Sequence[int]:
        seated = [number for number in draw.slots if number is not None]
        if self._can_have_slots(len(draw.slots)) and sorted(seated) == sorted(draw.seeds):
            return draw.seeds
        return ()

    def _can_have_slots(self, count: int) -> bool:
        if count > limits.PAIRS:
            return False
        if self.pairing == "tree":
            full_tree: int = 2 ** depth_for(count)
            return count == full_tree
        return count > 0 and count % 2 == 0

    def check_draw(self, known: Collection[int], first_round: int, rounds: Sequence[Round]) -> None:
        draw = rounds[0].draw or Draw()
        if draw.seeds:
            self._check_tree_rounds(draw, first_round, rounds)
        super().check_draw(known, first_round, rounds)

    def _check_tree_rounds(self, draw: Draw, first_round: int, rounds: Sequence[Round]) -> None:
        deepest = limits.ROUNDS
        if self.pairing == "tree" and self.members_of(draw):
            deepest = depth_for(len(draw.slots))
        for number, played in enumerate(rounds, first_round):
            try:
                limits.check_range(played.tree_round or 0, 1, deepest, text("A knock-out round's “level”"))
            except Refusal as refusal:
                raise refusal.at(round_name(number)) from None

    def misfits(self, draw: Draw, rounds: Sequence[Round]) -> Iterator[tuple[int, Match]]:
        slot_of = {number: slot for slot, number in enumerate(draw.slots)}
        # Those who are not in the draw come first, since no graph can be built with them.
        for index, played in enumerate(rounds):
            for meeting in played.matches:
                if any(number not in slot_of for number in meeting.entrants):
                    yield index, meeting
        graph = self._graph(draw, rounds, _LAST_PLACE)
        for index, played in enumerate(rounds):
            for meeting in played.matches:
                first, second = meeting.entrants
                if graph.node_for(played.tree_round, meeting.place, slot_of[first], slot_of[second]) is None:
                    yield index, meeting

    # In words

    def outline(self, field_size: int) -> Words:
        parts = [super().outline(field_size)]
        counts = self.still_in(field_size)
        if len(counts) <= _MOST_COUNTS_SHOWN:
            parts.insert(0, joined(counts, " → "))
        return joined(parts)

    def time_limit_text(self) -> Words:
        if self.has_sittings:
            return text("A round allows {n} minutes for each game.", n=self.minutes)
        return super().time_limit_text()

    def draw_notice(self, *, by_lot: bool) -> list[Words]:
        return [opponents_text(self, by_lot=by_lot)]

    def notice(self, field_size: int, followed: bool) -> Iterator[Words]:
        return knockout_notice(self, field_size)

    def pairing_help(self) -> list[Words]:
        return knockout_pairing_help(self)
