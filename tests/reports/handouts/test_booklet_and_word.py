"""The booklet of any chain of stages, and Word files that Word can open."""

import subprocess
import sys
from pathlib import Path

import docx
import pytest
from msgspec.structs import replace

from referee_app.desk.files.opening import create_event
from referee_app.event.model import with_pair
from referee_app.event.snapshot import Snapshot
from referee_app.reports.handouts.booklet import booklet_reports
from referee_app.reports.render.word import write_word
from referee_app.values.tables import DIAGONAL
from tests.invented import dealt_event
from tests.reports.events import entered, play, shown

WORD_S_MOST_COLUMNS = 63


def names_in_last_crosstable(snapshot):
    return [row[1] for row in shown(booklet_reports([snapshot])[-1].tables[0])]


def cells_of(word_table):
    return [[cell.text for cell in row.cells] for row in word_table.rows]


def test_a_swiss_for_everybody_after_groups_lists_everybody():
    now = entered(6, {"system": "round_robin", "groups": 2}, {"system": "swiss", "planned_rounds": 2})
    assert names_in_last_crosstable(now) == [f"队{number}" for number in range(1, 7)]


def test_a_second_swiss_leaves_out_a_pair_that_has_withdrawn():
    now = play(entered(4, {"system": "swiss", "planned_rounds": 2}, {"system": "swiss", "planned_rounds": 2}), "8:2")
    now = Snapshot(with_pair(now.event, replace(now.entrant(3), withdrawn_from=2)))
    assert names_in_last_crosstable(now) == ["队1", "队2", "队4"]


def test_a_crosstable_too_wide_for_word_goes_on_in_parts_that_repeat_the_names(tmp_path):
    crosstable = booklet_reports([entered(60, {"system": "round_robin"})])[-1]
    write_word([crosstable], "en", tmp_path / "out.docx")
    tables = docx.Document(tmp_path / "out.docx").tables
    parts = [cells_of(table) for table in tables]
    assert max(len(part[0]) for part in parts) <= WORD_S_MOST_COLUMNS
    assert [title for part in parts for title in part[0][2:]][:60] == [str(number) for number in range(1, 61)]
    assert all(part[60][:2] == ["60", "队60"] for part in parts)
    assert sum(row.count(DIAGONAL) for part in parts for row in part) == 60


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize("ending", ["docx", "xlsx", "html", "pdf", "png", "json", "tractor"])
def test_any_export_onto_a_full_disk_gives_only_the_refusal(tmp_path, ending):
    import resource

    stored = tmp_path / "event.tractor"
    create_event(stored, dealt_event(8, 2))
    disk = tmp_path / "disk"
    disk.mkdir()
    command = [sys.executable, "-B", "-m", "referee_app", "export", stored, disk / f"out.{ending}"]
    run = subprocess.run(
        command,
        capture_output=True,
        text=True,
        cwd=Path(__file__).parents[3],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, resource.RLIM_INFINITY)),
    )
    assert (run.returncode, len(run.stderr.splitlines())) == (2, 1), run.stderr
    assert "full" in run.stderr and list(disk.iterdir()) == []
