"""The middle of a sheet: the deals that have been entered and, in duplicate, both tables' boards."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout

from referee_app.desk.scoring.scores import AtTable
from referee_app.language.i18n import text
from referee_app.play.teams import TeamMeeting
from referee_app.reports.results.boards import boards_table
from referee_app.ui.kit.entry.entry_line import DealByDeal
from referee_app.ui.kit.widgets.basics import Label
from referee_app.ui.kit.widgets.room import when_low
from referee_app.ui.kit.widgets.table import TableView
from referee_app.values.tables import Table

_MOST_BOARDS = 4


class DealsSoFar:
    """The list marks the entry on which the `line` is working. While there are no deals, a note takes its place."""

    def __init__(self, line: DealByDeal) -> None:
        self._line = line
        self.table = TableView(text("Deals"), 28)
        when_low(self.table.set_row_height, 28, 24)
        when_low(self.table.setMinimumHeight, 58, 50)
        self._no_deals = Label(role="muted", wrap=True)
        self._no_deals.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._boards: TableView | None = None
        if line.opened.snapshot.game.duplicate:
            self._boards = TableView(text("Boards, side by side"), 22, selectable=False)

    def add_to(self, layout: QVBoxLayout) -> None:
        layout.addWidget(self.table, 1)
        layout.addWidget(self._no_deals, 1)
        if self._boards:
            layout.addWidget(self._boards, 3)

    def show_deals(self, deals: Table, *, moved: bool) -> None:
        """Show the deals of the line's match. `moved` says that this is another match than before."""
        at = self._line.at
        entries = at.match.entries
        grown = len(entries) > self.table.source.rowCount()
        self.table.setVisible(bool(entries))
        self._no_deals.setVisible(not entries)
        if moved:
            self.table.clearSelection()
        self.table.show_table(deals, to_end=moved or grown)
        self.mark_rows()
        if self._boards:
            _show_boards(self._boards, at)

    def show_way(self, *, by_deal: bool) -> None:
        if by_deal:
            self._no_deals.say(text("Each deal appears here with its sum."))
        else:
            figures = self._line.at.game.measures.figures
            self._no_deals.say(text("The final {figures} are enough. Deals can be added later.", figures=figures))

    def mark_rows(self) -> None:
        """Show the entry that is in the line in the accent colour, and entries that do not count as faint."""
        rows = self._line.at.scored.sheet.rows
        tones = {index: "faint" for index, deal in enumerate(rows) if not deal.counts}
        if self._line.index is not None:
            tones[self._line.index] = "accent"
        self.table.set_tones(tones)

    def keep_latest_in_view(self) -> None:
        if self.table.row is None and self._line.index is None:
            bar = self.table.verticalScrollBar()
            bar.setValue(bar.maximum())

    def choose_latest(self) -> None:
        rows = self.table.source.rowCount()
        if rows:
            self.table.setFocus()
            self.table.selectRow(rows - 1)


def _show_boards(boards: TableView, at: AtTable) -> None:
    meeting = at.snapshot.round(at.round).meeting_at(at.table)
    if isinstance(meeting, TeamMeeting):
        boards.show_table(boards_table(at.snapshot, meeting))
        boards.fit_height(_MOST_BOARDS, least_rows=2)
