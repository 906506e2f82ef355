"""The notes below a stage's standings, which say how it is ranked and how to read the table."""

from referee_app.event.snapshot import Snapshot
from referee_app.formats.notice import absence_text, margin_text, team_absence_text
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, counted, listed, text
from referee_app.reports.common import team_score_notes
from referee_app.reports.remarks import remarks_for
from referee_app.tournament.records import ABSENT, BYE, FORFEITS, Kind
from referee_app.tournament.tiebreaks import tiebreaks_text
from referee_app.values.tables import signed


def standings_notes(snapshot: Snapshot, stage: ScoredStage, *, has_cut_line: bool) -> list[Words]:
    standings = stage.ranking.standings()
    kinds = _kinds_of_record(stage)
    notes = [_how_ranked(snapshot, stage), _legend(snapshot, stage), *team_score_notes(snapshot, stage)]
    notes += mean_notes(snapshot)
    if snapshot.event.is_club_night and "bye" in kinds:
        notes.append(_sitting_out_text(snapshot, stage))
    if stage.settings.is_league and "pending" in kinds:
        notes.append(text("A match that is still to play counts nothing for either side."))
    if kinds.intersection(FORFEITS):
        notes.append(remarks_for(snapshot).forfeits)
    if "missed" in kinds and not stage.settings.DRAWN:
        notes.append(text("–: missed."))
    notes += absence_notes(snapshot, stage)
    if stage.settings.level_points:
        notes.append(margin_text(stage.settings, snapshot.measures))
    if stage.ranking.rules.carried:
        notes.append(text("The points of the stage before are carried."))
        if _brings_byes(stage):
            notes.append(text("Those from a smaller group bring a bye for each match fewer that they had."))
    if stage.settings.tiered and stage.grouped:
        notes.append(text("Places run through group A, then group B, and so on."))
    if any(standing.disqualified for standing in standings):
        notes.append(remarks_for(snapshot).disqualified)
    if has_cut_line:
        notes.append(remarks_for(snapshot).cut_line)
    decisions = [standing.decision for standing in standings if standing.decision]
    if stage.settings.from_each_table:
        # A tie at a table need not be one in the standings.
        decisions += stage.settings.decisions
    for decision in dict.fromkeys(decisions):
        names = listed(map(snapshot.field.name, decision.order))
        notes.append(text("Tie of {names}: {reason}", names=names, reason=decision.reason))
    return notes


def mean_notes(snapshot: Snapshot) -> list[Words]:
    """Say how a table of individuals gives points. A game of two sides needs no such note."""
    if not snapshot.individual:
        return []
    mean = text("A round's points are the mean of the match points against each other player at the table.")
    if snapshot.game.FINALS_KEY == "levels":
        return [mean, text("The levels that a player climbs stand for the level difference.")]
    return [mean, text("A player's own score stands for the score difference.")]


def _sitting_out_text(snapshot: Snapshot, stage: ScoredStage) -> Words:
    ranking = stage.ranking.rules
    return counted(
        "Sitting out (a bye) gives {n} match point, and a {difference} of {diff}.",
        "Sitting out (a bye) gives {n} match points, and a {difference} of {diff}.",
        ranking.points(BYE),
        difference=snapshot.measures.difference,
        diff=signed(ranking.difference(BYE)),
    )


def absence_notes(snapshot: Snapshot, stage: ScoredStage) -> list[Words]:
    """Say what staying away costs, if anybody has done so where it counts."""
    settings = stage.settings
    notes: list[Words] = []
    if not settings.DECISIVE and _kinds_of_record(stage).intersection(ABSENT):
        notes += absence_text(settings, snapshot.game)
    is_priced_for_teams = bool(snapshot.event.teams) and settings.absence == "heaviest_defeat"
    if is_priced_for_teams and (notes or _any_table_was_forfeited(stage)):
        notes += team_absence_text(snapshot.game)
    return notes


def _how_ranked(snapshot: Snapshot, stage: ScoredStage) -> Words:
    if stage.settings.DECISIVE:
        if stage.previous:
            return text("Ranked by the round reached, then by the stage before.")
        return text("Ranked by the round reached.")
    if not stage.settings.tiebreaks:
        return text("Ranked by match points; those still equal share a rank.")
    names = tiebreaks_text(snapshot.measures, stage.settings.tiebreaks)
    return text("Ranked by match points, then: {tiebreaks}. Those still equal share a rank.", tiebreaks=names)


def _legend(snapshot: Snapshot, stage: ScoredStage) -> Words:
    figure = snapshot.competing.figure_name(snapshot.game)
    if snapshot.individual:
        return text("Each round shows the place at the table, the player's {figure}, and the points.", figure=figure)
    if snapshot.event.is_club_night:
        return text("Each round shows the result, with the {figure} of the player's own side first.", figure=figure)
    if stage.all_play_all:
        return text(
            "Column 1 has the result against the first of the group, the row's own {figure} first, and so on.",
            figure=figure,
        )
    return text(
        "Each round shows the opponent's number and the result, with the row's own {figure} first.", figure=figure
    )


def _kinds_of_record(stage: ScoredStage) -> set[Kind]:
    """Return every kind of record that occurs in a stage's standings."""
    kinds: set[Kind] = set()
    for standing in stage.ranking.standings():
        for record in standing.records:
            kinds.add(record.kind)
    return kinds


def _any_table_was_forfeited(stage: ScoredStage) -> bool:
    for played in stage.rounds:
        for match in played.stored.matches:
            if match.has_forfeit:
                return True
    return False


def _brings_byes(stage: ScoredStage) -> bool:
    """Say whether any member has a bye that makes up for a smaller group in a round that is carried."""
    for standing in stage.ranking.standings():
        for (earlier, _), record in zip(stage.ranking.counted, standing.records, strict=True):
            if record.kind == "bye" and earlier.grouped and earlier.all_play_all:
                return True
    return False
