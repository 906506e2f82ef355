import pytest

from referee_app.ui.application import prepare
from tests.ui.driver import Referee


@pytest.fixture(scope="session")
def application(qapp):
    prepare(qapp)
    return qapp


@pytest.fixture
def referee(application, qtbot, tmp_path):
    driver = Referee(qtbot, tmp_path)
    yield driver
    driver.quit()
