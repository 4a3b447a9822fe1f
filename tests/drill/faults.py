"""What goes wrong. Each fault ends with everything running again."""

import time

LEASE = 2

_AGAIN = """
from tournaments import jobs
from tournaments.events.models import Tournament
from tournaments.matches.models import Match
matches = list(Match.objects.order_by("-created_at").values_list("id", flat=True)[:200])
matches += Match.objects.filter(runner="live", state="running").values_list("id", flat=True)
for _ in range(2):
    jobs.play_matches(), jobs.reveal(matches), jobs.wake(matches)
    for tournament in Tournament.objects.order_by("-created_at")[:4]:
        jobs.advance(tournament.id)
"""


def kill_the_workers(cluster):
    names = [*cluster.workers, "waker", "sweeper"]
    cluster.kill(*names)
    cluster.start(*names)


def kill_the_web_server(cluster):
    cluster.kill("web")
    cluster.start("web")


def freeze_each_worker_past_its_lease(cluster):
    for name in cluster.workers:
        with cluster.frozen(name):
            time.sleep(LEASE + 1.5)


def lose_the_queue(cluster):
    if cluster.redis:
        cluster.redis.flush()
    else:
        cluster.query("DELETE FROM kombu_message", "broker.sqlite3")


def deliver_tasks_twice(cluster):
    cluster.install.python(_AGAIN)


def restart_redis(cluster):
    _restart(cluster.redis)


def restart_postgres(cluster):
    _restart(cluster.postgres)


def _restart(server):
    server.stop()
    time.sleep(1)
    server.start()


def faults_for(cluster):
    faults = [kill_the_workers, kill_the_web_server, freeze_each_worker_past_its_lease]
    faults += [lose_the_queue, deliver_tasks_twice]
    return [*faults, restart_redis, restart_postgres] if cluster.redis else faults
