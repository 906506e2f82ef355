import errno
from pathlib import Path

import pytest

from referee_app.files import file_stem, unused_path, written
from referee_app.refusal import Refusal


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    target = tmp_path / "out.xlsx"
    target.write_text("old")
    with pytest.raises(Refusal, match=r"out\.xlsx: The disk is full"), written(target) as scratch:
        scratch.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert target.read_text() == "old"
    assert list(tmp_path.iterdir()) == [target]


def test_a_file_that_appears_meanwhile_is_not_replaced(tmp_path):
    target = tmp_path / "new.tractor"
    with pytest.raises(Refusal, match="already exists"), written(target, replace=False):
        target.write_text("theirs")
    assert target.read_text() == "theirs"


def test_a_workbook_that_excel_holds_open_is_named_as_such(tmp_path, monkeypatch):
    def held(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(Path, "replace", held)
    with pytest.raises(Refusal, match="Excel or WPS"), written(tmp_path / "out.xlsx"):
        pass


@pytest.mark.parametrize(
    ("name", "cause"), [("no/out.json", "no such file or folder"), (".", "a folder"), ("x" * 300, "refused")]
)
def test_unwritable_targets(tmp_path, name, cause):
    with pytest.raises(Refusal, match=cause), written(tmp_path / name):
        pass


@pytest.mark.parametrize(("name", "stem"), [("../a:b?", "_a_b_"), ("CON", "_CON"), ("  ", "_"), ("冬季杯.", "冬季杯")])
def test_any_name_makes_a_file_name(name, stem):
    assert file_stem(name) == stem


def test_unused_paths_count_up(tmp_path):
    unused_path(tmp_path, "杯", ".tractor").touch()
    assert unused_path(tmp_path, "杯", ".tractor").name == "杯 (2).tractor"
