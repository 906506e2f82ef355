"""A report for each team and each entrant: who they are, where they stand, and every match."""

from collections import defaultdict
from dataclasses import replace

from referee_app.event.describe import pair_notes, stage_name
from referee_app.event.name_order import in_name_order
from referee_app.event.names import entrant_name
from referee_app.event.outcome import final_places
from referee_app.event.pair_results import pair_standings
from referee_app.event.snapshot import Snapshot
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, joined, text
from referee_app.play.entrants import Entrant
from referee_app.play.where import group_letter
from referee_app.reports.columns import NUMBER, PAIR, PLAYERS
from referee_app.reports.common import players_of, report, team_name
from referee_app.reports.handouts.player_cards import Itineraries
from referee_app.reports.prose import Paragraph
from referee_app.reports.report import Report, Subject
from referee_app.reports.results.pair import matches_table, team_pair_matches_table
from referee_app.reports.results.standings import rank_shown
from referee_app.reports.results.why import plain_number
from referee_app.tournament.standings import Standing
from referee_app.values.tables import Cell, Table, signed


def pair_views(snapshot: Snapshot) -> list[Report]:
    """Return any teams and then the pairs, each in the order of their names. A single match needs none."""
    if not snapshot.event.is_tournament:
        return []
    positions = _positions(snapshot)
    if snapshot.event.teams:
        return [*_team_views(snapshot, positions), *_views_of_pairs_in_teams(snapshot)]
    if snapshot.event.is_club_night:
        return _player_views(snapshot, positions)
    views = []
    for pair in in_name_order(snapshot.entrants.values()):
        views.append(_pair_view(snapshot, pair, positions[pair.number], [matches_table(snapshot, pair.number)]))
    return views


def _pair_view(snapshot: Snapshot, pair: Entrant, position: list[Words], tables: list[Table]) -> Report:
    number = text("No. {number}", number=pair.number)
    team = team_name(snapshot, pair.number)
    unit = pair.unit
    # A team is often named after its unit.
    if unit == team:
        unit = ""
    about = joined([number, team, unit, pair_notes(snapshot, pair)])
    view = report(snapshot, pair.name, about, tables)
    return replace(
        view,
        body=[Paragraph(line) for line in position],
        subject=Subject("pair", pair.number, pair.name, players_of(pair)),
    )


def _player_views(snapshot: Snapshot, positions: dict[int, list[Words]]) -> list[Report]:
    """A player's view begins with where to sit, for as long as there are rounds to play."""
    itineraries = Itineraries(snapshot)
    views = []
    for player in in_name_order(snapshot.entrants.values()):
        tables = [replace(matches_table(snapshot, player.number), caption=text("Matches"))]
        notes: list[Words] = []
        seats = itineraries.still_to_play(player.number)
        if seats.rows:
            tables.insert(0, replace(seats, caption=text("Where to sit")))
            notes = itineraries.notes
        view = _pair_view(snapshot, player, positions[player.number], tables)
        subject = Subject("player", player.number, entrant_name(snapshot, player.number))
        views.append(replace(view, notes=notes, subject=subject))
    return views


def _team_views(snapshot: Snapshot, positions: dict[int, list[Words]]) -> list[Report]:
    field = snapshot.field
    views = []
    for team in in_name_order(field.entrants.values()):
        pairs = [snapshot.entrant(number) for number in field.entrants_of(team.number)]
        members: list[list[Cell]] = [[pair.number, pair.name, players_of(pair)] for pair in pairs]
        tables = [
            replace(matches_table(snapshot, team.number), caption=text("Matches")),
            Table([NUMBER, PAIR, PLAYERS], members, text("Pairs")),
        ]
        about = joined([text("No. {number}", number=team.number), team.unit, pair_notes(field, team)])
        view = report(snapshot, team.name, about, tables)
        views.append(
            replace(
                view,
                body=[Paragraph(line) for line in positions[team.number]],
                subject=Subject("team", team.number, team.name),
            )
        )
    return views


def _views_of_pairs_in_teams(snapshot: Snapshot) -> list[Report]:
    standings = {standing.number: standing for standing in pair_standings(snapshot)}
    tables = {}
    for played in snapshot.published:
        for table, scored in played.tables.items():
            for number in scored.match.entrants:
                tables[played.number, number] = table
    views = []
    for pair in in_name_order(snapshot.entrants.values()):
        standing = standings.get(pair.number)
        if standing is None or not snapshot.published:
            views.append(_pair_view(snapshot, pair, [], []))
            continue
        position = joined(
            [text("Pairs' own results"), text("Rank {rank}", rank=standing.rank), _totals(snapshot, standing)]
        )
        views.append(_pair_view(snapshot, pair, [position], [team_pair_matches_table(snapshot, standing, tables)]))
    return views


def _positions(snapshot: Snapshot) -> dict[int, list[Words]]:
    """Say where each competitor stands: its final place if it has one, and then a line a stage, the latest first."""
    lines: dict[int, list[Words]] = defaultdict(list)
    for place in final_places(snapshot):
        parts: list[Words] = [text("Final place: {place}", place=place.place)]
        if place.award:
            parts.append(place.award.name)
        lines[place.number].append(joined(parts))
    for stage in reversed(snapshot.stages):
        if not stage.rounds:
            continue
        name: Words = ""
        if len(snapshot.stages) > 1:
            name = stage_name(snapshot, stage)
        reached = stage.words.reached()
        for standing in stage.ranking.standings():
            lines[standing.number].append(
                joined([name, reached.get(standing.number) or _rank_in(snapshot, stage, standing)])
            )
    return lines


def _rank_in(snapshot: Snapshot, stage: ScoredStage, standing: Standing) -> Words:
    group = None
    if stage.grouped:
        group = text("Group {group}", group=group_letter(standing.group))
    return joined([group, text("Rank {rank}", rank=rank_shown(stage, standing)), _totals(snapshot, standing)])


def _totals(snapshot: Snapshot, standing: Standing) -> Words:
    return text(
        "{points} pts · {difference} {diff}",
        points=plain_number(standing.points),
        difference=snapshot.measures.difference,
        diff=signed(standing.level_diff),
    )
