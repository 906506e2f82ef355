"""Stages, teams and divisions on the Standings, Schedule and Projector pages."""

from referee_app.desk.desk import Desk
from referee_app.desk.files.opening import create_event
from referee_app.ui.features.hall.projector import projector_of
from referee_app.ui.kit.opened.divisions import divisions_of
from referee_app.ui.kit.paper.marks import TextMark
from tests.reports.events import entered, play
from tests.ui.driver import cells

ROBIN = {"system": "round_robin"}


def turn_to(referee, now, page):
    referee.open(now.event)
    referee.window.open_event.go(page)
    referee.settle()
    return referee.page


def test_a_meeting_in_the_schedule_opens_its_first_table(referee):
    page = turn_to(referee, play(entered(5, ROBIN, team_of=3), "5:2", None), "bracket")
    assert cells(page.schedule)[4][:2] == ["2", "4–6"]
    referee.pick(page.schedule, 4)
    referee.type("\n")
    bookmark = referee.window.open_event.bookmark
    assert (bookmark.page, bookmark.round, bookmark.table) == ("rounds", 2, 4)


def test_a_long_schedule_opens_at_the_round_in_play(referee):
    page = turn_to(referee, play(entered(12, ROBIN), *["5:2"] * 4, None), "bracket")
    assert cells(page.schedule)[page.schedule.rowAt(0)][:2] == ["5", "1"]


def test_level_teams_are_parted_from_the_standings(referee):
    turn_to(referee, play(entered(2, {"system": "knockout"}, team_of=2), "5:2"), "standings")

    def decide(dialog):
        dialog.reason.setText("cut the cards")
        referee.click("Record")

    with referee.answering(decide) as seen:
        referee.click("Decide…")
    assert "These teams have ended level in round 1" in seen[0]
    assert referee.snapshot.over and referee.page.banner.name.text() == "Ash"


def test_the_card_of_a_lower_placing_group_gives_the_overall_rank(referee):
    now = play(entered(4, ROBIN | {"groups": 2, "fill": "tiers"}), "5:2")
    referee.pick(turn_to(referee, now, "standings").table, 2)
    with referee.answering("<Esc>") as seen:
        referee.click("Pair's card, and why…")
    assert "Rank 3" in seen[0]


def test_the_projector_offers_a_view_that_only_the_other_division_has(referee, tmp_path):
    turn_to(referee, play(entered(4, {"system": "swiss"}, division="Staff"), "5:2"), "wall")
    assert not referee.page.views["schedule"].isVisible()
    retired = play(entered(4, ROBIN, division="Retired", first_table=11), "5:2", None)
    create_event(path := tmp_path / "retired.tractor", retired.event)
    opened = referee.window.open_event
    divisions_of(opened).add(Desk(path))
    opened.go("wall")
    referee.click("Schedule")
    staff, other = (
        [" ".join(mark.lines) for mark in page.marks if isinstance(mark, TextMark)]
        for page, *_ in projector_of(opened).pages
    )
    assert staff[0].split()[:2] == ["Staff", "Standings"]
    assert other[0].split()[:2] == ["Retired", "Schedule"]
    assert (other.count("1"), other.count("2"), other.count("11")) == (0, 2, 2)
