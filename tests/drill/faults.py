"""What goes wrong. Each fault ends with everything running again, and says whether it struck.

`busy(find)` keeps a tournament going until `find` gives some leases, and gives those.
"""

import os
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager

import redis

from tests.support.service import wait_for

LEASE = 2
# Seconds in which the transactions of a process that runs are mostly over.
_MOMENT = 0.3

_AGAIN = """
from hitfire.cli.server import setup; setup()
from tournaments import jobs
from tournaments.core.models import Tournament
from tournaments.matches.models import Match
print(flush=True), input()
matches = list(Match.objects.order_by("-created_at").values_list("id", flat=True)[:200])
matches += Match.objects.filter(runner="live", state="running").values_list("id", flat=True)
for _ in range(2):
    jobs.play_matches(), jobs.reveal(matches), jobs.wake(matches)
    for tournament in Tournament.objects.order_by("-created_at")[:4]:
        jobs.advance(tournament.id)
"""


def leases(cluster, where="TRUE"):
    """Each tournament match that is held: its id and the lease."""
    held = f"lease <> '' AND tournament_id IS NOT NULL AND {where}"
    return set(cluster.query(f"SELECT id, lease FROM matches_match WHERE {held}"))


def _new_leases(cluster, busy, where="TRUE"):
    """One from before may be left over from the last fault, with nobody behind it."""
    before = leases(cluster)
    return busy(lambda cluster: leases(cluster, where) - before)


def kill_the_workers(cluster, busy):
    held = _new_leases(cluster, busy)
    names = [*cluster.workers, "waker", "sweeper"]
    with _frozen(cluster, *names):
        if not held & leases(cluster):
            return False
        cluster.kill(*names)
    cluster.start(*names)
    return True


def kill_the_web_server(cluster, busy):
    busy()
    cluster.kill("web")
    cluster.start("web")
    return True


def freeze_a_worker_past_its_lease(cluster, busy):
    """It has struck if the worker wakes up to find that the other has taken its match.

    The match is partly saved: the other must go on from there, and a late save would double games.
    """
    victim, other = random.sample(cluster.workers, 2)
    with ExitStack() as aside:
        # A lease does not name its worker, but with the other frozen a new one is the victim's.
        aside.enter_context(_frozen(cluster, other))
        if _is_locked(cluster):
            return False
        held = _new_leases(cluster, busy, "checkpoint IS NOT NULL")
        with _frozen(cluster, victim):
            if _is_locked(cluster) or not (held := held & leases(cluster)):
                return False
            aside.close()
            wait_for(lambda: not held & leases(cluster))
    return True


@contextmanager
def _frozen(cluster, *names):
    with ExitStack() as stack:
        for name in names:
            stack.enter_context(cluster.frozen(name))
        # The signal only asks: on a busy machine a process runs on for a while.
        for name in names:
            os.waitid(os.P_PID, cluster.processes[name].pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        yield


def _is_locked(cluster):
    """Whether a worker may have frozen in a transaction, where it keeps its locks and matches."""
    if cluster.postgres:
        time.sleep(_MOMENT)
        older = f"xact_start < now() - interval '{_MOMENT} s' AND usename IS NOT NULL"
        return bool(cluster.query(f"SELECT 1 FROM pg_stat_activity WHERE {older}"))
    try:
        for file in ("hitfire.sqlite3", "broker.sqlite3"):
            with closing(
                sqlite3.connect(cluster.install.folder / file, timeout=_MOMENT)
            ) as database:
                database.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError:
        return True
    return False


def lose_the_queue(cluster, busy):
    """Workers take a task as it comes, so they are held until one is there to be lost."""
    busy()
    with _frozen(cluster, *cluster.workers, "waker"):
        return not _is_locked(cluster) and wait_for(lambda: _flush(cluster))


def _flush(cluster):
    """Empty the broker, and say whether a task was waiting."""
    if not cluster.redis:
        return bool(cluster.query("DELETE FROM task RETURNING id", "broker.sqlite3"))
    with redis.Redis.from_url(cluster.redis.url) as client:
        queues = list(client.scan_iter(_type="list"))
        flush = client.pipeline()
        for queue in queues:
            flush.llen(queue)
        return any(flush.flushall().execute()[:-1])


def deliver_tasks_twice(cluster, busy):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-P", "-c", _AGAIN]
    with subprocess.Popen(command, env=cluster.install.env, text=True, **pipes) as sender:
        sender.stdout.readline()
        busy()
        _, errors = sender.communicate("\n")
    assert sender.returncode == 0, errors
    return "does not answer" not in errors


def restart_redis(cluster, busy):
    return _outage(cluster, busy, _stopped(cluster.redis), "redis")


def pause_redis(cluster, busy):
    return _outage(cluster, busy, cluster.redis.paused(), "redis")


def keep_postgres_down(cluster, busy):
    return _outage(cluster, busy, _stopped(cluster.postgres), "database", cluster.long_outage)


def pause_postgres(cluster, busy):
    return _outage(cluster, busy, cluster.postgres.paused(), "database")


def fill_the_disk(cluster, busy):
    return _outage(cluster, busy, cluster.disk_full(), "database" if cluster.postgres else "disk")


@contextmanager
def _stopped(server):
    server.stop()
    try:
        yield
    finally:
        server.start()


def _outage(cluster, busy, outage, cause, seconds=1):
    """Health must name the cause. It notes how soon afterwards an organizer can save again."""
    busy()
    with cluster.api("olga") as api:
        with outage:
            wait_for(lambda: api.get(f"{cluster.url}/healthz").json().get("code") == cause)
            time.sleep(seconds)
        ended = time.monotonic()
        wait_for(lambda: api.get(f"{cluster.url}/healthz").is_success)
        wait_for(lambda: api.post("venues/", json={"name": "Back again"}).is_success)
    cluster.recoveries.append(time.monotonic() - ended)
    return True


def faults_for(cluster):
    faults = [kill_the_workers, kill_the_web_server, freeze_a_worker_past_its_lease]
    faults += [lose_the_queue, deliver_tasks_twice, fill_the_disk]
    if cluster.redis:
        faults += [restart_redis, pause_redis, keep_postgres_down, pause_postgres]
    return faults
