"""What has happened to a sheet, in sentences: who did what, and what that cancelled.

It is worked out by comparing the match before and after, so an undo is told like any other change.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee_app.desk.scoring.from_phone import OwnSheet
from referee_app.language.i18n import Words, counted, listed, sentences, text, text_in

THE_REFEREE = text_in("who acted", "The referee")


class Note(NamedTuple):
    """A `routine` note is of no more interest once something else has happened.

    `deals_gained` is how many deals the sheet gained, and is below zero where one was taken back.
    """

    words: Words
    routine: bool = False
    deals_gained: int = 0


def note_of_change(was: OwnSheet, now: OwnSheet, who: Words) -> Note | None:
    """Describe how an entrant's sheet has changed, or return None if there is nothing to tell."""
    is_an_earlier_round = now.at.snapshot.round(now.at.round) not in now.at.snapshot.open_rounds
    if is_an_earlier_round:
        return _note_of_a_correction(was, now)

    done = [*_on_the_deals(was, now, who), *_on_the_result(was, now, who)]
    cancelled = list(_on_cancelled_confirmations(was, now, who))
    if was.scored.game != now.scored.game:
        done.append(text("The referee changed the rules."))
    if cancelled and not done and who == THE_REFEREE:
        done.append(text("The referee changed the sheet."))
    if not done and not cancelled:
        return None

    old_entries = was.at.match.entries
    new_entries = now.at.match.entries
    has_one_more_deal = bool(new_entries) and new_entries[:-1] == old_entries
    only_one_more_deal = has_one_more_deal and len(done) == 1 and not cancelled
    # Confirmations may come one after another, and must not crowd out the news of what they are about.
    only_a_confirmation = now.is_open and was.scored.mark == now.scored.mark and _has_gained_a_signer(was, now)
    return Note(
        sentences([*done, *cancelled]),
        routine=(only_one_more_deal or only_a_confirmation) and who != THE_REFEREE,
        deals_gained=len(new_entries) - len(old_entries),
    )


def _has_gained_a_signer(was: OwnSheet, now: OwnSheet) -> bool:
    return any(signer not in was.scored.confirmed for signer in now.scored.confirmed)


def _note_of_a_correction(was: OwnSheet, now: OwnSheet) -> Note | None:
    if was.scored.outcome == now.scored.outcome:
        return None
    result = now.outcome_text()
    return Note(text("The referee corrected round {round}: {result}.", round=now.at.round, result=result))


def _on_the_deals(was: OwnSheet, now: OwnSheet, who: Words) -> Iterator[Words]:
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


def _on_the_result(was: OwnSheet, now: OwnSheet, who: Words) -> Iterator[Words]:
    if not now.is_open:
        yield from _on_a_closed_match(was, now, who)
    elif not was.is_open:
        yield text("The referee took back the result, so the match is open again.")
    elif was.phones.finals != now.phones.finals:
        yield _on_the_finals(was, now, who)
    elif now.scored.disputed_by not in (None, was.scored.disputed_by):
        yield text("{who} disagreed with {result}.", who=who, result=now.result_text())
    elif who == THE_REFEREE:
        # Only an entrant can confirm or withdraw.
        return
    elif _has_gained_a_signer(was, now):
        yield _on_a_confirmation(now, who, now.result_text())
    elif set(was.scored.confirmed) - set(now.scored.confirmed) and was.scored.mark == now.scored.mark:
        yield text("{who} withdrew the confirmation.", who=who)


def _on_a_closed_match(was: OwnSheet, now: OwnSheet, who: Words) -> Iterator[Words]:
    if not was.is_open and was.scored.outcome == now.scored.outcome:
        return
    if now.scored.needs_winner:
        result = now.result_text()
    else:
        result = now.outcome_text()
    if who != THE_REFEREE:
        yield _on_a_confirmation(now, who, result)
    elif now.scored.outcome and now.scored.outcome == was.scored.unconfirmed_outcome:
        yield text("The referee accepted the sheet: {result}.", result=result)
    elif was.scored.outcome:
        yield text("The referee entered {result}, in place of {was}.", result=result, was=was.outcome_text())
    elif was.scored.awaits_confirmation:
        yield text("The referee entered {result}, in place of {was}.", result=result, was=was.result_text())
    else:
        yield text("The referee entered the result: {result}.", result=result)


def _on_a_confirmation(now: OwnSheet, who: Words, result: Words) -> Words:
    if now.at.game.partnered:
        return text("{who} confirmed {result}.", who=who, result=result)
    # Several individuals confirm in turn, and everybody's figure is too long to repeat each time.
    return text("{who} confirmed the sheet.", who=who)


def _on_the_finals(was: OwnSheet, now: OwnSheet, who: Words) -> Words:
    if not was.phones.finals:
        return text("{who} sent {result}.", who=who, result=now.result_text())
    if not now.phones.finals:
        return text("{who} took back {result}.", who=who, result=was.result_text())
    return text("{who} sent {result}, in place of {was}.", who=who, result=now.result_text(), was=was.result_text())


def _on_cancelled_confirmations(was: OwnSheet, now: OwnSheet, who: Words) -> Iterator[Words]:
    """Tell of the confirmations that a change has cancelled. One that its own entrant withdrew is told elsewhere."""
    withdrawn = who != THE_REFEREE and was.scored.mark == now.scored.mark and not now.scored.disputed_by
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
