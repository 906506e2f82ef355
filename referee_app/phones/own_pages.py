"""An entrant's own page: its status, its sheet, what it can do, its team's meeting and its results."""

from types import MappingProxyType
from typing import NamedTuple

from referee_app.desk.scoring.from_phone import Act, OwnSheet, seat_of
from referee_app.event.describe import match_role
from referee_app.event.names import entrant_name
from referee_app.games.guide import Answers
from referee_app.language.i18n import Words, joined, text
from referee_app.phones.lists import entries_of, results_of, rounds_to_come, scoreboard
from referee_app.phones.news import Reader
from referee_app.phones.pages import Context
from referee_app.phones.prospects import place_after_last_round
from referee_app.phones.replica import Replica
from referee_app.phones.seating import round_as_due, table_number
from referee_app.phones.status import Step, status_at_the_table, status_without_a_table
from referee_app.phones.steps import take_back_title
from referee_app.phones.team_meeting import team_meeting
from referee_app.phones.voice import voice_of
from referee_app.play.scored import ScoredRound
from referee_app.play.where import round_name


class Offer(NamedTuple):
    """A button that begins a step, with any `answers` that it already has."""

    step: Step
    title: Words
    answers: Answers = MappingProxyType({})


def home(replica: Replica, reader: Reader) -> Context:
    """Return the context of an entrant's own page. The offer that is its next step is the `main` button."""
    snapshot = replica.snapshot
    entrant = reader.entrant
    context: Context = {
        "name": entrant_name(snapshot, entrant),
        "news": replica.news.of(reader),
        "results": results_of(snapshot, entrant),
        "to_come": rounds_to_come(replica.hall, entrant),
        "place": "",
    }
    if snapshot.event.is_club_night:
        context["place"] = place_after_last_round(replica.hall.snapshot, entrant)
    sheet = seat_of(snapshot, entrant, reader.round)
    if sheet is None:
        return context | {"status": status_without_a_table(replica.hall, entrant), "sheet": None, "main": None}
    status = status_at_the_table(replica.hall, sheet, entrant)
    called = sheet.where in replica.calls
    main_offer = None
    other_offers = []
    for offer in [*_offers_on_the_sheet(sheet), _offer_to_call(called)]:
        if offer.step == status.step:
            main_offer = offer
        else:
            other_offers.append(offer)
    played = snapshot.round(sheet.at.round)
    return context | {
        "status": status,
        "sheet": sheet,
        "called": called,
        "main": main_offer,
        "offers": other_offers,
        "table": table_number(snapshot, sheet.scored),
        "seats": _own_seat(sheet),
        "round": joined([_round_of(played, sheet), match_role(snapshot, played, sheet.at.match), sheet.at.game_name]),
        "score": scoreboard(sheet, sheet.scored),
        "next_deal": _next_deal(sheet),
        "entries": entries_of(sheet),
        "meeting": team_meeting(snapshot, sheet, entrant),
    }


def _round_of(played: ScoredRound, sheet: OwnSheet) -> Words:
    if sheet.is_open:
        return round_as_due(played)
    return round_name(played.number)


def _own_seat(sheet: OwnSheet) -> Words:
    if sheet.at.game.partnered:
        return text("You sit {seats}", seats=sheet.place)
    return text("You have seat {n}", n=sheet.seat + 1)


def _next_deal(sheet: OwnSheet) -> Words:
    if sheet.guide is None or sheet.why_not("deal") or sheet.scored.awaits_confirmation:
        return ""
    return sheet.guide.what_next(sheet.scored.sheet, sheet.names)


def _offers_on_the_sheet(sheet: OwnSheet) -> list[Offer]:
    """List what the entrant can do to its sheet just now, in the order of the buttons."""
    voice = voice_of(sheet)
    titles: dict[Act, Words] = {
        "dispute": voice.disagree,
        "withdraw": voice.withdraw,
        "deal": text("Enter deal {number}", number=sheet.scored.sheet.deals + 1),
        "finals": _finals_title(sheet),
        "take_back": take_back_title(sheet),
        "confirm": _confirm_title(sheet),
    }
    if sheet.has_done("confirm"):
        del titles["dispute"]
    offers = []
    for act, title in titles.items():
        if sheet.why_not(act) or sheet.has_done(act):
            continue
        if act == "finals":
            offers.append(Offer(act, title, sheet.finals_form.answers_for(sheet.phones.finals)))
        else:
            offers.append(Offer(act, title))
    return offers


def _offer_to_call(called: bool) -> Offer:
    if called:
        return Offer("uncall", text("We no longer need the referee"))
    return Offer("call", text("Call the referee"))


def _confirm_title(sheet: OwnSheet) -> Words:
    if sheet.scored.awaits_confirmation:
        return text("Check and confirm")
    return text("End the match here")


def _finals_title(sheet: OwnSheet) -> Words:
    figures = sheet.at.game.measures.figures
    if sheet.phones.finals:
        return text("Mend the final {figures}", figures=figures)
    if sheet.guide:
        return text("Send only the final {figures}", figures=figures)
    return text("Send the final {figures}", figures=figures)
