"""A stage's standings as the screen shows them, and the match behind each of their results."""

from dataclasses import replace

from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import text
from referee_app.play.scored import ScoredRound
from referee_app.reports.columns import PLAYED, UNIT, WON_DRAWN_LOST, minor
from referee_app.ui.kit.widgets.room import when_narrow
from referee_app.values.tables import Column, Table

_RESULT_KINDS = ("encounter", "square")
# So many columns of results fit beside the names and the totals.
_RESULTS_THAT_FIT = {"square": 8, "encounter": 5}
_RESULTS_THAT_FIT_A_NARROW_WINDOW = {"square": 6, "encounter": 4}


def with_moves(table: Table, stage: ScoredStage) -> Table:
    """Add a second column, which says how far each competitor has risen or fallen in the latest round."""
    if len(stage.rounds) < 2 or stage.settings.DRAWN or not table.rows:
        return table
    earlier_ranks = {standing.number: standing.rank for standing in stage.ranking.standings(len(stage.rounds) - 1)}
    rows = []
    for cells, standing in zip(table.rows, stage.ranking.standings(), strict=True):
        move = _move_text(earlier_ranks[standing.number] - standing.rank)
        rows.append([cells[0], move, *cells[1:]])
    columns = [table.columns[0], Column(text("Move")), *table.columns[1:]]
    return replace(table, columns=columns, rows=rows)


def _move_text(places_gained: int) -> str:
    if places_gained > 0:
        return f"↑{places_gained}"
    if places_gained < 0:
        return f"↓{-places_gained}"
    return ""


def with_totals_in_view(table: Table) -> Table:
    """If a crosstable is wider than the window, put its results last, where they scroll, so that names get the room."""
    if PLAYED in table.columns:
        # A league has this column more, and the names need its room.
        table = table.without(minor(UNIT))
        if when_narrow.short:
            table = table.without(WON_DRAWN_LOST)
    results = []
    others = []
    for index, column in enumerate(table.columns):
        if column.kind in _RESULT_KINDS:
            results.append(index)
        elif column != minor(UNIT):
            others.append(index)
    if not results:
        return table
    fitting = _RESULTS_THAT_FIT
    if when_narrow.short:
        fitting = _RESULTS_THAT_FIT_A_NARROW_WINDOW
    if len(results) <= fitting[table.columns[results[0]].kind]:
        return table
    return table.with_columns(others + results)


def round_of_cell(stage: ScoredStage, table: Table, row_index: int, column_index: int) -> ScoredRound | None:
    """Return the round whose result a cell shows, or None if the cell is not a result."""
    kind = table.columns[column_index].kind
    kinds_before = [column.kind for column in table.columns[:column_index]]
    position = kinds_before.count(kind)
    if kind == "encounter" and position < len(stage.ranking.counted):
        _, played = stage.ranking.counted[position]
        return played
    if kind == "square":
        return _round_against(stage, row_index, position)
    return None


def _round_against(stage: ScoredStage, row_index: int, position: int) -> ScoredRound | None:
    """Return the first round in which a row's competitor meets the one at this position of its group."""
    standings = stage.ranking.standings()
    chosen = standings[row_index]
    group = [standing.number for standing in standings if standing.group == chosen.group]
    if position >= len(group):
        return None
    for played in stage.rounds:
        record = played.records.get(chosen.number)
        if record is not None and record.opponent == group[position]:
            return played
    return None
