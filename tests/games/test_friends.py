import random
from copy import deepcopy

import pytest

from referee_app.desk.scoring.effects import effects
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.as_json.document import from_document
from referee_app.event.as_json.public import to_public
from referee_app.event.penalties import charges
from referee_app.event.snapshot import Snapshot
from referee_app.games.friends.entries import FriendsDeal
from referee_app.games.friends.game import Friends
from referee_app.games.shangyou import Shangyou
from referee_app.games.tractor.rules import PRESETS
from referee_app.language.i18n import render
from referee_app.language.refusal import Refusal
from tests.invented import table_of_individuals


def table(deals, players=6, rules="standard-2", **settings):
    game = {"name": "friends", "players": players, **settings}
    return AtTable(
        Snapshot(table_of_individuals(game, players, rules=deepcopy(rules), game_deals=deepcopy(deals))), 1, 1
    )


def levels(at):
    return " ".join(map(at.game.finals.final, at.scored.figures))


def refusal_of(action):
    with pytest.raises(Refusal) as refused:
        action()
    return render(refused.value.why, "en")


def test_everybody_on_the_winning_side_rises_and_the_next_of_them_deals():
    at = table(
        [{"dealer": 5, "friends": [2, 4], "points": 35}, {"friends": [1, 3], "points": 100, "bottom": 10, "capture": 1}]
    )
    assert at.game.rows_json(at.scored.sheet) == [
        {"total": 35, "levels": ["2", "4", "2", "4", "4", "2"], "next_dealer": 2},
        {"total": 120, "levels": ["2", "4", "2", "5", "5", "3"], "next_dealer": 4},
    ]


def test_a_short_side_rises_one_more_only_as_declarers_who_played_the_deal_out():
    won_alone = {"dealer": 1, "friends": [], "points": 60}
    assert levels(table([won_alone])) == "4 2 2 2 2 2"
    assert table([won_alone]).scored.sheet.position.dealer == 1
    assert levels(table([won_alone], short_side_bonus=False)) == "3 2 2 2 2 2"
    assert levels(table([won_alone | {"points": 120}])) == "2 3 3 3 3 3"
    assert levels(table([{"dealer": 1, "award": "declarers"}])) == "3 2 2 2 2 2"


def test_only_the_dealer_leaves_a_must_play_level_or_falls_back():
    rules = {"preset": "standard-2", "must_play": ["3"], "fall_back": {"3": "2"}}
    first = {"dealer": 1, "friends": [2, 3], "points": 0}
    assert levels(table([first], rules=rules)) == "3 3 3 2 2 2"
    assert levels(table([first, {"friends": [1, 4], "points": 0}], rules=rules)) == "3 6 3 3 2 2"
    assert levels(table([first, {"friends": [1, 4], "points": 120}], rules=rules)) == "3 2 3 2 3 3"


def test_the_match_ends_when_anybody_passes_or_after_the_last_deal():
    deals = [{"dealer": 1, "friends": [2, 3], "points": 0}, {"friends": [], "points": 0}]
    passed = table(deals, rules={"preset": "standard-2", "ladder": ["5", "10", "K"]})
    assert levels(passed) == "K+ K+ K+ 5 5 5"
    assert [row.counts for row in passed.scored.sheet.rows] == [True, False]
    assert table(deals, rules={"max_deals": 2}).scored.outcome
    assert table(deals).scored.outcome is None


@pytest.mark.parametrize(
    ("players", "preset", "bottom", "hand"),
    [(5, "standard-2", 8, 20), (6, "standard-2", 12, 16), (7, "tournament-3", 8, 22)],
)
def test_the_bottom_is_the_smallest_that_deals_evenly(players, preset, bottom, hand):
    rules = Friends(PRESETS[preset], players=players).table_rules
    assert (rules.bottom_size, rules.hand_size) == (bottom, hand)


@pytest.mark.parametrize(
    ("deals", "words"),
    [
        ([{"dealer": 1, "friends": [1]}], "Player 1 is the dealer"),
        ([{"dealer": 1, "friends": [2, 2]}], "Player 2 is a friend already"),
        ([{"dealer": 1, "friends": [2, 3, 4]}], "2 friends at most"),
        ([{"dealer": 1, "friends": [7]}], "no player 7"),
        ([{"dealer": 0, "friends": []}], "no player 0"),
        ([{"friends": [2]}], "without the first dealer"),
        ([{"dealer": 1, "friends": [2]}, {"friends": [2]}], "Player 2 would deal entry 2"),
        ([{"dealer": 1, "friends": [2]}, {"dealer": 3, "friends": []}], "only the first deal"),
    ],
)
def test_impossible_sides_are_refused(deals, words):
    assert words in refusal_of(lambda: table([deal | {"points": 40} for deal in deals]))


def test_the_first_dealer_outlasts_the_first_deal():
    at = table([{"dealer": 4, "friends": [5], "points": 40}, {"friends": [1], "points": 40}])
    assert at.game.without_entry(at.match, 0).entries == (FriendsDeal(40, friends=(1,), dealer=4),)
    inserted = at.with_entry(FriendsDeal(40, friends=()), 0)
    assert [entry.dealer for entry in inserted.match.entries] == [4, None, None]


def test_rulings_are_scored_charged_and_exported():
    fine = {"side": "declarers", "kind": "throw", "cards": 2}
    at = table(
        [
            {"dealer": 1, "void": True, "reason": "misdeal"},
            {"friends": [3, 5], "points": 70, "penalties": [fine]},
            {"award": "attackers", "reason": "wrong_bottom"},
            {"adjust": 6, "levels": 2, "reason": "late opponents"},
        ]
    )
    assert levels(at) == "2 2 2 2 2 4"
    assert [charged.entrants for charged in charges(at.snapshot)] == [(1, 3, 5), (2,), (6,)]
    assert from_document(to_public(at.snapshot.event) | {"format": 3}) == at.snapshot.event
    assert "late opponents" not in repr(at.game.discipline.without_reasons(at.match))


def test_any_match_keeps_everybody_on_the_ladder_and_a_winner_dealing():
    chance = random.Random(24)
    for players in range(5, 13):
        at = table([], players, "quick-2")
        dealer = 1
        while not at.scored.outcome:
            others = [player for player in range(1, players + 1) if player != dealer]
            friends = tuple(chance.sample(others, chance.randrange(players // 2)))
            deal = FriendsDeal(chance.randrange(0, 160, 5), friends=friends, dealer=None if at.match.entries else 1)
            at = AtTable(Snapshot(at.add_entry(deal).event), 1, 1)
            row = at.scored.sheet.rows[-1]
            moved = {player for player in others if row.after.step_of(player) != row.before.step_of(player)}
            dealer = row.after.dealer
            assert {dealer, *moved} <= set(row.winners)
        assert max(at.scored.figures) == 13


def test_a_signed_result_has_a_figure_for_each_seat():
    at = table([])
    signed = AtTable(Snapshot(at.enter_result(at.read_result(["5", "a+", "15", "2", "j", "5"])).event), 1, 1)
    assert signed.match.result.finals == ("5", "A+", "A+", "2", "J", "5")
    assert "has 6 levels, one for each seat, not 2" in refusal_of(lambda: at.read_result(["5", "6"]))
    assert "no winner or forfeit" in refusal_of(lambda: at.read_result(["5"] * 6, "ns"))


def test_a_changed_level_is_on_record_even_if_the_winner_stays():
    at = table([])
    signed = AtTable(Snapshot(at.enter_result(at.read_result(["A", "2", "3", "4", "5", "6"])).event), 1, 1)
    change = signed.enter_result(signed.read_result(["A", "9", "3", "4", "5", "6"]))
    assert "牌手2 2" in render(change.was, "en")
    assert "牌手2 9" in render(change.now, "en")
    assert "牌手2 9" in render(effects(signed.snapshot, Snapshot(change.event))[0].after, "en")


def test_two_tributes_need_a_table_of_five():
    assert Shangyou(players=6).table_sizes[0] == 3
    assert Shangyou(players=6, tributes=2).table_sizes[0] == 5
