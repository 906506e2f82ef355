"""The checks on who takes part: entrants, teams, reserves and leaders."""

from collections.abc import Collection

from referee_app.event.checks.comparing import repeated
from referee_app.event.model import Event
from referee_app.language.i18n import capitalised, text
from referee_app.language.refusal import Refusal, quoted
from referee_app.play.competing import Pairs
from referee_app.play.entrants import Entrant, Team
from referee_app.values import limits
from referee_app.values.limits import check_count, check_range, check_text

_LAST_ROUND = limits.ROUNDS * limits.STAGES + 1
_TABLE_NUMBER = text("A table's number")


def check_reserves_and_leaders(event: Event) -> None:
    check_count(len(event.reserves), limits.PAIRS, text("Reserves"))
    check_count(len(event.leaders), limits.PAIRS, text("Team leaders"))
    for person in (*event.reserves, *event.leaders):
        check_entrant(Entrant(1, person.name, person.unit))


def check_entrants(event: Event) -> None:
    entrants = event.entrants
    check_count(len(entrants), limits.PAIRS, text("Pairs"))
    for entrant in entrants:
        try:
            check_entrant(entrant)
        except Refusal as refusal:
            raise refusal.at(capitalised(event.competing.numbered(entrant.number))) from None
    for number in repeated(entrant.number for entrant in entrants):
        raise Refusal(text("Two pairs have the number {number}.", number=number))
    for lot in repeated(entrant.lot for entrant in entrants):
        raise Refusal(text("Two pairs have lot {lot}.", lot=lot), "lot")
    for table in repeated(entrant.fixed_table for entrant in entrants):
        raise Refusal(text("Table {table} is already somebody else's fixed table.", table=table), "table")


def check_entrant(entrant: Entrant) -> None:
    check_range(entrant.number, 1, limits.NUMBER, text("A pair's number"), "number")
    if not entrant.name.strip():
        raise Refusal(text("Give the pair a name, or its players' names."), "name")
    check_count(len(entrant.players), limits.PLAYERS, text("Players"))
    substitutes = [substitution.joins for substitution in entrant.substitutions]
    for player in (*entrant.players, *entrant.former_players, *substitutes):
        check_text(player.name, text("A player's name"), "players")
        check_text(player.unit, text("The unit's name"), "unit")
        check_range(player.id, 1, limits.NUMBER, text("A player's id"))
    if repeated(player.id for player in entrant.players):
        raise Refusal(text("Two players have the same id."))
    check_text(entrant.name, text("The pair's name"), "name")
    check_text(entrant.unit, text("The unit's name"), "unit")
    if entrant.lot is not None:
        check_range(entrant.lot, 1, limits.NUMBER, text("A lot number"), "lot")
    if entrant.fixed_table is not None:
        check_range(entrant.fixed_table, 1, limits.NUMBER, _TABLE_NUMBER, "table")
    for number in (*entrant.absent, entrant.withdrawn_from, *(change.round for change in entrant.substitutions)):
        if number is not None:
            check_range(number, 1, _LAST_ROUND, text("A round's number"))


def check_teams(event: Event, known: Collection[int]) -> None:
    teams = event.teams
    if teams and not event.is_tournament:
        raise Refusal(text("A single match has one round with one table."))
    for team in teams:
        try:
            _check_team(team, teams[0], known)
        except Refusal as refusal:
            raise refusal.at(text("Team {number}", number=quoted(team.number))) from None
    for number in repeated(team.number for team in teams):
        raise Refusal(text("Two teams have the number {number}.", number=number))
    for lot in repeated(team.lot for team in teams):
        raise Refusal(text("Two teams have lot {lot}.", lot=lot), "lot")
    for pair in repeated(pair for team in teams for pair in team.pairs):
        raise Refusal(text("Pair {number} is in a team twice.", number=pair))
    if event.game.duplicate and not _suits_duplicate(event):
        raise Refusal(text("Duplicate is played by teams of two pairs."))


def _suits_duplicate(event: Event) -> bool:
    """Teams must have two pairs each, but they need not be made until a round is paired."""
    if event.teams:
        return len(event.teams[0].pairs) == 2
    return not (event.is_tournament and any(stage.rounds for stage in event.stages))


def _check_team(team: Team, first: Team, known: Collection[int]) -> None:
    check_range(team.number, 1, limits.NUMBER, text("A team's number"))
    if team.lot is not None:
        check_range(team.lot, 1, limits.NUMBER, text("A lot number"), "lot")
    check_text(team.name, text("The team's name"), "name")
    if not team.name.strip():
        raise Refusal(text("Give the team a name."), "name")
    check_range(len(team.pairs), 1, limits.TEAM_PAIRS, text("The number of pairs in a team"))
    for pair in team.pairs:
        if pair not in known:
            raise Refusal(Pairs().no_such(pair))
    if len(team.pairs) != len(first.pairs):
        sizes = {"name": team.name, "n": len(team.pairs), "other": first.name, "size": len(first.pairs)}
        raise Refusal(text("Teams must be of one size, but {name} has {n} and {other} has {size}.", **sizes))
