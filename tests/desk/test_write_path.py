"""What the desk refuses whoever asks, and a file that is swapped under it."""

import json
import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.desk.files.opening import read_event
from referee_app.desk.files.restoring import latest_sound_backup
from referee_app.desk.people.entrants import add_pair
from referee_app.desk.running.pair_seats import PairSeats
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.model import with_round
from referee_app.formats.knockout.settings import Knockout
from referee_app.games.results import Result
from referee_app.games.tractor.entries import Deal
from referee_app.games.tractor.game import Tractor
from referee_app.language.refusal import Refusal
from referee_app.play.rounds import Match
from referee_app.storage.store import Replaced
from tests.invented import event, played


@pytest.fixture
def desk(open_desk):
    return open_desk(event(12, [[played(2 * n - 1, 2 * n) for n in range(1, 7)]]))


def enter(desk, table, levels=("8", "2")):
    desk.do(AtTable(desk.snapshot, 1, table).enter_result(Result(levels)))


def missing(event):
    return [match.table for match in event.stages[0].rounds[0].matches if not match.result]


def test_a_change_made_from_an_older_snapshot_is_refused(desk):
    stale = AtTable(desk.snapshot, 1, 1).enter_result(Result(forfeit="ns"))
    enter(desk, 2)
    for attempt in (desk.preview, desk.do):
        with pytest.raises(Refusal, match="changed in the meantime"):
            attempt(stale)
    assert missing(read_event(desk.path)) == [1, 3, 4, 5, 6]


def test_a_pair_cannot_be_seated_against_itself(open_desk):
    desk = open_desk(event(3, [[played(1, 2)]]))
    with pytest.raises(Refusal, match="two different pairs"):
        PairSeats(desk.snapshot, 1).seat_together(3, 3)


def with_match(now, match):
    first = now.rounds[0]
    return with_round(now.event, first, replace(first.stored, matches=(match, *first.stored.matches[1:])))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda now: with_match(now, Match(1, (1, 1))), "seated twice"),
        (lambda now: with_match(now, Match(1, (1, 99))), "no pair 99"),
        (lambda now: with_match(now, Match(1, (1, 2), first_dealer="N", entries=(Deal(83),))), "fives"),
        (lambda now: replace(now.event, entrants=now.event.entrants[1:]), "no pair 1"),
        (lambda now: replace(now.event, game=Tractor(replace(now.game.rules, ladder=("2", "3")))), "not a level"),
        (lambda now: replace(now.event, stages=(Knockout(rounds=now.event.stages[0].rounds),)), "draw"),
        (lambda now: replace(now.event, name="长" * 999), "limit"),
    ],
)
def test_an_event_that_cannot_be_is_never_written(desk, spoil, message):
    enter(desk, 6)
    with pytest.raises(Refusal, match=message):
        desk.do(Change(desk.snapshot, spoil(desk.snapshot), "spoilt"))
    assert read_event(desk.path) == desk.snapshot.event


def move_over(source, target):
    os.replace(shutil.copy2(source, target.with_suffix(".new")), target)  # noqa: PTH105


@pytest.mark.parametrize("copy", [shutil.copyfile, shutil.copy2, *[move_over] * (os.name != "nt")])
@pytest.mark.parametrize("kept", ["window's", "file's"])
def test_an_old_copy_put_over_the_open_file_is_not_adopted_unasked(desk, tmp_path, copy, kept):
    old = shutil.copy(desk.path, tmp_path / "old.tractor")
    for table in range(1, 6):
        enter(desk, table)
    copy(old, desk.path)
    for attempt in (desk.refresh, lambda: enter(desk, 6), desk.undo):
        with pytest.raises(Replaced):
            attempt()
    assert missing(desk.snapshot.event) == missing(latest_sound_backup(desk.path)[1].event) == [6]
    desk.keep_own() if kept == "window's" else desk.take_rival()
    enter(desk, 6)
    assert missing(read_event(desk.path)) == ([] if kept == "window's" else [1, 2, 3, 4, 5])


def test_a_different_copy_with_as_many_actions_is_noticed_and_neither_is_lost(desk, open_desk, tmp_path):
    other = open_desk(shutil.copy(desk.path, tmp_path / "other.tractor"))
    enter(other, 2)
    enter(desk, 1)
    shutil.copyfile(other.path, desk.path)
    with pytest.raises(Replaced):
        enter(desk, 3)
    assert desk.rival.event == other.snapshot.event
    desk.keep_own()
    assert missing(read_event(desk.path)) == [2, 3, 4, 5, 6]
    desk.undo()
    assert desk.snapshot.event == other.snapshot.event


def test_a_swap_that_was_never_noticed_still_loses_nothing(desk, tmp_path):
    old = shutil.copy(desk.path, tmp_path / "old.tractor")
    enter(desk, 1)
    shutil.copyfile(old, desk.path)
    desk.save_copy(tmp_path / "copy.tractor")
    desk.close()
    assert latest_sound_backup(desk.path)[1].event == read_event(tmp_path / "copy.tractor") == desk.snapshot.event


def test_a_later_copy_of_the_same_event_is_followed(desk, open_desk, tmp_path):
    enter(desk, 1)
    other = open_desk(shutil.copy(desk.path, tmp_path / "other.tractor"))
    other.do(add_pair(other.snapshot, "迟到"))
    shutil.copyfile(other.path, desk.path)
    assert (desk.refresh(), desk.snapshot.event) == (True, other.snapshot.event)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda change: change.__setitem__(1, [0, 0, 2]),
        lambda change: change.__setitem__(2, "{"),
        lambda change: change.__setitem__(0, "no such table"),
        lambda change: change.pop(),
    ],
)
def test_a_damaged_undo_record_is_refused_and_changes_nothing(desk, spoil):
    enter(desk, 1)
    with closing(sqlite3.connect(desk.path, isolation_level=None)) as raw:
        changes = json.loads(raw.execute("SELECT changes FROM journal").fetchone()[0])
        spoil(changes[0])
        raw.execute("UPDATE journal SET changes = ?", [json.dumps(changes)])
    content = desk.path.read_bytes()
    with pytest.raises(Refusal, match="damaged"):
        desk.undo()
    assert desk.path.read_bytes() == content


def test_undo_and_redo_keep_every_match_that_they_do_not_change(desk):
    for table in (1, 2, 3):
        enter(desk, table)
    untouched = desk.snapshot.match(1, 1)
    for step in (desk.undo, desk.undo, desk.redo, desk.redo):
        step()
        assert desk.snapshot.match(1, 1) is untouched
        assert desk.snapshot.event == read_event(desk.path)


def test_undoing_the_latest_action_brings_back_its_snapshot_already_scored(desk):
    before = desk.snapshot
    enter(desk, 1)
    after = desk.snapshot
    desk.undo()
    assert desk.snapshot is before
    desk.redo()
    assert desk.snapshot is after


def decay(desk, statement):
    """Alter the file as a failing disk would: with no sign that anybody has written to it."""
    with desk._store._writing():
        desk._store._connection.exec_driver_sql(statement)


@pytest.mark.parametrize(
    ("step", "damage"),
    [
        ("undo", "undone = 1 WHERE id = 2"),
        ("undo", "undone = 0 WHERE id = 3"),
        ("undo", "changes = replace(changes, '8', '9') WHERE id = 2"),
        ("redo", "dropped = 1 WHERE id = 3"),
        ("redo", "undone = 0 WHERE id = 3"),
        ("redo", "changes = replace(changes, '8', '9') WHERE id = 3"),
    ],
)
def test_a_record_that_decays_while_the_event_is_open_never_replays_the_wrong_thing(desk, step, damage):
    for table in (1, 2, 3, 4):
        enter(desk, table)
    desk.undo()
    desk.undo()
    decay(desk, f"UPDATE journal SET {damage}")
    content = desk.path.read_bytes()
    with pytest.raises(Refusal, match="damaged"):
        getattr(desk, step)()
    assert desk.path.read_bytes() == content
    assert missing(desk.snapshot.event) == [3, 4, 5, 6]
