import shlex
from pathlib import Path

import pytest

from engine import verify


@pytest.mark.parametrize("edition", ["attack", "attack-original", "blast"])
def test_the_starters_play_without_a_fault_and_alike(hitfire, edition):
    records = []
    for name in ("my bots/first.py", "my bots/first.js"):
        bot = shlex.quote(hitfire(f"bot new '{name}' --json").json()["bot"])
        options = f"--edition {edition} --max-games 3 --seed s --ms 60000 --json"
        records.append(hitfire(f"play {bot} random offensive {options}").json())
    assert verify(records[0]).ok
    assert "fault" not in [event["type"] for event in records[0]["events"]]
    assert records[0]["events"] == records[1]["events"]


def test_the_starter_passes_the_check_and_plays_the_same_in_the_sandbox(hitfire):
    assert "hitfire arena mybot.py offensive" in hitfire("bot new").out
    assert hitfire("bot check mybot.py --json").json() == {"ok": True, "reason": None}
    line = "play mybot.py random --max-games 1 --seed s --ms 60000 --json"
    assert hitfire(f"{line} --sandbox").json() == hitfire(line).json()


def test_the_check_rejects_what_only_works_outside_the_sandbox(hitfire):
    Path("bot.py").write_text("import orjson\ndef choose(view, legal): return legal[0]")
    said = hitfire("bot check bot.py", code=1).out
    assert "line 1: No module named 'orjson' in the sandbox" in said


def test_new_never_overwrites_a_file(hitfire):
    Path("mybot.py").write_text("mine")
    assert "already exists" in hitfire("bot new mybot", code=2).err
    assert Path("mybot.py").read_text() == "mine"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("new bot.rb", ".py or .js"),
        ("new bot.py --language javascript", "ends in .js"),
        ("new ''", "not a name"),
        ("chek bot.py", 'did you mean "check"'),
        ("check gone.py", "cannot be read"),
    ],
)
def test_bad_input_exits_2(hitfire, line, said):
    assert said in hitfire(f"bot {line}", code=2).err


def test_the_example_that_looks_ahead_keeps_to_its_time_in_the_sandbox(hitfire):
    example = Path(__file__).parents[2] / "examples" / "bots" / "rollouts.py"
    Path("bot.py").write_text(example.read_text().replace("SECONDS = 0.3", "SECONDS = 0.03"))
    record = hitfire("play bot.py random --sandbox --ms 100 --max-games 1 --seed s --json").json()
    assert "fault" not in [event["type"] for event in record["events"]]


def test_a_file_that_is_named_without_its_ending_is_suggested(hitfire):
    hitfire("bot new")
    assert 'did you mean "mybot.py"' in hitfire("arena mybot random", code=2).err
