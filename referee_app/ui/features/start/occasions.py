"""The kinds of occasion that a new event can be, each with what the form must ask about it."""

from collections.abc import Mapping
from typing import NamedTuple

from referee_app.event.checks.details import DETAILS
from referee_app.formats.known import CLUB_NIGHT_SHAPES, LEAGUE_SHAPES, SHAPES, Shape
from referee_app.games.known import GAMES
from referee_app.language.i18n import Words, text
from referee_app.play.competing import Competing, Pairs, Players


class Occasion(NamedTuple):
    """`details`, `games` and `settings` are the names of those that the form offers.

    One that is played `at_one_sitting` has a length in hours.
    """

    title: Words
    summary: Words
    competing: Competing
    expected: Words
    shapes: Mapping[str, Shape]
    details: tuple[str, ...]
    games: tuple[str, ...]
    settings: tuple[str, ...]
    at_one_sitting: bool = True


_GAMES_OF_PAIRS = tuple(name for name, game in GAMES.items() if game.partnered)

ONE_DAY = Occasion(
    text("One-day event"),
    text("Fixed pairs play round after round."),
    Pairs(),
    text("Pairs expected"),
    SHAPES,
    details=tuple(DETAILS),
    games=_GAMES_OF_PAIRS,
    settings=("minutes", "planned_rounds", "groups", "advance", "size", "third_place", "best_of", "one_sitting"),
)
LEAGUE = Occasion(
    text("League"),
    text("Pairs play when it suits them, over weeks."),
    Pairs(),
    text("Pairs expected"),
    LEAGUE_SHAPES,
    details=("name", "date", "organiser"),
    games=_GAMES_OF_PAIRS,
    settings=("groups", "advance", "size"),
    at_one_sitting=False,
)
CLUB_NIGHT = Occasion(
    text("Club night"),
    text("People come alone, and partners change."),
    Players(),
    text("Players expected"),
    CLUB_NIGHT_SHAPES,
    details=("name", "date", "venue"),
    games=tuple(name for name, game in GAMES.items() if not game.duplicate),
    settings=("minutes", "planned_rounds", "advance"),
)
OCCASIONS = (ONE_DAY, LEAGUE, CLUB_NIGHT)
