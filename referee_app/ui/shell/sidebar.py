"""The links to an open event's pages, down the left of the window."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QButtonGroup, QFrame

from referee_app.language.i18n import text
from referee_app.ui.kit.look.language import tooltip
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.phone_link import phones_of
from referee_app.ui.kit.shell import APP_NAME, Shell, side_buttons
from referee_app.ui.kit.widgets.basics import Button, Label, picture_label, shortcut
from referee_app.ui.kit.widgets.layouts import box, column, row
from referee_app.ui.kit.widgets.roles import styled
from referee_app.ui.kit.widgets.room import tightening, when_low, when_narrow
from referee_app.ui.shell.pages import PageKind
from referee_app.ui.shell.switcher import Switcher

# Most events have no teams or phones, and the finish comes late, so those pages' keys come after the others'.
_RARE_PAGES = ("teams", "phones", "finish")
_DIGIT_KEYS = "1234567890"


class Sidebar(QFrame):
    def __init__(self, window: Shell, opened: OpenEvent, pages: Mapping[str, PageKind]) -> None:
        super().__init__()
        styled(self, "felt")
        self._opened = opened
        self._phones = phones_of(opened)
        self._group = QButtonGroup(self)
        self.links = {name: self._link(name, kind) for name, kind in pages.items()}
        self._keys: list[QShortcut] = []
        self._keyed_pages: list[str] = []
        self._give_keys()
        self.switcher = Switcher(opened)

        name = Label(APP_NAME, wrap=True)
        brand = box(row(picture_label("app", size=28), (name, 1), gap=9, margins=(7, 0, 0, 16)))
        leave = Button(text("Start screen"), window.show_start, "nav", "back")
        parts = [brand, self.switcher, *self.links.values(), None, *side_buttons(window), leave]
        self.setLayout(tightening(column(*parts, gap=2, margins=(10, 14, 10, 12))))
        when_narrow(self.setFixedWidth, 160, 140)
        for shortage in (when_narrow, when_low):
            shortage.follow(brand, lambda _: brand.setHidden(when_narrow.short or when_low.short))

        self.switcher.follow()
        self._phones.changed.connect(self._offer_phones)

    def _link(self, name: str, kind: PageKind) -> Button:
        link = Button(kind.title, partial(self._opened.go, name), "nav", name)
        link.setCheckable(True)
        self._group.addButton(link)
        return link

    def _give_keys(self) -> None:
        """Give the pages their keys. The second goes to the page on which results are being entered."""
        snapshot = self._opened.snapshot
        keyless = "league"
        if snapshot.event.stages[snapshot.stage_index].is_league:
            keyless = "rounds"
        names = [name for name in self.links if name != keyless and name not in _RARE_PAGES]
        names += [name for name in _RARE_PAGES if name in self.links]
        if names == self._keyed_pages:
            return
        self._keyed_pages = names
        for key in self._keys:
            key.setEnabled(False)
            key.deleteLater()
        self._keys = []
        for link in self.links.values():
            link.setToolTip("")
        for name, digit in zip(names, _DIGIT_KEYS, strict=False):
            link = self.links[name]
            link.setToolTip(tooltip(f"Ctrl+{digit}"))
            self._keys.append(shortcut(link, [f"Ctrl+{digit}"], link.click))

    def refresh(self) -> None:
        """Hide the links to pages for which the event has no use at present."""
        snapshot = self._opened.snapshot
        if not snapshot.event.is_tournament:
            return
        self._give_keys()
        self.links["league"].setVisible(snapshot.has_league)
        rounds = self.links["rounds"]
        rounds.setVisible(snapshot.meets_in_a_hall or snapshot.draft is not None or rounds.isChecked())
        bracket = self.links["bracket"]
        bracket.setVisible(bool(snapshot.drawn_stages))
        if snapshot.scheduled_stages:
            bracket.say(text("Schedule"))
        else:
            bracket.say(text("Bracket"))
        self.links["finish"].setVisible(snapshot.over)
        self.links["teams"].setVisible(snapshot.event.will_compete.AT_SEVERAL_TABLES)
        self._offer_phones()

    def _offer_phones(self) -> None:
        link = self.links.get("phones")
        if link is not None:
            link.setVisible(self._phones.on or link.isChecked())
