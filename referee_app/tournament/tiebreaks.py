"""Every ranking figure as a term for each round, so that a total can show its arithmetic."""

from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate
from typing import Literal

from referee_app.tournament.records import Record, points_by_kind
from referee_app.tournament.settings import StageSettings, Tiebreak

Criterion = Literal["points"] | Tiebreak
Value = int | tuple[int, ...]


class Tallies:
    def __init__(self, settings: StageSettings, records: Mapping[int, Sequence[Record]]) -> None:
        self._records = records
        worth = points_by_kind(settings)
        self._won = {number: [worth.get(record.kind, 0) for record in own] for number, own in records.items()}
        self.points = {number: sum(won) for number, won in self._won.items()}
        self._unplayed = {
            "bye": settings.bye_diff,
            "forfeit_win": settings.forfeit_diff,
            "forfeit_loss": -settings.forfeit_diff,
        }

    def all_met(self, tied: Collection[int]) -> bool:
        return all({r.opponent for r in self._records[number] if r.played} >= set(tied) - {number} for number in tied)

    def terms(self, criterion: Criterion, number: int, among: Collection[int] = ()) -> list[int | None]:
        """None where a round does not count. `among` are the pairs for head to head, if they all met."""
        records, won = self._records[number], self._won[number]
        terms: Sequence[int | None]
        match criterion:
            case "points":
                terms = won
            case "level_diff":
                terms = [self._unplayed.get(record.kind, record.difference) for record in records]
            case "latest_level" | "levels_gained":
                terms = [record.reached for record in records]
            case "wins":
                terms = [int(record.kind == "win") for record in records]
            case "progressive":
                terms = list(accumulate(won))
            case "head_to_head":
                terms = [
                    points if r.played and r.opponent in among else None for r, points in zip(records, won, strict=True)
                ]
            case "buchholz" | "buchholz_cut1":
                terms = self._opposition(number)
            case "sonneborn_berger":
                terms = [theirs * points for theirs, points in zip(self._opposition(number), won, strict=True)]
        counted = [None if record.kind == "sit_out" else term for record, term in zip(records, terms, strict=True)]
        if criterion == "buchholz_cut1" and (present := [term for term in counted if term is not None]):
            counted[counted.index(min(present))] = None
        return counted

    def _opposition(self, number: int) -> list[int]:
        return [self.points.get(r.opponent or 0, 0) if r.played else self.points[number] for r in self._records[number]]

    def value(self, criterion: Criterion, number: int, among: Collection[int] = ()) -> Value:
        terms = [term for term in self.terms(criterion, number, among) if term is not None]
        return tuple(reversed(terms)) if criterion == "latest_level" else sum(terms)
