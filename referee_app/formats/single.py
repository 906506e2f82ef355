"""One table and one match: two pairs, or individuals who each score for themselves."""

from typing import ClassVar

from referee_app.formats.roles.pairing import StagePairing
from referee_app.formats.roles.ranking import StageRanking
from referee_app.formats.stage import Stage
from referee_app.language.i18n import Words, text
from referee_app.tournament.standings import Standing


class Single(Stage, frozen=True, tag="single", kw_only=True):
    TITLE: ClassVar[Words] = text("Score one match")
    IS_TOURNAMENT: ClassVar[bool] = False

    @classmethod
    def system(cls) -> str:
        """The public JSON has always called a lone table a Swiss."""
        return "swiss"


class SinglePairing(StagePairing):
    """The one round is made with the event, so there is never a next one to pair."""

    def count_rounds(self) -> int:
        return 1


class SingleRanking(StageRanking):
    """Pairs rank as in any stage. Individuals rank by their totals, and count for no unit."""

    def _ranked(self, round_count: int) -> list[Standing]:
        if self.field.game.partnered or round_count == 0:
            return super()._ranked(round_count)
        (scored,) = self.stage.rounds[0].tables.values()
        totals = scored.figures
        rows = []
        for number, total in zip(scored.match.entrants, totals, strict=True):
            ahead = [other for other in totals if other > total]
            rows.append(Standing(number, (), total, 0, rank=len(ahead) + 1))
        return sorted(rows, key=lambda row: row.rank)

    def for_units(self) -> list[Standing]:
        if self.field.game.partnered:
            return super().for_units()
        return []
