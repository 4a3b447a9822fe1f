"""Choosing a box, and tables with real cards in the later ones, against the running service."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_accessible, press
from tests.support.operated import HAND
from tests.support.specs import DRAGONS, people


@pytest.fixture
def page(service, visit, olga):
    page = visit()
    service.log_in(page, "olga")
    return page


def table_with(service, olga, rules, entrants):
    stage = {"format": "knockout", "table": 3, "real_cards": True}
    spec = {"name": "Final", "seed": "s", "rules": rules, "entrants": entrants, "stages": [stage]}
    path = f"tournaments/{service.start_tournament(spec)}/"
    olga.post(f"{path}rounds/current/start/").raise_for_status()
    return f"matches/{olga.get(f'{path}matches/').json()['results'][0]['id']}/"


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def test_the_options_follow_the_box_and_the_rules_print_on_one_page(service, olga, page):
    page.goto(f"{service.hall_url}/tournaments/new/")
    page.get_by_label("Name", exact=True).fill("Box night")
    page.get_by_text("Scoring and house rules").click()
    stacking, marks = (
        page.get_by_role("checkbox", name="Stacking"),
        page.locator("[data-departs]:visible"),
    )
    expect(page.get_by_label("Seven-zero")).to_be_hidden()
    page.get_by_label("Mega Hit").check()
    expect(stacking).to_be_checked()
    page.get_by_label("UNO with Shuffle Hands").check()
    expect(stacking).not_to_be_checked()
    expect(marks).to_have_count(0)
    stacking.check()
    page.get_by_label("Seven-zero").check()
    expect(marks).to_have_count(2)
    page.get_by_label("Mine is a themed box").check()
    assert_accessible(page)
    press(page, "Create the tournament")
    page.locator("[name=new_title]").fill("Dragon Fire")
    page.locator("[name=new_effect]").select_option("attack")
    press(page, "Save the box")
    assert_accessible(page)
    page.goto(page.url.replace("/box/", "/rules/"))
    expect(page.locator(".kinds")).to_contain_text("Dragon Fire")
    expect(page.get_by_text("Differs from the leaflet")).to_have_count(3)
    assert_accessible(page)
    page.set_viewport_size(DESKTOP["viewport"])
    for paper in ("A4", "Letter"):
        margin = dict.fromkeys(("top", "bottom", "left", "right"), "12mm")
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper, margin=margin))) == 1


def test_the_sheet_counts_a_themed_box_under_elimination_with_no_network(service, olga, page):
    rules = {"edition": DRAGONS, "scoring": "elimination", "target": 100}
    table = table_with(service, olga, rules, people(3))
    page.goto(f"{service.hall_url}/{table}score/")
    page.context.set_offline(True)
    page.locator(".seat-row").first.click()
    tap(page, "Dragon Fire", "red skip")
    assert_accessible(page)
    tap(page, "Next hand", "Type")
    page.locator("#typed").fill("red 1x")
    tap(page, "Save game")
    expect(page.locator("#hand-error")).to_contain_text("that card is in UNO Attack Mega Hit")
    page.locator("#typed").fill("r0")
    tap(page, "Save game")
    expect(page.locator(".seat-row").nth(1)).to_contain_text("Sits out")
    page.locator(".seat-row").first.click()
    expect(page.locator("#holders button")).to_have_count(1)
    page.locator("#typed").fill("+4 dragon fire")
    tap(page, "Save game")
    expect(page.get_by_role("heading", name="wins the match")).to_be_visible()
    shown = page.locator(".seat-row .num").all_inner_texts()
    page.context.set_offline(False)
    expect(page.get_by_text("Not confirmed yet")).to_have_count(0)
    seats = olga.get(table).json()["seats"]
    assert [str(seat["total"]) for seat in seats] == shown == ["0", "100", "125"]
    assert [seat["place"] for seat in seats] == [1, 3, 2]


def test_an_operator_enters_a_draw_a_stack_and_a_challenge(service, olga, page):
    entrants = [*people(2), {"name": "Robo", "bot": "offensive"}]
    table = table_with(service, olga, {"edition": "classic", "stacking": True}, entrants)
    seen = olga.get(f"{table}operation/").json()
    deal = {"do": "deal", "dealer": seen["bot"], "top": "red-5", "hand": HAND}
    olga.post(f"{table}operation/", json=deal | {"version": seen["version"]}).raise_for_status()
    page.goto(f"{service.hall_url}/{table}operate/")
    ask = page.locator("#ask")
    tap(page, "Draws instead")
    expect(ask).to_contain_text("has drawn")
    tap(page, "wild draw 4", "blue")
    expect(ask).to_contain_text("owes 4 cards")
    assert_accessible(page)
    tap(page, "Challenges")
    expect(ask).to_contain_text("hold red?")
    page.get_by_role("button", name="Yes, a bluff").click()
    expect(page.locator("#last")).to_contain_text("wins the challenge")
    tap(page, "blue draw 2")
    expect(page.locator(".decision")).to_have_text("Accept: 2 cards")
    tap(page, "Done", "red 9", "green 9")
    expect(page.locator("#last")).to_have_text("Robo takes red 9, green 9.")
    tap(page, "Draws instead", "Passes")
    expect(page.locator("#last")).to_contain_text("passes")
