"""The regulations (竞赛规程), which go out before anyone has signed up."""

from collections.abc import Sequence

from referee_app.event.awards import places_of
from referee_app.event.model import Event
from referee_app.event.snapshot import Snapshot
from referee_app.event.timetable import clock_text, slots_of
from referee_app.event.units import has_units, unit_method_text
from referee_app.language.i18n import Words, counted, joined, sentences, text, text_in
from referee_app.reports.handouts.issuing import (
    BLANK_DATE,
    date_of,
    formal_paper,
    name_of_all,
    numbered_heading,
    written_date,
)
from referee_app.reports.handouts.rules_sheet import event_notice
from referee_app.reports.handouts.shared import once_or_by_division, shared_event, typed_lines
from referee_app.reports.handouts.sign_up_form import form_title, sign_up_form
from referee_app.reports.handouts.timetable import day_name
from referee_app.reports.prose import BLANK, Block, Closing, Paragraph, listed_in_prose, or_blank
from referee_app.reports.report import Report

TITLE = text("Regulations")


def regulations_report(divisions: Sequence[Snapshot]) -> Report:
    """Write the regulations as they are sent out, with room for a seal and with the sign-up form attached."""
    event = shared_event(divisions)
    name = name_of_all(divisions)
    attached = Paragraph(text("Attached: {title}", title=form_title(name)))
    closing = Closing([or_blank(event.organiser), written_date(event.regulations.issued_on) or BLANK_DATE])
    body = [*regulations_text(divisions), attached, closing, *sign_up_form(divisions)]
    return formal_paper(name, TITLE, body)


def regulations_text(divisions: Sequence[Snapshot]) -> list[Block]:
    """Return the regulations' sections under their numbered headings."""
    event = shared_event(divisions)
    said = event.regulations
    sections: list[tuple[Words, Sequence[Block]]] = [(text("Organiser"), [Paragraph(or_blank(event.organiser))])]
    if said.host:
        sections.append((text("Run by"), _paragraphs(said.host)))
    sections += [
        (text("Time and place"), _time_and_place(divisions, event)),
        (text("Who may enter"), _entries(divisions, event)),
        (text("How to sign up"), _signing_up(event)),
        (text_in("regulations", "Format"), once_or_by_division(divisions, _format)),
        (text("Rules of play"), once_or_by_division(divisions, _rules)),
        (text("Places and prizes"), once_or_by_division(divisions, _prizes)),
        (text("Other matters"), _other_matters(event)),
    ]
    blocks: list[Block] = []
    for number, (heading, body) in enumerate(sections, 1):
        blocks += [numbered_heading(number, heading), *body]
    return blocks


def _paragraphs(typed: str) -> list[Block]:
    return [Paragraph(line) for line in typed_lines(typed)]


def _time_and_place(divisions: Sequence[Snapshot], event: Event) -> list[Block]:
    times = once_or_by_division(divisions, lambda division: [_when(division, event)])
    return [*times, Paragraph(text("The venue is {venue}.", venue=or_blank(event.venue)))]


def _when(snapshot: Snapshot, event: Event) -> Words:
    """Say on which days there is play, and when each begins."""
    first_day = date_of(event) or BLANK_DATE
    if snapshot.has_league:
        return text("Play begins on {date}, and the opponents agree when to play each league match.", date=first_day)
    starts: dict[int, int | None] = {}
    for slot in slots_of(snapshot):
        starts.setdefault(slot.day, slot.begins)
    days = []
    for day, begins in (starts or {0: None}).items():
        named = first_day
        if len(starts) > 1 and (day or event.date):
            named = day_name(event, day)
        if begins is not None:
            named = text("{date}, from {time}", date=named, time=clock_text(begins))
        days.append(named)
    return text("Play is on {days}.", days=joined(days, text("; ")))


def _entries(divisions: Sequence[Snapshot], event: Event) -> list[Block]:
    blocks = _paragraphs(event.regulations.who_may_enter) or [Paragraph(text("Open to: {who}", who=BLANK))]
    if len(divisions) > 1:
        names = listed_in_prose([division.event.division for division in divisions])
        blocks.append(Paragraph(text("The divisions are {names}.", names=names)))
    elif divisions[0].event.division:
        blocks.append(Paragraph(text("These regulations are for {name}.", name=divisions[0].event.division)))
    return blocks + once_or_by_division(divisions, _who_enters)


def _who_enters(snapshot: Snapshot) -> list[Words]:
    event = snapshot.event
    if event.is_club_night:
        return [text("Players enter on their own, and are seated afresh for each round.")]
    if event.pairs_in_a_team:
        return [text("Entry is by teams, each of {n} pairs.", n=event.pairs_in_a_team)]
    if event.partner_seed is not None or snapshot.waiting_for_partners:
        return [text("Players enter on their own, and partners are drawn by lot.")]
    return [text("Entry is by pairs, who stay together throughout.")]


def _signing_up(event: Event) -> list[Block]:
    said = event.regulations
    closes = written_date(said.closing_date) or BLANK_DATE
    request = Paragraph(text("Please fill in the sign-up form and return it by {date}.", date=closes))
    how = _paragraphs(said.how_to_sign_up) or [Paragraph(text("Send it to: {where}", where=BLANK))]
    return [request, *how]


def _format(snapshot: Snapshot) -> list[Words]:
    paragraphs = list(event_notice(snapshot))
    is_an_estimate = snapshot.likely_field != len(snapshot.field.entrants)
    if is_an_estimate:
        field = snapshot.event.will_compete.how_many(snapshot.likely_field)
        paragraphs.append(text("This is planned for {field}, and may be changed to suit the entries.", field=field))
    return paragraphs


def _rules(snapshot: Snapshot) -> list[Words]:
    game = snapshot.game
    first, *rest = [said.words for said in game.words.in_sentences(draws=snapshot.allows_draws)]
    paragraphs = [sentences([text("The game is {game}.", game=game.title), first]), *rest]
    return [text("({n}) {rule}", n=number, rule=rule) for number, rule in enumerate(paragraphs, 1)]


def _prizes(snapshot: Snapshot) -> list[Words]:
    event = snapshot.event
    paragraphs: list[Words] = []
    for award, places in zip(event.awards, places_of(event.awards), strict=True):
        if len(places) == 1:
            tier = text("{tier} goes to place {place}", tier=award.name, place=places[0])
        else:
            tier = text("{tier} goes to places {first} to {last}", tier=award.name, first=places[0], last=places[-1])
        paragraphs.append(_with_its_prize(tier, award.prize))
    if not event.awards:
        paragraphs.append(_places_with_prizes(event.stages[-1].prizes))
    if event.unit_ranking and has_units(snapshot):
        paragraphs.append(sentences([text("The units are also ranked."), _unit_method(snapshot)]))
    for name, prize in dict.fromkeys((award.name, award.prize) for award in event.special_awards):
        paragraphs.append(_with_its_prize(text("There is also the award “{name}”", name=name), prize))
    return paragraphs


def _with_its_prize(tier: Words, prize: str) -> Words:
    if prize:
        return text("{tier}, and the prize is {prize}.", tier=tier, prize=prize)
    return text_in("a whole sentence", "{tier}.", tier=tier)


def _places_with_prizes(count: int) -> Words:
    if count == 0:
        return text("The final places will be announced after play.")
    return counted("The first place wins a prize.", "The first {n} places win prizes.", count)


def _unit_method(snapshot: Snapshot) -> Words:
    method = snapshot.event.unit_ranking
    if method == "place_sum" and snapshot.event.stages[0].unit_pairs is None:
        # How many places count is not known until the entries are in.
        return text("Each adds up as many of its best places as the smallest unit has, and the lowest sum wins.")
    return unit_method_text(snapshot, method)


def _other_matters(event: Event) -> list[Block]:
    blocks = _paragraphs(event.regulations.other_matters)
    if event.chief_referee:
        blocks.append(Paragraph(text("The chief referee is {name}.", name=event.chief_referee)))
    return [*blocks, Paragraph(text("The organiser decides whatever these regulations leave open."))]
