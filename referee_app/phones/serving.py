"""Running the server: beside a desk for the command, or as the window's child process."""

import asyncio
import os
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO

import uvicorn

from referee_app.event.model import Wording
from referee_app.language.refusal import Refusal
from referee_app.phones.event_loop import run_server
from referee_app.phones.keeper import Keeper
from referee_app.phones.messages import Call, Failed, FromServer, Listening, Send, Whole, as_line, decode_to_server
from referee_app.phones.network import listen, networks
from referee_app.phones.replica import Replica
from referee_app.phones.site import site
from referee_app.play.where import Where

_EVERY_ADDRESS = "0.0.0.0"
_FOLLOW_SECONDS = 1


def addresses_of(listener: socket.socket) -> list[str]:
    """List the addresses by which phones can reach a listening socket, the likeliest first."""
    address = listener.getsockname()[0]
    if address == _EVERY_ADDRESS:
        addresses = [network.address for network in networks()]
        addresses.append("127.0.0.1")
    else:
        addresses = [address]
    if "127.0.0.1" in addresses:
        addresses.append("localhost")
    return addresses


async def _serve(replica: Replica, listener: socket.socket) -> None:
    # Without this a page's body waits some 40 ms for its head to be acknowledged. Connections inherit it.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # Nothing is logged, since addresses hold the entrants' codes.
    config = uvicorn.Config(
        site(replica, addresses_of(listener)),
        http="h11",
        ws="none",
        lifespan="off",
        log_config=None,
        log_level="critical",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        backlog=1024,
        timeout_keep_alive=60,
        timeout_graceful_shutdown=1,
    )
    await uvicorn.Server(config).serve([listener])


def serve_desk(keeper: Keeper, listener: socket.socket, on_call: Callable[[Where], object]) -> None:
    """Serve phones in this process until it is interrupted. `on_call` hears of each table that calls the referee."""

    def pass_on_updates() -> None:
        for update in keeper.updates():
            replica.hear(update)

    def tell(message: FromServer) -> None:
        if isinstance(message, Send | Call):
            earlier_calls = keeper.calls
            reply = keeper.answer(message)
            pass_on_updates()
            replica.hear(reply)
            for where in set(keeper.calls).difference(earlier_calls):
                on_call(where)

    async def follow_other_programs() -> None:
        while True:
            await asyncio.sleep(_FOLLOW_SECONDS)
            # Trouble shows at the next entry.
            with suppress(Refusal):
                keeper.follow_the_file()
                pass_on_updates()

    async def run() -> None:
        following = asyncio.create_task(follow_other_programs())
        await _serve(replica, listener)
        following.cancel()

    for where in keeper.calls:
        on_call(where)
    replica = Replica(keeper.whole(), tell)
    with suppress(KeyboardInterrupt):
        run_server(run())


def serve_window(address: str, port: int) -> None:
    """Serve phones as the window's child process.

    The window writes to this process's input, and reads its output. The process ends when the window does, however
    that ends.
    """

    def tell(message: FromServer) -> None:
        sys.stdout.buffer.write(as_line(message))
        sys.stdout.buffer.flush()

    def read(lines: BinaryIO, loop: asyncio.AbstractEventLoop, replica: Replica) -> None:
        try:
            for line in lines:
                loop.call_soon_threadsafe(replica.hear, decode_to_server(line))
        finally:
            # The process holds nothing of its own, and waiting phones would keep the port for nothing.
            os._exit(0)

    async def run(listener: socket.socket, first: Whole) -> None:
        replica = Replica(first, tell)
        threading.Thread(target=read, args=(sys.stdin.buffer, asyncio.get_running_loop(), replica), daemon=True).start()
        tell(Listening(listener.getsockname()[1]))
        await _serve(replica, listener)

    try:
        listener = listen(address, port)
    except Refusal as refusal:
        tell(Failed(Wording.of(refusal.why)))
        return
    first_line = sys.stdin.buffer.readline()
    if not first_line:
        return
    first = decode_to_server(first_line)
    if isinstance(first, Whole):
        run_server(run(listener, first))
