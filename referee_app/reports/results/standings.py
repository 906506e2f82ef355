"""A stage's standings: a crosstable by rounds, or for a round robin the familiar square."""

from collections.abc import Sequence

from referee_app.event.describe import pair_notes, stage_name
from referee_app.event.names import competitor_name
from referee_app.event.no_shows import never_came
from referee_app.event.qualifiers import stale_draw, standing_draw_text
from referee_app.event.snapshot import Snapshot
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, text
from referee_app.play.entrants import Entrant
from referee_app.play.where import group_letter, round_name
from referee_app.reports.columns import (
    NOTES,
    NUMBER,
    PLAYED,
    PLAYER,
    PLAYERS,
    POINTS,
    RANK,
    UNIT,
    WON_DRAWN_LOST,
    minor,
    strong,
)
from referee_app.reports.common import (
    WALL_PAIRS,
    competitor_cells,
    competitor_column,
    difference_column,
    empty_cells,
    progress,
    report,
    unsettled,
    won_drawn_lost,
)
from referee_app.reports.report import Report
from referee_app.reports.results.cut import Cut, cut_after
from referee_app.reports.results.encounters import encounters_in
from referee_app.reports.results.league import results_by_opponent
from referee_app.reports.results.standings_notes import standings_notes
from referee_app.tournament.standings import Standing
from referee_app.tournament.tiebreaks import BY_ROUND, Tiebreak, tiebreaks
from referee_app.values.points import exact
from referee_app.values.tables import Cell, Column, Table


def standings_report(snapshot: Snapshot, stage_index: int | None = None) -> Report:
    """Give the standings of the stage at `stage_index`, by default the one in play."""
    if stage_index is None:
        stage_index = snapshot.stage_index
    stage = snapshot.stages[stage_index]
    if snapshot.individual and not snapshot.event.is_tournament:
        return _lone_table_report(snapshot, stage)
    cut = cut_after(snapshot, stage)
    table = _standings_table(snapshot, stage, cut)
    notes = [*standings_notes(snapshot, stage, has_cut_line=bool(table.cuts)), *cut.notes()]
    stale = stale_draw(stage)
    if stale:
        notes.append(standing_draw_text(snapshot, stale))
    notes += unsettled(snapshot)
    name = text("Standings")
    if len(snapshot.stages) > 1:
        name = text("Standings: {stage}", stage=stage_name(snapshot, stage))
    status = progress(snapshot)
    if stage.rounds and stage.finished and stage is not snapshot.stages[-1]:
        status = text("Ended with round {round}", round=stage.rounds[-1].number)
    return report(snapshot, name, status, [table], notes, signed=True, wall=WALL_PAIRS)


def rank_shown(stage: ScoredStage, standing: Standing) -> int:
    """Return the rank to print. In placing groups, the first of group B comes after the last of group A."""
    if not stage.settings.tiered:
        return standing.rank
    in_higher_groups = sum(len(group) for group in stage.groups[: standing.group])
    return in_higher_groups + standing.rank


def _lone_table_report(snapshot: Snapshot, stage: ScoredStage) -> Report:
    columns = [RANK, PLAYER, Column(snapshot.measures.heading, strong=True)]
    rows: list[list[Cell]] = []
    for standing in stage.ranking.standings():
        rows.append([standing.rank, snapshot.name(standing.number), standing.points])
    notes = [pair_notes(snapshot, player) for player in snapshot.event.entrants if player.substitutions]
    status = text("In play")
    if snapshot.over:
        status = text("Final results")
    return report(snapshot, text("Standings"), status, [Table(columns, rows)], notes)


class _ResultsByRound:
    """The middle of the table for any stage but a round robin, with a column for each round."""

    def __init__(self, snapshot: Snapshot, stage: ScoredStage) -> None:
        self._encounters = encounters_in(snapshot)
        self._rounds = [played for _, played in stage.ranking.counted]
        self._rankings = [stage.ranking.rules.of_round(index) for index in range(len(stage.ranking.counted))]
        self.columns = [
            Column(round_name(played.number), "encounter", minor=True) for _, played in stage.ranking.counted
        ]

    def cells(self, standing: Standing) -> list[Cell]:
        rounds = zip(self._rankings, standing.records, self._rounds, strict=True)
        return [self._encounters.cell(ranking, record, played, standing.number) for ranking, record, played in rounds]


class _ResultsByOpponent:
    """The middle of the table for a round robin, which is a square with a column for each member of the group."""

    def __init__(self, snapshot: Snapshot, stage: ScoredStage) -> None:
        self._snapshot = snapshot
        self._stage = stage
        self._carried = stage.ranking.rules.carried
        self._groups: list[list[int]] = [[] for _ in stage.draw.groups]
        for standing in stage.ranking.standings():
            self._groups[standing.group].append(standing.number)
        self._width = max(len(group) for group in self._groups)
        self.columns: list[Column] = []
        # A square has only the stage's own results, so what is carried stands before it.
        if self._carried:
            self.columns.append(Column(text("Carried"), minor=True))
        self.columns += [Column(str(place), "square", minor=True) for place in range(1, self._width + 1)]

    def cells(self, standing: Standing) -> list[Cell]:
        cells: list[Cell] = []
        if self._carried:
            carried_rounds = zip(self._carried, standing.records, strict=False)
            cells.append(exact(sum(ranking.points(record) for ranking, record in carried_rounds)))
        against = results_by_opponent(self._snapshot, self._stage, standing)
        group = self._groups[standing.group]
        cells += [against.get(opponent) for opponent in group]
        return cells + empty_cells(self._width - len(group))


def _standings_table(snapshot: Snapshot, stage: ScoredStage, cut: Cut) -> Table:
    results: _ResultsByOpponent | _ResultsByRound
    if stage.all_play_all:
        results = _ResultsByOpponent(snapshot, stage)
    else:
        results = _ResultsByRound(snapshot, stage)
    shown_tiebreaks = _tiebreaks_shown(stage)
    no_shows: set[int] = set()
    if snapshot.over:
        no_shows = set(never_came(snapshot))
    after_last_round = stage.first_round + stage.full_length
    grouped = stage.grouped
    bye_is_won = not snapshot.event.is_club_night

    standings = stage.ranking.standings()
    rows: list[list[Cell]] = []
    breaks: set[int] = set()
    for index, standing in enumerate(standings):
        if index > 0 and standing.group != standings[index - 1].group:
            breaks.add(index)
        cells: list[Cell] = []
        if grouped:
            cells.append(group_letter(standing.group))
        number, _, players, unit = competitor_cells(snapshot, standing.number)
        cells += [rank_shown(stage, standing), number, competitor_name(snapshot, standing.number), players, unit]
        cells += results.cells(standing)
        if stage.settings.is_league:
            cells.append(standing.played)
        cells += [won_drawn_lost(standing, bye_is_won=bye_is_won), standing.points]
        cells += [_tiebreak_cell(standing, name) for name in shown_tiebreaks]
        absence: Words = ""
        if standing.number in no_shows:
            absence = text("Never came")
        competitor = snapshot.field.entrants[standing.number]
        cells.append(_remark(stage, competitor, standing, after_last_round) or cut.remark(index, standing, absence))
        rows.append(cells)

    columns = _columns(snapshot, stage, results.columns, shown_tiebreaks)
    # A line below a whole group divides nothing.
    cuts = frozenset(cut.lines.values()) - breaks - {len(rows)}
    table = Table(columns, rows, breaks=frozenset(breaks), cuts=cuts, brief=_by_round_reached(snapshot, stage))
    if snapshot.individual:
        # Among several at a table, a round is seldom simply won or lost.
        return table.without(WON_DRAWN_LOST)
    return table


def _columns(
    snapshot: Snapshot, stage: ScoredStage, results: Sequence[Column], shown_tiebreaks: Sequence[Tiebreak]
) -> list[Column]:
    columns = []
    if stage.grouped:
        columns.append(Column(text("Group"), strong=True))
    if stage.grouped and stage.settings.tiered:
        columns.append(Column(text("Place"), strong=True))
    else:
        columns.append(RANK)
    columns += [minor(NUMBER), competitor_column(snapshot), minor(PLAYERS), minor(UNIT), *results]
    if stage.settings.is_league:
        columns.append(PLAYED)
    columns += [WON_DRAWN_LOST, strong(POINTS)]
    for name in shown_tiebreaks:
        if name == "level_diff":
            columns.append(strong(difference_column(snapshot)))
        else:
            columns.append(Column(tiebreaks(snapshot.measures)[name].title))
    columns.append(NOTES)
    return columns


def _tiebreaks_shown(stage: ScoredStage) -> list[Tiebreak]:
    """Return the stage's tie-breaks that come to a single figure. The difference is shown even if it breaks no tie."""
    names: list[Tiebreak] = []
    if not stage.settings.DECISIVE:
        names = [name for name in stage.settings.tiebreaks if name not in BY_ROUND]
    if "level_diff" not in names:
        names.append("level_diff")
    if "levels_gained" in names and not stage.field.game.partnered:
        # Among individuals the two are one sum, until somebody stays away.
        rows = stage.ranking.standings()
        if all(row.values["levels_gained"] == row.level_diff for row in rows):
            names.remove("levels_gained")
    return names


def _tiebreak_cell(standing: Standing, name: Tiebreak) -> Cell:
    if name == "head_to_head" and not standing.met_its_equals:
        return None
    value = standing.values.get(name, standing.level_diff)
    if isinstance(value, tuple):
        return None
    return value


def _remark(stage: ScoredStage, competitor: Entrant, standing: Standing, after_last_round: int) -> Words:
    if standing.disqualified:
        return text("Disqualified")
    if standing.annulled:
        return text("Withdrawn; results annulled")
    # Leaving a later stage does not show in this one's table.
    if competitor.withdrawn_from and competitor.withdrawn_from < after_last_round:
        return text("Withdrawn")
    # After heats the remark must say who goes on, and the notes below the table give the decision.
    if standing.decision and not standing.decision.shared and not stage.settings.from_each_table:
        return text("Tie decided")
    return ""


def _by_round_reached(snapshot: Snapshot, stage: ScoredStage) -> Table | None:
    """Return the short form of a knock-out's standings, where points would not explain the order."""
    reached = stage.words.reached()
    if not reached:
        return None
    rows: list[list[Cell]] = []
    for standing in stage.ranking.standings():
        rows.append([standing.rank, snapshot.field.name(standing.number), reached[standing.number]])
    return Table([RANK, competitor_column(snapshot), Column(text("Got as far as"), "text")], rows)
