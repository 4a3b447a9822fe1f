"""Runs Hitfire's commands as real processes, each install on a database of its own."""

import atexit
import os
import shutil
import signal
import socket
import ssl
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
ROOT = Path(__file__).parents[2]
_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
_ACCOUNT = """
from django.test import Client
from tournaments.accounts.tokens import token_for_name, user_for_token
token, client = token_for_name(name={name!r}, organizer={organizer}), Client()
client.force_login(user_for_token(token))
print(token, client.session.session_key)
"""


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

    def python(self, code, **options):
        """Run code with Django set up on this install, and give what it prints."""
        setup = f"import sys; sys.path.append({str(ROOT)!r})  # For the tests' own helpers.\n"
        setup += "from hitfire.cli.server import setup; setup()\n"
        command = [sys.executable, "-P", "-c", setup + code]
        options = {"capture_output": True, "text": True, "timeout": 300, **options}
        done = subprocess.run(command, env=self.env, **options)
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


def _client(**options):
    # Loading the certificates, which plain HTTP never uses, costs more than several requests.
    return httpx.Client(timeout=60, trust_env=False, verify=_TLS, **options)


class Service:
    """`hitfire serve` or `hitfire demo` on loopback. A browser opens it at `hall_url`."""

    def __init__(self, install, command="serve", host="127.0.0.1", port=None):
        self.install = install
        self.host = host
        self.command = command
        self.port = port or free_port()
        self.url = f"http://{host}:{self.port}"
        self.ws_url = f"ws://{host}:{self.port}"
        self.origin = self.hall_url = f"http://{HALL}:{self.port}"
        self._log = install.folder / f"{command}-{self.port}.log"
        self._accounts = {}

    @property
    def output(self):
        return self._log.read_text()

    def start(self):
        address = ["--host", self.host, "--port", self.port, "--url", self.hall_url]
        with self._log.open("a") as log:
            self.process = self.install.start(self.command, *address, stdout=log, stderr=log)
        wait_for(self._healthy)
        return self

    def stop(self, how=signal.SIGTERM):
        return end(self.process, how)

    def token(self, name, *, organizer=False):
        return self._account(name, organizer)[0]

    def session(self, name, *, organizer=False):
        return self._account(name, organizer)[1]

    def log_in(self, page, name, *, organizer=False):
        """Log a browser's page in as the account `name`. It says yes to every question."""
        session = self.session(name, organizer=organizer)
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": self.hall_url}])
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    def api(self, name=None, *, organizer=False):
        """A client for /api/v1/, as the account `name` or as a stranger."""
        token = name and self.token(name, organizer=organizer)
        headers = {"Authorization": f"Bearer {token}"} if name else {}
        return _client(base_url=f"{self.url}/api/v1/", headers=headers)

    def start_tournament(self, spec):
        """Create and start a tournament as the organizer "olga", and give its id."""
        with self.api("olga", organizer=True) as api:
            created = api.post("tournaments/", json=spec)
            assert created.status_code == 201, created.text
            api.post(f"tournaments/{created.json()['id']}/start/").raise_for_status()
        return created.json()["id"]

    def _account(self, name, organizer):
        """Its token and its session. The first use of a name makes the account."""
        if name not in self._accounts:
            code = _ACCOUNT.format(name=name, organizer=organizer)
            self._accounts[name] = self.install.python(code).split()
        return self._accounts[name]

    def _healthy(self, url=None):
        assert self.process.poll() is None, self.output
        try:
            with _client() as client:
                return client.get(f"{url or self.url}/healthz").status_code == 200
        except httpx.TransportError:
            return False


@contextmanager
def running(folder, command="serve", **variables):
    install = Install(folder, **variables)
    try:
        yield Service(install, command).start()
    finally:
        install.close()
