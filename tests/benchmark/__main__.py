"""Each figure beside its baseline, taken in alternation in one run: python run.py benchmark"""

import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from referee_app.desk.opening import create_event
from tests.benchmark.rosters import LISTS
from tests.invented import dealt_event, event

STARTS = 7


def probe(*arguments):
    """Milliseconds from launching a probe to its first line, and that line."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "tests.benchmark.probes", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        line = process.stdout.readline()
        return (time.perf_counter() - began) * 1000, json.loads(line)


def show(work, figure, baseline, base, verdict):
    print(f"{work:<40}{figure:>8.1f} ms   {baseline:<30}{base:>8.1f} ms   {verdict}", flush=True)


def start_up(work, ours, baseline, theirs):
    runs = [(probe(*ours)[0], probe(*theirs)[0]) for _ in range(STARTS + 1)][1:]
    figure, base = (statistics.median(times) for times in zip(*runs, strict=True))
    show(work, figure, baseline, base, f"{figure / base:.2f} x")


def main(folder):
    os.environ["REFEREE_HOME"] = str(folder)
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    screen = os.environ.get("QT_QPA_PLATFORM", "on screen")
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores, {screen}; medians")
    events = {pairs: folder / f"{pairs}.tractor" for pairs in (64, 640)}
    for pairs, path in events.items():
        create_event(path, dealt_event(pairs, 7, open_rounds=1))

    start_up("Start to the start screen", ["app"], "an empty window", ["empty"])
    for pairs, path in events.items():
        start_up(f"Start to an event, {pairs} pairs", ["app", path], "an empty window with the ORM", ["empty", "orm"])
    for pairs, path in events.items():
        _, (entry, commit) = probe("entry", path)
        show(f"Enter to stored and painted, {pairs} pairs", entry, "a bare commit", commit, f"+{entry - commit:.1f} ms")
    create_event(thousand := folder / "1000.tractor", dealt_event(1000, 7))
    _, (ours, bare) = probe("pdf", thousand)
    show("Standings to PDF, 1,000 pairs", ours, "a bare QTextDocument", bare, f"{ours / bare:.2f} x")
    for index, (work, make, expected) in enumerate(LISTS):
        make(path := folder / f"list-{index}")
        create_event(into := folder / f"into-{index}.tractor", event(0))
        elapsed, (status, megabytes) = probe("roster", path, into)
        assert status == expected, work
        print(f"{work:<40}{elapsed:>8.1f} ms   {megabytes or '?'} MB at most", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
