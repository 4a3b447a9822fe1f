"""Installs Hitfire as a stranger: not root, with no C compiler, in a folder whose name has a space.

It is apart from the tests because it needs a package index.
"""

import json
import os
import pwd
import re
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
GROUPS = {"group": pwd.getpwnam(USER).pw_gid, "extra_groups": []} if USER else {}


def as_stranger(home, *command):
    """The environment is passed on, as it may say where pip finds its index."""
    env = {**os.environ, "HOME": str(home), "CC": "false"}
    return subprocess.check_output(command, cwd=home, env=env, user=USER, text=True, **GROUPS)


def pip(home, *args):
    return as_stranger(home, home / "env/bin/pip", *args)


@pytest.fixture(scope="module")
def home():
    """It holds a new environment, and a wheel that its pip built from a git URL."""
    with tempfile.TemporaryDirectory(prefix="a stranger ") as name:
        home = Path(name)
        subprocess.run(["git", "clone", "--quiet", "--no-local", ROOT, home / "clone"], check=True)
        if USER:
            subprocess.run(["chown", "-R", USER, home], check=True)
        as_stranger(home, PYTHON, "-m", "venv", "env")
        pip(home, "wheel", "--no-deps", f"git+{(home / 'clone').as_uri()}")
        yield home


def install(home, extras=""):
    pip(home, "install", "-c", "clone/requirements.txt", f"{next(home.glob('*.whl'))}{extras}")


def start(home, *args):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    env = {"HOME": str(home), "PATH": "/usr/bin:/bin"}
    return subprocess.Popen(
        [home / "env/bin/hitfire", *args], cwd=home, env=env, user=USER, **GROUPS, **pipes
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


def test_the_image_gets_all_that_the_server_needs(home):
    """It installs requirements.txt alone, and sees only the files that are let through."""
    install(home, "[server]")
    needed = names(pip(home, "freeze", "--exclude", "hitfire"))
    assert needed - names((ROOT / "requirements.txt").read_text()) == set()
    assert "django" in needed
    let_through = (ROOT / "docker/Dockerfile.dockerignore").read_text().split()
    assert {f"!{folder}/" for folder in (*PACKAGES, "examples")} <= set(let_through)


def names(pins):
    return {re.sub(r"[_.]", "-", name.lower()) for name in re.findall(r"^(\S+)==", pins, re.M)}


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
