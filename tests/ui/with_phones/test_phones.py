"""The referee's side of phones, in the real window with its real server."""

import socket

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QSpinBox

from referee_app.desk.desk import Desk
from referee_app.desk.files.opening import create_event, read_event
from referee_app.desk.people.entrants import add_pair
from referee_app.games.results import Result
from referee_app.games.tractor.entries import Deal
from referee_app.phones import network
from referee_app.phones.cards import cards_report, qr_modules
from referee_app.phones.codes import in_groups
from referee_app.phones.network import card_url
from referee_app.ui.kit.opened.divisions import divisions_of
from referee_app.ui.kit.opened.phone_link import phones_of
from referee_app.ui.kit.paper.layout import lay_out
from referee_app.ui.kit.paper.marks import Shade, TextMark
from referee_app.ui.kit.widgets.keeping import keep
from tests.invented import event, played
from tests.phones.hall import LOOPBACK, call, fetch, free_port, send
from tests.ui.driver import cells, from_menu
from tests.ui.phones import cards_of, link_of, meanwhile, switch_on, until, until_the_phone_shows


def first_round(**rules):
    return event(4, [[played(1, 2), played(3, 4)]], {"preset": "tournament-3", **rules})


@pytest.fixture
def cards(referee):
    referee.open(first_round())
    return switch_on(referee)


def match(referee, table=1):
    return referee.snapshot.match(1, table).match


def has_link(referee):
    return referee.screen.sidebar.links["phones"].isVisible()


def test_from_switching_on_to_a_restart_and_switching_off(referee):
    path = referee.open(first_round())
    assert not has_link(referee) and not link_of(referee).on
    referee.click("Pairs")
    from_menu(referee, "More", "Phones at the tables")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        referee.page.port.put(taken.getsockname()[1])
        referee.click("Switch on")
    assert "is in use by another program" in referee.words
    referee.page.port.put(free_port())
    referee.click("Switch on")
    cards = cards_of(referee)
    assert "No phone has got through yet" in referee.words and referee.page.qr.url == link_of(referee).url
    meanwhile(send, cards[1], "deal", dealer="N", points=55)
    assert "1 phone has got through" in referee.words and cells(referee.page.pairs)[0][-1] == "Scanned"
    assert read_event(path).stages[0].rounds[0].matches[0].entries == (Deal(55),)

    referee.quit()
    with pytest.raises(ConnectionError):
        fetch(cards[1])
    referee.start()
    referee.window.open_path(path)
    assert cards_of(referee) == cards and "55 points" in meanwhile(fetch, cards[2]).words
    referee.click("Phones")
    with referee.answering("\n"):
        referee.click("Switch off")
    with pytest.raises(ConnectionError):
        fetch(cards[1])
    referee.click("Rounds")
    assert not has_link(referee) and not referee.window.open_event.desk.access().on


def test_a_lost_network_is_said_and_served_again_when_it_is_back(referee, cards, monkeypatch):
    link = link_of(referee)
    link._check.setInterval(20)
    monkeypatch.setattr(network, "networks", list)
    until(lambda: link.trouble)
    assert "This laptop is on no network" in referee.screen.banner.words.text()
    monkeypatch.setattr(network, "networks", lambda: LOOPBACK)
    assert cards_of(referee) == cards and not referee.screen.banner.isVisible()
    link._server.kill()
    until(lambda: link.trouble)
    assert cards_of(referee) == cards and meanwhile(fetch, cards[1]).status == 200


def test_a_replaced_card_stops_working_and_the_new_one_is_printed_alone(referee, cards):
    referee.click("Phones")
    referee.pick(referee.page.pairs, 1)
    printed = []

    def read(preview):
        printed.extend("".join(mark.lines) for mark in preview.view.pages[0].marks if isinstance(mark, TextMark))
        preview.reject()

    with referee.answering("\n", "\n", read):
        referee.click("Replace this card…")
    new = cards_of(referee)
    until_the_phone_shows(new[2], "队2")
    assert [meanwhile(fetch, card).status for card in (cards[2], new[2], cards[1])] == [404, 200, 200]
    assert in_groups(new[2][-16:]) in printed and not any("队1" in words for words in printed)


def test_a_card_s_marks_are_its_address_s_qr_code(application, referee):
    referee.open(first_round())
    (page,) = lay_out([cards_report(referee.snapshot, "http://192.168.1.5:8642/", {1: "A" * 16})], "zh")
    modules = qr_modules("http://192.168.1.5:8642/p/" + "A" * 16)
    dark = [mark.area for mark in page.marks if isinstance(mark, Shade)][4:]
    left, top, size = dark[0].left(), dark[0].top(), dark[0].width() / 7
    across = range(len(modules))
    seen = [
        [any(a.contains(left + (x + 0.5) * size, top + (y + 0.5) * size) for a in dark) for x in across] for y in across
    ]
    assert seen == [list(map(bool, line)) for line in modules]


def test_a_call_shows_on_every_page_until_it_is_dealt_with(referee, cards):
    referee.click("Standings")
    assert "The referee has been called" in meanwhile(call, cards[4]).words
    assert referee.screen.banner.words.text() == "Table 2 calls the referee"
    referee.click("Open table 2")
    assert referee.page.sheet.at.table == 2
    referee.click("Dealt with")
    assert not referee.screen.banner.isVisible()
    until(lambda: "has dealt with the call" in meanwhile(fetch, cards[3]).part("news"))


def test_the_referee_accepts_what_one_pair_has_sent(referee, cards):
    meanwhile(send, cards[1], "finals", ns=7, ew=5)
    assert "gives 7:5 · 队1 wins. 队2 must still confirm" in referee.words
    referee.click("Accept")
    assert match(referee).result == Result(("7", "5"))
    until_the_phone_shows(cards[2], "Entered by the referee: 7:5")


def test_a_table_s_entries_never_clear_the_referee_s_typing(referee, cards):
    sheet = referee.page.sheet
    referee.type("1\n9")
    meanwhile(send, cards[1], "finals", ns=7, ew=5)
    meanwhile(send, cards[2], "confirm")
    assert [field.text() for field in sheet.result_line.figures.values()] == ["9", ""]
    referee.type("4\n")
    assert match(referee).result == Result(("9", "4"))

    meanwhile(send, cards[3], "deal", dealer="N", points=55)
    referee.type("2\n<Up>6")
    meanwhile(send, cards[3], "deal", points=70)
    referee.type("0\n")
    assert match(referee, 2).entries == (Deal(60), Deal(70))

    referee.type("12")
    referee.pick(referee.page.tables, 0)
    meanwhile(send, cards[3], "deal", points=0)
    meanwhile(send, cards[4], "take_back")
    referee.pick(referee.page.tables, 1)
    assert sheet.deal_line.points.text() == "12"


def test_other_pages_keep_their_typing_and_their_chosen_row(referee, cards):
    def deal():
        seen = []
        referee.window.open_event.changed.connect(lambda: seen.append(True))
        meanwhile(send, cards[3], "deal", dealer="N", points=120)
        until(lambda: seen)

    referee.click("Standings")
    referee.pick(referee.page.table, 2)
    deal()
    assert referee.page.table.row == 2
    for page, keys in (("Pairs", "张伟"), ("Rulings", "hakk")):
        referee.click(page)
        referee.type(keys)
        typed = (field := QApplication.focusWidget()).text()
        deal()
        assert typed and QApplication.focusWidget() is field and field.text() == typed
    referee.click("Rules"), referee.click("All settings")
    referee.click("Tournament")
    (field := next(each for each in referee.page.findChildren(QSpinBox) if each.isVisible())).setFocus()
    referee.type("<Ctrl+A><Del>")
    deal()
    assert QApplication.focusWidget() is field and field.text() == ""


def test_ctrl_z_asks_before_it_takes_back_a_table_s_entry(referee, cards):
    referee.type("2\n85\n")
    meanwhile(send, cards[1], "deal", dealer="N", points=55)
    with referee.answering("<Esc>") as seen:
        referee.type("<Ctrl+Z>")
    assert "from 队1's phone" in seen[0] and match(referee).entries and match(referee, 2).result
    with referee.answering("\n"):
        referee.type("<Ctrl+Z>")
    assert match(referee).entries and not match(referee, 2).result
    meanwhile(send, cards[1], "deal", points=60)
    with referee.answering(lambda _: referee.click("Undo the table's entry")):
        referee.type("<Ctrl+Z>")
    assert match(referee).entries == (Deal(55),)
    until(lambda: "The referee took back deal 2: 60 points" in meanwhile(fetch, cards[2]).part("news"))
    referee.click("History")
    assert "from 队1's phone" in str(cells(referee.page.table))


def test_an_entry_that_cannot_be_written_stays_on_the_phone_and_the_cards_follow_a_copy(referee, cards):
    opened, copy = referee.window.open_event, referee.folder / "copy.tractor"
    opened.desk.save_copy(copy)
    opened.desk.path.write_bytes(b"not an event")
    refused = meanwhile(send, cards[1], "deal", dealer="N", points=55)
    assert "That was not saved. The laptop could not write" in refused.words and "points=55" in refused.html
    assert "event.tractor" not in refused.html and "could not be saved" in referee.notice
    opened.carry_on_in(copy)
    assert "The deal is saved" in meanwhile(send, cards[1], "deal", dealer="N", points=55).words
    assert opened.desk.access().codes == link_of(referee).keeper.access.codes


def test_a_pair_that_is_added_gets_a_card_and_a_draft_reaches_no_phone(referee):
    referee.open(replace(event(4), name="冬季杯"))
    switch_on(referee)
    referee.window.open_event.do(add_pair(referee.snapshot, "青松"))
    referee.type("<Ctrl+Return>")
    cards = cards_of(referee)
    assert referee.snapshot.draft
    until_the_phone_shows(cards[5], "once round 1 is published")
    referee.type("<Ctrl+Return>")
    until_the_phone_shows(cards[1], "You sit")


def test_a_deal_that_the_table_enters_while_the_referee_types_it_is_not_doubled_unasked(referee, cards):
    meanwhile(send, cards[1], "deal", dealer="N", points=55)
    referee.type("1\n<F3>70")
    meanwhile(send, cards[1], "deal", points=70)
    referee.type("\n")
    assert match(referee).entries == (Deal(55), Deal(70)) and "while you were typing" in referee.words
    referee.type("\n")
    assert match(referee).entries == (Deal(55), Deal(70), Deal(70))
    meanwhile(send, cards[1], "deal", points=120)
    referee.type("125\n")
    assert match(referee).entries[3:] == (Deal(120), Deal(125))


def test_a_deal_is_not_awarded_on_a_sheet_that_has_moved_on_under_the_dialog(referee, cards):
    def late(dialog):
        meanwhile(send, cards[1], "deal", points=130)
        referee.type("\n")
        said.append(dialog.problem.text())
        dialog.reject()

    said = []
    meanwhile(send, cards[1], "deal", dealer="N", points=55)
    referee.type("1\n")
    with referee.answering(late):
        referee.type("/2")
    assert match(referee).entries == (Deal(55), Deal(130)) and "has changed this sheet" in said[0]


@pytest.mark.parametrize("away", ["table", "page", "screen"])
def test_a_half_mended_deal_outlives_being_taken_back_out_of_view(referee, cards, away):
    for points in (55, 60, 65):
        meanwhile(send, cards[1], "deal", dealer="N", points=points)
    referee.type("1\n<F3><Up>70+10*2-1")
    if away == "table":
        referee.pick(referee.page.tables, 1)
    else:
        referee.click("Standings")
    for _ in range(2):
        meanwhile(send, cards[2], "take_back")
    if away == "screen":
        referee.window.switch_language()
        referee.window.switch_language()
    referee.click("Rounds")
    referee.pick(referee.page.tables, 0)
    line = referee.page.sheet.deal_line
    assert (line.points.text(), line.bottom.text(), line.index) == ("70", "10", None)


def test_changing_seats_keeps_its_chosen_row_while_tables_enter(referee, cards):
    referee.page._enter_seating()
    referee.pick(referee.page.seating.table, 1, 2)
    picked = keep(referee.page.seating.by_hand)
    meanwhile(send, cards[1], "deal", dealer="N", points=55)
    assert referee.page.seating.table.row == 1 and keep(referee.page.seating.by_hand) == picked


def test_phones_that_got_through_before_say_nothing_of_a_new_address(referee, cards):
    meanwhile(fetch, cards[1])
    referee.click("Phones")
    switch_on(referee)
    assert "No phone has got through yet" in referee.words


def test_calls_from_two_divisions_are_dealt_with_in_the_order_they_came(referee, cards):
    here = referee.window.open_event
    other = event(4, [[played(1, 2, table=11), played(3, 4, table=12)]])
    create_event(path := referee.folder / "other.tractor", other)
    there = divisions_of(here).add(Desk(path))
    phones_of(there).switch_on("127.0.0.1", free_port())
    until(lambda: phones_of(there).url)
    meanwhile(call, card_url(phones_of(there).url, phones_of(there).keeper.access.codes[3]))
    referee.click("Open table 12")
    assert referee.window.open_event is there
    meanwhile(call, cards[1])
    referee.click("Table 12 dealt with")
    assert (phones_of(here).calls, phones_of(there).calls) == ([(1, 1)], [])
