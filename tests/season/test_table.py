"""A season's points, ranks and order of events."""

from datetime import date
from decimal import Decimal

import pytest

from referee_app.language.refusal import Refusal
from referee_app.season.dates import day_of, in_order
from referee_app.season.model import SeasonEvent
from referee_app.season.table import SeasonTable
from referee_app.season.typed_points import points_by_place
from tests.season.made_up import season


def table(*events, **settings):
    return [(row.rank, row.member.name, row.points) for row in SeasonTable(season(*events, **settings)).rows]


def test_an_event_gives_one_for_coming_and_one_for_each_player_below():
    assert table("甲 乙+丙 丁") == [(1, "甲", 4), (2, "乙", 2), (2, "丙", 2), (4, "丁", 1)]


def test_the_clubs_own_points_are_exact_and_end_with_its_list():
    assert table("甲 乙 丙", "甲 丙 乙", "甲 乙 丙", points=(2.9, 0.1)) == [
        (1, "甲", Decimal("8.7")),
        (2, "乙", Decimal("0.2")),
        (3, "丙", Decimal("0.1")),
    ]


def test_only_the_best_events_count():
    made = SeasonTable(season("甲 乙 丙", "乙 丙 甲", "丙 甲", best=2))
    first = next(row for row in made.rows if row.member.name == "甲")
    assert [(each.points, each.counts) for each in first.earned] == [(3, True), (1, True), (1, False)]
    assert first.points == 4


def test_the_table_can_be_seen_as_it_stood_after_any_event():
    made = SeasonTable(season("甲 乙", "丙 乙 丁 甲"))
    assert {member.name: made.ranks_of(member)[0] for member in made.members}.items() >= {
        ("甲", (1, 1)),
        ("乙", (1, 2)),
    }


@pytest.mark.parametrize(
    "typed",
    [
        "2027-03-05",
        "2027/3/5",
        "2027.3.5",
        "2027年3月5日",
        "２０２７年３月５日（周五）",
        "20270305",
        "2027年3月5日至7日",
    ],
)
def test_a_date_is_read_as_people_type_it(typed):
    assert day_of(typed) == date(2027, 3, 5)


def test_events_stand_by_date_and_otherwise_as_they_were_added():
    dates = ["春节前", "2027-10-01", "2027-02-30", "2027年9月", "2027/10/1", ""]
    events = [SeasonEvent(number, "", "", typed) for number, typed in enumerate(dates)]
    assert [event.number for event in in_order(events)] == [3, 1, 4, 0, 2, 5]


@pytest.mark.parametrize("typed", ["10,8,6.5", "10， 8， 6.5", "１０、８、６．５", " 10 8 6.50, "])
def test_points_are_read_as_people_type_them(typed):
    assert points_by_place(typed) == (10, 8, 6.5)


@pytest.mark.parametrize("typed", ["10,八", "-1", "1e3", "nan"])
def test_what_is_no_number_of_points_is_refused(typed):
    with pytest.raises(Refusal, match="is not a number of points"):
        points_by_place(typed)
