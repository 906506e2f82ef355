import os
import random
import secrets
from contextlib import ExitStack, closing

import pytest
from hypothesis import HealthCheck, settings

from referee_app.desk.desk import Desk
from referee_app.desk.files.opening import create_event

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# wakepy then leaves the real desktop alone.
os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--lots", type=int, default=0, help="another number gives every test other lots")


@pytest.fixture(autouse=True)
def same_lots_every_run(request, monkeypatch):
    """Seeds `new_seed`, from which the app draws all its lots, so that no test passes or fails by luck."""
    monkeypatch.setattr(secrets, "randbelow", random.Random(request.config.getoption("lots")).randrange)


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture
def open_desk(tmp_path):
    """Stores an event and opens it; given a path, only opens that."""
    with ExitStack() as desks:

        def opened(source):
            path = source if isinstance(source, os.PathLike) else tmp_path / "event.tractor"
            if path is not source:
                create_event(path, source)
            return desks.enter_context(closing(Desk(path)))

        yield opened
