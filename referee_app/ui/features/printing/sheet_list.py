"""The preview's side: paper or a phone picture, and the sheets on offer for each, under their headings."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QWidget

from referee_app.language.i18n import Words, text
from referee_app.ui.kit.look import theme
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.widgets.basics import Button
from referee_app.ui.kit.widgets.layouts import box, column, scrolling
from referee_app.ui.kit.widgets.questions import Tabs


class Sheet(NamedTuple):
    """A line of the list. Sheets that have the same `heading` stand together, and a `formal` one goes to Word too."""

    title: Words
    heading: Words = ""
    picture: bool = False
    formal: bool = False


class _Fold(QWidget):
    """A heading, with the sheets that a click on it shows or hides."""

    def __init__(self, heading: Words, buttons: Mapping[str, Button]) -> None:
        super().__init__()
        self.buttons = buttons
        self.heading = Button(heading, lambda: self.unfold(self._sheets.isHidden()), "fold", "down")
        self.heading.setIconSize(QSize(13, 13))
        self._sheets = box(column(*buttons.values(), gap=1, margins=(0, 0, 0, 8)))
        self.setLayout(column(self.heading, self._sheets, gap=1))
        if not heading:
            self.heading.hide()

    def unfold(self, unfolded: bool) -> None:
        self._sheets.setVisible(unfolded)
        if unfolded:
            self.heading.setIcon(theme.icon("down", theme.colours().muted))
        else:
            self.heading.setIcon(theme.icon("folded", theme.colours().muted))


class SheetList(QFrame):
    """It lists the sheets in the order given. `chosen` gives the name of one that is clicked."""

    chosen = Signal(str)

    def __init__(self, sheets: Mapping[str, Sheet]) -> None:
        super().__init__()
        self._sheets = sheets
        self.media = Tabs(text("Paper"), text("Phone picture"))
        self.buttons: dict[str, Button] = {}
        under_heading: dict[str, dict[str, Button]] = {}
        group = QButtonGroup(self)
        for name, sheet in sheets.items():
            button = Button(sheet.title, partial(self.chosen.emit, name), "choice")
            button.setCheckable(True)
            group.addButton(button)
            self.buttons[name] = button
            under_heading.setdefault(tr(sheet.heading), {})[name] = button
        self.folds = [_Fold(heading, buttons) for heading, buttons in under_heading.items()]
        listing = scrolling(column(*self.folds, None, gap=1))
        self.setLayout(column(self.media, (listing, 1), margins=(12, 14, 8, 10)))
        self.setFixedWidth(216)
        self.media.setVisible(self.has_pictures)

    @property
    def has_pictures(self) -> bool:
        return any(sheet.picture for sheet in self._sheets.values())

    def show_medium(self, wanted: str, *, picture: bool) -> str:
        """List only the sheets that suit a picture, or all of them for paper.

        Return the name of the sheet to show, which is the `wanted` one if it is listed, and otherwise the first.
        """
        self.media.show_tab(int(picture))
        listed = [name for name, sheet in self._sheets.items() if sheet.picture or not picture]
        if wanted not in listed:
            wanted = listed[0]
        for name, button in self.buttons.items():
            button.setVisible(name in listed)
        for fold in self.folds:
            fold.setVisible(any(name in listed for name in fold.buttons))
            # Pictures are few enough to be seen all at once.
            fold.unfold(picture or wanted in fold.buttons)
        return wanted
