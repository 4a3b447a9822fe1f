import math
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from hitfire.cli.edition_file import edition_given
from hitfire.local.entrants import PERSON, labels, platform_errors, read_bots
from hitfire.local.match import LocalMatch
from hitfire.local.options import read_setup, shared_options
from hitfire.terminal import console, counted, print_json, progress_bar
from hitfire.web.standalone import replay_html

_PERSON_PACE = 0.7


@click.command("play")
@click.argument("bots", nargs=-1, required=True, metavar="BOT BOT...")
@click.option("--matches", type=click.IntRange(min=1), default=1, metavar="N", help="How many.")
@click.option(
    "--html",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Write a replay that opens without a server.",
)
@click.option(
    "--pace",
    type=click.FloatRange(0, 60),
    metavar="SECONDS",
    help=f"Wait before each bot's move: {_PERSON_PACE} when you play, else 0.",
)
@shared_options
def command(
    bots: tuple[str, ...], matches: int, html: Path | None, pace: float | None, **options: Any
) -> None:
    """Play a match and narrate it.

    A BOT is a house bot (random, offensive, defensive, shark), a Python file, a folder or zip
    with bot.py, a .wasm file, or "cmd:" and a command line.
    The seat "me" is you, at the terminal.

    \b
      hitfire play me offensive defensive
      hitfire play mine.py "cmd:node bot.js" --edition blast --html replay.html
    """
    setup = read_setup(options | {"edition": edition_given(options["edition"])}, len(bots))
    people = [text.lower() == PERSON for text in bots]
    if sum(people) > 1:
        raise click.UsageError(f'Only one seat can be "{PERSON}": a terminal hides no hand.')
    if html and matches > 1:
        raise click.UsageError("--html writes the replay of one match: leave out --matches.")
    if html and not html.absolute().parent.is_dir():
        raise click.UsageError(f"{html} cannot be written: there is no folder {html.parent}.")
    out = console(stderr=setup.as_json)
    if pace is None or math.isnan(pace):
        pace = _PERSON_PACE if any(people) and out.is_terminal else 0

    with platform_errors():
        texts = [text for text in bots if text.lower() != PERSON]
        found = iter(read_bots(texts, setup.limits, sandbox=setup.sandbox))
        specs = [None if person else next(found) for person in people]
        seeds = (f"{setup.seed}/{n}" if n > 1 else setup.seed for n in range(1, matches + 1))
        series = (LocalMatch(setup, bots, specs, seed) for seed in seeds)
        if matches > 1 and not any(people):
            _play_series(series, matches, labels(bots), setup.as_json)
            return
        for match in series:
            if setup.as_json and not any(people):
                record = match.play()
            else:
                record = match.narrate(out, pace)
                out.print(f"\nSeed: {match.seed}", style="dim")
            if setup.as_json:
                print_json(record)
    if html:
        try:
            html.write_text(replay_html(record), encoding="utf-8")
        except OSError as error:
            raise click.UsageError(f"{html} cannot be written: {error.strerror}.") from error
        out.print(f"Replay: {html}", soft_wrap=True)


def _play_series(series: Iterator[LocalMatch], count: int, names: list[str], as_json: bool) -> None:
    wins = Counter(dict.fromkeys(names, 0))
    out = console()
    with progress_bar() as bar:
        # Where results appear on the terminal they are the progress, and a bar would garble them.
        if sys.stdout.isatty():
            bar.stop()
        for number, match in enumerate(bar.track(series, count, description="Playing"), 1):
            record = match.play()
            if as_json:
                print_json(record)
                continue
            end = record["events"][-1]
            winner = names[end["places"].index(1)]
            wins[winner] += 1
            totals = " – ".join(map(str, end["totals"]))
            out.print(f"Match {number}: {winner} wins, {totals} (seed {match.seed})")
    if not as_json:
        out.print()
        for name, won in wins.most_common():
            out.print(f"{name} won {counted(won, 'match')}.")
        out.print("Seats were not rotated. To compare bots, use hitfire arena.", style="dim")
