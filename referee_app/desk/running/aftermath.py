"""What a correction does to later rounds, and the further step that the referee may ask for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from referee_app.desk.change import Change, Way
from referee_app.desk.running.bracket import played_by_others, with_winners_moved_on
from referee_app.desk.running.drafting import is_by_hand
from referee_app.desk.running.requalifying import ways_out
from referee_app.desk.running.rounds import pair_again
from referee_app.event.qualifiers import StaleDraw, stale_draw_text, stale_draws
from referee_app.event.snapshot import Snapshot
from referee_app.formats.bracket import Bracket
from referee_app.language.i18n import Words, joined, listed, text
from referee_app.language.refusal import Refusal
from referee_app.play.where import table_place


class Aftermath(NamedTuple):
    """A note on what follows from a correction. Each of the `ways` is the correction together with a further step."""

    note: Words
    ways: Sequence[Way] = ()


def aftermath(before: Snapshot, after: Snapshot, change: Change) -> Aftermath:
    """Return the gravest thing that follows from the change, which leads from `before` to `after`."""
    return (
        _wrong_qualifiers(before, after, change)
        or _played_by_the_wrong_pairs(after, change)
        or _sitting_open_again(before, after, change)
        or _games_added_or_dropped(before, after)
        or _last_round_outdated(after, change)
        or Aftermath(_note_on_seats(before, after))
    )


def loses_seats_set_by_hand(before: Snapshot, after: Snapshot) -> bool:
    return _has_draft_set_by_hand(before) and not _has_draft_set_by_hand(after)


def _has_draft_set_by_hand(snapshot: Snapshot) -> bool:
    return snapshot.draft is not None and is_by_hand(snapshot.draft.stored)


def newly_stale_draw(before: Snapshot, after: Snapshot) -> StaleDraw | None:
    """Return the first stage that a change leaves with other competitors in it than should have gone on."""
    known = stale_draws(before)
    return next((stale for stale in stale_draws(after) if stale not in known), None)


def _wrong_qualifiers(before: Snapshot, after: Snapshot, change: Change) -> Aftermath | None:
    stale = newly_stale_draw(before, after)
    if stale is None:
        return None
    ways = [way._replace(change=_and_then(change, way.change)) for way in ways_out(after, stale)]
    return Aftermath(stale_draw_text(after, stale), ways)


def _played_by_the_wrong_pairs(after: Snapshot, change: Change) -> Aftermath | None:
    nodes = played_by_others(after)
    if not nodes:
        return None
    where = listed(table_place(game.round, game.table) for node in nodes for game in node.games)
    summary = text("{place} cleared, to be played again", place=where)
    replayed = Change(after, with_winners_moved_on(after, replay=True).event, summary)
    way = Way(text("Clear it and what follows from it, and seat the right pairs"), "", _and_then(change, replayed))
    note = text(
        "{place} has been played by the pairs that went on before. It stands unless you say otherwise.", place=where
    )
    return Aftermath(note, [way])


def _sitting_open_again(before: Snapshot, after: Snapshot, change: Change) -> Aftermath | None:
    if not (change.round and change.table) or change.round > len(after.rounds):
        return None
    was = before.round(change.round).tables.get(change.table)
    now = after.round(change.round).tables.get(change.table)
    if not (was and now and now.best_of > 1 and was.outcome and not now.outcome):
        return None
    game_number = now.game_in_play.game_number
    return Aftermath(text("This best of three is open again. Enter game {n} on the same sheet.", n=game_number))


def _games_added_or_dropped(before: Snapshot, after: Snapshot) -> Aftermath | None:
    """In a bracket, a correction can open a best of three again, or end it sooner."""
    old = _bracket_in_play(before)
    new = _bracket_in_play(after)
    if old is None or new is None:
        return None
    if _goes_back_for_a_game(old, new):
        note = text(
            "This pairing now needs one more game, which is paired next. "
            "Unplayed matches that follow from it are taken back."
        )
        return Aftermath(note)
    if _published_tables(after) < _published_tables(before):
        return Aftermath(text("A later match is no longer needed, and is taken back."))
    return None


def _bracket_in_play(snapshot: Snapshot) -> Bracket | None:
    if not snapshot.published:
        return None
    return snapshot.stages[snapshot.stage_index].bracket


def _goes_back_for_a_game(old: Bracket, new: Bracket) -> bool:
    if not new.open_round:
        return False
    if old.open_round and old.open_round <= new.open_round:
        return False
    return any(node.unpaired for node in new.nodes_in(new.open_round))


def _published_tables(snapshot: Snapshot) -> int:
    return sum(len(played.tables) for played in snapshot.published)


def _last_round_outdated(after: Snapshot, change: Change) -> Aftermath | None:
    """Offer to pair the last round again, if it has not begun and the corrected results would pair it otherwise."""
    last = after.current
    if last is None or after.draft or change.round in [played.number for played in after.open_rounds]:
        return None
    follows_a_draw = after.stage_of(last).DRAWN and last.index > 0
    if follows_a_draw:
        return None
    try:
        again = pair_again(after)
    except Refusal:
        return None
    if Snapshot(again.event).rounds[-1].table_of == last.table_of:
        return None
    way = Way(text("Also pair round {round} again, as a draft", round=last.number), "", _and_then(change, again))
    note = text("Round {round} is published but not begun. It stays unless you say so.", round=last.number)
    return Aftermath(note, [way])


def _note_on_seats(before: Snapshot, after: Snapshot) -> Words:
    if loses_seats_set_by_hand(before, after):
        return text("The draft is paired again, and the seats that you set by hand in it are lost.")
    if after.draft and before.draft and after.draft.stored != before.draft.stored:
        return text("The draft of round {round} will be paired again.", round=after.draft.number)
    for was, now in zip(before.published, after.published, strict=False):
        if was.table_of.items() - now.table_of.items():
            return text("Some move to other tables. Tell them, and print those slips again.")
    if len(before.published) > len(before.open_rounds):
        return text("Published pairings stay as they are.")
    return ""


def _and_then(change: Change, further: Change) -> Change:
    return replace(change, event=further.event, summary=joined([change.summary, further.summary]))
