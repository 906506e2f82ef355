"""A writing process is killed at random moments."""

import dataclasses
import multiprocessing
import random
import shutil
import time
from datetime import date, timedelta
from itertools import count

import pytest

from referee_app.desk.desk import Desk
from referee_app.desk.files.opening import create_event, read_event
from referee_app.desk.people.comings_and_goings import gone, ways_for_newcomer
from referee_app.desk.people.entrants import import_pairs
from referee_app.desk.running import rounds
from referee_app.desk.running.league import close_league, set_due_days
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.snapshot import Snapshot
from referee_app.games.friends.entries import FriendsDeal
from referee_app.games.known import GAMES
from referee_app.games.results import Result
from referee_app.play.entrants import Entrant
from tests.club_nights import night
from tests.invented import event, table_of_individuals
from tests.leagues import unpublished

KILLS = 100
# Whether a kill lands in mid-write depends on the machine's pace, so up to this many more follow until one has.
SPARE_KILLS = 100


def next_action(snapshot, step):
    """Small actions, and ones of many rows that a kill could cut in half."""
    if step % 3 == 0:
        return import_pairs(snapshot, [Entrant(1, f"第{step}批{n}" * 12) for n in range(40)])
    if snapshot.current is None:
        return rounds.publish_round(snapshot)
    return AtTable(snapshot, 1, 1).enter_result(Result((str(2 + step % 9), "J")))


def next_at_a_club_night(snapshot, step):
    """An arrival or a departure writes a player and the tables that change, and must not be cut in half."""
    if snapshot.current is None:
        return rounds.publish_round(snapshot)
    if step % 3 == 0:
        return gone(snapshot, max(snapshot.current.table_of))
    return ways_for_newcomer(snapshot, f"新人{step}")[0].change


def next_deal_of_friends(snapshot, step):
    """Removing the first deal hands its dealer on to the next, so both must be written or neither."""
    at = AtTable(snapshot, 1, 1)
    if step % 3 == 2:
        return at.remove_entry(0)
    return at.add_entry(FriendsDeal(80 + 5 * (step % 8), friends=(), dealer=None if at.match.entries else 1))


def next_in_a_league(snapshot, step):
    """Publishing, due days and closing each write to every round."""
    if snapshot.current is None:
        return rounds.publish_round(snapshot)
    if snapshot.over:
        return dataclasses.replace(AtTable(snapshot, 1 + step % 9, 1).clear_result(), corrects=False)
    if step % 2 == 1:
        return set_due_days(snapshot, dict.fromkeys(range(1, 10), date(2026, 1, 1) + timedelta(step)))
    return close_league(snapshot, {(each.round, each.table): each.sides for each in snapshot.open_matches()})


SHAPES = {
    "friends": (lambda: table_of_individuals("friends", 6), next_deal_of_friends, KILLS // 5),
    "league": (lambda: unpublished(10).event, next_in_a_league, KILLS // 5),
    "pairs": (lambda: event(2), next_action, KILLS),
    "two sides": (lambda: night(14).event, next_at_a_club_night, KILLS // 5),
    "individuals": (lambda: night(14, game=GAMES["friends"]).event, next_at_a_club_night, KILLS // 5),
}


def write_for_ever(path, next_action, acknowledged):
    desk = Desk(path)
    for step in count():
        acknowledged.send(step)
        desk.do(next_action(desk.snapshot, step))


def wait_for_a_write(journal):
    """Return as soon as a transaction is under way, or after a second."""
    deadline = time.monotonic() + 1
    while not journal.exists() and time.monotonic() < deadline:
        pass


@pytest.mark.parametrize("shape", SHAPES)
def test_a_killed_writer_leaves_every_acknowledged_action_and_no_half_of_one(tmp_path, shape):
    new_event, next_action, kills = SHAPES[shape]
    # A fork server saves importing everything a hundred times, where there is one.
    forks = "forkserver" in multiprocessing.get_all_start_methods()
    processes = multiprocessing.get_context("forkserver" if forks else "spawn")
    if forks:
        processes.set_forkserver_preload([__name__])
    else:
        kills = 20
    create_event(start := tmp_path / "start.tractor", new_event())
    states, chance, interrupted = [read_event(start)], random.Random(100), 0

    for kill in range(kills + SPARE_KILLS):
        is_spare = kill >= kills
        if is_spare and interrupted:
            break
        path = shutil.copyfile(start, tmp_path / f"{kill}.tractor")
        ours, theirs = processes.Pipe(duplex=False)
        writer = processes.Process(target=write_for_ever, args=(path, next_action, theirs))
        writer.start()
        theirs.close()
        done, wanted = 0, chance.randrange(1, 6)
        while done < wanted:
            done = ours.recv()
        journal = path.with_name(f"{path.name}-journal")
        if is_spare:
            wait_for_a_write(journal)
        elif kill % 2:
            wait_for_a_write(journal)
            time.sleep(chance.uniform(0, 0.001))
        else:
            time.sleep(chance.uniform(0, 0.02))
        writer.kill()
        writer.join()
        interrupted += journal.exists()
        try:
            while True:
                done = ours.recv()
        except (EOFError, BrokenPipeError):
            ours.close()

        desk = Desk(path)
        stored = len(desk.history())
        while len(states) <= stored:
            states.append(next_action(Snapshot(states[-1]), len(states) - 1).event)
        assert stored in (done, done + 1)
        assert desk.snapshot.event == states[stored]
        desk.undo()
        assert desk.snapshot.event == states[stored - 1]
        desk.close()
    assert interrupted > 0
