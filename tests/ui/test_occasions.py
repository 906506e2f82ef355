"""The new-event form's kinds of occasion, and entering a club night's players."""

import pytest
from PySide6.QtWidgets import QApplication

from referee_app.event.as_json.document import from_document
from tests.invented import club_night
from tests.ui.driver import cells

NAMES = ["张伟", "李娜", "王芳", "刘洋", "陈静", "杨帆", "赵磊", "黄敏", "周杰", "吴婷", "徐强", "孙丽", "老马", "小胡"]


def new(referee, occasion):
    referee.type("<Ctrl+N>")
    referee.click(occasion)
    return referee.window.centralWidget()


def names(referee):
    return [player.name for player in referee.snapshot.event.entrants]


def test_a_one_day_event_is_offered_first_and_says_nothing_of_players(referee):
    referee.type("<Ctrl+N>")
    assert "Pairs expected" in referee.words
    assert "Players" not in referee.words
    referee.type("\n")
    assert referee.snapshot.event.stages[0].system() == "swiss"


def test_a_league_asks_for_no_clock_and_no_hall(referee):
    new(referee, "League")
    assert "Minutes" not in referee.words
    assert "Venue" not in referee.words
    referee.click("Each two meet twice")
    referee.click("Create event")
    (stage,) = referee.snapshot.event.stages
    assert (stage.order, stage.cycles) == ("any", 2)


def test_what_was_chosen_and_typed_survives_a_change_of_occasion(referee):
    form = new(referee, "One-day event")
    form.fields["venue"].setText("职工之家")
    referee.click("Standard, two decks")
    referee.click("League")
    assert form.fields["venue"].isVisible()
    referee.click("Create event")
    assert (referee.snapshot.event.venue, referee.snapshot.game.rules.decks) == ("职工之家", 2)


def test_heats_take_the_table_size_and_rounds_and_leave_the_final_one_round(referee):
    form = new(referee, "Club night")
    form.game.put("shangyou")
    referee.click("Heats, then a final")
    form.formats.seats.put(5)
    form.formats.settings["planned_rounds"].put(3)
    referee.click("Create event")
    assert referee.snapshot.game.seats == 5
    assert [(stage.planned_rounds, stage.advance) for stage in referee.snapshot.event.stages] == [(3, 2), (1, None)]


def test_a_game_of_individuals_is_not_kept_for_an_event_of_pairs(referee):
    form = new(referee, "Club night")
    form.game.put("shangyou")
    referee.click("One-day event")
    referee.click("Create event")
    assert referee.snapshot.game.name == "tractor"


@pytest.mark.parametrize(
    "pasted",
    [
        "\n".join(NAMES),
        " ".join(NAMES),
        "、".join(NAMES),
        "#接龙\n周五晚上打牌\n" + "\n".join(f"{number}. {name}" for number, name in enumerate(NAMES, 1)),
        "\n".join(f"{first}，{second}" for first, second in zip(NAMES[::2], NAMES[1::2], strict=True)),
    ],
    ids=["lines", "spaces", "commas", "chat", "in twos"],
)
def test_pasted_names_are_seated_with_a_few_keys(referee, pasted):
    new(referee, "Club night")
    referee.click("Create event")
    QApplication.clipboard().setText(pasted)
    with referee.answering("\n"):
        referee.type("<Ctrl+V>")
        if "\n" not in pasted:
            referee.type("\n")
    assert sorted(names(referee)) == sorted(NAMES)
    referee.type("<Ctrl+Return><Ctrl+Return>")
    assert (len(referee.snapshot.current.tables), len(referee.snapshot.current.stored.byes)) == (3, 2)


def test_a_list_that_is_pasted_again_adds_only_the_new_names(referee):
    referee.open(from_document(club_night(0)))
    for listed in (NAMES[:5], NAMES[:7]):
        QApplication.clipboard().setText("\n".join(listed))
        with referee.answering("\n"):
            referee.type("<Ctrl+V>")
    assert names(referee) == NAMES[:7]


def test_a_name_and_enter_adds_a_player(referee):
    referee.open(from_document(club_night(0)))
    referee.type("\n")
    assert "Type the player's name." in referee.words
    referee.type("张伟\n李娜\t财务处\n张伟\n")
    assert [(each.name, each.unit) for each in referee.snapshot.event.entrants] == [
        ("张伟", ""),
        ("李娜", "财务处"),
        ("张伟", ""),
    ]
    assert "player 1 has the same name" in referee.words
    assert referee.notice == "Player 3 added: 张伟"
    assert "pair" not in referee.words.lower()


def test_a_click_ticks_who_has_come(referee):
    referee.open(from_document(club_night(6)))
    referee.click("Check-in")
    for row in (0, 2, 3, 4, 5, 4):
        referee.pick(referee.page.table, row)
    assert [row[0] for row in cells(referee.page.table)] == ["✓", "○", "✓", "✓", "○", "✓"]
    referee.type("<Ctrl+Return>")
    assert referee.snapshot.draft.seated == {1, 3, 4, 6}


def test_the_form_asks_how_a_best_of_three_is_played_only_once_that_is_chosen(referee):
    settings = new(referee, "Knock-out").formats.settings
    assert not settings["one_sitting"].isVisible()
    for name in ("best_of", "one_sitting"):
        settings[name].setFocus()
        referee.type("<End>")
    referee.click("Create event")
    (stage,) = referee.snapshot.event.stages
    assert (stage.best_of, stage.one_sitting) == (3, True)


def test_the_list_of_games_widens_for_a_club_night_s_longer_names(referee):
    games = new(referee, "Club night").game
    referee.settle()
    longest = max(games.fontMetrics().horizontalAdvance(games.itemText(index)) for index in range(games.count()))
    arrow_and_padding = 44
    assert games.width() >= longest + arrow_and_padding
