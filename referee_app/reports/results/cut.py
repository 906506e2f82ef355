"""How a stage's standings show who goes on to the next stage."""

from collections.abc import Container

from referee_app.event.qualifiers import ties_left_to_lots_text
from referee_app.event.snapshot import Snapshot
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, counted, text
from referee_app.reports.remarks import remarks_for
from referee_app.tournament.standings import Standing


class Cut:
    """Who goes on from a stage to the next, as the standings show it: by a line below the last who does."""

    def __init__(self, snapshot: Snapshot, stage: ScoredStage) -> None:
        self._snapshot = snapshot
        self._next_stage = _next_selecting_stage(snapshot, stage)
        self._going_on: Container[int] = ()
        # After a correction or a change by hand, no line divides those who went on from the rest.
        self._departs_from_table = False
        if self._next_stage:
            self._going_on = self._next_stage.members
            if self._next_stage.rounds:
                self._departs_from_table = self._next_stage.members != set(self._next_stage.qualifying.entering)
        # For each group, this is the index of the first row below its line.
        self.lines: dict[int, int] = {}
        if not self._departs_from_table:
            for index, standing in enumerate(stage.ranking.standings()):
                if standing.number in self._going_on:
                    self.lines[standing.group] = index + 1

    def remark(self, index: int, standing: Standing, otherwise: Words) -> Words:
        """Return what the line does not show about the row at `index`. One that is simply out gets `otherwise`."""
        if standing.number in self._going_on:
            if self._departs_from_table:
                return text("Went on")
            return ""
        if index < self.lines.get(standing.group, 0):
            return text("Left; replaced")
        return otherwise

    def notes(self) -> list[Words]:
        if self._departs_from_table:
            return [remarks_for(self._snapshot).draw_stands]
        if self._next_stage:
            left_to_lots = ties_left_to_lots_text(self._snapshot, self._next_stage)
            if left_to_lots:
                return [left_to_lots]
        return []


class _CutAtTheTables(Cut):
    """After heats no line divides the standings, so each player who goes on has a remark instead."""

    def __init__(self, snapshot: Snapshot, stage: ScoredStage) -> None:
        super().__init__(snapshot, stage)
        self._stage = stage
        self.lines = {}
        self._undecided = self._in_open_ties()

    def _in_open_ties(self) -> set[int]:
        """Return those of whom only some can go on. The referee is asked about one tie at a time, but all show."""
        if self._next_stage is None or self._next_stage.rounds:
            return set()
        qualifying = self._next_stage.qualifying
        undecided = set(qualifying.tie_at_the_cut)
        for tied in self._stage.qualifying.ties_to_part_first():
            hoping = [row.number for row in tied if qualifying.available(row.number)]
            going_on = [number for number in hoping if number in self._going_on]
            if going_on and going_on != hoping:
                undecided.update(hoping)
        return undecided

    def remark(self, index: int, standing: Standing, otherwise: Words) -> Words:
        stage = self._stage
        if self._next_stage is None or len(stage.rounds) < stage.full_length:
            return otherwise
        heats = stage.rounds[-1]
        table = heats.table_of.get(standing.number)
        if table in heats.missing or (table is None and heats.missing):
            return otherwise
        if standing.number in self._undecided:
            return text("Tie to be decided")
        if standing.number not in self._going_on:
            return otherwise
        if table is None:
            return text("Goes on")
        return text("Goes on from table {table}", table=table)

    def notes(self) -> list[Words]:
        if self._next_stage is None:
            return []
        rule = counted(
            "The best player at each table of round {round} goes on.",
            "The best {n} at each table of round {round} go on.",
            self._stage.settings.from_each_table or 0,
            round=self._stage.first_round + self._stage.full_length - 1,
        )
        return [rule, *super().notes()]


def cut_after(snapshot: Snapshot, stage: ScoredStage) -> Cut:
    if stage.settings.from_each_table:
        return _CutAtTheTables(snapshot, stage)
    return Cut(snapshot, stage)


def _next_selecting_stage(snapshot: Snapshot, stage: ScoredStage) -> ScoredStage | None:
    """Return the next stage, if it takes only some of this one and the standings can say whom."""
    if stage is snapshot.stages[-1]:
        return None
    if stage.settings.DECISIVE and not stage.finished:
        return None
    next_stage = snapshot.stages[stage.index + 1]
    if not next_stage.selects:
        return None
    return next_stage
