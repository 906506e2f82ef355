"""Worked examples of team meetings, card points and duplicate."""

import pytest

from referee_app.desk.people import teams
from referee_app.desk.running import qualifying, rounds
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.outcome import open_tie
from referee_app.event.pair_results import pair_standings
from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.neighbours import settings_in_use
from referee_app.formats.swiss.settings import Swiss
from referee_app.games.cardpoints import CardPoints
from referee_app.games.results import Result
from referee_app.games.tractor.entries import Deal
from referee_app.language.refusal import Refusal
from referee_app.play.competing import Pairs, Teams
from tests.desk.playing import after, begun, paired, places, points, with_result


def seats(now):
    return [match.entrants for match in now.current.stored.matches]


def test_the_first_named_team_changes_sides_from_table_to_table():
    assert seats(paired(begun(2, Swiss(), team_size=3))) == [(1, 4), (5, 2), (3, 6)]


@pytest.mark.parametrize(("team_score", "expected"), [("level_diff", {1: 2, 2: 0}), ("tables", {1: 0, 2: 2})])
def test_a_meeting_is_won_on_the_sum_or_on_tables(team_score, expected):
    now = paired(begun(2, Swiss(team_score=team_score), team_size=3))
    now = with_result(with_result(now, 1, 9, 0), 2, 3, 1)
    assert points(now) == {1: 0, 2: 0}
    now = with_result(now, 3, 0, 1)
    assert points(now) == expected
    assert {row.number: row.level_diff for row in now.standings(0)} == {1: 6, 2: -6}
    assert [row.number for row in pair_standings(now)] == [1, 5, 6, 3, 2, 4]


def test_a_team_forfeits_only_if_all_its_pairs_do():
    now = paired(begun(2, Swiss(forfeit_diff=3, forfeit_points=1.5), team_size=2))
    now = after(AtTable(now, 1, 1).enter_result(Result(forfeit="ns")))
    assert points(with_result(now, 2, 0, 12)) == {1: 0, 2: 2}
    assert points(with_result(now, 2, 0, 13)) == {1: 1, 2: 1}
    assert points(after(AtTable(now, 1, 2).enter_result(Result(forfeit="ew")))) == {1: 0, 2: 1.5}


def test_a_level_meeting_in_a_knock_out_waits_for_the_referee():
    now = with_result(with_result(paired(begun(2, Knockout(), team_size=2)), 1, 4, 4), 2, 2, 2)
    assert (now.over, open_tie(now).round) == (False, 1)
    assert places(after(qualifying.decide_tie(now, 0, [2, 1], "one more deal", in_round=1))) == {2: 1, 1: 2}


def test_the_captain_changes_the_order_for_one_round():
    now = after(teams.change_order(paired(begun(2, Swiss(), team_size=2)), 1, 3, 4))
    assert seats(now) == [(1, 4), (3, 2)]
    now = with_result(with_result(now, 1, 2, 0), 2, 0, 2)
    assert seats(paired(now)) == [(1, 3), (4, 2)]
    with pytest.raises(Refusal, match="has entries"):
        teams.change_order(now, 1, 3, 4)


def test_a_list_is_grouped_by_unit_and_a_large_unit_has_several_teams():
    now = begun(11, Swiss())
    made = teams.proposed_teams(now, 2)
    assert {team.name: team.pairs for team in made} == {
        "单位1 1": (1, 4),
        "单位1 2": (7, 10),
        "单位2 1": (2, 5),
        "单位2 2": (8, 11),
        "单位0": (3, 6),
    }
    now = after(teams.add_teams(now, made))
    assert [pair.number for pair in teams.teamless(now)] == [9]
    with pytest.raises(Refusal, match="单位0"):
        teams.set_team(now, 5, "单位0", [3, 6, 9])


def dealt(now, table, *deals):
    for deal in deals:
        now = after(AtTable(now, 1, table).add_entry(deal, first_dealer="N"))
    return now


def test_on_card_points_a_side_scores_its_totals_as_attackers_and_the_deal_passes_round():
    now = paired(begun(2, Swiss(), game=CardPoints()))
    now = dealt(now, 1, Deal(200), Deal(50, 10, "1"), Deal(0))
    assert (now.match(1, 1).outcome, [row.after.dealer for row in now.match(1, 1).sheet.rows]) == (None, list("WSE"))
    outcome = dealt(now, 1, Deal(135)).match(1, 1).outcome
    assert (outcome.figures, outcome.winner) == ((50 + 10 * now.game.rules.multiplier_per_card + 135, 200), "ns")


@pytest.mark.parametrize(("compare", "score"), [("totals", (400, 315)), ("boards", (1, 2))])
def test_duplicate_compares_the_tables_on_totals_or_by_boards(compare, score):
    now = paired(begun(2, Swiss(), game=CardPoints(compare=compare), team_size=2))
    # Team 1 attacks on boards 2 and 4 at table 1, and on 1 and 3 at table 2.
    now = dealt(now, 1, *map(Deal, (80, 70, 100, 60)))
    now = dealt(now, 2, *map(Deal, (180, 75, 90, 60)))
    (meeting,) = now.current.meetings
    assert meeting.outcome.figures == score
    assert meeting.winner == (1 if compare == "totals" else 2)


def test_duplicate_needs_teams_of_two_pairs():
    duplicate = CardPoints(compare="totals")
    with pytest.raises(Refusal, match="teams of two pairs"):
        rounds.pair_round(begun(4, Swiss(), game=duplicate))
    with pytest.raises(Refusal, match="two pairs"):
        begun(2, Swiss(), game=duplicate, team_size=3)


def test_a_team_knock_out_offers_the_cost_of_a_forfeited_table():
    assert "absence" in settings_in_use([Knockout()], 0, CardPoints(), Teams(()))
    assert "forfeit_diff" in settings_in_use([Knockout(absence="forfeit_diff")], 0, CardPoints(), Teams(()))
    assert "forfeit_diff" not in settings_in_use([Knockout()], 0, CardPoints(), Pairs())


def test_in_duplicate_a_forfeited_table_that_would_cost_nothing_is_pointed_out():
    def flags(forfeit_diff):
        now = paired(
            begun(
                2,
                Swiss(absence="forfeit_diff", forfeit_diff=forfeit_diff),
                game=CardPoints(compare="totals"),
                team_size=2,
            )
        )
        return {code for *_, code, _ in after(AtTable(now, 1, 1).enter_result(Result(forfeit="ns"))).all_flags()}

    assert (flags(0), flags(100)) == ({"free_forfeit"}, set())
