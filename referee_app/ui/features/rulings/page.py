"""The Rulings page: the bench, joined to a match so that a ruling can be carried to it."""

from referee_app.event.names import versus
from referee_app.language.i18n import Words, joined, text
from referee_app.play.scored import ScoredRound
from referee_app.play.where import round_name
from referee_app.ui.features.rulings.bench import Bench
from referee_app.ui.games.common.view import view_of
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.page import Page
from referee_app.ui.kit.widgets.basics import labelled
from referee_app.ui.kit.widgets.fields import Choice
from referee_app.ui.kit.widgets.layouts import box, column


class RulingsPage(Page):
    KEPT = ("_round", "_table", "_level_chosen", "bench", "sequel")

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened)
        game = opened.snapshot.game
        self.bench = Bench(game)
        self.sequel = view_of(game).sequel(opened)
        # The round whose tables are on offer.
        self._round: int | None = None
        self._rounds_published = 0
        self._level_chosen = False

        self.table = Choice()
        self.table.setMinimumWidth(220)
        self.table.setMaximumWidth(330)
        self.table.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self._table_box = box(labelled(text("Match"), self.table))
        self.bench.context.insertWidget(0, self._table_box)
        for widget in self.sequel.context:
            self.bench.context.addWidget(widget)
        self.bench.foot.addWidget(self.sequel)
        self.setLayout(column(self.bench))

        self.bench.judged.connect(self._follow_ruling)
        self.bench.board.finished.connect(self._leave_the_cards)
        self.sequel.carried.connect(self.bench.start_afresh)
        self.table.activated.connect(self._take_up_match)
        self.table.activated.connect(self._follow_table)
        self.bench.level.activated.connect(self._keep_level)

    def take_focus(self) -> None:
        self.bench.take_focus()

    def has_typing(self) -> bool:
        return self.bench.has_typing()

    @property
    def _played(self) -> ScoredRound | None:
        published = self.opened.snapshot.published
        if not self._round or self._round > len(published):
            return None
        return published[self._round - 1]

    @property
    def _table(self) -> int | None:
        table: int | None = self.table.get()
        return table

    @_table.setter
    def _table(self, table: int | None) -> None:
        self.table.put(table)
        played = self._played
        if played and table and table in played.tables:
            self.sequel.show_match((played.number, table))
        else:
            self.sequel.show_match(None)

    def refresh(self) -> None:
        snapshot = self.opened.snapshot
        called_to = self._take_call()
        if called_to:
            self._round, table = called_to
            self.table.put(None)
        elif self._rounds_published != len(snapshot.published):
            self._round = len(snapshot.published)
            self.table.put(None)
        self._rounds_published = len(snapshot.published)

        self.table.offer(self._tables_on_offer())
        at_a_table = self._played is not None and self.sequel.AT_A_TABLE
        self._table_box.setVisible(at_a_table and snapshot.event.is_tournament)
        if called_to:
            self._table = table
            self.bench.start_afresh()
            self._level_chosen = False
            self._take_up_match()
        else:
            # Setting it shows the match anew, as it now stands.
            self._table = self.table.get()
        self._follow_table()

    def _follow_table(self) -> None:
        """Rule by the game as the chosen table plays it, since tables of individuals differ in size."""
        snapshot = self.opened.snapshot
        game = snapshot.game
        if self.sequel.at and snapshot.individual:
            game = self.sequel.at.game
        self.bench.rule_by(game, snapshot)

    def _take_call(self) -> tuple[int, int] | None:
        """Return the round and table that the referee has just been called to. A call is returned only once."""
        called_to = self.opened.bookmark.called_to
        self.opened.bookmark.called_to = None
        if not self.opened.snapshot.event.is_tournament and self._round is None:
            # The page opens at the only table there is.
            return 1, 1
        return called_to

    def _tables_on_offer(self) -> dict[int | None, Words]:
        snapshot = self.opened.snapshot
        played = self._played
        tables: dict[int | None, Words] = {None: text("Choose a table")}
        if played is None:
            return tables
        if not snapshot.event.is_tournament:
            return {1: ""}
        earlier_round: Words = ""
        if played is not snapshot.current or snapshot.league:
            earlier_round = round_name(played.number)
        as_it_was = snapshot.as_in(played.number)
        for table, scored in played.tables.items():
            tables[table] = joined([earlier_round, table, versus(as_it_was, scored.match)])
        return tables

    def _leave_the_cards(self) -> None:
        if self.sequel.isVisible():
            self.sequel.setFocus()
        else:
            self.bench.board.pack.setFocus()

    def _keep_level(self) -> None:
        self._level_chosen = True

    def _take_up_match(self) -> None:
        """Take the level and the sides from the match's deals, unless that could change a ruling already made."""
        self._table = self.table.get()
        ruling_begun = self._level_chosen or any(self.bench.board.cards.values())
        if ruling_begun or not self.sequel.at:
            return
        level = self.sequel.take_up_deal(self.sequel.at)
        if level:
            self.bench.level.put(level)

    def _follow_ruling(self) -> None:
        self.sequel.follow(self.bench.question, self.bench.asked, self.bench.ruling)
