"""The open event as the pages see it: one snapshot, one way to act, one "changed" signal."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from referee_app.desk.change import Change
from referee_app.desk.desk import Desk
from referee_app.desk.running.drafting import is_by_hand
from referee_app.event.describe import event_name
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, joined, sentences, text
from referee_app.language.refusal import Refusal
from referee_app.storage.database import FileTrouble
from referee_app.storage.store import CHANGED_ELSEWHERE, ChangedElsewhere, Replaced
from referee_app.ui.kit.widgets.basics import Tone

_WATCH_MILLISECONDS = 1500
# A hall full of phones must leave the window time for the referee.
_PHONES_MILLISECONDS = 1000
T = TypeVar("T")


@dataclass
class Bookmark:
    """Where the referee is. It outlives the screen, which is built again for another language."""

    page: str = ""
    round: int | None = None
    table: int | None = None
    by_deal: bool = False
    # The tab of the Standings or Bracket page: a stage's index, or a report's name.
    report: int | str | None = None
    # The Rules page is to open at the stages.
    building: bool = False
    # The History page is to open at the backups.
    backups_wanted: bool = False
    # The round and table that the Rulings page is to take up when it is next shown.
    called_to: tuple[int, int] | None = None
    # What a ruling has settled, for the deal at the table that is next shown.
    carried: Mapping[str, object] = field(default_factory=dict)
    # What was half typed when another division was turned to.
    typing: Mapping[str, object] = field(default_factory=dict)


class OpenEvent(QObject):
    changed = Signal()
    # This comes at once, whereas `changed` may wait to gather phones' entries.
    stored = Signal()
    # This carries words for the notice line, and their tone.
    noticed = Signal(object, str)
    # The bookmark names another page, round or table.
    travelled = Signal()
    closed = Signal()
    # This comes every second or two, after the backups have been seen to.
    backups_tended = Signal()
    # This carries a printout's name, and a table or None.
    print_wanted = Signal(str, object)
    # This carries the name of a printout that is wanted as a picture.
    picture_wanted = Signal(str)
    workbook_wanted = Signal()
    # A page asks for the header's next step to be taken.
    step_wanted = Signal()

    def __init__(self, desk: Desk, window: QWidget) -> None:
        super().__init__(window)
        self.desk = desk
        self.window = window
        # This is the widget in which the pages are shown, once there is a screen.
        self.page_holder: QWidget | None = None
        self.desk.on_change = self._on_change
        self.bookmark = Bookmark(by_deal=not self.snapshot.event.is_tournament or self.snapshot.game.duplicate)
        self.export_folder = desk.path.absolute().parent
        # This returns the other divisions that are open beside this one.
        self.neighbours: Callable[[], list[OpenEvent]] = list
        # This is true if the last write failed for the file's or the disk's sake.
        self.unsaved = False
        self._watch = QTimer(self, interval=_WATCH_MILLISECONDS)
        self._watch.timeout.connect(self._catch_up)
        self._watch.timeout.connect(self.tend_backups)
        self._watch.start()
        self._for_a_phone = False
        self._gathering = QTimer(self, singleShot=True, interval=_PHONES_MILLISECONDS)
        self._gathering.timeout.connect(self.changed)

    def _on_change(self) -> None:
        self.stored.emit()
        latest = None
        if self._for_a_phone:
            latest = self.desk.peek(undo=True)
        if latest:
            # A phone's entry has been written, so the file is in order again.
            self.unsaved = False
        in_view = (self.bookmark.round, self.bookmark.table)
        can_wait = latest and latest.by and (latest.round, latest.table) != in_view
        if not can_wait:
            self._gathering.stop()
            self.changed.emit()
        elif not self._gathering.isActive():
            self._gathering.start()

    def for_a_phone(self, work: Callable[[], T]) -> T:
        """Do some work for a phone. What it stores shows a moment later, unless it is at the table in view."""
        self._for_a_phone = True
        try:
            return work()
        finally:
            self._for_a_phone = False

    @property
    def snapshot(self) -> Snapshot:
        return self.desk.snapshot

    def close(self) -> None:
        self._watch.stop()
        self._gathering.stop()
        self.closed.emit()
        self.desk.close()
        self.deleteLater()

    def carry_on_in(self, copy: Path) -> None:
        """Work in another file of the same event from now on. The screen, and all that is typed in it, stays."""
        desk = Desk(copy)
        self.desk.close()
        self.desk = desk
        self.unsaved = False
        desk.on_change = self._on_change
        self._on_change()
        moved = text("The event now lives in {path}. History and undo may begin again from here.", path=copy)
        self.notify(moved, "warn")

    @property
    def export_name(self) -> Words:
        return event_name(self.snapshot)

    def notify(self, words: Words, tone: Tone = "good") -> None:
        self.noticed.emit(words, tone)

    def go(self, page: str, round_number: int | None = None, table: int | None = None) -> None:
        """Turn to a page, and to a round and table if they are given."""
        if page == "rounds" and self._belongs_on_the_league_page(round_number, table):
            page = "league"
        self.bookmark.page = page
        if round_number is not None:
            self.bookmark.round = round_number
            self.bookmark.table = table
        self.travelled.emit()

    def _belongs_on_the_league_page(self, round_number: int | None, table: int | None) -> bool:
        """A league's matches are entered on its own page, which also offers to begin the league."""
        snapshot = self.snapshot
        if not snapshot.rounds:
            return snapshot.event.stages[0].is_league
        if table is None or round_number is None or round_number > len(snapshot.published):
            return False
        return snapshot.stage_of(snapshot.round(round_number)).is_league

    def do(self, change: Change) -> bool:
        """Store a change, asking for a reason if it is a correction. Return False if the referee backs out."""
        before = self.snapshot
        earlier_trouble = self.desk.backups.trouble
        if change.event == before.event:
            return True
        if self.desk.needs_review(change):
            stored = self._review(change)
            if stored is None:
                return False
            change = stored
        else:
            self._store(change)

        notice: list[Words | None] = [change.summary]
        if change.table and change.was and change.now:
            notice.append(text("was: {value}", value=change.was))
        notice.append(self._about_draft(before, change))
        trouble = self.desk.backups.trouble
        if trouble and trouble is not earlier_trouble:
            self.notify(joined([*notice, trouble]), "warn")
        else:
            self.notify(joined(notice))
        return True

    def _review(self, change: Change) -> Change | None:
        from referee_app.ui.kit.opened.correction import confirm_correction

        return confirm_correction(self.window, self.desk, change, self._store)

    def _store(self, change: Change, reason: str = "") -> None:
        try:
            self._in_own_file(lambda: self.desk.do(change, reason))
        except FileTrouble as trouble:
            self.unsaved = True
            cure = text("This entry is not saved yet. Try again, or carry on in a copy: Export → Save a copy.")
            raise Refusal(sentences([trouble.why, cure])) from None
        self.unsaved = False

    def _in_own_file(self, write: Callable[[], object]) -> None:
        """Do a write. If the file has become another copy, the referee first chooses which copy to carry on with."""
        try:
            write()
        except Replaced:
            shown = self.snapshot
            if not self._choose_copy():
                raise
            if self.snapshot is not shown:
                raise ChangedElsewhere(CHANGED_ELSEWHERE) from None
            write()

    def _choose_copy(self) -> bool:
        from referee_app.ui.kit.opened.copies import choose_copy

        return choose_copy(self.window, self.desk)

    def _about_draft(self, before: Snapshot, change: Change) -> Words | None:
        """Say what became of a waiting draft that the change was not itself about."""
        draft = self.snapshot.draft
        if before.draft is None or change.round == before.draft.number or change.backup:
            return None
        if draft is None:
            return text("the draft was dropped")
        if draft.stored == before.draft.stored:
            return None
        if is_by_hand(draft.stored):
            return text("the draft was adjusted")
        if self.snapshot.event.is_club_night:
            return text("the draft was seated again")
        return text("the draft was paired again")

    def attempt(self, action: Callable[[Snapshot], Change]) -> bool:
        """Do a button's action, and return whether it was done. A refusal has no field, so goes to the notice line."""
        try:
            return self.do(action(self.snapshot))
        except Refusal as refusal:
            self.notify(refusal.why, "bad")
            return False

    def replay(self, *, undo: bool) -> None:
        """Undo the latest action or redo the one last undone, and turn to its table."""
        from referee_app.desk.divisions.moving import replay_together

        try:
            if undo and not self._means_to_undo():
                return
            action = replay_together(self.desk, [other.desk for other in self.neighbours()], undo=undo)
        except Replaced:
            self._choose_copy()
            return
        except Refusal as refusal:
            self.notify(refusal.why, "bad")
            return
        if action.move:
            # The page was drawn between the two halves, while the pairs were in both divisions.
            self.changed.emit()
        here = self.bookmark.page, self.bookmark.round, self.bookmark.table
        if action.table is not None and here != ("rounds", action.round, action.table):
            self.go("rounds", action.round, action.table)
        if undo:
            self.notify(text("Undone: {action}", action=action.summary), "warn")
        else:
            self.notify(text("Redone: {action}", action=action.summary), "warn")

    def _means_to_undo(self) -> bool:
        """Return whether the latest action is to be undone, asking first if it came from a table.

        Mostly the referee's own last action is meant. If so, that is taken back here instead.
        """
        latest = self.desk.peek(undo=True)
        if latest is None or not latest.by:
            return True
        from referee_app.ui.kit.opened.undoing import ask_whose

        own = self.desk.taking_back_own()
        if own is None:
            whose = ask_whose(self.window, latest, None)
        else:
            own_action, taking_back = own
            whose = ask_whose(self.window, latest, own_action)
            if whose == "own":
                self.do(taking_back)
                return False
        if whose is None:
            return False
        if self.desk.peek(undo=True) != latest:
            raise Refusal(text("A table has entered more meanwhile, so nothing was undone. Mend it on its sheet."))
        return True

    def tend_backups(self) -> None:
        """Make any backup that is due, unless long work may be using the desk.

        This goes on under a dialog, since phones do too.
        """
        if not QApplication.overrideCursor():
            self.desk.tend_backups()
            self.backups_tended.emit()

    def _catch_up(self) -> None:
        """Follow another window or the command, but not from under a dialog or long work."""
        busy = QApplication.activeModalWidget() or QApplication.activePopupWidget() or QApplication.overrideCursor()
        if busy or self.desk.rival:
            return
        try:
            if self.desk.refresh():
                self.notify(text("Another program changed this event. You now see its changes."), "warn")
        except Replaced as replaced:
            if not self._choose_copy():
                self.notify(replaced.why, "bad")
        except Refusal:
            # Trouble shows at the next entry.
            return
