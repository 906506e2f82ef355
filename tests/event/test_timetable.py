"""The timetable's days, breaks and ceremonies, and what is kept of the arrangements for another event."""

from datetime import time

import pytest
from msgspec.structs import replace

from referee_app.desk.files.set_ups import set_up_of, take_set_up
from referee_app.desk.preparing.arrangements import change_regulations, change_timetable
from referee_app.desk.preparing.like import event_like
from referee_app.event.arrangements import Break, NewDay, Regulations, Timetable
from referee_app.event.as_json.document import from_document, to_document
from referee_app.event.snapshot import Snapshot
from referee_app.event.timetable import finish_text
from referee_app.language.i18n import render
from referee_app.language.refusal import Refusal
from referee_app.reports.handouts.timetable import timetable
from tests.reports.events import entered, shown

WEEKEND = Timetable(opening=20, prize_giving=30, breaks=(Break(2, "lunch", 90),), days=(NewDay(3, time(14), 7),))


def planned(plan=WEEKEND, start=time(9), date="2027-01-30"):
    swiss = entered(16, {"system": "swiss", "planned_rounds": 4}, date=date)
    return Snapshot(change_timetable(swiss, plan, start).event)


def test_breaks_and_days_move_the_rounds_after_them():
    assert [row[:3] for row in shown(timetable(planned()))] == [
        ["30 January 2027", "08:40–09:00", "Opening ceremony"],
        ["30 January 2027", "09:00–09:50", "Round 1"],
        ["30 January 2027", "10:00–10:50", "Round 2"],
        ["30 January 2027", "10:50–12:20", "Lunch"],
        ["30 January 2027", "12:20–13:10", "Round 3"],
        ["6 February 2027", "14:00–14:50", "Round 4"],
        ["6 February 2027", "15:00–15:30", "Prize-giving"],
    ]
    assert render(finish_text(planned()), "en") == "ends about 15:30 on day 8"


@pytest.mark.parametrize(
    ("date", "last_day"), [("2027年1月30日", "6 February 2027"), ("2027年1月", "Day 8"), ("", "Day 8")]
)
def test_a_day_has_its_date_only_if_the_event_s_names_a_day(date, last_day):
    assert shown(timetable(planned(date=date)))[-1][0] == last_day


def test_no_time_is_made_up():
    unset = planned(Timetable(opening=20, breaks=(Break(2),)), start=None)
    assert {row[0] for row in shown(timetable(unset))} == {""}
    assert finish_text(unset) == ""


def test_a_break_after_a_round_that_is_not_played_is_left_out():
    assert len(timetable(planned(Timetable(breaks=(Break(9),), days=(NewDay(7),)))).rows) == 4


@pytest.mark.parametrize(
    ("plan", "why"),
    [
        (Timetable(breaks=(Break(2),), days=(NewDay(2),)), "Round 2 is followed by two breaks"),
        (Timetable(breaks=(Break(2, minutes=0),)), "from 1 to 360"),
        (Timetable(days=(NewDay(2, days_later=32),)), "from 1 to 31"),
        (Timetable(opening=-5), "from 1 to 360"),
    ],
)
def test_a_timetable_that_cannot_be_is_refused(plan, why):
    with pytest.raises(Refusal) as refused:
        planned(plan)
    assert why in render(refused.value.why, "en")


def test_the_arrangements_go_through_json_and_on_to_the_next_event_without_their_dates():
    said = Regulations(who_may_enter="会员", closing_date="1月8日", issued_on="12月1日", committee="主任：王")
    event = change_regulations(planned(), said).event
    assert from_document(to_document(event)) == event
    like = event_like(event)
    assert (like.timetable, like.regulations) == (WEEKEND, replace(said, closing_date="", issued_on=""))
    taken = take_set_up(entered(4, {"system": "knockout"}), set_up_of(event), "ours").event
    assert (taken.timetable, taken.start_time) == (WEEKEND, time(9))
    assert taken.regulations == Regulations(who_may_enter="会员")
