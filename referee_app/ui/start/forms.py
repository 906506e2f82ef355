"""The one-page forms that start an event or a single match. Enter accepts the defaults."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QFileDialog, QFrame, QGridLayout, QWidget

from referee_app.desk.entrants import tidy
from referee_app.desk.opening import ENDING, create_event, home_for
from referee_app.desk.setup import new_event, single_match
from referee_app.event.checks import DETAIL_NAMES
from referee_app.files import unused_path
from referee_app.i18n import Words, text
from referee_app.limits import check_text
from referee_app.paths import events_folder
from referee_app.refusal import Refusal
from referee_app.scoring.rules import PRESETS, Rules
from referee_app.scoring.rules_text import PRESET_NAMES, PRESET_SUMMARIES
from referee_app.scoring.seats import SIDE_NAMES, SIDES
from referee_app.ui.language import tr
from referee_app.ui.start.format_picker import FormatPicker
from referee_app.ui.widgets.basics import (
    Button,
    Callout,
    Label,
    Line,
    Part,
    Tile,
    box,
    column,
    labelled,
    row,
    rule,
    scrolling,
    shortcut,
    styled,
)
from referee_app.ui.widgets.fields import ENTER, Field, point_at

if TYPE_CHECKING:
    from referee_app.ui.window import MainWindow


class PresetPicker(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._group = QButtonGroup(self)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(10)
        for index, name in enumerate(PRESETS):
            tile = Tile(PRESET_NAMES[name], Line(PRESET_SUMMARIES[name], "caption"))
            tile.setCheckable(True)
            tile.setChecked(index == 0)
            self._group.addButton(tile, index)
            grid.addWidget(tile, index // 2, index % 2)

    @property
    def rules(self) -> Rules:
        return list(PRESETS.values())[self._group.checkedId()]


class _Form(QFrame):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__()
        styled(self, "screen")
        self._window = window
        self.fields: dict[str, Field] = {}
        self.presets = PresetPicker()
        self.problem = Callout()
        shortcut(self, ["Esc"], window.show_start)
        shortcut(self, ["Ctrl+Return", "Ctrl+Enter"], self.submit)

    def _lay_out(self, title: Words, confirm: Words, above: list[Part], below: list[Part], aside: Part = None) -> None:
        rules = row(
            Label(text("Rules"), "heading"),
            Label(text("Every detail can be changed later, under Rules."), "muted"),
            None,
            gap=12,
        )
        buttons = row(aside, 16, Button(text("Back"), self._window.show_start), Button(confirm, self.submit, "primary"))
        parts = [
            Label(title, "title"),
            *above,
            2,
            rules,
            self.presets,
            *below,
            self.problem,
            2,
            rule(),
            2,
            buttons,
        ]
        card = box(column(*parts, gap=9, margins=(30, 20, 30, 18)), "card")
        card.setFixedWidth(1020)
        self.setLayout(column(scrolling(column(None, row(None, card, None), None, margins=10))))
        self.setFocusProxy(next(iter(self.fields.values())))

    def _on_key(self, key: str) -> bool:
        if key == ENTER:
            self.submit()
        return key == ENTER

    def submit(self) -> None:
        try:
            path = self._create()
        except Refusal as refusal:
            self.problem.tell(refusal.why, "bad")
            point_at(self.fields, refusal)
        else:
            self._window.open_path(path)

    def _create(self) -> Path:
        raise NotImplementedError


class NewEventForm(_Form):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._folder: Path | None = None
        self._default_name = tr(text("Tractor tournament {date}", date=date.today().isoformat()))
        self.fields = {name: Field(hint=text("optional"), on_key=self._on_key) for name in DETAIL_NAMES}
        self.fields["name"].setPlaceholderText(self._default_name)
        self.fields["date"].setText(date.today().isoformat())
        details = {name: labelled(DETAIL_NAMES[name], field) for name, field in self.fields.items()}

        self.formats = FormatPicker()
        self._path = Line(role="caption", cut=Qt.TextElideMode.ElideMiddle)
        self._lay_out(
            text("New event"),
            text("Create event"),
            [
                row((details.pop("name"), 5), *((field, 2) for field in details.values()), gap=10),
            ],
            [2, Label(text("Format"), "heading"), self.formats],
            (
                row(self._path, Button(text("Change folder…"), self._choose_folder, "quiet", "folder"), None),
                1,
            ),
        )
        self.fields["name"].textChanged.connect(self._update)
        self._update()

    @property
    def _name(self) -> str:
        return tidy(self.fields["name"].text()) or self._default_name

    def _update(self) -> None:
        self._path.say(text("Saved as {path}", path=unused_path(self._folder or events_folder(), self._name, ENDING)))

    def _choose_folder(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(
            self, tr(text("Where to keep the event")), str(self._folder or events_folder())
        ):
            self._folder = Path(chosen)
            self._update()

    def _create(self) -> Path:
        details = {name: tidy(field.text()) for name, field in self.fields.items()} | {"name": self._name}
        path = unused_path(self._folder, self._name, ENDING) if self._folder else home_for(self._name)
        create_event(path, new_event(self.presets.rules, *self.formats.stages, **details))
        return path


class NewMatchForm(_Form):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.fields = {side: Field(hint=text("optional"), on_key=self._on_key) for side in SIDES}
        names = row(*((labelled(SIDE_NAMES[side], self.fields[side]), 1) for side in SIDES), gap=12)
        self._lay_out(text("Score one match"), text("Start scoring"), [names], [])

    def _on_key(self, key: str) -> bool:
        if key == ENTER and self.fields["ns"].hasFocus():
            self.fields["ew"].setFocus()
            return True
        return super()._on_key(key)

    def _create(self) -> Path:
        ns, ew = (tidy(self.fields[side].text()) or tr(SIDE_NAMES[side]) for side in SIDES)
        check_text(ns, SIDE_NAMES["ns"], "ns")
        check_text(ew, SIDE_NAMES["ew"], "ew")
        path = home_for(f"{date.today()} {tr(text('{ns} v {ew}', ns=ns, ew=ew))}")
        create_event(path, single_match(self.presets.rules, ns, ew))
        return path
