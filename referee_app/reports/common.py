"""What many reports share: the heading and status, and the cells that say who a pair or a team is."""

from collections.abc import Sequence

from referee_app.event.describe import event_name, round_role
from referee_app.event.league import played_text
from referee_app.event.scores_in_words import games_so_far, games_text, in_place_of_figures
from referee_app.event.snapshot import Snapshot
from referee_app.event.warnings import loose_ends, loose_ends_text
from referee_app.formats.scored import ScoredStage
from referee_app.games.game import Game
from referee_app.language.i18n import Words, joined, listed, text
from referee_app.language.refusal import Refusal
from referee_app.play.entrants import Entrant
from referee_app.play.meetings import Meeting, ScoredMatch
from referee_app.play.scored import ScoredRound
from referee_app.play.sittings import Sitting
from referee_app.reports.columns import PAIR, PLAYER, PLAYERS, UNIT, minor
from referee_app.reports.report import Report
from referee_app.tournament.records import STAYED_AWAY
from referee_app.tournament.standings import Standing
from referee_app.values.tables import Cell, Column, Table, without_empty_columns

# On the wall, a hall of this size takes one page.
WALL_TABLES = 20
WALL_PAIRS = 40

REFEREE_SIGNS = text("Referee:")
DRAFT = text("DRAFT: not yet published")


def report(
    snapshot: Snapshot,
    name: Words,
    status: Words,
    tables: Sequence[Table],
    notes: Sequence[Words] = (),
    *,
    signed: bool = False,
    wall: int = 0,
) -> Report:
    """Make a report under the event's heading, without the text columns that nobody filled in.

    A `signed` report has a line for the chief referee. `wall` is explained in `Report`.
    """
    event = snapshot.event
    signatures = []
    if signed:
        signatures = [text("Chief referee: {name}", name=event.chief_referee), text("Date:")]
    details = joined([event.date, event.venue, event.organiser])
    tables = [without_empty_columns(table) for table in tables]
    if event.is_club_night:
        # A player has no members, so even a list that is still empty has no column for them.
        tables = [table.without(PLAYERS) for table in tables]
    return Report(event_name(snapshot), name, status, tables, notes, signatures, details, wall=wall)


def progress(snapshot: Snapshot) -> Words:
    """Return the status that says how far the event has got, and whether its results are final."""
    current = snapshot.current
    if current is None:
        return text("Before round 1")
    if snapshot.over:
        return text("Final results")
    if snapshot.league:
        return text("Provisional: {played}", played=played_text(snapshot.league))
    if current.missing:
        return text("Provisional: round {round} is in play", round=current.number)
    return text("Provisional, after round {round}", round=current.number)


def unsettled(snapshot: Snapshot) -> list[Words]:
    """Return a note of any loose ends in final results, since nobody should sign those without knowing."""
    if not snapshot.over:
        return []
    ends = loose_ends(snapshot)
    if not ends:
        return []
    return [text("Not yet settled. {why}", why=loose_ends_text(ends))]


def chosen_round(snapshot: Snapshot, number: int | None) -> ScoredRound:
    """Return the round with this number or, given none, the latest that is published."""
    if number is not None:
        return snapshot.round(number)
    if snapshot.current is None:
        raise Refusal(text("No round has been published yet."))
    return snapshot.current


def round_status(snapshot: Snapshot, played: ScoredRound) -> Words:
    if played.stored.draft:
        return DRAFT
    return round_role(snapshot, played)


def without_result(played: ScoredRound, meeting: Meeting) -> Words:
    """Return the words for a meeting that shows no result. In duplicate it may have one that has to wait."""
    if any(scored.match.table in played.missing for scored in meeting.tables):
        return joined([_score_so_far(meeting), text("no result")])
    return text("finished")


def signatures_at(game: Game) -> list[Words]:
    """Return who signs for a table's result. Individuals are too many to sign, so the one who kept the score does."""
    if game.partnered:
        return [text("North-South signs:"), text("East-West signs:"), REFEREE_SIGNS]
    return [text("Scorer:"), text("Checked by:"), REFEREE_SIGNS]


def _score_so_far(meeting: Meeting) -> Words:
    if isinstance(meeting, Sitting) and any(meeting.score_in_games):
        return games_text(meeting.score_in_games)
    return ""


def empty_cells(count: int) -> list[Cell]:
    return [None] * count


def players_of(pair: Entrant) -> Words:
    """List a pair's players, unless its name already says who they are."""
    names = pair.names
    if all(player in pair.name for player in names):
        return ""
    return listed(names)


def team_name(snapshot: Snapshot, pair: int) -> str:
    """Return the name of a pair's team, or nothing if it is in none."""
    if not snapshot.event.teams:
        return ""
    team = snapshot.competitor_of(pair)
    if not team:
        return ""
    return snapshot.field.name(team)


def team_or_unit(snapshot: Snapshot, pair: Entrant) -> str:
    return team_name(snapshot, pair.number) or pair.unit


def competitor_column(snapshot: Snapshot) -> Column:
    return Column(snapshot.competing.TITLE, "text", strong=True)


def entrant_column(snapshot: Snapshot) -> Column:
    """Return the column for the names of those who sit down, who are pairs even in an event for teams."""
    if snapshot.event.is_club_night:
        return PLAYER
    return PAIR


def competitor_cells(snapshot: Snapshot, number: int) -> list[Cell]:
    """Return a competitor's number, name, players and unit. A team's unit is left out where its name says it."""
    competitor = snapshot.field.entrants[number]
    unit = competitor.unit
    if snapshot.event.teams and unit in competitor.name:
        unit = ""
    return [number, competitor.name, players_of(competitor), unit]


def home_column(snapshot: Snapshot) -> Column:
    """Return the column for a pair's team or, in an event without teams, for its unit."""
    if snapshot.event.teams:
        return Column(text("Team"), "text")
    return minor(UNIT)


def seated_cells(snapshot: Snapshot, number: int) -> list[Cell]:
    """Return a pair's number, name and players, and then its team or unit."""
    pair = snapshot.entrants[number]
    return [number, pair.name, players_of(pair), team_or_unit(snapshot, pair)]


def difference_column(snapshot: Snapshot) -> Column:
    return Column(snapshot.measures.difference_short, "signed")


def final_cells(scored: ScoredMatch) -> list[Cell]:
    """Return a cell for each side, with its final figure or the word that it did not come."""
    outcome = scored.outcome
    if outcome is None:
        return [*games_so_far(scored)] or empty_cells(scored.game.sides)
    if outcome.figures:
        return [scored.game.paper.figure_cell(figure) for figure in outcome.figures]
    return [mark or None for mark in in_place_of_figures(outcome)]


def team_score_notes(snapshot: Snapshot, stage: ScoredStage) -> list[Words]:
    """Explain the figures of a meeting of teams. An event without teams needs no such note."""
    if not snapshot.event.teams:
        return []
    if snapshot.game.by_boards:
        if stage.settings.absence == "heaviest_defeat":
            return [text("A team's score is the boards that it won.")]
        return [text("A team's score is the boards that it won; after a forfeit, the tables.")]
    if stage.settings.team_score == "tables":
        return [text("A team's score is the tables that it won.")]
    return [text("A team's score is its pairs' “{total}”, added up.", total=snapshot.measures.total)]


def won_drawn_lost(standing: Standing, *, bye_is_won: bool = True) -> str:
    """Return a record such as "4-1-2". A forfeit counts as won or lost."""
    won = drawn = lost = 0
    for record in standing.records:
        if record.kind in ("win", "forfeit_win") or (record.kind == "bye" and bye_is_won):
            won += 1
        elif record.kind == "draw":
            drawn += 1
        elif record.kind == "loss" or record.kind in STAYED_AWAY:
            lost += 1
    return f"{won}-{drawn}-{lost}"
