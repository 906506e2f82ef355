"""The one writer of a season's file: two windows, a file that cannot be written, kills, and the released format."""

import multiprocessing
import random
import shutil
import time
from functools import partial
from itertools import count
from pathlib import Path

import pytest
from msgspec.structs import replace

from referee_app.desk.seasons import season_desk
from referee_app.desk.seasons.gathering import without_event
from referee_app.desk.seasons.season_desk import SeasonDesk, create_season
from referee_app.language.refusal import Refusal
from referee_app.season.file import read_season
from referee_app.season.model import Season
from referee_app.season.table import SeasonTable
from tests.season.made_up import long_season, season, stored_event

KILLS = 30
# Whether a kill lands in mid-write depends on the machine's pace, so up to this many more follow until one has.
SPARE_KILLS = 100
PAIRS = ("张伟/李娜", "王芳/刘洋")


def names(path):
    return [event.name for event in read_season(path).events]


def test_two_windows_lose_nothing_and_each_takes_back_only_its_own(tmp_path):
    path = create_season(Season("2027"))
    first, second = SeasonDesk(path), SeasonDesk(path)
    first.add([stored_event(tmp_path, "一月", *PAIRS)])
    second.add([stored_event(tmp_path, "二月", *PAIRS)])
    first.change(partial(without_event, number=1))
    second.change(partial(replace, best=3))
    first.undo()
    assert (names(path), read_season(path).best) == (["一月", "二月"], 3)
    first.undo()
    assert names(path) == ["二月"]
    first.change(partial(replace, best=5))
    with pytest.raises(Refusal, match="Another window"):
        second.undo()


def test_what_another_window_writes_while_events_are_being_read_is_kept(tmp_path):
    path = create_season(Season("2027"))
    SeasonDesk(path).add(
        [stored_event(tmp_path, "一月", *PAIRS)], lambda _: SeasonDesk(path).change(partial(replace, best=2))
    )
    assert (names(path), read_season(path).best) == (["一月"], 2)


def test_a_season_that_cannot_be_written_shows_corrections_and_refuses_changes(tmp_path, monkeypatch):
    def disk_is_full(*_):
        raise Refusal("The disk is full.")

    path = create_season(Season("2027"))
    SeasonDesk(path).add([event := stored_event(tmp_path, "一月", *PAIRS)])
    event.unlink()
    stored_event(tmp_path, "一月", *reversed(PAIRS))
    monkeypatch.setattr(season_desk, "write_season", disk_is_full)
    desk = SeasonDesk(path)
    desk.refresh()
    assert (desk.table.rows[0].member.name, desk.unsaved) == ("王芳", "The disk is full.")
    with pytest.raises(Refusal):
        desk.change(partial(replace, best=1))
    assert (desk.season.best, desk.can_undo) == (None, False)


def test_the_chart_has_the_rank_that_the_table_had_after_each_event(tmp_path):
    nine = replace(read_season(long_season(tmp_path, events=9)), best=3)
    table = SeasonTable(nine)
    charted = {member.name: dict(table.ranks_of(member)) for member in table.members}
    for number in range(1, 10):
        then = SeasonTable(replace(nine, events=nine.events[:number]))
        ranks = {name: by_event[number] for name, by_event in charted.items() if number in by_event}
        assert ranks == {row.member.name: row.rank for row in then.rows}


def test_a_season_of_format_1_gives_its_table_without_its_events(tmp_path):
    """The file has own points, a best so many, an unfinished event, and two spellings that were joined."""
    desk = SeasonDesk(Path(shutil.copy(Path(__file__).with_name("format-1.season"), tmp_path)))
    desk.refresh()
    table = [(row.rank, row.member.name, row.points) for row in desk.table.rows]
    assert table == [(1, "李娜", 20), (1, "王芳", 20), (3, "张伟", 14.5), (4, "刘洋", 9)]
    assert set(desk.unread) == {1, 2, 3, 4}


def rename_for_ever(path, acknowledged):
    desk = SeasonDesk(path)
    for step in count(1):
        desk.change(partial(replace, name=str(step)))
        acknowledged.send(step)


def test_a_killed_writer_leaves_a_whole_season_with_every_acknowledged_change(tmp_path):
    # A fork server saves importing everything for each kill, where there is one.
    forks = "forkserver" in multiprocessing.get_all_start_methods()
    processes = multiprocessing.get_context("forkserver" if forks else "spawn")
    if forks:
        processes.set_forkserver_preload([__name__])
    start, chance, interrupted = long_season(tmp_path), random.Random(25), 0
    kills = KILLS if forks else KILLS // 3
    for kill in range(kills + SPARE_KILLS):
        if kill >= kills and interrupted:
            break
        (folder := tmp_path / str(kill)).mkdir()
        path = Path(shutil.copy(start, folder))
        ours, theirs = processes.Pipe(duplex=False)
        writer = processes.Process(target=rename_for_ever, args=(path, theirs))
        writer.start()
        theirs.close()
        done = ours.recv()
        time.sleep(chance.uniform(0, 0.02))
        # Half the kills wait for a write to be under way.
        deadline = time.monotonic() + 1
        while kill % 2 and not any(folder.glob(".referee-*")) and time.monotonic() < deadline:
            pass
        writer.kill()
        writer.join()
        interrupted += any(folder.glob(".referee-*"))
        try:
            while True:
                done = ours.recv()
        except (EOFError, BrokenPipeError):
            ours.close()
        left = read_season(path)
        assert int(left.name) in (done, done + 1)
        assert left.events == read_season(start).events
    assert interrupted > 0


def test_an_event_whose_path_this_system_cannot_spell_is_only_missing():
    events = tuple(replace(event, path="a\0b.tractor") for event in season("甲 乙").events)
    desk = SeasonDesk(create_season(Season("2027", events=events, events_added=1)))
    desk.refresh()
    assert (list(desk.unread), len(desk.table.rows)) == ([1], 2)
