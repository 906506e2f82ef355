"""Round robins and knock-outs of every size."""

import random
from collections import Counter
from itertools import chain, combinations

import pytest
from msgspec.structs import replace

from referee_app.event.model import with_stage
from referee_app.event.snapshot import Snapshot
from referee_app.games.results import Result
from referee_app.tournament.catching_up import remaining_rounds
from referee_app.tournament.matching import assign
from referee_app.tournament.round_robin import berger, fill_groups, rounds_for
from referee_app.tournament.seeding import depth_for, meeting_round, place_seeds
from tests.invented import snapshot

SIZES = range(2, 66)


def test_the_berger_table_for_six():
    assert [berger(range(1, 7), index)[0] for index in range(3)] == [
        [(1, 6), (2, 5), (3, 4)],
        [(6, 4), (5, 3), (1, 2)],
        [(2, 6), (3, 1), (4, 5)],
    ]


def test_all_meet_once_in_a_round_robin():
    for size in SIZES:
        members = list(range(1, size + 1))
        rounds = [berger(members, index) for index in range(rounds_for(size))]
        assert sorted(tuple(sorted(table)) for tables, _ in rounds for table in tables) == list(
            combinations(members, 2)
        )
        for tables, resting in rounds:
            assert sorted(filter(None, [resting, *(pair for table in tables for pair in table)])) == members


def test_groups_are_filled_like_a_snake_with_units_spread():
    units = dict.fromkeys(range(1, 8), "")
    assert fill_groups(range(1, 8), 3, units) == [[1, 6, 7], [2, 5], [3, 4]]
    assert fill_groups(range(1, 8), 3, units | {3: "a", 4: "a"}) == [[1, 6, 7], [2, 4], [3, 5]]


def test_the_standard_tree():
    assert place_seeds(range(1, 9)) == (1, 8, 5, 4, 3, 6, 7, 2)
    assert place_seeds(range(1, 7)) == (1, None, 5, 4, 3, 6, None, 2)


def played_out(size, best_of, winner_of):
    now = snapshot(size, system="knockout", best_of=best_of, third_place=True)
    while not now.over:
        played = now.stages[0].pairing.next_round()
        matches = tuple(
            replace(
                match,
                table=table,
                result=Result(forfeit="ew" if winner_of(match.entrants) == match.pair("ns") else "ns"),
            )
            for table, match in enumerate(played.matches, 1)
        )
        stage = now.event.stages[0]
        draw = None if now.rounds else now.stages[0].draw
        rounds = (*stage.rounds, replace(played, matches=matches, draw=draw))
        now = Snapshot(with_stage(now.event, 0, replace(stage, rounds=rounds)), now)
    return now.stages[0].bracket, now.rounds[0].table_of


@pytest.mark.parametrize("best_of", [1, 3])
def test_there_is_one_champion_and_everybody_else_loses(best_of):
    chance = random.Random(best_of)
    for size in SIZES:
        tree, _ = played_out(size, best_of, chance.choice)
        losers = [node.loser for node in tree.nodes if node.loser and node.place == 1]
        assert sorted([*losers, tree.final.winner]) == list(range(1, size + 1))
        best = sorted(tree.progress().values(), reverse=True)[:4]
        assert len(set(best)) == len(best)


def test_seeds_one_and_two_meet_only_in_the_final_and_the_top_seeds_get_the_byes():
    for size in SIZES:
        tree, playing = played_out(size, 1, min)
        assert meeting_round(*map(tree.draw.slots.index, (1, 2))) == tree.depth
        assert playing.keys() == set(range(2**tree.depth - size + 1, size + 1))
        assert sorted(tree.progress(), key=tree.progress().get, reverse=True)[:4] == [1, 2, 3, 4][:size]


@pytest.mark.parametrize("advance", [1, 2, 3, 4])
def test_group_mates_meet_as_late_as_possible(advance):
    chance = random.Random(advance)
    for size in (size for size in SIZES if size >= 2 * advance and size % advance == 0):
        count = size // advance
        origins = [(place, group) for place in range(advance) for group in chance.sample(range(count), count)]
        slots = place_seeds(range(1, size + 1), dict(enumerate(origins, 1)))
        for a, b in combinations(range(size), 2):
            if origins[a][1] == origins[b][1]:
                # Two can be kept to opposite halves, and three or four to different quarters.
                latest = depth_for(size) - (max(origins[a][0], origins[b][0]) > 1)
                assert meeting_round(slots.index(a + 1), slots.index(b + 1)) >= latest, (size, a, b)


def test_the_berger_table_for_five_names_who_sits_out():
    assert [berger(range(1, 6), index)[1] for index in range(5)] == [1, 4, 2, 5, 3]


def test_the_last_member_changes_sides_each_round():
    assert [berger(range(1, 7), index)[0][0] for index in range(5)] == [(1, 6), (6, 4), (2, 6), (6, 5), (3, 6)]


def test_when_catching_up_everybody_sits_north_south_about_half_of_the_time():
    rounds = remaining_rounds(tuple(range(1, 8)), ())
    north_south = Counter(table[0] for table in chain.from_iterable(rounds))
    assert north_south == dict.fromkeys(range(1, 8), 3)


def test_a_schedule_for_catching_up_stays_as_it_was_printed():
    assert remaining_rounds((1, 2, 3, 4, 5, 6), ((1, 2), (3, 4))) == [
        [(1, 6), (4, 2), (5, 3)],
        [(1, 4), (2, 3), (5, 6)],
        [(3, 1), (6, 2), (4, 5)],
        [(2, 5), (3, 6)],
        [(5, 1), (6, 4)],
    ]


def test_neighbouring_slots_meet_first_and_opposite_halves_last():
    assert [meeting_round(6, slot) for slot in (7, 5, 4, 3, 0)] == [1, 2, 2, 3, 3]


def test_pairs_of_different_groups_keep_their_seeds_slots():
    origins = {number: (1, number) for number in range(1, 9)}
    assert place_seeds(range(1, 9), origins) == place_seeds(range(1, 9))


def test_a_row_moves_to_save_even_the_smallest_cost():
    assert assign([[1, 0], [0, 1]]) == [1, 0]


def origins_of(*places):
    """Each argument has the groups of the pairs of one place, in the order of their seeds."""
    origins = []
    for place, groups in enumerate(places, 1):
        origins += [(place, ord(group)) for group in groups]
    return dict(enumerate(origins, 1))


def test_a_runner_up_that_is_already_far_from_its_group_s_winner_stays_where_it_is():
    assert place_seeds(range(1, 7), origins_of("ACB", "CAB")) == (1, None, 6, 4, 3, 5, None, 2)


def test_runners_up_that_must_change_halves_go_to_the_nearest_seeds_slots():
    assert place_seeds(range(1, 9), origins_of("ACBD", "DCBA")) == (1, 7, 6, 4, 3, 5, 8, 2)


def test_group_mates_meet_in_the_second_round_rather_than_in_the_first():
    origins = origins_of("BADC", "CDAB", "DCAB", "CB")
    slots = place_seeds(range(1, 15), origins)
    first_round = [(a, b) for a, b in zip(slots[::2], slots[1::2], strict=True) if a and b]
    assert all(origins[a][1] != origins[b][1] for a, b in first_round)


def test_a_pair_moves_any_distance_along_the_snake_to_avoid_its_unit():
    units = {number: letter.strip() for number, letter in enumerate("b baaaab ba", 1)}
    for group in fill_groups(range(1, 12), 5, units):
        assert [units[number] for number in group].count("a") == 1
