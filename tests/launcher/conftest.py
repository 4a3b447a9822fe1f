import pytest

from launcher import enrolment, registry
from launcher.models import Venue


@pytest.fixture
def venue(db):
    return Venue.objects.create(name="Town Hall", spares=0)


@pytest.fixture
def unit(venue):
    """A connected modern launcher."""
    (manual,) = registry.add_units(venue=venue, model="modern")
    return enrolment.enrol(code=enrolment.issue_code(unit=manual))[0]
