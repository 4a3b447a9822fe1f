"""Decisions a second of uploaded bots, and games a second that a bot plays out.

    python -m benchmarks.sandbox [--games N] [--wasm FILE]

It pins itself and its children to one core, plays as `hitfire arena --jobs 1` does, and counts the
processor time of all of them, so other work on the machine matters little. Without --wasm it
builds the C starter, which takes `pip install ziglang`. Linux only.
"""

import argparse
import os
import tempfile
import time
from importlib import resources
from pathlib import Path

import engine
from hitfire.local import arena, starters
from hitfire.local.compilers import LANGUAGES
from hitfire.local.duplicate import Plan
from hitfire.local.entrants import read_bots
from workers.bots import Limits

TRIVIAL = "def choose(view, legal):\n    return legal[0]\n"
ROLLOUTS = Path(__file__).parents[1] / "examples" / "bots" / "rollouts.py"
# No clock may cut a search short: inside and outside, the bot does the same work.
PATIENT = Limits(ms=60_000, bank_ms=6_000_000, startup_ms=60_000)


def processor_seconds() -> float:
    """Of this process, of its children that have ended, and of the hosts that wait for a bot."""
    times = os.times()
    seconds = time.process_time() + times.children_user + times.children_system
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = stat.read_text().rpartition(")")[2].split()
        except OSError:
            continue
        if int(fields[1]) == os.getpid():
            seconds += (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return seconds


def decisions_a_second(bot: Path, games: int, limits: Limits, *, sandbox: bool) -> float:
    specs = tuple(read_bots([str(bot), "random"], limits, sandbox=sandbox))
    plan = Plan(specs, engine.Rules(), limits, "benchmark", games // 2, whole_matches=False)
    began = processor_seconds()
    *_, tally = arena.run(plan, jobs=1)
    seconds = processor_seconds() - began
    if any(tally.faults.values()):
        raise SystemExit(f"{bot} had faults: {tally.first_faults}")
    return tally.decisions / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--wasm", type=Path, action="append", default=[])
    options = parser.parse_args()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print(f"The engine is {'compiled' if engine.COMPILED else 'plain'}.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "trivial.py").write_text(TRIVIAL)
        if not options.wasm and (build := LANGUAGES["c"].build):
            (folder / "c.c").write_bytes((resources.files(starters) / "bot.c").read_bytes())
            build(folder / "c.c", folder / "c.wasm")
        for bot in [folder / "trivial.py", *(options.wasm or [folder / "c.wasm"])]:
            speed = decisions_a_second(bot, options.games, Limits(), sandbox=True)
            print(f"{bot.name}: {speed:,.0f} decisions a second against random")
        searcher = folder / "rollouts.py"
        searcher.write_text(ROLLOUTS.read_text() + "\nSECONDS = 50\n")
        games = max(2, options.games // 250)
        inside, outside = (
            decisions_a_second(searcher, games, PATIENT, sandbox=boxed) for boxed in (True, False)
        )
        print(f"rollouts.py: {inside:,.1f} in the sandbox, {outside:,.1f} outside: ", end="")
        print(f"{inside / outside:.2f} of its speed")


if __name__ == "__main__":
    main()
