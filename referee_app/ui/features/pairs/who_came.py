"""The start of a club night: ticking which of the club's members came."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from referee_app.desk.people.entrants import add_pair, remove_pair
from referee_app.desk.seasons.seeding import members_entered
from referee_app.language.i18n import counted, text
from referee_app.language.spelling import plain, tidy
from referee_app.play.entrants import Person
from referee_app.season.members import Member
from referee_app.season.roll import Roll, as_person
from referee_app.ui.features.pairs.lists import importing
from referee_app.ui.features.pairs.pair_line import names_several
from referee_app.ui.features.pairs.tick_grid import Tick, TickGrid
from referee_app.ui.kit.laptop.preferences import Preferences
from referee_app.ui.kit.look import theme
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, KeyHints, Label
from referee_app.ui.kit.widgets.fields import DOWN, ENTER, ESCAPE, UP, Choice, Field
from referee_app.ui.kit.widgets.layouts import box, column, row
from referee_app.ui.kit.widgets.roles import named

_ORDERS = {"regulars": text("Regulars first"), "names": text("In name order")}
_ORDER_PREFERENCE = "members_order"


class WhoCame(QWidget):
    """This is the line with the search. Its `card`, with the ticks, stands below it in place of the list of players."""

    KEPT = ("search",)

    # Somebody was ticked after play had begun, and may still need a seat.
    came_late = Signal()

    def __init__(self, opened: OpenEvent, roll: Roll) -> None:
        super().__init__()
        self._opened = opened
        self._roll = roll
        self.search = Field(hint=text("Name or pinyin initials"), on_key=self._on_key)
        named(self.search, text("Find a member"))
        self.search.addAction(theme.icon("search", theme.colours().muted), Field.ActionPosition.LeadingPosition)
        self.search.setFixedWidth(260)
        self.search.on_list = lambda: importing.paste_list(self, opened)
        self.search.textChanged.connect(self._follow_search)
        self.newcomer = Button(text("Add as a newcomer"), self._add_newcomer, icon="plus")
        self._count = Label(role="title")
        self.order = named(Choice(_ORDERS), text("Order of the members"))
        self.order.put(Preferences().get(_ORDER_PREFERENCE))
        self.order.activated.connect(self._follow_order)
        self._members = self._in_order()
        self._hint = KeyHints()
        line = row(self.search, self.newcomer, None, self._count, 12, self.order)
        self.setLayout(column(None, line, None, self._hint))

        self.grid = TickGrid(text("Who came"))
        self.grid.toggled.connect(self._toggle)
        self.grid.typed.connect(self._search_for)
        self.card = box(column(self.grid, margins=(16, 12, 6, 10)), "card")

    def take_focus(self) -> None:
        self.search.take_focus()

    def _in_order(self) -> list[Member]:
        if self.order.get() == "names":
            return self._roll.in_name_order()
        return self._roll.regulars_first

    def _follow_order(self) -> None:
        Preferences().set(_ORDER_PREFERENCE, self.order.get())
        self._members = self._in_order()
        self.refresh()

    def refresh(self) -> None:
        snapshot = self._opened.snapshot
        typed = self.search.text()
        numbers: dict[Member, int] = {}
        newcomers = []
        for number, [(person, member)] in members_entered(snapshot, self._roll).items():
            if member:
                numbers[member] = number
            elif plain(typed) in plain(person.name):
                newcomers.append(Tick(person, number))
        members = [Tick(as_person(member), numbers.get(member)) for member in self._roll.find(typed, self._members)]
        # Newcomers come last, so that no name moves from under the pointer.
        self.grid.show_ticks(members + newcomers)
        self._count.say(counted("{n} has come", "{n} have come", len(snapshot.entrants)))
        self.newcomer.block(None if tidy(typed) else text("Type the player's name."))
        self._show_hint()

    def _follow_search(self) -> None:
        self.refresh()
        self.grid.mark(self._meant())
        self._show_hint()

    def _is_a_search(self) -> bool:
        """Small letters, or a surname alone, are a search. Anything else may be the name of somebody new."""
        typed = self.search.text()
        return (typed.isascii() and typed.islower()) or len(plain(typed)) == 1

    def _meant(self) -> int | None:
        """Return the name that Enter would tick. A part of a member's name means nobody, as it may be a newcomer's."""
        typed = plain(self.search.text())
        fitting = [index for index, tick in enumerate(self.grid.ticks) if plain(tick.person.name) == typed]
        if not fitting and self._is_a_search():
            fitting = list(range(len(self.grid.ticks)))
        waiting = [index for index in fitting if self.grid.ticks[index].entrant is None]
        return next(iter(waiting or fitting), None)

    def _enter_adds_a_newcomer(self) -> bool:
        return bool(tidy(self.search.text())) and self.grid.marked is None and not self._is_a_search()

    def _show_hint(self) -> None:
        if not tidy(self.search.text()):
            self._hint.say(
                text("Click each name, or type its initials and press [Enter]. A newcomer is typed in full.")
            )
        elif self._enter_adds_a_newcomer():
            self._hint.say(text("[Enter] adds this name as a newcomer. [↓] marks a member instead."))
        elif self.grid.marked is None:
            self._hint.say(text("No member fits. Type a newcomer's name in full."))
        else:
            self._hint.say(text("[Enter] ticks the marked name, and [↓] marks the next."))

    def _on_key(self, key: str) -> bool:
        actions: dict[str, Callable[[], object]] = {
            DOWN: lambda: self._step(1),
            UP: lambda: self._step(-1),
            ESCAPE: self.search.clear,
            ENTER: self._use_search,
        }
        if key in actions:
            actions[key]()
        return key in actions

    def _step(self, by: int) -> None:
        if not self.grid.ticks:
            return
        if not self.search.text():
            self.grid.setFocus()
            self.grid.mark(self.grid.marked or 0)
        elif self.grid.marked is None:
            self.grid.mark(0)
        else:
            self.grid.mark(max(0, min(self.grid.marked + by, len(self.grid.ticks) - 1)))
        self._show_hint()

    def _use_search(self) -> None:
        if self._enter_adds_a_newcomer():
            self._add_newcomer()
        elif self.search.text() and self.grid.marked is not None:
            tick = self.grid.ticks[self.grid.marked]
            if tick.entrant is None:
                self._enter(tick.person)
            else:
                # This is never a toggle: finding somebody twice must not strike them off.
                self._opened.notify(text("{name} is ticked already.", name=tick.person.name), "warn")
                self.search.clear()

    def _search_for(self, letter: str) -> None:
        self.search.setFocus()
        self.search.setText(letter)

    def _toggle(self, index: int) -> None:
        person, number = self.grid.ticks[index]
        if number is None:
            self._enter(person)
        else:
            self._opened.attempt(lambda now: remove_pair(now, number))

    def _add_newcomer(self) -> None:
        typed = self.search.text()
        before = self._opened.snapshot
        if self._roll.named(typed):
            why = text("{name} is a member. If this is somebody else, add to the name.", name=tidy(typed))
            self._opened.notify(why, "warn")
        elif names_several(typed):
            importing.import_typed(self, self._opened, typed)
            if self._opened.snapshot is not before:
                self.search.clear()
        else:
            self._enter(Person(typed))
            self.grid.scrollToBottom()

    def _enter(self, person: Person) -> None:
        if self._opened.attempt(lambda now: add_pair(now, person.name, unit=person.unit)):
            self.search.clear()
            if self._opened.snapshot.published:
                self.came_late.emit()
