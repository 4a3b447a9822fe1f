"""Takes the manual's pictures, by following its paths in a demo: `python -m docs.screenshots`."""

import re
import tempfile
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect

from tests.support.browser import DESKTOP, PHONE, Visitors, chromium, follow, press
from tests.support.service import Service, running, wait_for

IMAGES = Path(__file__).parent / "images"
HANDHELD = {**PHONE, "device_scale_factor": 1.5}
LAPTOP = {"viewport": {"width": 1100, "height": 760}}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}, "device_scale_factor": 2 / 3}
PLAYERS = ("Åsa", "Ben", "Chloé", "Dev", "Elif", "Femi", "Greta")
# Each student's bot, as the move that it picks.
STUDENTS = {"Ada": "legal[0]", "Bruno": "legal[len(legal) // 3]", "Carla": "legal[0]"}

Visit = Callable[..., Page]


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        running(Path(folder), "demo") as demo,
        chromium() as browser,
    ):
        for path in (first_tournament, first_game, venue, club, competition, watching, bot):
            visitors = Visitors(browser)
            # With reduced motion no picture catches a card in mid-air.
            path(demo, lambda screen, visit=visitors: visit(screen, reduced_motion="reduce"))
            visitors.close()


def first_tournament(demo: Service, visit: Visit) -> None:
    """The organizer's path, with one player's phone and a scorekeeper's beside it."""
    desk, phone = demo.log_in(visit(LAPTOP), "olga", organizer=True), visit(HANDHELD)
    desk.goto(demo.hall_url)
    follow(desk, "New tournament")
    desk.get_by_label("Name", exact=True).fill("Friday Night UNO")
    desk.get_by_label("Party night").check()
    save(desk, "new-tournament", part="main")
    press(desk, "Create the tournament")
    for name in PLAYERS:
        desk.get_by_label("Name", exact=True).fill(name)
        desk.get_by_role("button", name="Add", exact=True).click()
        expect(desk.get_by_role("button", name=f"Here {name}")).to_be_visible()

    phone.goto(desk.get_by_label("The registration link", exact=True).input_value())
    phone.get_by_label("name").first.fill("Mira")
    save(phone, "register")
    press(phone, "Register")
    press(desk, "Check in Mira")
    expect(desk.get_by_role("button", name="Start the tournament")).to_be_visible()
    desk.goto(desk.url.partition("?")[0].partition("#")[0])
    save(desk, "desk")

    press(desk, "Start the tournament")
    follow(desk, "Review the draw")
    save(desk, "draw")
    press(desk, "Publish the draw")
    press(desk, "Start the round")
    expect(phone.get_by_text("Playing").first).to_be_visible()
    save(phone, "my-table")
    follow(desk, "Enter scores")
    score_sheet(demo.log_in(phone, "olga"), desk.url)


def score_sheet(page: Page, scores: str) -> None:
    page.goto(scores)
    follow(page, "Table 1", exact=False)
    winner = page.locator("#totals").get_by_role("button").first
    expect(winner).to_be_visible()
    save(page, "sheet")
    winner.click()
    for card in ("red-7", "blue-skip", "wild"):
        page.locator(f"[data-key={card}]").click()
    save(page, "hand")


def first_game(demo: Service, visit: Visit) -> None:
    page = visit(HANDHELD)
    with demo.api() as api:
        seat = api.post("play/", json={"name": "Mira"}).json()
    page.goto(f"{demo.hall_url}/matches/{seat['match']}/seat/?key={seat['key']}")
    expect(page.locator(".cue[data-tone=you]")).to_be_visible()
    # The reminder to keep the screen on goes by itself.
    expect(page.get_by_text("Keep your screen on")).to_be_hidden()
    save(page, "table")


def venue(demo: Service, visit: Visit) -> None:
    """Manual units, as most halls have. The demo's own hall jams when it likes."""
    page = demo.log_in(visit(HANDHELD), "olga", organizer=True)
    page.goto(f"{demo.hall_url}/venues/")
    page.get_by_label("Name", exact=True).fill("Town Hall")
    press(page, "Create the venue")
    page.get_by_label("How many").fill("3")
    press(page, "Add")
    with demo.api("olga") as api:
        evening = {
            "name": "Spring Open",
            "entrants": [{"name": name} for name in (*PLAYERS, "Mira")],
            "stages": [{"format": "swiss", "real_cards": True, "minutes": 30}],
        }
        home = f"{demo.hall_url}/tournaments/{api.post('tournaments/', json=evening).json()['id']}"
    page.goto(f"{home}/venue/")
    page.get_by_role("combobox", name="Venue").select_option(label="Town Hall")
    press(page, "Save")
    follow(page, "Desk")
    for button in ("Start the tournament", "Publish it unseen"):
        press(page, button)
    expect(page.get_by_role("button", name="Start the round")).to_be_visible()
    page.goto(f"{home}/console/")
    save(page, "console")
    for left in (1, 0):
        press(page, "Done")
        expect(page.get_by_role("button", name="Done")).to_have_count(left)
    page.goto(f"{home}/manage/")
    press(page, "Start the round")
    expect(page.get_by_role("link", name="Enter scores")).to_be_visible()
    page.goto(f"{home}/console/")
    page.get_by_role("link", name=re.compile("^Unit 1")).click()
    expect(page.get_by_role("button", name="It is jammed")).to_be_visible()
    save(page, "unit")
    press(page, "It is jammed")
    expect(page.get_by_role("button", name="It works again")).to_be_visible()
    page.goto(f"{home}/console/")
    expect(page.get_by_role("button", name="Swap in")).to_be_visible()
    save(page, "jam")


def club(demo: Service, visit: Visit) -> None:
    page = visit(LAPTOP)
    [(name, password)] = re.findall(r"log in as (\S+) with (\S+)", demo.output)
    page.goto(demo.hall_url)
    follow(page, "Log in")
    page.locator("[name=username]").fill(name)
    page.locator("[name=password]").fill(password)
    press(page, "Log in")
    follow(page, "Clubs")
    follow(page, "Sample Club", exact=False)
    save(page, "club")
    follow(page, "Go to the desk")
    for regular in ("Avocet", "Crane", "Egret", "Heron", "Jay"):
        press(page, regular)
        expect(page.get_by_role("button", name=regular, exact=True, pressed=True)).to_be_visible()
    page.reload()
    save(page, "regulars")


def competition(demo: Service, visit: Visit) -> None:
    deadline = (datetime.now(UTC) + timedelta(days=14)).replace(hour=12, minute=0, second=0)
    with demo.api("olga", organizer=True) as api:
        keys = {"name": "Games and AI", "deadline": deadline.isoformat(), "house_code": False}
        course = api.post("competitions/", json=keys).json()
    for name, move in STUDENTS.items():
        with demo.api(name.lower()) as api:
            joining = {"code": course["code"], "name": name, "agree": True}
            api.post("competitions/join/", json=joining).raise_for_status()
        submit(demo, name.lower(), move, competition=course["id"])
    page = demo.log_in(visit(LAPTOP), "olga")
    page.goto(f"{demo.hall_url}/competitions/{course['id']}/")
    sources = page.get_by_role("link", name="source of version 1")
    expect(sources).to_have_count(len(STUDENTS), timeout=600_000)
    save(page, "competition")
    # This one has its matches on the ladder while the next pictures are taken.
    submit(demo, "dana", "legal[0]")


def submit(demo: Service, author: str, move: str, **more: str) -> None:
    source = f"def choose(view, legal):\n    return {move}\n"
    with demo.api(author) as api:
        upload = {"file": ("mybot.py", source)}
        api.post("bots/", data={"name": "mybot", **more}, files=upload).raise_for_status()


def watching(demo: Service, visit: Visit) -> None:
    page = visit(DESKTOP)
    with demo.api() as api:
        listed = api.get("tournaments/").json()["results"]
    [warm_up] = [event for event in listed if event["name"] == "Warm-up Blast"]
    page.goto(f"{demo.hall_url}/tournaments/{warm_up['id']}/bracket/")
    page.locator(".box").first.click()
    follow(page, "Watch the replay")
    page.get_by_label("Game", exact=True).select_option(label="Game 4")
    page.get_by_role("slider").fill("6")
    page.get_by_role("slider").blur()
    expect(page.locator(".chances .plot")).to_be_visible()
    save(page, "replay")

    [cup] = re.findall(r"Hitfire is at (\S+)", demo.output)
    page.goto(cup)
    # Once the top table is in its second game, there are scores to see.
    expect(page.locator(".status")).to_contain_text(re.compile(r"Game [2-9]"), timeout=600_000)
    page.wait_for_timeout(5000)
    save(page, "tournament")
    follow(page, "Watch this table")
    expect(page.locator(".log li").first).to_be_visible()
    save(page, "match")
    projector = visit(PROJECTOR)
    # On the laptop itself the page can keep the screen on, and so shows no reminder.
    projector.goto(cup.replace(demo.hall_url, demo.url) + "projector/?show=table")
    expect(projector.locator(".status")).to_contain_text("Game")
    save(projector, "projector")


def bot(demo: Service, visit: Visit) -> None:
    page = demo.log_in(visit(LAPTOP), "dana")

    def has_a_history() -> bool:
        page.wait_for_timeout(5000)
        page.goto(f"{demo.hall_url}/bots/dana/mybot/")
        return page.locator(".rating-plot", has_text=re.compile(r"to \d\d")).is_visible()

    wait_for(has_a_history, seconds=600)
    save(page, "bot")


def save(page: Page, name: str, *, part: str = "") -> None:
    """What the window shows, or the top of one `part` of the page."""
    expect(page.locator(".cover:visible")).to_have_count(0)
    page.mouse.move(0, 0)
    clip = page.locator(part).bounding_box() if part else None
    shot = page.screenshot(clip=clip, style=".shout { display: none }")
    # With 256 colours a picture is a third of the size.
    Image.open(BytesIO(shot)).convert("RGB").quantize(
        method=Image.Quantize.MAXCOVERAGE, kmeans=1
    ).save(IMAGES / f"{name}.png", optimize=True)
    print(f"Wrote {name}.png", flush=True)


if __name__ == "__main__":
    main()
