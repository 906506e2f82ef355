import json

import pytest

from referee_app.cli import main


class Command:
    def __init__(self, capsys):
        self._capsys = capsys

    def run(self, *words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return status, *self._capsys.readouterr()

    def __call__(self, *words):
        status, out, err = self.run(*words)
        assert (status, err) == (0, "")
        return json.loads(out) if "--json" in words else out

    def refused(self, *words):
        status, out, err = self.run(*words)
        assert (status, out) == (2, "")
        return err


@pytest.fixture
def referee(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Command(capsys)
