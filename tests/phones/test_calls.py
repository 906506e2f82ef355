"""A call for the referee stays until it is dealt with, whatever happens to the laptop."""

import subprocess
import sys

from referee_app.desk.files.opening import create_event
from referee_app.phones.keeper import Keeper
from referee_app.phones.messages import Call
from referee_app.storage.access import Access
from tests.invented import event, played
from tests.phones.hall import call, fetch, serving

CALLED = "The referee has been called"


def first_round():
    return event(4, [[played(1, 2), played(3, 4)]])


def test_a_call_outlives_a_server_that_is_killed_and_so_does_its_withdrawal(tmp_path):
    create_event(path := tmp_path / "event.tractor", first_round())
    with serving(path) as served:
        call(served.cards[4])
    with serving(path) as served:
        assert CALLED in fetch(served.cards[3]).words and CALLED not in fetch(served.cards[1]).words
        fetch(served.cards[3], {"do": "uncall", "round": 1})
    with serving(path) as served:
        assert CALLED not in fetch(served.cards[4]).words


def test_the_command_names_the_tables_that_were_waiting(tmp_path):
    create_event(path := tmp_path / "event.tractor", first_round())
    with serving(path) as served:
        call(served.cards[4])
    command = [sys.executable, "-m", "referee_app", "serve", str(path), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr.readline() == "Table 2 calls the referee.\n"
        finally:
            process.kill()


def test_a_call_reaches_the_referee_even_when_the_disk_will_not_take_it(open_desk):
    desk, complaints = open_desk(first_round()), []
    keeper = Keeper(desk, complaints.append)
    keeper.grant(Access())
    desk._store._connection.exec_driver_sql("PRAGMA query_only=ON")
    reply = keeper.answer(Call(1, keeper.access.codes[3], True, 1))
    assert (reply.refused, keeper.calls) == (None, [(1, 2)])
    assert "read-only" in complaints[0].render("en")
