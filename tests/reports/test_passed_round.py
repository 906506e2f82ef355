"""What is passed round gives no reasons and no duplicate scores too early. The referee's record has them all."""

import re

import pytest

from referee_app.cli import main
from referee_app.desk.files.opening import create_event
from referee_app.reports.render.plain_text import as_plain_text
from referee_app.reports.render.web.page import web_page_html
from referee_app.reports.selection import PRINTOUTS, Scope, printouts_on_offer, web_reports, workbook_reports
from tests.phones.hall import fetch, serving
from tests.reports.confidential import (
    BOARD_SCORES,
    OFFENCES,
    SECRET,
    duplicate_round,
    with_a_level_final,
    with_penalties,
)

RECORDS = ("penalties", "corrections")
WITH_REASONS = [with_penalties, with_a_level_final]


def words_of(reports):
    page = web_page_html(reports, "en")
    return re.sub(r"<style>.*</style>|<[^>]*>", " ", page, flags=re.DOTALL)


def passed_round(snapshot):
    """Return the words of the web page and of every sheet that is not the referee's record, by name."""
    outputs = {"web page": words_of(web_reports(snapshot))}
    for name in printouts_on_offer(snapshot):
        if name not in RECORDS:
            outputs[name] = words_of(PRINTOUTS[name].make(snapshot, Scope()))
    return outputs


def leaks(outputs, secrets):
    leaked = []
    for name, words in outputs.items():
        leaked += [(name, secret) for secret in secrets if secret.lower() in words.lower()]
    return leaked


def boards_on_phones(served):
    return {view: fetch(served.url + view).words for view in ("tables", "standings", "bracket")}


@pytest.mark.parametrize("make", WITH_REASONS)
def test_no_sheet_that_is_passed_round_gives_a_reason(make):
    assert leaks(passed_round(make()), [SECRET, *OFFENCES]) == []


def test_what_is_passed_round_still_gives_the_effects():
    outputs = passed_round(with_penalties())
    for effect in ("fine 20", "Void deal", "East-West disqualified", "A fine is in no deal yet"):
        assert effect in outputs["web page"] and effect in outputs["sheet"]
    assert "the reason is in the referee" in outputs["standings"]


def test_the_workbook_keeps_every_reason():
    reports = [*workbook_reports(with_penalties()), *workbook_reports(with_a_level_final())]
    kept = set(re.findall(r"SECRET-(\w+)", words_of(reports)))
    on_sheets = {"note", "warning", "void", "award", "adjust", "cheating", "approver"}
    assert kept == on_sheets | {"tie", "what", "correction", "final"}
    assert all(offence in words_of(reports).lower() for offence in OFFENCES)


@pytest.mark.parametrize(
    ("report", "reason"), [("penalties", "SECRET-cheating"), ("corrections", "SECRET-correction"), ("sheet", None)]
)
def test_the_command_gives_reasons_only_in_a_record_that_is_asked_for_by_name(tmp_path, report, reason):
    stored = tmp_path / "event.tractor"
    create_event(stored, with_penalties().event)
    assert main(["export", str(stored), str(tmp_path / "out.html"), "--report", report]) == 0
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    if reason:
        assert reason in page
    else:
        assert SECRET not in page


@pytest.mark.parametrize("make", WITH_REASONS)
def test_no_phone_is_given_a_reason_that_the_referee_typed(tmp_path, make):
    stored = tmp_path / "event.tractor"
    create_event(stored, make().event)
    with serving(stored) as served:
        board = boards_on_phones(served)
        own_pages = {pair: fetch(card).words for pair, card in served.cards.items()}
    assert leaks(board, [SECRET, *OFFENCES]) == []
    assert leaks(own_pages, [SECRET]) == []


def test_duplicate_scores_wait_until_every_table_has_played_the_boards():
    assert leaks(passed_round(duplicate_round()), BOARD_SCORES) == []
    finished = passed_round(duplicate_round(last_table=(105, 125)))
    assert all(score in finished["web page"] and score in finished["boards"] for score in BOARD_SCORES)
    assert all(score in words_of(workbook_reports(duplicate_round())) for score in BOARD_SCORES)


@pytest.mark.parametrize("name", ["standings", "pair_standings", "schedule"])
def test_no_ranking_moves_while_duplicate_scores_wait(name):
    waiting = duplicate_round()
    unplayed = duplicate_round(others=[None, None, None])
    assert PRINTOUTS[name].make(waiting, Scope()) == PRINTOUTS[name].make(unplayed, Scope())


def test_results_that_wait_say_so_and_still_count_the_tables_that_are_in():
    (results,) = PRINTOUTS["results"].make(duplicate_round(), Scope())
    words = as_plain_text(results, "en")
    assert "3 of 4 in" in words and "Scores to follow" in words
    assert words.count("No result") == 2


def test_the_board_keeps_duplicate_scores_back_too(tmp_path):
    stored = tmp_path / "event.tractor"
    create_event(stored, duplicate_round().event)
    with serving(stored) as served:
        board = boards_on_phones(served)
    assert leaks(board, BOARD_SCORES) == []
    assert "3 of 4 in" in board["tables"] and "Scores to follow" in board["tables"]
