"""Labels and buttons, styled by role. Whatever they are given is shown as text, never as markup."""

from collections.abc import Callable, Iterable
from typing import Literal, Self

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import (
    QLabel,
    QMenu,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from referee_app.language.i18n import Words, joined
from referee_app.ui.kit.look import theme
from referee_app.ui.kit.look.keys import key_width, paint_key, paint_with_keys
from referee_app.ui.kit.look.language import caption, sentence, tooltip, tr
from referee_app.ui.kit.widgets.layouts import Part, column, row
from referee_app.ui.kit.widgets.roles import named, restyle, styled

Tone = Literal["plain", "good", "warn", "bad"]
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Label(QLabel):
    def __init__(self, words: Words = "", role: str = "", *, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        if wrap:
            # One very long word must not widen the window.
            self.setMinimumWidth(40)
        styled(self, role)
        self.say(words)

    def say(self, words: Words) -> None:
        self.setText(tr(words))


class LineLabel(Label):
    """A label of one line. If it is too long it is cut short with …, and its tooltip has the whole."""

    def __init__(self, words: Words = "", role: str = "", cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight) -> None:
        super().__init__(words, role)
        self._cut = cut

    def say(self, words: Words) -> None:
        super().say(words)
        self.setToolTip(tooltip(words))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.text()
        if self.sizeHint().width() > self.width():
            shown = self.fontMetrics().elidedText(shown, self._cut, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, shown)


class KeyHints(LineLabel):
    """A caption with keys in it, each written in square brackets. It must never show what users have typed."""

    def __init__(self, words: Words = "") -> None:
        super().__init__(words, "caption")
        self.setMinimumHeight(19)

    def say(self, words: Words) -> None:
        # It has no tooltip, which would show the brackets.
        Label.say(self, words)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_with_keys(painter, QRectF(self.rect()), self.text())


class Callout(Label):
    """A tinted message, hidden while it has nothing to say."""

    def __init__(self, words: Words = "", tone: Tone = "plain") -> None:
        super().__init__(words, wrap=True)
        self.setProperty("tone", tone)
        if not words:
            self.hide()

    def tell(self, words: Words, tone: Tone = "plain") -> None:
        self.setText(sentence(words))
        restyle(self, "tone", tone)
        self.setVisible(bool(self.text()))


def picture_label(name: str, colour: str = "", size: int = 18) -> QLabel:
    label = QLabel()
    label.setPixmap(theme.picture(name, colour, size))
    return label


class Button(QPushButton):
    """A button that Enter presses as Space does, because the number pad has no Space."""

    def __init__(
        self, words: Words, pressed: Callable[[], object] | None = None, role: str = "", icon: str = ""
    ) -> None:
        super().__init__()
        styled(self, role)
        self._key = ""
        self.setAutoDefault(False)
        # A click leaves the keyboard in the field where the referee is typing.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        if role == "nav":
            # Its height varies between the style sheet's least and most, with the room in the sidebar.
            self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Preferred)
        if icon:
            colour = {"primary": theme.colours().on_accent, "nav": theme.colours().felt_muted}.get(role)
            self.setIcon(theme.icon(icon, colour))
            self.setIconSize(QSize(18, 18))
        self.say(words)
        if pressed:
            self.clicked.connect(lambda: pressed())

    def say(self, words: Words) -> None:
        shown = caption(words)
        if words and not self.icon().isNull():
            # Qt leaves too little room between an icon and its words.
            shown = " " + shown
        self.setText(shown)
        self.setAccessibleName(tr(words))

    def with_key(self, key: str) -> Self:
        """Show the key that presses it."""
        self._key = key
        restyle(self, "keyed", bool(key))
        self.updateGeometry()
        return self

    def sizeHint(self) -> QSize:
        size = super().sizeHint()
        if self._key:
            size.setWidth(size.width() + self._room_for_key())
        if self.property("role") == "nav":
            size.setHeight(self.maximumHeight())
        return size

    def _room_for_key(self) -> int:
        if self.menu():
            # Part of the key fits into the room that is left for the menu's arrow.
            return key_width(self._key) - 8
        return key_width(self._key) + 5

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._key:
            return
        right = self.width() - 9
        if self.menu():
            # The menu's arrow comes after the key.
            right = self.width() - 26
        with QPainter(self) as painter:
            paint_key(painter, right - key_width(self._key), self.height() / 2, self._key)

    def block(self, why: Words | None, hint: Words = "") -> None:
        """Disable the button and say why in its tooltip. If `why` is None, enable it with `hint` as its tooltip."""
        self.setEnabled(why is None)
        self.setToolTip(tooltip(why or hint))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)


def menu_button(words: Words, fill: Callable[[QMenu], object], role: str = "", icon: str = "") -> Button:
    """Return a button with a menu, to which `fill` adds the items each time that it opens."""
    button = Button(words, role=role, icon=icon)
    menu = QMenu(button)
    menu.setToolTipsVisible(True)

    def refill() -> None:
        menu.clear()
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        fill(menu)

    menu.aboutToShow.connect(refill)
    button.setProperty("menu_button", True)
    button.setMenu(menu)
    return button


def menu_item(
    menu: QMenu, words: Words, chosen: Callable[[], object], why_not: Words | None = None, key: str = ""
) -> None:
    """Add an item, which `key` picks while the menu is open. With `why_not`, it is disabled for that reason."""
    shown = caption(words)
    if key:
        shown = f"&{key}   {shown}"
    action = menu.addAction(shown)
    action.triggered.connect(lambda: chosen())
    if why_not is not None:
        action.setEnabled(False)
        action.setToolTip(tooltip(why_not))


class Tile(Button):
    """A large button with a title and a line or two below it."""

    def __init__(
        self,
        title: Words,
        detail: Label,
        pressed: Callable[[], object] | None = None,
        icon: str = "",
        role: str = "heading",
    ) -> None:
        super().__init__("", pressed, "tile")
        self.setAccessibleName(tr(title))
        self.heading = LineLabel(title, role)
        words = column(None, self.heading, detail, None, gap=2)
        parts: list[Part] = []
        if icon == "warning":
            parts.append(picture_label(icon, theme.colours().warn, 28))
        elif icon:
            parts.append(picture_label(icon, theme.colours().accent, 28))
        parts.append((words, 1))
        margins = (16, 8, 14, 8)
        if not role:
            # A tile whose title is in plain type is a small one.
            margins = (12, 8, 6, 8)
        self.setLayout(row(*parts, gap=14, margins=margins))
        self.setSizePolicy(QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        layout = self.layout()
        assert layout is not None
        return QSize(160, layout.minimumSize().height())


def labelled(words: Words, field: QWidget, key: str = "") -> QVBoxLayout:
    """Return the field below a caption, which also shows the `key` that goes to the field."""
    label = KeyHints(joined([words, f"[{key}]"], " ")) if key else LineLabel(words, "caption")
    label.setMinimumHeight(19)
    return column(label, named(field, words), gap=2)


def shortcut(owner: QWidget, keys: Iterable[str], pressed: Callable[[], object], *, focused: bool = False) -> QShortcut:
    """Make the keys call `pressed` while their owner is in view, or with `focused` only while it has the keyboard."""
    binding = QShortcut(owner)
    if focused:
        binding.setContext(Qt.ShortcutContext.WidgetShortcut)
    binding.setKeys([QKeySequence(key) for key in keys])
    binding.setAutoRepeat(False)
    binding.activated.connect(lambda: pressed())
    return binding


class EmptyState(QWidget):
    """What a page shows before it has anything: what is missing, and the first step."""

    def __init__(self, icon: str, pressed: Callable[[], object] | None = None) -> None:
        super().__init__()
        self._title = Label(role="heading")
        self._detail = Label(role="muted", wrap=True)
        self.button = Button("", pressed, "primary")
        symbol = picture_label(icon, theme.colours().faint, 52)
        for label in (symbol, self._title, self._detail):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        step = row(None, self.button, None)
        self._parts = column(None, symbol, self._title, self._detail, 6, step, None, margins=24)
        self.setLayout(self._parts)

    def offer_also(self, link: QWidget) -> None:
        """Put another way to begin below the first step."""
        self._parts.insertLayout(self._parts.count() - 1, row(None, link, None))

    def say(self, title: Words, detail: Words, step: Words = "") -> None:
        self._title.say(title)
        self._detail.say(detail)
        self.button.say(step)
        self.button.setVisible(bool(step))
