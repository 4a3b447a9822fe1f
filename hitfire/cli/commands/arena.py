import contextlib
import time
from typing import Any

import click

from hitfire.cli.edition_file import edition_given
from hitfire.local import arena, statistics
from hitfire.local.duplicate import Plan
from hitfire.local.entrants import PERSON, labels, platform_errors, read_bots
from hitfire.local.options import read_setup, shared_options
from hitfire.local.report import Report
from hitfire.terminal import console, print_json, printable, progress_bar

_GAMES = 2000
_SEQUENTIAL_GAMES = 200_000
_MARGIN = 2.0
_count = click.IntRange(1, 10**12)


@click.command("arena")
@click.argument("bots", nargs=-1, required=True, metavar="BOT BOT...")
@click.option("--games", type=_count, metavar="N", help=f"Single games: {_GAMES} by default.")
@click.option("--matches", type=_count, metavar="N", help="Whole matches, in place of games.")
@click.option("--jobs", type=click.IntRange(1, 1024), metavar="J", help="All cores by default.")
@click.option(
    "--sequential",
    is_flag=True,
    help=f"Stop once the answer is clear, or after N ({_SEQUENTIAL_GAMES} games by default).",
)
@click.option(
    "--margin",
    type=click.FloatRange(0, 100, min_open=True),
    metavar="POINTS",
    help=f"Implies --sequential. A gap too small to matter: {_MARGIN:g} points by default.",
)
@shared_options
def command(
    bots: tuple[str, ...],
    games: int | None,
    matches: int | None,
    jobs: int | None,
    sequential: bool,
    margin: float | None,
    **options: Any,
) -> None:
    """Compare bots over the same deals, with the seats rotated.

    A BOT is a house bot (random, offensive, defensive, shark), a Python file, a folder or zip
    with bot.py, a .wasm file, or "cmd:" and a command line. N is rounded up to whole rotations.

    \b
      hitfire arena mine.py offensive --games 10000
      hitfire arena new.py old.py --sequential
    """
    setup = read_setup(options | {"edition": edition_given(options["edition"])}, len(bots))
    if games and matches:
        raise click.UsageError("Give --games or --matches, not both.")
    if PERSON in (text.lower() for text in bots):
        raise click.UsageError(f'The arena is for bots: "{PERSON}" can sit down in hitfire play.')
    margin = (margin or _MARGIN) / 100 if sequential or margin else None
    wanted = matches or games or (_SEQUENTIAL_GAMES if margin else _GAMES)
    deals = -(-wanted // len(bots))

    with platform_errors():
        specs = tuple(read_bots(bots, setup.limits, sandbox=setup.sandbox))
        plan = Plan(specs, setup.rules, setup.limits, setup.seed, deals, bool(matches))
        began = time.perf_counter()
        tally = _run(plan, labels(bots), jobs or arena.cores(), margin)
    report = Report(bots, plan, tally, time.perf_counter() - began, margin)
    if setup.as_json:
        print_json(report.to_dict())
    else:
        report.show(console())


def _run(plan: Plan, names: list[str], jobs: int, margin: float | None) -> arena.Tally:
    bots = len(plan.specs)
    with progress_bar() as bar, contextlib.closing(arena.run(plan, jobs)) as tallies:
        task = bar.add_task("Matches" if plan.whole_matches else "Games", total=plan.deals * bots)
        next_look, told = 0, set[int]()
        for tally in tallies:
            bar.update(task, completed=tally.deals * bots)
            # A bot that is restarted for every move takes hours, so this cannot wait for the end.
            for bot in sorted(tally.first_faults.keys() - told):
                told.add(bot)
                fault = printable(tally.first_faults[bot])
                bar.console.print(f"First fault of {names[bot]}: {fault}\n", soft_wrap=True)
            if margin and tally.deals >= next_look:
                next_look = tally.deals + tally.deals // 50
                lead = statistics.lead(tally.outcomes, bots, sequential=True)
                if lead.real or lead.within(margin):
                    break
    return tally
