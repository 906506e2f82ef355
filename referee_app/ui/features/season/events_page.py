"""The season's events: opening one, taking one out, and finding one that has moved."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from referee_app.desk.seasons.gathering import notes_on_event, with_event_found, without_event
from referee_app.desk.seasons.reading import file_of, is_there
from referee_app.desk.seasons.season_desk import SeasonDesk
from referee_app.language.i18n import Words, counted, listed, sentences, text, text_in
from referee_app.reports.results.season import DATE, EVENT, EVENT_NUMBER
from referee_app.season.model import SeasonEvent
from referee_app.ui.features.season.dialogs import event_kinds
from referee_app.ui.features.season.open_season import OpenSeason
from referee_app.ui.kit.widgets.basics import Button, Callout, LineLabel
from referee_app.ui.kit.widgets.dialogs import choose_path
from referee_app.ui.kit.widgets.layouts import box, column, row
from referee_app.ui.kit.widgets.room import tightening
from referee_app.ui.kit.widgets.table import TableView
from referee_app.values.tables import Cell, Column, Table, without_empty_columns

_COLUMNS = [
    EVENT_NUMBER,
    EVENT,
    DATE,
    Column(text_in("season", "Players")),
    Column(text_in("season", "First place"), "text"),
    Column(text("Notes"), "text"),
]
_TROUBLES_NAMED = 2


def troubles_text(desk: SeasonDesk) -> Words:
    """Name the first few events that need a look, and count the rest."""
    troubled = [event for event in desk.season.events if _state_text(desk, event)]
    parts = [
        text("“{event}”: {state}.", event=event.name, state=_state_text(desk, event))
        for event in troubled[:_TROUBLES_NAMED]
    ]
    if len(troubled) > _TROUBLES_NAMED:
        more = len(troubled) - _TROUBLES_NAMED
        parts.append(counted("{n} more event needs a look.", "{n} more events need a look.", more))
    return sentences(parts)


def _state_text(desk: SeasonDesk, event: SeasonEvent) -> Words:
    if not event.finished:
        return text("unfinished, so left out")
    if event.number in desk.unread:
        if not is_there(file_of(event, desk.folder)):
            return text("its file is missing, but it still counts")
        return text("its file cannot be read, but it still counts")
    if any(placing.unnamed for placing in event.placings):
        return text("some players have no names, and get no points")
    return ""


class EventsPage(QWidget):
    def __init__(self, opened: OpenSeason, open_path: Callable[[Path], None]) -> None:
        super().__init__()
        self._opened = opened
        self._open_path = open_path
        self._events: list[SeasonEvent] = []
        self.table = TableView(text_in("season", "Events"))
        self.table.moved.connect(self._offer_actions)
        self.table.opened.connect(lambda: self._open())
        self.table.deleted.connect(lambda: self._take_out())
        self._path = LineLabel(role="caption")
        self.trouble = Callout()
        self._open_button = Button(text("Open the event"), self._open)
        self._find_button = Button(text("Find its file…"), self._find)
        self._take_out_button = Button(text("Take it out of the season"), self._take_out)
        tools = row(self._open_button, self._find_button, self._take_out_button, None)
        content = column(tools, (self.table, 1), self.trouble, self._path, gap=6, margins=(18, 12, 18, 10))
        self.setLayout(column(box(tightening(content), "card")))
        opened.changed.connect(self.refresh)
        self.refresh()

    def take_focus(self) -> None:
        """Begin at the first event that needs a look, if there is one."""
        self.table.setFocus()
        if self.table.row is None:
            troubled = [index for index, event in enumerate(self._events) if _state_text(self._opened.desk, event)]
            self.table.selectRow(min(troubled, default=0))

    def refresh(self) -> None:
        desk = self._opened.desk
        self._events = [*desk.table.events, *(event for event in desk.season.events if not event.finished)]
        rows: list[list[Cell]] = []
        tones = {}
        for index, event in enumerate(self._events):
            state = _state_text(desk, event)
            if state:
                tones[index] = "warn"
            if event.finished:
                players = sum(len(placing.players) + placing.unnamed for placing in event.placings)
                winners = listed(placing.name for placing in event.placings if placing.place == 1)
                rows.append([index + 1, event.name, event.date, players, winners, state])
            else:
                rows.append([None, event.name, event.date, None, "", state])
        self.table.show_table(without_empty_columns(Table(_COLUMNS, rows)), tones)
        self._offer_actions()

    @property
    def _chosen(self) -> SeasonEvent | None:
        if self.table.row is None:
            return None
        return self._events[self.table.row]

    def _offer_actions(self) -> None:
        desk = self._opened.desk
        event = self._chosen
        self._take_out_button.setEnabled(event is not None)
        self._open_button.setEnabled(event is not None and is_there(file_of(event, desk.folder)))
        self._find_button.setVisible(event is not None and event.number in desk.unread)
        if event is None:
            self._path.say("")
            self.trouble.tell("")
        else:
            self._path.say(str(file_of(event, desk.folder)))
            self.trouble.tell(sentences(notes_on_event(event, desk.unread.get(event.number))), "warn")

    def _open(self) -> None:
        if self._chosen:
            self._open_path(file_of(self._chosen, self._opened.desk.folder))

    def _take_out(self) -> None:
        event = self._chosen
        if event:
            done = text(
                "“{event}” is out of the season, and its file is untouched. Ctrl+Z puts it back.", event=event.name
            )
            self._opened.attempt(lambda: self._opened.change(partial(without_event, number=event.number), done))

    def _find(self) -> None:
        event = self._chosen
        if event is None:
            return
        folder = self._opened.desk.folder
        path = choose_path(self, text("Where is “{event}” now?", event=event.name), folder, event_kinds())
        if path:
            found = partial(with_event_found, folder=folder, event=event, path=path)
            self._opened.attempt(lambda: self._opened.change(found, text("“{event}” is found.", event=event.name)))
