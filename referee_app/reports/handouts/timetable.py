"""The timetable as a table, with each day's date."""

import re
from datetime import date, timedelta

from referee_app.event.model import Event
from referee_app.event.snapshot import Snapshot
from referee_app.event.timetable import slots_of
from referee_app.formats.forecast import CHANGEOVER_MINUTES
from referee_app.language.i18n import Words, joined, text, text_in
from referee_app.reports.handouts.issuing import Day
from referee_app.season.dates import day_of
from referee_app.values.tables import Cell, Column, Table, without_empty_columns

STAGE = Column(text("Stage"), "text")
MINUTES = Column(text("Minutes"))


def day_name(event: Event, days_later: int) -> Words:
    """Return the date so many days after the event's own or, if that cannot be read, a name such as "Day 2"."""
    first = day_of(event.date)
    # A date such as 2027年1月 is read as that month's first day, which nobody has said.
    names_only_a_month = len(re.findall(r"\d+", event.date)) == 2
    if first is None or names_only_a_month or (date.max - first).days < days_later:
        return text("Day {n}", n=days_later + 1)
    return Day(first + timedelta(days=days_later))


def timetable(snapshot: Snapshot) -> Table:
    """List the rounds, breaks and ceremonies. Without a starting time, the times are left to be written in."""
    slots = slots_of(snapshot)
    has_days = any(slot.day for slot in slots)
    rows: list[list[Cell]] = []
    breaks = set()
    for index, slot in enumerate(slots):
        if index and slot.day != slots[index - 1].day:
            breaks.add(index)
        day: Words = ""
        if has_days and (slot.begins is not None or not snapshot.has_league):
            day = day_name(snapshot.event, slot.day)
        stage = slot.role
        if slot.round and len(snapshot.stages) > 1:
            stage = joined([slot.stage, slot.role])
        rows.append([day, slot.times, slot.what, stage, slot.minutes])
    time_column = Column(text("Time"), "box", strong=True)
    if any(slot.times for slot in slots):
        time_column = Column(text("Time"), strong=True)
    columns = [
        Column(text("Date"), "text"),
        time_column,
        Column(text_in("timetable", "What"), "text", strong=True),
        STAGE,
        MINUTES,
    ]
    return without_empty_columns(Table(columns, rows, breaks=frozenset(breaks)))


def timetable_notes(snapshot: Snapshot) -> list[Words]:
    if not snapshot.event.start_time:
        return []
    return [text("The times are planned, with {n} minutes between rounds.", n=CHANGEOVER_MINUTES)]
