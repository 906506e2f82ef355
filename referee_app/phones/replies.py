"""What every address has in common: the phone's language, whole pages, and waiting for a page to change."""

import asyncio
from collections.abc import Mapping

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from referee_app.language.i18n import Language, language_of
from referee_app.phones.pages import Context, filled, frame
from referee_app.phones.replica import Replica

# A page asks to be told of the next change, and is answered after this long if there is none.
WAIT_SECONDS = 20
# A page without scripts is then loaded again, which scrolls it to the top, so it waits longer.
_PLAIN_WAIT_SECONDS = 50
_MOST_ROUND_DIGITS = 5


def client_of(request: Request) -> str:
    """Return the network address of the phone that is asking."""
    if request.client is None:
        return ""
    return request.client.host


def phones_language(request: Request) -> Language:
    return language_of(request.headers.get("accept-language", "").strip() or "zh")


def round_number_in(fields: Mapping[str, str]) -> int | None:
    """Return the round that an address or a form names, or None unless that is a small whole number."""
    given = fields.get("round", "")
    if given.isascii() and given.isdigit() and len(given) <= _MOST_ROUND_DIGITS:
        return int(given)
    return None


class Replies:
    def __init__(self, replica: Replica) -> None:
        self.replica = replica
        self._one_at_a_time = asyncio.Lock()

    def page(self, request: Request, template: str, tab: str, context: Context, status: int = 200) -> Response:
        framed = frame(self.replica.snapshot, tab) | context
        return HTMLResponse(filled(template, phones_language(request), framed), status)

    async def nothing_new(self, request: Request, topic: int) -> bool:
        """Hold a request that asks for the next change, and say whether it can be answered with no page.

        A script asks with `after`. A page without scripts asks with `reload`, and must always get a page.
        """
        asked = request.query_params
        if "reload" in asked:
            await self.replica.changes_from(topic, asked["reload"], _PLAIN_WAIT_SECONDS)
        if "after" not in asked:
            return False
        has_changed = await self.replica.changes_from(topic, asked["after"], WAIT_SECONDS)
        return not has_changed

    async def let_taps_pass(self, request: Request) -> None:
        """A result wakes every waiting page at once. They go one by one, and a tap does not wait for them."""
        if "after" in request.query_params or "reload" in request.query_params:
            async with self._one_at_a_time:
                await asyncio.sleep(0)

    def note_visit(self, request: Request, entrant: int | None = None) -> None:
        """Count a phone as having got through. The laptop's own browser proves nothing about the network."""
        client = client_of(request)
        is_another_device = client != request.url.hostname
        # Over loopback, which is only used for trying things out, there are no other devices.
        if is_another_device or client.startswith("127."):
            self.replica.note_visit(client, entrant)
