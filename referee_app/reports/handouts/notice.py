"""The final notice: one page, to be sealed and posted."""

from collections.abc import Sequence
from dataclasses import replace

from referee_app.event.bracket_notes import final_series_text
from referee_app.event.outcome import final_places
from referee_app.event.snapshot import Snapshot
from referee_app.event.special_awards import TITLE as SPECIAL_AWARDS
from referee_app.language.i18n import Words, listed, sentences, text
from referee_app.reports.columns import PLAYERS, UNIT
from referee_app.reports.common import competitor_column, unsettled
from referee_app.reports.handouts.issuing import closing_after_play, details_of, formal_paper, name_of_all
from referee_app.reports.handouts.turnout import turnout
from referee_app.reports.prose import Block, Heading, Paragraph
from referee_app.reports.remarks import remarks_for
from referee_app.reports.report import Report
from referee_app.reports.results.honours import (
    AWARD,
    PRIZE,
    Honour,
    check_has_results,
    honours_by_place,
    placed_winner,
    special_honours,
    special_table,
)
from referee_app.reports.results.places import units_report
from referee_app.values.tables import Cell, Column, Table, without_empty_columns

# One page holds about this many rows, where no prize tiers say who is named.
_MOST_ROWS = 24
_MOST_UNITS = 8
_FEWEST_PLACES = 8


def notice_report(divisions: Sequence[Snapshot]) -> Report:
    check_has_results(divisions)
    special = special_honours(divisions)
    rows_for_each = (_MOST_ROWS - sum(len(honour.winners) + 1 for honour in special)) // len(divisions)
    body: list[Block] = []
    everybody_is_named = True
    for snapshot in divisions:
        units = _unit_ranking(snapshot)
        if snapshot.event.unit_ranking:
            winners = _winners_table(snapshot, rows_for_each - _MOST_UNITS)
        else:
            winners = _winners_table(snapshot, rows_for_each)
        if len(winners.rows) < len(final_places(snapshot)):
            everybody_is_named = False
        if len(divisions) > 1:
            body.append(Heading(snapshot.event.division))
        if winners.rows:
            body.append(winners)
        final = final_series_text(snapshot)
        if final:
            body.append(Paragraph(final, "note"))
        body += units
        body += [Paragraph(note, "note") for note in unsettled(snapshot)]
    if special:
        body.append(replace(special_table(special), caption=SPECIAL_AWARDS))

    over = text("The event is over, and {competitors} took part.", competitors=turnout(divisions))
    opening = Paragraph(sentences([over, _introduction(divisions, everybody_is_named=everybody_is_named)]))
    signer = text("Chief referee: {name}", name=details_of(divisions).chief_referee)
    body = [opening, *body, closing_after_play(divisions, [signer])]
    return replace(formal_paper(name_of_all(divisions), text("Final notice"), body), one_page=True)


def _introduction(divisions: Sequence[Snapshot], *, everybody_is_named: bool) -> Words:
    if all(snapshot.event.awards for snapshot in divisions):
        return text("The prizes are awarded as follows.")
    if everybody_is_named:
        return text("The final places are as follows.")
    return remarks_for(divisions[0]).leading_places


def _winners_table(snapshot: Snapshot, room: int) -> Table:
    """List the winners of the prize tiers or, without tiers, as many of the leading places as there is room for."""
    honours = honours_by_place(snapshot)
    if not snapshot.event.awards:
        places = final_places(snapshot)
        with_a_title = sum(len(honour.winners) for honour in honours)
        fitting = _how_many_to_name([place.place for place in places], max(room, _FEWEST_PLACES))
        honours = [Honour("", "", [placed_winner(snapshot, place) for place in places[: max(with_a_title, fitting)]])]
    # A column is left out if the names say it all. Where it is shown, a gap in it would look like an oversight.
    winners = [winner for honour in honours for winner in honour.winners]
    shows_players = any(winner.players for winner in winners)
    shows_units = any(winner.home for winner in winners)
    rows: list[list[Cell]] = []
    breaks = set()
    for honour in honours:
        if rows:
            breaks.add(len(rows))
        for winner in honour.winners:
            players = listed(winner.names) if shows_players else ""
            unit = winner.unit if shows_units else ""
            rows.append([honour.title, winner.place, winner.name, players, unit, honour.prize])
    columns = [AWARD, Column(text("Place")), competitor_column(snapshot), PLAYERS, UNIT, PRIZE]
    return without_empty_columns(Table(columns, rows, breaks=frozenset(breaks)))


def _unit_ranking(snapshot: Snapshot) -> list[Block]:
    if not snapshot.event.unit_ranking:
        return []
    units = units_report(snapshot)
    ranking = units.tables[0].essentials()
    if not ranking.rows:
        return []
    named = _how_many_to_name([rank for rank, *_ in ranking.rows], _MOST_UNITS)
    return [replace(ranking, rows=ranking.rows[:named], caption=units.name)]


def _how_many_to_name(places: Sequence[object], most: int) -> int:
    """Count the leading places that fit. Those who share a place are named together or not at all."""
    if len(places) <= most:
        return len(places)
    first_left_out = places[most]
    if first_left_out == places[0]:
        # All who share the first place are named, however many they are.
        return places.count(first_left_out)
    return places.index(first_left_out)
