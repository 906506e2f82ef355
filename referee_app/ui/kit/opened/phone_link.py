"""An open event's server for phones. It is a child process; the window stays the only writer."""

import sys
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, QProcess, QTimer, Signal
from PySide6.QtWidgets import QApplication

import referee_app
from referee_app.language.i18n import Words, text
from referee_app.language.refusal import Refusal
from referee_app.phones import FOR_THE_WINDOW
from referee_app.play.where import Where
from referee_app.ui.kit.laptop.awake import keep_awake
from referee_app.ui.kit.opened.open_event import OpenEvent

if TYPE_CHECKING:
    from referee_app.phones.keeper import Keeper
    from referee_app.phones.messages import PhoneRequest, ToServer

# How often the laptop's address is looked for.
_CHECK_MILLISECONDS = 4000
# How long a phone's request is put off while the window is busy with long work.
_HOLD_MILLISECONDS = 100
# How long the server is given to end.
_STOP_MILLISECONDS = 2000
# How long after an event is opened its server is started again.
_RESUME_MILLISECONDS = 300


class PhoneLink(QObject):
    """Starts and stops the server, and carries messages between it and the keeper."""

    changed = Signal()
    # It carries the printouts on offer, by name.
    print_wanted = Signal(object)

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened)
        self.opened = opened
        # The board's address, while it is served.
        self.url = ""
        # Why nothing is served, although phones are switched on.
        self.trouble: Words = ""
        self.phones_seen = 0
        self.entrants_seen: set[int] = set()
        self._keeper: Keeper | None = None
        self._server: QProcess | None = None
        self._requests: deque[PhoneRequest] = deque()

        self._check = QTimer(self, interval=_CHECK_MILLISECONDS)
        self._check.timeout.connect(self._keep_serving)
        self._answering = QTimer(self, singleShot=True)
        self._answering.timeout.connect(self._answer)
        self._resuming = QTimer(self, singleShot=True)
        self._resuming.timeout.connect(self._resume)
        self._resuming.start(_RESUME_MILLISECONDS)
        opened.stored.connect(self._pass_on_updates)
        opened.closed.connect(self._close)

    @property
    def keeper(self) -> "Keeper":
        if self._keeper is None:
            from referee_app.phones.keeper import Keeper

            self._keeper = Keeper(self.opened.desk, self._complain)
        return self._keeper

    @property
    def on(self) -> bool:
        return self._check.isActive()

    @property
    def calls(self) -> list[Where]:
        if not self.on:
            return []
        return self.keeper.calls

    def _resume(self) -> None:
        """Serve again if phones were on when the event was last open, so that the cards work after a restart."""
        with suppress(Refusal):
            if self.opened.desk.access().on and not self.opened.snapshot.over and not self.on:
                self._start()

    def switch_on(self, address: str, port: int) -> None:
        from referee_app.phones.network import listen

        self._stop()
        # Trying the port here gives the referee the refusal at once.
        listen(address, port).close()
        self.keeper.grant(replace(self.keeper.access, on=True, address=address, port=port))
        self._start()

    def switch_off(self) -> None:
        self._close()
        self.changed.emit()
        self.keeper.grant(replace(self.keeper.access, on=False))

    def replace_card(self, entrant: int) -> None:
        self.keeper.replace_card(entrant)
        self._pass_on_updates()

    def end_call(self, where: Where) -> None:
        self.keeper.set_call(where, False)
        self._pass_on_updates()
        self.changed.emit()

    def _start(self) -> None:
        self._check.start()
        keep_awake(self, True)
        self._keep_serving()
        self.changed.emit()

    def _keep_serving(self) -> None:
        """Wi-Fi comes up late and drops out, so the address is looked for again and again."""
        from referee_app.phones import network

        address = self.keeper.access.address
        addresses = [connected.address for connected in network.networks()]
        if address in addresses:
            if self._server is None:
                self._start_server()
            return
        self._stop()
        if addresses:
            self._have_trouble(text("The laptop no longer has the address on the cards, {address}.", address=address))
        else:
            self._have_trouble(network.NO_NETWORK)

    def _start_server(self) -> None:
        access = self.keeper.access
        arguments = [FOR_THE_WINDOW, access.address, str(access.port)]
        is_a_built_app = getattr(sys, "frozen", False)
        if not is_a_built_app:
            arguments = ["-m", referee_app.__name__, *arguments]
        server = QProcess(self)
        self._server = server
        server.readyReadStandardOutput.connect(self._hear)
        server.finished.connect(self._ended)
        server.errorOccurred.connect(self._ended)
        server.setWorkingDirectory(str(Path(referee_app.__file__).parents[1]))
        server.setStandardErrorFile(QProcess.nullDevice())
        server.start(sys.executable, arguments)
        self._tell([self.keeper.whole()])

    def _have_trouble(self, why: Words) -> None:
        if why != self.trouble:
            self.trouble = why
            self.changed.emit()

    def _complain(self, why: Words) -> None:
        self.opened.unsaved = True
        self.opened.notify(text("A table's entry could not be saved. {why}", why=why), "bad")

    def _ended(self) -> None:
        self._hear()
        self._stop()
        self._have_trouble(self.trouble or text("The server for phones has stopped. It is being started again."))

    def _stop(self) -> None:
        server = self._server
        self._server = None
        self.url = ""
        self.phones_seen = 0
        self.entrants_seen = set()
        self._requests.clear()
        if server:
            server.blockSignals(True)
            server.closeWriteChannel()
            if not server.waitForFinished(_STOP_MILLISECONDS):
                server.kill()
                server.waitForFinished(_STOP_MILLISECONDS)
            server.deleteLater()

    def _close(self) -> None:
        for timer in (self._resuming, self._check, self._answering):
            timer.stop()
        keep_awake(self, False)
        self._stop()
        self.trouble = ""

    def _tell(self, messages: Iterable["ToServer"]) -> None:
        from referee_app.phones.messages import as_line

        if self._server:
            for message in messages:
                self._server.write(as_line(message))

    def _pass_on_updates(self) -> None:
        if self._keeper and self._keeper.desk is not self.opened.desk:
            with suppress(Refusal):
                self._keeper.move_to(self.opened.desk)
        if self._server:
            self._tell(self.keeper.updates())

    def _hear(self) -> None:
        from referee_app.phones.messages import Failed, Listening, Seen, decode_from_server
        from referee_app.phones.network import base_url

        while self._server and self._server.canReadLine():
            message = decode_from_server(bytes(self._server.readLine().data()))
            match message:
                case Listening(port):
                    self.url = base_url(self.keeper.access.address, port)
                    self.trouble = ""
                    self.changed.emit()
                case Failed(why):
                    self._have_trouble(why)
                case Seen(phones, entrants):
                    self.phones_seen = phones
                    self.entrants_seen = set(entrants)
                    self.changed.emit()
                case _:
                    self._requests.append(message)
                    self._answering.start(0)

    def _answer(self) -> None:
        """Answer one request, so that the referee's keys get their turn before the next.

        None is answered during long work, which may be using the desk.
        """
        if QApplication.overrideCursor():
            self._answering.start(_HOLD_MILLISECONDS)
        elif self._requests:
            self._answering.start(0)
            earlier_calls = self.calls
            reply = self.opened.for_a_phone(partial(self.keeper.answer, self._requests.popleft()))
            self._pass_on_updates()
            self._tell([reply])
            if self.calls != earlier_calls:
                self.changed.emit()


def phones_of(opened: OpenEvent) -> PhoneLink:
    """Return an open event's link, which is made on first use and outlives the screen."""
    return opened.findChild(PhoneLink) or PhoneLink(opened)
