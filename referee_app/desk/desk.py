"""The one write path: a change is on disk before anyone sees it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.desk.rounds import with_fresh_draft
from referee_app.event.model import Correction, Wording
from referee_app.event.snapshot import Snapshot
from referee_app.i18n import text
from referee_app.refusal import Refusal
from referee_app.scoring.checks import check_reason
from referee_app.storage.journal import Action
from referee_app.storage.store import Overtaken, Store


class Desk:
    """An open event. `on_change` is called after each new snapshot."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.on_change: Callable[[], object] = lambda: None
        self._store = Store(path)
        try:
            self.snapshot = Snapshot(self._store.load())
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._store.close()

    def preview(self, change: Change) -> Snapshot:
        """The event as it would be."""
        return with_fresh_draft(self.snapshot, Snapshot(change.event, self.snapshot))

    def do(self, change: Change, reason: str = "") -> bool:
        """Carry out a change made from the current snapshot. False if it changes nothing."""
        if change.event == self.snapshot.event:
            return False
        reason = reason.strip()
        check_reason(reason)
        if change.corrects and not reason:
            raise Refusal(text("This is a correction, so it needs a reason."), "reason")
        after = self.preview(change)
        at = datetime.now().astimezone().isoformat(timespec="seconds")
        summary, was, now = (Wording.of(words or "") for words in (change.summary, change.was, change.now))
        if reason:
            corrections = (*after.event.corrections, Correction(at, summary, was, now, reason))
            after = Snapshot(replace(after.event, corrections=corrections), after)
        with self._catching_up():
            self._store.write(
                self.snapshot.event,
                after.event,
                Action(at, summary, change.round, change.table, was, now, reason),
            )
        self._show(after)
        return True

    def undo(self) -> Action:
        return self._replay(undo=True)

    def redo(self) -> Action:
        return self._replay(undo=False)

    def _replay(self, *, undo: bool) -> Action:
        with self._catching_up():
            replayed = self._store.replay(undo=undo)
        if replayed is None:
            raise Refusal(text("There is nothing to undo.") if undo else text("There is nothing to redo."))
        self._show(Snapshot(replayed[1], self.snapshot))
        return replayed[0]

    def peek(self, *, undo: bool) -> Action | None:
        """The action that would be undone, or redone."""
        return self._store.peek(undo=undo)

    def refresh(self) -> bool:
        """Take up what another program has written, if anything."""
        if changed := self._store.changed_elsewhere():
            self._show(Snapshot(self._store.load(), self.snapshot))
        return changed

    def save_copy(self, target: Path) -> None:
        self._store.copy_to(target)

    @contextmanager
    def _catching_up(self) -> Iterator[None]:
        try:
            yield
        except Overtaken:
            self.refresh()
            raise

    def _show(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.on_change()
