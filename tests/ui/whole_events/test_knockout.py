"""From the cut to the prizes, in the window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from referee_app.desk.preparing.details import change_prizes
from referee_app.games.results import Result
from referee_app.ui.kit.widgets.basics import Button
from tests.invented import event, played, with_final
from tests.ui.driver import cells, from_menu, seats


def test_the_form_gives_each_format_its_rounds_and_duration(referee):
    referee.type("<Ctrl+N>")
    picker = referee.window.centralWidget().formats
    picker.pairs.setFocus()
    referee.type("<Ctrl+A>12\t")
    assert [line.text().split(" ·")[0] for line in picker.lengths.values()] == [f"{n} rounds" for n in (4, 11, 4, 6, 6)]
    assert picker.lengths["swiss"].text().endswith("about 4 h")
    referee.click("Groups, then knock-out")
    referee.click("Create event")
    assert [(stage.system(), getattr(stage, "groups", 1)) for stage in referee.snapshot.event.stages] == [
        ("round_robin", 4),
        ("knockout", 1),
    ]


def test_from_a_tie_at_the_cut_to_the_final_places(referee):
    first = [played(1, 2, "8:2"), played(3, 4, "6:2"), played(5, 6, "4:2"), played(7, 8, "3:3")]
    referee.open(with_final(8, [first], {"size": 4, "third_place": True}, planned_rounds=1))
    with referee.answering("<Down>\t\t\t抽牌\n") as seen:
        referee.type("<Ctrl+Return>")
    assert "1. Goes on" in seen[0]
    referee.type("<Ctrl+Return><Ctrl+Return>")
    assert seats(referee)[0] == {1: (1, 8), 2: (3, 5)}

    referee.type("<Ctrl+1><Ctrl+F>5")
    with referee.answering("\n"):
        from_menu(referee, "This pair", "Withdraw")
    referee.type("<Ctrl+Return>")
    assert seats(referee)[0] == {1: (1, 7), 2: (3, 8)}

    referee.type("1\n5525\n/2\n120\n8\n/0")
    assert referee.snapshot.match(2, 1).match.result == Result(("5", "5"), "ew", decided_by="extra_deal")
    referee.type("16\n<Ctrl+Return><Ctrl+Return>")
    assert seats(referee)[0] == {1: (3, 7), 2: (1, 8)}

    referee.click("Bracket")
    view = referee.page.view
    line = next(line for line in view.bracket.lines if line.name == "队1" and line.column == 0)
    QTest.mouseClick(
        view, Qt.MouseButton.LeftButton, pos=(view.box_at(line.column, line.row).center() * view.zoom).toPoint()
    )
    with referee.answering("录反了\n"):
        referee.type("1\n<F2>65\n")
    assert seats(referee)[0] == {1: (1, 3), 2: (8, 7)}

    referee.type("<PgDown>1\n29\n2\n92\n")
    referee.click("Standings")
    assert [row[2] for row in cells(referee.page.table)][:5] == ["队3", "队1", "队8", "队7", "队5"]
    assert not any(tab.isVisible() and tab.text() == "Unit ranking" for tab in referee.window.findChildren(Button))
    referee.window.open_event.do(change_prizes(referee.snapshot, awards=(), unit_ranking="points"))
    referee.click("Unit ranking")
    assert cells(referee.page.table)[0][:2] == ["1", "单位1"]


def test_the_referee_decides_about_a_match_that_the_wrong_pair_played(referee):
    referee.open(event(4, [[played(1, 4, "5:2"), played(2, 3, "5:2")], [played(1, 2, "8:2")]], system="knockout"))
    with referee.answering("录反了<Shift+Backtab> \n") as seen:
        referee.type("<Ctrl+2><PgUp>1\n25\n")
    assert "Round 2, table 1 has been played" in seen[0]
    assert (seats(referee)[0], referee.snapshot.over) == ({1: (2, 4)}, False)


def test_the_bracket_zooms_and_fits(referee):
    referee.open(event(64, system="knockout"))
    referee.click("Bracket")
    view, zoom = referee.page.view, referee.page.view.zoom
    referee.type("+")
    assert view.zoom > zoom
    referee.click("Fit")
    assert view.height() <= view.parentWidget().height()


def test_tie_breaks_are_chosen_and_ordered_and_the_card_says_why(referee):
    rounds = [[played(1, 2, "2:3"), played(3, 4, "3:2")], [played(1, 4, "A:2"), played(2, 3, "2:3")]]
    referee.open(event(4, rounds))
    referee.click("Rules"), referee.click("All settings")
    referee.click("Tournament")
    from_menu(referee, "Add a tie-break", "Head to head")
    for _ in range(2):
        referee.click("Move up: Head to head")
    with referee.answering("规程如此\n"):
        referee.click("Review and apply…")
    referee.click("Standings")
    referee.pick(referee.page.table, 2)

    def read(card):
        assert card.verdict.text().startswith("队2 is above 队1 on Head to head: 2 against 0.")
        assert card.chart.ranks == [(1, 3), (2, 3)]
        assert [row[2:4] for row in cells(card.matches)] == [["队2", "L 2:3"], ["队4", "W A:2"]]
        card.accept()

    with referee.answering(read):
        referee.click("Pair's card, and why…")
