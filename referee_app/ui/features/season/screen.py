"""The season's screen."""

from pathlib import Path

from PySide6.QtWidgets import QFrame

from referee_app.desk.seasons.season_desk import SeasonDesk
from referee_app.language.i18n import text
from referee_app.reports.results.season import points_table
from referee_app.ui.kit.shell import Shell
from referee_app.ui.kit.widgets.basics import Button
from referee_app.ui.kit.widgets.layouts import column, row
from referee_app.ui.kit.widgets.table import TableView


class SeasonScreen(QFrame):
    def __init__(self, window: Shell, path: Path) -> None:
        super().__init__()
        self.desk = SeasonDesk(path)
        self.table = TableView(text("Season table"))
        self.table.show_table(points_table(self.desk.table))
        back = Button(text("Start screen"), window.show_start, "quiet", "back")
        self.setLayout(column(row(back, None), (self.table, 1), margins=16))
