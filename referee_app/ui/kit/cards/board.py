"""Groups of cards, each typed or clicked in from the pack below them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Signal
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from referee_app.cards.notation import Unfinished, read_cards, written
from referee_app.cards.pack import NO_TRUMP, SUIT_NAMES, SUITS, SYMBOLS, Card, Cards, Order, without
from referee_app.cards.ruling import Dealt, check_cards
from referee_app.games.question import Group
from referee_app.language.i18n import Words, text
from referee_app.language.refusal import Refusal
from referee_app.ui.kit.cards.faces import Fan
from referee_app.ui.kit.cards.pack_view import PackView
from referee_app.ui.kit.look.language import sentence, tr
from referee_app.ui.kit.widgets.basics import Button, Label
from referee_app.ui.kit.widgets.fields import DOWN, ENTER, UP, Choice, KeysField, off_the_tab_path
from referee_app.ui.kit.widgets.layouts import column, row
from referee_app.ui.kit.widgets.roles import named, restyle, styled
from referee_app.ui.kit.widgets.room import Room, tightening, when_low, when_narrow

# Any further rows scroll, where the window is too low for them.
_ROWS_ALWAYS_IN_VIEW = 4


def trump_choice() -> Choice:
    options: dict[str, Words] = {suit: f"{SYMBOLS[suit]} {sentence(SUIT_NAMES[suit])}" for suit in SUITS}
    return Choice(options | {NO_TRUMP: sentence(text("no trump"))})


class GroupRow(QFrame):
    """One group of cards, such as a hand or a lead: its title, its cards as a fan, and a field to type them in."""

    KEPT = ("field",)

    def __init__(self, board: "Board") -> None:
        super().__init__()
        styled(self, "group")
        self.name = ""
        self.private = False
        self.cards: Cards = ()
        self.trouble: Refusal | None = None
        self.title = Label(wrap=True)
        self.fan = Fan()
        # Where there is no height for a second line, the title is wider.
        when_low(self.title.setFixedWidth, 84, 124)
        self.field = KeysField(on_key=partial(board.on_key, self))
        when_narrow(self.field.setFixedWidth, 150, 130)
        self.clear = Button("", partial(board.put, self, ()), "quiet", "close")
        named(self.clear, text("Clear"))
        off_the_tab_path(self.clear)
        self.setLayout(row(self.title, (self.fan, 1), self.field, self.clear, gap=6, margins=(8, 0, 0, 1)))


class _Rows(Room):
    """The rows take the height that they need, and no more."""

    def sizeHint(self) -> QSize:
        return self.contents.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        rows = [group for group in self.findChildren(GroupRow) if not group.isHidden()]
        height = self.sizeHint().height()
        if len(rows) > _ROWS_ALWAYS_IN_VIEW:
            height = height * _ROWS_ALWAYS_IN_VIEW // len(rows)
        return QSize(super().minimumSizeHint().width(), height)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)


class Board(QWidget):
    """A row for each group of cards that a question asks for, above the pack.

    `finished` is emitted when Enter is pressed in the last group.
    """

    KEPT = ("rows",)

    changed = Signal()
    finished = Signal()

    def __init__(self, dealt: Dealt, order: Order) -> None:
        super().__init__()
        self._dealt = dealt
        self._order = order
        self._all_rows: list[GroupRow] = []
        self._column = column(gap=1)
        self._room = _Rows(self._column)
        self._add_row()
        # The rows that are in use, by the names of their groups.
        self.rows: dict[str, GroupRow] = {}
        self.active = self._all_rows[0]
        self.revealed = False
        # Whether one card may be in two groups.
        self.overlapping = False
        self._marked: Mapping[str, Cards] = {}
        self._refused_click: Refusal | None = None
        self.pack = PackView()
        self.pack.picked.connect(self._picked_from_pack)
        self.setLayout(tightening(column(self._room, None, 4, (self.pack, 100), gap=1)))

    def _add_row(self) -> None:
        group = GroupRow(self)
        group.field.textEdited.connect(self._read)
        group.field.installEventFilter(self)
        group.fan.picked.connect(partial(self._picked_from_fan, group))
        self._column.addWidget(group)
        if self._all_rows:
            self.setTabOrder(self._all_rows[-1].field, group.field)
        self._all_rows.append(group)

    def ask_for(self, groups: Mapping[str, Group], typed: Mapping[str, str] | None = None) -> None:
        """Show a row for each of these groups, beginning with whatever was `typed` under its name."""
        typed = typed or {}
        while len(self._all_rows) < len(groups):
            self._add_row()
        self.rows = dict(zip(groups, self._all_rows, strict=False))
        self.revealed = False
        for group in self._all_rows:
            group.setVisible(group in self.rows.values())
        for name, group in self.rows.items():
            group.name = name
            group.private = groups[name].private
            group.cards = ()
            group.title.say(groups[name].title)
            group.field.setAccessibleName(group.title.text())
            group.field.setText(typed.get(name, ""))
        self.active = self._all_rows[0]
        self._read()

    def resume(self) -> None:
        self._read()

    def deal_with(self, dealt: Dealt, order: Order) -> None:
        """Read the cards again, for another pack or other trumps."""
        self._dealt = dealt
        self._order = order
        self._read()

    @property
    def cards(self) -> dict[str, Cards]:
        return {name: group.cards for name, group in self.rows.items()}

    @property
    def typed(self) -> dict[str, str]:
        return {name: group.field.text() for name, group in self.rows.items()}

    @property
    def trouble(self) -> Refusal | None:
        """Why the cards cannot be taken as they stand, or None if they can."""
        if self._refused_click:
            return self._refused_click
        for group in self.rows.values():
            if group.trouble:
                return group.trouble
        return None

    def mark(self, marked: Mapping[str, Cards]) -> None:
        self._marked = marked
        self._draw()

    def reveal(self, revealed: bool) -> None:
        self.revealed = revealed
        self._read()

    def take_focus(self) -> None:
        self.active.field.setFocus()

    def put(self, group: GroupRow, cards: Iterable[Card]) -> None:
        group.field.setText(written(self._order.sorted(cards)))
        self._read()

    def on_key(self, group: GroupRow, key: str) -> bool:
        if key not in (ENTER, UP, DOWN):
            return False
        groups = list(self.rows.values())
        if key == ENTER and group is groups[-1]:
            self.finished.emit()
            return True
        step = -1 if key == UP else 1
        next_group = groups[(groups.index(group) + step) % len(groups)]
        next_group.field.setFocus()
        return True

    def _is_hidden(self, group: GroupRow) -> bool:
        return group.private and not self.revealed

    def _check(self, group: GroupRow, cards: Cards) -> None:
        """Refuse these cards for the group if the pack cannot hold them beside those of the other groups."""
        cards_by_group = {}
        if not self.overlapping:
            cards_by_group = {name: other.cards for name, other in self.rows.items() if other is not group}
        cards_by_group[group.name] = cards
        check_cards(self._dealt, cards_by_group)

    def _read(self) -> None:
        """Read every field. A group whose typing is refused keeps the cards that it had."""
        self._refused_click = None
        # The group being worked on is read last, so that a copy too many is laid at its door.
        groups = sorted(self.rows.values(), key=lambda group: group is self.active)
        earlier_cards = {group: group.cards for group in groups}
        for group in groups:
            group.cards = ()
        for group in groups:
            self._read_group(group)
        for group in groups:
            if group.trouble:
                group.cards = earlier_cards[group]
        self.changed.emit()
        self._draw()

    def _read_group(self, group: GroupRow) -> None:
        try:
            cards = read_cards(group.field.text(), group.name)
            self._check(group, cards)
        except Refusal as refusal:
            why = text("{place}: {why}", place=group.title.text(), why=self._discreet_reason(group, refusal))
            # It keeps its class, which tells typing that is unfinished from typing that is wrong.
            group.trouble = type(refusal)(why, group.name)
        else:
            group.cards = cards
            group.trouble = None

    def _discreet_reason(self, group: GroupRow, refusal: Refusal) -> Words:
        """Return a reason that gives no hidden hand away. A refusal's own words quote the cards."""
        if not self._is_hidden(group):
            return refusal.why
        if isinstance(refusal, Unfinished):
            return text("Go on typing.")
        return text("These cards cannot be. Reveal the cards in hand to see why.")

    def _picked_from_pack(self, card: Card, take_back: bool) -> None:
        group = self.active
        cards = without(group.cards, [card]) if take_back else (*group.cards, card)
        try:
            self._check(group, cards)
        except Refusal as refusal:
            self._refused_click = Refusal(self._discreet_reason(group, refusal))
            self.changed.emit()
        else:
            self.put(group, cards)

    def _picked_from_fan(self, group: GroupRow, card: Card | None) -> None:
        if card and group is self.active and not group.fan.hidden:
            self.put(group, without(group.cards, [card]))
        else:
            self.active = group
            group.field.setFocus()
            self._draw()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.FocusIn:
            self.active = next(group for group in self._all_rows if group.field is watched)
            self._room.ensureWidgetVisible(self.active, 0, 0)
            self._draw()
        elif kind == QEvent.Type.FocusOut:
            self._draw()
        return False

    def _draw(self) -> None:
        for group in self.rows.values():
            self._draw_group(group)
        self.pack.show_pack(self._order, self._spent_cards())

    def _draw_group(self, group: GroupRow) -> None:
        hidden = self._is_hidden(group)
        active = group is self.active
        fan_hint = ""
        field_hint = ""
        if active:
            fan_hint = tr(text("Click cards below, or type them"))
            field_hint = tr(text("HA HK, or h AKK"))
        marked = self._marked.get(group.name, ())
        group.fan.show_cards(self._order.sorted(group.cards), marked, hidden=hidden, empty=fan_hint)
        if hidden:
            group.field.setEchoMode(QLineEdit.EchoMode.Password)
        else:
            group.field.setEchoMode(QLineEdit.EchoMode.Normal)
        group.field.setPlaceholderText(field_hint)
        restyle(group, "active", active)
        still_typing = group.field.hasFocus() and isinstance(group.trouble, Unfinished)
        restyle(group.field, "wrong", group.trouble is not None and not still_typing)

    def _spent_cards(self) -> set[Card]:
        """Return the cards of which every copy is in view, so that the active group can take no more."""
        copies = Counter[Card]()
        for group in self.rows.values():
            takes_from_pack = group is self.active or not self.overlapping
            if takes_from_pack and not self._is_hidden(group):
                copies.update(group.cards)
        return {card for card, count in copies.items() if count >= self._dealt.decks}
