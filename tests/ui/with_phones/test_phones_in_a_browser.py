"""Phones in real Chromium, against the real window. Every test also holds that a page asks no other address for
anything, and breaks no part of its content security policy."""

import asyncio
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from referee_app.desk.running.hall import start_clock
from referee_app.desk.running.rounds import pair_round, publish_round
from referee_app.event.as_json.document import from_document
from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.swiss.settings import Swiss
from referee_app.games.known import game_named
from referee_app.games.results import Result
from referee_app.ui.kit.widgets.table import TableView
from referee_app.values import limits
from tests.desk.playing import begun, paired
from tests.invented import document, played
from tests.phones.hall import send
from tests.ui.browser import PhoneWithoutScripts, eventually, needs_chromium
from tests.ui.driver import cells
from tests.ui.phones import cards_of

pytestmark = [pytest.mark.anyio, needs_chromium]


def shown_deals(referee):
    return str([cells(table) for table in referee.page.sheet.findChildren(TableView)])


async def test_two_phones_play_a_match_to_a_result_that_the_window_shows(referee, hall):
    hall.open()
    ours, theirs, watcher = await hall.phone(1), await hall.phone(2), await hall.phone(3)
    await watcher.tap("Tables")
    await ours.tap("Enter deal 1", "North", "85", "Save")
    await theirs.has_levels("3", "2")
    await eventually(lambda: "85" in shown_deals(referee))
    await theirs.tap("Enter deal 2", "30", "+ Bottom captured", "10", "×3")
    await theirs.shows("30 + bottom 10×3 = 60")
    await theirs.tap("Save")
    await ours.has_levels("4", "2")
    await ours.tap("End the match here", "Confirm")
    await theirs.shows("Do you agree?")
    assert referee.snapshot.match(1, 1).outcome is None and "0 of 2 in" in referee.words

    await theirs.tap("Check and confirm", "Confirm")
    for phone in (ours, theirs):
        await phone.shows("Confirmed by the table")
        assert await phone.page.locator("main a").count() == 0
    await watcher.shows("1 of 2 in")
    await eventually(lambda: "1 of 2 in" in referee.words)
    assert "4:2 · 队1 wins" in referee.page.tables.model().index(0).data(Qt.ItemDataRole.AccessibleTextRole)
    assert hall.points == [85, 30] and hall.match.closed


async def test_a_plain_deal_takes_at_most_three_taps_and_a_confirmation(hall):
    hall.open()
    phone = await hall.phone(1)
    await phone.tap("Enter deal 1", "North", "85")
    await phone.shows("85", ".sum")
    assert hall.points == []
    await phone.tap("Save")
    await phone.shows("The deal is saved.")
    # Only the first deal asks who dealt.
    await phone.tap("Enter deal 2", "130", "Save")
    assert hall.points == [85, 130]


async def test_the_pairs_disagree_and_mend_a_deal(referee, hall):
    hall.open(first_dealer="N")
    ours, theirs = await hall.phone(1), await hall.phone(2)
    await ours.tap("Enter deal 1", "40", "Save", "End the match here", "Confirm")
    await theirs.shows("Do you agree?")
    await theirs.tap("Take back the last deal", "Take it back", "Enter deal 1", "85", "Save")
    await ours.has_levels("3", "2")
    await theirs.tap("End the match here", "Confirm")
    # What the first pair confirmed is no longer on the sheet.
    await ours.shows("Do you agree?")
    assert referee.snapshot.match(1, 1).outcome is None
    await ours.tap("Check and confirm", "Confirm")
    await theirs.shows("Confirmed by the table")
    assert hall.points == [85] and hall.match.closed


async def test_the_referee_overrides_and_the_phones_are_told(referee, hall):
    hall.open(first_dealer="N")
    ours, theirs = await hall.phone(1), await hall.phone(2)
    await ours.tap("Enter deal 1", "85")
    await ours.page.context.set_offline(True)
    await ours.press("Save")
    await ours.says_offline()
    referee.type("1\n58\n")
    await theirs.shows("Entered by the referee")
    await ours.page.context.set_offline(False)
    await ours.shows("The referee has settled this match", "#said")
    await ours.has_levels("5", "8")
    assert hall.match.result == Result(("5", "8")) and hall.points == []


async def test_an_entry_outlasts_a_dropped_connection_and_counts_once(hall):
    hall.open(first_dealer="N")
    phone = await hall.phone(1)
    await phone.tap("Enter deal 1", "30", "+ Bottom captured", "10")
    for button, kept, then in (("×3", "What took the last trick?", "= 60"), ("Save", "= 60", "The deal is saved.")):
        await phone.page.context.set_offline(True)
        await phone.press(button)
        await phone.says_offline()
        await phone.press(button)
        await phone.shows(kept)
        assert hall.points == []
        await phone.page.context.set_offline(False)
        await phone.shows(then)
        await phone.says_offline(False)
    assert [(deal.points, deal.bottom) for deal in hall.match.entries] == [(30, 10)]


async def test_a_save_whose_reply_was_lost_counts_once_and_is_said_to_be_saved(hall):
    hall.open(first_dealer="N")
    ours, theirs, moved_on = await hall.phone(1), await hall.phone(2), asyncio.Event()

    async def lose_the_reply(route):
        await route.fetch(max_redirects=0)
        await moved_on.wait()
        await route.abort()

    await ours.tap("Enter deal 1", "85")
    await ours.page.route("**/card/1", lose_the_reply, times=1)
    await ours.press("Save")
    await theirs.tap("Enter deal 2", "40", "Save")
    moved_on.set()
    await ours.shows("The deal is saved.", "#said")
    assert hall.points == [85, 40]


async def test_open_pages_carry_on_after_the_app_restarts(referee, hall):
    hall.open(first_dealer="N")
    ours, theirs = await hall.phone(1), await hall.phone(2)
    await ours.tap("Enter deal 1", "85", "Save", "Enter deal 2", "40")
    referee.quit()
    await theirs.says_offline()
    await ours.press("Save")
    await ours.says_offline()

    referee.start()
    referee.window.open_path(hall.path)
    assert cards_of(referee) == hall.cards
    await ours.shows("The deal is saved.")
    await theirs.has_levels("5", "2")
    await theirs.says_offline(False)
    assert hall.points == [85, 40]


async def test_a_match_is_played_with_scripts_off(referee, hall):
    hall.open()
    ours, theirs = await hall.phone(1, PhoneWithoutScripts), await hall.phone(2, PhoneWithoutScripts)
    await ours.tap_while_waiting_for_news("Enter deal 1")
    await ours.tap("North", "85", "Save", "End the match here", "Confirm")
    await theirs.hears_news()
    await theirs.shows("Do you agree?")
    await theirs.tap("Check and confirm", "Confirm")
    await ours.hears_news()
    await ours.shows("Confirmed by the table")
    await eventually(lambda: "1 of 2 in" in referee.words)
    assert hall.points == [85] and hall.match.closed


def with_long_names(letter):
    """A Swiss round is played, and a knock-out is to come."""
    whole = document(4, [[played(1, 2, "8:2"), played(3, 4, "9:2")]], planned_rounds=1)
    whole["stages"].append({"system": "knockout"})
    long = letter * (limits.NAME - 2)
    for pair in whole["entrants"]:
        n = pair["number"]
        pair |= {"name": f"{long}{n}", "players": [f"{long}{n}a", f"{long}{n}b"], "unit": f"{long}u{n}"}
    return from_document(whole | {"name": long, "announcement": long})


@pytest.mark.parametrize(("locale", "letter"), [("en-GB", "W"), ("zh-CN", "赢")])
async def test_no_page_overflows_with_the_longest_names(referee, hall, locale, letter):
    hall.open(with_long_names(letter))
    assert referee.window.open_event.attempt(pair_round) and referee.window.open_event.attempt(publish_round)
    phone = await hall.phone(1, locale=locale)
    first, send = ".options a >> nth=0", ".dock button"
    deal = [".primary", first, "[href*='points=85']", "[href*='bottom=']", first, first]
    fine = ["[href*='fine0=']", first, first, first, send]
    rest = ["[href*=take_back]", ".back", "[href*=confirm]", send, ".further button"]
    board = [f"nav [href='/{view}']" for view in ("tables", "standings", "bracket")]
    assert await phone.overflowing() == []
    for selector in (*deal, *fine, *rest, *board):
        await phone.tap(phone.page.locator(selector))
        assert await phone.overflowing() == [], selector


LARGE_TYPE = {
    "text at 200%": {"text_size": 200, "screen": (360, 640)},
    "the page zoomed to 200%": {"screen": (180, 370)},
}


@pytest.mark.parametrize("locale", ["en-GB", "zh-CN"])
@pytest.mark.parametrize("how", LARGE_TYPE)
async def test_with_large_type_the_state_and_the_button_are_in_view_and_nothing_is_cut(referee, hall, locale, how):
    made = paired(begun(4, Knockout(best_of=3))).event
    names = ["机械工程学院一队", "后勤服务中心", "Library Readers", "欧阳明远 / 司马晓岚"]
    hall.open(replace(made, entrants=tuple(replace(each, name=names[each.number - 1]) for each in made.entrants)))
    assert referee.window.open_event.attempt(lambda now: start_clock(now, datetime.now(UTC), 50))
    phone = await hall.phone(1, locale=locale, **LARGE_TYPE[how])
    first, send_it = ".options a >> nth=0", ".dock button"
    deal = [".primary", first, "[href*='points=185']", "[href*='bottom=']", first, first, ".back", ".primary", send_it]
    ending = ["[href*=take_back]", ".back", "[href*=confirm]", send_it, "[href*=withdraw]", send_it, ".further button"]
    board = [f"nav [href='/{view}']" for view in ("tables", "standings", "bracket", "mine")]
    assert await phone.hard_to_read() == []
    for selector in (*deal, *ending, *board):
        await phone.tap(phone.page.locator(selector))
        assert await phone.hard_to_read() == [], selector
    await asyncio.to_thread(send, hall.cards[4], "confirm")
    await phone.page.locator(".primary[href*=confirm]").wait_for()
    assert await phone.hard_to_read() == []


@pytest.mark.parametrize("text_size", [100, 200])
async def test_a_long_score_stays_on_one_line(hall, text_size):
    hall.open(paired(begun(2, Swiss(), game=game_named("gongzhu-pairs"))).event)
    await asyncio.to_thread(send, hall.cards[1], "finals", ns=-1200, ew=-10350)
    phone = await hall.phone(2, text_size=text_size)
    await phone.has_levels("−1200", "−10350")
    assert await phone.hard_to_read() == []
