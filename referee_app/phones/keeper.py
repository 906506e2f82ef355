"""The keeper stands beside the desk. It carries out what phones ask, and keeps the server's copy up to date."""

from collections.abc import Callable
from functools import cached_property

from msgspec.structs import replace

from referee_app.desk.desk import Desk
from referee_app.desk.scoring.from_phone import Sending, seat_of, sent_by
from referee_app.event.differences import changed_matches
from referee_app.event.model import Event, Wording
from referee_app.language.i18n import Words, text
from referee_app.language.refusal import Refusal
from referee_app.phones.codes import has_cards, new_code, with_codes
from referee_app.phones.messages import Call, Calls, PhoneRequest, Reply, Send, Sheets, Update, Whole
from referee_app.play.where import Where
from referee_app.storage.access import Access
from referee_app.storage.database import FileTrouble
from referee_app.storage.store import ChangedElsewhere, Replaced

# A phone asks again within seconds of getting through, so only the latest calls need to be known.
_CALL_TICKETS = 500


class Keeper:
    """`complain` is for trouble with the file, which is the referee's to hear of and not the players'."""

    def __init__(self, desk: Desk, complain: Callable[[Words], object]) -> None:
        self.desk = desk
        self._complain = complain
        self.access = desk.access()
        # The calls are in the file too, unless its disk has failed. That is just when a table needs the referee.
        self._calls = self.access.calls
        self._backup_trouble: Words | None = None
        # The event as the server has it, or None if the server must be sent everything again.
        self._told: Event | None = None
        self._told_calls: list[Where] = []
        # The entrant whose act the server has not yet been told of.
        self._acting: int | None = None

    @cached_property
    def _tickets(self) -> set[str]:
        """The ticket of every request that has been carried out, whatever has become of it since."""
        tickets = set(self.access.call_tickets)
        for action, _ in self.desk.history():
            if action.ticket:
                tickets.add(action.ticket)
        return tickets

    def grant(self, access: Access) -> None:
        """Store how phones get in, with a code for every entrant."""
        snapshot = self.desk.snapshot
        names = {}
        if has_cards(snapshot):
            names = _names(snapshot.event)
        earlier_names = {}
        if self._told is not None:
            earlier_names = _names(self._told)
        access = with_codes(access, names, earlier_names)
        if access != self.access:
            self.desk.grant(access)
            self.access = access
            self._told = None

    def replace_card(self, entrant: int) -> None:
        self.grant(replace(self.access, codes=self.access.codes | {entrant: new_code()}))

    def move_to(self, desk: Desk) -> None:
        """Follow the event into a copy of its file, and take the cards and the calls along."""
        self.desk = desk
        self.access = replace(self.access, calls=self._calls)
        desk.grant(self.access)

    def follow_the_file(self) -> None:
        """Do what the window would do every second or two: see to the backups, and take up others' changes."""
        self.desk.tend_backups()
        trouble = self.desk.backups.trouble or self.desk.backups.second_copy.trouble
        if trouble and trouble != self._backup_trouble:
            self._complain(trouble)
        self._backup_trouble = trouble
        self.desk.refresh()
        self._follow_access()

    def _follow_access(self) -> None:
        """Another program may have replaced a card, or dealt with a call."""
        access = self.desk.access()
        if access != self.access:
            self.access = access
            self._calls = access.calls
            self._told = None

    @property
    def calls(self) -> list[Where]:
        """The tables of the open rounds that are waiting for the referee, in the order in which they called."""
        if not self._calls:
            return []
        rounds = {played.number: played for played in self.desk.snapshot.open_rounds}
        return [(number, table) for number, table in self._calls if number in rounds and table in rounds[number].tables]

    def set_call(self, where: Where, wanted: bool, ticket: str = "") -> None:
        """Add a table's call for the referee, or take it away. Calls from rounds that are over are dropped."""
        calls = self.calls
        if wanted and where not in calls:
            calls.append(where)
        elif not wanted and where in calls:
            calls.remove(where)
        else:
            return
        self._calls = tuple(calls)
        try:
            self._store_calls(ticket)
        except Refusal as refusal:
            self._complain(refusal.why)

    def _store_calls(self, ticket: str) -> None:
        # Both are read afresh, so as not to write over what another program has just done.
        self.desk.refresh()
        stored = self.desk.access()
        tickets = stored.call_tickets
        if ticket:
            tickets = (*tickets, ticket)[-_CALL_TICKETS:]
        self.desk.grant(replace(stored, calls=self._calls, call_tickets=tickets))
        self.access = replace(self.access, calls=self._calls, call_tickets=tickets)

    def whole(self) -> Whole:
        """Return the first message for a server that knows nothing yet."""
        self._give_newcomers_codes()
        return self._tell_whole(self._published_event(), self._take_acting_entrant())

    def updates(self) -> list[Update]:
        """Return what has changed since the server was last told."""
        self._give_newcomers_codes()
        event = self._published_event()
        by = self._take_acting_entrant()
        if self._told is None:
            return [self._tell_whole(event, by)]
        changed = changed_matches(self._told, event)
        if changed is None:
            # More than matches has changed.
            return [self._tell_whole(event, by)]

        self._told = event
        updates: list[Update] = []
        if changed:
            updates.append(Sheets(changed, by))
        if self.calls != self._told_calls:
            self._told_calls = self.calls
            updates.append(Calls(self.calls, by))
        return updates

    def _tell_whole(self, event: Event, by: int | None) -> Whole:
        self._told = event
        self._told_calls = self.calls
        return Whole(event, self.access.codes, self.calls, by)

    def _published_event(self) -> Event:
        return replace(self.desk.snapshot.without_draft.event, corrections=())

    def _take_acting_entrant(self) -> int | None:
        entrant = self._acting
        self._acting = None
        return entrant

    def _give_newcomers_codes(self) -> None:
        snapshot = self.desk.snapshot
        if not has_cards(snapshot) or self.access.codes.keys() == snapshot.entrants.keys():
            return
        try:
            self.grant(self.access)
        except Refusal as refusal:
            self._complain(refusal.why)

    def answer(self, request: PhoneRequest) -> Reply:
        """Carry out what a phone asks, or say why not."""
        try:
            try:
                self._carry_out(request)
            except ChangedElsewhere:
                # The desk has taken up the other program's change, which is mostly at another table.
                self._carry_out(request)
        except (FileTrouble, Replaced) as trouble:
            self._complain(trouble.why)
            return Reply(request.id, Wording.of(text("The laptop could not write to its disk. Tell the referee.")))
        except Refusal as refusal:
            return Reply(request.id, Wording.of(refusal.why))
        return Reply(request.id)

    def _carry_out(self, request: PhoneRequest) -> None:
        self._follow_access()
        entrant = self._entrant_with(request.code)
        if request.ticket in self._tickets:
            return
        if isinstance(request, Send):
            self._store(entrant, request.sending)
        else:
            self._call(entrant, request)
        if request.ticket:
            self._tickets.add(request.ticket)

    def _entrant_with(self, code: str) -> int:
        for entrant, entrants_code in self.access.codes.items():
            if entrants_code == code:
                return entrant
        raise Refusal(text("This card has been replaced. Ask the referee for the new one."))

    def _store(self, entrant: int, sending: Sending) -> None:
        change = sent_by(self.desk.snapshot, entrant, sending)
        if change is None:
            return
        # This is set first, because the window passes on the updates from within `do`.
        self._acting = entrant
        try:
            self.desk.do(change)
        except Refusal:
            self._acting = None
            raise

    def _call(self, entrant: int, call: Call) -> None:
        sheet = seat_of(self.desk.snapshot, entrant, call.round)
        if sheet is None or sheet.at.round != call.round:
            raise Refusal(text("That round is over."))
        self.set_call(sheet.where, call.wanted, call.ticket)
        self._acting = entrant


def _names(event: Event) -> dict[int, str]:
    return {entrant.number: entrant.name for entrant in event.entrants}
