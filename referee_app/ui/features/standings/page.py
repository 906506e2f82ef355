"""The Standings page: each stage's table, the final places and the units."""

from PySide6.QtWidgets import QLayout

from referee_app.event.describe import stage_name, tables_text
from referee_app.event.outcome import OpenTie, final_places, open_tie, tie_of_place
from referee_app.event.qualifiers import (
    StaleDraw,
    stale_draw_text,
    stale_draws,
    ties_left_to_lots,
    ties_left_to_lots_text,
)
from referee_app.event.snapshot import Snapshot
from referee_app.event.units import shows_units
from referee_app.event.warnings import open_tie_text, unscheduled_pairs, unscheduled_text
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, counted, sentences, text
from referee_app.play.teams import TeamMeeting
from referee_app.reports.columns import PLAYERS, UNIT, minor
from referee_app.reports.report import Report
from referee_app.reports.results.places import places_report, units_report
from referee_app.reports.results.standings import standings_report
from referee_app.reports.results.teams import pair_standings_report
from referee_app.ui.features.standings.crosstable import round_of_cell, with_moves, with_totals_in_view
from referee_app.ui.features.standings.draw_dialog import ask_to_mend_draw
from referee_app.ui.features.standings.pair_card import PairCard
from referee_app.ui.features.standings.tie_dialog import TieDialog, decide_open_tie
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.look.painting import RIGHT
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.page import Page
from referee_app.ui.kit.opened.prizes_editor import ask_for_prizes
from referee_app.ui.kit.widgets.basics import Button, Callout, EmptyState, Label, LineLabel
from referee_app.ui.kit.widgets.layouts import Part, box, column, row, rule
from referee_app.ui.kit.widgets.questions import Tabs
from referee_app.ui.kit.widgets.room import tightening, when_low
from referee_app.ui.kit.widgets.table import TableView

_PLACES = "places"
_UNITS = "units"
_PAIRS = "pair_standings"
_REPORTS = {_PLACES: places_report, _UNITS: units_report, _PAIRS: pair_standings_report}
# What a tab shows is a stage, by its index, or one of the reports above, by its name.
_View = int | str


class StandingsPage(Page):
    KEPT = ("tabs",)

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened)
        # Until the referee picks a tab, the page follows the event.
        self._picked: _View | None = None
        self._views: list[_View] = []
        # The competitor in each row of the table. It is empty for a report whose rows have no cards.
        self._competitors: list[int] = []

        self.table = TableView(text("Standings"))
        when_low(self.table.set_row_height, self.table.verticalHeader().defaultSectionSize(), 28)
        self.table.spare = (minor(PLAYERS), minor(UNIT))
        self.table.opened.connect(self._open_cell)
        self._notes = Label(role="caption", wrap=True)
        parts: list[Part] = [self._heading(), *self._callouts(), (self.table, 1), self._notes]
        content = column(*parts, gap=6, margins=(18, 8, 18, 10))
        self._content = box(tightening(content), "card")
        self.table.moved.connect(self._offer_actions)

        self.empty = EmptyState("standings", lambda: opened.go("rounds"))
        self.empty.say(text("No standings yet"), text("They appear once round 1 is published."), text("Go to Rounds"))
        self.setLayout(column(self._content, self.empty))

    def _heading(self) -> QLayout:
        self.tabs = Tabs()
        self.tabs.chosen.connect(self._turn_to)
        self._status = LineLabel(role="caption")
        self._status.setAlignment(RIGHT)
        self.redecide = Button(text("Decide this tie…"), self._decide_chosen, "quiet")
        self.prizes = Button(text("Prizes…"), lambda: ask_for_prizes(self, self.opened), "quiet")
        self.card = Button(text("Pair's card, and why…"), self._open_card, "quiet")
        return column(row(self.tabs, 8, (self._status, 1), self.redecide, self.prizes, self.card), rule(), gap=0)

    def _callouts(self) -> list[QLayout]:
        self.tie = Callout()
        self.decide = Button(text("Decide…"), lambda: decide_open_tie(self, self.opened), "primary")
        self.draw = Callout()
        self.mend_draw = Button(text("Mend the draw…"), self._mend_draw)
        self.reorder = Button(text("Decide otherwise…"), self._decide_instead_of_lots)
        self.flags = Callout()
        self.late = Button(text("Let this late pair in…"), self._go_to_latecomer)
        return [
            row((self.tie, 1), self.decide),
            row((self.draw, 1), self.mend_draw, self.reorder),
            row((self.flags, 1), self.late),
        ]

    def take_focus(self) -> None:
        if self.opened.snapshot.published:
            self.table.setFocus()
        else:
            self.empty.button.setFocus()

    def _turn_to(self, tab: int) -> None:
        self._picked = self._views[tab]
        self.refresh()

    @property
    def _view(self) -> _View:
        if self._picked is not None and self._picked in self._views:
            return self._picked
        if _PLACES in self._views:
            return _PLACES
        return self.opened.snapshot.stage_index

    def refresh(self) -> None:
        snapshot = self.opened.snapshot
        self._content.setVisible(bool(snapshot.published))
        self.empty.setVisible(not snapshot.published)
        if not snapshot.published:
            return
        self.card.say(snapshot.competing.CARD)
        self.prizes.setVisible(snapshot.over)
        self._show_tabs()
        report = self._show_table()
        self._status.say(report.status)
        self._show_warnings()
        self._show_draw_advice()
        self._show_notes(report)
        self._offer_actions()

    def _show_tabs(self) -> None:
        titles = _tab_titles(self.opened.snapshot)
        self._views = list(titles)
        self.tabs.retitle(list(titles.values()))
        self.tabs.show_tab(self._views.index(self._view))
        self.opened.bookmark.report = self._view

    def _show_table(self) -> Report:
        """Show the table of the tab in view, and return the report that it comes from."""
        snapshot = self.opened.snapshot
        view = self._view
        self._competitors = []
        if isinstance(view, int):
            report = standings_report(snapshot, view)
            table = with_moves(report.tables[0], snapshot.stages[view])
            self._competitors = [standing.number for standing in snapshot.standings(view)]
        else:
            report = _REPORTS[view](snapshot)
            table = report.tables[0]
            if view == _PLACES:
                self._competitors = [place.number for place in final_places(snapshot)]
        self.table.show_table(with_totals_in_view(table))
        return report

    def _show_warnings(self) -> None:
        snapshot = self.opened.snapshot
        self.flags.tell(sentences([_flagged_tables_text(snapshot), unscheduled_text(snapshot)]), "warn")
        self.late.setVisible(bool(unscheduled_pairs(snapshot)))
        tie = open_tie(snapshot)
        if tie:
            self.tie.tell(open_tie_text(snapshot, tie), "warn")
        else:
            self.tie.tell("", "warn")
        self.decide.setVisible(tie is not None)

    def _show_draw_advice(self) -> None:
        snapshot = self.opened.snapshot
        stale = self._stale_draw()
        left_to_lots = self._ties_left_to_lots()
        if stale:
            self.draw.tell(stale_draw_text(snapshot, stale), "warn")
        elif left_to_lots and snapshot.stage_to_pair:
            self.draw.tell(ties_left_to_lots_text(snapshot, snapshot.stage_to_pair), "plain")
        else:
            self.draw.tell("")
        self.mend_draw.setVisible(stale is not None)
        self.reorder.setVisible(stale is None and bool(left_to_lots))

    def _show_notes(self, report: Report) -> None:
        notes = list(report.notes)
        draw_advice = self.draw.text()
        if draw_advice:
            # What the callout above says is not said again below.
            notes = [note for note in notes if not tr(note).startswith(draw_advice)]
        if self._competitors:
            notes.append(text("Double-click a name for its card, or a result for its match."))
        self._notes.say(sentences(notes))

    def _stale_draw(self) -> StaleDraw | None:
        """Return an outdated draw that the stage in view either sent competitors to or began with."""
        for stale in stale_draws(self.opened.snapshot):
            if self._view in (stale.stage - 1, stale.stage):
                return stale
        return None

    def _ties_left_to_lots(self) -> list[list[int]]:
        """Return the ties of the stage in view that lots will settle, until the next stage has published its draw."""
        coming = self.opened.snapshot.stage_to_pair
        if coming is None or coming.rounds or self._view != coming.index - 1:
            return []
        return ties_left_to_lots(coming)

    def _mend_draw(self) -> None:
        stale = self._stale_draw()
        if stale:
            ask_to_mend_draw(self, self.opened, stale)

    def _decide_instead_of_lots(self) -> None:
        """Ask about the chosen row's tie, or else about the first."""
        ties = self._ties_left_to_lots()
        tied = ties[0]
        chosen = self._chosen()
        if chosen:
            _, number = chosen
            tied = next((tie for tie in ties if number in tie), tied)
        TieDialog(self, self.opened, OpenTie(self.opened.snapshot.stage_index, tied, at_cut=False)).run()

    def _go_to_latecomer(self) -> None:
        if self.opened.snapshot.event.teams:
            self.opened.go("teams")
        else:
            self.opened.go("pairs")

    def _chosen(self) -> tuple[ScoredStage, int] | None:
        """Return the stage that ranks the chosen row's competitor, and that competitor's number."""
        row_index = self.table.row
        if row_index is None or not self._competitors:
            return None
        snapshot = self.opened.snapshot
        view = self._view
        number = self._competitors[row_index]
        if isinstance(view, int):
            return snapshot.stages[view], number
        return snapshot.stages[final_places(snapshot)[row_index].stage], number

    def _tie_of_chosen(self) -> OpenTie | None:
        """Return the chosen competitor's tie in the places or the standings.

        In a knock-out of teams, it is the team's latest meeting that the referee decided. After heats, it may
        be a tie at a table that the referee decided.
        """
        chosen = self._chosen()
        if chosen is None:
            return None
        stage, number = chosen
        if self._view == _PLACES:
            tie = tie_of_place(self.opened.snapshot, number)
            if tie:
                return tie
        for played in reversed(stage.rounds):
            meeting = played.meeting_of.get(number)
            if isinstance(meeting, TeamMeeting) and meeting.decision:
                return OpenTie(stage.index, list(meeting.decision.order), at_cut=True, round=played.number)
        if stage.settings.from_each_table:
            for decision in stage.settings.decisions:
                if number in decision.order:
                    return OpenTie(stage.index, list(decision.order), at_cut=True)
        tied = stage.ranking.tied_with(number)
        if len(tied) > 1:
            return OpenTie(stage.index, tied, at_cut=False)
        return None

    def _offer_actions(self) -> None:
        self.card.setVisible(bool(self._competitors))
        self.card.block(None if self._chosen() else text("Choose a row in the list first."))
        self.redecide.setVisible(self._tie_of_chosen() is not None)

    def _decide_chosen(self) -> None:
        tie = self._tie_of_chosen()
        if tie:
            TieDialog(self, self.opened, tie).run()

    def _open_card(self) -> None:
        chosen = self._chosen()
        if chosen:
            stage, number = chosen
            PairCard(self, self.opened.snapshot, stage, number).run()

    def _open_cell(self, row_index: int, column_index: int) -> None:
        """A result opens its match, and any other cell opens the competitor's card."""
        chosen = self._chosen()
        if chosen is None:
            return
        stage, number = chosen
        played = round_of_cell(stage, self.table.source.table, row_index, column_index)
        if played and number in played.meeting_of:
            self.opened.go("rounds", played.number, played.meeting_of[number].table)
        else:
            self._open_card()


def _tab_titles(snapshot: Snapshot) -> dict[_View, Words]:
    titles: dict[_View, Words] = {}
    for stage in snapshot.stages:
        if stage.rounds:
            titles[stage.index] = stage_name(snapshot, stage)
    if snapshot.ranks_by_places:
        titles[_PLACES] = text("Final places")
    if shows_units(snapshot):
        titles[_UNITS] = text("Unit ranking")
    if snapshot.event.teams:
        titles[_PAIRS] = text("Pairs' own results")
    return titles


def _flagged_tables_text(snapshot: Snapshot) -> Words:
    warnings = []
    for played in snapshot.published:
        tables = [table for table, scored in played.tables.items() if scored.flags]
        if tables:
            warning = counted(
                "Round {round}: table {tables} is flagged. Open it to see why.",
                "Round {round}: tables {tables} are flagged. Open them to see why.",
                len(tables),
                round=played.number,
                tables=tables_text(tables),
            )
            warnings.append(warning)
    return sentences(warnings)
