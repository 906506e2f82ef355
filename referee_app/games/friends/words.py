"""Finding friends in words: what was recorded, what follows from it, and the rules."""

from collections.abc import Iterable, Sequence

from referee_app.games.friends.entries import AnyDeal, FriendsEntry, PlayerAdjustment
from referee_app.games.friends.sheet import FriendsRules, FriendsSheet, Position, ScoredEntry
from referee_app.games.tractor import explain as tractor
from referee_app.games.tractor.large_table import FOR_FIXED_SIDES
from referee_app.games.tractor.levels import level_text, step_text
from referee_app.games.tractor.prose import decks_text, on_play, on_rising, on_the_levels
from referee_app.games.tractor.rules_text import verdict_text
from referee_app.games.words import GameWords, Names, Sentence, most_deals_text, sentence
from referee_app.language.i18n import Words, counted, joined, listed, text, text_in

TITLE = text("Finding friends")
_IN_BRIEF = (
    text(
        "Whoever plays a card that the dealer called joins the declarers for that deal, "
        "which is played at the dealer's level."
    ),
    text("Everybody on the winning side rises, and the next of them round the table deals."),
)


def named(players: Iterable[int], names: Names) -> Words:
    return listed(names[player - 1] for player in players)


def declarers_text(dealer: int, friends: Sequence[int], names: Names) -> Words:
    if not friends:
        return text("{dealer} alone", dealer=names[dealer - 1])
    return text("{dealer} with {friends}", dealer=names[dealer - 1], friends=named(friends, names))


class FriendsWords(GameWords):
    def __init__(self, rules: FriendsRules, rules_name: Words) -> None:
        self.rules = rules
        self._rules_name = rules_name

    @property
    def event_title(self) -> Words:
        return TITLE

    @property
    def rules_title(self) -> Words:
        return self._rules_name

    def figure_text(self, figure: int) -> Words:
        return step_text(self.rules.ladder, figure)

    def entry_text(self, sheet: FriendsSheet, index: int, names: Names) -> Words:
        row = sheet.rows[index]
        entry = row.entry
        parts = [self.what_happened(entry, names)]
        if isinstance(entry, AnyDeal):
            parts += map(tractor.penalty_text, entry.penalties)
            if row.before.dealer and row.winner:
                parts.insert(0, declarers_text(row.before.dealer, entry.friends, names))
        return joined(parts)

    def what_happened(self, entry: FriendsEntry, names: Names) -> Words:
        """Say what was recorded, whatever came of it."""
        if isinstance(entry, PlayerAdjustment):
            ruling = text("{name} moved {levels}", name=names[entry.adjust - 1], levels=f"{entry.levels:+}")
            return tractor.because(ruling, entry.reason)
        return tractor.what_happened(self.rules, entry)

    def effect(self, row: ScoredEntry, names: Names) -> Words:
        """Say what the entry did to the levels."""
        if not row.counts:
            return text("not counted: the match had ended")
        if isinstance(row.entry, PlayerAdjustment):
            return self._moved(row.entry.adjust, row.after, names)
        if row.winner is None or row.before.dealer is None:
            return text("same dealer again")
        verdict: Words = verdict_text(row.winner, row.rise)
        if row.bonus:
            verdict = tractor.because(verdict, text("1 for a short side"))
        parts = [verdict]
        if row.held:
            parts.append(text("a must-play level holds {names}", names=named(row.held, names)))
        if row.drop:
            parts.append(self._moved(row.before.dealer, row.after, names))
        if row.after.ending == "passed":
            passed = [player for player in row.winners if row.after.step_of(player) == len(self.rules.ladder)]
            last = level_text(self.rules.ladder[-1])
            parts.append(text("past {level}: {names}", level=last, names=named(passed, names)))
        return joined(parts)

    def _moved(self, player: int, after: Position, names: Names) -> Words:
        return text("{name} to {level}", name=names[player - 1], level=self.figure_text(after.step_of(player)))

    def what_next(self, position: Position, names: Names) -> Words:
        if position.ending:
            return text("match over: {why}", why=tractor.ENDINGS[position.ending])
        if position.dealer is None:
            return text_in("status", "no dealer yet")
        level = self.figure_text(position.step_in_play)
        return text("{name} deals at {level}", name=names[position.dealer - 1], level=level)

    def consequence(self, row: ScoredEntry, names: Names) -> Words:
        return joined([self.effect(row, names), self.what_next(row.after, names)])

    def dealing_text(self) -> Words:
        """Say how the cards go round a table of this size."""
        rules = self.rules
        return counted(
            "At a table of {players}, each has {hand} cards, the bottom {bottom}, and the dealer calls {n} friend.",
            "At a table of {players}, each has {hand} cards, the bottom {bottom}, and the dealer calls {n} friends.",
            rules.most_friends,
            players=rules.players,
            hand=rules.hand_size,
            bottom=rules.bottom_size,
        )

    def sides_text(self) -> list[Words]:
        """Say who plays with whom, who rises, and who deals next."""
        rules = self.rules
        said: list[Words] = [*_IN_BRIEF]
        if rules.short_side_bonus:
            said.append(text("Declarers who win with a short side rise one level more."))
        if rules.must_play:
            said.append(text("A player leaves a must-play level only by winning as the dealer."))
        if rules.fall_back or rules.hook:
            said.append(text("Only the dealer falls back, or is hooked."))
        return said

    def in_sentences(self, *, draws: bool = True) -> list[Sentence]:
        rules = self.rules
        pack = text("Play is with {decks} decks.", decks=decks_text(rules))
        ending = text(
            "A match ends when somebody passes {last}, or when time runs out and the deal in hand is finished. "
            "The players then rank by their levels.",
            last=level_text(rules.ladder[-1]),
        )
        said = [
            sentence([pack, self.dealing_text()], "players", "decks", "bottom_size"),
            on_the_levels(rules),
            sentence(self.sides_text(), "short_side_bonus"),
            on_rising(rules),
            *on_play(rules),
            sentence([ending, most_deals_text(rules.max_deals)], "max_deals"),
        ]
        return [each.without(FOR_FIXED_SIDES) for each in said]

    def rules_text(self) -> list[Words]:
        """Say what holds at any table and under any preset."""
        return [*_IN_BRIEF]
