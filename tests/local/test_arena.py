import json
import os
import random
import signal
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from engine import Rules
from hitfire.local import arena, statistics
from hitfire.local.duplicate import Plan
from tests.support.service import HITFIRE, wait_for
from workers.bots import BotSpec, Limits


def results(done):
    return {key: value for key, value in done.json().items() if key != "seconds"}


def test_games_are_rounded_up_to_whole_rotations_and_the_rates_add_up(hitfire):
    result = hitfire("arena random offensive shark --games 100 --seed s --jobs 1 --json").json()
    assert result["games"] == 102
    assert result["decisions"] > 20 * 102
    assert result["seconds"] > 0
    assert [bot["name"] for bot in result["bots"]] == ["random", "offensive", "shark"]
    assert sum(bot["win_rate"] for bot in result["bots"]) == pytest.approx(1)
    assert all(0 <= bot["low"] < bot["win_rate"] < bot["high"] <= 1 for bot in result["bots"])


def test_whole_matches_are_counted_as_matches(hitfire):
    result = hitfire("arena random offensive --matches 5 --target 200 --json").json()
    assert result["matches"] == 6 < result["games"]
    assert sum(round(6 * bot["win_rate"], 9) // 1 for bot in result["bots"]) == 6


def test_the_result_does_not_depend_on_the_number_of_jobs(hitfire):
    line = "arena random offensive --matches 100 --max-games 1 --seed s --json --jobs"
    assert results(hitfire(f"{line} 1")) == results(hitfire(f"{line} 2"))


def test_a_bot_without_dice_splits_every_deal_with_itself(hitfire):
    result = hitfire("arena offensive offensive offensive --games 90 --json").json()
    assert [bot["win_rate"] for bot in result["bots"]] == pytest.approx([1 / 3] * 3)


def test_a_file_meets_the_same_deals_as_a_house_bot_and_never_one_twice(hitfire):
    Path("twin.py").write_text(
        "import os\nfrom hitfire.sdk import HOUSE_BOTS\n"
        "def choose(view, legal):\n"
        "    with open('seats', 'a') as seats:\n"
        "        print(os.getpid(), view['seat'], file=seats)\n"
        "    return HOUSE_BOTS['offensive'](view, legal, 0)\n"
    )
    line = "defensive --games 20 --seed s --jobs 1 --ms 60000 --json"
    twin, house = (hitfire(f"arena {bot} {line}").json() for bot in ("twin.py", "offensive"))
    assert (twin["decisions"], twin["bots"][1]) == (house["decisions"], house["bots"][1])
    processes, seats = zip(
        *map(str.split, set(Path("seats").read_text().splitlines())), strict=True
    )
    assert len(set(processes)) == len(set(seats)) == len(seats) == 2


def test_faults_are_counted_and_play_goes_on(hitfire):
    Path("bot.py").write_text("def choose(view, legal):\n    return legal[99]\n")
    done = hitfire("arena bot.py random --games 4 --jobs 1 --ms 60000 --json")
    assert done.json()["games"] == 4
    assert done.json()["bots"][0]["faults"] > 3 * 4
    assert done.json()["bots"][1]["faults"] == 0
    assert "IndexError on line 2" in done.err


def test_a_program_that_dies_is_reported_in_its_own_words_while_the_run_goes_on(
    hitfire, monkeypatch
):
    def interrupted(plan, jobs, run=arena.run):
        yield next(run(plan, jobs))
        raise KeyboardInterrupt

    monkeypatch.setattr(arena, "run", interrupted)
    Path("bot.sh").write_text("echo no such module >&2; exit 3")
    said = hitfire("arena 'cmd:sh bot.sh' random --games 2 --jobs 1", code=130).err
    assert "exited with code 3 before it answered.\nno such module" in said


def test_ctrl_c_ends_a_parallel_run_quietly_and_with_it_every_bot(tmp_path):
    (tmp_path / "bot.py").write_text(
        "import os, time\ndef choose(view, legal):\n"
        "    open(f'{os.getpid()}.pid', 'w').close()\n    time.sleep(600)\n"
    )
    line = "arena bot.py random --jobs 2 --ms 600000 --bank-ms 600000"
    run = subprocess.Popen(
        [*HITFIRE, *line.split()],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A test run that was started in the background ignores Ctrl-C, and would pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        wait_for(lambda: len(list(tmp_path.glob("*.pid"))) == 2)
        os.killpg(run.pid, signal.SIGINT)
        assert (run.communicate(timeout=60)[1].strip(), run.returncode) == (b"", 130)
    finally:
        run.kill()
    for file in tmp_path.glob("*.pid"):
        with pytest.raises(ProcessLookupError):
            os.kill(int(file.stem), 0)


def test_the_verdict_says_in_words_whether_the_difference_is_real(hitfire):
    assert "offensive is stronger than random" in hitfire("arena random offensive --games 400").out
    assert "No real difference" in hitfire("arena defensive defensive --games 20").out


def test_a_sequential_run_stops_once_the_answer_is_clear(hitfire):
    unlike = hitfire("arena random offensive --sequential --seed s --jobs 1 --json").json()
    assert unlike["lead"]["real"]
    assert unlike["games"] < 1000
    alike = hitfire("arena offensive offensive --margin 5 --seed s --jobs 1 --json").json()
    assert "within 5 points" in alike["verdict"]
    assert alike["games"] < 1000


def test_a_bot_against_itself_covers_the_even_share_in_about_95_percent_of_seeds():
    specs, rules = (BotSpec.house("random"),) * 2, Rules.from_dict({"edition": "blast"})
    covered = 0
    for seed in range(200):
        *_, tally = arena.run(Plan(specs, rules, Limits(), str(seed), 25, False), jobs=1)
        rate = statistics.win_rate(tally.outcomes, 0)
        covered += rate.low <= 0.5 <= rate.high
    assert 182 <= covered <= 198


def simulated(dice, deals, split):
    """Two equal bots, which win one copy each of a share `split` of the deals."""
    weights = [split, (1 - split) / 2, (1 - split) / 2]
    return Counter(dice.choices([(0, 1), (0, 0), (1, 1)], weights, k=deals))


@pytest.mark.parametrize("split", [0.1, 0.5, 0.9])
def test_the_interval_holds_its_level_however_alike_the_copies_of_a_deal_are(split):
    dice = random.Random(1)
    rates = [statistics.win_rate(simulated(dice, 500, split), 0) for _ in range(1000)]
    assert 930 <= sum(rate.low <= 0.5 <= rate.high for rate in rates) <= 970


def test_looking_after_every_sitting_seldom_finds_a_difference_that_is_not_there():
    dice, alarms = random.Random(1), Counter()
    for _ in range(150):
        outcomes, raised = Counter(), set()
        for _ in range(60):
            outcomes += simulated(dice, 50, 0.5)
            raised |= {s for s in (False, True) if statistics.lead(outcomes, 2, sequential=s).real}
        alarms.update(raised)
    assert alarms[True] <= 0.05 * 150 < 0.15 * 150 < alarms[False]


def test_one_deal_never_looks_certain(hitfire):
    for seed in range(5):
        result = json.loads(hitfire(f"arena shark random --games 1 --seed {seed} --json").out)
        assert not result["lead"]["real"]
