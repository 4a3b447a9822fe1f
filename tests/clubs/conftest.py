import pytest

from tests.support.clubs import make_club, make_season
from tests.support.tournaments import api_client


@pytest.fixture
def api(olga):
    return api_client(olga)


@pytest.fixture
def club(olga):
    return make_club(olga)


@pytest.fixture
def season(club):
    return make_season(club)
