"""Which reports there are, and which go into the workbook."""

from collections.abc import Callable

from referee_app.event.outcome import unit_standings
from referee_app.event.snapshot import Snapshot
from referee_app.reports.bracket import bracket_report
from referee_app.reports.places import places_report, units_report
from referee_app.reports.records import corrections_report, deals_report, pairs_report, penalties_report
from referee_app.reports.report import Report
from referee_app.reports.rounds import pairings_report, results_report
from referee_app.reports.rules_sheet import rules_report
from referee_app.reports.standings import standings_report

REPORTS: dict[str, Callable[[Snapshot], Report]] = {
    "standings": standings_report,
    "pairings": pairings_report,
    "results": results_report,
    "bracket": bracket_report,
    "places": places_report,
    "units": units_report,
    "deals": deals_report,
    "penalties": penalties_report,
    "corrections": corrections_report,
    "pairs": pairs_report,
    "rules": rules_report,
}


def ranking_reports(snapshot: Snapshot) -> list[Report]:
    """Final places, where they say more than the standings; each stage, the latest first; and the units."""
    places = snapshot.over and (len(snapshot.stages) > 1 or snapshot.knockout)
    stages = [
        stage.index
        for stage in snapshot.stages[: snapshot.stage_index + 1]
        if not (places and stage is snapshot.knockout)
    ]
    reports = [
        *([places_report(snapshot)] if places else []),
        *(standings_report(snapshot, index) for index in reversed(stages)),
    ]
    return reports + ([units_report(snapshot)] if snapshot.published and unit_standings(snapshot) else [])


def workbook_reports(snapshot: Snapshot) -> list[Report]:
    reports = ranking_reports(snapshot)
    if snapshot.knockout and snapshot.knockout.rounds:
        reports.insert(1, bracket_report(snapshot))
    reports += [results_report(snapshot, played.number) for played in snapshot.published]
    reports += [deals_report(snapshot), penalties_report(snapshot)]
    if snapshot.event.corrections:
        reports.append(corrections_report(snapshot))
    return [*reports, pairs_report(snapshot), rules_report(snapshot)]
