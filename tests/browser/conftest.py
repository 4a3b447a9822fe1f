import pytest


@pytest.fixture(scope="module")
def olga(service):
    """In a browser test, the organizer is a client of the running service's API."""
    with service.api("olga", organizer=True) as api:
        yield api
