"""The desk is the only writer of an event. A change is on the disk before anyone sees it."""

from collections import deque
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.desk.files.backing_up import BackupKeeper
from referee_app.desk.files.opening import is_stored, stored_copy
from referee_app.desk.files.restoring import copy_of_backup
from referee_app.desk.running.aftermath import loses_seats_set_by_hand
from referee_app.desk.running.bracket import moves_nobody, with_winners_moved_on
from referee_app.desk.running.drafting import with_fresh_draft
from referee_app.desk.running.league_leavers import with_leavers_followed
from referee_app.event.checks.whole import check_correction, check_event
from referee_app.event.differences import merged
from referee_app.event.model import Correction, Event, Wording
from referee_app.event.snapshot import Snapshot
from referee_app.event.special_awards import following_names
from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal
from referee_app.storage.access import Access
from referee_app.storage.backups import Occasion
from referee_app.storage.database import FileTrouble
from referee_app.storage.journal import Action
from referee_app.storage.second_folder import is_backup
from referee_app.storage.store import ChangedElsewhere, Replaced, Store
from referee_app.system.files import discard
from referee_app.system.progress import Cancelled, Tick
from referee_app.values.limits import check_reason

T = TypeVar("T")
_MOST_OVERTAKEN = 2000


class Desk:
    """An open event. `on_change` is called after each new snapshot.

    `rival` is what the file holds, while that is another copy and the referee has not chosen between the two.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.on_change: Callable[[], object] = lambda: None
        self.rival: Snapshot | None = None
        # What `peek` has answered since the last change, by its argument `undo`.
        self._in_turn: dict[bool, Action | None] = {}
        self._previewed: tuple[Change, Snapshot] | None = None
        # These are the states that only phones have moved on from.
        self._overtaken: deque[Event] = deque(maxlen=_MOST_OVERTAKEN)
        self._store = Store(path)
        self.backups = BackupKeeper(self._store)
        try:
            self.snapshot = Snapshot(self._store.take_up(self._store.read()))
        except BaseException:
            self._store.close()
            raise
        # Going back to the state before the latest step then needs no scoring, even after a change of rules.
        self._previous = self.snapshot

    def close(self) -> None:
        """Back up what is in no backup yet, and close the file. `backups.trouble` then says what was left undone."""
        self.backups.catch_up(self.snapshot.event)
        self._store.close()
        self.backups.finish()

    def preview(self, change: Change) -> Snapshot:
        """Return the event as it would be. The latest is kept, so that carrying it out does not score it again."""
        if self._previewed is not None:
            previewed, after = self._previewed
            if previewed is change:
                return after
        event = self._brought_up_to_date(change)
        if change.backup != "restore":
            event = following_names(self.snapshot.event, event)
        check_event(event, sound=self.snapshot.event)
        after = Snapshot(event, self.snapshot)
        if change.backup != "restore":
            after = with_leavers_followed(self.snapshot, after)
        if change.backup != "restore" and not moves_nobody(after, change.round, change.table):
            after = with_fresh_draft(self.snapshot, with_winners_moved_on(after))
        if after.event is not event:
            check_event(after.event, sound=event)
        self._previewed = (change, after)
        return after

    def _brought_up_to_date(self, change: Change) -> Event:
        """Other tables go on entering while the referee reads a question, and that must not spoil the answer."""
        base = change.base.event
        if base == self.snapshot.event:
            return change.event
        overtaken_by_phones = any(base is earlier for earlier in self._overtaken)
        if overtaken_by_phones and change.backup != "restore":
            event = merged(base, change.event, self.snapshot.event)
            if event is not None:
                return event
        raise Refusal(text("The event has changed in the meantime. Check what is shown now, then do it again."))

    def needs_review(self, change: Change) -> bool:
        """Say whether the referee should see what follows from a change before it is made.

        That is so for a correction. A slip needs no reason, but it must not undo work on the draft unasked.
        """
        if change.corrects:
            return True
        if not change.table or self.snapshot.draft is None:
            return False
        return loses_seats_set_by_hand(self.snapshot, self.preview(change))

    def do(self, change: Change, reason: str = "") -> bool:
        """Carry out a change made from the current snapshot. Return False if it changes nothing."""
        before = self.snapshot.event
        after = self.preview(change)
        if change.event == change.base.event:
            return False
        reason = reason.strip()
        check_reason(reason)
        if change.corrects and not reason:
            raise Refusal(text("This is a correction, so it needs a reason."), "reason")
        at = _now()
        summary = Wording.of(change.summary)
        was = Wording.of(change.was or "")
        now = Wording.of(change.now or "")
        if reason:
            after = _with_correction(after, Correction(at, summary, was, now, reason))
        if change.backup:
            self.back_up(change.backup)
        elif reason:
            self.back_up("correction")
        action = Action(
            at, summary, change.round, change.table, was, now, reason, change.by, change.ticket, change.move
        )
        self._write(lambda: self._store.write(before, after.event, action))
        self._move_on(after, done=action)
        return True

    def undo(self) -> Action:
        return self._replay(undo=True)

    def redo(self) -> Action:
        return self._replay(undo=False)

    def _replay(self, *, undo: bool) -> Action:
        previous = self._previous
        replayed = self._write(lambda: self._store.replay(self.snapshot.event, undo=undo, likely=previous.event))
        if replayed is None and undo:
            raise Refusal(text("There is nothing to undo."))
        if replayed is None:
            raise Refusal(text("There is nothing to redo."))
        action, event = replayed
        if event is previous.event:
            self._move_on(previous)
        else:
            self._move_on(Snapshot(event, self.snapshot))
        return action

    def peek(self, *, undo: bool) -> Action | None:
        """Return the action that would be undone, or redone."""
        if undo not in self._in_turn:
            self._in_turn[undo] = self._store.peek(undo=undo)
        return self._in_turn[undo]

    def taking_back_own(self) -> tuple[Action, Change] | None:
        """Return the referee's last action and its reversal, if the phones' entries since then can do without it."""
        without_it = self._store.without_referees_last(self.snapshot.event)
        if without_it is None:
            return None
        action, event = without_it
        if action.move:
            # Taking back only this division's half could leave the pairs in neither.
            return None
        summary = text("Taken back: {action}", action=action.summary)
        change = Change(self.snapshot, event, summary, action.round, action.table, was=action.now, now=action.was)
        try:
            self.preview(change)
        except Refusal:
            return None
        return action, change

    def history(self) -> list[tuple[Action, bool]]:
        """Return every action, the latest first, each with whether it is undone."""
        return self._store.history()

    def access(self) -> Access:
        return self._store.read_access()

    def grant(self, access: Access) -> None:
        """Store the phones' access. That is no action, and cannot be undone."""
        self._write(lambda: self._store.write_access(access))

    def refresh(self) -> bool:
        """Take up what another program has written, and say whether there was anything.

        Another copy in the file's place is not taken up. It becomes the `rival`, and Replaced is raised.
        """
        if not self._store.changed_elsewhere():
            return False
        contents = self._store.read()
        held = self.snapshot.event
        if contents.event != held and not self._store.carries_on(contents, held):
            if self.rival is None:
                self.back_up("replaced")
            self.rival = Snapshot(contents.event)
            raise Replaced(text("Another copy has been put in place of this event's file."))
        self._in_turn = {}
        self.rival = None
        if self._store.take_up(contents) == held:
            return False
        self._show(Snapshot(contents.event, self.snapshot))
        return True

    def take_rival(self) -> None:
        """Carry on from the copy in the file. The event as it was here must be in a backup first."""
        if self.backups.trouble:
            self.back_up("replaced")
        if self.backups.trouble:
            raise Refusal(self.backups.trouble)
        event = self._store.take_up(self._store.read())
        self.rival = None
        self._show(Snapshot(event))

    def keep_own(self) -> None:
        """Write the event as it is here over the copy in the file, as an action that can be undone."""
        action = Action(_now(), Wording.of(text("The open event put back over another copy")))
        self._store.write_over(self.snapshot.event, action)
        self.rival = None
        self.backups.note_change()
        self._show(self.snapshot, done=action)

    def save_copy(self, target: Path) -> None:
        self.backups.copy(self.snapshot.event, target)

    def back_up(self, occasion: Occasion, round_number: int | None = None) -> None:
        """Back the event up now. A failure is left in `backups.trouble`, and is never raised."""
        self.backups.make(self.snapshot.event, occasion, round_number)

    def tend_backups(self) -> None:
        """Do whatever backing up is due. Whoever keeps a desk open calls this every second or two."""
        self.backups.tend(self.snapshot.event)

    def _write(self, write: Callable[[], T]) -> T:
        try:
            result = write()
        except ChangedElsewhere:
            # The file may only have been reopened.
            if self.refresh():
                raise
            result = write()
        except FileTrouble:
            self.backups.catch_up(self.snapshot.event)
            raise
        self.backups.note_change()
        return result

    def _move_on(self, snapshot: Snapshot, done: Action | None = None) -> None:
        """Show what this desk has just written, and back it up if it has ended a round."""
        were_in_play = {played.number for played in self.snapshot.published if played.missing}
        self._show(snapshot, done)
        ended = [played.number for played in snapshot.published if played.number in were_in_play and not played.missing]
        if ended:
            self.back_up("round", ended[-1])

    def _show(self, snapshot: Snapshot, done: Action | None = None) -> None:
        """Make this the current snapshot. `done` is the new action that led to it, if one did."""
        if done and done.by:
            self._overtaken.append(self.snapshot.event)
        else:
            self._overtaken.clear()
        self._in_turn = {}
        if done:
            # A new action is the next to be undone, and leaves nothing to be redone.
            self._in_turn = {True: done, False: None}
        self._previous = self.snapshot
        self.snapshot = snapshot
        self._previewed = None
        self.on_change()


def _with_correction(snapshot: Snapshot, correction: Correction) -> Snapshot:
    check_correction(correction)
    corrections = (*snapshot.event.corrections, correction)
    return Snapshot(replace(snapshot.event, corrections=corrections), snapshot)


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def open_desk(path: Path, tick: Tick) -> Desk:
    """Open an event for the window. An event's JSON and a backup are not for working in, so they open as a copy."""
    if not is_stored(path):
        desk = Desk(stored_copy(path))
    elif is_backup(path):
        desk = Desk(copy_of_backup(path))
    else:
        desk = Desk(path)
    try:
        desk.snapshot.score_all(tick)
    except Cancelled:
        desk.close()
        if desk.path != path:
            discard(desk.path)
        raise
    return desk
