"""Final places, and the unit ranking."""

from dataclasses import replace

from referee_app.event.describe import level_title
from referee_app.event.outcome import Place, final_places, unit_standings
from referee_app.event.snapshot import Snapshot
from referee_app.i18n import Words, listed, text, text_in
from referee_app.refusal import Refusal
from referee_app.reports.common import final_after, players_of, progress, report
from referee_app.reports.report import Cell, Column, Report, Table
from referee_app.reports.standings import stage_name


def places_report(snapshot: Snapshot) -> Report:
    columns = [
        Column(text("Place"), strong=True),
        Column(text("No."), minor=True),
        Column(text("Pair"), "text", strong=True),
        Column(text("Players"), "text", minor=True),
        Column(text("Unit"), "text"),
        Column(text("Got as far as"), "text", minor=True),
    ]
    reached = snapshot.knockout.tree.progress() if snapshot.knockout and snapshot.over else {}
    rows: list[list[Cell]] = []
    for place in final_places(snapshot):
        pair = snapshot.entrants[place.number]
        rows.append(
            [place.place, pair.number, pair.name, players_of(pair), pair.unit, _how_far(snapshot, place, reached)]
        )
    return report(snapshot, text("Final places"), progress(snapshot), [Table(columns, rows)], signed=True)


def _how_far(snapshot: Snapshot, place: Place, reached: dict[int, int]) -> Words:
    stage = snapshot.stages[place.stage]
    if stage.system != "knockout":
        return stage_name(snapshot, stage) if len(snapshot.stages) > 1 else ""
    tree = stage.tree
    if place.number == tree.final.winner:
        return text("Champion")
    if tree.third and tree.third.games and place.number in tree.third.pairs:
        return text("Third-place match")
    return level_title(tree.depth, max(1, reached[place.number] // 3))


def units_report(snapshot: Snapshot) -> Report:
    columns = [
        Column(text("Rank"), strong=True),
        Column(text("Unit"), "text", strong=True),
        Column(text_in("match points", "Points"), strong=True),
        Column(text("Level diff."), "signed"),
        Column(text("Pairs that count"), "text", minor=True),
    ]
    rows: list[list[Cell]] = [
        [unit.rank, unit.unit, unit.points, unit.level_diff, listed(map(snapshot.name, unit.pairs))]
        for unit in unit_standings(snapshot)
    ]
    first = snapshot.stages[0]
    best = first.settings.unit_pairs
    note = (
        text("By the match points, then the level difference, of each unit's best {n} in the first stage.", n=best)
        if best
        else text("By the match points, then the level difference, of all its pairs in the first stage.")
    )
    return report(
        snapshot,
        text("Unit ranking"),
        final_after(first.rounds[-1].number) if first.rounds and first.finished else progress(snapshot),
        [Table(columns, rows)],
        [note],
        signed=True,
    )


def notice_report(snapshot: Snapshot) -> Report:
    """What is signed and posted at the end."""
    if not snapshot.over:
        raise Refusal(text("The final notice is ready once the last round has been played."))
    parts = [places_report(snapshot), *([units_report(snapshot)] if unit_standings(snapshot) else [])]
    tables = [replace(part.tables[0], caption=part.name) for part in parts]
    notes = [note for part in parts for note in part.notes]
    return report(snapshot, text("Final notice"), progress(snapshot), tables, notes, signed=True)
