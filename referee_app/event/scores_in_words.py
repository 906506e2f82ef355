"""Scores in words, including those without figures: a forfeit, a bare winner, and a best of three at one sitting."""

from referee_app.games.game import Game
from referee_app.games.results import Outcome, games_won
from referee_app.games.seats import SIDES
from referee_app.language.i18n import Words, counted, joined, listed, text, text_in
from referee_app.play.meetings import ScoredMatch
from referee_app.tournament.records import Record

# These stand in place of a side's figure.
FORFEIT = text_in("table", "forfeit")
WON = text_in("table", "won")
LOST = text_in("table", "lost")


def in_place_of_figures(outcome: Outcome) -> list[Words]:
    """Return what stands for each side's figure in an outcome that has none."""
    if outcome.games:
        return _games_of_each(games_won(outcome.games))
    marks: list[Words] = []
    for side in SIDES:
        if outcome.forfeit and side == outcome.winner:
            marks.append("")
        elif outcome.forfeit:
            marks.append(FORFEIT)
        elif side == outcome.winner:
            marks.append(WON)
        else:
            marks.append(LOST)
    return marks


def games_so_far(scored: ScoredMatch) -> list[Words]:
    """Return what stands for each side's figure while a best of three is under way, and otherwise nothing."""
    if scored.outcome or not any(scored.score_in_games):
        return []
    return _games_of_each(scored.score_in_games)


def _games_of_each(score: tuple[int, int]) -> list[Words]:
    return [counted("{n} game", "{n} games", won) for won in score]


def short_score(game: Game, outcome: Outcome) -> Words:
    """Return an outcome in a few characters, such as 9:5, with North-South first."""
    if outcome.figures:
        return game.words.score_line(outcome.figures)
    if outcome.games:
        return joined(games_won(outcome.games), "–")
    return joined([mark or "✓" for mark in in_place_of_figures(outcome)], ":")


def games_text(score: tuple[int, int]) -> Words:
    first, second = score
    return text("Games {first}–{second}", first=first, second=second)


def sitting_score(game: Game, outcome: Outcome) -> Words:
    """Return the score in games of a best of three, followed by each game's own if any is known."""
    games = games_text(games_won(outcome.games))
    if not any(played.figures for played in outcome.games):
        return games
    each_game = listed([short_score(game, played) for played in outcome.games])
    return text("{games} ({each_game})", games=games, each_game=each_game)


def game_title(game: ScoredMatch) -> Words:
    """Name one game of a best of three, with its score once it has one."""
    title = text("Game {n}", n=game.game_number)
    if game.outcome is None:
        return title
    return joined([title, short_score(game.game, game.outcome)])


def record_score(game: Game, record: Record) -> Words:
    """Return a played table's score with the competitor's own first, or nothing if only the winner is known."""
    if record.games:
        return joined(record.games, "–")
    if not record.has_figures:
        return ""
    return game.words.score_line((record.reached, record.conceded))
