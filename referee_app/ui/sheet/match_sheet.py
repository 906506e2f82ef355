"""One match: the scoreboard, the deals so far, and one entry line."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QMenu

from referee_app.desk.change import Change
from referee_app.desk.scores import AtTable
from referee_app.event.describe import match_role, pairing_reasons
from referee_app.i18n import Words, joined, listed, sentences, text
from referee_app.refusal import Refusal
from referee_app.scoring.entries import Award, Deal, Entry, Void
from referee_app.scoring.fines import fine_text, twin_of, unplaced
from referee_app.scoring.seats import SEAT_NAMES
from referee_app.scoring.sheet import Position
from referee_app.storage.store import OVERTAKEN
from referee_app.ui.exports import preview
from referee_app.ui.language import caption
from referee_app.ui.open_event import OpenEvent
from referee_app.ui.sheet.deal_line import SEAT_KEYS, DealLine
from referee_app.ui.sheet.deal_list import deal_table
from referee_app.ui.sheet.result_line import ResultLine
from referee_app.ui.sheet.ruling_dialog import RULING_TITLES, Ruling, RulingDialog, blank_ruling
from referee_app.ui.sheet.scoreboard import Scoreboard
from referee_app.ui.widgets.basics import (
    Button,
    Callout,
    Label,
    Line,
    box,
    column,
    menu_button,
    menu_item,
    row,
    rule,
    shortcut,
    styled,
)
from referee_app.ui.widgets.questions import Tabs
from referee_app.ui.widgets.table import TableView


class MatchSheet(QFrame):
    finished = Signal()

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__()
        styled(self, "card")
        self._opened = opened
        self._seated: tuple[int, ...] = ()
        self.board = Scoreboard()
        self.flags = Callout()
        self.reasons = Line(role="caption")
        self.deals = TableView(text("Deals"), 28)
        self.deals.setMinimumHeight(58)
        self._no_deals = Label(role="muted", wrap=True)
        self._no_deals.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.ways = Tabs(text("Final levels  F2"), text("Deal by deal  F3"))
        self.result_line, self.deal_line = ResultLine(opened), DealLine(opened)
        self.mend = Button(text("Mend"), self._mend, "quiet")
        self.insert = Button(text("Insert before"), self._insert, "quiet")
        self.remove = Button(text("Remove"), self._remove, "quiet")
        self._row_tools = box(row(self.mend, self.insert, self.remove, gap=0))
        self.close_match = Button(text("Close match"), self._close_match, "quiet", "check")
        self.ruling = Button(text("Ruling  F4"), self._call_referee, "quiet", "rulings")
        self.more = menu_button(text("More  /"), self._fill_menu, "quiet")
        tools = column(
            row(self.ways, None, self._row_tools, self.close_match, self.ruling, self.more, gap=0), rule(), gap=0
        )
        lines = column(self.result_line, self.deal_line, gap=0)
        parts = (self.board, self.flags, self.reasons, (self.deals, 1), (self._no_deals, 1), tools, 2, lines)
        self.setLayout(column(*parts, gap=5, margins=(18, 10, 18, 10)))

        self.ways.chosen.connect(lambda index: self._switch_to(by_deal=bool(index)))
        shortcut(self, ["F2"], partial(self._switch_to, by_deal=False))
        shortcut(self, ["F3"], partial(self._switch_to, by_deal=True))
        shortcut(self, ["F4"], self._call_referee)
        shortcut(self.deals, ["Esc"], self._leave_list, focused=True)
        shortcut(self.deals, ["Ins"], self._insert, focused=True)
        for line in (self.result_line, self.deal_line):
            line.finished.connect(self._finish)
            line.wants_menu.connect(self.more.showMenu)
        self.deal_line.wants_list.connect(self._enter_list)
        self.deal_line.began.connect(self._mark_rows)
        self.deals.typed.connect(self._type_over)
        self.deals.opened.connect(self._mend)
        self.deals.deleted.connect(self._remove)
        self.deals.moved.connect(self._offer_tools)

    @property
    def at(self) -> AtTable:
        return self.deal_line.at

    def show_match(self, round_number: int, table: int) -> None:
        snapshot = self._opened.snapshot
        scored = snapshot.match(round_number, table)
        seated = round_number, table, scored.match.ns, scored.match.ew
        moved, self._seated = self._seated != seated, seated
        grown = moved or len(scored.match.deals) > self.deals.source.rowCount()
        self.result_line.place = self.deal_line.place = round_number, table
        for line in (self.result_line, self.deal_line):
            (line.reset if moved else line.refresh)()
        role = match_role(snapshot, snapshot.round(round_number), scored.match)
        self.reasons.say(
            joined([role, sentences(pairing_reasons(snapshot, scored.match)) if scored.match.reasons else None])
        )
        self.reasons.setVisible(bool(self.reasons.text()) and not scored.match.deals)
        self.deals.setVisible(bool(scored.match.deals))
        self._no_deals.setVisible(not scored.match.deals)
        self.deals.show_table(deal_table(scored), to_end=grown)
        self._mark_rows()
        self.choose_way(by_deal=self._opened.bookmark.by_deal)

    def choose_way(self, *, by_deal: bool) -> None:
        self._opened.bookmark.by_deal = by_deal
        self.ways.show_tab(by_deal)
        self.board.show_match(self._opened.snapshot, self.at.scored, following_deals=by_deal)
        (self.result_line if by_deal else self.deal_line).hide()
        (self.deal_line if by_deal else self.result_line).show()
        self._no_deals.say(
            text("Each deal appears here with its sum.")
            if by_deal
            else text("The final levels are enough. Deals can be added later.")
        )
        self._show_flags(by_deal)
        self._offer_tools()

    def _show_flags(self, by_deal: bool) -> None:
        """The deal line speaks of waiting fines itself."""
        at = self.at
        flags = at.snapshot.flags(at.snapshot.round(at.round), at.scored)
        shown: list[Words] = [why for code, why in flags.items() if code != "fine_unplaced"]
        if not by_deal and (fines := at.scored.waiting_fines):
            shown += [
                text("A fine is in no deal yet: {fines}.", fines=listed(map(fine_text, fines))),
                text("Type in its deal, or settle it under More.") if at.scored.outcome else "",
            ]
        self.flags.tell(sentences(shown), "warn")

    def take_focus(self) -> None:
        (self.deal_line if self._opened.bookmark.by_deal else self.result_line).take_focus()

    def take_back_typing(self) -> bool:
        line = self.deal_line if self._opened.bookmark.by_deal else self.result_line
        if typing := line.has_typing():
            line.reset()
            line.take_focus()
        return typing

    def _mark_rows(self) -> None:
        """The entry in the line is in the accent colour, and entries that do not count are faint."""
        tones = {index: "faint" for index, entry in enumerate(self.at.scored.sheet.rows) if not entry.counts}
        if (index := self.deal_line.entry_index) is not None:
            tones[index] = "accent"
        self.deals.set_tones(tones)

    def _type_over(self, digit: str) -> None:
        if self.deals.row is not None and isinstance(self.at.match.deals[self.deals.row], Deal):
            self._mend()
            self.deal_line.points.insert(digit)

    def _switch_to(self, *, by_deal: bool) -> None:
        inside = self.isAncestorOf(self.window().focusWidget() or self.window())
        self.choose_way(by_deal=by_deal)
        if inside or self.ways.underMouse():
            self.take_focus()

    def _offer_tools(self) -> None:
        scored, chosen = self.at.scored, self.deals.row is not None
        self._row_tools.setVisible(chosen)
        self.ruling.setVisible(not chosen)
        self.close_match.setVisible(not chosen and bool(scored.match.deals) and scored.outcome is None)

    def _enter_list(self) -> None:
        if rows := self.deals.source.rowCount():
            self.deals.setFocus()
            self.deals.selectRow(rows - 1)

    def _leave_list(self) -> None:
        self.deals.clearSelection()
        self.take_focus()

    def _act(self, action: Callable[[], Change]) -> bool:
        done = self._opened.attempt(lambda _: action())
        self.take_focus()
        return done

    def _close_match(self) -> None:
        if self._act(self.at.close):
            self._finish()

    def _finish(self) -> None:
        """A knock-out's match that has just ended level goes on to ask for its winner."""
        if self.at.scored.needs_winner and self._opened.bookmark.by_deal:
            self.choose_way(by_deal=False)
            self.take_focus()
        else:
            self.finished.emit()

    def _remove(self) -> None:
        if self.deals.row is not None:
            self._act(partial(self.at.remove_entry, self.deals.row))

    def _insert(self) -> None:
        if self.deals.row is not None:
            self._begin(self.deals.row, None)

    def _mend(self) -> None:
        if (index := self.deals.row) is None:
            return
        at = self.at
        entry = at.match.deals[index]
        if isinstance(entry, Deal):
            self._begin(index, entry)
        else:
            self.deal_line.begin(None)
            self._rule(entry, at.scored.sheet.rows[index].before, partial(self._replaced, index, entry))

    def _replaced(self, index: int, old: Entry, new: Entry) -> Change:
        # The event may have moved on while the dialog was open.
        if self.at.match.deals[index : index + 1] != (old,):
            raise Refusal(OVERTAKEN)
        return self.at.replace_entry(index, new)

    def _begin(self, index: int, deal: Deal | None) -> None:
        self.choose_way(by_deal=True)
        self.deal_line.begin(index, deal)
        self.deals.clearSelection()
        self.take_focus()

    def _new_ruling(self, kind: type) -> None:
        line = self.deal_line
        try:
            ruling = blank_ruling(kind, self.at, line.typed_penalties())
        except Refusal as refusal:
            self._opened.notify(refusal.why, "bad")
            return
        # A void or awarded deal takes the place of the one being typed; the other two stand beside it.
        if isinstance(ruling, Void | Award):
            if self._rule(ruling, line.position, line.placed) and self._opened.bookmark.by_deal:
                line.stored()
        else:
            self._rule(ruling, line.position, lambda entry: self.at.add_entry(entry, line.entry_index))

    def _rule(self, ruling: Ruling, position: Position, place: Callable[[Entry], Change]) -> bool:
        done = RulingDialog(self, self.at, position, ruling, lambda entry: self._opened.do(place(entry))).run()
        self.take_focus()
        return done

    def _call_referee(self) -> None:
        self._opened.bookmark.called_to = self.deal_line.place
        self._opened.go("rulings")

    def _last_trick(self) -> None:
        self.choose_way(by_deal=True)
        self.deal_line.ask_for_last_trick()

    def _fill_menu(self, menu: QMenu) -> None:
        at = self.at
        match = at.match
        if match.closed:
            menu_item(menu, text("Reopen the match"), partial(self._act, at.reopen), key="0")
        else:
            why_not = (
                text("The match has its result.")
                if at.scored.outcome
                else None
                if match.deals
                else text("Nothing is on the sheet yet.")
            )
            menu_item(menu, text("Close match"), self._close_match, why_not, key="0")
        menu.addSeparator()
        for key, (kind, title) in enumerate(RULING_TITLES.items(), 1):
            no_dealer = text("Say who dealt first.") if kind is Award and not self.deal_line.position.dealer else None
            menu_item(menu, text("{title}…", title=title), partial(self._new_ruling, kind), no_dealer, str(key))
        menu.addSeparator()
        dealers = menu.addMenu(f"&5   {caption(text('First dealer'))}")
        for seat, keys in SEAT_KEYS.items():
            menu_item(dealers, SEAT_NAMES[seat], partial(self._act, partial(at.set_first_dealer, seat)), key=keys[0])
        menu.addSeparator()
        menu_item(menu, joined([text("Rule from the cards"), "F4"], "\t"), self._call_referee, key="8")
        menu_item(menu, text("Give the last trick as cards…"), self._last_trick, key="9")
        for fine in unplaced(match.fines, match.deals):
            own = menu.addMenu(caption(fine_text(fine)))
            if not fine.settled and (twin := twin_of(fine, at.scored.sheet.rows)) is not None:
                same = partial(self._act, partial(at.match_fine, fine, twin))
                menu_item(own, text("It is the penalty in entry {number}", number=twin + 1), same)
            menu_item(
                own,
                text("Let it wait for its deal again") if fine.settled else text("It is already counted in the result"),
                partial(self._act, partial(at.settle_fine, fine, not fine.settled)),
                None if fine.settled or match.result else text("No final levels are entered that could include it."),
            )
            menu_item(own, text("Withdraw the fine"), partial(self._act, partial(at.withdraw_fine, fine)))
        menu.addSeparator()
        show = partial(preview, self._opened, self, table=at.table)
        if not at.snapshot.event.single_match:
            menu_item(menu, text("Print this table's slip…"), partial(show, "slips"), key="6")
        menu_item(menu, text("Print the score sheet…"), partial(show, "sheet"), key="7")
