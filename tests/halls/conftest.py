import pytest

from tests.support.events import make_user
from tests.support.halls import make_venue


@pytest.fixture
def staff(db):
    return make_user("vera")


@pytest.fixture
def venue(staff):
    """Two manual launchers, with no spare and no turnaround."""
    return make_venue(staff)
