"""What the two ways of entry share: a table to act on, a preview before Enter, and a line of key hints."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from referee_app.desk.change import Change
from referee_app.desk.scoring.scores import AtTable
from referee_app.games.game import Entry
from referee_app.games.seats import Seat
from referee_app.language.i18n import Words, text
from referee_app.language.refusal import Refusal
from referee_app.ui.kit.look.painting import text_width
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, Callout, KeyHints, Tone
from referee_app.ui.kit.widgets.fields import ENTER, ESCAPE, mark_wrong, off_the_tab_path, point_at
from referee_app.ui.kit.widgets.roles import restyle, tall


class _Preview(Callout):
    """A long preview is set smaller rather than taller, which would move the fields from under the pointer."""

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumHeight(38)

    def tell(self, words: Words, tone: Tone = "plain") -> None:
        super().tell(words, tone)
        restyle(self, "long", self.isVisible() and text_width(self.text()) > self.width() - 26)


class EntryLine(QWidget):
    """The fields in which a table's result or deals are typed. `place` is the round and the table."""

    # The referee is done with this table.
    finished = Signal()
    wants_menu = Signal()

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__()
        self.opened = opened
        self.place = (0, 0)
        # In a best of three at one sitting, this says which game it is on.
        self.game_number = 1
        self.fields: dict[str, QWidget] = {}
        self.preview = _Preview()
        self.hint = KeyHints()
        self.record = tall(Button(text("Record"), self.submit, "primary"))

    @property
    def at(self) -> AtTable:
        return AtTable(self.opened.snapshot, *self.place, game_number=self.game_number)

    def store(self, make: Callable[[], Change]) -> bool:
        """Make and store a change, and return whether that was done.

        If it is refused, the reason shows beside the fields and they keep what was typed.
        """
        try:
            return self.opened.do(make())
        except Refusal as refusal:
            point_at(self.fields, refusal)
            self.preview.tell(refusal.why, "bad")
            return False

    def on_key(self, key: str) -> bool:
        """Act on a key from one of the fields, and return whether it was used."""
        if key == ENTER:
            self.submit()
        elif key == "/":
            self.wants_menu.emit()
        elif key == ESCAPE:
            self.reset()
            self.finished.emit()
        else:
            return False
        return True

    def take_focus(self) -> None:
        raise NotImplementedError

    def has_typing(self) -> bool:
        raise NotImplementedError

    def reset(self) -> None:
        """Drop what is typed, and start afresh at the table in `place`."""
        raise NotImplementedError

    def refresh(self) -> None:
        """Follow the event, keeping what is typed."""
        raise NotImplementedError

    def resume(self) -> None:
        self.refresh()

    def submit(self) -> None:
        raise NotImplementedError


class DealByDeal(EntryLine):
    """Entry of one deal at a time.

    If `index` is None, the deal goes at the end. Otherwise it goes before that entry, or over it when `mending`.
    """

    KEPT: tuple[str, ...] = ("index", "mending", "_entries_seen", "_sending_seen", "_overtaken")
    # The keyboard is to go to the list of deals.
    wants_list = Signal()
    # The line has taken up another entry.
    began = Signal()

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened)
        self.index: int | None = None
        self.mending = False
        # These are the match's entries, and the last sending from its phones, as this line last saw them.
        self._entries_seen: tuple[Entry, ...] = ()
        self._sending_seen = ""
        # This is true once a phone has changed the deals under a half-typed one.
        self._overtaken = False
        off_the_tab_path(self.record)

    @property
    def entry_index(self) -> int:
        """This is the index that the deal being typed will have on the sheet."""
        if self.index is None:
            return len(self.at.match.entries)
        return self.index

    def _put(self, index: int | None) -> None:
        """Fill the fields from the entry at that index, or empty them if it is None."""
        raise NotImplementedError

    def _blank(self) -> bool:
        """Return whether the fields are empty."""
        raise NotImplementedError

    def _update(self) -> None:
        if self.index is None:
            self.record.say(text("Record"))
        elif self.mending:
            self.record.say(text("Mend"))
        else:
            self.record.say(text("Insert"))
        mark_wrong(self.fields, None)

    def has_typing(self) -> bool:
        return self.index is not None or not self._blank()

    def reset(self) -> None:
        self.begin(None)

    def begin(self, index: int | None, *, mend: bool = False) -> None:
        """Start on a deal that goes before the entry at `index`, or with `mend` on that entry itself."""
        self.index = index
        self.mending = mend
        self._entries_seen = self.at.match.entries
        self._sending_seen = self._last_sending
        self._overtaken = False
        if mend:
            self._put(index)
        else:
            self._put(None)
        self._update()
        self.began.emit()

    @property
    def _last_sending(self) -> str:
        phones = self.at.match.phones
        if phones is None:
            return ""
        return phones.last

    def refresh(self) -> None:
        before = self._entries_seen
        now = self.at.match.entries
        sent_by_table = self._last_sending not in ("", self._sending_seen)
        self._entries_seen = now
        self._sending_seen = self._last_sending
        if now != before and sent_by_table:
            self._follow_the_table(before, now)
        elif now != before and self.index is not None:
            self.begin(None)
            return
        self._update()

    def _follow_the_table(self, before: tuple[Entry, ...], now: tuple[Entry, ...]) -> None:
        """Keep the referee's typing, whatever a table enters. If its place has gone, it becomes a new deal."""
        if self.index is not None:
            end = self.index + 1
            if now[:end] == before[:end]:
                return
        self.index = None
        self.mending = False
        self._overtaken = not self._blank()

    def on_key(self, key: str) -> bool:
        if key == ESCAPE and self.has_typing():
            self.begin(None)
            self.take_focus()
            return True
        return super().on_key(key)

    def take_carried(self, facts: Mapping[str, object]) -> None:
        """Fill in what a ruling has settled about the deal in play. The facts are keyed by the deal's fields."""
        raise NotImplementedError

    def _first_dealer(self) -> Seat | None:
        """Return the first dealer as answered in this line, for a match that has none yet."""
        return None

    def placed(self, entry: Entry) -> Change:
        """Return the change that puts an entry where this line is working."""
        if self._overtaken:
            # It may well be the same deal, so Enter is wanted twice.
            self._overtaken = False
            raise Refusal(text("The table changed this sheet while you were typing. Check it, then record again."))
        if self.mending and self.index is not None:
            return self.at.replace_entry(self.index, entry)
        return self.at.add_entry(entry, self.index, self._first_dealer())

    def stored(self) -> None:
        """Make ready for the next deal, now that one has been stored."""
        self.reset()
        self.take_focus()
        if self.at.scored.sheet.ended:
            self.finished.emit()

    def _late(self) -> Words | None:
        """Return a warning for the preview if the table has got there first, or the match is closed."""
        if self._overtaken:
            return text("the table has just changed this sheet")
        if self.at.match.closed and self.index is None:
            return text("added to a closed match")
        return None

    def _over(self) -> Words | None:
        """Say why the match is over, if its deals have ended it and the line waits for a new one."""
        at = self.at
        if at.scored.outcome and not at.match.result and self.index is None:
            return text("match over: {why}", why=at.outcome_text())
        return None
