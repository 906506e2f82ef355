"""Where somebody sits and with whom, in the rounds that are published and in those that a rotation foresees."""

from datetime import date
from typing import NamedTuple

from referee_app.event.league import due_text
from referee_app.event.names import joint_name, opponents_text, partners_of, place_names
from referee_app.event.numbering import at_tables
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, joined, text
from referee_app.play.meetings import ScoredMatch
from referee_app.play.rounds import Match
from referee_app.play.scored import ScoredRound
from referee_app.play.where import round_name


class ComingRound(NamedTuple):
    """A round of a club night that is not published yet, with each player's match, and those who are to sit out."""

    number: int
    match_of: dict[int, Match]
    resting: frozenset[int]


def coming_rounds(snapshot: Snapshot) -> list[ComingRound]:
    """Return the rest of a club night's stage, as far as it is known before the results are."""
    stage = snapshot.stage_to_pair
    if stage is None or not snapshot.event.is_club_night:
        return []
    coming = []
    for index in range(len(stage.rounds), stage.length):
        planned = stage.pairing.round_at(index)
        if planned is None or not planned.matches:
            break
        match_of = {player: match for match in at_tables(snapshot, planned.matches) for player in match.entrants}
        coming.append(ComingRound(stage.first_round + index, match_of, frozenset(planned.byes)))
    return coming


def place_of(snapshot: Snapshot, match: Match, entrant: int) -> Words:
    """Say where at its table an entrant sits."""
    return place_names(snapshot, match)[match.entrants.index(entrant)]


def table_and_place(snapshot: Snapshot, match: Match, entrant: int) -> Words:
    return text("Table {table}, {seats}", table=match.table, seats=place_of(snapshot, match, entrant))


def where_in(snapshot: Snapshot, round_number: int, match: Match, entrant: int) -> Words:
    table = text("Table {table}", table=match.table)
    return joined([round_name(round_number), table, place_of(snapshot, match, entrant)])


def is_of_a_league(snapshot: Snapshot, played: ScoredRound) -> bool:
    """A league's matches are played wherever and whenever their pairs agree, so their table numbers are not shown."""
    return snapshot.stage_of(played).is_league


def table_number(snapshot: Snapshot, scored: ScoredMatch) -> int | None:
    if is_of_a_league(snapshot, snapshot.round(scored.round)):
        return None
    return scored.match.table


def opens_as_a_league(snapshot: Snapshot) -> bool:
    """Say whether a league is in play, or is the first thing to come."""
    return snapshot.event.stages[snapshot.stage_index].is_league


def round_as_due(played: ScoredRound) -> Words:
    """Name the round of a match that is still to play, with any day by which it is due, and whether that is past."""
    if played.is_overdue(date.today()):
        return joined([due_text(played), text("overdue")])
    return due_text(played)


def company_of(snapshot: Snapshot, match: Match, entrant: int) -> Words:
    """Name the others at an entrant's table, as a line in a list."""
    others = opponents_text(snapshot, match, entrant)
    partner = _partner_of(snapshot, match, entrant)
    if partner:
        return text("With {partner}, against {name}", partner=partner, name=others)
    return text("Against {name}", name=others)


def company_sentence(snapshot: Snapshot, match: Match, entrant: int) -> Words:
    """Tell an entrant who the others at its table are."""
    others = opponents_text(snapshot, match, entrant)
    partner = _partner_of(snapshot, match, entrant)
    if partner:
        return text("Your partner is {partner}, and you play {name}.", partner=partner, name=others)
    if snapshot.individual:
        return text("You share the table with {names}.", names=others)
    return text("You play {name}.", name=others)


def _partner_of(snapshot: Snapshot, match: Match, entrant: int) -> str:
    return joint_name(snapshot, partners_of(snapshot, match, entrant))
