"""A real keyboard: NumLock may be off, and a Chinese input method on."""

import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodQueryEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSpinBox, QWidget

from referee_app.ui.kit.cards.board import Board
from referee_app.ui.kit.widgets.fields import Field, FigureField
from tests.invented import dealt_event

WITHOUT_NUM_LOCK = ["Insert", "End", "Down", "PageDown", "Left", "Clear", "Right", "Home", "Up", "PageUp", "Delete"]
num_lock = pytest.mark.skipif(sys.platform == "darwin", reason="a Mac has no NumLock")


def press(referee, name, modifiers=Qt.KeyboardModifier.KeypadModifier):
    """Through the system's window, as a real key comes."""
    referee.settle()
    QTest.keyClick(QApplication.focusWindow(), Qt.Key[f"Key_{name}"], modifiers)
    referee.settle()


@num_lock
def test_the_pad_enters_a_result_with_num_lock_off(referee):
    referee.open(dealt_event(6, 1, open_rounds=1))
    for name in ("Down", "Enter", "PageUp", "Clear", "Enter"):
        press(referee, name)
    assert referee.snapshot.match(2, 2).match.result.finals == ("9", "5")
    press(referee, "PageUp", Qt.KeyboardModifier.NoModifier)
    assert referee.window.open_event.bookmark.round == 1


@num_lock
def test_every_key_of_the_pad_types_what_is_written_large_on_it(referee):
    referee.open(dealt_event(6, 0))
    referee.type("<Ctrl+F>")
    for name in WITHOUT_NUM_LOCK:
        press(referee, name)
    assert referee.page.search.text() == "0123456789."


@num_lock
@pytest.mark.parametrize("seven", ["Home", "7"])
def test_the_pad_picks_from_a_menu(referee, seven):
    referee.open(dealt_event(6, 0, open_rounds=1))
    referee.type("2\n/")
    with referee.answering("<Esc>") as seen:
        press(referee, seven)
    assert "of A4" in seen[0]


def takes_input_method(widget):
    QApplication.sendEvent(widget, query := QInputMethodQueryEvent(Qt.InputMethodQuery.ImEnabled))
    return bool(query.value(Qt.InputMethodQuery.ImEnabled))


def test_only_fields_for_words_leave_the_input_method_on(referee):
    referee.open(dealt_event(6, 1, open_rounds=1))
    for page in ("Pairs", "Standings", "Rulings", "Projector", "History", "Rules"):
        referee.click(page)
    cards = [row.field for board in referee.window.findChildren(Board) for row in board.rows.values()]
    numbers = referee.window.findChildren(QSpinBox) + referee.window.findChildren(FigureField)
    assert cards and numbers and not any(map(takes_input_method, cards + numbers))
    focusable = [each for each in referee.window.findChildren(QWidget) if each.focusPolicy() and not each.focusProxy()]
    for_words = [each for each in focusable if each.window() is referee.window and takes_input_method(each)]
    assert for_words and all(isinstance(each, Field) for each in for_words)
