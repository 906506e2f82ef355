"""Worked examples of stages that follow one another, the knock-out's variants, and points."""

import json

import pytest

from referee_app.desk.running import qualifying
from referee_app.desk.running.stages import change_stage
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.as_json.summary import event_summary
from referee_app.formats.forecast import likely_length, troubles
from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.known import MORE_SHAPES, SHAPES
from referee_app.formats.round_robin.settings import RoundRobin
from referee_app.formats.swiss.settings import Swiss
from referee_app.games.results import Result
from referee_app.games.tractor.game import Tractor
from referee_app.language.i18n import render
from referee_app.language.refusal import Refusal
from tests.desk.playing import after, begun, met, paired, places, played_out, points, scored, with_result
from tests.formats.situations import after_rounds


def by_strength(ns, ew):
    """The lower number wins, and by more the further apart they are, so that few ties remain."""
    margin = min(12, abs(ns - ew))
    return (margin, 0) if ns < ew else (0, margin)


def test_in_order_the_last_with_the_fewest_byes_sits_out_and_survivors_share_first_place():
    now, meetings = played_out(begun(9, Knockout(pairing="in_order", stop_after=3)))
    assert meetings == [[(1, 2), (3, 4), (5, 6), (7, 8)], [(1, 3), (5, 9)], [(1, 7)]]
    assert [played.stored.byes for played in now.published] == [(9,), (7,), (5,)]
    assert places(now) == {1: 1, 5: 1, 7: 3, 3: 4, 9: 4, 2: 6, 4: 6, 6: 6, 8: 6}


def test_redrawn_lots_follow_from_the_stored_seed():
    def second_round(seed):
        return played_out(begun(16, Knockout(pairing="redrawn"), seed=seed))[1][1]

    assert second_round(1) == second_round(1) != second_round(2)
    assert sorted(number for both in second_round(1) for number in both) == list(range(1, 16, 2))


@pytest.mark.parametrize(("field", "last"), [(8, 8), (16, 8), (16, 16), (6, 8), (11, 16)])
def test_places_are_played_out_in_the_same_rounds(field, last):
    now, meetings = played_out(begun(field, Knockout(play_out=last)))
    assert len(meetings) == (field - 1).bit_length()
    assert places(now) == {number: min(number, last + 1) for number in range(1, field + 1)}


def test_best_of_three_begins_with_the_last_four_and_only_those_at_one_all_play_a_third_game():
    now = scored(paired(begun(8, Knockout(best_of=3, best_of_from=4, third_place=True))))
    now = scored(paired(now))
    now = after_rounds(now, 1, {(4, 1): 3})
    assert [set(both) for both in met(paired(now))] == [{1, 4}]
    now, rest = played_out(now)
    assert [len(each) for each in rest] == [1, 2, 2]
    assert [places(now)[number] for number in (1, 2, 3, 4)] == [1, 2, 3, 4]


def test_a_rounds_clock_can_be_left_off():
    now, _ = played_out(begun(16, Knockout(minutes=40, round_minutes={-3: None, -2: None, -1: 90})))
    assert [now.minutes(played) for played in now.published] == [40, None, None, 90]


def test_rounds_that_lead_to_no_final_go_by_their_numbers():
    now, _ = played_out(begun(21, Knockout(pairing="in_order", stop_after=2, round_minutes={2: 30})))
    named = [(render(now.stages[0].words.round_role(each), "en"), now.minutes(each)) for each in now.published]
    assert named == [("Knock-out round 1", 50), ("Knock-out round 2", 30)]


def test_a_crossing_is_fixed_by_groups_and_places():
    now, meetings = played_out(begun(16, RoundRobin(groups=4), Knockout(crossing=True)), by_strength)
    (a1, a2), (b1, b2), (c1, c2), (d1, d2) = (sorted(group)[:2] for group in now.stages[0].groups)
    assert list(map(set, meetings[3])) == [{a1, b2}, {c1, d2}, {b1, a2}, {d1, c2}]


def test_survivors_play_a_round_robin_and_the_beaten_rank_by_the_round_that_they_reached():
    now, meetings = played_out(begun(16, Knockout(stop_after=2), RoundRobin()))
    assert len(meetings) == 5
    assert places(now) == dict(enumerate([1, 2, 3, 4] + [5] * 4 + [9] * 8, 1))


def test_after_tiers_places_run_through_the_groups():
    def upsets(ns, ew):
        return by_strength(ns, ew)[::-1]

    now = begun(7, RoundRobin(), RoundRobin(groups=2, fill="tiers"))
    for _ in range(7):
        now = scored(paired(now))
    assert now.stages[1].groups == ((1, 2, 3, 4), (5, 6, 7))
    assert list(places(played_out(now, upsets)[0])) == [4, 3, 2, 1, 7, 6, 5]


def test_carried_points_are_exact_and_carried_opponents_are_not_met_again():
    terms = {"planned_rounds": 1, "match_points": (1, 0.5, 0), "level_points": 0.1}
    now = scored(paired(begun(4, Swiss(**terms), Swiss(size=4, carry=True, **terms))), lambda ns, _: (ns, 0))
    now = paired(now)
    assert met(now) == [(3, 1), (2, 4)]
    now = scored(now, lambda *_: (4, 0))
    shown = event_summary(now, "en")["stages"][1]["standings"]
    assert json.dumps([(row["number"], row["points"]) for row in shown]) == "[[3, 2.7], [2, 1.3], [1, 0.7], [4, -0.7]]"


def test_points_by_margin_are_capped_but_the_difference_is_not():
    now = paired(begun(7, *MORE_SHAPES["margin"].stages(7)))
    now = with_result(with_result(now, 1, 12, 0), 2, 2, 5)
    now = after(AtTable(now, 1, 3).enter_result(Result(forfeit="ew")))
    assert points(now) == {1: 25, 2: 5, 3: 12, 4: 18, 5: 18, 6: 0, 7: 18}
    assert now.standings(0)[0].level_diff == 12


def test_latest_points_look_back_from_the_last_round():
    now = scored(paired(begun(4, Swiss(planned_rounds=2, tiebreaks=("latest_points",), prizes=0))))
    # 3 has won and then lost; 2 has lost and then won.
    assert list(places(scored(paired(now)))) == [1, 2, 3, 4]


@pytest.mark.parametrize(("leavers", "expected"), [("count", {1: 6, 2: 4, 3: 2}), ("annul", {1: 4, 2: 2, 3: 0})])
def test_an_early_leaver_counts_or_is_annulled(leavers, expected):
    now = scored(paired(begun(4, RoundRobin(prizes=0))), lambda ns, ew: (3, 0))
    if leavers == "annul":
        now = with_result(now, 1, 0, 3)
    now, _ = played_out(after(qualifying.leave_early(now, qualifying.stage_left_early(now, 4), 4, leavers)))
    assert points(now) == expected | {4: 0}
    assert places(now)[4] == 4


def test_a_stage_that_has_not_begun_can_change_but_a_published_draw_cannot():
    now = paired(begun(8, RoundRobin(groups=2), Knockout()))
    assert after(change_stage(now, 1, best_of=3)).event.stages[1].best_of == 3
    with pytest.raises(Refusal, match="fixed once"):
        change_stage(now, 0, groups=4)


@pytest.mark.parametrize(
    ("chain", "found"),
    [
        ((RoundRobin(groups=3), Knockout(crossing=True)), (1, "crossing", True)),
        ((Swiss(), Knockout(size=16)), (1, "size", False)),
        ((Swiss(round_minutes={5: 30}),), (0, "round_minutes", False)),
        ((Knockout(), RoundRobin()), (0, "stop_after", True)),
        ((RoundRobin(groups=7),), (0, "groups", False)),
        ((Knockout(pairing="in_order", play_out=8),), (0, "play_out", True)),
    ],
)
def test_what_cannot_work_is_named_by_its_setting(chain, found):
    assert [(each.stage, each.setting, each.fatal) for each in troubles(chain, 12, Tractor())] == [found]


@pytest.mark.parametrize("field", [8, 13, 24])
@pytest.mark.parametrize("name", [*SHAPES, *MORE_SHAPES])
def test_every_starting_point_works_and_takes_no_more_rounds_than_foretold(name, field):
    chain = (SHAPES | MORE_SHAPES)[name].stages(field)
    assert not troubles(chain, field, Tractor())
    now = begun(field, *chain)
    while not now.over:
        tied = now.stage_to_pair.qualifying.tie_at_the_cut
        if tied:
            now = after(qualifying.decide_tie(now, now.stage_index, tied, "by lot"))
        else:
            now = scored(paired(now), by_strength)
    # A best of three that ends 2–0 saves a round.
    assert likely_length(chain, field, now.game)[0] - len(now.rounds) == (2 if name == "best_of" else 0)
    assert len(places(now)) == field
