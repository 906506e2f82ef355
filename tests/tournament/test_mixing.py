"""Seating a club night: table sizes, the rotation's promises, and seating by the standings."""

import random
from collections import Counter
from itertools import combinations, permutations

import pytest

from referee_app.tournament.mixing.rotation import by_rotation
from referee_app.tournament.mixing.standing import by_standing
from referee_app.tournament.mixing.tables import Seating, TableRules, partnerships, table_sizes

TWO_SIDES = TableRules(4, partners=True)
FOUR_ALONE = TableRules(4)
FRIENDS = TableRules(6, tuple(range(5, 13)))


def schedule(players, rounds, rules=TWO_SIDES, seed="1", begun=()):
    seatings = list(begun)
    while len(seatings) < rounds:
        seating = by_rotation(seed, range(1, players + 1), seatings, rules)
        assert sorted(sum(seating.tables, seating.resting)) == list(range(1, players + 1))
        seatings.append(seating)
    return seatings


def tables_in(seatings):
    return [table for seating in seatings for table in seating.tables]


def partners(seatings):
    return Counter(side for table in tables_in(seatings) for side in partnerships(table))


def meetings(seatings):
    return Counter(frozenset(two) for table in tables_in(seatings) for two in combinations(table, 2))


@pytest.mark.parametrize(
    ("count", "rules", "sizes"),
    [
        (3, TWO_SIDES, []),
        (14, TWO_SIDES, [4, 4, 4]),
        (4, FRIENDS, []),
        (9, FRIENDS, [9]),
        (10, FRIENDS, [5, 5]),
        (15, FRIENDS, [5, 5, 5]),
        (19, FRIENDS, [7, 6, 6]),
        (20, FRIENDS, [7, 7, 6]),
        (30, FRIENDS, [6] * 5),
        (13, TableRules(12, FRIENDS.other_sizes), [7, 6]),
        (12, TableRules(5, (5, 7)), [7, 5]),
        (7, TableRules(4, (4, 5)), [5]),
    ],
)
def test_tables_are_as_near_to_the_wanted_size_as_the_game_allows(count, rules, sizes):
    assert table_sizes(count, rules) == sizes


@pytest.mark.parametrize("seed", "abc")
@pytest.mark.parametrize("players", [4, 8, 12, 16])
def test_a_whist_schedule_partners_everybody_once_and_opposes_everybody_twice(players, seed):
    seatings = schedule(players, players - 1, seed=seed)
    everybody = list(map(frozenset, combinations(range(1, players + 1), 2)))
    assert partners(seatings) == dict.fromkeys(everybody, 1)
    assert meetings(seatings) == dict.fromkeys(everybody, 3)


def test_a_whist_schedule_grows_from_a_first_round_that_was_seated_by_hand():
    by_hand = Seating(((1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12)), ())
    seatings = schedule(12, 11, begun=[by_hand])
    assert set(partners(seatings).values()) == {1}
    assert set(meetings(seatings).values()) == {3}


@pytest.mark.parametrize("players", range(4, 24))
def test_nobody_has_a_partner_twice_in_half_as_many_rounds_as_players_and_all_sit_out_in_turn(players):
    seatings = schedule(players, players // 2, seed=str(players))
    assert max(partners(seatings).values()) == 1
    rests = Counter(dict.fromkeys(range(1, players + 1), 0))
    for seating in seatings:
        assert len(seating.resting) == players % 4
        rests.update(seating.resting)
        assert max(rests.values()) - min(rests.values()) <= 1


@pytest.mark.parametrize("seed", "abc")
def test_nine_players_partner_everybody_in_nine_rounds(seed):
    assert len(partners(schedule(9, 9, seed=seed))) == 36


@pytest.mark.parametrize("rules", [TWO_SIDES, FOUR_ALONE])
@pytest.mark.parametrize("players", [*range(32, 46), 200])
def test_from_32_players_nobody_shares_a_table_twice_in_four_rounds(players, rules):
    assert max(meetings(schedule(players, 4, rules)).values()) == 1


@pytest.mark.parametrize(("players", "size", "rounds"), [(9, 3, 4), (16, 4, 5), (20, 4, 5), (25, 5, 6), (42, 6, 7)])
def test_where_a_design_is_known_nobody_meets_twice(players, size, rounds):
    assert max(meetings(schedule(players, rounds, TableRules(size))).values()) == 1


def test_a_second_round_of_heats_repeats_only_the_meetings_that_it_must():
    # Seven players spread over three tables leave five meetings, and six leave three.
    assert sum(times - 1 for times in meetings(schedule(19, 2, FRIENDS)).values()) == 5 + 3 + 3


def test_players_take_turns_at_the_larger_table():
    tables = tables_in(schedule(41, 4, TableRules(4, (3, 4, 5))))
    turns = Counter(player for table in tables if len(table) == 5 for player in table)
    assert list(turns.values()) == [1] * 20


@pytest.mark.parametrize("seed", range(8))
def test_after_any_earlier_rounds_no_seating_repeats_fewer_partners_and_then_meetings(seed):
    chance = random.Random(seed)
    earlier = []
    for _ in range(2 + seed):
        order = chance.sample(range(1, 11), 8)
        earlier.append(Seating((tuple(order[:4]), tuple(order[4:])), ()))
    partnered, met = partners(earlier), meetings(earlier)

    def repeats(seating):
        return len(partners([seating]).keys() & partnered), len(meetings([seating]).keys() & met)

    every_seating = (Seating(((1, *rest[:3]), rest[3:]), ()) for rest in permutations(range(2, 9)))
    assert repeats(by_rotation("1", range(1, 9), earlier, TWO_SIDES)) == min(map(repeats, every_seating))


def test_whoever_has_missed_a_round_is_the_last_to_sit_out():
    seatings = schedule(15, 5, begun=schedule(13, 1))
    rested = [player for seating in seatings[1:] for player in seating.resting]
    assert sorted([*seatings[0].resting, *rested]) == list(range(1, 14))


@pytest.mark.parametrize("players", [12, 14, 16, 20])
def test_the_order_of_earlier_tables_makes_no_difference(players):
    seatings = schedule(players, 3)
    renumbered = [Seating(seating.tables[::-1], seating.resting) for seating in seatings[:2]]
    assert schedule(players, 3, begun=renumbered)[-1] == seatings[-1]


def test_the_seed_alone_decides_a_schedule():
    assert schedule(14, 3) == schedule(14, 3) != schedule(14, 3, seed="2")


def test_a_schedule_that_was_printed_stays_true_on_any_computer():
    assert schedule(10, 3)[-1] == (((9, 3, 10, 1), (4, 7, 6, 8)), (2, 5))


def test_too_few_for_a_table_all_sit_out():
    assert by_rotation("1", [3, 1, 2], [], TWO_SIDES) == by_standing([3, 1, 2], [], TWO_SIDES) == ((), (1, 2, 3))


def test_by_standing_first_and_fourth_are_partners_unless_another_way_repeats_less():
    seatings = []
    for _ in range(4):
        seatings.append(by_standing([1, 2, 3, 4], seatings, TWO_SIDES))
    assert [table[2] for table in tables_in(seatings)] == [4, 3, 2, 4]


def test_by_standing_the_lowest_of_those_who_have_sat_out_least_sit_out():
    first = by_standing([1, 2, 3, 4, 5], [], TWO_SIDES)
    assert first.resting == (5,)
    # Player 6 has missed round 1.
    assert by_standing([2, 4, 1, 3, 5, 6], [first], TWO_SIDES) == (((2, 4, 6, 5),), (1, 3))


def test_by_standing_tables_of_individuals_fill_from_the_top():
    assert by_standing(range(11, 0, -1), [], FRIENDS) == (((11, 10, 9, 8, 7, 6), (5, 4, 3, 2, 1)), ())
