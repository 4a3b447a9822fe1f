"""Follows docs/bots.md, by running the commands that stand on that page, and in a browser."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import orjson
import pytest
from playwright.sync_api import expect

from engine import verify
from tests.support.browser import assert_accessible, follow, press
from tests.support.service import ROOT, running, wait_for

GUIDE = ROOT / "docs" / "bots.md"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """Unlike the one that other tests share, this one plays the ladder."""
    with running(tmp_path_factory.mktemp("ladder")) as started:
        yield started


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
        env = self._install.env | dict(line.split()[1].split("=") for line in self._exports)
        program, *arguments = shlex.split(block)
        assert program == "hitfire"
        return self._install.start(*arguments, cwd=self._folder, env=env)


def test_the_guide_leads_from_nothing_to_a_rated_bot_in_a_tournament(service, tmp_path):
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
    reader = Reader(service.install, tmp_path, own_values)
    new, arena, submit, ladder, enter, new_remote, connect, enter_remote = reader.blocks

    def bots():
        return {bot["name"]: bot for bot in olga.get("bots/").json()["results"]}

    def rated():
        rows = olga.get("ladder/attack/").json()["results"]
        return any(row["name"] == "ada/mybot" and row["matches"] for row in rows)

    def take_off_the_ladder(name):
        """It would go on for thousands of matches."""
        path = f"bots/{bots()[name]['id']}/"
        service.api("ada").patch(path, json={"on_ladder": False}).raise_for_status()

    reader.type(new)
    assert "offensive" in reader.type(arena)
    assert "ada/mybot, version 1, is ready" in reader.type(submit)
    wait_for(rated)
    assert re.search(r"ada/mybot v1 +\d+ ± \d+ +[1-9]", reader.type(ladder))
    take_off_the_ladder("ada/mybot")
    reader.type(enter)
    reader.type(new_remote)
    relay = reader.leave_running(connect)
    wait_for(lambda: bots().get("ada/remote", {}).get("connected"))
    reader.type(enter_remote)

    olga.post(f"tournaments/{cup}/start/").raise_for_status()
    wait_for(lambda: olga.get(f"tournaments/{cup}/").json()["state"] == "finished")
    lines = olga.get(f"tournaments/{cup}/records/", headers={"Accept": "application/x-ndjson"})
    (record,) = map(orjson.loads, lines.text.splitlines())
    assert sorted(seat["name"] for seat in record["seats"]) == ["ada/mybot", "ada/remote"]
    assert verify(record).ok
    assert [event for event in record["events"] if event["type"] == "fault"] == []
    assert relay.poll() is None
    take_off_the_ladder("ada/remote")
    assert "Traceback" not in service.output


def test_an_author_goes_from_a_rejection_to_a_rated_entry_on_a_phone(service, visit):
    spec = {"name": "Phone Cup", "takes_bots": True, "stages": [{"format": "swiss"}]}
    service.api("olga", organizer=True).post("tournaments/", json=spec).raise_for_status()
    page = service.log_in(visit(), "bo")

    def submit(source):
        file = {"name": "mine.py", "mimeType": "text/x-python", "buffer": source}
        page.get_by_label("File", exact=True).set_input_files(file)
        press(page, "Submit")

    page.goto(f"{service.hall_url}/bots/")
    assert_accessible(page)
    follow(page, "Submit a bot", exact=False)
    assert_accessible(page)
    submit(b"def choose(view, legal):\n    return lgeal[0]\n")
    # The very first trial builds the sandbox.
    expect(page.get_by_text('"mine.py", line 2')).to_be_visible(timeout=500_000)
    follow(page, "See the source", exact=False)
    assert_accessible(page)

    follow(page, "bo/mine", exact=False)
    follow(page, "Submit a new version", exact=False)
    submit(b"def choose(view, legal):\n    print('<b>thinking')\n    return legal[0]\n")
    expect(page.get_by_role("img", name="The rating over")).to_be_visible()
    press(page, "Take it off the ladder")
    expect(page.get_by_role("heading", name="Head to head")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Log", exact=True).first.click()
    expect(page.get_by_text("<b>thinking")).to_be_visible()
    assert_accessible(page)

    follow(page, "bo/mine", exact=False)
    follow(page, "Enter Phone Cup", exact=False)
    press(page, "Enter mine")
    expect(page.get_by_text("bo/mine is entered.")).to_be_visible()
    assert_accessible(page)
    page.goto(f"{service.hall_url}/ladder/")
    expect(page.get_by_role("row", name="shark")).to_be_visible()
    assert_accessible(page)


def test_a_saved_replay_plays_in_a_browser_with_no_server(install, visit, tmp_path):
    file = tmp_path / "replay.html"
    install.run("play", "shark", "random", "--max-games", 1, "--html", file, check=True)
    page = visit(offline=True)
    page.goto(file.as_uri())
    expect(page.get_by_text(re.compile(r"Step \d+/"))).to_be_visible()
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_text("Step 2/")).to_be_visible()
