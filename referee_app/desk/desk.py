"""The one write path: a change is on disk before anyone sees it."""

import time
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from referee_app.desk.bracket import with_winners_moved_on
from referee_app.desk.change import Change
from referee_app.desk.opening import is_stored, stored_copy
from referee_app.desk.rounds import with_fresh_draft
from referee_app.event.model import Correction, Wording
from referee_app.event.snapshot import Snapshot
from referee_app.i18n import Words, text
from referee_app.progress import Cancelled, Tick
from referee_app.refusal import Refusal
from referee_app.scoring.checks import check_reason
from referee_app.storage.backups import Occasion, prepared_path
from referee_app.storage.database import Unreachable
from referee_app.storage.journal import Action
from referee_app.storage.store import Overtaken, Store, create_file

T = TypeVar("T")
ROUTINE_BACKUP_SECONDS = 300


class Desk:
    """An open event. `on_change` is called after each new snapshot.

    `backup_trouble` says why the last action's backup failed. That does not stop the action: the event must go on.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.on_change: Callable[[], object] = lambda: None
        self.backup_trouble: Words | None = None
        self._backed_up_at = time.monotonic()
        self._changed_since_backup = False
        self._in_turn: dict[bool, Action | None] = {}
        self._previewed: tuple[Change, Snapshot] | None = None
        self._store = Store(path)
        try:
            self.snapshot = Snapshot(self._store.load())
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        if self._changed_since_backup:
            self._back_up("routine")
        self._store.close()

    def preview(self, change: Change) -> Snapshot:
        """The event as it would be. The latest is kept, so that carrying it out does not score it again."""
        if self._previewed is None or self._previewed[0] is not change:
            after = Snapshot(change.event, self.snapshot)
            if change.backup != "restore":
                after = with_fresh_draft(self.snapshot, with_winners_moved_on(after))
            self._previewed = change, after
        return self._previewed[1]

    def do(self, change: Change, reason: str = "") -> bool:
        """Carry out a change made from the current snapshot. False if it changes nothing."""
        before = self.snapshot.event
        if change.event == before:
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
        self.backup_trouble = None
        if occasion := change.backup or ("correction" if reason else None):
            self._back_up(occasion)
        elif time.monotonic() - self._backed_up_at > ROUTINE_BACKUP_SECONDS:
            self._back_up("routine")
        action = Action(at, summary, change.round, change.table, was, now, reason)
        self._write(lambda: self._store.write(before, after.event, action))
        self._show(after, done=action)
        return True

    def undo(self) -> Action:
        return self._replay(undo=True)

    def redo(self) -> Action:
        return self._replay(undo=False)

    def _replay(self, *, undo: bool) -> Action:
        replayed = self._write(lambda: self._store.replay(undo=undo))
        if replayed is None:
            raise Refusal(text("There is nothing to undo.") if undo else text("There is nothing to redo."))
        self._show(Snapshot(replayed[1], self.snapshot))
        return replayed[0]

    def peek(self, *, undo: bool) -> Action | None:
        """The action that would be undone, or redone."""
        if undo not in self._in_turn:
            self._in_turn[undo] = self._store.peek(undo=undo)
        return self._in_turn[undo]

    def history(self) -> list[tuple[Action, bool]]:
        return self._store.history()

    def refresh(self) -> bool:
        """Take up what another program has written, if anything."""
        if not self._store.changed_elsewhere():
            return False
        self._in_turn = {}
        if (event := self._store.load()) == self.snapshot.event:
            return False
        self._show(Snapshot(event, self.snapshot))
        return True

    def save_copy(self, target: Path) -> None:
        """If the event's own file cannot be read, the copy is made from memory, without the undo history."""
        try:
            self._store.check_sound()
        except Unreachable:
            create_file(target, self.snapshot.event)
        else:
            self._store.copy_to(target)

    def _write(self, write: Callable[[], T]) -> T:
        try:
            done = write()
        except Overtaken:
            # The file may only have been reopened.
            if self.refresh():
                raise
            done = write()
        except Unreachable:
            if self._changed_since_backup:
                self._back_up("routine")
            raise
        self._changed_since_backup = True
        return done

    def _back_up(self, occasion: Occasion) -> None:
        self._backed_up_at, self._changed_since_backup = time.monotonic(), False
        try:
            try:
                self._store.back_up(occasion)
            except Unreachable:
                # The file is damaged or gone, so memory may hold the only good copy.
                create_file(prepared_path(self.path, occasion), self.snapshot.event)
        except Refusal as refusal:
            self.backup_trouble = text("No backup could be made. {why}", why=refusal.why)

    def _show(self, snapshot: Snapshot, done: Action | None = None) -> None:
        self.snapshot, self._in_turn = snapshot, {True: done, False: None} if done else {}
        self._previewed = None
        self.on_change()


def open_desk(path: Path, tick: Tick) -> Desk:
    """An event's JSON opens as a copy, since only an event file can be written to."""
    desk = Desk(path if is_stored(path) else stored_copy(path))
    try:
        desk.snapshot.score_all(tick)
    except Cancelled:
        desk.close()
        if desk.path != path:
            desk.path.unlink()
        raise
    return desk
