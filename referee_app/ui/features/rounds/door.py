"""The two questions of a club night's door: who has arrived, and who leaves."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from referee_app.desk.change import Way
from referee_app.desk.people.comings_and_goings import (
    ways_for_newcomer,
    ways_to_arrive,
    ways_to_leave,
    who_may_arrive,
    who_may_leave,
)
from referee_app.desk.running.seating import new_seating_warnings
from referee_app.event.names import entrant_name
from referee_app.event.people import people_entered
from referee_app.language.i18n import Words, joined, sentences, text
from referee_app.language.refusal import Refusal
from referee_app.language.spelling import plain
from referee_app.ui.kit.club.member_field import MemberField
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, Callout, Tile, labelled, shortcut
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.fields import Choice
from referee_app.ui.kit.widgets.layouts import column, row, tab_in_reading_order
from referee_app.ui.kit.widgets.way_picker import WayPicker


class DoorButtons(QWidget):
    """The buttons that ask the two questions. `afterwards` is called when either has been answered."""

    def __init__(self, opened: OpenEvent, afterwards: Callable[[], object]) -> None:
        super().__init__()
        self._opened = opened
        self._afterwards = afterwards
        arrives = Button(text("Arrival…"), lambda: self._ask(ArrivalDialog))
        leaves = Button(text("Departure…"), lambda: self._ask(LeavingDialog))
        self.setLayout(row((arrives, 1), (leaves, 1), gap=6))

    def _ask(self, question: Callable[[QWidget, OpenEvent], Dialog]) -> None:
        if question(self, self._opened).run():
            self._afterwards()


class _DoorDialog(Dialog):
    """Below who is meant, it offers the ways to go on, and shows what the chosen one does to the seats."""

    def __init__(self, parent: QWidget, opened: OpenEvent, title: Words) -> None:
        super().__init__(parent, title, text("OK"), width=620)
        self.opened = opened
        self._picker: WayPicker | None = None
        self._picker_slot = column()
        self._plan = Callout()
        self.attempt = self._store

    def ways(self) -> list[Way]:
        """Return the ways for whoever is meant, or refuse if the fields do not name anybody who has one."""
        raise NotImplementedError

    def choice_of(self, numbers: Sequence[int], nobody: Words) -> Choice:
        """Make a list of these players, in which typing a number finds its player."""
        options: dict[Any, Words] = {None: nobody}
        for number in sorted(numbers):
            options[number] = joined([number, entrant_name(self.opened.snapshot, number)])
        choice = Choice(options)
        choice.currentIndexChanged.connect(self.offer_ways)
        return choice

    def add_ways(self) -> None:
        self.add(self._picker_slot, self._plan, None)
        self.offer_ways()

    def offer_ways(self) -> None:
        self.problem.tell("")
        self._plan.tell("")
        if self._picker:
            self._picker.hide()
            self._picker.deleteLater()
            self._picker = None
        try:
            ways = self.ways()
        except Refusal:
            # The referee may not have finished typing. Confirming gives the reason.
            return
        self._picker = WayPicker(ways)
        self._picker.changed.connect(self._explain)
        for tile in self._picker.findChildren(Tile):
            # Enter would otherwise only press the tile that is chosen already.
            shortcut(tile, ["Return", "Enter"], partial(self._accept_with, tile), focused=True)
        self._picker_slot.addWidget(self._picker)
        self._picker.show()
        tab_in_reading_order(self)
        self._explain()

    def _accept_with(self, tile: Tile) -> None:
        tile.setChecked(True)
        self.accept()

    def _explain(self) -> None:
        assert self._picker is not None
        change = self._picker.chosen.change
        if change.round is None:
            self._plan.tell("")
            return
        warnings = new_seating_warnings(change, change.round)
        if warnings:
            self._plan.tell(joined([change.now, sentences(warnings)]), "warn")
        else:
            self._plan.tell(joined([change.now]), "good")

    def _store(self) -> bool:
        if self._picker is None:
            return self.opened.do(self.ways()[0].change)
        return self.opened.do(self._picker.chosen.change)


class ArrivalDialog(_DoorDialog):
    def __init__(self, parent: QWidget, opened: OpenEvent) -> None:
        super().__init__(parent, opened, text("Somebody arrives"))
        expected = who_may_arrive(opened.snapshot)
        self.name = MemberField(lambda: people_entered(opened.snapshot, but=expected))
        self.name.picked.connect(self._follow_typing)
        self.name.textEdited.connect(self._follow_typing)
        self.listed = self.choice_of(expected, text("Somebody new"))
        self.listed.activated.connect(self._follow_choice)
        self.fields["name"] = self.name
        who = row((labelled(text("Player"), self.name), 1))
        if expected:
            who.addLayout(labelled(text("Or, from the list"), self.listed), 1)
        self.add(who)
        self.add_ways()

    def _follow_typing(self) -> None:
        """A name that is on the list already means that player, and not a second one."""
        snapshot = self.opened.snapshot
        typed = self.name.person
        same = []
        for player in map(snapshot.entrant, who_may_arrive(snapshot)):
            units_differ = typed.unit and player.unit and plain(typed.unit) != plain(player.unit)
            if plain(player.name) == plain(typed.name) and not (units_differ and self.name.picked_member):
                same.append(player.number)
        self.listed.put(next(iter(same), None))
        self.offer_ways()

    def _follow_choice(self) -> None:
        self.name.clear()
        if self.listed.get() is not None:
            self.name.setText(self.opened.snapshot.name(self.listed.get()))
        self.offer_ways()

    def ways(self) -> list[Way]:
        snapshot = self.opened.snapshot
        number = self.listed.get()
        if number is not None:
            return ways_to_arrive(snapshot, number)
        newcomer = self.name.person
        return ways_for_newcomer(snapshot, newcomer.name, newcomer.unit)


class LeavingDialog(_DoorDialog):
    def __init__(self, parent: QWidget, opened: OpenEvent) -> None:
        super().__init__(parent, opened, text("Somebody leaves, or is missing"))
        self.who = self.choice_of(who_may_leave(opened.snapshot), text("Choose a player"))
        self.fields["who"] = self.who
        self.add(labelled(text("Player"), self.who))
        self.add_ways()

    def ways(self) -> list[Way]:
        if self.who.get() is None:
            raise Refusal(text("Choose the player first."), "who")
        return ways_to_leave(self.opened.snapshot, self.who.get())
