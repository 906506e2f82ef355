"""Seeding by the season's table: see the order, and keep it."""

from PySide6.QtWidgets import QWidget

from referee_app.desk.seasons.seeding import Seed, seed_by_table, seeds_by
from referee_app.language.i18n import Words, joined, listed, sentences, text
from referee_app.ui.kit.club.club_season import season_for, up_to_date_roll
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Callout, Label
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.layouts import box, column
from referee_app.ui.kit.widgets.table import TableView
from referee_app.values.tables import Cell, Column, Table, without_empty_columns


class SeedingDialog(Dialog):
    """Making one is refused if the season cannot be read."""

    def __init__(self, parent: QWidget, opened: OpenEvent) -> None:
        roll, notes = up_to_date_roll(parent, season_for(parent))
        super().__init__(parent, text("Seed by the season's table"), text("Keep these seeds"), width=860, height=640)
        snapshot = opened.snapshot
        columns = [
            Column(text("Seed"), strong=True),
            Column(snapshot.competing.TITLE, "text", strong=True),
            Column(text("Unit"), "text"),
            Column(text("Season points")),
            Column(text("Made up of"), "text"),
            Column(text("Not found in the table"), "text"),
        ]
        rows: list[list[Cell]] = []
        for position, seed in enumerate(seeds_by(snapshot, roll), 1):
            competitor = snapshot.field.entrant(seed.number)
            unknown: Words = ""
            if seed.unknown:
                unknown = listed(seed.unknown)
            rows.append([position, competitor.name, competitor.unit, seed.points, _arithmetic(seed), unknown])
        self.table = TableView(text("Seed by the season's table"), 30)
        self.table.show_table(without_empty_columns(Table(columns, rows)))
        self.table.opened.connect(self.accept)
        advice = text("The seeds take the place of the lots. Equal totals are put in order by lot.")
        left_out = Callout()
        left_out.tell(sentences(notes), "warn")
        self.add(
            Label(advice, "muted", wrap=True), left_out, (box(column(self.table, margins=(10, 2, 6, 6)), "card"), 1)
        )
        self.attempt = lambda: opened.do(seed_by_table(opened.snapshot, roll))


def _arithmetic(seed: Seed) -> Words:
    if len(seed.totals) < 2:
        return ""
    return joined(map(str, seed.totals), " + ")
