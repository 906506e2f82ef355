"""A Tractor match's sheet."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QMenu

from referee_app.event.names import seat_with_player
from referee_app.games.game import Amendment
from referee_app.games.seats import Side
from referee_app.games.tractor.amendments import (
    match_fine,
    set_first_dealer,
    settle_fine,
    why_not_settle,
    withdraw_fine,
)
from referee_app.games.tractor.entries import (
    Adjustment,
    Award,
    Deal,
    Disqualification,
    Intervention,
    Void,
)
from referee_app.games.tractor.family import rules_of
from referee_app.games.tractor.fines import Fine, fine_text, twin_of, unplaced, waiting_fines, waiting_text
from referee_app.games.tractor.game import sheet_of
from referee_app.games.tractor.sheet import Position
from referee_app.language.i18n import Words, sentences, text
from referee_app.language.refusal import Refusal
from referee_app.play.meetings import ScoredMatch
from referee_app.ui.games.common.lines import ScoresLine
from referee_app.ui.games.tractor.deal_line import SEAT_KEYS, DealLine
from referee_app.ui.games.tractor.deal_list import deal_table
from referee_app.ui.games.tractor.levels_line import LevelsLine
from referee_app.ui.games.tractor.placing import Place, beside_deal, in_place_of_deal, over_entry
from referee_app.ui.games.tractor.scoreboard import Scoreboard
from referee_app.ui.games.tractor.special_entries import (
    DEALER_FIRST,
    INTERVENTIONS,
    InterventionDialog,
    blank_intervention,
    intervention_title,
    wrong_bottom_button,
)
from referee_app.ui.kit.entry.sheet_frame import SheetFrame
from referee_app.ui.kit.look.language import caption
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, menu_item
from referee_app.values.tables import Table


class MatchSheet(SheetFrame):
    def __init__(self, opened: OpenEvent) -> None:
        self._rises = not rules_of(opened.snapshot.game).ON_POINTS
        board = Scoreboard(ladders=self._rises)
        deal_line = DealLine(opened)
        result_line = LevelsLine(opened) if self._rises else ScoresLine(opened)
        super().__init__(opened, board, result_line, deal_line)
        self.board = board
        self.result_line = result_line
        self.deal_line = deal_line
        self.deals.typed.connect(self._type_over)
        deal_line.wants_loss.connect(partial(self._intervene, Disqualification))
        if board.ladders and isinstance(result_line, LevelsLine):
            board.ladders.picked.connect(partial(self._pick_level, result_line))
        result_line.typed.connect(board.show_typed)

    def _pick_level(self, line: LevelsLine, side: Side, step: int) -> None:
        self.choose_way(by_deal=False)
        line.pick(side, step)

    def _deal_table(self) -> Table:
        return deal_table(self.at.scored)

    def _show_board(self, scored: ScoredMatch) -> None:
        self.board.show_match(self.at.then, scored)
        self.board.show_way(by_deal=self.by_deal)
        if self.by_deal:
            self.board.show_typed((None, None))
        else:
            self.board.show_typed(self.result_line.typed_figures)

    def _flags(self) -> Mapping[str, Words]:
        at = self.at
        flags = {code: why for code, why in super()._flags().items() if code != "fine_unplaced"}
        # The deal line speaks of waiting fines itself.
        if not self.by_deal and waiting_fines(at.match):
            words = [waiting_text(at.match)]
            if at.scored.outcome:
                words.append(text("Type in its deal, or settle it in the Match menu."))
            flags["fine_unplaced"] = sentences(words)
        return flags

    def _type_over(self, digit: str) -> None:
        if self.deals.row is not None and isinstance(self.at.match.entries[self.deals.row], Deal):
            self._mend(self.deals.row)
            self.deal_line.points.insert(digit)

    def _mend(self, index: int) -> None:
        at = self.at
        entry = at.match.entries[index]
        if isinstance(entry, Deal):
            super()._mend(index)
        else:
            self.deal_line.begin(None)
            self._rule(entry, sheet_of(at.scored.sheet).rows[index].before, over_entry(self.deal_line, index))

    def _own_tools(self) -> list[Button]:
        return [wrong_bottom_button(self._wrong_bottom)]

    def _wrong_bottom(self) -> None:
        self.choose_way(by_deal=True)
        if self.deal_line.position.dealer is None:
            self.deal_line.dealer.setFocus()
            self.deal_line.preview.tell(DEALER_FIRST, "warn")
        else:
            self._intervene(Award)

    def _intervene(self, kind: type) -> None:
        line = self.deal_line
        try:
            entry = blank_intervention(kind, self.at, line.typed_penalties())
        except Refusal as refusal:
            self._opened.notify(refusal.why, "bad")
            return
        # A void or awarded deal takes the place of the one being typed; the other two stand beside it.
        if isinstance(entry, Void | Award):
            if self._rule(entry, line.position, in_place_of_deal(line)) and self.by_deal:
                line.stored()
        else:
            self._rule(entry, line.position, beside_deal(line))

    def _rule(self, entry: Intervention, position: Position, place: Place) -> bool:
        done = InterventionDialog(self, self.at, position, entry, lambda entry: self._opened.do(place(entry))).run()
        self.take_focus()
        return done

    def _last_trick(self) -> None:
        self.choose_way(by_deal=True)
        self.deal_line.ask_for_last_trick()

    def _amending(self, amend: Callable[..., Amendment], *how: object) -> Callable[[], object]:
        at = self.at
        return partial(self._act, lambda: at.amend(amend(at.match, *how)))

    def _add_own_items(self, menu: QMenu) -> None:
        self._add_interventions(menu)
        menu.addSeparator()
        dealers = menu.addMenu(f"&5   {caption(text('First dealer'))}")
        dealers.menuAction().setVisible(not self.at.game.duplicate)
        for seat, keys in SEAT_KEYS.items():
            title = seat_with_player(self.at.then, self.at.match, seat)
            menu_item(dealers, title, self._amending(set_first_dealer, seat), key=keys[1])
        menu.addSeparator()
        self._add_ruling_item(menu)
        menu_item(menu, text("Give the last trick as cards…"), self._last_trick, key="9")
        for fine in unplaced(self.at.match.fines, self.at.match.entries):
            self._fill_fine_menu(menu.addMenu(caption(fine_text(fine))), fine)

    def _add_interventions(self, menu: QMenu) -> None:
        for key, kind in enumerate(INTERVENTIONS, 1):
            title = intervention_title(kind, self.at)
            if kind is Adjustment and not self._rises:
                # On card points there is no level to move, so that key is free.
                menu_item(menu, text("Forfeit"), self._forfeit, key=str(key))
                continue
            why_not = None
            if kind is Award and self.deal_line.position.dealer is None:
                why_not = text("Say who dealt first.")
            menu_item(menu, text("{title}…", title=title), partial(self._intervene, kind), why_not, str(key))

    def _fill_fine_menu(self, menu: QMenu, fine: Fine) -> None:
        toggle = self._amending(settle_fine, fine, not fine.settled)
        if fine.settled:
            menu_item(menu, text("Let it wait for its deal again"), toggle)
        else:
            twin = twin_of(fine, sheet_of(self.at.scored.sheet).rows)
            if twin is not None:
                same = self._amending(partial(match_fine, self.deal_line.rules), fine, twin)
                menu_item(menu, text("It is the penalty in entry {number}", number=twin + 1), same)
            menu_item(menu, text("It is already counted in the result"), toggle, why_not_settle(self.at.match))
        menu_item(menu, text("Withdraw the fine"), self._amending(withdraw_fine, fine))
