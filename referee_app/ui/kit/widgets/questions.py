"""Rows of buttons of which one is chosen: tabs, and questions answered with one key."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QWidget

from referee_app.language.i18n import Words
from referee_app.ui.kit.look.language import tooltip, tr
from referee_app.ui.kit.widgets.basics import Button, Label
from referee_app.ui.kit.widgets.fields import KeyHandler, key_name
from referee_app.ui.kit.widgets.layouts import row
from referee_app.ui.kit.widgets.room import when_narrow


class Tabs(QWidget):
    chosen = Signal(int)

    def __init__(self, *titles: Words) -> None:
        super().__init__()
        self._group = QButtonGroup(self)
        self._group.idClicked.connect(self.chosen)
        self._row = row(gap=2)
        self.setLayout(self._row)
        self.retitle(titles)

    def retitle(self, titles: Sequence[Words]) -> None:
        """Show a tab for each title, and hide any that are left over."""
        for index in range(len(self._group.buttons()), len(titles)):
            button = Button("", role="tab")
            button.setCheckable(True)
            self._group.addButton(button, index)
            self._row.addWidget(button)
            button.setChecked(index == 0)
        for index, tab in enumerate(self.findChildren(Button)):
            if index < len(titles):
                tab.show()
                tab.say(titles[index])
            else:
                tab.hide()
                tab.say("")

    def show_keys(self, *keys: str) -> None:
        for tab, key in zip(self.findChildren(Button), keys, strict=True):
            tab.with_key(key)

    def get(self) -> int:
        return self._group.checkedId()

    def put(self, index: int) -> None:
        """Turn to a tab as if the referee had chosen it, so that `chosen` is emitted."""
        if index != self.get():
            self._group.button(index).click()

    def take_focus(self) -> None:
        self._group.button(self._group.checkedId()).setFocus()

    def show_tab(self, index: int) -> None:
        """Mark a tab as the chosen one, without emitting `chosen`."""
        self._group.button(index).setChecked(True)


class Answer(NamedTuple):
    """An answer's words, and the keys that give it. The first of the keys is shown on its button."""

    words: Words
    keys: str


def _widest_answer(answers: int) -> int:
    """Return the pixels to which each answer's words are cut. Four or more, such as a table's players, get fewer."""
    if answers < 4:
        return 170
    if when_narrow.short:
        return 68
    return 100


class Question(QWidget):
    """A prompt with a button for each answer. It may be asked again in other words, but with the same values."""

    answered = Signal(object)
    # This follows `answered` when the answer was given with the mouse.
    clicked = Signal()

    def __init__(self, on_key: KeyHandler) -> None:
        super().__init__()
        self._on_key = on_key
        self._answers: Mapping[Any, Answer] = {}
        self._buttons: dict[Any, Button] = {}
        self._prompt = Label()
        self._row = row(gap=6)
        self.setLayout(row(self._prompt, self._row, None, gap=10))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.value: Any = None

    def ask(self, prompt: Words, answers: Mapping[Any, Answer], value: object = None) -> None:
        self._prompt.say(prompt)
        self.setAccessibleName(tr(prompt))
        is_reordered = list(answers) != list(self._answers)
        self._answers = answers
        widest = _widest_answer(len(answers))
        # The buttons are kept, since PySide does not free all of one that is thrown away.
        for answer_value, answer in answers.items():
            if answer_value not in self._buttons:
                self._add_button(answer_value)
            button = self._buttons[answer_value]
            if is_reordered:
                self._row.addWidget(button)
            button.say(self.fontMetrics().elidedText(tr(answer.words), Qt.TextElideMode.ElideRight, widest))
            button.with_key(answer.keys[0])
            button.setToolTip(tooltip(answer.words))
        self.put(value)

    def _add_button(self, value: object) -> None:
        button = Button("", partial(self._click, value), "chip")
        button.setCheckable(True)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.installEventFilter(self)
        self._buttons[value] = button

    def get(self) -> Any:
        return self.value

    def put(self, value: object) -> None:
        self.value = value
        for answer_value, button in self._buttons.items():
            button.setChecked(answer_value == value)

    def _answer(self, value: object) -> None:
        self.put(value)
        self.setFocus()
        self.answered.emit(value)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A double click is one answer. Its second half could otherwise answer for the next game too."""
        return event.type() == QEvent.Type.MouseButtonDblClick

    def _click(self, value: object) -> None:
        self._answer(value)
        self.clicked.emit()

    def show_keys(self, shown: bool) -> None:
        """Show or hide the keys on the buttons. They work only while the question has the keyboard."""
        for value, answer in self._answers.items():
            self._buttons[value].with_key(answer.keys[0] if shown else "")

    def take_key(self, name: str) -> bool:
        """Give the answer that this key stands for, and return whether there is one."""
        if len(name) != 1:
            return False
        for value, answer in self._answers.items():
            if name in answer.keys:
                self._answer(value)
                return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = key_name(event)
        dealt_with = name != "" and (self.take_key(name) or self._on_key(name))
        if not dealt_with:
            super().keyPressEvent(event)
