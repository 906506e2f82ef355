"""Faults that long runs of `test_any_day` led to, each cut down to its few steps."""

import pytest
from msgspec.structs import replace

from referee_app.desk.files.opening import read_event
from referee_app.desk.preparing import details
from referee_app.desk.running import attendance, qualifying, rounds
from referee_app.desk.running.pair_seats import PairSeats
from referee_app.desk.scoring.scores import AtTable
from referee_app.games.results import Result
from referee_app.games.tractor.game import Tractor
from referee_app.language.refusal import Refusal
from tests.invented import event, played, with_final

# Leaves the order 1, 3, 4, 2.
SWISS = [[played(1, 2, "8:2"), played(3, 4, "6:2")]]


def leave(desk, how, number):
    desk.do(how(desk.snapshot, qualifying.stage_to_leave(desk.snapshot, number), number))


def test_a_pair_cannot_be_seated_against_itself(open_desk):
    desk = open_desk(before := event(3, [{"matches": [played(1, 2)], "byes": [3]}]))
    seats = PairSeats(desk.snapshot, 1)
    with pytest.raises(Refusal):
        seats.seat_together(3, 3)
        desk.do(seats.change())
    assert read_event(desk.path) == before


def test_a_qualifier_who_came_back_from_a_walkover_can_still_be_replaced(open_desk):
    desk = open_desk(with_final(4, SWISS, {"size": 2}, planned_rounds=1))
    leave(desk, qualifying.leave_with_walkover, 3)
    desk.do(attendance.bring_back(desk.snapshot, 3))
    leave(desk, qualifying.leave_and_be_replaced, 3)
    assert desk.snapshot.stages[1].members == {1, 4}


def test_a_qualifier_who_has_forfeited_and_then_leaves_does_not_take_the_opponent_out(open_desk):
    desk = open_desk(with_final(4, SWISS, {"size": 4}, planned_rounds=1))
    desk.do(rounds.publish_round(desk.snapshot))
    desk.do(attendance.set_absences(desk.snapshot, 2, [2]))
    desk.do(AtTable(desk.snapshot, 2, 1).enter_result(Result(forfeit="ew")))
    leave(desk, qualifying.leave_with_walkover, 2)
    assert desk.snapshot.match(2, 1).match.result.forfeit == "ew"


def test_a_draw_signed_over_a_disqualification_is_asked_about_when_draws_are_abolished(open_desk):
    desk = open_desk(event(2, [[played(1, 2, "5:5", deals=[{"disqualify": "ns", "stays": True}])]]))
    rules = replace(desk.snapshot.game.rules, equal_levels="holder")
    assert details.undecided(desk.snapshot, Tractor(rules)) == [(1, 1)]
    desk.do(details.change_game(desk.snapshot, Tractor(rules), {(1, 1): "ew"}), "no more draws")
    assert desk.snapshot.match(1, 1).outcome.winner == "ew"


def test_a_round_that_is_added_to_a_stage_cut_short_counts_on_from_those_planned(open_desk):
    desk = open_desk(event(2, [[played(1, 2, "8:2")]], planned_rounds=3))
    desk.do(attendance.withdraw(desk.snapshot, 2))
    assert desk.snapshot.stages[0].length == 1
    desk.do(rounds.add_round(desk.snapshot))
    desk.do(attendance.bring_back(desk.snapshot, 2))
    assert desk.snapshot.stages[0].length == 4
