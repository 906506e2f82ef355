"""The season in the real window."""

import shutil

import pytest
from msgspec.structs import replace
from openpyxl import load_workbook
from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QCheckBox

from referee_app.desk.files.opening import create_event
from referee_app.desk.seasons.season_desk import SeasonDesk, create_season
from referee_app.season.file import read_season
from referee_app.season.model import Season
from referee_app.ui.features.start.season_tile import SeasonTile
from referee_app.ui.kit.widgets.fields import Choice
from referee_app.ui.shell.window import MainWindow
from tests.invented import event
from tests.season.made_up import long_season, stored_event
from tests.ui.driver import cells, file_named, from_menu, saving_pdf, words_in


@pytest.fixture
def events(tmp_path):
    folder = tmp_path / "club"
    folder.mkdir()
    stored_event(folder, "一月", "张伟/李娜", "王芳/刘洋", date="2027-01-08")
    stored_event(folder, "二月", "李娜/王芳", "张玮/刘洋", date="2027-02-12")
    return folder


@pytest.fixture
def club(referee, events):
    """The club's season is on the screen, with both events."""
    path = create_season(Season("2027"))
    SeasonDesk(path).add([events])
    referee.window.preferences.remember_season(path)
    referee.window.show_season(path)
    referee.settle()
    return path


def totals(referee):
    return {row[1]: int(row[2]) for row in cells(referee.window.season_screen.table_page.table)}


APART = {"李娜": 6, "王芳": 4, "张伟": 3, "刘洋": 2, "张玮": 1}


def drop(referee, path, on=None):
    window, dropped = referee.window, QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(path))])
    point = on.mapTo(window, on.rect().center()) if on else window.rect().topLeft()
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(point), Qt.DropAction.CopyAction, dropped, *buttons))
    referee.settle()


def test_a_new_user_makes_a_season_and_the_start_screen_then_shows_its_leaders(referee, events):
    referee.window.open_path(events / "一月.tractor")
    referee.type("<Ctrl+W>")
    before = {path: path.read_bytes() for path in events.iterdir()}
    with referee.answering("牌友会\n"):
        referee.click("Start a club season…")
    assert "No finished events yet" in referee.words
    with referee.answering(" \n"):
        referee.type("\n")
    assert totals(referee) == {"张伟": 3, "李娜": 3, "王芳": 1, "刘洋": 1}
    drop(referee, events)
    assert totals(referee) == APART
    referee.click("Start screen")
    assert "1. 李娜, 6 pts" in referee.words
    assert before == {path: path.read_bytes() for path in events.iterdir()}
    referee.click("牌友会")
    assert totals(referee) == APART


def test_the_offer_can_be_declined_for_good(referee):
    referee.click("Do not offer this again")
    referee.window.show_start()
    with pytest.raises(ValueError, match="not enough values"):
        referee.click("Start a club season…")


def test_an_event_dropped_on_the_tile_joins_and_a_dropped_season_opens(referee, club, tmp_path):
    referee.click("Start screen")
    drop(referee, stored_event(tmp_path, "三月", "刘洋/陈静", "李娜/王芳"), referee.window.findChild(SeasonTile))
    assert totals(referee)["陈静"] == 3
    drop(referee, long_season(tmp_path))
    assert len(referee.window.season_screen.desk.table.events) == 52
    assert referee.window.preferences.season == club
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    referee.settle()
    from_menu(referee, "More", "Make this the club")
    assert referee.window.preferences.season.name == "long.season"


def test_a_search_by_initials_leads_to_the_card_with_its_arithmetic(referee, club):
    def look(card):
        assert cells(card.events) == [
            ["1", "一月 · 2027-01-08", "2", "刘洋", "1 + 0 placed lower", "1"],
            ["2", "二月 · 2027-02-12", "1", "李娜", "1 + 2 placed lower", "3"],
        ]
        assert "1 + 3 = 4" in words_in(card)
        assert card.chart.ranks == [(1, 3), (2, 2)]
        card.accept()

    with referee.answering(look):
        referee.type("wf\n")


def test_a_second_spelling_is_asked_about_once_and_the_answer_can_be_taken_back(referee, club, qtbot):
    qtbot.waitUntil(lambda: "sound the same" in referee.words)
    with referee.answering(lambda _: referee.click("One and the same person")):
        referee.click("Say who is who…")
    assert totals(referee)["张伟"] == 4
    referee.type("<Ctrl+Z>")
    assert totals(referee) == APART
    qtbot.waitUntil(lambda: "sound the same" in referee.words)
    with referee.answering(lambda _: referee.click("Two different people")):
        referee.click("Say who is who…")
    assert totals(referee) == APART
    assert "sound the same" not in referee.words
    assert len(read_season(club).identified) == 2


def test_a_name_is_parted_and_joined_again_from_its_card(referee, club):
    def part(dialog):
        dialog.findChildren(QCheckBox)[1].setChecked(True)
        referee.click("Count them as two")

    def join(dialog):
        other = dialog.findChildren(Choice)[0]
        other.setCurrentIndex(other.findText("李娜"))
        referee.click("Count them as one")

    table = referee.window.season_screen.table_page.table
    with referee.answering(lambda _: referee.click("Part into two people…"), part):
        referee.type("ln\n")
    assert [row[1:3] for row in cells(table)] == [["李娜", "3"], ["李娜", "3"]]
    with referee.answering(lambda _: referee.click("Join with another name…"), join):
        referee.type("\n")
    assert [row[1:3] for row in cells(table)] == [["李娜", "6"]]


def test_an_event_is_taken_out_put_back_and_opened(referee, club):
    referee.type("<Ctrl+2><Del>")
    assert [event.name for event in read_season(club).events] == ["二月"]
    referee.type("<Ctrl+Z>")
    assert totals(referee) == APART
    referee.pick(referee.window.season_screen.events_page.table, 0)
    referee.click("Open the event")
    assert referee.snapshot.event.name == "一月"


def test_a_moved_event_is_named_and_found_but_not_mistaken_for_another(referee, club, events, tmp_path):
    moved = shutil.move(events / "二月.tractor", tmp_path / "改名.tractor")
    referee.window.show_season(club)
    assert "“二月”: its file is missing" in referee.words
    assert totals(referee) == APART
    referee.click("See the events")
    with referee.answering(file_named(events / "一月.tractor"), "\n") as said:
        referee.click("Find its file…")
    assert "another event" in said[1]
    with referee.answering(file_named(moved)):
        referee.click("Find its file…")
    assert referee.window.season_screen.desk.unread == {}


def test_own_points_are_refused_until_they_are_numbers_and_pass_to_the_next_season(referee, club):
    def fill(dialog):
        referee.type("\t10,x\n")
        assert "“x” is not a number" in dialog.problem.text()
        referee.type("10，4\t1\n")

    with referee.answering(fill):
        from_menu(referee, "More", "Name and points")
    assert totals(referee) == {"张伟": 10, "李娜": 10, "王芳": 10, "刘洋": 4, "张玮": 4}
    with referee.answering("2028\n"):
        from_menu(referee, "More", "Start a new season")
    assert read_season(referee.window.preferences.season) == Season("2028", (10, 4), 1)
    assert len(read_season(club).events) == 2


def test_language_and_theme_keep_the_screen_the_search_and_what_can_be_undone(referee, club):
    referee.type("zw<Ctrl+2><Del>")
    referee.click("中文")
    referee.click("深色")
    assert referee.window.season_screen.events_page.isVisible()
    referee.type("<Ctrl+Z>")
    assert totals(referee) == {"张伟": 3, "张玮": 1}


def test_earlier_events_are_turned_to_and_say_which_they_are(referee, tmp_path):
    referee.window.open_path(long_season(tmp_path))
    referee.click("Earlier events")
    assert "Events 39–45 of 52" in referee.words
    model = referee.window.season_screen.table_page.table.model()
    assert "第39站" in model.headerData(5, Qt.Orientation.Horizontal, Qt.ItemDataRole.ToolTipRole)


def test_the_table_goes_to_paper_a_picture_the_web_and_a_workbook(referee, club, tmp_path):
    with referee.answering(*saving_pdf(referee, "table.pdf")):
        referee.type("<Ctrl+P>")
    assert (tmp_path / "table.pdf").read_bytes().startswith(b"%PDF")
    with referee.answering(lambda _: referee.click("Copy the picture")):
        from_menu(referee, "Export", "A picture")
    assert QApplication.clipboard().image().width() == 1200
    for item, name in (("Excel", "table.xlsx"), ("web page", "table.html")):
        with referee.answering(file_named(tmp_path / name)):
            from_menu(referee, "Export", item)
    assert (1, "李娜", 6, 2, 3, 3) in [row[:6] for row in load_workbook(tmp_path / "table.xlsx").active.values]
    page = (tmp_path / "table.html").read_text(encoding="utf-8")
    assert '<a href="#member-1">李娜</a>' in page and "3 + 3 = 6" in page


def test_the_sample_opens_as_a_copy_without_warnings_and_leaves_the_clubs_season(referee, club, qtbot):
    referee.click("Start screen")
    referee.click("A club's season")
    screen = referee.window.season_screen
    qtbot.waitUntil(lambda: not screen.table_page._doubts_timer.isActive())
    assert (len(screen.desk.table.events), len(screen.desk.table.rows)) == (6, 24)
    assert screen.table_page.trouble.text() == screen.table_page.doubt.text() == ""
    assert screen.desk.path.is_relative_to(referee.folder)
    assert referee.window.preferences.season == club


def test_a_damaged_season_is_named_and_left_as_it_is(referee, club):
    club.write_bytes(club.read_bytes()[:50])
    referee.click("Start screen")
    assert "The season cannot be opened" in referee.words
    with referee.answering("\n") as said:
        referee.click("2027")
    assert "damaged or cut off" in said[0]
    assert len(club.read_bytes()) == 50


def test_the_command_goes_straight_to_a_season(referee, club):
    SeasonDesk(club).change(lambda season: replace(season, name="<b>&"))
    referee.quit()
    referee.window = MainWindow("en", started=False)
    referee.window.begin_with(club)
    assert totals(referee) == APART
    assert referee.window.windowTitle().startswith("<b>&")


def test_a_folder_dropped_on_the_start_screen_starts_a_season_that_names_its_unfinished_event(referee, tmp_path):
    (folder := tmp_path / "club").mkdir()
    create_event(folder / "a.tractor", event(4))
    with referee.answering("\n"):
        drop(referee, folder)
    assert "“测试杯”: unfinished, so left out." in referee.words
    assert len(read_season(referee.window.preferences.season).events) == 1
