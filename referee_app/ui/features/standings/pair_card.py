"""A pair's card: its matches, its penalties, its rank by round, and why it stands where it does."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from referee_app.event.describe import pair_notes, stage_name
from referee_app.event.names import competitor_name
from referee_app.event.outcome import final_places
from referee_app.event.snapshot import Snapshot
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, joined, sentences, text, text_in
from referee_app.reports.common import competitor_cells
from referee_app.reports.results.pair import matches_table
from referee_app.reports.results.parting import Partings
from referee_app.reports.results.places import decision_text
from referee_app.reports.results.records import penalties_table
from referee_app.reports.results.standings import rank_shown
from referee_app.reports.results.teams import table_by_table
from referee_app.reports.results.why import plain_number, why_above
from referee_app.tournament.standings import Standing
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.widgets.basics import Callout, Label, LineLabel
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.fields import Choice
from referee_app.ui.kit.widgets.layouts import box, column, row, rule
from referee_app.ui.kit.widgets.questions import Tabs
from referee_app.ui.kit.widgets.rank_chart import RankChart
from referee_app.ui.kit.widgets.table import TableView
from referee_app.values.tables import Table, signed


class PairCard(Dialog):
    def __init__(self, parent: QWidget, snapshot: Snapshot, stage: ScoredStage, number: int) -> None:
        pair = snapshot.field.entrant(number)
        super().__init__(parent, pair.name, text("Close"), cancel=False, width=1040, height=560)
        self._snapshot = snapshot
        self._stage = stage
        self._number = number
        # A player's round names several others, or shows a sum, and so may take two lines.
        self._row_height = 46 if snapshot.event.is_club_night else 30
        self._standing = next(standing for standing in stage.ranking.standings() if standing.number == number)
        self._group = [standing for standing in stage.ranking.standings() if standing.group == self._standing.group]

        _, _, players, unit = competitor_cells(snapshot, number)
        about = joined([text("No. {number}", number=number), players, unit, pair_notes(snapshot.field, pair)])
        cards = row((self._tabbed_card(), 1), self._rank_card(), gap=12)
        self.add(LineLabel(about, "muted"), Callout(_final_place_text(snapshot, number)), (cards, 1))
        self._compare()

    def _tabbed_card(self) -> QWidget:
        penalties = penalties_table(self._snapshot, self._number)
        pages = QStackedWidget()
        pages.addWidget(self._comparison_page())
        pages.addWidget(self._matches_page())
        pages.addWidget(self._penalties_page(penalties))
        penalties_title = joined([text_in("rules", "Penalties"), len(penalties.rows)], " ")
        self.tabs = Tabs(text("Why this rank"), text("Matches"), penalties_title)
        self.tabs.chosen.connect(pages.setCurrentIndex)
        heading = column(row(self.tabs, None), rule(), gap=0)
        return box(column(heading, (pages, 1), margins=(14, 6, 14, 10)), "card")

    def _comparison_page(self) -> QWidget:
        others: dict[int, Words] = {}
        for standing in self._group:
            if standing.number != self._number:
                others[standing.number] = joined(
                    [self._rank_text(standing), competitor_name(self._snapshot, standing.number)]
                )
        self.other = Choice(others)
        self.other.setAccessibleName(tr(text("Compare with")))
        self.other.setFixedWidth(320)
        # The pair just above is the one that people ask about.
        self.other.setCurrentIndex(max(0, self._group.index(self._standing) - 1))
        self.other.activated.connect(self._compare)
        self.verdict = Callout()
        self.terms = TableView(text("Why this rank"), self._row_height, selectable=False)
        return box(column(row(Label(text("Compare with")), self.other, None), self.verdict, (self.terms, 1)))

    def _matches_page(self) -> QWidget:
        self.matches = TableView(text("Matches"), self._row_height, selectable=False)
        if self._snapshot.competing.AT_SEVERAL_TABLES:
            table = table_by_table(self._snapshot, self._number)
            # Only a meeting's own row gives the round; its tables follow it.
            tones = {index: "accent" for index, cells in enumerate(table.rows) if cells[0]}
            self.matches.show_table(table, tones)
        else:
            self.matches.show_table(matches_table(self._snapshot, self._number))
        return box(column(self.matches))

    def _penalties_page(self, penalties: Table) -> QWidget:
        self.penalties = TableView(text("Penalties"), 30, selectable=False)
        self.penalties.show_table(penalties)
        if penalties.rows:
            return box(column(self.penalties))
        # The empty table still goes into the page, so that it is deleted with the card.
        self.penalties.hide()
        return box(column(Label(text("None."), "muted"), self.penalties, None))

    def _rank_card(self) -> QWidget:
        snapshot = self._snapshot
        figures = text(
            "{points} pts · {difference} {diff}",
            points=plain_number(self._standing.points),
            difference=snapshot.measures.difference,
            diff=signed(self._standing.level_diff),
        )
        rank = Label(self._rank_text(self._standing), "display")
        summary = Label(joined([stage_name(snapshot, self._stage), figures]), "muted")

        charted = self._stage
        chart_title: Words = text("Rank by round")
        lowest_rank = len(self._group)
        if charted.settings.DECISIVE and charted.previous:
            # A knock-out has no rank by round worth drawing, so the chart is of the stage before it.
            charted = charted.previous
            chart_title = joined([chart_title, stage_name(snapshot, charted)])
            lowest_rank = max(standing.rank for standing in charted.ranking.standings())
        if charted.settings.tiered:
            lowest_rank = len(charted.members)
        self.chart = RankChart(_ranks_by_round(charted, self._number), lowest_rank)

        card = box(column(rank, summary, 10, Label(chart_title, "heading"), (self.chart, 1), gap=2, margins=16), "card")
        card.setFixedWidth(336)
        return card

    def _rank_text(self, standing: Standing) -> Words:
        return text("Rank {rank}", rank=rank_shown(self._stage, standing))

    def _compare(self) -> None:
        other = self.other.get()
        if other is None:
            return
        why = why_above(self._snapshot, self._stage, self._number, other)
        self.verdict.tell(sentences([why.verdict, self._decision_on_places(other)]), "good")
        self.terms.show_table(why.table)

    def _decision_on_places(self, other: int) -> Words | None:
        """Return the referee's decision if it parts the two only in the final places, as in a knock-out."""
        if self._standing.decision:
            return None
        for place in final_places(self._snapshot):
            if place.number == self._number and place.decision and other in place.decision.order:
                return decision_text(self._snapshot, place.decision)
        return None


def _final_place_text(snapshot: Snapshot, number: int) -> Words:
    """The rest of the card is about one stage, whose rank need not be the final place."""
    if len(snapshot.stages) < 2:
        return ""
    places = final_places(snapshot)
    final = next((place for place in places if place.number == number), None)
    if final is None:
        return ""
    place_text = text("Final place: {n}.", n=final.place)
    partings = Partings(snapshot, [place for place in places if place.stage == final.stage])
    result = partings.of(number)
    if not result:
        return place_text
    return sentences([place_text, text("Placed by {result}.", result=result), *partings.notes])


def _ranks_by_round(stage: ScoredStage, number: int) -> list[tuple[int, int]]:
    """Return each round's number with the competitor's rank after that round."""
    ranks = []
    for rounds_played, played in enumerate(stage.rounds, 1):
        for standing in stage.ranking.standings(rounds_played):
            if standing.number == number:
                ranks.append((played.number, rank_shown(stage, standing)))
    return ranks
