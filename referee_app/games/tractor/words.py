"""Tractor's words, in which a figure is a level."""

from referee_app.games.tractor.entries import penalties_of
from referee_app.games.tractor.explain import penalty_text, what_happened
from referee_app.games.tractor.levels import step_text
from referee_app.games.tractor.prose import tractor_sentences
from referee_app.games.tractor.rules import Rules
from referee_app.games.tractor.rules_text import rules_name
from referee_app.games.tractor.sheet import TractorSheet
from referee_app.games.words import GameWords, Names, Sentence
from referee_app.language.i18n import Words, joined, text


class TractorWords(GameWords):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @property
    def event_title(self) -> Words:
        return text("Tractor tournament")

    @property
    def rules_title(self) -> Words:
        return rules_name(self.rules)

    def in_sentences(self, *, draws: bool = True) -> list[Sentence]:
        return tractor_sentences(self.rules, draws=draws)

    def figure_text(self, figure: int) -> Words:
        return step_text(self.rules.ladder, figure)

    def entry_text(self, sheet: TractorSheet, index: int, names: Names) -> Words:
        entry = sheet.rows[index].entry
        return joined([what_happened(self.rules, entry), *map(penalty_text, penalties_of(entry))])
