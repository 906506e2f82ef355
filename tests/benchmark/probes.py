"""What the benchmark times, each in a new process. Imports are part of the time, so they are local."""

import os
import sys
from importlib.machinery import PathFinder

ROWS_A_PAGE = 50


def finish(result=None):
    import json

    print(json.dumps(result), flush=True)
    os._exit(0)


def timed(work, clock="perf_counter"):
    import time

    now = getattr(time, clock)
    began = now()
    work()
    return (now() - began) * 1000


def medians(runs):
    """Of our times, the baseline's, and the ratio within each run, which a machine's changes of pace disturb least."""
    import statistics

    return [statistics.median(each) for each in zip(*((ours, base, ours / base) for ours, base in runs), strict=True)]


def alternately(ours, base, runs=3, clock="perf_counter"):
    """After a run that is not counted."""
    return medians([(timed(ours, clock), timed(base, clock)) for _ in range(runs + 1)][1:])


def finish_after_painting(widget_class):
    from PySide6.QtCore import QTimer

    widget_class.paintEvent = lambda *_: QTimer.singleShot(0, finish)


def empty():
    from PySide6.QtWidgets import QApplication, QMainWindow

    class Empty(QMainWindow):
        pass

    finish_after_painting(Empty)
    application, window = QApplication([]), Empty()
    window.resize(1366, 728)
    window.show()
    application.exec()


def app(path=None):
    from referee_app.cli import main

    arguments = ["--lang", "zh"]
    if path and path.endswith(".season"):
        arguments.append(path)
        watcher = _WhenImported("referee_app.ui.features.season.screen", "SeasonScreen")
    elif path:
        arguments.append(path)
        watcher = _WhenImported("referee_app.ui.shell.event_screen", "EventScreen")
    else:
        watcher = _WhenImported("referee_app.ui.features.start.start_screen", "StartScreen")
    sys.meta_path.insert(0, watcher)
    main(arguments)


class _WhenImported:
    """Makes a screen end the probe at its first paint, once the app has imported it.

    Importing the screen ahead of the app would change the order of its imports, and so the time.
    """

    def __init__(self, module, screen):
        self._module = module
        self._screen = screen

    def find_spec(self, name, path, target=None):
        if name != self._module:
            return None
        spec = PathFinder.find_spec(name, path)
        load = spec.loader.exec_module

        def load_and_watch(module):
            load(module)
            finish_after_painting(getattr(module, self._screen))

        spec.loader.exec_module = load_and_watch
        return spec


def megabytes(kind="VmHWM"):
    """The peak so far, which unlike getrusage's does not inherit the parent's; VmRSS is the present. Linux only."""
    import re
    from pathlib import Path

    status = Path("/proc/self/status")
    return int(re.search(rf"{kind}:\s*(\d+)", status.read_text())[1]) / 1024 if status.exists() else 0


def window_on(path):
    """Return a window on the event, and a function that presses keys in it and lets it paint."""
    from pathlib import Path

    from PySide6.QtCore import QEvent, Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from referee_app.ui.shell.application import prepare
    from referee_app.ui.shell.window import MainWindow

    application = QApplication([])
    prepare(application)
    window = MainWindow("zh")
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1366, 728)
    window.show()
    window.open_path(Path(path))
    QTest.qWait(1000)

    def press(keys):
        for key in keys:
            QTest.keyClick(window.focusWidget(), Qt.Key.Key_Return if key == "\n" else key)
        # The first pass lays out; the second paints what that moved.
        application.processEvents()
        application.processEvents()
        application.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    return window, press


def _bare_database(path):
    import sqlite3

    bare = sqlite3.connect(f"{path}.bare", isolation_level=None)
    bare.executescript("PRAGMA synchronous=EXTRA; PRAGMA fullfsync=ON; CREATE TABLE IF NOT EXISTS deals (points)")
    return bare


def entry(path):
    """Time Enter on six deals at each of ten tables, in turn with a bare SQLite commit."""
    import statistics

    window, press = window_on(path)
    bare = _bare_database(path)
    entries = []
    commits = []
    if not window.open_event.bookmark.by_deal:
        press("/")
    for table in range(1, 11):
        press(f"{table}\n")
        for _ in range(6):
            press("85")
            entries.append(timed(lambda: press("\n")))
            commits.append(timed(lambda: bare.execute("INSERT INTO deals VALUES (85)")))
        press("\n")
    assert sum(len(match.entries) for match in window.open_event.snapshot.current.stored.matches) == len(entries)
    finish([statistics.median(entries), statistics.median(commits)])


def league_entry(path):
    """Time Enter on 60 results from all over a league, each of which ranks and paints its group's table anew."""
    import random
    import statistics

    window, press = window_on(path)
    bare = _bare_database(path)
    entries = []
    commits = []
    left = window.open_event.snapshot.open_matches()
    for scored in random.Random(1).sample(left, 60):
        first, second = scored.sides
        press(f"{first}\n{second}\n95")
        entries.append(timed(lambda: press("\n")))
        commits.append(timed(lambda: bare.execute("INSERT INTO deals VALUES (85)")))
    assert len(window.open_event.snapshot.open_matches()) == len(left) - len(entries)
    finish([statistics.median(entries), statistics.median(commits)])


def memory(path):
    """The peak after every page and 1,100 results, and the growth over the last 1,000 of them."""
    window, press = window_on(path)
    for page in ("pairs", "standings", "rulings", "wall", "history", "rules", "rounds"):
        window.open_event.go(page)
        press("")
    used = []
    for number in range(1100):
        press(f"{number % 31 + 1}\n{number % 7 + 2}9\n")
        used.append(megabytes("VmRSS"))
    assert len(window.open_event.desk.history()) >= 1100
    finish([megabytes(), used[-1] - used[99]])


def stall(path):
    from tests.benchmark.stalls import longest_stall

    finish(longest_stall(path))


def workbook(path):
    from pathlib import Path

    import openpyxl

    from referee_app.desk.files.opening import read_event
    from referee_app.event.snapshot import Snapshot
    from referee_app.reports.render.excel.workbook import write_workbook
    from referee_app.reports.selection import workbook_reports
    from referee_app.system.progress import without_collector

    # The baseline is openpyxl at its quickest: write-only, through lxml, and with rows of plain values.
    assert openpyxl.LXML
    event = read_event(Path(path))

    # The window pauses the collector both while it makes the reports and while it writes them.
    @without_collector()
    def ours():
        write_workbook(workbook_reports(Snapshot(event)), "zh", Path(f"{path}.xlsx"))

    ours()
    sheets = [list(sheet.values) for sheet in openpyxl.load_workbook(f"{path}.xlsx", read_only=True)]

    @without_collector()
    def bare():
        book = openpyxl.Workbook(write_only=True)
        for rows in sheets:
            sheet = book.create_sheet()
            for values in rows:
                sheet.append(values)
        book.save(f"{path}.bare.xlsx")

    # Processor time leaves out whatever else the machine is doing.
    finish(alternately(ours, bare, runs=5, clock="process_time"))


def workbook_memory(path):
    assert _command("export", path, f"{path}.xlsx") == 0
    finish(megabytes())


def pdf(path):
    from pathlib import Path

    from PySide6.QtGui import QFont, QGuiApplication, QPainter, QPdfWriter

    from referee_app.desk.files.opening import read_event
    from referee_app.event.snapshot import Snapshot
    from referee_app.reports.results.standings import standings_report
    from referee_app.ui.kit.look import fonts
    from referee_app.ui.kit.paper.marks import ems_of
    from referee_app.ui.kit.paper.output import write_pdf

    _application, event = QGuiApplication([]), read_event(Path(path))
    (table,) = standings_report(Snapshot(event)).tables
    rows = [[column.show(cell, "zh") for column, cell in zip(table.columns, row, strict=True)] for row in table.rows]

    font = QFont(fonts.paper_family(), 8)

    def ours():
        ems_of.cache_clear()
        write_pdf([standings_report(Snapshot(event))], "zh", Path(f"{path}.pdf"))

    def bare():
        writer = QPdfWriter(f"{path}.bare.pdf")
        width, height = writer.width() // len(table.columns), writer.height() // ROWS_A_PAGE
        with QPainter(writer) as painter:
            painter.setFont(font)
            for number, cells in enumerate(rows):
                if number and number % ROWS_A_PAGE == 0:
                    writer.newPage()
                for column, words in enumerate(cells):
                    painter.drawText(column * width, (number % ROWS_A_PAGE + 1) * height, words)

    finish(alternately(ours, bare))


def _command(*words):
    """Its exit status."""
    import io
    from contextlib import redirect_stderr, redirect_stdout

    from referee_app.cli import main

    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        return main(words)


def roster(path, into):
    finish([_command("roster", path, "--into", into), megabytes()])


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
