"""A bot's author finds their log and shark's review on a replay, and reads a ranking."""

import re

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_accessible, follow
from tests.support.service import wait_for
from tests.support.specs import bots, spec
from tests.support.watching import MARKUP

SOURCE = f"def choose(view, legal):\n    print({MARKUP!r}, view['top'])\n    return legal[0]\n"


def test_a_ranking_and_the_log_and_review_of_one_of_its_matches(service, visit):
    with service.api("ada") as api:
        bot = api.post("bots/", data={"name": "talker"}, files={"file": ("t.py", SOURCE)}).json()
        wait_for(lambda: api.get(f"bots/{bot['id']}/").json()["state"] == "ready", 400)
        entrants = [{"name": "Talker", "bot": "ada/talker"}, *bots(5)]
        stages = [{"format": "ranking", "table": 2, "matches": 24}]
        cup = service.start_tournament(spec(entrants=entrants, stages=stages))
        wait_for(lambda: api.get(f"tournaments/{cup}/").json()["state"] == "finished")
        matches = api.get(f"tournaments/{cup}/matches/").json()["results"]
    match = next(each for each in matches if each["seats"][0]["name"] == "Talker")

    phone = visit()
    phone.goto(f"{service.hall_url}/tournaments/{cup}/")
    follow(phone, "Ratings")
    expect(phone.locator("#ratings tbody tr")).to_have_count(6)
    assert_accessible(phone)

    page = service.log_in(visit(DESKTOP), "ada")
    page.goto(f"{service.hall_url}/matches/{match['id']}/replay/")
    line = page.locator(".log li:has(samp)").first
    expect(line).to_contain_text(re.compile("^Talker"))
    line.click()
    expect(page.locator("#review pre")).to_contain_text(MARKUP)
    expect(page.locator("#review h3")).to_contain_text("Talker in seat 1")
    page.get_by_role("button", name="Compare with shark").click()
    expect(page.locator("#review .status")).to_contain_text(re.compile(r"Talker \d+ of \d+"))
    assert_accessible(page)
