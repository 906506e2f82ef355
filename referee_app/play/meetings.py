"""A meeting of competitors, and its plainest kind: one match. Arithmetic is worked out on first use and kept."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from referee_app.games.game import Game, Sheet
from referee_app.games.results import Outcome, games_won, leader
from referee_app.games.seats import INDEX, SIDES
from referee_app.language.i18n import Words, text
from referee_app.play.absence import Absence
from referee_app.play.competing import Competing
from referee_app.play.phone_entries import PhoneEntries, Signer, digest
from referee_app.play.rounds import Match
from referee_app.play.table_records import individual_record, table_record
from referee_app.tournament.records import Record

ONE_GAME = text("This table plays only one game in this round.")


class Terms(NamedTuple):
    """What a stage's rounds are played under. A `decisive` match has no result until it has a winner.

    `sittings` has, for each tree round of a knock-out, how many games a table plays at one sitting: first a table
    from which the knock-out can still be won, and then one that plays for a lower place.
    """

    game: Game
    decisive: bool
    bye: Record
    absence: Absence
    competing: Competing
    sittings: tuple[tuple[int, int], ...] = ()

    def best_of(self, tree_round: int | None, place: int) -> int:
        """Return what a table is the best of within one round, if it plays for that place."""
        if tree_round is None or not 1 <= tree_round <= len(self.sittings):
            return 1
        leading, placing = self.sittings[tree_round - 1]
        if place == 1:
            return leading
        return placing

    @property
    def looks_back(self) -> bool:
        """Whether what staying away costs in a round depends on the results of the rounds before it."""
        return self.absence.is_heaviest_defeat and self.game.heaviest_defeat is None

    def game_at(self, match: Match) -> Game:
        """Return the game as one table plays it. A table of individuals may be larger or smaller than the usual one."""
        if self.game.partnered or len(match.entrants) == self.game.seats:
            return self.game
        return self.game.with_seats(len(match.entrants))


class Meeting:
    """Competitors who meet in one round: two pairs or some players at a table, or two teams at several."""

    round: int
    sides: tuple[int, ...]

    @property
    def tables(self) -> tuple["ScoredMatch", ...]:
        raise NotImplementedError

    @cached_property
    def outcome(self) -> Outcome | None:
        raise NotImplementedError

    @cached_property
    def records(self) -> dict[int, Record]:
        raise NotImplementedError

    @property
    def needs_winner(self) -> bool:
        """Whether play has ended level, and the referee has yet to say who goes on."""
        raise NotImplementedError

    @property
    def joint_flags(self) -> dict[str, Words]:
        """The things that a referee should look at and no one table shows, by code."""
        return {}

    def figure_text(self, figure: int) -> Words:
        """Return the words for one of its outcome's figures."""
        return str(figure)

    @property
    def table(self) -> int:
        """The number of the meeting's first table."""
        return self.tables[0].match.table

    @property
    def place(self) -> int:
        return self.tables[0].match.place

    @property
    def started(self) -> bool:
        return any(scored.match.started for scored in self.tables)

    @property
    def winner(self) -> int | None:
        outcome = self.outcome
        if outcome is None or outcome.winner is None:
            return None
        return self.sides[INDEX[outcome.winner]]


class ScoredMatch(Meeting):
    """A stored match with what follows from it: its sheet, its outcome and what that gives each side.

    It is one game. A table that plays several in one round is a `Sitting`, which tells them apart by `game_number`.
    """

    best_of = 1
    games_to_win = 1

    def __init__(self, terms: Terms, round_number: int, match: Match, game_number: int = 1) -> None:
        self.game_number = game_number
        self.terms = terms
        self.round = round_number
        self.match = match
        self.game = terms.game_at(match)
        self.decisive = terms.decisive
        self.sides = match.entrants

    @property
    def tables(self) -> tuple["ScoredMatch", ...]:
        return (self,)

    def figure_text(self, figure: int) -> Words:
        return self.game.words.figure_text(figure)

    def with_match(self, match: Match) -> "ScoredMatch":
        return ScoredMatch(self.terms, self.round, match, self.game_number)

    @property
    def games(self) -> tuple["ScoredMatch", ...]:
        """The games that the table may play in this round, each with its own sheet."""
        return (self,)

    @property
    def game_in_play(self) -> "ScoredMatch":
        """The first of its games that has no result, or else the one that ended it."""
        return self

    @property
    def score_in_games(self) -> tuple[int, int]:
        """How many games North-South have won so far, and how many East-West."""
        if self.outcome is None:
            return 0, 0
        return games_won([self.outcome])

    def why_not_play(self, game_number: int) -> Words | None:
        """Return why nothing can be entered for that game, or None if something can."""
        if game_number == 1:
            return None
        return ONE_GAME

    @cached_property
    def sheet(self) -> Sheet:
        return self.game.fold(self.match)

    @property
    def dealt_score(self) -> Words:
        """The score as far as the deals have got."""
        return self.game.words.score_line(self.sheet.figures)

    @property
    def ended(self) -> bool:
        """Whether it has a result. The first two cases spare the arithmetic."""
        if self.match.result:
            return True
        if self.match.closed and not self.decisive:
            return True
        return self.outcome is not None

    @property
    def needs_winner(self) -> bool:
        return self.outcome is None and (self.played_out or self.sent_level_finals)

    @property
    def sent_level_finals(self) -> bool:
        """Whether its phones have sent equal final figures, in a match whose winner only the referee may name."""
        if not (self.decisive and self.match.phones and self.match.phones.finals):
            return False
        sent = self.unconfirmed_outcome
        return sent is not None and sent.winner is None

    @property
    def figures_so_far(self) -> tuple[int, ...]:
        """The figures that its phones have sent as final, or else those of its deals."""
        sent = self.unconfirmed_outcome
        if sent and sent.figures:
            return sent.figures
        return self.sheet.figures

    @property
    def figures(self) -> tuple[int, ...]:
        """The figures that count now: those of its result, or else those of its deals so far."""
        if self.outcome and self.outcome.figures:
            return self.outcome.figures
        return self.sheet.figures

    @property
    def disputed_by(self) -> Signer | None:
        if self.match.phones and self.match.unconfirmed:
            return self.match.phones.disputed_by
        return None

    @property
    def played_out(self) -> bool:
        """Whether the referee has closed it, or its deals have ended it and need no more confirming."""
        return self.match.closed or (self.sheet.ended and not self.match.unconfirmed)

    @cached_property
    def mark(self) -> str:
        """A digest that differs for every other sheet, round or rules. A confirmation leaves it as it is."""
        phones = (self.match.phones or PhoneEntries()).unsigned
        parts = [self.round, self.game.for_a_mark, self.decisive, replace(self.match, phones=phones)]
        if self.game_number > 1:
            # A page that shows one game's empty sheet must not pass for the next game's.
            parts.append(self.game_number)
        return digest(*parts)

    @property
    def signers(self) -> Sequence[Signer]:
        """Those who may confirm the sheet, in the order of the sides' figures."""
        if self.game.partnered:
            return SIDES
        return range(1, self.game.seats + 1)

    @property
    def quorum(self) -> int:
        """How many of the signers must confirm. It is more than half, which of two sides means both."""
        return len(self.signers) // 2 + 1

    @property
    def confirmed(self) -> tuple[Signer, ...]:
        """The signers that have confirmed the sheet as it now is."""
        phones = self.match.phones
        if phones and phones.confirmed and phones.agreed == self.mark:
            return phones.confirmed
        return ()

    @property
    def unconfirmed_outcome(self) -> Outcome | None:
        """What the table's sheet would come to, if it ended here."""
        phones = self.match.phones
        if phones is None or not self.match.unconfirmed:
            return None
        if phones.finals:
            return self.game.finals.signed(phones.finals)
        if self.match.entries:
            return self.game.outcome_at(self.sheet)
        return None

    @property
    def awaits_confirmation(self) -> bool:
        """Whether the table or its deals have said that it is over, and a side has yet to confirm that."""
        phones = self.match.phones
        if not (phones and self.unconfirmed_outcome) or self.sent_level_finals:
            return False
        return bool(phones.finals or self.sheet.ended or self.confirmed)

    @cached_property
    def outcome(self) -> Outcome | None:
        """The result that counts: the signed one if there is one, else the deals' once the match has ended."""
        if self.match.result:
            return self.game.finals.signed(self.match.result)
        if not self.played_out:
            return None
        outcome = self.game.outcome_at(self.sheet)
        if self.decisive and outcome.winner is None:
            return None
        return outcome

    @cached_property
    def flags(self) -> dict[str, Words]:
        """The things that a referee should look at, by code."""
        flags = self.game.discipline.flags(self.match, self.sheet, self.outcome)
        disagreement = self._disagreement()
        if disagreement:
            flags["deals_disagree"] = disagreement
        for number, row in enumerate(self.sheet.rows, 1):
            if not row.counts:
                flags["after_the_end"] = text("Entry {number} comes after the end of the match.", number=number)
                break
        return flags

    def _disagreement(self) -> Words | None:
        """Say how the signed result differs from what the deals give, if the match has both and they differ."""
        if not (self.match.entries and self.match.result):
            return None
        signed = self.game.finals.signed(self.match.result)
        dealt = self.game.outcome_at(self.sheet)
        if signed == dealt:
            return None
        # After level deals, whoever the referee named goes on.
        if self.decisive and signed.figures == dealt.figures and leader(self.sheet.figures) is None:
            return None
        # A disqualification alone says who won, but not by how much.
        if (
            len(self.match.entries) == 1
            and self.game.discipline.disqualified(self.sheet)
            and signed.winner == dealt.winner
        ):
            return None
        if signed.forfeit:
            return text("A forfeit is entered, but so are deals. The forfeit counts.")
        if signed.figures is None:
            # Level deals do not speak against a winner where the referee has to name one.
            is_left_to_referee = self.decisive and leader(self.sheet.figures) is None
            if signed.winner == dealt.winner or is_left_to_referee:
                return None
        if signed.figures is None or signed.figures == dealt.figures:
            return text("The deals give another winner than the entered result, which counts.")
        return text(
            "The deals give {levels}; the entered result, {signed}, counts.",
            levels=self.dealt_score,
            signed=self.game.words.score_line(signed.figures),
        )

    @cached_property
    def records(self) -> dict[int, Record]:
        """What the table gave each entrant. Partners each take what it gave their side."""
        entrants = self.match.entrants
        if not self.game.partnered:
            return {number: individual_record(self.outcome, seat) for seat, number in enumerate(entrants)}
        records: dict[int, Record] = {}
        for side, partners in enumerate(self.match.sides_in(self.game)):
            record = table_record(self.outcome, entrants, side)
            if len(partners) > 1:
                record = replace(record, opponent=None)
            records |= dict.fromkeys(partners, record)
        return records

    @cached_property
    def expelled(self) -> list[int]:
        """The entrants that a disqualification at this table puts out of the event."""
        seats = self.game.discipline.expelled(self.match)
        return list(dict.fromkeys(map(self.match.entrant_at, seats)))
