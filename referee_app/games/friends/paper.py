"""The paper of finding friends: the tables of its rules, a sheet in full, and the slip."""

from collections.abc import Sequence
from typing import ClassVar

from referee_app.games.friends.entries import AnyDeal
from referee_app.games.friends.sheet import FriendsRules, FriendsSheet, ScoredEntry
from referee_app.games.friends.words import TITLE, FriendsWords, named
from referee_app.games.game import Game
from referee_app.games.paper import GamePaper, SlipText
from referee_app.games.tractor import paper as tractor
from referee_app.games.tractor.levels import level_cell
from referee_app.games.tractor.rules_text import band_table, bands_text, fine_per_card_text, multipliers_text
from referee_app.games.words import Names
from referee_app.language.i18n import Words, joined, sentences, text, text_in
from referee_app.values.settings import settings_table, shown
from referee_app.values.tables import Cell, Column, Table

FRIENDS = text("Friends")
DEAL_COLUMNS = [Column("#"), Column(text("Dealer")), Column(text_in("played at", "Level")), Column(FRIENDS, "text")]


def bands_table(rules: FriendsRules) -> Table:
    """Return Tractor's bands without their next dealer, who here depends on the friends."""
    columns = [Column(text("Attackers' total"), strong=True), Column(text("Result"), "text")]
    return Table(columns, [[totals, result] for totals, result, _ in band_table(rules)], text("Levels"))


def penalties_table(rules: FriendsRules) -> Table:
    """Return Tractor's penalties without the disqualification, which needs fixed opponents to win by it."""
    table = tractor.penalties_table(rules)
    rows = [row for row in table.rows if row[0] != text("Serious cheating")]
    return Table(table.columns, rows, table.caption)


def deal_cells(rules: FriendsRules, number: int, row: ScoredEntry, names: Names) -> list[Cell]:
    """Return an entry's cells under the `DEAL_COLUMNS`."""
    if row.before.dealer is None or not isinstance(row.entry, AnyDeal):
        return [number, None, None, None]
    friends: Words = "–"
    if row.entry.friends:
        friends = named(row.entry.friends, names)
    return [number, names[row.before.dealer - 1], level_cell(rules.ladder, row.before.step_in_play), friends]


class FriendsPaper(GamePaper):
    DEALS_NOTE: ClassVar[Words] = tractor.TractorPaper.DEALS_NOTE

    def __init__(self, game: Game, rules: FriendsRules, words: FriendsWords) -> None:
        self.game = game
        self.rules = rules
        self.words = words

    def figure_cell(self, figure: int) -> Cell:
        return level_cell(self.rules.ladder, figure)

    def deal_table(self, sheet: FriendsSheet, names: Names, sides: Sequence[Words]) -> Table:
        words = self.words
        levels = [Column(name, strong=True) for name in sides]
        columns = [*DEAL_COLUMNS, Column(text("Arithmetic and result"), "text"), *levels]
        rows: list[list[Cell]] = []
        for number, row in enumerate(sheet.rows, 1):
            said = joined([words.what_happened(row.entry, names), words.effect(row, names)])
            rows.append([*deal_cells(self.rules, number, row, names), said, *map(self.figure_cell, row.after.steps)])
        return Table(columns, rows)

    def rules_tables(self, *, draws: bool) -> tuple[list[Table], list[Words]]:
        rules = self.rules
        words = self.words
        left_out = tractor.settings_left_out(rules)
        rest = {name: setting for name, setting in self.game.settings.items() if name not in left_out}
        settings = settings_table(text("The match"), shown(rest, self.game.values))
        sides = Table([Column(TITLE, "text")], [[sentences([words.dealing_text(), *words.sides_text()])]])
        tables = [sides, bands_table(rules), tractor.multipliers_table(rules), penalties_table(rules), settings]
        return tables, [tractor.CONDUCT]

    def slip_text(self) -> SlipText:
        rules = self.rules
        words = self.words
        small_print = [bands_text(rules), multipliers_text(rules), fine_per_card_text(rules), *words.sides_text()[1:]]
        if rules.max_deals:
            small_print.append(text("At most {n} deals.", n=rules.max_deals))
        dealer, _, *points = tractor.TO_FILL_IN
        return SlipText([dealer, FRIENDS, *points], words.dealing_text(), sentences(small_print), rules.max_deals)
