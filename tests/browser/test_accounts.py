import json
import re

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_accessible
from tests.support.specs import people, spec

PASSWORD = "green skip seven"


def create_account(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create the account").click()
    expect(page.locator("#code")).to_be_visible()


def test_the_first_organizer_imports_an_event_invites_a_scorekeeper_and_prints(service, visit):
    stages = [{"format": "swiss", "rounds": 2, "real_cards": True}]
    cup = service.start_tournament(spec(entrants=people(7), stages=stages))
    with service.api("olga") as api:
        api.post(f"tournaments/{cup}/rounds/current/start/").raise_for_status()
        event = api.get(f"tournaments/{cup}/export/").json()

    desk = visit(DESKTOP)
    desk.goto(re.search(r"http\S+/welcome/\S+", service.output)[0])
    create_account(desk, "first")
    desk.get_by_role("link", name="Continue").click()
    desk.get_by_role("link", name="import an exported tournament").click()
    assert_accessible(desk)
    file = {"name": "e.json", "mimeType": "application/json", "buffer": json.dumps(event).encode()}
    desk.get_by_label("The exported tournament").set_input_files(file)
    desk.get_by_role("button", name="Import").click()
    desk.get_by_role("link", name="Staff").click()
    desk.get_by_role("button", name="Invite as scorekeeper").click()
    link = desk.get_by_label("The invitation’s link").input_value()
    assert_accessible(desk)

    phone = visit()
    phone.goto(link)
    assert_accessible(phone)
    phone.get_by_role("link", name="Sign up to join").click()
    assert_accessible(phone)
    create_account(phone, "keeper")
    assert_accessible(phone)
    phone.get_by_role("link", name="Continue").click()
    phone.get_by_role("button", name="Join as keeper").click()
    expect(phone.get_by_text("You have joined as scorekeeper.")).to_be_visible()
    phone.get_by_role("link", name="Files").click()
    assert_accessible(phone)
    with phone.expect_download() as download:
        phone.get_by_role("link", name="results as CSV").click()
    assert download.value.path().read_text().count("not finished") == 7
    for paper in ("Seatings", "Score sheets"):
        phone.get_by_role("link", name=paper).click()
        expect(phone.locator(".paper")).to_have_count(2)
        assert_accessible(phone)
        phone.go_back()

    desk.get_by_role("link", name="first", exact=True).click()
    desk.get_by_role("button", name="Make a token").click()
    expect(desk.get_by_label("Your new token")).to_have_value(re.compile("hf_"))
    assert_accessible(desk)
    desk.get_by_role("link", name="All accounts").click()
    assert_accessible(desk)
    desk.get_by_role("listitem").filter(has_text="keeper").get_by_text("Reset password").click()
    phone.goto(desk.get_by_label("The link", exact=True).input_value())
    expect(phone.get_by_role("heading")).to_have_text("A new password for keeper")
    phone.goto(f"{service.hall_url}/login/")
    assert_accessible(phone)
