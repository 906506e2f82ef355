"""The season's table, with a search, and the questions about who is who."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLayout, QWidget

from referee_app.event.search import find_pairs
from referee_app.language.i18n import Words, counted, joined, sentences, text
from referee_app.play.entrants import Entrant
from referee_app.reports.results.season import event_label, points_table, scoring_text
from referee_app.season.dates import day_of
from referee_app.season.doubts import Doubt, doubts_about
from referee_app.season.model import SeasonEvent
from referee_app.season.table import SeasonRow
from referee_app.ui.features.season.events_page import troubles_text
from referee_app.ui.features.season.member_card import MemberCard
from referee_app.ui.features.season.open_season import OpenSeason
from referee_app.ui.features.season.who_is_who import DoubtDialog
from referee_app.ui.kit.look import theme
from referee_app.ui.kit.look.painting import cut_to
from referee_app.ui.kit.widgets.basics import Button, Callout, EmptyState, Label, LineLabel, shortcut
from referee_app.ui.kit.widgets.fields import DOWN, ENTER, ESCAPE, Field
from referee_app.ui.kit.widgets.layouts import box, column, row
from referee_app.ui.kit.widgets.roles import named
from referee_app.ui.kit.widgets.room import tightening, when_low, when_narrow
from referee_app.ui.kit.widgets.table import TableView
from referee_app.values.tables import Column

# Only so many events have a column at once, so that the names never scroll out of sight.
_EVENTS_ACROSS = 7
_EVENTS_ACROSS_WHEN_NARROW = 4
# An event's name is cut to this width in the usual type, and its heading is in smaller type.
_HEADING_WIDTH = 86
_HEADING_HEIGHT = 44
# Looking for doubts loads the dictionary of pinyin, which must wait until the table has been painted.
_DOUBTS_AFTER_MILLISECONDS = 150


class TablePage(QWidget):
    KEPT = ("search", "_later_events_hidden")

    def __init__(self, opened: OpenSeason, add_events: Callable[[], None], show_events: Callable[[], None]) -> None:
        super().__init__()
        self._opened = opened
        self._rows: list[SeasonRow] = []
        self._doubts: list[Doubt] = []
        self._later_events_hidden = 0
        self._doubts_timer = QTimer(self, singleShot=True, interval=_DOUBTS_AFTER_MILLISECONDS)
        self._doubts_timer.timeout.connect(self._show_doubts)

        self.table = TableView(text("Season table"))
        self.table.opened.connect(lambda index, _: self._open_card(index))
        self.trouble = Callout()
        self._see_events = Button(text("See the events"), show_events)
        self.doubt = Callout()
        self._answer = Button(text("Say who is who…"), self._ask_doubts)
        self._answer.hide()
        self._notes = LineLabel(role="caption")
        content = column(
            self._tools(),
            (self.table, 1),
            row((self.doubt, 1), self._answer),
            self._notes,
            gap=6,
            margins=(18, 12, 18, 10),
        )
        self._content = box(tightening(content), "card")
        self.empty = EmptyState("standings", add_events)
        self.empty.say(
            text("No finished events yet"),
            text("Add your club's finished events, or drop their folder here. The table appears at once."),
            text("Add events…"),
        )
        self.setLayout(column(row((self.trouble, 1), self._see_events), (self._content, 1), (self.empty, 1)))
        shortcut(self, ["Ctrl+F"], self.search.take_focus)
        when_low.follow(self, self._set_heights)
        when_narrow.follow(self, lambda _: self.refresh())
        opened.changed.connect(self.refresh)

    def _tools(self) -> QLayout:
        self.search = named(
            Field(hint=text("Name or pinyin initials"), on_key=self._on_search_key), text("Find a person")
        )
        self.search.addAction(theme.icon("search", theme.colours().muted), Field.ActionPosition.LeadingPosition)
        self.search.setFixedWidth(240)
        self.search.textChanged.connect(self._show_table)
        self._card = Button(text("Person's card…"), lambda: self._open_card(self.table.row or 0), "quiet")
        self._events_shown = Label(role="caption")
        self._earlier = named(Button("", lambda: self._turn(1), "quiet", "back"), text("Earlier events"))
        self._later = named(Button("", lambda: self._turn(-1), "quiet", "next"), text("Later events"))
        self._pager = box(row(self._earlier, self._events_shown, self._later, gap=2))
        return row(self.search, self._card, None, self._pager)

    def _set_heights(self, low: bool) -> None:
        self.table.set_row_height(30 if low else 36)
        self.table.horizontalHeader().setFixedHeight(_HEADING_HEIGHT)

    def take_focus(self) -> None:
        if self._opened.desk.table.events:
            self.search.setFocus()
        else:
            self.empty.button.setFocus()

    def resume(self) -> None:
        self._show_table()

    def refresh(self) -> None:
        desk = self._opened.desk
        self._content.setVisible(bool(desk.table.events))
        self.empty.setVisible(not desk.table.events)
        self.trouble.tell(troubles_text(desk), "warn")
        self._see_events.setVisible(bool(self.trouble.text()))
        self._notes.say(sentences(scoring_text(desk.season)))
        self._show_table()
        self._doubts_timer.start()

    @property
    def _across(self) -> int:
        if when_narrow.short:
            return _EVENTS_ACROSS_WHEN_NARROW
        return _EVENTS_ACROSS

    def _turn(self, pages_back: int) -> None:
        self._later_events_hidden += pages_back * self._across
        self._show_table()

    def _show_table(self) -> None:
        table = self._opened.desk.table
        count = len(table.events)
        self._later_events_hidden = max(0, min(self._later_events_hidden, count - self._across))
        last = count - self._later_events_hidden
        first = max(0, last - self._across)
        self._pager.setVisible(count > self._across)
        self._events_shown.say(text("Events {first}–{last} of {all}", first=first + 1, last=last, all=count))
        self._earlier.setEnabled(first > 0)
        self._later.setEnabled(last < count)

        self._rows = _found(table.rows, self.search.text())
        self._card.setEnabled(bool(self._rows))
        by_event = {index: _event_column(index + 1, table.events[index]) for index in range(first, last)}
        self.table.show_table(points_table(self._rows, by_event))

    def _on_search_key(self, key: str) -> bool:
        if key == ENTER:
            self._open_card(0)
        elif key == DOWN:
            self.table.setFocus()
            self.table.selectRow(0)
        elif key == ESCAPE:
            self.search.clear()
        return key in (ENTER, DOWN, ESCAPE)

    def _open_card(self, index: int) -> None:
        if self._rows:
            MemberCard(self, self._opened, self._rows[index]).run()

    def _show_doubts(self) -> None:
        self._doubts = doubts_about(self._opened.desk.table.members)
        words: list[Words] = [doubt.words for doubt in self._doubts[:1]]
        if len(self._doubts) > 1:
            words.append(counted("There is {n} more question.", "There are {n} more questions.", len(self._doubts) - 1))
        self.doubt.tell(sentences(words))
        self._answer.setVisible(bool(self._doubts))

    def _ask_doubts(self) -> None:
        """Ask one question after another. One that is cancelled goes on waiting, and so do those after it."""
        self._show_doubts()
        while self._doubts and DoubtDialog(self, self._opened, self._doubts[0]).run():
            self._show_doubts()


def _found(rows: list[SeasonRow], typed: str) -> list[SeasonRow]:
    if not typed.strip():
        return rows
    # The numbers are negative, so that a typed number is looked for only in names.
    people = [Entrant(-place, each.member.name, unit=each.member.unit) for place, each in enumerate(rows, 1)]
    return [rows[-person.number - 1] for person in find_pairs(people, typed)]


def _event_column(number: int, event: SeasonEvent) -> Column:
    """Head an event's column with its name, and below that its day or else its number."""
    below = event_label(number)
    day = day_of(event.date)
    if day:
        below = day.isoformat()
    # A club's events often differ only in how their names end.
    title = joined([cut_to(event.name, _HEADING_WIDTH, Qt.TextElideMode.ElideMiddle), below], "\n")
    return Column(title, hint=joined([event_label(number), event.name, event.date]))
