import shlex
from pathlib import Path

import pytest

from engine import verify
from hitfire.local.program_files import read_upload
from tests.support.programs import program
from tests.support.service import ROOT
from tournaments.bots.archive import Archive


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


def test_the_check_can_bar_the_house_code_as_a_competition_does(hitfire):
    Path("bot.py").write_text("from hitfire.sdk import HOUSE_BOTS\nchoose = HOUSE_BOTS['shark']")
    assert "barred" in hitfire("bot check bot.py --no-house-code", code=1).out


def test_new_never_overwrites_a_file(hitfire):
    Path("mybot.py").write_text("mine")
    assert "already exists" in hitfire("bot new mybot", code=2).err
    assert Path("mybot.py").read_text() == "mine"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("new bot.rb", ".py or .js or .c"),
        ("new bot.py --language javascript", "ends in .js"),
        ("new ''", "not a name"),
        ("chek bot.py", 'did you mean "check"'),
        ("check gone.py", "cannot be read"),
    ],
)
def test_bad_input_exits_2(hitfire, line, said):
    assert said in hitfire(f"bot {line}", code=2).err


def test_the_example_that_looks_ahead_keeps_to_its_time_in_the_sandbox(hitfire):
    example = ROOT / "examples" / "bots" / "rollouts.py"
    Path("bot.py").write_text(example.read_text().replace("SECONDS = 0.3", "SECONDS = 0.03"))
    record = hitfire("play bot.py random --sandbox --ms 100 --max-games 1 --seed s --json").json()
    assert "fault" not in [event["type"] for event in record["events"]]


def test_a_file_that_is_named_without_its_ending_is_suggested(hitfire):
    hitfire("bot new")
    assert 'did you mean "mybot.py"' in hitfire("arena mybot random", code=2).err


def test_a_folder_a_zip_and_a_module_are_bots(hitfire):
    Path("mine/.venv").mkdir(parents=True)
    Path("mine/.env").write_text("secret")
    Path("mine/which.txt").write_text("0")
    Path("mine/aid.py").write_text("WHICH = int(open('which.txt').read())")
    Path("mine/bot.py").write_text("import aid\ndef choose(view, legal): return legal[aid.WHICH]")
    data, name = read_upload(Path("mine"))
    assert (name, list(Archive(data).sizes())) == ("mine.zip", ["aid.py", "bot.py", "which.txt"])
    Path(name).write_bytes(data)
    Path("mine.wasm").write_bytes(program())
    line = "random --max-games 1 --seed s --ms 60000 --json"
    first, *others = (
        hitfire(f"play {bot} {line}").json()["events"]
        for bot in ("mine", "mine --sandbox", "mine.zip", "mine.wasm")
    )
    assert "fault" not in [event["type"] for event in first]
    assert others == [first] * 3
    assert "no bot.py" in hitfire("play mine/.venv random", code=2).err
    assert "bot build" in hitfire("play mine.c random", code=2).err
    assert "needs no build" in hitfire("bot build mine/bot.py", code=2).err


def test_the_arena_gives_events_to_a_python_bot_that_asks(hitfire):
    Path("bot.py").write_text("def choose(view, legal, events): return events[0] and legal[0]")
    result = hitfire("arena bot.py random --games 2 --jobs 1 --ms 60000 --json").json()
    assert result["bots"][0]["faults"] == 0
