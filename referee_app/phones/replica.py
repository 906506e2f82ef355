"""The server's copy of the event, and waiting for a part of it to change."""

import asyncio
import secrets
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date
from itertools import count

from referee_app.event.differences import with_matches
from referee_app.event.model import Wording
from referee_app.event.snapshot import Snapshot
from referee_app.phones.codes import has_cards
from referee_app.phones.hall_view import HallView
from referee_app.phones.messages import Calls, FromServer, PhoneRequest, Reply, Seen, Sheets, ToServer, Whole
from referee_app.phones.news import News
from referee_app.play.where import Where

# Each page follows one topic. An entrant's topic is its number, and since none has the number 0, that is the board's.
BOARD = 0


class Replica:
    """The copy is read only. Whatever a phone asks goes to the keeper through `tell`, and comes back as an update."""

    def __init__(self, first: Whole, tell: Callable[[FromServer], object]) -> None:
        self._tell = tell
        self.snapshot = Snapshot(first.event)
        self.calls: list[Where] = []
        self.news = News()
        self.hall = HallView(self.snapshot)
        # How often each topic has changed, and what wakes the pages that are waiting for its next change.
        self._changes: Counter[int] = Counter()
        self._wakers: defaultdict[int, asyncio.Event] = defaultdict(asyncio.Event)
        self._awaited_replies: dict[int, asyncio.Future[Wording | None]] = {}
        self._request_ids = count(1)
        self._phones_seen: set[str] = set()
        self._entrants_seen: set[int] = set()
        self.entrant_with_code: dict[str, int] = {}
        self.hear(first)

    def hear(self, message: ToServer) -> None:
        match message:
            case Whole():
                self._take_whole(message)
            case Sheets():
                self._take_sheets(message)
            case Calls(tables, by):
                self.news.follow_calls(self.snapshot, self.calls, tables, by)
                self._wake_tables(set(tables).symmetric_difference(self.calls))
                self.calls = tables
            case Reply(request_id, refused):
                reply = self._awaited_replies.pop(request_id)
                # It is done already if the wait for it was cancelled.
                if not reply.done():
                    reply.set_result(refused)

    def _take_whole(self, whole: Whole) -> None:
        old = self.snapshot
        old_cards = self.entrant_with_code
        self.snapshot = Snapshot(whole.event, old)
        self.hall = HallView(self.snapshot)
        self.news.follow_seating(old, self.snapshot)
        self.news.follow(old, self.snapshot, whole.by)
        self.calls = whole.calls
        self.entrant_with_code = {code: entrant for entrant, code in whole.codes.items()}
        self._start_afresh()
        replaced = {entrant for code, entrant in old_cards.items() if code not in self.entrant_with_code}
        if replaced:
            self._entrants_seen -= replaced
            self._report_visits()

    def _take_sheets(self, sheets: Sheets) -> None:
        old = self.snapshot
        self.snapshot = Snapshot(with_matches(old.event, sheets.changed), old)
        self.news.follow(old, self.snapshot, sheets.by)
        for stage, index, match in sheets.changed:
            played = self.snapshot.stages[stage].rounds[index]
            if played not in self.snapshot.open_rounds:
                self.hall = HallView(self.snapshot)
                self._start_afresh()
                continue
            self._wake_tables((played.number, scored.match.table) for scored in played.meeting_at(match.table).tables)
            was = old.match(played.number, match.table)
            now = played.tables[match.table]
            result_has_changed = was.outcome != now.outcome or was.expelled != now.expelled
            result_has_changed |= was.score_in_games != now.score_in_games
            if result_has_changed or not has_cards(self.snapshot):
                self.hall = HallView(self.snapshot)
                # Those who are waiting are told how many tables are left, and who goes on.
                waiting = (entrant for entrant in self.snapshot.entrants if not self.is_playing(entrant))
                self._move_on(BOARD, *waiting)

    def is_playing(self, entrant: int) -> bool:
        """Say whether the entrant is at a table that has no result yet. In a league, nobody can tell who is."""
        played = self.snapshot.current
        if played is None or self.snapshot.league or entrant not in played.table_of:
            return False
        return not played.tables[played.table_of[entrant]].ended

    def _wake_tables(self, tables: Iterable[Where]) -> None:
        for round_number, table in tables:
            self._move_on(*self.snapshot.match(round_number, table).sides)

    def _start_afresh(self) -> None:
        """Make every page out of date."""
        # The era is random, so that no state from before a restart is taken for this one.
        self._era = secrets.token_hex(4)
        self._move_on(*self._wakers)

    def _move_on(self, *topics: int) -> None:
        for topic in topics:
            self._changes[topic] += 1
            waker = self._wakers.pop(topic, None)
            if waker:
                waker.set()

    def state(self, topic: int) -> str:
        """Return a label that is different after every change to the topic, and each day, as matches fall overdue."""
        return f"{self._era}.{self._changes[topic]}.{date.today().toordinal()}"

    async def changes_from(self, topic: int, state: str, seconds: float) -> bool:
        """Wait up to `seconds` for a topic to leave a state, and say whether it has. It may have done so already."""
        if state == self.state(topic):
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._wakers[topic].wait()
        return state != self.state(topic)

    async def ask(self, request_with_id: Callable[[int], PhoneRequest]) -> Wording | None:
        """Pass a request to the keeper. Return why it was refused, or None once it is on disk."""
        request_id = next(self._request_ids)
        reply = asyncio.Future[Wording | None]()
        self._awaited_replies[request_id] = reply
        self._tell(request_with_id(request_id))
        return await reply

    def note_visit(self, phone: str, entrant: int | None = None) -> None:
        is_news = phone not in self._phones_seen
        self._phones_seen.add(phone)
        if entrant is not None and entrant not in self._entrants_seen:
            self._entrants_seen.add(entrant)
            is_news = True
        if is_news:
            self._report_visits()

    def _report_visits(self) -> None:
        self._tell(Seen(len(self._phones_seen), sorted(self._entrants_seen)))
