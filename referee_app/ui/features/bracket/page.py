"""The Bracket page: each knock-out's tree as it stands, with zoom and fit, and each round robin's schedule."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtWidgets import QMenu, QScrollArea, QWidget

from referee_app.desk.scoring.scores import AtTable
from referee_app.event.describe import stage_name
from referee_app.formats.scored import ScoredStage
from referee_app.games.results import Result
from referee_app.games.seats import SIDES, Side
from referee_app.language.i18n import Words, joined, sentences, text
from referee_app.language.refusal import Refusal
from referee_app.play.where import table_place
from referee_app.reports.handouts.schedule import LOTS_FIRST, schedule_report
from referee_app.reports.report import Report, Tree, TreeLine
from referee_app.reports.results.bracket import bracket_report
from referee_app.ui.features.bracket.bracket_view import BracketView
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.look.painting import RIGHT
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.page import Page
from referee_app.ui.kit.widgets.basics import Button, Callout, EmptyState, Label, LineLabel, menu_item, shortcut
from referee_app.ui.kit.widgets.layouts import box, column, row, rule
from referee_app.ui.kit.widgets.questions import Tabs
from referee_app.ui.kit.widgets.table import TableView
from referee_app.values.tables import Cell

_SMALLEST_ZOOM = 0.1
_LARGEST_ZOOM = 2.5
_ZOOM_STEP = 1.25
_LARGEST_FIT = 1.25
# Left alone, a large tree scrolls rather than shrink below this. The Fit button shrinks it as far as it must.
_LEGIBLE_FIT = 0.7
_SMALLEST_FIT = 0.01
_MOST_NOTES = 4
_MOST_FLAGS = 3


def _awaits_a_winner(at: AtTable) -> bool:
    """A team's meeting takes several tables, and a match that has ended level needs to say how it was decided."""
    if at.snapshot.competing.AT_SEVERAL_TABLES or at.whole.needs_winner:
        return False
    return at.whole.outcome is None and at.takes_winner_alone


class BracketPage(Page):
    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened)
        self._picked_stage: int | None = None
        # Until the referee zooms by hand, the tree is fitted to the window.
        self._zoom: float | None = None
        self._least_fit = _LEGIBLE_FIT
        # The schedule's name and the latest round when it was last scrolled into place.
        self._scrolled_for: tuple[Words, int] | None = None

        self.view = BracketView()
        self.view.clicked.connect(self._take_click)
        self.menu = QMenu(self)
        self._area = QScrollArea()
        self._area.setAccessibleName(tr(text("Bracket")))
        self._area.setWidget(self.view)
        self._area.installEventFilter(self)
        self._area.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        self.schedule = TableView(text("Schedule"), 30)
        self.schedule.opened.connect(self._open_row)

        self.tabs = Tabs()
        self.tabs.chosen.connect(self._turn_to)
        self._status = LineLabel(role="caption")
        self._status.setAlignment(RIGHT)
        self._zoom_tools = self._make_zoom_tools()
        self.flags = Callout()
        self._notes = Label(role="caption", wrap=True)
        heading = column(row(self.tabs, 4, (self._status, 1), 8, self._zoom_tools), rule(), gap=0)
        content = column(heading, self.flags, (self._area, 1), (self.schedule, 1), self._notes, margins=(18, 8, 18, 10))
        self._card = box(content, "card")
        self.empty = EmptyState("bracket", lambda: opened.go("pairs"))
        self.setLayout(column(self._card, self.empty))

    def _make_zoom_tools(self) -> QWidget:
        smaller = Button("−", partial(self._zoom_by, 1 / _ZOOM_STEP), "chip")
        smaller.setAccessibleName(tr(text("Zoom out")))
        larger = Button("+", partial(self._zoom_by, _ZOOM_STEP), "chip")
        larger.setAccessibleName(tr(text("Zoom in")))
        self._scale = Label(role="muted")
        shortcut(self, ["+", "Ctrl++", "Ctrl+="], larger.click)
        shortcut(self, ["-", "Ctrl+-"], smaller.click)
        shortcut(self, ["0"], self._fit)
        return box(row(smaller, self._scale, larger, Button(text("Fit"), self._fit, "chip")))

    def take_focus(self) -> None:
        if not self._card.isVisibleTo(self):
            self.empty.button.setFocus()
        elif self._area.isVisibleTo(self):
            self._area.setFocus()
        else:
            self.schedule.setFocus()

    def _take_click(self, line: TreeLine, corner: QPoint) -> None:
        """Open the line's match. If a pair's match has no result yet, first offer to record that this pair won."""
        assert line.match is not None
        at = AtTable(self.opened.snapshot, *line.match)
        open_match = partial(self.opened.go, "rounds", *line.match)
        if not _awaits_a_winner(at) or line.number not in at.match.entrants:
            open_match()
            return
        side = SIDES[at.match.entrants.index(line.number)]
        self.menu.clear()
        won = joined([at.game_name, text("{name} won", name=line.name)])
        menu_item(self.menu, won, partial(self._record_winner, at, side), key="1")
        menu_item(self.menu, text("Open the match"), open_match, key="2")
        self.menu.popup(corner)

    def _record_winner(self, at: AtTable, side: Side) -> None:
        # The change is made from the event as the menu saw it, so a result that a phone has sent since is not lost.
        self.opened.attempt(lambda _: at.enter_result(Result(winner=side)))

    def _turn_to(self, tab: int) -> None:
        self._picked_stage = self.opened.snapshot.drawn_stages[tab].index
        self.refresh()

    def refresh(self) -> None:
        try:
            report = self._report()
        except Refusal as refusal:
            self._picked_stage = None
            self.empty.say(text("Nothing to show yet"), refusal.why, text("Go to Pairs"))
            self._card.hide()
            self.empty.show()
            return
        self._card.show()
        self.empty.hide()
        self._area.setVisible(report.bracket is not None)
        self._zoom_tools.setVisible(report.bracket is not None)
        self.schedule.setVisible(report.bracket is None)
        self._status.say(report.status)
        if report.bracket is None:
            self._show_schedule(report)
        else:
            self._show_tree(report, report.bracket)

    def _stage_in_view(self) -> ScoredStage:
        """Return the stage that was picked, or else the one that is being played or is about to be."""
        snapshot = self.opened.snapshot
        for stage in snapshot.drawn_stages:
            if stage.index == self._picked_stage:
                return stage
        in_play = snapshot.stage_to_pair or snapshot.stages[-1]
        for stage in snapshot.drawn_stages:
            if stage.index >= in_play.index:
                return stage
        return snapshot.drawn_stages[-1]

    def _report(self) -> Report:
        """Bring the tabs up to date, and return the tree or the schedule of the stage in view."""
        snapshot = self.opened.snapshot
        if not snapshot.drawn_stages:
            raise Refusal(text("This event has no bracket."))
        stage = self._stage_in_view()
        self.tabs.retitle([stage_name(snapshot, drawn) for drawn in snapshot.drawn_stages])
        self.tabs.show_tab(snapshot.drawn_stages.index(stage))
        self.opened.bookmark.report = stage.index
        if stage.settings.DECISIVE:
            return bracket_report(snapshot, stage.index)
        return schedule_report(snapshot, stage.index)

    def _show_tree(self, report: Report, tree: Tree) -> None:
        notes = list(report.notes[:_MOST_NOTES])
        matches = {line.match for line in tree.lines if line.match}
        if any(_awaits_a_winner(AtTable(self.opened.snapshot, *match)) for match in matches):
            notes.append(text("Click a name to say that this pair won, or to open its match."))
        elif matches:
            notes.append(text("Click a name to open that match."))
        self._notes.say(sentences(notes))
        flags: list[Words] = []
        for number, table, code, why in self.opened.snapshot.all_flags():
            if code in ("bracket_disagrees", "needs_winner"):
                flags.append(text("{place}: {why}", place=table_place(number, table), why=why))
        self.flags.tell(sentences(flags[:_MOST_FLAGS]), "warn")
        self.view.bracket = tree
        self._rescale()

    def _show_schedule(self, report: Report) -> None:
        """The schedule opens at the round in play, and then stays where the referee leaves it."""
        self.schedule.show_table(report.tables[0])
        latest = len(self.opened.snapshot.rounds)
        round_numbers = self._round_of_each_row()
        if self._scrolled_for != (report.name, latest):
            self._scrolled_for = (report.name, latest)
            top_row = 0
            snapshot = self.opened.snapshot
            in_play = snapshot.unfinished or snapshot.draft or snapshot.current
            if in_play and in_play.number in round_numbers:
                top_row = round_numbers.index(in_play.number)
            # This waits until the layout has settled, since the view may only now be getting its height.
            QTimer.singleShot(0, self, lambda: self.schedule.verticalScrollBar().setValue(top_row))

        if LOTS_FIRST in report.notes:
            self.flags.tell(LOTS_FIRST, "warn")
        else:
            self.flags.tell("", "warn")
        notes = [note for note in report.notes if note != LOTS_FIRST]
        if any(isinstance(number, int) and number <= latest for number in round_numbers):
            notes.append(text("Double-click a match to open it."))
        self._notes.say(sentences(notes))

    def _round_of_each_row(self) -> list[Cell]:
        return [cells[0] for cells in self.schedule.source.table.rows]

    def _open_row(self, row_index: int) -> None:
        rounds = self.opened.snapshot.rounds
        round_numbers = self._round_of_each_row()
        number = round_numbers[row_index]
        if not isinstance(number, int) or number > len(rounds):
            return
        meetings = rounds[number - 1].meetings
        position = row_index - round_numbers.index(number)
        # A round's byes come after its meetings.
        if position < len(meetings):
            self.opened.go("rounds", number, meetings[position].table)

    def _rescale(self) -> None:
        width, height = self.view.natural_size
        if width <= 0:
            return
        room = self._area.size()
        fitting = min(_LARGEST_FIT, (room.width() - 14) / width, (room.height() - 2) / height)
        self.view.zoom_to(self._zoom or max(self._least_fit, fitting))
        self._scale.say(f"{self.view.zoom:.0%}")

    def _zoom_by(self, factor: float) -> None:
        self._zoom = max(_SMALLEST_ZOOM, min(self.view.zoom * factor, _LARGEST_ZOOM))
        self._rescale()

    def _fit(self) -> None:
        self._zoom = None
        self._least_fit = _SMALLEST_FIT
        self._rescale()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._rescale()
        return False
