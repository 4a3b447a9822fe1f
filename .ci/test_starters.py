"""Builds and plays the starter of each language, as its author would.

It is apart from the tests because it needs four compilers, which .ci/run installs.
"""

import json
import subprocess
import sys

import pytest

EDITIONS = "attack,attack-original,blast,classic,mega-hit,stacking,seven-zero,custom"
MATCH = ["random", "offensive", "--max-games", "3", "--seed", "s", "--json"]


@pytest.fixture
def hitfire(tmp_path):
    def run(*args, code=0):
        command = [sys.executable, "-P", "-m", "hitfire", *args]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == code, done.stdout + done.stderr
        return json.loads(done.stdout) if "--json" in args else done.stdout + done.stderr

    return run


@pytest.mark.parametrize("ending", ["c", "rs", "go", "js"])
def test_a_starter_builds_passes_its_trial_and_plays_as_the_python_one(hitfire, ending):
    source = hitfire("bot", "new", f"my bots/my-bot.{ending}", "--json")["file"]
    built = hitfire("bot", "build", source, "--json")["file"]
    assert hitfire("bot", "check", built, "--editions", EDITIONS, "--json")["ok"]
    hitfire("bot", "new", "plain.py")
    events = hitfire("play", built, *MATCH)["events"]
    assert "fault" not in [event["type"] for event in events]
    assert events == hitfire("play", "plain.py", *MATCH, "--ms", "60000")["events"]


def test_an_error_in_c_is_shown_by_the_build(hitfire, tmp_path):
    (tmp_path / "bot.c").write_text("int main(void) { return missing; }")
    assert "bot.c:1" in hitfire("bot", "build", "bot.c", code=1)


def test_an_error_in_javascript_is_shown_by_the_trial_with_its_line(hitfire, tmp_path):
    (tmp_path / "bot.js").write_text('\nprocess.stdin.on("data", () => missing());')
    hitfire("bot", "build", "bot.js")
    said = hitfire("bot", "check", "bot.wasm", code=1)
    assert "missing is not defined" in said
    assert "bot.js:2" in said
