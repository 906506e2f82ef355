import pytest

from referee_app.desk.people import entrants, substitutes
from referee_app.desk.running import attendance, lots, rounds
from referee_app.desk.running.pair_seats import PairSeats
from referee_app.desk.running.seating import seating_warnings
from referee_app.desk.scoring.scores import AtTable
from referee_app.games.results import Result
from referee_app.language.refusal import Refusal
from tests.invented import event, played


def seats(desk):
    last = desk.snapshot.rounds[-1].stored
    return {match.table: (match.pair("ns"), match.pair("ew")) for match in last.matches}, list(last.byes)


def by_hand(desk, move, *arguments):
    working = PairSeats(desk.snapshot, len(desk.snapshot.rounds))
    getattr(working, move)(*arguments)
    desk.do(working.change())
    return [why.render("en") for why in seating_warnings(desk.snapshot, len(desk.snapshot.rounds))]


@pytest.fixture
def draft(open_desk):
    desk = open_desk(event(7))
    desk.do(rounds.pair_round(desk.snapshot))
    return desk


@pytest.mark.parametrize(
    ("move", "tables", "byes"),
    [
        (("swap", 2, 7), {1: (1, 7), 2: (3, 4), 3: (5, 6)}, [2]),
        (("swap", 1, 2), {1: (2, 1), 2: (3, 4), 3: (5, 6)}, [7]),
        (("seat_together", 1, 6), {1: (1, 6), 2: (3, 4), 3: (5, 2)}, [7]),
        (("give_bye", 3), {1: (1, 2), 2: (7, 4), 3: (5, 6)}, [3]),
        (("take_out", 1), {1: (7, 2), 2: (3, 4), 3: (5, 6)}, []),
        (("move", 5, 1), {1: (5, 6), 2: (3, 4), 3: (1, 2)}, [7]),
    ],
)
def test_each_move_touches_only_its_tables(draft, move, tables, byes):
    by_hand(draft, *move)
    assert seats(draft) == (tables, byes)


def test_a_late_pair_meets_the_bye_and_nobody_else_moves(draft):
    draft.do(rounds.publish_round(draft.snapshot))
    draft.do(AtTable(draft.snapshot, 1, 1).enter_result(Result(("8", "2"))))
    draft.do(entrants.add_pair(draft.snapshot, "迟到"))
    assert seats(draft)[1] == [7]
    assert by_hand(draft, "seat_late", 8) == []
    assert seats(draft) == ({1: (1, 2), 2: (3, 4), 3: (5, 6), 4: (7, 8)}, [])
    assert (draft.snapshot.entrant(8).lot, draft.snapshot.current.missing) == (8, [2, 3, 4])
    with pytest.raises(Refusal, match=r"Table 1 has entries.*Clear them first"):
        by_hand(draft, "swap", 1, 3)


def test_seating_by_hand_warns(open_desk):
    desk = open_desk(event(5, [{"matches": [played(1, 2, "8:2"), played(3, 4, "5:2")], "byes": [5]}], unit_rounds=2))
    desk.do(rounds.pair_round(desk.snapshot))
    assert "队1 and 队2 already met in round 1." in by_hand(desk, "seat_together", 1, 2)
    assert "队1 and 队4 are of one unit." in by_hand(desk, "seat_together", 1, 4)
    assert "队5 has had a bye before." in by_hand(desk, "give_bye", 5)
    assert "Present, but not seated: 队5." in by_hand(desk, "take_out", 5)


def test_seats_set_by_hand_outlast_comings_and_goings(draft):
    by_hand(draft, "swap", 2, 3)
    draft.do(entrants.remove_pair(draft.snapshot, 6))
    draft.do(entrants.add_pair(draft.snapshot, "迟到"))
    assert seats(draft) == ({1: (1, 3), 2: (2, 4), 3: (7, 5)}, [8])


def test_a_fixed_table_changes_the_table_but_not_the_opponent(draft):
    draft.do(entrants.set_fixed_table(draft.snapshot, 6, 1))
    assert seats(draft)[0] == {1: (5, 6), 2: (1, 2), 3: (3, 4)}
    with pytest.raises(Refusal, match="somebody else's fixed table"):
        entrants.set_fixed_table(draft.snapshot, 2, 1)


def test_check_in_counts_once_it_has_begun(open_desk):
    desk = open_desk(event(4))
    desk.do(attendance.check_in(desk.snapshot, 2, True))
    with pytest.raises(Refusal, match="Check them in, or clear"):
        rounds.pair_round(desk.snapshot)
    desk.do(attendance.check_in(desk.snapshot, 4, True))
    desk.do(rounds.publish_round(desk.snapshot))
    assert seats(desk) == ({1: (2, 4)}, [])
    by_hand(desk, "seat_together", 1, 3)
    assert len(desk.snapshot.present(2)) == 4


def test_lots_by_hand_decide_round_1_and_are_then_fixed(draft):
    draft.do(lots.set_lot(draft.snapshot, 7, 1))
    assert seats(draft) == ({1: (7, 2), 2: (3, 4), 3: (5, 6)}, [1])
    draft.do(rounds.publish_round(draft.snapshot))
    with pytest.raises(Refusal, match="fixed"):
        lots.draw_all_lots(draft.snapshot)


def test_a_pair_that_returns_keeps_its_results_and_its_missed_rounds(open_desk):
    desk = open_desk(event(4, [[played(1, 2, "8:2"), played(3, 4, "5:2")]]))
    desk.do(attendance.withdraw(desk.snapshot, 1))
    desk.do(rounds.publish_round(desk.snapshot))
    desk.do(attendance.bring_back(desk.snapshot, 1))
    pair = desk.snapshot.entrant(1)
    assert [desk.snapshot.attendance(pair, n) for n in (1, 2, 3)] == ["present", "absent", "present"]
    assert [record.kind for record in desk.snapshot.stages[0].ranking.standing_of[1].records] == ["win", "missed"]


def test_a_substitution_stays_on_record(open_desk):
    desk = open_desk(event(2))
    desk.do(substitutes.substitute(desk.snapshot, 1, 1, "替补", 2))
    pair = desk.snapshot.entrant(1)
    assert (pair.names, pair.substitutions[0].leaves.name, pair.substitutions[0].round) == (("甲1", "替补"), "乙1", 2)


def test_adding_and_dropping_a_round(open_desk):
    desk = open_desk(event(4, [[played(1, 2, "8:2"), played(3, 4, "5:2")]], planned_rounds=1))
    desk.do(rounds.add_round(desk.snapshot))
    desk.do(rounds.publish_round(desk.snapshot))
    desk.do(rounds.drop_round(desk.snapshot))
    assert desk.snapshot.over
    with pytest.raises(Refusal, match="only round"):
        rounds.drop_round(desk.snapshot)
