"""The news report: a few paragraphs for the office to edit. It says only what the event's record shows."""

from collections.abc import Sequence
from dataclasses import replace

from referee_app.event.bracket_notes import final_series_text
from referee_app.event.outcome import prize_winners
from referee_app.event.snapshot import Snapshot
from referee_app.event.units import unit_standings
from referee_app.formats.neighbours import titles_of
from referee_app.language.i18n import Words, counted, joined, listed, sentences, text, text_in
from referee_app.language.spelling import plain
from referee_app.play.competing import Players
from referee_app.play.entrants import MIXED, Person
from referee_app.reports.common import unsettled
from referee_app.reports.handouts.issuing import (
    BLANK_DATE,
    closing_after_play,
    date_of,
    days_of,
    details_of,
    formal_paper,
    lasted_many_days,
    name_of_all,
)
from referee_app.reports.handouts.turnout import those_who_came, turnout
from referee_app.reports.prose import Block, Paragraph, listed_in_prose, or_blank
from referee_app.reports.report import Report
from referee_app.reports.results.honours import (
    Honour,
    Winner,
    check_has_results,
    competitor_as_winner,
    honours_of,
    special_honours,
)

_LEADING_UNITS = 3


def news_report(divisions: Sequence[Snapshot]) -> Report:
    check_has_results(divisions)
    paragraphs: list[Words] = [sentences([_when_and_where(divisions), _who_took_part(divisions)])]
    if len(divisions) == 1:
        (only,) = divisions
        paragraphs += [sentences([_game(only), _format(only)]), _results(only)]
    else:
        paragraphs += _by_division(divisions)
    special = special_honours(divisions)
    if special:
        paragraphs.append(sentences([text("There were special awards as well."), *map(_who_won, special)]))

    body: list[Block] = [Paragraph(words) for words in paragraphs]
    for snapshot in divisions:
        body += [Paragraph(note, "note") for note in unsettled(snapshot)]
    body.append(closing_after_play(divisions))
    event = name_of_all(divisions)
    return replace(formal_paper(event, text("News report"), body), title=[text("{event} concludes", event=event)])


def _by_division(divisions: Sequence[Snapshot]) -> list[Words]:
    """Return a paragraph for each division. If they all played the same game, it is named once, before them."""
    same_game = all(snapshot.game.title == divisions[0].game.title for snapshot in divisions)
    opening: list[Words] = [
        text("The divisions were {names}.", names=listed_in_prose([each.event.division for each in divisions]))
    ]
    if same_game:
        opening.insert(0, _game(divisions[0]))
    paragraphs: list[Words] = [sentences(opening)]
    for snapshot in divisions:
        told = [_format(snapshot), _results(snapshot)]
        if not same_game:
            told.insert(0, _game(snapshot))
        paragraphs.append(text("{who}: {what}", who=snapshot.event.division, what=sentences(told)))
    return paragraphs


def _game(snapshot: Snapshot) -> Words:
    return text("The game was {game}.", game=snapshot.game.title)


def _when_and_where(divisions: Sequence[Snapshot]) -> Words:
    event = details_of(divisions)
    facts = {"event": name_of_all(divisions), "organiser": or_blank(event.organiser), "venue": or_blank(event.venue)}
    if lasted_many_days(divisions):
        return text(
            "{event}, organised by {organiser}, was held at {venue} from {first} to {last}.",
            first=date_of(event) or BLANK_DATE,
            last=BLANK_DATE,
            **facts,
        )
    return text("{event}, organised by {organiser}, was held at {venue} on {day}.", day=days_of(divisions), **facts)


def _who_took_part(divisions: Sequence[Snapshot]) -> Words:
    """Count the competitors. Their players and their units are counted only if every one of them is known."""
    people: list[Person] = []
    for snapshot in divisions:
        for number in those_who_came(snapshot):
            people += competitor_as_winner(snapshot, number).people
    competitors = turnout(divisions)
    come_alone = any(isinstance(snapshot.competing, Players) for snapshot in divisions)
    if not come_alone and all(person.name for person in people):
        competitors = text("{n} players in {competitors}", n=len(people), competitors=competitors)
    units = {plain(unit) for person in people for unit in person.unit.split(MIXED)}
    if len(units) > 1 and "" not in units:
        return text("In all, {competitors} from {n} units took part.", competitors=competitors, n=len(units))
    return text("In all, {competitors} took part.", competitors=competitors)


def _format(snapshot: Snapshot) -> Words:
    titles = titles_of(snapshot.event.stages, snapshot.game)
    played = [titles[stage.index] for stage in snapshot.stages if stage.rounds]
    length = counted("{n} round", "{n} rounds", len(snapshot.published))
    if len(played) > 1:
        how = text(
            "Its stages were {stages}, with {rounds} in all.",
            stages=listed_in_prose(played),
            rounds=length,
        )
    else:
        how = text("It was played over {rounds}, in the {stage} format.", stage=listed(played), rounds=length)
    return sentences([how, final_series_text(snapshot)])


def _results(snapshot: Snapshot) -> Words:
    told: list[Words] = []
    for honour in honours_of(snapshot, prize_winners(snapshot)):
        if snapshot.event.awards:
            told.append(_who_won(honour))
        else:
            # A title such as "Champion" is not something that goes to anybody.
            told.append(text("{title}: {winners}.", title=honour.title, winners=_all_of(honour)))
    if snapshot.event.unit_ranking:
        for unit in unit_standings(snapshot):
            if unit.rank <= _LEADING_UNITS:
                told.append(text("{unit} took place {n} among the units.", unit=unit.unit, n=unit.rank))
    return sentences(told)


def _who_won(honour: Honour) -> Words:
    return text("{award} went to {winners}.", award=honour.title, winners=_all_of(honour))


def _all_of(honour: Honour) -> Words:
    return joined(map(_in_full, honour.winners), text_in("between winners", "; "))


def _in_full(winner: Winner) -> Words:
    """Name a winner with its unit and its players."""
    who: Words = winner.name
    if winner.named_for_its_people:
        who = listed(winner.names)
    elif winner.players:
        who = text_in("winner", "{name} ({players})", name=winner.name, players=winner.players)
    if winner.home:
        return text_in("winner", "{who} of {unit}", who=who, unit=winner.home)
    return who
