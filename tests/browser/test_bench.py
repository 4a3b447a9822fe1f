"""Staff connect a board from a phone and calibrate its unit. MicroPython runs the firmware."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, follow, press
from tests.support.devices import WIFI, Board
from tests.support.service import wait_for


def test_staff_set_a_board_up_fire_it_and_calibrate_it(service, visit, tmp_path):
    with service.api("olga", organizer=True) as api:
        venue = api.post("venues/", json={"name": "Workshop"}).json()["id"]
        added = api.post(f"venues/{venue}/units/", json={"model": "original"}).json()["results"]
    page = service.log_in(visit(), "olga")
    page.goto(f"{service.hall_url}/units/{added[0]['id']}/")
    page.get_by_text("Connect it", exact=True).click()
    press(page, "Make a code")
    assert_accessible(page)
    link = urlsplit(page.get_by_role("link", name="its set-up page").get_attribute("href"))

    shots = [0, 2, 0, 0, 3, 1, 0, 0, 0, 5, 0, 0, 4]
    with Board(tmp_path / "board", "", "", "--settle=0.05", shots=shots) as board:
        board.page()
        phone = visit()
        phone.goto(f"{board.portal}?{link.query}")
        assert_accessible(phone)
        expect(phone.get_by_label("The server’s address")).to_have_value(f"{service.hall_url}/")
        # Only the browser knows the hall's name.
        phone.get_by_label("The server’s address").fill(service.url)
        phone.get_by_label("The hall’s Wi-Fi").fill(WIFI[0])
        phone.get_by_label("Its password").fill(WIFI[1])
        press(phone, "Connect")
        expect(phone.get_by_role("heading")).to_have_text("Joining Town Hall")
        wait_for(lambda: board.settings.get("token"))

        follow(page, "Bench test")
        press(page, "Start a bench test")
        counts = page.get_by_role("list", name="Cards of each press").get_by_role("listitem")
        board.press(7)
        expect(counts).to_have_text(["7"])
        press(page, "Fire once")
        expect(counts).to_have_text(["7", "2"])
        board.set(jammed=True)
        expect(page.get_by_text("The unit cannot fire. It is jammed")).to_be_visible()
        assert_accessible(page)
        board.set(jammed=False)
        press(page, "Fire 48 times")
        expect(page.get_by_text("Calibrated over 50 presses")).to_be_visible()
        expect(counts).to_have_text([str(cards) for _, cards in board.shots])
        expect(page.get_by_text("It fits its model")).to_be_visible()

    real = sum(cards for _, cards in board.shots)
    page.get_by_label("Cards that really came out").fill(str(real))
    press(page, "Finish the test")
    expect(page.get_by_text("The sensor counted every card.")).to_be_visible()
    assert_accessible(page)
    page.set_viewport_size({"width": 1280, "height": 800})
    follow(page, "Care")
    expect(page.get_by_text("Bench test: presses 50")).to_be_visible()
