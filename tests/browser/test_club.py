from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_accessible, follow, press

REGULARS = [f"Regular {number:02}" for number in range(1, 21)]
TWO_EVENINGS = f"""
from tests.support.clubs import make_club, make_evening, make_season, play_evening
from tournaments.accounts.models import User
olga = User.objects.get(username="clara")
season = make_season(make_club(olga))
play_evening(make_evening(olga, season, *{REGULARS[:16]}, "Away", name="Club night 1"))
play_evening(make_evening(olga, season, *{REGULARS[4:]}, name="Club night 2"))
print(season.club_id, season.club.members.get(name="Regular 07").path)
"""


def test_the_third_evening_needs_no_file_and_no_typing_but_the_newcomers_name(service, visit):
    desk = service.log_in(visit(DESKTOP), "clara", organizer=True)
    club, link = service.install.python(TWO_EVENINGS).split()
    desk.goto(f"{service.hall_url}/clubs/{club}/")
    assert_accessible(desk)
    press(desk, "Run it again")
    expect(desk.get_by_role("heading", level=1)).to_have_text("Club night 3")
    for name in REGULARS[:-1]:
        desk.locator("#regulars").get_by_role("button", name=name).click()
    expect(desk.locator("#next")).to_contain_text("19 entrants are ready")
    expect(desk.locator("#regulars [aria-pressed=true]")).to_have_count(19)
    assert_accessible(desk)

    follow(desk, "A code to check in at the door")
    press(desk, "Make a code for the door")
    phone = visit()
    phone.goto(service.hall_url + link)
    expect(phone.locator("#next")).to_contain_text("You are checked in")
    late = visit()
    with service.api("clara") as api:
        members = api.get(f"clubs/{club}/members/").json()["results"]
        [last] = [one["id"] for one in members if one["name"] == REGULARS[-1]]
        late.goto(api.get(f"clubs/{club}/members/{last}/").json()["link"])
    late.goto(desk.locator("#door-link").inner_text())
    press(late, "Check in as Regular 20")
    expect(late.locator("#next")).to_contain_text("You are checked in")

    follow(desk, "Club")
    follow(desk, "Go to the desk")
    desk.locator("#add").get_by_label("Name", exact=True).fill("Nova")
    desk.keyboard.press("Enter")
    expect(desk.locator("#add")).to_contain_text("They are a new member.")
    press(desk, "Start the tournament")
    press(desk, "Publish it unseen")
    expect(desk.locator("#next")).to_contain_text("players are finding their seats")
    seated = desk.locator(".tables .line").all_inner_texts()
    assert sorted(seated) == ["Nova", *REGULARS]
    expect(phone.locator("#next")).to_contain_text("Table ")
    assert_accessible(phone)
