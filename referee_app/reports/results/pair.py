"""One competitor's matches through the whole event."""

from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, text
from referee_app.reports.columns import NOTES, OPPONENTS, PARTNER, POINTS, ROUND, TABLE, strong
from referee_app.reports.common import difference_column
from referee_app.reports.report import Encounter
from referee_app.reports.results.company import Company, mean_text
from referee_app.reports.results.encounters import Encounters, encounters_in
from referee_app.tournament.ranking import Ranking
from referee_app.tournament.records import Record
from referee_app.tournament.standings import Standing
from referee_app.values.tables import Cell, Column, Table, without_empty_columns


def matches_table(snapshot: Snapshot, number: int) -> Table:
    """List the rounds of a competitor, which is a team in an event for teams and otherwise an entrant."""
    rows: list[list[Cell]] = []
    for played in snapshot.published:
        stage = snapshot.stages[played.stage]
        was_expected = not stage.settings.DRAWN and number in stage.members
        if number not in played.records and not was_expected:
            continue
        # The stage keeps these, so asking for every competitor does not work them out again.
        record = stage.ranking.counted_records[len(stage.ranking.rules.carried) + played.index].of(number)
        encounters = encounters_in(snapshot.as_in(played.number))
        encounter = encounters.cell(stage.ranking.rules, record, played, number)
        points = None
        if not stage.settings.DECISIVE:
            points = encounter.points
        table = None
        role: Words | None = ""
        meeting = played.meeting_of.get(number)
        if meeting:
            table = meeting.table
            role = stage.words.role(played, meeting.sides, meeting.place)
        if record.against:
            role = mean_text(stage.ranking.rules, record.against)
        margin = _margin(stage.ranking.rules, record)
        met = _company_cells(snapshot, encounter)
        rows.append([played.number, table, *met, encounters.result(record), margin, points, role])
    return without_empty_columns(Table([*_columns(snapshot), NOTES], rows))


def _company_cells(snapshot: Snapshot, encounter: Encounter) -> list[Cell]:
    """Return a cell for the opponent. At a club night one for the partner comes before it."""
    if not snapshot.event.is_club_night:
        return [encounter.company]
    if isinstance(encounter.company, Company):
        return [encounter.company.partner, encounter.company.opponents_with_figures]
    return [None, None]


def team_pair_matches_table(snapshot: Snapshot, standing: Standing, tables: dict[tuple[int, int], int]) -> Table:
    """List the matches of one pair of a team, as they count in the pairs' own results.

    `standing` is its row in those results, and `tables` gives the table for a round's number and a pair's.
    """
    rows: list[list[Cell]] = []
    for played, record in zip(snapshot.published, standing.records, strict=True):
        if record.kind == "not_due":
            continue
        ranking = Ranking(absence_is_defeat=played.terms.absence.is_heaviest_defeat)
        encounters = Encounters(snapshot.as_in(played.number))
        encounter = encounters.cell(ranking, record, played, standing.number)
        result = encounters.result(record)
        table = tables.get((played.number, standing.number))
        rows.append([played.number, table, encounter.company, result, _margin(ranking, record), encounter.points])
    return Table(_columns(snapshot), rows)


def _columns(snapshot: Snapshot) -> list[Column]:
    company = [Column(text("Opponent"), "text", strong=True)]
    if snapshot.event.is_club_night:
        company = [PARTNER, strong(OPPONENTS)]
    return [ROUND, TABLE, *company, Column(text("Result")), difference_column(snapshot), POINTS]


def _margin(ranking: Ranking, record: Record) -> int | None:
    if record.played or record.difference:
        return ranking.difference(record)
    return None
