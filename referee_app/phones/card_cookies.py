"""How a phone holds its card.

The code is in an address only as the card is scanned. It then moves to a cookie, and the page's address has just the
entrant's number, so that sharing the page or a screenshot gives nothing away.
"""

from starlette.requests import Request
from starlette.responses import Response

_A_WEEK_IN_SECONDS = 7 * 24 * 3600
# The cookie that holds the number of the entrant whose page was last open, where the others hold a code.
_LAST_ENTRANT = "last"


def keep_code(request: Request, response: Response, entrant: int, code: str) -> None:
    response.set_cookie(_cookie_name(request, str(entrant)), code, _A_WEEK_IN_SECONDS, httponly=True)


def keep_as_last_opened(request: Request, response: Response, entrant: int) -> None:
    response.set_cookie(_cookie_name(request, _LAST_ENTRANT), str(entrant), _A_WEEK_IN_SECONDS, httponly=True)


def code_held(request: Request, entrant: str) -> str | None:
    """Return the code that the phone holds for an entrant's number. The card may have been replaced since."""
    return request.cookies.get(_cookie_name(request, entrant))


def code_last_opened(request: Request) -> str | None:
    entrant = request.cookies.get(_cookie_name(request, _LAST_ENTRANT))
    if entrant is None:
        return None
    return code_held(request, entrant)


def _cookie_name(request: Request, entrant: str) -> str:
    """Each card has its own cookie, so that two on one phone stay apart. So has each division's port."""
    return f"card{request.url.port}-{entrant}"
