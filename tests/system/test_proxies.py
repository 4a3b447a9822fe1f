"""The examples in deploy/, through the real nginx and PgBouncer."""

import json
import re
import tempfile
import time
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support import proxies
from tests.support.service import Install, wait_for
from tests.support.specs import people, spec

pytestmark = pytest.mark.skipif(not proxies.installed(), reason="It needs nginx and PgBouncer.")
MB = 1024 * 1024


@pytest.fixture(scope="module")
def site():
    with proxies.deployment(HITFIRE_LADDER="off") as made:
        yield made


def test_an_upgrade_may_take_longer_than_the_pooler_lets_a_transaction_idle(site, tmp_path):
    install = Install(tmp_path, embedded=True, empty=True)
    slow_upgrade = (
        "import time; from hitfire.service import database; database._BEAT_SECONDS = 0.2\n"
        "with database._alone(): time.sleep(6)\n"
        "print('kept the lock')"
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        with proxies.pgbouncer(Path(folder), site.postgres, idle_seconds=4) as url:
            install.env |= {"DATABASE_URL": url, "REDIS_URL": site.redis.url}
            assert install.python(slow_upgrade) == "kept the lock"


def open_feed(site, cup):
    address = f"{site.public_url.replace('https', 'wss')}/ws/tournaments/{cup}/"
    return connect(address, ssl=site.tls, proxy=None, origin=site.public_url)


def test_bots_play_and_both_web_processes_feed_their_sockets(site):
    cup = site.start_tournament(spec(pace=0.001))
    # nginx gives each to the process that has fewer.
    with open_feed(site, cup) as one, open_feed(site, cup) as other:
        for socket in (one, other):
            while json.loads(socket.recv(120))[-1]["type"] != "finished":
                pass
    with site.api("olga") as api:
        export = api.get(f"tournaments/{cup}/export/").raise_for_status().content
        # nginx's own limit would be 1 MB.
        padded = export + b" " * 2 * MB
        copy = api.post(
            "tournaments/import/", content=padded, headers={"Content-Type": "application/json"}
        )
        assert copy.status_code == 201, copy.text
        assert api.post("tournaments/import/", content=bytes(22 * MB)).json()["code"] == "too_large"
    assert site.install.run("backup", site.install.folder / "backup").returncode == 0
    assert "Traceback" not in site.output


def test_strangers_share_the_cached_copy_and_nobody_else_gets_it(site):
    with site.client() as browser:
        page = f"/tournaments/{site.start_tournament(spec(entrants=people(4)))}/"

        def cached(query="", **headers):
            return browser.get(page + query, headers=headers).headers["X-Cache"] == "HIT"

        wait_for(lambda: cached(Cookie=f"csrftoken={time.monotonic_ns()}"))
        own = browser.get(page, headers={"Cookie": f"sessionid={site.session('olga')}"})
        assert ">olga<" in own.text and ">olga<" not in browser.get(page).text
        assert not any(cached("?key=mine") for _ in range(3))
        # The front page shows a player the way back to their seat.
        front = browser.get("/", headers={"Cookie": "last_seat=mine"})
        assert front.headers["X-Cache"] == "BYPASS"


def test_a_form_works_over_tls(site):
    with site.client(headers={"Origin": site.public_url}) as browser:
        form = dict(re.findall(r'name="(\w+)" value="(\w+)"', browser.get("/signup/").text))
        password = {"password": "a long enough one"}
        answer = browser.post("/signup/", data={**form, "username": "ada", **password})
        assert "Secure" in answer.headers["Set-Cookie"]
        assert ">ada<" in browser.get("/").text


def test_a_score_waits_out_the_database_and_one_web_process(site):
    stages = [{"format": "swiss", "table": 2, "rounds": 1, "real_cards": True}]
    cup = site.start_tournament(spec(entrants=people(2), stages=stages))
    with site.api("olga") as api:
        api.post(f"tournaments/{cup}/rounds/current/start/").raise_for_status()
        match = api.get(f"tournaments/{cup}/matches/").json()["results"][0]["id"]

        def score(number):
            entry = {"number": number, "hands": [0, 1], "entry": f"game-{number}"}
            return api.post(f"matches/{match}/sheet/games/", json=entry)

        with site.redis.paused():
            assert score(1).is_success
        site.postgres.stop()
        refused = score(2)
        assert (refused.status_code, refused.json()["code"]) == (503, "database")
        with open_feed(site, cup) as socket, pytest.raises(ConnectionClosed, match="1013"):
            socket.recv(60)
        site.postgres.start()
        site.kill("web")
        wait_for(lambda: score(2).is_success)
        assert len(api.get(f"matches/{match}/").json()["games"]) == 2
        site.kill("web2")
        refused = score(3)
        assert (refused.status_code, refused.json()["code"]) == (503, "web")
    site.start("web", "web2")
