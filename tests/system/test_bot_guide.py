"""Follows docs/bots.md, by running the commands that stand on that page."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import orjson

from engine import verify
from tests.support.service import Service, wait_for

GUIDE = Path(__file__).parents[2] / "docs" / "bots.md"


class Reader:
    """Types the guide's blocks in order, with their own values for its three placeholders."""

    def __init__(self, install, folder, own_values):
        text = GUIDE.read_text()
        for placeholder, value in own_values.items():
            assert placeholder in text
            text = text.replace(placeholder, value)
        self.blocks = re.findall(r"```sh\n(.*?)```", text, re.DOTALL)
        self._install, self._folder = install, folder
        self._exports = []

    def type(self, block):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(
            ["sh", "-ec", "\n".join([*self._exports, block])],
            cwd=self._folder,
            env={**self._install.env, "PATH": path},
            capture_output=True,
            text=True,
            timeout=500,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        self._exports += re.findall(r"^export .*", block, re.MULTILINE)
        return done.stdout

    def leave_running(self, block):
        self._install.env |= dict(line.split()[1].split("=") for line in self._exports)
        program, *arguments = shlex.split(block)
        assert program == "hitfire"
        return self._install.start(*arguments, cwd=self._folder)


def test_the_guide_leads_from_nothing_to_a_rated_bot_in_a_tournament(install, tmp_path_factory):
    service = Service(install).start()
    olga = service.api("olga", organizer=True)
    spec = {
        "name": "Open Cup",
        "takes_bots": True,
        "rules": {"max_games": 1},
        "stages": [{"format": "knockout", "table": 2}],
    }
    cup = olga.post("tournaments/", json=spec).json()["id"]
    own_values = {
        "http://192.168.1.20:8000": service.url,
        "hf_yourtoken": service.token("ada"),
        "TOURNAMENT": cup,
    }
    reader = Reader(install, tmp_path_factory.mktemp("author"), own_values)
    new, arena, submit, ladder, new_remote, connect, enter = reader.blocks

    def bots():
        return {bot["name"]: bot for bot in olga.get("bots/").json()["results"]}

    def rated():
        rows = olga.get("ladder/attack/").json()["results"]
        return any(row["name"] == "ada/mybot" and row["matches"] for row in rows)

    reader.type(new)
    assert "offensive" in reader.type(arena)
    assert "ada/mybot, version 1, is ready" in reader.type(submit)
    wait_for(rated)
    assert re.search(r"ada/mybot v1 +\d+ ± \d+ +[1-9]", reader.type(ladder))
    reader.type(new_remote)
    relay = reader.leave_running(connect)
    wait_for(lambda: bots().get("ada/remote", {}).get("connected"))
    reader.type(enter)

    olga.post(f"tournaments/{cup}/start/").raise_for_status()
    wait_for(lambda: olga.get(f"tournaments/{cup}/").json()["state"] == "finished")
    lines = olga.get(f"tournaments/{cup}/records/", headers={"Accept": "application/x-ndjson"})
    (record,) = map(orjson.loads, lines.text.splitlines())
    assert sorted(seat["name"] for seat in record["seats"]) == ["ada/mybot", "ada/remote"]
    assert verify(record).ok
    assert [event for event in record["events"] if event["type"] == "fault"] == []
    assert relay.poll() is None
    assert "Traceback" not in service.output
