"""Where the tournament speaks of levels, an event in another game speaks of scores."""

from dataclasses import replace
from typing import TypeVar

from referee_app.i18n import Joined, Text, counted, text

T = TypeVar("T")
_PAIRS = (
    (text("Level"), text("Score")),
    (text("Final level"), text("Final score")),
    (text("Final levels"), text("Final scores")),
    (text("Level diff."), text("Score diff.")),
    (text("Level difference"), text("Score difference")),
    (text("Latest level"), text("Latest score")),
    (text("Levels gained"), text("Total score")),
    (text("Level difference for a bye"), text("Score difference for a bye")),
    (text("Level difference for a forfeit"), text("Score difference for a forfeit")),
    (text("The sum of the level differences."), text("The sum of the score differences.")),
    (text("The sum of the steps climbed."), text("The sum of the pair's own scores.")),
    (text("The level difference is North-South's."), text("The score difference is North-South's.")),
    (text("No level and no rank changes."), text("No score and no rank changes.")),
    (text("{points} pts · level diff. {diff}"), text("{points} pts · score diff. {diff}")),
    (
        counted("rank {rank} · {n} pt · {diff}", "rank {rank} · {n} pts · {diff}", 0),
        counted("rank {rank} · {n} pt · score diff. {diff}", "rank {rank} · {n} pts · score diff. {diff}", 0),
    ),
    (
        text("The levels are equal. Enter them as the result, with who goes on."),
        text("The scores are equal. Enter them as the result, with who goes on."),
    ),
    (
        text("The level reached in the latest round, then in the one before, and so on."),
        text("The score in the latest round, then in the one before, and so on."),
    ),
    (
        text("The seed stands before each name, and the level reached after it. ×: did not come."),
        text("The seed stands before each name, and the score after it. ×: did not come."),
    ),
    (
        text("Each round shows the result, the pair's own level first, and the opponent's number."),
        text("Each round shows the result, the pair's own score first, and the opponent's number."),
    ),
    (
        text("Column 1 has each pair's result against the first pair of its group, its own level first, and so on."),
        text("Column 1 has each pair's result against the first pair of its group, its own score first, and so on."),
    ),
    (
        text("By the match points, then the level difference, of each unit's best {n} in the first stage."),
        text("By the match points, then the score difference, of each unit's best {n} in the first stage."),
    ),
    (
        text("By the match points, then the level difference, of all its pairs in the first stage."),
        text("By the match points, then the score difference, of all its pairs in the first stage."),
    ),
)
_IN_SCORES = {levels.message: scores for levels, scores in _PAIRS}


def in_scores(words: T) -> T | Text | Joined:
    """Users' text is plain strings, so it is never touched."""
    if isinstance(words, Text):
        arguments = {name: in_scores(value) for name, value in words.arguments.items()}
        return replace(_IN_SCORES.get(words.message, words), arguments=arguments)
    return Joined(tuple(map(in_scores, words.parts)), words.separator) if isinstance(words, Joined) else words
