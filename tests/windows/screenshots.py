"""Pictures of every page as Windows draws it, in both languages. packaging/windows/screenshots runs this."""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from referee_app.paths import SAMPLES
from referee_app.ui.features.help import HelpWindow
from referee_app.ui.shell.application import prepare
from referee_app.ui.shell.exports import preview
from referee_app.ui.shell.window import MainWindow

TASK_BAR = 48


def tour(language, folder):
    window = MainWindow(language)
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.show()
    seen = []
    room = window.screen().geometry().adjusted(0, 0, 0, -TASK_BAR)
    window.setGeometry(room.adjusted(0, window.windowHandle().frameMargins().top(), 0, 0))

    def save(name):
        QTest.qWait(500)
        seen.append(name)
        assert window.screen().grabWindow(0).save(str(folder / f"{language}-{len(seen):02}-{name}.png"))

    save("start")
    for show in (window.new_event, window.new_match, window.show_rulings):
        show(), save(show.__name__)
    for sample, pages in (
        ("teams-round-robin", ["teams"]),
        ("swiss-top-eight", ["bracket"]),
        ("groups-then-knockout", ["finish"]),
        ("two-deck-mid-round", []),
    ):
        window.open_path(SAMPLES / f"{sample}.json")
        for page in pages or [page for page in window.event_screen.sidebar.links if page not in seen]:
            window.open_event.go(page), save(page)

    def save_dialog():
        if dialog := QApplication.activeModalWidget():
            save("print"), dialog.close()

    timer = QTimer(interval=3000, timeout=save_dialog)
    timer.start()
    preview(window.open_event, window)
    timer.stop()
    for page in ("guide", "licences"):
        window.show_help(page), save(page)
    window.findChild(HelpWindow).close()
    window.close()


if __name__ == "__main__":
    prepare(application := QApplication([]))
    (pictures := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    for each in ("zh", "en"):
        os.environ["REFEREE_HOME"] = tempfile.mkdtemp()
        tour(each, pictures)
