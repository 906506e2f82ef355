"""A club night's seats as people come and go, and as the referee changes them by hand."""

import pytest

from referee_app.desk.people import comings_and_goings as door
from referee_app.desk.people import entrants
from referee_app.desk.running import attendance, rounds, stages
from referee_app.desk.running.drafting import why_not_pair
from referee_app.desk.running.late import ways_for_latecomer
from referee_app.desk.running.seating import new_seating_warnings, seating_warnings, seats_in
from referee_app.desk.scoring.scores import AtTable
from referee_app.formats.mixer.settings import Mixer
from referee_app.games.known import GAMES
from referee_app.language.i18n import render
from referee_app.language.refusal import Refusal
from tests.club_nights import after_rounds, night, some_result, tables_of, with_results
from tests.desk.playing import after, paired, points

BY_STANDING = Mixer(seating="standing")
FRIENDS = GAMES["friends"]


def by_hand(now, move, *arguments):
    seats = seats_in(now, len(now.rounds))
    getattr(seats, move)(*arguments)
    return seats.change()


def english(sentences):
    return [render(words, "en") for words in sentences]


def titles(ways):
    return english(way.title for way in ways)


def sizes(now):
    return [len(seats) for seats in tables_of(now.rounds[-1]).values()]


def with_result_at(now, table):
    at = AtTable(now, now.current.number, table)
    return after(at.enter_result(some_result(at.scored.game)))


def test_one_who_sits_out_takes_the_seat_of_somebody_who_is_missing():
    now = after(door.missing(paired(night(9, BY_STANDING)), 2))
    assert tables_of(now.current) == {1: (1, 9, 4, 3), 2: (5, 6, 8, 7)}
    assert now.current.stored.byes == ()
    assert list(seating_warnings(now, 1)) == []
    now = with_results(now)
    assert now.stages[0].ranking.records_in(now.current).of(2).kind == "missed"
    assert 2 in paired(now).current.table_of


def test_with_nobody_sitting_out_the_other_three_sit_out_and_get_a_draws_points():
    change = door.gone(paired(night(8, BY_STANDING)), 6)
    assert render(change.summary, "en") == "牌手6 has gone · 牌手5, 牌手8, 牌手7 sit out"
    now = with_results(after(change))
    assert [points(now)[number] for number in (5, 6, 7, 8)] == [1, 0, 1, 1]
    assert paired(now).current.seated == {1, 2, 3, 4, 5, 7, 8}


def test_the_seat_goes_to_one_who_is_still_here():
    now = after(attendance.withdraw(paired(night(6, BY_STANDING)), 5))
    assert after(door.missing(now, 1)).current.stored.byes == (5,)


def test_somebody_who_was_missing_and_turns_up_makes_the_table_whole_again():
    now = after(door.gone(paired(night(8, BY_STANDING)), 6))
    assert door.who_may_arrive(now) == [6]
    now = after(door.ways_to_arrive(now, 6)[0].change)
    assert set(tables_of(now.current)[2]) == {5, 6, 7, 8}
    assert (now.entrant(6).absent, now.entrant(6).withdrawn_from) == ((), None)


def test_a_table_with_entries_keeps_its_players():
    now = with_result_at(paired(night(9, BY_STANDING)), 1)
    assert titles(door.ways_to_leave(now, 1)) == ["Leaves before round 2", "Misses round 2 only"]
    with pytest.raises(Refusal, match="Table 1 has entries, so nobody there can move"):
        by_hand(now, "swap", 1, 9)


@pytest.mark.parametrize(("players", "left"), [(12, [6, 5]), (11, [5, 5]), (10, [9]), (5, [])])
def test_a_table_of_individuals_shrinks_or_borrows_or_joins_the_others(players, left):
    now = after(door.missing(paired(night(players, BY_STANDING, game=FRIENDS)), players))
    assert sizes(now) == left
    assert now.current.seated == set(range(1, players))


def test_nobody_is_sent_to_a_table_that_has_entries():
    now = with_result_at(paired(night(11, BY_STANDING, game=FRIENDS)), 1)
    assert after(door.missing(now, 11)).current.stored.byes == (7, 8, 9, 10)


def test_two_latecomers_make_a_table_with_the_two_who_sit_out():
    now = paired(night(14))
    before = tables_of(now.current)
    ways = door.ways_for_newcomer(now, "甲")
    assert titles(ways) == ["Sit out round 1", "Miss round 1"]
    now = after(ways[0].change)
    ways = door.ways_for_newcomer(now, "乙")
    assert titles(ways) == ["Make a new table", "Sit out round 1", "Miss round 1"]
    now = after(ways[0].change)
    assert (sizes(now), now.current.stored.byes) == ([4, 4, 4, 4], ())
    assert before.items() < tables_of(now.current).items()


def test_latecomers_who_were_entered_together_are_seated_together():
    now = paired(night(14))
    for name in "甲乙":
        now = after(entrants.add_pair(now, name))
    assert len(after(ways_for_latecomer(now, 15)[0].change).current.table_of) == 16


def test_a_latecomer_may_join_the_smallest_table_of_individuals():
    now = paired(night(11, BY_STANDING, game=FRIENDS))
    ways = door.ways_for_newcomer(now, "甲")
    assert titles(ways)[:2] == ["Join table 2", "Join table 1"]
    assert sizes(after(ways[0].change)) == [6, 6]


def test_a_player_changes_tables_only_where_both_keep_a_size_that_the_game_allows():
    now = paired(night(11, BY_STANDING, game=FRIENDS))
    assert sizes(after(by_hand(now, "join", 1, 2))) == [5, 6]
    with pytest.raises(Refusal, match="Table 2 would have 4 players"):
        by_hand(now, "join", 11, 1)
    with pytest.raises(Refusal, match="There is no table 3"):
        by_hand(now, "join", 1, 3)


@pytest.mark.parametrize(
    ("now", "name", "why"),
    [
        (night(8), " 牌手3", "牌手3 is on the list already"),
        (night(8), " ", "Type the player's name"),
        (after_rounds(night(8, Mixer(planned_rounds=1)), 1), "甲", "No round is left"),
        (paired(after_rounds(night(8, Mixer(planned_rounds=1), Mixer(size=4)), 1)), "甲", "have qualified"),
    ],
)
def test_a_newcomer_who_cannot_be_let_in_is_refused(now, name, why):
    with pytest.raises(Refusal, match=why):
        door.ways_for_newcomer(now, name)


def test_a_swap_warns_of_old_partners_and_of_a_second_turn_at_sitting_out():
    now = after_rounds(night(5), 1)
    north, _, south, _ = tables_of(now.current)[1]
    (rested,) = now.current.stored.byes
    now = after(rounds.pair_round(now))
    assert list(seating_warnings(now, 2)) == []
    change = by_hand(now, "give_bye", rested)
    assert f"牌手{rested} already sat out round 1." in english(new_seating_warnings(change, 2))

    if north in now.draft.stored.byes:
        north, south = south, north
    seats = tables_of(now.draft)[1]
    change = by_hand(now, "swap", seats[seats.index(north) - 2], south)
    a, b = sorted((north, south))
    assert f"牌手{a} and 牌手{b} were partners in round 1." in english(new_seating_warnings(change, 2))


def test_a_draft_follows_arrivals_departures_and_the_way_of_seating(open_desk):
    desk = open_desk(night(7).event)
    desk.do(rounds.pair_round(desk.snapshot))
    desk.do(door.ways_for_newcomer(desk.snapshot, "甲")[0].change)
    assert sizes(desk.snapshot) == [4, 4]
    desk.do(stages.change_stage(desk.snapshot, 0, seating="standing"))
    assert tables_of(desk.snapshot.draft) == {1: (1, 2, 4, 3), 2: (5, 6, 8, 7)}
    desk.do(door.ways_to_leave(desk.snapshot, 1)[0].change)
    assert desk.snapshot.draft.stored.byes == (6, 7, 8)


def test_a_draft_keeps_its_tables_set_by_hand_and_lets_a_latecomer_play(open_desk):
    desk = open_desk(after_rounds(night(8), 1).event)
    desk.do(rounds.pair_round(desk.snapshot))
    desk.do(by_hand(desk.snapshot, "swap", *tables_of(desk.snapshot.draft)[1][:2]))
    set_by_hand = tables_of(desk.snapshot.draft)[1]
    desk.do(door.ways_for_newcomer(desk.snapshot, "甲")[0].change)
    assert tables_of(desk.snapshot.draft)[1] == set_by_hand
    assert desk.snapshot.draft.table_of[9] == 2
    desk.do(entrants.remove_pair(desk.snapshot, 9))
    assert (sizes(desk.snapshot), desk.snapshot.draft.stored.byes) == ([4, 4], ())


@pytest.mark.parametrize(("stage", "moves"), [(Mixer(), False), (BY_STANDING, True)])
def test_a_correction_seats_a_draft_again_only_where_the_standings_decide(open_desk, stage, moves):
    desk = open_desk(after_rounds(night(8, stage), 1).event)
    desk.do(rounds.pair_round(desk.snapshot))
    before = tables_of(desk.snapshot.draft)
    desk.do(AtTable(desk.snapshot, 1, 1).enter_result(some_result(desk.snapshot.game, 0)), "misread")
    assert (tables_of(desk.snapshot.draft) != before) == moves


def test_a_fixed_table_holds_in_every_round_and_changes_nobodys_company():
    free = after_rounds(night(12), 4)
    fixed = after_rounds(after(entrants.set_fixed_table(night(12), 5, 3)), 4)
    for one, other in zip(free.rounds, fixed.rounds, strict=True):
        assert other.table_of[5] == 3
        assert set(tables_of(one).values()) == set(tables_of(other).values())


def test_a_round_that_is_taken_back_or_added_follows_the_same_schedule():
    whole = after_rounds(night(10, Mixer(planned_rounds=3)), 3)
    now = paired(after(rounds.add_round(after_rounds(night(10, Mixer(planned_rounds=2)), 2))))
    now = paired(after(rounds.take_back_round(now)))
    assert tables_of(now.current) == tables_of(whole.current)
    assert after(rounds.drop_round(now)).over


def test_too_few_for_a_table_is_said_of_players():
    assert render(why_not_pair(night(3)), "en").startswith("A table needs 4 players, and round 1 has 3.")
    assert "needs 5 players" in render(why_not_pair(night(4, game=FRIENDS)), "en")
    assert "checked in so far: 1" in render(why_not_pair(after(attendance.check_in(night(8), 1, True))), "en")
    ended = after(attendance.withdraw(after_rounds(night(4), 1), 1))
    assert "Too few are left for a table" in render(why_not_pair(ended), "en")
    assert why_not_pair(after(door.ways_for_newcomer(ended, "甲")[0].change)) is None
