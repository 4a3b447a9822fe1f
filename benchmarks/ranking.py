"""Whether a ranking holds, and how long a class's final takes: `python -m benchmarks.ranking`."""

import random
import tempfile
import time
from pathlib import Path
from statistics import correlation, fmean

import click

import engine
from tests.formats.rankings import final, judge
from tests.support.service import running
from tournaments.standings import standings

# In its other turns it plays its first card, which loses 85% of matches to this.
_BOT = """
import random
from collections import Counter

from hitfire.sdk import card_points

def choose(view, legal):
    plays = [move for move in legal if move["do"] == "play"]
    if not plays or random.random() >= {care}:
        return legal[0]
    held = Counter(card.split("-")[0] for card in view["hand"])

    def worth(move):
        card = move["card"]
        colour = move.get("color") or card.split("-")[0]
        return not card.startswith("wild"), card_points(card), held[colour]

    return max(plays, key=worth)
"""
_FIELDS = {
    "2 equal": [0] * 2,
    "8 equal": [0] * 8,
    "8, each 10 points apart": list(range(0, 80, 10)),
    "8, each 150 points apart": list(range(0, 1200, 150)),
}
_BOTS_PER_AUTHOR = 30


@click.group()
def main() -> None:
    pass


@main.command()
@click.option("--runs", default=200, help="Rankings for each row.")
@click.option("--matches", default=2000)
@click.option("--field", "fields", type=click.Choice(_FIELDS), multiple=True, default=[*_FIELDS])
def coverage(runs: int, matches: int, fields: list[str]) -> None:
    """How often places and intervals hold, with simulated results."""
    click.echo("field | table | luck | all places hold | intervals hold | matches")
    for name in fields:
        truth = _FIELDS[name]
        for table in (2, 4) if len(truth) >= 4 else (2,):
            for luck in ("seat", "bot"):
                ends = (final(truth, table, matches, seed, luck) for seed in range(runs))
                verdicts = [judge(state, truth) for state in ends]
                click.echo(
                    f"{name} | {table} | {luck} | {sum(v.places_hold for v in verdicts)}/{runs} | "
                    f"{fmean(v.intervals_held for v in verdicts):.1%} | "
                    f"{fmean(v.matches for v in verdicts):.0f}"
                )


@main.command()
@click.option("--spread", default=305, help="Points from the weakest bot to the strongest.")
@click.option("--runs", default=5)
def order(spread: int, runs: int) -> None:
    """How near 60 simulated bots come to their true order, on the default budget."""
    truth = [spread * bot / 59 for bot in range(60)]
    for seed in range(runs):
        found = [row.player for row in standings([final(truth, 2, None, seed)])]
        click.echo(f"Rank correlation: {correlation(range(60), found[::-1]):.3f}")


@main.command("final")
@click.option("--bots", default=60, type=click.IntRange(2, 100))
@click.option("--matches", type=int, help="By default the format's own.")
def class_final(bots: int, matches: int | None) -> None:
    """A final of uploads on `hitfire serve`. A bot's true strength is how often it takes care."""
    cares = [number / (bots - 1) for number in range(bots)]
    random.Random(0).shuffle(cares)
    with (
        tempfile.TemporaryDirectory(prefix="hitfire-final-") as folder,
        running(Path(folder), embedded=True, HITFIRE_LADDER="off") as service,
    ):
        entrants = []
        for number, care in enumerate(cares):
            author, name = f"author{number // _BOTS_PER_AUTHOR}", f"bot{number}"
            with service.api(author) as api:
                file = {"file": ("bot.py", _BOT.format(care=care))}
                made = api.post("bots/", data={"name": name}, files=file).raise_for_status().json()
                while (state := api.get(f"bots/{made['id']}/").json()["state"]) == "checking":
                    time.sleep(0.5)
                assert state == "ready", name
            entrants.append({"name": name, "bot": f"{author}/{name}"})

        stages = [{"format": "ranking", "table": 2, "matches": matches}]
        service.token("olga", organizer=True)
        began, used = time.monotonic(), _processor_seconds(service.process.pid)
        cup = service.start_tournament({"name": "Final", "entrants": entrants, "stages": stages})
        with service.api() as api:
            while api.get(f"tournaments/{cup}/").json()["state"] != "finished":
                time.sleep(2)
            seconds = time.monotonic() - began
            used = _processor_seconds(service.process.pid) - used
            rows, path = [], f"tournaments/{cup}/standings/"
            while path:
                page = api.get(path).raise_for_status().json()
                rows, path = rows + page["results"], page["next"]

    true_places = [round((1 - cares[row["entrant"] - 1]) * (bots - 1)) for row in rows]
    played = sum(row["played"] for row in rows) // 2
    click.echo(f"The engine is {'compiled' if engine.COMPILED else 'plain Python'}.")
    click.echo(f"{played:,} matches in {seconds:.0f} s, with {used:.0f} s of processor time.")
    click.echo(f"Ratings run from {rows[-1]['rating']:.0f} to {rows[0]['rating']:.0f}.")
    click.echo(f"Rank correlation with the true order: {correlation(range(bots), true_places):.3f}")


def _processor_seconds(pid: int) -> float:
    """Of a process and all that it started, on Linux."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for each in lists for child in each.read_text().split()]
    return sum(map(int, fields[11:15])) / 100 + sum(map(_processor_seconds, children))


if __name__ == "__main__":
    main()
