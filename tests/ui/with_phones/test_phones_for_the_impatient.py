"""Phones in real Chromium, with lost replies, no network, double taps, the Back button and old browsers."""

import asyncio

import pytest

from referee_app.desk.running.rounds import publish_round
from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.swiss.settings import Swiss
from referee_app.games.known import game_named
from referee_app.games.results import Result
from tests.desk.playing import begun, paired
from tests.phones.hall import call, send
from tests.ui.browser import (
    Phone,
    PhoneLackingAFunction,
    PhoneLackingSyntax,
    PhoneWithoutScripts,
    eventually,
    needs_chromium,
)
from tests.ui.phones import link_of

pytestmark = [pytest.mark.anyio, needs_chromium]
FINALS = [(2, "finals", {"ns": 8, "ew": 5})]
A_DEAL = [(2, "deal", {"points": 85})]
# For each act: what the table has sent before it, the taps that lead to it, and what the phone says once it is saved.
ACTS = {
    "deal": ([], ["Enter deal 1", "85", "Save"], "The deal is saved."),
    "take_back": (A_DEAL, ["Take back the last deal", "Take it back"], "Taken back, and saved."),
    "finals": ([], ["Send only the final levels", "8", "5", "Confirm and send"], "Sent and saved."),
    "confirm": (FINALS, ["Check and confirm", "Confirm"], "Your confirmation is saved."),
    "dispute": (FINALS, ["We disagree", "Tell them"], "The others have been told."),
    "withdraw": ([(1, *FINALS[0][1:])], ["Withdraw our confirmation", "Withdraw it"], "confirmation is withdrawn."),
    "call": ([], ["Call the referee"], "Your call has reached"),
    "uncall": ([(1, "call", {})], ["We no longer need the referee", "Cancel the call"], "The call is cancelled."),
}


async def before_the_last_tap(hall, act):
    earlier, taps, saved = ACTS[act]
    hall.open(first_dealer="N")
    for pair, what, answers in earlier:
        await asyncio.to_thread(send, hall.cards[pair], what, round=1, **answers)
    phone = await hall.phone(1)
    await phone.tap(*taps[:-1])
    return phone, taps[-1], saved


def stored(referee):
    return len(referee.window.open_event.desk.history()), link_of(referee).calls


@pytest.mark.parametrize("act", ACTS)
async def test_after_a_lost_reply_the_phone_finds_out_even_if_the_referee_has_undone_it_since(referee, hall, act):
    phone, button, saved = await before_the_last_tap(hall, act)
    before, network_back = stored(referee), asyncio.Event()

    async def lose_the_reply(route):
        if not network_back.is_set():
            await route.fetch(max_redirects=0)
            await route.abort()
        else:
            await route.continue_()

    await phone.page.route("**/card/1", lose_the_reply)
    await phone.press(button)
    await phone.shows("Finding out whether that was saved", "#link")
    assert stored(referee) != before and not await phone.page.locator(".unsent").is_visible()
    if act == "call":
        link_of(referee).end_call((1, 1))
    elif act == "uncall":
        await asyncio.to_thread(call, hall.cards[2])
    else:
        referee.window.open_event.desk.undo()
    undone = stored(referee), hall.match
    network_back.set()
    await phone.shows(saved, "#said")
    assert (stored(referee), hall.match) == undone


@pytest.mark.parametrize("act", ACTS)
async def test_what_is_sent_with_no_network_outlasts_a_reload(referee, hall, act):
    phone, button, saved = await before_the_last_tap(hall, act)
    before, address = stored(referee), phone.page.url
    await phone.page.context.set_offline(True)
    await phone.press(button)
    await phone.shows("It is kept on this phone", "#link")
    await phone.page.goto("about:blank")
    assert stored(referee) == before
    await phone.page.context.set_offline(False)
    await phone.page.goto(address)
    await phone.shows(saved, "#said")
    after = stored(referee)
    await phone.page.reload()
    await phone.settled()
    assert before != after == stored(referee) and await phone.page.locator("#said").count() == 0


async def test_an_entry_that_comes_too_late_is_said_not_to_be_saved_and_can_be_sent_again(hall):
    phone, button, _ = await before_the_last_tap(hall, "deal")
    await phone.page.context.set_offline(True)
    await phone.press(button)
    await asyncio.to_thread(send, hall.cards[2], "deal", points=40)
    await phone.page.context.set_offline(False)
    await phone.shows("That was not saved.", "#said")
    await phone.shows("队2 entered deal 1: 40 points.", "#news")
    await phone.tap("Check it again, as deal 2", "Save")
    assert hall.points == [40, 85]


async def tap_as_the_next_page_appears(phone, button, then):
    """The second half of a double tap falls just where the next page has a button."""
    await phone.tap(button)
    box = await phone.button(then).bounding_box()
    # The guard is held, so that the test does not depend on the machine's speed.
    guard = await phone.page.query_selector("#settling")
    await guard.evaluate("guard => guard.style.visibility = 'visible'")
    await phone.touch(box)
    # A guard that has taken a tap is replaced by a new one.
    await phone.until("guard => !guard.isConnected", guard)
    await phone.page.evaluate("document.getElementById('settling').style.visibility = ''")
    await phone.settled()


async def test_a_double_tap_saves_nothing_unreviewed_and_cancels_no_call(referee, hall):
    hall.open(first_dealer="N")
    phone = await hall.phone(1)
    # Every page that is put in is asked, at that very moment, what a tap on its main button would reach.
    await phone.page.evaluate("""new MutationObserver(() => {
        const box = document.querySelector(".primary, .options a").getBoundingClientRect();
        (window.reached = window.reached || []).push(document.elementFromPoint(box.x + 9, box.y + 9).id);
    }).observe(document.body, {childList: true})""")
    await phone.tap("Enter deal 1")
    await tap_as_the_next_page_appears(phone, "85", "Save")
    await phone.shows("Not saved yet")
    await phone.tap("Save")
    await tap_as_the_next_page_appears(phone, "Call the referee", "We no longer need the referee")
    await phone.shows("The referee has been called.", "#state")
    assert (hall.points, link_of(referee).calls) == ([85], [(1, 1)])
    assert await phone.page.evaluate("reached") == ["settling"] * 4


@pytest.mark.parametrize("kind", [Phone, PhoneWithoutScripts])
async def test_back_after_saving_gives_no_warning(hall, kind):
    hall.open(first_dealer="N")
    phone = await hall.phone(1, kind)
    await phone.tap("Tables", "My table", "Enter deal 1", "85", "Save")
    await phone.shows("The deal is saved.")
    await phone.at_rest()
    await phone.page.go_back()
    # With a script, the entry's steps have gone from the history altogether.
    await phone.shows("0 of 2 in" if kind.SCRIPTS else "Deal 2 is in play")
    assert await phone.page.locator("#said").count() == 0 and hall.points == [85]


async def test_back_in_mid_entry_goes_back_one_step_and_the_pages_own_back_asks(hall):
    hall.open(first_dealer="N")
    phone = await hall.phone(1)
    await phone.tap("Enter deal 1", "30", "+ Bottom captured")
    await phone.page.go_back()
    await phone.shows("30 points", ".sum")
    await phone.tap("Back")
    await phone.shows("Leave this entry?")
    await phone.tap("Go on with it")
    await phone.shows("30 points", ".sum")
    await phone.tap("‹", "Leave without saving", "Enter deal 1", "‹")
    await phone.shows("Table 1, North-South", "#state")
    assert hall.points == []


async def test_typed_scores_outlast_back_and_a_reload(hall):
    hall.open(paired(begun(2, Swiss(), game=game_named("gongzhu-pairs"))).event)
    phone = await hall.phone(1)
    await phone.tap("Send the final scores")
    await phone.page.fill("[name=ns]", "-350")
    await phone.page.reload()
    await phone.tap("‹")
    await phone.shows("Leave this entry?")
    await phone.tap("Go on with it")
    assert await phone.page.input_value("[name=ns]") == "-350"
    await phone.page.fill("[name=ew]", "120")
    await phone.page.press("[name=ew]", "Enter")
    await phone.shows("−350:120", ".sum")
    await phone.tap("Change the scores")
    assert await phone.page.input_value("[name=ew]") == "120"


async def test_the_code_leaves_the_address_and_two_cards_on_one_phone_stay_apart(browser, hall):
    hall.open(first_dealer="N")
    ours = await hall.phone(1)
    theirs = await ours.page.context.new_page()
    await theirs.goto(hall.cards[3])
    await ours.tap("Enter deal 1", "85", "Save")
    assert hall.points == [85]
    assert hall.cards[1].rsplit("/", 1)[1] not in ours.page.url + await ours.page.content()
    hall.phones.append(stranger := await Phone.scanning(browser, ours.page.url))
    await stranger.shows("opens only from your own card")


@pytest.mark.parametrize("kind", [PhoneLackingSyntax, PhoneLackingAFunction])
async def test_a_browser_that_is_too_old_for_the_script_still_follows_the_sheet(hall, kind):
    hall.open(first_dealer="N")
    phone = await hall.phone(1, kind)
    await asyncio.to_thread(send, hall.cards[2], "deal", points=40)
    await phone.hears_news()
    await phone.shows("队2 entered deal 1")
    await phone.tap_while_waiting_for_news("Enter deal 2")
    await phone.tap("85", "Save")
    await phone.shows("The deal is saved.")
    assert hall.points == [40, 85]


class PhoneOnSlowWiFi(PhoneLackingAFunction):
    """No tap is ever answered, and the page's timers are kept in `timers` instead of being run."""

    async def prepare(self):
        await super().prepare()
        await self.page.add_init_script("""
            window.timers = [];
            window.setTimeout = (work, milliseconds) => timers.push(milliseconds) - 1;
            window.clearTimeout = (index) => delete timers[index];
            addEventListener("click", (event) => event.target.closest("a") && event.preventDefault());
            addEventListener("submit", (event) => event.preventDefault());
        """)


@pytest.mark.parametrize("words", ["Enter deal 1", "Call the referee"])
async def test_an_old_browser_s_reload_does_not_cut_short_a_tap_that_is_slow_to_be_answered(hall, words):
    hall.open(first_dealer="N")
    phone = await hall.phone(1, PhoneOnSlowWiFi)
    assert await phone.page.evaluate("Object.values(timers)") == [1000]
    await phone.button(words).dispatch_event("click")
    assert await phone.page.evaluate("Object.values(timers)") == [60_000]


async def test_the_phones_follow_as_the_referee_accepts_undoes_publishes_and_corrects(referee, hall):
    hall.open()
    ours, theirs = await hall.phone(1), await hall.phone(2)
    await ours.tap("Send only the final levels", "8", "5", "Confirm and send")
    await theirs.tap("We disagree", "Tell them")
    await ours.shows("队2 disagrees", "#state")
    await eventually(lambda: "队2 disagrees" in referee.words)
    await ours.tap("Mend the final levels", "Change 队2's level", "6", "Confirm and send")
    await theirs.shows("队1 sent 8:6 · 队1 wins, in place of 8:5 · 队1 wins.", "#news")
    await eventually(lambda: "must still confirm" in referee.words)

    referee.click("Accept")
    await theirs.shows("The referee accepted the sheet: 8:6", "#news")
    await ours.shows("It begins once the last table has finished.", "#state")
    referee.type("<Ctrl+Z>")
    await ours.shows("The referee took back the result, so the match is open again.", "#news")
    await theirs.shows("Your turn to confirm", "#state")
    await theirs.tap("Check and confirm", "Confirm")
    await eventually(lambda: "1 of 2 in" in referee.words)
    referee.type("<Esc>2\n42\n")
    await ours.shows("as soon as the referee has published it", "#state")

    referee.type("<Ctrl+Return><Ctrl+Return>")
    await ours.shows("You play 队3.", "#state")
    referee.type("<PgUp>")
    with referee.answering("reversed\n"):
        referee.type("1\n68\n")
    await theirs.shows("The referee corrected round 1: 6:8 · 队2 wins.", "#news")
    await ours.tap("Tables", "Round 1")
    await ours.shows("2 of 2 in")
    await ours.page.fill("[name=q]", "y4")
    await ours.tap("Find")
    await ours.shows("队4", "h3.entrant")


async def test_equal_levels_in_a_knock_out_go_to_the_referee_who_has_only_to_name_the_winner(referee, hall):
    hall.open(paired(begun(4, Knockout())).event)
    ours, theirs = await hall.phone(1), await hall.phone(4)
    await ours.tap("Send only the final levels", "5", "5", "Send")
    await theirs.shows("The referee must decide", "#state")
    await theirs.tap("Call the referee")
    await eventually(lambda: "The levels are equal" in referee.words)
    referee.type("1\n2\n")
    assert hall.match.result == Result(("5", "5"), "ew", None, "holder")
    await ours.shows("You are out", "#state")
    await theirs.shows("Next for you: Final.", "#state")
    referee.type("2\n82\n")
    await ours.shows("you are in place 3", "#state")
    assert referee.window.open_event.attempt(publish_round)
    await theirs.shows("You play 队2.", "#state")


@pytest.mark.parametrize(
    ("act", "answers"), [("deal", {"points": 85}), ("finals", {"ns": 8, "ew": 5}), ("take_back", {})]
)
async def test_a_pair_that_is_checking_what_the_other_then_sends_is_not_asked_to_send_it_again(hall, act, answers):
    phone, _, _ = await before_the_last_tap(hall, act)
    await asyncio.to_thread(send, hall.cards[2], act, **answers)
    assert await phone.page.inner_text("#said") == "That is saved already. It counts once."
    assert await phone.page.locator("main > .button").count() == 0


@pytest.mark.parametrize("sender", [2, 1], ids=["the other pair", "the partner's phone"])
async def test_a_pair_whose_deal_is_overtaken_is_told_by_which_deal(hall, sender):
    phone, _, _ = await before_the_last_tap(hall, "deal")
    await asyncio.to_thread(send, hall.cards[sender], "deal", points=40)
    await phone.shows("Deal 2 is in play", "#state")
    assert await phone.page.locator("#said").all_inner_texts() == [
        "Deal 1 is in already: 40 points. Yours was not saved. Do not enter a deal twice."
    ]
    state, again = [await phone.page.locator(each).bounding_box() for each in ("#state", "main > .button")]
    assert again["y"] - state["y"] - state["height"] >= 8


async def test_with_large_type_on_the_smallest_screen_the_button_keeps_its_words_whole_and_hides_no_state(hall):
    hall.open(first_dealer="N")
    for act, answers in (("deal", {"points": 85}), ("confirm", {})):
        await asyncio.to_thread(send, hall.cards[2], act, **answers)
    phone = await hall.phone(1, text_size=200, screen=(320, 568))
    await phone.tap("Check and confirm")
    lines = """button => {
        const words = document.createRange();
        words.selectNodeContents(button);
        return words.getClientRects().length;
    }"""
    assert await phone.button("Confirm").evaluate(lines) == 1
    await phone.tap("We disagree", "Tell them")
    assert await phone.hard_to_read() == []
    await phone.tap("Enter deal 2", "85")
    await asyncio.to_thread(send, hall.cards[2], "deal", points=40)
    await phone.shows("is in already", "#said")
    assert await phone.hard_to_read() == []
