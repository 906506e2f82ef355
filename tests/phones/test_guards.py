"""`referee serve`, and what it refuses."""

import re
import socket
import subprocess
import sys

import pytest
from msgspec.structs import replace

from referee_app.cli import main
from referee_app.desk.files.opening import create_event, read_event
from referee_app.desk.files.restoring import recover
from referee_app.desk.people.entrants import add_pair, remove_pair
from referee_app.desk.running import rounds
from referee_app.desk.scoring.scores import AtTable
from referee_app.games.results import Result
from referee_app.games.tractor.entries import Deal
from referee_app.phones import guard
from referee_app.phones.codes import in_groups
from referee_app.phones.keeper import Keeper
from referee_app.storage.backups import backups_of
from tests.invented import event, played
from tests.phones.hall import fetch, scan, send, serving

MARKUP = '<b>粗</b>"><script>x</script>{{7*7}}'


def first_round():
    made = event(5, [{"matches": [played(1, 2), played(3, 4)], "byes": [5]}])
    named = replace(made.entrants[1], name=MARKUP)
    return replace(made, name=MARKUP, announcement=MARKUP, entrants=(made.entrants[0], named, *made.entrants[2:]))


@pytest.fixture
def path(tmp_path):
    create_event(made := tmp_path / "比赛 1.tractor", first_round())
    return made


@pytest.fixture
def served(path):
    with serving(path) as running:
        yield running


def deals(path):
    return [match.entries for match in read_event(path).stages[0].rounds[0].matches]


def code_of(card):
    return card.rsplit("/", 1)[1]


def test_names_stay_text_on_every_page_and_no_page_has_a_code(served):
    card = served.cards[1]
    step = f"{card}?do=deal&sheet={fetch(card).mark}"
    pages = [fetch(served.url + view) for view in ("", "standings", "bracket", "mine", "nowhere")]
    own = [fetch(card), fetch(step), fetch(f"{step}&dealer=N&points=5&%3Cb%3E=%22%3E%3Cscript%3Ex")]
    for page in pages + own:
        assert "<b>粗" not in page.html and "<script>x" not in page.html and MARKUP in page.words
        assert not re.search(r"https?:|//", page.html)
        assert page.headers["referrer-policy"] == "no-referrer"
        assert "default-src 'none'" in page.headers["content-security-policy"]
        assert not any(code_of(each) in page.html for each in served.cards.values())


def test_a_code_opens_only_its_own_table(served, path):
    theirs = fetch(served.cards[3]).mark
    for pair in (1, 5):
        assert fetch(served.cards[pair], {"do": "deal", "sheet": theirs, "dealer": "N", "points": 5}).status == 409
    for wrong in (served.cards[1][:-1], served.cards[1] + "2", f"{served.url}p/{'2' * 16}"):
        assert (fetch(wrong).status, fetch(wrong, {"do": "call"}).status) == (404, 404)
    assert deals(path) == [(), ()]
    assert "You have a bye in round 1" in fetch(served.cards[5]).words


def test_a_double_submission_counts_once_and_both_are_told_that_it_is_saved(served, path):
    form = {"do": "deal", "sheet": fetch(served.cards[1]).mark, "dealer": "N", "points": 55}
    assert all("The deal is saved" in fetch(served.cards[pair], form).words for pair in (1, 1, 2))
    other = fetch(served.cards[2], form | {"points": 60})
    assert other.status == 409 and "was not saved" in other.words and "55 points" in other.words
    assert deals(path) == [(Deal(55),), ()]


def test_an_old_round_and_a_replaced_card_are_refused(served, path, open_desk):
    before, desk = fetch(served.cards[1]), open_desk(path)
    for table in (1, 2):
        desk.do(AtTable(desk.snapshot, 1, table).enter_result(Result(forfeit="ew")))
    desk.do(rounds.publish_round(desk.snapshot))
    late = fetch(served.cards[1], {"do": "deal", "sheet": before.mark, "dealer": "N", "points": 5})
    assert late.status == 409 and "Round 2" in late.words
    Keeper(desk, print).replace_card(1)
    assert fetch(served.cards[1], {"do": "deal", "sheet": late.mark, "dealer": "N", "points": 5}).status == 404
    assert not any(match.entries for each in read_event(path).stages[0].rounds for match in each.matches)


def test_bodies_that_are_too_large_or_make_no_sense_change_nothing(served, path):
    card = served.cards[1]
    sound = f"do=deal&sheet={fetch(card).mark}&dealer=N&points=5&x=".encode()
    assert fetch(card, sound + b"x" * guard.MOST_BYTES).status == 413
    bodies = [b"", b"\xff\xfe", b"do=%ff", b"{}", b"do=deal", b"do=accept", sound.replace(b"=5", b"=%ed%a0%80")]
    assert [fetch(card, body).status for body in bodies] == [400, 400, 400, 400, 409, 400, 409]
    assert fetch(served.url, b"do=deal").status == 405
    assert deals(path) == [(), ()]


def test_it_answers_only_for_its_own_address(served):
    assert fetch(served.url, Host="elsewhere.invalid").status == 400


def test_a_client_s_rate_is_limited(monkeypatch):
    now, allowance = 0.0, guard.Allowance()
    monkeypatch.setattr(guard.time, "monotonic", lambda: now)
    for _ in range(guard.BURST):
        allowance.spend("one")
    with pytest.raises(guard.HTTPException, match="429"):
        allowance.spend("one")
    allowance.spend("another")
    now += 1
    for _ in range(guard.RATE):
        allowance.spend("one")


def test_a_pair_gets_back_to_its_page_from_the_board(served):
    card, mine = served.cards[3], served.url + "mine"
    assert "You sit North-South" in fetch(mine, {"code": in_groups(code_of(card)).lower()}).words
    cookies = [scan(card)[1], fetch(card).headers["set-cookie"].split(";")[0]]
    assert "You sit North-South" in fetch(mine, Cookie="; ".join(cookies)).words
    assert "No card has this code" in fetch(mine, {"code": "1234"}).words


def test_a_pair_s_address_has_no_code_and_opens_only_with_its_own_card(served):
    address, _ = scan(served.cards[3])
    _, another_cookie = scan(served.cards[1])
    assert code_of(served.cards[3]) not in address
    for cookie in ("", another_cookie, another_cookie.replace("-1=", "-3=")):
        page = fetch(address, Cookie=cookie)
        assert page.status == 404 and "You sit" not in page.words


def test_pages_are_in_the_phone_s_language(served):
    assert "座位：南北" in fetch(served.cards[1], Accept_Language="zh-TW,en;q=0.5").words
    assert "You sit North-South" in fetch(served.cards[1], Accept_Language="fr,zh;q=0.5").words


def test_codes_outlast_a_restart_and_a_recovery_but_are_in_no_export(path, tmp_path, open_desk):
    with serving(path) as first:
        send(first.cards[1], "deal", dealer="N", points=55)
    codes = list(map(code_of, first.cards.values()))
    desk = open_desk(path)
    Keeper(desk, print).replace_card(5)
    desk.do(AtTable(desk.snapshot, 1, 2).enter_result(Result(forfeit="ew")))
    desk.close()
    for ending in ("tractor", "json", "html"):
        assert main(["export", str(path), str(out := tmp_path / f"out.{ending}")]) == 0
        assert not any(code.encode() in out.read_bytes() for code in codes)
    assert read_event(tmp_path / "out.tractor") == read_event(path)
    with serving(recover(path, backups_of(path)[0], "recovered")) as again:
        assert list(map(code_of, again.cards.values()))[:4] == codes[:4]


def test_a_card_comes_back_with_its_pair_but_never_goes_to_another(open_desk):
    desk = open_desk(event(4))
    keeper = Keeper(desk, print)

    def last_code():
        keeper.updates()
        return keeper.access.codes.get(4)

    printed = last_code()
    desk.do(remove_pair(desk.snapshot, 4))
    assert printed and last_code() is None
    desk.do(add_pair(desk.snapshot, "青松"))
    assert last_code() not in (None, printed)
    for _ in range(2):
        desk.undo()
        back = last_code()
    assert back == printed


def test_a_port_in_use_or_no_address_is_explained(path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", str(path), "--port", str(taken.getsockname()[1])]) == 2
    assert "is in use by another program" in capsys.readouterr().err
    assert main(["serve", str(path), "--host", "hall"]) == 2
    assert "is not an address like" in capsys.readouterr().err


def test_an_open_event_imports_nothing_of_the_server(path):
    script = """
import sys, pathlib
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from referee_app.ui.shell.window import MainWindow
application, window = QApplication([]), MainWindow("en")
window.open_path(pathlib.Path(sys.argv[1]))
QTest.qWait(500)
print(sorted({"starlette", "uvicorn", "jinja2", "segno", "ifaddr"} & set(sys.modules)), bool(window.open_event))
window.close()
"""
    assert subprocess.check_output([sys.executable, "-c", script, path], text=True).strip() == "[] True"
