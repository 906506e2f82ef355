"""The number of players at a table, changed under Rules."""

import pytest

from referee_app.games.friends.game import Friends
from referee_app.games.shangyou import Shangyou
from tests.club_nights import after_rounds, night
from tests.ui.entry.test_games import sit_down


def sizes(played):
    return [len(match.entrants) for match in played.stored.matches]


@pytest.mark.parametrize("game", [Friends(players=5), Shangyou(players=5)])
def test_a_new_size_seats_the_rounds_to_come_and_leaves_the_results_alone(referee, game):
    referee.open(after_rounds(night(15, game=game), 1).event)
    points = [standing.points for standing in referee.snapshot.stages[0].ranking.group_standings(0)]
    referee.click("Rules"), referee.click("All settings")
    referee.page.scoring.settings["players"].setFocus()
    referee.type("<Ctrl+A>8\t")
    assert referee.snapshot.game.players == 8
    assert [standing.points for standing in referee.snapshot.stages[0].ranking.group_standings(0)] == points
    referee.click("Seat round 2")
    assert (sizes(referee.snapshot.rounds[0]), sizes(referee.snapshot.draft)) == ([5, 5, 5], [8, 7])


def test_a_lone_table_keeps_its_size(referee):
    sit_down(referee, "friends", "甲\n乙\n丙\n丁\n戊\n己\n")
    referee.click("Rules"), referee.click("All settings")
    assert not referee.page.scoring.settings["players"].isEnabled()
