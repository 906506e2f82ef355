"""The settings of a mixer, and what a notice says of them."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal

from msgspec.structs import replace

from referee_app.formats.stage import CARRY, MOST_DIFFERENCE, Stage
from referee_app.games.game import Game
from referee_app.language.i18n import Words, counted, text, text_in
from referee_app.language.refusal import Refusal
from referee_app.tournament.measures import Measures
from referee_app.tournament.mixing.tables import TableRules, table_sizes
from referee_app.tournament.ranking import Ranking
from referee_app.tournament.records import BYE, Record
from referee_app.tournament.tiebreaks import MIXER_TIEBREAKS, TIEBREAKS, Tiebreak
from referee_app.values import limits
from referee_app.values.points import exact
from referee_app.values.settings import Setting


def table_rules(game: Game) -> TableRules:
    """Return how many players a table of this game should have, and how many it may have."""
    return TableRules(game.seats, tuple(game.table_sizes), partners=game.partnered)


class Mixer(Stage, frozen=True, tag="mixer", kw_only=True):
    """With `advance`, the best so many at each table of the last round go on."""

    TITLE: ClassVar[Words] = text("Changing partners")
    BYE: ClassVar[Record] = BYE
    FOR_PLAYERS: ClassVar[bool] = True

    tiebreaks: tuple[Tiebreak, ...] = MIXER_TIEBREAKS
    planned_rounds: int = 4
    seating: Literal["rotation", "standing"] = "rotation"
    advance: int | None = None
    carry: bool = False
    bye_diff: int = 0

    @property
    def title(self) -> Words:
        if self.advance:
            return text("Heats")
        return self.TITLE

    def title_in(self, game: Game, before: Stage | None) -> Words:
        if before is not None and before.from_each_table and not self.advance:
            return text("Final")
        if not (game.partnered or self.advance):
            return text("Changing tables")
        return self.title

    @property
    def carries(self) -> bool:
        return self.carry

    @property
    def from_each_table(self) -> int | None:
        return self.advance

    @property
    def least_rounds(self) -> int:
        return self.planned_rounds

    def selects(self, earlier: Sequence[Stage]) -> bool:
        return self.size is not None or bool(earlier)

    def fewest_to_play(self, game: Game) -> int:
        return min(game.table_sizes)

    def likely_rounds(self, field_size: int) -> tuple[int, int]:
        return self.planned_rounds, field_size

    def likely_to_go_on(self, field_size: int, game: Game) -> int:
        if self.advance is None:
            return field_size
        return sum(min(size, self.advance) for size in table_sizes(field_size, table_rules(game)))

    def ranking(self, measures: Measures) -> Ranking:
        ranking = replace(super().ranking(measures), bye_diff=self.bye_diff)
        if self.bye_points is not None:
            return ranking
        # Sitting out is nobody's merit, and comes to everybody in turn.
        _, draw, _ = self.match_points
        return replace(ranking, bye_points=exact(draw))

    def offered_tiebreaks(self) -> list[Tiebreak]:
        return [name for name, rule in TIEBREAKS.items() if not rule.needs_one_opponent]

    def offered_settings(self, game: Game) -> dict[str, Setting]:
        shared = super().offered_settings(game)
        seatings = {"rotation": text("In rotation"), "standing": text("By the standings")}
        for_sitting_out = text("{difference} for sitting out", difference=game.measures.difference_heading)
        return {
            "planned_rounds": Setting(text("Number of rounds"), 1, limits.ROUNDS),
            "seating": Setting(text("Players are seated"), choices=seatings),
            "advance": Setting(text("From each table go on"), 1, limits.TABLE_SEATS, text("By the standings")),
            "carry": CARRY,
            **shared,
            "bye_points": shared["bye_points"]._replace(
                title=text("Points for sitting out"), none=text("As for a draw"), rare=False
            ),
            "size": shared["size"]._replace(title=text_in("players", "How many qualify")),
            "unit_pairs": shared["unit_pairs"]._replace(title=text("Players who count for a unit")),
            "bye_diff": Setting(for_sitting_out, 0, MOST_DIFFERENCE, rare=True),
        }

    def idle_settings(self, game: Game, before: Stage | None, after: Stage | None) -> set[str]:
        idle = super().idle_settings(game, before, after)
        if after is None:
            idle.add("advance")
        if not game.partnered:
            # A table of individuals has no side that could forfeit.
            idle |= {"forfeit_points", "forfeit_diff"}
        return idle

    def check(self, game: Game, before: Stage | None, after: Stage | None) -> None:
        super().check(game, before, after)
        for name in self.tiebreaks:
            if name not in self.offered_tiebreaks():
                title = TIEBREAKS[name].describe(game.measures).title
                why = text("“{tiebreak}” needs one opponent in each round, so it cannot rank players.", tiebreak=title)
                raise Refusal(why, "tiebreaks")

    def notice(self, field_size: int, followed: bool) -> Iterator[Words]:
        yield counted(
            "Everybody plays for themselves, in {n} round.",
            "Everybody plays for themselves, in {n} rounds.",
            self.planned_rounds,
        )
        if self.planned_rounds == 1:
            return
        if self.seating == "rotation":
            yield text("The seats change in every round, so that players meet as many others as they can.")
        else:
            yield text("In each round, the first in the standings share table 1, and so on down.")

    def pairing_help(self) -> list[Words]:
        if self.seating == "rotation":
            tables = text(
                "The seats repeat as few partners as possible, and then as few meetings of any kind. "
                "Results make no difference, so the whole schedule can be printed beforehand."
            )
        else:
            tables = text(
                "The first in the standings share table 1, and so on down. With partners, first and fourth play "
                "second and third, unless another way repeats fewer partners."
            )
        return [
            tables,
            text("Those who are left over sit out. They are the ones who have sat out or missed the fewest rounds."),
            text("People may arrive and leave between rounds, and the rounds still to come adapt."),
        ]
