"""Starting Qt, and the last resort for unexpected errors."""

import gc
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from referee_app import __version__
from referee_app.language.i18n import Language, joined, text
from referee_app.language.refusal import Refusal
from referee_app.system import log
from referee_app.ui.kit.laptop.num_lock import ignore_num_lock
from referee_app.ui.kit.look import painting, theme
from referee_app.ui.kit.widgets.dialogs import tell
from referee_app.ui.shell.preloading import preload
from referee_app.ui.shell.window import MainWindow


def prepare(application: QApplication) -> None:
    """Give the application its name, style, font and icon."""
    application.setApplicationName("Tractor Referee")
    application.setApplicationVersion(__version__)
    application.setStyle("Fusion")
    painting.use_font_of_language()
    application.setWindowIcon(QIcon(theme.picture("app", size=64)))
    ignore_num_lock(application)


def run(path: Path | None, language: Language | None) -> int:
    """Show the window, at the event in `path` if one is given. Return the exit status once it has closed."""
    application = QApplication(["referee"])
    prepare(application)
    window = MainWindow(language, started=path is None)
    sys.excepthook = ErrorReporter(window)
    if path:
        window.begin_with(path)
    window.show()
    preload(window)
    if sys.platform == "darwin":
        application.installEventFilter(FileOpener(window))
    # The command paused the collector for the start. What has been loaded stays, so it need never be looked through.
    gc.freeze()
    gc.enable()
    return application.exec()


class FileOpener(QObject):
    """macOS hands over a file that is opened from the Finder as an event, not as an argument."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return False
        self._window.open_path(Path(event.file()))
        return True


class ErrorReporter:
    """Logs and shows an error that nothing else caught. The event stays open: what was stored is whole."""

    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._showing = False

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            QApplication.quit()
            return
        where_logged = None
        if not isinstance(error, Refusal):
            where_logged = log.record(error)
        if not self._showing:
            self._showing = True
            # The dialog must wait, since the error may have come from inside a paint.
            QTimer.singleShot(0, self._window, lambda: self._show(error, where_logged))

    def _show(self, error: BaseException, where_logged: object) -> None:
        try:
            if isinstance(error, Refusal):
                tell(self._window, text("That cannot be done"), error.why)
            else:
                safe = text("Everything shown as entered is saved, and you can carry on.")
                story = joined([safe, repr(error)[:300], where_logged], "\n\n")
                tell(self._window, text("Something went wrong"), story)
        finally:
            self._showing = False
