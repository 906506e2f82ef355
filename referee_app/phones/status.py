"""The top of an entrant's page: what the state is, who must act, and the entrant's one next step."""

from typing import Literal, NamedTuple

from referee_app.desk.scoring.from_phone import Act, OwnSheet
from referee_app.event.results_in_words import outcome_text
from referee_app.language.i18n import Words, sentences, text
from referee_app.phones.hall_view import HallView
from referee_app.phones.prospects import games_text, planned_seat, prospect_of
from referee_app.phones.seating import company_of, company_sentence, opens_as_a_league, table_and_place
from referee_app.phones.voice import voice_of

Step = Act | Literal["call", "uncall"]
Tone = Literal["plain", "good", "warn", "bad"]


class Status(NamedTuple):
    """`step` is what the page's main button does. It is None where the entrant can only wait."""

    title: Words
    words: Words
    tone: Tone = "plain"
    step: Step | None = None


def status_without_a_table(hall: HallView, entrant: int) -> Status:
    snapshot = hall.snapshot
    played = snapshot.current
    if played is None:
        start = snapshot.event.start_time
        begins: Words = ""
        if start:
            begins = text("Play is planned to begin at {time}.", time=f"{start:%H:%M}")
        coming = planned_seat(hall, entrant) or text("Your table will show here once round 1 is published.")
        if opens_as_a_league(snapshot):
            coming = text("Your matches will show here once the league has begun.")
        return Status(text("Not started yet"), sentences([begins, coming]))
    title = text("You have no match in round {round}", round=played.number)
    if entrant in played.attending and snapshot.event.is_club_night:
        title = text("You sit out round {round}", round=played.number)
    elif entrant in played.attending:
        title = text("You have a bye in round {round}", round=played.number)
    prospect = prospect_of(hall, entrant)
    return Status(prospect.title or title, prospect.words)


def status_at_the_table(hall: HallView, sheet: OwnSheet, entrant: int) -> Status:
    if sheet.scored.needs_winner:
        words = text("The match has ended level. Call the referee to say who goes on.")
        return Status(text("The referee must decide"), words, "warn", "call")
    if not sheet.is_open:
        return _after_the_match(hall, sheet, entrant)
    if sheet.scored.disputed_by:
        return _in_dispute(sheet)
    if sheet.scored.awaits_confirmation:
        return _awaiting_confirmation(sheet)
    return _in_play(sheet, games_text(hall.snapshot, entrant))


def _in_play(sheet: OwnSheet, games: Words) -> Status:
    if sheet.guide and sheet.at.match.entries:
        title: Words = text("Deal {number} is in play", number=sheet.scored.sheet.deals + 1)
        return Status(
            title, sentences([text("Anybody at the table can enter it when it is over."), games]), step="deal"
        )
    if sheet.at.snapshot.league:
        title = company_of(sheet.at.then, sheet.at.match, sheet.entrant)
        opponents: Words = ""
    else:
        title = text("Table {table}, {seats}", table=sheet.at.table, seats=sheet.place)
        opponents = company_sentence(sheet.at.then, sheet.at.match, sheet.entrant)
    if sheet.guide:
        return Status(
            title, sentences([opponents, text("Anybody at the table can enter each deal."), games]), step="deal"
        )
    if sheet.at.match.entries:
        return Status(title, sentences([opponents, text("The referee is keeping this sheet."), games]))
    on_paper = text("Keep the deals on paper. Anybody at the table can send the final scores.")
    return Status(title, sentences([opponents, on_paper, games]), step="finals")


def _awaiting_confirmation(sheet: OwnSheet) -> Status:
    result = sheet.result_text()
    voice = voice_of(sheet)
    if sheet.has_done("confirm"):
        words: Words = sentences([text("You have confirmed {result}.", result=result), voice.rule])
        return Status(text("Waiting for {name}", name=sheet.awaited), words)
    if sheet.scored.confirmed:
        words = text("The sheet gives {result}. Do you agree?", result=result)
        return Status(text("Your turn to confirm"), words, "warn", "confirm")
    return Status(voice.must_confirm, text("The sheet gives {result}.", result=result), "warn", "confirm")


def _in_dispute(sheet: OwnSheet) -> Status:
    assert sheet.scored.disputed_by is not None
    title = text("{name} disagrees", name=sheet.name_of(sheet.scored.disputed_by))
    if sheet.has_done("dispute"):
        title = text("You have disagreed")
    words = text("Nothing stands yet. Anybody at the table can mend the sheet, or call the referee.")
    if sheet.phones.finals:
        return Status(title, words, "warn", "finals")
    if sheet.why_not("take_back"):
        return Status(title, words, "warn", "call")
    return Status(title, words, "warn", "take_back")


def _where_next(hall: HallView, player: int) -> Words:
    """At a club night, a player who has finished wants to know first of all where to go."""
    if not hall.coming_rounds or player not in hall.coming_rounds[0].match_of:
        return ""
    place = table_and_place(hall.snapshot, hall.coming_rounds[0].match_of[player], player)
    return text("Finished. Next: {place}", place=place)


def _after_the_match(hall: HallView, sheet: OwnSheet, entrant: int) -> Status:
    snapshot = hall.snapshot
    meeting = snapshot.round(sheet.at.round).meeting_at(sheet.at.table)
    if meeting.needs_winner:
        words = text("The meeting has ended level. Call the referee to say which team goes on.")
        return Status(text("The referee must decide"), words, "warn", "call")
    result = outcome_text(sheet.at.then, sheet.at.match, sheet.at.whole.outcome)
    if sheet.phones.settled:
        ended = text("Confirmed by the table: {result}.", result=result)
    else:
        ended = text("Entered by the referee: {result}.", result=result)
    title = _where_next(hall, entrant) or snapshot.competing.TABLE_FINISHED
    prospect = prospect_of(hall, entrant)
    return Status(prospect.title or title, sentences([ended, games_text(snapshot, entrant), prospect.words]), "good")
