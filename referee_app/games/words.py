"""A game's words."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from referee_app.language.i18n import Words, counted, joined, sentences

# The players in playing order. With fixed partners they are North, West, South and East.
Names = Sequence[Words]


class Sentence(NamedTuple):
    """What the rules say on one subject, and the `settings` that decide it, with the chief one first.

    The settings include those that are off, of which the words say nothing.
    """

    words: Words
    settings: tuple[str, ...] = ()

    def without(self, unused: Sequence[str]) -> "Sentence":
        """Return the sentence for a kind of the game that does not have these settings."""
        return Sentence(self.words, tuple(name for name in self.settings if name not in unused))


def sentence(said: Sequence[Words], *settings: str) -> Sentence:
    return Sentence(sentences(said), settings)


def most_deals_text(most: int | None) -> Words:
    """Say how many deals a match may have, and nothing if it has no such limit."""
    if most is None:
        return ""
    return counted("A match has {n} deal at most.", "A match has {n} deals at most.", most)


def score_text(score: int) -> str:
    return str(score).replace("-", "−")


class GameWords:
    """How a game says its figures, entries and rules, wherever they are shown. This is `game.words`.

    Everything is returned as `Words`, so it is translated only when it is shown. A figure is a plain score unless the
    game says otherwise.
    """

    @property
    def event_title(self) -> Words:
        """This is the title of an event that has not been given a name."""
        raise NotImplementedError

    @property
    def rules_title(self) -> Words:
        """This is the name of the rules in force, such as a preset's."""
        raise NotImplementedError

    def figure_text(self, figure: int) -> Words:
        return score_text(figure)

    def score_line(self, figures: Sequence[int]) -> Words:
        """Return all sides' figures on one line, such as "K:5"."""
        return joined(map(self.figure_text, figures), ":")

    def entry_text(self, sheet: Any, index: int, names: Names) -> Words:
        """Say what was recorded in the entry at `index` of the game's own sheet."""
        raise NotImplementedError

    def in_sentences(self, *, draws: bool = True) -> list[Sentence]:
        """Give the rules in force as plain prose. `draws` says whether any stage allows a draw."""
        raise NotImplementedError

    def rules_text(self) -> list[Words]:
        """Explain the scoring in a few paragraphs. A game whose presets say enough has none."""
        return []
