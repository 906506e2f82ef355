"""In the window: what a referee is told, and offered, where a rank or a draw needs explaining or mending."""

import json

from msgspec.structs import replace

from referee_app.desk.people import entrants, substitutes, teams
from referee_app.desk.preparing.details import lone_table
from referee_app.desk.running import attendance
from referee_app.event.snapshot import Snapshot
from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.round_robin.settings import RoundRobin
from referee_app.formats.swiss.settings import Swiss
from referee_app.games.known import GAMES
from referee_app.ui.kit.widgets.fields import Hundredths
from tests.desk.playing import after, begun, met, paired, played_out, scored, with_units
from tests.desk.running.test_absence import boards, of_teams
from tests.desk.running.test_between_stages import by_numbers, joint_firsts
from tests.invented import document, played
from tests.ui.driver import cells, from_menu

POINTS_AWAY = "Points for staying away"


def at_standings(referee, now):
    referee.open(now.event)
    referee.click("Standings")


def semi_finals():
    return paired(scored(paired(begun(8, Swiss(planned_rounds=1), Knockout(size=4)))))


def reverse_table_4(referee, *clicks):
    def answer(_):
        referee.type("reversed")
        for name in clicks:
            referee.click(name)
        referee.click("Correct")

    referee.type("<PgUp>")
    with referee.answering(answer) as seen:
        referee.type("4\n25\n")
    return seen[0]


def test_a_correction_that_changes_who_went_on_offers_the_ways_out(referee):
    referee.open(semi_finals().event)
    said = reverse_table_4(referee, "Swap them")
    assert "队8 would now go on in place of 队7" in said and "No result is lost." in said
    assert met(referee.snapshot) == [(1, 8), (3, 5)]


def test_a_draw_that_was_left_can_be_mended_later(referee):
    referee.open(semi_finals().event)
    reverse_table_4(referee)
    assert met(referee.snapshot) == [(1, 7), (3, 5)]
    referee.click("Standings")
    assert "队8 would now go on in place of 队7" in referee.words
    with referee.answering(lambda _: referee.click("OK"), "wrong pair\n"):
        referee.click("Mend the draw…")
    assert met(referee.snapshot) == [(1, 8), (3, 5)] and "would now go on" not in referee.words


def test_joint_firsts_are_pointed_out_once_and_can_be_ordered_otherwise(referee):
    at_standings(referee, joint_firsts())
    assert referee.words.count("B1 队2, B2 队3") == 1

    def put_3_first(dialog):
        dialog.places[0].put(3)
        dialog.places[0].activated.emit(1)
        dialog.reason.setFocus()
        referee.type("an extra deal\n")

    with referee.answering(put_3_first):
        referee.click("Decide otherwise…")
    assert "the lots put them" not in referee.words
    assert met(paired(referee.snapshot)) == [(1, 2), (3, 4)]


def test_the_banner_about_a_late_pair_leads_to_its_matches(referee):
    at_standings(referee, after(entrants.add_pair(scored(paired(begun(4, RoundRobin()))), "迟到")))
    referee.click("Let this late pair in…")
    with referee.answering(lambda _: referee.click("OK")) as seen:
        referee.click("Let this late pair in…")
    assert "5 rounds instead of 3" in seen[0]
    assert 5 in referee.snapshot.stages[0].members and "No round will seat" not in referee.words


def test_so_does_the_banner_about_a_late_team(referee):
    now = scored(paired(begun(4, RoundRobin(), team_size=1)))
    at_standings(referee, after(teams.set_team(after(entrants.add_pair(now, "迟到")), None, "迟到团", [5])))
    assert "No round will seat 迟到团" in referee.words
    referee.click("Let this late pair in…")
    with referee.answering(lambda _: referee.click("OK")):
        referee.click("Let it in late…")
    assert 5 in referee.snapshot.stages[0].members


def test_the_card_explains_a_final_place_that_is_not_the_rank_in_the_group(referee):
    now, _ = played_out(with_units(begun(6, RoundRobin(groups=2, advance=1), Knockout())), by_numbers)
    at_standings(referee, now)
    referee.pick(referee.page.table, 2)
    with referee.answering("<Esc>") as seen:
        referee.click("Pair's card, and why…")
    assert "Final place: 3. Placed by Group stage: B2; per match, points 1 and level difference +1." in seen[0]


def test_json_with_a_setting_that_does_nothing_says_so_as_it_opens(referee):
    (path := referee.folder / "cup.json").write_text(json.dumps(document(system="round_robin", best_of=3)))
    referee.window.open_path(path)
    assert "“best_of” has no effect in this stage" in referee.notice


def test_an_event_with_one_pair_left_for_its_last_stage_shows_its_places(referee):
    now = scored(paired(begun(4, Knockout(stop_after=1), RoundRobin())))
    at_standings(referee, after(attendance.withdraw(now, 1)))
    assert [row[2] for row in cells(referee.page.table)][:2] == ["队2", "队1"]
    assert "not played" in referee.words
    for page in ("Pairs", "Rounds", "Schedule", "Projector", "Rules"):
        referee.click(page)


def test_a_replaced_players_name_is_mended_from_the_pairs_menu(referee):
    referee.open(after(substitutes.substitute(scored(paired(begun(2, Swiss()))), 1, 0, "替补", 2)).event)
    referee.click("Pairs")
    referee.pick(referee.page.table, 0)
    with referee.answering("<Ctrl+A>贾一\n"):
        from_menu(referee, "This pair", "Mend a replaced player's name")
    assert referee.snapshot.as_in(1).entrant(1).names == ("贾一", "乙1")


def test_so_is_one_at_a_table_of_individuals(referee):
    table = Snapshot(lone_table(GAMES["gongzhu"], *"甲乙丙丁"))
    referee.open(after(substitutes.take_over(table, 2, "戊")).event)
    referee.click("Players")
    with referee.answering("<Ctrl+A>已\n"):
        from_menu(referee, "Mend a replaced player's name…", "乙")
    assert "戊 takes over from 已" in referee.words


def test_a_duplicate_table_is_asked_before_it_ends_a_board_short(referee):
    tables = [boards(1, 3, 40, 90) | {"closed": False}, played(4, 2)]
    referee.open(of_teams(2, [tables], game="duplicate").event)
    with referee.answering("<Esc>") as seen:
        referee.click("Close match")
    assert "played 2 of 4 boards" in seen[0] and referee.snapshot.current.missing == [1, 2]
    with referee.answering(lambda _: referee.click("Close match")):
        referee.click("Close match")
    assert referee.snapshot.current.missing == [2]


def test_points_for_staying_away_can_be_typed_and_cleared(referee):
    referee.open(begun(4, replace(Swiss(), absent_points=-1)).event)
    referee.click("Rules"), referee.click("All settings")
    referee.click("Tournament")
    (field,) = (each for each in referee.page.findChildren(Hundredths) if each.accessibleName() == POINTS_AWAY)
    field.setFocus()
    referee.type("<Ctrl+A>-0.5\t")
    assert field.get() == -0.5
    field.setFocus()
    referee.type("<Ctrl+A><Backspace>\t")
    assert field.get() is None
