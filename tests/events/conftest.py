import pytest

from tests.support.events import make_user


@pytest.fixture
def olga(db):
    return make_user(organizer=True)
