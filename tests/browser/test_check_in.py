from playwright.sync_api import expect

from tests.support.browser import assert_accessible, press
from tests.support.service import wait_for
from tests.support.specs import spec


def test_a_queue_is_checked_in_at_the_desk_with_no_jump(service, visit):
    names = "\n".join([*(f"Guest {number:02}" for number in range(40)), "Łukasz"])
    with service.api("olga", organizer=True) as api:
        cup = api.post("tournaments/", json=spec(entrants=[])).json()["id"]
        api.post(f"tournaments/{cup}/roster/", json={"text": names, "checked_in": False})
    desk = service.log_in(visit(), "olga", organizer=True)
    desk.goto(f"{service.hall_url}/tournaments/{cup}/manage/")
    row = desk.get_by_role("listitem").filter(has_text="Guest 30")
    row.scroll_into_view_if_needed()
    before = wait_for(row.bounding_box)["y"]
    press(desk, "Check in Guest 30")
    expect(desk.locator("#next")).to_contain_text("1 of 41 are here")
    assert abs(wait_for(row.bounding_box)["y"] - before) < 2
    desk.get_by_role("searchbox").fill("lukasz")
    expect(desk.locator("#found li")).to_have_count(1)
    press(desk, "Check in Łukasz")
    expect(desk.locator("#next")).to_contain_text("2 of 41 are here")
    expect(desk.locator("#found li")).to_have_count(1)
    assert_accessible(desk)
