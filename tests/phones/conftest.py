import pytest

from tests.phones.direct import Hall


@pytest.fixture
def hall(open_desk):
    return lambda now: Hall(open_desk(now.event))
