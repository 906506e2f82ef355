"""Entering a league's result: the two numbers, and then the two figures in that same order."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from referee_app.event.league import check_member, due_text, meetings_by_opponent, next_meeting
from referee_app.event.names import versus
from referee_app.formats.scored import ScoredStage
from referee_app.games.seats import SIDES
from referee_app.language.i18n import Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.play.meetings import Meeting, ScoredMatch
from referee_app.play.where import round_name
from referee_app.ui.games.common.view import view_of
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, Callout, KeyHints, Label, LineLabel, labelled
from referee_app.ui.kit.widgets.fields import BACKSPACE, ENTER, ESCAPE, Choice, FigureField, mark_wrong
from referee_app.ui.kit.widgets.layouts import box, column, row
from referee_app.ui.kit.widgets.roles import named, styled
from referee_app.ui.kit.widgets.room import tightening

_NUMBER_WIDTH = 84


class MatchEntry(QFrame):
    """The chosen match is the one at the bookmark's round and table. While none is chosen, it has no table."""

    # Another competitor or another match has been chosen.
    moved = Signal()
    wants_sheet = Signal()

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__()
        styled(self, "card")
        self._opened = opened
        self._bookmark = opened.bookmark
        self._league: ScoredStage | None = None
        # This is the round, the table and the first-named competitor that the line was last set up for.
        self._in_line: tuple[int, int, int] | None = None
        # After a refusal, the figures that are typed on must not be taken for another number.
        self._is_refused = False
        self.numbers = {name: FigureField(_NUMBER_WIDTH, partial(self._on_key, name)) for name in ("first", "second")}
        for name, field in self.numbers.items():
            field.textEdited.connect(partial(self._typed, name))
        self.line = view_of(opened.snapshot.game).result_line(opened)
        self.line.finished.connect(self._go_on)
        self.line.wants_menu.connect(self.wants_sheet)
        self.which = named(Choice(), text("Match"))
        self.which.activated.connect(lambda: self._choose_place(*self.which.get()))
        self.about = LineLabel(role="muted")
        self.problem = Callout()
        self._hint = KeyHints()
        self._lay_out()

    def _lay_out(self) -> None:
        first = labelled(text("No."), self.numbers["first"])
        second = labelled(text("Opponent"), self.numbers["second"])
        against = column(30, Label(text("v"), "muted"), gap=0)
        sheet = Button(text("Full sheet"), self.wants_sheet.emit, "quiet").with_key("F3")
        slip = Button(text("Slip"), self._print_slip, "quiet", "print")
        self._tools = box(column(self.about, self.which, row(sheet, slip, None, gap=0), gap=4))
        choosing = box(column(box(row(first, against, second, None)), self._tools, None, gap=6))
        choosing.setFixedWidth(250)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        heading = Label(text("Enter a result"), "heading")
        self._prompt = box(column(None, heading, self._hint, self.problem, gap=4))
        self.setLayout(tightening(row(choosing, (self._prompt, 1), (self.line, 1), gap=14, margins=(18, 8, 18, 8))))

    @property
    def KEPT(self) -> tuple[str, ...]:
        if self.scored is None:
            return ("numbers",)
        return ("numbers", "_first_named", "line")

    @property
    def _first_named(self) -> str:
        """Setting this puts the line's fields in their order, so that typing can be put back after it."""
        return self.numbers["first"].text()

    @_first_named.setter
    def _first_named(self, typed: str) -> None:
        self.numbers["first"].setText(typed)
        self.show_league(self.league)
        self.moved.emit()

    # What is chosen

    @property
    def league(self) -> ScoredStage:
        assert self._league is not None
        return self._league

    @property
    def first(self) -> int | None:
        """The competitor whose number is in the first field, if it is in the league."""
        typed = self.numbers["first"].text()
        if typed.isascii() and typed.isdigit() and int(typed) in self.league.members:
            return int(typed)
        return None

    @property
    def scored(self) -> ScoredMatch | None:
        for played in self.league.rounds:
            if played.number == self._bookmark.round and self._bookmark.table in played.tables:
                return played.tables[self._bookmark.table]
        return None

    @property
    def meeting(self) -> Meeting | None:
        scored = self.scored
        if scored is None:
            return None
        return self._opened.snapshot.round(scored.round).meeting_at(scored.match.table)

    def show_league(self, league: ScoredStage) -> None:
        """Follow the event and the bookmark, keeping what is typed."""
        self._league = league
        scored = self.scored
        meeting = self.meeting
        self._prompt.setVisible(scored is None)
        self._tools.setVisible(scored is not None)
        if scored is None or meeting is None:
            self._in_line = None
            self.line.hide()
            figures = self._opened.snapshot.measures.figures
            hint = text("Click a square, or type the two numbers, their {figures} and [Enter]", figures=figures)
            self._hint.say(hint)
        else:
            self._show_match(scored, meeting)

    def _show_match(self, scored: ScoredMatch, meeting: Meeting) -> None:
        first, second = meeting.sides
        if self.first == second:
            first, second = second, first
        place = (scored.round, scored.match.table)
        self.line.place = place
        if self._in_line == (*place, first):
            self.line.refresh()
        else:
            self._in_line = (*place, first)
            self._clear_complaint()
            self.numbers["first"].setText(str(first))
            self.numbers["second"].setText(str(second))
            competitors = [self._opened.snapshot.competitor_of(pair) for pair in scored.match.entrants]
            self.line.lead_with(SIDES[competitors.index(first)])
            self.line.reset()
        self.line.show()
        self._offer_matches(first, second)
        self.which.put(place)
        self.about.say(due_text(self._opened.snapshot.round(scored.round)))

    def _offer_matches(self, first: int, second: int) -> None:
        """Offer every table at which the two meet, if they meet more than once or as teams."""
        snapshot = self._opened.snapshot
        options: dict[tuple[int, int], Words] = {}
        for meeting in meetings_by_opponent(self.league, first)[second]:
            for scored in meeting.tables:
                title = due_text(snapshot.round(scored.round))
                if snapshot.competing.AT_SEVERAL_TABLES:
                    title = joined([round_name(scored.round), versus(snapshot, scored.match)])
                options[scored.round, scored.match.table] = title
        self.which.offer(options)
        self.which.setVisible(len(options) > 1)
        self.about.setVisible(len(options) == 1)

    def choose(self, first: int, meeting: Meeting) -> None:
        """Take up a meeting at its first table without a result, with the figure of `first` to be typed first."""
        self.numbers["first"].setText(str(first))
        unplayed = [scored for scored in meeting.tables if not scored.ended]
        scored = (unplayed or meeting.tables)[0]
        self._choose_place(scored.round, scored.match.table)

    def _choose_place(self, round_number: int, table: int) -> None:
        self._bookmark.round = round_number
        self._bookmark.table = table
        self.show_league(self.league)
        self.moved.emit()
        self.line.take_focus()

    def _drop_match(self) -> None:
        self._bookmark.table = None
        self._clear_complaint()
        self.show_league(self.league)

    def start_afresh(self) -> None:
        for field in self.numbers.values():
            field.clear()
        # The keyboard leaves the line before that is hidden, or Qt would hand it to any widget.
        self.numbers["first"].setFocus()
        self._drop_match()
        self.moved.emit()

    def _go_on(self) -> None:
        """After one table of two teams has got its result, take up the next. Otherwise wait for another match."""
        scored = self.scored
        meeting = self.meeting
        first = self.first
        if scored and meeting and first and scored.ended and not all(table.ended for table in meeting.tables):
            self.choose(first, meeting)
        else:
            self.start_afresh()

    def _print_slip(self) -> None:
        self._opened.print_wanted.emit("slips", self._bookmark.table)

    # Typing the two numbers

    def take_focus(self) -> None:
        self.numbers["first"].take_focus()

    def begin_with(self, digit: str) -> None:
        self.start_afresh()
        self.numbers["first"].insert(digit)

    def has_typing(self) -> bool:
        if self._league is None:
            return False
        if self.scored:
            return self.line.has_typing()
        return any(field.text() for field in self.numbers.values())

    def _typed(self, name: str, typed: str) -> None:
        """A number that more digits cannot turn into another needs no Enter."""
        self._drop_match()
        if name == "first":
            self.numbers["second"].clear()
        self.moved.emit()
        spellings = [str(number) for number in self.league.field.entrants]
        may_grow = any(spelt != typed and spelt.startswith(typed) for spelt in spellings)
        if not may_grow:
            self._take_number(name)

    def _take_number(self, name: str) -> None:
        try:
            number = self.numbers[name].number(name)
            if number is None:
                return
            check_member(self.league, number)
            if name == "first":
                self.numbers["second"].take_focus()
            elif self.scored:
                self.line.take_focus()
            elif self.first is None:
                self.numbers["first"].take_focus()
            else:
                self.choose(self.first, next_meeting(self.league, self.first, number))
        except Refusal as refusal:
            self._is_refused = True
            self.problem.tell(refusal.why, "bad")
            self._hint.say(text("[Esc] starts again"))
            mark_wrong(self.numbers, name)

    def _clear_complaint(self) -> None:
        self._is_refused = False
        self.problem.tell("")
        mark_wrong(self.numbers, None)

    def _on_key(self, name: str, key: str) -> bool:
        if key == ESCAPE:
            self.start_afresh()
        elif key == BACKSPACE and name == "second" and not self.numbers["second"].text():
            self.numbers["first"].take_focus()
        elif key in (ENTER, ":", "-"):
            self._take_number(name)
        else:
            return self._is_refused and key != BACKSPACE
        return True
