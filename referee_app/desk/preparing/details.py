"""Starting an event, and changing its details and rules."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.event.awards import PRIZES, check_awards
from referee_app.event.checks.details import DETAILS, DIVISION, PLANNING, check_details
from referee_app.event.checks.whole import check_event
from referee_app.event.model import Award, Event, SpecialAward, with_round
from referee_app.event.snapshot import Snapshot
from referee_app.event.special_awards import check_special_awards
from referee_app.formats.single import Single
from referee_app.formats.stage import Stage
from referee_app.games.game import Game
from referee_app.games.seats import Side
from referee_app.language.i18n import Words, joined, text
from referee_app.language.spelling import tidy
from referee_app.play.entrants import Entrant
from referee_app.play.meetings import ScoredMatch
from referee_app.play.rounds import Match, Round
from referee_app.play.where import Where
from referee_app.values.settings import Settings, shown


def new_event(game: Game, *stages: Stage, **details: str) -> Event:
    blank = Event(seed=new_seed(), game=game, entrants=(), stages=stages)
    return replace(blank, **{"date": date.today().isoformat(), **details})


def new_seed() -> int:
    """Return a seed that nobody can foresee. Every lot that the app draws comes from one of these."""
    return secrets.randbelow(10**9)


def lone_table(game: Game, *names: str) -> Event:
    """Return the event behind "Score one match": one table, of two pairs or of players who score for themselves."""
    entrants = tuple(Entrant(number, name, lot=number) for number, name in enumerate(names, 1))
    stage = Single(minutes=None, rounds=(Round(matches=(Match(1, tuple(pair.number for pair in entrants)),)),))
    return replace(new_event(game, stage), entrants=entrants)


def change_details(snapshot: Snapshot, **details: object) -> Change:
    for name, value in details.items():
        if isinstance(value, str):
            details[name] = value.strip()
    event = replace(snapshot.event, **details)
    check_details(event)
    was, now = differences(DETAILS | DIVISION | PLANNING, snapshot.event, event)
    return Change(snapshot, event, text("Event details changed"), was=was, now=now)


def change_prizes(
    snapshot: Snapshot,
    awards: Sequence[Award],
    unit_ranking: str | None,
    special_awards: Sequence[SpecialAward] | None = None,
) -> Change:
    """Set the prizes. They move nobody's place, so even after play this is no correction.

    Without `special_awards`, those stay as they are.
    """
    tiers = tuple(Award(tidy(award.name), award.count, tidy(award.prize)) for award in awards)
    check_awards(tiers)
    event = replace(snapshot.event, awards=tiers, unit_ranking=unit_ranking)
    if special_awards is not None:
        given = tuple(SpecialAward(tidy(award.name), tidy(award.winner), tidy(award.prize)) for award in special_awards)
        check_special_awards(given)
        event = replace(event, special_awards=given)
    was, now = differences(PRIZES, snapshot.event, event)
    return Change(snapshot, event, text("Prizes changed"), was=was, now=now)


def change_game(snapshot: Snapshot, game: Game, holders: Mapping[Where, Side] | None = None) -> Change:
    """Change the scoring rules, unless something that is entered would be impossible under the new ones.

    `holders` names the winner of each match that is `undecided` under them.
    """
    game.check()
    event = replace(snapshot.event, game=game)
    if game.allows_draws != snapshot.game.allows_draws:
        event = _with_level_results_decided(snapshot, event, holders or {})
    if type(game) is type(snapshot.game):
        changed = differences(game.settings, snapshot.game.values, game.values)
    else:
        event = replace(event, unused={})
        changed = Difference(snapshot.game.title, game.title)
    check_event(event)
    summary = text("Scoring rules changed")
    # The size of a table is only for the rounds still to be seated, so it rescores nothing.
    rescores = snapshot.has_results and game.with_seats(snapshot.game.seats) != snapshot.game
    return Change(snapshot, event, summary, was=changed.was, now=changed.now, corrects=rescores)


def _with_level_results_decided(snapshot: Snapshot, event: Event, holders: Mapping[Where, Side]) -> Event:
    """Give each level result the winner that `holders` names for it. One that is not named becomes a draw."""
    for played in snapshot.published:
        matches = []
        for table, scored in played.tables.items():
            match = scored.match
            if match.result and _is_level(scored):
                match = replace(match, result=replace(match.result, winner=holders.get((played.number, table))))
            matches.append(match)
        event = with_round(event, played, replace(played.stored, matches=tuple(matches)))
    return event


def undecided(snapshot: Snapshot, game: Game) -> list[Where]:
    """Return the signed draws that would need a winner under these rules."""
    if game.allows_draws or not snapshot.game.allows_draws:
        return []
    draws = []
    for played in snapshot.published:
        draws += [(played.number, table) for table, scored in played.tables.items() if _is_level(scored)]
    return draws


def _is_level(scored: ScoredMatch) -> bool:
    """Say whether the match has a signed result that the rule for equal figures decides."""
    if not scored.match.result or scored.decisive:
        return False
    outcome = scored.outcome
    if outcome is None or not outcome.figures:
        return False
    if outcome.winner and scored.game.discipline.disqualified(scored.sheet):
        return False
    return scored.game.finals.needs_winner(outcome.figures, True)


class Difference(NamedTuple):
    """Some settings in words, as they were and as they are now."""

    was: Words
    now: Words


def differences(settings: Settings, old: object, new: object) -> Difference:
    """Describe those of the settings that differ between the two objects that hold them."""
    changed = {name: setting for name, setting in settings.items() if getattr(old, name) != getattr(new, name)}
    return Difference(_in_words(changed, old), _in_words(changed, new))


def _in_words(settings: Settings, holder: object) -> Words:
    return joined(text("{who}: {what}", who=title, what=value) for title, value in shown(settings, holder))
