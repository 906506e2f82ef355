"""The standings, as a crosstable."""

from referee_app.event.model import Entrant
from referee_app.event.places import round_name
from referee_app.event.snapshot import Snapshot
from referee_app.i18n import Words, text, text_in
from referee_app.reports.common import players_of, progress, report
from referee_app.reports.report import Cell, Column, Encounter, Report, Table
from referee_app.scoring.levels import score_line
from referee_app.tournament.settings import StageSettings, tiebreaks_text
from referee_app.tournament.standings import Record, points_by_kind


def standings_report(snapshot: Snapshot, stage_index: int | None = None) -> Report:
    index = snapshot.stage_index if stage_index is None else stage_index
    stage, ladder = snapshot.event.stages[index], snapshot.rules.ladder
    worth = points_by_kind(stage)

    def encounter(record: Record) -> Encounter:
        levels = score_line(ladder, (record.reached, record.conceded)) if record.played else ""
        points = None if record.kind == "pending" else worth.get(record.kind, 0)
        return Encounter(
            record.kind,
            record.opponent,
            levels,
            points,
            snapshot.name(record.opponent) if record.opponent else "",
        )

    columns = [
        Column(text("Rank"), strong=True),
        Column(text("No.")),
        Column(text("Pair"), "text", strong=True),
        Column(text("Players"), "text"),
        Column(text("Unit"), "text"),
        *(Column(round_name(played.number), "encounter") for played in snapshot.stage_rounds(index)),
        Column(text("W-D-L")),
        Column(text_in("match points", "Points"), strong=True),
        Column(text("Level diff."), "signed", strong=True),
        Column(text("Notes"), "text"),
    ]
    rows: list[list[Cell]] = []
    for row in snapshot.standings(index):
        pair = snapshot.entrants[row.number]
        tally = (
            row.count("win", "bye", "forfeit_win"),
            row.count("draw"),
            row.count("loss", "forfeit_loss", "double_forfeit"),
        )
        rows.append(
            [
                row.rank,
                row.number,
                pair.name,
                players_of(pair),
                pair.unit,
                *map(encounter, row.records),
                "-".join(map(str, tally)),
                row.points,
                row.level_diff,
                _departure(snapshot, pair),
            ]
        )
    name = text("Standings") if len(snapshot.event.stages) == 1 else text("Standings, stage {stage}", stage=index + 1)
    return report(snapshot, name, progress(snapshot), [Table(columns, rows)], _notes(stage), signed=True)


def _notes(stage: StageSettings) -> list[Words]:
    order = text("Ranked by match points; pairs still equal share a rank.")
    if stage.tiebreaks:
        order = text(
            "Ranked by match points, then: {tiebreaks}. Pairs still equal share a rank.",
            tiebreaks=tiebreaks_text(stage.tiebreaks),
        )
    key = text(
        "Each round shows the result, the pair's own level first, and the opponent's number. "
        "FW, FL: won or lost by forfeit; FF: neither came; –: missed."
    )
    return [order, key]


def _departure(snapshot: Snapshot, pair: Entrant) -> Words:
    if pair.number in snapshot.expelled:
        return text("Disqualified")
    return text("Withdrawn") if pair.withdrawn_from and pair.withdrawn_from <= snapshot.planned_rounds else ""
