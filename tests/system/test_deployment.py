"""Runs the commands of docker/compose.yaml as processes that share no folder."""

import json
import re
import secrets
import subprocess
import sys
from functools import partial

import httpx
import yaml

from tests.support.service import ROOT, Service, end, wait_for
from tests.support.specs import spec

SERVICES = yaml.safe_load((ROOT / "docker" / "compose.yaml").read_text())["services"]
STOP_WHILE_LOADING = """
import signal, socket, uvicorn
from hitfire.service.web import run_web
load = uvicorn.Config.load
uvicorn.Config.load = lambda config: (signal.raise_signal(signal.SIGTERM), load(config))
signal.alarm(120)
run_web(socket.create_server(("127.0.0.1", 0)))
"""


def environment(**dot_env):
    """What Compose hands to a process, empty values too, but for the servers' addresses."""
    dot_env["SECRET_KEY"] = secrets.token_hex(32)
    return {
        name: re.sub(r"\$\{(\w+):[-?](.*)\}", lambda found: dot_env.get(*found.groups()), value)
        for name, value in SERVICES["web"]["environment"].items()
        if name not in ("DATABASE_URL", "REDIS_URL")
    }


def test_the_compose_commands_play_a_tournament_and_drain(install, tmp_path):
    service = Service(install)
    install.env |= environment(HITFIRE_URL=service.hall_url, HITFIRE_LOG_LEVEL="info")

    def localized(words):
        return [w.replace("0.0.0.0", "127.0.0.1").replace("8000", str(service.port)) for w in words]

    def start(name):
        (home := tmp_path / name).mkdir()
        # The embedded database is a file, so there the processes do share a folder.
        own = {"HITFIRE_DATA": str(home)} if "DATABASE_URL" in install.env else {}
        with (home / "log").open("w") as log:
            command = localized(SERVICES[name]["command"])
            return install.start(*command, cwd=home, env=install.env | own, stderr=log)

    def healthy(name):
        form, *check = localized(SERVICES[name]["healthcheck"]["test"])
        command = check[0] if form == "CMD-SHELL" else [sys.executable, *check[1:]]
        options = {"shell": form == "CMD-SHELL", "capture_output": True, "env": {"no_proxy": "*"}}
        return subprocess.run(command, cwd=tmp_path / name, **options).returncode == 0

    assert start("upgrade").wait() == 0
    processes = {name: start(name) for name in ("web", "worker", "waker", "sweeper")}
    # The web server's check is a costly one to repeat, so it comes last.
    for name in reversed(processes):
        wait_for(partial(healthy, name))
    cup = service.start_tournament(spec(pace=0.001))
    with service.api() as api:
        wait_for(lambda: api.get(f"tournaments/{cup}/").json()["state"] == "finished")

    token = install.run("token", "monitor", "--metrics").stdout.strip()
    headers = {"Authorization": f"Bearer {token}", "Accept": "application/openmetrics-text"}
    metrics = httpx.get(f"{service.url}/metrics", headers=headers, trust_env=False).text
    assert 'hitfire_queue_depth{queue="wakeups"}' in metrics
    assert "hitfire_feed_lag_seconds_count" in metrics

    assert [end(process) for process in processes.values()] == [0] * 4
    logged = [json.loads(line) for line in (tmp_path / "worker" / "log").read_text().splitlines()]
    assert {line["level"] for line in logged} == {"INFO"}


def test_behind_tls_djangos_deployment_check_is_clean(install):
    command = [sys.executable, "-m", "django", "check", "--deploy", "--settings=hitfire.settings"]
    env = install.env | environment(HITFIRE_URL="https://hitfire.test")
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.stdout == "System check identified no issues (0 silenced).\n", done.stderr


def test_a_web_server_that_is_still_loading_stops_when_asked(install):
    install.python(STOP_WHILE_LOADING)
