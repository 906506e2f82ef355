"""Imports what an event needs while the referee is still choosing one, so that opening it does not have to."""

import gc
from collections.abc import Iterator
from importlib import import_module
from threading import Thread

import shiboken6
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QScrollArea

from referee_app.system.progress import without_collector
from referee_app.ui.shell.window import MainWindow

_PAUSE_MILLISECONDS = 100
# These are slow to load, one for SQLAlchemy and the other for its patterns. They use no Qt, so a thread can do it.
_WITHOUT_QT = ("referee_app.desk.desk", "referee_app.rosters.review")
# These load one at a time, with the window answering in between.
_WIDGETS = (
    "referee_app.ui.features.start.new_event_form",
    "referee_app.ui.shell.event_screen",
    "referee_app.ui.features.rounds.page",
    "referee_app.ui.games.tractor",
    "referee_app.ui.features.pairs.page",
    "referee_app.ui.features.rules.page",
)
MODULES = (*_WITHOUT_QT, *_WIDGETS)


def preload(window: MainWindow) -> None:
    """Begin to import the modules. This returns at once, and the work stops if an event is opened."""
    steps = _steps(window)
    timer = QTimer(window, interval=_PAUSE_MILLISECONDS)

    def take_step() -> None:
        try:
            next(steps)
        except StopIteration:
            timer.stop()

    timer.timeout.connect(take_step)
    timer.start()


def _steps(window: MainWindow) -> Iterator[None]:
    """Import the modules, and yield wherever the window is to have a turn."""
    for module in MODULES:
        # Once an event is open, a pause would fall among its entries.
        if window.open_event is not None:
            return
        # The collector would run on whichever thread allocates, and destroy Qt's objects there.
        with without_collector():
            if module in _WITHOUT_QT:
                yield from _import_on_a_thread(module)
            else:
                import_module(module)
            if window.open_event is None:
                # Modules stay, so the collector need never look through them.
                gc.freeze()
        yield
    # PySide wraps most of Qt's widget classes the first time that it hands back a widget which Qt has made.
    area = QScrollArea()
    area.viewport()
    shiboken6.delete(area)


def _import_on_a_thread(module: str) -> Iterator[None]:
    thread = Thread(target=import_module, args=[module])
    thread.start()
    while thread.is_alive():
        yield
