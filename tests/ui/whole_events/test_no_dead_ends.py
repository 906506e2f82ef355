"""Switching the language or the theme anywhere, and pressing keys in a list that has nothing in it."""

from itertools import product

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView

from referee_app.event.as_json.document import read_json
from referee_app.paths import SAMPLES
from referee_app.ui.features.pairs.partners_dialog import PartnersDialog
from referee_app.ui.kit.widgets.basics import Button
from referee_app.ui.kit.widgets.questions import Tabs
from tests.invented import dealt_event, event

KEYS = "<Space>\n<Del><Down><Up><Space>"


def tabs_of(page):
    return next((tabs for tabs in page.findChildren(Tabs) if tabs.isVisible()), None)


def count_tabs(page):
    tabs = tabs_of(page)
    return sum(button.isVisible() for button in tabs.findChildren(Button)) if tabs else 0


@pytest.mark.parametrize("switch", ["switch_theme", "switch_language"])
@pytest.mark.parametrize("question", ["Follow", "Declaration"])
def test_a_ruling_and_a_search_for_a_rule_both_outlive_a_switch(referee, question, switch):
    referee.open(dealt_event(4, 0, open_rounds=1))
    referee.click("Rulings")
    referee.click(question)
    referee.type("h55")
    asked, typed = referee.page.bench.tabs.get(), referee.page.bench.board.typed
    referee.click("Look up a rule")
    referee.type("bottom")
    getattr(referee.window, switch)()
    referee.type(" mul")
    bench = referee.page.bench
    assert bench.reference.isVisible() and bench.reference.search.text() == "bottom mul"
    bench.tabs.put(asked)
    assert bench.board.typed == typed and "h55" in typed.values()


@pytest.mark.parametrize(
    ("sample", "pages"),
    [
        ("two-deck-mid-round", None),
        ("three-stages", ["standings", "bracket"]),
        ("baifen-table", None),
        ("shangyou-table", ["rounds", "rulings"]),
        ("gongzhu-swiss", ["rounds", "rulings"]),
    ],
)
def test_every_tab_of_every_page_outlives_a_switch(referee, sample, pages):
    referee.open(read_json(SAMPLES / f"{sample}.json"))
    # The finish cannot be turned to until the event is over.
    for name in pages or [name for name in referee.screen.sidebar.links if name != "finish"]:
        referee.window.open_event.go(name)
        referee.settle()
        count = count_tabs(referee.page)
        if count == 0:
            referee.window.switch_language()
            assert referee.window.open_event.bookmark.page == name
        # A tab may keep something of the one before it, so each is come to from each other one.
        for before, last in product(range(count), repeat=2):
            if before != last:
                tabs_of(referee.page).put(before)
                tabs_of(referee.page).put(last)
                referee.window.switch_language()
                referee.settle()
                assert referee.window.open_event.bookmark.page == name
                # These hold no typing, and open at their usual tab.
                if name not in ("standings", "bracket", "phones"):
                    assert (name, tabs_of(referee.page).get()) == (name, last)


def press_keys_in_empty_lists(referee, top):
    """Returns how many such lists there were."""
    lists = [view for view in top.findChildren(QAbstractItemView) if view.isVisible() and not view.model().rowCount()]
    lists = [view for view in lists if view.focusPolicy() != Qt.FocusPolicy.NoFocus]
    for view in lists:
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton)
        view.setFocus()
        referee.type(KEYS)
    return len(lists)


@pytest.mark.parametrize("method", ["anyone", "pots"])
def test_keys_in_a_draw_of_partners_with_nobody_in_it_do_nothing(referee, method):
    referee.open(event(4))

    def press(dialog):
        dialog.method.put(method)
        dialog.method.activated.emit(0)
        referee.settle()
        assert press_keys_in_empty_lists(referee, dialog) > 0
        assert dialog.isVisible() and dialog.order == []
        dialog.reject()

    with referee.answering(press):
        PartnersDialog(referee.window, referee.window.open_event).run()


@pytest.mark.parametrize("made", [event(0), dealt_event(2, 0, open_rounds=1)])
def test_keys_in_the_empty_lists_of_any_page_change_nothing(referee, made):
    referee.open(made)
    for name in referee.screen.sidebar.links:
        referee.window.open_event.go(name)
        referee.settle()
        for tab in range(count_tabs(referee.page) or 1):
            if tabs := tabs_of(referee.page):
                tabs.put(tab)
            referee.settle()
            press_keys_in_empty_lists(referee, referee.page)
    assert referee.snapshot.event == made
