"""Staff run a hall from a phone."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, follow, press
from tests.support.service import wait_for
from tests.support.specs import people


def test_staff_set_up_a_venue_answer_a_call_and_swap_a_unit_in_two_taps(service, visit):
    page = service.log_in(visit(timezone_id="Europe/Paris"), "olga", organizer=True)
    page.goto(f"{service.hall_url}/venues/")
    expect(page.get_by_label("Time zone")).to_have_value("Europe/Paris")
    assert_accessible(page)
    page.get_by_label("Name").fill("Corn <Exchange>")
    press(page, "Create the venue")
    page.get_by_label("How many").fill("3")
    press(page, "Add")
    expect(page.get_by_text("Added 3 units.")).to_be_visible()
    home = page.url.removesuffix("units/")

    with service.api("olga") as api:
        stage = {"format": "swiss", "table": 2, "rounds": 1, "real_cards": True}
        keys = {"name": "Hall Cup", "entrants": people(6), "stages": [stage]}
        event = api.post("tournaments/", json=keys).json()["id"]
        page.goto(f"{service.hall_url}/tournaments/{event}/venue/")
        page.get_by_role("combobox", name="Venue").select_option(label="Corn <Exchange>")
        press(page, "Save")
        assert_accessible(page)
        follow(page, "Open the console", exact=False)
        api.post(f"tournaments/{event}/start/").raise_for_status()
        api.post(f"tournaments/{event}/rounds/current/start/").raise_for_status()
        unit = api.get(f"venues/{home.split('/')[-2]}/units/").json()["results"][0]
        matches = api.get(f"tournaments/{event}/matches/").json()["results"]
    expect(page.get_by_role("link", name="Table 3 Queued")).to_contain_text("kept as a spare")
    [queued] = [match["id"] for match in matches if match["table"] == 3]
    with page.context.new_page() as sheet:
        sheet.goto(f"{service.hall_url}/matches/{queued}/score/")
        expect(sheet.get_by_role("heading", name="Totals")).to_be_visible()
        expect(sheet.get_by_text("Starts in about")).to_have_count(1)
    press(page, "Done: Take unit 1 to table 1.")

    player = visit()
    player.goto(f"{service.hall_url}/units/{unit['id']}/?key={unit['label_key']}")
    press(player, "Call staff to table 1")
    expect(player.get_by_text("Staff have been called")).to_be_visible()
    assert_accessible(player)
    expect(page.get_by_text("Table 1 calls for help.")).to_be_visible()
    assert page.title().startswith("(1) ")
    assert_accessible(page)
    press(page, "I’m on it")

    follow(page, "Table 1 Playing", exact=False)
    assert_accessible(page)
    press(page, "Swap in unit 3")
    expect(page.get_by_text("Take unit 3 to table 1.")).to_be_visible()
    expect(page.get_by_role("link", name="Unit 1 Needs attention")).to_be_visible()

    page.context.set_offline(True)
    expect(page.get_by_text("Not up to date.")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("Not up to date.")).to_be_hidden()

    follow(page, "Unit 1 Needs attention", exact=False)
    page.get_by_text("Count presses").click()
    for cards in ("4", "None", "2"):
        page.get_by_role("button", name=cards, exact=True).click()
    assert_accessible(page)
    follow(page, "Fairness", exact=False)
    expect(page.get_by_text("3 presses were counted. 2 presses shot cards.")).to_be_visible()
    assert_accessible(page)
    for path in ("units/", "labels/", "timeline/", "settings/", "planner/?players=8"):
        assert page.goto(home + path).ok
        assert_accessible(page)

    page.goto(f"{home}timeline/")
    page.get_by_text("Reserve or block").click()
    for label in ("2", "3"):
        page.get_by_label(label, exact=True).check()
    press(page, "Hold these units")
    page.get_by_text("Reserve or block").click()
    assert_accessible(page)
    press(page, "Lift: Units 2 and 3 are blocked by olga until")
    expect(page.get_by_role("button", name="Lift")).to_have_count(0)
    page.goto(f"{service.hall_url}/tournaments/{event}/manage/")
    follow(page, "When will it end?")
    expect(page.get_by_text("It should now end at about")).to_be_visible()
    assert_accessible(page)


def test_staff_tap_the_count_of_a_hit_at_a_digital_table(service, visit):
    page = service.log_in(visit(), "olga", organizer=True)
    with service.api("olga") as api:
        venue = api.post("venues/", json={"name": "Annex"}).json()["id"]
        api.post(f"venues/{venue}/units/", json={"model": "modern"})
        keys = {
            "name": "Phone Cup",
            "seed": "count",
            "entrants": people(2),
            "stages": [{"format": "swiss", "table": 2}],
        }
        event = f"tournaments/{api.post('tournaments/', json=keys).json()['id']}/"
        api.put(f"{event}venue/", json={"venue": venue, "real_hits": True})
        api.post(f"{event}start/")
        api.post(f"{event}rounds/current/start/").raise_for_status()
        links = [one["link"] for one in api.get(f"{event}entrants/").json()["results"]]
        seats = [api.get(f"entries/{link.split('/')[-2]}/").json()["play_link"] for link in links]
        seats = [link.removeprefix(service.hall_url) for link in seats]
        page.goto(f"{service.hall_url}/venues/{venue}/")
        follow(page, "Count", exact=False)

        def play_until_a_hit_is_owed():
            for seat in seats:
                state = api.get(seat).json()
                if turn := state["turn"]:
                    api.post(
                        seat.replace("?", "moves/?"), json={"id": turn["id"], **turn["legal"][-1]}
                    )
                elif state["waiting"] and state["waiting"]["kind"] == "hit":
                    return state
            return None

        before = wait_for(play_until_a_hit_is_owed)
        expect(page.get_by_text("hits. How many cards?")).to_be_visible()
        assert_accessible(page)
        page.get_by_role("button", name="7", exact=True).click()
        cards = sum(before["view"]["counts"]) + 7
        wait_for(lambda: sum(api.get(seats[0]).json()["view"]["counts"]) == cards)
