"""A new event like an earlier one."""

from msgspec.structs import replace

from referee_app.desk.preparing.details import new_event
from referee_app.event.model import Event
from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal
from referee_app.play.entrants import Entrant, entered_anew

# These fields of an event say how it is run, rather than what happened in it.
_KEPT = (
    "name",
    "venue",
    "organiser",
    "chief_referee",
    "expected",
    "start_time",
    "timetable",
    "awards",
    "unit_ranking",
    "certificates",
    "unused",
)


def event_like(old: Event, *, pairs: bool = False) -> Event:
    """Return a new event that is run as the old one was. Its date is today's, and its lots are its own.

    With `pairs`, the same people are entered again.
    """
    if not old.is_tournament:
        raise Refusal(text("A single match has no stages to start from."))
    blank = new_event(old.game, *(stage.bare for stage in old.stages))
    event = replace(blank, **{name: getattr(old, name) for name in _KEPT})
    # The same awards will be given by hand, but not to the same winners.
    special_awards = dict.fromkeys(replace(award, winner="") for award in old.special_awards)
    event = replace(event, special_awards=tuple(special_awards))
    event = replace(event, regulations=replace(old.regulations, closing_date="", issued_on=""))
    if not pairs:
        return event
    entrants = tuple(map(_entered_anew, old.entrants))
    teams = tuple(replace(team, lot=None) for team in old.teams)
    return replace(
        event, entrants=entrants, teams=teams, reserves=old.reserves, leaders=old.leaders, partner_seed=old.partner_seed
    )


def _entered_anew(pair: Entrant) -> Entrant:
    return Entrant(
        pair.number,
        pair.name,
        pair.unit,
        players=entered_anew(pair.players),
        fixed_table=pair.fixed_table,
        needs_partner=pair.needs_partner,
    )
