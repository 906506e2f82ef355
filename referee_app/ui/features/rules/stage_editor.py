"""One stage's settings."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QGridLayout

from referee_app.formats.known import every_setting
from referee_app.formats.stage import MOST_MATCH_POINTS, Stage
from referee_app.games.game import Game
from referee_app.language.i18n import text
from referee_app.play.clock import MOST_MINUTES
from referee_app.ui.features.rules.tiebreak_list import TiebreakList
from referee_app.ui.kit.widgets.basics import Button, Label, LineLabel, labelled
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.editor import Control, Editor
from referee_app.ui.kit.widgets.fields import Hundredths, Stepper
from referee_app.ui.kit.widgets.layouts import row
from referee_app.ui.kit.widgets.roles import named
from referee_app.values.points import Given

_WHO_PLAYS = ("size", "carry", "crossing", "groups", "fill", "advance")
_RANKING = (
    "team_score",
    "match_points",
    "level_points",
    "level_points_on",
    "level_cap",
    "forfeit_points",
    "bye_points",
    "tiebreaks",
    "absence",
    "absent_points",
    "bye_diff",
    "forfeit_diff",
    "leavers",
    "prizes",
    "unit_pairs",
)
_PAIRING = ("rematches", "unit_rounds")
_ACROSS = 3


class _MatchPoints(Control):
    def __init__(self) -> None:
        super().__init__()
        self.steppers = []
        for result in (text("Win"), text("A draw"), text("Loss")):
            self.steppers.append(named(Hundredths(-MOST_MATCH_POINTS, MOST_MATCH_POINTS), result))
        self.watch(*self.steppers)
        self.setLayout(row(*((stepper, 1) for stepper in self.steppers)))

    def get(self) -> tuple[Given, ...]:
        return tuple(stepper.get() for stepper in self.steppers)

    def put(self, value: tuple[Given, Given, Given]) -> None:
        for stepper, points in zip(self.steppers, value, strict=True):
            stepper.put(points)


class _RoundMinutes(Control):
    """The rounds whose time differs from the stage's usual. The editor sets `stage` and `pairs` before `put`."""

    stage: Stage
    pairs: int

    def __init__(self) -> None:
        super().__init__()
        self._minutes: dict[int, int | None] = {}
        self._words = LineLabel(role="muted")
        self.setLayout(row((self._words, 1), Button(text("Set each round…"), self._ask)))

    def get(self) -> dict[int, int | None]:
        return self._minutes

    def put(self, value: Any) -> None:
        self._minutes = value
        self._words.say(self.stage.minutes_text(value))

    def _ask(self) -> None:
        stage = self.stage
        grid = QGridLayout()
        dialog = Dialog(self, text("Minutes for each round"), text("OK"), width=560)
        likely_rounds = [key for key, _ in stage.round_names(self.pairs)]
        steppers = {}
        for index, key in enumerate(sorted({*likely_rounds, *self._minutes})):
            stepper = Stepper(1, MOST_MINUTES, text("No limit"))
            stepper.put(stage.minutes_in(key, self.pairs))
            steppers[key] = stepper
            grid_row, grid_column = divmod(index, _ACROSS)
            grid.addLayout(labelled(stage.round_named(key), stepper), grid_row, grid_column)
        dialog.add(grid, Label(text("Type 0 for a round without a clock."), "muted"))
        if dialog.run():
            given = {key: stepper.get() for key, stepper in steppers.items()}
            self.put({key: given[key] for key in given if given[key] != stage.usual_minutes(key, self.pairs)})
            self.edited.emit()


class StageEditor(Editor):
    """The editor has the settings of all these formats, of which the builder shows those in use."""

    def __init__(self, game: Game, formats: Sequence[type[Stage]]) -> None:
        settings = every_setting(game, formats)
        super().__init__(settings)
        self._minutes = _RoundMinutes()
        controls = {
            "match_points": _MatchPoints(),
            "tiebreaks": TiebreakList(game.measures, formats[0]().offered_tiebreaks()),
            "round_minutes": self._minutes,
        }
        # A setting that is not named above goes under "Rounds and matches".
        the_rest = [name for name in settings if name not in (*_WHO_PLAYS, *_RANKING, *_PAIRING)]
        sections = [
            (text("Who plays"), _WHO_PLAYS),
            (text("Rounds and matches"), the_rest),
            (text("Ranking"), _RANKING),
            (text("Pairing"), _PAIRING),
        ]
        for title, names in sections:
            offered = [name for name in names if name in settings]
            if offered:
                self.section(title)
            for name in offered:
                self.add(name, controls.get(name), wide=name == "tiebreaks")

    def show_stage(self, stage: Stage, pairs: int) -> None:
        self._minutes.stage = stage
        self._minutes.pairs = pairs
        self.put(stage)
