"""Choosing the format of a new event, each with its rounds and likely duration."""

from functools import partial
from math import ceil
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QWidget

from referee_app.formats.forecast import USUAL_FIELD, length_text, likely_length
from referee_app.formats.known import every_setting, formats_for
from referee_app.formats.neighbours import settings_in_use
from referee_app.formats.stage import Stage, rounds_text
from referee_app.games.game import Game
from referee_app.language.i18n import Words, text
from referee_app.ui.features.start.occasions import Occasion
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.look.painting import text_width
from referee_app.ui.kit.widgets.basics import LineLabel, Tile, labelled
from referee_app.ui.kit.widgets.editor import input_for
from referee_app.ui.kit.widgets.fields import Choice, Stepper
from referee_app.ui.kit.widgets.layouts import box, column, row
from referee_app.ui.kit.widgets.room import tightening
from referee_app.values import limits

_USUAL_FIELD_WIDTH = 150
_LEAST_STEPPER_WIDTH = 96
_FRAME_AND_ARROWS = 48


def _captioned(title: Words, field: Choice | Stepper) -> QWidget:
    """Put a field below its caption. In a full row it gives up room, but none that either needs for its words."""
    least = text_width(tr(title), 12) + 4
    if isinstance(field, Stepper):
        least = max(least, _LEAST_STEPPER_WIDTH, text_width(field.specialValueText()) + _FRAME_AND_ARROWS)
    else:
        least = max(least, *(text_width(field.itemText(index)) + _FRAME_AND_ARROWS for index in range(field.count())))
    field.setMinimumWidth(ceil(least))
    field_box = box(labelled(title, field))
    field_box.setMaximumWidth(max(_USUAL_FIELD_WIDTH, ceil(least)))
    return field_box


class FormatPicker(QWidget):
    """The formats of one kind of occasion. A setting follows the number of pairs until the referee sets it."""

    def __init__(self, occasion: Occasion, game: Game) -> None:
        super().__init__()
        self._occasion = occasion
        self._shapes = occasion.shapes
        self._game = game
        # These are the settings that the referee has set by hand.
        self._set_by_hand: dict[str, object] = {}
        self.lengths = {name: LineLabel(role="caption") for name in self._shapes}
        tiles = self._make_tiles()
        fields = self._make_fields()
        self.setLayout(tightening(column(tiles, fields, gap=10)))
        self._update()

    def _make_tiles(self) -> QHBoxLayout:
        self._group = QButtonGroup(self)
        tiles = row(gap=10)
        for index, (name, shape) in enumerate(self._shapes.items()):
            tile = Tile(shape.title, self.lengths[name], role="")
            tile.setCheckable(True)
            tile.setChecked(index == 0)
            self._group.addButton(tile, index)
            tiles.addWidget(tile, 1)
        self._group.idToggled.connect(self._update)
        return tiles

    def _make_fields(self) -> QHBoxLayout:
        self.pairs = Stepper(2, limits.PAIRS)
        self.pairs.put(USUAL_FIELD)
        self.pairs.valueChanged.connect(self._update)
        described = every_setting(self._game, formats_for(self._occasion.competing))
        self.settings = {name: input_for(described[name]) for name in self._occasion.settings}
        self._boxes = {}
        for name, setting in self.settings.items():
            self._boxes[name] = _captioned(described[name].title, setting)
            if isinstance(setting, Choice):
                setting.activated.connect(partial(self._edited, name))
            else:
                setting.valueChanged.connect(partial(self._edited, name))
        self.seats = Stepper(1, limits.TABLE_SEATS)
        self._seats_box = _captioned(text("Players at a table"), self.seats)
        self._seats_box.hide()
        boxes = [_captioned(self._occasion.expected, self.pairs), self._seats_box, *self._boxes.values()]
        return row(*((field_box, 100) for field_box in boxes), None, gap=10)

    def follow_game(self, game: Game) -> None:
        """Ask for the size of a table, if this game leaves that open."""
        self._game = game
        self._seats_box.setVisible(bool(game.SEATS))
        with QSignalBlocker(self.seats):
            self.seats.setRange(min(game.SEATS, default=game.seats), max(game.SEATS, default=game.seats))
            self.seats.put(game.seats)
        self._update()

    def with_table_size(self, game: Game) -> Game:
        """Return the game with as many seats as were asked for."""
        return game.with_seats(self.seats.get() or game.seats)

    def _stages(self, shape_name: str) -> tuple[Stage, ...]:
        """Return a shape's stages for the expected field, with whatever the referee has set by hand."""
        usual_stages = self._shapes[shape_name].stages(self.pairs.value())
        by_hand = dict(self._set_by_hand)
        if not usual_stages[0].from_each_group:
            # One group is a plain round robin, which is a format of its own.
            by_hand.pop("groups", None)
        stages = list(usual_stages)
        # The settings are taken in the form's order, because one such as best of three brings the next into use.
        for name in self._occasion.settings:
            for index, stage in enumerate(stages):
                if name in by_hand and name in self._asked_of(tuple(stages), index):
                    stages[index] = replace(stage, **{name: by_hand[name]})
        return tuple(stages)

    def _asked_of(self, stages: tuple[Stage, ...], index: int) -> set[str]:
        """Return the names of the settings that the form's fields give to one stage."""
        asked = set(settings_in_use(stages, index, self._game, self._occasion.competing))
        if index > 0:
            # The number of rounds is that of the heats, and leaves their final as it is.
            asked.discard("planned_rounds")
        return asked

    @property
    def _chosen_shape(self) -> str:
        return list(self._shapes)[self._group.checkedId()]

    @property
    def stages(self) -> tuple[Stage, ...]:
        # Reading a field takes up what is still being typed in it.
        for setting in (self.pairs, *self.settings.values()):
            setting.get()
        return self._stages(self._chosen_shape)

    @property
    def expected(self) -> int | None:
        """The number of pairs that are expected, or None if the field is left as it came."""
        if self.pairs.value() == USUAL_FIELD:
            return None
        return self.pairs.value()

    def _edited(self, name: str, _: int) -> None:
        self._set_by_hand[name] = self.settings[name].get()
        self._update()

    def _update(self) -> None:
        for shape_name, line in self.lengths.items():
            line.say(self._length_of(self._stages(shape_name)))
        values = self._values_in_use()
        has_groups = bool(self._shapes[self._chosen_shape].stages(USUAL_FIELD)[0].from_each_group)
        for name, setting in self.settings.items():
            asked = name in values and (name != "groups" or has_groups)
            self._boxes[name].setVisible(asked)
            if name in values:
                with QSignalBlocker(setting):
                    setting.put(values[name])

    def _length_of(self, stages: tuple[Stage, ...]) -> Words:
        expected = self.pairs.value()
        if self._occasion.at_one_sitting:
            return length_text(stages, expected, self._game)
        rounds, _ = likely_length(stages, expected, self._game)
        return rounds_text(rounds)

    def _values_in_use(self) -> dict[str, Any]:
        """Return the chosen shape's settings by name. Where two stages have the same one, the later stage's counts."""
        stages = self._stages(self._chosen_shape)
        values = {}
        for index, stage in enumerate(stages):
            for name in self._asked_of(stages, index):
                values[name] = getattr(stage, name)
        return values
