"""When each round is to begin."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from referee_app.event.describe import round_role, stage_name
from referee_app.event.snapshot import Snapshot
from referee_app.formats.forecast import CHANGEOVER_MINUTES, UNTIMED_MINUTES, forecast
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, joined, text
from referee_app.play.where import round_name
from referee_app.reports.columns import NOTES, ROUND, strong
from referee_app.values.tables import Cell, Column, Table


class _PlannedRound(NamedTuple):
    """`role` is a name such as "Final", if the round has one. `minutes` is its time limit, if it has one."""

    role: Words
    minutes: int | None


class _Clock:
    """This runs through the event from its starting time, a round at a time."""

    def __init__(self, start: time) -> None:
        # Only the time of day and the days gone by matter, so any date will do.
        self._now = datetime.combine(date.min, start)

    def next_round(self, minutes: int | None) -> Words:
        """Return the times of a round that begins now, and move on to the start of the one after it."""
        day = None
        days_gone_by = (self._now.date() - date.min).days
        if days_gone_by:
            day = text("Day {n}", n=days_gone_by + 1)
        times = f"{self._now:%H:%M}"
        if minutes:
            end = self._now + timedelta(minutes=minutes)
            times += f"–{end:%H:%M}"
        self._now += timedelta(minutes=(minutes or UNTIMED_MINUTES) + CHANGEOVER_MINUTES)
        return joined([day, times], " ")


def timetable(snapshot: Snapshot) -> Table:
    """List every round of the event with its time. Without a starting time, the times are left to be written in."""
    clock = None
    time_column = Column(text("Time"), "box", strong=True)
    if snapshot.event.start_time:
        clock = _Clock(snapshot.event.start_time)
        time_column = Column(text("Time"), strong=True)
    rows: list[list[Cell]] = []
    breaks = set()
    legs = forecast(snapshot.event.stages, snapshot.likely_field, snapshot.game)
    for stage, leg in zip(snapshot.stages, legs, strict=True):
        if stage.cut_short and not stage.rounds:
            continue
        if rows:
            breaks.add(len(rows))
        for role, minutes in _planned_rounds(snapshot, stage, leg.field):
            times = None
            if clock and not stage.settings.is_league:
                times = clock.next_round(minutes)
            rows.append([len(rows) + 1, times, stage_name(snapshot, stage), role, minutes or text("No limit")])
    columns = [strong(ROUND), time_column, Column(text("Stage"), "text"), NOTES, Column(text("Minutes"))]
    return Table(columns, rows, breaks=frozenset(breaks))


def _planned_rounds(snapshot: Snapshot, stage: ScoredStage, likely_field: int) -> list[_PlannedRound]:
    """Return the rounds that a stage has had, and then those that it is likely to have."""
    rounds = [_PlannedRound(round_role(snapshot, played), snapshot.minutes(played)) for played in stage.rounds]
    field_size = len(stage.members) if stage.rounds else likely_field
    if not stage.rounds:
        to_come = stage.settings.round_names(field_size)
    elif stage.settings.DECISIVE:
        to_come = stage.settings.round_names(field_size)[len(rounds) : stage.length]
    else:
        # A late entry can make a round robin longer than its size says.
        to_come = [(number, round_name(number)) for number in range(len(rounds) + 1, stage.length + 1)]
    for key, name in to_come:
        role: Words = ""
        if name != round_name(key):
            role = name
        rounds.append(_PlannedRound(role, stage.settings.minutes_in(key, field_size)))
    return rounds


def timetable_notes(snapshot: Snapshot) -> list[Words]:
    if not snapshot.event.start_time:
        return []
    return [text("The times are planned, with {n} minutes between rounds.", n=CHANGEOVER_MINUTES)]
