"""The addresses behind an entrant's card: opening it, its own page, and what it sends."""

import secrets
from collections import defaultdict
from collections.abc import Mapping
from urllib.parse import urlencode

from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from referee_app.desk.scoring.from_phone import OwnSheet, Sending, seat_of
from referee_app.event.model import Wording
from referee_app.language.i18n import Words, sentences, text
from referee_app.language.refusal import Refusal
from referee_app.phones import card_cookies
from referee_app.phones.codes import as_typed
from referee_app.phones.guard import body_of
from referee_app.phones.league_page import league_page
from referee_app.phones.messages import Call, Send
from referee_app.phones.news import Reader
from referee_app.phones.own_pages import Offer, home
from referee_app.phones.pages import Context, Said
from referee_app.phones.replies import Replies, round_number_in
from referee_app.phones.status import Step
from referee_app.phones.steps import STEPS_WITH_A_PAGE, step_page

_RELOAD_SECONDS = 1
_TICKET_BYTES = 8
_LONGEST_TICKET = 2 * _TICKET_BYTES
_LONGEST_MARK = 16
# Every other field of an address or a form answers one of a step's questions.
_NOT_ANSWERS = ("do", "sheet", "round", "ticket", "leave", "after", "reload", "saved")
# What the phone is told once each step is on disk.
_SAVED: dict[str, Words] = {
    "deal": text("The deal is saved."),
    "take_back": text("Taken back, and saved."),
    "finals": text("Sent and saved."),
    "confirm": text("Your confirmation is saved."),
    "withdraw": text("Your confirmation is withdrawn."),
    "dispute": text("Saved. The others have been told."),
    "call": text("Your call has reached the referee's desk."),
    "uncall": text("The call is cancelled."),
}
_NOT_SAVED = text("That was not saved.")
_OVERTAKEN = text("The sheet changed before you had finished, so nothing of yours was saved.")


def _answers(given: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in given.items() if name not in _NOT_ANSWERS}


def _address(reader: Reader) -> str:
    if reader.round is None:
        return f"/card/{reader.entrant}"
    return f"/card/{reader.entrant}/{reader.round}"


class CardSite:
    def __init__(self, replies: Replies) -> None:
        self._replies = replies
        self._replica = replies.replica
        # For each entrant, the steps that it has completed, each with the mark of the sheet that it was for.
        self._completed: defaultdict[int, set[tuple[Step, str]]] = defaultdict(set)

    # Opening a card

    async def scanned(self, request: Request) -> Response:
        code = request.path_params["code"]
        if code not in self._replica.entrant_with_code:
            raise HTTPException(404)
        return self._open(request, code)

    async def typed(self, request: Request) -> Response:
        typed = QueryParams(await body_of(request)).get("code", "")
        code = as_typed(typed)
        if code in self._replica.entrant_with_code:
            return self._open(request, code)
        said = Said(text("No card has this code. Check it, or ask the referee."), "bad")
        return self._ask_for_code(request, said, typed)

    def _open(self, request: Request, code: str) -> Response:
        entrant = self._replica.entrant_with_code[code]
        response = RedirectResponse(_address(Reader(entrant)), 303)
        card_cookies.keep_code(request, response, entrant, code)
        return response

    async def mine(self, request: Request) -> Response:
        """Lead back from the board to the card that this phone last had open."""
        code = card_cookies.code_last_opened(request)
        if code in self._replica.entrant_with_code:
            return RedirectResponse(_address(Reader(self._replica.entrant_with_code[code])), 303)
        return self._replies.page(request, "code", "mine", {"here": "/mine", "typed": ""})

    def _ask_for_code(self, request: Request, said: Said, typed: str = "") -> Response:
        return self._replies.page(request, "code", "mine", {"here": "/mine", "typed": typed, "said": said}, 404)

    def _valid_code(self, request: Request) -> str | None:
        """Return the code that this phone holds for the entrant in the address, if it is still that entrant's."""
        entrant = request.path_params["entrant"]
        code = card_cookies.code_held(request, entrant)
        if code in self._replica.entrant_with_code and str(self._replica.entrant_with_code[code]) == entrant:
            return code
        return None

    def _without_a_card(self, request: Request) -> Response:
        if card_cookies.code_held(request, request.path_params["entrant"]) is None:
            why = text("This page opens only from your own card, in a browser that keeps cookies.")
        else:
            why = text("This card has been replaced. Ask the referee for the new one.")
        return self._ask_for_code(request, Said(why, "warn"))

    # The entrant's own page

    async def show(self, request: Request) -> Response:
        code = self._valid_code(request)
        if code is None:
            return self._without_a_card(request)
        entrant = self._replica.entrant_with_code[code]
        self._replies.note_visit(request, entrant)
        if await self._replies.nothing_new(request, entrant):
            return Response(status_code=204)
        if not self._replica.is_playing(entrant):
            await self._replies.let_taps_pass(request)
        # The card may have been replaced during the wait.
        if self._valid_code(request) is None:
            return self._without_a_card(request)

        reader = self._reader(entrant, round_number_in(request.path_params))
        given = request.query_params
        step = STEPS_WITH_A_PAGE.get(given.get("do", ""))
        if step is not None:
            response = self._step(request, reader, step, given)
        elif given.get("saved") in _SAVED:
            response = self._home(request, reader, Said(_SAVED[given["saved"]], "good"))
        else:
            response = self._home(request, reader)
        card_cookies.keep_as_last_opened(request, response, entrant)
        return response

    def _reader(self, entrant: int, round_number: int | None) -> Reader:
        """Return the page of the entrant's league match in that round, or its first page if it has no such match."""
        sheet = seat_of(self._replica.snapshot, entrant, round_number)
        if sheet is None:
            return Reader(entrant)
        return Reader.of_match(self._replica.snapshot, entrant, sheet.at.round)

    def _sheet_of(self, reader: Reader) -> OwnSheet | None:
        return seat_of(self._replica.snapshot, reader.entrant, reader.round)

    def _card_context(self, reader: Reader) -> Context:
        """Return what every page behind a card needs. All that is sent goes to the `card`, from whichever page."""
        return {
            "card": _address(Reader(reader.entrant)),
            "home": _address(reader),
            "live": self._replica.state(reader.entrant),
            "ticket": secrets.token_hex(_TICKET_BYTES),
        }

    def _home(
        self, request: Request, reader: Reader, said: Said | None = None, again: Offer | None = None, status: int = 200
    ) -> Response:
        context = self._card_context(reader)
        context |= {"said": said, "here": _address(reader), "reload": _RELOAD_SECONDS, "again": again}
        if self._replica.snapshot.league and reader.round is None:
            context |= league_page(self._replica, reader.entrant)
            return self._replies.page(request, "matches", "mine", context, status)
        return self._replies.page(request, "sheet", "mine", context | home(self._replica, reader), status)

    def _step(self, request: Request, reader: Reader, step: Step, given: Mapping[str, str]) -> Response:
        """Show the step that is asked for while its sheet still stands, and otherwise the entrant's own page."""
        sheet = self._sheet_of(reader)
        mark = given.get("sheet", "")
        sheet_has_changed = sheet is None or mark != sheet.scored.mark
        # A page that asks for the next change is still on a screen, perhaps that of the partner who did not send it.
        has_gone_back = (step, mark) in self._completed[reader.entrant] and "after" not in given
        if sheet_has_changed and has_gone_back:
            # The browser has gone back to a step of something that was saved, so there is nothing to warn of.
            return self._home(request, reader)
        # A call can be cancelled whatever has happened to the sheet.
        if sheet is None or (sheet_has_changed and step != "uncall"):
            return self._overtaken(request, reader, step, given)

        if step == "call" or step == "uncall":
            if sheet.where not in self._replica.calls:
                return self._home(request, reader)
        elif sheet.has_done(step):
            return self._home(request, reader)
        elif why_not := sheet.why_not(step):
            return self._home(request, reader, Said(why_not))
        return self._possible_step(request, reader, sheet, step, given)

    def _possible_step(
        self, request: Request, reader: Reader, sheet: OwnSheet, step: Step, given: Mapping[str, str]
    ) -> Response:
        answers = _answers(given)
        try:
            template, step_context = step_page(sheet, step, answers)
        except Refusal as refusal:
            return self._home(request, reader, Said(refusal.why, "bad"))
        fields = {**answers, "do": step, "sheet": sheet.scored.mark}
        address = f"{_address(reader)}?{urlencode(fields)}"
        context = self._card_context(reader) | step_context
        context |= {"fields": fields, "answers": answers, "round": sheet.at.round, "here": address, "step": address}
        if "leave" not in given:
            return self._replies.page(request, template, "", context)

        # Leaving an entry is asked about only if something would be lost.
        if not any(answers.values()):
            return self._home(request, reader)
        context |= {"here": f"{address}&leave=1", "said": None}
        return self._replies.page(request, "leave", "", context)

    def _overtaken(self, request: Request, reader: Reader, step: Step, given: Mapping[str, str]) -> Response:
        """Show its own page to an entrant that was part of the way through a step when the sheet changed.

        Mostly two phones were entering the same deal, and the slower one must not be led to enter it again.
        """
        sheet = self._sheet_of(reader)
        if sheet is None or step == "call" or step == "uncall":
            return self._home(request, reader, Said(_OVERTAKEN))
        if sheet.has(Sending(step, given.get("sheet", ""), _answers(given))):
            return self._home(request, reader, Said(text("That is saved already. It counts once."), "good"))
        why = _OVERTAKEN
        if step == "deal" and self._replica.news.ends_with_a_deal(reader):
            number = len(sheet.at.match.entries)
            why = text(
                "Deal {n} is in already: {facts}. Yours was not saved. Do not enter a deal twice.",
                n=number,
                facts=sheet.entry_text(number - 1),
            )
        return self._home(request, reader, Said(why), _once_more(sheet, step, given))

    # What it sends

    async def send(self, request: Request) -> Response:
        given = QueryParams(await body_of(request))
        code = self._valid_code(request)
        if code is None:
            return self._without_a_card(request)
        entrant = self._replica.entrant_with_code[code]
        step = _step_to_send(given)
        refused = await self._carry_out(code, step, given)
        # The card may have been replaced during the wait.
        if self._valid_code(request) is None:
            return self._without_a_card(request)
        reader = self._reader(entrant, round_number_in(given))
        if refused:
            again = _once_more(self._sheet_of(reader), step, given)
            return self._home(request, reader, Said(sentences([_NOT_SAVED, refused]), "bad"), again, 409)
        mark = given.get("sheet", "")[:_LONGEST_MARK]
        self._completed[entrant].add((step, mark))
        return RedirectResponse(f"{_address(reader)}?saved={step}", 303)

    async def _carry_out(self, code: str, step: Step, given: Mapping[str, str]) -> Wording | None:
        """Return why the step was refused, or None once it is on disk."""
        ticket = given.get("ticket", "")[:_LONGEST_TICKET]
        if step == "call" or step == "uncall":
            wanted = step == "call"
            # Rounds count from 1, so the keeper refuses a call that names none.
            round_number = round_number_in(given) or 0
            return await self._replica.ask(lambda request_id: Call(request_id, code, wanted, round_number, ticket))
        sending = Sending(step, given.get("sheet", ""), _answers(given), ticket, round_number_in(given))
        return await self._replica.ask(lambda request_id: Send(request_id, code, sending))


def _step_to_send(given: Mapping[str, str]) -> Step:
    name = given.get("do", "")
    if name == "call":
        return "call"
    if name not in STEPS_WITH_A_PAGE:
        raise HTTPException(400)
    return STEPS_WITH_A_PAGE[name]


def _once_more(sheet: OwnSheet | None, step: Step, given: Mapping[str, str]) -> Offer | None:
    """Offer a way back to an entry that was not saved, so that nothing has to be tapped in again."""
    answers = _answers(given)
    if sheet is None or not answers:
        return None
    if not sheet.at.match.started and given.get("sheet") != sheet.scored.mark:
        # This is the sheet of another round, or one that the referee has cleared.
        return None
    if step == "deal" and not sheet.why_not(step):
        return Offer(step, text("Check it again, as deal {number}", number=sheet.scored.sheet.deals + 1), answers)
    if step == "finals" and not sheet.why_not(step):
        return Offer(step, text("Check the figures again"), answers)
    return None
