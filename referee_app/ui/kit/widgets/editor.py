"""A form of named settings, each with a widget that can `get` and `put` its value."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from referee_app.language.i18n import Words
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.widgets.basics import Callout, Label, Tone
from referee_app.ui.kit.widgets.fields import Choice, Hundredths, Stepper
from referee_app.values.settings import Setting, Settings


class Control(QWidget):
    """A setting that takes more than one widget."""

    edited = Signal()

    def get(self) -> Any:
        raise NotImplementedError

    def put(self, value: Any) -> None:
        raise NotImplementedError

    def watch(self, *parts: "Input") -> None:
        """Emit `edited` whenever one of these parts is edited."""
        for part in parts:
            if isinstance(part, Stepper):
                part.valueChanged.connect(self.edited)
            elif isinstance(part, Choice):
                part.activated.connect(self.edited)
            else:
                part.edited.connect(self.edited)


Input = Control | Choice | Stepper
_SECTION_GAP = 12


class _Section(NamedTuple):
    """A heading, and the label of each setting below it by the setting's name."""

    heading: Label
    labels: dict[str, Label]


class Editor(Control):
    """A form that is built by calling `section` for each heading, and `add` for each setting below it."""

    def __init__(self, described: Settings) -> None:
        super().__init__()
        self._described = described
        self.settings: dict[str, Input] = {}
        self._sections: list[_Section] = []
        self.remarks: dict[str, Callout] = {}
        self._remark_rows: dict[str, int] = {}
        self._remarked: Collection[str] = ()
        # These are the settings that have an effect, and the few to which the form may be narrowed.
        self._in_use: Collection[str] = described
        self.narrowed_to: Collection[str] | None = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(14)
        self._grid.setVerticalSpacing(7)
        self._grid.setColumnMinimumWidth(0, 190)
        self._grid.setColumnStretch(1, 1)

    def section(self, title: Words) -> None:
        heading = Label(title, "heading")
        if self.settings:
            heading.setContentsMargins(0, _SECTION_GAP, 0, 0)
        self._sections.append(_Section(heading, {}))
        self._grid.addWidget(heading, self._grid.rowCount(), 0, 1, 2)

    def add(self, name: str, own: Control | None = None, *, wide: bool = False) -> None:
        """Add a setting to the last section, with its `own` widget or the usual one for its kind.

        A `wide` setting goes below its label rather than beside it.
        """
        described = self._described[name]
        widget = own or input_for(described)
        widget.setAccessibleName(tr(described.title))
        self.settings[name] = widget
        self.watch(widget)

        label = Label(described.title)
        self._sections[-1].labels[name] = label
        grid_row = self._grid.rowCount()
        self._grid.addWidget(label, grid_row, 0, Qt.AlignmentFlag.AlignTop)
        if wide:
            label.setMinimumHeight(24)
            self._grid.addWidget(widget, grid_row + 1, 0, 1, 2)
        else:
            label.setMinimumHeight(34)
            self._grid.addWidget(widget, grid_row, 1)

        # The next row is kept for a remark. While it is empty, it takes no room.
        self._remark_rows[name] = self._grid.rowCount()
        self._grid.setRowMinimumHeight(self._remark_rows[name], 0)

    def add_across(self, widget: QWidget) -> None:
        """Add a widget that is no setting, in a row of its own."""
        self._grid.addWidget(widget, self._grid.rowCount(), 0, 1, 2)

    def remark(self, remarks: Mapping[str, tuple[Words, Tone]]) -> None:
        """Say something below these settings, and nothing below the others."""
        self._remarked = set(remarks)
        for name in remarks.keys() - self.remarks.keys():
            self.remarks[name] = Callout()
            self._grid.addWidget(self.remarks[name], self._remark_rows[name], 0, 1, 2)
        for name, callout in self.remarks.items():
            words, tone = remarks.get(name, ("", "plain"))
            callout.tell(words, tone)

    def show_only(self, names: Collection[str]) -> None:
        """Hide every other setting, and the heading of any section that is left empty."""
        self._in_use = names
        self._show_settings()

    def narrow_to(self, names: Collection[str] | None) -> None:
        """Show only these of the settings in use and any that has a remark, without headings. None shows them all."""
        self.narrowed_to = names
        self._show_settings()

    def _is_shown(self, name: str) -> bool:
        if name not in self._in_use:
            return False
        return self.narrowed_to is None or name in self.narrowed_to or name in self._remarked

    def _show_settings(self) -> None:
        gap_above = 0
        for heading, labels in self._sections:
            has_heading = self.narrowed_to is None and any(self._is_shown(name) for name in labels)
            heading.setVisible(has_heading)
            heading.setContentsMargins(0, gap_above, 0, 0)
            if has_heading:
                gap_above = _SECTION_GAP
            for name, label in labels.items():
                label.setVisible(self._is_shown(name))
                self.settings[name].setVisible(self._is_shown(name))

    def get(self) -> dict[str, Any]:
        return {name: setting.get() for name, setting in self.settings.items()}

    def put(self, value: object) -> None:
        """Set each setting to the attribute of the same name in `value`, if it has one."""
        blocked = self.blockSignals(True)
        for name, setting in self.settings.items():
            if hasattr(value, name):
                setting.put(getattr(value, name))
        self.blockSignals(blocked)


def input_for(setting: Setting) -> Choice | Stepper:
    if setting.choices:
        return Choice(setting.choices)
    if setting.hundredths:
        return Hundredths(setting.low, setting.high, setting.none)
    return Stepper(setting.low, setting.high, setting.none)
