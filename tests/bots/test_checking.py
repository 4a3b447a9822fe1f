"""Trials on a worker's threads, which need a database that commits."""

import threading
import time

import pytest

from tests.support.bots import FIRST, ready_bot
from tests.support.service import wait_for
from tests.support.tournaments import make_user
from tournaments import jobs
from tournaments.bots.models import BotVersion
from tournaments.bots.programs import Program
from tournaments.bots.uploads import submit_bot
from tournaments.matches.models import Match
from workers import checking, runner
from workers.bots import Limits, check_source
from workers.sweeper import tend_ladder

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _no_broker(monkeypatch):
    monkeypatch.setattr(jobs, "_queue", lambda *task: None)


def states():
    return list(BotVersion.objects.order_by("id").values_list("state", flat=True))


def test_an_endless_loop_at_import_holds_up_neither_the_worker_nor_the_next_bot(monkeypatch):
    def check(source, **_):
        """The loop is tried again and again until the other bot is through, on any machine."""
        while True:
            reason = check_source(source, limits=Limits(startup_ms=300))
            if reason is None or over.is_set():
                return reason

    over = threading.Event()
    monkeypatch.setattr(checking, "check_source", check)
    for name, source in (("ada", "while True: pass"), ("bo", FIRST)):
        submit_bot(author=make_user(name), name="x", program=Program.python(source, "x.py"))
        checking.start_trials()
    try:
        wait_for(lambda: states() == ["checking", "ready"], 500)
    finally:
        over.set()
    wait_for(lambda: states() == ["rejected", "ready"])
    assert "endless loop" in BotVersion.objects.get(state="rejected").reason


def slow_build(settings, monkeypatch, module, lease_ends):
    """Make the build last until its lease has been renewed past the time when it would run out."""
    settings.LEASE_SECONDS, builds = 0.3, []

    def build():
        first = lease_ends()
        time.sleep(settings.LEASE_SECONDS)
        builds.append(wait_for(lambda: lease_ends() > first, 20))

    monkeypatch.setattr(module, "prepare_sandbox", build)
    return builds


def test_a_trial_keeps_its_lease_while_the_sandbox_is_built(settings, monkeypatch):
    submit_bot(author=make_user(), name="x", program=Program.python(FIRST, "x.py"))
    builds = slow_build(settings, monkeypatch, checking, lambda: BotVersion.objects.get().free_at)
    checking.try_next()
    assert (builds, states()) == ([True], ["ready"])


def test_a_match_keeps_its_lease_while_the_sandbox_is_built(settings, monkeypatch):
    ready_bot(make_user())
    tend_ladder()
    taken = Match.objects.filter(attempts=1)
    builds = slow_build(settings, monkeypatch, runner, lambda: taken.get().free_at)
    runner.play_next()
    assert (builds, taken.get().state) == ([True], "finished")
