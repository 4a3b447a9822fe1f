import pytest
from django.utils import timezone

from tests.support.events import make_user
from tests.support.halls import make_venue
from tests.support.live import Time


@pytest.fixture
def time(db, monkeypatch):
    held = Time()
    monkeypatch.setattr(timezone, "now", held)
    return held


@pytest.fixture
def staff(db):
    return make_user("vera")


@pytest.fixture
def venue(staff):
    """Two manual launchers, with no spare and no turnaround."""
    return make_venue(staff)
