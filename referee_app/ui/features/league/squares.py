"""What a league's crosstable holds: a row and a column for each member of one group, in the order of the standings."""

from datetime import date
from functools import cache
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from referee_app.event.league import due_text, meetings_by_opponent, numbered_name
from referee_app.event.results_in_words import confirmation_text
from referee_app.event.snapshot import Snapshot
from referee_app.formats.scored import ScoredStage
from referee_app.games.game import Game
from referee_app.language.i18n import Language, Words, joined, render, text, text_in
from referee_app.play.meetings import Meeting
from referee_app.reports.report import MARKS
from referee_app.reports.results.encounters import encounters_in
from referee_app.tournament.standings import Standing
from referee_app.ui.features.league.painting import FixtureLook
from referee_app.ui.kit.look import language
from referee_app.ui.kit.look.language import tooltip, tr

Index = QModelIndex | QPersistentModelIndex
_DISPLAY = Qt.ItemDataRole.DisplayRole
_SPOKEN = Qt.ItemDataRole.AccessibleTextRole
_TOOLTIP = Qt.ItemDataRole.ToolTipRole


class Fixture(NamedTuple):
    """One meeting as its row's competitor sees it. A square has one for each time that the two meet."""

    meeting: Meeting
    look: FixtureLook


@cache
def _unplayed_look(round_number: int, is_overdue: bool, is_begun: bool, language: Language) -> FixtureLook:
    shown: Words = text("R{round}", round=round_number)
    if is_overdue:
        shown = text("late")
    elif is_begun:
        shown = MARKS["pending"]
    return FixtureLook(render(shown, language), "pending", is_overdue)


def _word_from_phones(meeting: Meeting) -> Words:
    """Return a short word for a meeting whose phones have sent what is not a result yet, and otherwise nothing."""
    if any(scored.disputed_by for scored in meeting.tables):
        return text_in("square", "query")
    if any(scored.awaits_confirmation for scored in meeting.tables):
        return text_in("square", "sent")
    return ""


class Squares(QAbstractTableModel):
    """A square's fixtures are worked out only when it is first asked for."""

    def __init__(self) -> None:
        super().__init__()
        self.standings: list[Standing] = []
        self.cycles = 1
        self._meetings: dict[int, dict[int, list[Meeting]]] = {}
        self._fixtures: dict[tuple[int, int], list[Fixture]] = {}
        self._results: dict[object, FixtureLook] = {}
        self._game: Game | None = None

    def show_group(self, snapshot: Snapshot, league: ScoredStage, group: int, today: date) -> None:
        standings = league.ranking.group_standings(group)
        is_resized = len(standings) != len(self.standings)
        if is_resized:
            self.beginResetModel()
        self.league = league
        self.standings = standings
        self.cycles = getattr(league.settings, "cycles", 1)
        self._snapshot = snapshot
        self._encounters = encounters_in(snapshot)
        self._overdue_rounds = {played.number for played in league.rounds if played.is_overdue(today)}
        self._first_counted_round = league.first_round - len(league.ranking.rules.carried)
        if snapshot.game != self._game:
            self._game = snapshot.game
            self._results = {}
        self._meetings = {}
        self._fixtures = {}
        if is_resized:
            self.endResetModel()

    def position_of(self, number: int | None) -> int | None:
        """Return the row, which is also the column, of the competitor with this number."""
        return next((index for index, standing in enumerate(self.standings) if standing.number == number), None)

    def fixtures(self, row: int, column: int) -> list[Fixture]:
        if (row, column) not in self._fixtures:
            standing = self.standings[row]
            if row not in self._meetings:
                self._meetings[row] = meetings_by_opponent(self.league, standing.number)
            meetings = self._meetings[row].get(self.standings[column].number, [])
            self._fixtures[row, column] = [self._fixture(standing, meeting) for meeting in meetings]
        return self._fixtures[row, column]

    def _fixture(self, standing: Standing, meeting: Meeting) -> Fixture:
        record = standing.records[meeting.round - self._first_counted_round]
        if record.kind == "pending":
            is_overdue = meeting.round in self._overdue_rounds
            from_phones = _word_from_phones(meeting)
            if from_phones:
                return Fixture(meeting, FixtureLook(tr(from_phones), "pending", is_overdue))
            return Fixture(meeting, _unplayed_look(meeting.round, is_overdue, meeting.started, language.current()))
        # A table has hundreds of results, but few different ones.
        result = (record.kind, record.reached, record.conceded, record.score, record.has_figures)
        if result not in self._results:
            shown = self._encounters.score(record) or MARKS[record.kind]
            self._results[result] = FixtureLook(tr(shown), record.kind)
        return Fixture(meeting, self._results[result])

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.standings)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.standings)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return " / ".join(fixture.look.shown for fixture in self.fixtures(index.row(), index.column()))
        if role == _SPOKEN:
            return tr(self._described(index.row(), index.column()))
        if role == _TOOLTIP:
            return tooltip(self._described(index.row(), index.column()))
        return None

    def _described(self, row: int, column: int) -> Words:
        """Say in full whose square it is, and how each of its fixtures stands."""
        if row == column:
            return ""
        own, other = (numbered_name(self.league, self.standings[each].number) for each in (row, column))
        lines: list[Words] = [text("{ns} v {ew}", ns=own, ew=other)]
        for fixture in self.fixtures(row, column):
            state: Words = fixture.look.shown
            if fixture.look.overdue:
                state = text("overdue")
            elif fixture.look.kind == "pending":
                state = text("no result")
            lines.append(joined([due_text(self._snapshot.round(fixture.meeting.round)), state]))
            lines += [confirmation_text(self._snapshot, scored) for scored in fixture.meeting.tables]
        return joined(lines, "\n")

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role in (_DISPLAY, _SPOKEN):
            return tr(numbered_name(self.league, self.standings[section].number))
        if role == _TOOLTIP:
            return tooltip(numbered_name(self.league, self.standings[section].number))
        return None
