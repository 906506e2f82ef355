"""How a mixer ranks its players, who goes on from its heats, and what it refuses."""

from decimal import Decimal

import pytest

from referee_app.desk.running.attendance import withdraw
from referee_app.desk.running.qualifying import decide_tie
from referee_app.desk.running.rounds import publish_round
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.as_json.document import from_document, to_document
from referee_app.event.describe import stage_name
from referee_app.event.outcome import final_places, open_tie
from referee_app.event.snapshot import Snapshot
from referee_app.formats.forecast import forecast, troubles
from referee_app.formats.notice import notice
from referee_app.games.results import Result
from referee_app.language.i18n import render
from referee_app.language.refusal import Refusal
from referee_app.reports.selection import ranking_reports
from tests.invented import club_night

SHANGYOU = {"name": "shangyou", "players": 4}


def night(*args, **kwargs):
    return Snapshot(from_document(club_night(*args, **kwargs)))


def partners(seats, levels):
    return {"seats": seats, "result": {"levels": levels.split(":")}}


def individuals(seats, *scores):
    return {"seats": seats, "result": {"scores": list(scores)}}


def figures(snapshot, stage=0):
    return {row.number: (row.points, row.level_diff) for row in snapshot.standings(stage)}


def test_partners_share_their_sides_result_and_sitting_out_is_worth_a_draw():
    played = {"matches": [partners([1, 2, 3, 4], "9:5")], "byes": [5]}
    assert figures(night(6, {"rounds": [played]})) == {
        1: (2, 4),
        3: (2, 4),
        5: (1, 0),
        2: (0, -4),
        4: (0, -4),
        6: (0, -13),
    }


def test_sitting_out_can_be_worth_something_else():
    played = {"matches": [partners([1, 2, 3, 4], "9:5")], "byes": [5]}
    assert figures(night(5, {"rounds": [played], "bye_points": 0, "bye_diff": 2}))[5] == (0, 2)


def test_an_individual_gets_the_mean_against_the_others_rounded_half_up():
    snapshot = night(4, {"rounds": [[individuals([1, 2, 3, 4], 11, 6, 6, 0)]]}, game=SHANGYOU)
    assert figures(snapshot) == {1: (2, 11), 2: (1, 6), 3: (1, 6), 4: (0, 0)}
    snapshot = night(4, {"rounds": [[individuals([1, 2, 3, 4], 11, 7, 6, 0)]]}, game=SHANGYOU)
    assert [row.points for row in snapshot.standings(0)] == [2, Decimal("1.33"), Decimal("0.67"), 0]
    nine = [individuals(list(range(1, 10)), 1, 1, *[5] * 7)]
    assert figures(night(9, {"rounds": [nine]}, game=SHANGYOU))[1] == (Decimal("0.13"), 1)


def test_missing_a_round_of_scores_costs_one_more_than_the_worst_score():
    played = [individuals([1, 2, 3, 4], 100, -20, -380, 0)]
    assert figures(night(5, {"rounds": [played]}, game="gongzhu"))[5] == (0, -381)
    played = [individuals([1, 2, 3, 4], 11, 7, 6, 3)]
    assert figures(night(5, {"rounds": [played]}, game=SHANGYOU))[5] == (0, -1)


def heats(first, second, **final):
    played = [individuals([1, 2, 3, 4], *first), individuals([5, 6, 7, 8], *second)]
    stages = {"planned_rounds": 1, "advance": 2, "rounds": [played]}, {"planned_rounds": 1, **final}
    return night(8, *stages, game=SHANGYOU)


def test_the_best_at_each_table_go_on_in_the_order_of_the_standings():
    snapshot = heats((11, 10, 9, 8), (0, 1, 2, 12))
    assert snapshot.stages[1].qualifying.entering == [8, 1, 2, 7]
    assert open_tie(snapshot) is None


def test_a_tie_at_a_table_is_the_referees_to_decide():
    snapshot = heats((11, 5, 5, 0), (11, 5, 5, 5))
    assert open_tie(snapshot).pairs == [2, 3]
    snapshot = Snapshot(decide_tie(snapshot, 0, [3, 2], "抽牌").event)
    assert open_tie(snapshot).pairs == [6, 7, 8]
    snapshot = Snapshot(decide_tie(snapshot, 0, [8, 6, 7], "抽牌").event)
    assert open_tie(snapshot) is None
    assert set(snapshot.stages[1].qualifying.entering) == {1, 3, 5, 8}


def test_equal_standings_at_different_tables_are_no_tie_at_the_cut():
    snapshot = heats((11, 7, 5, 0), (11, 7, 5, 0))
    assert open_tie(snapshot) is None


def test_the_next_at_the_table_takes_the_place_of_one_who_leaves():
    snapshot = Snapshot(withdraw(heats((11, 10, 9, 8), (0, 1, 2, 12)), 7).event)
    assert set(snapshot.stages[1].qualifying.entering) == {8, 1, 2, 6}


def test_the_final_table_gives_the_first_places_and_the_heats_the_rest():
    snapshot = Snapshot(publish_round(heats((11, 10, 9, 8), (0, 1, 2, 12))).event)
    at = AtTable(snapshot, 2, 1)
    scores = {7: 11, 2: 9, 1: 4, 8: 0}
    snapshot = Snapshot(at.enter_result(Result(tuple(scores[number] for number in at.match.entrants))).event)
    assert [place.number for place in final_places(snapshot)] == [7, 2, 1, 8, 3, 6, 4, 5]


def test_the_schedule_printed_before_the_lots_is_the_one_that_is_played():
    listed = club_night(10, {"planned_rounds": 5})
    for player in listed["entrants"]:
        del player["lot"]
    snapshot = Snapshot(from_document(listed))
    foreseen = [snapshot.stages[0].pairing.round_at(index) for index in range(5)]
    for number, planned in enumerate(foreseen, 1):
        snapshot = Snapshot(publish_round(snapshot).event)
        paired = snapshot.round(number).stored
        assert [match.entrants for match in paired.matches] == [match.entrants for match in planned.matches]
        for table in snapshot.round(number).tables:
            snapshot = Snapshot(AtTable(snapshot, number, table).enter_result(Result(("5", "2"))).event)


def test_a_club_night_comes_back_whole_from_its_json():
    event = heats((11, 10, 9, 8), (0, 1, 2, 12)).event
    exported = to_document(event)
    (match, _) = exported["stages"][0]["rounds"][0]["matches"]
    assert match["seats"] == [1, 2, 3, 4]
    assert "ns" not in match
    assert from_document(exported) == event


def test_the_forecast_knows_how_many_tables_the_heats_have():
    snapshot = night(19, {"planned_rounds": 1, "advance": 2}, {"planned_rounds": 1}, game=SHANGYOU | {"players": 6})
    stages = snapshot.event.stages
    assert [leg.field for leg in forecast(stages, 19, snapshot.game)] == [19, 6]
    assert "The best 2 at each table" in render(notice(stages, 19, snapshot.game, snapshot.competing)[1], "en")
    (trouble,) = troubles(stages, 6, snapshot.game)
    assert render(trouble.why, "en") == "A table needs 3 players, and there would be 2."


@pytest.mark.parametrize(
    ("listed", "words"),
    [
        (club_night(4, {"rounds": [[{"seats": [1, 2, 3]}]]}), "has 4 players, not 3"),
        (club_night(4, {"rounds": [[{"seats": [1, 2, 3, 3]}]]}), "3 is seated twice"),
        (club_night(4, {"rounds": [[{"seats": [1, 2, 3, 9]}]]}), "There is no player 9"),
        (club_night(4, {"rounds": [[{"ns": 1, "ew": 2}]]}), "under “seats”"),
        (club_night(4, {"tiebreaks": ["buchholz"]}), "needs one opponent"),
        (club_night(4, {}, {"system": "knockout"}), "in every stage"),
        (club_night(4, game="duplicate"), "no teams"),
        (club_night(4, teams=[{"number": 1, "name": "甲", "pairs": [1, 2]}]), "no teams"),
        (club_night(4, {"system": "swiss", "rounds": [[{"seats": [1, 2]}]]}), "“seats” is unknown"),
        (club_night(4, {"system": "swiss", "rounds": [[{"ns": 1}]]}), "“ew” is missing"),
    ],
)
def test_what_a_mixer_cannot_be_is_refused(listed, words):
    with pytest.raises(Refusal) as refused:
        from_document(listed)
    assert words in render(refused.value.why, "en")


def test_a_number_that_nobody_has_is_refused_as_a_player_and_not_as_a_pair():
    with pytest.raises(Refusal) as refused:
        withdraw(night(4), 9)
    assert render(refused.value.why, "en") == "There is no player 9."
    assert render(refused.value.why, "zh") == "没有 9 号牌手。"


def test_a_table_of_individuals_speaks_of_totals_and_not_of_partners_or_differences():
    def headings(players):
        snapshot = night(players, {"rounds": [[individuals([1, 2, 3, 4], 11, 7, 6, 0)]]}, game=SHANGYOU)
        (report,) = ranking_reports(snapshot)
        assert render(stage_name(snapshot, snapshot.stages[0]), "en") == "Changing tables"
        return [render(column.title, "en") for column in report.tables[0].columns]

    assert headings(4).count("Total score") == 1
    assert {"Score diff.", "Rounds played only"}.isdisjoint(headings(4))
    assert "Rounds played only" in headings(5)
