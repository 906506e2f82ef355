"""The frame that the app's dialogs share, and the dialogs that tell, ask and choose files."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMargins, QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from referee_app.language.i18n import Words, text
from referee_app.language.refusal import Refusal
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.widgets.basics import Button, Callout, Label
from referee_app.ui.kit.widgets.fields import point_at
from referee_app.ui.kit.widgets.layouts import Part, column, filled, row, tab_in_reading_order
from referee_app.ui.kit.widgets.room import Room, when_low

# A dialog stays this much smaller than the main window.
_CLEARANCE = QSize(32, 12)


def _main_window(widget: QWidget) -> QWidget:
    parent = widget.parentWidget()
    if parent is None:
        return widget
    return _main_window(parent)


class Dialog(QDialog):
    """A title, a body that the caller adds to, and buttons to confirm and cancel.

    Confirming calls `attempt`. If that is refused, the dialog stays open with the reason and all that was typed.
    It also stays open if `attempt` returns False.

    It has at least that `width` and `height`, and grows with its body, but never beyond the main window.
    """

    def __init__(
        self, parent: QWidget, title: Words, confirm: Words, *, cancel: bool = True, width: int = 500, height: int = 0
    ) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(tr(title))
        self._largest = _main_window(parent).size() - _CLEARANCE
        self.setMinimumSize(QSize(width, height).boundedTo(self._largest))
        self.attempt: Callable[[], object] = lambda: None
        self.fields: dict[str, QWidget] = {}
        self.problem = Callout()
        self.confirm = Button(confirm, self.accept, "primary")
        self.confirm.setDefault(True)
        self.buttons = row(None)
        if cancel:
            self.buttons.addWidget(Button(text("Cancel"), self.reject))
        self.buttons.addWidget(self.confirm)
        self._body = column(gap=12)
        heading = Label(title, "title", wrap=True)
        self._room = Room(self._body)
        self._room.verticalScrollBar().rangeChanged.connect(self._grow)
        self._frame = column(heading, (self._room, 1), self.problem, self.buttons, gap=14, margins=22)
        when_low(self._frame.setContentsMargins, QMargins(22, 22, 22, 22), QMargins(22, 14, 22, 14))
        when_low(self._frame.setSpacing, 14, 10)
        self.setLayout(self._frame)

    def add(self, *parts: Part) -> None:
        filled(self._body, parts, self._body.spacing(), 0)

    def accept(self) -> None:
        try:
            if self.attempt() is not False:
                super().accept()
        except Refusal as refusal:
            self.problem.tell(refusal.why, "bad")
            point_at(self.fields, refusal)

    def setVisible(self, visible: bool) -> None:
        if visible:
            self.ensurePolished()
            width = max(self.minimumWidth(), self._frame.minimumSize().width())
            self.resize(min(width, self._largest.width()), 0)
            self._grow()
        super().setVisible(visible)

    def _grow(self) -> None:
        """Become as tall as the body needs, moving up if that would reach below the screen."""
        margins = self._frame.contentsMargins()
        body_height = self._room.contents.heightForWidth(self.width() - margins.left() - margins.right())
        height = min(self._frame.totalHeightForWidth(self.width()) + body_height, self._largest.height())
        growth = height - self.height()
        if growth <= 0:
            return
        below_screen = self.frameGeometry().bottom() + growth - self.screen().availableGeometry().bottom()
        if self.isVisible() and below_screen > 0:
            self.move(self.x(), self.y() - below_screen)
        self.setMinimumHeight(height)

    def run(self) -> bool:
        """Show the dialog until it is closed, and return whether it was confirmed. It is deleted afterwards."""
        inputs = [widget for widget in tab_in_reading_order(self) if not isinstance(widget, Button)]
        if self.focusWidget() is None:
            if inputs:
                inputs[0].setFocus()
            else:
                self.confirm.setFocus()
        try:
            return self.exec() == QDialog.DialogCode.Accepted
        finally:
            self.deleteLater()


def tell(parent: QWidget, title: Words, message: Words) -> None:
    ask(parent, title, message, text("OK"), cancel=False)


def ask(parent: QWidget, title: Words, message: Words, confirm: Words, *, cancel: bool = True) -> bool:
    dialog = Dialog(parent, title, confirm, cancel=cancel, width=560)
    words = Label(message, wrap=True)
    words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    dialog.add(words)
    return dialog.run()


def show_where(parent: QWidget, path: Path) -> None:
    """Say where a file or a folder is, and offer to open that folder."""
    folder = path.absolute()
    if not folder.is_dir():
        folder = folder.parent
    if ask(parent, text("Where it is kept"), str(path.absolute()), text("Open the folder")):
        QDesktopServices.openUrl(QUrl.fromLocalFile(folder))


def choose_path(parent: QWidget, title: Words, start: Path, kinds: str = "", *, to_save: bool = False) -> Path | None:
    """Ask for a file of those `kinds`, or for a folder if none are given. Return None if the referee cancels."""
    dialog = QFileDialog(parent, tr(title), str(start), kinds)
    if to_save:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    elif kinds:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    else:
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    chosen = _chosen_in(dialog)
    if not chosen:
        return None
    return chosen[0]


def choose_files(parent: QWidget, title: Words, start: Path, kinds: str) -> list[Path]:
    dialog = QFileDialog(parent, tr(title), str(start), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return _chosen_in(dialog)


def _chosen_in(dialog: QFileDialog) -> list[Path]:
    # Qt's Chinese catalogue lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr(text("Look in:")))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr(text("Files of type:")))
    try:
        if not dialog.exec():
            return []
        return [Path(name) for name in dialog.selectedFiles()]
    finally:
        dialog.deleteLater()
