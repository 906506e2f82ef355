"""What the kinds of Tractor share: a rule set, its presets and its levels."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from referee_app.games.finals import Finals
from referee_app.games.game import Game, Preset
from referee_app.games.tractor.checks import check_rules
from referee_app.games.tractor.finals import LevelFinals
from referee_app.games.tractor.rules import PRESETS, Rules
from referee_app.games.tractor.rules_text import PRESET_NAMES, PRESET_SUMMARIES
from referee_app.language.i18n import text
from referee_app.tournament.measures import Measures


class TractorFamily(Game, frozen=True):
    """Tractor itself, Tractor on card points and finding friends are all played by Tractor's `rules`."""

    MEASURES: ClassVar[Measures] = Measures(
        figure=text("level"),
        figures=text("levels"),
        difference=text("level difference"),
        heading=text("Level"),
        final=text("Final level"),
        finals=text("Final levels"),
        difference_heading=text("Level difference"),
        difference_short=text("Level diff."),
        latest=text("Latest level"),
        total=text("Levels gained"),
        total_help=text("The sum of the steps climbed."),
        on_a_ladder=True,
    )
    FINALS_KEY: ClassVar[str] = "levels"
    HAS_PENALTIES: ClassVar[bool] = True

    rules: Rules = Rules()

    @property
    def table_rules(self) -> Rules:
        """These are the rules as a table plays them. They differ from the stored ones if it seats more than four."""
        return self.rules

    @property
    def heaviest_defeat(self) -> int | None:
        return len(self.rules.ladder)

    def presets(self) -> Mapping[str, Preset]:
        return {
            name: Preset(PRESET_NAMES[name], PRESET_SUMMARIES[name], self.with_rules(rules))
            for name, rules in PRESETS.items()
        }

    def with_rules(self, rules: Rules) -> Self:
        return replace(self, rules=rules)

    @property
    def finals(self) -> Finals:
        return LevelFinals(self.MEASURES, self.sides, self.allows_draws, self.rules.ladder)

    def check(self) -> None:
        check_rules(self.rules)

    def rows_json(self, sheet: Any) -> list[dict[str, object]]:
        return [
            {
                "total": row.total,
                "levels": list(map(self.finals.final, row.after.steps)),
                "next_dealer": row.after.dealer,
            }
            for row in sheet.rows
        ]


def rules_of(game: Game) -> Rules:
    """Return the rules as the table plays them, for code that is only ever given a kind of Tractor."""
    assert isinstance(game, TractorFamily)
    return game.table_rules
