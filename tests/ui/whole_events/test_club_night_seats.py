"""The Rounds page of a club night: its draft, seating by hand, and people who come and go."""

from PySide6.QtWidgets import QApplication, QCheckBox

from referee_app.desk.running.rounds import pair_round
from referee_app.formats.mixer.settings import Mixer
from referee_app.games.known import GAMES
from referee_app.ui.features.rounds.door import DoorButtons
from tests.club_nights import after_rounds, night, tables_of
from tests.desk.playing import after, paired
from tests.invented import event, played
from tests.ui.driver import cells, words_in

NEXT_STEP = "<Ctrl+Return>"
BY_STANDING = Mixer(seating="standing")


def on_rounds(referee, now):
    referee.open(now.event)
    referee.window.open_event.go("rounds")


def answer(referee, button, keys):
    with referee.answering(keys):
        referee.click(button)


def test_a_night_of_fourteen_with_two_who_come_late_and_one_who_leaves_early(referee):
    on_rounds(referee, night(12, Mixer(planned_rounds=3)))
    referee.type(NEXT_STEP)
    referee.type(NEXT_STEP)
    answer(referee, "Arrival…", "王芳\n")
    assert referee.notice == "Player 13 added: 王芳 · 王芳 sits out"
    assert "Sitting out: 王芳" in referee.words
    referee.type("1\n52\n2\n52\n3\n52\n")
    referee.type(NEXT_STEP)
    answer(referee, "Arrival…", "李明\n")
    assert {13, 14} <= referee.snapshot.draft.table_of.keys()
    referee.type(NEXT_STEP)
    answer(referee, "Departure…", "3\n")
    assert referee.notice == "牌手3 leaves before round 3"
    referee.type("1\n52\n2\n52\n3\n52\n")
    referee.type(NEXT_STEP)
    assert referee.snapshot.draft.seated == set(range(1, 15)) - {3}


def test_a_missing_players_seat_is_shown_before_it_is_filled_and_one_undo_gives_it_back(referee):
    on_rounds(referee, paired(night(9, BY_STANDING)))
    before = referee.snapshot.event

    def missing(dialog):
        referee.type("\n")
        assert "Choose the player first." in words_in(dialog)
        referee.type("2\t<Down>")
        assert "1, 牌手1 / 牌手4 v 牌手9 / 牌手3" in words_in(dialog)
        referee.type("\n")

    answer(referee, "Departure…", missing)
    assert tables_of(referee.snapshot.current)[1] == (1, 9, 4, 3)
    referee.type("<Ctrl+Z>")
    assert referee.snapshot.event == before


def test_typing_the_name_of_somebody_who_left_brings_them_back(referee):
    on_rounds(referee, after(pair_round(night(8))))
    answer(referee, "Departure…", "5\n")
    assert len(referee.snapshot.draft.tables) == 1
    answer(referee, "Arrival…", "牌手5\n")
    assert (len(referee.snapshot.entrants), len(referee.snapshot.draft.tables)) == (8, 2)


def test_two_clicks_swap_two_players_after_a_warning(referee):
    on_rounds(referee, after(pair_round(after_rounds(night(5, BY_STANDING), 1))))
    seating = referee.page.seating
    table, resting = cells(seating.table)
    assert resting[0] == "Sitting out"
    assert "牌手5 · 1" in table
    referee.pick(seating.table, 0, table.index("牌手5 · 1"))
    referee.pick(seating.table, 1, 1)
    assert "牌手5 already sat out round 1." in referee.words
    referee.click("Apply")
    assert referee.snapshot.draft.stored.byes == (5,)


def test_a_draft_of_individuals_has_a_column_for_each_seat_of_its_largest_table(referee):
    on_rounds(referee, after(pair_round(night(11, BY_STANDING, game=GAMES["friends"]))))
    assert cells(referee.page.seating.table) == [
        ["1", *(f"牌手{n}" for n in range(1, 7))],
        ["2", *(f"牌手{n}" for n in range(7, 12)), ""],
    ]


def test_an_event_of_pairs_has_no_door(referee):
    referee.open(event(4, [[played(1, 2), played(3, 4)]]))
    assert referee.page.findChildren(DoorButtons) == []


def test_a_list_of_players_is_not_offered_a_way_to_join_its_rows_into_pairs(referee):
    referee.open(night(0).event)
    QApplication.clipboard().setText("1. 张伟\n2. 王芳\n3. 李娜\n4. 刘洋")
    ticks = []

    def look_and_import(dialog):
        ticks.extend(tick.text() for tick in dialog.findChildren(QCheckBox) if tick.isVisible())
        referee.type("\n")

    with referee.answering(look_and_import):
        referee.type("<Ctrl+V>")
    assert (ticks, len(referee.snapshot.entrants)) == ([], 4)
