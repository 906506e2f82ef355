"""The clock's controls: the header's button with its menu, and the steps that they share with the Projector page."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from referee_app.desk.running.hall import add_time, clear_clock, pause_clock, resume_clock, start_clock, usual_warning
from referee_app.language.i18n import Words, counted, joined, text
from referee_app.play.clock import MOST_MINUTES, ClockReading
from referee_app.ui.features.hall.timekeeper import TIME_IS_UP, now, timekeeper_of
from referee_app.ui.kit.laptop.preferences import Preferences
from referee_app.ui.kit.look.language import caption, tr
from referee_app.ui.kit.look.painting import text_width
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, labelled, menu_button, menu_item, shortcut
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.fields import Stepper
from referee_app.ui.kit.widgets.layouts import row
from referee_app.ui.kit.widgets.roles import restyle

_USUAL_MINUTES = 50
# The button has room for this much time beside its icon and arrow, so that it stays put as the clock starts and runs.
_WIDEST_TIME = "000:00"
_AROUND_THE_TIME = 76
EXTRA_MINUTES = (1, 5, -1)
NOT_STARTED = text("The clock has not been started.")


class ClockStep(NamedTuple):
    """What the clock's main button does now. `blocked` says why it cannot be pressed."""

    title: Words
    take: Callable[[], object]
    blocked: Words | None = None


def clock_step(opened: OpenEvent, parent: QWidget) -> ClockStep:
    """Return whichever comes next: starting the clock, pausing it or going on."""
    reading = timekeeper_of(opened).reading
    if reading is None:
        return _starting_step(opened, parent)
    if reading.phase == "paused":
        return ClockStep(text("Go on"), partial(opened.attempt, lambda snapshot: resume_clock(snapshot, now())))
    pause = partial(opened.attempt, lambda snapshot: pause_clock(snapshot, now()))
    if reading.phase == "over":
        return ClockStep(text("Pause"), pause, TIME_IS_UP)
    return ClockStep(text("Pause"), pause)


def _starting_step(opened: OpenEvent, parent: QWidget) -> ClockStep:
    played = opened.snapshot.current
    if opened.snapshot.league:
        return ClockStep(text("Start the clock"), lambda: None, text("A league has no clock."))
    if played is None or not played.missing:
        return ClockStep(text("Start the clock"), lambda: None, text("No round is in play. Publish one first."))
    minutes = opened.snapshot.minutes(played)
    if not minutes:
        return ClockStep(text("Start the clock…"), partial(ask_for_time, opened, parent))
    start = partial(opened.attempt, lambda snapshot: start_clock(snapshot, now(), minutes))
    return ClockStep(counted("Start: {n} minute", "Start: {n} minutes", minutes), start)


def give_time(opened: OpenEvent, minutes: int) -> None:
    opened.attempt(lambda snapshot: add_time(snapshot, now(), minutes))


def time_words(minutes: int) -> Words:
    return text("{minutes} min", minutes=f"{minutes:+}".replace("-", "−"))


def reading_words(reading: ClockReading) -> Words:
    if reading.phase == "paused":
        return joined([reading.digits, text("paused")], " ")
    if reading.phase == "over":
        return joined([reading.digits, text("time is up")], " ")
    return reading.digits


def _minutes_to_offer(opened: OpenEvent) -> int:
    """Return the minutes that are left, or else those planned for the round, or else the usual."""
    reading = timekeeper_of(opened).reading
    if reading and reading.seconds > 0:
        return reading.minutes
    played = opened.snapshot.current
    if played is None:
        return _USUAL_MINUTES
    return opened.snapshot.minutes(played) or _USUAL_MINUTES


def ask_for_time(opened: OpenEvent, parent: QWidget) -> None:
    from referee_app.ui.features.hall import chime

    preferences = Preferences()
    dialog = Dialog(parent, text("Set the clock"), text("Start"))
    minutes = Stepper(1, MOST_MINUTES)
    minutes.put(_minutes_to_offer(opened))
    warning = Stepper(1, MOST_MINUTES, text("No warning"))
    warning.put(usual_warning(opened.snapshot) or None)
    sound = QCheckBox(caption(text("Sound at the warning and at the end")))
    sound.setChecked(preferences.get("clock_sound") != "off")
    sound.toggled.connect(lambda on: preferences.set("clock_sound", "on" if on else "off"))
    dialog.add(
        row(labelled(text("Minutes from now"), minutes), labelled(text("Minutes of warning"), warning), gap=12),
        row(sound, None, Button(text("Try the sound"), partial(chime.play, chime.TIME_UP), "quiet")),
    )
    dialog.attempt = lambda: opened.do(start_clock(opened.snapshot, now(), minutes.get() or 1, warning.get() or 0))
    dialog.run()


class ClockButton(QWidget):
    def __init__(self, opened: OpenEvent) -> None:
        super().__init__()
        self._opened = opened
        self._keeper = timekeeper_of(opened)
        self.button = menu_button("", self._fill, "quiet", "clock")
        self.setMinimumWidth(round(text_width(_WIDEST_TIME, bold=True)) + _AROUND_THE_TIME)
        self.setLayout(row(self.button))
        self._keeper.ticked.connect(self.refresh)
        shortcut(self, ["Ctrl+T"], self._take_step)

    def refresh(self) -> None:
        played = self._opened.snapshot.current
        self.setVisible(bool(played and played.missing) and not self._opened.snapshot.league)
        reading = self._keeper.reading
        if reading is None:
            self.button.say(text("Clock"))
        elif reading.phase == "over":
            self.button.say(reading.digits)
        else:
            self.button.say(reading_words(reading))
        self.button.setAccessibleName(tr(text("Clock")))
        restyle(self.button, "phase", reading.phase if reading else "")

    def _take_step(self) -> None:
        step = clock_step(self._opened, self)
        if step.blocked:
            self._opened.notify(step.blocked, "bad")
        else:
            step.take()

    def _fill(self, menu: QMenu) -> None:
        step = clock_step(self._opened, self)
        unstarted = None if self._keeper.reading else NOT_STARTED
        menu_item(menu, joined([step.title, "Ctrl+T"], "\t"), step.take, step.blocked)
        for minutes in EXTRA_MINUTES:
            menu_item(menu, time_words(minutes), partial(give_time, self._opened, minutes), unstarted)
        menu.addSeparator()
        menu_item(menu, text("Set the time, warning and sound…"), partial(ask_for_time, self._opened, self))
        menu_item(menu, text("Clear the clock"), partial(self._opened.attempt, clear_clock), unstarted)
