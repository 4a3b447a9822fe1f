import re

from playwright.sync_api import expect

from tests.support.service import running, wait_for

# At the demo's pace a match takes minutes, so the first round is made to have begun earlier.
SKIP_AHEAD = """
import time
from datetime import timedelta
from django.db.models import F
from tournaments.matches.models import Match
tables = Match.objects.filter(tournament__name="Demo Cup", round__number=1, round__stage__number=1)
while tables.filter(free_at__isnull=False).exists():
    time.sleep(0.1)
hour = timedelta(hours=1)
tables.update(shown_from=F("shown_from") - hour, reveal_at=F("reveal_at") - hour)
"""


def test_a_phone_in_the_hall_opens_the_demo_and_sees_the_standings_move(tmp_path, visit):
    with running(tmp_path, "demo") as demo, demo.api() as api:
        [cup] = wait_for(lambda: re.findall(r"Hitfire is at (\S+/tournaments/\w+/)", demo.output))
        names = {event["name"] for event in api.get("tournaments/").json()["results"]}
        nights = {f"Club night {number}" for number in range(1, 6)}
        assert names == {"Demo Cup", "Warm-up Blast", "Table Night", *nights}
        [club] = api.get("clubs/").json()["results"]
        [season] = api.get(f"clubs/{club['id']}/seasons/").json()["results"]
        assert len(api.get(f"seasons/{season['id']}/standings/").json()["results"]) == 16
        [code] = re.findall(r"/competitions/join/\?key=(\w+)", demo.output)
        with demo.api("ada") as ada:
            joined = ada.post(
                "competitions/join/", json={"code": code, "name": "Ada", "agree": True}
            )
        assert joined.json()["rules"]["edition"] == "mega-hit"

        page = visit()
        page.goto(cup)
        assert page.evaluate("isSecureContext") is False
        for offer in ("Watch this table", "Play against bots"):
            expect(page.locator("body")).to_contain_text(offer)
        page.evaluate("window.neverReloaded = true")
        order = "[...document.querySelectorAll('#standings tbody th > a')].map(a => a.text).join()"
        before = page.evaluate(order)
        assert "Albatross" in before
        demo.install.python(SKIP_AHEAD)
        page.wait_for_function(f"(before) => {order} !== before", arg=before)
        assert page.evaluate("window.neverReloaded")
        page.close()
