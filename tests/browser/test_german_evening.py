"""What a German organizer types and prints, in a browser whose own menus are English."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP
from tests.support.specs import people, spec

STAGE = {"format": "swiss", "table": 4, "rounds": 1, "real_cards": True}
KEYS = spec(entrants=people(4), stages=[STAGE], rules={"edition": "mega-hit"})
_LINES = """(cell) => {
  const range = new Range();
  range.selectNodeContents(cell);
  return range.getClientRects().length;
}"""


@pytest.fixture(scope="module")
def evening(service):
    """The addresses of a tournament under way, and of its table."""
    path = f"tournaments/{service.start_tournament(KEYS)}/"
    with service.api("olga") as api:
        api.post(f"{path}rounds/current/start/").raise_for_status()
        [match] = api.get(f"{path}matches/").json()["results"]
    return f"{service.hall_url}/{path}", f"{service.hall_url}/matches/{match['id']}/"


@pytest.fixture
def page(service, visit):
    return service.log_in(visit(DESKTOP, locale="de-DE"), "olga", organizer=True)


def test_a_penalty_typed_with_a_decimal_comma_is_not_ten_times_as_large(evening, page):
    page.goto(f"{evening[0]}incidents/?entrant=1")
    penalty = page.locator("details:has([name=points])")
    penalty.locator("summary").click()
    penalty.locator("[name=points]").clear()
    penalty.locator("[name=points]").press_sequentially("0,5")
    penalty.get_by_role("button").click()
    expect(page.locator("#messages")).to_contain_text("Person 1 verliert 0,5 ")


def test_the_sheet_reads_and_names_cards_in_german(evening, page):
    page.goto(f"{evening[1]}score/")
    page.locator(".seat-row").first.click()
    page.get_by_role("button", name="Eintippen").click()
    typed = page.get_by_role("textbox")
    typed.fill("rot 7 Grün Drück 2 blau 1x attacke-joker y5")
    expect(page.locator("button[aria-pressed=true] strong")).to_have_text("122")
    typed.fill("r0")
    typed.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Rot 0")
    expect(page.get_by_role("alert")).to_contain_text("UNO Attack Mega Hit")


def test_no_word_breaks_in_the_first_column_of_a_printed_sheet(evening, page):
    page.goto(f"{evening[0]}files/sheets/")
    page.emulate_media(media="print")
    signed = page.locator(".score-sheet tbody th").last
    expect(signed).to_have_text("Unterschrift")
    assert signed.evaluate(_LINES) == 1


def test_the_desk_keeps_its_title_when_its_list_is_refreshed(service, page):
    with service.api("olga") as api:
        created = api.post("tournaments/", json=KEYS).json()
    page.goto(f"{service.hall_url}/tournaments/{created['id']}/manage/")
    title = page.title()
    page.get_by_role("searchbox").fill("Person 3")
    expect(page.locator("#found")).not_to_contain_text("Person 1")
    assert page.title() == title
