"""Entering and mending what happened at one table, in any game."""

import dataclasses
from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.event.checks.matches import check_entry, check_match
from referee_app.event.differences import Placed, with_matches
from referee_app.event.names import seat_names, versus
from referee_app.event.results_in_words import figures_text, outcome_text
from referee_app.event.scores_in_words import games_text
from referee_app.event.snapshot import Snapshot
from referee_app.games.game import Amendment, Entry, Game
from referee_app.games.results import Decider, Result
from referee_app.games.seats import Seat, Side
from referee_app.language.i18n import Words, joined, listed, text
from referee_app.language.refusal import Refusal
from referee_app.play.boards import boards_played
from referee_app.play.entrants import SEATED
from referee_app.play.meetings import ScoredMatch
from referee_app.play.phone_entries import PhoneEntries
from referee_app.play.rounds import Match
from referee_app.play.where import game_place, round_name, table_place

_DECIDERS: dict[Decider, Words] = {
    "holder": text("Holding the deal"),
    "extra_deal": text("An extra deal"),
    "lot": text("Drawing lots"),
}


@dataclasses.dataclass(frozen=True)
class AtTable:
    """The actions at one table of one round. They are the referee's, unless they are `by` a pair's phone.

    Where the table plays a best of three at one sitting, they are about one game: by default the one in play.
    """

    snapshot: Snapshot
    round: int
    table: int
    by: int | None = None
    game_number: int | None = None

    @property
    def whole(self) -> ScoredMatch:
        """The table with all its games."""
        return self.snapshot.match(self.round, self.table)

    @property
    def scored(self) -> ScoredMatch:
        whole = self.whole
        if self.game_number is None or not 1 <= self.game_number <= whole.best_of:
            return whole.game_in_play
        return whole.games[self.game_number - 1]

    @property
    def game_name(self) -> Words:
        """Which game of a best of three this is. A table that plays only one has no such words."""
        if self.whole.best_of == 1:
            return ""
        return game_place(self.scored.game_number)

    @property
    def match(self) -> Match:
        return self.scored.match

    @property
    def game(self) -> Game:
        return self.scored.game

    @cached_property
    def then(self) -> Snapshot:
        """The event with the names of those who played in this round."""
        return self.snapshot.as_in(self.round)

    def outcome_text(self, match: Match | None = None) -> Words:
        """Describe how this table ended, or how it would end as `match`."""
        scored = self.scored
        if match:
            scored = scored.with_match(match)
        return outcome_text(self.then, scored.match, scored.outcome)

    def result_for_the_record(self, match: Match) -> Words:
        """Describe how the table ends as `match`. Among individuals, the record keeps everybody's figure."""
        return figures_text(self.then, match, self.scored.with_match(match).outcome)

    def read_result(self, typed: Sequence[str], winner: Side | None = None, how: Decider | None = None) -> Result:
        return self.game.finals.read_result(typed, self.scored.decisive, winner, how)

    def needs_winner(self, typed: Sequence[str]) -> bool:
        """Say whether these figures, as far as they are typed, leave the referee to say who won."""
        try:
            return self.game.finals.needs_winner(self.game.finals.read_figures(typed), self.scored.decisive)
        except Refusal:
            return False

    @property
    def who_wins(self) -> Words:
        """The question to ask of equal figures."""
        figures = self.game.measures.figures
        if self.scored.decisive:
            return text("Equal {figures}. Who wins?", figures=figures)
        return text("Equal {figures}. Who deals next, and so wins?", figures=figures)

    @property
    def deciders(self) -> dict[Decider, Words]:
        """The ways in which a match that needs a winner can be decided."""
        return {way: title for way, title in _DECIDERS.items() if way != "holder" or self.game.HAS_HOLDER}

    @property
    def takes_winner_alone(self) -> bool:
        """Whether a result may name its winner and have no figures."""
        try:
            self.game.finals.check_result(Result(winner="ns"), self.scored.decisive)
        except Refusal:
            return False
        return True

    def replaces(self, result: Result) -> bool:
        """Say whether the match already has an outcome, and a different one."""
        return self.scored.outcome not in (None, self.game.finals.signed(result))

    def enter_result(self, result: Result, *, shown: bool = True) -> Change:
        """Enter a signed result.

        Replacing another needs a reason, unless the referee was `shown` it first, as the window does before Enter.
        """
        self.game.finals.check_result(result, self.scored.decisive)
        match = replace(self.match, result=result)
        now = self.result_for_the_record(match)
        was = None
        if self.scored.outcome:
            was = self.result_for_the_record(self.match)
        return self.amend(Amendment(match, now, was, now), corrects=not shown and self.replaces(result))

    def clear_result(self) -> Change:
        match = replace(self.match, result=None)
        return self.amend(Amendment(match, text("result cleared"), self.result_for_the_record(self.match), alters=True))

    def with_entry(
        self, entry: Entry, index: int, *, mend: bool = False, first_dealer: Seat | None = None
    ) -> ScoredMatch:
        """Return the match as it would be with the entry put in at `index`. With `mend`, it replaces that one."""
        check_entry(self.game, entry)
        match = replace(self.match, first_dealer=self.match.first_dealer or first_dealer)
        match = self.game.with_entry(match, index, entry, mend=mend)
        check_match(self.scored.terms, match)
        return self.scored.with_match(match)

    def add_entry(self, entry: Entry, before: int | None = None, first_dealer: Seat | None = None) -> Change:
        """Add an entry at the end, or `before` the one at that index. A first entry may bring the first dealer."""
        inserts = before is not None
        index = len(self.match.entries)
        if before is not None:
            index = before
        new = self.with_entry(entry, index, first_dealer=first_dealer)
        if not inserts and not new.sheet.rows[-1].counts:
            raise Refusal(text("The match is over, so this would not count. Mend an earlier entry instead."))
        was = None
        now = self.entry_text(new, index)
        summary = text("entry {number}, {facts}", number=index + 1, facts=now)
        if new.match.result != self.match.result:
            was = self.outcome_text()
            now = joined([now, self.outcome_text(new.match)])
        change = self.amend(Amendment(new.match, summary, was, now, alters=inserts))
        return self._with_takeovers_shifted(change, index, by=1)

    def replace_entry(self, index: int, entry: Entry) -> Change:
        new = self.with_entry(entry, index, mend=True)
        summary = text("entry {number} mended", number=index + 1)
        was = self.entry_text(self.scored, index)
        now = self.entry_text(new, index)
        return self.amend(Amendment(new.match, summary, was, now, alters=True))

    def remove_entry(self, index: int) -> Change:
        match = self.game.without_entry(self.match, index)
        match = replace(match, closed=match.closed and bool(match.entries))
        summary = text("entry {number} removed", number=index + 1)
        change = self.amend(Amendment(match, summary, self.entry_text(self.scored, index), alters=True))
        return self._with_takeovers_shifted(change, index, by=-1)

    def _with_takeovers_shifted(self, change: Change, index: int, *, by: int) -> Change:
        """At a lone table of individuals, keep each takeover with its deal when an earlier entry comes or goes."""
        if self.snapshot.event.is_tournament or not self.snapshot.individual:
            return change
        entrants = tuple(player.with_entries_shifted(index, by) for player in change.event.entrants)
        return dataclasses.replace(change, event=replace(change.event, entrants=entrants))

    def entry_text(self, scored: ScoredMatch, index: int) -> Words:
        names = seat_names(self.snapshot.as_in(self.round, index), scored.match)
        return self.game.words.entry_text(scored.sheet, index, names)

    def why_not_close(self) -> Words | None:
        if not self.match.entries:
            return text("Nothing is on the sheet yet.")
        return None

    def warning_before_closing(self) -> Words | None:
        """In duplicate, say what it costs to end this table short of the boards that the other table plays."""
        if not self.game.duplicate:
            return None
        meeting = self.snapshot.round(self.round).meeting_at(self.table)
        others = [other for other in meeting.tables if other is not self.scored and not other.match.result]
        played = boards_played(self.scored)
        boards = max(map(self._boards_in_the_end, others), default=0)
        if played >= boards:
            return None
        return text(
            "This table has played {played} of {boards} boards. Only boards that both tables have played are compared.",
            played=played,
            boards=boards,
        )

    def _boards_in_the_end(self, other: ScoredMatch) -> int:
        if other.ended:
            return boards_played(other)
        return self.game.board_count

    def close(self) -> Change:
        why = self.why_not_close()
        if why:
            raise Refusal(why)
        match = replace(self.match, closed=True)
        return self.amend(Amendment(match, joined([text("match closed"), self.outcome_text(match)])))

    def reopen(self) -> Change:
        return self.amend(Amendment(replace(self.match, closed=False), text("match reopened")))

    def as_result(self) -> Match:
        """Return the match with what the table's phones have sent made its result."""
        match = self.match
        if match.phones and match.phones.finals:
            return replace(match, result=match.phones.finals)
        return replace(match, closed=not self.scored.sheet.ended)

    def accept(self) -> Change:
        """Accept what the phones have sent, without waiting for both pairs to confirm."""
        if self.scored.unconfirmed_outcome is None:
            raise Refusal(text("This table has sent nothing that waits to be accepted."))
        match = replace(self.as_result(), phones=None)
        return self.amend(Amendment(match, joined([text("the table's sheet accepted"), self.outcome_text(match)])))

    def _overruling(self, match: Match) -> Match:
        """Phones take back nothing that the referee has touched, and need not confirm what the referee has ended."""
        phones = match.phones
        if phones is None or not (match.unconfirmed and self.match.unconfirmed):
            return replace(match, phones=None)
        if match.entries == self.match.entries:
            return replace(
                match, phones=PhoneEntries(finals=phones.finals, last=phones.last, objectors=phones.objectors)
            )
        if self.scored.with_match(match).sheet.ended:
            return replace(match, phones=None)
        return replace(match, phones=PhoneEntries(last=phones.last, objectors=phones.objectors))

    def set_sat(self, side: Side, ids: Sequence[int]) -> Change:
        """Record which two of a larger pair's members sit in this match."""
        pair = self.snapshot.entrant(self.match.pair(side)).as_in(self.round)
        chosen = [player for player in pair.players if player.id in ids]
        if len(chosen) != SEATED:
            raise Refusal(text("Choose two players."))
        was = listed(self.then.entrant(pair.number).names)
        now = listed(player.name for player in chosen)
        return self.amend(Amendment(self.match.with_sat(pair.number, chosen), text("{names} sit", names=now), was, now))

    def _games_after(self, whole: Match) -> Words:
        """Return the score in games that a change leads to, if it changes that."""
        score = self.whole.with_match(whole).score_in_games
        if score == self.whole.score_in_games:
            return ""
        return games_text(score)

    @property
    def _place(self) -> Words:
        """Where the record puts a change. A league's tables stand in no hall, so its matches go by who plays."""
        stage = self.snapshot.event.stages[self.snapshot.round(self.round).stage]
        if stage.is_league:
            return joined([round_name(self.round), versus(self.then, self.match)])
        return table_place(self.round, self.table)

    def amend(self, amendment: Amendment, *, corrects: bool = False) -> Change:
        """Turn an amendment to this match into a change of the event. Every action at a table ends here."""
        snapshot = self.snapshot
        match, what, was, now, alters = amendment
        played = snapshot.round(self.round)
        if played.stored.draft:
            raise Refusal(text("Round {round} is still a draft. Publish it first.", round=self.round))
        game_number = self.scored.game_number if self.game_number is None else self.game_number
        why = self.whole.why_not_play(game_number)
        if why:
            raise Refusal(why)
        if self.by is None and match.phones and match != self.match:
            match = self._overruling(match)
        check_match(self.scored.terms, match)
        whole = self.whole.match.with_game(game_number, match)
        event = with_matches(snapshot.event, [Placed(played.stage, played.index, whole)])
        if self.whole.best_of > 1:
            what = joined([self.game_name, what, self._games_after(whole)])
        if self.by:
            what = joined([what, text("from {name}'s phone", name=self.then.name(self.by))])
        if snapshot.event.is_tournament:
            what = text("{place}: {why}", place=self._place, why=what)
        alters = alters or self.scored.outcome != self.scored.with_match(match).outcome
        corrects = corrects or (alters and snapshot.is_settled(self.round, self.table))
        return Change(snapshot, event, what, self.round, self.table, was, now, corrects, by=self.by)
