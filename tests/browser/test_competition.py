import csv
import zipfile
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.support.bots import FIRST
from tests.support.browser import DESKTOP, assert_accessible, follow, press

CRASHES_LATER = (
    "def choose(view, legal):\n"
    "    assert view['rules']['max_games'] == 2, 'It passes its trial, and fails in the final.'\n"
    "    return legal[0]\n"
)


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    return started.value.path()


def test_a_class_goes_from_the_join_code_to_the_marks(service, visit):
    zone = "America/Chicago"
    desk = service.log_in(visit(DESKTOP, timezone_id=zone), "lecturer", organizer=True)
    desk.goto(f"{service.hall_url}/bots/")
    follow(desk, "Set up a competition")
    desk.get_by_label("Name").fill("Games 101")
    deadline = datetime.now(ZoneInfo(zone)) + timedelta(hours=1)
    desk.get_by_label("Deadline").fill(f"{deadline:%Y-%m-%dT%H:%M}")
    desk.get_by_label("Most matches in the final").fill("2")
    desk.get_by_text("Edition and rules").click()
    desk.get_by_label("Most games in a match").fill("3")
    assert_accessible(desk)
    press(desk, "Create the competition")
    code = desk.locator("#join-code").inner_text()

    for account, source in (("student-ada", FIRST), ("student-bo", CRASHES_LATER)):
        phone = service.log_in(visit(), account)
        phone.goto(f"{service.hall_url}/bots/")
        phone.get_by_label("Join with a code").fill(code.upper())
        press(phone, "Go")
        expect(phone.get_by_text("can read and download the source")).to_be_visible()
        phone.get_by_label("Your name").fill(account.removeprefix("student-").title())
        press(phone, "Agree and join")
        file = {"name": "mybot.py", "mimeType": "text/x-python", "buffer": source.encode()}
        phone.get_by_label("File").set_input_files(file)
        press(phone, "Submit")

    press(desk, "Close now")
    expect(desk.get_by_role("heading", level=1)).to_contain_text("Finished", timeout=300_000)
    expect(phone.locator("#final .mine")).to_contain_text("student-bo/games-101")
    assert_accessible(desk)
    assert_accessible(phone)
    rows = csv.DictReader(download(desk, "Marks (CSV)").read_text("utf-8-sig").splitlines())
    marks = [(row["Place"], row["Name"], row["Version"], row["Faults"]) for row in rows]
    assert marks == [("1", "Ada", "1", "0"), ("2", "Bo", "1", "6")]
    sources = zipfile.ZipFile(download(desk, "All sources"))
    assert sources.read("student-bo-v1/bot.py").decode() == CRASHES_LATER
