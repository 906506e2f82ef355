"""The banner above every page, which says that tables call the referee or that phones cannot get through."""

from typing import NamedTuple

from PySide6.QtWidgets import QApplication, QFrame

from referee_app.event.describe import tables_text
from referee_app.language.i18n import counted, sentences, text
from referee_app.ui.kit.opened.divisions import divisions_of
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.phone_link import PhoneLink, phones_of
from referee_app.ui.kit.widgets.basics import Button, LineLabel
from referee_app.ui.kit.widgets.layouts import row
from referee_app.ui.kit.widgets.roles import styled
from referee_app.ui.kit.widgets.room import tightening


class _TablesCall(NamedTuple):
    link: PhoneLink
    round: int
    table: int


class PhoneBanner(QFrame):
    """One banner speaks for all the open divisions."""

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__()
        styled(self, "banner")
        self._divisions = divisions_of(opened)
        self._links: list[PhoneLink] = []
        self._calls: list[_TablesCall] = []
        self.words = LineLabel(role="heading")
        self.go = Button("", self._go)
        self.done = Button("", self._end_call, "quiet", "check")
        self.setLayout(tightening(row((self.words, 1), self.go, self.done, margins=(20, 3, 16, 3))))
        self._divisions.regrouped.connect(self._regroup)
        self._regroup()

    def _regroup(self) -> None:
        known = self._links
        self._links = [phones_of(division) for division in self._divisions.members]
        for link in self._links:
            if link not in known:
                link.changed.connect(self.refresh)
                link.opened.changed.connect(self.refresh)
        self.refresh()

    def _link_in_trouble(self) -> PhoneLink | None:
        for link in self._links:
            if link.trouble:
                return link
        return None

    def _waiting_calls(self) -> list[_TablesCall]:
        """List the calls of all divisions in the order in which they came."""
        waiting = []
        for link in self._links:
            for round_number, table in link.calls:
                waiting.append(_TablesCall(link, round_number, table))
        earlier = [call for call in self._calls if call in waiting]
        new = [call for call in waiting if call not in earlier]
        return earlier + new

    def refresh(self) -> None:
        count_before = len(self._calls)
        self._calls = self._waiting_calls()
        troubled = self._link_in_trouble()
        self.setVisible(bool(self._calls or troubled))
        self.done.setVisible(bool(self._calls))
        if any(call.link.opened.snapshot.league for call in self._calls):
            self._show_first_call()
        elif self._calls:
            self._show_calls()
        elif troubled:
            self.words.say(text("Phones cannot get through. {why}", why=troubled.trouble))
            self.go.say(text("Look at it"))
        if self.isVisible() and len(self._calls) > count_before:
            QApplication.beep()
            QApplication.alert(self.window())

    def _show_first_call(self) -> None:
        """A league's matches go by their pairs' names, which leave room for only one call at a time."""
        from referee_app.phones.calls import call_text

        first, *later = self._calls
        words = [call_text(first.link.opened.snapshot, (first.round, first.table))]
        if later:
            words.append(counted("{n} more call is waiting.", "{n} more calls are waiting.", len(later)))
        self.words.say(sentences(words))
        self.go.say(text("Open the match"))
        self.done.say(text("Dealt with"))

    def _show_calls(self) -> None:
        tables = [call.table for call in self._calls]
        named = tables_text(tables)
        self.words.say(
            counted("Table {tables} calls the referee", "Tables {tables} call the referee", len(tables), tables=named)
        )
        self.go.say(text("Open table {table}", table=tables[0]))
        if len(tables) > 1:
            self.done.say(text("Table {table} dealt with", table=tables[0]))
        else:
            self.done.say(text("Dealt with"))

    def _go(self) -> None:
        troubled = self._link_in_trouble()
        if self._calls:
            first = self._calls[0]
            opened = first.link.opened
            opened.go("rounds", first.round, first.table)
        elif troubled:
            opened = troubled.opened
            opened.go("phones")
        else:
            return
        self._divisions.wanted.emit(opened)

    def _end_call(self) -> None:
        first = self._calls[0]
        first.link.end_call((first.round, first.table))
