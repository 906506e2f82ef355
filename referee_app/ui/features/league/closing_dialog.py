"""Closing a league early, with a word on who forfeits each match that is left."""

from PySide6.QtWidgets import QWidget

from referee_app.desk.running.league import close_league
from referee_app.event.league import numbered_name, sides_text, still_to_play
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, text
from referee_app.play.meetings import Meeting
from referee_app.reports.columns import ROUND
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, Label
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.layouts import row
from referee_app.ui.kit.widgets.questions import Answer, Question
from referee_app.ui.kit.widgets.table import TableView
from referee_app.values.tables import Cell, Column, Table

# Each answer is the sides of a meeting that forfeit it.
_FIRST = (0,)
_SECOND = (1,)
_BOTH = (0, 1)


class ClosingDialog(Dialog):
    """Nothing is chosen beforehand, because a forfeit costs a pair as much as its heaviest defeat."""

    def __init__(self, parent: QWidget, opened: OpenEvent, league: ScoredStage) -> None:
        super().__init__(parent, text("Close the league early"), text("Close the league"), width=720)
        self._opened = opened
        self._snapshot = opened.snapshot
        self._league = league
        self._meetings = still_to_play(league)
        self._answers: dict[Meeting, tuple[int, ...]] = {}
        self.table = TableView(text("Still to play"), 30)
        self.who = Question(lambda _: False)
        self.who.answered.connect(self._answer)
        self.table.moved.connect(self._ask)
        self.table.typed.connect(self.who.take_key)
        self.table.opened.connect(lambda *_: self.accept())
        advice = text("Every match that is left becomes a forfeit. Undo opens the league again.")
        self.buttons.insertWidget(0, Button(text("Both forfeit all the rest"), self._both_forfeit_the_rest))
        self.add(Label(advice, "muted", wrap=True), (self.table, 1), row(self.who))
        self.attempt = self._store
        self._show_answers()
        self.table.fit_height(9, least_rows=5)
        self.table.selectRow(0)
        self.table.setFocus()

    def _ask(self) -> None:
        if self.table.row is None:
            return
        meeting = self._meetings[self.table.row]
        first, second = map(self._league.field.name, meeting.sides)
        answers = {_FIRST: Answer(first, "1"), _SECOND: Answer(second, "2"), _BOTH: Answer(text("Both"), "3")}
        self.who.ask(text("Who forfeits?"), answers, self._answers.get(meeting))

    def _answer(self, sides: tuple[int, ...]) -> None:
        """Note the answer for the chosen match, and go on to the next."""
        chosen = self.table.row
        if chosen is None:
            return
        self._answers[self._meetings[chosen]] = tuple(sides)
        self._show_answers()
        self.table.selectRow(min(chosen + 1, len(self._meetings) - 1))
        self.table.setFocus()

    def _both_forfeit_the_rest(self) -> None:
        self._answers = dict.fromkeys(self._meetings, _BOTH) | self._answers
        self._show_answers()
        self.table.selectRow(0)

    def _show_answers(self) -> None:
        rows: list[list[Cell]] = []
        for meeting in self._meetings:
            rows.append([meeting.round, sides_text(self._league, meeting), self._answer_text(meeting)])
        columns = [ROUND, Column(text("Match"), "text"), Column(text("Forfeited by"), "text", strong=True)]
        self.table.show_table(Table(columns, rows))
        self.problem.tell("")

    def _answer_text(self, meeting: Meeting) -> Words:
        sides = self._answers.get(meeting)
        if sides is None:
            return "?"
        if sides == _BOTH:
            return text("Both")
        return numbered_name(self._league, meeting.sides[sides[0]])

    def _store(self) -> bool:
        forfeits = {}
        for meeting, sides in self._answers.items():
            forfeits[meeting.round, meeting.table] = [meeting.sides[side] for side in sides]
        return self._opened.do(close_league(self._snapshot, forfeits))
