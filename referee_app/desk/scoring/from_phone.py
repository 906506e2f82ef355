"""What a pair or a player may do to its own table's sheet from a phone."""

import dataclasses
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.desk.scoring.finals_from_phone import FinalsForm
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.names import place_names, side_names, side_places
from referee_app.event.results_in_words import awaited_signers, figures_text, outcome_text, signer_name
from referee_app.event.snapshot import Snapshot
from referee_app.games.game import Amendment
from referee_app.games.guide import Answers, Ask, Drafted
from referee_app.games.results import Outcome, Result
from referee_app.language.i18n import Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.play.meetings import ScoredMatch
from referee_app.play.phone_entries import PhoneEntries, Signer, digest
from referee_app.play.rounds import Match
from referee_app.play.where import Where

Act = Literal["deal", "take_back", "finals", "confirm", "withdraw", "dispute"]
_MOVED_ON = text("The sheet has changed meanwhile. Here it is as it now stands.")
_INCOMPLETE = text("That entry is not complete.")


class Sending(NamedTuple):
    """What a phone sends for one tap.

    `mark` is that of the sheet that the phone showed. The `ticket` is the same each time that the tap is sent again.
    In a league, the `round` says which of the entrant's matches it is for.
    """

    act: Act
    mark: str
    answers: dict[str, str]
    ticket: str = ""
    round: int | None = None

    @property
    def content(self) -> str:
        """A digest that is the same when two phones send the same thing."""
        return digest((self.act, self.mark, self.answers))


def seat_of(snapshot: Snapshot, entrant: int, round_number: int | None = None) -> "OwnSheet | None":
    """Return an entrant's sheet, or None if it has no table.

    In a league it has many, so `round_number` says which. Anywhere else it has only that of the latest round.
    """
    for played in snapshot.open_rounds:
        is_meant = snapshot.league is None or played.number == round_number
        if is_meant and entrant in played.table_of:
            return OwnSheet(AtTable(snapshot, played.number, played.table_of[entrant], entrant))
    return None


def sent_by(snapshot: Snapshot, entrant: int, sending: Sending) -> Change | None:
    """Return the change that an entrant asks for, or None if it only repeats what is already on the sheet."""
    sheet = seat_of(snapshot, entrant, sending.round)
    if sheet is None:
        raise Refusal(text("You have no match in this round."))
    if sheet.has(sending):
        return None
    return dataclasses.replace(sheet.take(sending), ticket=sending.ticket)


class OwnSheet:
    """A table's sheet, as one of its entrants sees it and may change it. Partners act as one, for their side."""

    def __init__(self, at: AtTable) -> None:
        assert at.by is not None
        self.at = at
        self.scored = at.scored
        self.guide = at.game.guide()
        self.entrant = at.by
        # The entrant's place round the table, and its side's among the figures. Both count from 0.
        self.seat = at.match.entrants.index(at.by)
        self.side = self.seat % at.game.sides
        self.signer = self.scored.signers[self.side]
        self.phones = at.match.phones or PhoneEntries()
        self.names: Sequence[Words] = side_names(at.then, at.match)

    @property
    def place(self) -> Words:
        """Where the entrant sits, in full: a pair at "North-South", a partner at "North", an individual at "Seat 3"."""
        if self.at.snapshot.event.is_club_night:
            return place_names(self.at.then, self.at.match)[self.seat]
        return side_places(self.at.then, self.at.match)[self.side]

    @property
    def where(self) -> Where:
        return self.at.round, self.at.table

    def name_of(self, signer: Signer) -> Words:
        return signer_name(self.at.then, self.scored, signer)

    @property
    def awaited(self) -> Words:
        """Those who have yet to confirm the sheet."""
        return awaited_signers(self.at.then, self.scored)

    @cached_property
    def shown(self) -> ScoredMatch:
        """The match as a phone shows it. A phone is shown round, so it gets none of the referee's reasons."""
        return self.scored.with_match(self.at.game.discipline.without_reasons(self.at.match))

    def entry_text(self, index: int) -> Words:
        if self.at.game.partnered:
            return self.at.entry_text(self.shown, index)
        # The window gives a long name's number in its place, which a player would take for that of a seat.
        return self.at.game.words.entry_text(self.shown.sheet, index, self.names)

    @property
    def is_open(self) -> bool:
        return not (self.at.match.result or self.scored.played_out)

    def why_not(self, act: Act) -> Words | None:
        """Return why the entrant cannot do that to the sheet as it stands, or None if it can."""
        match = self.at.match
        finals = self.phones.finals
        if not self.is_open and self.phones.settled:
            return text("The table has confirmed this match. Only the referee can change it now.")
        if not self.is_open:
            return text("The referee has settled this match, and only the referee can change it.")
        if act == "deal":
            if not self.guide or finals or self.scored.sheet.ended:
                return text("No further deal can be entered on this sheet.")
            return None
        if act == "finals":
            if match.entries or self.at.game.by_boards:
                return text("This sheet is kept deal by deal.")
            return None
        if not (match.entries or finals):
            return text("Nothing is on the sheet yet.")
        if act == "take_back" and match.entries and not self.phones.deals:
            return text("The referee has been at this sheet, so only the referee can take that back.")
        if act == "confirm" and self.scored.sent_level_finals:
            return text("The match has ended level. Call the referee to say who goes on.")
        if act == "dispute" and not self.scored.awaits_confirmation:
            return text("Nothing is waiting for you to confirm it.")
        return None

    def has_done(self, act: Act) -> bool:
        """Say whether the entrant already stands where that act would put it."""
        if act == "confirm":
            return self.signer in self.scored.confirmed
        if act == "withdraw":
            return self.is_open and self.signer not in self.scored.confirmed
        return act == "dispute" and self.scored.disputed_by == self.signer

    def has(self, sending: Sending) -> bool:
        """Say whether the sheet already shows what is being sent."""
        if sending.act == "confirm" and self.phones.settled:
            return self.phones.agreed == sending.mark and self.signer in self.phones.confirmed
        if sending.mark == self.scored.mark and self.has_done(sending.act):
            return True
        return sending.content in (self.phones.last, *self.phones.deals)

    def take(self, sending: Sending) -> Change:
        """Turn what the phone sent into a change, unless the sheet has moved on or does not allow it."""
        if self.is_open and sending.mark != self.scored.mark:
            raise Refusal(_MOVED_ON)
        why = self.why_not(sending.act)
        if why:
            raise Refusal(why)
        # A change cancels the confirmations, and ends a dispute.
        kept = PhoneEntries(
            self.phones.deals, self.phones.dealer, last=sending.content, objectors=self.phones.objectors
        )
        match sending.act:
            case "deal":
                return self._add_deal(kept, sending.answers)
            case "finals":
                return self._send_finals(kept, sending.answers)
            case "take_back":
                return self._take_back(kept)
            case "confirm":
                return self._confirm()
            case "withdraw":
                return self._withdraw()
            case "dispute":
                return self._dispute()

    def deal_step(self, answers: Answers) -> Ask | Drafted:
        """Return the next question about a deal, or the deal itself once the answers are complete."""
        assert self.guide is not None
        return self.guide.step(self.at.match, self.names, answers)

    def with_deal(self, deal: Drafted) -> ScoredMatch:
        return self.at.with_entry(deal.entry, len(self.at.match.entries), first_dealer=deal.first_dealer)

    @cached_property
    def finals_form(self) -> FinalsForm:
        return FinalsForm(self.at)

    def outcome_text(self) -> Words:
        """Describe the result that stands."""
        return figures_text(self.at.then, self.at.match, self.scored.outcome)

    def result_text(self, finals: Result | None = None) -> Words:
        """Describe the result that those final figures give, or else the sheet if it ended here."""
        return self._described(finals, figures_text)

    def headline(self, finals: Result | None = None) -> Words:
        """Describe it briefly, for a page that lists the figures below. Among individuals, that is just who leads."""
        return self._described(finals, outcome_text)

    def _described(self, finals: Result | None, describe: Callable[[Snapshot, Match, Outcome | None], Words]) -> Words:
        if finals:
            match = replace(self.at.match, result=finals)
        else:
            match = self.at.as_result()
        scored = self.scored.with_match(replace(match, phones=None))
        outcome = scored.outcome
        if scored.decisive and outcome is None:
            return self._level_text(scored.sheet.figures)
        if scored.decisive and outcome and outcome.figures and outcome.winner is None:
            return self._level_text(outcome.figures)
        return describe(self.at.then, scored.match, outcome)

    def _level_text(self, figures: Sequence[int]) -> Words:
        return joined([self.at.game.words.score_line(figures), text("level: the referee decides")])

    def _amend(self, match: Match, phones: PhoneEntries, what: Words, was: Words | None = None) -> Change:
        return self.at.amend(Amendment(replace(match, phones=phones), what, was))

    def _add_deal(self, kept: PhoneEntries, answers: Answers) -> Change:
        deal = self.deal_step(answers)
        if isinstance(deal, Ask):
            raise Refusal(_INCOMPLETE)
        new = self.with_deal(deal)
        index = len(self.at.match.entries)
        what = text("entry {number}, {facts}", number=index + 1, facts=self.at.entry_text(new, index))
        dealer = kept.dealer or deal.first_dealer is not None
        return self._amend(new.match, replace(kept, deals=(*kept.deals, kept.last), dealer=dealer), what)

    def _take_back(self, kept: PhoneEntries) -> Change:
        match = self.at.match
        if self.phones.finals:
            return self._amend(match, kept, text("final figures taken back"), self.result_text())
        index = len(match.entries) - 1
        match = self.at.game.without_entry(match, index)
        kept = replace(kept, deals=kept.deals[:-1])
        if kept.dealer and not kept.deals:
            # The first dealer came with the first deal, and goes with it.
            match = replace(match, first_dealer=None)
            kept = replace(kept, dealer=False)
        what = text("entry {number} removed", number=index + 1)
        return self._amend(match, kept, what, self.at.entry_text(self.scored, index))

    def _send_finals(self, kept: PhoneEntries, answers: Answers) -> Change:
        """Put final figures on the sheet, in place of any others. Whoever sends them has confirmed them."""
        finals = self.finals_form.step(answers)
        if isinstance(finals, Ask):
            raise Refusal(_INCOMPLETE)
        if finals == self.phones.finals and self.scored.confirmed and self.signer not in self.scored.confirmed:
            # Sending the very figures that another side sent is agreeing with them.
            return self._confirm()
        phones = replace(kept, finals=finals)
        sent = self.scored.with_match(replace(self.at.match, phones=phones))
        if not sent.sent_level_finals:
            phones = self._signed(phones, (self.signer,))
        what = text("sent for confirmation, {result}", result=self.result_text(finals))
        was = None
        if self.phones.finals:
            was = self.result_text()
        return self._amend(self.at.match, phones, what, was)

    def with_own_confirmation(self) -> PhoneEntries:
        return self._signed(self.phones, (*self.scored.confirmed, self.signer))

    def _signed(self, phones: PhoneEntries, signers: tuple[Signer, ...]) -> PhoneEntries:
        """Return these entries as confirmed by those signers and by no others."""
        agreed = ""
        if signers:
            agreed = self.scored.with_match(replace(self.at.match, phones=phones)).mark
        return replace(phones, confirmed=signers, agreed=agreed, disputed_by=None, quorum=self.scored.quorum)

    def _confirm(self) -> Change:
        phones = self.with_own_confirmation()
        if not phones.settled:
            return self._amend(self.at.match, phones, text("confirmed, {result}", result=self.result_text()))
        what = text("confirmed by the table, {result}", result=self.result_text())
        return self._amend(self.at.as_result(), replace(phones, deals=(), dealer=False, finals=None), what)

    def _withdraw(self) -> Change:
        others = tuple(signer for signer in self.scored.confirmed if signer != self.signer)
        return self._amend(self.at.match, self._signed(self.phones, others), text("confirmation withdrawn"))

    def _dispute(self) -> Change:
        """Object to the figures. They stay on the sheet, to be mended."""
        objectors = tuple(dict.fromkeys((*self.phones.objectors, self.signer)))
        phones = replace(self._signed(self.phones, ()), disputed_by=self.signer, objectors=objectors)
        return self._amend(self.at.match, phones, text("disputed, {result}", result=self.result_text()))
