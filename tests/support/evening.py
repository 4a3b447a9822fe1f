"""What an organizer does with a new install, on whichever system it runs."""

import io
import re
import subprocess
import threading
import time
import zipfile

import httpx
import orjson
from websockets.sync.client import connect

from engine.verifier import verify
from tests.support.clients import Caller
from tests.support.service import end, wait_for

# No Windows code page has the letters of all of these.
NAMES = ["Łukasz", "Zoë", "李明", "Ann", "Øystein"]
BOT = "def choose(view, legal):\n    print('Grüße, 李')\n    return legal[0]\n".encode()
_KNOCKOUT = {"rules": {"max_games": 1}, "stages": [{"format": "knockout", "table": 2}]}


class Server:
    """`hitfire serve` on loopback. Its output is a pipe, as Wine needs."""

    def __init__(self, command, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        arguments = ["serve", "--host", "127.0.0.1", "--port", "0", "--no-browser"]
        self.process = subprocess.Popen([*command, *arguments], **pipes, **options)
        self.output = ""
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        end(self.process)
        print(self.output)

    def link(self):
        """The one-time link that it prints."""
        wait_for(lambda: "Ctrl-C stops it" in self.output or self.process.poll() is not None, 300)
        found = re.search(r"http\S+/welcome/\S+", self.output)
        assert found, self.output
        return found[0]

    def assert_stopped_cleanly(self):
        assert self.process.wait(60) == 0
        # Its workers write to the same pipe, which therefore ends only once they have.
        self._reader.join(60)
        assert not self._reader.is_alive()
        assert self.output.partition("Ctrl-C stops it.")[2].strip() == ""

    def _read(self):
        for line in self.process.stdout:
            self.output += line.decode(errors="replace")


class Organizer(Caller):
    """Follows the one-time link. `hitfire` runs a command of the install, and gives its output."""

    def __init__(self, server, hitfire):
        self._server, link = server, server.link()
        self.url = link.partition("/welcome/")[0]
        options = {"trust_env": False, "timeout": 300, "follow_redirects": True}
        self.pages = httpx.Client(base_url=self.url, **options)
        self.pages.get(link).raise_for_status()
        form = {"username": "olga", "password": "a long evening"}
        form["csrfmiddlewaretoken"] = self.pages.cookies["csrftoken"]
        self.pages.post(link, data=form).raise_for_status()
        headers = {"Authorization": f"Bearer {hitfire('token', 'olga').strip()}"}
        self.api = httpx.Client(base_url=f"{self.url}/api/v1/", headers=headers, **options)

    def wait_until(self, path, states):
        """Asks seldom, to leave the processor to the workers, and gives up if one of them fails."""

        def reached():
            assert "Traceback" not in self._server.output
            time.sleep(0.5)
            found = self.get(path)
            return found["state"] in states and found

        return wait_for(reached, 540)

    def look_at(self, path):
        """Open a page, and everything of the service that it links to or loads."""
        page = self.pages.get(path).raise_for_status().text
        paths = set(re.findall(r'(?:href|src)="(/[^"]*)"', page))
        assert any(path.endswith(".css") for path in paths)
        for linked in paths:
            self.pages.get(linked).raise_for_status()
        return page

    def run_cup_with_real_cards(self):
        """Five people play three Swiss rounds. Gives the tournament's id."""
        stages = [{"format": "swiss", "table": 2, "rounds": 3, "real_cards": True}]
        keys = _KNOCKOUT | {"stages": stages, "entrants": [{"name": name} for name in NAMES]}
        cup = self.post("tournaments/", name="Coupe d’été", **keys)["id"]
        home, met = f"tournaments/{cup}/", set()
        self.post(f"{home}start/")
        with connect(f"ws{self.url[4:]}/ws/tournaments/{cup}/?after=0", proxy=None) as feed:
            for _ in range(3):
                self.post(f"{home}rounds/current/start/")
                for match in self.get(f"{home}matches/")["results"]:
                    if match["state"] != "finished":
                        met.add(frozenset(seat["name"] for seat in match["seats"]))
                        self.post(f"matches/{match['id']}/sheet/games/", number=1, hands=[0, 20])
            ended = self.get(home)
            while orjson.loads(feed.recv(120))[-1]["seq"] < ended["seq"]:
                pass
        assert (ended["state"], len(met)) == ("finished", 6)
        page = self.look_at(f"/{home}")
        file = self.api.get(f"{home}files/results.xlsx").raise_for_status()
        book = zipfile.ZipFile(io.BytesIO(file.content))
        cells = b"".join(map(book.read, book.namelist())).decode()
        assert [name for name in NAMES if name not in page or name not in cells] == []
        return cup

    def upload(self, filename="mine.py", content=BOT):
        return self.api.post("bots/", files={"file": (filename, content)})

    def upload_that_passes(self, filename="mine.py", content=BOT):
        """Gives the bot's name, once it has had its trial in the sandbox."""
        path = f"bots/{self.upload(filename, content).raise_for_status().json()['id']}/"
        # On the ladder it would go on for thousands of matches.
        self.api.patch(path, json={"on_ladder": False}).raise_for_status()
        bot = self.wait_until(path, {"ready", "rejected"})
        assert bot["state"] == "ready", bot
        return bot["name"]

    def run_cup_of_bots(self, *bots):
        """They play against house bots, on the workers, with no fault."""
        names = [*bots, "shark", "offensive", "defensive", "random"][:4]
        entrants = [{"name": bot, "bot": bot} for bot in names]
        cup = self.post("tournaments/", name="Bots", entrants=entrants, pace=0, **_KNOCKOUT)["id"]
        self.post(f"tournaments/{cup}/start/")
        self.wait_until(f"tournaments/{cup}/", {"finished"})
        lines = self.api.get(f"tournaments/{cup}/records/").raise_for_status().iter_lines()
        records = list(map(orjson.loads, lines))
        assert [verify(record).ok for record in records] == [True] * 3
        assert [e for record in records for e in record["events"] if e["type"] == "fault"] == []
