"""A field for a player's name, which offers the club's members."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QListWidget, QWidget

from referee_app.language.i18n import Words, joined, text
from referee_app.language.spelling import plain
from referee_app.play.entrants import Person
from referee_app.ui.kit.club.club_season import club_roll
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.widgets.basics import KeyHints
from referee_app.ui.kit.widgets.fields import DOWN, ENTER, ESCAPE, UP, Field, KeyHandler, key_name
from referee_app.ui.kit.widgets.layouts import column, row
from referee_app.ui.kit.widgets.roles import named, styled

_MOST_OFFERED = 8
_LEAST_WIDTH = 260
_ENDS_THE_OFFER = (QEvent.Type.FocusOut, QEvent.Type.Hide)


class MemberField(Field):
    """As a name or its pinyin is typed, the members who fit are listed below, apart from those who are `entered`.

    None of them is marked until Down is pressed, so Enter by itself always keeps the name as it was typed.
    `picked` carries the member who was taken from the list.
    """

    picked = Signal(object)

    def __init__(
        self,
        entered: Callable[[], Iterable[Person]],
        value: str = "",
        hint: Words = "",
        on_key: KeyHandler | None = None,
    ) -> None:
        super().__init__(value, hint, on_key)
        self._entered = entered
        self._picked: Person | None = None
        self._list: _OfferList | None = None
        self.offered: list[Person] = []
        self.textEdited.connect(self._offer)
        self.textChanged.connect(self._follow_text)

    @property
    def picked_member(self) -> Person | None:
        return self._picked

    @property
    def member(self) -> Person | None:
        """The member who was picked, or else the only one whose whole name has been typed."""
        if self._picked or not self.isModified():
            return self._picked
        same = [person for person in self._fitting() if plain(person.name) == plain(self.text())]
        if len(same) == 1:
            return same[0]
        return None

    @property
    def person(self) -> Person:
        """Whoever the field names, with the unit if that is a member."""
        return self.member or Person(self.text())

    def _fitting(self) -> list[Person]:
        roll = club_roll(self)
        if roll is None or not self.text().strip():
            return []
        entered = set(roll.recognise(self._entered()))
        free = [member for member in roll.regulars_first if member not in entered]
        return [Person(member.name, member.unit) for member in roll.find(self.text(), free)[:_MOST_OFFERED]]

    def _follow_text(self, typed: str) -> None:
        if self._picked and self._picked.name != typed:
            self._picked = None
        if not self.isModified():
            self._close_list()

    def _offer(self) -> None:
        self.offered = self._fitting()
        if not self.offered:
            self._close_list()
            return
        if self._list is None:
            self._list = _OfferList(self)
            self._list.names.clicked.connect(lambda index: self._pick(index.row()))
        self._list.show_below(self, self.offered)

    def _close_list(self) -> None:
        self.offered = []
        if self._list:
            self._list.hide()

    def _pick(self, index: int) -> None:
        member = self.offered[index]
        self._close_list()
        self.setText(member.name)
        self.setModified(True)
        self._picked = member
        self.picked.emit(member)

    @property
    def _marked(self) -> int | None:
        if not self.offered or self._list is None or self._list.names.currentRow() < 0:
            return None
        return self._list.names.currentRow()

    def event(self, event: QEvent) -> bool:
        if event.type() in _ENDS_THE_OFFER:
            self._close_list()
        elif isinstance(event, QKeyEvent) and self.offered:
            if event.type() == QEvent.Type.ShortcutOverride and key_name(event) == ESCAPE:
                # Esc closes the list, and not the form around it.
                event.accept()
                return True
            if event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Tab and self._marked is not None:
                self._pick(self._marked)
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._uses_up(key_name(event)):
            super().keyPressEvent(event)

    def _uses_up(self, key: str) -> bool:
        """Let the open list have a key, and return whether that is all that the key does."""
        if not self.offered or self._list is None:
            return False
        if key == DOWN:
            self._list.step(1)
        elif key == UP:
            self._list.step(-1)
        elif key == ESCAPE:
            self._close_list()
        elif key == ENTER and self._marked is not None:
            self._pick(self._marked)
            # A line of fields moves on, while a dialog waits for another Enter.
            return self._on_key is None
        elif key == ENTER:
            self._close_list()
            return False
        else:
            return False
        return True


class _OfferList(QFrame):
    """The list never takes the keyboard, which would cut an input method off from the field."""

    def __init__(self, field: QWidget) -> None:
        super().__init__(field, Qt.WindowType.ToolTip)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        styled(self, "card")
        self.names = named(styled(QListWidget(), "popup"), text("The club's members"))
        self.names.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        keys = row(KeyHints(text("[↓] then [Enter] takes a member")), margins=(8, 3, 8, 3))
        self.setLayout(column(self.names, keys, gap=0, margins=3))

    def show_below(self, field: QWidget, people: list[Person]) -> None:
        self.names.clear()
        self.names.addItems([tr(joined([person.name, person.unit])) for person in people])
        self.ensurePolished()
        self.names.setFixedHeight(len(people) * self.names.sizeHintForRow(0) + 2 * self.names.frameWidth())
        self.setFixedSize(max(field.width(), _LEAST_WIDTH), self.sizeHint().height())
        corner = field.mapToGlobal(QPoint(0, field.height() + 2))
        if corner.y() + self.height() > field.screen().availableGeometry().bottom():
            corner = field.mapToGlobal(QPoint(0, -self.height() - 2))
        self.move(corner)
        self.show()

    def step(self, by: int) -> None:
        """Mark the next name or the one before. Above the first, none is marked."""
        self.names.setCurrentRow(max(-1, min(self.names.currentRow() + by, self.names.count() - 1)))
        if self.names.currentRow() < 0:
            self.names.clearSelection()
