"""What goes wrong. Each fault ends with everything running again, and says whether it struck.

`busy(ignoring)` waits until a worker holds a lease other than those, and gives all such leases.
"""

import random
import subprocess
import sys
import time
from contextlib import ExitStack

import redis

LEASE = 2

_AGAIN = """
from hitfire.cli.server import setup; setup()
from tournaments import jobs
from tournaments.events.models import Tournament
from tournaments.matches.models import Match
print(flush=True), input()
matches = list(Match.objects.order_by("-created_at").values_list("id", flat=True)[:200])
matches += Match.objects.filter(runner="live", state="running").values_list("id", flat=True)
for _ in range(2):
    jobs.play_matches(), jobs.reveal(matches), jobs.wake(matches)
    for tournament in Tournament.objects.order_by("-created_at")[:4]:
        jobs.advance(tournament.id)
"""


def leases(cluster):
    """Each tournament match that is held: its id, the lease, and how often it was claimed."""
    held = "lease <> '' AND tournament_id IS NOT NULL"
    return set(cluster.query(f"SELECT id, lease, attempts FROM matches_match WHERE {held}"))


def kill_the_workers(cluster, busy):
    # A lease from before may be left over from the last fault, with nobody behind it.
    held = busy(ignoring=leases(cluster))
    names = [*cluster.workers, "waker", "sweeper"]
    with ExitStack() as stack:
        for name in names:
            stack.enter_context(cluster.frozen(name))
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
    """It has struck if the worker wakes up to find that another has taken its match."""
    held = busy(ignoring=leases(cluster))
    with cluster.frozen(random.choice(cluster.workers)):
        # One that froze in a transaction keeps its locks, and so its matches.
        patience = time.monotonic() + 3 * LEASE
        while held & leases(cluster) and time.monotonic() < patience:
            time.sleep(0.05)
        claims = dict(cluster.query("SELECT id, attempts FROM matches_match WHERE attempts > 1"))
        return any(claims.get(match, 0) > attempts for match, _, attempts in held)


def lose_the_queue(cluster, busy):
    """It has struck if a task was waiting."""
    busy()
    if not cluster.redis:
        lost = cluster.query("DELETE FROM kombu_message RETURNING visible", "broker.sqlite3")
        return any(visible for (visible,) in lost)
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
    return "did not take" not in errors


def restart_redis(cluster, busy):
    return _restart(cluster.redis, busy)


def restart_postgres(cluster, busy):
    return _restart(cluster.postgres, busy)


def _restart(server, busy):
    busy()
    server.stop()
    time.sleep(1)
    server.start()
    return True


def faults_for(cluster):
    faults = [kill_the_workers, kill_the_web_server, freeze_a_worker_past_its_lease]
    faults += [lose_the_queue, deliver_tasks_twice]
    return [*faults, restart_redis, restart_postgres] if cluster.redis else faults
