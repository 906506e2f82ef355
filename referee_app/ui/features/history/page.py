"""The History page: every action, the corrections among them, and the backups."""

from PySide6.QtWidgets import QWidget

from referee_app.desk.change import Change
from referee_app.desk.files.restoring import local_time, restore
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.reports.results.records import clock_time, corrections_report
from referee_app.storage.backups import Backup, Occasion, backups_of, folder_for
from referee_app.storage.journal import Action
from referee_app.ui.features.history.second_folder_panel import SecondFolderPanel
from referee_app.ui.kit.opened.copies import comparison
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.page import Page
from referee_app.ui.kit.widgets.basics import Button, Callout, EmptyState, Label, LineLabel
from referee_app.ui.kit.widgets.dialogs import Dialog, show_where
from referee_app.ui.kit.widgets.layouts import box, column, row, rule
from referee_app.ui.kit.widgets.questions import Tabs
from referee_app.ui.kit.widgets.table import TableView
from referee_app.values.tables import Cell, Column, Table, without_empty_columns

# These are the tabs, by their index.
_ACTIONS = 0
_CORRECTIONS = 1
_BACKUPS = 2
_OCCASIONS: dict[Occasion, Words] = {
    "round": text("At the end of a round"),
    "pairing": text("Before pairing"),
    "import": text("Before an import"),
    "correction": text("Before a correction"),
    "restore": text("Before a restore"),
    "replaced": text("When the file was replaced by another copy"),
    "migration": text("Before an update of the file's format"),
    "routine": text("Routine"),
}
_NOTHING_YET = {
    _ACTIONS: (
        text("Nothing has been done yet"),
        text("Every action is listed here, with its time and what it changed."),
    ),
    _CORRECTIONS: (
        text("No corrections"),
        text("A change to a settled round or to the rules is listed here, with its reason."),
    ),
    _BACKUPS: (
        text("No backups yet"),
        text("One is made as each round ends, before pairing, importing and correcting, and every ten minutes."),
    ),
}


class HistoryPage(Page):
    KEPT = ("tabs",)

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened)
        # Each action comes with whether it has been undone.
        self._actions: list[tuple[Action, bool]] = []
        self._backups: list[Backup] = []
        self.tabs = Tabs(text("Actions"), text("Corrections"), text("Backups"))
        self.restore = Button(text("Restore…"), self._restore, "quiet", "undo")
        self.folder = Button(text("Where they are kept"), self._show_folder, "quiet", "folder")
        self.table = TableView(text("History"), 32)
        self.empty = EmptyState("history")
        self.detail = Callout()
        self._hint = LineLabel(role="caption")
        heading = column(row(self.tabs, None, self.folder, self.restore), rule(), gap=0)
        self.second_folder = SecondFolderPanel(opened)
        parts = heading, self.second_folder, (self.table, 1), (self.empty, 1), self.detail, self._hint
        content = column(*parts, margins=(18, 8, 18, 10))
        self.setLayout(column(box(content, "card")))
        self.tabs.chosen.connect(self._turn_to)
        self.table.moved.connect(self._explain)
        self.table.opened.connect(self._open)
        opened.backups_tended.connect(self._follow_backups)

    def take_focus(self) -> None:
        self.table.setFocus()

    def _turn_to(self) -> None:
        self.refresh()
        self.table.scrollToTop()
        self.take_focus()

    def _follow_backups(self) -> None:
        """Backups come with time, and a stick comes and goes, while the event stays as it is."""
        if self.isVisible() and self.tabs.get() == _BACKUPS:
            self.second_folder.refresh()
            if backups_of(self.opened.desk.path) != self._backups:
                self.refresh()

    def refresh(self) -> None:
        if self.opened.bookmark.backups_wanted:
            self.opened.bookmark.backups_wanted = False
            self.tabs.show_tab(_BACKUPS)
        tab = self.tabs.get()
        self.second_folder.setVisible(tab == _BACKUPS)
        if tab == _ACTIONS:
            self._show_actions()
        elif tab == _CORRECTIONS:
            self.table.show_table(corrections_report(self.opened.snapshot).tables[0])
            self._hint.say(text("These are in the workbook too."))
        else:
            self._show_backups()
        has_rows = bool(self.table.source.table.rows)
        self.table.setVisible(has_rows)
        self.empty.setVisible(not has_rows)
        self.empty.say(*_NOTHING_YET[tab])
        self.restore.setVisible(tab == _BACKUPS)
        self.folder.setVisible(tab == _BACKUPS and has_rows)
        self._explain()

    def _show_actions(self) -> None:
        try:
            self._actions = self.opened.desk.history()
        except Refusal as refusal:
            self.opened.notify(refusal.why, "bad")
        rows: list[list[Cell]] = []
        tones = {}
        for index, (action, undone) in enumerate(self._actions):
            state = None
            if undone:
                state = text("Undone")
                tones[index] = "faint"
            rows.append([clock_time(action.at), action.summary, action.was, action.now, action.reason, state])
        columns = [Column(text("Time"))]
        for title in (text("Action"), text("Old value"), text("New value"), text("Reason"), text("State")):
            columns.append(Column(title, "text"))
        self.table.show_table(without_empty_columns(Table(columns, rows)), tones)
        self._hint.say(text("The latest is at the top. Double-click an entry at a table to open its sheet."))

    def _show_backups(self) -> None:
        self._backups = backups_of(self.opened.desk.path)
        columns = [Column(text("Time"), "text", strong=True), Column(text("Occasion"), "text")]
        rows = [[local_time(backup), _occasion_text(backup)] for backup in self._backups]
        self.table.show_table(Table(columns, rows))
        self._hint.say(text("Double-click a backup to see what it holds, before anything is restored."))
        self.second_folder.refresh()

    def _show_folder(self) -> None:
        show_where(self, folder_for(self.opened.desk.path))

    def _explain(self) -> None:
        """Give the chosen row in full below the table, since its cells may be cut short."""
        row_index = self.table.row
        self.restore.block(text("Choose a backup first.") if row_index is None else None)
        if row_index is None or self.tabs.get() == _BACKUPS:
            self.detail.tell("")
            return
        lines = []
        for column_index, heading in enumerate(self.table.source.table.columns):
            shown = self.table.source.shown(row_index, column_index)
            if heading.kind == "text" and shown:
                lines.append(text("{who}: {what}", who=heading.title, what=shown))
        self.detail.tell(joined(lines, "\n"))

    def _open(self, row_index: int) -> None:
        if self.tabs.get() == _BACKUPS:
            self._restore()
        elif self.tabs.get() == _ACTIONS:
            action, _ = self._actions[row_index]
            if action.round:
                self.opened.go("rounds", action.round, action.table)

    def _restore(self) -> None:
        if self.table.row is None:
            return
        backup = self._backups[self.table.row]
        try:
            change = restore(self.opened.snapshot, backup)
            _confirm_restore(self, self.opened, change, local_time(backup))
        except Refusal as refusal:
            self.opened.notify(refusal.why, "bad")


def _occasion_text(backup: Backup) -> Words:
    if backup.round:
        return text("At the end of round {round}", round=backup.round)
    return _OCCASIONS[backup.occasion]


def _confirm_restore(parent: QWidget, opened: OpenEvent, change: Change, time: str) -> None:
    if change.event == opened.snapshot.event:
        opened.notify(text("That backup is the same as the event now."), "plain")
        return
    dialog = Dialog(parent, text("Go back to {time}?", time=time), text("Restore"), width=560)
    states = comparison([(text("Now"), opened.snapshot), (text("In the backup"), Snapshot(change.event))])
    dialog.add(states, Label(text("Nothing is lost: Ctrl+Z takes a restore back."), "muted", wrap=True))
    dialog.attempt = lambda: opened.do(change)
    dialog.run()
