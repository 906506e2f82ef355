import random
from collections import Counter
from datetime import date, datetime
from itertools import combinations

import pytest
from msgspec.structs import replace

from referee_app.desk.people.entrants import add_pair
from referee_app.desk.running import attendance, hall, qualifying, rounds
from referee_app.desk.running.drafting import why_not_pair
from referee_app.desk.running.late import ways_in
from referee_app.desk.running.league import close_league, set_due_days
from referee_app.desk.running.stages import change_stage
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.as_json.document import from_document, to_document
from referee_app.event.league import next_meeting, overdue, still_to_play
from referee_app.event.model import with_stage
from referee_app.event.snapshot import Snapshot
from referee_app.formats.forecast import troubles
from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.round_robin.settings import RoundRobin
from referee_app.formats.swiss.settings import Swiss
from referee_app.games.results import Result
from referee_app.games.tractor.entries import Disqualification
from referee_app.language.i18n import render
from referee_app.language.refusal import Refusal
from referee_app.tournament.tiebreaks import TIEBREAKS
from tests import invented
from tests.desk.playing import after, begun, paired, places, played_out, points, scored, with_units
from tests.leagues import league, result, table, unpublished, with_results


def assert_all_meet(now, cycles, stage=0):
    """Every two of a group meet so often, and swap their seats each time."""
    seats = {}
    for played in now.stages[stage].rounds:
        for meeting in played.meetings:
            seats.setdefault(frozenset(meeting.sides), []).append(meeting.sides)
    assert set(seats) == {frozenset(two) for group in now.stages[stage].groups for two in combinations(group, 2)}
    for sides in seats.values():
        assert sides == ([sides[0], sides[0][::-1]] * 2)[:cycles]


def joined_by(now, name):
    now = after(add_pair(now, name))
    return after(ways_in(now, max(now.entrants))[0].change)


@pytest.mark.parametrize("cycles", [1, 2, 3, 4])
@pytest.mark.parametrize(("field", "groups"), [(2, 1), (5, 1), (6, 1), (9, 2)])
def test_a_league_publishes_at_once_what_a_round_robin_pairs_round_by_round(field, groups, cycles):
    now = league(field, groups=groups, cycles=cycles)
    assert_all_meet(now, cycles)
    _, by_rounds = played_out(with_units(begun(field, RoundRobin(groups=groups, cycles=cycles))))
    assert [[meeting.sides for meeting in played.meetings] for played in now.rounds] == by_rounds
    assert now.event.stages[0].likely_rounds(field)[0] == len(now.rounds)


def test_a_match_still_to_play_counts_nothing_in_any_tie_break():
    now = league(4, tiebreaks=tuple(TIEBREAKS), match_points=(3, 2, 1))
    now = with_results(now, (1, 2, "9:5"))
    rows = now.stages[0].ranking.standing_of
    assert table(now) == {1: (1, 3, 4), 2: (1, 1, -4), 3: (0, 0, 0), 4: (0, 0, 0)}
    assert rows[1].values == {
        "level_diff": 4,
        "latest_level": (7,),
        "head_to_head": 0,
        "buchholz": 1,
        "buchholz_cut1": 0,
        "sonneborn_berger": 3,
        "wins": 1,
        "levels_gained": 7,
        "progressive": 3,
        "latest_points": (3,),
        "forfeits": 0,
    }
    assert not any(rows[3].values.values())


def test_only_a_forfeit_counts_as_staying_away():
    now = unpublished(4)
    now = paired(after(attendance.set_absences(now, 1, [2])))
    assert len(now.open_matches(1)) == 3
    rounds_by_hand = [[invented.played(1, 4, "9:5")], [], []]
    by_hand = invented.snapshot(4, rounds_by_hand, system="round_robin", order="any")
    assert table(by_hand)[2] == (0, 0, 0)


def test_a_part_of_a_schedule_from_json_is_completed_by_pairing():
    first_round = [invented.played(1, 4, "9:5"), invented.played(2, 3)]
    now = paired(invented.snapshot(4, [first_round], system="round_robin", order="any"))
    assert_all_meet(now, 1)
    assert len(now.open_matches()) == 5


def test_a_result_needs_a_reason_only_once_something_rests_on_the_league():
    now = with_results(league(3), (1, 2, "9:5"), (1, 3, "9:5"))
    meeting = next_meeting(league(3).league, 1, 2)
    mended = Result(("2", "3"))
    assert not AtTable(now, meeting.round, meeting.table).enter_result(mended).corrects
    now = with_results(now, (2, 3, "9:5"))
    assert places(now) == {1: 1, 2: 2, 3: 3}
    assert AtTable(now, meeting.round, meeting.table).enter_result(mended).corrects


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        (1, 4, "队1 and 队4 have no match left"),
        (1, 1, "cannot play itself"),
        (1, 2, "different groups"),
        (1, 9, "There is no pair 9"),
    ],
)
def test_two_numbers_that_name_no_open_match_are_refused(first, second, message):
    now = with_results(league(8, groups=2), (1, 4, "9:5"))
    with pytest.raises(Refusal) as refused:
        next_meeting(now.league, first, second)
    assert message in render(refused.value.why, "en")


def test_the_schedule_goes_back_whole_until_a_result_is_in():
    now = league(6, cycles=2)
    assert after(rounds.take_back_round(now)).rounds == []
    assert "Round 1 has entries" in render(rounds.why_not_take_back(with_results(now, (1, 6, "9:5"))), "en")


def test_what_the_schedule_was_made_from_is_fixed_and_there_is_no_clock():
    now = league(4)
    for values in ({"cycles": 2}, {"order": "rounds"}):
        with pytest.raises(Refusal):
            change_stage(now, 0, **values)
    with pytest.raises(Refusal):
        hall.start_clock(now, datetime.now().astimezone(), 50)
    assert now.minutes(now.current) is None


def test_cycles_count_towards_the_limit_of_rounds():
    now = unpublished(18, cycles=4)
    assert "68 rounds; the limit is 64" in render(why_not_pair(now), "en")
    assert [trouble.setting for trouble in troubles(now.event.stages, 18, now.game)] == ["groups"]
    for cycles in (0, 5):
        with pytest.raises(Refusal):
            invented.event(system="round_robin", cycles=cycles)


def test_a_round_is_overdue_from_the_day_after_and_its_day_is_kept(open_desk):
    desk = open_desk(with_results(league(4), (1, 4, "9:5")).event)
    desk.do(set_due_days(desk.snapshot, {1: date(2026, 3, 6), 2: date(2026, 3, 13)}))
    now = open_desk(desk.path).snapshot
    assert overdue(now.league, date(2026, 3, 6)) == []
    assert [meeting.sides for meeting in overdue(now.league, date(2026, 3, 7))] == [(2, 3)]
    assert len(overdue(now.league, date(2030, 1, 1))) == 3
    assert from_document(to_document(now.event)) == now.event


def test_closing_early_needs_a_word_on_every_match_and_lets_the_next_stage_begin():
    now = with_results(league(3, Knockout(size=2)), (1, 2, "9:5"))
    assert "2 matches still to play" in render(why_not_pair(now), "en")
    where = {frozenset(meeting.sides): (meeting.round, meeting.table) for meeting in still_to_play(now.league)}
    forfeits = {where[frozenset((1, 3))]: [3]}
    with pytest.raises(Refusal):
        close_league(now, forfeits)
    now = after(close_league(now, forfeits | {where[frozenset((2, 3))]: [2, 3]}))
    assert table(now) == {1: (2, 4, 4), 2: (2, 0, -17), 3: (2, 0, -26)}
    assert paired(now).stages[1].members == {1, 2}


def test_closing_a_league_of_teams_keeps_the_tables_that_were_played():
    now = with_results(league(2, team_size=2), (2, 1, "9:5"))
    now = after(close_league(now, {(1, 1): [1]}))
    assert [scored.match.result.forfeit for scored in now.current.tables.values()] == [None, "ew"]
    assert places(now) == {2: 1, 1: 2}


@pytest.mark.parametrize("cycles", [1, 2, 3])
@pytest.mark.parametrize("field", [4, 5])
def test_late_pairs_get_their_matches_and_nobody_else_moves(field, cycles):
    now = with_results(league(field, cycles=cycles), (1, 2, "9:5"))
    before = {(played.number, match) for played in now.rounds for match in played.stored.matches}
    for name in ("迟到一", "迟到二", "迟到三"):
        now = joined_by(now, name)
        assert_all_meet(now, cycles)
        assert len(now.open_matches(max(now.entrants))) == cycles * (len(now.entrants) - 1)
    assert before <= {(played.number, match) for played in now.rounds for match in played.stored.matches}
    for meeting in still_to_play(now.league):
        now = with_results(now, (*meeting.sides, "3:2"))
    assert now.over


def test_near_the_limit_of_rounds_unplayed_matches_make_room_for_a_late_pair():
    now = joined_by(with_results(league(12, cycles=4), (1, 2, "9:5")), "迟到")
    met = Counter(frozenset(meeting.sides) for played in now.rounds for meeting in played.meetings)
    assert list(met.values()) == [4] * 78
    assert table(now)[1] == (1, 2, 4)


@pytest.mark.parametrize("field", [4, 5])
def test_a_late_pair_in_a_double_round_robin_played_round_by_round_meets_everybody_twice(field):
    now = paired(scored(paired(with_units(begun(field, RoundRobin(cycles=2))))))
    now, _ = played_out(scored(joined_by(now, "迟到")))
    assert_all_meet(now, 2)


def test_a_leaver_forfeits_what_is_left_and_gets_just_that_back(open_desk):
    desk = open_desk(with_results(league(5), (1, 2, "9:5")).event)
    meeting = next_meeting(desk.snapshot.league, 1, 3)
    side = ("ns", "ew")[meeting.sides.index(1)]
    desk.do(AtTable(desk.snapshot, meeting.round, meeting.table).enter_result(Result(forfeit=side)))
    before = desk.snapshot.event
    desk.do(attendance.withdraw(desk.snapshot, 1))
    assert table(desk.snapshot)[1] == (4, 2, 4 - 39)
    assert table(desk.snapshot)[5] == (1, 2, 0)
    desk.do(attendance.withdraw(desk.snapshot, 4))
    assert table(desk.snapshot)[4] == (4, 0, -52)
    desk.do(attendance.bring_back(desk.snapshot, 1))
    assert table(desk.snapshot)[1] == (3, 4, 4 - 13)
    desk.do(attendance.bring_back(desk.snapshot, 4))
    assert desk.snapshot.event == before


@pytest.mark.parametrize(("played", "annulled"), [(2, True), (3, False)])
def test_half_way_is_counted_in_matches_played_of_all_cycles(played, annulled, open_desk):
    results = [(1, 2, "9:5"), (1, 2, "9:5"), (1, 3, "9:5")][:played]
    desk = open_desk(with_results(league(4, cycles=2, leavers="annul"), *results).event)
    assert bool(qualifying.stage_left_early(desk.snapshot, 1)) == annulled
    desk.do(attendance.withdraw(desk.snapshot, 1))
    assert desk.snapshot.open_matches(1) == []
    assert (table(desk.snapshot)[2] == (0, 0, 0)) == annulled


def test_a_disqualified_pair_forfeits_its_other_matches_until_that_is_taken_back(open_desk):
    desk = open_desk(league(4).event)
    desk.do(AtTable(desk.snapshot, 2, 1).add_entry(Disqualification("ns", "作弊", "顾裁判"), first_dealer="N"))
    (expelled,) = desk.snapshot.expelled
    assert desk.snapshot.open_matches(expelled) == []
    desk.do(AtTable(desk.snapshot, 2, 1).remove_entry(0))
    assert len(desk.snapshot.open_matches(expelled)) == 3


def test_a_smaller_group_carries_a_bye_for_each_match_fewer():
    now = league(7, Swiss(planned_rounds=1, size=4, carry=True), groups=2, cycles=2)
    for meeting in still_to_play(now.league):
        now = with_results(now, (*sorted(meeting.sides), "9:5"))
    assert sorted(points(paired(now), 1).values()) == [8, 8, 12, 12]


def test_the_order_in_which_results_come_changes_nothing():
    start = league(6, cycles=2, tiebreaks=tuple(TIEBREAKS))
    chance = random.Random(1)
    slips = [(m.round, m.table, Result(tuple(chance.choices("2345", k=2)))) for m in still_to_play(start.league)]
    ends = []
    for _ in range(2):
        now = start
        for number, at, signed in chance.sample(slips, len(slips)):
            now = Snapshot(AtTable(now, number, at).enter_result(signed).event, now)
        ends.append(now.standings(0))
    by_rounds = with_stage(now.event, 0, replace(now.event.stages[0], order="rounds"))
    assert ends[0] == ends[1] == Snapshot(by_rounds).standings(0)


def test_a_league_can_follow_another_stage():
    now = scored(paired(with_units(begun(4, Swiss(planned_rounds=1), RoundRobin(order="any")))))
    now = paired(now)
    assert [played.number for played in now.open_rounds] == [2, 3, 4]
    assert result(now, 1, 2, "9:5").round in (2, 3, 4)
    assert len(after(rounds.take_back_round(now)).rounds) == 1
