"""What a game must say about itself, and a sheet as a fold over its deals."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from msgspec import Struct

from referee_app import limits
from referee_app.i18n import Words, text
from referee_app.refusal import Refusal

# The players in playing order. With fixed partners they are North, West, South and East.
Names = Sequence[Words]


class Setting(NamedTuple):
    """A number in a range, which with `none` may be left out; or one of `choices`."""

    title: Words
    low: int = 0
    high: int = 0
    none: Words = ""
    choices: Mapping[Any, Words] = {}


MAX_DEALS = Setting(text("Most deals in a match"), 1, limits.ENTRIES, text("No limit"))


class GameDeal(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, tag_field="game"):
    """The facts of one deal. Players are counted from 1."""


class Game(Struct, frozen=True, forbid_unknown_fields=True, tag_field="name", kw_only=True):
    """A game with its settings. `SETTINGS` are those that may change once its sheet is begun."""

    SETTINGS: ClassVar[dict[str, Setting]]
    DEAL: ClassVar[type[GameDeal]]
    GOES_BELOW_ZERO: ClassVar[bool] = False
    max_deals: int | None = None

    @property
    def title(self) -> Words:
        raise NotImplementedError

    @property
    def seats(self) -> int:
        return 4

    @property
    def partnered(self) -> bool:
        """It has two fixed sides, so an event can be played in it."""
        return False

    @property
    def scorers(self) -> int:
        return 2 if self.partnered else self.seats

    @property
    def segment(self) -> int | None:
        """After how many deals seats or players may change."""
        return None

    def check(self) -> None:
        for name, setting in self.SETTINGS.items():
            if not setting.choices and (value := getattr(self, name)) is not None:
                limits.check_range(value, setting.low, setting.high, setting.title, name)

    def check_deal(self, deal: Any) -> None:
        raise NotImplementedError

    def after(self, earlier: Any, deal: Any) -> Any:
        """The deal with whatever follows from the one before it filled in."""
        return deal

    def points(self, deal: Any) -> Sequence[int]:
        """For each side, or each player."""
        raise NotImplementedError

    def is_won(self, totals: Sequence[int]) -> bool:
        return False

    def arithmetic(self, deal: Any, names: Names) -> Words:
        raise NotImplementedError

    def what_next(self, deal: Any, names: Names) -> Words:
        return ""

    def rules_text(self) -> list[Words]:
        raise NotImplementedError

    def slip_columns(self) -> list[Words]:
        """What a table writes down for a deal, besides the scores."""
        return []

    def setting_value(self, name: str) -> Words | int:
        setting, value = self.SETTINGS[name], getattr(self, name)
        return setting.choices[value] if setting.choices else setting.none if value is None else int(value)

    def check_player(self, player: int, field: str) -> None:
        if not 1 <= player <= self.seats:
            raise Refusal(
                text("There is no player {number} at a table of {seats}.", number=player, seats=self.seats), field
            )


class GameRow(NamedTuple):
    """A deal that comes after the end does not count."""

    deal: GameDeal
    points: Sequence[int]
    totals: tuple[int, ...]
    counts: bool


class Tally(NamedTuple):
    rows: Sequence[GameRow]
    totals: tuple[int, ...]
    ended: bool

    @property
    def leaders(self) -> list[int]:
        return [index for index, total in enumerate(self.totals) if total == max(self.totals)]


def tally(game: Game, deals: Sequence[GameDeal]) -> Tally:
    rows: list[GameRow] = []
    totals, ended = (0,) * game.scorers, False
    for given in deals:
        deal = game.after(rows[-1].deal, given) if rows else given
        points = game.points(deal)
        if not ended:
            totals = tuple(total + more for total, more in zip(totals, points, strict=True))
        rows.append(GameRow(deal, points, totals, not ended))
        ended = ended or game.is_won(totals) or len(rows) == game.max_deals
    return Tally(rows, totals, ended)


def score_text(score: int) -> str:
    return str(score).replace("-", "−")
