"""Which reports there are, and which go into the workbook."""

from collections.abc import Callable

from referee_app.event.snapshot import Snapshot
from referee_app.reports.records import corrections_report, deals_report, pairs_report, penalties_report
from referee_app.reports.report import Report
from referee_app.reports.rounds import pairings_report, results_report
from referee_app.reports.rules_sheet import rules_report
from referee_app.reports.standings import standings_report

REPORTS: dict[str, Callable[[Snapshot], Report]] = {
    "standings": standings_report,
    "pairings": pairings_report,
    "results": results_report,
    "deals": deals_report,
    "penalties": penalties_report,
    "corrections": corrections_report,
    "pairs": pairs_report,
    "rules": rules_report,
}


def workbook_reports(snapshot: Snapshot) -> list[Report]:
    reports = [standings_report(snapshot, stage) for stage in range(snapshot.stage_index, -1, -1)]
    reports += [results_report(snapshot, played.number) for played in snapshot.published]
    reports += [deals_report(snapshot), penalties_report(snapshot)]
    if snapshot.event.corrections:
        reports.append(corrections_report(snapshot))
    return [*reports, pairs_report(snapshot), rules_report(snapshot)]
