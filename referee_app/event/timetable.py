"""When each round, break and ceremony is to begin. The window and every printout take their times from here."""

from collections.abc import Iterator
from datetime import time
from typing import NamedTuple

from referee_app.event.checks.arrangements import BREAK_NAMES
from referee_app.event.describe import round_role, stage_name
from referee_app.event.snapshot import Snapshot
from referee_app.formats.forecast import CHANGEOVER_MINUTES, UNTIMED_MINUTES, forecast
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, text
from referee_app.play.where import round_name

_DAY_MINUTES = 24 * 60


class PlannedRound(NamedTuple):
    """`role` is a name such as "Final", if the round has one. `minutes` is its time limit, if it has one."""

    stage: ScoredStage
    role: Words
    minutes: int | None


class Slot(NamedTuple):
    """One line of the timetable. `day` counts from 0, and `begins` is in minutes after that day's midnight.

    `begins` is None where no starting time was set, and in a league. A break or a ceremony has no `round`.
    """

    day: int
    begins: int | None
    minutes: int | None
    what: Words
    round: int | None = None
    stage: Words = ""
    role: Words = ""

    @property
    def times(self) -> str:
        if self.begins is None:
            return ""
        if self.minutes is None:
            return clock_text(self.begins)
        return f"{clock_text(self.begins)}–{clock_text(self.begins + self.minutes)}"


def clock_text(minutes: int) -> str:
    hour, minute = divmod(minutes % _DAY_MINUTES, 60)
    return f"{hour:02}:{minute:02}"


class _Clock:
    """This runs through the event. While it has not been given a time, it only counts the days."""

    def __init__(self, start: time | None) -> None:
        self.day = 0
        self.now: int | None = None
        if start is not None:
            self.begin_day(0, start)

    def begin_day(self, days_later: int, start: time) -> None:
        self.day += days_later
        self.now = 60 * start.hour + start.minute

    def wait(self, minutes: int) -> None:
        if self.now is not None:
            days_gone_by, self.now = divmod(self.now + minutes, _DAY_MINUTES)
            self.day += days_gone_by


def slots_of(snapshot: Snapshot) -> list[Slot]:
    """Return the rounds in their order, with the opening, the breaks and the prize-giving among them."""
    timetable = snapshot.event.timetable
    breaks = {each.after_round: each for each in timetable.breaks}
    new_days = {day.after_round: day for day in timetable.days}
    clock = _Clock(snapshot.event.start_time)
    rounds = planned_rounds(snapshot)
    opening = timetable.opening
    slots = []
    for number, (stage, role, minutes) in enumerate(rounds, 1):
        slot = Slot(clock.day, None, minutes, round_name(number), number, stage_name(snapshot, stage), role)
        if stage.settings.is_league:
            slots.append(slot)
            continue
        if opening:
            slots.append(_opening(clock, opening))
            opening = None
        slots.append(slot._replace(begins=clock.now))
        clock.wait(minutes or UNTIMED_MINUTES)
        if number in breaks:
            pause = breaks[number]
            slots.append(Slot(clock.day, clock.now, pause.minutes, BREAK_NAMES[pause.kind]))
            clock.wait(pause.minutes)
        elif number in new_days:
            clock.begin_day(new_days[number].days_later, new_days[number].start)
        else:
            clock.wait(CHANGEOVER_MINUTES)
    if timetable.prize_giving:
        slots.append(Slot(clock.day, clock.now, timetable.prize_giving, text("Prize-giving")))
    return slots


def _opening(clock: _Clock, minutes: int) -> Slot:
    """The starting time is that of the first round, so the opening ends then."""
    begins = None
    if clock.now is not None:
        begins = (clock.now - minutes) % _DAY_MINUTES
    return Slot(clock.day, begins, minutes, text("Opening ceremony"))


def finish_text(snapshot: Snapshot) -> Words:
    """Say when the last thing on the timetable ends, or nothing if no starting time was set."""
    slots = slots_of(snapshot)
    if not slots or slots[-1].begins is None:
        return ""
    last = slots[-1]
    ends = clock_text(slots[-1].begins + (last.minutes or UNTIMED_MINUTES))
    if last.day:
        return text("ends about {time} on day {n}", time=ends, n=last.day + 1)
    return text("ends about {time}", time=ends)


def planned_rounds(snapshot: Snapshot) -> list[PlannedRound]:
    """Return the rounds that the event has had, and then those that it is likely to have."""
    rounds: list[PlannedRound] = []
    legs = forecast(snapshot.event.stages, snapshot.likely_field, snapshot.game)
    for stage, leg in zip(snapshot.stages, legs, strict=True):
        if stage.rounds or not stage.cut_short:
            rounds += _rounds_of_stage(snapshot, stage, leg.field)
    return rounds


def _rounds_of_stage(snapshot: Snapshot, stage: ScoredStage, likely_field: int) -> Iterator[PlannedRound]:
    for played in stage.rounds:
        yield PlannedRound(stage, round_role(snapshot, played), snapshot.minutes(played))
    had = len(stage.rounds)
    field_size = len(stage.members) if stage.rounds else likely_field
    if not stage.rounds:
        to_come = stage.settings.round_names(field_size)
    elif stage.settings.DECISIVE:
        to_come = stage.settings.round_names(field_size)[had : stage.length]
    else:
        # A late entry can make a round robin longer than its size says.
        to_come = [(number, round_name(number)) for number in range(had + 1, stage.length + 1)]
    for key, name in to_come:
        role: Words = ""
        if name != round_name(key):
            role = name
        yield PlannedRound(stage, role, stage.settings.minutes_in(key, field_size))
