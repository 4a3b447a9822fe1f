"""Installs Hitfire outside the clone: with no C compiler, in a folder with a space in its name.

It is apart from the tests because it needs a package index.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import httpx
import pytest

from tests.support.service import free_port

ROOT = Path(__file__).parents[1]
PACKAGES = ("api", "engine", "hitfire", "launcher", "tournaments", "workers")
# As root, the commands run as a user who is not, who may have no way into root's own Python.
USER, PYTHON = ("nobody", "/usr/bin/python3") if os.geteuid() == 0 else (None, sys.executable)


def pip(*args):
    command = [sys.executable, "-m", "pip", "--quiet", *args]
    subprocess.run(command, env={**os.environ, "CC": "false"}, check=True)


@pytest.fixture(scope="module")
def home():
    with tempfile.TemporaryDirectory(prefix="a stranger ") as name:
        if USER:
            shutil.chown(name, USER)
        subprocess.run([PYTHON, "-m", "venv", "--without-pip", Path(name, "env")], check=True)
        pip("wheel", "--no-deps", "--wheel-dir", name, f"git+{ROOT.as_uri()}")
        yield Path(name)


def install(home, extras=""):
    wheel = next(home.glob("*.whl"))
    pip("--python", home / "env", "install", "-c", ROOT / "requirements.txt", f"{wheel}{extras}")


def start(home, *args):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    env = {"HOME": str(home), "PATH": "/usr/bin:/bin"}
    return subprocess.Popen(
        [home / "env/bin/hitfire", *args], cwd=home, env=env, user=USER, **pipes
    )


def run(home, *args, code=0):
    process = start(home, *args)
    output, errors = process.communicate(timeout=400)
    assert process.returncode == code, errors
    return errors if code else output


def test_the_wheel_holds_every_file_of_the_packages(home):
    tracked = subprocess.check_output(["git", "ls-files", *PACKAGES], cwd=ROOT, text=True).split()
    assert set(tracked) - set(zipfile.ZipFile(next(home.glob("*.whl"))).namelist()) == set()


def test_a_plain_install_plays_and_says_what_a_server_needs(home):
    install(home)
    assert "plain Python" in run(home, "--version")
    run(home, "bot", "new", "mine.py")
    assert json.loads(run(home, "play", "mine.py", "shark", "--json", "--html", "a.html"))["events"]
    assert json.loads(run(home, "arena", "mine.py", "random", "--games", "20", "--json"))["games"]
    assert '".[server]"' in run(home, "serve", "--host", "127.0.0.1", code=2)


def test_with_the_server_it_runs_the_example_and_the_demo(home):
    install(home, "[server]")
    run(home, "examples")
    assert (
        len(json.loads(run(home, "run", "examples/winter-cup.toml", "--json"))["standings"]) == 64
    )
    with start(home, "demo", "--host", "127.0.0.1", "--port", str(free_port())) as demo:
        try:
            look_around(re.search(r"http\S+", demo.stdout.readline())[0])
        finally:
            demo.send_signal(signal.SIGINT)
        assert (demo.wait(60), "Traceback" in demo.stderr.read()) == (0, False)


def test_make_demo_prints_the_address_of_a_tournament_under_way(tmp_path):
    command = ["make", "--silent", "demo", f"ARGS=--host 127.0.0.1 --port {free_port()}"]
    options = {"env": {**os.environ, "HITFIRE_DATA": str(tmp_path)}, "start_new_session": True}
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, **options) as make:
        try:
            url = re.search(r"http\S+", make.stdout.readline())[0]
            route = url.replace("/tournaments/", "/api/v1/tournaments/")
            assert httpx.get(route, trust_env=False, timeout=60).json()["state"] == "running"
        finally:
            os.killpg(make.pid, signal.SIGINT)


def look_around(url):
    """The tournament's page, and everything of the service that it links to or loads."""
    with httpx.Client(trust_env=False, timeout=60, follow_redirects=True) as client:
        page = client.get(url).raise_for_status().text
        paths = set(re.findall(r'(?:href|src)="(/[^"]*)"', page))
        assert any(path.endswith(".css") for path in paths)
        for path in [*paths, "/api/v1/docs/"]:
            client.get(httpx.URL(url).join(path)).raise_for_status()
