"""All the addresses that a phone can ask for, and the pages that it gets when something goes wrong."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from referee_app.language.i18n import Words, text
from referee_app.paths import RESOURCES
from referee_app.phones.board_site import BoardSite
from referee_app.phones.card_site import CardSite
from referee_app.phones.guard import Allowance, body_of, with_headers
from referee_app.phones.pages import FOLDER, Said
from referee_app.phones.replica import Replica
from referee_app.phones.replies import Replies, client_of
from referee_app.system import log

_FILES = {
    "page.css": ("text/css", FOLDER / "page.css"),
    "page.js": ("text/javascript", FOLDER / "page.js"),
    "plain.js": ("text/javascript", FOLDER / "plain.js"),
    "icon.svg": ("image/svg+xml", RESOURCES / "icons" / "app.svg"),
}
_TROUBLES: dict[int, Words] = {
    404: text("There is no such page. If this came from your card, ask the referee for a new one."),
    413: text("That is more than a phone may send at once. Nothing was saved."),
    429: text("This phone is asking too often. Wait a moment, then try again."),
    500: text("Something went wrong on the laptop. Look at your sheet, and tell the referee."),
}
_NOT_UNDERSTOOD = text("That was not understood. Nothing was saved.")
Handler = Callable[[Request], Awaitable[Response]]


def site(replica: Replica, hosts: Sequence[str]) -> ASGIApp:
    """Return the web application. It answers only requests that are addressed to one of the `hosts`."""
    replies = Replies(replica)
    allowance = Allowance()
    board = BoardSite(replies)
    cards = CardSite(replies)

    def route(path: str, handler: Handler, method: str = "GET") -> Route:
        async def guarded(request: Request) -> Response:
            allowance.spend(client_of(request))
            return await handler(request)

        return Route(path, guarded, methods=[method])

    async def trouble(request: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            status = error.status_code
        else:
            status = 500
            log.record(error)
        said = Said(_TROUBLES.get(status, _NOT_UNDERSTOOD), "bad")
        return replies.page(request, "page", "", {"said": said, "here": "/mine"}, status)

    routes = [
        route("/", board.front),
        route("/tables", partial(board.view, "tables")),
        route("/standings", partial(board.view, "standings")),
        route("/bracket", partial(board.view, "bracket")),
        route("/find", board.find),
        route("/mine", cards.mine),
        route("/mine", cards.typed, "POST"),
        route("/p/{code}", cards.scanned),
        route("/card/{entrant}", cards.show),
        route("/card/{entrant}/{round}", cards.show),
        route("/card/{entrant}", cards.send, "POST"),
        *(route(f"/{name}", partial(_file, name)) for name in _FILES),
        route("/{anything:path}", partial(_refuse, 404)),
        route("/{anything:path}", partial(_refuse, 405), "POST"),
    ]
    app = Starlette(routes=routes, exception_handlers={HTTPException: trouble, Exception: trouble})
    return with_headers(TrustedHostMiddleware(app, hosts, www_redirect=False))


async def _file(name: str, request: Request) -> Response:
    media_type, path = _FILES[name]
    return Response(path.read_bytes(), 200, {"Cache-Control": "max-age=3600"}, media_type)


async def _refuse(status: int, request: Request) -> Response:
    # A sender that is cut off before its body has been read would not see the refusal.
    await body_of(request)
    raise HTTPException(status)
