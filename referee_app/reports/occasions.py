"""When a printout is on offer. Each function says whether that is so now, and `selection` gives each printout one.

Outside a tournament there is a single match of two pairs, or one table of individual players.
"""

from referee_app.event.league import begun_leagues
from referee_app.event.outcome import final_places
from referee_app.event.penalties import charges
from referee_app.event.snapshot import Snapshot
from referee_app.event.units import shows_units
from referee_app.reports.results.places import prizes_awarded


def always(snapshot: Snapshot) -> bool:
    return True


def with_slips(snapshot: Snapshot) -> bool:
    """Say whether tables write their deals down. A lone table of individuals keeps them on screen."""
    return in_a_tournament(snapshot) or not snapshot.individual


def at_a_club_night(snapshot: Snapshot) -> bool:
    return snapshot.event.is_club_night


def in_a_tournament(snapshot: Snapshot) -> bool:
    return snapshot.event.is_tournament


def once_paired(snapshot: Snapshot) -> bool:
    """Say whether a tournament has a round, even one that is still a draft."""
    return in_a_tournament(snapshot) and bool(snapshot.rounds)


def in_a_hall(snapshot: Snapshot) -> bool:
    return in_a_tournament(snapshot) and snapshot.meets_in_a_hall


def once_paired_in_a_hall(snapshot: Snapshot) -> bool:
    """Say whether a round has been paired that is not a league's, and so is put up on the wall."""
    return once_paired(snapshot) and any(stage.rounds and not stage.is_league for stage in snapshot.event.stages)


def once_a_league_begins(snapshot: Snapshot) -> bool:
    return bool(begun_leagues(snapshot))


def while_a_league_is_open(snapshot: Snapshot) -> bool:
    return snapshot.league is not None and bool(snapshot.open_matches())


def once_over(snapshot: Snapshot) -> bool:
    return in_a_tournament(snapshot) and snapshot.over


def with_places(snapshot: Snapshot) -> bool:
    """Say whether the event is over and has somebody to name. All may have been disqualified, or never come."""
    return once_over(snapshot) and (bool(final_places(snapshot)) or _has_special_winners(snapshot))


def with_winners(snapshot: Snapshot) -> bool:
    """Say whether somebody has won a prize."""
    return once_over(snapshot) and (bool(prizes_awarded(snapshot)) or _has_special_winners(snapshot))


def _has_special_winners(snapshot: Snapshot) -> bool:
    return any(award.winner for award in snapshot.event.special_awards)


def with_a_match(snapshot: Snapshot) -> bool:
    return once_paired(snapshot) or not in_a_tournament(snapshot)


def with_standings(snapshot: Snapshot) -> bool:
    return once_paired(snapshot) or (snapshot.individual and not in_a_tournament(snapshot))


def with_a_bracket(snapshot: Snapshot) -> bool:
    stage = snapshot.bracket_stage
    return in_a_tournament(snapshot) and stage is not None and len(stage.draw.seeds) > 1


def with_boards(snapshot: Snapshot) -> bool:
    return once_paired(snapshot) and snapshot.game.duplicate


def with_teams(snapshot: Snapshot) -> bool:
    return in_a_tournament(snapshot) and bool(snapshot.event.teams)


def once_teams_play(snapshot: Snapshot) -> bool:
    return with_teams(snapshot) and bool(snapshot.published)


def with_units(snapshot: Snapshot) -> bool:
    return in_a_tournament(snapshot) and shows_units(snapshot)


def with_penalties(snapshot: Snapshot) -> bool:
    """Say whether there has been a round in which a penalty could be given."""
    return once_paired(snapshot) and snapshot.game.HAS_PENALTIES


def with_corrections(snapshot: Snapshot) -> bool:
    return in_a_tournament(snapshot) and bool(snapshot.event.corrections)


def once_play_begins(snapshot: Snapshot) -> bool:
    return bool(snapshot.published)


def once_a_deal_is_entered(snapshot: Snapshot) -> bool:
    for played in snapshot.published:
        for scored in played.tables.values():
            if any(game.match.entries for game in scored.games):
                return True
    return False


def once_a_penalty_is_given(snapshot: Snapshot) -> bool:
    return any(charges(snapshot))
