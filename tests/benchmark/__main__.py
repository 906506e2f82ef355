"""Each figure beside its baseline, taken in alternation in one run: python run.py benchmark [GROUP ...]"""

import compileall
import json
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import referee_app
from referee_app.desk.files.opening import create_event
from referee_app.values.limits import PAIRS
from tests.benchmark.probes import medians
from tests.benchmark.rosters import LISTS
from tests.invented import dealt_event, event

STARTS, KILLS = 15, 100
USUAL, LARGE = SIZES = 64, 640


def launched(*command):
    """Milliseconds from launching Python to its first line, and that line."""
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, *map(str, command)], stdout=subprocess.PIPE, encoding="utf-8") as process:
        line = process.stdout.readline()
        return (time.perf_counter() - began) * 1000, json.loads(line)


def probe(*arguments):
    return launched("-m", "tests.benchmark.probes", *arguments)


def show(work, figure, beside="", unit="ms"):
    print(f"{work:<44}{figure:>8.1f} {unit}   {beside}", flush=True)


def compare(work, figure, base, ratio, baseline):
    show(work, figure, f"{baseline} {base:.1f} ms: {ratio:.2f} x")
    return figure


def growth(usual, large):
    print(f"{'':<4}ten times the event costs {large / usual:.1f} times as much")


def alternating(ours, theirs):
    return medians([(ours()[0], theirs()[0]) for _ in range(STARTS + 1)][1:])


def stored(folder, pairs, rounds=7, open_rounds=1):
    """A fresh copy each time."""
    if not (made := folder / f"{pairs}-{rounds}-{open_rounds}.tractor").exists():
        create_event(made, dealt_event(pairs, rounds, open_rounds))
    return shutil.copy(made, folder / "copy.tractor")


def start(folder):
    compare("Start to the start screen", *alternating(lambda: probe("app"), lambda: probe("empty")), "an empty window")
    figures = []
    for pairs in SIZES:
        path = stored(folder, pairs)
        times = alternating(lambda path=path: probe("app", path), lambda: probe("empty"))
        figures.append(compare(f"Start to an event, {pairs} pairs", *times, "an empty window"))
    growth(*figures)


def _entry(work, path, how="entry"):
    ours, commit = probe(how, path)[1]
    show(work, ours, f"a bare commit {commit:.1f} ms: +{ours - commit:.1f} ms")
    return ours


def entry(folder):
    growth(*(_entry(f"Enter to stored and painted, {pairs} pairs", stored(folder, pairs)) for pairs in SIZES))


def shapes(folder):
    from tests.benchmark.shapes import SHAPES, shaped_event

    _entry(f"Enter, {LARGE} pairs: Swiss", stored(folder, LARGE))
    for index, name in enumerate(SHAPES):
        create_event(path := folder / f"shape-{index}.tractor", shaped_event(name, LARGE))
        _entry(f"Enter, {LARGE} pairs: {name}", path)


def league(folder):
    from tests.benchmark.shapes import league_event

    create_event(path := folder / "league.tractor", league_event(LARGE))
    _entry(f"Enter, {LARGE} pairs: a league in groups of 16", path, "league_entry")


def season(folder):
    from tests.benchmark.seasons import stored_season

    path, usual = stored_season(folder / "season", 52, USUAL), stored(folder, USUAL)
    times = alternating(lambda: probe("app", path), lambda: probe("app", usual))
    compare(f"Start to a season, 52 events of {USUAL} pairs", *times, "the usual event")


def stalls(folder):
    for pairs in SIZES:
        longest, work = sorted(probe("stall", stored(folder, pairs, 7, 0))[1] for _ in range(3))[1]
        show(f"The window's longest stall, {pairs} pairs", longest, f"in {work}")


def command(folder):
    def run(verb, pairs):
        return compare(
            f"referee {verb}, {pairs} pairs",
            *alternating(
                lambda: launched("-m", "referee_app", verb, stored(folder, pairs, 7, 0), "--json"),
                lambda: launched("-c", "import sqlalchemy; print(0, flush=True)"),
            ),
            "importing SQLAlchemy's core",
        )

    growth(run("show", USUAL), run("show", LARGE))
    growth(run("pair", 100), run("pair", 1000))


def pairing(folder):
    from tests.benchmark.pairing import ninth_round, with_a_blocked_foot

    growth(*(compare(f"Pairing round 9, {pairs} pairs", *ninth_round(pairs), "swisspair") for pairs in (100, 1000)))
    show("Pairing 200, the bottom 50 kept apart", with_a_blocked_foot(200, 50))


def seating(folder):
    from tests.benchmark.seating import CASES, round_times

    for title, players, rounds, rules in CASES:
        times = round_times(players, rounds, rules)
        show(f"Seating {players} {title}, the slowest round", max(times), f"all {rounds}: {sum(times):.0f} ms")


def documents(folder):
    growth(
        *(
            compare(f"The workbook, {pairs} pairs", *probe("workbook", stored(folder, pairs))[1], "bare openpyxl")
            for pairs in SIZES
        )
    )
    compare("Standings to PDF, 1000 pairs", *probe("pdf", stored(folder, 1000, 7, 0))[1], "a bare QPainter")


def memory(folder):
    for pairs in SIZES:
        peak, grown = probe("memory", stored(folder, pairs))[1]
        show(f"Memory, {pairs} pairs", peak, f"{grown:+.1f} MB over 1,000 entries", "MB")
    show(f"The workbook's peak memory, {PAIRS} pairs", probe("workbook_memory", stored(folder, PAIRS))[1], unit="MB")


def rulings(folder):
    from tests.benchmark.rulings import slowest_ruling

    show("The slowest of 10,000 rulings, three decks", slowest_ruling("tournament-3", "titanic-3"))
    show("The slowest of 10,000 rulings, four decks", slowest_ruling("standard-4"))


def rosters(folder):
    for index, (work, make, expected) in enumerate(LISTS):
        make(path := folder / f"list-{index}")
        create_event(into := folder / f"into-{index}.tractor", event(0))
        elapsed, (status, megabytes) = probe("roster", path, into)
        assert status == expected, work
        show(work, elapsed, f"{megabytes:.0f} MB at most")


def phones(folder):
    from tests.benchmark.phones import busy_hall, p95, store_hall

    sides = store_hall(made := folder / "hall.tractor")
    for view in ("rounds", "projector", "standings", "history"):
        times = busy_hall(shutil.copy(made, folder / f"{view}.tractor"), sides, view)
        print(f"Phones, with the {view} in view")
        for kind, work in (("save", "Save to its reply"), ("step", "Other taps"), ("other", "Save to the other phone")):
            show(f"    {work}, 95th percentile", p95(times[kind]), f"of {len(times[kind])}")
        show("    A result to the last board, at most", max(times["board"]), f"of {len(times['board'])}")
        busy, quiet = (statistics.median(times[kind]) for kind in ("busy", "quiet"))
        if view in ("rounds", "projector"):
            compare("    Enter to stored and painted", busy, quiet, busy / quiet, "with the phones at rest")
        show("    The referee's key, 95th percentile", p95(times["busy"]), f"at rest {p95(times['quiet']):.1f} ms")


def kills(folder):
    from tests.phones.kills import kill_while_writing

    for program in ("window", "serve"):
        saved, interrupted, unanswered = kill_while_writing(folder, program, KILLS, seed=100)
        print(f"{KILLS} kills of {program}, {interrupted} in mid-write: all {saved} acknowledged entries are kept")
        print(f"{'':<4}{unanswered} more were stored without a reply, and none counted twice", flush=True)


GROUPS = {
    group.__name__: group
    for group in (
        start,
        entry,
        shapes,
        league,
        season,
        stalls,
        command,
        pairing,
        seating,
        documents,
        memory,
        rulings,
        rosters,
        phones,
        kills,
    )
}


def main(folder, names):
    if unknown := set(names) - set(GROUPS):
        sys.exit(f"There is no group {', '.join(unknown)}. The groups are {', '.join(GROUPS)}.")
    os.environ["REFEREE_HOME"] = str(folder)
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    # As an installed app is, and as the libraries in the baselines are.
    for package in (referee_app.__file__, __file__):
        compileall.compile_dir(Path(package).parent, quiet=1)
    screen = os.environ.get("QT_QPA_PLATFORM", "on screen")
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores, {screen}; medians")
    for name in names or GROUPS:
        GROUPS[name](folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), sys.argv[1:])
