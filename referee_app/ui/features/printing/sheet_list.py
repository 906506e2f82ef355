"""The preview's side: paper or a phone picture, and the sheets on offer for each."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QWidget

from referee_app.language.i18n import Words, text
from referee_app.ui.kit.widgets.basics import Button
from referee_app.ui.kit.widgets.layouts import column, rule, scrolling
from referee_app.ui.kit.widgets.questions import Tabs

_AS_PICTURE = (
    "league",
    "to_play",
    "pairings",
    "by_pair",
    "results",
    "standings",
    "pair_standings",
    "bracket",
    "schedule",
    "places",
    "units",
    "notice",
    "season_totals",
)
# A line is drawn above each of these sheets, unless it is the first.
_GROUPS_BEGIN = ("standings", "booklet", "pairs")


class SheetList(QFrame):
    """`chosen` gives the name of a sheet that is clicked."""

    chosen = Signal(str)

    def __init__(self, titles: Mapping[str, Words]) -> None:
        super().__init__()
        self.media = Tabs(text("Paper"), text("Phone picture"))
        self.buttons: dict[str, Button] = {}
        self._lines_above: dict[str, QWidget] = {}
        group = QButtonGroup(self)
        listing = column(gap=1)
        for name, title in titles.items():
            if name in _GROUPS_BEGIN and self.buttons:
                self._lines_above[name] = rule()
                listing.addLayout(column(self._lines_above[name], margins=(0, 4, 0, 4)))
            button = Button(title, partial(self.chosen.emit, name), "choice")
            button.setCheckable(True)
            group.addButton(button)
            listing.addWidget(button)
            self.buttons[name] = button
        listing.addStretch()
        self.setLayout(column(self.media, (scrolling(listing), 1), margins=(12, 14, 8, 10)))
        self.setFixedWidth(216)
        self.media.setVisible(self.has_pictures)

    @property
    def has_pictures(self) -> bool:
        return any(name in _AS_PICTURE for name in self.buttons)

    def show_medium(self, *, picture: bool) -> list[str]:
        """List only the sheets that suit a picture, or all of them for paper, and return their names."""
        self.media.show_tab(int(picture))
        shown = [name for name in self.buttons if name in _AS_PICTURE or not picture]
        for name, button in self.buttons.items():
            button.setVisible(name in shown)
        for name, line in self._lines_above.items():
            line.setVisible(name in shown)
        return shown
