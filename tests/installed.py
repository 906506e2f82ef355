"""Tries an installed copy from outside the checkout, in Chinese. Run it with that copy's Python."""

import os
import sys
import tempfile
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"


def try_it(folder):
    os.environ["REFEREE_HOME"] = str(folder)
    from PySide6.QtGui import QFontMetrics
    from PySide6.QtWidgets import QApplication, QLabel

    import referee_app
    from referee_app.cli import main
    from referee_app.paths import SAMPLES
    from referee_app.ui.features.help import HelpWindow
    from referee_app.ui.features.start.start_screen import SAMPLE_EVENTS
    from referee_app.ui.shell.application import prepare
    from referee_app.ui.shell.window import MainWindow

    assert Path(referee_app.__file__).is_relative_to(sys.prefix), "this is the checkout, not an installed copy"
    prepare(application := QApplication([]))
    window = MainWindow("zh")
    assert "拖拉机裁判台" in [label.text() for label in window.findChildren(QLabel)]
    assert QFontMetrics(application.font()).inFont("裁") and not application.windowIcon().isNull()
    for name in SAMPLE_EVENTS:
        window.open_path(SAMPLES / f"{name}.json")
        for page in window.event_screen.sidebar.links:
            window.open_event.go(page)
            assert not window.grab().isNull()
    window.show_sample_season()
    assert len(window.season_screen.desk.table.events) == 6
    window.show_start()
    window.show_help()
    assert "裁判手册" in window.findChild(HelpWindow).reader.toPlainText()
    window.close()
    for ending in ("xlsx", "pdf", "png", "html"):
        assert main(["export", str(SAMPLES / "three-deck-swiss.json"), str(folder / f"out.{ending}")]) == 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        try_it(Path(scratch))
