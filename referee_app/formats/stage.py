"""A stage as it is stored: what every format's settings have. Field names are the keys of the public JSON."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import Any, ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from referee_app.games.game import Game
from referee_app.language.i18n import Words, counted, joined, listed, text
from referee_app.language.refusal import Refusal
from referee_app.play.absence import Absence, AbsenceRule
from referee_app.play.clock import MOST_MINUTES
from referee_app.play.competing import Competing, Teams
from referee_app.play.meetings import Terms
from referee_app.play.rounds import Draw, Match, Round
from referee_app.play.where import round_name, table_place
from referee_app.tournament.measures import Measures
from referee_app.tournament.ranking import Ranking
from referee_app.tournament.records import SIT_OUT, Record
from referee_app.tournament.standings import Decision
from referee_app.tournament.tiebreaks import TIEBREAKS, USUAL_TIEBREAKS, Tiebreak, tiebreaks_text
from referee_app.values import limits
from referee_app.values.points import Given, Points, exact
from referee_app.values.settings import Setting, check_ranges

MOST_MATCH_POINTS = 99
MOST_DIFFERENCE = 9999
CARRY = Setting(
    text("Points from the stage before"), choices={False: text("Start from zero"), True: text("Are carried")}
)
UNIT_ROUNDS = Setting(text("Rounds with units kept apart"), 0, limits.ROUNDS)


class Stage(Struct, frozen=True, forbid_unknown_fields=True, tag_field="system", kw_only=True):
    """A stage's settings, with its rounds and the referee's decisions. Each format is a subclass.

    `max_deals` overrides the game's. `walkovers` are qualifiers who have left but keep their place here.
    `round_minutes` overrides `minutes` for single rounds, by the keys that `round_names` gives them.
    `unused` has keys of the public JSON that mean nothing in this format, kept so that an export has them.
    """

    TITLE: ClassVar[Words]
    # Who meets whom follows from a draw, so a competitor that is away forfeits. Otherwise those present are paired.
    DRAWN: ClassVar[bool] = False
    # Every meeting needs a winner and puts its loser out, so points do not explain the order.
    DECISIVE: ClassVar[bool] = False
    BYE: ClassVar[Record] = SIT_OUT
    # It pairs rounds and ranks a field. Otherwise it only keeps the score of one table.
    IS_TOURNAMENT: ClassVar[bool] = True
    # Its entrants are single players, who are seated afresh in every round.
    FOR_PLAYERS: ClassVar[bool] = False

    size: int | None = None
    minutes: int | None = 50
    round_minutes: dict[int, int | None] = {}
    max_deals: int | None = None
    match_points: tuple[Given, Given, Given] = (2, 1, 0)
    level_points: Given = 0
    level_points_on: Literal["difference", "steps"] = "difference"
    level_cap: int | None = None
    forfeit_points: Given | None = None
    bye_points: Given | None = None
    team_score: Literal["level_diff", "tables"] = "level_diff"
    tiebreaks: tuple[Tiebreak, ...] = USUAL_TIEBREAKS
    forfeit_diff: int = 0
    absence: AbsenceRule = "heaviest_defeat"
    absent_points: Given | None = None
    prizes: int = 3
    unit_pairs: int | None = None
    decisions: tuple[Decision, ...] = ()
    walkovers: tuple[int, ...] = ()
    rounds: tuple[Round, ...] = ()
    unused: dict[str, Any] = {}

    @classmethod
    def system(cls) -> str:
        """Return the format's name in the public JSON and on the command line."""
        return str(cls.__struct_config__.tag)

    @classmethod
    def usual(cls, field_size: int) -> Self:
        """Return a stage with good defaults for so many competitors."""
        return cls()

    @property
    def bare(self) -> Self:
        """The stage's settings alone, without anything that has happened in it."""
        return self.without("decisions", "walkovers", "rounds")

    def without(self, *names: str) -> Self:
        """Return the stage with these settings back at their defaults. Names that it does not have are ignored."""
        default = type(self)()
        return replace(self, **{name: getattr(default, name) for name in names if hasattr(self, name)})

    @property
    def title(self) -> Words:
        return self.TITLE

    def title_in(self, game: Game, before: "Stage | None") -> Words:
        """Return what it is called in this game, where it follows that stage."""
        return self.title

    def selects(self, earlier: Sequence["Stage"]) -> bool:
        """Say whether it takes a field from the stage before or from the lots, and so is not open to everybody."""
        return self.DRAWN or self.size is not None or any(stage.DECISIVE for stage in earlier)

    @property
    def carries(self) -> bool:
        """Whether the rounds that the stage before counted count here too."""
        return False

    @property
    def is_league(self) -> bool:
        """Whether all its rounds are published at once, and their matches are played in any order."""
        return False

    @property
    def from_each_group(self) -> int | None:
        """How many go on from each group, or None if it has no groups."""
        return None

    @property
    def from_each_table(self) -> int | None:
        """How many go on from each table of its last round, or None if the tables do not decide that."""
        return None

    @property
    def tiered(self) -> bool:
        """Whether its places run through the first group, then the second, and so on."""
        return False

    @property
    def places_played(self) -> int | None:
        """The last place that play decides, or None if it decides them all."""
        return None

    @property
    def least_rounds(self) -> int:
        """How many rounds it must have before a later stage may begin."""
        return 1

    def likely_rounds(self, field_size: int) -> tuple[int, int]:
        """Return how many rounds it takes at most with so many competitors, and how many of them it passes on."""
        raise NotImplementedError

    def likely_to_go_on(self, field_size: int, game: Game) -> int:
        """Return how many of so many competitors it passes on, unless the next stage sets a size."""
        _, passed = self.likely_rounds(field_size)
        return passed

    def fewest_to_play(self, game: Game) -> int:
        """Return how many competitors it takes to play a round."""
        return 2

    def round_names(self, field_size: int) -> list[tuple[int, Words]]:
        """Return a key and a name for each of its likely rounds."""
        rounds, _ = self.likely_rounds(field_size)
        return [(number, round_name(number)) for number in range(1, rounds + 1)]

    def making_way(self, field_size: int) -> Self:
        """Return the stage as it must be for another one to follow it."""
        return self

    def minutes_in(self, key: int, field_size: int) -> int | None:
        if self.is_league:
            return None
        return self.round_minutes.get(key, self.usual_minutes(key, field_size))

    def usual_minutes(self, key: int, field_size: int) -> int | None:
        """Return the time that a round has with so many competitors, unless it is given its own."""
        return self.minutes

    def time_limit_text(self) -> Words:
        """Return a notice's sentence on its `minutes`."""
        return text("A round lasts {n} minutes.", n=self.minutes)

    def pairing_help(self) -> list[Words]:
        """Return the sentences that tell the referee how its rounds are paired."""
        raise NotImplementedError

    def outline(self, field_size: int) -> Words:
        """Say in a few words what it comes to with so many competitors."""
        rounds, _ = self.likely_rounds(field_size)
        return rounds_text(rounds)

    def draw_notice(self, *, by_lot: bool) -> list[Words]:
        """Say how opponents follow from the draw, where that depends on whether it is `by_lot` or by seeds."""
        return []

    def notice(self, field_size: int, followed: bool) -> Iterator[Words]:
        """Yield a notice's sentences on how it is played. It is `followed` if another stage comes after it."""
        return iter(())

    def terms(self, game: Game, competing: Competing) -> Terms:
        """Return what this stage's rounds are played under."""
        absence = Absence(self.absence, self.forfeit_diff)
        if isinstance(competing, Teams):
            # It is the meeting that needs a winner, so any one of its tables may end level.
            teams = replace(competing, by_tables=self.team_score == "tables", decisive=self.DECISIVE)
            return Terms(game.in_stage(self.max_deals, False), False, self.BYE, absence, teams)
        return Terms(game.in_stage(self.max_deals, self.holder_wins), self.DECISIVE, self.BYE, absence, competing)

    @property
    def holder_wins(self) -> bool | None:
        """Whether the side to deal next wins a level match, or None if that is left to the game."""
        return None

    def in_force(self, game: Game) -> Self:
        """Return the settings with what they leave to the game spelt out."""
        return self

    def ranking(self, measures: Measures) -> Ranking:
        """Return the points and tie-breaks by which it ranks."""
        return Ranking(
            tuple(map(exact, self.match_points)),
            self.tiebreaks,
            self.forfeit_diff,
            below_zero=measures.below_zero,
            level_points=exact(self.level_points),
            level_cap=self.level_cap,
            on_own_steps=self.level_points_on == "steps" and measures.on_a_ladder,
            forfeit_points=_exact_if_given(self.forfeit_points),
            bye_points=_exact_if_given(self.bye_points),
            absence_is_defeat=self.absence == "heaviest_defeat",
            absent_points=_exact_if_given(self.absent_points),
        )

    def offered_tiebreaks(self) -> list[Tiebreak]:
        """Return the tie-breaks that it can rank by."""
        return list(TIEBREAKS)

    def offered_settings(self, game: Game) -> dict[str, Setting]:
        """Return the title and the range of each setting, in the order in which the window shows them."""
        measures = game.measures
        difference = measures.difference
        points = partial(Setting, low=0, high=MOST_MATCH_POINTS, rare=True, hundredths=True)
        team_scores = {
            "level_diff": text("The sum of the {difference}s", difference=difference),
            "tables": text("Tables won"),
        }
        level_points = text("Points for each 1 of {difference}", difference=difference)
        if measures.on_a_ladder:
            level_points = text("Points for each level")
        counted_on = {"difference": text("The level difference"), "steps": text("Each side's own rise")}
        absences = {"heaviest_defeat": text("The heaviest defeat"), "forfeit_diff": text("Only what a forfeit gives")}
        return {
            "size": Setting(text("How many qualify"), 2, limits.PAIRS, text("All")),
            "minutes": Setting(text("Minutes a round"), 1, MOST_MINUTES, text("No limit")),
            "round_minutes": Setting(text("Other times for some rounds"), words=self.minutes_text, rare=True),
            "max_deals": Setting(text("Most deals in a match"), 1, limits.ENTRIES, text("As the scoring rules say")),
            "team_score": Setting(text("Teams win on"), choices=team_scores),
            "match_points": Setting(text("Points for a win, draw, loss"), words=_match_points_text),
            "level_points": points(level_points),
            "level_points_on": Setting(text("The levels that give points"), choices=counted_on, rare=True),
            "level_cap": Setting(text("The margin counts up to"), 1, MOST_DIFFERENCE, text("No limit"), rare=True),
            "forfeit_points": points(text("Points for a win by forfeit"), none=text("As for a win")),
            "bye_points": points(text("Points for a bye"), none=text("As for a forfeit")),
            "tiebreaks": Setting(text("Tie-breaks"), words=partial(tiebreaks_text, measures)),
            "forfeit_diff": Setting(
                text("{difference} for a forfeit", difference=measures.difference_heading),
                0,
                MOST_DIFFERENCE,
                rare=self.absence == "heaviest_defeat",
            ),
            "absence": Setting(text("Staying away costs"), choices=absences),
            "absent_points": points(text("Points for staying away"), low=-MOST_MATCH_POINTS, none=text("As usual")),
            "prizes": Setting(text("Places with a prize"), 0, limits.PAIRS),
            "unit_pairs": Setting(text("Pairs that count for a unit"), 1, limits.PAIRS, text("All")),
        }

    def round_named(self, key: int) -> Words:
        return round_name(key)

    def minutes_text(self, minutes: dict[int, int | None]) -> Words:
        """List the rounds that have a time of their own."""
        if not minutes:
            return text("Not used")
        rounds = []
        for key, length in sorted(minutes.items()):
            time_allowed = text("{n} min", n=length) if length else text("no clock")
            rounds.append(text("{who}: {what}", who=self.round_named(key), what=time_allowed))
        return listed(rounds)

    def idle_settings(self, game: Game, before: "Stage | None", after: "Stage | None") -> set[str]:
        """Return the names of the settings that have no effect between these neighbours."""
        idle = {
            "prizes": after is not None,
            "unit_pairs": before is not None,
            "size": self.size is None and before is None,
            "carry": before is None,
            "level_points_on": not (self.level_points and game.measures.on_a_ladder and game.partnered),
            "level_cap": not self.level_points,
            "bye_points": self.BYE is SIT_OUT,
            "team_score": game.by_boards,
        }
        return {name for name, is_idle in idle.items() if is_idle}

    def check(self, game: Game, before: "Stage | None", after: "Stage | None") -> None:
        """Refuse settings that cannot work with any number of competitors."""
        settings = self.offered_settings(game)
        check_ranges(settings, self)
        self._check_match_points(settings["match_points"].title)
        if len(set(self.tiebreaks)) != len(self.tiebreaks):
            raise Refusal(text("A tie-break is listed twice."), "tiebreaks")
        self._check_round_minutes()
        self._check_planned_rounds()
        for decision in self.decisions:
            limits.check_reason(decision.reason)

    def _check_planned_rounds(self) -> None:
        if "planned_rounds" in self.__struct_fields__ and len(self.rounds) > self.least_rounds:
            why = text(
                "{paired} rounds are already paired, so there cannot be only {planned}.",
                paired=len(self.rounds),
                planned=self.least_rounds,
            )
            raise Refusal(why, "planned_rounds")

    def _check_match_points(self, title: Words) -> None:
        for points in self.match_points:
            limits.check_hundredths(points, -MOST_MATCH_POINTS, MOST_MATCH_POINTS, title, "match_points")
        win, draw, loss = self.match_points
        winning_pays = win > loss or self.level_points != 0
        if not (win >= draw >= loss and winning_pays):
            raise Refusal(text("A win must be worth more than a loss, and a draw lie between them."), "match_points")

    def _check_round_minutes(self) -> None:
        for key, minutes in self.round_minutes.items():
            # A knock-out's keys may count back from the final, but no round has the key 0.
            lowest = 1
            if self.DECISIVE and key != 0:
                lowest = -limits.ROUNDS
            limits.check_range(key, lowest, limits.ROUNDS, text("A round's number"), "round_minutes")
            if minutes is not None:
                limits.check_range(minutes, 1, MOST_MINUTES, text("Minutes"), "round_minutes")

    def doubts(self, field_size: int, followed: bool) -> dict[str, Words]:
        """Return a warning for each setting that would not work as it says with so many competitors."""
        return {}

    def members_of(self, draw: Draw) -> Sequence[int]:
        """Return the competitors in a draw, or none if this format could not have such a draw."""
        return draw.seeds

    def misfits(self, draw: Draw, rounds: Sequence[Round]) -> Iterator[tuple[int, Match]]:
        """Yield the meetings that the draw does not allow, each with the index of its round."""
        return iter(())

    def check_draw(self, known: Collection[int], first_round: int, rounds: Sequence[Round]) -> None:
        """Refuse a draw that is unsound, or that the rounds do not follow.

        This is for a stage that selects and has begun. The `rounds` are its own, with one match for each meeting.
        """
        draw = rounds[0].draw or Draw()
        members = self.members_of(draw)
        has_repeats = len(set(members)) < len(members)
        if len(members) < 2 or has_repeats or not all(number in known for number in members):
            why = text("The stage's draw does not list two or more pairs, once each.")
            raise Refusal(why).at(round_name(first_round))
        for index, match in self.misfits(draw, rounds):
            why = text("By the stage's draw, these two pairs cannot meet here.")
            raise Refusal(why).at(table_place(first_round + index, match.table))


def _exact_if_given(points: Given | None) -> Points | None:
    if points is None:
        return None
    return exact(points)


def _match_points_text(match_points: Sequence[Given]) -> Words:
    return joined(map(exact, match_points), " / ")


def units_apart_text(rounds: int) -> Words:
    return text("Up to round {n} of this stage, pairs of one unit are kept apart where possible.", n=rounds)


def rounds_text(rounds: int) -> Words:
    return counted("{n} round", "{n} rounds", rounds)
