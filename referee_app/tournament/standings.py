"""Ranking: match points, then the stage's tie-breaks; pairs still equal share a rank."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from referee_app.tournament.settings import StageSettings, Tiebreak

Kind = Literal["win", "draw", "loss", "bye", "forfeit_win", "forfeit_loss", "double_forfeit", "missed", "pending"]


class Record(Struct, frozen=True):
    """One pair's round. `reached` and `conceded` are the steps that it and its opponent ended on."""

    kind: Kind
    opponent: int | None = None
    difference: int = 0
    reached: int = 0
    conceded: int = 0

    @property
    def played(self) -> bool:
        return self.kind in ("win", "draw", "loss")


MISSED = Record("missed")
BYE = Record("bye")


class Standing(Struct):
    number: int
    records: tuple[Record, ...]
    points: int
    level_diff: int
    rank: int = 0

    def count(self, *kinds: Kind) -> int:
        return sum(record.kind in kinds for record in self.records)


_TIEBREAKS: dict[Tiebreak, Callable[[Standing], int | tuple[int, ...]]] = {
    "level_diff": lambda standing: standing.level_diff,
    "latest_level": lambda standing: tuple(record.reached for record in reversed(standing.records)),
}


def points_by_kind(settings: StageSettings) -> dict[Kind, int]:
    """Kinds that are not listed give nothing, not even a loss's points."""
    win, draw, loss = settings.match_points
    return {"win": win, "draw": draw, "loss": loss, "bye": win, "forfeit_win": win}


def rank(settings: StageSettings, by_lot: Sequence[int], rounds: Sequence[Mapping[int, Record]]) -> list[Standing]:
    points = points_by_kind(settings)
    unplayed = {
        "bye": settings.bye_diff,
        "forfeit_win": settings.forfeit_diff,
        "forfeit_loss": -settings.forfeit_diff,
    }
    keyed = []
    for number in by_lot:
        records = tuple([played.get(number, MISSED) for played in rounds])
        standing = Standing(
            number,
            records,
            sum([points.get(record.kind, 0) for record in records]),
            sum([unplayed.get(record.kind, record.difference) for record in records]),
        )
        keyed.append(((standing.points, *[_TIEBREAKS[name](standing) for name in settings.tiebreaks]), standing))
    # The sort is stable, so equal pairs stay in lot order.
    keyed.sort(key=lambda item: item[0], reverse=True)
    for index, (key, standing) in enumerate(keyed):
        tied = index > 0 and key == keyed[index - 1][0]
        standing.rank = keyed[index - 1][1].rank if tied else index + 1
    return [standing for _, standing in keyed]
