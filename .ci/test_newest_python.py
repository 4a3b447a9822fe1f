"""Installs Hitfire on the newest Python, with the engine compiled, and runs an evening on it."""

import json
import signal
import subprocess
import sys
from functools import partial

import pytest

from tests.support.evening import Organizer, Server
from tests.support.packages import build_wheel, clean_environment, conda_python, uv
from tests.support.service import ROOT

VERSION = "3.15"
# orjson's wheel for it is labelled for glibc 2.39, but works on Debian 12's older one.
SYSTEM = "x86_64-manylinux_2_39"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("newest")
    python = conda_python(VERSION, "linux-64") / "bin/python"
    wheel = build_wheel(folder, python, compiled=True)
    places = {"UV_TOOL_DIR": folder / "tools", "UV_TOOL_BIN_DIR": folder}
    target = ["--python", python, "--python-platform", SYSTEM]
    uv("tool", "install", *target, f"{wheel}[organizer]", **places)
    return folder


def at(home):
    return {"cwd": home, "env": clean_environment(HITFIRE_DATA=home / "data")}


def hitfire(home, *args):
    return subprocess.check_output([home / "hitfire", *args], text=True, **at(home))


def test_the_compiled_engine_plays_as_the_one_that_the_other_tests_use(home):
    assert "(compiled engine)" in hitfire(home, "--version")
    script = ROOT / ".ci/fingerprint.py"
    newest = subprocess.check_output([home / "tools/hitfire/bin/python", script], **at(home))
    assert newest == subprocess.check_output([sys.executable, script])


def test_serve_runs_an_event_and_an_upload_and_ends_on_ctrl_c(home):
    with Server([home / "hitfire"], **at(home)) as server:
        organizer = Organizer(server, partial(hitfire, home))
        organizer.run_cup_with_real_cards()
        organizer.run_cup_of_bots(organizer.upload_that_passes())
        server.process.send_signal(signal.SIGINT)
        server.assert_stopped_cleanly()


def test_the_example_and_the_arena_run(home):
    hitfire(home, "examples")
    cup = json.loads(hitfire(home, "run", "examples/winter-cup.toml", "--json"))
    assert len(cup["standings"]) == 64
    arena = hitfire(home, "arena", "shark", "random", "--games=200", "--jobs=2", "--json")
    assert json.loads(arena)["games"] == 200
