"""What a season does inside events, from the keyboard."""

import shutil
from datetime import date

from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from referee_app.desk.running.rounds import pair_round, publish_round
from referee_app.desk.seasons.season_desk import create_season
from referee_app.formats.mixer.settings import Mixer
from referee_app.paths import SAMPLES
from referee_app.season.file import read_season
from tests.club_nights import after_rounds, night
from tests.desk.playing import paired
from tests.invented import event
from tests.season.made_up import season
from tests.ui.driver import cells, from_menu
from tests.ui.members import club, many


def people(referee):
    now = referee.snapshot
    return [f"{one.name}/{one.unit}" for pair in now.event.entrants for one in now.competing.people_of(pair)]


def offered():
    return [f"{person.name}/{person.unit}" for person in QApplication.focusWidget().offered]


def finished_night():
    return after_rounds(night(4, Mixer(planned_rounds=1)), 1).event


def test_without_a_season_nothing_is_offered(referee):
    referee.open(night(0).event)
    referee.type("zw")
    assert offered() == [] and referee.page.who_came is None
    referee.type("<Esc>")
    referee.window.show_start()
    (referee.folder / "event.tractor").unlink()
    referee.open(finished_night())
    assert not referee.page.season_offer.isVisible()


def test_a_pair_is_entered_by_initials_and_each_keeps_their_unit(referee):
    club(referee)
    referee.open(event(0))
    referee.type("\nzw")
    assert offered() == ["张伟/财务处", "张伟/工会"]
    referee.type("<Down>\nzw")
    assert offered() == ["张伟/工会"]
    referee.type("<Backspace><Backspace>ln<Down>\t")
    assert referee.page.line.fields["unit"].text() == "财务处 / 工会"
    referee.type("\n\n李")
    assert people(referee) == ["张伟/财务处", "李娜/工会"]
    assert offered() == []


def test_a_stray_enter_never_turns_a_new_name_into_a_members(referee):
    club(referee)
    referee.open(event(0))
    referee.type("\n王丽")
    assert offered() == ["王丽娟/后勤"]
    referee.type("\nLi<Down><Up>\n\n")
    assert people(referee) == ["王丽/", "Li/"]


def test_a_whole_name_brings_its_unit_and_gives_way_to_one_that_is_typed(referee):
    club(referee)
    referee.open(event(0))
    referee.type("\n陈静\n孙敏\n\n\n赵磊\n新人\n二队\n")
    assert people(referee) == ["陈静/财务处", "孙敏/工会", "赵磊/二队", "新人/二队"]


def test_a_unit_that_was_completed_stays_when_a_name_is_mended(referee):
    referee.open(event(0))
    referee.page.line.fields["unit"].setText("工会")
    referee.type("\n陈静\n孙敏\n\n")
    assert people(referee) == ["陈静/工会", "孙敏/工会"]


def test_an_input_method_is_left_alone_until_it_commits(referee):
    club(referee)
    referee.open(event(0))
    referee.type("\n")
    field = QApplication.focusWidget()
    QApplication.sendEvent(field, QInputMethodEvent("zhang", []))
    assert offered() == []
    referee.type("张")
    assert len(offered()) == 2 and QApplication.focusWidget() is field and not QApplication.activePopupWidget()
    referee.type("<Esc>")
    assert offered() == [] and field.text() == "张"


def test_a_substitute_a_further_member_and_a_reserve_are_found_too(referee):
    club(referee)
    referee.open(event(0))
    referee.type("\ncj<Down>\nly<Down>\n\n<Down>")
    with referee.answering("\tsm<Down>\n\n"):
        from_menu(referee, "This pair", "Substitute")
    with referee.answering("zl<Down>\n\n"):
        from_menu(referee, "This pair", "Three or four")
    assert people(referee) == ["孙敏/工会", "刘洋/财务处", "赵磊/后勤"]
    with referee.answering("ln<Down>\n\n"):
        from_menu(referee, "More", "Reserves")
    assert [(one.name, one.unit) for one in referee.snapshot.event.reserves] == [("李娜", "工会")]


def test_one_match_and_whoever_takes_over(referee):
    club(referee)
    referee.window.new_match()
    referee.type("zw<Esc><Down><Backspace><Backspace>ln<Down>\n客队\n")
    assert [(pair.name, pair.unit) for pair in referee.snapshot.event.entrants] == [("李娜", "工会"), ("客队", "")]
    referee.window.new_match()
    referee.window.centralWidget().game.put("shangyou")
    referee.window.centralWidget().submit()
    referee.window.open_event.go("players")
    with referee.answering("\tsm<Down>\n\n"):
        referee.click("Someone takes over…")
    assert referee.snapshot.entrant(1).people[0].unit == "工会"


def test_a_club_night_starts_by_ticking_who_came(referee):
    referee.window.new_club_night(club(referee))
    referee.type("\nzw\nzw\nln\nln\nqq\n<Esc>王丽\n")
    assert people(referee) == ["张伟/财务处", "张伟/工会", "李娜/工会", "王丽/"]
    grid = referee.page.who_came.grid
    for name in ("刘洋", "李娜"):
        index = [tick.person.name for tick in grid.ticks].index(name)
        referee.pick(grid, index)
    assert people(referee) == ["张伟/财务处", "张伟/工会", "王丽/", "刘洋/"]
    referee.type("<Down> ")
    assert people(referee) == ["张伟/工会", "王丽/", "刘洋/"]
    referee.type("<Ctrl+Z>")
    assert "4 have come" in referee.words
    referee.window.switch_language()
    assert "已到 4 人" in referee.words


def test_a_late_namesake_arrives_with_their_unit(referee):
    club(referee)
    referee.open(night(4).event)
    referee.type("zw\n")
    opened = referee.window.open_event
    opened.attempt(pair_round), opened.attempt(publish_round), opened.go("rounds")
    with referee.answering("zw<Down>\n\n"):
        referee.click("Arrival…")
    assert people(referee)[4:] == ["张伟/财务处", "张伟/工会"]


def test_somebody_ticked_late_is_offered_a_seat_and_nobody_who_plays_is_unticked(referee):
    club(referee)
    referee.open(paired(night(7)).event)
    referee.window.open_event.go("pairs")
    referee.click("Who came")
    referee.pick(referee.page.who_came.grid, 8)
    assert "published round" in referee.notice and len(people(referee)) == 7
    referee.type("ln\n")
    assert referee.page.late.isVisible() and referee.page.chosen.name == "李娜"


def test_a_night_like_the_last_has_todays_date_in_its_name(referee):
    referee.window.new_event(referee.open(night(4, name="Club night 2020-01-03").event))
    assert referee.window.centralWidget().fields["name"].text() == f"Club night {date.today()}"


def test_a_finished_event_joins_in_one_click_and_a_copy_of_it_only_when_asked(referee):
    path = club(referee)
    file = referee.open(finished_night())
    referee.click("Add to the season")
    assert "counts towards “2027”" in referee.words and len(read_season(path).events) == 2
    before = path.read_bytes()
    for practice, why in (
        (shutil.copy(file, file.with_stem("copy")), "already"),
        (SAMPLES / "three-deck-swiss.json", "invented"),
    ):
        referee.window.open_path(practice)
        with referee.answering("<Esc>") as seen:
            referee.click("Add to the season")
        assert why in seen[0] and path.read_bytes() == before


def test_an_event_from_another_season_keeps_to_that_one(referee):
    club(referee)
    referee.window.new_club_night(create_season(season("周涛 吴迪", name="sample")))
    referee.type("\n")
    assert [tick.person.name for tick in referee.page.who_came.grid.ticks] == ["周涛", "吴迪"]


def test_a_damaged_season_holds_up_no_entry(referee):
    club(referee).write_text("{")
    referee.open(night(0).event)
    referee.type("张伟\n")
    from_menu(referee, "More", "Seed by")
    assert people(referee) == ["张伟/"] and "damaged" in referee.notice


def test_seeding_shows_the_order_and_is_one_step_to_undo(referee):
    club(referee)
    referee.open(event(0))
    referee.type("\n赵磊\n新人\n\n\n李娜\n陈静\n\n")

    def look(dialog):
        assert [[row[0], row[1], *row[3:]] for row in cells(dialog.table)] == [
            ["1", "李娜 / 陈静", "11", "7 + 4", ""],
            ["2", "赵磊 / 新人", "2", "", "新人"],
        ]
        referee.type("\n")

    with referee.answering(look):
        from_menu(referee, "More", "Seed by")
    assert [pair.lot for pair in referee.snapshot.event.entrants] == [2, 1]
    referee.type("<Ctrl+Z>")
    assert [pair.lot for pair in referee.snapshot.event.entrants] == [None, None] and not referee.snapshot.event.seeded


def test_a_final_asks_about_the_tie_and_replaces_whoever_cannot_come(referee):
    referee.window.new_final(club(referee, many(20)))
    everybody = [person.split("/")[0] for person in many(20).replace("+", " ").split()]
    with referee.answering("<Esc>"):
        referee.type("\n")
    assert referee.window.open_event is None

    def decide(dialog):
        assert not dialog.confirm.isEnabled() and "2 people are level" in dialog.tie.text()
        referee.type("\t\t<Down> <Ctrl+Return>")

    with referee.answering(decide):
        referee.type("\n")
    entered = referee.snapshot.event.entrants
    assert [player.name for player in entered] == [*everybody[:15], everybody[16]]
    assert [player.lot for player in entered] == list(range(1, 17))

    def excuse_the_best(dialog):
        referee.pick(dialog.table, 0, 2)
        referee.type(" <Ctrl+Return>")

    with referee.answering(excuse_the_best):
        from_menu(referee, "More", "Take the season")
    assert [player.name for player in referee.snapshot.event.entrants] == everybody[1:17]
