"""The deals of another game than Tractor: one table's sheet, and a whole event's."""

from dataclasses import replace

from referee_app.event.describe import (
    event_name,
    match_role,
    outcome_text,
    scorer_names,
    seat_names,
    short_scorer_names,
)
from referee_app.event.outcome import table_ranking
from referee_app.event.places import table_place
from referee_app.event.scored import ScoredGameMatch
from referee_app.event.snapshot import Snapshot
from referee_app.i18n import joined, text
from referee_app.reports.common import TABLE_SIGNATURES, chosen_round, progress, report
from referee_app.reports.report import Cell, Column, Report, Table
from referee_app.scoring.seats import SIDE_NAMES


def tally_table(snapshot: Snapshot, scored: ScoredGameMatch) -> Table:
    """Each deal's arithmetic, with the running totals after it."""
    game, names = scored.game, seat_names(snapshot)
    columns = [
        Column("#"),
        Column(text("Arithmetic and result"), "text"),
        *(Column(name, strong=True) for name in short_scorer_names(snapshot, scored.match)),
    ]
    rows: list[list[Cell]] = [
        [
            number,
            joined(
                [game.arithmetic(row.deal, names), None if row.counts else text("not counted: the match had ended")]
            ),
            *row.totals,
        ]
        for number, row in enumerate(scored.tally.rows, 1)
    ]
    return Table(columns, rows, breaks=frozenset(range(game.segment, len(rows), game.segment) if game.segment else ()))


def game_sheet_report(snapshot: Snapshot, number: int | None, table: int) -> Report:
    played = chosen_round(snapshot, number)
    scored = snapshot.match(played.number, table)
    assert isinstance(scored, ScoredGameMatch)
    deals = replace(
        tally_table(snapshot, scored),
        caption=outcome_text(snapshot, scored.match, scored.outcome) if scored.outcome else text("In play"),
    )
    place = None if snapshot.event.single_match else table_place(played.number, table)
    status = joined(
        [
            None if event_name(snapshot) == scored.game.title else scored.game.title,
            place,
            match_role(snapshot, played, scored.match),
        ]
    )
    notes = [*snapshot.flags(played, scored).values(), text("The figures are the running totals.")]
    named = zip(short_scorer_names(snapshot, scored.match), scorer_names(snapshot, scored.match), strict=True)
    notes += [text("{who}: {what}", who=short, what=name) for short, name in named if short != name]
    made = report(snapshot, text("Score sheet"), status, [deals], notes)
    return replace(made, signatures=TABLE_SIGNATURES if scored.game.partnered else TABLE_SIGNATURES[-1:])


def game_deals_report(snapshot: Snapshot) -> Report:
    if snapshot.event.single_match:
        return game_sheet_report(snapshot, 1, snapshot.rounds[0].stored.matches[0].table)
    columns = [
        Column(text("Round")),
        Column(text("Table")),
        *(Column(side, "text") for side in SIDE_NAMES.values()),
        Column(text("Entry")),
        Column(text("Arithmetic and result"), "text"),
        Column(text("N-S"), strong=True),
        Column(text("E-W"), strong=True),
    ]
    rows: list[list[Cell]] = []
    breaks = set()
    for played in snapshot.published:
        for table, scored in played.tables.items():
            assert isinstance(scored, ScoredGameMatch)
            breaks.add(len(rows))
            rows += [
                [played.number, table, *scorer_names(snapshot, scored.match), *row]
                for row in tally_table(snapshot, scored).rows
            ]
    deals = Table(columns, rows, breaks=frozenset(breaks))
    return report(snapshot, text("Deals"), progress(snapshot), [deals], [text("The figures are the running totals.")])


def players_report(snapshot: Snapshot) -> Report:
    """The standings of a table of individuals."""
    columns = [
        Column(text("Rank"), strong=True),
        Column(text("Player"), "text", strong=True),
        Column(text("Score"), strong=True),
    ]
    rows: list[list[Cell]] = [[rank, snapshot.name(number), total] for rank, number, total in table_ranking(snapshot)]
    return report(
        snapshot, text("Standings"), text("Final results") if snapshot.over else text("In play"), [Table(columns, rows)]
    )
