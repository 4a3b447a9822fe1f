"""Runs Hitfire's commands as real processes, each install on a database of its own."""

import atexit
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg

HITFIRE = [sys.executable, "-P", "-m", "hitfire"]
# Browser tests map this name to loopback: like a laptop in a hall, it is no secure context.
HALL = "hall.test"


def wait_for(condition, seconds=120):
    """Give what `condition` returns once that is true."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {condition}."
        time.sleep(0.05)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Install:
    """A data folder and, where the tests run on PostgreSQL, a new database.

    Its tables are copied from one that was migrated earlier, unless it is `empty`.
    """

    def __init__(self, folder, *, embedded=False, empty=False, **variables):
        self.folder = folder
        self.env = {**os.environ, "HITFIRE_DATA": str(folder), **variables}
        self.env.pop("DJANGO_SETTINGS_MODULE", None)
        self._database = None
        self._processes = []
        if embedded:
            self.env.pop("DATABASE_URL", None)
            self.env.pop("REDIS_URL", None)
        if url := self.env.get("DATABASE_URL"):
            self._database = f"install_{uuid.uuid4().hex}"
            template = "template1" if empty else _migrated(embedded=False)._database
            self._administer(f"CREATE DATABASE {self._database} TEMPLATE {template}")
            self.env["DATABASE_URL"] = urlsplit(url)._replace(path=f"/{self._database}").geturl()
        elif not empty:
            folder.mkdir(parents=True, exist_ok=True)
            for file in _migrated(embedded=True).folder.glob("hitfire.sqlite3*"):
                shutil.copy(file, folder)

    def run(self, *args, **options):
        options = {"capture_output": True, "text": True, "timeout": 300, **options}
        return subprocess.run([*HITFIRE, *map(str, args)], env=self.env, **options)

    def start(self, *args, **options):
        """Start a command that `close` ends."""
        process = subprocess.Popen([*HITFIRE, *map(str, args)], **{"env": self.env, **options})
        self._processes.append(process)
        return process

    def python(self, code):
        """Run code with Django set up on this install, and give what it prints."""
        setup = "from hitfire.cli.server import setup; setup()\n"
        command = [sys.executable, "-P", "-c", setup + code]
        done = subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def token(self, name, *, organizer=False):
        done = self.run("token", name, *["--organizer"] * organizer)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def close(self):
        for process in self._processes:
            end(process)
        if self._database:
            self._administer(f"DROP DATABASE {self._database} WITH (FORCE)")

    def _administer(self, statement):
        with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as connection:
            connection.execute(statement)


@cache
def _migrated(*, embedded):
    made = Install(Path(tempfile.mkdtemp(prefix="hitfire-tests-")), embedded=embedded, empty=True)
    atexit.register(shutil.rmtree, made.folder, ignore_errors=True)
    atexit.register(made.close)
    assert made.run("upgrade").returncode == 0
    return made


def end(process, how=signal.SIGTERM):
    if process.poll() is None:
        process.send_signal(how)
    try:
        return process.wait(60)
    except subprocess.TimeoutExpired:
        process.kill()
        return process.wait()


class Service:
    """`hitfire serve` or `hitfire demo` on loopback. A browser opens it at `hall_url`."""

    def __init__(self, install, command="serve"):
        self.install = install
        self.command = command
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}"
        self.hall_url = f"http://{HALL}:{self.port}"
        self._log = install.folder / f"{command}-{self.port}.log"
        self._tokens = {}

    @property
    def output(self):
        return self._log.read_text()

    def start(self):
        address = ["--host", "127.0.0.1", "--port", self.port, "--url", self.hall_url]
        with self._log.open("a") as log:
            self.process = self.install.start(self.command, *address, stdout=log, stderr=log)
        wait_for(self._healthy)
        return self

    def stop(self, how=signal.SIGTERM):
        return end(self.process, how)

    def token(self, name, *, organizer=False):
        if name not in self._tokens:
            self._tokens[name] = self.install.token(name, organizer=organizer)
        return self._tokens[name]

    def api(self, name=None, *, organizer=False):
        """A client for /api/v1/, as the account `name` or as a stranger."""
        token = name and self.token(name, organizer=organizer)
        headers = {"Authorization": f"Bearer {token}"} if name else {}
        return httpx.Client(
            base_url=f"{self.url}/api/v1/", headers=headers, timeout=60, trust_env=False
        )

    def start_tournament(self, spec):
        """Create and start a tournament as the organizer "olga", and give its id."""
        with self.api("olga", organizer=True) as api:
            created = api.post("tournaments/", json=spec)
            assert created.status_code == 201, created.text
            api.post(f"tournaments/{created.json()['id']}/start/").raise_for_status()
        return created.json()["id"]

    def _healthy(self):
        assert self.process.poll() is None, self.output
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False).status_code == 200
        except httpx.TransportError:
            return False


@contextmanager
def running(folder, command="serve", **variables):
    install = Install(folder, **variables)
    try:
        yield Service(install, command).start()
    finally:
        install.close()
