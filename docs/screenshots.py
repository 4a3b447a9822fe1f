"""Makes the README's pictures from a running demo: `python -m docs.screenshots`."""

import re
import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect

from tests.support.browser import DESKTOP, PHONE, Visitors, chromium
from tests.support.service import Service, running, wait_for

IMAGES = Path(__file__).parent / "images"
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}, "device_scale_factor": 2 / 3}


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        running(Path(folder), "demo") as demo,
        chromium() as browser,
    ):
        visit = Visitors(browser)
        # With reduced motion no picture catches a card in mid-air.
        table(demo, visit({**PHONE, "device_scale_factor": 1.5}, reduced_motion="reduce"))
        desktop = visit(DESKTOP, reduced_motion="reduce")
        finished_event(demo, desktop)
        live_event(demo, desktop, visit(PROJECTOR, reduced_motion="reduce"))


def table(demo: Service, page: Page) -> None:
    with demo.api() as api:
        seat = api.post("play/", json={"name": "Guest"}).json()
    page.goto(f"{demo.hall_url}/matches/{seat['match']}/seat/?key={seat['key']}")
    expect(page.locator(".cue[data-tone=you]")).to_be_visible()
    save(page, "table")
    page.close()


def finished_event(demo: Service, page: Page) -> None:
    with demo.api() as api:
        [event, *_] = wait_for(
            lambda: [t for t in api.get("tournaments/").json()["results"] if t["finished_at"]]
        )
    page.goto(f"{demo.hall_url}/tournaments/{event['id']}/bracket/")
    page.locator(".box").first.click()
    page.get_by_role("link", name="Watch the replay").click()
    page.get_by_label("Game", exact=True).select_option(label="Game 4")
    page.get_by_role("slider").fill("6")
    page.get_by_role("slider").blur()
    expect(page.locator(".chances .plot")).to_be_visible()
    save(page, "replay")


def live_event(demo: Service, page: Page, projector: Page) -> None:
    [cup] = re.findall(r"Hitfire is at (\S+)", demo.output)
    page.goto(cup)
    # Once the top table is in its second game, there are scores to see.
    second_game = re.compile(r"Game [2-9]")
    expect(page.locator(".status")).to_contain_text(second_game, timeout=600_000)
    page.wait_for_timeout(5000)
    save(page, "tournament")
    page.get_by_role("link", name="Watch this table").click()
    expect(page.locator(".log li").first).to_be_visible()
    save(page, "match")
    projector.goto(cup + "projector/?show=table")
    expect(projector.locator(".status")).to_contain_text("Game")
    save(projector, "projector")


def save(page: Page, name: str) -> None:
    expect(page.locator(".cover:visible")).to_have_count(0)
    page.screenshot(path=IMAGES / f"{name}.png", style=".shout { display: none }")
    print(f"Wrote {name}.png")


if __name__ == "__main__":
    main()
