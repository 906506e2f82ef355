import re
import sys

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QRawFont
from PySide6.QtWidgets import QAbstractButton, QApplication

from referee_app.desk.people.entrants import add_pair
from referee_app.paths import SAMPLES, state_folder
from referee_app.ui.features.start.start_screen import SAMPLE_EVENTS
from referee_app.ui.kit.look import theme
from referee_app.ui.shell.application import ErrorReporter
from referee_app.ui.system_libraries import debian_package, missing_libraries
from tests.invented import event, played
from tests.ui.driver import cells, file_named, from_menu


def test_the_font_has_chinese(application):
    assert all(QRawFont.fromFont(application.font()).supportsCharacter(ord(char)) for char in "拖拉机喆䶮")


def test_every_sample_is_offered_and_opens_as_a_copy(referee):
    assert set(SAMPLE_EVENTS) == {path.stem for path in SAMPLES.glob("*.json")}
    for index, (title, _) in enumerate(SAMPLE_EVENTS.values()):
        if index < 5:
            referee.click(title.render("en"))
        else:
            from_menu(referee, "More samples", title.render("en"))
        assert referee.window.open_event.desk.path.is_relative_to(referee.folder)
        referee.type("<Ctrl+W>")


def test_language_and_theme_switch_in_place_and_are_remembered(referee):
    referee.open(event(4, [[played(1, 2), played(3, 4)]]))
    referee.type("2\n")
    referee.click("中文")
    referee.click("深色")
    assert "还差第 1、2 桌" in referee.words
    assert referee.page.sheet.at.table == 2
    referee.quit()
    referee.start(None)
    assert "拖拉机裁判台" in referee.words
    assert theme.colours() is theme.DARK


@pytest.mark.parametrize("language", ["zh", "en"])
def test_every_page_is_translated(referee, language):
    referee.quit()
    referee.start(language)
    referee.window.open_path(SAMPLES / "swiss-top-eight.json")
    for key in "12345678":
        referee.type(f"<Ctrl+{key}>")
        buttons = [button.text() for button in referee.page.findChildren(QAbstractButton)]
        assert language == "en" or not re.search("[a-z]{4}", " ".join(buttons))


def test_the_pairs_page(referee):
    referee.open(event(3))
    referee.type("\n张伟\n李娜\n\n队1\n\n")
    assert "pair 1 has the same name" in referee.words
    referee.type("<Down><Down><Down><Down>\n\t\t王芳\n")
    assert cells(referee.page.table)[3][1:3] == ["张伟 / 王芳", "张伟, 王芳"]
    referee.pick(referee.page.table, 4)
    referee.type("<Del>")
    assert list(referee.snapshot.entrants) == [1, 2, 3, 4]


def test_a_name_past_the_limit_is_kept_in_the_field(referee):
    referee.open(event(0))
    referee.type("长" * 201 + "\n\n")
    assert "the limit is 200" in referee.words
    assert len(referee.page.line.fields["name"].text()) == 201


def test_a_blocked_step_says_why(referee):
    referee.open(event(1))
    assert "at least two pairs" in referee.screen.header.next.toolTip()
    referee.type("<Ctrl+Return>")
    assert "at least two pairs" in referee.notice


def test_rules_apply_at_once_before_any_result(referee):
    referee.open(event(4))
    referee.click("Rules"), referee.click("All settings")
    page = referee.page
    page.scoring.settings["decks"].setFocus()
    referee.type("<Up>")
    assert (referee.snapshot.game.rules.decks, referee.snapshot.game.rules.bottom_size) == (2, 8)
    assert cells(page.scoring.bands)[3] == ["80 – 115", "Attackers take over", "Next seat"]
    referee.click("Type the club's own table")
    page.scoring.settings["bands"].lines[3][0].setFocus()
    referee.type("<Ctrl+A>１００\n")
    assert referee.snapshot.game.rules.verdict(95) == ("declarers", 1)
    referee.type("<Ctrl+A>10\n")
    assert "Not applied. Each band" in referee.words
    referee.click("Discard")
    assert page.scoring.settings["bands"].lines[3][0].value() == 100


def test_rules_wait_for_a_reason_once_results_exist(referee):
    referee.open(event(2, [[played(1, 2, first_dealer="N", closed=True, deals=[{"points": 120}])]]))
    referee.click("Rules"), referee.click("All settings")
    referee.page.scoring.settings["takeover_levels"].setFocus()
    referee.type("<Up>")
    with referee.answering("<Esc>"):
        referee.click("Standings")
    assert referee.snapshot.game.rules.takeover_levels == 0
    with referee.answering("规程第三条\n"):
        referee.click("Review and apply…")
    assert referee.snapshot.match(1, 1).outcome.winner == "ew"


def test_a_damaged_file_is_explained_and_the_open_event_stays(referee):
    referee.open(event(2))
    (bad := referee.folder / "bad.tractor").write_bytes(b"a shopping list")
    with referee.answering(file_named(bad), "\n") as seen:
        referee.type("<Ctrl+O>")
    assert "bad.tractor: This is not a Tractor Referee event" in seen[1]
    assert len(referee.snapshot.entrants) == 2


def test_an_unwritable_workbook_offers_another_name(referee, monkeypatch):
    referee.open(event(2))
    replace = type(referee.folder).replace

    def held_by_wps(scratch, target):
        if target.name == "held.xlsx":
            raise PermissionError(13, "Access is denied")
        return replace(scratch, target)

    monkeypatch.setattr(type(referee.folder), "replace", held_by_wps)
    with referee.answering(
        file_named(referee.folder / "held.xlsx"), "\n", file_named(referee.folder / "other")
    ) as seen:
        referee.type("<Ctrl+E>")
    assert "Excel or WPS" in seen[1]
    assert [path.name for path in referee.folder.glob("*.xlsx")] == ["other.xlsx"]


def test_an_unexpected_error_is_logged_and_shown_and_the_event_stays_open(referee, qtbot):
    referee.open(event(2))
    with referee.answering("\n") as seen:
        ErrorReporter(referee.window)(KeyError, KeyError("oops"), None)
        qtbot.waitUntil(lambda: bool(seen) and QApplication.activeModalWidget() is None)
    assert "KeyError('oops')" in seen[0]
    assert "oops" in (state_folder() / "errors.log").read_text()
    referee.type("还能用\n\n")
    assert referee.snapshot.name(3) == "还能用"


def test_what_another_program_wrote_is_shown_and_the_typing_kept(referee, open_desk):
    other = open_desk(referee.open(event(2)))
    referee.type("窗口\n")
    other.do(add_pair(other.snapshot, "命令"))
    referee.type("\n")
    assert "Another program" in referee.words
    referee.type("\n")
    assert [row[1] for row in cells(referee.page.table)][2:] == ["命令", "窗口"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs them")
def test_missing_system_libraries_are_named_with_their_packages():
    libraries = ["libxcb-icccm.so.4", "libEGL.so.1", "libxkbcommon-x11.so.0", "libdbus-1.so.3", "libglib-2.0.so.0"]
    packages = ["libxcb-icccm4", "libegl1", "libxkbcommon-x11-0", "libdbus-1-3", "libglib2.0-0"]
    assert [debian_package(name) for name in libraries] == packages
    assert missing_libraries("libnot-installed.so.4") == ["libnot-installed.so.4"]


def test_a_double_click_pairs_but_does_not_publish(referee):
    referee.open(event(4))
    referee.click("Pair round 1")
    referee.click("Publish round 1")
    assert referee.snapshot.draft is not None


def test_draws_get_their_winners_when_equal_levels_stop_being_a_draw(referee):
    referee.open(event(2, [[played(1, 2, "5:5")]]))
    referee.click("Rules"), referee.click("All settings")
    referee.page.scoring.settings["equal_levels"].setFocus()
    referee.type("<Down>")
    with referee.answering("<Down><Down>\n", "规程如此\n"):
        referee.click("Review and apply…")
    assert referee.snapshot.match(1, 1).outcome.winner == "ew"


def test_building_the_screen_again_leaves_no_widgets_behind(referee):
    def widgets_after_a_rebuild():
        referee.window.show_event()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        referee.settle()
        return len(QApplication.allWidgets())

    referee.open(event(4))
    referee.window.open_event.go("rules")
    at_first = widgets_after_a_rebuild()
    assert widgets_after_a_rebuild() <= at_first
