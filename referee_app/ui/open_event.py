"""The open event as the pages see it: one snapshot, one way to act, one "changed" signal."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from referee_app.desk.change import Change
from referee_app.desk.desk import Desk
from referee_app.event.snapshot import Snapshot
from referee_app.i18n import Words, joined, text
from referee_app.refusal import Refusal
from referee_app.ui.correction import confirm_correction
from referee_app.ui.widgets.basics import Tone


@dataclass
class Bookmark:
    """Where the referee is. It outlives the screen, which is built again for another language."""

    page: str = ""
    round: int | None = None
    table: int | None = None
    by_deal: bool = False


class OpenEvent(QObject):
    changed = Signal()
    noticed = Signal(object, str)
    travelled = Signal()

    def __init__(self, path: Path, window: QWidget) -> None:
        self.desk = Desk(path)
        super().__init__(window)
        self._window = window
        self.desk.on_change = self.changed.emit
        self.bookmark = Bookmark(by_deal=self.snapshot.event.single_match)
        self.export_folder = path.absolute().parent

    @property
    def snapshot(self) -> Snapshot:
        return self.desk.snapshot

    def close(self) -> None:
        self.desk.close()
        self.deleteLater()

    def notify(self, words: Words, tone: Tone = "good") -> None:
        self.noticed.emit(words, tone)

    def go(self, page: str, round_number: int | None = None, table: int | None = None) -> None:
        self.bookmark.page = page
        if round_number is not None:
            self.bookmark.round, self.bookmark.table = round_number, table
        self.travelled.emit()

    def do(self, change: Change) -> bool:
        """Store a change, asking for a reason if it is a correction. False if the referee backs out."""
        before = self.snapshot
        if change.event == before.event:
            return True
        if not change.corrects:
            self.desk.do(change)
        elif not confirm_correction(self._window, self.desk, change):
            return False
        redrawn = before.draft and self.snapshot.draft and before.draft.stored != self.snapshot.draft.stored
        draft = text("the draft was paired again") if redrawn and change.round != len(before.rounds) else None
        replaced = text("was {value}", value=change.was) if change.table and change.was and change.now else None
        self.notify(joined([change.summary, replaced, draft]))
        return True

    def attempt(self, action: Callable[[Snapshot], Change]) -> bool:
        """For buttons: a refusal goes to the notice line, there being no field to show it beside."""
        try:
            return self.do(action(self.snapshot))
        except Refusal as refusal:
            self.notify(refusal.why, "bad")
            return False

    def replay(self, *, undo: bool) -> None:
        try:
            action = self.desk.undo() if undo else self.desk.redo()
        except Refusal as refusal:
            self.notify(refusal.why, "bad")
            return
        if action.table is not None:
            self.go("rounds", action.round, action.table)
        self.notify(
            text("Undone: {action}", action=action.summary)
            if undo
            else text("Redone: {action}", action=action.summary),
            "warn",
        )

    def catch_up(self) -> None:
        try:
            if self.desk.refresh():
                self.notify(text("Another program changed this event. You now see its changes."), "warn")
        except Refusal as refusal:
            self.notify(refusal.why, "bad")
