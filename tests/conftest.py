import gc

import pytest
from django.core.cache import caches
from django.utils import timezone
from hypothesis import HealthCheck, settings

from tests.support.browser import Visitors, chromium
from tests.support.phones import Time
from tests.support.reading import strict_snapshot
from tests.support.service import Install, running
from tests.support.tournaments import make_user

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# These take longest. They are handed out first, so that no process is left alone with one.
_FIRST = ("tests/system/test_drill.py", "tests/api/test_abuse.py", "tests/browser", "tests/system")
# `make test` leaves these to CI: they start a browser or processes, or walk through many cases.
_SLOW = (
    *_FIRST,
    "tests/api/test_every_route.py::test_each_route",
    "tests/api/test_twice.py",
    "tests/docs/test_manual.py::test_the_commands_run",
    "tests/engine/test_invariants.py::test_every_set_of_options",
    "tests/engine/test_shark_tuning.py",
    "tests/formats/test_any_event.py",
    "tests/frozen/test_evening.py",
    "tests/frozen/test_stored.py",
    "tests/languages/test_pseudo.py::test_no_page",
    "tests/local",
    "tests/operated/test_entries.py::test_a_followed_match",
    "tests/operated/test_sheet.py::test_whatever_both_do",
    "tests/rl/test_self_play.py",
    "tests/simulator",
    "tests/venues/test_staff_routes.py::test_junk",
    "tests/workers",
)

# As in a worker: collecting garbage at the usual rate would take much of the time.
gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _empty_caches():
    for cache in caches.all():
        cache.clear()


@pytest.fixture(autouse=True)
def _pages_only_read(monkeypatch):
    monkeypatch.setattr("hitfire.web.middleware.snapshot", strict_snapshot)


@pytest.fixture
def olga(db):
    return make_user(organizer=True)


@pytest.fixture
def time(db, monkeypatch):
    held = Time()
    monkeypatch.setattr(timezone, "now", held)
    return held


@pytest.fixture
def install(tmp_path):
    """A new install, for commands as real processes."""
    made = Install(tmp_path)
    yield made
    made.close()


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """One running `hitfire serve`, shared by the tests that need not stop it."""
    with running(tmp_path_factory.mktemp("service"), HITFIRE_LADDER="off") as started:
        yield started


# While Playwright runs, Django takes the thread for an asynchronous one and refuses queries.
@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    """`visit()` opens a phone and `visit(DESKTOP)` a desktop."""
    visitors = Visitors(browser)
    yield visitors
    visitors.close()
    assert visitors.problems == []


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail a test that would be skipped.")


def pytest_itemcollected(item):
    if item.nodeid.startswith(_SLOW):
        item.add_marker("slow")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(path) for path in _FIRST])
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _refuse_skip((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _refuse_skip((yield), collector.config)


def _refuse_skip(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped: {report.longrepr}"
    return report
