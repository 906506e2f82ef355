"""Which printouts there are, and which reports go into the workbook and the web page.

To add a printout, write a function that makes its `Report`, and give it a line in `BEFORE`, `DURING` or `AFTER`.
"""

from referee_app.event.league import begun_leagues
from referee_app.event.snapshot import Snapshot
from referee_app.event.units import shows_units
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, text
from referee_app.play.competing import Players
from referee_app.reports import occasions as when
from referee_app.reports.audience import for_the_hall
from referee_app.reports.common import chosen_round, progress
from referee_app.reports.gathering import as_one_list, one_below_another, without_blanks
from referee_app.reports.handouts.booklet import booklet_reports
from referee_app.reports.handouts.certificates import certificates_report
from referee_app.reports.handouts.news import news_report
from referee_app.reports.handouts.notice import notice_report
from referee_app.reports.handouts.pair_views import pair_views
from referee_app.reports.handouts.player_cards import player_cards_report
from referee_app.reports.handouts.prize_receipt import prize_receipt_report
from referee_app.reports.handouts.regulations import regulations_report
from referee_app.reports.handouts.rules_sheet import rules_report
from referee_app.reports.handouts.schedule import is_known_in_full, schedule_report, whole_schedule_report
from referee_app.reports.handouts.slips import blank_slips_report, slips_report
from referee_app.reports.handouts.table_cards import table_cards_report
from referee_app.reports.printout import Printout, Scope, formal, of_event, of_round, of_stage
from referee_app.reports.report import Report
from referee_app.reports.results.boards import boards_report
from referee_app.reports.results.bracket import bracket_report
from referee_app.reports.results.honours import special_awards_reports
from referee_app.reports.results.league import crosstable_report, to_play_report
from referee_app.reports.results.pair_lists import check_in_report, pairs_report
from referee_app.reports.results.places import places_report, units_report
from referee_app.reports.results.records import corrections_report, penalties_report
from referee_app.reports.results.rounds import by_pair_report, pairings_report, results_report
from referee_app.reports.results.score_sheets import deals_report, sheet_report
from referee_app.reports.results.standings import standings_report
from referee_app.reports.results.teams import pair_standings_report, teams_report


def _latest_stage_first(snapshot: Snapshot) -> list[ScoredStage]:
    """Return the stage in play, and then those before it."""
    begun = snapshot.stages[: snapshot.stage_index + 1]
    return list(reversed(begun))


def _latest_league_first(snapshot: Snapshot) -> list[ScoredStage]:
    return list(reversed(begun_leagues(snapshot)))


def _nearest_bracket_first(snapshot: Snapshot) -> list[ScoredStage]:
    """Return the knock-outs that are in play or to come, and then the past ones from the latest."""
    coming = [stage for stage in snapshot.bracket_stages if stage.index >= snapshot.stage_index]
    past = [stage for stage in snapshot.bracket_stages if stage.index < snapshot.stage_index]
    return [*coming, *reversed(past)]


def _new_round(snapshot: Snapshot, scope: Scope) -> list[Report]:
    return [pairings_report(snapshot, scope.round), *_by_pair(snapshot, scope), slips_report(snapshot, scope.round)]


def _by_pair(snapshot: Snapshot, scope: Scope) -> list[Report]:
    # Players who came alone know their names better than their numbers.
    usual_order = "name" if snapshot.event.is_club_night else "number"
    return [by_pair_report(snapshot, scope.round, by_name=(scope.order or usual_order) == "name")]


def _slips(snapshot: Snapshot, scope: Scope) -> list[Report]:
    return [slips_report(snapshot, scope.round, scope.table)]


def _score_sheets(snapshot: Snapshot, scope: Scope) -> list[Report]:
    if scope.table is not None:
        return [sheet_report(snapshot, scope.round, scope.table)]
    tables = chosen_round(snapshot, scope.round).tables
    if not tables:
        # A round of nothing but byes has no score sheet.
        return [results_report(snapshot, scope.round)]
    return [sheet_report(snapshot, scope.round, table) for table in tables]


def _player_cards(snapshot: Snapshot, scope: Scope) -> list[Report]:
    return [player_cards_report(snapshot)]


# The key is the name that `referee export --report` takes. The window offers them in this order.
BEFORE = {
    "regulations": formal(text("Regulations"), regulations_report, when.in_a_tournament),
    "booklet": formal(text("Booklet"), booklet_reports, when.in_a_tournament),
    "schedule": of_stage(text("Schedule"), whole_schedule_report, when.in_a_tournament, draft=True),
    "check_in": of_event(text("Check-in"), check_in_report, when.in_a_tournament),
    "player_cards": Printout(text("Players' cards"), _player_cards, when.at_a_club_night),
    "table_cards": of_event(text("Table cards"), table_cards_report, when.in_a_hall),
    "rules": of_event(text("Rules"), rules_report, when.always),
    "blank_slips": of_event(text("Blank slips"), blank_slips_report, when.with_slips),
    "pairs": of_event(text("Pairs"), pairs_report, when.in_a_tournament),
    "teams": of_event(text("Teams"), teams_report, when.with_teams),
}
DURING = {
    "league": of_stage(text("League table"), crosstable_report, when.once_a_league_begins, _latest_league_first),
    "to_play": of_event(text("Still to play"), to_play_report, when.while_a_league_is_open, picture=True),
    "round": Printout(text("All for a new round"), _new_round, when.once_paired_in_a_hall, asks=("round", "order")),
    "pairings": of_round(text("Pairings, by table"), pairings_report, when.once_paired_in_a_hall, picture=True),
    "by_pair": Printout(
        text("Pairings, by pair"), _by_pair, when.once_paired_in_a_hall, asks=("round", "order"), picture=True
    ),
    "slips": Printout(text("Score slips"), _slips, when.once_paired, asks=("round", "table")),
    "results": of_round(text("Results"), results_report, when.once_paired, picture=True),
    "sheet": Printout(text("Score sheet"), _score_sheets, when.with_a_match, asks=("round", "table")),
    "boards": of_round(text("Boards, side by side"), boards_report, when.with_boards),
    "standings": of_stage(text("Standings"), standings_report, when.with_standings, _latest_stage_first),
    "pair_standings": of_event(text("Pairs' own results"), pair_standings_report, when.once_teams_play, picture=True),
    "units": of_event(text("Unit ranking"), units_report, when.with_units, picture=True),
    "bracket": of_stage(text("Bracket"), bracket_report, when.with_a_bracket, _nearest_bracket_first),
    "deals": of_event(text("Deals"), deals_report, when.once_paired),
    "penalties": of_event(text("Penalties"), penalties_report, when.with_penalties, record=True),
    "corrections": of_event(text("Corrections"), corrections_report, when.with_corrections, record=True),
}
AFTER = {
    "notice": formal(text("Final notice"), notice_report, when.with_places, picture=True),
    "certificates": formal(text("Certificates"), certificates_report, when.with_winners),
    "prize_receipt": formal(text("Prize receipt"), prize_receipt_report, when.with_winners),
    "news": formal(text("News report"), news_report, when.with_places),
    "places": of_event(text("Final places"), places_report, when.once_over, picture=True),
}
PRINTOUTS = BEFORE | DURING | AFTER


# At a club night these printouts are about players, and nobody is paired.
CLUB_NIGHT_TITLES = {
    "pairings": text("Seats, by table"),
    "by_pair": text("Seats, by player"),
    "pairs": Players.ENTRANTS,
}


def printout_title(snapshot: Snapshot, name: str, usual: Words) -> Words:
    """Return what the printout or the wall's view of this name is called in an event."""
    if snapshot.event.is_club_night:
        return CLUB_NIGHT_TITLES.get(name, usual)
    return usual


def printouts_on_offer(snapshot: Snapshot) -> list[str]:
    """Name the printouts that have something to show now."""
    return [name for name, printout in PRINTOUTS.items() if printout.offered(snapshot)]


def stages_for(snapshot: Snapshot, name: str) -> list[ScoredStage]:
    """Return the stages that a printout can be about, the likeliest first."""
    return PRINTOUTS[name].stages(snapshot)


def ranking_reports(snapshot: Snapshot) -> list[Report]:
    """Return every ranking that the event has, the most important first."""
    reports = []
    by_places = snapshot.ranks_by_places
    if by_places:
        reports.append(places_report(snapshot))
    for stage in _latest_stage_first(snapshot):
        is_closing_knockout = stage.settings.DECISIVE and stage is snapshot.stages[-1]
        # The standings of a closing knock-out would only repeat the final places.
        if not (by_places and is_closing_knockout):
            reports.append(standings_report(snapshot, stage.index))
    if snapshot.event.teams:
        reports.append(pair_standings_report(snapshot))
    if shows_units(snapshot):
        reports.append(units_report(snapshot))
    return reports


def workbook_reports(snapshot: Snapshot) -> list[Report]:
    """Return the referee's record of the whole event, with every reason and every score.

    The rounds share a sheet, since each alone would print as a page with a few lines on it.
    """
    snapshot = snapshot.without_draft
    status = progress(snapshot)
    rounds = as_one_list(PRINTOUTS["results"].title, status, _results_by_round(snapshot))
    rounds += one_below_another(PRINTOUTS["boards"].title, status, _boards_by_round(snapshot))
    return without_blanks(snapshot, _whole_event(snapshot, rounds, _records(snapshot)))


def web_reports(snapshot: Snapshot) -> list[Report]:
    """Return the whole event as it may be passed round.

    The pairings of a round in play come first, and a view for each team and each pair comes last.
    """
    snapshot = for_the_hall(snapshot.without_draft)
    reports = []
    if when.while_a_league_is_open(snapshot):
        reports += [crosstable_report(snapshot), to_play_report(snapshot)]
    elif snapshot.event.is_tournament and snapshot.current and snapshot.current.missing:
        reports.append(pairings_report(snapshot))
    rounds = [*_results_by_round(snapshot).values(), *_boards_by_round(snapshot).values()]
    reports += _whole_event(snapshot, rounds, records=[])
    reports += pair_views(snapshot)
    return reports


def _whole_event(snapshot: Snapshot, rounds: list[Report], records: list[Report]) -> list[Report]:
    """Put the reports of a whole event in their order, with the given `rounds` and `records` among them."""
    main_ranking, *other_rankings = ranking_reports(snapshot)
    reports = [main_ranking, *special_awards_reports(snapshot)]
    for stage in reversed(snapshot.begun_brackets):
        reports.append(bracket_report(snapshot, stage.index))
    reports += other_rankings
    for stage in snapshot.stages:
        if stage.rounds and is_known_in_full(stage) and not stage.finished:
            reports.append(schedule_report(snapshot, stage.index))
    reports += rounds
    deals = deals_report(snapshot)
    if _has_rows(deals):
        reports.append(deals)
    reports += records
    if snapshot.event.teams:
        reports.append(teams_report(snapshot))
    if snapshot.event.is_tournament or not snapshot.individual:
        reports.append(pairs_report(snapshot))
    reports.append(rules_report(snapshot))
    return reports


def _results_by_round(snapshot: Snapshot) -> dict[int, Report]:
    if snapshot.individual and not snapshot.event.is_tournament:
        return {}
    return {played.number: results_report(snapshot, played.number) for played in snapshot.published}


def _boards_by_round(snapshot: Snapshot) -> dict[int, Report]:
    if not (snapshot.game.duplicate and snapshot.event.teams):
        return {}
    return {played.number: boards_report(snapshot, played.number) for played in snapshot.published}


def _records(snapshot: Snapshot) -> list[Report]:
    """Return the penalties and the corrections, where there are any."""
    reports = []
    for printout in PRINTOUTS.values():
        if printout.record:
            reports += printout.make(snapshot, Scope())
    return [report for report in reports if _has_rows(report)]


def _has_rows(report: Report) -> bool:
    return any(table.rows for table in report.tables)
