"""The entries of a sheet as a table."""

from referee_app.games.tractor.entries import Deal, TractorEntry, penalties_of
from referee_app.games.tractor.explain import penalty_text, row_result, what_happened
from referee_app.games.tractor.family import rules_of
from referee_app.games.tractor.game import sheet_of
from referee_app.games.tractor.levels import step_text
from referee_app.games.tractor.paper import dealer_cell
from referee_app.games.tractor.rules import Rules
from referee_app.games.tractor.sheet import penalty_points
from referee_app.language.i18n import Words, joined, text, text_in
from referee_app.play.meetings import ScoredMatch
from referee_app.values.tables import Cell, Column, Table

_COLUMNS = [
    Column("#"),
    Column(text("Dealer")),
    Column(text_in("played at", "Level")),
    Column(text("What happened"), "text"),
    Column(text("Result"), "text"),
]


def deal_table(scored: ScoredMatch) -> Table:
    rules = rules_of(scored.game)
    rows: list[list[Cell]] = []
    for number, row in enumerate(sheet_of(scored.sheet).rows, 1):
        level = score = None
        if row.shows_levels:
            level = step_text(rules.ladder, row.before.step_in_play(rules))
            score = scored.game.words.score_line(row.after.steps)
        rows.append([number, dealer_cell(row), level, happened(rules, row.entry), row_result(rules, row), score])
    heading = text_in("score", "Levels")
    if rules.ON_POINTS:
        heading = text("Score")
    return Table([*_COLUMNS, Column(heading, strong=True)], rows)


def happened(rules: Rules, entry: TractorEntry) -> Words:
    """Say what was recorded, with any penalty that its sum does not show."""
    parts = [what_happened(rules, entry)]
    for penalty in penalties_of(entry):
        # Warnings, and fines in a deal that counted no points, are not in the sum.
        in_the_sum = isinstance(entry, Deal) and penalty_points(rules, penalty) != 0
        if not in_the_sum:
            parts.append(penalty_text(penalty))
    return joined(parts)
