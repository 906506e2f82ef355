"""What has happened to a pair's match, in sentences: who did what, and what that cancelled.

It is worked out by comparing the match before and after, so an undo is told like any other change.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee_app.desk.scoring.from_phone import PairsSheet
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.describe import entrant_name
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, counted, listed, sentences, text, text_in
from referee_app.phones.codes import has_cards
from referee_app.phones.seating import company_sentence, table_and_place
from referee_app.play.meetings import ScoredMatch
from referee_app.play.scored import ScoredRound

_MOST_NOTES = 3
_YOU = text_in("who acted", "You")
_THE_REFEREE = text_in("who acted", "The referee")


class Note(NamedTuple):
    """A `routine` note is of no more interest once something else has happened.

    `deals_gained` is how many deals the sheet gained, and is below zero where one was taken back.
    """

    words: Words
    routine: bool = False
    deals_gained: int = 0


class News:
    """Holds, for each pair, what has happened since it last acted itself. A new round begins with no news."""

    def __init__(self) -> None:
        self._notes: dict[int, list[Note]] = {}

    def of(self, pair: int) -> list[Note]:
        return self._notes.get(pair, [])

    def ends_with_a_deal(self, pair: int) -> bool:
        """Say whether the last thing that happened at the pair's table is that a deal was entered."""
        notes = self.of(pair)
        return bool(notes) and notes[-1].deals_gained > 0

    def _add(self, pair: int, note: Note, by: int | None) -> None:
        if by == pair:
            # A pair that acts has read all that came before.
            self._notes[pair] = [note._replace(routine=True)]
            return
        kept = [earlier for earlier in self.of(pair) if not earlier.routine]
        follows_a_taking_back = bool(kept) and kept[-1].deals_gained < 0
        if follows_a_taking_back and note.deals_gained > 0:
            # Whoever reads that a deal was taken back must also read what took its place.
            note = note._replace(routine=False)
        kept.append(note)
        self._notes[pair] = kept[-_MOST_NOTES:]

    def follow(self, before: Snapshot, after: Snapshot, by: int | None) -> None:
        """Note what differs between two states. `by` is the pair that has just acted, if one has."""
        if len(after.published) != len(before.published):
            self._notes = {}
        if before.current and len(after.published) < len(before.published):
            note = Note(text("The referee took back the pairings of round {round}.", round=before.current.number))
            self._notes = {pair: [note] for pair in before.current.attending}
        if not has_cards(after):
            return
        for was, now in zip(before.published, after.published, strict=False):
            if was is not now:
                self._follow_round(before, after, was, now, by)

    def _follow_round(
        self, before: Snapshot, after: Snapshot, was: ScoredRound, now: ScoredRound, by: int | None
    ) -> None:
        if now is after.current and _seats_in(was) != _seats_in(now):
            self._follow_seating(after, was, now)
        for table, scored in now.tables.items():
            old = was.tables.get(table)
            if old is scored:
                continue
            acting = _if_at_the_table(by, scored)
            if old is None or old.sides != scored.sides:
                continue
            for pair in scored.sides:
                old_sheet = PairsSheet(AtTable(before, now.number, table, pair))
                new_sheet = PairsSheet(AtTable(after, now.number, table, pair))
                note = _note(old_sheet, new_sheet, _who(after, pair, acting))
                if note:
                    self._add(pair, note, acting)

    def _follow_seating(self, snapshot: Snapshot, was: ScoredRound, now: ScoredRound) -> None:
        """Tell everybody who has moved, or has other company, how they now sit."""
        for pair in was.attending | now.attending:
            whereabouts = _whereabouts(snapshot, now, pair)
            if whereabouts != _whereabouts(snapshot, was, pair):
                self._add(pair, Note(sentences([text("The referee changed the seating."), whereabouts])), by=None)

    def follow_calls(self, snapshot: Snapshot, before: list[int], after: list[int], by: int | None) -> None:
        """Note the calls for the referee that have been made or ended. `before` and `after` list the calling tables."""
        if snapshot.current is None:
            return
        for table in set(before).symmetric_difference(after):
            scored = snapshot.current.tables.get(table)
            if scored is None:
                continue
            acting = _if_at_the_table(by, scored)
            for pair in scored.sides:
                who = _who(snapshot, pair, acting)
                if table in after:
                    words = text("{who} called the referee.", who=who)
                elif acting:
                    words = text("{who} cancelled the call for the referee.", who=who)
                else:
                    words = text("The referee has dealt with the call.")
                # Calling does not show that a pair has read the rest, so that stays.
                self._add(pair, Note(words, routine=True), by=None)


def _seats_in(played: ScoredRound) -> object:
    """Return a value that is equal for two states of a round in which everybody sits alike."""
    return [(match.table, match.entrants) for match in played.stored.matches], played.stored.byes


def _whereabouts(snapshot: Snapshot, played: ScoredRound, pair: int) -> Words:
    if pair in played.table_of:
        match = played.tables[played.table_of[pair]].match
        place = text("Your place is now: {place}.", place=table_and_place(snapshot, match, pair))
        return sentences([place, company_sentence(snapshot, match, pair)])
    if pair in played.attending:
        return text("You sit out round {round}.", round=played.number)
    return text("You have no match in this round.")


def _if_at_the_table(pair: int | None, scored: ScoredMatch) -> int | None:
    """A pair can act only at its own table, so a change at any other is the referee's."""
    if pair in scored.sides:
        return pair
    return None


def _who(snapshot: Snapshot, reader: int, acting: int | None) -> Words:
    if acting is None:
        return _THE_REFEREE
    if acting == reader:
        return _YOU
    return entrant_name(snapshot, acting)


def _note(was: PairsSheet, now: PairsSheet, who: Words) -> Note | None:
    """Describe how a pair's sheet has changed, or return None if there is nothing to tell."""
    is_an_earlier_round = now.at.round < len(now.at.snapshot.published)
    if is_an_earlier_round:
        return _note_of_a_correction(was, now)

    done = [*_on_the_deals(was, now, who), *_on_the_result(was, now, who)]
    cancelled = list(_on_cancelled_confirmations(was, now, who))
    if was.scored.game != now.scored.game:
        done.append(text("The referee changed the rules."))
    if cancelled and not done and who == _THE_REFEREE:
        done.append(text("The referee changed the sheet."))
    if not done and not cancelled:
        return None

    old_entries = was.at.match.entries
    new_entries = now.at.match.entries
    only_one_more_deal = len(done) == 1 and not cancelled and new_entries[:-1] == old_entries
    return Note(
        sentences([*done, *cancelled]),
        routine=only_one_more_deal and who != _THE_REFEREE,
        deals_gained=len(new_entries) - len(old_entries),
    )


def _note_of_a_correction(was: PairsSheet, now: PairsSheet) -> Note | None:
    if was.scored.outcome == now.scored.outcome:
        return None
    result = now.at.outcome_text()
    return Note(text("The referee corrected round {round}: {result}.", round=now.at.round, result=result))


def _on_the_deals(was: PairsSheet, now: PairsSheet, who: Words) -> Iterator[Words]:
    if len(now.at.match.fines) > len(was.at.match.fines):
        yield text("The referee recorded a fine. It goes into its deal by itself.")
    old = was.at.match.entries
    new = now.at.match.entries
    if old == new:
        return
    index = _first_difference(old, new)
    number = index + 1
    if len(new) > len(old):
        yield text("{who} entered deal {n}: {facts}.", who=who, n=number, facts=now.entry_text(index))
    elif len(new) < len(old):
        yield text("{who} took back deal {n}: {facts}.", who=who, n=number, facts=was.entry_text(index))
    else:
        old_facts = was.entry_text(index)
        new_facts = now.entry_text(index)
        yield text("{who} changed deal {n} from {was} to {now}.", who=who, n=number, was=old_facts, now=new_facts)


def _first_difference(old: Sequence[object], new: Sequence[object]) -> int:
    """Return the index at which two lists first differ, or at which the shorter one ends."""
    shared_length = min(len(old), len(new))
    for index in range(shared_length):
        if old[index] != new[index]:
            return index
    return shared_length


def _on_the_result(was: PairsSheet, now: PairsSheet, who: Words) -> Iterator[Words]:
    if not now.is_open:
        yield from _on_a_closed_match(was, now, who)
    elif not was.is_open:
        yield text("The referee took back the result, so the match is open again.")
    elif was.phones.finals != now.phones.finals:
        yield _on_the_finals(was, now, who)
    elif now.scored.disputed_by not in (None, was.scored.disputed_by):
        yield text("{who} disagreed with {result}.", who=who, result=now.result_text())
    elif who == _THE_REFEREE:
        # Only a pair can confirm or withdraw.
        return
    elif set(now.scored.confirmed) - set(was.scored.confirmed):
        yield text("{who} confirmed {result}.", who=who, result=now.result_text())
    elif set(was.scored.confirmed) - set(now.scored.confirmed) and was.scored.mark == now.scored.mark:
        yield text("{who} withdrew the confirmation.", who=who)


def _on_a_closed_match(was: PairsSheet, now: PairsSheet, who: Words) -> Iterator[Words]:
    if not was.is_open and was.scored.outcome == now.scored.outcome:
        return
    if now.scored.needs_winner:
        result = now.result_text()
    else:
        result = now.at.outcome_text()
    if who != _THE_REFEREE:
        yield text("{who} confirmed {result}.", who=who, result=result)
    elif now.scored.outcome and now.scored.outcome == was.scored.unconfirmed_outcome:
        yield text("The referee accepted the sheet: {result}.", result=result)
    elif was.scored.outcome:
        yield text("The referee entered {result}, in place of {was}.", result=result, was=was.at.outcome_text())
    elif was.scored.awaits_confirmation:
        yield text("The referee entered {result}, in place of {was}.", result=result, was=was.result_text())
    else:
        yield text("The referee entered the result: {result}.", result=result)


def _on_the_finals(was: PairsSheet, now: PairsSheet, who: Words) -> Words:
    if not was.phones.finals:
        return text("{who} sent {result}.", who=who, result=now.result_text())
    if not now.phones.finals:
        return text("{who} took back {result}.", who=who, result=was.result_text())
    return text("{who} sent {result}, in place of {was}.", who=who, result=now.result_text(), was=was.result_text())


def _on_cancelled_confirmations(was: PairsSheet, now: PairsSheet, who: Words) -> Iterator[Words]:
    """Tell of the confirmations that a change has cancelled. One that its own pair withdrew is told elsewhere."""
    withdrawn = who != _THE_REFEREE and was.scored.mark == now.scored.mark and not now.scored.disputed_by
    if withdrawn or not (was.is_open and now.is_open):
        return
    cancelled = [signer for signer in was.scored.confirmed if signer not in now.scored.confirmed]
    if now.signer in cancelled:
        yield text("That cancelled your confirmation.")
    others = [now.name_of(signer) for signer in cancelled if signer != now.signer]
    if others:
        yield counted(
            "That cancelled {name}'s confirmation.",
            "That cancelled the confirmations of {name}.",
            len(others),
            name=listed(others),
        )
