"""What every page owes the eye and the screen reader, and Help."""

from importlib import import_module

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QColor, QFileOpenEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QWidget,
)

from referee_app.paths import SAMPLES
from referee_app.ui.features.help import _PAGES, HelpWindow
from referee_app.ui.kit.look import theme
from referee_app.ui.kit.widgets.basics import Button
from referee_app.ui.shell import preloading
from referee_app.ui.shell.application import FileOpener
from tests.invented import event

CONTROLS = (QAbstractButton, QLineEdit, QComboBox, QAbstractSpinBox, QAbstractItemView)


def faults(top):
    for widget in filter(QWidget.isVisible, top.findChildren(QWidget)):
        inner = isinstance(widget.parentWidget(), CONTROLS) or isinstance(widget, QHeaderView)
        if (
            isinstance(widget, CONTROLS)
            and not inner
            and not (widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()))
        ):
            yield "no name", widget
        if isinstance(widget, Button) and not widget.isEnabled() and not widget.toolTip():
            yield "disabled without a reason", widget.text()


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize(
    "source",
    [
        "swiss-top-eight",
        "two-deck-mid-round",
        "gongzhu-swiss",
        "baifen-table",
        "shangyou-table",
        "groups-then-knockout",
        None,
    ],
)
def test_every_page_has_named_controls(referee, source, language):
    referee.quit(), referee.start(language)
    found = []
    for screen in (
        referee.window.new_event,
        referee.window.new_match,
        referee.window.show_rulings,
        referee.window.show_start,
    ):
        screen(), referee.settle()
        found += faults(referee.window)
    referee.window.open_path(SAMPLES / f"{source}.json") if source else referee.open(event(0))
    for page in referee.screen.sidebar.links:
        referee.window.open_event.go(page), referee.settle(), referee.settle()
        found += [(page, *fault) for fault in faults(referee.window)]
    assert found == []


def luminance(colour):
    parts = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]]
    return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_text_has_a_contrast_of_four_and_a_half_to_one(colours):
    grounds = {
        "ink": "window",
        "muted": "tint",
        "accent": "tint",
        "on_accent": "accent",
        "warn": "warn_tint",
        "danger": "danger_tint",
        "felt_muted": "felt_raised",
    }
    for ink, ground in grounds.items():
        dark, light = sorted(luminance(getattr(colours, name)) for name in (ink, ground))
        assert light / dark >= 4.5, ink


@pytest.mark.parametrize(
    ("language", "guide", "keys"),
    [("en", "An event from start to finish", "Page Up"), ("zh", "一场比赛的流程", "切换轮次")],
)
def test_help_opens_the_manual_with_its_pictures_and_the_keys(referee, language, guide, keys):
    referee.quit(), referee.start(language)
    referee.type("<F1>")
    shown = referee.window.findChild(HelpWindow)
    assert guide in shown.reader.toPlainText()
    assert not shown.reader.loadResource(2, QUrl(f"images/sheet-{language}.png")).isNull()
    shown.reader.anchorClicked.emit(QUrl("keys.md"))
    assert keys in shown.reader.toPlainText()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_help_shows_no_stars_where_words_should_be_bold(referee, language):
    """In Markdown, bold that ends in punctuation does not close if a Chinese character follows it."""
    referee.quit(), referee.start(language)
    referee.type("<F1>")
    shown = referee.window.findChild(HelpWindow)
    for page in _PAGES:
        shown.show_page(page)
        assert "**" not in shown.reader.toPlainText(), page


def test_a_file_opened_from_the_finder(referee):
    opener = FileOpener(referee.window)
    assert opener.eventFilter(QApplication.instance(), QFileOpenEvent(str(SAMPLES / "three-deck-swiss.json")))
    assert len(referee.snapshot.entrants) == 11


def test_the_start_screen_preloads_each_module_until_an_event_is_open(referee, qtbot, monkeypatch):
    loaded = []
    monkeypatch.setattr(preloading, "_PAUSE_MILLISECONDS", 0)
    monkeypatch.setattr(preloading, "import_module", lambda name: loaded.append(import_module(name).__name__))
    preloading.preload(referee.window)
    qtbot.waitUntil(lambda: len(loaded) == len(preloading.MODULES), timeout=60_000)
    referee.open(event(4))
    preloading.preload(referee.window)
    referee.settle()
    assert loaded == list(preloading.MODULES)


@pytest.mark.parametrize("sound", [True, False])
def test_the_window_begins_with_an_event_or_with_why_it_cannot(referee, sound):
    path = referee.open(event(4))
    referee.window.show_start()
    with referee.answering(*[] if sound else ["\n"]) as seen:
        referee.window.begin_with(path if sound else referee.folder / "gone.tractor")
        for _ in range(3):
            referee.settle()
    assert len(referee.snapshot.entrants) == 4 if sound else "no such file" in seen[0]
