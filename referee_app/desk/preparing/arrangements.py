"""Changing the regulations' details and the timetable."""

from datetime import time

from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.desk.preparing.details import change_details, differences
from referee_app.event.arrangements import Regulations, Timetable
from referee_app.event.checks.arrangements import REGULATIONS, TEAM_SIZE, TIMETABLE, check_regulations, check_timetable
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import joined, text


def change_regulations(snapshot: Snapshot, regulations: Regulations, **details: object) -> Change:
    """Change what the regulations say, with any of the event's own `details`, as one action."""
    check_regulations(regulations)
    detailed = change_details(snapshot, **details)
    was, now = differences(REGULATIONS | TEAM_SIZE, snapshot.event.regulations, regulations)
    event = replace(detailed.event, regulations=regulations)
    summary = text("Regulations changed")
    return Change(snapshot, event, summary, was=joined([detailed.was, was]), now=joined([detailed.now, now]))


def change_timetable(snapshot: Snapshot, timetable: Timetable, start_time: time | None) -> Change:
    check_timetable(timetable)
    timed = change_details(snapshot, start_time=start_time)
    was, now = differences(TIMETABLE, snapshot.event.timetable, timetable)
    event = replace(timed.event, timetable=timetable)
    return Change(
        snapshot, event, text("Timetable changed"), was=joined([timed.was, was]), now=joined([timed.now, now])
    )
