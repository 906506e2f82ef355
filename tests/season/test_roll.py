"""Recognising members in an event, seeding it by the table, and taking the best."""

import pytest

from referee_app.desk.people.entrants import add_pair, remove_pair
from referee_app.desk.people.teams import add_teams, proposed_teams
from referee_app.desk.running.lots import draw_all_lots, with_lots
from referee_app.desk.seasons.seeding import seed_by_table, seeds_by, take_the_best
from referee_app.event.as_json.document import read_json, write_json
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import render
from referee_app.language.refusal import Refusal
from referee_app.play.entrants import Person
from referee_app.reports.results.pair_lists import pairs_report
from referee_app.season.finalists import best_of
from referee_app.season.roll import Roll
from referee_app.season.table import SeasonTable
from tests.club_nights import after_rounds, night
from tests.invented import event
from tests.season.made_up import season


def roll_of(*events):
    return Roll(SeasonTable(season(*events)))


def names(members):
    return "".join(member.name for member in members)


def pairs(*typed):
    now = Snapshot(event(0))
    for players in typed:
        now = Snapshot(add_pair(now, "", players).event)
    return now


@pytest.mark.parametrize(
    ("person", "unit"),
    [
        (Person("张 伟", "工会"), "工会"),
        (Person("张伟", "后勤"), None),
        (Person("张伟"), None),
        (Person("李娜"), "工会"),
        (Person("李娜", "后勤"), None),
        (Person("王芳", "后勤"), ""),
    ],
)
def test_a_person_is_recognised_as_the_season_would(person, unit):
    (member,) = roll_of("张伟/财务处 张伟/工会 李娜/工会 王芳").recognise([person])
    assert (member and member.unit) == unit


def test_regulars_come_first_and_a_whole_name_beats_a_longer_one():
    roll = roll_of("赵强 王丽娟 王丽", "王丽娟 安宁")
    assert roll.regulars_first[0].name == "王丽娟"
    assert names(roll.in_name_order()) == "安宁王丽王丽娟赵强"
    assert names(roll.find("王丽", roll.regulars_first)) == "王丽王丽娟"
    assert roll.find("1", roll.regulars_first) == []


def test_initials_find_a_surname_as_it_is_usually_read_first():
    roll = roll_of("王建国 杨建国 曾敏 陈敏")
    assert names(roll.find("yjg", roll.regulars_first)) == "杨建国王建国"
    assert names(roll.find("cm", roll.regulars_first)) == "陈敏曾敏"


def test_a_tie_at_the_cut_stays_open_until_it_is_decided_or_somebody_cannot_come():
    rows = roll_of("A B C+D+E F").table.rows
    a, b, c, d, e, _ = (row.member for row in rows)
    assert best_of(rows, 4, [], []) == ([a, b], [c, d, e], 2)
    assert best_of(rows, 3, [], [c, e]) == ([a, b, e], [c, d, e], 0)
    assert best_of(rows, 4, [a], []) == ([b, c, d, e], [], 0)
    assert names(best_of(rows, 16, [b], []).taken) == "ACDEF"


def test_pairs_and_teams_are_seeded_by_their_players_totals():
    roll = roll_of("A B C D E F G H")
    now = pairs("AH", "XY", "BC", "DEF")
    assert [(seed.number, seed.totals, seed.unknown) for seed in seeds_by(now, roll)] in (
        [(3, [7, 6], []), (1, [8, 1], []), (4, [5, 4], []), (2, [], ["X", "Y"])],
        [(3, [7, 6], []), (4, [5, 4], []), (1, [8, 1], []), (2, [], ["X", "Y"])],
    )
    teams = Snapshot(add_teams(now, proposed_teams(now, 2, "{number}")).event)
    seeded = seed_by_table(teams, roll).event
    assert [(team.pairs, team.lot) for team in seeded.teams] == [((1, 2), 2), ((3, 4), 1)]


def test_seeds_are_printed_and_stored_as_seeds_until_lots_are_drawn(tmp_path):
    seeded = seed_by_table(pairs("CD", "AB"), roll_of("A B C D")).event
    write_json(seeded, tmp_path / "event.json")
    assert read_json(tmp_path / "event.json") == seeded
    for made, title in ((seeded, "Seed"), (draw_all_lots(Snapshot(seeded)).event, "Lot")):
        assert title in [render(column.title, "en") for column in pairs_report(Snapshot(made)).tables[0].columns]


def test_a_newcomer_does_not_inherit_the_place_of_a_seed_that_has_gone():
    now = Snapshot(seed_by_table(pairs("AB", "CD"), roll_of("A B C D")).event)
    now = Snapshot(add_pair(Snapshot(remove_pair(now, 1).event), "", "XY").event)
    assert [pair.lot for pair in with_lots(now.event).entrants] == [2, 3]


def test_finalists_are_given_partners_and_keep_their_own_units():
    roll = roll_of("A/x B/x C/x D/y")
    best = [row.member for row in roll.table.rows]
    made = take_the_best(pairs("XY"), roll, best, "best_with_lowest", 1).event
    assert [[(one.name, one.unit) for one in pair.people] for pair in made.entrants] == [
        [("A", "x"), ("D", "y")],
        [("B", "x"), ("C", "x")],
    ]
    for seed in range(10):
        made = take_the_best(pairs(), roll, best, "pots", seed).event
        assert [len({"A", "B"}.intersection(pair.names)) for pair in made.entrants] == [1, 1]
    with pytest.raises(Refusal, match="even"):
        take_the_best(pairs(), roll, best[:3], "anyone", 1)


def test_nothing_is_seeded_or_replaced_once_play_has_begun():
    roll = roll_of("A B C D")
    begun = after_rounds(night(4), 1)
    with pytest.raises(Refusal, match="fixed"):
        seed_by_table(begun, roll)
    with pytest.raises(Refusal, match="no longer"):
        take_the_best(begun, roll, roll.regulars_first, "anyone", 1)
