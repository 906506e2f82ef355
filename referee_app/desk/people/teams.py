"""Making teams of the pairs, and changing them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.desk.people.entrants import is_in_a_draw
from referee_app.desk.running.seats import check_not_started, with_reason
from referee_app.event.checks.whole import check_event
from referee_app.event.model import Event, with_round
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Text, Words, counted, listed, text
from referee_app.language.refusal import Refusal
from referee_app.language.spelling import plain, tidy
from referee_app.play.entrants import Entrant, Team
from referee_app.play.rounds import Match
from referee_app.play.where import round_name
from referee_app.tournament.reasons import Reason


def why_no_teams(snapshot: Snapshot) -> Text | None:
    if snapshot.published and not snapshot.event.teams:
        return text("Rounds have been played by pairs. Take them back first.")
    return None


def teamless(snapshot: Snapshot) -> list[Entrant]:
    """Return the pairs that are in no team and have not withdrawn."""
    taken = {pair for team in snapshot.event.teams for pair in team.pairs}
    return [pair for pair in snapshot.event.entrants if pair.number not in taken and pair.withdrawn_from is None]


def _by_unit(pairs: Iterable[Entrant]) -> list[list[Entrant]]:
    """Group the pairs by unit, and leave out those that have none."""
    units = defaultdict[str, list[Entrant]](list)
    for pair in pairs:
        units[plain(pair.unit)].append(pair)
    units.pop("", None)
    return list(units.values())


def likely_size(snapshot: Snapshot) -> int:
    """Return the size that the teams have or are to have, or else the number of pairs that most units have entered."""
    if snapshot.event.pairs_in_a_team:
        return snapshot.event.pairs_in_a_team
    units_of_size = Counter(len(unit) for unit in _by_unit(teamless(snapshot)) if len(unit) > 1)
    # Of two sizes that are as common, the smaller is taken.
    return max(sorted(units_of_size), key=lambda size: units_of_size[size], default=2)


def proposed_teams(snapshot: Snapshot, size: int, numbered: str | None = None) -> list[Team]:
    """Propose teams of the pairs that are in none. They go by unit, and a large unit has several.

    With `numbered`, a name such as "Team {number}", the pairs are taken in the order of the list instead.
    """
    pools = [teamless(snapshot)]
    if numbered is None:
        pools = _by_unit(teamless(snapshot))
    number = _last_team_number(snapshot)
    teams = []
    for pool in pools:
        how_many = len(pool) // size
        for index in range(how_many):
            number += 1
            if numbered is not None:
                name = numbered.format(number=number)
            elif how_many == 1:
                name = pool[0].unit
            else:
                name = f"{pool[0].unit} {index + 1}"
            members = pool[index * size : (index + 1) * size]
            teams.append(Team(number, name, tuple(pair.number for pair in members)))
    return teams


def _last_team_number(snapshot: Snapshot) -> int:
    return max((team.number for team in snapshot.event.teams), default=0)


def add_teams(snapshot: Snapshot, teams: Sequence[Team]) -> Change:
    if not teams:
        raise Refusal(text("These pairs make no team of that size."))
    summary = counted("{n} team made", "{n} teams made", len(teams))
    return Change(snapshot, _with_teams(snapshot, [*snapshot.event.teams, *teams]), summary)


def set_team(snapshot: Snapshot, number: int | None, name: str, pairs: Sequence[int]) -> Change:
    """Change a team, or with no `number` add one. A pair from another team changes places with the one it displaces."""
    teams = {team.number: team for team in snapshot.event.teams}
    if number:
        old = teams[number]
    else:
        old = Team(_last_team_number(snapshot) + 1, "", ())
    new = replace(old, name=tidy(name), pairs=tuple(pairs))
    joining = [pair for pair in new.pairs if pair not in old.pairs]
    leaving = [pair for pair in old.pairs if pair not in new.pairs]
    exchanged_for = dict(zip(joining, leaving, strict=False))
    for team in snapshot.event.teams:
        teams[team.number] = replace(team, pairs=tuple(exchanged_for.get(pair, pair) for pair in team.pairs))
    teams[new.number] = new
    for team in snapshot.event.teams:
        if set(team.pairs) != set(teams[team.number].pairs) and _has_played(snapshot, team.number):
            why = text(
                "{name} is in a published round, so its pairs stay. A player can be substituted.", name=team.name
            )
            raise Refusal(why)
    summary = text("Team {number}: {name}", number=new.number, name=new.name)
    was = listed(map(snapshot.name, old.pairs))
    now = listed(map(snapshot.name, new.pairs))
    return Change(snapshot, _with_teams(snapshot, teams.values()), summary, was=was, now=now)


def _has_played(snapshot: Snapshot, number: int) -> bool:
    return is_in_a_draw(snapshot, number) or any(number in played.seated for played in snapshot.published)


def why_not_disband(snapshot: Snapshot, numbers: Iterable[int]) -> Text | None:
    for number in numbers:
        if _has_played(snapshot, number):
            name = snapshot.field.name(number)
            return text("{name} is in a published round. Withdraw the team instead: its results stay.", name=name)
    return None


def disband(snapshot: Snapshot, numbers: Sequence[int]) -> Change:
    """Remove these teams. Their pairs stay entered."""
    why = why_not_disband(snapshot, numbers)
    if why:
        raise Refusal(why)
    event = _with_teams(snapshot, [team for team in snapshot.event.teams if team.number not in numbers])
    summary = counted("{n} team disbanded", "{n} teams disbanded", len(numbers))
    return Change(snapshot, event, summary, was=listed(map(snapshot.field.name, numbers)))


def _with_teams(snapshot: Snapshot, teams: Iterable[Team]) -> Event:
    """Return the event with these teams. A draft is dropped, unless only names change."""
    why = why_no_teams(snapshot)
    if why:
        raise Refusal(why)
    teams = tuple(teams)
    if [team.pairs for team in teams] != [team.pairs for team in snapshot.event.teams]:
        snapshot = snapshot.without_draft
    event = replace(snapshot.event, teams=teams)
    check_event(event)
    return event


def change_order(snapshot: Snapshot, round_number: int, a: int, b: int) -> Change:
    """Let two pairs of one team change tables, for one round."""
    played = snapshot.round(round_number)
    team = snapshot.competitor_of(a)
    if a == b or team != snapshot.competitor_of(b) or a not in played.table_of:
        raise Refusal(text("Choose two pairs of one team that plays in this round."))
    match_of = {pair: played.tables[played.table_of[pair]].match for pair in (a, b)}
    check_not_started(match_of.values())

    def taken_over(leaves: int, comes: int) -> Match:
        match = match_of[leaves]
        entrants = list(match.entrants)
        entrants[entrants.index(leaves)] = comes
        # The pair that comes brings along its record of who sits.
        sat = tuple(match_of.get(pair, match).sat_for(pair) for pair in entrants)
        if not any(sat):
            sat = ()
        reasons = with_reason(match.reasons, Reason("by_hand", team))
        return replace(match, entrants=tuple(entrants), sat=sat, reasons=reasons)

    moved = {match.table: match for match in (taken_over(a, b), taken_over(b, a))}
    stored = replace(played.stored, matches=tuple(moved.get(match.table, match) for match in played.stored.matches))
    now: Words = text("{a} and {b} change tables", a=snapshot.name(a), b=snapshot.name(b))
    summary = text("{place}: {why}", place=round_name(round_number), why=now)
    return Change(snapshot, with_round(snapshot.event, played, stored), summary, round_number, now=now)
