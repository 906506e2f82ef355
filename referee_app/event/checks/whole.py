"""The check on a whole event, which calls all the others."""

from referee_app.event.awards import check_awards
from referee_app.event.checks.arrangements import check_regulations, check_timetable
from referee_app.event.checks.comparing import not_among
from referee_app.event.checks.details import check_announcement, check_details
from referee_app.event.checks.entrants import check_entrants, check_reserves_and_leaders, check_teams
from referee_app.event.checks.stages import check_stages
from referee_app.event.model import Correction, Event
from referee_app.event.special_awards import check_special_awards
from referee_app.games.game import Game
from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal
from referee_app.values import limits
from referee_app.values.limits import check_range, check_reason, check_text

_LONGEST_WORDING = 1_000_000
_LARGEST_SEED = 2**63 - 1


def check_event(event: Event, *, drawn: bool = True, sound: Event | None = None) -> None:
    """Refuse an event that cannot be. Without `drawn`, stages may still lack their draws, as in hand-written JSON.

    What it shares with an event that is known to be `sound` is not checked again, which keeps an entry quick.
    """
    check_details(event)
    check_range(event.seed, 0, _LARGEST_SEED, text("The seed"))
    check_announcement(event.announcement)
    check_text(event.certificates.wording, text("The certificate's wording"), "wording", limits.CERTIFICATE)
    check_regulations(event.regulations)
    check_timetable(event.timetable)
    check_awards(event.awards)
    check_special_awards(event.special_awards)
    _check_game(event, event.game)
    if sound is None or event.entrants is not sound.entrants:
        check_entrants(event)
    check_range(event.partner_seed or 0, 0, _LARGEST_SEED, text("The seed"))
    check_reserves_and_leaders(event)
    known = {entrant.number for entrant in event.entrants}
    if sound and _rounds_still_hold(sound, event, known):
        check_stages(event, known, drawn, sound.stages)
    else:
        check_teams(event, known)
        check_stages(event, known, drawn, ())
    if not event.is_tournament:
        tables_by_round = [len(played.matches) for stage in event.stages for played in stage.rounds]
        if tables_by_round != [1]:
            raise Refusal(text("A single match has one round with one table."))
    for correction in not_among(event.corrections, sound.corrections if sound else ()):
        check_correction(correction)


def _rounds_still_hold(sound: Event, event: Event, known: set[int]) -> bool:
    """Say whether the rounds of a sound event are sound in this one too: nobody is gone, and the rules are the same."""
    nobody_is_gone = known >= {entrant.number for entrant in sound.entrants}
    return nobody_is_gone and sound.game == event.game and sound.teams == event.teams


def check_correction(correction: Correction) -> None:
    check_text(correction.at, text("Time"))
    check_reason(correction.reason)
    for wording in (correction.what, correction.was, correction.now):
        check_text(wording.zh + wording.en, text("Correction"), limit=_LONGEST_WORDING)


def _check_game(event: Event, game: Game) -> None:
    game.check()
    if event.is_club_night:
        _check_club_night(event)
    elif not game.partnered and event.is_tournament:
        why = text("{game} has no fixed sides, so its events are club nights: the system “mixer”.", game=game.title)
        raise Refusal(why)
    elif not game.partnered and sorted(pair.number for pair in event.entrants) != list(range(1, game.seats + 1)):
        raise Refusal(text("This game needs {n} players, numbered from 1.", n=game.seats))


def _check_club_night(event: Event) -> None:
    if not all(stage.FOR_PLAYERS for stage in event.stages):
        raise Refusal(text("Where partners change, they change in every stage. No stage can be for fixed pairs."))
    if any(entrant.needs_partner for entrant in event.entrants):
        raise Refusal(text("The key “{key}” is unknown here.", key="needs_partner"))
    if event.teams or event.game.duplicate:
        raise Refusal(text("Where partners change, everybody plays for themselves, so there are no teams."))
