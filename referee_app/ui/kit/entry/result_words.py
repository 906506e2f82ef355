"""What the result line says before Enter."""

from collections.abc import Sequence

from msgspec.structs import replace

from referee_app.desk.scoring.scores import AtTable
from referee_app.event.names import side_name
from referee_app.event.results_in_words import winner_text
from referee_app.games.results import Result
from referee_app.games.seats import INDEX, Side
from referee_app.language.i18n import Words, joined, text
from referee_app.ui.kit.widgets.basics import Tone


def preview_of(at: AtTable, result: Result, order: Sequence[Side]) -> tuple[Words, Tone]:
    """Say whether it is the recorded result, a new one, or one that replaces another."""
    words = _result_text(at, result, order)
    if result == at.match.result:
        return text("Recorded: {result}", result=words), "plain"
    if at.replaces(result):
        return joined([words, text("replaces {result}", result=at.outcome_text())]), "warn"
    return words, "good"


def _result_text(at: AtTable, result: Result, order: Sequence[Side]) -> Words:
    outcome = at.game.finals.signed(result)
    winner = winner_text(at.then, replace(at.match, result=result), outcome)
    if outcome.figures:
        first, second = (side_name(at.then, at.match, side) for side in order)
        score = joined([at.game.words.figure_text(outcome.figures[INDEX[side]]) for side in order], " : ")
        return joined([joined([first, score, second], "  "), winner])
    if outcome.forfeit:
        return winner
    return joined([winner, text("the {difference} counts as 0", difference=at.game.measures.difference)])


def prompt_for(at: AtTable, side: Side) -> Words:
    name = side_name(at.then, at.match, side)
    return text("Type the final {figure} of {name}.", name=name, figure=at.game.measures.figure)
