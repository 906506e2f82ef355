"""The window as it is for somebody who runs one plain event a year."""

from collections import Counter
from itertools import product

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QAbstractButton

from referee_app.desk.running.rounds import pair_round, publish_round
from referee_app.games.tractor.entries import Award
from referee_app.paths import SAMPLES
from referee_app.ui.features.start.occasions import OCCASIONS
from referee_app.ui.features.start.start_screen import SAMPLE_EVENTS
from referee_app.ui.kit.widgets.basics import LineLabel
from referee_app.ui.kit.widgets.fields import Choice
from referee_app.ui.kit.widgets.questions import Question
from tests.invented import event, played, table_of_individuals
from tests.ui.driver import from_menu
from tests.ui.test_small_screen import SMALL, misfits

LANGUAGES = pytest.mark.parametrize("language", ["zh", "en"])
SIZES = pytest.mark.parametrize("size", [SMALL, (1366, 700)])


def restart(referee, language, size=(1366, 700)):
    referee.quit(), referee.start(language)
    referee.window.resize(*size)


def laid_out(referee):
    for _ in range(8):
        referee.settle()


def namesakes(window):
    """The names of which two buttons are in view. An answer is known by its question too, so those are left out."""
    answers = {
        answer for question in window.findChildren(Question) for answer in question.findChildren(QAbstractButton)
    }
    buttons = set(window.findChildren(QAbstractButton)) - answers
    names = Counter(button.text().strip() for button in buttons if button.isVisible())
    return [name for name, times in names.items() if name and times > 1]


@LANGUAGES
def test_no_two_buttons_beside_any_sheet_share_a_name(referee, language):
    restart(referee, language)
    for sample in SAMPLE_EVENTS:
        referee.window.open_path(SAMPLES / f"{sample}.json")
        referee.window.open_event.go("rounds")
        for by_deal in (False, True):
            referee.page.sheet.choose_way(by_deal=by_deal)
            assert namesakes(referee.window) == [], sample


def test_a_wrong_bottom_has_a_button_which_asks_for_the_first_dealer_if_it_must(referee):
    referee.open(event(4, [[played(1, 2), played(3, 4)]]))
    referee.click("Wrong bottom")
    assert "Say who dealt first" in referee.words
    referee.type("8")
    with referee.answering(lambda dialog: dialog.confirm.click()):
        referee.click("Wrong bottom")
    assert referee.snapshot.match(1, 1).match.entries == (Award("attackers", "wrong_bottom"),)


def test_a_wrong_bottom_has_a_button_in_finding_friends(referee):
    referee.open(table_of_individuals("friends", 5, game_deals=[{"dealer": 1, "friends": [2], "points": 40}]))
    with referee.answering(lambda dialog: dialog.reject()) as seen:
        referee.click("Wrong bottom")
    assert "Award the deal" in seen[0]


def test_the_winners_tag_never_stands_beside_levels_that_are_typed_over_the_result(referee):
    referee.open(event(4, [[played(1, 2, "8:3"), played(3, 4)]]))
    board = referee.page.sheet.board
    referee.type("1\n")
    assert board.tag_of("ns").render("en") == "Winner"
    referee.type("29")
    assert (board.tag_of("ns"), board.tag_of("ew")) == ("", "")
    referee.type("<Esc>")
    assert board.tag_of("ns").render("en") == "Winner"


def test_nor_does_it_in_finding_friends(referee):
    referee.open(table_of_individuals("friends", 5))
    sheet = referee.page.sheet
    referee.type("<F2>1\n93333\n")
    referee.window.open_event.go("rounds", 1, 1)
    assert sheet.board.winners == [1]
    sheet.result_line.figures[0].take_focus()
    referee.type("2")
    assert sheet.board.winners == []


@LANGUAGES
@SIZES
def test_the_headers_buttons_stay_put_through_an_event(referee, language, size):
    restart(referee, language, size)
    places = set()

    def look():
        laid_out(referee)
        header = referee.screen.header
        buttons = (header.undo, header.redo, header.print, header.export, header.next)
        places.add(tuple((button.mapTo(referee.window, QPoint()).x(), button.width()) for button in buttons))
        assert header.next.text() == header.next.accessibleName()
        assert list(misfits(header)) == []

    referee.open(event(40))
    look()
    for action in (pair_round, publish_round):
        referee.window.open_event.attempt(action), look()
    clock = referee.screen.header.clock.geometry()
    referee.type("<Ctrl+T>1\n85\n"), look()
    assert referee.screen.header.clock.geometry() == clock
    for sample in ("swiss-top-eight", "three-stages", "club-night", "lunchtime-league"):
        referee.window.open_path(SAMPLES / f"{sample}.json"), look()
    assert len(places) == 1


def cut_short(form):
    for label in form.findChildren(LineLabel):
        if label.isVisible() and label.sizeHint().width() > label.width():
            yield label.text()
    for choice in form.findChildren(Choice):
        # The rest of a choice's width is its padding and its arrow.
        if choice.isVisible() and choice.fontMetrics().horizontalAdvance(choice.currentText()) > choice.width() - 36:
            yield choice.currentText()


@LANGUAGES
@SIZES
def test_no_choice_in_the_new_event_form_overlaps_or_cuts_a_caption(referee, language, size):
    restart(referee, language, size)
    referee.window.new_event()
    form = referee.window.centralWidget()
    faults = set()
    for index, occasion in enumerate(OCCASIONS):
        form.occasions.put(index)
        for game, shape in product(occasion.games, range(len(occasion.shapes))):
            form.game.put(game)
            form.formats._group.button(shape).click()
            best_of = form.formats.settings.get("best_of")
            for key in ("<Home>", "<End>"):
                if best_of and best_of.isVisible():
                    best_of.setFocus(), referee.type(key)
                laid_out(referee)
                faults |= {*misfits(referee.window), *cut_short(form)}
    assert not faults, sorted(map(str, faults))


def test_paths_and_seeds_are_shown_only_on_request(referee, monkeypatch):
    folders = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: folders.append(url.toLocalFile()))
    referee.window.new_event()
    seen = [referee.words]
    referee.window.open_path(SAMPLES / "two-deck-mid-round.json")
    opened = referee.window.open_event
    seed = str(opened.snapshot.event.seed)
    for page in ("history", "rules", "pairs"):
        opened.go(page)
        seen.append(referee.words)
    with referee.answering("\n", "\n") as told:
        from_menu(referee, "Export", "Show the event's file")
        from_menu(referee, "More", "Check the draw")
    assert str(opened.desk.path) in told[0] and folders == [opened.desk.path.parent.as_posix()]
    assert f"“{seed}:1”" in told[1]
    referee.window.show_start()
    assert referee.folder.name not in "".join([*seen, referee.words])
