"""Connected units as real processes: the Pi's agent, and the firmware under MicroPython.

Only the pins and the radio are faked, by hardware/. Both kinds take the same orders:

    with Board(folder, url, code) as unit:      # or Pi; it is enrolled on entry
        unit.press(3)                           # by hand, and three cards come out
        unit.set(players=True)                  # somebody presses whenever the light is on
        unit.set(jammed=True)                   # a stuck card, which a reboot does not shift
        unit.reboot()
        unit.shots                              # [("hand", 3), ("relay", 0)]: what really happened
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from click.testing import CliRunner

from hitfire.cli.commands import device
from tests.support.service import ROOT, free_port, wait_for

WIFI = ["Town Hall", "pass word&é"]
_QUICK = ["--pulse", "0.02", "--settle", "0.2", "--jam", "0.4"]
# A heap as small as a board's, though objects here are up to twice as large as there.
_HEAP = "160k"
_TOY = {
    "jammed": False,
    "empty": False,
    "held": False,
    "players": False,
    "reaction": 0.3,
    # What presses shoot, round and round, unless `press` is given a count.
    "shots": [0, 2, 0, 0, 3, 1, 0, 4],
    "cut_on_fire": False,
    # Only a board has these.
    "online": True,
    "wifi": WIFI,
    "volts": 4.4,
}


def micropython():
    cached = Path(os.environ["HITFIRE_CACHE"], "micropython/bin/micropython")
    found = shutil.which(cached) or shutil.which("micropython")
    return found or pytest.skip("MicroPython is not installed: CONTRIBUTING.md says how.")


def certificate(folder, name):
    """A certificate for 127.0.0.1 that is its own authority, and its key."""
    key, made = folder / f"{name}.key", folder / f"{name}.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    names = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*command.split(), *names, "-keyout", key, "-out", made], check=True)
    return made, key


class _Device:
    def __init__(self, folder, url, code, **toy):
        self.folder, self.url, self.code = folder, url, code
        self.process = None
        self._toy = _TOY | toy
        folder.mkdir(parents=True)
        (folder / "toy.log").touch()

    def __enter__(self):
        try:
            self.power_on()
            self._enrol()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.power_cut()
        print(self.output)

    @property
    def output(self):
        return (self.folder / "output.log").read_text()

    @property
    def shots(self):
        lines = (self.folder / "toy.log").read_text().splitlines()
        return [(by, int(cards)) for by, cards in map(str.split, lines)]

    def power_on(self):
        toy = json.dumps(self._toy | {"presses": len(self.shots)}, ensure_ascii=False)
        env = os.environ | {"TOY": toy, "PYTHONPATH": str(ROOT)}
        env["MICROPYPATH"] = f".:{ROOT / 'tests/support/hardware'}:.frozen"
        with (self.folder / "output.log").open("a") as log:
            pipes = {"stdin": subprocess.PIPE, "stdout": log, "stderr": log, "bufsize": 0}
            self.process = subprocess.Popen(self._command(), cwd=self.folder, env=env, **pipes)

    def power_cut(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process.stdin.close()

    def reboot(self):
        self.power_cut()
        self.power_on()

    def set(self, **toy):
        assert toy.keys() <= _TOY.keys()
        self._toy |= toy
        if self.process.poll() is None:
            self._order(toy)

    def press(self, cards=None):
        """Press by hand. Wait for its report before the next, as quicker presses are bounces."""
        before = len(self.shots)
        self._order({"press": cards})
        self._wait(lambda: len(self.shots) > before)

    def _order(self, order):
        self.process.stdin.write(json.dumps(order, ensure_ascii=False).encode() + b"\n")

    def _wait(self, condition):
        def holds():
            assert self.process.poll() is None, self.output
            return condition()

        return wait_for(holds)


class Pi(_Device):
    """`hitfire device run`."""

    def _command(self):
        first = [] if self.process else ["--url", self.url, "--code", self.code]
        run = ["device", "run", "--state", "unit.sqlite3", *_QUICK, *first]
        return [sys.executable, "-m", "tests.support.hardware.pi", *run]

    def _enrol(self):
        self._wait(lambda: "reports to" in self.output)


class Board(_Device):
    """The files of `hitfire device firmware`. With no `code`, it waits on its set-up page."""

    def __init__(self, folder, url, code, *options, **toy):
        self._micropython = micropython()
        super().__init__(folder, url, code, **toy)
        options = ["firmware", str(folder), "--tray=4", "--battery=26", *_QUICK, *options]
        made = CliRunner().invoke(device.command, options)
        assert made.exit_code == 0, made.output
        self.dns_port, port = free_port(), free_port()
        self.portal = f"http://127.0.0.1:{port}/"
        board = json.loads((folder / "board.json").read_text())
        board |= {"http_port": port, "dns_port": self.dns_port, "join_ms": 200}
        (folder / "board.json").write_text(json.dumps(board))

    @property
    def settings(self):
        file = self.folder / "settings.json"
        return json.loads(file.read_text()) if file.exists() else {}

    def page(self):
        """The set-up page, once the board offers it."""

        def offered():
            try:
                return httpx.get(self.portal, trust_env=False, verify=False).text
            except httpx.TransportError:
                return None

        return self._wait(offered)

    def set_up(self, **changes):
        """Send the set-up form as a phone would, and give the page that comes back."""
        self.page()
        form = {"wifi": WIFI[0], "password": WIFI[1], "url": self.url, "code": self.code} | changes
        return httpx.post(self.portal, data=form, trust_env=False, verify=False, timeout=60).text

    def _command(self):
        return [self._micropython, "-X", f"heapsize={_HEAP}", "main.py"]

    def _enrol(self):
        if self.code:
            self.set_up()
            self._wait(lambda: self.settings.get("token"))
