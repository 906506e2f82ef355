"""The event's records: pairs, every deal, penalties and corrections."""

from collections.abc import Sequence
from dataclasses import replace

from referee_app.event.describe import match_role, outcome_text, pair_notes
from referee_app.event.model import Entrant
from referee_app.event.penalties import Charge, charges, unplaced_fines
from referee_app.event.places import Place, table_place
from referee_app.event.snapshot import Snapshot
from referee_app.i18n import Words, joined, listed, text, text_in
from referee_app.reports.common import TABLE_SIGNATURES, chosen_round, players_of, progress, report
from referee_app.reports.report import Cell, Column, Report, Table
from referee_app.scoring.entries import Deal
from referee_app.scoring.explain import effect, facts, offence
from referee_app.scoring.fines import evidence_text
from referee_app.scoring.levels import level_cell
from referee_app.scoring.rules import Rules
from referee_app.scoring.seats import SEAT_NAMES, SIDE_NAMES, SIDES
from referee_app.scoring.sheet import Position, Row, net_fines


def pairs_report(snapshot: Snapshot) -> Report:
    return report(snapshot, text("Pairs"), progress(snapshot), [pairs_table(snapshot, snapshot.event.entrants)])


def check_in_report(snapshot: Snapshot) -> Report:
    pairs = [pair for pair in snapshot.event.entrants if pair.withdrawn_from is None]
    table = pairs_table(snapshot, pairs).with_columns(range(4))
    to_sign = Table([*table.columns, Column(text("Signature"), "box")], [[*row, None] for row in table.rows])
    return report(snapshot, text("Check-in"), text("Before round {round}", round=snapshot.next_round), [to_sign])


def pairs_table(snapshot: Snapshot, pairs: Sequence[Entrant]) -> Table:
    columns = [
        Column(text("No."), strong=True),
        Column(text("Pair"), "text", strong=True),
        Column(text("Players"), "text"),
        Column(text("Unit"), "text"),
        Column(text("Lot")),
        Column(text("Notes"), "text"),
    ]
    rows: list[list[Cell]] = [
        [
            pair.number,
            pair.name,
            listed(pair.players) if pair.players else "",
            pair.unit,
            pair.lot,
            pair_notes(snapshot, pair),
        ]
        for pair in pairs
    ]
    return Table(columns, rows)


_DEAL_COLUMNS = [
    Column(text("Entry")),
    Column(text("Dealer")),
    Column(text_in("played at", "Level")),
    Column(text("Table points")),
    Column(text("Bottom")),
    Column(text("Multiplier")),
    Column(text("Fines"), "signed"),
    Column(text("Total"), strong=True),
    Column(text("N-S"), strong=True),
    Column(text("E-W"), strong=True),
    Column(text("Arithmetic and result"), "text"),
]
_SUM = text("Total = table points + bottom × multiplier + fines. Fines on the attackers count as minus.")


def deals_report(snapshot: Snapshot) -> Report:
    columns = [
        Column(text("Round")),
        Column(text("Table")),
        Column(SIDE_NAMES["ns"], "text"),
        Column(SIDE_NAMES["ew"], "text"),
        *_DEAL_COLUMNS,
    ]
    rows: list[list[Cell]] = []
    breaks = set()
    for played in snapshot.published:
        for table, scored in played.tables.items():
            breaks.add(len(rows))
            where: list[Cell] = [
                played.number,
                table,
                snapshot.name(scored.match.ns),
                snapshot.name(scored.match.ew),
            ]
            rows += [[*where, n, *_deal_cells(snapshot.rules, row)] for n, row in enumerate(scored.sheet.rows, 1)]
    skip = 2 if snapshot.event.single_match else 0
    table_of_deals = Table(columns[skip:], [row[skip:] for row in rows], breaks=frozenset(breaks))
    return report(snapshot, text("Deals"), progress(snapshot), [table_of_deals], [_SUM])


def sheet_report(snapshot: Snapshot, number: int | None, table: int) -> Report:
    """One match in full."""
    played = chosen_round(snapshot, number)
    scored = snapshot.match(played.number, table)
    match, outcome, rules = scored.match, scored.outcome, scored.rules
    columns = [
        Column(text("Seats")),
        Column(text("No.")),
        Column(text("Pair"), "text", strong=True),
        Column(text("Players"), "text"),
        Column(text("Unit"), "text"),
        Column(text("Final level"), strong=True),
    ]
    pairs: list[list[Cell]] = []
    for index, side in enumerate(SIDES):
        pair = snapshot.entrants[match.pair(side)]
        level = level_cell(rules.ladder, outcome.steps[index]) if outcome and outcome.steps else None
        pairs.append([SIDE_NAMES[side], pair.number, pair.name, players_of(pair), pair.unit, level])
    deals: list[list[Cell]] = [[n, *_deal_cells(rules, row)] for n, row in enumerate(scored.sheet.rows, 1)]
    tables = [Table(columns, pairs, outcome_text(snapshot, match, outcome)), Table(_DEAL_COLUMNS, deals, text("Deals"))]
    if (penalties := penalties_table(snapshot, place=(played.number, table))).rows:
        tables.append(replace(penalties, caption=text("Penalties")).with_columns(range(2, len(penalties.columns))))
    place = None if snapshot.event.single_match else table_place(played.number, table)
    status = joined([place, match_role(snapshot, played, match)])
    made = report(snapshot, text("Score sheet"), status, tables, [*snapshot.flags(played, scored).values(), _SUM])
    return replace(made, signatures=TABLE_SIGNATURES)


def _deal_cells(rules: Rules, row: Row) -> list[Cell]:
    entry, before = row.entry, row.before
    figures: list[Cell] = [None] * 4
    if isinstance(entry, Deal):
        captured = [entry.bottom, rules.bottom_multiplier(entry.capture)] if entry.capture else [None, None]
        figures = [entry.points, *captured, net_fines(rules, entry) if entry.penalties else None]
    return [
        SEAT_NAMES[before.dealer] if before.dealer else None,
        level_cell(rules.ladder, before.step_in_play),
        *figures,
        row.total,
        *(level_cell(rules.ladder, step) for step in row.after.steps),
        joined([facts(rules, entry), effect(rules, row)]),
    ]


def penalties_report(snapshot: Snapshot) -> Report:
    return report(snapshot, text("Penalties"), progress(snapshot), [penalties_table(snapshot)], signed=True)


def penalties_table(snapshot: Snapshot, pair: int | None = None, place: Place | None = None) -> Table:
    """Everybody's, one pair's, or one match's."""
    columns = [
        Column(text("Round")),
        Column(text("Table")),
        Column(text("Entry")),
        Column(text("No.")),
        Column(text("Pair"), "text", strong=True),
        Column(text("What happened"), "text"),
        Column(text_in("fine", "Points"), strong=True),
        Column(text("Notes"), "text"),
    ]
    rows: list[list[Cell]] = []
    for charge in charges(snapshot, pair, place):
        what, note = _charge_text(snapshot.rules, charge)
        fines = snapshot.match(charge.round, charge.table).match.fines
        if ruled := [evidence_text(fine) for fine in fines if charge.penalty and fine.number == charge.penalty.fine]:
            note = joined([note, *ruled])
        rows.append(
            [
                charge.round,
                charge.table,
                charge.entry + 1,
                charge.pair,
                snapshot.name(charge.pair),
                what,
                charge.points,
                note,
            ]
        )
    for number, match, fine in unplaced_fines(snapshot, place):
        if pair in (None, offender := match.pair(fine.side)):
            state = text("counted in the signed result") if fine.settled else text("waiting: in no deal yet")
            points = fine.cards * snapshot.rules.penalty_per_card if fine.settled else None
            what = offence(fine.penalty(Position(None)))
            rows.append(
                [
                    number,
                    match.table,
                    None,
                    offender,
                    snapshot.name(offender),
                    what,
                    points,
                    joined([state, evidence_text(fine)]),
                ]
            )
    table = Table(columns, sorted(rows, key=lambda row: row[:2]))
    return table if pair is None else table.with_columns([0, 1, 2, 5, 6, 7])


def _charge_text(rules: Rules, charge: Charge) -> tuple[Words, Words]:
    if charge.penalty is None:
        return facts(rules, charge.row.entry), effect(rules, charge.row)
    if charge.points is None:
        return offence(charge.penalty), joined([charge.penalty.note, text("on record only: changed no score")])
    return offence(charge.penalty), charge.penalty.note


def corrections_report(snapshot: Snapshot) -> Report:
    columns = [
        Column(text("Time")),
        *(Column(title, "text") for title in (text("Correction"), text("Before"), text("After"), text("Reason"))),
    ]
    rows: list[list[Cell]] = [
        [clock_time(made.at), made.what, made.was, made.now, made.reason] for made in snapshot.event.corrections
    ]
    return report(snapshot, text("Corrections"), progress(snapshot), [Table(columns, rows)], signed=True)


def clock_time(stamp: str) -> str:
    """A stored time as the hall's clock showed it."""
    return stamp[:16].replace("T", " ")
