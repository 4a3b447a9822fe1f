"""One web process and a crowd on one match's feed: `python -m benchmarks.spectators`."""

import asyncio
import resource

import click
import orjson
import uvloop

from benchmarks.sockets import listen, spread
from tests.support.cluster import Cluster, cluster

_MATCH = """
from tournaments.matches.models import Match
print(Match.objects.create(runner="none", rules={}).id)
"""
# Each event is a transaction of its own, as a person's move is.
_PLAY = """
import time
from tournaments.feeds import store
began = time.monotonic()
for n in range({events}):
    time.sleep(max(0, began + n / 10 - time.monotonic()))
    store.append("m:{match}", [dict(type="hit", seat=n % 4, why="turn", cards=["red-7", "wild"])])
"""


async def measure(service: Cluster, crowd: int, events: int) -> None:
    match = service.install.python(_MATCH)
    path = f"/ws/matches/{match}/?after=0"
    listeners = []
    for start in range(0, crowd, 100):
        batch = (listen(service.port, path) for _ in range(min(100, crowd - start)))
        listeners += await asyncio.gather(*batch)
    await asyncio.to_thread(service.install.python, _PLAY.format(match=match, events=events))
    await asyncio.sleep(2)
    delays, whole = [], 0
    for listener in listeners:
        listener.transport.close()
        got = [(at, event) for at, frame in listener.frames for event in orjson.loads(frame)]
        whole += [event["seq"] for _, event in got] == list(range(1, events + 1))
        delays += [at - event["at"] for at, event in got]
    click.echo(f"{whole:,} of {crowd:,} spectators got all {events} events: {spread(delays)}")


@click.command()
@click.option("--crowd", default=2000, type=click.IntRange(2, 20_000))
@click.option("--seconds", default=30, type=click.IntRange(1, 200))
@click.option("--embedded", is_flag=True)
def main(crowd: int, seconds: int, embedded: bool) -> None:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with cluster(embedded=embedded, workers=1, fsync=True) as service:
        uvloop.run(measure(service, crowd, seconds * 10))


if __name__ == "__main__":
    main()
