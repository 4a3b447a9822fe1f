"""How quickly a large season opens, against a tournament: `python -m benchmarks.season`.

It plays the whole season through the API of a `hitfire serve` of its own.
"""

import random
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

import click
import httpx

from tests.support.service import Service, running

_STAGE = {"format": "swiss", "table": 4, "real_cards": True}


def post(api: httpx.Client, path: str, body: object = None) -> Any:
    return api.post(path, json=body).raise_for_status().json()


def play(api: httpx.Client, names: list[str], rounds: int, **keys: object) -> tuple[str, float]:
    """A whole tournament. Gives its id, and the seconds that its last score took."""
    entrants, stages = [{"name": name} for name in names], [_STAGE | {"rounds": rounds}]
    spec = {"name": "Evening", "rules": {"max_games": 1}, "entrants": entrants, "stages": stages}
    cup, luck = post(api, "tournaments/", spec | keys)["id"], random.Random(names[0])
    post(api, f"tournaments/{cup}/start/")
    for _ in range(rounds):
        post(api, f"tournaments/{cup}/rounds/current/start/", {})
        tables = api.get(f"tournaments/{cup}/matches/?state=running&page_size=1000")
        for table in tables.json()["results"]:
            game = {"number": 1, "hands": luck.sample([0, 15, 30, 45], 4)}
            began = time.perf_counter()
            post(api, f"matches/{table['id']}/sheet/games/", game)
    return cup, time.perf_counter() - began


def opening_times(service: Service, paths: list[str], session: str = "") -> list[float]:
    """The median milliseconds of each page. They take turns, so that other work hits all alike."""
    taken: dict[str, list[float]] = {path: [] for path in paths}
    cookies = {"sessionid": session} if session else {}
    with httpx.Client(base_url=service.url, cookies=cookies, trust_env=False) as browser:
        for path in paths * 50:
            began = time.perf_counter()
            browser.get(path).raise_for_status()
            taken[path].append(1000 * (time.perf_counter() - began))
    return [statistics.median(times) for times in taken.values()]


@click.command()
@click.option("--evenings", default=50)
@click.option("--members", default=500)
@click.option("--field", default=40, help="Players an evening, in fours.")
@click.option("--rounds", default=2)
def main(evenings: int, members: int, field: int, rounds: int) -> None:
    names = [f"Member {number}" for number in range(members)]
    with (
        tempfile.TemporaryDirectory() as folder,
        running(Path(folder), HITFIRE_LADDER="off") as service,
        service.api("olga", organizer=True) as api,
    ):
        club = post(api, "clubs/", {"name": "Large"})["id"]
        season = post(api, f"clubs/{club}/seasons/", {"name": "Long", "best": 10})["id"]
        played = []
        for number in range(evenings):
            # Each evening moves on through the members, so that all of them play.
            first = number * members // evenings
            played.append(play(api, (names * 2)[first : first + field], rounds, season=season))
        whole, _ = play(api, names[: members // 4 * 4], 1)
        rows = api.get(f"seasons/{season}/standings/?page_size=1000").json()["results"]
        click.echo(f"The table has {len(rows)} rows, from {evenings} evenings.")
        paths = [f"/seasons/{season}/", f"/tournaments/{played[-1][0]}/", f"/tournaments/{whole}/"]
        for who, session in (("A stranger", ""), ("Staff", service.session("olga"))):
            ours, evening, large = opening_times(service, paths, session)
            click.echo(
                f"{who}: the season {ours:.1f} ms, one of its evenings {evening:.1f} ms, "
                f"a tournament of all {members} {large:.1f} ms"
            )
        click.echo(f"The last score of the last evening: {1000 * played[-1][1]:.0f} ms")
        began = time.perf_counter()
        api.delete(f"tournaments/{played[0][0]}/").raise_for_status()
        click.echo(
            f"Deleting the first, which rates all again: {time.perf_counter() - began:.2f} s"
        )


if __name__ == "__main__":
    main()
