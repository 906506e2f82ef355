"""The prize receipt, on which each winner signs, for the accounts."""

from collections import Counter
from collections.abc import Sequence

from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, counted, listed, sentences, text, text_in
from referee_app.play.entrants import Person
from referee_app.reports.columns import UNIT
from referee_app.reports.common import unsettled
from referee_app.reports.handouts.issuing import closing_after_play, formal_paper, name_of_all
from referee_app.reports.prose import BLANK, Block, Paragraph, or_blank
from referee_app.reports.report import Report
from referee_app.reports.results.honours import (
    PRIZE,
    Honour,
    Winner,
    check_has_prizes,
    honours_by_place,
    special_honours,
)
from referee_app.values.tables import Cell, Column, Table, without_empty_columns

_SIGNERS = (text("Handed out by:"), text("Witnessed by:"), text("Approved by:"))


def prize_receipt_report(divisions: Sequence[Snapshot]) -> Report:
    check_has_prizes(divisions)
    honours: list[tuple[str, Honour]] = []
    for snapshot in divisions:
        # A single division is named in the title.
        division = snapshot.event.division if len(divisions) > 1 else ""
        honours += [(division, honour) for honour in honours_by_place(snapshot)]
    honours += [("", honour) for honour in special_honours(divisions)]

    rows: list[list[Cell]] = []
    prizes: Counter[str] = Counter()
    for division, honour in honours:
        for winner in honour.winners:
            for name, unit in _recipients(winner):
                rows.append([len(rows) + 1, division, honour.title, name, unit, or_blank(honour.prize), ""])
                prizes[honour.prize] += 1
    columns = [
        Column(text_in("row of a list", "No.")),
        Column(text("Division"), "text"),
        Column(text("Award"), "text"),
        Column(text_in("of a person", "Name"), "text", strong=True),
        UNIT,
        PRIZE,
        Column(text_in("for a prize", "Signature"), "box"),
    ]
    body: list[Block] = [without_empty_columns(Table(columns, rows))]
    for snapshot in divisions:
        body += [Paragraph(note, "note") for note in unsettled(snapshot)]
    body += [
        Paragraph(_totals(prizes), "line"),
        Paragraph(text("Total cost: {blank}", blank=BLANK), "line"),
        closing_after_play(divisions, _SIGNERS),
    ]
    return formal_paper(name_of_all(divisions), text("Prize receipt"), body)


def _recipients(winner: Winner) -> list[tuple[Words, str]]:
    """Return the name and unit on each of a winner's lines. Whoever signs for a unit writes their own name."""
    people = winner.people
    if not people and winner.unit:
        return [(BLANK, winner.unit)]
    if not people:
        people = [Person(winner.name)]
    lines: list[tuple[Words, str]] = []
    for person in people:
        lines.append((person.name or f"{winner.name} {BLANK}", person.unit))
    return lines


def _totals(prizes: Counter[str]) -> Words:
    """Say how many sign in all, and how many of them for each prize that is known."""
    in_all = counted("{n} recipient in all.", "{n} recipients in all.", prizes.total())
    each = [text("{n} for {prize}", n=count, prize=prize) for prize, count in prizes.items() if prize]
    if not each:
        return in_all
    return sentences([in_all, text("Of these: {prizes}.", prizes=listed(each))])
