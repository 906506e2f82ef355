"""A person's card: their events, places and partners, their rank through the year, and their total's arithmetic."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from referee_app.language.i18n import counted, joined, text, text_in
from referee_app.reports.results.season import event_label, member_table, sum_text
from referee_app.season.members import Member
from referee_app.season.table import SeasonRow
from referee_app.ui.features.season.open_season import OpenSeason
from referee_app.ui.features.season.who_is_who import ask_to_join, ask_to_part
from referee_app.ui.kit.widgets.basics import Button, Callout, Label, LineLabel
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.layouts import box, column, row
from referee_app.ui.kit.widgets.rank_chart import RankChart
from referee_app.ui.kit.widgets.table import TableView


class MemberCard(Dialog):
    def __init__(self, parent: QWidget, opened: OpenSeason, shown: SeasonRow) -> None:
        member = shown.member
        super().__init__(parent, member.name, text("Close"), cancel=False, width=1160, height=560)
        self._opened = opened
        self._member = member
        table = opened.desk.table
        self.events = TableView(text_in("season", "Events"), 46, selectable=False)
        not_counted = {}
        for index, earned in enumerate(filter(None, shown.earned)):
            if not earned.counts:
                not_counted[index] = "muted"
        self.events.show_table(member_table(table.season, shown), not_counted)
        self.total = Callout(sum_text(shown), "good")
        events_card = box(column((self.events, 1), self.total, margins=(14, 6, 14, 10)), "card")

        chart_title = text("Rank after each event")
        self.chart = RankChart(table.ranks_of(member), len(table.rows), chart_title, event_label)
        rank = Label(text("Rank {rank}", rank=shown.rank), "display")
        played = counted("{n} event", "{n} events", len(member.appearances))
        about = LineLabel(joined([member.unit, played]), "muted")
        rank_card = box(
            column(rank, about, 10, Label(chart_title, "heading"), (self.chart, 1), gap=2, margins=16), "card"
        )
        rank_card.setFixedWidth(336)
        self.add((row((events_card, 1), rank_card, gap=12), 1))

        self.buttons.insertWidget(0, Button(text("Join with another name…"), partial(self._ask, ask_to_join), "quiet"))
        if len(member.appearances) > 1:
            part = Button(text("Part into two people…"), partial(self._ask, ask_to_part), "quiet")
            self.buttons.insertWidget(1, part)

    def _ask(self, question: Callable[[QWidget, OpenSeason, Member], bool]) -> None:
        """Once there is an answer, the card is of somebody who is no longer in the table, so it closes."""
        if question(self, self._opened, self._member):
            self.accept()
