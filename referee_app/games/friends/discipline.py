"""The penalties of finding friends. A fine or an awarded deal falls on everybody who had that role in its deal."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from referee_app.games.discipline import Charge, Discipline
from referee_app.games.friends.entries import FriendsAward, FriendsDeal, FriendsEntry, PlayerAdjustment
from referee_app.games.friends.sheet import FriendsSheet, ScoredEntry
from referee_app.games.friends.words import FriendsWords
from referee_app.games.game import Facts
from referee_app.games.seats import OTHER_ROLE, Role
from referee_app.games.tractor.entries import without_reason
from referee_app.games.tractor.explain import offence
from referee_app.games.tractor.sheet import penalty_points
from referee_app.language.i18n import Words, joined, text


class FriendsDiscipline(Discipline):
    def __init__(self, words: FriendsWords) -> None:
        self._words = words
        self._names = [text("Seat {n}", n=seat) for seat in range(1, words.rules.players + 1)]

    def without_reasons(self, facts: Any) -> Any:
        entries = tuple(map(_without_reason, facts.entries))
        if entries == facts.entries:
            return facts
        return replace(facts, entries=entries)

    def charges(self, facts: Facts, sheet: FriendsSheet) -> Iterator[Charge]:
        for index, row in enumerate(sheet.rows):
            entry = row.entry
            if isinstance(entry, PlayerAdjustment):
                yield self._ruling(index, row, (entry.adjust - 1,))
                continue
            for penalty in entry.penalties:
                points = None
                note: Words = joined([penalty.note, text("on record only: changed no score")])
                if row.counts and isinstance(entry, FriendsDeal):
                    points = penalty_points(self._words.rules, penalty)
                    note = penalty.note
                sides = _sides_in(row, penalty.side)
                yield Charge(index, sides, offence(penalty), points, note, conduct=penalty.kind == "conduct")
            if isinstance(entry, FriendsAward):
                yield self._ruling(index, row, _sides_in(row, OTHER_ROLE[entry.award]))

    def _ruling(self, index: int, row: ScoredEntry, sides: tuple[int, ...]) -> Charge:
        what = self._words.what_happened(row.entry, self._names)
        return Charge(index, sides, what, note=self._words.effect(row, self._names))


def _sides_in(row: ScoredEntry, role: Role) -> tuple[int, ...]:
    return tuple(player - 1 for player in row.players_in(role))


def _without_reason(entry: FriendsEntry) -> object:
    if isinstance(entry, PlayerAdjustment):
        return replace(entry, reason="")
    return without_reason(entry)
