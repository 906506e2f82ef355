"""The settings of a Swiss, and what a notice says of them."""

from collections.abc import Collection, Iterator, Sequence
from typing import ClassVar, Literal

from msgspec.structs import replace

from referee_app.formats.groups.settings import GROUP_SETTINGS, GroupStage
from referee_app.formats.stage import CARRY, MOST_DIFFERENCE, UNIT_ROUNDS, units_apart_text
from referee_app.games.game import Game
from referee_app.language.i18n import Words, counted, text
from referee_app.language.refusal import Refusal
from referee_app.play.rounds import Round
from referee_app.play.where import round_name
from referee_app.tournament.measures import Measures
from referee_app.tournament.ranking import Ranking
from referee_app.tournament.records import BYE, Record
from referee_app.values import limits
from referee_app.values.settings import Setting

_WITHIN_GROUPS = text("Each group is paired and ranked by itself, and has its own bye.")


class Swiss(GroupStage, frozen=True, tag="swiss", kw_only=True):
    TITLE: ClassVar[Words] = text("Swiss")
    BYE: ClassVar[Record] = BYE

    planned_rounds: int = 4
    bye_diff: int = 0
    rematches: Literal["avoid", "allow"] = "avoid"
    unit_rounds: int = 0
    carry: bool = False

    @property
    def title(self) -> Words:
        if self.groups > 1:
            return text("Swiss in groups")
        return self.TITLE

    @property
    def carries(self) -> bool:
        return self.carry

    @property
    def least_rounds(self) -> int:
        return self.planned_rounds

    def likely_rounds(self, field_size: int) -> tuple[int, int]:
        return self.planned_rounds, self.passed_on(field_size)

    def ranking(self, measures: Measures) -> Ranking:
        return replace(super().ranking(measures), bye_diff=self.bye_diff)

    def offered_settings(self, game: Game) -> dict[str, Setting]:
        return {
            "planned_rounds": Setting(text("Number of rounds"), 1, limits.ROUNDS),
            **GROUP_SETTINGS,
            "groups": GROUP_SETTINGS["groups"]._replace(rare=True),
            "carry": CARRY,
            "rematches": Setting(text("Rematches"), choices={"avoid": text("Avoided"), "allow": text("Allowed")}),
            "unit_rounds": UNIT_ROUNDS,
            **super().offered_settings(game),
            "bye_diff": Setting(
                text("{difference} for a bye", difference=game.measures.difference_heading), 0, MOST_DIFFERENCE
            ),
        }

    def check_draw(self, known: Collection[int], first_round: int, rounds: Sequence[Round]) -> None:
        super().check_draw(known, first_round, rounds)
        draw = rounds[0].draw
        if not (draw and self.draws_groups):
            return
        members = set(self.members_of(draw))
        for number, played in enumerate(rounds, first_round):
            for bye in played.byes:
                if bye not in members:
                    why = text("Number {number} has a bye, but is in none of the stage's groups.", number=bye)
                    raise Refusal(why).at(round_name(number))

    def notice(self, field_size: int, followed: bool) -> Iterator[Words]:
        if self.group_count(field_size) > 1:
            yield self.groups_notice(field_size)
            yield _WITHIN_GROUPS
        yield counted(
            "{n} round is played, paired by lot or seed.",
            "{n} rounds are played. In each, first in the standings meets second, third meets fourth, and so on.",
            self.planned_rounds,
        )
        if self.rematches == "avoid":
            yield text("Rematches are avoided.")
        else:
            yield text("Two pairs may meet again.")
        if self.unit_rounds:
            yield units_apart_text(self.unit_rounds)

    def pairing_help(self) -> list[Words]:
        order = text(
            "Pairs are put in standings order (in round 1, by lot). First meets second, third meets fourth, and so on, "
            "the upper pair sitting North-South."
        )
        rematches = text("Two pairs may meet again.")
        if self.rematches == "avoid":
            rematches = text(
                "To avoid a rematch, the nearest opponent that works is taken instead. The draft says why."
            )
        units: Words = text("Pairs of one unit may meet. To keep them apart, set “Rounds with units kept apart”.")
        if self.unit_rounds:
            units = units_apart_text(self.unit_rounds)
        bye = text("With an odd number, the lowest-ranked pair with the fewest byes sits out and gets a win's points.")
        if self.groups > 1:
            return [self.filling_help(), _WITHIN_GROUPS, order, rematches, units, bye]
        return [order, rematches, units, bye]
