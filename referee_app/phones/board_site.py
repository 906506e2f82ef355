"""The board's addresses, which need no card."""

from urllib.parse import urlencode

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response

from referee_app.language.i18n import Language
from referee_app.phones.board import board
from referee_app.phones.board_search import search
from referee_app.phones.pages import filled
from referee_app.phones.replica import BOARD
from referee_app.phones.replies import Replies, phones_language, round_number_in
from referee_app.phones.seating import opens_as_a_league

# Without scripts a reload would take away what is being typed into the search, so it is not done at once.
_RELOAD_SECONDS = 20
_LONGEST_SEARCH = 40


class BoardSite:
    def __init__(self, replies: Replies) -> None:
        self._replies = replies
        self._replica = replies.replica
        # Every phone gets the same board, so each view is rendered once for each state.
        self._rendered_state = ""
        self._rendered: dict[tuple[str, int | None, Language], Markup] = {}

    async def front(self, request: Request) -> Response:
        """A league has no round in play to show first, so its board opens at the standings."""
        if opens_as_a_league(self._replica.snapshot):
            return await self.view("standings", request)
        return await self.view("tables", request)

    async def view(self, view: str, request: Request) -> Response:
        if await self._is_unchanged(request):
            return Response(status_code=204)
        wanted_round = round_number_in(request.query_params)
        here = f"/{view}"
        if wanted_round is not None:
            here += f"?round={wanted_round}"
        body = self._body(view, wanted_round, phones_language(request))
        return self._page(request, view, here, body)

    async def find(self, request: Request) -> Response:
        typed = request.query_params.get("q", "").strip()[:_LONGEST_SEARCH]
        if not typed:
            return await self.view("tables", request)
        if await self._is_unchanged(request):
            return Response(status_code=204)
        body = Markup(filled("found", phones_language(request), search(self._replica.hall, typed)))
        return self._page(request, "tables", f"/find?{urlencode({'q': typed})}", body, typed)

    async def _is_unchanged(self, request: Request) -> bool:
        self._replies.note_visit(request)
        if await self._replies.nothing_new(request, BOARD):
            return True
        await self._replies.let_taps_pass(request)
        return False

    def _body(self, view: str, wanted_round: int | None, language: Language) -> Markup:
        state = self._replica.state(BOARD)
        if state != self._rendered_state:
            self._rendered_state = state
            self._rendered = {}
        key = (view, wanted_round, language)
        if key in self._rendered:
            return self._rendered[key]

        template, context = board(self._replica.hall.snapshot, view, wanted_round, language)
        body = Markup(filled(template, language, context | {"view": view}))
        # Asking for rounds that do not exist must not fill the memory.
        if wanted_round is None or wanted_round == context.get("shown"):
            self._rendered[key] = body
        return body

    def _page(self, request: Request, tab: str, here: str, body: Markup, typed: str = "") -> Response:
        live = self._replica.state(BOARD)
        context = {"body": body, "here": here, "live": live, "reload": _RELOAD_SECONDS, "typed": typed}
        return self._replies.page(request, "board", tab, context)
