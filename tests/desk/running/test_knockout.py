import random

import pytest

from referee_app.desk.people import entrants
from referee_app.desk.running import attendance, qualifying, rounds
from referee_app.desk.running.bracket import with_winners_moved_on
from referee_app.desk.running.pair_seats import PairSeats
from referee_app.desk.running.stages import change_stage, change_stages, shaped
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.as_json.document import from_document, to_document
from referee_app.event.checks.whole import check_event
from referee_app.event.outcome import final_places, open_tie
from referee_app.event.snapshot import Snapshot
from referee_app.event.units import unit_standings
from referee_app.formats.known import SHAPES
from referee_app.games.results import Result
from referee_app.games.tractor.entries import Deal
from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal
from referee_app.reports.results.standings import standings_report
from tests.invented import event, played, snapshot, with_final

# Leaves the order 1, 3, 5, 6, 4, 2.
SWISS = [[played(1, 2, "8:2"), played(3, 4, "6:2"), played(5, 6, "4:2")]]


def pair(desk):
    desk.do(rounds.publish_round(desk.snapshot))
    return seated(desk.snapshot)


def seated(now, number=None):
    """Return who sits at each table of a round, by default the last."""
    return [match.entrants for match in now.round(number or len(now.rounds)).stored.matches]


def win(desk, *winners, number=None):
    current = desk.snapshot.round(number or len(desk.snapshot.published))
    for winner in winners:
        at = AtTable(desk.snapshot, current.number, current.table_of[winner])
        levels = ("5", "2") if at.match.pair("ns") == winner else ("2", "5")
        reason = "because" if number else ""
        desk.do(at.enter_result(Result(levels)), reason)


def places(desk):
    return [(place.place, place.number) for place in final_places(desk.snapshot)]


def test_a_swiss_with_a_top_four_and_its_final_places(open_desk):
    desk = open_desk(with_final(6, SWISS, {"size": 4, "third_place": True}, planned_rounds=1))
    assert pair(desk) == [(1, 6), (3, 5)]
    win(desk, 6, 3)
    assert pair(desk) == [(3, 6), (1, 5)]
    win(desk, 6, 5)
    assert places(desk) == [(1, 6), (2, 3), (3, 5), (4, 1), (5, 4), (6, 2)]


def test_losers_of_one_round_go_by_the_earlier_stage_or_share(open_desk):
    desk = open_desk(event(4, system="knockout"))
    pair(desk), win(desk, 4, 2), pair(desk), win(desk, 4)
    assert places(desk) == [(1, 4), (2, 2), (3, 1), (3, 3)]


def test_groups_send_their_best_two_to_opposite_halves(open_desk):
    listed = to_document(with_final(6, system="round_robin", groups=2))
    for entrant in listed["entrants"]:
        entrant["unit"] = ""
    desk = open_desk(from_document(listed))
    assert desk.snapshot.stages[0].draw.groups == ((1, 4, 5), (2, 3, 6))
    for _ in range(3):
        win(desk, *map(min, pair(desk)))
    assert sorted(pair(desk)) == [(1, 3), (2, 4)]


def test_best_of_three_plays_a_third_match_only_where_it_is_needed(open_desk):
    desk = open_desk(event(4, system="knockout", best_of=3))
    for winners in ((1, 2), (1, 3)):
        assert pair(desk) == [(1, 4), (2, 3)]
        win(desk, *winners)
    assert pair(desk) == [(2, 3)]
    win(desk, 3)
    for _ in range(2):
        assert pair(desk) == [(1, 3)]
        win(desk, 3)
    assert places(desk)[0] == (1, 3)


def test_equal_levels_need_a_winner_unless_the_holder_wins(open_desk):
    desk = open_desk(event(2, system="knockout", max_deals=1))
    pair(desk)
    desk.do(AtTable(desk.snapshot, 1, 1).add_entry(Deal(120), first_dealer="N"))
    at = AtTable(desk.snapshot, 1, 1)
    assert (at.scored.needs_winner, desk.snapshot.over) == (True, False)
    with pytest.raises(Refusal, match="say who won"):
        at.read_result(("2", "2"))
    assert desk.preview(change_stage(desk.snapshot, 0, equal_levels="holder")).match(1, 1).outcome.winner == "ew"
    desk.do(at.enter_result(at.read_result(("2", "2"), "ns", "lot")))
    assert (places(desk)[0], list(desk.snapshot.all_flags())) == ((1, 1), [])


def test_the_cut_stops_at_a_tie_until_it_is_decided(open_desk):
    desk = open_desk(
        with_final(6, [[played(1, 2, "8:2"), played(3, 4, "4:4"), played(5, 6, "2:3")]], {"size": 3}, planned_rounds=1)
    )
    assert open_tie(desk.snapshot) == (0, [3, 4], True, None)
    with pytest.raises(Refusal, match=r"队3, 队4 are equal.*Decide"):
        rounds.pair_round(desk.snapshot)
    desk.do(qualifying.decide_tie(desk.snapshot, 0, [4, 3], "加赛"))
    assert pair(desk) == [(6, 4)]
    assert [row.rank for row in desk.snapshot.standings(0)] == [1, 2, 3, 4, 5, 6]


def test_a_tie_for_a_prize_may_be_left_shared(open_desk):
    desk = open_desk(event(2, [[played(1, 2, "4:4")]], planned_rounds=1))
    assert open_tie(desk.snapshot) == (0, [1, 2], False, None)
    desk.do(qualifying.decide_tie(desk.snapshot, 0, [1, 2], "并列冠军", shared=True))
    assert (open_tie(desk.snapshot), places(desk)) == (None, [(1, 1), (1, 2)])


@pytest.mark.parametrize("published", [False, True])
@pytest.mark.parametrize(
    ("leave", "tables", "forfeits"),
    [
        (qualifying.leave_and_be_replaced, [(1, 4), (5, 6)], []),
        (qualifying.leave_with_walkover, [(1, 6), (3, 5)], ["ns"]),
    ],
)
def test_a_qualifier_leaves(open_desk, published, leave, tables, forfeits):
    desk = open_desk(with_final(6, SWISS, {"size": 4}, planned_rounds=1))
    table = desk.snapshot.standings(0)
    if published:
        pair(desk)
    desk.do(leave(desk.snapshot, qualifying.stage_to_leave(desk.snapshot, 3), 3))
    if len(desk.snapshot.published) == 1:
        pair(desk)
    assert seated(desk.snapshot) == tables
    assert [match.result.forfeit for match in desk.snapshot.current.stored.matches if match.result] == forfeits
    assert desk.snapshot.standings(0) == table


@pytest.fixture
def semi_finals(open_desk):
    desk = open_desk(event(8, system="knockout", third_place=True))
    pair(desk), win(desk, 1, 4, 3, 2)
    assert pair(desk) == [(1, 4), (2, 3)]
    return desk


def test_a_corrected_winner_moves_on_while_the_next_match_is_unplayed(semi_finals):
    win(semi_finals, 2)
    win(semi_finals, 8, number=1)
    assert seated(semi_finals.snapshot) == [(4, 8), (2, 3)]
    assert semi_finals.snapshot.match(2, 2).outcome.winner == "ns"


def test_a_played_match_stands_and_is_flagged_unless_it_is_cleared(semi_finals):
    win(semi_finals, 1, 2), pair(semi_finals)
    win(semi_finals, 8, number=1)
    assert [flag[:3] for flag in semi_finals.snapshot.all_flags()] == [(2, 1, "bracket_disagrees")]
    replayed = with_winners_moved_on(semi_finals.snapshot, replay=True)
    assert (seated(replayed, 2), replayed.round(2).missing) == ([(4, 8), (2, 3)], [1])


def test_a_reversed_semi_final_changes_the_final_and_the_third_place_match(semi_finals):
    win(semi_finals, 1, 2), pair(semi_finals)
    win(semi_finals, 4, number=2)
    assert seated(semi_finals.snapshot) == [(2, 4), (1, 3)]


def test_a_double_forfeit_gives_the_next_opponent_a_bye(semi_finals):
    semi_finals.do(AtTable(semi_finals.snapshot, 1, 1).enter_result(Result(forfeit="both")), "都没来")
    assert (seated(semi_finals.snapshot), semi_finals.snapshot.current.stored.byes) == ([(2, 3)], (4,))
    win(semi_finals, 3)
    assert pair(semi_finals) == [(3, 4)]
    win(semi_finals, 4)
    assert places(semi_finals)[:4] == [(1, 4), (2, 3), (3, 2), (4, 5)]
    assert {1, 8}.isdisjoint(number for _, number in places(semi_finals))


def test_a_pair_that_is_away_forfeits_in_a_round_robin(open_desk):
    desk = open_desk(event(4, system="round_robin"))
    desk.do(attendance.set_absences(desk.snapshot, 4, [1]))
    assert pair(desk) == [(1, 4), (2, 3)]
    assert desk.snapshot.current.missing == [2]


@pytest.mark.parametrize(("system", "tables"), [("round_robin", [(4, 3), (1, 2)]), ("knockout", [(1, 2)])])
def test_a_late_pair_joins_the_draw(open_desk, system, tables):
    desk = open_desk(event(3, system=system))
    pair(desk)
    desk.do(entrants.add_pair(desk.snapshot, "迟到"))
    seats = PairSeats(desk.snapshot, 1)
    seats.seat_late(4)
    desk.do(seats.change())
    win(desk, 1, 2)
    assert pair(desk) == tables


def test_only_the_first_round_of_a_draw_can_be_changed_by_hand(open_desk):
    desk = open_desk(event(8, system="knockout"))
    desk.do(rounds.pair_round(desk.snapshot))
    seats = PairSeats(desk.snapshot, 1)
    seats.swap(8, 2)
    desk.do(seats.change())
    win(desk, *map(min, pair(desk)))
    assert pair(desk) == [(1, 4), (3, 7)]
    seats = PairSeats(desk.snapshot, 2)
    seats.swap(4, 3)
    with pytest.raises(Refusal, match="The draw says"):
        seats.change()


def test_a_final_can_be_added_to_a_swiss_that_has_begun_but_the_swiss_stays(open_desk):
    desk = open_desk(event(6, SWISS, planned_rounds=1))
    with pytest.raises(Refusal, match="has begun"):
        change_stages(desk.snapshot, shaped(desk.snapshot, SHAPES["round_robin"]))
    desk.do(change_stages(desk.snapshot, shaped(desk.snapshot, SHAPES["swiss+knockout"])))
    assert pair(desk) == [(1, 6), (3, 5)]


def test_json_without_a_draw_is_placed_by_its_matches():
    listed = [[played(1, 2, "2:5"), played(3, 4, "5:2")], [played(1, 4, "5:2"), played(2, 3, "2:5")]]
    found = snapshot(4, listed, system="knockout", third_place=True)
    assert [place.number for place in final_places(found)] == [3, 2, 1, 4]
    quarters = [played(1, 8), played(4, 5), played(3, 6), played(2, 7)]
    with pytest.raises(Refusal, match="Round 2, table 2: By the stage's draw"):
        event(8, [quarters, [played(1, 4), played(5, 3)]], system="knockout")


def test_units_rank_by_their_best_pairs():
    def ranking(**settings):
        return [
            (unit.rank, unit.unit, unit.points, unit.level_diff)
            for unit in unit_standings(snapshot(6, SWISS, **settings))
        ]

    assert ranking() == [(1, "单位1", 2, 2), (1, "单位0", 2, 2), (3, "单位2", 2, -4)]
    assert ranking(unit_pairs=1) == [(1, "单位1", 2, 6), (2, "单位0", 2, 4), (3, "单位2", 2, 2)]


def best_of_three(open_desk, *games):
    desk = open_desk(event(4, system="knockout", best_of=3))
    for winners in games:
        pair(desk), win(desk, *winners)
    return desk


def test_a_correction_to_one_game_each_takes_back_the_final_and_pairs_the_third_game(open_desk):
    desk = best_of_three(open_desk, (1, 2), (1, 2))
    assert pair(desk) == [(1, 2)]
    win(desk, 4, number=2)
    assert len(desk.snapshot.rounds) == 2
    assert pair(desk) == [(1, 4)]
    win(desk, 4)
    assert pair(desk) == [(2, 4)]


def test_a_third_game_is_played_even_after_the_final_has_begun(open_desk):
    desk = best_of_three(open_desk, (1, 2), (1, 2), (1,))
    win(desk, 4, number=2)
    assert pair(desk) == [(1, 4)]
    win(desk, 4)
    assert [code for _, _, code, _ in desk.snapshot.all_flags()] == ["bracket_disagrees"]


def test_a_third_game_that_a_correction_makes_needless_is_taken_back(open_desk):
    desk = best_of_three(open_desk, (1, 2), (4, 2))
    assert pair(desk) == [(1, 4)]
    win(desk, 1, number=2)
    assert pair(desk) == [(1, 2)]


def test_a_double_forfeit_corrected_late_is_played_out(open_desk):
    desk = open_desk(event(8, system="knockout", best_of=3))
    pair(desk), desk.do(AtTable(desk.snapshot, 1, 1).enter_result(Result(forfeit="both"))), win(desk, 4, 3, 2)
    for _ in range(2):
        win(desk, *map(min, pair(desk)))
    win(desk, 1, number=1)
    while not desk.snapshot.over:
        win(desk, *map(min, pair(desk)))
    assert places(desk)[:2] == [(1, 1), (2, 2)]


def test_pairs_still_in_play_rank_above_one_that_has_lost(open_desk):
    desk = open_desk(event(4, system="knockout", third_place=True))
    pair(desk), win(desk, 1)
    assert [(row.rank, row.number) for row in desk.snapshot.standings(0)] == [(1, 1), (2, 2), (2, 3), (4, 4)]


def test_a_second_qualifier_can_be_replaced_after_a_walkover(open_desk):
    desk = open_desk(with_final(6, SWISS, {"size": 4}, planned_rounds=1))
    pair(desk)
    for leave, number in ((qualifying.leave_with_walkover, 6), (qualifying.leave_and_be_replaced, 3)):
        desk.do(leave(desk.snapshot, qualifying.stage_to_leave(desk.snapshot, number), number))
    assert pair(desk) == [(1, 4), (5, 6)]
    assert desk.snapshot.match(2, 2).match.result == Result(forfeit="ew")
    assert [row[-1] for row in standings_report(desk.snapshot, 0).tables[0].rows][1] == text("Left; replaced")


def test_no_cut_line_is_drawn_once_a_correction_has_moved_a_qualifier_below_it(open_desk):
    desk = open_desk(with_final(6, SWISS, {"size": 2}, planned_rounds=1))
    pair(desk), win(desk, 1), win(desk, 2, number=1)
    (table,) = standings_report(desk.snapshot, 0).tables
    assert not table.cuts
    assert {row[1] for row in table.rows if row[-1] == text("Went on")} == {1, 3}


def test_a_new_decision_after_the_cut_is_a_correction(open_desk):
    desk = open_desk(with_final(4, [[played(1, 2, "5:2"), played(3, 4, "5:2")]], {"size": 3}, planned_rounds=1))
    desk.do(qualifying.decide_tie(desk.snapshot, 0, [2, 4], "lots"))
    pair(desk)
    assert qualifying.decide_tie(desk.snapshot, 0, [4, 2], "wrong way round").corrects


@pytest.mark.parametrize("seed", [*range(20), 323, 829, 946])
def test_a_best_of_three_with_corrections_at_any_time_ends_with_every_pairing_decided(seed):
    chance = random.Random(seed)
    now = snapshot(chance.randint(4, 11), system="knockout", best_of=3, third_place=True)
    corrections = 5
    results = [Result(("5", "2")), Result(("2", "5"))] * 4 + [Result(forfeit="both")]
    while not now.over:
        if corrections and now.published and chance.random() < 0.2:
            corrections -= 1
            chosen = chance.choice(now.published)
            tables = list(chosen.tables)
        else:
            chosen = now.unfinished
            tables = chosen and chosen.missing
        if tables:
            change = AtTable(now, chosen.number, chance.choice(tables)).enter_result(chance.choice(results))
        elif now.unfinished:
            continue
        else:
            change = rounds.publish_round(now)
        now = with_winners_moved_on(Snapshot(change.event))
        check_event(now.event)
    tree = now.bracket_stage.bracket
    assert all(node.decided for node in tree.nodes)
