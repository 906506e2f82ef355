"""Entering and mending what happened at one table, in another game than Tractor."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.desk.scores import AtTable
from referee_app.event.describe import seat_names
from referee_app.event.scored import ScoredGameMatch
from referee_app.games.game import Tally, tally
from referee_app.games.known import AnyDeal, check_game_deal, check_scores
from referee_app.i18n import Words, text
from referee_app.refusal import Refusal, quoted
from referee_app.scoring.entries import Decider, Result
from referee_app.scoring.levels import plain
from referee_app.scoring.outcome import leader
from referee_app.scoring.seats import SIDE_NAMES, Side


def _score(typed: str, side: Side) -> int:
    spelt = plain(typed).replace("−", "-")
    if not spelt:
        raise Refusal(text("Type {side}'s final score.", side=SIDE_NAMES[side]), side)
    if not re.fullmatch(r"[+-]?[0-9]{1,18}", spelt):
        raise Refusal(text("“{typed}” is not a whole number.", typed=quoted(typed)), side)
    return int(spelt)


@dataclass(frozen=True)
class AtGameTable(AtTable):
    @property
    def scored(self) -> ScoredGameMatch:
        scored = self.snapshot.match(self.round, self.table)
        assert isinstance(scored, ScoredGameMatch)
        return scored

    def scores_result(self, ns: str, ew: str, winner: Side | None = None, how: Decider | None = None) -> Result:
        """From two scores as typed."""
        scores = _score(ns, "ns"), _score(ew, "ew")
        check_scores(self.scored.game, Result(scores=scores, winner=winner), self.scored.decisive)
        return Result(scores=scores) if leader(scores) or not winner else Result(None, winner, None, how, scores)

    def tally_with(self, deal: AnyDeal, index: int) -> Tally:
        """Up to and with this deal, if it were at that index."""
        check_game_deal(self.scored.game, deal)
        return tally(self.scored.game, (*self.match.game_deals[:index], deal))

    def put_deal(self, deal: AnyDeal, index: int | None = None, *, mend: bool = False) -> Change:
        """At the end; or before the deal at `index`; or, to mend that one, in its place."""
        deals = self._as_played(self.match.game_deals)
        at = len(deals) if index is None else index
        row = self.tally_with(deal, at).rows[-1]
        if index is None and not row.counts:
            raise Refusal(text("The match is over, so this would not count. Mend an earlier entry instead."))
        match = replace(self.match, game_deals=self._as_played((*deals[:at], deal, *deals[at + mend :])))
        now = self.scored.game.arithmetic(row.deal, seat_names(self.snapshot))
        if mend:
            return self._change(
                match, text("entry {number} mended", number=at + 1), self._deal_text(at), now, alters=True
            )
        return self._change(
            match, text("entry {number}, {facts}", number=at + 1, facts=now), now=now, alters=index is not None
        )

    def remove_deal(self, index: int) -> Change:
        deals = self._as_played(self.match.game_deals)
        rest = self._as_played((*deals[:index], *deals[index + 1 :]))
        match = replace(self.match, game_deals=rest, closed=self.match.closed and bool(rest))
        return self._change(
            match, text("entry {number} removed", number=index + 1), self._deal_text(index), alters=True
        )

    def _as_played(self, deals: Sequence[AnyDeal]) -> tuple[AnyDeal, ...]:
        """With what follows from each deal written into the next, so that any of them can become the first."""
        return tuple(accumulate(deals, self.scored.game.after))

    def _deal_text(self, index: int) -> Words:
        return self.scored.game.arithmetic(self.scored.tally.rows[index].deal, seat_names(self.snapshot))
