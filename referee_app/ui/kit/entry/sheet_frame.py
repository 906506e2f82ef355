"""What every game's sheet has: a board, the deals so far, their tools, and two ways of entry."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from referee_app.desk.change import Change
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.results_in_words import confirmation_text
from referee_app.language.i18n import Words, joined, sentences, text, text_in
from referee_app.play.meetings import ScoredMatch
from referee_app.play.rounds import Match
from referee_app.reports.results.score_sheets import deal_table
from referee_app.ui.kit.entry.closing import ask_to_close, closing_title, is_worth_closing, why_not_close
from referee_app.ui.kit.entry.deals_so_far import DealsSoFar
from referee_app.ui.kit.entry.entry_line import DealByDeal, EntryLine
from referee_app.ui.kit.entry.result_line import ResultLine
from referee_app.ui.kit.entry.seats_line import SeatsLine
from referee_app.ui.kit.entry.sheet_heading import SheetHeading
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, Callout, menu_button, menu_item, shortcut
from referee_app.ui.kit.widgets.keeping import keep, put_back
from referee_app.ui.kit.widgets.layouts import box, column, row, rule
from referee_app.ui.kit.widgets.questions import Tabs
from referee_app.ui.kit.widgets.roles import restyle, styled
from referee_app.ui.kit.widgets.room import Room, tightening, when_narrow
from referee_app.values.tables import Table

_RESULT_TAB = 0
_DEAL_TAB = 1


class _LeftTyping(NamedTuple):
    """What was half typed at a table that the referee left, with the match as it then stood."""

    match: Match | None
    kept: object


class SheetFrame(QFrame):
    """A game's sheet subclasses this. It gives the board and the two lines, and adds its own items to the menu."""

    KEPT = ("game_number", "by_deal", "_result_line", "_deal_line")

    # The referee is done with this table.
    finished = Signal()

    def __init__(
        self, opened: OpenEvent, board: QWidget, result_line: ResultLine | SeatsLine, deal_line: DealByDeal
    ) -> None:
        super().__init__()
        styled(self, "card")
        self._opened = opened
        self._result_line = result_line
        self._deal_line = deal_line
        self.by_deal = opened.bookmark.by_deal
        # What is shown is known by its round, its table, its entrants and its game.
        self._shown: tuple[int, ...] = ()
        # This is false while it shows an earlier game of a best of three, which the referee has turned back to.
        self._follows_play = True
        self._match: Match | None = None
        self._left_typing: dict[tuple[int, ...], _LeftTyping] = {}

        self.heading = SheetHeading(opened)
        self.flags = Callout()
        self._so_far = DealsSoFar(deal_line)
        self.deals = self._so_far.table
        self._make_tools()
        self._lay_out(board)
        self._connect()

    def _make_tools(self) -> None:
        snapshot = self._opened.snapshot
        self.ways = Tabs(snapshot.measures.finals, text("Deal by deal"))
        self.ways.show_keys("F2", "F3")
        mend = Button(text("Mend"), partial(self._on_chosen_deal, self._mend), "quiet")
        insert = Button(text("Insert before"), partial(self._on_chosen_deal, self._begin), "quiet")
        remove = Button(text("Remove"), partial(self._on_chosen_deal, self._remove), "quiet")
        self._row_tools = box(row(mend, insert, remove, gap=0))
        self.close_match = Button(text("Close match"), self._close_match, "quiet")
        self.match_menu = menu_button(text_in("menu", "Match"), self._fill_menu, "quiet").with_key("/")
        ruling = Button(text("Ruling"), self._call_referee, "quiet")
        ruling.block(None, "F4")
        when_narrow(ruling.with_key, "F4", "")
        buttons = [self.close_match, *self._own_tools(), ruling]
        for button in (*buttons, self.match_menu):
            when_narrow.follow(button, partial(restyle, button, "snug"))
        self._match_tools = box(row(*buttons, gap=0, margins=(0, 0, 4, 0)))
        self.tools = row(self.ways, None, self._row_tools, self._match_tools, self.match_menu, gap=0)

    def _own_tools(self) -> list[Button]:
        """Return the buttons for what this game's referee does too often to look for it in the menu."""
        return []

    def _lay_out(self, board: QWidget) -> None:
        contents = column(self.heading, board, self.flags, gap=4)
        self._so_far.add_to(contents)
        # However much there is to say above it, the entry stays in view.
        above = Room(tightening(contents))
        tools = column(self.tools, rule(), gap=0)
        lines = column(self._result_line, self._deal_line, gap=0)
        self.setLayout(tightening(column((above, 1), tools, 2, lines, gap=4, margins=(18, 8, 18, 8))))

    def _connect(self) -> None:
        self.ways.chosen.connect(lambda index: self._switch_to(by_deal=index == _DEAL_TAB))
        shortcut(self, ["F2"], partial(self._switch_to, by_deal=False))
        shortcut(self, ["F3"], partial(self._switch_to, by_deal=True))
        shortcut(self, ["F4"], self._call_referee)
        shortcut(self, ["F5"], self._turn_to_next_game)
        self.heading.games.chosen.connect(self._turn_to_game)
        shortcut(self.deals, ["Esc"], self._leave_list, focused=True)
        shortcut(self.deals, ["Ins", "+"], partial(self._on_chosen_deal, self._begin), focused=True)
        for line in (self._result_line, self._deal_line):
            line.finished.connect(self._finish)
            line.wants_menu.connect(self.match_menu.showMenu)
        self._deal_line.wants_list.connect(self._so_far.choose_latest)
        self._deal_line.began.connect(self._so_far.mark_rows)
        self.heading.sitters.chosen.connect(self.take_focus)
        self.deals.opened.connect(lambda index, _: self._mend(index))
        self.deals.deleted.connect(self._remove)
        self.deals.moved.connect(self._offer_tools)
        self.deals.verticalScrollBar().rangeChanged.connect(lambda: self._so_far.keep_latest_in_view())

    def _deal_table(self) -> Table:
        return deal_table(self.at.then, self.at.scored)

    def _show_board(self, scored: ScoredMatch) -> None:
        raise NotImplementedError

    def _flags(self) -> Mapping[str, Words]:
        """Return the warnings that stand above the deals, by their codes."""
        at = self.at
        return at.snapshot.flags(at.snapshot.round(at.round), at.whole)

    def _mend(self, index: int) -> None:
        self._begin(index, mend=True)

    def _begin(self, index: int, *, mend: bool = False) -> None:
        self.choose_way(by_deal=True)
        self._deal_line.begin(index, mend=mend)
        self._leave_list()

    def _remove(self, index: int) -> None:
        self._act(partial(self.at.remove_entry, index))

    def _forfeit(self) -> None:
        self.choose_way(by_deal=False)
        assert isinstance(self._result_line, ResultLine), "only a game of two sides has forfeits"
        self._result_line.ask_who_is_absent()

    def _ask_who_won(self) -> None:
        self.choose_way(by_deal=False)
        assert isinstance(self._result_line, ResultLine), "only a game of two sides has a winner"
        self._result_line.ask_who_won()

    def _add_own_items(self, menu: QMenu) -> None:
        raise NotImplementedError

    @property
    def at(self) -> AtTable:
        return self._deal_line.at

    @property
    def _line(self) -> EntryLine:
        """The line that is in view."""
        return self._deal_line if self.by_deal else self._result_line

    def show_match(self, round_number: int, table: int) -> None:
        """Show a table as it now stands. What is half typed at another is kept for the referee's return."""
        whole = self._opened.snapshot.match(round_number, table)
        self._show_game(whole, self._game_to_show(whole))

    def _game_to_show(self, whole: ScoredMatch) -> int:
        """The sheet follows the game in play, but never changes its game under the referee's hands."""
        in_play = whole.game_in_play.game_number
        is_same_table = self._shown[:-1] == (whole.round, whole.match.table, *whole.sides)
        if not is_same_table or whole.why_not_play(self.game_number):
            return in_play
        if whole.best_of > 1 and self._follows_play and not (self._has_keyboard() or self.has_typing()):
            return in_play
        return self.game_number

    def _has_keyboard(self) -> bool:
        focus = self.window().focusWidget()
        return focus is not None and self.isAncestorOf(focus)

    @property
    def game_number(self) -> int:
        """The game that is shown. Setting it turns to that game, so that typing can be put back after it."""
        return self._line.game_number

    @game_number.setter
    def game_number(self, game_number: int) -> None:
        if game_number != self.game_number and not self.at.whole.why_not_play(game_number):
            self._show_game(self.at.whole, game_number)

    def _turn_to_game(self, game_number: int) -> None:
        self._show_game(self.at.whole, game_number)
        self.take_focus()

    def _turn_to_next_game(self) -> None:
        whole = self.at.whole
        open_games = [game.game_number for game in whole.games if not whole.why_not_play(game.game_number)]
        later_games = [number for number in open_games if number > self.game_number]
        self._turn_to_game((later_games or open_games)[0])

    def _show_game(self, whole: ScoredMatch, game_number: int) -> None:
        round_number = whole.round
        table = whole.match.table
        match = whole.games[game_number - 1].match
        shown = (round_number, table, *match.entrants, game_number)
        moved = shown != self._shown
        if moved and self.has_typing():
            self._left_typing[self._shown] = _LeftTyping(self._match, keep(self))
        if moved:
            self._follows_play = game_number == whole.game_in_play.game_number
        self._shown = shown
        self._match = match

        self._point_lines_at(round_number, table, game_number, moved=moved)
        self.heading.show_match(self.at)
        self._so_far.show_deals(self._deal_table(), moved=moved)
        if moved:
            wants_deals = bool(match.entries) or self._opened.bookmark.by_deal
            self.by_deal = wants_deals and not self.at.scored.needs_winner
        self.choose_way(by_deal=self.by_deal)

        left = self._left_typing.pop(shown, None)
        # What a table enters never clears the referee's typing.
        if left and (left.match == match or match.phones):
            put_back(self, left.kept)

    def _point_lines_at(self, round_number: int, table: int, game_number: int, *, moved: bool) -> None:
        for line in (self._result_line, self._deal_line):
            line.place = (round_number, table)
            line.game_number = game_number
        for line in (self._result_line, self._deal_line):
            if moved:
                line.reset()
            else:
                line.refresh()

    def resume(self) -> None:
        self.choose_way(by_deal=self.by_deal)

    def prefer_way(self, *, by_deal: bool) -> None:
        """Choose the way of entry for this table, and for every other that has no deals yet."""
        self._opened.bookmark.by_deal = by_deal
        self.choose_way(by_deal=by_deal)

    def choose_way(self, *, by_deal: bool) -> None:
        """Show the line for one way of entry at this table, with the board that goes with it."""
        self.by_deal = by_deal
        scored = self.at.scored
        self._show_board(self._for_the_board(scored))
        self.flags.tell(sentences([confirmation_text(self.at.then, scored), *self._flags().values()]), "warn")
        if self.by_deal:
            self.ways.show_tab(_DEAL_TAB)
            self._result_line.hide()
        else:
            self.ways.show_tab(_RESULT_TAB)
            self._deal_line.hide()
        self._so_far.show_way(by_deal=by_deal)
        self._line.show()
        self._offer_tools()

    def _for_the_board(self, scored: ScoredMatch) -> ScoredMatch:
        """Return the match as the board is to show it, which is not always as it is stored."""
        if scored.awaits_confirmation:
            return scored.with_match(replace(self.at.as_result(), phones=None))
        if self.by_deal and "deals_disagree" in scored.flags:
            # While deals are typed in after a signed result, the board follows them until they reach it.
            return scored.with_match(replace(scored.match, result=None))
        return scored

    def take_focus(self) -> None:
        self._line.take_focus()

    def has_typing(self) -> bool:
        round_number, table = self._line.place
        rounds = self._opened.snapshot.rounds
        # The page may have been out of view while its table was undone.
        table_exists = 1 <= round_number <= len(rounds) and table in rounds[round_number - 1].tables
        return table_exists and self._line.has_typing()

    def take_back_typing(self) -> bool:
        """Clear a half-typed entry, and return whether there was one."""
        if not self._line.has_typing():
            return False
        self._line.reset()
        self.take_focus()
        return True

    def _switch_to(self, *, by_deal: bool) -> None:
        had_keyboard = self._has_keyboard()
        self.prefer_way(by_deal=by_deal)
        if had_keyboard or self.ways.underMouse():
            self.take_focus()

    def _offer_tools(self) -> None:
        """Show the tools for a deal while one is chosen, and otherwise those for the match."""
        deal_chosen = self.deals.row is not None
        self._row_tools.setVisible(deal_chosen)
        self._match_tools.setVisible(not deal_chosen)
        self.close_match.setVisible(is_worth_closing(self.at))
        self.close_match.say(closing_title(self.at))

    def _call_referee(self) -> None:
        self._opened.bookmark.called_to = self._line.place
        self._opened.go("rulings")

    def _add_ruling_item(self, menu: QMenu) -> None:
        menu_item(menu, joined([text("Rule from the cards"), "F4"], "\t"), self._call_referee, key="8")

    def take_carried(self, facts: Mapping[str, object]) -> None:
        self.choose_way(by_deal=True)
        self._deal_line.take_carried(facts)

    def _on_chosen_deal(self, use: Callable[[int], None]) -> None:
        if self.deals.row is not None:
            use(self.deals.row)

    def _leave_list(self) -> None:
        self.deals.clearSelection()
        self.take_focus()

    def _act(self, action: Callable[[], Change]) -> bool:
        done = self._opened.attempt(lambda _: action())
        self.take_focus()
        return done

    def _close_match(self) -> None:
        action = ask_to_close(self, self.at)
        if action is None:
            self.take_focus()
        elif self._act(action):
            self._finish()

    def _finish(self) -> None:
        """Leave the table, unless its match has just ended level and needs a winner, or it has another game to play."""
        whole = self.at.whole
        if self.at.scored.needs_winner and self.by_deal:
            self.choose_way(by_deal=False)
            self.take_focus()
        elif whole.outcome is None and whole.game_in_play.game_number != self.game_number:
            self._turn_to_game(whole.game_in_play.game_number)
        else:
            self.finished.emit()

    def _fill_menu(self, menu: QMenu) -> None:
        at = self.at
        if at.match.closed:
            menu_item(menu, text("Reopen the match"), partial(self._act, at.reopen), key="0")
        else:
            menu_item(menu, closing_title(at), self._close_match, why_not_close(at), key="0")
        if at.takes_winner_alone:
            menu_item(menu, text("Only the winner is known"), self._ask_who_won, key="*")
        if at.whole.best_of > 1:
            menu_item(menu, joined([text("Turn to another game"), "F5"], "\t"), self._turn_to_next_game, key=".")
        menu.addSeparator()
        self._add_own_items(menu)
        menu.addSeparator()
        show = self._opened.print_wanted.emit
        if at.snapshot.event.is_tournament:
            menu_item(menu, text("Print this table's slip…"), partial(show, "slips", at.table), key="6")
        menu_item(menu, text("Print the score sheet…"), partial(show, "sheet", at.table), key="7")
