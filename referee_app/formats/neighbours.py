"""What follows for a stage from its place among the others: its title, and which of its settings have an effect."""

from collections.abc import Sequence

from referee_app.formats.stage import Stage
from referee_app.games.game import Game
from referee_app.language.i18n import Words
from referee_app.play.competing import Competing
from referee_app.values.settings import Settings


def neighbours(stages: Sequence[Stage], index: int) -> tuple[Stage | None, Stage | None]:
    """Return the stage before that one and the stage after it, with None where there is none."""
    before = after = None
    if index > 0:
        before = stages[index - 1]
    if index + 1 < len(stages):
        after = stages[index + 1]
    return before, after


def titles_of(stages: Sequence[Stage], game: Game) -> list[Words]:
    return [stage.title_in(game, neighbours(stages, index)[0]) for index, stage in enumerate(stages)]


def settings_in_use(
    stages: Sequence[Stage], index: int, game: Game, competing: Competing, *, rare: bool = False
) -> Settings:
    """Return the settings that have an effect in one stage.

    A rare setting that has its usual value is left out, unless `rare` asks for it.
    """
    stage = stages[index]
    usual = type(stage)()
    idle = stage.idle_settings(game, *neighbours(stages, index))
    if competing.AT_SEVERAL_TABLES:
        idle |= {"unit_pairs", "equal_levels"}
        # A forfeited table counts in its team's meeting, in any format.
        idle -= {"absence", "forfeit_diff"}
    else:
        idle.add("team_score")
    in_use = {}
    for name, setting in stage.offered_settings(game).items():
        if name in idle:
            continue
        if rare or not setting.rare or getattr(stage, name) != getattr(usual, name):
            in_use[name] = setting
    return in_use
