"""The sheet of one table of finding friends."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from referee_app.desk.change import Change
from referee_app.games.friends.entries import (
    FriendsAward,
    FriendsDeal,
    FriendsVoid,
    PlayerAdjustment,
    dealt_first_by,
    first_dealer,
)
from referee_app.games.friends.game import friends_of, sheet_of
from referee_app.games.friends.paper import DEAL_COLUMNS, deal_cells
from referee_app.games.friends.sheet import Position
from referee_app.games.game import Amendment
from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal
from referee_app.play.meetings import ScoredMatch
from referee_app.ui.games.friends.board import Draft, PlayersBoard
from referee_app.ui.games.friends.deal_line import FriendsLine
from referee_app.ui.games.friends.levels_line import SeatLevelsLine
from referee_app.ui.games.friends.names import short_names
from referee_app.ui.games.friends.special_entries import INTERVENTIONS, Intervention, InterventionDialog
from referee_app.ui.games.tractor.deal_list import happened
from referee_app.ui.games.tractor.placing import Place, beside_deal, in_place_of_deal, over_entry
from referee_app.ui.games.tractor.special_entries import DEALER_FIRST, wrong_bottom_button
from referee_app.ui.kit.entry.result_line import Figures
from referee_app.ui.kit.entry.sheet_frame import SheetFrame
from referee_app.ui.kit.look.language import caption
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, menu_item
from referee_app.values.tables import Cell, Column, Table

_COLUMNS = [*DEAL_COLUMNS, Column(text("What happened"), "text"), Column(text("Result"), "text")]


class FriendsMatchSheet(SheetFrame):
    def __init__(self, opened: OpenEvent) -> None:
        board = PlayersBoard()
        result_line = SeatLevelsLine(opened)
        deal_line = FriendsLine(opened)
        super().__init__(opened, board, result_line, deal_line)
        self.board = board
        self.result_line = result_line
        self.deal_line = deal_line
        board.picked.connect(self._pick)
        deal_line.drafted.connect(self._show_deal)
        result_line.typed.connect(self._show_levels)

    def _pick(self, player: int) -> None:
        if self.by_deal:
            self.deal_line.click(player)
        else:
            self.result_line.figures[player - 1].take_focus()

    def _show_deal(self, draft: Draft) -> None:
        if self.by_deal:
            self.board.show_draft(draft)

    def _show_levels(self, steps: Figures) -> None:
        if not self.by_deal:
            self.board.show_draft(Draft(steps=steps))

    def _show_board(self, scored: ScoredMatch) -> None:
        self.board.show_match(self.at.then, scored, by_deal=self.by_deal)
        self._show_deal(self.deal_line.draft)
        self._show_levels(self.result_line.typed_figures)

    def _deal_table(self) -> Table:
        at = self.at
        game = friends_of(at.game)
        rows: list[list[Cell]] = []
        for index, row in enumerate(sheet_of(at.scored.sheet).rows):
            names = short_names(at, index)
            cells = deal_cells(game.table_rules, index + 1, row, names)
            if isinstance(row.entry, PlayerAdjustment):
                what = game.words.what_happened(row.entry, names)
            else:
                what = happened(game.table_rules, row.entry)
            rows.append([*cells, what, game.words.effect(row, names)])
        return Table(_COLUMNS, rows)

    def _mend(self, index: int) -> None:
        row = sheet_of(self.at.scored.sheet).rows[index]
        if isinstance(row.entry, FriendsDeal):
            super()._mend(index)
        else:
            self.deal_line.begin(None)
            self._rule(row.entry, row.before, index, over_entry(self.deal_line, index))

    def _own_tools(self) -> list[Button]:
        return [wrong_bottom_button(self._wrong_bottom)]

    def _wrong_bottom(self) -> None:
        self.choose_way(by_deal=True)
        if self.deal_line.position.dealer is None:
            self.take_focus()
            self.deal_line.preview.tell(DEALER_FIRST, "warn")
        else:
            self._intervene(FriendsAward)

    def _intervene(self, kind: type) -> None:
        line = self.deal_line
        if kind is PlayerAdjustment:
            self._rule(PlayerAdjustment(1, -1), line.position, line.entry_index, beside_deal(line))
            return
        try:
            penalties = line.typed_penalties()
        except Refusal as refusal:
            self._opened.notify(refusal.why, "bad")
            return
        # A void or awarded deal takes the place of the one being typed, with its friends and its fines.
        entry: Intervention = FriendsVoid(True, "", penalties, friends=line.friends, dealer=line.first_dealer)
        if kind is FriendsAward:
            entry = FriendsAward("attackers", "wrong_bottom", penalties, friends=line.friends, dealer=line.first_dealer)
        if self._rule(entry, line.position, line.entry_index, in_place_of_deal(line)) and self.by_deal:
            line.stored()

    def _rule(self, entry: Intervention, position: Position, index: int, place: Place) -> bool:
        names = short_names(self.at, index)
        done = InterventionDialog(self, self.at, position, names, entry, lambda new: self._opened.do(place(new))).run()
        self.take_focus()
        return done

    def _mend_first_dealer(self, was: int, now: int) -> Change:
        at = self.at
        names = short_names(at, 0)
        match = replace(at.match, entries=dealt_first_by(at.match.entries, now))
        before, after = (text("{name} deals first", name=names[player - 1]) for player in (was, now))
        return at.amend(Amendment(match, after, before, after, alters=True))

    def _add_own_items(self, menu: QMenu) -> None:
        for key, (kind, title) in enumerate(INTERVENTIONS.items(), 1):
            why_not = None
            if kind is FriendsAward and self.deal_line.position.dealer is None:
                why_not = text("Say who dealt first.")
            menu_item(menu, text("{title}…", title=title), partial(self._intervene, kind), why_not, str(key))
        menu.addSeparator()
        dealer = first_dealer(self.at.match.entries)
        if dealer:
            dealers = menu.addMenu(f"&5   {caption(text('First dealer'))}")
            for player, name in enumerate(short_names(self.at, 0), 1):
                menu_item(dealers, name, partial(self._act, partial(self._mend_first_dealer, dealer, player)))
        self._add_ruling_item(menu)
