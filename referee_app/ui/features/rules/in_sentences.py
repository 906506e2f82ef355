"""Rules as a few sentences, each of which opens the settings behind it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from referee_app.games.words import Sentence
from referee_app.language.i18n import text
from referee_app.ui.kit.look import theme
from referee_app.ui.kit.widgets.basics import Button, Label
from referee_app.ui.kit.widgets.editor import Editor
from referee_app.ui.kit.widgets.layouts import box, column, row
from referee_app.ui.kit.widgets.roles import named, restyle, styled

# By this time the settings that have just been shown have their places.
_LAYOUT_MILLISECONDS = 50


class SentenceRow(QFrame):
    """A sentence with an arrow. A click anywhere on it presses the arrow, which is also the keyboard's way in."""

    pressed = Signal()

    def __init__(self) -> None:
        super().__init__()
        styled(self, "sentence")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.sentence = Sentence("")
        self.words = Label(wrap=True)
        self.arrow = Button("", self.pressed.emit, "link")
        self.setLayout(row((self.words, 1), self.arrow, margins=(10, 8, 4, 8)))

    def say(self, sentence: Sentence, *, is_open: bool) -> None:
        self.sentence = sentence
        self.words.say(sentence.words)
        named(self.arrow, sentence.words)
        self.arrow.setIcon(theme.icon("down" if is_open else "next", theme.colours().accent))
        self.arrow.setVisible(bool(sentence.settings))
        restyle(self, "open", is_open)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.sentence.settings:
            self.pressed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # Only the widget that takes the press is told of the release.
        event.accept()


class InSentences(QWidget):
    """The `editor` stands below the sentence that is open, and shows only that sentence's settings.

    After `show_whole_form`, it shows them all and there are no sentences.
    """

    # The widgets stand in a new order, which Tab is to follow.
    rearranged = Signal()

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.rows: list[SentenceRow] = []
        self._sentences: Sequence[Sentence] = ()
        self._whole_form = False
        # Sentences come and go with the settings, so the open one is known by a setting that it has.
        self._open_setting: str | None = None
        self._advice = Label(text("Click a sentence to change what it says."), "caption")
        self._editor_box = box(column(editor))
        self._column = column(self._editor_box, gap=0)
        self.setLayout(column(self._advice, self._column, gap=4))

    def show_sentences(self, sentences: Sequence[Sentence]) -> None:
        self._sentences = sentences
        self._whole_form = False
        while len(self.rows) < len(sentences):
            new_row = SentenceRow()
            new_row.pressed.connect(partial(self._open_or_close, len(self.rows)))
            self.rows.append(new_row)
            self._column.addWidget(new_row)
        self._arrange()

    def show_whole_form(self) -> None:
        self._sentences = ()
        self._whole_form = True
        self._arrange()

    def _open_or_close(self, index: int) -> None:
        settings = self._sentences[index].settings
        if self._open_setting in settings:
            self._open_setting = None
        else:
            self._open_setting = settings[0]
        # A field hands over its value only on losing the keyboard.
        self.rows[index].arrow.setFocus()
        self._arrange()
        if self._open_setting:
            QTimer.singleShot(_LAYOUT_MILLISECONDS, self, self._scroll_to_editor)

    def _scroll_to_editor(self) -> None:
        around = self.parentWidget()
        while around is not None and not isinstance(around, QScrollArea):
            around = around.parentWidget()
        if around is not None:
            around.ensureWidgetVisible(self._editor_box, 0, 0)

    def _arrange(self) -> None:
        open_settings: tuple[str, ...] = ()
        editor_place = len(self.rows)
        for index, sentence_row in enumerate(self.rows):
            sentence_row.setVisible(index < len(self._sentences))
        for index, sentence in enumerate(self._sentences):
            is_open = self._open_setting in sentence.settings
            self.rows[index].say(sentence, is_open=is_open)
            if is_open:
                open_settings = sentence.settings
                editor_place = index + 1
        self._advice.setHidden(self._whole_form)
        if self._whole_form:
            self._editor.narrow_to(None)
        else:
            self._editor.narrow_to(open_settings)
        if open_settings:
            self._editor_box.setContentsMargins(10, 10, 4, 14)
        else:
            self._editor_box.setContentsMargins(0, 0, 0, 0)
        self._place_editor(editor_place)

    def _place_editor(self, place: int) -> None:
        if self._column.indexOf(self._editor_box) != place:
            self._column.removeWidget(self._editor_box)
            self._column.insertWidget(place, self._editor_box)
            self.rearranged.emit()
