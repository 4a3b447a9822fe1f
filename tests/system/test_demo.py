import re

import httpx

from tests.support.service import running, wait_for


def test_the_demo_prints_the_address_of_a_live_cup_with_a_seat_for_the_visitor(tmp_path):
    with running(tmp_path, "demo") as demo, demo.api() as api:
        [cup] = wait_for(lambda: re.findall(r"Hitfire is at \S+(/tournaments/\w+/)", demo.output))
        page = httpx.get(demo.url + cup, trust_env=False, timeout=60).text
        assert "Watch this table" in page and "Play against bots" in page
        names = {event["name"] for event in api.get("tournaments/").json()["results"]}
        assert names == {"Demo Cup", "Warm-up Blast", "Table Night"}
