"""What the benchmark times, each in a new process. Imports are part of the time, so they are local."""

import os
import sys


def finish(result=None):
    import json

    print(json.dumps(result), flush=True)
    os._exit(0)


def timed(work):
    import time

    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def alternately(*works, runs=3):
    """The median of each, after a run that is not counted."""
    import statistics

    times = [[timed(work) for work in works] for _ in range(runs + 1)][1:]
    return [statistics.median(each) for each in zip(*times, strict=True)]


def finish_after_painting(widget_class):
    from PySide6.QtCore import QTimer

    widget_class.paintEvent = lambda *_: QTimer.singleShot(0, finish)


def empty(orm=None):
    from PySide6.QtWidgets import QApplication, QMainWindow

    if orm:
        import sqlalchemy.orm  # noqa: F401

    class Empty(QMainWindow):
        pass

    finish_after_painting(Empty)
    application, window = QApplication([]), Empty()
    window.resize(1366, 728)
    window.show()
    application.exec()


def app(path=None):
    from referee_app.cli import main

    if path:
        from referee_app.ui.event_screen import EventScreen as Screen
    else:
        from referee_app.ui.start.start_screen import StartScreen as Screen
    finish_after_painting(Screen)
    main(["--lang", "zh", *filter(None, [path])])


def entry(path):
    import sqlite3
    import statistics
    from pathlib import Path

    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from referee_app.ui.application import prepare
    from referee_app.ui.window import MainWindow

    prepare(application := QApplication([]))
    window = MainWindow("zh")
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1366, 728)
    window.show()
    window.open_path(Path(path))
    QTest.qWait(200)
    bare = sqlite3.connect(f"{path}.bare", isolation_level=None)
    bare.executescript("PRAGMA synchronous=EXTRA; PRAGMA fullfsync=ON; CREATE TABLE deals (points)")

    def press(keys):
        for key in keys:
            QTest.keyClick(window.focusWidget(), Qt.Key.Key_Return if key == "\n" else key)
        # The first pass lays out; the second paints what that moved.
        application.processEvents()
        application.processEvents()

    entries, commits = [], []
    press("/")
    for table in range(1, 11):
        press(f"{table}\n")
        for _ in range(6):
            press("85")
            entries.append(timed(lambda: press("\n")))
            commits.append(timed(lambda: bare.execute("INSERT INTO deals VALUES (85)")))
        press("\n")
    assert sum(len(match.deals) for match in window.open_event.snapshot.current.stored.matches) == len(entries)
    finish([statistics.median(entries), statistics.median(commits)])


def pdf(path):
    from pathlib import Path

    from PySide6.QtGui import QFont, QGuiApplication, QPdfWriter, QTextDocument

    from referee_app.desk.opening import read_event
    from referee_app.event.snapshot import Snapshot
    from referee_app.reports.standings import standings_report
    from referee_app.ui import fonts
    from referee_app.ui.paper.marks import ems_of
    from referee_app.ui.paper.output import write_pdf

    _application, event = QGuiApplication([]), read_event(Path(path))
    (table,) = standings_report(Snapshot(event)).tables
    rows = (
        "".join(f"<td>{column.show(cell, 'zh')}</td>" for column, cell in zip(table.columns, row, strict=True))
        for row in table.rows
    )
    html = f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>"

    def ours():
        ems_of.cache_clear()
        write_pdf([standings_report(Snapshot(event))], "zh", Path(f"{path}.pdf"))

    def bare():
        document = QTextDocument()
        document.setDefaultFont(QFont(fonts.paper_family(), 8))
        document.setHtml(html)
        document.print_(QPdfWriter(f"{path}.bare.pdf"))

    finish(alternately(ours, bare))


def roster(path, into):
    import io
    import re
    from contextlib import redirect_stderr, redirect_stdout
    from pathlib import Path

    from referee_app.cli import main

    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        status = main(["roster", path, "--into", into])
    # Unlike getrusage, this peak does not inherit the parent's.
    memory = Path("/proc/self/status")
    peak = re.search(r"VmHWM:\s*(\d+)", memory.read_text()) if memory.exists() else None
    finish([status, peak and int(peak[1]) >> 10])


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
