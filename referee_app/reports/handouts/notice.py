"""The final notice: one page, to be sealed and posted."""

from collections.abc import Sequence
from dataclasses import replace

from referee_app.event.describe import event_name
from referee_app.event.no_shows import never_came
from referee_app.event.outcome import FinalPlace, Winners, final_places
from referee_app.event.people import with_all_who_played
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, counted, sentences, text
from referee_app.reports.columns import PLAYERS, UNIT
from referee_app.reports.common import competitor_cells, competitor_column, players_of, unsettled
from referee_app.reports.handouts.issuing import formal_paper, issued_by
from referee_app.reports.prose import Block, Closing, Paragraph
from referee_app.reports.remarks import remarks_for
from referee_app.reports.report import Report
from referee_app.reports.results.places import prizes_awarded, units_report
from referee_app.values.tables import Cell, Column, Table, without_empty_columns

# One page holds this many, where no prize tiers say who is named.
_MOST_PLACES = 24
_MOST_UNITS = 8


def notice_report(snapshot: Snapshot) -> Report:
    event = snapshot.event
    prizes = prizes_awarded(snapshot)
    if event.awards:
        table = _tiers_table(snapshot, prizes)
        introduction: Words = text("The prizes are awarded as follows.")
    else:
        places = final_places(snapshot)
        prize_winners = sum(len(winners.places) for winners in prizes)
        named = max(prize_winners, _how_many_to_name([place.place for place in places], _MOST_PLACES))
        table = Table(_columns(snapshot), [_place_row(snapshot, place) for place in places[:named]])
        introduction = text("The final places are as follows.")
        if named < len(places):
            introduction = remarks_for(snapshot).leading_places

    tables = [table]
    notes: list[Words] = []
    if event.unit_ranking:
        units = units_report(snapshot)
        ranking = units.tables[0].essentials()
        if ranking.rows:
            named = _how_many_to_name([rank for rank, *_ in ranking.rows], _MOST_UNITS)
            tables.append(replace(ranking, rows=ranking.rows[:named], caption=units.name))
            notes += units.notes
    notes += unsettled(snapshot)
    body: list[Block] = [Paragraph(sentences([_who_played(snapshot), introduction]))]
    body += [without_empty_columns(table) for table in tables]
    body += [Paragraph(note, "note") for note in notes]
    body.append(Closing(issued_by(event), [text("Chief referee: {name}", name=event.chief_referee)]))
    return replace(formal_paper(event_name(snapshot), text("Final notice"), body), one_page=True)


def _tiers_table(snapshot: Snapshot, tiers: list[Winners]) -> Table:
    """List the winners tier by tier. Only a tier's first row names it and its prize."""
    rows: list[list[Cell]] = []
    breaks = set()
    for tier in tiers:
        if rows:
            breaks.add(len(rows))
        first, *others = tier.places
        rows.append(_place_row(snapshot, first, tier.title, tier.prize))
        rows += [_place_row(snapshot, place) for place in others]
    return Table(_columns(snapshot), rows, breaks=frozenset(breaks))


def _columns(snapshot: Snapshot) -> list[Column]:
    award = Column(text("Award"), "text", strong=True)
    return [award, Column(text("Place")), competitor_column(snapshot), PLAYERS, UNIT, Column(text("Prize"), "text")]


def _place_row(snapshot: Snapshot, place: FinalPlace, award: Words = "", prize: str = "") -> list[Cell]:
    _, name, _, unit = competitor_cells(snapshot, place.number)
    players = players_of(with_all_who_played(snapshot, place.number))
    return [award, place.place, name, players, unit, prize]


def _how_many_to_name(places: Sequence[object], most: int) -> int:
    """Count the leading places that fit. Those who share a place are named together or not at all."""
    if len(places) <= most:
        return len(places)
    first_left_out = places[most]
    if first_left_out == places[0]:
        # All who share the first place are named, however many they are.
        return places.count(first_left_out)
    return places.index(first_left_out)


def _who_played(snapshot: Snapshot) -> Words:
    seated: set[int] = set()
    for played in snapshot.published:
        seated.update(played.seated)
    came = len(seated.difference(never_came(snapshot)))
    rounds = counted("{n} round", "{n} rounds", len(snapshot.published))
    if snapshot.event.teams:
        return text("The event is over: {n} teams played {rounds}.", n=came, rounds=rounds)
    if snapshot.event.is_club_night:
        return text("The event is over: {n} players played {rounds}.", n=came, rounds=rounds)
    return text("The event is over: {n} pairs played {rounds}.", n=came, rounds=rounds)
