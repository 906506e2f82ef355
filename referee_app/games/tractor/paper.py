"""Tractor's paper: the tables of its rules, a sheet in full, and the slip."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from referee_app.games.paper import GamePaper, SlipText
from referee_app.games.seats import SEAT_NAMES
from referee_app.games.tractor.entries import Deal
from referee_app.games.tractor.explain import row_result, what_happened
from referee_app.games.tractor.levels import level_cell, level_text
from referee_app.games.tractor.rules import DISQUALIFICATION_RISE, PointsRules, Rules
from referee_app.games.tractor.rules_text import (
    SETTINGS,
    band_table,
    bands_text,
    fine_per_card_text,
    irregularities_text,
    multiplier_table,
    multipliers_text,
    warnings_rule_text,
)
from referee_app.games.tractor.sheet import ScoredEntry, TractorSheet, net_fines
from referee_app.games.words import Names
from referee_app.language.i18n import Words, joined, listed, sentences, text, text_in
from referee_app.values.settings import settings_table, shown
from referee_app.values.tables import Cell, Column, Table

# What a table writes on its slip for each deal, ahead of both sides' figures.
TO_FILL_IN = (
    text("Dealer"),
    text_in("played at", "Level"),
    text("Table points"),
    text("Bottom × multiplier"),
    text("Penalty: who, cards"),
    text("Total"),
)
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
DEALING = text(
    "The last deal's losers have the final say on the shuffle, and cut. Drawing starts with the dealer. "
    "One card drawn too many by accident may be put back if both sides agree."
)
IN_PLAY = text(
    "The bottom is not touched after the first lead. "
    "Keep your played cards in front of you; only the latest trick may be looked at again."
)
CONDUCT = sentences([DEALING, IN_PLAY])


def bands_table(rules: Rules) -> Table:
    columns = [
        Column(text("Attackers' total"), strong=True),
        Column(text("Result"), "text"),
        Column(text("Next dealer"), "text"),
    ]
    return Table(columns, band_table(rules), text("Levels"))


def multipliers_table(rules: Rules) -> Table:
    forms = multiplier_table(rules)
    columns = [Column(name) for name, _, _ in forms]
    return Table(columns, [[f"×{times}" for _, _, times in forms]], text("Bottom multiplier, by the last trick's lead"))


def penalties_table(rules: Rules) -> Table:
    if isinstance(rules, PointsRules):
        won = rules.awarded_total("attackers")
        lost = rules.awarded_total("declarers")
        wrong_bottom = text("The attackers score {n}", n=won)
        concealment = text(
            "By the declarers: the attackers score {won}. By the attackers: they score {lost}", won=won, lost=lost
        )
        cheating = text("Disqualification: the opponents win")
    else:
        wrong_bottom = text("The attackers are awarded the deal")
        concealment = text("The other side is awarded the deal; the referee may add levels")
        cheating = text("Disqualification: the opponents rise {n} and win", n=DISQUALIFICATION_RISE)
    fine = rules.penalty_per_card
    failed_throw = text("{points} points for each card at fault; play goes on", points=fine)
    if rules.throw_fine == "taken_back":
        failed_throw = text("{points} points for each card taken back; play goes on", points=fine)
    rows: list[list[Cell]] = [
        [text("Failed throw"), failed_throw],
        [text("Accidental wrong play"), text("{points} points for each card; the play is made again", points=fine)],
        *_warning_rows(rules),
        *_void_rows(rules),
        [text("Wrong bottom or wrong dealer"), wrong_bottom],
        [text("Too many or too few cards in a hand"), text("The other side is awarded the deal")],
        [text("Concealed failure to follow"), concealment],
        [text("Serious cheating"), cheating],
    ]
    columns = [Column(text("What happened"), "text"), Column(text("Effect"), "text")]
    return Table(columns, rows, text_in("rules", "Penalties"))


def _warning_rows(rules: Rules) -> Iterator[list[Cell]]:
    yield [text("Table talk, looking or showing"), text("A warning; then points that the referee sets")]
    if rules.warnings_to_lose:
        yield [text("Repeated warnings"), warnings_rule_text(rules)]


def _void_rows(rules: Rules) -> Iterator[list[Cell]]:
    dealt_again = text("Void: the same dealer deals again")
    if rules.nobody_declares == "deal_passes":
        yield [text("Misdeal"), dealt_again]
        yield [text("Nobody declares"), text("Void: the deal passes to the other side, with no rise")]
    else:
        yield [text("Misdeal, or nobody declares"), dealt_again]


def settings_left_out(rules: Rules) -> list[str]:
    """Return the settings that the rules sheet does not list: those with a table of their own, and unused ones."""
    left_out = ["bands", "multiplier", "multiplier_per_card", "penalty_per_card"]
    left_out += ["throw_fine", "warnings_to_lose", "warnings_counted", "nobody_declares"]
    for name in ("winning_lead", "joker_needed", "suit_order"):
        if not getattr(rules, name):
            left_out.append(name)
    if rules.decks < 3:
        left_out.append("follow_triples")
    return left_out


def _deal_cells(rules: Rules, row: ScoredEntry) -> list[Cell]:
    entry = row.entry
    points = bottom = multiplier = fines = None
    if isinstance(entry, Deal):
        points = entry.points
        if entry.capture:
            bottom = entry.bottom
            multiplier = rules.bottom_multiplier(entry.capture)
        if entry.penalties:
            fines = net_fines(rules, entry)
    level = level_cell(rules.ladder, row.before.step_in_play(rules))
    words = joined([what_happened(rules, entry), row_result(rules, row)])
    return [dealer_cell(row), level, points, bottom, multiplier, fines, row.total, *_figure_cells(rules, row), words]


def dealer_cell(row: ScoredEntry) -> Cell:
    if row.before.dealer is None:
        return None
    return SEAT_NAMES[row.before.dealer]


def _figure_cells(rules: Rules, row: ScoredEntry) -> list[Cell]:
    if not row.shows_levels:
        return [None, None]
    if rules.ON_POINTS:
        return list(row.after.steps)
    return [level_cell(rules.ladder, step) for step in row.after.steps]


class TractorPaper(GamePaper):
    DEALS_NOTE: ClassVar[Words] = text(
        "Total = table points + bottom × multiplier + fines. Fines on the attackers count as minus."
    )

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def figure_cell(self, figure: int) -> Cell:
        return level_cell(self.rules.ladder, figure)

    def deal_table(self, sheet: TractorSheet, names: Names, sides: Sequence[Words]) -> Table:
        return Table(
            _DEAL_COLUMNS, [[number, *_deal_cells(self.rules, row)] for number, row in enumerate(sheet.rows, 1)]
        )

    def rules_tables(self, *, draws: bool) -> tuple[list[Table], list[Words]]:
        rules = self.rules
        left_out = settings_left_out(rules)
        if not draws:
            # A knock-out has its own word on equal levels.
            left_out.append("equal_levels")
        rest = {name: setting for name, setting in SETTINGS.items() if name not in left_out}
        settings = settings_table(text("The match"), shown(rest, rules))
        return [bands_table(rules), multipliers_table(rules), penalties_table(rules), settings], [CONDUCT]

    def slip_text(self) -> SlipText:
        rules = self.rules
        small_print = [bands_text(rules), multipliers_text(rules), fine_per_card_text(rules)]
        small_print += irregularities_text(rules)
        if rules.must_play:
            small_print.append(text("Must be played: {levels}.", levels=listed(map(level_text, rules.must_play))))
        if rules.winning_lead:
            small_print.append(text("A lead of {n} levels wins at once.", n=rules.winning_lead))
        if rules.max_deals:
            small_print.append(text("At most {n} deals.", n=rules.max_deals))
        columns = (*TO_FILL_IN, text("N-S level"), text("E-W level"))
        question = text("Holding the deal at the end:  □ North-South  □ East-West")
        return SlipText(columns, question, sentences(small_print), rules.max_deals)
