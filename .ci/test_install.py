"""Installs Hitfire as a stranger: not root, with no C compiler, in a folder whose name has a space.

It is apart from the tests because it needs a package index.
"""

import json
import os
import pwd
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import zipfile
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import httpx
import pytest

from hitfire import __version__
from tests.support.evening import Organizer, Server
from tests.support.packages import clean_environment, uv
from tests.support.service import free_port

ROOT = Path(__file__).parents[1]
PACKAGES = ("api", "engine", "hitfire", "launcher", "tournaments", "workers")
# Where uv and pipx put the command, and Hitfire its data, in a home folder.
COMMAND, DATA = ".local/bin/hitfire", ".local/share/hitfire"
# As root, the commands run as a user who is not, who may have no way into root's own Python.
USER, PYTHON = ("nobody", "/usr/bin/python3") if os.geteuid() == 0 else (None, sys.executable)
GROUPS = {"group": pwd.getpwnam(USER).pw_gid, "extra_groups": []} if USER else {}


def as_stranger(home, *command):
    env = clean_environment(HOME=home, CC="false", UV_PYTHON_DOWNLOADS="never")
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
        pip(home, "wheel", "--no-deps", git_url(home))
        as_stranger(home, PYTHON, "-m", "venv", "--without-pip", "tools")
        pip(home, "--python", "tools/bin/python", "install", "--no-compile", "pipx", "uv")
        yield home


def git_url(home):
    return f"git+{(home / 'clone').as_uri()}"


def wheel(home):
    return next(home.glob("*.whl"))


def install(home, extras=""):
    pip(home, "install", "-c", "clone/requirements.txt", f"{wheel(home)}{extras}")


def at_home(home):
    env = {"HOME": str(home), "PATH": "/usr/bin:/bin"}
    return {"cwd": home, "env": env, "user": USER, **GROUPS}


def start(home, *args, command="env/bin/hitfire"):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([home / command, *args], **at_home(home), **pipes)


def run(home, *args, code=0, **options):
    process = start(home, *args, **options)
    output, errors = process.communicate(timeout=400)
    assert process.returncode == code, errors
    return errors if code else output


def test_the_wheel_holds_every_file_of_the_packages(home):
    tracked = subprocess.check_output(["git", "ls-files", *PACKAGES], cwd=ROOT, text=True).split()
    assert set(tracked) - set(zipfile.ZipFile(wheel(home)).namelist()) == set()


def test_a_plain_install_plays_and_says_what_a_server_needs(home):
    install(home)
    assert "plain Python" in run(home, "--version")
    run(home, "bot", "new", "mine.py")
    assert json.loads(run(home, "play", "mine.py", "shark", "--json", "--html", "a.html"))["events"]
    assert json.loads(run(home, "arena", "mine.py", "random", "--games", "20", "--json"))["games"]
    assert '".[server]"' in run(home, "serve", "--host", "127.0.0.1", code=2)


def test_the_agent_needs_only_what_a_32_bit_pi_has_wheels_for(home):
    pi = ["--platform=manylinux2014_armv7l", "--only-binary=:all:", "--constraint"]
    pip(home, "download", "--dest=pi", *pi, "clone/requirements.txt", f"{wheel(home)}[agent]")
    assert list(home.glob("pi/orjson-*armv7l.whl"))
    install(home, "[agent]")
    assert "rustworkx" not in pip(home, "freeze")
    assert "not enrolled" in run(home, "device", "run", code=2)
    assert json.loads(run(home, "seating", "--players=8", "--table=2", "--rounds=3", "--json"))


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
    afresh = ["--dry-run", "--ignore-installed", "--quiet", "--report=-"]
    report = pip(home, "install", *afresh, "-c", "clone/requirements.txt", f"{wheel(home)}[server]")
    packages = [one["metadata"] for one in json.loads(report)["install"]]
    needed = names("\n".join(f"{one['name']}=={one['version']}" for one in packages)) - {"hitfire"}
    assert needed - names((ROOT / "requirements.txt").read_text()) == set()
    assert "django" in needed
    let_through = (ROOT / "docker/Dockerfile.dockerignore").read_text().split()
    assert {f"!{folder}/" for folder in (*PACKAGES, "examples")} <= set(let_through)


def versions(pins):
    found = re.findall(r"^(\S+)==(\S+)", pins, re.M)
    return {(re.sub(r"[_.]", "-", name.lower()), version) for name, version in found}


def names(pins):
    return {name for name, _ in versions(pins)}


@pytest.mark.parametrize(
    ("system", "extra"),
    [
        ("x86_64-pc-windows-msvc", "organizer"),
        ("aarch64-pc-windows-msvc", "organizer"),
        ("aarch64-apple-darwin", "organizer"),
        ("x86_64-apple-darwin", "organizer"),
        ("x86_64-manylinux_2_28", "organizer"),
        ("aarch64-manylinux_2_28", "organizer"),
        ("x86_64-unknown-linux-musl", "organizer-no-sandbox"),
        ("aarch64-unknown-linux-musl", "organizer-no-sandbox"),
    ],
)
def test_no_organizers_system_needs_a_compiler(home, system, extra, tmp_path):
    target = ["--python-platform", system, "--python-version", "3.13", "--target", tmp_path]
    wanted = ["--only-binary", ":all:", f"{wheel(home)}[{extra}]"]
    uv("pip", "install", "--dry-run", "--python", sys.executable, *target, *wanted)


def test_uv_installs_the_tested_versions_from_a_git_url_and_upgrades_them(home):
    tool = [home / "tools/bin/uv", "tool"]
    as_stranger(home, *tool, "install", "--python", PYTHON, f"hitfire[organizer] @ {git_url(home)}")
    python = home / ".local/share/uv/tools/hitfire/bin/python"
    installed = pip(home, "--python", python, "freeze", "--exclude", "hitfire")
    assert versions(installed) <= versions((ROOT / "requirements.txt").read_text())
    assert {"django", "componentize-py", "wasmtime"} <= names(installed)
    with first_start(home) as organizer:
        cup = organizer.run_cup_with_real_cards()

    with (home / "clone/hitfire/__init__.py").open("a") as package:
        package.write('__version__ = "99"\n')
    author = ["-c", "user.name=A", "-c", "user.email=a@example.org"]
    as_stranger(home, "git", "-C", "clone", *author, "commit", "--all", "--message=A release")
    as_stranger(home, *tool, "upgrade", "hitfire")
    assert run(home, "--version", command=COMMAND).startswith("hitfire 99 ")
    as_stranger(home, *tool, "install", "--python", PYTHON, f"./{wheel(home).name}[organizer]")
    assert run(home, "--version", command=COMMAND).startswith(f"hitfire {__version__} ")
    as_stranger(home, *tool, "uninstall", "hitfire")
    assert not (home / COMMAND).exists()
    with closing(sqlite3.connect(home / DATA / "hitfire.sqlite3")) as kept:
        assert any(cup in line for line in kept.iterdump())


def test_pipx_installs_a_wheel_that_runs_events_with_no_sandbox(home):
    pipx = home / "tools/bin/pipx"
    extra = "[organizer-no-sandbox]"
    as_stranger(home, pipx, "install", "--backend=pip", f"./{wheel(home).name}{extra}")
    # The rest of what Windows on ARM goes without.
    as_stranger(home, pipx, "runpip", "hitfire", "uninstall", "-y", "rustworkx", "psycopg-binary")
    as_stranger(home, pipx, "runpip", "hitfire", "install", "--no-compile", "networkx")
    with first_start(home) as organizer:
        organizer.run_cup_with_real_cards()
        organizer.run_cup_of_bots()
        refusal = organizer.upload()
        assert refusal.status_code == 409
        assert "missing: componentize-py, wasmtime" in refusal.json()["detail"]
    as_stranger(home, pipx, "install", "--force", f"hitfire{extra} @ {git_url(home)}")
    assert "hitfire @ git+" in as_stranger(home, pipx, "runpip", "hitfire", "freeze")
    as_stranger(home, pipx, "uninstall", "hitfire")
    assert not (home / COMMAND).exists()


@contextmanager
def first_start(home):
    shutil.rmtree(home / DATA, ignore_errors=True)
    with Server([home / COMMAND], **at_home(home)) as server:
        yield Organizer(server, partial(run, home, command=COMMAND))
        server.process.send_signal(signal.SIGINT)
        server.assert_stopped_cleanly()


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
