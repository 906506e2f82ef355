"""What the whole hall sees: the current round's clock, and the announcement."""

from datetime import datetime, timedelta

from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.event.checks.details import check_announcement
from referee_app.event.model import with_round
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, counted, text
from referee_app.language.refusal import Refusal
from referee_app.play.clock import MOST_MINUTES, WARNING_MINUTES, Clock, check_clock
from referee_app.play.scored import ScoredRound
from referee_app.play.where import round_name
from referee_app.values.limits import check_range


def usual_warning(snapshot: Snapshot) -> int:
    """Return how many minutes before the end the latest clock gave its warning."""
    clocks = (played.stored.clock for played in reversed(snapshot.published))
    return next((clock.warning for clock in clocks if clock), WARNING_MINUTES)


def start_clock(snapshot: Snapshot, now: datetime, minutes: int, warning: int | None = None) -> Change:
    check_range(minutes, 1, MOST_MINUTES, text("Minutes"), "minutes")
    if warning is None:
        warning = usual_warning(snapshot)
    clock = Clock(now + timedelta(minutes=minutes), None, warning)
    return _set_clock(snapshot, clock, counted("clock started at {n} minute", "clock started at {n} minutes", minutes))


def pause_clock(snapshot: Snapshot, now: datetime) -> Change:
    clock = _clock(snapshot)
    paused = replace(clock, paused_at=clock.paused_at or now)
    return _set_clock(snapshot, paused, text("clock paused at {time}", time=clock.read(now).digits))


def resume_clock(snapshot: Snapshot, now: datetime) -> Change:
    clock = _clock(snapshot)
    pause = now - (clock.paused_at or now)
    running = replace(clock, ends=clock.ends + pause, paused_at=None)
    return _set_clock(snapshot, running, text("clock running again from {time}", time=clock.read(now).digits))


def add_time(snapshot: Snapshot, now: datetime, minutes: int) -> Change:
    """Add minutes to the clock, or take some off. Once time is up, they count from now."""
    clock = _clock(snapshot)
    now = clock.paused_at or now
    if minutes < 0 and clock.read(now).seconds <= -60 * minutes:
        raise Refusal(text("Less time than that is left."))
    moved = replace(clock, ends=max(clock.ends, now) + timedelta(minutes=minutes))
    what = text("clock {minutes} min, to {time}", minutes=f"{minutes:+}", time=moved.read(now).digits)
    return _set_clock(snapshot, moved, what)


def clear_clock(snapshot: Snapshot) -> Change:
    return _set_clock(snapshot, None, text("clock cleared"))


def _timed_round(snapshot: Snapshot) -> ScoredRound:
    if snapshot.current is None:
        raise Refusal(text("No round has been published yet."))
    return snapshot.current


def _clock(snapshot: Snapshot) -> Clock:
    clock = _timed_round(snapshot).stored.clock
    if clock is None:
        raise Refusal(text("The clock has not been started."))
    return clock


def _set_clock(snapshot: Snapshot, clock: Clock | None, what: Words) -> Change:
    played = _timed_round(snapshot)
    if clock and snapshot.league:
        raise Refusal(text("A league has no clock."))
    if clock:
        check_clock(clock)
    if snapshot.event.is_tournament:
        what = text("{place}: {why}", place=round_name(played.number), why=what)
    event = with_round(snapshot.event, played, replace(played.stored, clock=clock))
    return Change(snapshot, event, what, played.number)


def announce(snapshot: Snapshot, words: str) -> Change:
    words = words.strip()
    check_announcement(words)
    if words:
        summary = text("Announcement put up")
    else:
        summary = text("Announcement taken down")
    event = replace(snapshot.event, announcement=words)
    return Change(snapshot, event, summary, was=snapshot.event.announcement, now=words)
