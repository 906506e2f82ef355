"""The Standings page: the crosstable, with each pair's movement since the round before."""

from referee_app.event.describe import tables_text
from referee_app.event.snapshot import Snapshot
from referee_app.i18n import Words, counted, sentences, text
from referee_app.reports.report import Column, Table
from referee_app.reports.standings import standings_report
from referee_app.ui.language import tr
from referee_app.ui.open_event import OpenEvent
from referee_app.ui.pages.page import Page
from referee_app.ui.widgets.basics import Callout, EmptyState, Label, Line, box, column, row
from referee_app.ui.widgets.fields import Choice
from referee_app.ui.widgets.table import TableView


class StandingsPage(Page):
    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened)
        self._status = Line(role="muted")
        self._stage = Choice()
        self._stage.setAccessibleName(tr(text("Stage")))
        self._stage.activated.connect(self.refresh)
        self.flags = Callout()
        self.table = TableView(text("Standings"))
        self.table.opened.connect(self._open_match)
        self._notes = Label(role="caption", wrap=True)
        heading = row(Label(text("Standings"), "heading"), (self._status, 1), self._stage, gap=12)
        self._card = box(column(heading, self.flags, (self.table, 1), self._notes, margins=(18, 14, 18, 10)), "card")
        self.empty = EmptyState("standings", lambda: opened.go("rounds"))
        self.empty.say(text("No standings yet"), text("They appear once round 1 is published."), text("Go to Rounds"))
        self.setLayout(column(self._card, self.empty))

    def take_focus(self) -> None:
        (self.table if self.opened.snapshot.published else self.empty.button).setFocus()

    def refresh(self) -> None:
        snapshot = self.opened.snapshot
        self._card.setVisible(bool(snapshot.published))
        self.empty.setVisible(not snapshot.published)
        if not snapshot.published:
            return
        stages = range(snapshot.stage_index, -1, -1)
        self._stage.offer({stage: text("Stage {stage}", stage=stage + 1) for stage in stages})
        self._stage.setVisible(len(stages) > 1)
        report = standings_report(snapshot, self._stage.get())
        table = report.tables[0]
        if moves := _movement(snapshot, self._stage.get()):
            rows = [[cells[0], move, *cells[1:]] for cells, move in zip(table.rows, moves, strict=True)]
            table = Table([table.columns[0], Column(text("Move")), *table.columns[1:]], rows)
        self.table.show_table(table)
        self._status.say(report.status)
        self._notes.say(sentences([*report.notes, text("Double-click a round to open that match.")]))
        self.flags.tell(_to_check(snapshot), "warn")

    def _open_match(self, row_index: int, column_index: int) -> None:
        snapshot, stage = self.opened.snapshot, self._stage.get()
        rounds = snapshot.stage_rounds(stage)
        columns = [index for index, each in enumerate(self.table.source.table.columns) if each.kind == "encounter"]
        played = rounds[columns.index(column_index)] if column_index in columns else rounds[-1]
        if table := played.table_of.get(snapshot.standings(stage)[row_index].number):
            self.opened.go("rounds", played.number, table)


def _movement(snapshot: Snapshot, stage: int) -> list[str]:
    rounds = len(snapshot.stage_rounds(stage))
    if rounds < 2:
        return []
    earlier = {row.number: row.rank for row in snapshot.standings(stage, rounds - 1)}
    moves = [earlier[row.number] - row.rank for row in snapshot.standings(stage)]
    return [f"{'↑' if move > 0 else '↓'}{abs(move)}" if move else "" for move in moves]


def _to_check(snapshot: Snapshot) -> Words:
    return sentences(
        counted(
            "Round {round}: the deals and the result disagree at table {tables}.",
            "Round {round}: the deals and the result disagree at tables {tables}.",
            len(tables),
            round=played.number,
            tables=tables_text(tables),
        )
        for played in snapshot.published
        if (tables := [table for table, scored in played.tables.items() if scored.flags])
    )
